//! Making timelines from literals, strings, lists and files, and taking them apart again.

use std::ops::Range;
use std::sync::Arc;

use gardner_base::{Budget, Code};
use gardner_timeline::Event;
use gardner_timeline::notation::{self, Item};

use crate::eval::{Arg, Blame, Context, Prepared, World};
use crate::source::{Diagnostic, Location, Result, Span};
use crate::value::{List, Map, TimelineValue, Value};

/// Room for up to this many events is allocated at once.
const SMALL: usize = 32;

builtins!(
    /// Makes a timeline from a string or a list.
    ///
    /// The items of a list are joined in order. Each is a number of years to live, a string, a timeline, or a record
    /// from `events`.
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
    #[example(
        "events(timeline { T-50 A })",
        r#"[{kind: "jump", years: -50}, {kind: "alternator", years: 0}]"#
    )]
    fn events(cx: &mut Context, t: &TimelineValue) -> Result<List> {
        let fields = Map::records(["kind", "years"]);
        let record = |event: &Event| {
            cx.budget.check()?;
            let (kind, years) = event.action().parts();
            Ok(fields([kind.into(), years.into()]))
        };
        t.events().iter().map(record).collect()
    }
);

pub(in crate::stdlib) fn literal(
    items: Vec<(Item, Span)>,
    body: &Location,
    world: &mut World,
) -> Result<Prepared> {
    let has_splices = items.iter().any(|(item, _)| !matches!(item, Item::Event(_)));
    let source = body.source.clone();
    let note_after =
        |span: Span| notation::note(&source.text()[span.end as usize..body.span.end as usize]).map(Arc::from);
    let items: Vec<_> = items.into_iter().map(|(item, span)| (item, span, note_after(span))).collect();
    let fill = move |world: &mut World, splices: Vec<(Value, Location)>| {
        let (mut timeline, mut splices) = (TimelineValue::with_capacity(items.len()), splices.into_iter());
        for (item, span, note) in &items {
            let event = match item {
                Item::Event(event) => *event,
                _ => match splices.next().expect("each hole has its splice") {
                    (Value::Timeline(spliced), _) if matches!(item, Item::Hole) => {
                        timeline.append(&spliced, &world.budget)?;
                        timeline.annotate(note.clone().filter(|_| !spliced.events().is_empty()));
                        continue;
                    }
                    (value, place) => {
                        spliced_event(item, &value).map_err(|error| error.label(place, value.introduced()))?
                    }
                },
            };
            timeline.push(event, Some(source.at(*span)));
            timeline.annotate(note.clone());
        }
        Ok(timeline.into())
    };
    Ok(if has_splices {
        Prepared::Template(Arc::new(fill))
    } else {
        Prepared::Value(fill(world, Vec::new())?)
    })
}

fn spliced_event(hole: &Item, value: &Value) -> Result<Event> {
    match (hole, value.to_i64()) {
        (Item::JumpHole { back: true, .. }, Some(years)) => Ok(Event::jump(years.saturating_neg())?),
        (Item::JumpHole { .. }, Some(years)) => Ok(Event::jump(years)?),
        (_, Some(years)) => Ok(Event::live(years)?),
        _ if matches!(value, Value::Big(_)) => Err(Event::too_large().into()),
        (Item::JumpHole { .. }, None) => Err(value.mismatch("a jump", "an integer")),
        (_, None) => Err(value.mismatch("a splice", "an integer or a timeline")),
    }
}

/// Reads a string, or the text of a `.timeline` file.
pub(in crate::stdlib) fn read(text: &Location, world: &mut World) -> Result<Value> {
    let mut timeline = TimelineValue::with_capacity(text.text().len().div_ceil(2).min(SMALL));
    append_text(&mut timeline, text, &world.budget)?;
    Ok(timeline.into())
}

/// The text of a `.timeline` file: an event a line.
pub(in crate::stdlib) fn file(timeline: &TimelineValue) -> String {
    timeline.events().iter().map(|event| format!("{event}\n")).collect()
}

fn append_text(timeline: &mut TimelineValue, place: &Location, budget: &Budget) -> Result<()> {
    let text = place.text();
    let push = |event, range: Range<usize>| {
        let note = notation::note(&text[range.end..]).map(Arc::from);
        timeline.push(event, Some(place.part(range)));
        timeline.annotate(note);
    };
    place.refuse_nul()?;
    notation::read(text, budget, push).map_err(|fault| Diagnostic::from_fault(fault, place))
}

fn joined(items: &List, blame: Blame<'_>, budget: &Budget) -> Result<TimelineValue> {
    let mut timeline = TimelineValue::with_capacity(items.len().min(SMALL));
    for item in items.iter() {
        budget.check()?;
        let blamed =
            |error: Diagnostic| error.label(blame.place.clone(), format!("this holds {}", item.brief()));
        match item {
            Value::Timeline(part) => timeline.append(part, budget)?,
            Value::Text(text) => append_text(&mut timeline, &text.place(), budget)?,
            Value::Map(record) => timeline.push(recorded_event(record).map_err(blamed)?, None),
            _ if item.to_integer().is_some() => {
                timeline.push(spliced_event(&Item::Hole, item).map_err(blamed)?, None)
            }
            _ => return Err(blame.bad_item(item, "integers, strings, timelines or records of events")),
        }
    }
    Ok(timeline)
}

fn recorded_event(record: &Map) -> Result<Event> {
    let kind = if let Some(Value::Text(kind)) = record.field("kind") { kind.as_str() } else { "" };
    let years = record
        .field("years")
        .and_then(Value::to_integer)
        .map(|years| i64::try_from(years).unwrap_or(i64::MAX));
    match (kind, years) {
        ("live", Some(years)) => Ok(Event::live(years)?),
        ("jump", Some(years)) => Ok(Event::jump(years)?),
        ("alternator", None | Some(0)) => Ok(Event::ALTERNATOR),
        _ => Err(Diagnostic::new(Code::BadEvent, "this record is not an event").help(
            "it needs a `kind` of \"live\" or \"jump\" and whole `years`, or the `kind` \"alternator\"",
        )),
    }
}
