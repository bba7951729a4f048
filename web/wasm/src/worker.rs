//! The functions that `src/worker/main.ts` provides.

use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::protocol::{Event, to_js};

#[wasm_bindgen(js_namespace = gardnerWorker)]
extern "C" {
    fn event(event: Ts<Event>);

    /// Passes on a file that a script has written.
    pub fn saved(path: &str, bytes: &[u8]);

    pub fn panicked(message: &str);

    /// The time in milliseconds.
    pub fn now() -> f64;
}

pub fn send(message: Event) {
    event(to_js(message));
}
