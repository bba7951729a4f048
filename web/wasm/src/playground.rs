//! Runs scripts, tests and entries.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use gardner::frontend::{Console, Ending, FileSystem, Frontend, MemoryFiles};
use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::Files;
use crate::page::{self, Page};
use crate::protocol::{Frame, Options, Outcome, Script, Viewport, from_js, to_js};
use crate::worker;

/// An interpreter, its files, and the animations that it has started.
#[wasm_bindgen]
pub struct Playground {
    pub(crate) files: MemoryFiles,
    page: Rc<Page>,
    console: Console,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Playground {
        std::panic::set_hook(Box::new(|panic| worker::panicked(&panic.to_string())));
        gardner_base::clock::set_source(|| Duration::from_secs_f64(worker::now() / 1e3));
        let (files, page) = (MemoryFiles::default(), Rc::<Page>::default());
        let mut console = Console::new(page.clone(), page::budget());
        console.set_files(Files::around("", &files));
        Playground { files, page, console }
    }

    /// Adds, replaces or removes a file.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&self, path: &str, bytes: Option<Vec<u8>>) {
        let path = self.files.canonical(Path::new(path));
        match bytes {
            Some(bytes) => self.files.contents().insert(path, bytes),
            None => self.files.contents().remove(&path),
        };
    }

    /// Runs a script with no variables from before.
    pub fn run(&mut self, script: Ts<Script>, options: Ts<Options>) -> Ts<Outcome> {
        let Script { name, text } = self.open(script);
        self.perform(options, |console| console.run(&name, &text))
    }

    /// Runs a script's named tests.
    pub fn test(&mut self, script: Ts<Script>, options: Ts<Options>) -> Ts<Outcome> {
        let Script { name, text } = self.open(script);
        self.perform(options, |console| console.test(&name, &text))
    }

    /// Runs an entry at the prompt, with the variables so far.
    pub fn enter(&mut self, entry: &str, options: Ts<Options>) -> Ts<Outcome> {
        self.perform(options, |console| console.enter(entry))
    }

    /// Moves an animation to a frame.
    pub fn frame(&self, animation: u32, number: f64) -> Result<Ts<Frame>, String> {
        self.page.players.borrow_mut().frame(animation, number as u64).map(to_js).map_err(|it| it.to_string())
    }

    /// A byte for each square of the last frame, row by row: its state at scale 0, and otherwise its density.
    pub fn cells(&self, animation: u32, viewport: Ts<Viewport>) -> Result<Vec<u8>, String> {
        self.page.players.borrow().cells(animation, from_js(viewport)).map_err(|it| it.to_string())
    }

    /// A few of an animation's frames, as text.
    pub fn stills(&self, animation: u32) -> Result<String, String> {
        self.page.players.borrow().stills(animation).map_err(|it| it.to_string())
    }

    fn open(&mut self, script: Ts<Script>) -> Script {
        let script = from_js(script);
        self.page.open(&script);
        self.console.set_files(Files::around(&script.name, &self.files));
        script
    }

    fn perform(&mut self, options: Ts<Options>, work: impl FnOnce(&mut Console) -> Ending) -> Ts<Outcome> {
        self.page.begin(from_js(options));
        let status = work(&mut self.console).inspect_err(|error| self.page.warn(error)).unwrap_or(1);
        to_js(Outcome { status, code: self.console.code().into() })
    }
}
