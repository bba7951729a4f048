//! The inner loop. It runs the ops that need only registers, and the common cases of most others.

use std::mem;

use gardner_base::{Stop, limits};

use super::fast_assign::Places;
use super::loans::{self, Loan};
use super::registers::{ProgramCounter, Registers};
use super::{Context, Position, fast_read};
use crate::eval::bytecode::{Kind, Op, Register};
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::value::{List, Target, Value, copies, number};

/// Why the inner loop stopped at an op.
pub(super) enum Exit {
    /// The script halted, or the function that this run began with returned.
    Ended,
    /// The op is for [`Context::slow_path`], and nothing of it has been done.
    Slow,
    /// The op is done, and it copied a value or was a call from another chunk.
    Done,
    Stopped(Stop),
}

impl Context<'_> {
    /// Runs ops from a position on. A return ends the run if only `floor` frames are left.
    #[inline(always)]
    pub(super) fn fast_path<const PROFILED: bool>(
        &mut self,
        start: Position,
        floor: usize,
    ) -> (Exit, Position) {
        let (chunk, budget) = (self.chunk(start), &self.world.budget);
        let places = Places { paths: &chunk.code.paths, fields: &chunk.fields, budget, frozen: self.frozen };
        let mut pc = ProgramCounter::new(&chunk.code.ops, start.address);
        let mut r = Registers::new(&mut self.stack, start.base, &chunk.constants);

        macro_rules! here {
            () => {
                Position { chunk: start.chunk, address: pc.address(), base: r.base() }
            };
        }
        let exit = 'run: loop {
            /// Matches a pattern, or leaves the op to the slow path.
            macro_rules! expect {
                ($pattern:pat = $value:expr) => {
                    let $pattern = $value else {
                        std::hint::cold_path();
                        break 'run Exit::Slow;
                    };
                };
            }
            macro_rules! check_budget {
                () => {
                    if let Err(stop) = budget.check() {
                        break 'run Exit::Stopped(stop);
                    }
                };
            }
            macro_rules! jump {
                ($target:expr) => {{
                    pc.jump($target);
                    continue 'run;
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $target:expr) => {
                    if $condition {
                        if pc.is_after($target) {
                            check_budget!();
                        }
                        jump!($target)
                    }
                };
            }
            macro_rules! arithmetic {
                ($operator:ident, $op:ident, $right:ident) => {{
                    let (left, right) = (r.get($op.left.register), r.$right($op.right.register));
                    if number::quick(Arithmetic::$operator, left, right)
                        .map(|result| r.put($op.to, result))
                        .is_none()
                    {
                        std::hint::cold_path();
                        expect!(Arithmetic::Add = Arithmetic::$operator);
                        expect!(Some(()) = fast_read::concatenate(r.reborrow(), $op, budget));
                    }
                }};
            }
            macro_rules! branch {
                ($comparison:ident, $op:ident, $right:ident) => {{
                    let (left, right) = (r.get($op.left.register), r.$right($op.right.register));
                    if let Some(holds) = number::quick_compare(Comparison::$comparison, left, right) {
                        jump_if!(holds, $op.target)
                    } else {
                        expect!(
                            Some(holds) = fast_read::compare(&mut r, Comparison::$comparison, $op, budget)
                        );
                        jump_if!(holds, $op.target)
                    }
                }};
            }
            macro_rules! check_copies {
                () => {
                    if copies::any() {
                        std::hint::cold_path();
                        break 'run Exit::Done;
                    }
                };
            }
            /// Tries the inline version of a change, and then the other.
            macro_rules! change {
                ($inline:expr) => {
                    if $inline.is_none() {
                        std::hint::cold_path();
                        expect!(Some(()) = places.change(r.reborrow(), pc.op()));
                        check_copies!();
                    }
                };
            }

            if PROFILED {
                self.probe.iter().for_each(|probe| probe.set(start.chunk, pc.address()));
            }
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
                    expect!(Some(result) = number::quick_sign(sign, r.input(from)));
                    r.put(to, result);
                }

                Op::Equal(ref op) => branch!(Equal, op, get),
                Op::EqualConstant(ref op) => branch!(Equal, op, constant),
                Op::NotEqual(ref op) => branch!(NotEqual, op, get),
                Op::NotEqualConstant(ref op) => branch!(NotEqual, op, constant),
                Op::Less(ref op) => branch!(Less, op, get),
                Op::LessConstant(ref op) => branch!(Less, op, constant),
                Op::LessOrEqual(ref op) => branch!(LessOrEqual, op, get),
                Op::LessOrEqualConstant(ref op) => branch!(LessOrEqual, op, constant),
                Op::Greater(ref op) => branch!(Greater, op, get),
                Op::GreaterConstant(ref op) => branch!(Greater, op, constant),
                Op::GreaterOrEqual(ref op) => branch!(GreaterOrEqual, op, get),
                Op::GreaterOrEqualConstant(ref op) => branch!(GreaterOrEqual, op, constant),
                Op::In(ref op) | Op::NotIn(ref op) => {
                    expect!(Some(is_in) = fast_read::contains(r.peek(&op.right), r.input(&op.left), budget));
                    r.release(&op.left);
                    r.release(&op.right);
                    jump_if!(is_in == matches!(pc.op(), Op::In(_)), op.target)
                }

                Op::Copy { to, from } => r.put(to, r.get(from).clone()),
                Op::Move { to, from } => {
                    let value = mem::take(r.get_mut(from));
                    r.put(to, value);
                }
                Op::Constant { to, constant } => r.put(to, r.constant(constant).clone()),
                Op::Load { to, ref from, .. } => {
                    let value = r.peek(from);
                    expect!(false = matches!(value, Value::Unset));
                    r.put(to, value.clone());
                }
                Op::Clear { first, count } => r.slice(first, count).iter_mut().for_each(Value::release),

                Op::List { to, first, count } => {
                    let list = List::taking(r.slice(first, count));
                    r.put(to, list.into());
                }
                Op::Record { to, first, blank, count } => {
                    let Value::Map(blank) = r.constant(blank) else {
                        unreachable!("a blank record is a map")
                    };
                    let record = blank.with_values(r.slice(first, count));
                    r.put(to, record.into());
                }
                Op::Closure { first, prototype } => {
                    let prototype = &chunk.code.prototypes[prototype as usize];
                    let closure = chunk.closure(prototype, r.slice(first, prototype.captures));
                    r.put(first, closure.into());
                }
                Op::Index { only_read, chained, to, ref container, ref key } => {
                    let list = fast_read::list_position(r.peek(container), r.input(key));
                    let (to, part) = if let Some(item) =
                        list.and_then(|(list, at)| list.unpacked_items().get(at))
                    {
                        fast_read::follow(item, (to, chained), &r, &mut pc, places.fields)
                    } else if let Some(item) = list.and_then(|(list, at)| list.packed_item(at)) {
                        (to, item)
                    } else {
                        expect!(
                            Some(part) = fast_read::index(r.peek(container), r.input(key), only_read, budget)
                        );
                        r.release(key);
                        (to, part)
                    };
                    r.release(container);
                    r.put(to, part);
                }
                Op::Field { chained, to, ref container, field } => {
                    expect!(Some(part) = fast_read::field(r.peek(container), &places.fields[field as usize]));
                    let (to, part) = fast_read::follow(part, (to, chained), &r, &mut pc, places.fields);
                    r.release(container);
                    r.put(to, part);
                }
                Op::Unpack { first, ref from, count } => {
                    expect!(Some(()) = fast_read::unpack(r.reborrow(), from, first, count));
                }

                Op::SetIndex { ref container, ref key, ref value, .. } => {
                    change!(places.set_index::<true>(&mut r, container, key, value))
                }
                Op::Assign { ref value, path } => change!(places.assign::<true>(&mut r, path, value)),
                Op::Modify { operator, ref right, path } => {
                    change!(places.modify::<true>(&mut r, path, operator, right))
                }
                Op::Push { into_set, ref value, path } => {
                    change!(places.push::<true>(&mut r, path, into_set, value))
                }
                Op::Pop { to, path } => {
                    expect!(Some(item) = places.pop(r.reborrow(), path));
                    r.put(to, item);
                    check_copies!();
                }
                Op::Update { operator, left: sum, ref right, .. }
                | Op::Accumulate { operator, sum, ref right } => {
                    match number::quick_any(operator, r.get(sum), r.input(right)) {
                        Some(result) => r.put(sum, result),
                        None => {
                            expect!(Value::Unset = r.input(right));
                        }
                    }
                }
                Op::Vacate { path } => _ = places.vacate(r.reborrow(), path),
                Op::Lend { to, path } => {
                    let path = &places.paths[path as usize];
                    expect!(true = (path.root.kind == Kind::Variable && path.steps.is_empty()));
                    expect!(false = matches!(r.get(path.root.register), Value::Unset));
                    let value = mem::replace(r.get_mut(path.root.register), Value::Unset);
                    r.put(to, value);
                    self.loans.push(Loan::of_register(here!(), path.root.register, to));
                }
                Op::Restore { first } => {
                    let first = r.base() + first.index();
                    loans::restore(&mut self.loans, r.stack(), first + 1);
                }

                Op::Jump { target } => jump!(target),
                Op::Test { when, ref condition, target } => {
                    expect!(Some(truth) = r.input(condition).to_bool());
                    jump_if!(truth == when, target)
                }
                Op::JumpIfFunction { register, target } => {
                    jump_if!(matches!(r.get(register), Value::Function(_)), target)
                }
                Op::JumpIfSet { register, target } => {
                    jump_if!(!matches!(r.get(register), Value::Unset), target)
                }
                Op::StartFor { first, target } => {
                    expect!(
                        true = matches!(
                            r.get(first),
                            Value::List(_) | Value::Text(_) | Value::Set(_) | Value::Map(_)
                        )
                    );
                    r.put(first + 1, Value::Int(0));
                    jump!(target)
                }
                // A loop over machine integers keeps the range's end in place of the sequence.
                Op::StartRange { inclusive, first, target } => {
                    expect!([Value::Int(start), Value::Int(end)] = r.slice(first, 2));
                    expect!(Some(limit) = end.checked_add(inclusive.into()));
                    (*start, *end) = (limit, *start);
                    jump!(target)
                }
                Op::Next { first, target } => {
                    let [sequence, Value::Int(cursor), item] = r.slice(first, 3) else {
                        unreachable!("a loop's second register is its cursor")
                    };
                    if let Value::Int(end) = *sequence {
                        if *cursor < end {
                            *cursor += 1;
                            item.set(Value::Int(*cursor - 1));
                            check_budget!();
                            jump!(target)
                        }
                    } else if let Some(next) = match sequence {
                        Value::List(list) => list.item(*cursor as usize).inspect(|_| *cursor += 1),
                        _ => fast_read::next_item(sequence, cursor),
                    } {
                        item.set_inline(next);
                        check_budget!();
                        jump!(target)
                    }
                }

                Op::Call { ref callee, first, arity } => {
                    expect!(Value::Function(function) = r.peek(callee));
                    expect!(Target::Bytecode(entry) = &function.target);
                    let fits = entry.chunk_id == chunk.code.id && r.has_room(first, entry.registers);
                    expect!(true = (fits && self.frames.len() < limits::CALL_DEPTH));
                    check_budget!();
                    let address = entry.address;
                    if arity != entry.arity {
                        std::hint::cold_path();
                        expect!(Some((given, wanted)) = arity.short_of(entry.arity));
                        expect!(true = given >= entry.required);
                        let itself = function.clone();
                        r.slice(first + 1 + given, wanted - given)
                            .iter_mut()
                            .for_each(|it| it.set(Value::Unset));
                        r.put(first, itself.into());
                    } else if entry.needs_itself && !callee.is_temporary() {
                        r.put(first, function.clone().into());
                    }
                    self.frames.push(here!());
                    r.enter(first);
                    jump!(address)
                }
                Op::Return { ref value, first, count } => {
                    let result = r.take(value);
                    r.slice(first, count).iter_mut().for_each(Value::release);
                    r.get_mut(Register::FIRST).set_inline(result);
                    if self.frames.len() <= floor {
                        break Exit::Ended;
                    }
                    expect!(Some(caller) = self.frames.pop());
                    if caller.chunk != start.chunk {
                        return (Exit::Done, caller);
                    }
                    r.leave(caller.base);
                    pc.jump(caller.address);
                }
                Op::Length { to, ref from } => {
                    let whole = r.peek(from);
                    let length =
                        if let Value::List(list) = whole { Some(list.len()) } else { whole.small_length() };
                    expect!(Some(length) = length);
                    expect!(Ok(length) = length.try_into());
                    r.release(from);
                    r.put(to, Value::Int(length));
                }
                Op::Get { to, ref map, ref key, ref default } => {
                    expect!(
                        Some(found) = fast_read::get(r.peek(map), r.input(key), r.input(default), budget)
                    );
                    r.release(map);
                    r.release(key);
                    r.release(default);
                    r.put(to, found);
                }
                Op::Unary { to, ref from, shortcut } => {
                    expect!(Some(result) = shortcut.0(r.input(from)));
                    r.release(from);
                    r.put(to, result);
                }
                Op::Pair { to, ref left, ref right, shortcut } => {
                    expect!(Some(result) = shortcut.0(r.input(left), r.input(right)));
                    r.put(to, result);
                }
                Op::Fold { to, first, count, shortcut } => {
                    expect!(Some(result) = fast_read::fold(r.slice(first, count), shortcut.0));
                    r.put(to, result);
                }
                Op::Halt => break Exit::Ended,

                Op::Share { .. }
                | Op::Range { .. }
                | Op::Map { .. }
                | Op::Interpolate { .. }
                | Op::Format { .. }
                | Op::Literal { .. }
                | Op::Slice { .. }
                | Op::Change { .. }
                | Op::JumpIfByValue { .. }
                | Op::CallBuiltin { .. }
                | Op::Try { .. }
                | Op::EndTry { .. }
                | Op::LeaveTry { .. }
                | Op::FailAssertion { .. }
                | Op::NamedTest { .. }
                | Op::TestItem { .. }
                | Op::Echo { .. } => break Exit::Slow,
            }
            pc.advance();
        };
        (exit, here!())
    }
}
