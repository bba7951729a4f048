//! Runs scripts: resolves their names, compiles them to register bytecode, and executes that.

mod argument;
mod builtin;
mod bytecode;
mod compile;
mod embedding;
mod machine;
mod named_test;
mod probe;
#[cfg(feature = "cli")]
mod profile;
pub(crate) mod resolve;
mod site;
#[cfg(test)]
mod tests;
mod world;

use std::rc::Rc;
use std::sync::Arc;

pub(crate) use self::argument::{
    Arg, Argument, Blame, Callback, FromArgument, Omissible, Rest, Returned, Unforced,
};
pub(crate) use self::builtin::{
    Builtin, Intrinsic, Library, Parameter, Passing, Prepared, Restore, Shortcut, signature,
};

use self::bytecode::Program;
use self::compile::GlobalsAtExit;
use self::embedding::Trampolines;
use self::machine::Memory;
pub(crate) use self::machine::{Call, Context, Setup};
pub(crate) use self::named_test::{TestCase, TestKind, TestObserver};
use self::resolve::{Definition, Globals, Module, Purpose, Usage};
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
    memory: Memory,
    usages: Vec<Usage>,
    trampolines: Trampolines,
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
            memory: Memory::default(),
            usages: Vec::new(),
            trampolines: Trampolines::default(),
        }
    }

    /// Looks a script over. Nothing is run or kept.
    pub fn analyse(&mut self, source: &Arc<Source>) -> Analysis {
        self.resolve(source, Purpose::Check)
    }

    fn resolve(&mut self, source: &Arc<Source>, purpose: Purpose) -> Analysis {
        let mut globals = self.globals.clone();
        globals.purpose = purpose;
        let (module, diagnostics) =
            with_stack(|| resolve::resolve(source, self.library, &mut self.world, &mut globals));
        Analysis { module, globals, diagnostics }
    }

    /// Runs a script, and gives the last value that it printed at the top level.
    pub fn run(&mut self, source: &Arc<Source>) -> Result<Value> {
        let _watch = self.world.budget.watch();
        self.start(source, GlobalsAtExit::Kept, None)
    }

    /// The same for a script whose variables nobody looks at afterwards, so that each can give up its value early.
    #[cfg(feature = "cli")]
    pub fn run_last(&mut self, source: &Arc<Source>) -> Result<Value> {
        let _watch = self.world.budget.watch();
        self.start(source, GlobalsAtExit::Dropped, None)
    }

    /// Runs a script with its named tests. The caller watches the budget.
    pub fn run_tests(&mut self, source: &Arc<Source>, observer: &mut dyn TestObserver) -> Result<Value> {
        self.start(source, GlobalsAtExit::Kept, Some(observer))
    }

    fn start(
        &mut self,
        source: &Arc<Source>,
        at_exit: GlobalsAtExit,
        observer: Option<&mut dyn TestObserver>,
    ) -> Result<Value> {
        let purpose = match observer {
            _ if self.world.is_interactive => Purpose::Prompt,
            Some(_) => Purpose::Test,
            None => Purpose::Run,
        };
        with_stack(|| {
            let analysis = self.resolve(source, purpose);
            self.run_resolved(analysis, at_exit, observer)
        })
    }

    fn run_resolved(
        &mut self,
        Analysis { module, globals, diagnostics }: Analysis,
        at_exit: GlobalsAtExit,
        observer: Option<&mut dyn TestObserver>,
    ) -> Result<Value> {
        if let Some(error) = diagnostics.iter().find(|found| !found.is_warning()) {
            return Err(error.clone());
        }
        diagnostics.iter().for_each(|warning| self.world.host.warn(warning));
        self.globals = globals;
        let module = module.expect("a script without errors has been parsed");
        let chunk = self.program.free_unused();
        self.program.chunks[chunk as usize] =
            compile::compile(&module, chunk, self.library, &self.globals, at_exit);
        drop(module);
        self.memory.stack.resize(self.globals.slots.len(), Value::Unset);
        let ended =
            machine::run(&self.program, chunk, self.library, &mut self.world, &mut self.memory, observer);
        let code = Rc::downgrade(&self.program.chunks[chunk as usize].count);
        self.usages.push(Usage { code, slots: std::mem::take(&mut self.globals.used) });
        self.globals.release_unreachable(&mut self.memory.stack, &mut self.usages);
        if at_exit == GlobalsAtExit::Kept {
            self.memory.upvalues.collect();
        }
        ended.map_err(|error| self.globals.explain_awaited(error))
    }

    /// The top-level variables that can be named, oldest first.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.globals.names().into_iter().map(|(name, slot)| (name, &self.memory.stack[slot]))
    }

    /// How a top-level function was written, unless something assigns to its name.
    pub fn definition(&self, name: &str) -> Option<&Arc<Definition>> {
        let global = &self.globals.slots[self.globals.slot_of(name)?];
        global.definition.as_ref().filter(|_| !global.changed)
    }

    /// Each import's alias, with the names behind it.
    #[cfg(feature = "cli")]
    pub fn aliases(&self) -> Vec<(String, Vec<String>)> {
        self.globals.aliases()
    }

    /// Sets a top-level variable, making it if need be.
    pub fn set(&mut self, name: &str, value: Value) {
        match self.globals.slot_of(name) {
            Some(slot) => self.memory.stack[slot] = value,
            None => {
                self.globals.define(Source::new("<host>", name).whole());
                self.memory.stack.push(value);
            }
        }
    }
}

/// Does work that recurses as deeply as a script is nested.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, 2 * STACK_NEEDED, work)
}
