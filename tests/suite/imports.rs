//! Finds which of the crate's files use which, by reading their paths and following re-exports.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{files, read, root};

/// A path from the crate's root.
pub type Module = Vec<String>;

/// For each file outside the unit tests, the files that define the items it names.
pub fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let texts: BTreeMap<Module, String> =
        files("src", "rs").iter().filter_map(|file| product_code(file)).collect();
    let paths: BTreeMap<&Module, Vec<Module>> =
        texts.iter().map(|(module, text)| (module, paths_in(module, text, &texts))).collect();
    let defining_file = |path: &Module| {
        let mut path = path.clone();
        // A name that a file does not define is one that it imports. The depth of re-exports is small.
        for _ in 0..8 {
            let depth = (0..=path.len()).rfind(|&depth| texts.contains_key(&path[..depth]))?;
            let (file, name) = (path[..depth].to_vec(), path.get(depth));
            let is_defined = |name: &String| {
                let mut words = texts[&file].split(|c: char| !is_word(c)).peekable();
                std::iter::from_fn(|| Some((words.next()?, *words.peek()?))).any(|(kind, word)| {
                    word == name && ["struct", "enum", "trait", "type", "const"].contains(&kind)
                })
            };
            let imported = paths[&file].iter().find(|other| **other != path && other.last() == name);
            match imported.filter(|_| !name.is_some_and(is_defined)) {
                Some(origin) => path.clone_from(origin),
                None => return Some(file),
            }
        }
        None
    };
    paths
        .iter()
        .map(|(&module, paths)| (module.clone(), paths.iter().filter_map(defining_file).collect()))
        .collect()
}

/// A file's module and its text, without comments and tests.
fn product_code(file: &std::path::Path) -> Option<(Module, String)> {
    let path = file.strip_prefix(root().join("src")).ok()?.with_extension("");
    let mut module: Module = path.iter().map(|name| name.to_string_lossy().into_owned()).collect();
    module.pop_if(|name| name == "mod" || name == "lib");
    if module == ["main"] || module.iter().any(|name| name == "tests" || name == "testing") {
        return None;
    }
    let text = read(file);
    let lines = text.split("#[cfg(test)]\nmod tests {").next()?.lines();
    Some((
        module,
        lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect(),
    ))
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The paths in a text that start with `crate`, `super`, `self` or a child module, made absolute.
fn paths_in(module: &Module, text: &str, modules: &BTreeMap<Module, String>) -> Vec<Module> {
    let mut paths = Vec::new();
    for (at, _) in text.match_indices("::") {
        let before = text[..at].trim_end_matches(is_word);
        let first = &text[before.len()..at];
        let is_local = ["crate", "super", "self"].contains(&first)
            || modules.contains_key(&[&module[..], &[first.to_owned()]].concat());
        if is_local && !before.ends_with("::") && !before.ends_with("(in ") {
            read_tree(&mut &text[before.len()..], module.clone(), &mut paths);
        }
    }
    paths.retain(|path| !path.iter().any(|name| name == "testing"));
    paths
}

/// Reads `a::b` or `a::{b, c::d}` from the start of `rest`, and adds each path in it.
fn read_tree(rest: &mut &str, mut path: Module, paths: &mut Vec<Module>) {
    loop {
        if let Some(inside) = rest.strip_prefix('{') {
            *rest = inside.trim_start();
            while !rest.is_empty() && !rest.starts_with('}') {
                read_tree(rest, path.clone(), paths);
                *rest =
                    rest.trim_start_matches(|c| c != ',' && c != '}').trim_start_matches(',').trim_start();
            }
            *rest = rest.strip_prefix('}').unwrap_or(rest);
            return;
        }
        let (name, after) = rest.split_at(rest.find(|c| !is_word(c)).unwrap_or(rest.len()));
        match name {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" | "" => {}
            _ => path.push(name.to_owned()),
        }
        *rest = after.strip_prefix("::").unwrap_or(after);
        if !after.starts_with("::") {
            return paths.push(path);
        }
    }
}
