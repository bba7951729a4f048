//! Imports run one way.

use crate::support::{files, read, root};

/// The top-level modules, from the bottom up. Those in one layer do not know each other.
const LAYERS: [&[&str]; 14] = [
    &["code", "clock", "pages", "permutation", "wording"],
    &["workers"],
    &["fault"],
    &["budget", "limits"],
    &["puzzle", "timeline", "life"],
    &["picture"],
    &["source"],
    &["syntax"],
    &["value"],
    &["host"],
    &["eval"],
    &["stdlib"],
    &["suite"],
    &["session", "editor"],
    &["cli"],
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn a_module_uses_only_those_below_it() {
    for file in files("src", "rs").iter().filter(|file| !file.ends_with("tests.rs")) {
        let path = file.strip_prefix(root().join("src")).expect("it was found there").with_extension("");
        let module = path.iter().next().and_then(|name| name.to_str()).unwrap_or_default();
        let Some(layer) = layer_of(module) else { continue };
        for rest in read(file).split("crate::").skip(1) {
            let named = if rest.starts_with('{') { rest.split('}').next() } else { rest.split("::").next() };
            for used in named
                .unwrap_or_default()
                .split(['{', ',', ';'])
                .filter_map(|item| item.trim().split("::").next())
            {
                assert!(
                    used == module || layer_of(used).is_none_or(|other| other < layer),
                    "{file:?} uses {used}"
                );
            }
        }
    }
}
