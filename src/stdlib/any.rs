//! Functions of any value: printing, converting and stopping.

use std::sync::LazyLock;

use crate::Budget;
use crate::clock::Instant;
use crate::code::Code;
use crate::eval::{Arg, Context, Rest};
use crate::picture::{self, Style};
use crate::source::{Diagnostic, Result};
use crate::timeline::Reading;
use crate::value::{List, Sequence, Text, Value, json as codec, number};

builtins!(
    /// Prints values on one line, parted by spaces.
    ///
    /// A board, timeline or pattern prints as a picture; `reading` is for a timeline's.
    #[example(r#"print("sum:", 1 + 2, [true, "a"])"#, r#"sum: 3 [true, "a"]"#)]
    fn print(cx: &mut Context, values: Rest, #[named] reading: Option<Reading>) -> Result<()> {
        let line = line_of(&values.values, reading, cx.host.style(), &cx.budget)?;
        cx.print_line(line)
    }

    /// Prints values to standard error.
    #[example(r#"eprint("halfway there")"#, "")]
    fn eprint(cx: &mut Context, values: Rest) -> Result<()> {
        let line = line_of(&values.values, None, Style::PLAIN, &cx.budget)?;
        cx.host.eprint(&(line + "\n"));
        Ok(())
    }

    /// A value as `print` shows it.
    #[example(r#"str(12) + "!""#, "12!")]
    fn str(cx: &mut Context, x: Value) -> Result<Value> {
        Ok(if matches!(x, Value::Text(_)) { x } else { x.to_text(&cx.budget)?.into() })
    }

    /// A value as one line of source that reads back equal.
    #[example(r#"repr("two\nlines")"#, r#""two\nlines""#)]
    fn repr(cx: &mut Context, x: &Value) -> Result<String> {
        x.repr(&cx.budget)
    }

    /// The name of a value's type.
    ///
    /// It is one of `none`, `bool`, `int`, `float`, `string`, `list`, `range`, `map`, `function`, `board`,
    /// `timeline`, `rule`, `pattern`, `table` and `plot`.
    #[example("[type(1), type(0.5), type(0..3)]", r#"["int", "float", "range"]"#)]
    fn r#type(x: &Value) -> &'static str {
        x.type_name()
    }

    /// The integer that a string spells, a float rounded towards zero, or 1 or 0 for a boolean.
    #[example(r#"[int("-12"), int(2.9), int(true)]"#, "[-12, 2, 1]")]
    fn int(x: Arg<&Value>) -> Result<Value> {
        match x.value {
            Value::Int(_) | Value::Big(_) => Ok(x.value.clone()),
            Value::Float(number) => Ok(super::numbers::whole(number.get().trunc())),
            Value::False => Ok(0.into()),
            Value::True => Ok(1.into()),
            Value::Text(text) => number::parse_integer(&numeral(text))?
                .ok_or_else(|| x.blame.invalid(text.clone(), "a text that spells an integer")),
            other => Err(x.blame.mismatch(other, "a number, a string or a boolean")),
        }
    }

    /// The float that is nearest to a number, or that a string spells.
    #[example(r#"[float(2), float("1e-3")]"#, "[2.0, 0.001]")]
    fn float(x: Arg<&Value>) -> Result<Value> {
        number::float(match x.value {
            Value::Text(text) => numeral(text)
                .parse()
                .map_err(|_| x.blame.invalid(text.clone(), "a text that spells a number"))?,
            other => other.to_f64().ok_or_else(|| x.blame.mismatch(other, "a number or a string"))?,
        })
    }

    /// The items of a sequence, as a list.
    #[example(r#"[list(1..=3), list("ab"), list({k: 1})]"#, r#"[[1, 2, 3], ["a", "b"], [["k", 1]]]"#)]
    fn list(cx: &mut Context, xs: Sequence) -> Result<List> {
        match xs.whole() {
            Value::List(list) => Ok(list.clone()),
            _ => xs.into_vec(&cx.budget).map(List::from),
        }
    }

    /// A value as one line of JSON.
    ///
    /// Large integers stay exact, `none` is `null` and a range is an array. A board, timeline, rule or pattern
    /// becomes a string that its own function reads back, and any other key that is not a string its `repr`.
    #[example("json({big: 2^70, gap: none})", r#"{"big":1180591620717411303424,"gap":null}"#)]
    fn json(cx: &mut Context, x: &Value) -> Result<String> {
        codec::write(x, &cx.budget)
    }

    /// The value that a JSON text spells.
    #[example(r#"parse_json('{"xs": [1, 2.5, null]}').xs"#, "[1, 2.5, none]")]
    fn parse_json(cx: &mut Context, text: &Text) -> Result<Value> {
        codec::read(text, &cx.budget)
    }

    /// Stops the script with an error, unless a `try` catches it.
    #[example(r#"(try fail("no route")).message"#, "no route")]
    fn fail(cx: &mut Context, message: &Value) -> Result<()> {
        Err(Diagnostic::new(Code::Failure, message.to_text(&cx.budget)?))
    }

    /// Ends the script at once, with an exit status from 0 to 255.
    #[example(r#"print("done"); exit(); print("never")"#, "done")]
    fn exit(#[default(0)] code: Arg<i64>) -> Result<()> {
        Err(u8::try_from(*code)
            .map_or_else(|_| code.blame.invalid(*code, "a status from 0 to 255"), Diagnostic::exit))
    }

    /// Seconds since some fixed moment, for timing.
    #[example("let start = clock(); clock() >= start", "true")]
    fn clock() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }
);

/// Values parted by spaces. A picture starts on a line of its own, so that its rows stay in line.
fn line_of(values: &[Value], reading: Option<Reading>, style: Style, budget: &Budget) -> Result<String> {
    let (mut line, mut after_picture) = (String::new(), false);
    for (index, value) in values.iter().enumerate() {
        let start = line.len();
        line.push_str(if index == 0 { "" } else { " " });
        match (value, reading) {
            (Value::Timeline(t), Some(reading)) => {
                line += &picture::text::timeline(t.events(), reading, style, budget)?
            }
            _ => value.show(&mut line, style, budget)?,
        }
        let is_picture = !matches!(value, Value::Text(_)) && line[start..].contains('\n');
        if index > 0 && (is_picture || after_picture) {
            line.replace_range(start..=start, "\n");
        }
        after_picture = is_picture;
    }
    Ok(line)
}

/// A number as people write it, in the form that Rust reads.
fn numeral(text: &str) -> String {
    text.trim().replace(super::text::DASHES, "-").replace('_', "")
}
