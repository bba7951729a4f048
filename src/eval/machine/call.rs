//! Calls: of a script's functions, of built-ins, and from a built-in back into the script.

use std::rc::Rc;

use super::{Context, Position};
use crate::eval::code::{Bytecode, Op, Register, Site};
use crate::eval::{Argument, Builtin, Callback};
use crate::limits::{self, Limit};
use crate::source::{Diagnostic, Location, Result};
use crate::value::{Function, Target, Value};

/// A callback starts a nested run. If less native stack than this is left, it gets a new segment.
const STACK_MARGIN: usize = 1 << 20;
const STACK_SEGMENT: usize = 8 << 20;

/// A call under way.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub(super) site: &'a Site,
    /// For a callback, the argument of the written call that gave the function.
    pub(super) through: Option<&'a Location>,
    /// The op that made the written call.
    pub(super) from: Position,
    /// The arguments' first slot on the stack, and how many there are.
    pub(super) base: usize,
    pub(super) count: usize,
}

impl<'a> Call<'a> {
    pub fn place(&self) -> &'a Location {
        self.through.unwrap_or(&self.site.place)
    }

    /// Which of the written arguments a parameter was given.
    pub fn argument_for(&self, position: usize, name: &str) -> Option<usize> {
        let positional = self.site.arguments.len() - self.site.names.len();
        let named =
            self.site.names.iter().position(|(given, _)| given == name).map(|index| positional + index);
        named.or((position < positional).then_some(position)).filter(|_| self.through.is_none())
    }

    /// The call of a function that was given as one of this call's arguments.
    pub fn through(&self, argument: Option<usize>) -> Call<'a> {
        Call { through: Some(self.place_of(argument)), ..*self }
    }

    /// Where an argument is written or, failing that, the call.
    pub fn place_of(&self, argument: Option<usize>) -> &'a Location {
        argument.map_or(self.place(), |argument| &self.site.arguments[argument])
    }
}

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn written_call(&self, at: Position, first: Register, site: u32) -> Call<'a> {
        let site = &self.program.sites[site as usize];
        Call { site, through: None, from: at, base: at.slot(first), count: site.arguments.len() }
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
                Target::Bytecode(code) => self.enter(function, &self.program.codes[code as usize], &call),
                Target::Builtin(builtin) => {
                    let result = self.call_builtin(builtin, &call)?;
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
    #[inline(always)]
    fn enter(&mut self, function: &Rc<Function>, code: &Bytecode, call: &Call<'_>) -> Result<Position> {
        self.budget.check()?;
        if self.frames.len() >= limits::CALL_DEPTH {
            return Err(Limit::CallDepth.into());
        }
        self.grow(call.base + code.registers as usize)?;
        if call.count != code.parameters.len() || call.through.is_none() && !call.site.names.is_empty() {
            self.arrange(call, code.name.as_deref(), &code.parameters)?;
        }
        if code.recursive || code.captures > 0 {
            self.hand_over_captures(function, code, call.base + code.parameters.len());
        }
        self.frames.push(call.from);
        Ok(Position { address: code.start as usize, base: call.base })
    }

    fn hand_over_captures(&mut self, function: &Rc<Function>, code: &Bytecode, first: usize) {
        for (index, captured) in function.captures.iter().enumerate() {
            self.stack[first + index].set(captured.copied());
        }
        if code.recursive {
            self.stack[first + function.captures.len()].set(Value::Function(Rc::clone(function)));
        }
    }

    #[inline]
    pub(super) fn call_builtin(&mut self, index: u32, call: &Call<'_>) -> Result<Value> {
        let builtin = self.library.builtins[index as usize];
        self.grow(call.base + builtin.parameters.len())?;
        self.arrange(call, Some(builtin.name), builtin.parameters)?;
        self.asserted = call.site.asserted.filter(|_| call.through.is_none());
        let outer = std::mem::replace(&mut self.calling, call.from.address);
        let result = (builtin.run)(self, call, builtin);
        self.calling = outer;
        result
    }

    /// Hands a built-in its arguments, one for each parameter.
    #[inline(always)]
    pub fn with_arguments<const N: usize>(
        &mut self,
        call: &Call<'_>,
        builtin: &'static Builtin,
        body: impl FnOnce(&mut Self, [Argument<'_>; N]) -> Result<Value>,
    ) -> Result<Value> {
        let mut values: [Value; N] = self.take_from(call.base);
        let mut each = values.iter_mut();
        let argument = |position| Argument {
            value: each.next().expect("there is a value for each"),
            call,
            builtin,
            position,
        };
        let result = body(self, std::array::from_fn(argument));
        if let Some(place) = values.first_mut().filter(|_| builtin.changes_place()) {
            self.stack[call.base].set(std::mem::take(place));
        }
        values.iter_mut().for_each(|value| value.set(Value::None));
        std::mem::forget(values);
        result
    }

    /// Calls a function that the current built-in was given.
    #[inline(always)]
    pub fn call<const N: usize>(&mut self, callback: &Callback<'_>, arguments: [Value; N]) -> Result<Value> {
        let call = &Call { count: N, ..callback.call };
        self.grow(call.base + N)?;
        for (index, value) in arguments.into_iter().enumerate() {
            self.stack[call.base + index].set(value);
        }
        let code = match callback.function.target {
            Target::Bytecode(code) => code,
            Target::Builtin(builtin) => return self.call_back_builtin(builtin, call),
        };
        let start = self.enter(callback.function, &self.program.codes[code as usize], call)?;
        // The first few levels of callbacks fit the stack that every run starts with.
        let ended = if self.frames.len() < 32 { self.run(start) } else { self.run_with_stack(start) };
        self.frames.pop();
        ended.map(|()| std::mem::take(&mut self.stack[call.base]))
    }

    #[inline(never)]
    fn call_back_builtin(&mut self, builtin: u32, call: &Call<'_>) -> Result<Value> {
        self.budget.check()?;
        with_stack(|| self.call_builtin(builtin, call))
            .map_err(|error| error.locate(call.place().clone(), "called here"))
    }

    #[inline(never)]
    fn run_with_stack(&mut self, start: Position) -> Result<()> {
        with_stack(|| self.run(start))
    }

    /// Where the current built-in is called.
    pub fn place(&self) -> &'a Location {
        match self.program.ops[self.calling] {
            Op::Call { site, .. }
            | Op::CallGlobal { site, .. }
            | Op::CallBuiltin { site, .. }
            | Op::Change { site, .. } => &self.program.sites[site as usize].place,
            _ => unreachable!("only a built-in asks, while it is being called"),
        }
    }

    /// How a function of the script is called, for `help`.
    pub fn signature_of(&self, function: &Function) -> String {
        let parameters = match function.target {
            Target::Bytecode(code) => &self.program.codes[code as usize].parameters[..],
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
        if self.asserted == Some(!answer) {
            self.proof = Some(proof(self)?);
        }
        Ok(answer)
    }
}

fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, work)
}
