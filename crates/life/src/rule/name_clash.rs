//! A rule file can take a name that means another rule wherever that file is not at hand.

use gardner_base::Fault;

use super::{Rule, bad_rule};
use crate::kernel::{Kernel, Moore};

/// With more states, there are too many 3×3 squares to try them all.
const MAX_COMPARED_STATES: u16 = 4;

impl Rule {
    /// Fails if a saved pattern that names this rule could be read back under another.
    pub(crate) fn check_name(&self) -> Result<(), Fault> {
        let name = self.to_string();
        match name.parse::<Rule>() {
            Ok(other) if other != *self && !act_alike(self.kernel(), other.kernel()) => Err(bad_rule(
                format!("this pattern's rule comes from a file, but `{name}` also means another rule"),
            )
            .help("it could be read back under that one; rename the rule's file and its `@RULE` line")),
            _ => Ok(()),
        }
    }
}

/// Whether a table does what a rule of another form does, as Golly's `BriansBrain.rule` does.
fn act_alike(table: &Kernel, other: &Kernel) -> bool {
    let Kernel::Table(table) = table else { return false };
    if table.states != other.states() || table.states > MAX_COMPARED_STATES {
        return false;
    }
    let states = u32::from(table.states);
    (0..states.pow(9)).all(|index| {
        let cells = std::array::from_fn(|place| (index / states.pow(place as u32) % states) as u8);
        match other {
            Kernel::Table(other) => table.next(&cells) == other.next(&cells),
            Kernel::Moore(other) => table.next(&cells) == fading(other, &cells),
            _ => false,
        }
    })
}

/// The next state of the middle cell under a Generations rule.
fn fading(rule: &Moore, cells: &[u8; 9]) -> u8 {
    let square = cells.iter().fold(0, |square, &cell| square << 1 | u16::from(cell == 1));
    match cells[4] {
        0 | 1 if rule.phases[0].get(square) => 1,
        0 => 0,
        state => ((u16::from(state) + 1) % rule.states) as u8,
    }
}
