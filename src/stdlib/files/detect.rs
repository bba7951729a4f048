//! Decides which format a file is in, by its extension and its content.

use std::path::Path;

use gardner_base::Code;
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
pub(crate) fn is_data(path: &str) -> bool {
    let (extension, _) = extension(path);
    let others = ["board", "csv", "timeline", "rule", "json", "zip", "svg", "png", "gif"];
    PATTERN_EXTENSIONS.iter().chain(&others).any(|known| *known == extension)
}

/// Reads a file's text by its extension, or by its content where that says more.
pub(super) fn read(
    text: &Location,
    extension: &str,
    setting: Setting<'_>,
    world: &mut World,
) -> Result<Value> {
    text.refuse_nul()?;
    let is_rule_file = extension == "rule" || text.text().trim_start().starts_with("@RULE");
    let is_pattern = || {
        PATTERN_EXTENSIONS.contains(&extension)
            || format::is_pattern(text.text())
            || !matches!(extension, "board" | "timeline") && format::is_matrix(text.text())
    };
    match extension {
        "lua" | "rle3" => {
            let what = if extension == "lua" { "a Lua script" } else { "a three-dimensional pattern" };
            Err(Diagnostic::new(
                Code::FileFormat,
                format!("`{}` is {what}, which cannot be loaded", text.source.name()),
            ))
        }
        _ if extension != "json" && !is_rule_file && is_pattern() => {
            life::read_pattern_file(text, setting, world)
        }
        _ if setting.under.is_some()
            && (is_rule_file || matches!(extension, "json" | "board" | "csv" | "timeline")) =>
        {
            let message = format!("`rule` applies only to patterns, and `{}` is not one", text.source.name());
            Err(Diagnostic::new(Code::Arguments, message))
        }
        "json" => json::read(&text.clone().into(), &world.budget),
        _ if is_rule_file => life::read_rule_file(text, world),
        "board" | "csv" => puzzle::read_file(text),
        "timeline" => timeline::read(text, world),
        _ if setting.under.is_some() => life::read_pattern_file(text, setting, world),
        _ => recognise(text, world).unwrap_or_else(|| {
            life::read_pattern_file(text, setting, world).map_err(|error| match text.text().trim() {
                "" => error,
                _ => error.help(
                    "this was read as a pattern; name a board's file `.board`, and a timeline's `.timeline`",
                ),
            })
        }),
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
        Some(life::read_pattern_file(text, Setting::default(), world))
    } else if !has_digits {
        None
    } else {
        match puzzle::read_file(text) {
            Err(_) if words().any(is_event) => Some(timeline::read(text, world)),
            Err(error) => Some(life::read_pattern_file(text, Setting::default(), world).map_err(|_| error)),
            board => Some(board),
        }
    }
}

/// Whether a text is several rows of dead and live cells.
pub(crate) fn is_drawing(text: &str) -> bool {
    let is_plaintext = || text.chars().all(|c| ".O*".contains(c) || c.is_whitespace());
    text.trim().contains('\n') && (is_plaintext() || format::is_matrix(text))
}
