//! Standard input, arguments and files, and which format a file is in.

use std::path::Path;

use super::{life, puzzle, timeline};
use crate::Budget;
use crate::code::Code;
use crate::eval::{Arg, Context, World, folder_of};
use crate::host::output_error;
use crate::life::format::{self, gzip};
use crate::limits::Limit;
use crate::source::{Diagnostic, Location, Result, Source, decode};
use crate::value::{List, Text, Value, json};

const PATTERN_EXTENSIONS: [&str; 7] = ["rle", "mc", "cells", "lif", "life", "mcl", "l"];

/// Standard input, kept so that every call of `input` gives all of it.
#[derive(Default)]
struct Input(Option<Text>);

builtins!(
    /// All of standard input.
    #[example("input().lines().len()", "0")]
    fn input(cx: &mut Context) -> Result<Text> {
        if let Input(Some(text)) = cx.kept() {
            return Ok(text.clone());
        }
        let world: &mut World = cx;
        let text = Text::from(Source::new("<stdin>", decode(world.host.input(&world.budget)?)).whole());
        Ok(cx.kept::<Input>().0.insert(text).clone())
    }

    /// The words after the script on the command line.
    #[example("args()", "[]")]
    fn args(cx: &mut Context) -> List {
        cx.arguments.iter().map(String::as_str).collect()
    }

    /// The text of a file. Whatever its encoding and line ends were, it has `\n` for each.
    #[example(r#"write("note.txt", "one\r\ntwo"); read("note.txt").lines()"#, r#"["one", "two"]"#)]
    fn read(cx: &mut Context, path: Arg<&str>) -> Result<Text> {
        let source = cx.disk().and_then(|disk| disk.source(*path, Limit::File, &cx.budget));
        source.map(|source| source.whole().into()).map_err(at(&path))
    }

    /// Writes a text to a file, as UTF-8. If that fails, any old file is left whole.
    #[example(r#"write("note.txt", "hello"); read("note.txt")"#, "hello")]
    fn write(cx: &mut Context, path: Arg<&str>, text: &str) -> Result<()> {
        let disk = cx.disk().map_err(at(&path))?;
        // These go through the host, to keep their place among what the script prints.
        match *path {
            "/dev/stdout" => return cx.host.print(text).map_err(|error| output_error(&error)),
            "/dev/stderr" => cx.host.eprint(text),
            _ => disk.write(*path, text.as_bytes()).map_err(at(&path))?,
        }
        Ok(())
    }

    /// The board, timeline, pattern, rule or JSON in a file, which may be gzipped.
    ///
    /// The extension chooses the format, unless the content says more.
    #[example(r#"write("t.timeline", "100 T-50"); repr(load("t.timeline"))"#, "timeline { 100 T-50 }")]
    fn load(cx: &mut Context, path: Arg<&str>) -> Result<Value> {
        let bytes = match *path {
            "-" => return understand(&input(cx)?.place(), "", cx),
            _ => cx.disk().and_then(|disk| disk.read(*path, Limit::File, &cx.budget)),
        };
        let bytes = bytes.and_then(|bytes| unpacked(bytes, &cx.budget)).map_err(at(&path))?;
        understand(&Source::new(*path, decode(bytes)).whole(), &extension(&path).0, cx)
    }

    /// The paths that match a pattern, sorted. `*` stands for any part of a name, and `**` for any folders.
    #[example(r#"write("b.rle", "o!"); write("a.rle", "o!"); files("*.rle")"#, r#"["a.rle", "b.rle"]"#)]
    fn files(cx: &mut Context, glob: Arg<&str>) -> Result<Vec<String>> {
        cx.disk().and_then(|disk| disk.matching(&glob, &cx.budget)).map_err(at(&glob))
    }

    /// A path that is relative to the script, as one that is relative to the working folder.
    #[example(r#"here("gun.rle").ends_with("gun.rle")"#, "true")]
    fn here(cx: &mut Context, #[default(".")] path: &str) -> String {
        folder_of(&cx.place().source).join(path).to_string_lossy().into_owned()
    }
);

/// Points a file's error at the argument that named it.
pub(super) fn at(path: &Arg<&str>) -> impl Fn(Diagnostic) -> Diagnostic {
    |error| error.label(path.place(), "this path")
}

fn unpacked(bytes: Vec<u8>, budget: &Budget) -> Result<Vec<u8>> {
    if !gzip::is_packed(&bytes) {
        return Ok(bytes);
    }
    gzip::unpack(&bytes, Limit::File.most(), budget)?.ok_or_else(|| Limit::File.into())
}

/// A path's extension in small letters, apart from any `.gz` after it, and whether there is one.
pub(super) fn extension(path: &str) -> (String, bool) {
    let path = path.to_lowercase();
    let plain = path.strip_suffix(".gz");
    let extension = Path::new(plain.unwrap_or(&path)).extension().unwrap_or_default();
    (extension.to_string_lossy().into_owned(), plain.is_some())
}

/// Whether a path is named like a board, a timeline, a pattern or a picture, and so not like a script.
pub(crate) fn is_data(path: &str) -> bool {
    let (extension, _) = extension(path);
    let others = ["board", "csv", "timeline", "rule", "json", "svg", "png", "gif"];
    PATTERN_EXTENSIONS.iter().chain(&others).any(|known| *known == extension)
}

/// Reads a file's text by its extension, or by its content where that says more.
fn understand(text: &Location, extension: &str, world: &mut World) -> Result<Value> {
    match extension {
        _ if text.text().starts_with("PK\x03\x04") => {
            let message = format!("`{}` is a zip archive", text.source.name());
            Err(Diagnostic::new(Code::FileFormat, message).help("unpack it, and load a file from it"))
        }
        "json" => json::read(&text.clone().into(), &world.budget),
        _ if extension == "rule" || text.text().trim_start().starts_with("@RULE") => {
            life::read_rule_file(text, world)
        }
        _ if format::is_pattern(text.text()) => life::read_pattern_file(text, world),
        "board" | "csv" => puzzle::read_file(text),
        "timeline" => timeline::read(text, world),
        _ if PATTERN_EXTENSIONS.contains(&extension) => life::read_pattern_file(text, world),
        _ => match recognise(text, world) {
            Some(read) => read,
            None => life::read_pattern_file(text, world).map_err(|error| match text.text().trim() {
                "" => error,
                _ => error.help(
                    "this was read as a pattern; name a board's file `.board`, and a timeline's `.timeline`",
                ),
            }),
        },
    }
}

/// Reads a text that has no extension to go by, if it looks like a pattern, a timeline or a board.
pub(crate) fn recognise(text: &Location, world: &mut World) -> Option<Result<Value>> {
    let lines = || text.text().lines().map(|line| line.split('#').next().unwrap_or(""));
    let words = || lines().flat_map(|line| line.split(|c: char| c.is_whitespace() || ",\"'[]".contains(c)));
    let is_event = |word: &str| {
        let rest = word.strip_prefix(['T', 't']).filter(|rest| !rest.starts_with(char::is_alphabetic));
        word.eq_ignore_ascii_case("A") || rest.is_some()
    };
    let has_digits = lines().any(|line| line.contains(|c: char| c.is_ascii_digit()));
    if format::is_pattern(text.text()) || is_drawing(text.text()) {
        Some(life::read_pattern_file(text, world))
    } else if !has_digits {
        None
    } else {
        match puzzle::read_file(text) {
            Err(_) if words().any(is_event) => Some(timeline::read(text, world)),
            Err(error) => Some(life::read_pattern_file(text, world).map_err(|_| error)),
            board => Some(board),
        }
    }
}

/// Whether a text is several rows of dots and live cells.
pub(crate) fn is_drawing(text: &str) -> bool {
    text.trim().contains('\n') && text.chars().all(|c| ".O*".contains(c) || c.is_whitespace())
}
