//! Holds the built-ins to their own documentation.

use super::{LIBRARY, help};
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
        std::fs::write(path, help::reference()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == help::reference(), "run `UPDATE_DOCS=1 cargo test`");
}
