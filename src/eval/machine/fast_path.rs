//! The inner loop. It runs the ops that need only registers, and the common cases of some others.

use std::mem;
use std::rc::Rc;

use gardner_base::{Budget, limits};

use super::fast_assign::Variables;
use super::registers::{ProgramCounter, Registers};
use super::{Context, Position, fast_read, intrinsic};
use crate::eval::bytecode::{Branch, Op, Operand, Register};
use crate::source::{Diagnostic, Result};
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::value::{EntryPoint, Function, List, Target, Value, number};

/// Why the inner loop stopped.
pub(super) enum Exit {
    /// The script halted, or the function that this run began with returned.
    Ended,
    /// The op is for [`Context::slow_path`], and nothing of it has been done.
    Slow(Position),
    /// The op failed. Its operands are still in place, to be blamed.
    Failed(Position, Diagnostic),
    /// The next op is in another chunk.
    Resume(Position),
}

impl Context<'_> {
    /// Runs ops from a position on. A return ends the run if only `floor` frames are left.
    #[inline(always)]
    pub(super) fn fast_path(&mut self, start: Position, floor: usize) -> Exit {
        let (chunk, budget) = (self.chunk(start), &self.world.budget);
        let variables = Variables { chunk, budget, frozen: self.frozen };
        let mut pc = ProgramCounter::new(&chunk.code.ops, start.address);
        let mut r = Registers::new(&mut self.stack, start.base, &chunk.constants);

        macro_rules! here {
            () => {
                Position { chunk: start.chunk, address: pc.address(), base: r.base() }
            };
        }
        /// Matches a pattern, or leaves the op to the slow path.
        macro_rules! expect {
            ($pattern:pat = $value:expr) => {
                let $pattern = $value else {
                    std::hint::cold_path();
                    return Exit::Slow(here!());
                };
            };
        }
        /// The `?` of this loop.
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(error) => {
                        std::hint::cold_path();
                        return Exit::Failed(here!(), error.into());
                    }
                }
            };
        }
        macro_rules! jump {
            ($target:expr) => {{
                pc.jump($target);
                continue;
            }};
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    attempt!(budget.check());
                    jump!($target)
                }
            };
        }
        macro_rules! arithmetic {
            ($operator:ident, $op:ident, $right:ident) => {{
                let (left, right) = (r.get($op.left.register), r.$right($op.right.register));
                if let Some(result) = number::quick(Arithmetic::$operator, left, right) {
                    r.put($op.to, result);
                } else {
                    std::hint::cold_path();
                    expect!(Arithmetic::Add = Arithmetic::$operator);
                    expect!(Some(()) = variables.append(r.reborrow(), $op));
                }
            }};
        }
        macro_rules! branch {
            ($comparison:ident, $op:ident, $right:ident) => {{
                let (left, right) = (r.get($op.left.register), r.$right($op.right.register));
                let truth = match number::quick_compare(Comparison::$comparison, left, right) {
                    Some(truth) => truth,
                    None => attempt!(compare(r.reborrow(), Comparison::$comparison, $op, budget)),
                };
                jump_if!(truth == $op.when, $op.target)
            }};
        }

        loop {
            match *pc.op() {
                Op::Add(ref op) => arithmetic!(Add, op, get),
                Op::AddConstant(ref op) => arithmetic!(Add, op, constant),
                Op::Subtract(ref op) => arithmetic!(Subtract, op, get),
                Op::SubtractConstant(ref op) => arithmetic!(Subtract, op, constant),
                Op::Multiply(ref op) => arithmetic!(Multiply, op, get),
                Op::MultiplyConstant(ref op) => arithmetic!(Multiply, op, constant),
                Op::Divide(ref op) => arithmetic!(Divide, op, get),
                Op::DivideConstant(ref op) => arithmetic!(Divide, op, constant),
                Op::FloorDivide(ref op) => arithmetic!(FloorDivide, op, get),
                Op::FloorDivideConstant(ref op) => arithmetic!(FloorDivide, op, constant),
                Op::Remainder(ref op) => arithmetic!(Remainder, op, get),
                Op::RemainderConstant(ref op) => arithmetic!(Remainder, op, constant),
                Op::Power(ref op) => arithmetic!(Power, op, get),
                Op::PowerConstant(ref op) => arithmetic!(Power, op, constant),
                Op::And(ref op) => arithmetic!(And, op, get),
                Op::AndConstant(ref op) => arithmetic!(And, op, constant),
                Op::Or(ref op) => arithmetic!(Or, op, get),
                Op::OrConstant(ref op) => arithmetic!(Or, op, constant),
                Op::ShiftLeft(ref op) => arithmetic!(ShiftLeft, op, get),
                Op::ShiftLeftConstant(ref op) => arithmetic!(ShiftLeft, op, constant),
                Op::ShiftRight(ref op) => arithmetic!(ShiftRight, op, get),
                Op::ShiftRightConstant(ref op) => arithmetic!(ShiftRight, op, constant),
                Op::Sign { sign, to, ref from } => {
                    expect!(Some(result) = number::quick_sign(sign, r.peek(from)));
                    r.put(to, result);
                }

                Op::Equal(ref op) => branch!(Equal, op, get),
                Op::EqualConstant(ref op) => branch!(Equal, op, constant),
                Op::Less(ref op) => branch!(Less, op, get),
                Op::LessConstant(ref op) => branch!(Less, op, constant),
                Op::LessOrEqual(ref op) => branch!(LessOrEqual, op, get),
                Op::LessOrEqualConstant(ref op) => branch!(LessOrEqual, op, constant),
                Op::Greater(ref op) => branch!(Greater, op, get),
                Op::GreaterConstant(ref op) => branch!(Greater, op, constant),
                Op::GreaterOrEqual(ref op) => branch!(GreaterOrEqual, op, get),
                Op::GreaterOrEqualConstant(ref op) => branch!(GreaterOrEqual, op, constant),
                Op::In(ref op) => {
                    jump_if!(
                        attempt!(compare(r.reborrow(), Comparison::In, op, budget)) == op.when,
                        op.target
                    )
                }

                Op::Copy { to, from } => r.put(to, r.get(from).clone()),
                Op::Move { to, from } => {
                    let value = mem::take(r.get_mut(from));
                    r.put(to, value);
                }
                Op::Constant { to, constant } => r.put(to, r.constant(constant).clone()),
                Op::Global { to, global, .. } => {
                    expect!(false = matches!(r.global(global), Value::Unset));
                    r.put(to, r.global(global).clone());
                }
                Op::Upvalue { to, from } => {
                    let (to, part) =
                        fast_read::follow(&r.get(from).upvalue().value.borrow(), to, &r, &mut pc, chunk);
                    r.put(to, part);
                }
                Op::Clear { first, count } => r.row(first, count).iter_mut().for_each(Value::release),

                Op::List { to, first, count } => {
                    let list = List::from(take_all(r.row(first, count)));
                    r.put(to, list.into());
                }
                Op::Record { to, first, blank } => {
                    let Value::Map(blank) = r.constant(blank) else {
                        unreachable!("a blank record is a map")
                    };
                    let record = blank.with_values(take_all(r.row(first, blank.len() as u32)));
                    r.put(to, record.into());
                }
                Op::Index { only_read, to, ref container, ref key } => {
                    if let Some(item) = fast_read::item(r.peek(container), r.peek(key)) {
                        let (to, part) = fast_read::follow(item, to, &r, &mut pc, chunk);
                        r.release(container);
                        r.put(to, part);
                    } else {
                        attempt!(fast_read::index(r.reborrow(), to, container, key, only_read, budget));
                    }
                }
                Op::Field { to, ref container, field } => {
                    expect!(Some(part) = fast_read::field(r.peek(container), field, chunk));
                    let (to, part) = fast_read::follow(part, to, &r, &mut pc, chunk);
                    r.release(container);
                    r.put(to, part);
                }
                Op::Unpack { first, ref from, count } => {
                    expect!(true = matches!(r.peek(from), Value::List(list) if list.len() == count as usize));
                    let Value::List(list) = r.take(from) else {
                        unreachable!("it was just seen to be a list")
                    };
                    r.row(first, count)
                        .iter_mut()
                        .zip(list.iter())
                        .for_each(|(to, item)| to.set(item.clone()));
                }

                Op::SetIndex { ref container, ref key, ref value } => {
                    expect!(Some(()) = variables.set_index(&mut r, container, key, value));
                }
                Op::Assign { ref value, path } => {
                    expect!(Some(()) = variables.assign(r.reborrow(), path, value));
                }
                Op::Modify { operator, ref right, path } => {
                    expect!(Some(()) = variables.modify(r.reborrow(), path, operator, right));
                }
                Op::Push { into_set, ref value, path } => {
                    expect!(Some(()) = variables.push(r.reborrow(), path, into_set, value));
                }
                Op::Pop { to, path } => {
                    expect!(Some(item) = variables.pop(r.reborrow(), path));
                    r.put(to, item);
                }

                Op::Jump { target } => jump!(target),
                Op::Test { when, ref condition, target } => {
                    expect!(Some(truth) = r.peek(condition).to_bool());
                    jump_if!(truth == when, target)
                }
                Op::JumpIfFunction { register, target } => {
                    jump_if!(matches!(r.get(register), Value::Function(_)), target)
                }
                Op::JumpIfSet { register, target } => {
                    jump_if!(!matches!(r.get(register), Value::Unset), target)
                }
                Op::StartFor { first, target } => {
                    expect!(Value::List(_) = r.get(first));
                    r.put(first + 1, Value::Int(0));
                    jump!(target)
                }
                // A loop over machine integers keeps the range's end in place of the sequence.
                Op::StartRange { inclusive, first, target } => {
                    expect!([Value::Int(start), Value::Int(end)] = r.row(first, 2));
                    expect!(Some(limit) = end.checked_add(inclusive.into()));
                    (*start, *end) = (limit, *start);
                    jump!(target)
                }
                Op::Next { first, target } => {
                    let [sequence, Value::Int(cursor), item] = r.row(first, 3) else {
                        unreachable!("a loop's second register is its cursor")
                    };
                    if let Value::Int(end) = *sequence {
                        if *cursor < end {
                            *cursor += 1;
                            item.set(Value::Int(*cursor - 1));
                            jump_if!(true, target)
                        }
                    } else {
                        let mut position = *cursor as usize;
                        if let Some(next) = sequence.next_item(&mut position) {
                            *cursor = position as i64;
                            item.set(next);
                            jump_if!(true, target)
                        }
                    }
                }

                Op::Call { ref callee, first, count } => {
                    expect!(Value::Function(function) = r.peek(callee));
                    expect!(Target::Bytecode(entry) = function.target);
                    expect!(true = (entry.parameters == count && entry.chunk_id == chunk.code.id));
                    expect!(
                        true = (r.has_room(first, entry.registers) && self.frames.len() < limits::CALL_DEPTH)
                    );
                    attempt!(budget.check());
                    if entry.recursive || !function.captures.is_empty() || callee.is_temporary() {
                        enter_closure(r.reborrow(), callee, first);
                    }
                    self.frames.push(here!());
                    r.enter(first);
                    jump!(entry.address)
                }
                Op::Return { ref value, live } => {
                    let result = if value.is_in_frame() {
                        mem::take(r.get_mut(value.register))
                    } else {
                        r.take(value)
                    };
                    r.row(Register::nth(0), live).iter_mut().for_each(Value::release);
                    r.put(Register::nth(0), result);
                    if self.frames.len() == floor {
                        return Exit::Ended;
                    }
                    match self.frames.pop() {
                        Some(caller) if caller.chunk == start.chunk => {
                            r.leave(caller.base);
                            pc.jump(caller.address);
                        }
                        caller => return caller.map_or(Exit::Ended, |caller| Exit::Resume(caller.next())),
                    }
                }
                Op::Intrinsic { which, to, ref left, ref right } => {
                    expect!(Some(result) = intrinsic::apply(which, r.peek(left), r.peek(right)));
                    r.release(left);
                    r.put(to, result);
                }
                Op::Extreme { which, to, first, count } => {
                    expect!(Some(result) = intrinsic::extreme(which, r.row(first, count)));
                    r.put(to, result);
                }
                Op::Get { default, ref map, ref key } => {
                    expect!(Some(()) = intrinsic::get(r.reborrow(), default, map, key, budget));
                }
                Op::Halt => return Exit::Ended,
                _ => return Exit::Slow(here!()),
            }
            pc.advance();
        }
    }
}

#[inline(never)]
fn take_all(registers: &mut [Value]) -> Vec<Value> {
    registers.iter_mut().map(mem::take).collect()
}

#[inline(never)]
fn compare(mut r: Registers<'_>, comparison: Comparison, op: &Branch, budget: &Budget) -> Result<bool> {
    let truth = r.peek(&op.left).compare(comparison, r.peek(&op.right), budget)?;
    r.release(&op.left);
    r.release(&op.right);
    Ok(truth)
}

#[inline(never)]
fn enter_closure(mut r: Registers<'_>, callee: &Operand, first: Register) {
    if let Value::Function(function) = r.take(callee)
        && let Target::Bytecode(entry) = &function.target
    {
        load_captures(r.row(first, entry.registers), &function, entry);
    }
}

/// Puts what a closure captured in its frame, after the parameters.
#[inline]
pub(super) fn load_captures(frame: &mut [Value], function: &Rc<Function>, entry: &EntryPoint) {
    let registers = &mut frame[entry.parameters as usize..];
    registers
        .iter_mut()
        .zip(&function.captures)
        .for_each(|(register, captured)| register.set(captured.clone()));
    if entry.recursive {
        registers[function.captures.len()].set(Value::Function(Rc::clone(function)));
    }
}
