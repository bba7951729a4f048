//! What the arithmetic operators mean for each type.

use std::rc::Rc;

use gardner_base::{Budget, Code};
use gardner_life::Combine;

use super::{Value, copies, number};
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
        if self.joins(operator, right) {
            self.force(budget)?;
        }
        match (&mut *self, operator, right) {
            (Value::Text(text), Arithmetic::Add, Value::Text(more)) => text.append(more, budget)?,
            (Value::List(list), Arithmetic::Add, Value::List(more)) => {
                list.grow(more.len(), budget)?.extend(more.iter().cloned());
            }
            (Value::List(_), Arithmetic::Add, Value::Lazy(more)) => {
                self.apply(operator, &more.to_list(budget)?.into(), budget)?;
            }
            (Value::Set(set), Arithmetic::Or, Value::Set(other)) => set.unite(other, budget)?,
            (Value::Map(map), Arithmetic::Or, Value::Map(other)) => {
                other.iter().try_for_each(|(key, value)| map.insert(key.clone(), value.clone(), budget))?;
            }
            (Value::Set(set), Arithmetic::Subtract, Value::Set(other)) => set.subtract(other, budget)?,
            (Value::Set(set), Arithmetic::And, Value::Set(other)) => {
                *set = set.intersection(other, budget)?
            }
            (Value::Timeline(timeline), Arithmetic::Add, Value::Timeline(more)) => {
                copies::note(if Rc::strong_count(timeline) > 1 { size_of_val(timeline.events()) } else { 0 });
                Rc::make_mut(timeline).append(more, budget)?;
            }
            (Value::Pattern(pattern), _, Value::Pattern(other)) if let Some(how) = combination(operator) => {
                pattern.combine_in_place(other, how, budget)?;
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

    /// Whether the operator joins these two into a longer value of their kind, which is associative.
    pub fn joins(&self, operator: Arithmetic, right: &Value) -> bool {
        match (self, right) {
            (Value::Text(_), Value::Text(_))
            | (Value::List(_) | Value::Lazy(_), Value::List(_) | Value::Lazy(_))
            | (Value::Timeline(_), Value::Timeline(_)) => operator == Arithmetic::Add,
            (Value::Set(_), Value::Set(_)) | (Value::Map(_), Value::Map(_)) => operator == Arithmetic::Or,
            (Value::Pattern(a), Value::Pattern(b)) => {
                matches!(operator, Arithmetic::Add | Arithmetic::Or) && a.rule() == b.rule()
            }
            _ => false,
        }
    }

    /// Whether two values share one allocation.
    pub fn is_same_buffer(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Pattern(a), Value::Pattern(b)) => a.is_same(b),
            _ => self.allocation().zip(other.allocation()).is_some_and(|(a, b)| a.address == b.address),
        }
    }

    /// Whether an operator can change a value of this kind in place.
    pub fn is_growable(&self) -> bool {
        matches!(
            self,
            Value::Text(_)
                | Value::List(_)
                | Value::Lazy(_)
                | Value::Set(_)
                | Value::Map(_)
                | Value::Timeline(_)
                | Value::Pattern(_)
        )
    }
}

fn combination(operator: Arithmetic) -> Option<Combine> {
    match operator {
        Arithmetic::Add | Arithmetic::Or => Some(Combine::Union),
        Arithmetic::Subtract => Some(Combine::Difference),
        Arithmetic::And => Some(Combine::Intersection),
        _ => None,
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
        (Value::Map(_), Arithmetic::Add, Value::Map(_)) => error.help("to merge two maps, write `a | b`"),
        (Value::Set(_), Arithmetic::Add, _) => {
            error.help("`a | b` is the union, and `s.add(x)` adds one item")
        }
        (Value::List(_), Arithmetic::Add, _) => {
            error.help("to add one item, write `xs + [x]` or `xs.push(x)`")
        }
        (Value::Text(_), Arithmetic::Remainder, _) => error.help(r#"to format a value, write "{x:.2f}""#),
        (Value::Text(_) | Value::List(_) | Value::Timeline(_), Arithmetic::Multiply, Value::Int(_))
        | (Value::Int(_), Arithmetic::Multiply, Value::Text(_) | Value::List(_)) => {
            error.help("`xs.repeat(n)` repeats a sequence, and `grid(width, height, 0)` makes rows")
        }
        _ => error,
    }
}
