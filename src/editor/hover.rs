//! What the editor shows for the name, keyword, literal or event under the cursor.

use std::ops::Range;
use std::time::Duration;

use gardner_timeline::Timeline;
use gardner_timeline::notation::Item;

use super::constants::Constants;
use super::definition::Definition;
use super::document::{Document, touches};
use super::paragraph::Paragraph;
use super::{names, verdict};
use crate::eval::World;
use crate::source::{Location, Span};
use crate::stdlib::help;
use crate::syntax::ast::{Literal, LiteralKind};
use crate::syntax::{self, Token};
use crate::value::Value;

/// How long a picture and a verdict may take.
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The text that the hover is about, and what it says.
type Hover = (Range<usize>, Vec<Paragraph>);

impl Document {
    pub fn hover(&self, cursor: usize) -> Option<Hover> {
        let (analysis, name) = (self.analysis(), names::at(self, cursor));
        let constants = analysis.module.as_ref().map(|module| Constants::of(module, &analysis.globals));
        let world = &mut self.world(TIME_LIMIT);
        let _watch = world.budget.watch();
        let Some((span, definition)) = name else {
            let in_literal = constants.and_then(|it| literal(&it, &self.source.at(cursor..cursor), world));
            return in_literal.or_else(|| keyword(self.source.text(), cursor));
        };
        let mut paragraphs =
            [vec![Paragraph::Code(definition.headline())], definition.description()].concat();
        if let Definition::Variable(variable) = definition
            && let Some(value) = constants.and_then(|constants| constants.variable(&variable.place, world, 0))
        {
            paragraphs.extend(verdict::describe(&value, &world.budget));
        }
        Some((span.range(), paragraphs))
    }
}

fn keyword(text: &str, cursor: usize) -> Option<Hover> {
    let mut tokens = syntax::tokens(text).into_iter();
    let (_, span) = tokens.find(|(token, span)| *token == Token::Keyword && touches(*span, cursor))?;
    Some((span.range(), Paragraph::parse(help::keyword(&text[span.range()])?)))
}

fn literal(constants: &Constants, cursor: &Location, world: &mut World) -> Option<Hover> {
    let (expr, literal) = constants.literal_at(cursor.span.start as usize)?;
    let value = constants.value(expr, world);
    let event = events_up_to(cursor, literal, value.as_ref());
    let year = event.as_ref().and_then(|(_, events)| verdict::last_event(events, &world.budget));
    let description = match &value {
        Some(value) => verdict::describe(value, &world.budget),
        None if literal.parts.is_empty() => return None,
        None => vec![Paragraph::Prose("This value is known only when the script runs.".to_owned())],
    };
    let paragraphs = year.map(Paragraph::Prose).into_iter().chain(description).collect();
    Some((event.map_or(expr.span, |(span, _)| span).range(), paragraphs))
}

/// The span of the event under the cursor, and the timeline as far as that event.
fn events_up_to(cursor: &Location, literal: &Literal, value: Option<&Value>) -> Option<(Span, Timeline)> {
    let LiteralKind::Timeline(Ok(items)) = &literal.kind else { return None };
    let index = items.iter().position(|(_, span)| touches(*span, cursor.span.start as usize))?;
    let span = items[index].1;
    if let Some(Value::Timeline(timeline)) = value {
        let last = timeline.iter().position(|(_, place)| place == Some(cursor.source.at(span)))?;
        return Some((span, timeline.plain().with_events(timeline.events()[..=last].to_vec())));
    }
    // What comes before an unknown splice is known all the same.
    let mut known = Timeline::default();
    for (item, _) in &items[..=index] {
        match *item {
            Item::Event(event) => known.events_mut().push(event),
            Item::FirstYear(year) if index > 0 => known.set_first_year(year).ok()?,
            _ => return None,
        }
    }
    Some((span, known))
}
