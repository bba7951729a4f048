//! Snapshots of pictures, and checks that any timeline, plot or pattern can be drawn.

use dashu_int::{IBig, UBig};
use insta::assert_snapshot;
use proptest::prelude::*;

use super::animation::{Animation, Evolution, Journey, Look, Screen};
use super::{Cell, Figure, Plot, Series, Style, Table, draw, text};
use crate::Budget;
use crate::life::{Builder, Pattern, Rule};
use crate::puzzle::{Board, Move};
use crate::timeline::{Event, Reading, parse};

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

fn plot(points: Vec<[f64; 2]>) -> Figure {
    Figure::Plot(Plot { title: None, series: vec![Series { name: None, points }] })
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
    let scene = draw::timeline(&parse(WORKED).unwrap(), Reading::Story, &Budget::default()).unwrap();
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
fn a_film_stores_only_changes_and_still_shows_each_frame() {
    let budget = Budget::default();
    let board: Board = "1 2 / 3 _".parse().unwrap();
    let frames = frames(&draw::board_film(&board, &[Move::Left, Move::Right], &budget).unwrap());
    assert_eq!(frames.len(), 9);
    // Above the caption, the board is back as it began.
    let tray = frames[0].len() * 3 / 4;
    let distance = |frame: &[u8]| frame[..tray].iter().zip(&frames[0]).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(distance(&frames[4]) > Some(100) && distance(&frames[8]) < Some(30));
}

#[test]
fn a_pattern_film_has_a_frame_for_each_step_and_the_end() {
    let gif = draw::pattern_film(&glider(), &UBig::from(10u8), &UBig::from(4u8), &Budget::default()).unwrap();
    assert_eq!(frames(&gif).len(), 4);
}

#[test]
fn users_text_stays_text() {
    let row = |text: &str| vec![Cell::Text(text.to_owned()), Cell::Number("-1".to_owned())];
    let rows = vec![row("</text><b>&"), row("=1+1"), row("a,\"b\"\n\x1b[2J")];
    let table = Figure::Table(Table { columns: vec!["@name".to_owned(), "n".to_owned()], rows });
    let csv = "'@name,n\n</text><b>&,-1\n'=1+1,-1\n\"a,\"\"b\"\"\n\x1b[2J\",-1\n";
    assert_eq!(String::from_utf8(table.csv()).unwrap(), csv);
    let svg = table.scene().svg();
    assert!(svg.contains(">&lt;/text&gt;&lt;b&gt;&amp;</text>") && !svg.contains('\x1b'));
    assert!(!table.text(Style::PLAIN).contains('\x1b'));
}

#[test]
fn the_window_follows_a_pattern_until_the_viewer_moves_it() {
    let (budget, screen) = (Budget::default(), Screen { style: Style::PLAIN, lines: 12 });
    let mut evolution = Evolution::new(glider(), None, UBig::ONE);
    let mut cells_in_view = |frame: u64, looks: &[Look]| {
        evolution.looks().unwrap().extend(looks);
        evolution.frame(frame, screen, &budget).unwrap().matches('O').count()
    };
    assert_eq!(cells_in_view(0, &[]), 5);
    assert_eq!(cells_in_view(400, &[]), 5);
    assert_eq!(cells_in_view(400, &[Look::Further, Look::Closer]), 5);
    assert_eq!(cells_in_view(400, &[Look::Pan(0, 9)]), 0);
    assert_eq!(cells_in_view(8, &[Look::Follow]), 5);
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let years = || prop_oneof![30 => 0..25i64, 1 => 0..=1_000_000_000_000_000_000i64];
    let event = prop_oneof![
        4 => years().prop_map(|years| Event::live(years).unwrap()),
        1 => years().prop_map(|years| Event::jump(years).unwrap()),
        3 => years().prop_map(|years| Event::jump(-years).unwrap()),
        1 => Just(Event::ALTERNATOR),
    ];
    prop::collection::vec(event, 0..90)
}

fn number() -> impl Strategy<Value = f64> {
    use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, -9.0..9.0, Just(f64::MAX), Just(f64::MIN)]
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn every_frame_of_any_timeline_is_of_modest_size(events in events(), strict: bool) {
        let (budget, reading) = (Budget::default(), if strict { Reading::Strict } else { Reading::Story });
        let mut journey = Journey::new(&events, reading, Style::PLAIN, &budget).unwrap();
        for number in 0..=journey.last().unwrap() {
            let frame = journey.frame(number, Screen { style: Style::PLAIN, lines: 50 }, &budget).unwrap();
            prop_assert!(frame.lines().count() < 60, "{}", frame);
        }
        prop_assert!(draw::timeline(&events, reading, &budget).unwrap().svg().len() < 100_000);
    }

    #[test]
    fn any_numbers_make_a_plot_that_fits(points in prop::collection::vec([number(), number()], 0..6)) {
        let figure = plot(points);
        let (text, svg) = (figure.text(Style::PLAIN), figure.scene().svg());
        prop_assert!(text.lines().count() < 24, "{}", text);
        prop_assert!(text.lines().all(|line| line.chars().count() < 90), "{}", text);
        prop_assert!(!svg.contains("NaN") && !svg.contains("inf"), "{}", svg);
    }
}
