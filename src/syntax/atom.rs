//! Builds operands: numbers, strings, names, collections and conditionals.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use gardner_base::Code;
use gardner_base::limits::{self, Limit};

use super::ast::{Expr, ExprKind};
use super::grammar::rule_of;
use super::{Builder, FormatSpec, Pair, Pairs, Rule, next, next_if};
use crate::source::{Diagnostic, Result, Span};

impl Builder<'_> {
    pub(super) fn primary(&mut self, pair: Pair<'_>) -> Result<Expr> {
        let span = self.span(&pair);
        let kind = match rule_of(&pair) {
            Rule::name => ExprKind::Name(self.name(&pair)),
            Rule::key => ExprKind::Text(pair.as_str().to_owned(), Some(span)),
            Rule::constant if pair.as_str() == "none" => ExprKind::None,
            Rule::constant => ExprKind::Bool(pair.as_str() == "true"),
            Rule::number => self.number(pair.as_str(), span)?,
            Rule::string => self.string(pair, Span { start: span.start + 1, end: span.end - 1 })?,
            Rule::raw_string => {
                let text = next(&mut pair.into_inner());
                ExprKind::Text(text.as_str().to_owned(), Some(self.span(&text)))
            }
            Rule::block => ExprKind::Block(self.block(pair)?),
            Rule::function => ExprKind::Function(Box::new(self.function(&mut pair.into_inner(), span)?)),
            Rule::interpolation => self.nested(span, |this| this.interpolation(&mut pair.into_inner()))?,
            Rule::group => self.nested(span, |this| this.expression(next(&mut pair.into_inner())))?.kind,
            Rule::list => {
                ExprKind::List(self.nested(span, |this| this.each(pair.into_inner(), Self::expression))?)
            }
            Rule::map => ExprKind::Map(self.nested(span, |this| this.entries(pair.into_inner()))?),
            Rule::conditional => self.nested(span, |this| this.conditional(&mut pair.into_inner()))?,
            _ => self.unnamed_literal(pair)?,
        };
        Ok(Expr { kind, span })
    }

    fn entries(&mut self, mut pairs: Pairs<'_>) -> Result<Vec<(Expr, Expr)>> {
        // Directly after `=>`, the grammar has read a first key in double quotes as a statement.
        let Some(key) = next_if(&mut pairs, Rule::plain_statement) else {
            return self.each(pairs, Self::entry);
        };
        let string = next(&mut next(&mut key.clone().into_inner()).into_inner());
        if string.as_span() != key.as_span() {
            let error =
                self.error(Code::MissingSyntax, "a computed key needs brackets", self.span(&key), "this key");
            return Err(error.help(r#"write `{("a" + b): 1}`"#));
        }
        let first = (self.primary(string)?, self.expression(next(&mut next(&mut pairs).into_inner()))?);
        Ok([first].into_iter().chain(self.each(pairs, Self::entry)?).collect())
    }

    fn entry(&mut self, pair: Pair<'_>) -> Result<(Expr, Expr)> {
        let parts = &mut pair.into_inner();
        Ok((self.primary(next(parts))?, self.expression(next(parts))?))
    }

    fn conditional(&mut self, parts: &mut Pairs<'_>) -> Result<ExprKind> {
        let mut branches = Vec::with_capacity(1);
        while let Some(branch) = next_if(parts, Rule::branch) {
            let branch = &mut branch.into_inner();
            branches.push((self.expression(next(branch))?, self.block(next(branch))?));
        }
        Ok(ExprKind::If { branches, otherwise: parts.next().map(|block| self.block(block)).transpose()? })
    }

    fn number(&self, written: &str, span: Span) -> Result<ExprKind> {
        let plain = |c: char| if c.is_ascii() || c.is_alphanumeric() { c } else { '-' };
        let text: String = written.chars().filter(|&c| c != '_').map(plain).collect();
        let bad = |message: &str, label: &str| self.error(Code::BadNumber, message, span, label);
        let (radix, digits) = match text.get(..2).map(str::to_ascii_lowercase).as_deref() {
            Some("0x") => (16u32, &text[2..]),
            Some("0o") => (8, &text[2..]),
            Some("0b") => (2, &text[2..]),
            _ => (10, &text[..]),
        };
        let is_integer = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
        if !is_integer && radix != 10 {
            return Err(bad(&format!("this is not a number in base {radix}"), "a digit is wrong or missing")
                .help("integers can be written as `0xff`, `0o17` and `0b1010`"));
        } else if is_integer {
            // The count of digits rules out a hopeless number before it is converted.
            let may_fit = digits.len() * radix.ilog2() as usize <= limits::INTEGER_BITS;
            let number = may_fit.then(|| IBig::from_str_radix(digits, radix).ok()).flatten();
            let number = number.filter(|number| number.bit_len() <= limits::INTEGER_BITS);
            let too_long = || Diagnostic::from(Limit::Integer).label(self.source.at(span), "too long");
            return number.map(ExprKind::Int).ok_or_else(too_long);
        }
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(ExprKind::Float(number)),
            Ok(_) => Err(bad("this number is too large for a float", "past 1.8e308")
                .help("an integer can be larger: `10^400`")),
            Err(_) => Err(bad("this is neither a number nor a name", "letters touch the digits")
                .help("a name starts with a letter, and a product needs its `*`")),
        }
    }

    fn interpolation(&mut self, parts: &mut Pairs<'_>) -> Result<ExprKind> {
        let value = self.expression(next(parts))?;
        let Some(spec) = parts.next() else { return Ok(value.kind) };
        let span = self.span(&spec);
        let kind = self.string(spec, span)?;
        if let ExprKind::Text(text, _) = &kind {
            FormatSpec::read(text, Code::UnexpectedSyntax)
                .map_err(|error| error.label(self.source.at(span), "this format"))?;
        }
        Ok(ExprKind::Formatted(Box::new(value), Box::new(Expr { kind, span })))
    }

    /// A string or a format specification, whose characters are at `inside`.
    fn string(&mut self, pair: Pair<'_>, inside: Span) -> Result<ExprKind> {
        let span = self.span(&pair);
        let (mut parts, mut text) = (Vec::new(), String::new());
        let piece = |text: &mut String| {
            (!text.is_empty()).then(|| Expr { kind: ExprKind::Text(std::mem::take(text), None), span })
        };
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::characters | Rule::spec_text => text.push_str(part.as_str()),
                Rule::escape => text.push(self.escape(&part)?),
                _ => {
                    parts.extend(piece(&mut text));
                    parts.push(self.primary(part)?);
                }
            }
        }
        if parts.is_empty() {
            // Every escape is longer than what it stands for.
            let verbatim = Some(inside).filter(|inside| inside.range().len() == text.len());
            return Ok(ExprKind::Text(text, verbatim));
        }
        parts.extend(piece(&mut text));
        parts.shrink_to_fit();
        Ok(ExprKind::Template(parts))
    }

    fn escape(&self, pair: &Pair<'_>) -> Result<char> {
        let character = match &pair.as_str()[1..] {
            "n" => Some('\n'),
            "t" => Some('\t'),
            "r" => Some('\r'),
            same @ ("\\" | "\"" | "'" | "{" | "}") => same.chars().next(),
            other => other
                .strip_prefix("u{")
                .and_then(|digits| u32::from_str_radix(digits.trim_end_matches('}'), 16).ok())
                .and_then(char::from_u32),
        };
        character.ok_or_else(|| {
            let message = format!("`{}` is not an escape", pair.as_str().trim_end());
            self.error(Code::BadEscape, message, self.span(pair), "unknown").help(
                r#"the escapes are \n \t \r \\ \" \{ \} and \u{1F600}; in single quotes, as in 'C:\life', a backslash is itself"#,
            )
        })
    }
}
