//! Writing a program's input, and running the program on it.

use std::time::Duration;

use gardner_base::Code;

use crate::eval::{Arg, Context};
use crate::host::{Invocation, output_error};
use crate::source::{Diagnostic, Result, decode};
use crate::value::{Map, Value, json};

builtins!(
    /// A board, timeline, pattern or rule as plain text, which `board`, `timeline`, `pattern` or `rule` reads back.
    ///
    /// It is the text that `json` gives: one line, except for a pattern, which is RLE, and a board of one row,
    /// which has its size above it.
    #[example(
        "[notation(timeline { 100 T-50 A }), notation(board { 1 2 / _ 3 })]",
        r#"["100 T-50 A", "1 2 / _ 3"]"#
    )]
    fn notation(cx: &mut Context, x: Arg<&Value>) -> Result<String> {
        let wanted = "a board, a timeline, a pattern or a rule";
        json::notation(x.value, &cx.budget)?.ok_or_else(|| x.blame.mismatch(x.value, wanted))
    }

    /// Runs a program, and gives `{status, output, errors, timed_out}`.
    ///
    /// `command` is a list of words, and no shell reads them. The program gets `input` as its standard input, and is
    /// ended after `timeout` seconds. `status` is `none` if that or a signal ended it. Its children end with it.
    ///
    /// It is refused in a sandbox and in the browser.
    #[example(r#"run(["sort"], input: "b\na\n").output.lines()"#, r#"["a", "b"]"#)]
    fn run(
        cx: &mut Context,
        command: Arg<&Value>,
        #[named(default = "")] input: &str,
        #[named] timeout: Option<Arg<f64>>,
    ) -> Result<Map> {
        let words = words(&command)?;
        let [program, arguments @ ..] = &words[..] else {
            return Err(command.blame.invalid(command.value.clone(), "the name of a program"));
        };
        let seconds =
            timeout.map(|seconds| seconds.require(*seconds > 0.0, "more than 0 seconds")).transpose()?;
        // A time too long to count is no limit.
        let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        // The program may take long, and what has been printed should not wait for it.
        cx.host.flush().map_err(|error| output_error(&error))?;
        let refusal = |error: Diagnostic| {
            error.recast(Code::Sandbox, "a script in a sandbox cannot run programs".into())
        };
        let finished = (cx.disk().map_err(refusal))
            .and_then(|disk| disk.run(Invocation { program, arguments, input, timeout }, &cx.budget))
            .map_err(|error| error.label(command.place(), "this command"))?;
        Ok(Map::record([
            ("status", finished.status.into()),
            ("output", decode(finished.output).into()),
            ("errors", decode(finished.errors).into()),
            ("timed_out", finished.timed_out.into()),
        ]))
    }
);

fn words<'a>(command: &Arg<&'a Value>) -> Result<Vec<&'a str>> {
    let Value::List(items) = command.value else {
        return Err(command.blame.mismatch(command.value, "a list of words"));
    };
    let word = |item: &'a Value| match item {
        Value::Text(word) => Ok(word.as_str()),
        _ => Err(command.blame.bad_item(item, "strings")),
    };
    items.iter().map(word).collect()
}
