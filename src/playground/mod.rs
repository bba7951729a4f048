//! The interpreter as the browser playground drives it. This is not part of the public API.
//!
//! Results and events are JSON, with the types that `web/src/protocol.ts` declares.

mod events;
mod files;
mod host;
mod player;
mod services;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use gardner_puzzle::Solver;

pub use self::events::Emit;
use self::events::Events;
use self::files::Files;
use self::host::PageHost;
use self::player::Players;
pub use self::player::Viewport;
pub use self::services::Services;
use crate::eval::{Interpreter, World};
use crate::host::{Capture, Disk, FileSystem, MemoryFiles};
use crate::source::{Result, Severity, Source};
use crate::stdlib::LIBRARY;
use crate::suite;
use crate::value::Value;

/// The variable that holds the last value.
const LAST: &str = "_";

/// How to run a script or an entry.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Standard input.
    pub input: &'a str,
    /// Whether values may be shown as images.
    pub pictures: bool,
    /// The width that diagnostics are wrapped to.
    pub columns: usize,
}

/// An interpreter, its files, and the animations that it has started.
pub struct Playground {
    emit: Emit,
    files: MemoryFiles,
    interpreter: Interpreter,
    players: Rc<RefCell<Players>>,
    /// The text in the editor when it last ran.
    script: Arc<Source>,
    entries: usize,
}

/// Sets the clock, since WebAssembly has none.
#[cfg(target_family = "wasm")]
pub fn set_clock(now: fn() -> std::time::Duration) {
    gardner_base::clock::set_source(now);
}

impl Playground {
    /// A playground with no files, which sends its output to `emit`.
    pub fn new(emit: Emit) -> Playground {
        let mut playground = Playground {
            emit,
            files: MemoryFiles::default(),
            interpreter: Interpreter::new(&LIBRARY, World::new(Capture::default())),
            players: Rc::default(),
            script: Source::new("", ""),
            entries: 0,
        };
        playground.reset("", "");
        playground
    }

    /// Adds, replaces or removes a file.
    pub fn set_file(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        let path = self.files.canonical(Path::new(path));
        match bytes {
            Some(bytes) => self.files.contents().insert(path, bytes),
            None => self.files.contents().remove(&path),
        };
    }

    /// Runs a script with no variables from before, and gives its exit status.
    pub fn run(&mut self, name: &str, text: &str, options: Options<'_>) -> u8 {
        self.reset(name, text);
        self.execute(&Arc::clone(&self.script), options)
    }

    /// Runs a script's named tests, and gives 0 if they all pass.
    pub fn test(&mut self, name: &str, text: &str, options: Options<'_>) -> u8 {
        self.reset(name, text);
        let streams = Capture::default();
        streams.0.borrow_mut().input = options.input.into();
        self.interpreter.world.host = Box::new(streams.clone());
        let mut results = Vec::new();
        let top =
            suite::run(&mut self.interpreter, &streams, &self.script, &mut |result| results.push(result));
        results.insert(0, top);
        let events = self.events(options);
        streams.0.borrow().warnings.iter().for_each(|warning| events.diagnostic(warning));
        results.iter().for_each(|result| events.test(result));
        results.iter().any(|result| !result.passed()).into()
    }

    /// Runs an entry at the prompt, with the variables so far.
    pub fn enter(&mut self, entry: &str, options: Options<'_>) -> u8 {
        self.entries += 1;
        self.interpreter.world.is_interactive = true;
        self.execute(&Source::new(format!("<entry {}>", self.entries), entry), options)
    }

    /// Moves an animation to a frame, and describes that.
    pub fn frame(&mut self, animation: u32, number: u64) -> Result<String, String> {
        self.players.borrow_mut().frame(animation, number).map_err(|error| error.to_string())
    }

    /// A part of the pattern that an animation was last moved to.
    pub fn cells(&self, animation: u32, viewport: &Viewport<'_>) -> Result<Vec<u8>, String> {
        self.players.borrow().cells(animation, viewport).map_err(|error| error.to_string())
    }

    /// The editor's services, which see this playground's files.
    pub fn services(&self) -> Services {
        Services(self.files.clone())
    }

    fn reset(&mut self, name: &str, text: &str) {
        let mut world = World::new(Capture::default());
        world.disk = Some(Disk::new(Files { memory: self.files.clone(), emit: self.emit }));
        // A time limit makes busy code read the clock, which is the worker's chance to send output that it has held back.
        world.budget =
            events::with_progress(world.budget.with_timeout(Duration::from_secs(1 << 30)), self.emit);
        // There is no cache folder, so the solver's tables pass from run to run.
        *world.kept() = self.interpreter.world.kept::<Option<Solver>>().take();
        self.interpreter = Interpreter::new(&LIBRARY, world);
        self.interpreter.set(LAST, Value::None);
        self.players.borrow_mut().clear();
        (self.script, self.entries) = (Source::new(name, text), 0);
    }

    fn events(&self, options: Options<'_>) -> Events {
        Events { emit: self.emit, script: Arc::clone(&self.script), columns: options.columns }
    }

    fn execute(&mut self, source: &Arc<Source>, options: Options<'_>) -> u8 {
        let players = options.pictures.then(|| Rc::clone(&self.players));
        self.interpreter.world.host = Box::new(PageHost::new(self.events(options), options.input, players));
        let ended = self.interpreter.run(source);
        self.conclude(ended, options)
    }

    fn conclude(&mut self, ended: Result<Value>, options: Options<'_>) -> u8 {
        match ended {
            Ok(Value::None) => {}
            Ok(value) => self.interpreter.set(LAST, value),
            Err(error) => {
                if let Severity::Exit(status) = error.severity() {
                    return status;
                }
                self.events(options).diagnostic(&error);
                return 1;
            }
        }
        0
    }
}
