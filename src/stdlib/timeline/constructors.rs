//! Making timelines from literals, strings, lists and files, and taking them apart again.

use std::ops::Range;
use std::sync::Arc;

use gardner_base::{Budget, Code, Fault};
use gardner_timeline::notation::{self, Form, Item};
use gardner_timeline::{Action, Ending, Event, Reading, Recipe, Timeline};

use crate::eval::{Arg, Blame, Context, Prepared, World};
use crate::source::{Diagnostic, Location, Result, Span};
use crate::stdlib::files::warn;
use crate::stdlib::random::Generator;
use crate::value::{List, Map, TimelineValue, Value};

/// Room for up to this many events is allocated at once.
const SMALL: usize = 32;

builtins!(
    /// Makes a timeline from a string or a list.
    ///
    /// A number is years to live, `T+5` and `T-5` jump by so many years, `T=1955` jumps to that year, and `A` uses
    /// the alternator. `from 1985` before the first event sets the first year, which is otherwise 0.
    ///
    /// The items of a list are joined in order. Each is a number of years to live, a string, a timeline, or a record
    /// from `events`. Only the first can have a `from`.
    #[example(r#"repr(timeline([100, "T-50 A"]))"#, "timeline { 100 T-50 A }")]
    fn timeline(cx: &mut Context, x: Arg<&Value>) -> Result<Value> {
        match x.value {
            Value::Timeline(_) => Ok(x.value.clone()),
            Value::Text(text) => read(&text.place(), cx),
            Value::List(items) => Ok(joined(items, x.blame, &cx.budget)?.into()),
            other => Err(x.blame.mismatch(other, "a string or a list")),
        }
    }

    /// A record `{kind, years}` for each event.
    ///
    /// `kind` is `"live"`, `"jump"` or `"alternator"`. `years` is negative for a jump back, and 0 for `A`.
    /// `T=1955` gives `{kind: "jump_to", year: 1955}`. A `from` is not an event.
    #[example(
        "events(timeline { T-50 A })",
        r#"[{kind: "jump", years: -50}, {kind: "alternator", years: 0}]"#
    )]
    fn events(cx: &mut Context, t: &TimelineValue) -> Result<List> {
        let [by_years, to_year] = ["years", "year"].map(|number| Map::records(["kind", number]));
        let record = |event: &Event| {
            cx.budget.check()?;
            let (kind, years) = event.action().parts();
            let fields = if matches!(event.action(), Action::JumpTo(_)) { &to_year } else { &by_years };
            Ok(fields([kind.into(), years.into()]))
        };
        t.events().iter().map(record).collect()
    }

    /// The year in which the traveller starts: the one after `from`, or else 0.
    #[example("first_year(timeline { from 1985 T=1955 })", "1985")]
    fn first_year(t: &TimelineValue) -> i64 {
        t.plain().first_year()
    }

    /// A timeline of `n` random events, whose numbers are at most `max_years`. The script's seed determines them.
    ///
    /// It has no paradox, unless `paradox` is `true`, `"forward"` or `"backward"`. Then its last event is the first
    /// paradox, of that kind, which takes at least four events.
    ///
    /// It makes a good test case: it has forks and loops, and its events often meet in one year. It has no `T=`.
    /// No number is more than 10^18 / `n`, so that no year is beyond the limit.
    #[example(r#"outcome(random_timeline(1000, paradox: "forward")).event"#, "1000")]
    fn random_timeline(
        cx: &mut Context,
        n: Arg<usize>,
        #[named(default = false)] paradox: Arg<&Value>,
        #[named(default = 100)] max_years: Arg<u64>,
        #[named(default = "story")] reading: Reading,
    ) -> Result<TimelineValue> {
        let ending = match paradox.value {
            Value::False => Ending::Safe,
            Value::True => Ending::Paradox,
            Value::Text(kind) => Arg { value: kind.as_str(), blame: paradox.blame }
                .choose(&[("forward", Ending::Forward), ("backward", Ending::Backward)])?,
            other => return Err(paradox.blame.mismatch(other, r#"a boolean, "forward" or "backward""#)),
        };
        let recipe = Recipe { length: *n, ending, max_years: max_years.positive()?, reading };
        let budget = cx.budget.clone();
        TimelineValue::reserve(*n as u64, &budget)?;
        let generator = cx.kept::<Generator>();
        match recipe.generate(|bound| generator.below(bound), &budget) {
            Ok(events) => Ok(Timeline::from(events).into()),
            Err(fault) => Err(Diagnostic::from(fault).label(n.place(), format!("this is {}", *n))),
        }
    }
);

pub(in crate::stdlib) fn literal(
    items: Vec<(Item, Span)>,
    body: &Location,
    world: &mut World,
) -> Result<Prepared> {
    let has_splices = items.iter().any(|(item, _)| matches!(item, Item::Hole { .. }));
    let source = body.source.clone();
    let note_after =
        |span: Span| notation::note(&source.text()[span.end as usize..body.span.end as usize]).map(Arc::from);
    let items: Vec<_> = items.into_iter().map(|(item, span)| (item, span, note_after(span))).collect();
    let fill = move |world: &mut World, splices: Vec<(Value, Location)>| {
        let (mut timeline, mut splices) = (TimelineValue::with_capacity(items.len()), splices.into_iter());
        for (index, (item, span, note)) in items.iter().enumerate() {
            let mut item = *item;
            if let Item::Hole { form, negated } = item {
                let (value, place) = splices.next().expect("each hole has its splice");
                let blamed = |error: Diagnostic| error.label(place, value.introduced());
                if let (Form::Live, Value::Timeline(part)) = (form, &value) {
                    timeline.add_part(part, index == 0, &world.budget).map_err(blamed)?;
                    timeline.annotate(note.clone().filter(|_| !part.events().is_empty()));
                    continue;
                }
                item = filled(form, negated, &value).map_err(blamed)?;
            }
            match item {
                Item::Event(event) => timeline.push(event, Some(source.at(*span))),
                Item::FirstYear(year) => timeline.start_in(year, source.at(*span))?,
                Item::Hole { .. } => unreachable!("it has just been filled"),
            }
            timeline.annotate(note.clone());
        }
        Ok(timeline.into())
    };
    if has_splices {
        Ok(Prepared::Template(Arc::new(fill)))
    } else {
        fill(world, Vec::new()).map(Prepared::Value)
    }
}

fn filled(form: Form, negated: bool, value: &Value) -> Result<Item> {
    match (years(value), form) {
        (Some(years), _) => Ok(form.item(if negated { years.saturating_neg() } else { years })?),
        (None, Form::Live) => Err(value.mismatch("a splice", "an integer or a timeline")),
        (None, Form::Jump | Form::JumpTo) => Err(value.mismatch("a jump", "an integer")),
        (None, Form::FirstYear) => Err(value.mismatch("`from`", "an integer")),
    }
}

/// An integer or, if it is far beyond the limit on years, another that is beyond it too.
fn years(value: &Value) -> Option<i64> {
    value.to_i64().or_else(|| matches!(value, Value::Big(_)).then_some(i64::MAX))
}

/// Reads a string, or the text of a `.timeline` file.
pub(in crate::stdlib) fn read(text: &Location, world: &mut World) -> Result<Value> {
    let timeline = read_one(text, &world.budget)?;
    warn(notation::suspected_count(text.text(), timeline.events().len()), text, world);
    Ok(timeline.into())
}

/// Reads every timeline of a file.
pub(in crate::stdlib) fn read_all(text: &Location, world: &mut World) -> Result<Vec<Value>> {
    text.refuse_nul()?;
    let cases =
        notation::cases(text.text(), &world.budget).map_err(|fault| Diagnostic::from_fault(fault, text))?;
    warn(cases.doubt, text, world);
    cases.timelines.into_iter().map(|range| Ok(read_one(&text.part(range), &world.budget)?.into())).collect()
}

fn read_one(text: &Location, budget: &Budget) -> Result<TimelineValue> {
    let mut timeline = TimelineValue::with_capacity(text.text().len().div_ceil(2).min(SMALL));
    add_text(&mut timeline, text, true, budget).map(|()| timeline)
}

/// The text of a `.timeline` file: any `from`, and then an event a line, with its note.
pub(crate) fn file(timeline: &TimelineValue) -> String {
    let start =
        Some(timeline.plain().first_year()).filter(|&year| year != 0).map(|year| format!("from {year}\n"));
    let line = |(index, event)| match timeline.notes().get(&index) {
        Some(note) => format!("{event}  # {note}\n"),
        None => format!("{event}\n"),
    };
    start.into_iter().chain(timeline.events().iter().enumerate().map(line)).collect()
}

fn add_text(timeline: &mut TimelineValue, place: &Location, is_first: bool, budget: &Budget) -> Result<()> {
    let text = place.text();
    let push = |event, range: Range<usize>| {
        let note = notation::note(&text[range.end..]).map(Arc::from);
        timeline.push(event, Some(place.part(range)));
        timeline.annotate(note);
    };
    place.refuse_nul()?;
    match notation::read(text, budget, push).map_err(|fault| Diagnostic::from_fault(fault, place))? {
        None | Some((0, _)) => Ok(()),
        Some((year, range)) if is_first => timeline.start_in(year, place.part(range)),
        Some((year, range)) => Err(TimelineValue::late_start(year, Some(place.part(range)))),
    }
}

fn joined(items: &List, blame: Blame<'_>, budget: &Budget) -> Result<TimelineValue> {
    let mut timeline = TimelineValue::with_capacity(items.len().min(SMALL));
    for (index, item) in items.iter().enumerate() {
        budget.check()?;
        let blamed = |fault| {
            Diagnostic::from(fault).label(blame.place.clone(), format!("this holds {}", item.brief()))
        };
        match item {
            Value::Timeline(part) => timeline.add_part(part, index == 0, budget)?,
            Value::Text(text) => add_text(&mut timeline, &text.place(), index == 0, budget)?,
            Value::Map(record) => timeline.push(recorded_event(record).map_err(blamed)?, None),
            _ if let Some(years) = years(item) => timeline.push(Event::live(years).map_err(blamed)?, None),
            _ => return Err(blame.bad_item(item, "integers, strings, timelines or records of events")),
        }
    }
    Ok(timeline)
}

fn recorded_event(record: &Map) -> Result<Event, Fault> {
    let kind = if let Some(Value::Text(kind)) = record.field("kind") { kind.as_str() } else { "" };
    match (kind, record.field(if kind == "jump_to" { "year" } else { "years" }).and_then(years)) {
        ("live", Some(years)) => Event::live(years),
        ("jump", Some(years)) => Event::jump(years),
        ("jump_to", Some(year)) => Event::jump_to(year),
        ("alternator", None | Some(0)) => Ok(Event::ALTERNATOR),
        _ => Err(Fault::new(Code::BadEvent, "this record is not an event").help(
            "it needs a `kind` of \"live\" or \"jump\" and whole `years`, the `kind` \"jump_to\" and a whole `year`, \
             or the `kind` \"alternator\"",
        )),
    }
}
