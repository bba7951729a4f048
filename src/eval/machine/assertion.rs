//! Says why an assertion failed.

use gardner_base::Code;

use super::{Context, Position};
use crate::eval::bytecode::Register;
use crate::source::{Diagnostic, Result};
use crate::value::{Difference, Value};

impl Context<'_> {
    /// Gives a built-in's answer. If an assertion wants the other, it fails with this proof's labels.
    pub fn justify(
        &mut self,
        answer: bool,
        proof: impl FnOnce(&mut Self) -> Result<Diagnostic>,
    ) -> Result<bool> {
        if self.asserted == Some(!answer) {
            self.proof = Some(proof(self)?);
        }
        Ok(answer)
    }

    #[cold]
    pub(super) fn failed_assertion(
        &mut self,
        at: Position,
        wanted_equal: bool,
        first: Register,
    ) -> Diagnostic {
        let [left, right, reason] = self.take_from(at.slot(first));
        let [claim, left_place, right_place] = self.places(at);
        let mut message = "assertion failed".to_owned();
        if !matches!(reason, Value::Unset) {
            message =
                format!("{message}: {}", reason.to_text(&self.budget).unwrap_or_else(|_| reason.brief()));
        }
        if let Some(proof) = self.proof.take() {
            let message = format!("{message}: {}", proof.message());
            return proof.recast(Code::AssertFailed, message).label(claim, "so this is false");
        }
        let error = Diagnostic::new(Code::AssertFailed, message);
        if matches!(left, Value::Unset) {
            return error.label(claim, "this is false");
        }
        let difference = if wanted_equal { self.difference(&left, &right) } else { None };
        let [left, right] = match difference {
            Some(Difference { path, left, right }) if !path.is_empty() => {
                [left, right].map(|part| format!("at {path}, this is {part}"))
            }
            Some(Difference { left, right, .. }) => [left, right].map(|side| format!("this is {side}")),
            None => [left, right].map(|side| format!("this is {}", side.quoted())),
        };
        error.label(left_place, left).label(right_place, right)
    }

    /// Where two values differ, unless both are short enough to compare by eye.
    fn difference(&self, left: &Value, right: &Value) -> Option<Difference> {
        let is_long =
            |side: &Value| matches!(side, Value::Board(_) | Value::Pattern(_)) || side.brief().ends_with('…');
        if is_long(left) || is_long(right) { left.difference(right, &self.budget).ok()? } else { None }
    }
}
