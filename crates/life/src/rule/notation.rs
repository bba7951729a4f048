//! A rule's syntax tree: read from its text by `grammar/rule.pest`, and compiled once rule files are in reach.

use std::ops::Range;

use gardner_base::{Budget, Fault};
use pest::Parser;
use pest::error::InputLocation;

use super::hensel::{self, Conditions, Isotropic};
use super::larger::{self, Larger};
use super::overlay::Overlay;
use super::square::{self, Neighbourhood};
use super::syntax::{Blame, EXAMPLES, Grammar, Node, Part, child, number, span};
use super::{Automaton, Rule, RuleFiles, bad_rule, named, state_count, suffix};
use crate::grid::Grid;
use crate::text::Piece;

/// No rule comes near this length, and the parser's memory grows with it.
const MAX_TEXT: usize = 1 << 16;

/// A rule as it was written. Its spans are byte ranges of the text that it was read from.
#[derive(Clone, Debug)]
pub struct Notation {
    /// An error here is not final, since a rule file's name can look like notation, as `B3S23test` does.
    family: Result<Family, Fault>,
    family_span: Range<usize>,
    overlay: Option<Overlay>,
    /// The family with its overlay: everything before the grid.
    name_span: Range<usize>,
    grid: Grid,
    grid_span: Range<usize>,
}

#[derive(Clone, Debug)]
enum Family {
    Named,
    Isotropic(Isotropic),
    Wolfram(u32),
    /// The text after `MAP`.
    Map(String),
    Larger(Box<Larger>),
}

impl Notation {
    /// Parses a rule string, or the body of a `rule { … }` literal.
    pub fn read(text: &str) -> Result<Notation, Fault> {
        if text.len() > MAX_TEXT {
            return Err(bad_rule("this is far too long to be a rule").mark(0..0, "from here").help(EXAMPLES));
        }
        let mut parts = Grammar::parse(Part::rule, text).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            unreadable(text, at)
        })?;
        let node = parts.next().expect("the grammar asks for a family");
        let family = match node.as_rule() {
            Part::name => Ok(Family::Named),
            Part::words => words(&node).map(Family::Isotropic),
            Part::counted => counted(&node).map(Family::Isotropic),
            Part::wolfram => Ok(Family::Wolfram(number(&child(&node, 0)))),
            Part::map => Ok(Family::Map(child(&node, 0).as_str().to_owned())),
            _ => larger::notation::read(&node).map(|rule| Family::Larger(Box::new(rule))),
        };
        let (family_span, name_span, grid_span) = (span(&node), span(&node), span(&node));
        let mut rule =
            Notation { family, family_span, overlay: None, name_span, grid: Grid::PLANE, grid_span };
        for part in parts {
            match part.as_rule() {
                Part::overlay => {
                    (rule.overlay, rule.name_span.end) = (Overlay::named(part.as_str()), span(&part).end)
                }
                Part::grid => (rule.grid, rule.grid_span) = (suffix::read(&part)?, span(&part)),
                _ => {}
            }
        }
        Ok(rule)
    }

    /// Compiles the rule. `text` is what it was read from.
    pub fn compile(&self, text: &str, files: &dyn RuleFiles, budget: &Budget) -> Result<Rule, Fault> {
        let grid = match &self.family {
            Ok(Family::Larger(rule)) => rule.fit(self.grid).blame_span(&self.grid_span, "this grid")?,
            _ => self.grid,
        };
        let name = &text[self.name_span.clone()];
        let automaton = match self.overlay {
            Some(overlay) => {
                let base = || self.family(text, grid, files, budget);
                named::with_overlay(name, overlay, base, files, budget)
                    .blame_span(&self.name_span, "this rule")?
            }
            None => self.family(text, grid, files, budget).or_else(|fault| match self.family {
                Ok(Family::Named) => Err(fault),
                _ => named::in_file(name, files, budget)?.or(Err(fault)),
            })?,
        };
        Ok(Rule::new(automaton, grid))
    }

    /// The grid after the colon, or the plane.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// For a History or Super rule, Life with the same overlay, which has the same states whatever the base rule is.
    pub fn life_with_same_states(&self, budget: &Budget) -> Option<Result<Rule, Fault>> {
        let overlay = self.overlay.filter(|overlay| overlay.keeps_history())?;
        Some(overlay.apply(Rule::life().0.automaton.clone(), budget).map(|it| Rule::new(it, Grid::PLANE)))
    }

    fn family(
        &self,
        text: &str,
        grid: Grid,
        files: &dyn RuleFiles,
        budget: &Budget,
    ) -> Result<Automaton, Fault> {
        let span = &self.family_span;
        match self.family.as_ref().map_err(Fault::clone)? {
            Family::Named => named::compile(&text[span.clone()], files, budget).blame_span(span, "this name"),
            Family::Isotropic(rule) => rule.compile(),
            Family::Wolfram(number) => square::wolfram(*number),
            Family::Map(digits) => square::map(digits, self.overlay.is_some()),
            Family::Larger(rule) => rule.compile(grid),
        }
        .blame_span(span, "this rule")
    }
}

/// Compiles the commonest form, such as `B3/S2-i34q`, several times as fast as the grammar. Searches make many of these.
pub(super) fn compile_common(text: &str) -> Option<Rule> {
    let (birth, survival) = text.strip_prefix('B')?.split_once("/S")?;
    let half = |half: &str| {
        let mut previous = None;
        let is_common = half.bytes().all(|byte| match (previous.replace(byte), byte) {
            (_, b'0'..=b'8') | (Some(b'0'..=b'8'), b'-') => true,
            (previous, letter) => previous.is_some() && b"aceijknqrtwyz".contains(&letter),
        });
        is_common.then(|| conditions(half, 0, Neighbourhood::Moore).ok())?
    };
    let rule = Isotropic {
        birth: half(birth)?,
        survival: half(survival)?,
        around: Neighbourhood::Moore,
        states: None,
    };
    Some(Rule::new(rule.compile().ok()?, Grid::PLANE))
}

fn unreadable(text: &str, at: usize) -> Fault {
    let rest = Piece::whole(text).from(at).trim();
    let (word, _) = rest.split_before(|c| !c.is_alphabetic());
    let fault = match Some(word).filter(|word| !word.is_empty()).or(rest.characters().next()) {
        Some(found) => bad_rule(format!("`{}` is not allowed here in a rule", found.escape_debug()))
            .mark(found.range(), "not understood"),
        None if text.trim().is_empty() => bad_rule("this rule is empty").mark(0..text.len(), "nothing here"),
        None => {
            let written = text.len() - text.trim_start().len()..text.trim_end().len();
            bad_rule("this rule is incomplete").mark(written, "something is missing at the end")
        }
    };
    fault.help(EXAMPLES)
}

/// `birth 3; survival 2, 3; states 2`
fn words(words: &Node<'_>) -> Result<Isotropic, Fault> {
    let (mut birth, mut survival, mut states) = (None, None, None);
    for clause in words.clone().into_inner() {
        let keyword = child(&clause, 0);
        let repeated = match keyword.as_str().to_ascii_lowercase().as_str() {
            "birth" => birth.replace(listed(&clause)?).is_some(),
            "survival" => survival.replace(listed(&clause)?).is_some(),
            _ => {
                let given = clause.as_str()[keyword.as_str().len()..].trim().parse().unwrap_or(0);
                states.replace(state_count(given).blame(&clause, "these states")?).is_some()
            }
        };
        if repeated {
            return Err(bad_rule(format!("`{}` is given twice", keyword.as_str()))).blame(&keyword, "again");
        }
    }
    let (birth, survival) = (birth.unwrap_or_default(), survival.unwrap_or_default());
    let states = states.filter(|&states| states > 2);
    Ok(Isotropic { birth, survival, around: Neighbourhood::Moore, states })
}

/// The counts after `birth` or `survival`.
fn listed(clause: &Node<'_>) -> Result<Conditions, Fault> {
    let mut conditions = Conditions::default();
    for item in clause.clone().into_inner().skip(1) {
        let parts: Vec<Node<'_>> = item.clone().into_inner().collect();
        let first = number(&parts[0]);
        let last = match &parts[1..] {
            [dots, end] if dots.as_str() == ".." => number(end).checked_sub(1),
            [_, last] => Some(number(last)),
            _ => Some(first),
        };
        let Some(last) = last.filter(|&last| first <= last) else {
            return Err(bad_rule("this range contains no counts")).blame(&item, "empty");
        };
        let advise = |fault: Fault| match first {
            10.. => fault.help("put commas between counts, as in `survival 2, 3`"),
            _ => fault,
        };
        for count in first..=last {
            conditions.allow(count, Neighbourhood::Moore).map_err(advise).blame(&item, "too many")?;
        }
    }
    Ok(conditions)
}

/// `B3/S23` and its many relatives. Of two halves without a letter, survival comes first.
fn counted(rule: &Node<'_>) -> Result<Isotropic, Fault> {
    let (mut birth, mut survival, mut states, mut bare) = (None, None, None, Vec::new());
    let mut around = Neighbourhood::Moore;
    for node in rule.clone().into_inner() {
        let part = node.as_rule();
        let slot = match part {
            Part::birth => &mut birth,
            Part::survival => &mut survival,
            Part::states => &mut states,
            Part::bare => {
                bare.push(node);
                continue;
            }
            _ => {
                let is_hexagonal = node.as_str().eq_ignore_ascii_case("h");
                around = if is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann };
                continue;
            }
        };
        if slot.is_some() {
            return Err(bad_rule(format!("this rule gives its {part:?} twice"))).blame(&node, "again");
        }
        *slot = Some(node);
    }
    let mut bare = bare.into_iter();
    let mut half = |lettered: Option<Node<'_>>| match lettered {
        Some(half) => conditions(half.as_str(), span(&half).start, around),
        None => bare
            .next()
            .map_or(Ok(Conditions::default()), |half| conditions(half.as_str(), span(&half).start, around)),
    };
    let (survival, birth) = (half(survival)?, half(birth)?);
    let states = states.map(|node| state_count(number(&node)).blame(&node, "these states")).transpose()?;
    Ok(Isotropic { birth, survival, around, states })
}

/// Counts with Hensel's letters, such as `S2-i34q`, which are at `start` in the rule's text.
fn conditions(half: &str, start: usize, around: Neighbourhood) -> Result<Conditions, Fault> {
    let mut conditions = Conditions::default();
    // A count may come twice, as in `2a2c`, and then its letters add up.
    let mut letters = [(0, false); 9];
    let mut count = 0;
    for (at, character) in half.char_indices().skip_while(|(_, c)| !c.is_ascii_digit()) {
        let here = start + at..start + at + character.len_utf8();
        if let Some(digit) = character.to_digit(10) {
            count = digit;
            conditions.allow(count, around).blame_span(&here, "too many")?;
        } else if around != Neighbourhood::Moore {
            return Err(bad_rule("Hensel letters need the neighbourhood of eight cells")
                .mark(here, "not with `H` or `V`"));
        } else if character.is_ascii_alphabetic() {
            letters[count as usize].0 |=
                hensel::letter_bit(count, character).blame_span(&here, "this letter")?;
        } else {
            letters[count as usize].1 = true;
        }
        if let (bits @ 1.., negated) = letters[count as usize] {
            conditions.narrow(count, bits, negated);
        }
    }
    Ok(conditions)
}
