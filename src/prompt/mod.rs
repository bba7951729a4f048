//! What an entry at a prompt means, in the REPL, the playground and a notebook alike.

pub(crate) mod pasted;

use std::sync::Arc;

use crate::eval::{Interpreter, signature};
use crate::session;
use crate::source::{Result, Source};
use crate::stdlib::help;
use crate::syntax;

/// The variable that holds the last value.
pub(crate) const LAST: &str = "_";

/// Whether more lines must follow: an entry stops inside a bracket, after an operator, or before the end of RLE.
pub fn is_unfinished(entry: &str) -> bool {
    let asks_for_help =
        entry.strip_prefix("help ").is_some_and(|topic| help::keyword(topic.trim()).is_some());
    !asks_for_help && (syntax::is_unfinished(entry) || pasted::is_unfinished_rle(entry))
}

/// An entry's first word and the rest, unless that word is a variable and so cannot be a command.
pub(crate) fn command<'a>(entry: &'a str, interpreter: &Interpreter) -> Option<(&'a str, &'a str)> {
    let (word, rest) = entry.trim().split_once(char::is_whitespace).unwrap_or((entry.trim(), ""));
    interpreter.variables().all(|(name, _)| name != word).then_some((word, rest.trim()))
}

/// The answer to `help TOPIC`, unless that is a call of the function `help`.
pub(crate) fn help(topic: &str, interpreter: &Interpreter) -> Option<Result<String>> {
    match interpreter.definition(topic) {
        Some(definition) => Some(Ok(signature(topic, &definition.parameters))),
        None if topic.is_empty() => Some(Ok(help::overview())),
        None => (!topic.starts_with('(')).then(|| help::page(topic)),
    }
}

/// Reads the `number`th entry as code or, if it is not that, as a board, timeline or pattern that was pasted.
///
/// Gives what to run, and the code that would do the same in a script.
pub(crate) fn read(
    text: &str,
    number: usize,
    interpreter: &mut Interpreter,
) -> Result<(Arc<Source>, String)> {
    let code = command(text, interpreter).and_then(|_| pasted::as_code(text));
    let source = session::script(&format!("<entry {number}>"), code.as_deref().unwrap_or(text));
    let Some(value) = pasted::read(&source, interpreter).transpose()? else {
        return Ok((Arc::clone(&source), source.text().to_owned()));
    };
    let code = value.repr(&interpreter.world.budget)?;
    interpreter.set(LAST, value);
    Ok((Source::new(source.name(), LAST), code))
}
