//! Reads a macrocell file.

use dashu_int::IBig;
use gardner_base::{Budget, Fault};

use super::{PICTURE_LEVEL, PICTURE_SIDE, SIGNATURE, corner};
use crate::Pattern;
use crate::format::{Reading, bad_pattern, integer};
use crate::text::{Piece, filled_lines};
use crate::tree::{EMPTY, Id, Leaf, Node, Shape, Tree, occupied};

/// What a macrocell file holds.
#[derive(Debug)]
pub(crate) struct Macrocell<'a> {
    pub rule: Option<Piece<'a>>,
    pub generation: IBig,
    pub tree: Tree,
}

pub(in crate::format) fn read_pattern(reading: &Reading<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let Macrocell { rule, generation, tree } = read(text, reading.budget)?;
    let rules = reading.rules(rule)?;
    let pattern = Pattern::from_tree(rules.written.clone(), generation, tree, reading.budget)?;
    rules.apply(pattern.checked()?, reading.budget)
}

pub(super) fn read<'a>(text: Piece<'a>, budget: &Budget) -> Result<Macrocell<'a>, Fault> {
    let mut file = Macrocell { rule: None, generation: IBig::ZERO, tree: Tree::empty() };
    let mut squares = Squares(vec![Square { level: 0, cells: Cells::None }]);
    let (mut last, mut has_frames) = (None, false);
    for line in filled_lines(text) {
        budget.check()?;
        if let Some(rule) = setting(line, "#R") {
            file.rule = Some(rule).filter(|rule| !rule.is_empty());
        } else if let Some(count) = setting(line, "#G") {
            file.generation = integer(count)?;
        } else if line.starts_with("#FRAMES") {
            // A recording has a root for each frame. The last is the one that `#G` dates.
            has_frames = true;
        } else if !(line.starts_with('#') || line.starts_with(SIGNATURE)) {
            squares.0.push(if line.starts_with(['.', '*', '$']) {
                picture(line)?
            } else {
                node(line, &squares)?
            });
            last = Some(line);
        }
    }
    if let Some(last) = last {
        if !has_frames && !squares.end_with_root() {
            return Err(fault("this macrocell file has no root", last, "the last square")
                .help("the last square must be the largest, so the file may have been cut short"));
        }
        file.tree = squares.into_tree(budget)?;
    }
    Ok(file)
}

/// What follows a tag, whose letter must be a capital.
fn setting<'a>(line: Piece<'a>, tag: &str) -> Option<Piece<'a>> {
    line.strip_prefix(tag).filter(|_| line.starts_with(tag)).map(Piece::trim)
}

/// One numbered line of the file.
struct Square {
    level: usize,
    cells: Cells,
}

enum Cells {
    None,
    /// The rows of an 8×8 square, low bit leftmost.
    Picture([u8; PICTURE_SIDE]),
    States([u8; 4]),
    Quarters(Node),
}

impl Square {
    fn new(level: usize, cells: Cells) -> Square {
        let is_empty = matches!(
            cells,
            Cells::Picture([0, 0, 0, 0, 0, 0, 0, 0])
                | Cells::States([0, 0, 0, 0])
                | Cells::Quarters([0, 0, 0, 0])
        );
        Square { level, cells: if is_empty { Cells::None } else { cells } }
    }
}

/// The squares read so far, by number. Number 0 is the empty square.
struct Squares(Vec<Square>);

impl Squares {
    fn end_with_root(&self) -> bool {
        self.0.split_last().is_some_and(|(last, rest)| rest.iter().all(|square| square.level < last.level))
    }

    fn into_tree(self, budget: &Budget) -> Result<Tree, Fault> {
        let root = self.0.len() - 1;
        let Square { level, cells } = &self.0[root];
        if matches!(cells, Cells::None) {
            return Ok(Tree::empty());
        }
        let split = |_, id: Id| match self.0[id as usize].cells {
            Cells::Quarters(quarters) => quarters.map(occupied),
            _ => [None; 4],
        };
        let leaf = |id| {
            let mut states = [[0; Leaf::SIDE]; Leaf::SIDE];
            self.paint(id, 0, 0, &mut states);
            Leaf::from_states(|x, y| states[y][x])
        };
        let (x, y) = corner(*level);
        Ok(Tree::new(Shape::unfold(*level, root as Id, split, leaf, budget)?, x, y, budget)?)
    }

    /// Draws a square no larger than a leaf.
    fn paint(&self, id: Id, x: usize, y: usize, states: &mut [[u8; Leaf::SIDE]; Leaf::SIDE]) {
        let Square { level, cells } = &self.0[id as usize];
        match cells {
            Cells::None => {}
            Cells::Picture(rows) => {
                for (line, bits) in states[y..].iter_mut().zip(rows) {
                    (0..PICTURE_SIDE).for_each(|column| line[x + column] = bits >> column & 1);
                }
            }
            Cells::States(four) => (0..4).for_each(|i| states[y + i / 2][x + i % 2] = four[i]),
            Cells::Quarters(quarters) => {
                let half = 1 << (level - 1);
                (0..4).for_each(|i| self.paint(quarters[i], x + i % 2 * half, y + i / 2 * half, states));
            }
        }
    }
}

fn picture(line: Piece<'_>) -> Result<Square, Fault> {
    let (mut rows, mut x, mut y) = ([0; PICTURE_SIDE], 0, 0);
    for cell in line.characters() {
        match cell.as_str() {
            "$" => (x, y) = (0, y + 1),
            "." | "*" if x < PICTURE_SIDE && y < PICTURE_SIDE => {
                rows[y] |= u8::from(cell.as_str() == "*") << x;
                x += 1;
            }
            "." | "*" => return Err(fault("a macrocell leaf is 8 cells by 8", cell, "outside the leaf")),
            _ => return Err(fault("a macrocell leaf holds only `.`, `*` and `$`", cell, "none of those")),
        }
    }
    Ok(Square::new(PICTURE_LEVEL, Cells::Picture(rows)))
}

fn node(line: Piece<'_>, squares: &Squares) -> Result<Square, Fault> {
    const FORM: &str = "a macrocell node is five numbers: a level and four quarters";
    let mut words = line.words();
    let mut number = || {
        let word = words.next().ok_or_else(|| fault(FORM, line, "too few numbers"))?;
        word.parse::<u32>().map(|number| (number, word)).map_err(|_| fault(FORM, word, "not such a number"))
    };
    let ((level, word), quarters) = (number()?, [number()?, number()?, number()?, number()?]);
    if let Some(extra) = words.next() {
        return Err(fault(FORM, extra, "a sixth"));
    }
    let cells = match level {
        0 => return Err(fault("macrocell levels start at 1", word, "too low")),
        1 => {
            let [nw, ne, sw, se] = quarters.map(|(state, word)| {
                u8::try_from(state).map_err(|_| fault("a cell's state is at most 255", word, "too high"))
            });
            Cells::States([nw?, ne?, sw?, se?])
        }
        _ => {
            let [nw, ne, sw, se] = quarters.map(|(id, word)| quarter(id, word, level as usize, squares));
            Cells::Quarters([nw?, ne?, sw?, se?])
        }
    };
    Ok(Square::new(level as usize, cells))
}

fn quarter(id: Id, word: Piece<'_>, level: usize, squares: &Squares) -> Result<Id, Fault> {
    match squares.0.get(id as usize) {
        None => {
            let message = format!("this macrocell node uses square {id}, which does not come before it");
            Err(fault(message, word, format!("only {} so far", squares.0.len() - 1)))
        }
        Some(square) if id != EMPTY && square.level + 1 != level => {
            let message = format!("the quarters of a node of level {level} must be of level {}", level - 1);
            Err(fault(message, word, format!("square {id} is of level {}", square.level)))
        }
        Some(Square { cells: Cells::None, .. }) => Ok(EMPTY),
        Some(_) => Ok(id),
    }
}

fn fault(message: impl Into<String>, place: Piece<'_>, label: impl Into<String>) -> Fault {
    bad_pattern(message).mark(place.range(), label)
}
