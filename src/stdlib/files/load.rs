//! Opens a file for `load`: unpacks gzip, and chooses a file in a zip archive.

use foldhash::HashMap;
use gardner_base::limits::Limit;
use gardner_base::wording::{counted, nearest};
use gardner_base::{Budget, Code};
use gardner_life::format::archive::{Archive, base_name};
use gardner_life::format::gzip;
use gardner_life::names::PATTERN_EXTENSIONS;

use super::detect::{self, extension};
use crate::eval::{Arg, World, folder_of};
use crate::source::{Diagnostic, Location, Result, Source, decode};
use crate::stdlib::life::{Packed, Setting};
use crate::value::Value;

/// The most files that a message lists.
const LISTED: usize = 40;

/// The only value in a file's bytes, or `all` of them.
pub(super) fn open(
    bytes: Vec<u8>,
    path: &Arg<&str>,
    entry: Option<&Arg<&str>>,
    setting: Setting<'_>,
    all: bool,
    world: &mut World,
) -> Result<Vec<Value>> {
    let budget = world.budget.clone();
    let at_path = |error: Diagnostic| error.label(path.place(), "this path");
    let bytes = unpacked(bytes, &budget).map_err(at_path)?;
    if !Archive::starts(&bytes) {
        if let Some(entry) = entry {
            return Err(not_an_archive(path, entry));
        }
        let text = Source::new(**path, decode(bytes)).whole();
        return detect::read(&text, &extension(path).0, setting, all, world);
    }

    let archive = Archive::open(&bytes).map_err(|fault| at_path(fault.into()))?;
    let chosen = match entry {
        Some(entry) => {
            vec![named(&archive, path, entry).map_err(|error| error.label(entry.place(), "this entry"))?]
        }
        None => patterns(&archive, path, all).map_err(at_path)?,
    };
    let text_of = |entry: &str| -> Result<Location> {
        let bytes = archive.read(entry, Limit::File.most(), &budget)?.ok_or(Limit::File)?;
        Ok(Source::new(format!("{}/{entry}", **path), decode(unpacked(bytes, &budget)?)).whole())
    };
    let mut by_name = HashMap::<&str, Vec<&str>>::default();
    archive.paths().for_each(|path| by_name.entry(base_name(path)).or_default().push(path));
    let (source, mut values) = (Source::new(**path, ""), Vec::new());
    for chosen in chosen {
        let rule_file = |file_name: &str| {
            let folder = |path: &str| path.len() - base_name(path).len();
            let is_elsewhere = |path: &&str| path[..folder(path)] != chosen[..folder(chosen)];
            let namesakes = by_name.get(file_name).into_iter().flatten().copied();
            namesakes.min_by_key(is_elsewhere).map(text_of).transpose()
        };
        let packed = Some(Packed { beside: folder_of(&source), rule_file: &rule_file });
        let text = text_of(chosen).map_err(at_path)?;
        values.extend(detect::read(&text, &extension(chosen).0, Setting { packed, ..setting }, all, world)?);
    }
    Ok(values)
}

fn unpacked(bytes: Vec<u8>, budget: &Budget) -> Result<Vec<u8>> {
    if !gzip::is_packed(&bytes) {
        return Ok(bytes);
    }
    gzip::unpack(&bytes, Limit::File.most(), budget)?.ok_or_else(|| Limit::File.into())
}

fn not_an_archive(path: &str, entry: &Arg<&str>) -> Diagnostic {
    Diagnostic::new(Code::FileFormat, format!("`{path}` is not a zip archive, so it has no entries"))
        .label(entry.place(), "only for an archive")
}

/// The file with this path, or else the only one with this name in any folder.
fn named<'a>(archive: &'a Archive<'_>, path: &str, entry: &str) -> Result<&'a str> {
    let namesakes: Vec<&str> = archive.paths().filter(|path| base_name(path) == entry).collect();
    let (message, help) = match (archive.paths().find(|path| *path == entry), &namesakes[..]) {
        (Some(found), _) | (None, &[found]) => return Ok(found),
        (None, []) => {
            let guess = nearest(entry, archive.paths()).map(|path| format!("did you mean {path:?}?"));
            let help = guess.unwrap_or_else(|| listing("it holds:", archive.paths()));
            (format!("`{path}` has no file called `{}`", entry.escape_debug()), help)
        }
        _ => (
            format!("`{path}` has several files called `{entry}`"),
            listing("choose one of:", namesakes.into_iter()),
        ),
    };
    Err(Diagnostic::new(Code::FileFormat, message).help(help))
}

/// The archive's only pattern, or `all` of them in the order of their paths.
fn patterns<'a>(archive: &'a Archive<'_>, path: &str, all: bool) -> Result<Vec<&'a str>> {
    let with_extension = |wanted: &[&str]| -> Vec<&str> {
        archive.paths().filter(|path| wanted.contains(&extension(path).0.as_str())).collect()
    };
    let mut patterns = with_extension(&PATTERN_EXTENSIONS);
    if patterns.is_empty() {
        patterns = with_extension(&["", "txt"]);
        patterns.retain(|path| !["readme", "licen"].iter().any(|word| path.to_lowercase().contains(word)));
    }
    let error = |message: String| Diagnostic::new(Code::FileFormat, message);
    patterns.sort_unstable();
    match patterns[..] {
        [_, ref others @ ..] if all || others.is_empty() => Ok(patterns),
        [] if archive.paths().next().is_none() => Err(error(format!("`{path}` is an empty archive"))),
        [] => Err(error(format!("`{path}` holds no pattern"))
            .help(listing("scripts in an archive are not run; it holds:", archive.paths()))),
        [first, ..] => {
            Err(error(format!("`{path}` holds {}", counted(patterns.len(), "pattern"))).help(listing(
                &format!(
                    "`all: true` gives them all; or choose one, as in `load({path:?}, entry: {first:?})`:"
                ),
                patterns.iter().copied(),
            )))
        }
    }
}

/// A heading with a path on each line below it.
fn listing<'a>(heading: &str, mut paths: impl Iterator<Item = &'a str>) -> String {
    let lines: String =
        paths.by_ref().take(LISTED).map(|path| format!("\n  {}", path.escape_debug())).collect();
    match paths.count() {
        0 => format!("{heading}{lines}"),
        more => format!("{heading}{lines}\n  and {more} more"),
    }
}
