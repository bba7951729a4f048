//! Applies a format specification to a value, as Python does.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign};
use gardner_base::{Budget, Code};
use unicode_width::UnicodeWidthStr;

use super::{Value, number};
use crate::source::{Diagnostic, Result};
use crate::syntax::{Alignment, FormatSpec};

/// No float has more digits after its point than this. Rust refuses a precision that is much larger.
const FLOAT_DIGITS: usize = 1100;

/// A number as text, before it is grouped and padded.
struct Numeral {
    negative: bool,
    prefix: &'static str,
    whole: String,
    /// The point, the fraction and the exponent.
    rest: String,
    group: usize,
}

impl Value {
    pub fn format(&self, spec: &FormatSpec, budget: &Budget) -> Result<String> {
        let digits = spec.precision.filter(|_| self.is_number()).unwrap_or(0);
        budget.reserve((spec.width as u64).saturating_add(digits as u64).saturating_mul(8))?;
        let wants =
            |wanted| self.mismatch(&format!("the format `{}`", spec.kind.unwrap_or_default()), wanted);
        let numeral = match (spec.kind, self) {
            (None, Value::Int(_) | Value::Big(_)) if spec.precision.is_some() => {
                let digits = spec.precision.unwrap_or(0);
                return Err(self
                    .mismatch("a precision without a type", "a float or a string")
                    .help(format!("for digits after the point, write `.{digits}f`")));
            }
            (Some('b' | 'o' | 'x' | 'X' | 'd'), _) | (None, Value::Int(_) | Value::Big(_)) => {
                integer(&self.to_integer().ok_or_else(|| wants("an integer"))?, spec)
            }
            (Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%'), _) | (None, Value::Float(_)) => {
                float(self.to_f64().ok_or_else(|| wants("a number"))?, spec)?
            }
            _ => return self.format_as_text(spec, budget),
        };
        Ok(numeral.padded(spec))
    }

    fn format_as_text(&self, spec: &FormatSpec, budget: &Budget) -> Result<String> {
        if spec.sign.or(spec.separator).is_some()
            || spec.alternate
            || spec.alignment == Some(Alignment::AfterSign)
        {
            let message =
                format!("this format is for numbers, and is used to show {} as text", self.described());
            return Err(Diagnostic::new(Code::TypeMismatch, message));
        }
        let text: String = self.to_text(budget)?.chars().take(spec.precision.unwrap_or(usize::MAX)).collect();
        Ok(pad("", &text, spec, spec.alignment.unwrap_or(Alignment::Left)))
    }
}

fn integer(number: &IBig, spec: &FormatSpec) -> Numeral {
    let size = number.unsigned_abs();
    let (prefix, whole, group) = match spec.kind {
        Some('b') => ("0b", format!("{size:b}"), 4),
        Some('o') => ("0o", format!("{size:o}"), 4),
        Some('x') => ("0x", format!("{size:x}"), 4),
        Some('X') => ("0X", format!("{size:X}"), 4),
        _ => ("", size.to_string(), 3),
    };
    let prefix = if spec.alternate { prefix } else { "" };
    Numeral { negative: number.sign() == Sign::Negative, prefix, whole, rest: String::new(), group }
}

fn float(number: f64, spec: &FormatSpec) -> Result<Numeral> {
    let size = number.abs() * if spec.kind == Some('%') { 100.0 } else { 1.0 };
    number::float(size)?;
    let digits = spec.precision.unwrap_or(6);
    let text = match (spec.kind, spec.precision) {
        (None, None) => shortest(size),
        (None | Some('g' | 'G'), _) => significant(size, digits.clamp(1, FLOAT_DIGITS), spec),
        (Some('e' | 'E'), _) => {
            let (mantissa, exponent) = scientific(size, digits);
            format!("{mantissa}{}{exponent:+03}", spec.kind.unwrap_or('e'))
        }
        _ => fixed(size, digits) + if spec.kind == Some('%') { "%" } else { "" },
    };
    let (whole, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let point = if spec.alternate && !rest.starts_with('.') { "." } else { "" };
    let (whole, rest) = (whole.to_owned(), point.to_owned() + rest);
    Ok(Numeral { negative: number.is_sign_negative(), prefix: "", whole, rest, group: 3 })
}

fn fixed(size: f64, digits: usize) -> String {
    format!("{size:.*}", digits.min(FLOAT_DIGITS)) + &"0".repeat(digits.saturating_sub(FLOAT_DIGITS))
}

fn scientific(size: f64, digits: usize) -> (String, i32) {
    let text = format!("{size:.*e}", digits.min(FLOAT_DIGITS));
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned() + &"0".repeat(digits.saturating_sub(FLOAT_DIGITS)), exponent.parse().unwrap_or(0))
}

/// The fewest digits that read back as the number.
fn shortest(size: f64) -> String {
    let text = format!("{size:?}");
    let parts =
        text.split_once('e').and_then(|(mantissa, power)| Some((mantissa, power.parse::<i32>().ok()?)));
    parts.map_or(text.clone(), |(mantissa, exponent)| format!("{mantissa}e{exponent:+03}"))
}

/// So many significant digits, with an exponent if it is very large or small. Only `#` keeps trailing zeros.
fn significant(size: f64, digits: usize, spec: &FormatSpec) -> String {
    let trimmed = |text: String| match text.contains('.') && !spec.alternate {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text,
    };
    // Without a type there is always a digit after the point, so the exponent comes one power sooner.
    let is_untyped = spec.kind.is_none();
    match scientific(size, digits - 1) {
        (_, exponent) if (-4..digits as i32 - i32::from(is_untyped)).contains(&exponent) => {
            let text = trimmed(fixed(size, (digits as i32 - 1 - exponent) as usize));
            if is_untyped && !text.contains('.') { text + ".0" } else { text }
        }
        (mantissa, exponent) => {
            format!("{}{}{exponent:+03}", trimmed(mantissa), if spec.kind == Some('G') { 'E' } else { 'e' })
        }
    }
}

impl Numeral {
    fn padded(&self, spec: &FormatSpec) -> String {
        let sign = if self.negative { Some('-') } else { spec.sign.filter(|&sign| sign != '-') };
        let front = String::from_iter(sign) + self.prefix;
        let alignment =
            spec.alignment.unwrap_or(if spec.zeros { Alignment::AfterSign } else { Alignment::Right });
        // Leading zeros are digits like any others, and are grouped with them.
        let has_zeros = alignment == Alignment::AfterSign && fill(spec) == '0';
        let least = if has_zeros { spec.width.saturating_sub(front.len() + self.rest.len()) } else { 0 };
        let (mut backwards, mut digits, mut count) = (String::new(), self.whole.chars().rev(), 0);
        while count < self.whole.len() || backwards.len() < least {
            backwards.extend(spec.separator.filter(|_| count > 0 && count % self.group == 0));
            backwards.push(digits.next().unwrap_or('0'));
            count += 1;
        }
        pad(&front, &(backwards.chars().rev().collect::<String>() + &self.rest), spec, alignment)
    }
}

fn fill(spec: &FormatSpec) -> char {
    spec.fill.unwrap_or(if spec.zeros { '0' } else { ' ' })
}

/// The width counts a terminal's columns, as `pad` does, so that tables line up in any script.
fn pad(front: &str, body: &str, spec: &FormatSpec, alignment: Alignment) -> String {
    let gap = spec.width.saturating_sub(front.len() + body.width());
    let [before, between, after] = match alignment {
        Alignment::Left => [0, 0, gap],
        Alignment::Right => [gap, 0, 0],
        Alignment::Centre => [gap / 2, 0, gap - gap / 2],
        Alignment::AfterSign => [0, gap, 0],
    }
    .map(|count| fill(spec).to_string().repeat(count));
    format!("{before}{front}{between}{body}{after}")
}
