//! Calls: of a script's functions, of built-ins, and from a built-in back into the script.

use std::mem;

use gardner_base::Code;
use gardner_base::limits::{self, Limit};

use super::{Context, Position};
use crate::eval::bytecode::{CallSite, Prototype};
use crate::eval::site::Arguments;
use crate::eval::{Argument, Builtin, Callback};
use crate::source::{Diagnostic, Location, Result, Severity};
use crate::value::{EntryPoint, Function, Target, Value};

/// A callback starts a nested run. If less native stack than this is left, it gets a new segment.
const STACK_MARGIN: usize = 1 << 20;
const STACK_SEGMENT: usize = 8 << 20;

/// So many levels of callbacks fit the stack that every run starts with.
const SHALLOW: usize = 32;

/// A call under way.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub(in crate::eval) given: Arguments<'a>,
    /// The op that made the written call.
    pub(super) from: Position,
    /// The arguments' first slot on the stack.
    pub(super) base: usize,
}

impl<'a> Call<'a> {
    /// The call of a function that was given as one of this call's arguments.
    pub fn through(&self, argument: Option<usize>) -> Call<'a> {
        Call { given: Arguments { through: Some(self.given.place_of(argument)), ..self.given }, ..*self }
    }
}

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn written_call(&self, at: Position) -> (&'a CallSite, Call<'a>) {
        let site = self.chunk(at).code.call_at(at.address);
        (site, Call { given: site.site.written(), from: at, base: at.slot(site.first) })
    }

    /// Makes a written call of any value, and gives the next op.
    pub(super) fn call_value(&mut self, at: Position, callee: &Value) -> Result<Position> {
        let (site, call) = self.written_call(at);
        let written = || site.site.place.source.at(site.site.callee);
        let result = match callee {
            Value::Function(function) => match &function.target {
                Target::Bytecode(entry) => return self.enter(function, entry, &call),
                &Target::Builtin(builtin) => self.call_builtin(builtin, &call, site.asserted)?,
                Target::Host => self.call_host(function, &call)?,
            },

            other => return Err(other.mismatch("a call", "a function").label(written(), other.introduced())),
        };
        self.stack[call.base - 1].set(result);
        Ok(at.next())
    }

    pub(super) fn prototype(&self, entry: &EntryPoint) -> &'a Prototype {
        &self.program.chunks[entry.chunk as usize].code.prototypes[entry.prototype as usize]
    }

    /// Sets up a function's frame, which starts just below the arguments, and gives its first op.
    #[inline(always)]
    fn enter(&mut self, function: &Function, entry: &EntryPoint, call: &Call<'_>) -> Result<Position> {
        self.budget.check()?;
        if self.frames.len() >= limits::CALL_DEPTH {
            return Err(Limit::CallDepth.into());
        }
        if self.program.chunk_of(entry).is_none() {
            return Err(foreign_function());
        }
        let base = call.base - 1;
        self.grow(base + entry.registers as usize)?;
        if call.given.arity() != entry.arity {
            let prototype = self.prototype(entry);
            self.bind_arguments(call, prototype.name.as_deref(), &prototype.parameters)?;
        }
        if entry.needs_itself {
            self.stack[base].set(function.clone().into());
        }
        self.frames.push(call.from);
        Ok(Position { chunk: entry.chunk, address: entry.address, base })
    }

    /// Calls the built-in that the compiler found for a site.
    #[inline]
    pub(super) fn call_builtin_at(&mut self, site: &CallSite, call: &Call<'_>) -> Result<Value> {
        if !site.is_bound {
            return self.call_builtin(site.builtin, call, site.asserted);
        }
        let builtin = self.library.builtins[site.builtin as usize];
        self.grow(call.base + builtin.parameters.len())?;
        self.leave_out(call, builtin.parameters.len());
        self.run_builtin(builtin, call, site.asserted)
    }

    fn call_builtin(&mut self, index: u32, call: &Call<'_>, asserted: Option<bool>) -> Result<Value> {
        let builtin = self.library.builtins[index as usize];
        self.grow(call.base + builtin.parameters.len())?;
        self.bind_arguments(call, Some(builtin.name), builtin.parameters)?;
        self.run_builtin(builtin, call, asserted)
    }

    #[inline(always)]
    fn run_builtin(
        &mut self,
        builtin: &'static Builtin,
        call: &Call<'_>,
        asserted: Option<bool>,
    ) -> Result<Value> {
        for (argument, parameter) in self.stack[call.base..].iter_mut().zip(builtin.parameters) {
            if matches!(argument, Value::Lazy(_)) && !parameter.lazy {
                argument.force(&self.world.budget)?;
            }
        }
        let outer = (self.calling, self.asserted);
        (self.calling, self.asserted) = (call.from, asserted);
        let result = (builtin.run)(self, call, builtin);
        (self.calling, self.asserted) = outer;
        result
    }

    fn call_host(&mut self, function: &Function, call: &Call<'_>) -> Result<Value> {
        let function_name = function.name.as_deref();
        let function = function.host.as_ref().ok_or_else(needs_main_thread)?;
        if let Some((_, name)) = call.given.names().first() {
            return Err(Diagnostic::new(Code::Arguments, "this function takes no named arguments")
                .label(call.given.site.place.source.at(*name), "remove the name"));
        }
        call.given.check_in_out(function_name, &[])?;
        let mut arguments: Vec<Value> =
            self.stack[call.base..][..call.given.count].iter_mut().map(mem::take).collect();
        arguments.iter_mut().try_for_each(|argument| argument.force(&self.budget))?;
        function(&arguments)
            .map_err(|why| Diagnostic::new(Code::Failure, why).label(call.given.place().clone(), "here"))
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
            self.stack[call.base].set(mem::take(place));
        }
        values.iter_mut().for_each(Value::release);
        mem::forget(values);
        result
    }

    /// Calls a function that the current built-in was given.
    #[inline(always)]
    pub fn call<const N: usize>(&mut self, callback: &Callback<'_>, arguments: [Value; N]) -> Result<Value> {
        let (given, base) = (Arguments { count: N, ..callback.call.given }, callback.call.base + 1);
        let call = &Call { given, base, ..callback.call };
        self.grow(call.base + N)?;
        let mut arguments = mem::ManuallyDrop::new(arguments);
        for (register, value) in self.stack[call.base..][..N].iter_mut().zip(&mut *arguments) {
            register.set(value.take());
        }
        self.call_back(callback.function, call)
    }

    #[inline(always)]
    fn call_back(&mut self, function: &Function, call: &Call<'_>) -> Result<Value> {
        let Target::Bytecode(entry) = &function.target else {
            return self.call_back_native(function, call);
        };
        let start = self.enter(function, entry, call)?;
        let ended = if self.frames.len() < SHALLOW { self.run(start) } else { self.run_with_stack(start) };
        self.frames.pop();
        self.probe.iter().for_each(|probe| probe.set(call.from.chunk, call.from.address));
        ended.map(|()| self.stack[start.base].take())
    }

    #[inline(never)]
    fn call_back_native(&mut self, function: &Function, call: &Call<'_>) -> Result<Value> {
        self.budget.check()?;
        let result = with_stack(|| match function.target {
            Target::Builtin(builtin) => self.call_builtin(builtin, call, None),
            Target::Host => self.call_host(function, call),
            Target::Bytecode(_) => unreachable!("bytecode is not native"),
        });
        result.map_err(|error| error.locate(call.given.place().clone(), "called here"))
    }

    #[inline(never)]
    fn run_with_stack(&mut self, start: Position) -> Result<()> {
        if self.deep_callbacks == limits::CALLBACK_DEPTH {
            return Err(Limit::CallbackDepth.into());
        }
        self.deep_callbacks += 1;
        let ended = with_stack(|| self.run(start));
        self.deep_callbacks -= 1;
        ended
    }

    /// Where the current built-in is called.
    pub fn place(&self) -> &'a Location {
        &self.written_call(self.calling).0.site.place
    }

    /// How a function of the script is called, for `help`.
    pub fn signature_of(&self, function: &Function) -> String {
        let name = function.name.as_deref().unwrap_or("fn");
        match &function.target {
            Target::Bytecode(entry) if self.program.chunk_of(entry).is_some() => {
                crate::eval::signature(name, &self.prototype(entry).parameters)
            }
            &Target::Builtin(builtin) => {
                crate::eval::signature(name, self.library.builtins[builtin as usize].parameters)
            }
            _ => format!("{name}(…)"),
        }
    }
}

/// Stops an item of `parallel_map` that a worker cannot finish. It is then run again, so no script sees this.
pub(super) fn needs_main_thread() -> Diagnostic {
    Diagnostic::new(Code::Interrupted, "this needs the main thread").with_severity(Severity::Fatal)
}

#[cold]
fn foreign_function() -> Diagnostic {
    Diagnostic::new(Code::InvalidValue, "this function belongs to another session")
        .help("run the script that defines it in this session too")
}

fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, work)
}
