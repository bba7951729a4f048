//! `&` arguments. A place's value moves into the callee, and back when the call ends, even by an error.

use std::mem;

use gardner_base::Code;

use super::{Context, Position};
use crate::eval::bytecode::{Kind, Operand, Register};
use crate::source::{Diagnostic, Location, Result};
use crate::value::{Target, Value};

pub(super) struct Loan {
    /// The op that made it.
    at: Position,
    /// Where the lent value is on the stack.
    pub slot: usize,
    variable: Variable,
    /// The lists and maps that the value was taken out of, outermost first, each with the position in it.
    containers: Vec<(Value, usize)>,
}

/// A variable, apart from any frame.
enum Variable {
    Slot(usize),
    Upvalue(Value),
}

impl Variable {
    #[inline]
    fn set(&self, stack: &mut [Value], value: Value) {
        match self {
            Variable::Slot(slot) => stack[*slot].set(value),
            Variable::Upvalue(holder) => drop(holder.upvalue().value.replace(value)),
        }
    }

    fn is(&self, other: &Variable) -> bool {
        match (self, other) {
            (Variable::Slot(a), Variable::Slot(b)) => a == b,
            (Variable::Upvalue(a), Variable::Upvalue(b)) => a.is_same_buffer(b),
            _ => false,
        }
    }
}

impl Loan {
    #[inline]
    pub fn of_register(at: Position, variable: Register, to: Register) -> Loan {
        Loan { at, slot: at.slot(to), variable: Variable::Slot(at.slot(variable)), containers: Vec::new() }
    }
}

/// Ends the loans from a slot up, and clears the parameters between them, which a callee leaves in place.
#[inline(never)]
pub(super) fn restore(loans: &mut Vec<Loan>, stack: &mut [Value], first: usize) {
    let mut end = first;
    while let Some(loan) = loans.last_mut().filter(|loan| loan.slot >= first) {
        let mut value = stack[loan.slot].take();
        if let Value::Shared(upvalue) = &value {
            // A closure captured the parameter. If it outlives the call, it keeps a value of its own.
            let own = upvalue.value.borrow().clone();
            value = own;
        }
        while let Some((mut container, position)) = loan.containers.pop() {
            container.part_mut(position).set(value);
            value = container;
        }
        loan.variable.set(stack, value);
        end = end.max(loan.slot);
        loans.pop();
    }
    stack[first..end].iter_mut().for_each(Value::release);
}

impl Context<'_> {
    pub(super) fn lend(&mut self, at: Position, to: Register) -> Result<()> {
        let (path, slot) = (self.path(at), at.slot(to));
        let whole = self.take_variable(at, path, Value::Unset)?;
        self.stack[slot].set(whole);
        let mut loan = Loan { at, slot, variable: self.variable(at, path.root), containers: Vec::new() };
        let found = (0..path.steps.len()).try_for_each(|step| {
            let key = self.key(at, path.steps[step]);
            let position = self.stack[slot].locate_part(&key, &self.world.budget);
            let position = position
                .map_err(|error| self.blame_step(error, at, path, step, [&self.stack[slot], &key]))?;
            let part = mem::take(self.stack[slot].part_mut(position));
            loan.containers.push((mem::replace(&mut self.stack[slot], part), position));
            Ok(())
        });
        self.loans.push(loan);
        found
    }

    fn variable(&mut self, at: Position, operand: Operand) -> Variable {
        match operand.kind {
            Kind::Global => Variable::Slot(operand.register.index()),
            Kind::Upvalue | Kind::CapturedUpvalue => {
                Variable::Upvalue(self.frame(at).registers().upvalue_holder(&operand).clone())
            }
            _ => Variable::Slot(at.slot(operand.register)),
        }
    }

    /// Whether a value is a function whose first parameter has `&`.
    pub(super) fn wants_loan(&self, callee: &Value) -> bool {
        let Value::Function(function) = callee else { return false };
        matches!(&function.target, Target::Bytecode(entry) if self.program.chunk_of(entry).is_some()
            && self.prototype(entry).parameters.first().is_some_and(|first| first.is_in_out()))
    }

    /// The error for a variable that is unset: it is lent, or else its `let` has not run.
    #[cold]
    pub(super) fn unset_variable(&mut self, at: Position, variable: Operand, name: Location) -> Diagnostic {
        let variable = self.variable(at, variable);
        match self.loans.iter().find(|loan| loan.variable.is(&variable)) {
            Some(loan) => Diagnostic::new(Code::InUse, format!("`{}` is in use as a `&` argument", name.text()))
                .label(name, "used again here")
                .label(self.whole(loan.at), "lent here, until the call ends")
                .help("use the `&` parameter instead; to change two parts of one variable, pass the whole of it"),
            None => Diagnostic::new(Code::TooEarly, format!("`{}` has no value yet", name.text()))
                .label(name, "used before its `let` has run")
                .help("a function can be called from above its definition, but only sees the `let`s that have run"),
        }
    }
}
