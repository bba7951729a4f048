//! Python's format specification, as in `"{x:>8.2f}"`.

use gardner_base::Code;

use crate::source::{Diagnostic, Result};

/// `[[fill]alignment][sign][#][0][width][, or _][.precision][type]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FormatSpec {
    pub fill: Option<char>,
    pub alignment: Option<Alignment>,
    pub sign: Option<char>,
    /// `#`: an integer shows its base, and a float always has a point.
    pub alternate: bool,
    pub zeros: bool,
    pub width: usize,
    pub separator: Option<char>,
    pub precision: Option<usize>,
    pub kind: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alignment {
    Left,
    Right,
    Centre,
    /// The padding goes between the sign and the digits.
    AfterSign,
}

impl FormatSpec {
    /// An error has the given code, since a specification may be written or computed.
    pub fn read(text: &str, code: Code) -> Result<FormatSpec> {
        let refuse = |why: &str| {
            Diagnostic::new(code, format!("`{text}` is not a format: {why}")).help(
                r#"formats are Python's, such as "{x:>8.2f}", "{n:,}" and "{n:#06x}"; a plain brace is `\{`"#,
            )
        };
        let rest = &mut &*text;
        let has_fill = text.chars().nth(1).is_some_and(|second| "<>^=".contains(second));
        let fill = if has_fill { take(rest, |_| true) } else { None };
        let alignment = one_of(rest, "<>^=").map(|mark| match mark {
            '<' => Alignment::Left,
            '>' => Alignment::Right,
            '^' => Alignment::Centre,
            _ => Alignment::AfterSign,
        });
        let (sign, alternate, zeros) = (one_of(rest, "+- "), one_of(rest, "#"), one_of(rest, "0"));
        let (width, separator) = (number(rest).unwrap_or(0), one_of(rest, ",_"));
        let precision =
            one_of(rest, ".").map(|_| number(rest).ok_or_else(|| refuse("a number must follow the dot")));
        let (precision, kind) = (precision.transpose()?, one_of(rest, "boxXdeEfFgG%s"));
        match (rest.chars().next(), kind) {
            (Some(stray), None) if stray.is_alphabetic() => {
                Err(refuse("the types are b, o, x, X, d, e, f, g, % and s"))
            }
            (Some(stray), _) => Err(refuse(&format!("`{stray}` is out of place"))),
            (_, Some('b' | 'o' | 'x' | 'X' | 'd')) if precision.is_some() => {
                Err(refuse("an integer has no precision"))
            }
            (_, Some('b' | 'o' | 'x' | 'X')) if separator == Some(',') => {
                Err(refuse("only `_` separates the digits of this base"))
            }
            _ => {
                let (alternate, zeros) = (alternate.is_some(), zeros.is_some());
                Ok(FormatSpec { fill, alignment, sign, alternate, zeros, width, separator, precision, kind })
            }
        }
    }
}

fn take(rest: &mut &str, accept: impl Fn(char) -> bool) -> Option<char> {
    rest.chars().next().filter(|&first| accept(first)).inspect(|first| *rest = &rest[first.len_utf8()..])
}

fn one_of(rest: &mut &str, marks: &str) -> Option<char> {
    take(rest, |first| marks.contains(first))
}

/// One that is too large saturates, and then meets the memory limit.
fn number(rest: &mut &str) -> Option<usize> {
    let digits = std::iter::from_fn(|| take(rest, |first| first.is_ascii_digit()));
    digits
        .map(|digit| digit as usize - '0' as usize)
        .reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))
}
