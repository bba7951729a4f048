//! `gardner fmt`: rewrites scripts in the standard style, or lists those that are not in it.

use std::io;
use std::path::{Path, PathBuf};

use gardner_base::Code;
use gardner_base::limits::Limit;

use super::{App, FAILURE, is_interruption, scripts};
use crate::eval::with_stack;
use crate::host::{Disk, read_stream};
use crate::source::{Diagnostic, Result, Source, decode, encode_like, printable};
use crate::syntax;

/// A file that cannot be formatted does not stop the others.
pub(super) fn run(app: &App, paths: &[PathBuf], check: bool) -> Result<()> {
    let mut all_passed = true;
    let mut record = |done: Result<bool>| match done {
        Ok(passed) => {
            all_passed &= passed;
            Ok(())
        }
        Err(error) if is_interruption(&error) => Err(error),
        Err(error) => {
            all_passed = false;
            app.console.report(&error);
            Ok(())
        }
    };
    for path in paths {
        let mut files = Vec::new();
        match path.to_str() {
            Some("-") => files.push(path.clone()),
            _ => record(scripts::find(path, &mut files).map(|()| true))?,
        }
        for file in files {
            let _watch = app.budget.watch();
            record(format_file(app, &file, check))?;
        }
    }
    if all_passed { Ok(()) } else { Err(Diagnostic::exit(FAILURE)) }
}

/// Gives false if the file is only being checked, and is not in the standard style.
fn format_file(app: &App, path: &Path, check: bool) -> Result<bool> {
    let (disk, is_piped) = (Disk::default(), path == "-");
    let (name, bytes) = match is_piped {
        true => {
            ("<stdin>".into(), read_stream("standard input", || Ok(io::stdin()), Limit::Text, &app.budget)?)
        }
        false => (path.to_string_lossy(), disk.read(path, Limit::Text, &app.budget)?),
    };
    let source = Source::new(name, decode(bytes.clone()));
    source.whole().refuse_nul()?;
    let formatted = with_stack(|| syntax::format_within(&source, &app.budget))?;
    let differs = formatted != source.text();
    let encoded = || {
        encode_like(&formatted, &bytes).ok_or_else(|| {
            Diagnostic::new(
                Code::FileFormat,
                format!("`{}` has bytes that are not valid in its encoding", source.name()),
            )
            .help("formatting would change them; save the file as UTF-8 first")
        })
    };
    if check && differs {
        app.console.say(&printable(source.name()))?;
    } else if is_piped && !check {
        app.console.send(&encoded()?)?;
    } else if differs {
        disk.write(path, &encoded()?)?;
    }
    Ok(!(check && differs))
}
