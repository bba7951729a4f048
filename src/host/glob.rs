//! Finds the paths that match a glob.
//!
//! The crate's own walk cannot be stopped, and its `**` follows links, which may form a cycle.

use std::path::{self, Component, Path, PathBuf};

use gardner_base::{Budget, Code};
use glob::{MatchOptions, Pattern};

use super::file_system::{FileKind, FileSystem};
use crate::source::{Diagnostic, Result};

/// What a glob asks of one part of a path.
enum Part<'a> {
    Exactly(Component<'a>),
    Like(Pattern),
    AnyFolders,
}

/// The matching paths, sorted. They are relative to `folder` if the glob is. A final `/` matches only folders.
pub(super) fn matching(
    files: &dyn FileSystem,
    folder: &Path,
    glob: &str,
    budget: &Budget,
) -> Result<Vec<String>> {
    let components = Path::new(glob).components().filter(|&component| component != Component::CurDir);
    let parts: Vec<Part<'_>> = components.map(Part::new).collect::<Result<_>>()?;
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let only_folders = glob.ends_with(path::is_separator);
    let (mut pending, mut found) = (vec![(PathBuf::new(), &parts[..])], Vec::new());
    while let Some((path, parts)) = pending.pop() {
        budget.check()?;
        let full = folder.join(&path);
        match parts {
            [] if path.as_os_str().is_empty() => {}
            [] => {
                let kind = files.kind(&full).filter(|&kind| !only_folders || kind == FileKind::Folder);
                found.extend(kind.map(|_| path.to_string_lossy().into_owned()));
            }
            [Part::Exactly(name), rest @ ..] => pending.push((path.join(name), rest)),
            [Part::Like(pattern), rest @ ..] => {
                let names = files.entries(&full).into_iter().map(|(name, _)| name);
                let fitting = names.filter(|name| pattern.matches_with(&name.to_string_lossy(), options));
                pending.extend(fitting.map(|name| (path.join(name), rest)));
            }
            [Part::AnyFolders, ..] if files.kind(&full) == Some(FileKind::File) => {}
            [Part::AnyFolders, rest @ ..] => {
                for (name, kind) in files.entries(&full) {
                    match kind {
                        _ if name.as_encoded_bytes().starts_with(b".") => {}
                        FileKind::Folder => pending.push((path.join(name), parts)),
                        _ if rest.is_empty() => pending.push((path.join(name), rest)),
                        _ => {}
                    }
                }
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
