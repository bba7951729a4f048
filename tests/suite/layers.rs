//! Imports run one way: from higher layers to lower ones, and never in a circle between files.

use std::collections::BTreeSet;

use crate::imports::{Module, imports};

/// The top-level modules, from the bottom up. Those in one layer do not know each other.
const LAYERS: &[&[&str]] = &[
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
    &["cli", "playground"],
];

/// The imports that may close a cycle, because what they model is recursive.
const RECURSIVE: &[(&str, &str)] = &[
    // The machine calls built-ins, and they call back into it.
    ("eval::argument", "eval::machine::call"),
    ("eval::builtin", "eval::machine"),
    ("eval::builtin", "eval::machine::call"),
    // Maps and sets compare their keys, and can be compared themselves.
    ("value::compare", "value::map"),
    ("value::compare", "value::set"),
];

fn layer_of(module: &Module) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module[0].as_str()));
    layer.expect("every top-level module is in LAYERS")
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    let mut upward = Vec::new();
    for (user, all_used) in imports().iter().filter(|(user, _)| !user.is_empty()) {
        let outside = all_used.iter().filter(|used| used.first().is_some_and(|top| *top != user[0]));
        let higher = outside.filter(|used| layer_of(used) >= layer_of(user));
        upward.extend(higher.map(|used| format!("{} uses {}", user.join("::"), used.join("::"))));
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

/// A `mod.rs` may use the files below it, and they may use what it defines. That is not counted as a cycle.
#[test]
fn no_files_import_each_other() {
    let imports = imports();
    let used_by = |user: &Module| -> Vec<&Module> {
        let is_recursive = |used: &Module| RECURSIVE.contains(&(&user.join("::"), &used.join("::")));
        imports[user].iter().filter(|used| !used.starts_with(user) && !is_recursive(used)).collect()
    };
    let mut cycles = BTreeSet::new();
    for start in imports.keys() {
        // Breadth first, to report the shortest way back.
        let (mut paths, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(path) = paths.pop_front() {
            let next = used_by(path[path.len() - 1]);
            if next.contains(&start) {
                let mut names: Vec<String> = path.iter().map(|module| module.join("::")).collect();
                let first = (0..names.len()).min_by_key(|&index| &names[index]).unwrap_or(0);
                names.rotate_left(first);
                cycles.insert(names.join(" -> "));
                break;
            }
            paths.extend(
                next.into_iter().filter(|&used| seen.insert(used)).map(|used| [&path[..], &[used]].concat()),
            );
        }
    }
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn an_import_through_the_crate_root_is_traced_to_its_file() {
    let module = |path: &str| path.split("::").map(String::from).collect::<Module>();
    // `limits` says `use crate::Fault`.
    assert!(imports()[&module("limits")].contains(&module("fault")));
}
