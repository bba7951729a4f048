//! The handlers, which run the ops that need only registers, and the common cases of most others.

use gardner_base::limits;

use super::dispatch::{Code, Exit, Flow, Handler, Machine, handler, jump_if, next, slow};
use super::fast_assign::Places;
use super::known::{Known, Unknown};
use super::loans::{self, Loan};
use super::registers::{ProgramCounter, Registers, Stack};
use super::{Context, Position, fast_read, quick};
use crate::eval::bytecode::{Kind, Op, Opcode, Operand, Register};
use crate::syntax::ast::{self, Comparison};
use crate::value::{List, Target, Value, copies, number};

impl Context<'_> {
    /// Runs at most so many ops from a position on.
    #[inline(always)]
    pub(super) fn fast_path(&mut self, at: Position, floor: usize, fuel: u32) -> (Exit, Position) {
        let (chunk, budget) = (self.chunk(at), &self.world.budget);
        let mut machine = Machine {
            stack: Stack::new(&mut self.stack, at.base, &chunk.constants),
            code: Code { chunk, number: at.chunk, id: chunk.code.id, ops: &chunk.instructions },
            places: Places { paths: &chunk.code.paths, fields: &chunk.fields, budget, frozen: self.frozen },
            frames: &mut self.frames,
            loans: &mut self.loans,
            floor,
            stopped_at: at,
        };
        let (pc, frame) =
            (ProgramCounter::new(&chunk.instructions, at.address), machine.stack.registers().frame());
        // A specialised handler may run two ops.
        let handler = if fuel == 1 { ORDINARY[pc.op().opcode() as usize] } else { pc.handler() };
        (handler(pc, frame, &mut machine, fuel), machine.stopped_at)
    }
}

/// Defines the handlers of some ops. Each is named after its op, and has two tiers: see `quick.rs`.
///
/// A body may use `K` for the kind of its main operand, and `N` for its count of registers or of steps in its path.
macro_rules! handlers {
    (|$pc:ident, $r:ident, $m:ident| $($name:ident $fields:tt => $body:expr,)*) => {$(
        handler! {
            #[allow(non_snake_case, reason = "it has the name of its op")]
            pub(super) fn $name[const QUICK: bool, K: Known<Option<Kind>>, N: Known<Option<usize>>]($pc, $r, $m)
            else if QUICK { $name::<false, Unknown, Unknown> } else { slow } => {
                let Op::$name $fields = *$pc.op_of(Opcode::$name) else { return None };
                $body
            }
        }
    )*};
}

/// Makes the tables of handlers. Only the first list has the `QUICK` tier, and any other op is for the slow path.
macro_rules! table {
    (quick: $($quick:ident)*; general: $($general:ident)*;) => {
        /// Each op's handler in the general tier.
        pub(super) static GENERAL: [Handler; Opcode::COUNT] = {
            let mut table = [slow as Handler; Opcode::COUNT];
            $(table[Opcode::$quick as usize] = $quick::<false, Unknown, Unknown>;)*
            $(table[Opcode::$general as usize] = $general::<false, Unknown, Unknown>;)*
            table
        };

        /// Each op's handler in its first tier.
        pub(super) static ORDINARY: [Handler; Opcode::COUNT] = {
            let mut table = GENERAL;
            $(table[Opcode::$quick as usize] = $quick::<true, Unknown, Unknown>;)*
            table
        };
    };
}

table! {
    quick: Sign Copy Move Constant Load Clear Index Field SetIndex Assign Modify Push Update Accumulate Length
        Lend StartFor Next Call Return;
    general: Arithmetic Compare List Record Closure Slice Unpack Pop Vacate Restore Jump Test JumpIfFunction JumpIfSet
        StartRange Get Unary Pair Fold Halt;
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
fn apply<const QUICK: bool>(
    r: &mut Registers<'_>,
    operator: ast::Arithmetic,
    left: Register,
    right: &Operand,
) -> Option<()> {
    let result = fast_read::calculate_any::<QUICK>(operator, r.get(left), r.input(right))?;
    quick::overwrite::<true>(r.get_mut(left), result);
    Some(())
}

handlers! { |pc, r, m|
    Arithmetic(ref op) => match number::quick(op.operator, r.get(op.left.register), r.input(&op.right)) {
        Some(result) => r.store::<QUICK>(op.to, |_| Some(result)).and(next(pc)),
        None => fast_read::concatenate(r.reborrow(), op, m.places.budget).and(next(pc)),
    },
    Sign { sign, to, ref from } => r.store::<QUICK>(to, |r| number::quick_sign(sign, r.input(from))).and(next(pc)),
    Compare(ref op) => {
        let holds = match op.comparison {
            Comparison::In => fast_read::contains(r.reborrow(), op, m.places.budget)?,
            Comparison::NotIn => !fast_read::contains(r.reborrow(), op, m.places.budget)?,
            comparison => fast_read::compare::<QUICK>(r, comparison, op, m.places.budget)?,
        };
        jump_if(holds, op.target, pc, &m.code)
    },

    Copy { to, from } => r.store::<QUICK>(to, |r| quick::copy::<QUICK>(r.get(from))).and(next(pc)),
    Move { to, from } => r.store::<QUICK>(to, |r| Some(r.get_mut(from).take())).and(next(pc)),
    Constant { to, constant } => r.store::<QUICK>(to, |r| quick::copy::<QUICK>(r.constant(constant))).and(next(pc)),
    Load { to, ref from, .. } => {
        r.store::<QUICK>(to, #[inline(always)] |r| match r.peek(&from.of_kind::<K>()) {
            Value::Unset => None,
            value => quick::copy::<QUICK>(value),
        })?;
        next(pc)
    },
    Clear { first, count } => {
        let count = N::VALUE.map_or(count, |count| count as u32);
        r.slice(first, count).iter_mut().try_for_each(quick::release::<QUICK>).and(next(pc))
    },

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
    Index { only_read, to, ref container, ref key } => {
        if fast_read::read_part::<QUICK>(r, pc.op(), container, to, m.places.fields).is_some() {
            return next(pc);
        } else if QUICK {
            return None;
        }
        let part = fast_read::index(r.peek(container), r.input(key), only_read, m.places.budget)?;
        r.release(key);
        r.replace::<QUICK>(container, to, part);
        next(pc)
    },
    Field { to, ref container, .. } => {
        fast_read::read_part::<QUICK>(r, pc.op(), container, to, m.places.fields).and(next(pc))
    },
    Slice { inclusive, first } => {
        let ([sequence, start, end], false) = (r.slice(first, 3), inclusive) else { return None };
        sequence.set(sequence.quick_slice(start, end)?);
        next(pc)
    },
    Unpack { first, ref from, count } => fast_read::unpack(r.reborrow(), from, first, count).and(next(pc)),

    SetIndex { ref container, ref key, ref value, path } => {
        m.places.set_index::<QUICK>(r, &container.of_kind::<K>(), key, value)?;
        changed::<QUICK>(r, &m.places, path, pc)
    },
    Assign { ref value, path } => {
        m.places.assign::<QUICK>(r, m.places.route::<K, N>(path)?, value)?;
        changed::<QUICK>(r, &m.places, path, pc)
    },
    Modify { operator, ref right, path } => {
        m.places.modify::<QUICK>(r, m.places.route::<K, N>(path)?, operator, right)?;
        changed::<QUICK>(r, &m.places, path, pc)
    },
    Push { into_set, ref value, path } => {
        m.places.push::<QUICK>(r, m.places.route::<K, N>(path)?, into_set, value)?;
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
        quick::check_overwrite::<QUICK>(r.get(to)).filter(|()| !QUICK || m.loans.len() < m.loans.capacity())?;
        m.loans.push(Loan::of_register(m.code.position(pc, r), variable, to));
        let value = r.get_mut(variable).take();
        quick::overwrite::<true>(r.get_mut(variable), Value::Unset);
        quick::overwrite::<QUICK>(r.get_mut(to), value);
        next(pc)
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
        let callee = &callee.of_kind::<K>();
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
        r.leave_frame::<QUICK>(&value.of_kind::<K>(), first, N::VALUE.map_or(count, |count| count as u32))?;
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
        let from = &from.of_kind::<K>();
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
