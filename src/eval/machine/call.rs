//! Calls: of a script's functions, of built-ins, and from a built-in back into the script.

use std::rc::Rc;

use super::{Context, Position};
use crate::eval::code::{Code, Register, Site};
use crate::eval::{Argument, Callback, Library};
use crate::limits::{self, Limit};
use crate::source::{Diagnostic, Place, Result};
use crate::value::{Function, Target, Value};

/// A callback starts a nested run. If less native stack than this is left, it gets a new segment.
const STACK_MARGIN: usize = 1 << 20;
const STACK_SEGMENT: usize = 8 << 20;

/// A call under way.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub(super) site: &'a Site,
    /// For a callback, the argument of the written call that gave the function.
    pub(super) through: Option<&'a Place>,
    /// The op that made the written call.
    pub(super) from: Position,
    /// The arguments' first slot on the stack, and how many there are.
    pub(super) base: usize,
    pub(super) count: usize,
    /// The number of the built-in that is called, once that is known.
    pub(super) builtin: u32,
}

impl<'a> Call<'a> {
    pub fn place(&self) -> &'a Place {
        self.through.unwrap_or(&self.site.place)
    }

    /// Which of the written arguments a parameter was given.
    pub fn argument_for(&self, position: usize, name: &str) -> Option<usize> {
        let positional = self.site.arguments.len() - self.site.names.len();
        let named =
            self.site.names.iter().position(|(given, _)| given == name).map(|index| positional + index);
        named.or((position < positional).then_some(position)).filter(|_| self.through.is_none())
    }

    /// Where an argument is written or, failing that, the call.
    pub fn place_of(&self, argument: Option<usize>) -> &'a Place {
        argument.map_or(self.place(), |argument| &self.site.arguments[argument])
    }
}

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn written_call(&self, at: Position, first: Register, site: u32) -> Call<'a> {
        let site = &self.program.sites[site as usize];
        Call { site, through: None, from: at, base: at.slot(first), count: site.arguments.len(), builtin: 0 }
    }

    pub(super) fn call_value(
        &mut self,
        callee: &Value,
        at: Position,
        first: Register,
        site: u32,
    ) -> Result<Position> {
        let call = self.written_call(at, first, site);
        match callee {
            Value::Function(function) => match function.target {
                Target::Code(code) => self.enter(function, &self.program.codes[code as usize], &call),
                Target::Builtin(builtin) => {
                    let result = self.call_builtin(builtin, call)?;
                    self.put(at, first, result);
                    Ok(at.next())
                }
            },
            Value::Unset => Err(self.not_yet_set(call.site.place.source.at(call.site.callee))),
            other => Err(other
                .mismatch("a call", "a function")
                .label(call.site.place.source.at(call.site.callee), other.introduced())),
        }
    }

    /// Sets up a function's frame, and gives its first op.
    #[inline]
    fn enter(&mut self, function: &Rc<Function>, code: &Code, call: &Call<'_>) -> Result<Position> {
        self.budget.check()?;
        if self.frames.len() >= limits::CALL_DEPTH {
            return Err(Limit::CallDepth.into());
        }
        self.grow(call.base + code.registers as usize)?;
        if call.count != code.parameters.len() || call.through.is_none() && !call.site.names.is_empty() {
            self.arrange(call, code.name.as_deref(), &code.parameters)?;
        }
        let captures = call.base + code.parameters.len();
        for (register, captured) in self.stack[captures..].iter_mut().zip(&function.captures) {
            register.set(captured.clone());
        }
        if code.recursive {
            self.stack[captures + function.captures.len()].set(Value::Function(Rc::clone(function)));
        }
        self.frames.push(call.from);
        Ok(Position { address: code.start as usize, base: call.base })
    }

    #[inline]
    pub(super) fn call_builtin(&mut self, index: u32, call: Call<'a>) -> Result<Value> {
        let builtin = self.library.builtins[index as usize];
        self.grow(call.base + builtin.parameters.len())?;
        self.arrange(&call, Some(builtin.name), builtin.parameters)?;
        let outer = self.call.replace(Call { builtin: index, ..call });
        let result = (builtin.run)(self);
        self.call = outer;
        result
    }

    #[inline]
    fn current(&self) -> Call<'a> {
        self.call.expect("only a built-in asks, while it is being called")
    }

    /// Hands a built-in its arguments, one for each parameter.
    #[inline]
    pub fn with_arguments<const N: usize>(
        &mut self,
        body: impl FnOnce(&mut Self, [Argument<'_>; N]) -> Result<Value>,
    ) -> Result<Value> {
        let call = self.current();
        let builtin = self.library.builtins[call.builtin as usize];
        let mut values: [Value; N] = self.take_from(call.base);
        let mut positions = 0..;
        let argument =
            |value| Argument { value, call: &call, builtin, position: positions.next().unwrap_or(0) };
        let result = body(self, values.each_mut().map(argument));
        if let Some(place) = values.first_mut().filter(|_| builtin.changes_place()) {
            std::mem::swap(place, &mut self.stack[call.base]);
        }
        result
    }

    /// Calls a function that the current built-in was given.
    #[inline]
    pub fn call<const N: usize>(&mut self, callback: &Callback, arguments: [Value; N]) -> Result<Value> {
        let outer = self.current();
        let call = Call { through: Some(outer.place_of(callback.argument)), count: N, ..outer };
        self.grow(call.base + N)?;
        self.stack[call.base..].iter_mut().zip(arguments).for_each(|(register, value)| register.set(value));
        match callback.function.target {
            Target::Builtin(builtin) => {
                self.budget.check()?;
                with_stack(|| self.call_builtin(builtin, call))
                    .map_err(|error| error.locate(call.place().clone(), "called here"))
            }
            Target::Code(code) => {
                let start = self.enter(&callback.function, &self.program.codes[code as usize], &call)?;
                // The first few levels of callbacks fit the stack that every run starts with.
                let ended =
                    if self.frames.len() < 32 { self.run(start) } else { with_stack(|| self.run(start)) };
                self.frames.pop();
                ended.map(|()| std::mem::take(&mut self.stack[call.base]))
            }
        }
    }

    /// Where the current built-in is called.
    pub fn place(&self) -> &'a Place {
        self.current().place()
    }

    pub fn library(&self) -> &'a Library {
        self.library
    }

    /// How a function of the script is called, for `help`.
    pub fn signature_of(&self, function: &Function) -> String {
        let parameters = match function.target {
            Target::Code(code) => &self.program.codes[code as usize].parameters[..],
            Target::Builtin(builtin) => self.library.builtins[builtin as usize].parameters,
        };
        crate::eval::signature(function.name.as_deref().unwrap_or("fn"), parameters)
    }

    /// Gives a built-in's answer. If an assertion wants the other, it fails with this proof's labels.
    pub fn justify(
        &mut self,
        answer: bool,
        proof: impl FnOnce(&mut Self) -> Result<Diagnostic>,
    ) -> Result<bool> {
        let call = self.current();
        if call.through.is_none() && call.site.asserted == Some(!answer) {
            self.proof = Some(proof(self)?);
        }
        Ok(answer)
    }
}

fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, work)
}
