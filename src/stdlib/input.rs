//! Standard input, whole or a line at a time.

use std::mem;

use encoding_rs::Encoding;
use gardner_base::limits::Limit;

use crate::eval::{Context, Restore, World};
use crate::source::{Result, Source, decode};
use crate::value::Text;

#[derive(Default)]
struct Input {
    /// What `input` gave, so that it gives the same again.
    whole: Option<Text>,
    /// Lines that have arrived. `read_line` has given the first `taken` bytes.
    lines: String,
    taken: usize,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    /// Whether a named test is running, after which the lines that it took are put back.
    is_in_test: bool,
}

builtins!(
    /// All of standard input, except the lines that `read_line` has taken. Every call gives the same text.
    #[example("input().lines().len()", "0")]
    fn input(cx: &mut Context) -> Result<Text> {
        remaining(cx)
    }

    /// The next line of standard input, without its line ending, or `none` at the end.
    ///
    /// It does not wait for more than that line, and what has been printed is written out first, so a script can
    /// hold a dialogue. After `input()`, no line is left.
    #[example("read_line() == none", "true")]
    fn read_line(cx: &mut Context) -> Result<Option<Text>> {
        let input = cx.kept::<Input>();
        if input.whole.is_some() {
            return Ok(None);
        }
        if input.taken == input.lines.len() {
            receive_lines(cx)?;
        }
        let Input { lines, taken, .. } = cx.kept();
        let line = lines[*taken..].split_inclusive('\n').next().inspect(|line| *taken += line.len());
        Ok(line.map(|line| line.trim_end_matches('\n').into()))
    }
);

/// All the input that `read_line` has not taken.
pub(super) fn remaining(world: &mut World) -> Result<Text> {
    if let Some(text) = &world.kept::<Input>().whole {
        return Ok(text.clone());
    }
    let mut rest = world.host.input(&world.budget)?;
    let Input { whole, lines, taken, partial, is_in_test } = world.kept();
    rest.splice(..0, mem::take(partial));
    let mut text = decode(rest);
    let waiting = lines.len();
    if *is_in_test {
        lines.push_str(&text);
    }
    text.insert_str(0, &lines[*taken..waiting]);
    Ok(whole.insert(Source::new("<stdin>", text).whole().into()).clone())
}

/// Waits for at least one whole line, or for the end of the input.
fn receive_lines(world: &mut World) -> Result<()> {
    loop {
        let mut bytes = world.host.available_input(&world.budget)?;
        // UTF-16 cannot be cut at a byte, and a byte order mark shows that a file is being read, not a dialogue.
        let is_file = Encoding::for_bom(&bytes).is_some();
        if is_file {
            bytes.append(&mut world.host.input(&world.budget)?);
        }
        let is_last = is_file || bytes.is_empty();
        let end = if is_last { Some(bytes.len()) } else { memchr::memrchr(b'\n', &bytes).map(|at| at + 1) };
        let Input { lines, taken, partial, is_in_test, .. } = world.kept();
        partial.extend(bytes.drain(..end.unwrap_or(bytes.len())));
        if partial.len() > Limit::File.most() {
            return Err(Limit::File.into());
        }
        if end.is_some() {
            if !*is_in_test {
                lines.drain(..mem::take(taken));
            }
            lines.push_str(&decode(mem::replace(partial, bytes)));
            return Ok(());
        }
    }
}

/// Lets every named test read the same input.
pub(super) fn checkpoint(world: &mut World) -> Restore {
    let input = world.kept::<Input>();
    let before = (input.whole.clone(), input.taken, mem::replace(&mut input.is_in_test, true));
    Box::new(move |world| {
        let input = world.kept::<Input>();
        (input.whole, input.taken, input.is_in_test) = before;
    })
}
