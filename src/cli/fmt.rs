//! `gardner fmt`: rewrites scripts in the standard style, or lists those that are not in it.

use std::path::Path;

use gardner_base::Code;

use super::App;
use super::scripts::{decode_script, is_script};
use crate::eval::with_stack;
use crate::host::Disk;
use crate::source::{Diagnostic, Result, encode_like, printable};
use crate::syntax;

/// Gives false if the file is only being checked, and is not in the standard style.
pub(super) fn format_file(app: &App, path: &Path, check: bool) -> Result<bool> {
    let bytes = app.read_bytes(path)?;
    // `gardner fmt *` also names snapshots and inputs, and some of those parse as scripts.
    if path.extension().is_some() && !is_script(path) {
        return Err(Diagnostic::new(Code::FileFormat, format!("`{}` is not a `.gdn` file", path.display()))
            .help("name the folder to format all its scripts; `gardner fmt -` formats standard input"));
    }
    let source = decode_script(path, bytes.clone())?;
    let formatted = with_stack(|| syntax::format(&source, &app.budget))?;
    let differs = formatted != source.text();
    let encoded = || {
        encode_like(&formatted, &bytes).ok_or_else(|| {
            let message = format!("`{}` has bytes that are not valid in its encoding", source.name());
            Diagnostic::new(Code::FileFormat, message)
                .help("formatting would change them; save the file as UTF-8 first")
        })
    };
    if check && differs {
        app.console.say(&printable(source.name()))?;
    } else if path == "-" && !check {
        app.console.send(&encoded()?)?;
    } else if differs {
        Disk::default().write(path, &encoded()?)?;
    }
    Ok(!(check && differs))
}
