//! `bindgen MODULE FOLDER` does what `wasm-bindgen --target web` does.
//!
//! Building it from the workspace keeps its version equal to the library's, and leaves nothing to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE FOLDER".into()) };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name("gardner")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?)
}
