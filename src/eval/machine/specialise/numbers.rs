//! Specialised handlers for arithmetic and comparisons.

use super::{can_skip_store, ordinary};
use crate::eval::bytecode::{Binary, Branch, Op, Opcode, Operand};
use crate::eval::machine::dispatch::{Handler, handler, jump_if, next};
use crate::eval::machine::fast_read;
use crate::eval::machine::known::{Known, known};
use crate::eval::machine::registers::{ProgramCounter, Registers};
use crate::syntax::ast::Arithmetic::{self, *};
use crate::syntax::ast::Comparison::{self, *};
use crate::value::{Value, number};

pub(super) fn choose_arithmetic(op: &Binary, after: &Op, r: &Registers<'_>) -> Option<Handler> {
    let (operator, is_constant) = (op.operator, !op.right.is_in_frame());
    let second = uses_up(after, op).filter(|_| can_skip_store(&op.left, op.to, r));
    let second = second.map(|(second, other)| (second, r.input(&other)));
    Some(match (r.input(&op.left), r.input(&op.right), second) {
        (Value::Int(_), Value::Int(_), Some((second @ (Add | Subtract | Remainder), Value::Int(_)))) => {
            known!(First: Arithmetic = operator, in [Add, Subtract, Multiply] =>
            known!(Second: Arithmetic = second, in [Add, Subtract, Remainder] => pair::<i64, First, Second>))
        }
        (Value::Float(_), Value::Float(_), Some((second @ (Add | Subtract | Multiply), Value::Float(_)))) => {
            known!(First: Arithmetic = operator, in [Add, Subtract, Multiply] =>
            known!(Second: Arithmetic = second, in [Add, Subtract, Multiply] => pair::<f64, First, Second>))
        }
        (Value::Int(_), Value::Int(_), _)
            if matches!(operator, FloorDivide | Remainder) && is_power_of_two(&op.right, r) =>
        {
            if operator == Remainder { by_power_of_two::<true> } else { by_power_of_two::<false> }
        }
        (Value::Int(_), Value::Int(_), _) if operator != Divide => {
            known!(Operator: Arithmetic = operator,
                in [Add, Subtract, Multiply, FloorDivide, Remainder, And, Or, ShiftLeft, ShiftRight] =>
                if is_constant { single::<i64, Operator, true> } else { single::<i64, Operator, false> })
        }
        (Value::Float(_), Value::Float(_), _) => {
            known!(Operator: Arithmetic = operator, in [Add, Subtract, Multiply, Divide] =>
                if is_constant { single::<f64, Operator, true> } else { single::<f64, Operator, false> })
        }
        (Value::Int(_) | Value::Float(_), ..) => {
            known!(Operator: Arithmetic = operator, in [Add, Subtract, Multiply, Divide] => mixed::<Operator>)
        }
        _ => return None,
    })
}

fn is_power_of_two(operand: &Operand, r: &Registers<'_>) -> bool {
    !operand.is_in_frame()
        && matches!(*r.input(operand), Value::Int(number @ 1..) if number.count_ones() == 1)
}

/// If an op is the last to read the result of a `+`, `-` or `*`, its operator and its other operand.
fn uses_up(op: &Op, first: &Binary) -> Option<(Arithmetic, Operand)> {
    let (&Op::Arithmetic(op), Add | Subtract | Multiply) = (op, first.operator) else { return None };
    let result = Operand::temporary(first.to);
    let other = if op.left == result { op.right } else { (op.right == result).then_some(op.left)? };
    (other.frame_register() != Some(first.to)).then_some((op.operator, other))
}

pub(super) fn choose_comparison(op: &Branch, r: &Registers<'_>) -> Option<Handler> {
    Some(
        known!(C: Comparison = op.comparison, in [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual] =>
        match (r.input(&op.left), r.input(&op.right)) {
            (Value::Int(_), Value::Int(_)) if op.right.is_in_frame() => compare_integers::<C, false>,
            (Value::Int(_), Value::Int(_)) => compare_integers::<C, true>,
            _ => compare::<C>,
        }),
    )
}

#[inline(always)]
fn binary(pc: ProgramCounter<'_>) -> Option<&Binary> {
    if let Op::Arithmetic(op) = pc.op_of(Opcode::Arithmetic) { Some(op) } else { None }
}

handler! {
    fn single[N: Number, Operator: Known<Arithmetic>, const IS_CONSTANT: bool](pc, r, m) else mixed::<Operator> => {
        let op = binary(pc)?;
        let right = if IS_CONSTANT { r.constant(op.right.register) } else { r.get(op.right.register) };
        let result = N::apply(Operator::VALUE, N::of(r.get(op.left.register))?, N::of(right)?)?;
        r.store::<true>(op.to, |_| result.checked()).and(next(pc))
    }

    /// Any two machine numbers.
    fn mixed[Operator: Known<Arithmetic>](pc, r, m) else ordinary => {
        let op = binary(pc)?;
        let result = |r: &mut Registers<'_>| {
            fast_read::calculate::<true>(Operator::VALUE, r.get(op.left.register), r.input(&op.right))
        };
        r.store::<true>(op.to, result).and(next(pc))
    }

    /// Two operations, the second of which uses up the result of the first.
    fn pair[N: Number, First: Known<Arithmetic>, Second: Known<Arithmetic>](pc, r, m) else mixed::<First> => {
        let (first, second) = (binary(pc)?, binary(pc.next())?);
        let between = N::apply(First::VALUE, N::of(r.get(first.left.register))?, N::of(r.input(&first.right))?)?;
        let result = if second.left.register == first.to {
            N::apply(Second::VALUE, between, N::of(r.input(&second.right))?)
        } else {
            N::apply(Second::VALUE, N::of(r.get(second.left.register))?, between)
        };
        r.store::<true>(second.to, |_| result?.checked()).and(next(pc.next()))
    }

    /// `%` or `//`, without a division.
    fn by_power_of_two[const IS_REMAINDER: bool](pc, r, m) else ordinary => {
        let op = binary(pc)?;
        let (left, right) = (i64::of(r.get(op.left.register))?, i64::of(r.constant(op.right.register))?);
        let result = if IS_REMAINDER { left & (right - 1) } else { left >> right.trailing_zeros() };
        r.store::<true>(op.to, |_| Some(Value::Int(result))).and(next(pc))
    }

    fn compare_integers[C: Known<Comparison>, const IS_CONSTANT: bool](pc, r, m) else compare::<C> => {
        let Op::Compare(op) = pc.op_of(Opcode::Compare) else { return None };
        let right = if IS_CONSTANT { r.constant(op.right.register) } else { r.get(op.right.register) };
        let holds = number::holds(C::VALUE, i64::of(r.get(op.left.register))?, i64::of(right)?);
        jump_if(holds, op.target, pc, &m.code)
    }

    fn compare[C: Known<Comparison>](pc, r, m) else ordinary => {
        let Op::Compare(op) = pc.op_of(Opcode::Compare) else { return None };
        jump_if(fast_read::compare::<true>(r, C::VALUE, op, m.places.budget)?, op.target, pc, &m.code)
    }
}

/// A machine number.
trait Number: Copy {
    fn of(value: &Value) -> Option<Self>;
    fn apply(operator: Arithmetic, left: Self, right: Self) -> Option<Self>;
    fn checked(self) -> Option<Value>;
}

impl Number for i64 {
    #[inline(always)]
    fn of(value: &Value) -> Option<i64> {
        if let Value::Int(number) = *value { Some(number) } else { None }
    }

    #[inline(always)]
    fn apply(operator: Arithmetic, left: i64, right: i64) -> Option<i64> {
        number::small(operator, left, right)
    }

    #[inline(always)]
    fn checked(self) -> Option<Value> {
        Some(Value::Int(self))
    }
}

/// Only the last result is checked, since `+`, `-` and `*` never make a finite number of one that is not.
impl Number for f64 {
    #[inline(always)]
    fn of(value: &Value) -> Option<f64> {
        if let Value::Float(number) = value { Some(number.get()) } else { None }
    }

    #[inline(always)]
    fn apply(operator: Arithmetic, left: f64, right: f64) -> Option<f64> {
        number::floats(operator, left, right)
    }

    #[inline(always)]
    fn checked(self) -> Option<Value> {
        number::finite(self)
    }
}
