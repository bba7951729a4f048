//! Points an error at the operand that caused it.

use gardner_base::Code;

use super::{Context, Position};
use crate::eval::bytecode::{Kind, Path};
use crate::source::{Diagnostic, Location, Result};
use crate::syntax::habits::Habit;
use crate::value::Value;

impl Context<'_> {
    /// Fails if an op reads a variable that is unset.
    pub(super) fn check_unset(&mut self, at: Position) -> Result<()> {
        for (index, operand) in { *self.op(at) }.operands().into_iter().flatten().enumerate() {
            if operand.kind != Kind::Temporary
                && matches!(self.frame(at).registers().peek(operand), Value::Unset)
            {
                return Err(self.unset_variable(at, *operand, self.places(at)[(index + 1).min(2)].clone()));
            }
        }
        Ok(())
    }

    #[cold]
    pub(super) fn blame_index(
        &self,
        error: Diagnostic,
        at: Position,
        container: &Value,
        key: &Value,
    ) -> Diagnostic {
        let [_, owner, place] = self.places(at);
        let error = match key {
            Value::Text(name)
                if error.kind() == Code::NoField && self.library.find(name).is_some()
                    || matches!(place.text(), "keys" | "values" | "len") && place.text() == name.as_str() =>
            {
                error.help(format!("`{0}` is a function: call it as `.{0}()`", name.as_str()))
            }
            Value::Text(name)
                if error.kind() == Code::NoField
                    && let Some(advice) = Habit::Name.advice(name) =>
            {
                error.help(advice)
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
}

/// Blames the key for what is wrong with it, and the container if it has no such parts at all.
#[cold]
pub(super) fn blame_key(
    error: Diagnostic,
    container: (&Value, Location),
    key: (&Value, Location),
) -> Diagnostic {
    let has_parts = container.0.length().is_some();
    let key_will_do = key.0.to_i64().is_some() && !matches!(container.0, Value::List(_) | Value::Map(_));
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
