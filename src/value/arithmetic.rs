//! What the arithmetic operators mean for each type.

use std::rc::Rc;

use super::{Value, number};
use crate::Budget;
use crate::code::Code;
use crate::life::Combine;
use crate::source::{Diagnostic, Result};
use crate::syntax::ast::{Arithmetic, Sign};

impl Value {
    /// Replaces this value with `self operator right`, in place if nothing shares it. A failure leaves it alone.
    pub fn apply(&mut self, operator: Arithmetic, right: &Value, budget: &Budget) -> Result<()> {
        if let Some(result) = number::apply(operator, self, right) {
            self.set(result?);
            // One operation on huge integers can take a second.
            return Ok(budget.check()?);
        }
        match (&mut *self, operator, right) {
            (Value::Text(text), Arithmetic::Add, Value::Text(more)) => text.append(more, budget)?,
            (Value::List(list), Arithmetic::Add, Value::List(more)) => {
                list.grow(more.len(), budget)?.extend_from_slice(more);
            }
            (Value::Timeline(timeline), Arithmetic::Add, Value::Timeline(more)) => {
                Rc::make_mut(timeline).append(more, budget)?;
            }
            (Value::Pattern(pattern), Arithmetic::Add, Value::Pattern(other)) => {
                *pattern = pattern.combine(other, Combine::Union, budget)?;
            }
            (Value::Pattern(pattern), Arithmetic::Subtract, Value::Pattern(other)) => {
                *pattern = pattern.combine(other, Combine::Difference, budget)?;
            }
            _ => return Err(unsuited(self, operator, right)),
        }
        Ok(())
    }

    /// `-self`, `+self` or `~self`.
    pub fn signed(&self, sign: Sign) -> Result<Value> {
        let negative = sign == Sign::Minus;
        match self {
            _ if sign == Sign::Invert => {
                number::integer(!self.to_integer().ok_or_else(|| self.mismatch("`~`", "an integer"))?)
            }
            Value::Int(number) if negative => Ok((-i128::from(*number)).into()),
            Value::Big(number) if negative => Ok((-&**number).into()),
            Value::Float(number) if negative => Ok((-number.get()).into()),
            _ if self.is_number() => Ok(self.clone()),
            _ => Err(self.mismatch("a sign", "a number")),
        }
    }

    /// Whether two values share one growable allocation.
    pub fn is_same_buffer(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Text(a), Value::Text(b)) => a.is_same(b),
            (Value::List(a), Value::List(b)) => a.is_same(b),
            (Value::Timeline(a), Value::Timeline(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

#[cold]
fn unsuited(left: &Value, operator: Arithmetic, right: &Value) -> Diagnostic {
    let message = format!("`{operator}` does not work on {} and {}", left.described(), right.described());
    let error = Diagnostic::new(Code::Operands, message);
    match (left, operator, right) {
        (Value::False | Value::True, Arithmetic::And, _) => error.help("for booleans, write `and`"),
        (Value::False | Value::True, Arithmetic::Or, _) => error.help("for booleans, write `or`"),
        (Value::Text(_), Arithmetic::Add, _) | (_, Arithmetic::Add, Value::Text(_)) => error.help(
            r#"to put a value in a string, write "total: {x}" or `str(x)`; `int(text)` reads a number"#,
        ),
        (Value::Range(_), Arithmetic::Add, _) | (Value::List(_), Arithmetic::Add, Value::Range(_)) => {
            error.help("`list(range)` gives a range's items as a list")
        }
        (Value::List(_), Arithmetic::Add, _) => {
            error.help("to add one item, write `xs + [x]` or `xs.push(x)`")
        }
        (Value::Text(_) | Value::List(_) | Value::Timeline(_), Arithmetic::Multiply, Value::Int(_)) => {
            error.help("`repeat(xs, n)` repeats a sequence")
        }
        _ => error,
    }
}
