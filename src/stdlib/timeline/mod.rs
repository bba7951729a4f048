//! Timelines.

use std::rc::Rc;

use crate::eval::{Context, Prepared, World};
use crate::source::{Diagnostic, Place, Result, Span};
use crate::timeline::notation::{self, Item};
use crate::timeline::{Event, Reading};
use crate::value::{TimelineValue, Value};

builtins!(
    /// Whether some event of a timeline is a paradox.
    #[example("paradox(timeline { 100 T-50 10 A 20 T-10 })", "true")]
    fn paradox(cx: &mut Context, t: &TimelineValue) -> Result<bool> {
        Ok(crate::timeline::outcome(t.events(), Reading::Story, &cx.budget)?.paradox().is_some())
    }
);

pub(super) fn literal(items: Vec<(Item, Span)>, body: &Place, world: &mut World) -> Result<Prepared> {
    let has_splices = items.iter().any(|(item, _)| !matches!(item, Item::Event(_)));
    let source = body.source.clone();
    let fill = move |world: &mut World, splices: Vec<(Value, Place)>| {
        let (mut timeline, mut splices) = (TimelineValue::default(), splices.into_iter());
        for (item, span) in &items {
            let event = match item {
                Item::Event(event) => *event,
                _ => match splices.next().expect("each hole has its splice") {
                    (Value::Timeline(spliced), _) if matches!(item, Item::Hole) => {
                        timeline.append(&spliced, &world.budget)?;
                        continue;
                    }
                    (value, place) => {
                        spliced_event(item, &value).map_err(|error| error.label(place, value.introduced()))?
                    }
                },
            };
            timeline.push(event, Some(source.at(*span)));
        }
        Ok(timeline.into())
    };
    Ok(if has_splices {
        Prepared::Template(Rc::new(fill))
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
pub(super) fn read(text: &Place, _: &mut World) -> Result<Value> {
    let (events, spans) = notation::read(text.text()).map_err(|fault| Diagnostic::from_fault(fault, text))?;
    Ok(TimelineValue::from_iter(events.into_iter().zip(spans.into_iter().map(|span| Some(text.part(span)))))
        .into())
}

/// The text of a `.timeline` file: an event a line.
pub(super) fn file(timeline: &TimelineValue) -> String {
    timeline.events().iter().map(|event| format!("{event}\n")).collect()
}
