//! `gardner test`: compares what each script prints with its snapshot.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{App, FAILURE, is_interruption, scripts};
use crate::Session;
use crate::code::Code;
use crate::host::Disk;
use crate::limits::Limit;
use crate::session::write_transcript;
use crate::source::{Diagnostic, Result, counted, decode, printable};

/// The most lines of a difference that are shown.
const DIFF_LINES: usize = 200;

enum Verdict {
    Passed,
    Updated,
    /// What to tell the user, and the error behind it if there is one.
    Failed(String, Option<Diagnostic>),
}

pub(super) fn run(app: &App, paths: &[PathBuf], update: bool) -> Result<()> {
    let mut scripts = Vec::new();
    for path in paths {
        scripts::find(path, &mut scripts)?;
    }
    // `gardner test *` also names snapshots and inputs, and running one would overwrite a script's snapshot.
    let is_import =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"_"));
    scripts.retain(|path| scripts::is_script(path) && !is_import(path));
    if scripts.is_empty() {
        return Err(Diagnostic::new(Code::NotFound, "there are no scripts to test")
            .help("a test is a file NAME.gdn, where NAME does not start with `_`"));
    }
    let (mut failed, mut updated) = (0, 0);
    for script in &scripts {
        let name = printable(&script.strip_prefix(".").unwrap_or(script).to_string_lossy());
        match judge(app, script, update)
            .unwrap_or_else(|error| Verdict::Failed(error.to_string(), Some(error)))
        {
            Verdict::Passed => app.console.say(&format!("ok       {name}"))?,
            Verdict::Updated => {
                updated += 1;
                app.console.say(&format!("updated  {name}"))?;
            }
            Verdict::Failed(_, Some(error)) if is_interruption(&error) => return Err(error),
            Verdict::Failed(why, error) => {
                failed += 1;
                app.console.say(&format!("FAILED   {name}: {why}"))?;
                error.iter().for_each(|error| app.console.report(error));
            }
        }
    }
    let (total, passed) = (counted(scripts.len(), "script"), scripts.len() - failed - updated);
    let updates = if updated > 0 { format!(", {updated} updated") } else { String::new() };
    app.console.say(&format!("\n{total}: {passed} passed{updates}, {failed} failed"))?;
    if failed == 0 { Ok(()) } else { Err(Diagnostic::exit(FAILURE)) }
}

fn judge(app: &App, script: &Path, update: bool) -> Result<Verdict> {
    // A limit that stopped the script before this one must not stop the reading of files.
    let (disk, budget) = (Disk::default(), crate::Budget::default());
    let beside = |extension: &str| {
        let path = script.with_extension(extension);
        disk.is_file(&path).then(|| disk.read(&path, Limit::File, &budget)).transpose()
    };
    let source = disk.source(script, Limit::Text, &budget)?;
    let session =
        Session::new().with_budget(app.budget.clone()).with_input(beside("stdin")?.unwrap_or_default());
    let session = session.in_folder(script.parent().unwrap_or(Path::new("")));
    let mut session = if app.options.sandbox { session.sandboxed() } else { session };

    let error = session.run(&script.file_name().unwrap_or_default().to_string_lossy(), source.text()).err();
    session.take_warnings().iter().for_each(|warning| app.console.report(warning));
    let complaint = match (expected_code(source.text()), &error) {
        (None, None) => None,
        (Some(expected), Some(error)) if error.code() == expected => None,
        (Some(expected), None) => Some(format!("it should end in {expected}, and ends well")),
        (Some(expected), Some(error)) => Some(format!("it should end in {expected}, not {}", error.code())),
        (None, Some(error)) => {
            Some(format!("it ends in an error; to allow that, add `# expect: {}`", error.code()))
        }
    };
    if let Some(complaint) = complaint {
        return Ok(Verdict::Failed(printable(&complaint), error));
    }

    let transcript = write_transcript(session.take_output(), error.as_ref());
    // Both sides are decoded, so that a snapshot survives an editor or git changing its line ends.
    let (new, old) = (decode(transcript.clone().into()), beside("snap")?.map(decode));
    Ok(match old {
        Some(old) if old == new => Verdict::Passed,
        _ if update => {
            disk.write(script.with_extension("snap"), transcript.as_bytes()).map(|()| Verdict::Updated)?
        }
        Some(old) => {
            let diff = difference(&old, &new, app.console.has_colour());
            Verdict::Failed(format!("its output has changed; `--update` accepts that\n{diff}"), None)
        }
        None => Verdict::Failed("it has no snapshot yet; `--update` writes one".to_owned(), None),
    })
}

/// The code in the script's line `# expect: CODE`.
fn expected_code(script: &str) -> Option<&str> {
    let comments = script.lines().filter_map(|line| line.trim().strip_prefix('#'));
    comments.filter_map(|comment| comment.trim().strip_prefix("expect:")).map(str::trim).next()
}

fn difference(old: &str, new: &str, colour: bool) -> String {
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    let text = printable(&diff.unified_diff().header("snapshot", "output").to_string());
    let paint = |line: &str| match line.chars().next() {
        Some('-') if colour => format!("\x1b[31m{line}\x1b[0m"),
        Some('+') if colour => format!("\x1b[32m{line}\x1b[0m"),
        _ => line.to_owned(),
    };
    let more = text.lines().nth(DIFF_LINES).map(|_| "…".to_owned());
    text.lines().take(DIFF_LINES).map(paint).chain(more).collect::<Vec<_>>().join("\n")
}
