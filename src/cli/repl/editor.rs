//! The line editor: when an entry is complete, and its colours, hints and history.

use std::borrow::Cow;

use rustyline::completion::Completer;
use rustyline::config::Configurer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter, HistoryHinter};
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{ColorMode, CompletionType, Config, Context, EditMode};

use super::complete::{complete, is_word_part};
use super::history::HistoryFile;
use super::pasted;
use crate::stdlib::{LIBRARY, help};
use crate::syntax::{self, Token};
use crate::value::Value;

const PROMPT: &str = ">>> ";

const HISTORY_ENTRIES: usize = 10_000;

/// A longer entry is not coloured, since that is done afresh at every key.
const COLOURED_BYTES: usize = 20_000;

pub(super) struct Editor {
    lines: rustyline::Editor<Assistant, DefaultHistory>,
    file: Option<HistoryFile>,
}

impl Editor {
    pub fn new(colour: bool, vi: bool) -> rustyline::Result<Editor> {
        let config = Config::builder()
            .max_history_size(HISTORY_ENTRIES)?
            .completion_type(CompletionType::List)
            .color_mode(if colour { ColorMode::Forced } else { ColorMode::Disabled });
        let mut editor =
            Editor { lines: rustyline::Editor::with_config(config.build())?, file: HistoryFile::locate() };
        editor.lines.set_helper(Some(Assistant { colour, variables: Vec::new() }));
        editor.use_vi_keys(vi);
        for entry in editor.file.iter().flat_map(HistoryFile::recall).flatten() {
            editor.lines.add_history_entry(entry)?;
        }
        Ok(editor)
    }

    pub fn use_vi_keys(&mut self, vi: bool) {
        self.lines.set_edit_mode(if vi { EditMode::Vi } else { EditMode::Emacs });
    }

    pub fn read<'a>(
        &mut self,
        variables: impl Iterator<Item = (&'a str, &'a Value)>,
    ) -> rustyline::Result<String> {
        self.offer(variables.map(|(name, value)| (name.to_owned(), value.clone())).collect());
        let entry = self.lines.readline(PROMPT);
        // While the editor held the values, a change to one would copy it.
        self.offer(Vec::new());
        let entry = entry?;
        if !entry.trim().is_empty() && self.lines.add_history_entry(entry.as_str())? {
            // A history that cannot be kept is no reason to refuse the entry.
            self.file.take_if(|file| file.append(&entry).is_err());
        }
        Ok(entry)
    }

    fn offer(&mut self, variables: Vec<(String, Value)>) {
        if let Some(assistant) = self.lines.helper_mut() {
            assistant.variables = variables;
        }
    }
}

struct Assistant {
    colour: bool,
    variables: Vec<(String, Value)>,
}

impl rustyline::Helper for Assistant {}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let entry = context.input().strip_prefix(":time").unwrap_or(context.input());
        let unfinished =
            !entry.starts_with(':') && (syntax::is_unfinished(entry) || pasted::is_unfinished_rle(entry));
        Ok(if unfinished { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        // At the start of a line, Tab indents.
        if typed.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()) {
            return Ok((cursor, vec!["  ".to_owned()]));
        }
        Ok(complete(typed, &self.variables))
    }
}

/// What is shown faintly after the cursor.
enum Suggestion {
    /// The rest of an earlier entry, which the right arrow accepts.
    Earlier(String),
    /// The parameters of the call that has just been opened.
    Parameters(String),
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        let (Suggestion::Earlier(text) | Suggestion::Parameters(text)) = self;
        text
    }

    fn completion(&self) -> Option<&str> {
        matches!(self, Suggestion::Earlier(_)).then(|| self.display())
    }
}

impl Hinter for Assistant {
    type Hint = Suggestion;

    fn hint(&self, line: &str, cursor: usize, context: &Context<'_>) -> Option<Suggestion> {
        // Without colour, a hint would look as if it had been typed.
        if !self.colour || cursor < line.len() {
            return None;
        }
        let earlier = || HistoryHinter::new().hint(line, cursor, context).filter(|rest| !rest.contains('\n'));
        parameters(line).map(Suggestion::Parameters).or_else(|| earlier().map(Suggestion::Earlier))
    }
}

/// After `solve(`, the rest of its signature; after `b.solve(`, without the first parameter.
fn parameters(line: &str) -> Option<String> {
    let call = line.strip_suffix('(')?;
    let before = call.trim_end_matches(is_word_part);
    let builtin = LIBRARY.builtins[LIBRARY.find(&call[before.len()..])? as usize];
    let usage = help::usage(builtin);
    let (_, parameters) = usage.split_once('(')?;
    let has_first = before.ends_with('.') && !builtin.changes_place();
    Some(
        if has_first { parameters.split_once(", ").map_or(")", |(_, rest)| rest) } else { parameters }
            .to_owned(),
    )
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.len() > COLOURED_BYTES || line.starts_with(":load") || line.starts_with(":save") {
            return line.into();
        }
        let (mut painted, mut done) = (String::new(), 0);
        for (token, span) in syntax::tokens(line) {
            let code = match token {
                Token::Comment => "2",
                Token::Keyword => "35",
                Token::Constant | Token::Number => "33",
                Token::String => "32",
                Token::Function => "34",
                Token::Body => "36",
                Token::Name | Token::Field => continue,
            };
            painted.extend([
                &line[done..span.start as usize],
                "\x1b[",
                code,
                "m",
                &line[span.range()],
                "\x1b[0m",
            ]);
            done = span.end as usize;
        }
        (painted + &line[done..]).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        format!("\x1b[1m{prompt}\x1b[0m").into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("\x1b[2m{hint}\x1b[0m").into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() <= COLOURED_BYTES
    }
}
