//! Recognises what the author of a syntax error probably meant.

use super::SyntaxError;
use crate::syntax::grammar::Rule;
use crate::syntax::habits::{self, Habit};
use crate::syntax::words::{KEYWORDS, RESERVED};

impl SyntaxError<'_> {
    pub(super) fn advice(&self) -> Option<&'static str> {
        self.for_pasted_pattern()
            .or_else(|| self.for_own_syntax())
            .or_else(|| self.for_foreign_word())
            .or_else(|| Habit::Idiom.advice(self.idiom()?))
            .or_else(|| match self.missing {
                Rule::no_colon | Rule::no_key if self.found() != "for" => {
                    Some("here `{` opens a map, such as `{name: 1, \"two words\": 2, (x + 1): 3}`")
                }
                _ => Habit::Symbol.advice(self.found()),
            })
    }

    /// The word before the error, if it is a keyword in another language, such as `def`.
    pub(super) fn foreign_keyword(&self) -> Option<&str> {
        let is_foreign = |name: &&str| *name == "from" || Habit::Keyword.advice(name) == self.advice();
        self.previous_name().filter(|_| self.advice().is_some()).filter(is_foreign)
    }

    /// For RLE that starts on the line of the error, and is not in a literal or a string further down.
    fn for_pasted_pattern(&self) -> Option<&'static str> {
        let rest = &self.text[self.text[..self.at].rfind('\n').map_or(0, |line_end| line_end + 1)..];
        let rle = Some(&rest[..=rest.find('!')?]).filter(|rle| !rle.contains(['{', '(', '\'', '"']))?;
        gardner_life::format::is_pattern(rle)
            .then_some("this looks like RLE; in a script, it goes inside `pattern { … }`")
    }

    /// For a slip in gardner's own syntax.
    fn for_own_syntax(&self) -> Option<&'static str> {
        let (found, after) = (self.found(), &self.text[self.at + self.found().len()..]);
        Some(match (self.missing, found) {
            (Rule::no_block | Rule::no_rule, _) if self.is_within(Rule::under) => {
                r#"write `pattern under "B36/S23" { … }`, or a variable in place of the string"#
            }
            (Rule::no_field, _) if matches!(self.previous, Some((Rule::number, _))) => {
                "a dot needs digits on both sides: `1.0`"
            }
            (Rule::no_value, ".") if after.starts_with(|c: char| c.is_ascii_digit()) => {
                "a dot needs digits on both sides: `0.5`"
            }
            (Rule::no_value, ".") if self.at_statement_start() && after.starts_with(char::is_alphabetic) => {
                "no value comes before this dot; in the REPL the line above has already run, so continue from its \
                 value with `_`, as in `_.map(f)`, or put brackets round a chain of several lines"
            }
            (_, found) if found.starts_with(">>>") && self.starts_line() => {
                "`>>>` is the REPL's prompt, which was copied with the code; leave it out"
            }
            (Rule::no_value, "*" | "/" | "and" | "or" | "&" | "|")
                if self.at_statement_start() && after.starts_with(' ') =>
            {
                "to continue on a second line, put the operator at the end of the first"
            }
            (Rule::no_end, "{") if self.previous_name() == Some("test") => {
                r#"a test needs a name: `test "name" { … }`"#
            }
            (Rule::no_end | Rule::no_comma, _) if self.value_follows() => match self.previous_name()? {
                "print" | "help" | "explain" => "a call needs brackets, as in `print(x)`",
                "board" | "timeline" | "rule" | "pattern"
                    if RESERVED.contains(&found) || KEYWORDS.contains(&found) =>
                {
                    "this word is reserved, so choose another name"
                }
                "board" | "timeline" | "rule" | "pattern" if self.rest_of_line().contains('{') => {
                    "a literal's name has only letters, digits and `_`, and no quotes: `board my_board { … }`"
                }
                "board" | "timeline" | "rule" | "pattern" => {
                    "a literal's body goes in braces: `board b { 1 2 / 3 _ }`"
                }
                "test" => r#"a test's name goes in quotes: `test "name" { … }`"#,
                _ => return None,
            },
            (Rule::no_block, "fails") if after.trim_start().starts_with(['"', '\'']) => {
                r#"`fails` follows the name, on the same line: `test "name" fails "CODE" for x in xs { … }`"#
            }
            (Rule::no_block, "fails") => r#"an error's code goes in quotes: `fails "gardner::value::index"`"#,
            _ => return None,
        })
    }

    /// For `import math`, `def f`, `vec![…]` and the like.
    fn for_foreign_word(&self) -> Option<&'static str> {
        let found = self.found();
        match self.missing {
            Rule::no_path => Habit::Module.advice(found).or(Habit::Keyword.advice("from")),
            Rule::no_name | Rule::no_value if RESERVED.contains(&found) => {
                Habit::Keyword.advice(found).filter(|_| self.missing == Rule::no_value)
            }
            Rule::no_value if found == ":" && self.before().ends_with("try") => {
                Habit::Keyword.advice("except")
            }
            Rule::no_colon | Rule::no_key if self.bracket_follows("try") => Habit::Keyword.advice("except"),
            Rule::no_end | Rule::no_equals | Rule::no_comma | Rule::no_close => {
                let (name, rest) = (self.previous_name()?, &self.text[self.at..]);
                match name {
                    "from" => Habit::Module.advice(found).or(Habit::Keyword.advice(name)),
                    _ if found == "!" || rest.starts_with("::") => {
                        habits::for_name(name).or(Habit::Idiom.advice(name))
                    }
                    _ if self.value_follows() || matches!(found, ":" | "{") => Habit::Keyword.advice(name),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The key of the idiom that the error is part of.
    fn idiom(&self) -> Option<&'static str> {
        let (before, rest) = (self.before(), &self.text[self.at..]);
        let is_quote = rest.starts_with(['"', '\'']);
        let in_index = matches!(self.bracket(), Some((Rule::index, ..)));
        let colons = || self.rest_of_line().split(']').next().unwrap_or_default().matches(':').count();
        Some(match (self.missing, self.found()) {
            (_, ":") if in_index && colons() > 1 => "xs[::-1]",
            (_, ":") if in_index => "xs[1:3]",
            _ if rest.starts_with("::") => "a::b",
            _ if rest.starts_with(":=") => "x:=1",
            (Rule::no_end, ":") if before.ends_with(')') && self.bracket_follows("=>") => "{(key):value}",
            (Rule::no_block, "->") | (Rule::no_equals | Rule::no_end, ":") => "x:int",
            (Rule::no_comma, ":") if self.is_within(Rule::parameters) => "x:int",
            (Rule::no_block, ":" | "then" | "do") => "if:",
            (Rule::no_block, "step" | "by") => "0..9step2",
            (Rule::no_close, ",") if self.bracket_follows("assert") => "assert()",
            (Rule::no_close, ",") if in_index => "xs[i,j]",
            (Rule::no_comma, "=") if self.is_within(Rule::arguments) => "f(a=1)",
            (Rule::no_value, ")") if self.is_within_empty_group() => "()",
            (Rule::no_end, ",") if self.rest_of_line().contains('=') => "a,b=b,a",
            (Rule::no_close | Rule::no_end, ",") => "(a,b)",
            (Rule::no_name, "(") | (Rule::no_in, "=") if self.is_within(Rule::for_statement) => "for(;;)",
            (Rule::no_in | Rule::no_equals, ",") | (Rule::no_name, "(") => "let(a,b)",
            (Rule::no_colon, "," | "}") => "{1,2}",
            (Rule::no_comma, ";") if self.is_within(Rule::list) => "[0;n]",
            (Rule::no_end, "=") => "a=b=0",
            (Rule::no_field, found) if found.starts_with(|c: char| c.is_ascii_digit()) => "xs.0",
            (Rule::no_value, _) if before.ends_with("++") || before.ends_with("--") => "x++",
            (Rule::no_value, ">") if before.ends_with('<') => "<>",
            (Rule::no_value, "let") if before.ends_with("if") || before.ends_with("while") => "iflet",
            (Rule::no_value, "*") if before.ends_with("zip(") => "zip(*rows)",
            (Rule::no_value, "*") if before.ends_with("product(") => "product(*lists)",
            (Rule::no_value | Rule::no_name, "*" | "**") if before.ends_with(['(', '[', ',']) => "*args",
            (Rule::no_value, "@") => "@decorator",
            (_, "\"") if before.ends_with("\"\"") => "\"\"\"",
            _ if is_quote && self.previous_name() == Some("f") => "f\"\"",
            _ if is_quote && self.previous_name() == Some("r") => "r\"\"",
            _ if is_quote && matches!(self.previous, Some((Rule::string | Rule::raw_string, _))) => {
                "\"a\"\"b\""
            }
            (_, "\\") => "\\",
            (Rule::no_end | Rule::no_comma | Rule::no_close | Rule::no_block, "as") => "as",
            _ => return None,
        })
    }

    fn before(&self) -> &str {
        self.text[..self.at].trim_end()
    }

    fn starts_line(&self) -> bool {
        self.text[..self.at].rsplit('\n').next().is_some_and(|line| line.trim().is_empty())
    }

    fn previous_name(&self) -> Option<&str> {
        let (_, name) = self.previous.clone().filter(|(rule, _)| *rule == Rule::name)?;
        Some(&self.text[name])
    }

    fn value_follows(&self) -> bool {
        self.found().starts_with(|c: char| c.is_alphanumeric() || "_\"'".contains(c))
    }

    fn is_within(&self, rule: Rule) -> bool {
        self.open.last().is_some_and(|(innermost, _)| *innermost == rule)
    }

    fn is_within_empty_group(&self) -> bool {
        matches!(self.bracket(), Some((Rule::group, ..))) && self.before().ends_with('(')
    }

    fn bracket_follows(&self, word: &str) -> bool {
        self.bracket().is_some_and(|(_, start, _)| self.text[..start].trim_end().ends_with(word))
    }

    fn rest_of_line(&self) -> &str {
        self.text[self.at..].lines().next().unwrap_or_default()
    }
}
