//! The handlers, which run the ops that need only registers, and the common cases of most others.

use std::mem;

use gardner_base::limits;

use super::dispatch::{Code, Exit, Flow, Handler, Machine, dispatch, handlers, run_inline, stop};
use super::fast_assign::Places;
use super::loans::{self, Loan};
use super::registers::{Frame, ProgramCounter, Registers, Stack};
use super::{Context, Position, fast_read, quick};
use crate::eval::bytecode::{Address, Binary, Kind, Op, Opcode, Operand, Register};
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::value::{List, Target, Value, copies, number};

impl Context<'_> {
    /// Runs at most so many ops from a position on.
    #[inline(always)]
    pub(super) fn fast_path(&mut self, at: Position, floor: usize, fuel: u32) -> (Exit, Position) {
        let (chunk, budget) = (self.chunk(at), &self.world.budget);
        let mut machine = Machine {
            stack: Stack::new(&mut self.stack, at.base, &chunk.constants),
            code: Code { chunk, number: at.chunk, id: chunk.code.id, ops: &chunk.code.ops },
            places: Places { paths: &chunk.code.paths, fields: &chunk.fields, budget, frozen: self.frozen },
            frames: &mut self.frames,
            loans: &mut self.loans,
            floor,
            fuel,
            stopped_at: at,
        };
        let (pc, frame) =
            (ProgramCounter::new(&chunk.code.ops, at.address), machine.stack.registers().frame());
        (HANDLERS[pc.op().opcode() as usize](pc, frame, &mut machine), machine.stopped_at)
    }
}

/// Makes the table of handlers. The first list starts in the `QUICK` tier, and any other op is for the slow path.
macro_rules! table {
    (quick: $($quick:ident)*; general: $($general:ident)*;) => {
        static HANDLERS: [Handler; Opcode::ALL.len()] = {
            let mut table = [(|pc, frame, m| stop(pc, frame, m, Exit::Slow)) as Handler; Opcode::ALL.len()];
            $(table[Opcode::$quick as usize] = $quick::<true>;)*
            $(table[Opcode::$general as usize] = $general::<false>;)*
            table[Opcode::Index as usize] = read_variable::<{ Opcode::Index as u8 }>;
            table[Opcode::Field as usize] = read_variable::<{ Opcode::Field as u8 }>;
            table
        };
    };
}

table! {
    quick: Add AddConstant Subtract SubtractConstant Multiply MultiplyConstant Divide DivideConstant
        FloorDivide FloorDivideConstant Remainder RemainderConstant Power PowerConstant And AndConstant Or OrConstant
        ShiftLeft ShiftLeftConstant ShiftRight ShiftRightConstant Sign
        Equal EqualConstant NotEqual NotEqualConstant Less LessConstant LessOrEqual LessOrEqualConstant
        Greater GreaterConstant GreaterOrEqual GreaterOrEqualConstant
        Copy Move Constant Load Clear SetIndex Assign Modify Push Update Accumulate Length
        StartFor Next Call Return;
    general: In NotIn List Record Closure Unpack Pop Vacate Lend Restore Jump Test JumpIfFunction JumpIfSet
        StartRange Get Unary Pair Fold Halt;
}

/// Comes before the handler of [`Op::Index`] or [`Op::Field`]. It takes one part of a variable, which is by far the
/// commonest case, and needs so few of the processor's registers that it saves none.
#[inline(never)]
fn read_variable<'a, const OPCODE: u8>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>) -> Exit {
    let (mut r, op) = (m.stack.registers_at(frame), pc.op_of(Opcode::ALL[OPCODE as usize]));
    if let Op::Index { chained: false, to, ref container, .. }
    | Op::Field { chained: false, to, ref container, .. } = *op
        && !container.is_temporary()
        && r.get(to).is_plain()
        && let Some(part) = fast_read::part_of::<true>(r.peek(container), op, &r, m.places.fields)
        && let Some(part) = part.quick_clone()
    {
        quick::overwrite::<true>(r.get_mut(to), part);
        return dispatch(pc.next(), frame, m, &HANDLERS);
    }
    if OPCODE == Opcode::Index as u8 { Index::<true>(pc, frame, m) } else { Field::<true>(pc, frame, m) }
}

#[inline(always)]
fn next(pc: ProgramCounter<'_>) -> Option<Flow<'_>> {
    Some(Flow::To(pc.next()))
}

#[inline(always)]
fn jump_if<'a>(
    condition: bool,
    target: Address,
    pc: ProgramCounter<'a>,
    code: &Code<'a>,
) -> Option<Flow<'a>> {
    if condition {
        // Any side effect keeps this a branch. A conditional move would make the next op wait for the condition.
        std::hint::black_box(());
        return code.jump(target);
    }
    next(pc)
}

/// Ends an op that changed a place. A copy is charged to it before anything else runs.
#[inline(always)]
fn changed<'a, const QUICK: bool>(
    r: &mut Registers<'_>,
    places: &Places<'_>,
    path: u32,
    pc: ProgramCounter<'a>,
) -> Option<Flow<'a>> {
    places.release_keys::<QUICK>(r, path);
    if !QUICK && copies::any() { Some(Flow::Stop(Exit::Done)) } else { next(pc) }
}

#[inline(always)]
fn arithmetic<const QUICK: bool>(
    r: &mut Registers<'_>,
    operator: Arithmetic,
    op: &Binary,
    is_constant: bool,
) -> Option<()> {
    quick::check_overwrite::<QUICK>(r.get(op.to))?;
    let left = r.get(op.left.register);
    let right = if is_constant { r.constant(op.right.register) } else { r.get(op.right.register) };
    if let Value::Int(a) = *left
        && let Value::Int(b) = *right
        && operator != Arithmetic::Divide
    {
        let result = Value::Int(number::small(operator, a, b)?);
        quick::overwrite::<QUICK>(r.get_mut(op.to), result);
    } else {
        // Only so that integers take no branch.
        std::hint::cold_path();
        let result = fast_read::calculate::<QUICK>(operator, left, right)?;
        quick::overwrite::<QUICK>(r.get_mut(op.to), result);
    }
    Some(())
}

macro_rules! operators {
    ($($operator:ident / $with_constant:ident)*) => {$(
        handlers! { |pc, r, m|
            $operator(ref op) => arithmetic::<QUICK>(r, Arithmetic::$operator, op, false).and(next(pc)),
            $with_constant(ref op) => arithmetic::<QUICK>(r, Arithmetic::$operator, op, true).and(next(pc)),
        }
    )*};
}

operators! {
    Subtract / SubtractConstant  Multiply / MultiplyConstant  Divide / DivideConstant
    FloorDivide / FloorDivideConstant  Remainder / RemainderConstant  Power / PowerConstant
    And / AndConstant  Or / OrConstant  ShiftLeft / ShiftLeftConstant  ShiftRight / ShiftRightConstant
}

macro_rules! comparisons {
    ($($comparison:ident / $to_constant:ident)*) => {$(
        handlers! { |pc, r, m|
            $comparison(ref op) => {
                let holds = fast_read::compare::<QUICK>(r, Comparison::$comparison, op, false, m.places.budget)?;
                jump_if(holds, op.target, pc, &m.code)
            },
            $to_constant(ref op) => {
                let holds = fast_read::compare::<QUICK>(r, Comparison::$comparison, op, true, m.places.budget)?;
                jump_if(holds, op.target, pc, &m.code)
            },
        }
    )*};
}

comparisons! {
    Equal / EqualConstant  NotEqual / NotEqualConstant  Less / LessConstant  LessOrEqual / LessOrEqualConstant
    Greater / GreaterConstant  GreaterOrEqual / GreaterOrEqualConstant
}

#[inline(always)]
fn add<const QUICK: bool>(
    r: &mut Registers<'_>,
    op: &Binary,
    is_constant: bool,
    places: &Places<'_>,
) -> Option<()> {
    match arithmetic::<QUICK>(r, Arithmetic::Add, op, is_constant) {
        None if !QUICK => fast_read::concatenate(r.reborrow(), op, places.budget),
        done => done,
    }
}

#[inline(always)]
fn apply<const QUICK: bool>(
    r: &mut Registers<'_>,
    operator: Arithmetic,
    left: Register,
    right: &Operand,
) -> Option<()> {
    let result = fast_read::calculate_any::<QUICK>(operator, r.get(left), r.input(right))?;
    quick::overwrite::<true>(r.get_mut(left), result);
    Some(())
}

handlers! { |pc, r, m|
    Add(ref op) => add::<QUICK>(r, op, false, &m.places).and(next(pc)),
    AddConstant(ref op) => add::<QUICK>(r, op, true, &m.places).and(next(pc)),
    Sign { sign, to, ref from } => r.store::<QUICK>(to, |r| number::quick_sign(sign, r.input(from))).and(next(pc)),
    In(ref op) => jump_if(fast_read::contains(r.reborrow(), op, m.places.budget)?, op.target, pc, &m.code),
    NotIn(ref op) => jump_if(!fast_read::contains(r.reborrow(), op, m.places.budget)?, op.target, pc, &m.code),

    Copy { to, from } => r.store::<QUICK>(to, |r| quick::copy::<QUICK>(r.get(from))).and(next(pc)),
    Move { to, from } => {
        // Looking at the tag keeps the two words from being read as one, which would stall after a recent write.
        let take = |from: &mut Value| if from.is_plain() { from.quick_clone() } else { Some(mem::take(from)) };
        r.store::<QUICK>(to, |r| take(r.get_mut(from))).and(next(pc))
    },
    Constant { to, constant } => r.store::<QUICK>(to, |r| quick::copy::<QUICK>(r.constant(constant))).and(next(pc)),
    Load { to, ref from, .. } => {
        r.store::<QUICK>(to, #[inline(always)] |r| match r.peek(from) {
            Value::Unset => None,
            value => quick::copy::<QUICK>(value),
        })?;
        next(pc)
    },
    Clear { first, count } => r.slice(first, count).iter_mut().try_for_each(quick::release::<QUICK>).and(next(pc)),

    List { to, first, count } => {
        r.store::<QUICK>(to, |r| Some(List::taking(r.slice(first, count)).into())).and(next(pc))
    },
    Record { to, first, blank, count } => {
        let Value::Map(blank) = r.constant(blank) else { unreachable!("a blank record is a map") };
        r.store::<QUICK>(to, |r| Some(blank.with_values(r.slice(first, count)).into())).and(next(pc))
    },
    Closure { first, prototype } => {
        let prototype = &m.code.chunk.code.prototypes[prototype as usize];
        let closure = m.code.chunk.closure(prototype, r.slice(first, prototype.captures));
        r.put(first, closure.into());
        next(pc)
    },
    Index { only_read, chained, to, ref container, ref key } => {
        if let Some(after) = fast_read::read_parts::<QUICK>(r, pc, (container, chained), m.places.fields) {
            return Some(Flow::To(after));
        } else if QUICK {
            return None;
        }
        let part = fast_read::index(r.peek(container), r.input(key), only_read, m.places.budget)?;
        r.release(key);
        r.replace::<QUICK>(container, to, part);
        next(pc)
    },
    Field { chained, ref container, .. } => {
        fast_read::read_parts::<QUICK>(r, pc, (container, chained), m.places.fields).map(Flow::To)
    },
    Unpack { first, ref from, count } => fast_read::unpack(r.reborrow(), from, first, count).and(next(pc)),

    SetIndex { ref container, ref key, ref value, path } => {
        m.places.set_index::<QUICK>(r, container, key, value)?;
        changed::<QUICK>(r, &m.places, path, pc)
    },
    Assign { ref value, path } => {
        m.places.assign::<QUICK>(r, path, value)?;
        changed::<QUICK>(r, &m.places, path, pc)
    },
    Modify { operator, ref right, path } => {
        m.places.modify::<QUICK>(r, path, operator, right)?;
        changed::<QUICK>(r, &m.places, path, pc)
    },
    Push { into_set, ref value, path } => {
        m.places.push::<QUICK>(r, path, into_set, value)?;
        changed::<QUICK>(r, &m.places, path, pc)
    },
    Pop { to, path } => {
        let item = m.places.pop(r.reborrow(), path)?;
        r.put(to, item);
        if copies::any() { Some(Flow::Stop(Exit::Done)) } else { next(pc) }
    },
    Update { operator, left, ref right, .. } => match r.input(right) {
        Value::Unset => next(pc),
        _ => apply::<QUICK>(r, operator, left, right).and(next(pc)),
    },
    Accumulate { operator, sum, ref right } => apply::<QUICK>(r, operator, sum, right).and(next(pc)),
    Vacate { path } => {
        m.places.vacate(r.reborrow(), path);
        next(pc)
    },
    Lend { to, path } => {
        let path = &m.places.paths[path as usize];
        let variable = path.root.register;
        if path.root.kind != Kind::Variable || !path.steps.is_empty() || matches!(r.get(variable), Value::Unset) {
            return None;
        }
        m.loans.push(Loan::of_register(m.code.position(pc, r), variable, to));
        r.store::<QUICK>(to, |r| Some(mem::replace(r.get_mut(variable), Value::Unset))).and(next(pc))
    },
    Restore { first } => {
        let first = r.base() + first.index();
        loans::restore(m.loans, r.stack(), first + 1);
        next(pc)
    },

    Jump { target } => m.code.jump(target),
    Test { when, ref condition, target } => jump_if(r.input(condition).to_bool()? == when, target, pc, &m.code),
    JumpIfFunction { register, target } => jump_if(matches!(r.get(register), Value::Function(_)), target, pc, &m.code),
    JumpIfSet { register, target } => jump_if(!matches!(r.get(register), Value::Unset), target, pc, &m.code),
    StartFor { first, target } => {
        let is_collection = matches!(r.get(first), Value::List(_) | Value::Text(_) | Value::Set(_) | Value::Map(_));
        r.store::<QUICK>(first + 1, |_| if is_collection { Some(Value::Int(0)) } else { None })?;
        m.code.jump(target)
    },
    // A loop over machine integers keeps the range's end in place of the sequence.
    StartRange { inclusive, first, target } => {
        let [Value::Int(start), Value::Int(end)] = r.slice(first, 2) else { return None };
        (*start, *end) = (end.checked_add(inclusive.into())?, *start);
        m.code.jump(target)
    },
    Next { first, target } => {
        let [sequence, Value::Int(cursor), item] = r.slice(first, 3) else { return None };
        quick::release::<QUICK>(item)?;
        let at = *cursor;
        if let Value::Int(end) = *sequence {
            if at >= end {
                return next(pc);
            }
            *cursor = at + 1;
            quick::overwrite::<true>(item, Value::Int(at));
        } else if QUICK {
            let Value::List(list) = sequence else { return None };
            let items = list.unpacked_items();
            let Some(value) = items.get(at as usize) else { return next(pc).filter(|_| !items.is_empty()) };
            quick::overwrite::<true>(item, value.quick_clone()?);
            *cursor = at + 1;
        } else {
            let Some(value) = fast_read::next_item(sequence, cursor) else { return next(pc) };
            quick::overwrite::<true>(item, value);
        }
        m.code.jump(target)
    },

    Call { ref callee, first, arity } => {
        let Value::Function(function) = r.peek(callee) else { return None };
        let Target::Bytecode(entry) = &function.target else { return None };
        if entry.chunk_id != m.code.id || !r.has_room(first, entry.registers) {
            return None;
        }
        let address = entry.address;
        let (given, wanted) = match arity.short_of(entry.arity) {
            _ if arity == entry.arity => (0, 0),
            Some((given, wanted)) if !QUICK && given >= entry.required => (given, wanted),
            _ => return None,
        };
        if entry.needs_itself && !callee.is_temporary() {
            quick::check_overwrite::<QUICK>(r.get(first))?;
            let itself = function.clone().into();
            quick::overwrite::<QUICK>(r.get_mut(first), itself);
        }
        if given < wanted {
            r.slice(first + 1 + given, wanted - given).iter_mut().for_each(|left_out| left_out.set(Value::Unset));
        }
        if m.frames.len() >= limits::CALL_DEPTH || QUICK && m.frames.len() == m.frames.capacity() {
            return None;
        }
        m.frames.push(m.code.position(pc, r));
        r.enter(first);
        m.code.jump(address)
    },
    Return { ref value, first, count } => {
        r.leave_frame::<QUICK>(value, first, count)?;
        let Some(call) = (m.frames.len() > m.floor).then(|| m.frames.pop()).flatten() else {
            return Some(Flow::Stop(Exit::Ended));
        };
        if call.chunk != m.code.number {
            return Some(Flow::Leave(call));
        }
        r.leave(call.base);
        m.code.jump(call.address + 1)
    },
    Length { to, ref from } => {
        let length = match r.peek(from) {
            Value::List(list) => list.len(),
            _ if QUICK => return None,
            other => other.small_length()?,
        };
        let length = i64::try_from(length).ok()?;
        r.check_replace::<QUICK>(from, to)?;
        r.replace::<QUICK>(from, to, Value::Int(length));
        next(pc)
    },
    Get { to, ref map, ref key, ref default } => {
        let found = fast_read::get(r.peek(map), r.input(key), r.input(default), m.places.budget)?;
        r.release(key);
        r.release(default);
        r.replace::<QUICK>(map, to, found);
        next(pc)
    },
    Unary { to, ref from, shortcut } => {
        let result = shortcut.0(r.input(from))?;
        r.replace::<QUICK>(from, to, result);
        next(pc)
    },
    Pair { to, ref left, ref right, shortcut } => {
        r.store::<QUICK>(to, |r| shortcut.0(r.input(left), r.input(right))).and(next(pc))
    },
    Fold { to, first, count, shortcut } => {
        r.store::<QUICK>(to, |r| fast_read::fold(r.slice(first, count), shortcut.0)).and(next(pc))
    },
    Halt {} => Some(Flow::Stop(Exit::Ended)),
}
