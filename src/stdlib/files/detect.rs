//! Decides which format a file is in, by its extension and its content.

use std::path::Path;

use gardner_base::wording::DASHES;
use gardner_base::{Budget, Code};
use gardner_life::format;
use gardner_life::names::PATTERN_EXTENSIONS;

use crate::eval::World;
use crate::source::{Diagnostic, Location, Result};
use crate::stdlib::life::{self, Setting};
use crate::stdlib::{puzzle, timeline};
use crate::value::{Value, json};

/// A path's extension in lower case, apart from any `.gz` after it, and whether there is one.
pub(in crate::stdlib) fn extension(path: &str) -> (String, bool) {
    let path = path.to_lowercase();
    let plain = path.strip_suffix(".gz");
    let extension = Path::new(plain.unwrap_or(&path)).extension().unwrap_or_default();
    (extension.to_string_lossy().into_owned(), plain.is_some())
}

/// Whether a path is named like a board, a timeline, a pattern or a picture, and so not like a script.
#[cfg(feature = "cli")]
pub(crate) fn is_data(path: &str) -> bool {
    let (extension, _) = extension(path);
    let others = ["board", "csv", "timeline", "rule", "json", "zip", "svg", "png", "gif"];
    PATTERN_EXTENSIONS.iter().chain(&others).any(|known| *known == extension)
}

/// What a text holds.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Pattern,
    Board,
    Timeline,
    Rule,
    Json,
}

/// Reads the only value in a file's text, or `all` of them.
pub(super) fn read(
    text: &Location,
    extension: &str,
    setting: Setting<'_>,
    all: bool,
    world: &mut World,
) -> Result<Vec<Value>> {
    text.refuse_nul()?;
    let name = text.source.name();
    let content = match extension {
        "lua" | "rle3" => {
            let what = if extension == "lua" { "a Lua script" } else { "a three-dimensional pattern" };
            return Err(Diagnostic::new(
                Code::FileFormat,
                format!("`{name}` is {what}, which cannot be loaded"),
            ));
        }
        "json" => Some(Content::Json),
        _ if extension == "rule" || is_rule_file(text.text()) => Some(Content::Rule),
        _ if PATTERN_EXTENSIONS.contains(&extension) || format::is_pattern(text.text()) => {
            Some(Content::Pattern)
        }
        "board" => Some(Content::Board),
        "timeline" => Some(Content::Timeline),
        "csv" if !is_picture(text.text(), &world.budget)? => Some(Content::Board),
        _ if extension == "csv" || setting.under.is_some() => Some(Content::Pattern),
        _ => content(text.text(), &world.budget)?,
    };
    let refuse = |message| Err(Diagnostic::new(Code::Arguments, message));
    match content {
        Some(Content::Pattern) => life::read_pattern_file(text, setting, all, world),
        None => life::read_pattern_file(text, setting, all, world).map_err(|error| match error.advice() {
            Some(advice) if advice.contains("all: true") => error,
            _ if text.text().trim().is_empty() => error,
            _ => error.help(
                "this was read as a pattern; name a board's file `.board`, and a timeline's `.timeline`",
            ),
        }),
        _ if setting.under.is_some() => {
            refuse(format!("`rule` applies only to patterns, and `{name}` is not one"))
        }
        Some(Content::Board) => puzzle::read_file(text, all, world).map_err(|error| match extension {
            "board" => error,
            _ => not_a_board(error, text),
        }),
        Some(Content::Timeline) if all => timeline::read_all(text, world),
        Some(Content::Timeline) => Ok(vec![timeline::read(text, world)?]),
        _ if all => {
            refuse(format!("`all` applies only to boards, patterns and timelines, and `{name}` holds none"))
        }
        Some(Content::Rule) => Ok(vec![life::read_rule_file(text, world)?]),
        Some(Content::Json) => Ok(vec![json::read(&text.clone().into(), &world.budget)?]),
    }
}

/// Reads a text that has no extension to go by, if it looks like a pattern, a timeline or a board.
pub(crate) fn recognise(text: &Location, world: &mut World) -> Option<Result<Value>> {
    let is_known = format::is_pattern(text.text()) || content(text.text(), &world.budget).ok()?.is_some();
    is_known.then(|| Ok(read(text, "", Setting::default(), false, world)?.remove(0)))
}

fn is_rule_file(text: &str) -> bool {
    text.trim_start().starts_with("@RULE")
}

/// What a text looks like, if it is not plainly a pattern's file.
fn content(text: &str, budget: &Budget) -> Result<Option<Content>> {
    let is_separator = |c: char| !c.is_alphanumeric() && !"$!.+-=".contains(c) && !DASHES.contains(&c);
    let words = || code_lines(text).flat_map(|line| line.split(is_separator));
    let names = || words().filter(|word| word.contains(char::is_alphabetic));
    let after_t =
        |word| str::strip_prefix(word, ['T', 't']).filter(|rest| !rest.starts_with(char::is_alphabetic));
    let is_event = |word| matches!(word, "A" | "a" | "from") || after_t(word).is_some();
    let is_jump = |word| {
        let years =
            after_t(word).and_then(|rest| rest.strip_prefix(|c| "+-".contains(c) || DASHES.contains(&c)));
        years.is_some_and(|years| !years.starts_with(char::is_alphabetic))
    };
    let is_tiles = |word: &str| {
        let tiles = word.rsplit('=').next().unwrap_or(word);
        tiles.contains(|c: char| c.is_ascii_digit())
            && tiles.chars().all(|c| c.is_ascii_hexdigit() || "xX.+-".contains(c))
    };
    Ok(if names().any(is_jump) {
        Some(Content::Timeline)
    } else if is_picture(text, budget)? || words().any(|word| word.contains("o$")) {
        Some(Content::Pattern)
    } else if names().next().is_some()
        && names().all(is_event)
        && words().any(|word| word.contains(char::is_numeric))
    {
        Some(Content::Timeline)
    } else {
        words().any(is_tiles).then_some(Content::Board)
    })
}

/// Whether a text is a picture, or else has no words and more of the digits 0 and 1 alone than any board has.
fn is_picture(text: &str, budget: &Budget) -> Result<bool> {
    let mut symbols = code_lines(text).flat_map(str::chars).filter(|c| c.is_alphanumeric() && *c != 'O');
    let is_binary = symbols.clone().nth(2).is_some() && symbols.all(|c| c == '0' || c == '1');
    Ok(is_binary || format::is_picture(text, budget)?)
}

/// The lines of a text that have more than a comment, without it.
fn code_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    // In `Case #1`, it starts no comment.
    let is_comment =
        |line: &str, at: usize| at == 0 || !line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let end = move |line: &str| line.match_indices('#').map(|(at, _)| at).find(|&at| is_comment(line, at));
    text.lines()
        .map(move |line| line[..end(line).unwrap_or(line.len())].trim())
        .filter(|line| !line.is_empty())
}

/// The error for a text that is no board, and may be a list of cells or a table.
fn not_a_board(error: Diagnostic, text: &Location) -> Diagnostic {
    let fields = |line| str::split(line, [',', ';', '\t']);
    let mut lines = code_lines(text.text());
    let heading = lines
        .clone()
        .next()
        .filter(|&line| fields(line).filter(|it| it.contains(char::is_alphabetic)).count() > 1);
    let first_row = lines.clone().nth(1).filter(|_| error.code().contains("puzzle"));
    let is_pair = |line: &str| {
        let numbers = line.split(|c| " \t,;()[]".contains(c)).filter(|word| !word.is_empty());
        numbers.map(|word| word.parse::<i64>().is_ok()).eq([true; 2])
    };
    let is_xy =
        heading.is_none_or(|line| line.trim_start_matches('"').starts_with(['x', 'X']) && line.len() < 9);
    match (heading, first_row) {
        _ if error.advice().is_some_and(|advice| advice.contains("all: true")) => error,
        (_, Some(_)) if is_xy && lines.by_ref().skip(heading.iter().count()).all(is_pair) => {
            error.help("if these are the x and y of live cells, put `#Life 1.06` above them")
        }
        (Some(heading), Some(row)) if fields(heading).count() == fields(row).count() => {
            let start = text.text().find(heading).unwrap_or(0);
            Diagnostic::new(
                Code::FileFormat,
                format!("`{}` is a table, not a board or a pattern", text.source.name()),
            )
            .label(text.part(start..start + heading.len()), "its headings")
            .help(format!("read a table with `parse_csv(read({:?}))`", text.source.name()))
        }
        _ => error,
    }
}
