//! The neighbourhoods of Larger than Life and HROT rules.

use std::fmt;

use gardner_base::Fault;

use crate::kernel::Segment;
use crate::rule::bad_rule;

/// The letters that can follow `N`, apart from `W` and `@`.
const LETTERS: &str = "MNC2BD+X*#HA3LG";

/// What follows the `N` of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Letter(char),
    /// A bit for each cell but the centre, row by row, in hexadecimal digits.
    Custom {
        digits: String,
        lattice: Option<char>,
    },
    /// One or two hexadecimal digits for each cell, and perhaps one for each state.
    Weighted {
        digits: String,
        state_digits: Option<String>,
        lattice: Option<char>,
    },
}

impl Shape {
    pub const MOORE: Shape = Shape::Letter('M');

    pub fn letter(letter: &str) -> Result<Shape, Fault> {
        let letter = letter.to_ascii_uppercase().parse().ok().filter(|&letter| LETTERS.contains(letter));
        letter.map(Shape::Letter).ok_or_else(|| {
            bad_rule("this is not a neighbourhood").help(format!(
                "`N` is followed by one of `{LETTERS}`, by `W` and weights, or by `@` and a mask\n\
                 `NM` is a square, `NN` a diamond and `NC` a disc"
            ))
        })
    }

    pub fn is_triangular(&self) -> bool {
        match self {
            Shape::Letter(letter) => *letter == 'L',
            Shape::Custom { lattice, .. } | Shape::Weighted { lattice, .. } => *lattice == Some('L'),
        }
    }

    /// Whether some cells count for more than others. The centre then has a weight of its own.
    pub fn is_weighted(&self) -> bool {
        matches!(self, Shape::Letter('G') | Shape::Weighted { .. })
    }

    pub fn max_range(&self) -> u32 {
        match self {
            Shape::Letter('G') => 50,
            Shape::Letter('L') => 250,
            _ => 500,
        }
    }

    /// How far the neighbourhood reaches to either side. Triangles are half as wide as they are spaced in rows.
    pub fn reach(&self, range: u32) -> u32 {
        if *self == Shape::Letter('L') { 2 * range } else { range }
    }

    /// Checks that there is a digit for each cell and each state.
    pub fn check_digits(&self, range: u32, states: u16) -> Result<(), Fault> {
        let cells = (2 * range as usize + 1).pow(2);
        let message = match self {
            Shape::Custom { digits, .. } if digits.len() != cells / 4 => {
                format!("a mask of range {range} has {} hexadecimal digits, not {}", cells / 4, digits.len())
            }
            Shape::Weighted { digits, .. } if digits.len() != cells && digits.len() != 2 * cells => {
                format!(
                    "the weights of range {range} are {cells} or {} digits, not {}",
                    2 * cells,
                    digits.len()
                )
            }
            Shape::Weighted { state_digits: Some(digits), .. } if digits.len() != usize::from(states) => {
                format!(
                    "this rule has {states} states, so it needs as many state weights, not {}",
                    digits.len()
                )
            }
            _ => return Ok(()),
        };
        Err(bad_rule(message))
    }

    pub fn state_weights(&self) -> Option<Vec<i32>> {
        let Shape::Weighted { state_digits: Some(digits), .. } = self else { return None };
        Some((0..digits.len()).map(|state| hexadecimal(&digits[state..=state])).collect())
    }

    /// The weight of the cell at an offset from the centre. Without weights, the centre's is 1.
    pub fn weight(&self, range: u32, dx: i32, dy: i32) -> i32 {
        let range = range as i32;
        let side = 2 * range + 1;
        let (index, centre) = (((dy + range) * side + dx + range) as usize, (side * side / 2) as usize);
        match self {
            Shape::Letter('G') => (range + 1 - dx.abs()) * (range + 1 - dy.abs()),
            Shape::Weighted { digits, .. } => {
                let width = digits.len() / (side * side) as usize;
                let (value, sign) = (hexadecimal(&digits[index * width..][..width]), 1 << (4 * width - 1));
                if value & sign == 0 { value } else { sign - value }
            }
            _ if (dx, dy) == (0, 0) => 1,
            Shape::Custom { digits, .. } => {
                let bit = index - usize::from(index > centre);
                hexadecimal(&digits[bit / 4..][..1]) >> (3 - bit % 4) & 1
            }
            Shape::Letter(letter) => includes(*letter, range, dx, dy).into(),
        }
    }

    /// The neighbourhood as runs of equal weight, row by row.
    pub fn segments(&self, range: u32) -> Vec<Segment> {
        let (across, down) = (self.reach(range) as i32, range as i32);
        let mut segments: Vec<Segment> = Vec::new();
        for (dx, dy) in (-down..=down).flat_map(|dy| (-across..=across).map(move |dx| (dx, dy))) {
            match (self.weight(range, dx, dy), segments.last_mut()) {
                (0, _) => {}
                (weight, Some(last)) if (last.dy, last.right, last.weight) == (dy, dx, weight) => {
                    last.right += 1
                }
                (weight, _) => segments.push(Segment { dy, left: dx, right: dx + 1, weight }),
            }
        }
        segments
    }
}

/// Whether the neighbourhood with this letter includes the cell at an offset.
fn includes(letter: char, range: i32, dx: i32, dy: i32) -> bool {
    let (on_axis, on_diagonal) = (dx == 0 || dy == 0, dx.abs() == dy.abs());
    match letter {
        'N' => dx.abs() + dy.abs() <= range,
        // Within range + ½ of the centre.
        'C' => dx * dx + dy * dy <= range * range + range,
        '2' => dx * dx + dy * dy <= range * range,
        'B' => (dx + dy) % 2 != 0,
        'D' => (dx + dy) % 2 == 0,
        '+' => on_axis,
        'X' => on_diagonal,
        '*' => on_axis || on_diagonal,
        '#' => dx.abs() == 1 || dy.abs() == 1,
        // A hexagonal grid is sheared to fit, so that its three axes are the rows, the columns and one diagonal.
        'H' => (dx - dy).abs() <= range,
        'A' => on_axis || dx == dy,
        '3' => dx.max(dy) == 0 && on_axis || dx == dy && dx > 0,
        'L' => dx.abs() <= 2 * range - dy.max(-1 - dy),
        _ => true,
    }
}

fn hexadecimal(digits: &str) -> i32 {
    i32::from_str_radix(digits, 16).expect("the grammar takes only hexadecimal digits")
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lattice = match self {
            Shape::Letter(letter) => return write!(f, "N{letter}"),
            Shape::Custom { digits, lattice } => write!(f, "N@{digits}").map(|()| lattice)?,
            Shape::Weighted { digits, state_digits: None, lattice } => {
                write!(f, "NW{digits}").map(|()| lattice)?
            }
            Shape::Weighted { digits, state_digits: Some(states), lattice } => {
                write!(f, "NW{digits},{states}").map(|()| lattice)?
            }
        };
        lattice.map_or(Ok(()), |lattice| write!(f, "{lattice}"))
    }
}
