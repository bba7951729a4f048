//! Finds the paths that match a glob.
//!
//! The crate's own walk cannot be stopped, and its `**` follows links, which may lead round in circles.

use std::fs;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::Budget;
use crate::code::Code;
use crate::source::{Diagnostic, Result};

/// What a glob asks of one part of a path.
enum Part<'a> {
    Exactly(Component<'a>),
    Like(Pattern),
    AnyFolders,
}

/// The matching paths, sorted. They are relative to `folder` if the glob is.
pub(super) fn matching(folder: &Path, glob: &str, budget: &Budget) -> Result<Vec<String>> {
    let components = Path::new(glob).components().filter(|&component| component != Component::CurDir);
    let parts: Vec<Part<'_>> = components.map(Part::new).collect::<Result<_>>()?;
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let (mut pending, mut found) = (vec![(PathBuf::new(), &parts[..])], Vec::new());
    while let Some((path, parts)) = pending.pop() {
        budget.check()?;
        let entries = || fs::read_dir(folder.join(&path).join(".")).into_iter().flatten().flatten();
        match parts {
            [] if path.as_os_str().is_empty() || folder.join(&path).symlink_metadata().is_err() => {}
            [] => found.push(path.to_string_lossy().into_owned()),
            [Part::Exactly(name), rest @ ..] => pending.push((path.join(name), rest)),
            [Part::Like(pattern), rest @ ..] => {
                let names = entries().map(|entry| entry.file_name());
                let fitting = names.filter(|name| pattern.matches_with(&name.to_string_lossy(), options));
                pending.extend(fitting.map(|name| (path.join(name), rest)));
            }
            [Part::AnyFolders, rest @ ..] => {
                let folders = entries().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
                let names = folders.map(|entry| entry.file_name());
                let shown = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
                pending.extend(shown.map(|name| (path.join(name), parts)));
                pending.push((path, rest));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

impl Part<'_> {
    fn new(component: Component<'_>) -> Result<Part<'_>> {
        match component.as_os_str().to_str() {
            Some("**") => Ok(Part::AnyFolders),
            Some(text) if text.contains(['*', '?', '[']) => {
                Pattern::new(text).map(Part::Like).map_err(|error| {
                    Diagnostic::new(Code::InvalidValue, format!("this is not a glob: {}", error.msg))
                })
            }
            _ => Ok(Part::Exactly(component)),
        }
    }
}
