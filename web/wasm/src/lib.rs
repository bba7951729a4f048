//! Exports [`gardner::playground`] to JavaScript. `src/worker/main.ts` is the other side.

#![cfg(target_family = "wasm")]

use std::time::Duration;

use gardner::playground::{self, Options, Services, Viewport};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = gardnerEvent)]
    fn emit(json: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = gardnerPanic)]
    fn report_panic(message: &str);

    #[wasm_bindgen(js_name = gardnerNow)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct Playground(playground::Playground);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript calls it")]
    pub fn new() -> Playground {
        std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
        playground::set_clock(|| Duration::from_secs_f64(now() / 1e3));
        Playground(playground::Playground::new(emit))
    }

    pub fn set_file(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.0.set_file(path, bytes);
    }

    pub fn run(&mut self, name: &str, text: &str, input: &str, pictures: bool, columns: usize) -> u8 {
        self.0.run(name, text, Options { input, pictures, columns })
    }

    pub fn test(&mut self, name: &str, text: &str, input: &str, columns: usize) -> u8 {
        self.0.test(name, text, Options { input, pictures: false, columns })
    }

    pub fn enter(&mut self, entry: &str, input: &str, pictures: bool, columns: usize) -> u8 {
        self.0.enter(entry, Options { input, pictures, columns })
    }

    pub fn frame(&mut self, animation: u32, number: f64) -> Result<String, String> {
        self.0.frame(animation, number as u64)
    }

    pub fn cells(
        &self,
        animation: u32,
        x: &str,
        y: &str,
        scale: usize,
        columns: usize,
        rows: usize,
    ) -> Result<Vec<u8>, String> {
        self.0.cells(animation, &Viewport { corner: [x, y], scale, columns, rows })
    }

    pub fn highlight(&self, name: &str, text: &str) -> String {
        self.0.services().highlight(name, text)
    }

    pub fn problems(&self, name: &str, text: &str) -> String {
        self.0.services().problems(name, text)
    }

    pub fn hover(&self, name: &str, text: &str, cursor: usize) -> String {
        self.0.services().hover(name, text, cursor)
    }

    pub fn complete(&self, name: &str, text: &str, cursor: usize) -> String {
        self.0.services().complete(name, text, cursor)
    }

    pub fn format(&self, name: &str, text: &str) -> String {
        self.0.services().format(name, text)
    }

    pub fn reference() -> String {
        Services::reference()
    }
}
