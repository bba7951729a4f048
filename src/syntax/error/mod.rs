//! Turns the grammar's first `no_…` rule into a message that says what a person left out.

mod advice;

use std::sync::Arc;

use gardner_base::Code;
use pest::Token;

use super::grammar::{Pairs, Rule};
use super::habits::Habit;
use super::words::{KEYWORDS, RESERVED};
use crate::source::{Diagnostic, Location, Source};

/// Where the grammar got stuck, and what it was in the middle of.
pub(super) struct SyntaxError<'a> {
    text: &'a str,
    missing: Rule,
    at: usize,
    /// The rules that were under way, outermost first, each with its start.
    open: Vec<(Rule, usize)>,
    /// The last word, operator, string or bracketed whole before the error.
    previous: Option<(Rule, std::ops::Range<usize>)>,
}

impl<'a> SyntaxError<'a> {
    /// The first error among pairs that cover a text from `base` to its end.
    pub fn find(pairs: Pairs<'_>, text: &'a str, base: usize) -> Option<SyntaxError<'a>> {
        let (mut open, mut previous) = (Vec::new(), None);
        for token in pairs.tokens() {
            match token {
                Token::Start { rule, pos } if wanted(rule).is_some() => {
                    return Some(SyntaxError { text, missing: rule, at: base + pos.pos(), open, previous });
                }
                Token::Start { rule: Rule::block_or_map, pos } => open.push((Rule::block, base + pos.pos())),
                Token::Start { rule, pos } => {
                    if rule == Rule::first_value {
                        open.last_mut()?.0 = Rule::map;
                    }
                    open.push((rule, base + pos.pos()));
                }
                Token::End { rule, pos } => {
                    let ((_, start), end) = (open.pop()?, base + pos.pos());
                    // Of several rules that end together, the innermost says most.
                    if previous.as_ref().is_none_or(|(_, last)| last.end < end) {
                        previous = Some((rule, start..end));
                    }
                }
            }
        }
        None
    }

    pub fn is_unfinished(&self) -> bool {
        self.at == self.text.len()
            && (self.bracket().is_some() || matches!(self.missing, Rule::no_value | Rule::no_field))
    }

    pub fn explain(&self, source: &Arc<Source>) -> Diagnostic {
        let error = self
            .variable_before_brace(source)
            .or_else(|| self.assignment_in_group(source))
            .or_else(|| self.inside_interpolation(source))
            .or_else(|| self.unclosed(source))
            .unwrap_or_else(|| self.unexpected(source));
        match &self.previous {
            Some((Rule::string | Rule::raw_string, string)) if self.text[string.clone()].contains('\n') => {
                error
                    .label(
                        source.at(string.start..string.start + 1),
                        "a string starts here and continues past its line",
                    )
                    .help("is that string's closing quote missing?")
            }
            _ => error,
        }
    }

    /// The word, run of symbols or single character that stands where something else should.
    fn found(&self) -> &'a str {
        let rest = &self.text[self.at..];
        let run = |part: fn(char) -> bool| rest.find(|c| !part(c)).unwrap_or(rest.len());
        let word = run(|c| c.is_alphanumeric() || c == '_');
        let symbols = run(|c| "&|*/%^=<>-".contains(c));
        &rest[..rest.ceil_char_boundary(word.max(symbols).clamp(1, 40))]
    }

    /// Where to point: at what was found or, if the line has ended, just after the last thing written.
    fn location(&self, source: &Arc<Source>) -> Location {
        if matches!(self.found(), "" | "\n") {
            let end = self.text[..self.at].trim_end().len();
            source.at(end..end)
        } else {
            source.at(self.at..self.at + self.found().len())
        }
    }

    /// The innermost open bracket or quote: its rule, its place and the character that closes it.
    fn bracket(&self) -> Option<(Rule, usize, char)> {
        self.open.iter().enumerate().rev().find_map(|(depth, &(rule, start))| match rule {
            Rule::group | Rule::arguments | Rule::parameters => Some((rule, start, ')')),
            Rule::list | Rule::index | Rule::unpacking => Some((rule, start, ']')),
            Rule::block | Rule::map | Rule::interpolation => Some((rule, start, '}')),
            Rule::string => Some((rule, start, '"')),
            Rule::raw_string => Some((rule, start, '\'')),
            _ if is_literal(rule) && self.open.get(depth + 1).is_none_or(|inner| inner.0 != Rule::under) => {
                Some((rule, start + self.text[start..].find('{')?, '}'))
            }
            _ => None,
        })
    }

    /// `for e in timeline { … }`, where the loop's body was taken for a literal's.
    fn variable_before_brace(&self, source: &Arc<Source>) -> Option<Diagnostic> {
        let (_, literal) = self.previous.as_ref().filter(|(rule, _)| is_literal(*rule))?;
        let word = self.text[literal.clone()].split(|c: char| !c.is_alphabetic()).next()?;
        let in_head = |(rule, _): &(Rule, usize)| {
            matches!(rule, Rule::branch | Rule::for_statement | Rule::while_statement | Rule::test_statement)
        };
        self.open.last().filter(|last| self.missing == Rule::no_block && in_head(last))?;
        Some(
            Diagnostic::new(
                Code::MissingSyntax,
                format!("`{word} {{` starts a literal, so the block is missing"),
            )
            .label(source.at(literal.start..literal.start + word.len()), "read as the start of a literal")
            .help(format!("if `{word}` is a variable here, write `({word})`")),
        )
    }

    /// `if (x = 1) { … }`, where the group was read as the parameters of a function.
    fn assignment_in_group(&self, source: &Arc<Source>) -> Option<Diagnostic> {
        let &(_, start) = self.open.last().filter(|_| self.missing == Rule::no_arrow)?;
        let equals = start + self.text[start..].find('=')?;
        let error = Diagnostic::new(Code::UnexpectedSyntax, "`=` is not allowed here")
            .label(source.at(equals..equals + 1), "expected a closing bracket");
        Some(
            error.help("to compare, write `==`; if these are a function's parameters, `=>` must follow them"),
        )
    }

    fn inside_interpolation(&self, source: &Arc<Source>) -> Option<Diagnostic> {
        let &(_, start) = self.open.iter().rev().find(|(rule, _)| *rule == Rule::interpolation)?;
        let (innermost, ..) = self.bracket()?;
        let brace = source.at(start..start + 1);
        let error = match (innermost, self.found()) {
            (Rule::interpolation, "}" | ":") if self.text[start + 1..self.at].trim().is_empty() => {
                Diagnostic::new(Code::MissingSyntax, "there is nothing to interpolate")
                    .label(brace, "an expression should follow")
                    .help(r#"put the value inside the braces: "{x}" or "{x:.2f}"; a plain brace is `\{`"#)
            }
            (Rule::interpolation, "!" | "=") => {
                let error = Diagnostic::new(Code::Unclosed, "this interpolation should end after its value");
                error.label(brace, "this starts an interpolation").help(Habit::Idiom.advice("{x!r}")?)
            }
            (Rule::interpolation | Rule::string, _) => {
                Diagnostic::new(Code::Unclosed, "this `{` in a string is never closed")
                    .label(brace, "this starts an interpolation")
                    .help(r"a plain brace is `\{`, and in single quotes it needs no escape")
            }
            _ => return None,
        };
        Some(error)
    }

    fn unclosed(&self, source: &Arc<Source>) -> Option<Diagnostic> {
        let (rule, start, closer) = self.bracket()?;
        let (opener, found) = (&self.text[start..=start], self.found());
        let wrong_closer = matches!(found, ")" | "]" | "}") && !found.starts_with(closer);
        let rest = &self.text[self.at..];
        let on_later_line = self.text[start..self.at].contains('\n');
        let runs_on = on_later_line && rule != Rule::block && !closes(rest, opener, closer);
        // In a block that is closed later, a stray bracket is the likelier error.
        let stray = wrong_closer && rule == Rule::block && closes(rest, opener, closer);
        if !(found.is_empty() || wrong_closer || runs_on) || stray {
            return None;
        }
        let what = if matches!(closer, '"' | '\'') { "string".to_owned() } else { format!("`{opener}`") };
        let error = Diagnostic::new(Code::Unclosed, format!("this {what} is never closed"))
            .label(source.at(start..start + 1), "opened here");
        Some(match rule {
            _ if !found.is_empty() => {
                error.label(self.location(source), format!("a `{closer}` should come before this"))
            }
            Rule::pattern_literal | Rule::board_literal if self.text[start..].contains('}') => {
                error.help("a `}` in a comment does not count: put it on a line of its own")
            }
            _ => error.help(format!("add the closing `{closer}`")),
        })
    }

    fn unexpected(&self, source: &Arc<Source>) -> Diagnostic {
        let (found, wanted) = (self.found(), wanted(self.missing).unwrap_or_default());
        let is_keyword = KEYWORDS.contains(&found) || RESERVED.contains(&found);
        let (code, message, label) = match self.missing {
            Rule::no_name if is_keyword => {
                (Code::UnexpectedSyntax, format!("`{found}` is a keyword"), "it cannot be a name".into())
            }
            Rule::no_value if RESERVED.contains(&found) => {
                let message = format!("`{found}` is reserved for later versions of the language");
                (Code::UnexpectedSyntax, message, "it has no meaning yet".into())
            }
            _ if matches!(found, ")" | "]" | "}")
                && self.bracket().is_none_or(|(.., closer)| !found.starts_with(closer))
                && (self.missing == Rule::no_end || self.at_statement_start()) =>
            {
                (Code::UnexpectedSyntax, format!("this `{found}` closes nothing"), "never opened".into())
            }
            _ if found.starts_with(char::is_control) && found != "\n" => {
                let message = format!("a script cannot contain the character {}", found.escape_unicode());
                (Code::UnexpectedSyntax, message, "is this a text file?".into())
            }
            _ if Habit::Symbol.advice(found).is_some()
                && matches!(
                    self.missing,
                    Rule::no_value | Rule::no_end | Rule::no_close | Rule::no_comma
                ) =>
            {
                (
                    Code::UnexpectedSyntax,
                    format!("`{found}` is not allowed here"),
                    format!("expected {wanted}"),
                )
            }
            _ => (Code::MissingSyntax, self.complaint(wanted), format!("expected {wanted}")),
        };
        let error = Diagnostic::new(code, message).label(self.location(source), label);
        self.advice().into_iter().fold(error, Diagnostic::help)
    }

    fn at_statement_start(&self) -> bool {
        self.open.iter().rev().nth(1) == Some(&(Rule::plain_statement, self.at))
    }

    fn complaint(&self, wanted: &str) -> String {
        match (&self.previous, self.missing) {
            (Some((Rule::infix | Rule::prefix | Rule::assign, operator)), Rule::no_value) => {
                format!("`{}` needs a value after it", &self.text[operator.clone()])
            }
            _ if let Some(word) = self.foreign_keyword() => format!("`{word}` is not a keyword in gardner"),
            (_, Rule::no_block) if Habit::Symbol.advice(self.found()).is_some() => {
                format!("`{}` is not allowed here", self.found())
            }
            (_, Rule::no_end) => "the statement should end here, or an operator is missing".to_owned(),
            _ => format!("{wanted} is missing"),
        }
    }
}

/// What a `no_…` rule stands for.
fn wanted(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::no_arrow => "`=>` after the parameters",
        Rule::no_block => "a block in `{ … }`",
        Rule::no_close => "a closing bracket",
        Rule::no_colon => "a `:` after the key",
        Rule::no_comma => "a comma",
        Rule::no_end => "a line end or `;`",
        Rule::no_equals => "an `=` with a value",
        Rule::no_field => "a name after the dot",
        Rule::no_in => "the word `in`",
        Rule::no_key => "a key",
        Rule::no_name => "a name",
        Rule::no_parameters => "a list of parameters in `( … )`",
        Rule::no_path => "a path in quotes",
        Rule::no_rule => "a rule after `under`",
        Rule::no_value => "a value",
        _ => return None,
    })
}

fn is_literal(rule: Rule) -> bool {
    matches!(rule, Rule::board_literal | Rule::timeline_literal | Rule::rule_literal | Rule::pattern_literal)
}

/// Whether the rest of a text seems to close an open bracket. It is a guess: strings are not skipped.
fn closes(rest: &str, opener: &str, closer: char) -> bool {
    let mut depth = 1;
    rest.chars().any(|c| {
        depth += i32::from(opener.starts_with(c)) - i32::from(c == closer);
        depth == 0
    })
}
