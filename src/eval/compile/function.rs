//! Compiles functions. The code of each lies where it is written, behind a jump.

use super::statement::Destination;
use super::{Compiler, Frame, UNPATCHED};
use crate::eval::builtin::{Parameter, Passing};
use crate::eval::bytecode::{Op, Operand, Path, Prototype, Register};
use crate::eval::resolve::Symbol;
use crate::syntax::ast::{self, Function, Name};
use crate::value::{EntryPoint, Value};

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
        self.body(function, captures.iter().chain(&own));
        let registers = std::mem::replace(&mut self.frame, outer).most.index() as u32;
        self.code.registers = self.code.registers.max(registers);
        self.patch_jumps([skip]);

        let parameters: Vec<_> =
            function.parameters.iter().map(|parameter| self.describe(parameter)).collect();
        let (first, prototype, end) = (self.frame.next, self.code.prototypes.len() as u32, self.label());
        let entry = EntryPoint {
            chunk: self.chunk,
            chunk_id: self.code.id,
            prototype,
            address,
            registers,
            parameters: parameters.len() as u32,
            required: parameters.iter().rposition(Parameter::is_required).map_or(0, |last| last as u32 + 1),
            recursive: !own.is_empty(),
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
            self.transfer(to, Operand::variable(self.frame.locals[local]), function.span);
        }
        self.emit(Op::Closure { first, prototype }, function.span);
        self.free_above(first);
    }

    fn body<'c>(&mut self, function: &Function, captures: impl Iterator<Item = &'c u32>) {
        // The result goes in the first register, so there must be one.
        self.scoped(Self::allocate);
        let registers: Vec<Register> = function.parameters.iter().map(|_| self.allocate()).collect();
        for &local in captures {
            let register = self.allocate();
            self.frame.locals.insert(local, register);
        }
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

    fn describe(&self, parameter: &ast::Parameter) -> Parameter {
        let name = self.module.source.at(parameter.binding.span()).text().to_owned().into();
        let passing = if parameter.default.is_some() { Passing::Optional } else { Passing::Required };
        Parameter { name, passing, default: None, lazy: true, types: &[] }
    }
}
