//! Snapshots of the scripts in `tests/scripts`, and of the examples.
//!
//! A line `# ---` splits a script into cases. Each runs in a fresh session, but all in one temporary
//! folder, so one case can write the files that the next one reads.

use gardner::Session;

use crate::support::{finish, gardner, read, root, seen};

fn check_folder(folder: &str) {
    insta::glob!("../scripts", &format!("{folder}/**/*.gdn"), |path| {
        let scratch = tempfile::tempdir().expect("there is a temporary folder");
        let case = |script: &str| {
            let seen = seen(&mut Session::new().in_folder(scratch.path()), "test.gdn", script);
            format!("{}\n\n{}\n{seen}", script.trim_end(), "─".repeat(20))
        };
        let cases: Vec<String> = read(path).split("\n# ---\n").map(case).collect();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(path.with_file_name("snapshots"));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.remove_snapshot_suffix();
        settings.bind(|| insta::assert_snapshot!(name, cases.join(&format!("\n{}\n\n", "═".repeat(80)))));
    });
}

#[test]
fn language() {
    check_folder("language");
}

#[test]
fn errors() {
    check_folder("errors");
}

#[test]
fn puzzle() {
    check_folder("puzzle");
}

#[test]
fn timeline() {
    check_folder("timeline");
}

#[test]
fn life() {
    check_folder("life");
}

#[test]
fn pictures() {
    check_folder("pictures");
}

#[test]
fn examples() {
    let run = finish(gardner(root()).args(["test", "examples"]), "");
    assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
}

#[test]
fn every_notation_takes_every_dash() {
    let script = "[5 - 2, int('-2'), '1 -2'.ints(), repr(timeline { 9 T-2 }), rule('B2-a/S12')]";
    let plain = gardner::transcript("a.gdn", script);
    assert!(plain.starts_with("[3, -2, [1, -2], "), "{plain}");
    for dash in gardner_base::wording::DASHES {
        assert_eq!(gardner::transcript("a.gdn", &script.replace('-', &dash.to_string())), plain, "{dash}");
    }
}
