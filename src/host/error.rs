//! Turns the system's I/O errors into diagnostics.

use std::io::{self, ErrorKind};

use gardner_base::Code;

use crate::source::Diagnostic;

/// The error for failing to read or write something.
pub(crate) fn io_error(verb: &str, name: &str, error: &io::Error) -> Diagnostic {
    let (code, why) = match error.kind() {
        ErrorKind::NotFound if verb == "read" => (Code::NotFound, "there is no such file".to_owned()),
        ErrorKind::NotFound => (Code::NotFound, "its folder does not exist".to_owned()),
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory if verb == "create" => {
            (Code::IoFailed, "a file is in the way".to_owned())
        }
        ErrorKind::IsADirectory => (Code::IoFailed, "it is a folder".to_owned()),
        ErrorKind::FileTooLarge => {
            (Code::IoFailed, "it would be larger than `ulimit -f` or the file system allows".to_owned())
        }
        ErrorKind::StorageFull => (Code::IoFailed, "the disk is full".to_owned()),
        _ => {
            (Code::IoFailed, error.to_string().split(" (os error").take(1).collect::<String>().to_lowercase())
        }
    };
    let error = Diagnostic::new(code, format!("cannot {verb} `{name}`: {why}"));
    if code == Code::NotFound && verb == "write" {
        error.help("`make_folder(path)` creates one")
    } else {
        error
    }
}

/// The error for failing to print. When nobody reads the output any more, the script just ends.
pub(crate) fn output_error(error: &io::Error) -> Diagnostic {
    match error.kind() {
        ErrorKind::BrokenPipe => Diagnostic::exit(0),
        _ if let Some(refusal) = error.get_ref().and_then(|inner| inner.downcast_ref::<Diagnostic>()) => {
            refusal.clone()
        }
        _ => io_error("write", "standard output", error),
    }
}
