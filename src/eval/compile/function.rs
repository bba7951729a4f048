//! Compiles functions. The code of each lies where it is written, behind a jump.

use super::statement::Fate;
use super::{Compiler, Frame, LATER, append};
use crate::eval::code::{Bytecode, Op, Operand, Path, Register};
use crate::eval::resolve::Meaning;
use crate::eval::{Parameter, Passing};
use crate::syntax::ast::{self, Function, Name};
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn named_function(&mut self, name: &Name, function: &Function) {
        let register = self.frame.next;
        match self.meaning(name) {
            // The variable is shared with the function that it will hold, so it must exist first.
            meaning @ Meaning::Local(local) if self.facts.locals[local as usize].is_shared() => {
                self.push_constant(Value::None, name.span);
                self.bind_name(name, register);
                self.scoped(|this| this.function(Some(name), function));
                let root = self.home(meaning).expect("a local is a variable");
                let path = append(&mut self.program.paths, Path { root, spans: vec![name.span], builtin: 0 });
                self.emit(Op::Assign { first: register + 1, path }, name.span);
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
        let (own, captures): (Vec<u32>, Vec<u32>) = self.facts.captures[&function.span.start]
            .iter()
            .partition(|local| !self.frame.locals.contains_key(local));

        let skip = self.emit(Op::Jump { target: LATER }, function.span);
        let start = self.here();
        let outer = std::mem::replace(&mut self.frame, Frame { in_function: true, ..Frame::default() });
        self.body(function, captures.iter().chain(&own));
        let registers = std::mem::replace(&mut self.frame, outer).most;
        self.land([skip]);

        let code = Bytecode {
            name: name.map(|name| name.text.as_str().into()),
            parameters: function.parameters.iter().map(|parameter| self.describe(parameter)).collect(),
            start,
            registers,
            captures: captures.len() as u32,
            recursive: !own.is_empty(),
        };
        let (first, code) = (self.frame.next, append(&mut self.program.codes, code));
        for local in &captures {
            let to = self.allocate();
            self.transfer(to, Operand::variable(self.frame.locals[local]), function.span);
        }
        self.emit(Op::Closure { first, code }, function.span);
        self.frame.next = first;
        self.allocate();
    }

    fn body<'c>(&mut self, function: &Function, captures: impl Iterator<Item = &'c u32>) {
        let registers: Vec<Register> = function.parameters.iter().map(|_| self.allocate()).collect();
        for &local in captures {
            let register = self.allocate();
            self.frame.locals.insert(local, register);
        }
        for (parameter, register) in function.parameters.iter().zip(registers) {
            if let Some(default) = &parameter.default {
                let given = self.emit(Op::JumpIfSet { register, target: LATER }, default.span);
                self.deliver(default, Fate::Kept(register));
                self.land([given]);
            }
            self.bind(&parameter.binding, register);
        }
        self.deliver(&function.body, Fate::Returned);
    }

    fn describe(&self, parameter: &ast::Parameter) -> Parameter {
        let name = self.module.source.at(parameter.binding.span()).text().to_owned().into();
        let passing = if parameter.default.is_some() { Passing::Optional } else { Passing::Required };
        Parameter { name, passing, default: None }
    }
}
