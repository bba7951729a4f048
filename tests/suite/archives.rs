//! Loading patterns from zip archives.

use std::fs::File;
use std::io::Write;

use gardner::Session;
use zip::CompressionMethod::{Bzip2, Deflated, Stored};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::support::seen;

const FADE: &str =
    "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\nvar a{0,1}\n1,a,0,2";

/// What a script prints in a folder where `a.zip` holds these files.
fn run(files: &[(&str, &str)], script: &str) -> ZipResult<String> {
    let folder = tempfile::tempdir()?;
    let mut zip = ZipWriter::new(File::create(folder.path().join("a.zip"))?);
    for ((path, text), method) in files.iter().zip([Deflated, Bzip2, Stored].into_iter().cycle()) {
        zip.start_file(*path, SimpleFileOptions::default().compression_method(method))?;
        zip.write_all(text.as_bytes())?;
    }
    zip.finish()?;
    Ok(seen(&mut Session::new().in_folder(folder.path()), "test.gdn", script))
}

#[test]
fn the_only_pattern_is_loaded_with_its_rule_file() {
    let files = [
        ("README.txt", "Open p.rle"),
        ("__MACOSX/demo/._p.rle", "\0"),
        ("demo/p.rle", "x = 1, y = 1, rule = Fade\nA!"),
        ("rules/Fade.rule", FADE),
    ];
    let script = r#"let p = load("a.zip"); print(p.evolve().cells(), p.rule() == rule("Fade"))"#;
    assert_eq!(run(&files, script).unwrap(), "[[0, 0, 2]] true\n");
}

#[test]
fn several_patterns_are_listed_and_one_can_be_chosen() {
    let files = [("a/one.rle", "o!"), ("b/two.cells", "OO")];
    let error = run(&files, r#"load("a.zip")"#).unwrap();
    assert!(
        ["holds 2 patterns", "a/one.rle", "b/two.cells"].iter().all(|part| error.contains(part)),
        "{error}"
    );
    let script = r#"["a/one.rle", "two.cells"].map(name => load("a.zip", entry: name).population())"#;
    assert_eq!(run(&files, script).unwrap(), "[1, 2]\n");
    assert_eq!(run(&files, r#"load("a.zip", all: true).map(population)"#).unwrap(), "[1, 2]\n");
    let error = run(&files, r#"load("a.zip", entry: "a/on.rle")"#).unwrap();
    assert!(error.contains(r#"did you mean "a/one.rle"?"#), "{error}");
}

#[test]
fn a_script_is_not_a_pattern() {
    let error = run(&[("make.lua", "g.putcells(3)")], r#"load("a.zip")"#).unwrap();
    assert!(error.contains("holds no pattern") && error.contains("make.lua"), "{error}");
}
