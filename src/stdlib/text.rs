//! Functions of strings. A piece that is cut from a string still knows where it was written.

use gardner_base::Budget;
use gardner_base::wording::DASHES;
use gardner_picture::Style;
use unicode_width::UnicodeWidthStr;

use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::syntax::ast::Sign;
use crate::value::{List, Sequence, Text, Value};

builtins!(
    /// Splits a string at each separator. Without a separator, it splits at white space.
    #[example(r#""a,b,,c".split(",")"#, r#"["a", "b", "", "c"]"#)]
    fn split(cx: &mut Context, text: &Text, separator: Option<&str>) -> Result<List> {
        match separator {
            None => words(cx, text),
            Some("") => pieces(text, text.matches(|_| true), &cx.budget),
            Some(separator) => pieces(text, text.split(separator), &cx.budget),
        }
    }

    /// The lines of a string, without their line endings.
    #[example(r#""one\ntwo\n".lines()"#, r#"["one", "two"]"#)]
    fn lines(cx: &mut Context, text: &Text) -> Result<List> {
        let body = text.strip_suffix('\r').unwrap_or(text);
        pieces(text, body.lines().flat_map(|line| line.split('\r')), &cx.budget)
    }

    /// Splits a string at white space.
    #[example(r#"" a  b ".words()"#, r#"["a", "b"]"#)]
    fn words(cx: &mut Context, text: &Text) -> Result<List> {
        pieces(text, text.split_whitespace(), &cx.budget)
    }

    /// The items as one string, each as `str` gives it, with a separator between them.
    #[example(r#"(1..=3).join(" < ")"#, "1 < 2 < 3")]
    fn join(cx: &mut Context, xs: Sequence, #[default("")] separator: &Text) -> Result<String> {
        let (mut text, between) = (String::with_capacity(16), Value::from(separator.clone()));
        for (index, item) in xs.enumerate() {
            if index > 0 && !separator.is_empty() {
                between.show(&mut text, Style::PLAIN, &cx.budget)?;
            }
            item.show(&mut text, Style::PLAIN, &cx.budget)?;
        }
        Ok(text)
    }

    /// A string without the white space at its start and end.
    #[example(r#""  glider \n".trim()"#, "glider")]
    fn trim(text: &Text) -> Text {
        text.part(text.trim())
    }

    /// Replaces each `old` in a string, or each occurrence of `old` in a pattern, with `new`.
    ///
    /// In a pattern, `new` is moved as `old` was. With `orientations: true`, turned copies are replaced too.
    #[example(r#""RRDL".replace("R", "→")"#, "→→DL")]
    fn replace(
        cx: &mut Context,
        text: Arg<&Value>,
        old: Arg<&Value>,
        new: Arg<&Value>,
        #[named(default = false)] orientations: bool,
    ) -> Result<Value> {
        match text.value {
            Value::Text(_) if !orientations => {}
            Value::Pattern(_) | Value::Text(_) => {
                return Ok(super::questions::replace([text, old, new], orientations, &cx.budget)?.into());
            }
            other => return Err(text.blame.mismatch(other, "a string or a pattern")),
        }
        let [text, old, new] = [text, old, new].map(|it| match it.value {
            Value::Text(text) => Ok(text.as_str()),
            other => Err(it.blame.mismatch(other, "a string")),
        });
        let (text, old, new) = (text?, old?, new?);
        let growth = text.matches(old).count().saturating_mul(new.len().saturating_sub(old.len()));
        cx.budget.reserve(text.len().saturating_add(growth) as u64)?;
        Ok(text.replace(old, new).into())
    }

    /// A string in upper case.
    #[example(r#"upper("año")"#, "AÑO")]
    fn upper(text: &str) -> String {
        text.to_uppercase()
    }

    /// A string in lower case.
    #[example(r#"lower("B3/S23")"#, "b3/s23")]
    fn lower(text: &str) -> String {
        text.to_lowercase()
    }

    /// Whether a string starts with another.
    #[example(r#""xq4_153".starts_with("xq")"#, "true")]
    fn starts_with(text: &str, prefix: &str) -> bool {
        text.starts_with(prefix)
    }

    /// Whether a string ends with another.
    #[example(r#""gun.rle".ends_with(".mc")"#, "false")]
    fn ends_with(text: &str, suffix: &str) -> bool {
        text.ends_with(suffix)
    }

    /// A value as text, with spaces before it to fill `width` columns, or after it if `width` is negative.
    #[example(r#"[pad(42, 5), pad("ab", -4)]"#, r#"["   42", "ab  "]"#)]
    fn pad(cx: &mut Context, x: &Value, width: Arg<i64>) -> Result<String> {
        let text = x.to_text(&cx.budget)?;
        let spaces = width.unsigned_abs().saturating_sub(text.width() as u64);
        cx.budget.reserve(spaces.saturating_mul(2))?;
        let spaces = " ".repeat(spaces as usize);
        Ok(if *width < 0 { text + &spaces } else { spaces + &text })
    }

    /// The Unicode code point of a character.
    #[example(r#"[ord("A"), ord("€")]"#, "[65, 8364]")]
    #[intrinsic(Unary(ord))]
    fn ord(c: Arg<&str>) -> Result<u32> {
        c.parse::<char>().map(u32::from).map_err(|_| c.blame.invalid(*c, "a string of one character"))
    }

    /// The character that has a Unicode code point.
    #[example(r#"chr(ord("a") + 2)"#, "c")]
    #[intrinsic(Unary(chr))]
    fn chr(n: Arg<i64>) -> Result<char> {
        let character = u32::try_from(*n).ok().and_then(char::from_u32);
        character
            .ok_or_else(|| n.blame.invalid(*n, "a code point from 0 to 0x10ffff that is not a surrogate"))
    }

    /// Every integer in a string. A minus sign counts unless it comes straight after a digit.
    #[example(r#""x = -3, y = 40, 1-2".ints()"#, "[-3, 40, 1, 2]")]
    fn ints(cx: &mut Context, text: &str) -> Result<List> {
        let (mut found, mut rest) = (Vec::new(), text);
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let (before, digits) = rest.split_at(start);
            let (digits, after) =
                digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
            let unsigned = before.strip_suffix('-').or_else(|| before.strip_suffix(DASHES));
            let negative = unsigned.is_some_and(|gap| !gap.is_empty() || found.is_empty());
            let number = crate::value::number::parse_integer(digits)?
                .unwrap_or_default()
                .signed(if negative { Sign::Minus } else { Sign::Plus })?;
            List::push_onto(&mut found, number, &cx.budget)?;
            rest = after;
        }
        Ok(found.into())
    }
);

pub(super) fn pieces<'a>(text: &Text, parts: impl Iterator<Item = &'a str>, budget: &Budget) -> Result<List> {
    collect(parts.map(|part| text.part(part).into()), budget)
}

/// A list of any number of items, within the limits on time and memory.
pub(super) fn collect(items: impl Iterator<Item = Value>, budget: &Budget) -> Result<List> {
    let mut all = Vec::new();
    for item in items {
        budget.check()?;
        List::push_onto(&mut all, item, budget)?;
    }
    Ok(all.into())
}
