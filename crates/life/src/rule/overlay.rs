//! The suffixes `History`, `Super` and `Investigator`, which add states to a two-state rule.
//!
//! The states are those described in Golly's Help. `History` is the first seven states of `Super`.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use gardner_base::{Budget, Fault};

use super::square::Neighbourhood;
use super::tabulate::{Function, tabulate};
use super::{Automaton, Background, bad_rule};
use crate::kernel::{Kernel, Moore, RuleTable, Truth};

/// The centre, and then its neighbours clockwise from north, as places in a 3×3 square.
const ORDER: [u8; 9] = [4, 1, 2, 5, 8, 7, 6, 3, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    History,
    Super,
    Investigator,
}

impl Overlay {
    const ALL: [Overlay; 3] = [Overlay::History, Overlay::Super, Overlay::Investigator];

    pub fn named(suffix: &str) -> Option<Overlay> {
        Overlay::ALL.into_iter().find(|overlay| overlay.suffix().eq_ignore_ascii_case(suffix))
    }

    /// What comes before `History` or `Super` in the name of a rule that has the states of that overlay.
    pub fn strip(name: &str, states: u16) -> Option<&str> {
        let overlay = Overlay::ALL.into_iter().find(|it| it.keeps_history() && it.states() == states)?;
        let (base, suffix) = name.split_at_checked(name.len().checked_sub(overlay.suffix().len())?)?;
        (Overlay::named(suffix) == Some(overlay)).then_some(base)
    }

    /// Whether the odd states follow the base rule, and the even ones are only annotations.
    pub fn keeps_history(self) -> bool {
        self != Overlay::Investigator
    }

    fn suffix(self) -> &'static str {
        match self {
            Overlay::History => "History",
            Overlay::Super => "Super",
            Overlay::Investigator => "Investigator",
        }
    }

    fn states(self) -> u16 {
        match self {
            Overlay::History => 7,
            Overlay::Super => 26,
            Overlay::Investigator => 21,
        }
    }

    pub fn apply(self, base: Automaton, budget: &Budget) -> Result<Automaton, Fault> {
        static ON_LIFE: [OnceLock<RuleTable>; 3] = [const { OnceLock::new() }; 3];
        let suffix = self.suffix();
        let Kernel::Moore(Moore { phases: [truth, _], states: 2 }) = base.kernel else {
            return Err(bad_rule(format!("`{suffix}` needs a rule with two states and range 1")));
        };
        if base.background == Background::Flashing {
            return Err(bad_rule(format!("`{suffix}` needs a rule whose background does not flash"))
                .help("a rule with B0 must also let a cell survive when all of its neighbours are alive"));
        }
        budget.check()?;
        let (name, table) = match base.spelling.as_str() {
            "B3/S23" => {
                ("Life", ON_LIFE[self as usize].get_or_init(|| self.table(truth, base.around)).clone())
            }
            name => {
                // Golly takes no number of states before a suffix.
                let bare = name.strip_suffix("/2").filter(|_| !base.life_like);
                (bare.unwrap_or(name), self.table(truth, base.around))
            }
        };
        let automaton = Automaton::new(format!("{name}{suffix}"), Kernel::Table(table));
        Ok(Automaton {
            background: base.background,
            base: self.keeps_history().then(|| Arc::new(base)),
            ..automaton
        })
    }

    fn table(self, truth: Truth, around: Neighbourhood) -> RuleTable {
        let is_seen = |place: &u8| (around.mask() | Truth::CENTRE) >> (8 - place) & 1 == 1;
        let order: Vec<u8> = ORDER.into_iter().filter(is_seen).collect();
        let base = Base::new(truth, &order[1..]);
        match self {
            Overlay::Investigator => tabulate(&Investigator(base), self.states(), &order),
            _ => tabulate(&Super(base), self.states(), &order),
        }
    }
}

/// The base rule, read one neighbour at a time.
struct Base {
    truth: Truth,
    /// Each neighbour's bit in a square.
    bits: Vec<u16>,
    /// After each neighbour, for each partly read square, the first one that the rule will treat in the same way.
    equivalent: Vec<[u16; 512]>,
}

impl Base {
    fn new(truth: Truth, neighbours: &[u8]) -> Base {
        let bits: Vec<u16> = neighbours.iter().map(|place| 1 << (8 - place)).collect();
        let mut equivalent = vec![[0; 512]; bits.len()];
        for neighbour in (0..bits.len()).rev() {
            let known = bits[..=neighbour].iter().sum::<u16>() | Truth::CENTRE;
            let mut first = HashMap::default();
            for square in (0..512).filter(|square| square & !known == 0) {
                let outcomes = match equivalent.get(neighbour + 1) {
                    Some(next) => [square, square | bits[neighbour + 1]].map(|it| next[usize::from(it)]),
                    None => [truth.get(square).into(); 2],
                };
                equivalent[neighbour][usize::from(square)] = *first.entry(outcomes).or_insert(square);
            }
        }
        Base { truth, bits, equivalent }
    }

    fn read(&self, square: u16, neighbour: usize, is_alive: bool) -> u16 {
        self.equivalent[neighbour][usize::from(if is_alive { square | self.bits[neighbour] } else { square })]
    }
}

struct Super(Base);

/// The state that stays dead and kills its neighbours.
const BOUNDARY: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SuperSummary {
    centre: u8,
    square: u16,
    parents: Parents,
    near_boundary: bool,
    /// Whether a neighbour makes this label change.
    triggered: bool,
}

impl Function for Super {
    type Summary = SuperSummary;

    fn start(&self, centre: u8) -> SuperSummary {
        let square = if centre % 2 == 1 { Truth::CENTRE } else { 0 };
        SuperSummary { centre, square, parents: Parents::default(), near_boundary: false, triggered: false }
    }

    fn read(&self, mut summary: SuperSummary, neighbour: usize, state: u8) -> SuperSummary {
        let (centre, is_alive) = (summary.centre, state % 2 == 1);
        // Dead cells that leave trails do not react to a boundary.
        summary.near_boundary |= state == BOUNDARY && !matches!(centre, 0 | 2 | 4 | 10 | 12);
        if summary.near_boundary || centre == BOUNDARY {
            return SuperSummary { near_boundary: true, ..self.start(centre) };
        }
        summary.square = self.0.read(summary.square, neighbour, is_alive);
        if is_alive && centre % 2 == 0 && !matches!(centre, 4 | 8) {
            summary.parents = summary.parents.with(state);
        }
        summary.triggered |= match centre {
            16 => is_alive || state == 14,
            18 => state == 22,
            20 => state == 18,
            22 => state == 20,
            24 => is_alive || matches!(state, 14 | 18),
            _ => false,
        };
        summary
    }

    fn next_state(
        &self,
        SuperSummary { centre, square, parents, near_boundary, triggered }: SuperSummary,
    ) -> u8 {
        let lives = !near_boundary && self.0.truth.get(square);
        match centre {
            7 | 8 | 13.. if near_boundary => 0,
            _ if lives && centre % 2 == 1 => centre,
            4 | 8 if lives => centre - 1,
            _ if lives => parents.child(),
            1 | 3 | 7 | 9 | 11 => centre + 1,
            5 => 4,
            14 => 0,
            _ if centre % 2 == 1 => 0,
            18 if triggered => 22,
            24 if triggered => 18,
            _ if triggered => centre - 2,
            _ => centre,
        }
    }
}

/// The states of a newborn cell's live neighbours, a bit for each. Mixtures with the same effect are merged.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Parents(u32);

impl Parents {
    const WITH_TRAILS: u32 = 1 << 1 | 1 << 3 | 1 << 5 | 1 << 9 | 1 << 11;
    const MIXED_WITH_TRAILS: Parents = Parents(1 << 1);
    const MIXED_WITHOUT_TRAILS: Parents = Parents(1 << 13 | 1 << 15);

    fn with(self, state: u8) -> Parents {
        let states = self.0 | 1 << state;
        match (states.count_ones(), states.trailing_zeros(), states.ilog2()) {
            // The marked states 3 and 7 give way to one colour of the other kind.
            (1, ..) | (2, 3, 13..) | (2, 7, 9 | 11) => Parents(states),
            _ if states & Parents::WITH_TRAILS != 0 => Parents::MIXED_WITH_TRAILS,
            _ => Parents::MIXED_WITHOUT_TRAILS,
        }
    }

    fn child(self) -> u8 {
        match self.0.checked_ilog2().unwrap_or(1) {
            _ if self == Parents::MIXED_WITHOUT_TRAILS => 13,
            3 | 5 => 1,
            7 => 13,
            state => state as u8,
        }
    }
}

struct Investigator(Base);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct InvestigatorSummary {
    centre: u8,
    square: u16,
    /// Whether an egg turns this cell on, or a killer turns it off.
    forced: bool,
    near_catalyst: bool,
    near_live_cell: bool,
}

impl Function for Investigator {
    type Summary = InvestigatorSummary;

    fn start(&self, centre: u8) -> InvestigatorSummary {
        InvestigatorSummary {
            centre,
            square: if centre == 1 { Truth::CENTRE } else { 0 },
            ..Default::default()
        }
    }

    fn read(&self, mut summary: InvestigatorSummary, neighbour: usize, state: u8) -> InvestigatorSummary {
        let centre = summary.centre;
        summary.forced |= matches!((centre, state), (0, 8 | 9 | 12..=14) | (1, 2 | 3 | 6 | 7 | 14 | 16));
        if summary.forced || centre > 1 {
            return InvestigatorSummary { forced: summary.forced, ..self.start(centre) };
        }
        let is_on = matches!(
            (centre, state),
            (_, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16) | (0, 17 | 19) | (1, 18 | 20)
        );
        summary.square = self.0.read(summary.square, neighbour, is_on);
        summary.near_catalyst |= centre == 0 && matches!(state, 15 | 16);
        summary.near_live_cell |= centre == 0 && state == 1;
        summary
    }

    fn next_state(&self, summary: InvestigatorSummary) -> u8 {
        match summary.centre {
            centre if summary.forced => 1 - centre,
            0 if summary.near_catalyst && !summary.near_live_cell => 0,
            0 | 1 => self.0.truth.get(summary.square).into(),
            // These states come in pairs that alternate.
            centre @ (6 | 10 | 12 | 19) => centre + 1,
            centre @ (7 | 11 | 13 | 20) => centre - 1,
            centre => centre,
        }
    }
}
