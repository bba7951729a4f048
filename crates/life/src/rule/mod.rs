//! Rules: how each family is written, and how it compiles to a kernel on a grid.

mod aliases;
mod colours;
mod counts;
mod diagram;
mod fields;
mod file;
#[cfg(test)]
mod file_tests;
mod hensel;
mod larger;
mod name_clash;
mod named;
mod notation;
mod overlay;
mod square;
mod stored;
mod suffix;
mod syntax;
mod table;
mod tabulate;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;
mod von_neumann;

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::fast::FixedState;
use gardner_base::{Budget, Code, Fault};

use self::colours::{Palette, Rgb};
pub use self::counts::Counts;
pub(crate) use self::named::nearest_name;
pub use self::named::{Lookup, NoFiles, RuleFiles};
pub use self::notation::Notation;
use self::square::Neighbourhood;
pub use self::transitions::Transitions;
use super::grid::Grid;
use super::kernel::{Kernel, Truth};
use super::step::Stepper;

/// The most states that a rule can have, since a cell is a byte.
const MAX_STATES: u16 = 256;

/// The rule of a cellular automaton, with the grid that it runs on. Clones are cheap.
///
/// Two rules are equal when they do the same to every pattern, however they were written. A rule
/// displays in a form that Golly reads.
///
/// ```
/// use gardner_life::Rule;
///
/// let rule: Rule = "23/3".parse()?;
/// assert_eq!(rule, Rule::life());
/// assert_eq!(rule.to_string(), "B3/S23");
/// # Ok::<(), gardner_base::Fault>(())
/// ```
#[derive(Clone)]
pub struct Rule(Arc<Compiled>);

struct Compiled {
    automaton: Automaton,
    grid: Grid,
    /// A hash of all that equality compares, since a table can be large.
    fingerprint: u64,
    counts: OnceLock<Option<Counts>>,
    stepper: OnceLock<Option<Arc<Stepper>>>,
}

/// A rule without its grid: what each family compiles to.
#[derive(Clone)]
struct Automaton {
    spelling: String,
    kernel: Kernel,
    background: Background,
    /// Given for a totalistic rule of range 2 or more. Those of range 1 are found from the kernel.
    counts: Option<Counts>,
    /// The two-state rule that the odd states of a History or Super rule follow.
    base: Option<Arc<Automaton>>,
    /// The cells that the notation calls neighbours, if the range is 1.
    around: Neighbourhood,
    life_like: bool,
    palette: Option<Arc<Palette>>,
    /// The `@RULE` section of the RLE file that defined the rule, to be saved with its patterns.
    definition: Option<Arc<str>>,
    /// The text of the file that its transitions came from.
    file: Option<Arc<str>>,
}

impl Automaton {
    fn new(spelling: String, kernel: Kernel) -> Automaton {
        Automaton {
            spelling,
            kernel,
            background: Background::Dead,
            counts: None,
            base: None,
            around: Neighbourhood::Moore,
            life_like: false,
            palette: None,
            definition: None,
            file: None,
        }
    }

    /// The truth table of a rule of range 1, before any change for birth on 0.
    fn written_truth(&self) -> Option<Truth> {
        let Kernel::Moore(moore) = &self.kernel else { return None };
        let even = moore.phases[0];
        Some(match self.background {
            Background::Dead => even,
            Background::Alive => Truth::from_fn(|square| !even.get(square ^ 0o777)),
            Background::Flashing => Truth::from_fn(|square| !even.get(square)),
        })
    }
}

/// What the rule, as written, does with empty space. Patterns hold the cells that differ from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Background {
    Dead,
    Alive,
    Flashing,
}

impl Rule {
    /// Conway's rule, `B3/S23`, on the unbounded plane.
    pub fn life() -> Rule {
        static LIFE: LazyLock<Rule> =
            LazyLock::new(|| Rule::totalistic(&Counts::life(), 2).expect("Conway's rule is a rule"));
        LIFE.clone()
    }

    /// How many states a cell can have, the empty one included.
    pub fn states(&self) -> u16 {
        self.kernel().states()
    }

    /// Reads a rule string, or the body of a `rule { … }` literal.
    pub fn parse(text: &str, files: &dyn RuleFiles, budget: &Budget) -> Result<Rule, Fault> {
        if matches!(text, "B3/S23" | "b3/s23" | "Life") {
            return Ok(Rule::life());
        }
        notation::compile_common(text).map_or_else(|| Notation::read(text)?.compile(text, files, budget), Ok)
    }

    /// Reads the text of a `.rule` file. Other `files` may supply its transitions or its colours.
    pub fn from_file(text: &str, files: &dyn RuleFiles, budget: &Budget) -> Result<Rule, Fault> {
        Ok(Rule::new(named::read_file(file::own_name(text)?, text, files, budget)?, Grid::PLANE))
    }

    /// Reads an `@RULE` section that is part of a pattern's file.
    pub(crate) fn from_definition(
        text: &str,
        grid: Grid,
        files: &dyn RuleFiles,
        budget: &Budget,
    ) -> Result<Rule, Fault> {
        let automaton = named::read_file(file::own_name(text)?, text, files, budget)?;
        Ok(Rule::new(Automaton { definition: Some(text.trim_end().into()), ..automaton }, grid))
    }

    /// The text that `Rule::from_definition` read.
    pub fn definition(&self) -> Option<&str> {
        self.0.automaton.definition.as_deref()
    }

    /// The spelling without the grid.
    pub fn name(&self) -> &str {
        &self.0.automaton.spelling
    }

    /// The rule that counts eight neighbours. More than two states make it a Generations rule.
    pub fn totalistic(counts: &Counts, states: u32) -> Result<Rule, Fault> {
        Ok(Rule::new(counts.compile(states)?, Grid::PLANE))
    }

    fn new(automaton: Automaton, grid: Grid) -> Rule {
        let fingerprint = FixedState::default().hash_one((&automaton.kernel, automaton.background, grid));
        Rule(Arc::new(Compiled {
            automaton,
            grid,
            fingerprint,
            counts: OnceLock::new(),
            stepper: OnceLock::new(),
        }))
    }

    /// The same rule on another grid.
    pub(crate) fn on(&self, grid: Grid) -> Rule {
        if grid == self.0.grid { self.clone() } else { Rule::new(self.0.automaton.clone(), grid) }
    }

    /// What the rule compiles to.
    #[inline]
    pub fn kernel(&self) -> &Kernel {
        &self.0.automaton.kernel
    }

    /// The kernel compiled for speed, on first use. A rule that looks beyond 3×3 has none.
    #[inline]
    pub(crate) fn stepper(&self) -> Option<&Arc<Stepper>> {
        self.0.stepper.get_or_init(|| Stepper::new(self.kernel()).map(Arc::new)).as_ref()
    }

    /// The plane, or the bounded grid that the rule names.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.0.grid
    }

    /// Whether the background flashes (B0 without S8), so that odd and even generations differ.
    #[inline]
    pub(crate) fn flashes(&self) -> bool {
        self.0.automaton.background == Background::Flashing
    }

    /// The numbers of live neighbours that give birth and survival, if nothing else matters.
    pub fn counts(&self) -> Option<&Counts> {
        let Compiled { automaton, counts, .. } = &*self.0;
        automaton
            .counts
            .as_ref()
            .or_else(|| counts.get_or_init(|| Counts::of(&automaton.written_truth()?)).as_ref())
    }

    /// Whether Golly takes this spelling to its algorithms for two states, and not to a more general one.
    pub(crate) fn is_life_like(&self) -> bool {
        self.0.automaton.life_like
    }

    /// The colour that the rule's file gives to a state. State 0 is the background.
    pub fn colour(&self, state: u8) -> Option<Rgb> {
        self.0.automaton.palette.as_ref()?.get(state)
    }

    /// Whether cells are triangles that point up and down in turn. Only shifts with an even `dx + dy` keep their shape.
    pub(crate) fn is_triangular(&self) -> bool {
        matches!(self.kernel(), Kernel::Range(range) if range.triangular)
    }

    /// For a History or Super rule, the two-state rule that its odd states follow, on the same grid.
    pub(crate) fn base(&self) -> Option<Rule> {
        self.0.automaton.base.as_deref().map(|base| Rule::new(base.clone(), self.grid()))
    }

    /// Whether this is a History or Super rule, in which odd states are alive and even ones are dead.
    pub fn is_history(&self) -> bool {
        self.0.automaton.base.is_some()
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::life()
    }
}

impl FromStr for Rule {
    type Err = Fault;

    /// Reads any rule that needs no file.
    fn from_str(text: &str) -> Result<Rule, Fault> {
        Rule::parse(text, &NoFiles, &Budget::default())
    }
}

impl PartialEq for Rule {
    #[inline]
    fn eq(&self, other: &Rule) -> bool {
        let (ours, theirs) = (&*self.0, &*other.0);
        Arc::ptr_eq(&self.0, &other.0)
            || ours.fingerprint == theirs.fingerprint
                && ours.grid == theirs.grid
                && ours.automaton.background == theirs.automaton.background
                && ours.automaton.kernel == theirs.automaton.kernel
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.fingerprint);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.automaton.spelling)?;
        suffix::write(self.0.grid, f)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

fn bad_rule(message: impl Into<String>) -> Fault {
    Fault::new(Code::BadRule, message)
}

/// Checks a number of states.
fn state_count(states: u32) -> Result<u16, Fault> {
    let fitting = u16::try_from(states).ok().filter(|states| (2..=MAX_STATES).contains(states));
    fitting.ok_or_else(|| bad_rule(format!("a rule has from 2 to {MAX_STATES} states")))
}
