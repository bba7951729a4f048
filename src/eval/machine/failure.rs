//! What happens to an error: it is pointed at the source, given the calls that led to it, and perhaps caught.

use super::{Context, Position};
use crate::code::Code;
use crate::eval::code::{Path, Register};
use crate::source::{Diagnostic, Label, Location, Result, Severity};
use crate::value::{Map, Value};

/// The most calls that a diagnostic shows: the innermost ones, and the outermost.
const CALLS_SHOWN: usize = 5;

impl Context<'_> {
    /// The place of an op's whole expression.
    pub(super) fn whole(&self, at: Position) -> Location {
        let [whole, ..] = self.program.places(at.address);
        whole
    }

    /// Goes to the handler of the innermost `try` that this run opened, or else fails the run.
    #[cold]
    pub(super) fn recover(
        &mut self,
        error: Diagnostic,
        at: Position,
        floor: usize,
        handlers: usize,
    ) -> Result<Position> {
        self.proof = None;
        let error = match error.labels() {
            [] if error.severity() == Severity::Error => error.label(self.whole(at), "here"),
            [] => error.label(self.whole(at), "stopped here"),
            // An error from a callback has been through here, and already shows the calls.
            _ if error.is_traced() => error,
            _ => error.locate(self.whole(at), "asked for here"),
        };
        let catches = self.handlers.len() > handlers && error.severity() == Severity::Error;
        let Some(handler) = self.handlers.pop_if(|_| catches) else {
            let error =
                if error.is_traced() || !self.handlers.is_empty() && error.severity() == Severity::Error {
                    error
                } else {
                    self.trace(error)
                };
            self.frames.truncate(floor);
            self.handlers.truncate(handlers);
            return Err(error.traced());
        };
        self.frames.truncate(handler.frames);
        self.stack[handler.resume.slot(handler.to)..]
            .iter_mut()
            .for_each(|register| register.set(Value::None));
        self.put(handler.resume, handler.to, record(&error));
        Ok(handler.resume)
    }

    /// Adds a label for each call under way. A recursion is shown once, with its depth.
    fn trace(&self, mut error: Diagnostic) -> Diagnostic {
        let mut calls: Vec<(usize, usize)> = Vec::new();
        for frame in self.frames.iter().rev() {
            match calls.iter_mut().find(|(address, _)| *address == frame.address) {
                Some((_, times)) => *times += 1,
                None => calls.push((frame.address, 1)),
            }
        }
        if calls.len() > CALLS_SHOWN {
            calls.drain(CALLS_SHOWN - 1..calls.len() - 1);
        }
        for (address, times) in calls {
            let [place, ..] = self.program.places(address);
            let label =
                if times == 1 { "in this call".to_owned() } else { format!("in this call, {times} deep") };
            if !error.labels().iter().any(|label| label.place == place) {
                error = error.label(place, label);
            }
        }
        error
    }

    #[cold]
    pub(super) fn not_yet_set(&self, name: Location) -> Diagnostic {
        Diagnostic::new(Code::TooEarly, format!("`{}` has no value yet", name.text()))
            .label(name, "used before its `let` has run")
            .help(
                "a function can be called from above its definition, but only sees the `let`s that have run",
            )
    }

    #[cold]
    pub(super) fn blame_index(
        &self,
        error: Diagnostic,
        at: Position,
        container: &Value,
        key: &Value,
    ) -> Diagnostic {
        let [_, owner, place] = self.program.places(at.address);
        let error = match key {
            Value::Text(name)
                if error.kind() == Code::NoField && self.library.find(name).is_some()
                    || matches!(place.text(), "keys" | "values" | "len") && place.text() == name.as_str() =>
            {
                error.help(format!("`{0}` is a function: call it as `.{0}()`", name.as_str()))
            }
            _ => error,
        };
        blame_key(error, (container, owner), (key, place))
    }

    /// Blames one step of a path, given the container and the key there.
    #[cold]
    pub(super) fn blame_step(
        &self,
        error: Diagnostic,
        at: Position,
        path: &Path,
        step: usize,
        values: [&Value; 2],
    ) -> Diagnostic {
        let source = self.whole(at).source;
        blame_key(
            error,
            (values[0], source.at(path.spans[step])),
            (values[1], source.at(path.spans[step + 1])),
        )
    }

    #[cold]
    pub(super) fn failed_assertion(&mut self, at: Position, first: Register) -> Diagnostic {
        const CODE: Code = Code::AssertFailed;
        let [left, right, reason] = self.take_from(at.slot(first));
        let [claim, left_place, right_place] = self.program.places(at.address);
        let reason = match reason {
            Value::Unset => None,
            reason => Some(reason.to_text(&self.budget).unwrap_or_else(|_| reason.brief())),
        };
        let message = |reasons: &[Option<&str>]| {
            ["assertion failed"]
                .iter()
                .chain(reasons.iter().flatten())
                .copied()
                .collect::<Vec<_>>()
                .join(": ")
        };
        match self.proof.take() {
            Some(proof) => {
                let message = message(&[reason.as_deref(), Some(proof.message())]);
                proof.recast(CODE, message).label(claim, "so this is false")
            }
            None if matches!(left, Value::Unset) => {
                Diagnostic::new(CODE, message(&[reason.as_deref()])).label(claim, "this is false")
            }
            None => Diagnostic::new(CODE, message(&[reason.as_deref()]))
                .label(left_place, format!("this is {}", left.quoted()))
                .label(right_place, format!("this is {}", right.quoted())),
        }
    }
}

/// Blames the key for what is wrong with it, and the container if it has no such parts at all.
#[cold]
pub(super) fn blame_key(
    error: Diagnostic,
    container: (&Value, Location),
    key: (&Value, Location),
) -> Diagnostic {
    let has_parts = matches!(container.0, Value::Unset) || container.0.length().is_some();
    let key_will_do =
        key.0.to_i64().is_some() && !matches!(container.0, Value::Unset | Value::List(_) | Value::Map(_));
    let key_label = match key.0.brief() {
        brief if brief.trim_matches('"') == key.1.text().trim_matches(['"', '\'']) => "not there".to_owned(),
        brief => format!("this is {brief}"),
    };
    match error.kind() {
        Code::NoField => error.label(key.1, "no such field").label(container.1, container.0.introduced()),
        Code::TypeMismatch if !has_parts || key_will_do => error.label(container.1, container.0.introduced()),
        Code::TypeMismatch => error.label(key.1, key.0.introduced()),
        _ => error.label(key.1, key_label),
    }
}

/// Points an operator's error at its operands, or at the divisor that was zero.
#[cold]
pub(super) fn blame_operands(
    error: Diagnostic,
    places: [Location; 3],
    left: &Value,
    right: &Value,
) -> Diagnostic {
    let [whole, left_place, right_place] = places;
    match error.kind() {
        Code::DivisionByZero if right.to_f64() == Some(0.0) => error.label(right_place, "this is zero"),
        Code::Operands | Code::Unordered | Code::TypeMismatch => {
            error.label(left_place, left.introduced()).label(right_place, right.introduced())
        }
        _ => error.label(whole, "here"),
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
            ("text", crate::value::Text::from(label.place.clone()).into()),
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
