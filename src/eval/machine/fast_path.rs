//! The inner loop: the common cases of the common ops, none of which can fail.

use std::mem;

use super::{Context, Position};
use crate::eval::code::{Op, Operand};
use crate::limits;
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::value::{Target, Value, number};

impl Context<'_> {
    /// Runs until an op needs [`Context::step`], and gives its position; or `None` at a halt, or at a
    /// return with only `floor` frames left.
    #[inline(always)]
    pub(super) fn sprint(&mut self, mut at: Position, floor: usize) -> Option<Position> {
        let (ops, stack, budget) = (&self.program.ops[..], &mut self.stack[..], &self.world.budget);
        macro_rules! register {
            ($register:expr) => {
                stack[at.slot($register)]
            };
        }
        /// Matches a pattern, or leaves the op to the general code.
        macro_rules! expect {
            ($pattern:pat = $value:expr) => {
                let $pattern = $value else { return Some(at) };
            };
        }
        loop {
            match ops[at.address] {
                Op::Int { to, value } => register!(to).set(Value::Int(value)),
                Op::Constant { to, index } => {
                    register!(to).set(self.program.constants[index as usize].clone())
                }
                Op::Move { to, from } => {
                    let value = fetch(&mut register!(from.register()), from);
                    register!(to).set(value);
                }
                Op::Clear { first, count } => clear(&mut stack[at.slot(first)..at.slot(first + count)]),
                Op::Global { to, slot, .. } => match stack[slot as usize].copied() {
                    Value::Unset => return Some(at),
                    value => register!(to).set(value),
                },
                Op::Arithmetic { operator, to, left, right } => {
                    expect!(Value::Int(left) = register!(left.register()));
                    expect!(Value::Int(right) = register!(right.register()));
                    expect!(Some(result) = arithmetic(operator, left, right));
                    register!(to).set(Value::Int(result));
                }
                Op::ArithmeticInt { operator, to, left, right } => {
                    expect!(Value::Int(left) = register!(left.register()));
                    expect!(Some(result) = arithmetic(operator, left, right.into()));
                    register!(to).set(Value::Int(result));
                }
                Op::Index { to, container, key } => {
                    expect!(Value::List(list) = &register!(container.register()));
                    expect!(Value::Int(index) = register!(key.register()));
                    expect!(
                        Some(item) =
                            usize::try_from(index).ok().and_then(|index| list.get(index)).map(Value::copied)
                    );
                    if container.is_temporary() {
                        register!(container.register()) = Value::None;
                    }
                    register!(to).set(item);
                }
                Op::Jump { target } => {
                    at = at.jump(target);
                    continue;
                }
                Op::Test { when, condition, target } => {
                    expect!(Some(truth) = register!(condition.register()).to_bool());
                    expect!(Ok(()) = budget.check());
                    at = at.jump_if(truth == when, target);
                    continue;
                }
                Op::Branch { comparison, when, left, right, target } => {
                    expect!(Value::Int(left) = register!(left.register()));
                    expect!(Value::Int(right) = register!(right.register()));
                    expect!(Some(truth) = compare(comparison, left, right));
                    expect!(Ok(()) = budget.check());
                    at = at.jump_if(truth == when, target);
                    continue;
                }
                Op::BranchInt { comparison, when, left, right, target } => {
                    expect!(Value::Int(left) = register!(left.register()));
                    expect!(Some(truth) = compare(comparison, left, right.into()));
                    expect!(Ok(()) = budget.check());
                    at = at.jump_if(truth == when, target);
                    continue;
                }
                Op::Next { first, target } => {
                    // A loop over a range of machine integers keeps the range's end in place of the range.
                    expect!([Value::Int(end), Value::Int(cursor), item, ..] = &mut stack[at.slot(first)..]);
                    expect!(Ok(()) = budget.check());
                    if cursor < end {
                        item.set(Value::Int(*cursor));
                        *cursor += 1;
                        at = at.jump(target);
                        continue;
                    }
                }
                Op::CallGlobal { count, slot, first, .. } => {
                    expect!(Value::Function(function) = &stack[slot as usize]);
                    expect!(Target::Bytecode(code) = function.target);
                    let (code, base) = (&self.program.codes[code as usize], at.slot(first));
                    let simple =
                        code.parameters.len() == usize::from(count) && code.captures == 0 && !code.recursive;
                    let room = base + code.registers as usize <= stack.len()
                        && self.frames.len() < limits::CALL_DEPTH;
                    expect!(true = (simple && room && budget.check().is_ok()));
                    self.frames.push(at);
                    at = Position { address: code.start as usize, base };
                    continue;
                }
                Op::Return { value, live } => {
                    let registers = &mut stack[at.base..at.slot(live)];
                    let result = mem::take(&mut registers[value.register() as usize]);
                    registers[0].set(result);
                    clear(&mut registers[1..]);
                    if self.frames.len() == floor {
                        return None;
                    }
                    at = self.frames.pop()?;
                }
                Op::Halt => return None,
                _ => return Some(at),
            }
            at = at.next();
        }
    }
}

#[inline(always)]
fn fetch(register: &mut Value, operand: Operand) -> Value {
    if operand.is_temporary() { mem::take(register) } else { register.copied() }
}

#[inline(always)]
fn clear(registers: &mut [Value]) {
    registers.iter_mut().filter(|register| !register.is_plain()).for_each(|register| *register = Value::None);
}

/// Tests for a sum first, which is cheaper than the jump through a table that picks among the others.
#[inline(always)]
fn arithmetic(operator: Arithmetic, left: i64, right: i64) -> Option<i64> {
    if operator == Arithmetic::Add {
        return left.checked_add(right);
    }
    std::hint::cold_path();
    number::small(operator, left, right)
}

/// Compares without a branch on the kind of comparison.
#[inline(always)]
fn compare(comparison: Comparison, left: i64, right: i64) -> Option<bool> {
    let [less, equal, greater] = [1u8, 2, 4];
    let accepted = match comparison {
        Comparison::Equal => equal,
        Comparison::NotEqual => less | greater,
        Comparison::Less => less,
        Comparison::LessOrEqual => less | equal,
        Comparison::Greater => greater,
        Comparison::GreaterOrEqual => greater | equal,
        Comparison::In | Comparison::NotIn => 0,
    };
    (accepted != 0).then_some(accepted >> (left.cmp(&right) as i8 + 1) & 1 == 1)
}
