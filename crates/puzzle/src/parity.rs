//! The parity rule, which says whether one board can reach another, and why.
//!
//! Each slide exchanges the blank with a tile, which flips the parity of the inversions, and moves
//! the blank one step. So inversions plus steps keep their parity, and nothing else is kept.

use gardner_base::wording::counted;
use gardner_base::{Code, Fault};

use super::Board;
use super::position::Position;

impl Board {
    /// Whether slides can turn this board into the goal. Boards of different sizes are an error.
    pub fn reaches(&self, goal: &Board) -> Result<bool, Fault> {
        Ok(is_solvable(&Position::new(self, goal)?))
    }

    /// The pairs of tiles in which the larger comes first, row by row, with the blank as the largest.
    pub fn inversions(&self) -> u64 {
        let cells = self.tiles().len();
        // A Fenwick tree that counts the tiles seen so far.
        let mut counts = vec![0u32; cells + 1];
        let mut inversions = 0;
        for (seen, &tile) in self.tiles().iter().enumerate() {
            let tile = if tile == 0 { cells } else { tile as usize };
            let (mut below, mut above, mut smaller) = (tile, tile, 0);
            while below > 0 {
                smaller += counts[below];
                below &= below - 1;
            }
            while above <= cells {
                counts[above] += 1;
                above += 1 << above.trailing_zeros();
            }
            inversions += seen as u64 - u64::from(smaller);
        }
        inversions
    }
}

pub(super) fn is_solvable(position: &Position) -> bool {
    if position.shape.is_line() {
        return position.tiles().map(|(_, home)| home).is_sorted();
    }
    // Sorting by exchanges takes as many, give or take an even number, as there are inversions.
    let mut homes = position.homes.clone();
    let mut exchanges = 0;
    for cell in 0..homes.len() {
        while homes[cell] as usize != cell {
            let home = homes[cell] as usize;
            homes.swap(cell, home);
            exchanges += 1;
        }
    }
    (exchanges + position.shape.distance(position.blank, position.blank_home())).is_multiple_of(2)
}

/// The facts that settle whether a board reaches a goal.
pub struct Proof {
    /// The pairs of the board's tiles that are out of order.
    pub inversions: u64,
    /// The same count for the goal.
    pub goal_inversions: u64,
    /// The Manhattan distance between the two blanks.
    pub steps: usize,
    /// What to call the cell that those steps lead to.
    pub blank_target: &'static str,
    /// Whether the board is one cell wide or high, so that only the order of the tiles matters.
    pub is_line: bool,
    /// If the goal is out of reach: two tiles whose exchange would fix that or, on a line, two
    /// neighbours in the wrong order. The smaller comes first.
    pub culprits: Option<[u32; 2]>,
}

impl Proof {
    /// Compares two boards, which must have the same shape.
    pub fn new(board: &Board, goal: &Board) -> Result<Proof, Fault> {
        let position = Position::new(board, goal)?;
        let culprits = (!is_solvable(&position)).then(|| {
            let [a, b] = culprit_cells(&position).map(|cell| board.tiles()[cell]);
            [a.min(b), a.max(b)]
        });
        Ok(Proof {
            inversions: board.inversions(),
            goal_inversions: goal.inversions(),
            steps: position.shape.distance(position.blank, position.blank_home()),
            blank_target: if goal.tiles().last() == Some(&0) { "home" } else { "its place in the goal" },
            is_line: position.shape.is_line(),
            culprits,
        })
    }

    /// The number whose parity no slide changes, and which is 0 at the goal.
    pub fn total(&self) -> u64 {
        self.inversions.abs_diff(self.goal_inversions) + self.steps as u64
    }

    /// The count in a line, such as `1 inversion + 0 steps of the blank from home = 1, which is odd`.
    fn count(&self) -> String {
        let inversions = match self.goal_inversions {
            0 => counted(self.inversions, "inversion"),
            goal => format!(
                "{} apart ({} here, {goal} in the goal)",
                counted(self.inversions.abs_diff(goal), "inversion"),
                self.inversions
            ),
        };
        let (steps, total) = (counted(self.steps as u64, "step"), self.total());
        format!(
            "{inversions} + {steps} of the blank from {} = {total}, which is {}",
            self.blank_target,
            parity(total)
        )
    }

    /// Why the goal is out of reach, or for an assertion that it is, why it is not.
    pub fn verdict(&self) -> Fault {
        let reason = match (self.is_line, self.culprits) {
            (false, _) => self.count(),
            (true, Some([a, b])) => format!("{a} and {b} are in the wrong order"),
            (true, None) => "its tiles are in the right order".to_owned(),
        };
        let help = match (self.is_line, self.culprits) {
            (true, _) => "in a single row or column, no tile can pass another".to_owned(),
            (false, Some([a, b])) => {
                format!(
                    "sliding cannot make that sum even; swap tiles {a} and {b} to make the board solvable"
                )
            }
            (false, None) => "every board with an even sum can be solved".to_owned(),
        };
        let can = if self.culprits.is_some() { "cannot" } else { "can" };
        Fault::new(Code::Unsolvable, format!("this board {can} be solved: {reason}")).help(help)
    }
}

/// Any two tiles would do, so this picks the exchange that brings them nearest to their homes.
fn culprit_cells(position: &Position) -> [usize; 2] {
    let shape = position.shape;
    let neighbours = || position.tiles().zip(position.tiles().skip(1));
    let pair = if shape.is_line() {
        neighbours().find(|((_, first), (_, second))| first > second)
    } else {
        let displaced = position.tiles().filter(|&(cell, home)| home != cell && home != position.blank);
        let with_occupants =
            displaced.map(|(cell, home)| ((cell, home), (home, position.homes[home] as usize)));
        neighbours().chain(with_occupants).max_by_key(|&((a, a_home), (b, b_home))| {
            let before = shape.distance(a, a_home) + shape.distance(b, b_home);
            before as i64 - (shape.distance(b, a_home) + shape.distance(a, b_home)) as i64
        })
    };
    let ((a, _), (b, _)) = pair.expect("an unsolvable board has two tiles out of order");
    [a, b]
}

/// `even` or `odd`.
pub fn parity(number: u64) -> &'static str {
    if number.is_multiple_of(2) { "even" } else { "odd" }
}
