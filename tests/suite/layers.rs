//! The language's modules import only from those below them. Between crates, Cargo sees to that.

use crate::support::{files, read, root};

/// The top-level modules, from the bottom up.
const LAYERS: &[&str] = &[
    "source", "syntax", "value", "host", "eval", "stdlib", "suite", "session", "editor", "prompt",
    "frontend", "bindings", "cli",
];

#[test]
fn a_module_uses_only_the_layers_below_it() {
    let mut upward = Vec::new();
    for (index, layer) in LAYERS.iter().enumerate() {
        let files = files(&format!("src/{layer}"), "rs");
        assert!(!files.is_empty(), "`{layer}` is no longer a module");
        for file in &files {
            let name = file.strip_prefix(root()).unwrap().display().to_string();
            let text = read(file);
            let product =
                if name.contains("tests") { "" } else { text.split("\nmod tests {").next().unwrap() };
            let used =
                LAYERS[index + 1..].iter().filter(|above| product.contains(&format!("crate::{above}")));
            upward.extend(used.map(|above| format!("{name} uses {above}")));
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}
