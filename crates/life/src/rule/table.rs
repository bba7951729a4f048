//! The `@TABLE` section of a rule file: transitions, with variables and symmetries.

use std::collections::BTreeMap;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use gardner_base::permutation::next_permutation;
use gardner_base::{Budget, Fault};
use indexmap::IndexSet;

use super::diagram::{Diagram, Set, States};
use super::fields::{number, required};
use super::{MAX_STATES, bad_rule};
use crate::kernel::RuleTable;
use crate::text::Piece;

/// A neighbourhood that a table can have.
struct Layout {
    name: &'static str,
    /// The places in the square that a transition lists: the centre, and then clockwise around it.
    places: &'static [u8],
    symmetries: &'static [(&'static str, Symmetry)],
}

/// The rearrangements of the neighbours under which a transition also holds.
#[derive(Clone, Copy)]
enum Symmetry {
    /// This many equal turns.
    Turns(usize),
    /// This many turns, and the mirror image of each.
    Mirrored(usize),
    Permute,
}

use Symmetry::{Mirrored, Permute, Turns};

#[rustfmt::skip]
const LAYOUTS: [Layout; 4] = [
    Layout { name: "Moore", places: &[4, 1, 2, 5, 8, 7, 6, 3, 0], symmetries: &[
        ("none", Turns(1)), ("rotate4", Turns(4)), ("rotate8", Turns(8)), ("reflect_horizontal", Mirrored(1)),
        ("rotate4reflect", Mirrored(4)), ("rotate8reflect", Mirrored(8)), ("permute", Permute),
    ] },
    Layout { name: "vonNeumann", places: &[4, 1, 5, 7, 3], symmetries: &[
        ("none", Turns(1)), ("rotate4", Turns(4)), ("reflect_horizontal", Mirrored(1)),
        ("rotate4reflect", Mirrored(4)), ("permute", Permute),
    ] },
    Layout { name: "hexagonal", places: &[4, 1, 5, 8, 7, 3, 0], symmetries: &[
        ("none", Turns(1)), ("rotate2", Turns(2)), ("rotate3", Turns(3)), ("rotate6", Turns(6)),
        ("rotate6reflect", Mirrored(6)), ("permute", Permute),
    ] },
    Layout { name: "oneDimensional", places: &[4, 3, 5], symmetries: &[
        ("none", Turns(1)), ("reflect", Permute), ("permute", Permute),
    ] },
];

pub(super) fn read<'a>(
    heading: Piece<'a>,
    lines: impl Iterator<Item = Piece<'a>>,
    budget: &Budget,
) -> Result<RuleTable, Fault> {
    // As in Golly, the last of each setting holds for the whole table.
    let (mut states, mut layout, mut symmetry, mut body) = (None, None, None, Vec::new());
    for line in lines {
        let is_name = |name: &Piece<'_>| name.chars().all(|c| c.is_alphabetic() || c == '_');
        let Some((name, value)) = line.split_once(':').filter(|(name, _)| is_name(name)) else {
            body.push(line);
            continue;
        };
        match name.to_ascii_lowercase().as_str() {
            "n_states" => states = Some(number(value, 2..u32::from(MAX_STATES) + 1, "number")?),
            "neighborhood" => layout = Some(choose(value, LAYOUTS.iter().map(|it| (it.name, it)))?),
            "symmetries" => symmetry = Some(value),
            _ => {
                return Err(bad_rule("a table's settings are `n_states`, `neighborhood` and `symmetries`")
                    .mark(name.range(), "none of those"));
            }
        }
    }
    let states = required(states, "n_states", heading)?;
    let layout = required(layout, "neighborhood", heading)?;
    let symmetry = choose(required(symmetry, "symmetries", heading)?, layout.symmetries.iter().copied())?;

    let diagram = Diagram::new(states as u16, layout.places, budget);
    let mut reader = Reader { states, layout, symmetry, variables: HashMap::default(), diagram };
    for line in body {
        let is_definition = |rest: &Piece<'_>| rest.starts_with(' ') || rest.contains(['=', '{']);
        match line.strip_prefix("var").filter(is_definition) {
            Some(definition) => reader.define(definition)?,
            None => reader.transition(line)?,
        }
    }
    Ok(reader.diagram.finish()?)
}

fn choose<T>(word: Piece<'_>, choices: impl Iterator<Item = (&'static str, T)> + Clone) -> Result<T, Fault> {
    let chosen = choices.clone().find(|(name, _)| name.eq_ignore_ascii_case(&word));
    chosen.map(|(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.map(|(name, _)| name).collect();
        bad_rule(format!("expected one of {}", names.join(", "))).mark(word.range(), "not this")
    })
}

struct Reader<'a> {
    states: u32,
    layout: &'static Layout,
    symmetry: Symmetry,
    /// The different states of each variable, in the order that they were written.
    variables: HashMap<&'a str, Vec<u8>>,
    diagram: Diagram<'a>,
}

/// A variable that comes more than once in a transition, and so stands for the same state each time.
struct Bound {
    places: Vec<usize>,
    states: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// `a = {0, 1, b}`. As in Golly, the `=` may be left out.
    fn define(&mut self, definition: Piece<'a>) -> Result<(), Fault> {
        let mut words = definition.split(|c| c.is_whitespace() || "={},".contains(c));
        let name = words.next();
        let mut states = IndexSet::<u8, FixedState>::default();
        for word in words {
            states.extend(self.states_of(word)?);
        }
        let name = name.filter(|_| !states.is_empty()).ok_or_else(|| {
            bad_rule("a variable is defined like `var a={1,2}`").mark(definition.range(), "not like this")
        })?;
        self.variables.insert(name.as_str(), states.into_iter().collect());
        Ok(())
    }

    /// The states that a number or a variable stands for.
    fn states_of(&self, word: Piece<'_>) -> Result<Vec<u8>, Fault> {
        match self.variables.get(word.as_str()) {
            Some(states) => Ok(states.clone()),
            None if word.starts_with(|c: char| c.is_ascii_digit()) => {
                Ok(vec![number(word, 0..self.states, "state")? as u8])
            }
            None => Err(bad_rule(format!("there is no variable called `{}`", word.escape_debug()))
                .mark(word.range(), "not defined above")),
        }
    }

    /// The words of a transition: one for each cell, and one for the result. Like Golly, it ignores what follows.
    fn words<'l>(&self, line: Piece<'l>) -> Result<Vec<Piece<'l>>, Fault> {
        let cells = self.layout.places.len();
        let digits = |word: Piece<'l>| word.split_before(|c| !c.is_ascii_digit()).0;
        let mut words: Vec<Piece<'_>> = match digits(line).len() > cells {
            true => line.characters().take(cells + 1).collect(),
            false => line.split(|c| c == ',' || c.is_whitespace()).take(cells + 1).collect(),
        };
        let Some(result) = words.get_mut(cells) else {
            let message = format!("a transition lists {cells} cells and then the new state");
            return Err(bad_rule(message).mark(line.range(), "too few"));
        };
        if !self.variables.contains_key(result.as_str()) && !digits(*result).is_empty() {
            *result = digits(*result);
        }
        Ok(words)
    }

    fn transition(&mut self, line: Piece<'_>) -> Result<(), Fault> {
        let (words, cells) = (self.words(line)?, self.layout.places.len());
        let (mut choices, mut variables) = (Vec::new(), BTreeMap::new());
        for (at, &word) in words.iter().enumerate() {
            let states = self.states_of(word)?;
            choices.push(states.iter().copied().collect::<States>());
            if states.len() > 1 {
                variables
                    .entry(word.as_str())
                    .or_insert(Bound { places: Vec::new(), states })
                    .places
                    .push(at);
            }
        }
        let bound: Vec<Bound> = variables.into_values().filter(|it| it.places.len() > 1).collect();
        if choices[cells].count() > 1 && !bound.iter().any(|it| it.places.contains(&cells)) {
            return Err(bad_rule("a variable can be the new state only if it also stands for a cell")
                .mark(words[cells].range(), "this could be any of several states"));
        }
        self.bind(&mut choices, &bound)
    }

    /// Adds the transition once for each choice of states for its bound variables, which are sorted by name.
    ///
    /// Under a symmetry the order decides which applies. It is Golly's: the first variable changes fastest.
    fn bind(&mut self, choices: &mut [States], bound: &[Bound]) -> Result<(), Fault> {
        let Some((Bound { places, states }, rest)) = bound.split_last() else { return self.spread(choices) };
        for &state in states {
            places.iter().for_each(|&at| choices[at] = States::only(state));
            self.bind(choices, rest)?;
        }
        Ok(())
    }

    /// Adds the transition in every arrangement that the symmetry gives.
    fn spread(&mut self, choices: &[States]) -> Result<(), Fault> {
        let (inputs, result) = choices.split_at(choices.len() - 1);
        let result = result[0].iter().next().expect("no variable is empty");
        let mut cells: Vec<Set> = inputs.iter().map(|&states| self.diagram.set(states)).collect();
        let (turns, mirrors) = match self.symmetry {
            Turns(turns) => (turns, 1),
            Mirrored(turns) => (turns, 2),
            Permute => {
                cells[1..].sort_unstable();
                self.diagram.add(&cells, result)?;
                while next_permutation(&mut cells[1..]) {
                    self.diagram.add(&cells, result)?;
                }
                return Ok(());
            }
        };
        let step = (cells.len() - 1) / turns;
        for _ in 0..mirrors {
            for _ in 0..turns {
                self.diagram.add(&cells, result)?;
                cells[1..].rotate_left(step);
            }
            // The centre and north stay where they are.
            cells[2..].reverse();
        }
        Ok(())
    }
}
