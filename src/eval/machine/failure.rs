//! What happens to an error: it is given the calls that led to it, and perhaps caught.

use indexmap::IndexMap;

use super::{Context, Position, loans};
use crate::eval::bytecode::Address;
use crate::source::{Diagnostic, Label, Result, Severity, Trace};
use crate::value::{Map, Text, Value};

/// The most calls that get a label in the source: the innermost ones, and the outermost.
const CALLS_LABELLED: usize = 5;

/// How far a run may unwind. What lies below belongs to the run that called a built-in, which started this one.
pub(super) struct Floor {
    pub frames: usize,
    pub handlers: usize,
    pub base: usize,
}

impl Context<'_> {
    /// Goes to the handler of the innermost `try` that this run opened, or else fails the run.
    #[cold]
    pub(super) fn recover(&mut self, error: Diagnostic, at: Position, floor: &Floor) -> Result<Position> {
        self.proof = None;
        let is_catchable = error.severity() == Severity::Error;
        let error = match error.labels() {
            [] if is_catchable => error.label(self.whole(at), "here"),
            [] => error.label(self.whole(at), "stopped here"),
            // An error from a callback has been through here, and already shows the calls.
            _ if error.trace().is_some() => error,
            _ => error.locate(self.whole(at), "asked for here"),
        };
        let catches = self.handlers.len() > floor.handlers && is_catchable;
        let Some(handler) = self.handlers.pop_if(|_| catches) else {
            let is_caught_later = !self.handlers.is_empty() && is_catchable;
            let error = match error.trace() {
                Some(_) => error,
                None if is_caught_later => error.with_trace(Trace::default()),
                None => self.trace(error, at),
            };
            self.frames.truncate(floor.frames);
            self.handlers.truncate(floor.handlers);
            self.unwind(floor.base.max(self.globals), at);
            return Err(error);
        };
        self.frames.truncate(handler.frames);
        self.unwind(handler.resume.slot(handler.record), at);
        self.put(handler.resume, handler.record, record(&error));
        Ok(handler.resume)
    }

    /// Empties the stack from a slot up to the end of the frame at `top`, and returns what was lent to it.
    fn unwind(&mut self, from: usize, top: Position) {
        loans::restore(&mut self.loans, &mut self.stack, from);
        let end = top.base + self.chunk(top).code.registers as usize;
        self.stack.iter_mut().take(end).skip(from).for_each(Value::release);
    }

    /// Adds the calls that are under way at an op: all as a list, and a few as labels.
    fn trace(&self, mut error: Diagnostic, at: Position) -> Diagnostic {
        let mut sites: IndexMap<(u32, Address), (Position, usize)> = IndexMap::new();
        for &call in self.frames.iter().rev() {
            sites.entry((call.chunk, call.address)).or_insert((call, 0)).1 += 1;
        }
        if sites.len() > CALLS_LABELLED {
            sites.drain(CALLS_LABELLED - 1..sites.len() - 1);
        }
        for (call, times) in sites.into_values() {
            let place = self.whole(call);
            let label =
                if times == 1 { "in this call".to_owned() } else { format!("in this call, {times} deep") };
            if !error.labels().iter().any(|label| label.place == place) {
                error = error.label(place, label);
            }
        }
        // A call's callee is the function that holds the next position.
        let callee_at = |depth: usize| self.frames.get(depth + 1).copied().unwrap_or(at);
        error.with_trace(Trace::new(self.frames.len(), |depth| {
            let inside = callee_at(depth);
            let callee = self.chunk(inside).code.prototype_at(inside.address);
            (callee.and_then(|callee| callee.name.clone()), self.whole(self.frames[depth]))
        }))
    }
}

/// What `try` gives for an error.
fn record(error: &Diagnostic) -> Value {
    let label = |label: &Label| {
        let (line, column) = label.place.position();
        Map::record([
            ("file", label.file().into()),
            ("line", line.into()),
            ("column", column.into()),
            ("text", Text::from(label.place.clone()).into()),
            ("label", label.message().into()),
        ])
    };
    Value::from(Map::record([
        ("ok", false.into()),
        ("code", error.code().into()),
        ("message", error.message().into()),
        ("labels", error.labels().iter().map(label).collect::<Vec<_>>().into()),
    ]))
}
