//! What Tab offers: commands, names, fields and paths.

use std::fs;

use super::commands::COMMANDS;
use crate::stdlib::LIBRARY;
use crate::syntax::{self, KEYWORDS, Token};
use crate::value::Value;

/// For the text before the cursor: where the thing being typed starts, and what it could be.
pub(super) fn complete(typed: &str, variables: &[(String, Value)]) -> (usize, Vec<String>) {
    let (start, mut candidates) = match path_start(typed) {
        Some(start) => {
            let name = typed[start..].rfind('/').map_or(start, |slash| start + slash + 1);
            (name, entries_of(&typed[start..name], typed[name..].starts_with('.')))
        }
        None if typed.starts_with(':') && !typed.contains(' ') => {
            (0, COMMANDS.iter().map(|(command, ..)| (*command).to_owned()).collect())
        }
        None => {
            let before = typed.trim_end_matches(is_word_part);
            (before.len(), words_after(before, &typed[before.len()..], variables))
        }
    };
    candidates.retain(|candidate| candidate.starts_with(&typed[start..]));
    candidates.sort_unstable();
    candidates.dedup();
    (start, candidates)
}

pub(super) fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Where a path starts, if the cursor is in one: in a string that is still open, or after a file command.
fn path_start(typed: &str) -> Option<usize> {
    if let Some(path) = typed.strip_prefix(":load ").or_else(|| typed.strip_prefix(":save ")) {
        return Some(typed.len() - path.trim_start_matches([' ', '"', '\'']).len());
    }
    // One more letter joins the string only if that is open.
    let (token, _) = *syntax::tokens(&format!("{typed}x")).last()?;
    typed.rfind(['"', '\'']).filter(|_| token == Token::String).map(|quote| quote + 1)
}

fn entries_of(folder: &str, hidden: bool) -> Vec<String> {
    let entries = fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
    let name = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok().filter(|name| hidden || !name.starts_with('.'))?;
        Some(if entry.path().is_dir() { name + "/" } else { name })
    };
    entries.filter_map(name).collect()
}

/// After a dot, the fields that fit if there are any, or else functions; elsewhere, every name.
fn words_after(before: &str, word: &str, variables: &[(String, Value)]) -> Vec<String> {
    let owner = before.strip_suffix('.').filter(|owner| !owner.ends_with('.'));
    let mut fields = owner.and_then(|owner| fields_of(owner, variables)).unwrap_or_default();
    fields.retain(|field| field.starts_with(word));
    if !fields.is_empty() {
        return fields;
    }
    let named = variables.iter().filter(|(_, value)| owner.is_none() || matches!(value, Value::Function(_)));
    let keywords = KEYWORDS.into_iter().chain(["quit", "under"]).filter(|_| owner.is_none());
    let builtins = LIBRARY.builtins.iter().map(|builtin| builtin.name);
    builtins.chain(keywords).map(str::to_owned).chain(named.map(|(name, _)| name.clone())).collect()
}

/// The fields of the map that a text ends by naming, as in `m.k`.
fn fields_of(text: &str, variables: &[(String, Value)]) -> Option<Vec<String>> {
    let mut names = text[text.trim_end_matches(|c| is_word_part(c) || c == '.').len()..].split('.');
    let first = names.next()?;
    let (_, variable) = variables.iter().find(|(name, _)| name == first)?;
    let field =
        |value: &'_ Value, name| if let Value::Map(map) = value { map.field(name).cloned() } else { None };
    let Value::Map(map) = names.try_fold(variable.clone(), |value, name| field(&value, name))? else {
        return None;
    };
    let word = |key: &Value| match key {
        Value::Text(name) if syntax::is_word(name) => Some(name.to_string()),
        _ => None,
    };
    Some(map.iter().take(1000).filter_map(|(key, _)| word(key)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Map;

    fn offers(typed: &str) -> String {
        let inner = Map::record([("depth", 1.into())]);
        let variables =
            [("verdict".to_owned(), Map::record([("kind", 1.into()), ("inner", inner.into())]).into())];
        let (start, candidates) = complete(typed, &variables);
        candidates
            .iter()
            .map(|candidate| format!("{}{candidate}", &typed[..start]))
            .collect::<Vec<_>>()
            .join(" | ")
    }

    #[test]
    fn tab_completes_names_fields_commands_and_paths() {
        assert_eq!(offers("1 + verd"), "1 + verdict");
        assert_eq!(offers("verdict."), "verdict.inner | verdict.kind");
        assert_eq!(offers("verdict.inner.d"), "verdict.inner.depth");
        assert_eq!(offers("verdict.valu"), "verdict.values");
        assert_eq!(offers(":re"), ":reset");
        assert_eq!(offers("read(\"gram"), "read(\"grammar/");
        assert_eq!(offers(":load grammar/scr"), ":load grammar/script.pest");
        assert_eq!(offers("\"done\" + fact"), "\"done\" + factorial");
    }
}
