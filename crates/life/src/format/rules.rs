//! The rule of a pattern's text: the line that names it, and the `@RULE` section that may define it.

use gardner_base::{Budget, Fault};

use super::rle::value_of;
use super::{Reading, is_comment, paste, tagged, tagged_closely};
use crate::rule::{Notation, nearest_name};
use crate::text::{Piece, lines};
use crate::{Pattern, Rule};

/// What follows the `#` or `!` of a comment that holds a line of an `@RULE` section.
pub(super) const DEFINITION_TAG: &str = "@ ";

/// The rule that a text's states are written in, and the one to end up under, if that is another.
pub(super) struct Rules {
    pub written: Rule,
    pub wanted: Option<Rule>,
}

impl Rules {
    pub fn apply(&self, pattern: Pattern, budget: &Budget) -> Result<Pattern, Fault> {
        match &self.wanted {
            Some(rule) => pattern.under(rule.clone(), budget),
            None => Ok(pattern),
        }
    }
}

impl Reading<'_> {
    /// The rule for a pattern whose text may name one. A definition in the text wins over any other of that name.
    pub(super) fn rules(&self, name: Option<Piece<'_>>) -> Result<Rules, Fault> {
        let written = match (self.under, name.filter(|name| !name.is_empty())) {
            (Some(under), Some(name))
                if under.states() == 2
                    && let Some(history) =
                        Notation::read(&name).ok().and_then(|it| it.life_with_same_states(self.budget)) =>
            {
                return Ok(Rules { written: history?.on(under.grid()), wanted: Some(under.clone()) });
            }
            (Some(under), _) => under.clone(),
            (None, Some(name)) => {
                let at_name = |fault: Fault| fault.offset(name.start());
                match self.definitions.and_then(|text| definition(text, &name.before(':'))) {
                    Some((start, text)) => {
                        let grid = Notation::read(&name).map_err(at_name)?.grid();
                        Rule::from_definition(&text, grid, self.files, self.budget).map_err(|fault| {
                            match start {
                                Some(start) => fault.offset(start),
                                None => fault.within("the rule in the comments", &text),
                            }
                        })?
                    }
                    None => Rule::parse(&name, self.files, self.budget).map_err(at_name)?,
                }
            }
            (None, None) => Rule::life(),
        };
        Ok(Rules { written, wanted: None })
    }
}

/// A text from the first line that has `@RULE` in it.
pub(super) fn definitions(text: Piece<'_>) -> Option<Piece<'_>> {
    let at = memchr::memchr_iter(b'@', text.as_bytes()).find(|&at| text[at..].starts_with("@RULE"))?;
    let start = if text[..at].ends_with(DEFINITION_TAG) { text[..at].rfind(['#', '!']) } else { None };
    Some(text.slice(start.unwrap_or(at)..text.len()))
}

/// The `@RULE` section of this name, and where it starts unless it is in comments.
fn definition(text: Piece<'_>, name: &str) -> Option<(Option<usize>, String)> {
    fn uncommented(line: Piece<'_>) -> Option<Piece<'_>> {
        let rest = line.strip_prefix("#@").or(line.strip_prefix("!@"))?;
        Some(rest.strip_prefix(" ").unwrap_or(rest))
    }
    fn defined(line: Piece<'_>) -> Option<Piece<'_>> {
        tagged(uncommented(line).unwrap_or(line).trim(), "@RULE")?.words().next()
    }
    let mut lines = lines(text);
    let heading = lines.find(|&line| defined(line).is_some_and(|it| it.eq_ignore_ascii_case(name)))?;
    let body = lines.take_while(|&line| defined(line).is_none());
    if let Some(heading) = uncommented(heading) {
        let lines: Vec<&str> =
            [heading].into_iter().chain(body.map_while(uncommented)).map(Piece::as_str).collect();
        return Some((None, lines.join("\n")));
    }
    let last = body.take_while(|line| value_of(line.trim(), "x").is_none()).last().unwrap_or(heading);
    let section = text.slice(heading.start() - text.start()..last.range().end - text.start());
    Some((Some(section.start()), paste::parts(section)[0].text.to_string()))
}

/// The rule in a line such as `#r 23/3`. With a capital, the tag can also give a position.
pub(super) fn tagged_in(line: Piece<'_>) -> Option<Piece<'_>> {
    let capital = || tagged_closely(line, "#R", is_notation).filter(|&rule| is_notation(rule));
    tagged_closely(line, "#r", is_notation).or_else(capital)
}

/// The rule in a line such as `#r 23/3`, `Rule = B36/S23` or `!Rule: HighLife`, or in a title.
pub(super) fn named_in(line: Piece<'_>) -> Option<Piece<'_>> {
    let words = line.split_before(|c| c.is_alphanumeric() || c == '@').1;
    let labelled = ["rulestring", "rule string", "rules", "rule"].iter().find_map(|label| {
        let rest = words.strip_prefix(label)?.trim();
        let marked = rest.strip_prefix(":").or(rest.strip_prefix("="));
        let value = marked.unwrap_or(rest).before('(').trim_matches(is_punctuation);
        // Otherwise it is a sentence, though it may start with the rule.
        let is_rule = |it: &Piece<'_>| {
            marked.is_some() && (it.words().count() == 1 || nearest_name(it).is_some())
                || it.parse::<Rule>().is_ok()
        };
        // In a longer sentence, `2/3` is a fraction.
        let starts_value = |it: &Piece<'_>| {
            it.start() == value.start() && (it.contains(['B', 'b']) || value.words().count() == 2)
        };
        Some(value).filter(is_rule).or_else(|| notations(value).find(starts_value))
    });
    let in_title = || notations(line).find(|word| word.starts_with(['B', 'b']));
    labelled.or_else(|| if is_comment(&line) { tagged_in(line) } else { line.contains('/').then(in_title)? })
}

/// The words of a line that are rules with a slash in them.
fn notations(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    let words = line.split(|c| c.is_whitespace() || "()\"=".contains(c));
    words.map(|word| word.trim_matches(is_punctuation)).filter(|&word| is_notation(word))
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || ".,:;'\"“”`[]".contains(character)
}

fn is_notation(text: Piece<'_>) -> bool {
    text.contains('/') && Notation::read(&text).is_ok()
}
