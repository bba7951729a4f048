//! What to write in place of a habit from another language.

use super::Mistake;
use crate::syntax::Rule;

/// What people bring from other languages, and what gardner has for it.
const HABITS: [(&[&str], &str); 18] = [
    (&["&&", "&"], "write `and`"),
    (&["||", "|"], "write `or`; a small function is `x => x + 1`"),
    (&["!"], "write `not`"),
    (&["**"], "a power is written `2^10`"),
    (&["//", "/*"], "a comment starts with `#`"),
    (&["^="], "`^` is the power, as in `x = x^2`; for exclusive or, write `x = xor(x, y)`"),
    (&["="], "to compare, write `==`; to name an argument or a key, write `name: value`"),
    (&["->", "=>"], "a small function is `x => x + 1`, or `(a, b) => a + b`"),
    (&["?", "if"], "`if` is an expression: `if c { a } else { b }`"),
    (&["elif", "elsif"], "write `else if`"),
    (&["else"], "`else` must follow the `}` of an `if`"),
    (&["for"], "`for` is a statement; to build a list, write `xs.map(x => …)`"),
    (
        &["“", "”", "„", "‘", "’"],
        "a string stands in straight quotes, \" or ': a word processor may have curled them",
    ),
    (&["`"], r#"a string stands in double quotes, which interpolate: "a {x}""#),
    (&["is", "==="], "to compare, write `==`"),
    (&["×", "·"], "write `*`"),
    (&["≤", "≥", "≠"], "write `<=`, `>=` or `!=`"),
    (&["…"], "a range is `0..n` or `0..=n`"),
];

/// The same for a word that was taken for a variable, so that the mistake shows just after it.
const FOREIGN_WORDS: [(&[&str], &str); 6] = [
    (&["var", "val", "mut"], "a variable is made with `let x = …`, and can always be changed"),
    (&["def", "func", "fun", "function", "lambda"], "a function is written `fn f(x) { … }`, or `x => …`"),
    (&["elif", "elsif"], "write `else if`"),
    (&["print", "println", "help", "explain"], "a call is a name and brackets, as in `print(x)`"),
    (&["f"], "every string in double quotes interpolates, with no `f` before it"),
    (&["board", "timeline", "rule", "pattern"], "a literal's body stands in braces: `board b { 1 2 / 3 _ }`"),
];

const NO_TYPES: &str = "types are not written down: leave this out";

impl Mistake<'_> {
    pub(super) fn advice(&self) -> Option<&'static str> {
        let (rule, previous) = self.previous.clone().unwrap_or((Rule::script, 0..0));
        let found = self.found();
        let digit_follows = self.text[self.at + found.len()..].starts_with(|c: char| c.is_ascii_digit());
        let before = self.text[..self.at].trim_end();
        let within = |rule: Rule| self.open.last().is_some_and(|(innermost, _)| *innermost == rule);
        let bracket_follows = |word: &str| {
            self.bracket().is_some_and(|(_, start, _)| self.text[..start].trim_end().ends_with(word))
        };
        match (self.missing, found) {
            (Rule::no_block | Rule::no_rule, _) if within(Rule::under) => {
                Some(r#"write `pattern under "B36/S23" { … }`, or a variable in place of the string"#)
            }
            (Rule::no_block, "->") | (Rule::no_equals, ":") => Some(NO_TYPES),
            (Rule::no_comma, ":") if within(Rule::parameters) => Some(NO_TYPES),
            (Rule::no_close, ",") if bracket_follows("assert") => {
                Some(r#"`assert` takes no brackets: `assert c, "why"`"#)
            }
            (Rule::no_colon | Rule::no_key, _) if bracket_follows("try") => {
                Some("`try` takes an expression: `let r = try f()`, and then `r.ok` says how it went")
            }
            (Rule::no_name, "(") if within(Rule::for_statement) => {
                Some("a loop is `for i in 0..n`, or `for [a, b] in pairs` to unpack")
            }
            (Rule::no_value, _) if before.ends_with("++") || before.ends_with("--") => {
                Some("write `x += 1` or `x -= 1`")
            }
            (_, "\"") if before.ends_with("\"\"") => Some("any string may span lines, in one pair of quotes"),
            (Rule::no_field, _) if rule == Rule::number => Some("a dot has digits on both sides: `1.0`"),
            (Rule::no_field, _) if found.starts_with(|c: char| c.is_ascii_digit()) => {
                Some("an item is `xs[0]`")
            }
            (Rule::no_value, ".") if digit_follows => Some("a dot has digits on both sides: `0.5`"),
            (Rule::no_value, "*" | "/" | "and" | "or") if self.at_statement_start() => {
                Some("to go on over two lines, put the operator at the end of the first")
            }
            (Rule::no_value, "loop") => Some("write `while true { … }`"),
            (Rule::no_name | Rule::no_value, "const") => habit(&FOREIGN_WORDS, "var"),
            (Rule::no_block, ":") => Some("a block stands in braces: `if x > 0 { … }`"),
            (Rule::no_close, ":") => Some("a slice is `xs[1..3]`"),
            (Rule::no_close, ",") => Some("several values go in a list: `[a, b]`"),
            (Rule::no_in | Rule::no_equals, ",") | (Rule::no_name, "(") => {
                Some("to unpack, write the names as a list: `[a, b]`")
            }
            (Rule::no_colon | Rule::no_key, _) => {
                Some("here `{` opens a map, such as `{name: 1, \"two words\": 2, (x + 1): 3}`")
            }
            (Rule::no_end | Rule::no_equals | Rule::no_comma, _) if rule == Rule::name => {
                habit(&FOREIGN_WORDS, &self.text[previous]).or_else(|| habit(&HABITS, found))
            }
            _ => habit(&HABITS, found),
        }
    }
}

pub(super) fn is_habit(word: &str) -> bool {
    habit(&HABITS, word).is_some()
}

fn habit(habits: &[(&[&str], &'static str)], word: &str) -> Option<&'static str> {
    habits.iter().find(|(words, _)| words.contains(&word)).map(|(_, advice)| *advice)
}
