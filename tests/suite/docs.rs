//! Runs the examples in the README and the manual.
//!
//! The `gardner` blocks of a page run in order in one session. A `text` block straight after one is what
//! it prints, errors included; without one it must not fail. In a `console` block, each line after `$ `
//! is run by the shell, and must print the lines below it. `UPDATE_DOCS=1` rewrites what is printed.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use std::path::Path;
use std::process::Command;

use gardner::Session;

use crate::support::{files, finish, read, root, seen};

const FENCE: &str = "```";

#[test]
fn the_examples_print_what_the_pages_say() {
    let pages = files("docs", "md").into_iter().chain([root().join("README.md")]);
    let mut stale = String::new();
    // The reference is made from examples that the library's own tests run.
    for page in pages.filter(|page| !page.ends_with("reference.md")) {
        let written = read(&page);
        let true_text = with_true_output(&written, &page);
        if true_text != written && std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&page, true_text).unwrap();
        } else if true_text != written {
            let diff = similar::TextDiff::from_lines(&written, &true_text);
            stale += &diff.unified_diff().header(page.to_str().unwrap(), "true output").to_string();
        }
    }
    assert!(stale.is_empty(), "{stale}");
}

#[test]
fn links_lead_somewhere() {
    for page in files("docs", "md").into_iter().chain([root().join("README.md")]) {
        let text = read(&page);
        let prose: String =
            text.split(FENCE).step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || page.with_file_name(link).exists() || link.is_empty(),
                "{page:?}: {link}"
            );
        }
    }
}

fn with_true_output(text: &str, page: &Path) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let mut session = Session::new().in_folder(scratch.path());
    // Prose and blocks alternate, and a block starts with its language.
    let mut parts: Vec<String> = text.split(FENCE).map(str::to_owned).collect();
    for index in (1..parts.len()).step_by(2) {
        if let Some(script) = parts[index].strip_prefix("gardner\n") {
            let shown = parts[index + 1].trim().is_empty()
                && parts.get(index + 2).is_some_and(|next| next.starts_with("text\n"));
            if shown {
                parts[index + 2] = format!("text\n{}", seen(&mut session, "example.gdn", script));
            } else {
                let ended = session.run("example.gdn", script).map(|_| session.take_output());
                assert!(ended.is_ok(), "{page:?}:\n{ended:?}");
            }
        } else if let Some(lines) = parts[index].strip_prefix("console\n").filter(|_| cfg!(unix)) {
            let commands = lines.lines().filter_map(|line| line.strip_prefix("$ "));
            let outputs = commands.map(|command| format!("$ {command}\n{}", shell(command, scratch.path())));
            parts[index] = format!("console\n{}", outputs.collect::<String>());
        }
    }
    parts.join(FENCE)
}

/// Runs a command in a page's folder, where `examples` leads to the project's and `gardner` is on the path.
fn shell(command: &str, folder: &Path) -> String {
    let binary = Path::new(env!("CARGO_BIN_EXE_gardner")).parent().unwrap();
    let script = format!("[ -e examples ] || ln -s \"$1\" examples; PATH=\"$2:$PATH\"; exec 2>&1; {command}");
    let mut sh = Command::new("sh");
    sh.args(["-c", &script, "sh"]).args([&root().join("examples"), binary]).current_dir(folder);
    finish(sh.env("GARDNER_CACHE", folder.join(".cache")), "").out
}
