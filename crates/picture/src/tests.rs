//! Snapshots of pictures, and checks that any timeline, plot or pattern can be drawn.

use dashu_int::{IBig, UBig};
use gardner_base::Budget;
use gardner_life::{Bounds, Builder, Pattern, Rule};
use gardner_puzzle::{Board, Move};
use gardner_timeline::{Event, Notes, Reading, Timeline};
use insta::assert_snapshot;
use proptest::prelude::*;

use super::animation::{Animation, PatternAnimation, Screen, TimelineAnimation, ViewChange};
use super::draw::Colouring;
use super::scene::Colour;
use super::{
    AxisOptions, Figure, Framing, GifWriter, Grid, PatternFrames, Plot, PlotKind, Scene, Series, Style,
    Table, TableCell, Tint, draw, text,
};

const WORKED: &str =
    "1000 T+250 250 T+0 500 T-200 100 T-50 125 A 225 T-400 500 A 100 T-200 150 T-25 100 T+100 50 A 25";

fn glider() -> Pattern {
    let budget = Budget::default();
    let mut builder = Builder::new(&budget);
    for (x, y, length) in [(1, 0, 1), (2, 1, 1), (0, 2, 3)] {
        builder.run(x, y, length, 1).unwrap();
    }
    builder.finish(Rule::life(), (IBig::ZERO, IBig::ZERO)).unwrap()
}

/// The frames of a GIF, each laid over those before it, as RGBA.
fn frames(gif: &[u8]) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
    let stride = usize::from(decoder.width()) * 4;
    let mut screen = vec![0; stride * usize::from(decoder.height())];
    let lay = |frame: gif::Frame<'_>| {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(usize::from(frame.width) * 4)) {
            let under = screen[y * stride + usize::from(frame.left) * 4..].chunks_mut(4);
            under
                .zip(row.chunks(4))
                .filter(|(_, new)| new[3] > 0)
                .for_each(|(old, new)| old.copy_from_slice(new));
        }
        screen.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(lay).collect()
}

#[test]
fn the_worked_example_as_svg() {
    let scene =
        draw::timeline(&WORKED.parse().unwrap(), &Notes::new(), Reading::Story, &Budget::default()).unwrap();
    assert_snapshot!(scene.svg());
}

#[test]
fn a_printed_board_reads_back() {
    for side in [2, 4, 20] {
        let board = Board::solved(side, side, &Budget::default()).unwrap();
        assert_eq!(text::board(&board, Style::PLAIN).parse::<Board>().unwrap(), board);
    }
}

#[test]
fn a_gif_stores_only_changes_and_still_shows_each_frame() {
    let budget = Budget::default();
    let board: Board = "1 2 / 3 _".parse().unwrap();
    let frames = frames(
        &draw::board_gif(
            &board,
            Colouring::Goal(None),
            &[Move::Left, Move::Right],
            GifWriter::new(None, &budget),
        )
        .unwrap(),
    );
    assert_eq!(frames.len(), 9);
    // Above the caption, the board is back as it began.
    let tray = frames[0].len() * 3 / 4;
    let distance = |frame: &[u8]| frame[..tray].iter().zip(&frames[0]).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(distance(&frames[4]) > Some(100) && distance(&frames[8]) < Some(30));
}

fn glider_gif(generations: u8, step: u8, framing: &Framing) -> Vec<Vec<u8>> {
    let flight = PatternFrames::generations(glider(), Some(generations.into()), step.into());
    frames(&draw::pattern_gif(flight, framing, GifWriter::new(None, &Budget::default())).unwrap())
}

/// How many cells are alive in a frame of a GIF that was drawn with `cell: 4`.
fn live_cells(frame: &[u8]) -> usize {
    frame.chunks(4).filter(|pixel| pixel[..3] == Colour::from(Tint::Blue).0).count() / 16
}

#[test]
fn a_pattern_gif_has_a_frame_for_each_step_and_the_end() {
    assert_eq!(glider_gif(10, 4, &Framing::default()).len(), 4);
}

#[test]
fn a_pattern_flies_through_a_fixed_view_and_stays_in_one_that_follows() {
    let view = Some(Bounds { x: 5.into(), y: 5.into(), width: 3u8.into(), height: 3u8.into() });
    let counts =
        |framing| glider_gif(40, 20, &framing).iter().map(|frame| live_cells(frame)).collect::<Vec<_>>();
    assert_eq!(counts(Framing { view, follow: false, cell: Some(4) }), [0, 5, 0]);
    let following = Framing { view: None, follow: true, cell: Some(4) };
    assert_eq!(glider_gif(0, 1, &following)[0].len(), glider_gif(200, 100, &following)[2].len());
    assert_eq!(counts(following), [5, 5, 5]);
}

#[test]
fn a_strip_paints_each_picture_in_its_own_place() {
    let (budget, framing) = (Budget::default(), Framing { cell: Some(4), ..Framing::default() });
    let scenes = draw::pattern_scenes(&vec![glider(); 12], &framing, &budget).unwrap();
    let png = Scene::strip(scenes, None).png(&budget).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert_eq!(live_cells(&pixels), 60);
}

#[test]
fn users_text_stays_text() {
    let row = |text: &str| vec![TableCell::Text(text.to_owned()), TableCell::Number("-1".to_owned())];
    let rows = vec![row("</text><b>&"), row("=1+1"), row("a,\"b\"\n\x1b[2J")];
    let table = Figure::Table(Table { columns: vec!["@name".to_owned(), "n".to_owned()], rows });
    let csv = "'@name,n\n</text><b>&,-1\n'=1+1,-1\n\"a,\"\"b\"\"\n\x1b[2J\",-1\n";
    assert_eq!(String::from_utf8(table.csv().unwrap()).unwrap(), csv);
    let svg = table.scene().svg();
    assert!(svg.contains(">&lt;/text&gt;&lt;b&gt;&amp;</text>") && !svg.contains('\x1b'));
    assert!(!table.text(Style::PLAIN).contains('\x1b'));
}

#[test]
fn twelve_series_differ_without_colour() {
    for kind in [PlotKind::Line, PlotKind::Scatter, PlotKind::Bar] {
        // Only one series has a point, so the pictures can differ only in how that is drawn.
        let shapes = |drawn: usize| {
            let series =
                |index| Series { name: None, points: if index == drawn { vec![[1.0, 1.0]] } else { vec![] } };
            let plot = Plot { series: (0..12).map(series).collect(), kind: kind.clone(), ..Plot::default() };
            let svg = Figure::Plot(plot).scene().svg().replace("#fbf9f4", "paper");
            svg.split('#').map(|after| &after[6..]).collect::<String>()
        };
        assert_eq!((0..12).map(shapes).collect::<std::collections::BTreeSet<_>>().len(), 12, "{kind:?}");
    }
}

#[test]
fn a_piece_is_one_shape_with_one_name() {
    let row = |row: &str| row.chars().map(|cell| (cell != '.').then(|| cell.to_string())).collect();
    let svg = Figure::Grid(Grid::new(["ABBA", "ABBA", "AA.Q"].map(row).into())).scene().svg();
    assert_eq!(["A", "B", "Q"].map(|name| svg.matches(&format!(">{name}</text>")).count()), [2, 1, 1]);
}

#[test]
fn a_long_caption_is_wrapped_and_kept_whole() {
    let (board, moves) = ("1 2 / 3 _".parse().unwrap(), "ULDR".repeat(20));
    let svg = draw::board(&board, Colouring::Plain).captioned(&moves).svg();
    let lines: Vec<_> = svg.split("</text>").filter_map(|part| part.rsplit('>').next()).skip(3).collect();
    assert!(lines.len() > 3);
    assert_eq!(lines.concat().trim_end(), moves);
}

#[test]
fn the_window_follows_a_pattern_until_the_viewer_moves_it() {
    let (budget, screen) = (Budget::default(), Screen { style: Style::PLAIN, lines: 12 });
    let mut animation =
        PatternAnimation::new(PatternFrames::generations(glider(), None, UBig::ONE), Framing::default());
    let mut cells_in_view = |frame: u64, view_changes: &[ViewChange]| {
        animation.view_changes().unwrap().extend(view_changes);
        animation.frame(frame, screen, &budget).unwrap().matches('O').count()
    };
    assert_eq!(cells_in_view(0, &[]), 5);
    assert_eq!(cells_in_view(400, &[]), 5);
    assert_eq!(cells_in_view(400, &[ViewChange::Further, ViewChange::Closer]), 5);
    assert_eq!(cells_in_view(400, &[ViewChange::Pan(0, 9)]), 0);
    assert_eq!(cells_in_view(8, &[ViewChange::Follow]), 5);
}

fn timelines() -> impl Strategy<Value = Timeline> {
    let years = || prop_oneof![30 => 0..25i64, 1 => 0..=1_000_000_000_000_000_000i64];
    let event = prop_oneof![
        4 => years().prop_map(|years| Event::live(years).unwrap()),
        1 => years().prop_map(|years| Event::jump(years).unwrap()),
        3 => years().prop_map(|years| Event::jump(-years).unwrap()),
        1 => years().prop_map(|year| Event::jump_to(year).unwrap()),
        1 => Just(Event::ALTERNATOR),
    ];
    let start = years().prop_map(|year| format!("from {year}").parse::<Timeline>().unwrap());
    (start, prop::collection::vec(event, 0..90)).prop_map(|(start, events)| start.with_events(events))
}

fn number() -> impl Strategy<Value = f64> {
    use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, -9.0..9.0, Just(f64::MAX), Just(f64::MIN)]
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(300))]

    #[test]
    fn every_frame_of_any_timeline_is_of_modest_size(timeline in timelines(), strict: bool) {
        let (budget, reading) = (Budget::default(), if strict { Reading::Strict } else { Reading::Story });
        let mut animation = TimelineAnimation::new(&timeline, &Notes::new(), reading, Style::PLAIN, &budget).unwrap();
        for number in 0..=animation.last().unwrap() {
            let frame = animation.frame(number, Screen { style: Style::PLAIN, lines: 50 }, &budget).unwrap();
            prop_assert!(frame.lines().count() < 60, "{}", frame);
        }
        prop_assert!(draw::timeline(&timeline, &Notes::new(), reading, &budget).unwrap().svg().len() < 100_000);
    }

    #[test]
    fn any_numbers_make_a_plot_that_fits(
        points in prop::collection::vec([number(), number()], 0..6),
        kind in 0..4usize,
        is_log: [bool; 2],
    ) {
        let named = PlotKind::NamedBar(vec!["name".to_owned(); 6]);
        let kind = [PlotKind::Line, PlotKind::Scatter, PlotKind::Bar, named][kind].clone();
        let point = |(index, point): (u8, [f64; 2])| {
            let [x, y] = [0, 1].map(|axis| if is_log[axis] { point[axis].abs().max(5e-324) } else { point[axis] });
            [if matches!(kind, PlotKind::NamedBar(_)) { index.into() } else { x }, y]
        };
        let series = vec![Series { name: None, points: (0..).zip(points).map(point).collect() }];
        let axes = is_log.map(|is_log| AxisOptions { label: None, is_log });
        let figure = Figure::Plot(Plot { title: None, series, kind, axes });
        let (text, svg) = (figure.text(Style::PLAIN), figure.scene().svg());
        prop_assert!(text.lines().count() < 24, "{}", text);
        prop_assert!(text.lines().all(|line| line.chars().count() < 90), "{}", text);
        prop_assert!(!svg.contains("NaN") && !svg.contains("inf"), "{}", svg);
    }
}
