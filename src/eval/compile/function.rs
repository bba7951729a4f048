//! Compiles functions. The code of each lies where it is written, behind a jump.

use super::statement::Destination;
use super::{Compiler, Frame, UNPATCHED};
use crate::eval::builtin::Parameter;
use crate::eval::bytecode::{Kind, Op, Operand, Path, Prototype, Register};
use crate::eval::resolve::Symbol;
use crate::syntax::ast::{Function, Name};
use crate::value::{Arity, EntryPoint, Value};

impl Compiler<'_> {
    pub(super) fn named_function(&mut self, name: &Name, function: &Function) {
        let register = self.frame.next;
        match self.symbol(name) {
            // The variable is shared with the function that it will hold, so it must exist first.
            symbol @ Symbol::Local(local) if self.resolution.locals[local as usize].is_shared() => {
                self.push_constant(Value::None, name.span);
                self.bind_name(name, register);
                self.scoped(|this| this.function(Some(name), function));
                let root = self.storage(symbol).expect("a local is a variable");
                let path = Path { root, steps: Vec::new(), spans: vec![name.span] };
                self.write(path, Operand::temporary(register + 1), [name.span; 3]);
            }
            _ => {
                self.function(Some(name), function);
                self.bind_name(name, register);
            }
        }
    }

    /// Makes a closure in the next free register, which is then taken.
    pub(super) fn function(&mut self, name: Option<&Name>, function: &Function) {
        // A function that would capture itself is handed itself at each call instead, which leaks no cycle.
        let (own, captures): (Vec<u32>, Vec<u32>) = self.resolution.captures[&function.span.start]
            .iter()
            .partition(|local| !self.frame.locals.contains_key(local));

        let skip = self.emit(Op::Jump { target: UNPATCHED }, function.span);
        let address = self.label();
        let outer = std::mem::replace(&mut self.frame, Frame { in_function: true, ..Frame::default() });
        let captured = |index| Operand { register: Register::nth(index), kind: Kind::Captured };
        self.frame.locals.extend(captures.iter().copied().zip((0..).map(captured)));
        self.frame.locals.extend(own.iter().map(|&local| (local, Operand::variable(Register::FIRST))));
        self.body(function);
        let registers = std::mem::replace(&mut self.frame, outer).most.index() as u32;
        self.code.registers = self.code.registers.max(registers);
        self.patch_jumps([skip]);

        let parameters: Vec<_> = function
            .parameters
            .iter()
            .map(|parameter| Parameter::written(&self.module.source, parameter))
            .collect();
        let (first, prototype, end) = (self.frame.next, self.code.prototypes.len() as u32, self.label());
        let entry = EntryPoint {
            chunk: self.chunk,
            chunk_id: self.code.id,
            prototype,
            address,
            registers,
            arity: Arity::of(parameters.iter().map(Parameter::is_in_out))
                .unwrap_or_else(Arity::of_irregular_function),
            required: parameters.iter().rposition(Parameter::is_required).map_or(0, |last| last as u32 + 1),
            needs_itself: !(own.is_empty() && captures.is_empty()),
        };
        let name = name.map(|name| name.text.as_str().into());
        self.code.prototypes.push(Prototype {
            name,
            parameters,
            entry,
            end,
            captures: captures.len() as u32,
        });
        for local in &captures {
            let to = self.allocate();
            self.transfer(to, self.frame.locals[local], function.span);
        }
        self.emit(Op::Closure { first, prototype }, function.span);
        self.free_above(first);
    }

    fn body(&mut self, function: &Function) {
        self.frame.pinned = vec![Register::FIRST];
        self.allocate();
        let registers: Vec<Register> = function.parameters.iter().map(|_| self.allocate()).collect();
        let in_out = function.parameters.iter().zip(&registers).filter(|(parameter, _)| parameter.is_in_out);
        self.frame.pinned.extend(in_out.map(|(_, register)| register));
        for (parameter, register) in function.parameters.iter().zip(registers) {
            if let Some(default) = &parameter.default {
                let given = self.emit(Op::JumpIfSet { register, target: UNPATCHED }, default.span);
                self.expression_into(default, Destination::Register(register));
                self.patch_jumps([given]);
            }
            self.bind(&parameter.binding, register);
        }
        self.expression_into(&function.body, Destination::Return);
    }
}
