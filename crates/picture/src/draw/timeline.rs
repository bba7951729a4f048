//! A timeline's chart as lanes and arcs, with a key.

use gardner_base::{Budget, Fault};
use gardner_timeline::{Notes, Reading, Timeline};
use tiny_skia::PathBuilder;

use super::{CLOSING, MARGIN, OPENING, SLACK};
use crate::chart::{Chart, Jump, Labels, Mark, Point};
use crate::scene::{Anchor, At, Colour, Font, Pen, polyline, rounded_rect};
use crate::{GifWriter, Scene, Tint};

/// The most columns of a chart, and the points for a column and a row.
const COLUMNS: usize = 124;
const COLUMN: f32 = 7.0;
const ROW: f32 = 30.0;
/// The height of a row of years.
const TIER: f32 = 15.0;
/// The width that the key needs.
const LEAST_WIDTH: f32 = 600.0;
/// The height of a row of the key.
const KEY_ROW: f32 = 24.0;
/// The height of a line of a note.
const NOTE_LINE: f32 = 20.0;
const EVENT_DELAY: u16 = 130;

const LIVED: f32 = 4.5;
const ARC: f32 = 1.7;

/// A timeline's futures, jumps and loops.
pub fn timeline(t: &Timeline, notes: &Notes, reading: Reading, budget: &Budget) -> Result<Scene, Fault> {
    let chart = chart_for(t, notes, reading, budget)?;
    Ok(scene(&chart, chart.len()))
}

pub(crate) fn chart_for(
    t: &Timeline,
    notes: &Notes,
    reading: Reading,
    budget: &Budget,
) -> Result<Chart, Fault> {
    Ok(Chart::new(t, reading, COLUMNS, Labels::Above, budget)?.with_notes(notes))
}

/// A timeline as a GIF, with a frame for each event.
pub fn timeline_gif(
    timeline: &Timeline,
    notes: &Notes,
    reading: Reading,
    mut gif: GifWriter<'_>,
) -> Result<Vec<u8>, Fault> {
    let chart = chart_for(timeline, notes, reading, gif.budget)?;
    for shown in 0..=chart.len() {
        let delay = if shown == 0 { OPENING } else { EVENT_DELAY };
        gif.add(scene(&chart, shown), if shown == chart.len() { 2 * CLOSING } else { delay })?;
    }
    Ok(gif.finish())
}

/// A scene, and where the chart's first column and row are in it.
struct ChartScene {
    scene: Scene,
    origin: At,
}

/// A chart after its first `shown` events. Its size is the same for all of them.
pub(crate) fn scene(chart: &Chart, shown: usize) -> Scene {
    let (caption, marks, note) = (chart.caption(shown), chart.marks(shown), chart.omissions());
    let tiers = chart.ticks().iter().filter_map(|tick| Some(tick.label.as_ref()?.tier)).max().unwrap_or(0);
    let rule = MARGIN + 52.0 + tiers as f32 * TIER + if note.is_some() { 16.0 } else { 0.0 };
    let origin =
        [MARGIN + name_font().width(&format!("future {}", chart.futures())).ceil() + 14.0, rule + ROW - 4.0];
    let width = (origin[0] + chart.columns() as f32 * COLUMN + MARGIN).max(LEAST_WIDTH);
    let bottom = origin[1] + (chart.rows() - 1) as f32 * ROW + 20.0;
    let (indent, all_notes) = note_lines(chart, width);
    let notes_height = all_notes.iter().map(|lines| lines.len() as f32 * NOTE_LINE).sum::<f32>()
        + if all_notes.is_empty() { 0.0 } else { 10.0 };
    let key_top = bottom + notes_height + 24.0;
    let scene = Scene::new(width, key_top + 2.0 + KEY_ROW + MARGIN, &format!("A timeline; {caption}"));
    let (mut page, room) = (ChartScene { scene, origin }, width - 2.0 * MARGIN);
    let tint = if chart.shows_paradox(shown) { Tint::Red } else { Tint::Ink };
    let caption = caption[..1].to_uppercase() + &caption[1..];
    page.scene.text_within(room, [MARGIN, MARGIN + 6.0], &caption, Font::new(tint, 16.0).bold());
    if let Some(note) = note {
        page.scene.text_within(room, [MARGIN, MARGIN + 27.0], &note, name_font());
    }
    page.years(chart, rule, bottom);
    marks.iter().for_each(|mark| page.mark(mark, &marks));
    for mark in &marks {
        if let Mark::Jump(jump) = mark {
            page.label(jump);
        }
    }
    let mut y = bottom + 22.0;
    for ((label, _), lines) in chart.notes(shown).zip(all_notes) {
        page.scene.text([MARGIN, y], &label, name_font().bold());
        for line in lines {
            page.scene.text([indent, y], &line, note_font());
            y += NOTE_LINE;
        }
    }
    key_to_lines(&mut page.scene, chart.dotted(), key_top);
    key_to_ends(&mut page.scene, chart, shown, key_top + KEY_ROW);
    page.scene
}

/// Where the notes start, after their labels, and each note broken into lines.
fn note_lines(chart: &Chart, width: f32) -> (f32, Vec<Vec<String>>) {
    let widest =
        chart.notes(chart.len()).map(|(label, _)| name_font().bold().width(&label)).fold(0.0, f32::max);
    let indent = MARGIN + (widest * SLACK).ceil() + 12.0;
    let wrap = |(_, note)| note_font().wrapped(note, width - indent - MARGIN);
    (indent, chart.notes(chart.len()).map(wrap).collect())
}

fn note_font() -> Font {
    Font::new(Tint::Ink, 13.0)
}

impl ChartScene {
    fn at(&self, Point { column, row }: Point) -> At {
        [self.origin[0] + column as f32 * COLUMN + 0.5, self.origin[1] + row as f32 * ROW]
    }

    fn years(&mut self, chart: &Chart, top: f32, bottom: f32) {
        self.scene.text([MARGIN, top - 10.0], "year", name_font());
        for tick in chart.ticks() {
            let [x, _] = self.at(Point { column: tick.column, row: 0 });
            self.scene.line(&[[x, top], [x, bottom]], Pen::new(Colour::SHADE, 1.0));
            if let Some(label) = &tick.label {
                // A long year is set off its tick to stay on the page.
                let is_centred = label.start + label.text.len() / 2 == tick.column;
                let [start, _] = self.at(Point { column: label.start, row: 0 });
                let (x, anchor) = if is_centred { (x, Anchor::Middle) } else { (start - 3.0, Anchor::Start) };
                let font = Font::new(Tint::Ink, 11.5).anchored(anchor);
                self.scene.text([x, top - 10.0 - label.tier as f32 * TIER], &label.text, font);
            }
        }
    }

    fn mark(&mut self, mark: &Mark, marks: &[Mark]) {
        let [x, y] = mark.spot().map_or(self.origin, |spot| self.at(spot));
        let aside = |distance| [if mark.is_beside_alternator(marks) { x + distance } else { x }, y];
        match *mark {
            Mark::Lane { number, start, end, parent } => self.lane(number, start, end, parent),
            Mark::Lived { start, end } => {
                let line = [self.at(start), self.at(Point { column: end, ..start })];
                self.scene.line(&line, Pen::new(Tint::Ink, LIVED));
            }
            Mark::Jump(ref jump) => self.jump(jump, marks.iter().any(|mark| mark.spot() == Some(jump.to))),
            Mark::Start(_) => ring(&mut self.scene, [x, y], 6.0, Tint::Ink),
            Mark::Alternator(_) => alternator(&mut self.scene, [x, y]),
            Mark::Target(_) => target(&mut self.scene, aside(18.0)),
            Mark::Traveller(_) => traveller(&mut self.scene, aside(15.5)),
        }
    }

    fn lane(&mut self, number: usize, start: Point, end: usize, parent: Option<usize>) {
        let ([x, y], [end, _]) = (self.at(start), self.at(Point { column: end, ..start }));
        self.scene.text([MARGIN, y], &format!("future {number}"), name_font());
        // A future in which he has not yet been anywhere still needs something to show.
        self.scene.line(&[[x, y], [end.max(x + 2.0 * COLUMN * f32::from(parent.is_some())), y]], skipped());
        if let Some(row) = parent {
            let fork = self.at(Point { row, ..start });
            self.scene.line(&[fork, [x, y]], Pen::new(Tint::Amber, 3.0));
        }
    }

    /// An arc up from the departure and along its row, then down or up to the landing.
    fn jump(&mut self, jump: &Jump, lands_on_badge: bool) {
        let ([from, start], [to, end]) = (self.at(jump.from), self.at(jump.to));
        let [_, level] = self.at(Point { column: 0, row: jump.row });
        let bend = ((to - from) / 2.0).clamp(-ROW, ROW);
        let down = (end - level).signum();
        let tip = end - down * if lands_on_badge { 9.5 } else { 3.0 };
        let neck = tip - down * 7.0;
        let (rise, fall) = ((start - level).min(ROW), (neck - level).clamp(-ROW, ROW));
        let mut path = PathBuilder::new();
        path.move_to(from, start);
        path.line_to(from, level + rise);
        path.quad_to(from, level, from + bend, level);
        path.line_to(to - bend, level);
        path.quad_to(to, level, to, level + fall);
        path.line_to(to, neck);
        self.scene.stroke(path.finish(), Pen::new(jump.tint, if jump.tint == Tint::Red { 2.4 } else { ARC }));
        self.scene.fill(polyline(&[[to, tip], [to - 4.2, neck - down], [to + 4.2, neck - down]]), jump.tint);
        ring(&mut self.scene, [from, start], 4.6, jump.tint);
    }

    fn label(&mut self, jump: &Jump) {
        let [start, level] = self.at(Point { column: jump.place.start, row: jump.row });
        let font = Font::new(jump.tint, 11.5).bold();
        let (middle, y) = (start + (jump.place.len() - 1) as f32 * COLUMN / 2.0, level - 9.5);
        let width = font.width(&jump.label);
        let backing = rounded_rect([middle - width / 2.0 - 2.0, y - 7.0], [width + 4.0, 14.0], 3.0);
        self.scene.fill(backing, Colour::PAPER);
        self.scene.text([middle, y], &jump.label, font.centred());
    }
}

/// Draws a symbol, given its left edge.
type Symbol<'a> = &'a dyn Fn(&mut Scene, f32);

/// Adds items to a row of the key, from left to right.
fn key_row(scene: &mut Scene, y: f32) -> impl FnMut(&str, Symbol<'_>) {
    let mut x = MARGIN;
    move |words, symbol| {
        symbol(scene, x);
        scene.text([x + 23.0, y], words, name_font());
        x += name_font().width(words) + 42.0;
    }
}

fn key_to_ends(scene: &mut Scene, chart: &Chart, shown: usize, y: f32) {
    let mut item = key_row(scene, y);
    item("start", &|scene, x| ring(scene, [x + 9.0, y], 6.0, Tint::Ink));
    if chart.shows_paradox(shown) {
        item("the paradox's target, in each future that it could mean", &|scene, x| {
            target(scene, [x + 9.0, y])
        });
    } else {
        let words = if shown == chart.len() { "where he ends" } else { "where he is" };
        item(words, &|scene, x| traveller(scene, [x + 9.0, y]));
    }
}

fn key_to_lines(scene: &mut Scene, dotted: &str, y: f32) {
    let mut item = key_row(scene, y);
    item("lived", &|scene, x| scene.line(&[[x + 2.0, y], [x + 15.0, y]], Pen::new(Tint::Ink, LIVED)));
    item(dotted, &|scene, x| scene.line(&[[x, y], [x + 17.0, y]], skipped()));
    item("alternator", &|scene, x| alternator(scene, [x + 9.0, y]));
    item("jump and its teleporter, by event number", &|scene, x| {
        scene.line(&[[x + 3.0, y], [x + 12.0, y]], Pen::new(Tint::Blue, ARC));
        scene.fill(polyline(&[[x + 18.0, y], [x + 10.0, y - 4.2], [x + 10.0, y + 4.2]]), Tint::Blue);
        ring(scene, [x, y], 4.6, Tint::Blue);
    });
}

fn alternator(scene: &mut Scene, at: At) {
    scene.disc(at, 10.0, Colour::PAPER);
    scene.disc(at, 8.5, Tint::Amber);
    scene.text([at[0], at[1] - 0.4], "A", Font::new(Colour::PAPER, 12.0).bold().centred());
}

fn target(scene: &mut Scene, at: At) {
    scene.disc(at, 10.5, Colour::PAPER);
    scene.disc(at, 9.0, Tint::Red);
    scene.text(at, "?", Font::new(Colour::PAPER, 14.0).bold().centred());
}

fn traveller(scene: &mut Scene, at: At) {
    scene.disc(at, 8.0, Colour::PAPER);
    scene.disc(at, 6.5, Tint::Violet);
}

fn ring(scene: &mut Scene, at: At, radius: f32, tint: Tint) {
    scene.disc(at, radius, tint);
    scene.disc(at, radius - 2.0, Colour::PAPER);
}

fn skipped() -> Pen {
    Pen { dotted: true, ..Pen::new(Tint::Faint, 1.8) }
}

fn name_font() -> Font {
    Font::new(Tint::Faint, 12.0)
}
