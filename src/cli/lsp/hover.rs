//! What the editor shows of the name, literal or event under the cursor.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::constants::Constants;
use super::names::{self, Subject, touches};
use super::workspace::{Document, Workspace};
use super::{position, verdict};
use crate::eval::World;
use crate::source::{Location, Span};
use crate::stdlib::help;
use crate::syntax::ast::{Literal, LiteralKind};
use crate::timeline::Event;
use crate::timeline::notation::Item;
use crate::value::Value;

/// How long a picture and a verdict may take.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) fn at(workspace: &Workspace, document: &Document, cursor: usize) -> Option<Json> {
    let (analysis, name) = (workspace.analysis(document), names::at(workspace, document, cursor));
    let constants = analysis.module.as_ref().map(|module| Constants::of(module, &analysis.globals));
    let world = &mut workspace.world(PATIENCE);
    let _watch = world.budget.watch();
    let (span, mut paragraphs) = match name {
        Some((span, Subject::Builtin(builtin))) => {
            (span, vec![code(&help::usage(builtin)), help::markdown(builtin).trim_end().to_owned()])
        }
        Some((span, Subject::Variable(variable))) => {
            let value = constants.and_then(|constants| constants.variable(&variable.place, world));
            let portrait = value.map(|value| verdict::portrait(&value, &world.budget));
            (
                span,
                [vec![code(&variable.headline()), variable.about()], portrait.unwrap_or_default()].concat(),
            )
        }
        None => literal(&constants?, &document.source.at(cursor..cursor), world)?,
    };
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    Some(json!({
        "contents": {"kind": "markdown", "value": paragraphs.join("\n\n")},
        "range": position::range(&document.source.at(span)),
    }))
}

fn code(line: &str) -> String {
    format!("```gardner\n{line}\n```")
}

fn literal(constants: &Constants, cursor: &Location, world: &mut World) -> Option<(Span, Vec<String>)> {
    let (expr, literal) = constants.literal_at(cursor.span.start as usize)?;
    let value = constants.value(expr, world);
    let event = events_up_to(cursor, literal, value.as_ref());
    let year = event.as_ref().map(|(_, events)| verdict::last_event(events, &world.budget));
    let portrait = match &value {
        Some(value) => verdict::portrait(value, &world.budget),
        None if literal.parts.is_empty() => return None,
        None => vec!["Only a run can tell what this is.".to_owned()],
    };
    Some((event.map_or(expr.span, |(span, _)| span), year.into_iter().chain(portrait).collect()))
}

/// The span of the event under the cursor, and the timeline as far as that event.
fn events_up_to(cursor: &Location, literal: &Literal, value: Option<&Value>) -> Option<(Span, Vec<Event>)> {
    let LiteralKind::Timeline(Ok(items)) = &literal.kind else { return None };
    let index = items.iter().position(|(_, span)| touches(*span, cursor.span.start as usize))?;
    let span = items[index].1;
    let events = match value {
        Some(Value::Timeline(timeline)) => {
            let last = timeline.iter().position(|(_, place)| place == Some(cursor.source.at(span)))?;
            timeline.events()[..=last].to_vec()
        }
        // What comes before an unknown splice is known all the same.
        _ => {
            let event =
                |(item, _): &(Item, Span)| if let Item::Event(event) = item { Some(*event) } else { None };
            items[..=index].iter().map(event).collect::<Option<_>>()?
        }
    };
    Some((span, events))
}
