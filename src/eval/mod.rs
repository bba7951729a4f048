//! Runs scripts: resolves their names, compiles them to register bytecode, and executes that.

mod argument;
mod builtin;
mod code;
mod compile;
mod machine;
pub(crate) mod resolve;
#[cfg(test)]
mod tests;
mod world;

use std::sync::Arc;

pub(crate) use self::argument::{Arg, Argument, Blame, Callback, FromArgument, Outcome, Rest};
pub(crate) use self::builtin::{Builtin, Library, Parameter, Passing, Prepared, Template, signature};
use self::code::Program;
pub(crate) use self::machine::{Call, Context};
use self::resolve::{Globals, Module};
pub(crate) use self::world::{World, folder_of};
use crate::source::{Diagnostic, Result, Source};
use crate::value::Value;

/// The native stack that parsing and compiling may need at the nesting limit, with room to spare.
const STACK_NEEDED: usize = 6 << 20;

/// Runs one script after another, each with the top-level names of those before it.
pub(crate) struct Interpreter {
    pub world: World,
    library: &'static Library,
    program: Program,
    globals: Globals,
    /// The value of each global.
    values: Vec<Value>,
}

/// What can be known of a script without running it.
pub(crate) struct Analysis {
    /// `None` after a syntax error.
    pub module: Option<Module>,
    pub globals: Globals,
    /// The errors and warnings, in order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Interpreter {
    pub fn new(library: &'static Library, world: World) -> Interpreter {
        Interpreter {
            world,
            library,
            program: Program::default(),
            globals: Globals::default(),
            values: Vec::new(),
        }
    }

    /// Looks a script over. Nothing is run or kept.
    pub fn analyse(&mut self, source: &Arc<Source>) -> Analysis {
        let mut globals = self.globals.clone();
        let (module, diagnostics) =
            with_stack(|| resolve::resolve(source, self.library, &mut self.world, &mut globals));
        Analysis { module, globals, diagnostics }
    }

    /// Runs a script, and gives the last value that it printed at the top level.
    pub fn run(&mut self, source: &Arc<Source>) -> Result<Value> {
        let _watch = self.world.budget.watch();
        with_stack(|| {
            let Analysis { module, globals, diagnostics } = self.analyse(source);
            if let Some(error) = diagnostics.iter().find(|found| !found.is_warning()) {
                return Err(error.clone());
            }
            diagnostics.iter().for_each(|warning| self.world.host.warn(warning));
            self.globals = globals;
            self.execute(module.expect("a script without errors has been parsed"))
        })
    }

    fn execute(&mut self, module: Module) -> Result<Value> {
        let globals = self.globals.slots.len();
        let (start, registers) = compile::compile(&mut self.program, self.library, &module, globals as u32);
        drop(module);
        self.values.resize(globals, Value::Unset);
        self.values.resize(registers as usize + 1, Value::None);
        let ended = machine::run(&self.program, self.library, &mut self.world, &mut self.values, start);
        self.values.truncate(globals);
        self.globals.settle(&mut self.values);
        ended
    }

    /// The top-level variables that can be named, oldest first.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.globals.names().into_iter().map(|(name, slot)| (name, &self.values[slot]))
    }

    /// Sets a top-level variable, making it if need be.
    pub fn set(&mut self, name: &str, value: Value) {
        match self.globals.slot_of(name) {
            Some(slot) => self.values[slot] = value,
            None => {
                self.globals.define(Source::new("<host>", name).whole());
                self.values.push(value);
            }
        }
    }
}

/// Does work that recurses as deeply as a script is nested.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, 2 * STACK_NEEDED, work)
}
