//! Opens a text in the user's own editor.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use gardner_base::Code;

use crate::host::io_error;
use crate::source::{Diagnostic, Result, decode};

/// The text as the editor leaves it.
pub(super) fn edit(text: &str) -> Result<String> {
    let editor = ["VISUAL", "EDITOR"].into_iter().filter_map(env::var_os).find(|name| !name.is_empty());
    let editor = editor.ok_or_else(|| {
        Diagnostic::new(Code::IoFailed, "no editor is set")
            .help("set the variable `EDITOR` before you start, as in `EDITOR=nano gardner`")
    })?;
    let failed = |error: io::Error| io_error("edit", "the entry", &error);
    let folder = tempfile::tempdir().map_err(failed)?;
    let path = folder.path().join("entry.gdn");
    fs::write(&path, format!("{}\n", text.trim_end())).map_err(failed)?;
    let status = command(&editor, &path).status().map_err(failed)?;
    if !status.success() {
        let message = format!("the editor `{}` failed ({status}), so nothing was run", editor.display());
        return Err(Diagnostic::new(Code::IoFailed, message));
    }
    Ok(decode(fs::read(&path).map_err(failed)?).trim_end().to_owned())
}

/// The shell runs the editor, whose name may come with arguments, as in `code --wait`.
fn command(editor: &OsStr, path: &Path) -> Command {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    if cfg!(windows) {
        command.arg("/C").arg(editor).arg(path);
    } else {
        command.arg("-c").arg(OsString::from_iter([editor, " \"$0\"".as_ref()])).arg(path);
    }
    command
}
