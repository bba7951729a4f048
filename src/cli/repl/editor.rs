//! The line editor: when an entry is complete, and its colours, hints and history.

use std::borrow::Cow;

use rustyline::completion::Completer;
use rustyline::config::Configurer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter, HistoryHinter};
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{ColorMode, CompletionType, Config, Context, EditMode, EventHandler};

use super::brackets::Brackets;
use super::complete::{Scope, complete_or_type_tab, is_word_part};
use super::history::HistoryFile;
use super::indent::{self, Indenter};
use crate::eval::{Parameter, Passing, signature};
use crate::syntax::{self, Token};

const PROMPT: &str = ">>> ";

const HISTORY_ENTRIES: usize = 10_000;

/// A longer entry is not coloured, since that is done again at every key.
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
        let indenter = Indenter::default();
        for key in Indenter::keys() {
            editor.lines.bind_sequence(key, EventHandler::Conditional(Box::new(indenter.clone())));
        }
        editor.lines.set_helper(Some(Assistant { colour, scope: Scope::default(), indenter }));
        editor.use_vi_keys(vi);
        for entry in editor.file.iter().flat_map(HistoryFile::recall).flatten() {
            editor.lines.add_history_entry(entry)?;
        }
        Ok(editor)
    }

    pub fn use_vi_keys(&mut self, vi: bool) {
        self.lines.set_edit_mode(if vi { EditMode::Vi } else { EditMode::Emacs });
    }

    pub fn read(&mut self, scope: Scope) -> rustyline::Result<String> {
        self.offer(scope);
        let entry = self.lines.readline(PROMPT);
        // While the editor held the values, a change to one would copy it.
        self.offer(Scope::default());
        let entry = entry?;
        self.remember(&entry)?;
        Ok(indent::without_margin(&entry))
    }

    /// Asks a question. Any answer but a yes is a no.
    pub fn confirm(&mut self, question: &str) -> bool {
        let answer = self.lines.readline(&format!("{question} [y/N] "));
        answer.is_ok_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
    }

    /// Adds an entry to the history.
    pub fn remember(&mut self, entry: &str) -> rustyline::Result<()> {
        if !entry.trim().is_empty() && self.lines.add_history_entry(entry)? {
            // A history that cannot be kept is no reason to refuse the entry.
            self.file.take_if(|file| file.append(entry).is_err());
        }
        Ok(())
    }

    fn offer(&mut self, scope: Scope) {
        if let Some(assistant) = self.lines.helper_mut() {
            assistant.scope = scope;
        }
    }
}

struct Assistant {
    colour: bool,
    scope: Scope,
    indenter: Indenter,
}

impl rustyline::Helper for Assistant {}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let unfinished = indent::is_unfinished(context.input());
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
        let line_start = typed.rfind('\n').map_or(0, |line_end| line_end + 1);
        Ok(match self.indenter.take_replacement() {
            Some(replacement) => (line_start, vec![replacement]),
            None if typed[line_start..].trim().is_empty() && !Brackets::of(typed).in_string => {
                (cursor, vec![indent::LEVEL.to_owned()])
            }
            None => complete_or_type_tab(typed, &self.scope),
        })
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
        parameters(line, &self.scope)
            .map(Suggestion::Parameters)
            .or_else(|| earlier().map(Suggestion::Earlier))
    }
}

/// After `solve(`, the rest of its signature; after `b.solve(`, without the first parameter.
fn parameters(line: &str, scope: &Scope) -> Option<String> {
    let call = line.strip_suffix('(')?;
    let before = call.trim_end_matches(is_word_part);
    let parameters = scope.parameters(&call[before.len()..])?;
    let has_first = |first: &Parameter| before.ends_with('.') || first.passing == Passing::Place;
    let rest =
        parameters.split_first().filter(|(first, _)| has_first(first)).map_or(parameters, |(_, rest)| rest);
    Some(signature("", rest)[1..].to_owned())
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
