//! Whether a timeline holds a paradox, and why.

use gardner_base::Fault;
use gardner_picture::{Figure, Table, TableCell};
use gardner_timeline::{Outcome, Paradox, Reading, Step, story};

use crate::eval::{Arg, Argument, Context, FromArgument, World};
use crate::source::{Diagnostic, Result};
use crate::value::{List, Map, TimelineValue, Value};

builtins!(
    /// Whether a timeline has a paradox: a jump whose target year could be in more than one future.
    ///
    /// With `reading: "strict"`, every jump back to a year after a fork is a paradox. With `"story"`, it is one only
    /// if another future of that fork has gone past that year.
    #[example("paradox(timeline { 100 T-50 10 A 20 T-10 })", "true")]
    fn paradox(
        cx: &mut Context,
        t: &TimelineValue,
        #[named(default = "story")] reading: Reading,
    ) -> Result<bool> {
        let outcome = run(t, reading, cx)?;
        cx.justify(outcome.paradox().is_some(), |cx| Ok(proof(t, &outcome, reading, cx)))
    }

    /// The traveller's last year. A paradox is an error, which points at the event that causes it.
    #[example("travel(timeline { 100 T-50 T+50 10 })", "110")]
    fn travel(
        cx: &mut Context,
        t: &TimelineValue,
        #[named(default = "story")] reading: Reading,
    ) -> Result<i64> {
        let outcome = run(t, reading, cx)?;
        if outcome.paradox().is_some() { Err(proof(t, &outcome, reading, cx)) } else { Ok(outcome.year()) }
    }

    /// How a timeline ends: `{paradox, event, kind, year, target, fork, futures}`.
    ///
    /// `year` is the traveller's final year, and `futures` is the number of futures. The other four are `none` unless
    /// there is a paradox. Then `event` is the number of the event that causes it, from 1, and `kind` is `"forward"`
    /// or `"backward"`. `target` is the year that the jump aims for, and `fork` is the year of the fork.
    #[example(
        "outcome(timeline { A 20 T-20 5 T-1 })",
        r#"{paradox: true, event: 5, kind: "backward", year: 5, target: 4, fork: 0, futures: 2}"#
    )]
    fn outcome(
        cx: &mut Context,
        t: &TimelineValue,
        #[named(default = "story")] reading: Reading,
    ) -> Result<Map> {
        let outcome = run(t, reading, cx)?;
        let paradox = outcome.paradox();
        Ok(Map::record([
            ("paradox", paradox.is_some().into()),
            ("event", paradox.map(|paradox| paradox.event() + 1).into()),
            ("kind", paradox.map(|paradox| if paradox.is_forward() { "forward" } else { "backward" }).into()),
            ("year", outcome.year().into()),
            ("target", paradox.map(Paradox::target).into()),
            ("fork", paradox.map(Paradox::fork).into()),
            ("futures", outcome.futures().into()),
        ]))
    }

    /// A record `{event, from, to, laps, futures}` for each event that ran, including one that causes a paradox.
    ///
    /// `event` counts from 1, `from` and `to` are years, and `laps` is how often a teleporter sent the traveller back.
    #[example("trace(timeline { 100 T-50 125 })[-1]", "{event: 3, from: 50, to: 75, laps: 2, futures: 1}")]
    fn trace(
        cx: &mut Context,
        t: &TimelineValue,
        #[named(default = "story")] reading: Reading,
    ) -> Result<List> {
        // The records are made afterwards, in the memory that the run gives back.
        let mut steps = Vec::new();
        let keep = |Step { from, to, laps, futures, .. }| steps.push((from, to, laps, futures));
        t.plain().trace(reading, &cx.budget, keep).map_err(among(t))?;
        let record = Map::records(["event", "from", "to", "laps", "futures"]);
        let mut records: Vec<Value> = Vec::new();
        for (event, (from, to, laps, futures)) in (1i64..).zip(steps) {
            cx.budget.check()?;
            records.push(record([event.into(), from.into(), to.into(), laps.into(), futures.into()]).into());
        }
        Ok(records.into())
    }

    /// A timeline reduced to the events that its paradox needs, or `none` if it has no paradox.
    #[example("repr(core(timeline { 100 T-50 10 A 20 T-10 7 }))", "timeline { T-50 A 20 T-10 }")]
    fn core(
        cx: &mut Context,
        t: &TimelineValue,
        #[named(default = "story")] reading: Reading,
    ) -> Result<Option<TimelineValue>> {
        let kept = t.plain().core(reading, &cx.budget).map_err(among(t))?;
        Ok(kept
            .map(|kept| TimelineValue::from_iter(kept.into_iter().map(|index| t.get(index))).starting_as(t)))
    }

    /// Replaces the jump that causes a paradox with the nearest safe jump.
    ///
    /// A `T=` is replaced with a `T=`. The later events are kept, and may cause another paradox.
    ///
    /// It is `none` if the timeline is safe, and also if the traveller lives into a teleporter that causes the
    /// paradox. `explain` then says how to avoid it.
    #[example("repr(repair(timeline { 100 T-50 10 A 20 T-10 }))", "timeline { 100 T-50 10 A 20 T-20 }")]
    fn repair(
        cx: &mut Context,
        t: &TimelineValue,
        #[named(default = "story")] reading: Reading,
    ) -> Result<Option<TimelineValue>> {
        let change =
            run(t, reading, cx)?.paradox().and_then(|paradox| Some((paradox.event(), paradox.repair()?)));
        Ok(change.map(|(blamed, jump)| {
            let events = t
                .written()
                .enumerate()
                .map(|(index, it)| if index == blamed { it.replaced(jump) } else { it });
            TimelineValue::from_iter(events).starting_as(t)
        }))
    }
);

impl<'a> FromArgument<'a> for Reading {
    fn from_argument(argument: Argument<'a>) -> Result<Reading> {
        Arg::<&str>::from_argument(argument)?
            .choose(&[Reading::Story, Reading::Strict].map(|it| (it.name(), it)))
    }
}

/// The story event by event, and then the verdict.
pub(in crate::stdlib) fn explain(t: &TimelineValue, reading: Reading, world: &mut World) -> Result<String> {
    let (story, style) = (story::tell(t.plain(), reading, &world.budget)?, world.host.style());
    let cells = |(index, [number, event, year, futures, words]): (usize, [String; 5])| {
        use TableCell::{Empty, Number, Text};
        let note =
            t.notes().get(&index).map(|note| vec![Empty, Empty, Empty, Empty, Text(format!("# {note}"))]);
        [vec![Number(number), Text(event), Number(year), Number(futures), Text(words)]]
            .into_iter()
            .chain(note)
    };
    let mut parts = Vec::new();
    if story.skipped > 0 {
        parts.push(format!("The story starts at event {}; `trace` has them all.", story.skipped + 1));
    }
    if !story.rows.is_empty() {
        let columns = story::COLUMNS.map(str::to_owned).into();
        let rows = (story.skipped..).zip(story.rows).flat_map(cells).collect();
        parts.push(Figure::Table(Table { columns, rows }).text(style));
    }
    parts.push(story.ending.unwrap_or_else(|fault| among(t)(fault).draw(style).trim_end().to_owned()));
    Ok(parts.join("\n\n"))
}

fn run(t: &TimelineValue, reading: Reading, world: &World) -> Result<Outcome> {
    t.plain().outcome(reading, &world.budget).map_err(among(t))
}

fn proof(t: &TimelineValue, outcome: &Outcome, reading: Reading, world: &World) -> Diagnostic {
    among(t)(story::proof(t.plain(), outcome, reading, &world.budget).unwrap_or_else(|stop| stop))
}

/// Points a fault whose marks count events at the places where those were written.
fn among(t: &TimelineValue) -> impl Fn(Fault) -> Diagnostic {
    |mut fault| {
        let (marks, place) = (std::mem::take(&mut fault.0.marks), t.locator());
        marks.into_iter().fold(fault.into(), |error, (events, label)| error.label(place(events.start), label))
    }
}
