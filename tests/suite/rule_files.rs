//! Where rule files are looked for, which depends on the environment and on the sandbox.

use std::{env, fs};

use crate::support::{Finished, finish, gardner};

/// Runs a script among some folders that each hold a rule file, in which state 1 becomes another.
fn run(options: &[&str], script: &str) -> std::io::Result<Finished> {
    let folder = tempfile::tempdir()?;
    for (place, name, next) in [("patterns", "Near", 2), ("first", "Near", 3), ("second", "Far", 4)] {
        let settings = "n_states:5\nneighborhood:oneDimensional\nsymmetries:none";
        let table = format!("@RULE {name}\n@TABLE\n{settings}\n100{next}");
        fs::create_dir(folder.path().join(place))?;
        fs::write(folder.path().join(format!("{place}/{name}.rule")), table)?;
    }
    for name in ["Near", "Far", "Lost"] {
        fs::write(
            folder.path().join(format!("patterns/{name}.rle")),
            format!("x = 1, y = 1, rule = {name}\nA!"),
        )?;
    }
    let mut command = gardner(folder.path());
    command.env("GARDNER_RULES", env::join_paths(["first", "second"]).map_err(std::io::Error::other)?);
    Ok(finish(command.args(["--error-format", "json"]).args(options).args(["-e", script]), ""))
}

#[test]
fn beside_the_pattern_comes_before_the_variable() {
    let script = r#"[load("patterns/Near.rle"), load("patterns/Far.rle"), pattern("A!", rule: "Near")]
        .map(p => p.evolve().cell(0, 0))"#;
    assert_eq!(run(&[], script).unwrap().out, "[2, 4, 3]\n");
}

#[test]
fn a_missing_file_is_blamed_on_the_name_and_says_where_it_was_looked_for() {
    let error = run(&[], r#"load("patterns/Lost.rle")"#).unwrap().err;
    assert!(
        error.contains(r#""file": "patterns/Lost.rle", "line": 1, "column": 22, "text": "Lost""#),
        "{error}"
    );
    assert!(error.contains("no Lost.rule in `patterns`, `first` or `second`"), "{error}");
}

#[test]
fn a_sandbox_has_only_the_rules_that_are_built_in() {
    let run = run(&["--sandbox"], r#"print(rule("WireWorld")); rule("Far")"#).unwrap();
    assert_eq!(run.out, "WireWorld\n");
    assert!(run.err.contains("a script in a sandbox cannot look for Far.rule"), "{}", run.err);
}
