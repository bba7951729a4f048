//! Holds the built-ins to their own documentation.

use super::LIBRARY;
use super::help::{markdown, topics, usage};
use crate::Session;

#[test]
fn every_example_prints_what_it_says() {
    let mut wrong = Vec::new();
    for builtin in &LIBRARY.builtins {
        let (script, expected) = builtin.example;
        let folder = tempfile::tempdir().unwrap();
        let printed =
            Session::new().in_folder(folder.path()).with_programs().transcript("example.gdn", script);
        if printed.trim_end() != expected || !script.contains(builtin.name) {
            wrong.push(format!("{}: {script}\nprints:\n{printed}not:\n{expected}\n", builtin.name));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_two_builtins_share_a_name() {
    for (index, builtin) in LIBRARY.builtins.iter().enumerate() {
        assert_eq!(LIBRARY.find(builtin.name), Some(index as u32), "{}", builtin.name);
    }
}

#[test]
fn the_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, reference()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == reference(), "run `UPDATE_DOCS=1 cargo test`");
}

/// The page `docs/reference.md`.
fn reference() -> String {
    let mut page = "# Reference\n\n\
        Every built-in function. `gardner help NAME` shows the same at the command line.\n\n\
        `x.f(a)` is `f(x, a)`. A parameter written `name = default` or `name?` is optional, one written `name:`\n\
        must be given by name, and `name…` takes any number of arguments. A *sequence* is a list, range, set, string,\n\
        map or timeline. In the examples, comments show what is printed.\n\n\
        <!-- Made from the declarations in src/stdlib by `UPDATE_DOCS=1 cargo test`. -->\n\n\
        | Topic | Functions |\n|---|---|\n"
        .to_owned();
    for (topic, builtins) in topics() {
        let links: Vec<String> = builtins.map(|builtin| format!("[`{0}`](#{0})", builtin.name)).collect();
        page += &format!("| {topic} | {} |\n", links.join(" "));
    }
    for (topic, builtins) in topics() {
        page += &format!("\n## {topic}\n");
        for builtin in builtins {
            page += &format!("\n### {}\n\n`{}`\n\n{}", builtin.name, usage(builtin), markdown(builtin));
        }
    }
    page
}
