//! Functions of any value: printing, converting and stopping.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use dashu_int::IBig;
use gardner_base::clock::Instant;
use gardner_base::limits::{self, Limit};
use gardner_base::wording::DASHES;
use gardner_base::{Budget, Code};
use gardner_picture::{self as picture, Style};
use gardner_timeline::Reading;

use super::arguments::refuse_path;
use crate::eval::{Arg, Blame, Context, Rest, Unforced};
use crate::source::{Diagnostic, Result};
use crate::value::{List, Sequence, Text, Value, json as codec, number};

builtins!(
    /// Prints values with `sep` between them and `end` after them, which are a space and a new line by default.
    ///
    /// A board, timeline or pattern prints as a picture. `reading` chooses how a timeline is drawn.
    #[example(r#"print("sum:", 1 + 2, [true, "a"]); print(1, 2, sep: "-")"#, "sum: 3 [true, \"a\"]\n1-2")]
    fn print(
        cx: &mut Context,
        values: Rest,
        #[named] sep: Option<&str>,
        #[named] end: Option<&str>,
        #[named] reading: Option<Reading>,
    ) -> Result<()> {
        let (text, drawings) = line_of(&values.values, sep, reading, cx.host.style(), &cx.budget)?;
        cx.print_drawings(&(text + end.unwrap_or("\n")), &drawings, reading.unwrap_or(Reading::Story))
    }

    /// Prints values to standard error.
    #[example(r#"eprint("halfway there")"#, "")]
    fn eprint(cx: &mut Context, values: Rest) -> Result<()> {
        let (text, _) = line_of(&values.values, None, None, Style::PLAIN, &cx.budget)?;
        cx.print_error(&(text + "\n"))
    }

    /// A value as `print` shows it.
    #[example(r#"str(12) + "!""#, "12!")]
    #[intrinsic(Unary(str))]
    fn str(cx: &mut Context, x: Value) -> Result<Value> {
        Ok(if matches!(x, Value::Text(_)) { x } else { x.to_text(&cx.budget)?.into() })
    }

    /// A value as one line of source code, which gives an equal value when it is run.
    #[example(r#"repr("two\nlines")"#, r#""two\nlines""#)]
    fn repr(cx: &mut Context, x: &Value) -> Result<String> {
        x.repr(&cx.budget)
    }

    /// The name of a value's type.
    ///
    /// It is one of `none`, `bool`, `int`, `float`, `string`, `list`, `range`, `set`, `map`, `function`,
    /// `board`, `timeline`, `rule`, `pattern`, `table` and `plot`.
    #[example("[type(1), type(0.5), type(0..3)]", r#"["int", "float", "range"]"#)]
    fn r#type(x: Unforced) -> &'static str {
        x.0.type_name()
    }

    /// Converts a string, float or boolean to an integer. A float is rounded towards zero.
    ///
    /// A string can be in any `base` from 2 to 36. With base 0, a prefix such as `0x` gives the base.
    #[example(r#"[int("-12"), int(2.9), int(true), int("ff", base: 16)]"#, "[-12, 2, 1, 255]")]
    #[intrinsic(Unary(int))]
    fn int(x: Arg<&Value>, #[named] base: Option<Arg<i64>>) -> Result<Value> {
        if let Some(base) = base {
            let Value::Text(text) = x.value else {
                return Err(x.blame.mismatch(&x, "a string when `base` is given"));
            };
            base.require(matches!(*base, 0 | 2..=36), "a number from 2 to 36, or 0")?;
            let wanted = || format!("a string that holds an integer in base {}", *base);
            return in_base(text, *base as u32)?.ok_or_else(|| x.blame.invalid(text.clone(), &wanted()));
        }
        match x.value {
            Value::Int(_) | Value::Big(_) => Ok(x.value.clone()),
            Value::Float(number) => Ok(super::numbers::whole(number.get().trunc())),
            Value::False => Ok(0.into()),
            Value::True => Ok(1.into()),
            Value::Text(text) => {
                number::parse_integer(&numeral(text))?.ok_or_else(|| no_number(text, x.blame, "an integer"))
            }
            other => Err(x.blame.mismatch(other, "a number, a string or a boolean")),
        }
    }

    /// Converts a number or a string to a float.
    #[example(r#"[float(2), float("1e-3")]"#, "[2.0, 0.001]")]
    #[intrinsic(Unary(float))]
    fn float(x: Arg<&Value>) -> Result<Value> {
        number::float(match x.value {
            Value::Text(text) => numeral(text).parse().map_err(|_| no_number(text, x.blame, "a number"))?,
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
    /// Large integers stay exact, `none` is `null`, and a range or a set is an array. A board, timeline, rule or
    /// pattern becomes a string that its own function reads back. Any other key that is not a string becomes its `repr`.
    #[example("json({big: 2^70, gap: none})", r#"{"big":1180591620717411303424,"gap":null}"#)]
    fn json(cx: &mut Context, x: &Value) -> Result<String> {
        codec::write(x, &cx.budget)
    }

    /// Reads a value from JSON text.
    #[example(r#"parse_json('{"xs": [1, 2.5, null]}').xs"#, "[1, 2.5, none]")]
    fn parse_json(cx: &mut Context, text: Arg<&Text>) -> Result<Value> {
        refuse_path(&text, &["json"], "parse_json")?;
        codec::read(&text, &cx.budget)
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

/// The parts of a text that are drawings.
type Drawings<'a> = Vec<(Range<usize>, &'a Value)>;

/// Unless a separator is given, a picture starts on a line of its own, so that its rows line up.
fn line_of<'a>(
    values: &'a [Value],
    separator: Option<&str>,
    reading: Option<Reading>,
    style: Style,
    budget: &Budget,
) -> Result<(String, Drawings<'a>)> {
    let (mut text, mut drawings, mut after_picture) = (String::new(), Vec::new(), false);
    for (index, value) in values.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator.unwrap_or(" ") });
        let start = text.len();
        match (value, reading) {
            (Value::Timeline(t), Some(reading)) => {
                text += &picture::text::timeline(t.plain(), reading, style, budget)?
            }
            _ => value.show(&mut text, style, budget)?,
        }
        drawings.extend(value.is_drawing().then_some((start..text.len(), value)));
        let is_picture = value.is_drawing() && text[start..].contains('\n');
        if index > 0 && separator.is_none() && (is_picture || after_picture) {
            text.replace_range(start - 1..start, "\n");
        }
        after_picture = is_picture;
    }
    Ok((text, drawings))
}

/// A number as people write it, in the form that Rust reads.
fn numeral(text: &str) -> String {
    text.trim().replace(DASHES, "-").replace('_', "")
}

/// The error for a text that does not convert. It also points into the file that the text is a part of.
fn no_number(text: &Text, blame: Blame<'_>, wanted: &str) -> Diagnostic {
    let error = blame.invalid(text.clone(), &format!("a string that holds {wanted}"));
    let is_float = |text: &str| numeral(text).parse().is_ok_and(f64::is_finite);
    let error = match text.as_str() {
        text if is_float(text) => error.help("for a number with a point, write `float(x)`"),
        text if is_float(&text.replace(',', "")) => error.help(concat!(
            r#"for a decimal comma, write `x.replace(",", ".")`; "#,
            r#"for one between thousands, `x.replace(",", "")`"#,
        )),
        _ => error,
    };
    let place = text.written().filter(|place| !Arc::ptr_eq(&place.source, &blame.place.source));
    place.into_iter().fold(error, |error, place| error.label(place.clone(), "it is written here"))
}

/// Reads an integer in a base. As in Python, it may have that base's prefix, and base 0 goes by the prefix.
fn in_base(text: &str, base: u32) -> Result<Option<Value>> {
    let numeral = numeral(text).to_ascii_lowercase();
    let (sign, unsigned) = numeral.split_at(usize::from(numeral.starts_with(['-', '+'])));
    let prefixed =
        [("0b", 2), ("0o", 8), ("0x", 16)].into_iter().filter(|&(_, own)| base == own || base == 0);
    let (digits, base) =
        (prefixed.filter_map(|(prefix, own)| Some((unsigned.strip_prefix(prefix)?, own))).next())
            .unwrap_or((unsigned, if base == 0 { 10 } else { base }));
    if digits.len() * base.ilog2() as usize > limits::INTEGER_BITS {
        return Err(Limit::Integer.into());
    }
    let number = IBig::from_str_radix(&format!("{sign}{digits}"), base).ok();
    number.filter(|_| !digits.starts_with(['-', '+'])).map(number::integer).transpose()
}
