//! Reads a rule's text by `grammar/rule.pest`, and hands each family to its compiler.

use std::ops::{Range, RangeInclusive};

use pest::Parser;
use pest::error::InputLocation;

pub(super) use self::grammar::Rule as Part;
use super::hensel::{self, Conditions, Isotropic};
use super::larger::{self, Area};
use super::square::{self, Neighbourhood};
use super::{Law, Rule, RuleFiles, bad_rule, named, state_count, suffix};
use crate::life::grid::Grid;
use crate::life::text::Piece;
use crate::{Budget, Fault};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/rule.pest"]
    pub struct Grammar;
}

pub(super) type Node<'a> = pest::iterators::Pair<'a, Part>;

/// No rule comes near this length, and the parser's memory grows with it.
const MAX_TEXT: usize = 1 << 16;

pub(super) const EXAMPLES: &str =
    "a rule looks like `B3/S23`, `345/2/4`, `B3/S23:T64,64` or `birth 3; survival 2, 3`";

pub(super) fn parse(text: &str, files: &dyn RuleFiles, budget: &Budget) -> Result<Rule, Fault> {
    if text.len() > MAX_TEXT {
        return Err(bad_rule("this is far too long to be a rule").mark(0..0, "from here").help(EXAMPLES));
    }
    let mut parts = grammar::Grammar::parse(Part::rule, text).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        unreadable(text, at)
    })?;
    let family = parts.next().expect("the grammar asks for a family");
    let written_grid = parts.find(|part| part.as_rule() == Part::grid);
    let mut grid = written_grid.as_ref().map_or(Ok(Grid::PLANE), suffix::read)?;
    let law = match family.as_rule() {
        Part::name => named::law(family.as_str(), files, budget).blame(&family, "this name"),
        Part::words => words(&family),
        Part::counted => counted(&family),
        Part::wolfram => square::wolfram(number(&child(&family, 0))).blame(&family, "this rule"),
        Part::map => square::map(child(&family, 0).as_str()).blame(&family, "this rule"),
        _ => {
            let area = area(&family)?;
            grid = area.fit(grid).blame(written_grid.as_ref().unwrap_or(&family), "this grid")?;
            larger(&family, &area, grid)
        }
    };
    // A file's name can look like notation, as `B3S23test` does.
    let law = law.or_else(|fault| match family.as_rule() {
        Part::name => Err(fault),
        _ => named::in_file(family.as_str(), files, budget)?.map_err(|_| fault),
    })?;
    Ok(Rule::new(law, grid))
}

fn unreadable(text: &str, at: usize) -> Fault {
    let rest = Piece::whole(text).from(at).trim();
    let (word, _) = rest.split_before(|c| !c.is_alphabetic());
    let fault = match Some(word).filter(|word| !word.is_empty()).or(rest.characters().next()) {
        Some(found) => {
            bad_rule(format!("`{}` does not belong at this place in a rule", found.escape_debug()))
                .mark(found.range(), "not understood")
        }
        None if text.trim().is_empty() => bad_rule("this rule is empty").mark(0..text.len(), "nothing here"),
        None => {
            let written = text.len() - text.trim_start().len()..text.trim_end().len();
            bad_rule("this rule stops short").mark(written, "something is missing at the end")
        }
    };
    fault.help(EXAMPLES)
}

/// `birth 3; survival 2, 3; states 2`
fn words(words: &Node<'_>) -> Result<Law, Fault> {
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
    Isotropic { birth, survival, around: Neighbourhood::Moore, states }.law().blame(words, "this rule")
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
            return Err(bad_rule("this range holds no counts")).blame(&item, "empty");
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
fn counted(rule: &Node<'_>) -> Result<Law, Fault> {
    let find = |part| rule.clone().into_inner().filter(move |node| node.as_rule() == part);
    for part in [Part::birth, Part::survival, Part::states] {
        if let Some(second) = find(part).nth(1) {
            return Err(bad_rule(format!("this rule gives its {part:?} twice"))).blame(&second, "again");
        }
    }
    let around = match find(Part::neighbourhood).next().map(|letter| letter.as_str()) {
        None => Neighbourhood::Moore,
        Some("h" | "H") => Neighbourhood::Hexagonal,
        Some(_) => Neighbourhood::VonNeumann,
    };
    let mut bare = find(Part::bare);
    let mut half = |part| match find(part).next().or_else(|| bare.next()) {
        Some(half) => conditions(&half, around),
        None => Ok(Conditions::default()),
    };
    let (survival, birth) = (half(Part::survival)?, half(Part::birth)?);
    let states =
        find(Part::states).next().map(|node| state_count(number(&node)).blame(&node, "these states"));
    Isotropic { birth, survival, around, states: states.transpose()? }.law().blame(rule, "this rule")
}

/// Counts with Hensel's letters, such as `2-i34q`.
fn conditions(half: &Node<'_>, around: Neighbourhood) -> Result<Conditions, Fault> {
    let mut conditions = Conditions::default();
    // A count may come twice, as in `2a2c`, and then its letters add up.
    let mut letters = [(0, false); 9];
    for node in half.clone().into_inner() {
        let (count, start) = (u32::from(node.as_str().as_bytes()[0] - b'0'), node.as_span().start());
        conditions.allow(count, around).map_err(|fault| fault.mark(start..start + 1, "too many"))?;
        let (bits, negated) = &mut letters[count as usize];
        for part in node.into_inner() {
            if around != Neighbourhood::Moore {
                let fault = bad_rule("letters for arrangements go only with the neighbourhood of eight");
                return Err(fault).blame(&part, "not with `H` or `V`");
            } else if part.as_rule() == Part::minus {
                *negated = true;
            } else {
                let letter = char::from(part.as_str().as_bytes()[0]);
                *bits |= hensel::letter_bit(count, letter).blame(&part, "this letter")?;
            }
        }
        if *bits != 0 {
            conditions.narrow(count, *bits, *negated);
        }
    }
    Ok(conditions)
}

/// The neighbourhood of a Larger than Life rule.
fn area(rule: &Node<'_>) -> Result<Area, Fault> {
    let range = child(rule, 0);
    let mut area = Area::new(number(&range)).blame(&range, "this range")?;
    if rule.as_rule() == Part::larger {
        area = area.with_middle(0)?;
    }
    for part in rule.clone().into_inner() {
        area = match part.as_rule() {
            Part::middle => area.with_middle(number(&part)).blame(&part, "neither 0 nor 1")?,
            Part::shape => area.shaped(part.as_str()).blame(&part, "none of those")?,
            _ => area,
        };
    }
    Ok(area)
}

fn larger(rule: &Node<'_>, area: &Area, grid: Grid) -> Result<Law, Fault> {
    let limits = |node: Node<'_>| -> Result<RangeInclusive<u32>, Fault> {
        let numbers: Vec<u32> = node.clone().into_inner().map(|limit| number(&limit)).collect();
        area.limits(numbers[0], numbers[numbers.len() - 1]).blame(&node, "these limits")
    };
    let written =
        rule.clone().into_inner().filter(|part| matches!(part.as_rule(), Part::limits | Part::pair));
    let written = written.map(limits).collect::<Result<Vec<_>, _>>()?;
    let (first, second) = (written[0].clone(), written[1].clone());
    if rule.as_rule() == Part::evans {
        return larger::law(area, first, second, 2, grid).blame(rule, "this rule");
    }
    let states = child(rule, 1);
    let states = state_count(number(&states).max(2)).blame(&states, "these states")?;
    larger::law(area, second, first, states, grid).blame(rule, "this rule")
}

fn child<'a>(node: &Node<'a>, index: usize) -> Node<'a> {
    node.clone().into_inner().nth(index).expect("the grammar puts a child here")
}

/// The value of some digits. One too large for anything stays too large.
pub(super) fn number(node: &Node<'_>) -> u32 {
    node.as_str().parse().unwrap_or(u32::MAX)
}

/// Points a fault at a part of the rule.
pub(super) trait Blame {
    /// Does nothing if the fault already points somewhere, such as into a rule file.
    fn blame(self, node: &Node<'_>, label: &str) -> Self;
}

impl<T> Blame for Result<T, Fault> {
    fn blame(self, node: &Node<'_>, label: &str) -> Self {
        let range: Range<usize> = node.as_span().start()..node.as_span().end();
        self.map_err(|fault| if fault.0.marks.is_empty() { fault.mark(range, label) } else { fault })
    }
}
