//! Specialised handlers that read an item or a field. They count no reference to the row of `rows[y][x]`, or to
//! the string of `node.kind == "leaf"`.

use std::mem::ManuallyDrop;

use super::{can_skip_store, ordinary};
use crate::eval::bytecode::Kind::{self, CapturedUpvalue, Global, Variable};
use crate::eval::bytecode::{Op, Opcode, Operand};
use crate::eval::machine::dispatch::{Handler, handler, jump_if, next};
use crate::eval::machine::fast_read::{part_of, position};
use crate::eval::machine::known::{Known, known};
use crate::eval::machine::quick;
use crate::eval::machine::registers::{ProgramCounter, Registers};
use crate::syntax::ast::Comparison::{Equal, NotEqual};
use crate::value::{Field, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Item,
    PackedItem,
    Field,
}

pub(super) fn choose(pc: ProgramCounter<'_>, r: &Registers<'_>, fields: &[Field]) -> Option<Handler> {
    let (container, result) = operands(pc.op())?;
    if !can_skip_store(container, result.register, r) {
        return None;
    }
    let whole = r.peek(container);
    let is_other = |operand: Operand| operand.frame_register() != Some(result.register);
    let inner = match *pc.next().op() {
        Op::Index { container, key, .. } if container == result && is_other(key) => Some(pc.next().op()),
        Op::Field { container, .. } if container == result => Some(pc.next().op()),
        _ => None,
    };
    if let Some(last) = inner.and_then(|op| Part::of(part_of::<false>(whole, pc.op(), r, fields)?, op)) {
        return Some(known!(K: Kind = container.kind, in [Variable, Global] or Unknown =>
            known!(First: Opcode = pc.op().opcode(), in [Opcode::Index, Opcode::Field] =>
            known!(Last: Part = last, in [Part::Item, Part::PackedItem, Part::Field] => read_twice::<K, First, Last>))));
    }
    Some(known!(K: Kind = container.kind, in [Variable, Global, CapturedUpvalue] or Unknown =>
    known!(P: Part = Part::of(whole, pc.op())?, in [Part::Item, Part::PackedItem, Part::Field] => {
        match *pc.next().op() {
            Op::Test { condition, .. } if condition == result => read_and_test::<K, P>,
            Op::Compare(op)
                if matches!(op.comparison, Equal | NotEqual)
                    && op.left == result
                    && !op.right.is_temporary()
                    && is_other(op.right) =>
            {
                read_and_equate::<K, P>
            }
            _ => read::<K, P>,
        }
    })))
}

/// A read's container and its result.
#[inline(always)]
fn operands(op: &Op) -> Option<(&Operand, Operand)> {
    let (Op::Index { container, to, .. } | Op::Field { container, to, .. }) = op else { return None };
    Some((container, Operand::temporary(*to)))
}

impl Part {
    fn of(whole: &Value, op: &Op) -> Option<Part> {
        match (op, whole) {
            (Op::Index { .. }, Value::List(list)) if list.packed_item(0).is_some() => Some(Part::PackedItem),
            (Op::Index { .. }, Value::List(_)) => Some(Part::Item),
            (Op::Field { .. }, Value::Map(_)) => Some(Part::Field),
            _ => None,
        }
    }

    #[inline(always)]
    fn op(self, pc: ProgramCounter<'_>) -> &Op {
        pc.op_of(if self == Part::Field { Opcode::Field } else { Opcode::Index })
    }

    #[inline(always)]
    fn read<T>(
        self,
        (whole, op): (&Value, &Op),
        r: &Registers<'_>,
        fields: &[Field],
        look: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        match (self, whole, op) {
            (Part::PackedItem, Value::List(list), Op::Index { key, .. }) => {
                look(&ManuallyDrop::new(list.packed_item(position(r.input(key))?)?))
            }
            (Part::PackedItem, ..) => None,
            _ => look(part_of::<true>(whole, op, r, fields)?),
        }
    }

    /// Runs a read whose result only decides a branch.
    #[inline(always)]
    fn decide<K: Known<Option<Kind>>>(
        self,
        pc: ProgramCounter<'_>,
        r: &mut Registers<'_>,
        fields: &[Field],
        decide: impl FnOnce(&Value, &Registers<'_>) -> Option<bool>,
    ) -> Option<bool> {
        let container = &operands(self.op(pc))?.0.of_kind::<K>();
        let decision = self.read((r.peek(container), self.op(pc)), r, fields, |part| decide(part, r))?;
        if container.is_temporary() {
            quick::release::<true>(r.get_mut(container.register))?;
        }
        Some(decision)
    }
}

handler! {
    fn read[K: Known<Option<Kind>>, P: Known<Part>](pc, r, m) else ordinary => {
        let op = P::VALUE.op(pc);
        let (container, result) = operands(op).map(|(container, result)| (container.of_kind::<K>(), result))?;
        r.check_replace::<true>(&container, result.register)?;
        let part = P::VALUE.read((r.peek(&container), op), r, m.places.fields, Value::quick_clone)?;
        r.replace::<true>(&container, result.register, part);
        next(pc)
    }

    fn read_twice[K: Known<Option<Kind>>, First: Known<Opcode>, Last: Known<Part>](pc, r, m) else ordinary => {
        let (first, last) = (pc.op_of(First::VALUE), Last::VALUE.op(pc.next()));
        let (container, result) = (operands(first)?.0.of_kind::<K>(), operands(last)?.1);
        r.check_replace::<true>(&container, result.register)?;
        let inner = part_of::<true>(r.peek(&container), first, r, m.places.fields)?;
        let part = Last::VALUE.read((inner, last), r, m.places.fields, Value::quick_clone)?;
        r.replace::<true>(&container, result.register, part);
        next(pc.next())
    }

    fn read_and_test[K: Known<Option<Kind>>, P: Known<Part>](pc, r, m) else ordinary => {
        let Op::Test { when, target, .. } = *pc.next().op_of(Opcode::Test) else { return None };
        let truth = P::VALUE.decide::<K>(pc, r, m.places.fields, |part, _| part.to_bool())?;
        jump_if(truth == when, target, pc.next(), &m.code)
    }

    fn read_and_equate[K: Known<Option<Kind>>, P: Known<Part>](pc, r, m) else ordinary => {
        let Op::Compare(op) = pc.next().op_of(Opcode::Compare) else { return None };
        let is_equal = P::VALUE.decide::<K>(pc, r, m.places.fields, |part, r| part.quick_equals(r.input(&op.right)))?;
        jump_if(is_equal == (op.comparison == Equal), op.target, pc.next(), &m.code)
    }
}
