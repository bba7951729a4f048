//! Writes a macrocell file.

use std::array;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use gardner_base::{Budget, Stop};

use super::{PICTURE_LEVEL, PICTURE_SIDE, SIGNATURE, corner};
use crate::Rule;
use crate::tree::{EMPTY, Frame, Id, Leaf, Node, Tree, level_for};

/// The file for a tree under a rule.
pub(crate) fn write(tree: &Tree, rule: &Rule, generation: &IBig, budget: &Budget) -> Result<String, Stop> {
    let mut text = format!("{SIGNATURE} (gardner)\n#R {rule}\n");
    // The format has no negative generations.
    if *generation > IBig::ZERO {
        text += &format!("#G {generation}\n");
    }
    let Some(bounds) = tree.bounds() else { return Ok(text) };
    let (left, top) = (bounds.x.clone(), &bounds.y - 1u8);
    let reach = [&left + &bounds.width, &top + &bounds.height, left, top].map(IBig::unsigned_abs);
    let level = level_for(&reach.into_iter().fold(UBig::ZERO, UBig::max)) + 1;
    let (x, y) = corner(level);
    let shape = tree.within(&Frame { x, y, level }, budget)?;

    // Golly reads pictures with its two-state algorithms only, and those do not run rule tables.
    let pictures = rule.is_life_like();
    let mut file = File { text, lines: 0, small: HashMap::default(), pictures };
    let leaves =
        shape.leaves().iter().map(|leaf| budget.check().map(|()| file.part(leaf, Leaf::LEVEL, 0, 0)));
    let mut numbers = leaves.collect::<Result<Vec<Id>, Stop>>()?;
    for (level, nodes) in (Leaf::LEVEL + 1..).zip(shape.levels()) {
        budget.check()?;
        let mut number = |node: &Node| {
            node_line(level, node.map(|id| numbers[id as usize])).map_or(EMPTY, |line| file.append(&line))
        };
        numbers = nodes.iter().map(&mut number).collect();
    }
    Ok(file.text)
}

struct File {
    text: String,
    lines: Id,
    /// The numbers of the squares no larger than a leaf, whose repeats the tree does not know of.
    small: HashMap<String, Id>,
    pictures: bool,
}

impl File {
    fn append(&mut self, line: &str) -> Id {
        self.text.extend([line, "\n"]);
        self.lines += 1;
        self.lines
    }

    /// Writes the square of a leaf that starts at (`x`, `y`), unless it is empty or written already.
    fn part(&mut self, leaf: &Leaf, level: usize, x: usize, y: usize) -> Id {
        let half = 1 << (level - 1);
        let start = |i: usize| (x + i % 2 * half, y + i / 2 * half);
        let line = match level {
            PICTURE_LEVEL if self.pictures => picture_line(leaf, x, y),
            1 => node_line(level, array::from_fn(start).map(|(x, y)| leaf.state(x, y).into())),
            _ => node_line(level, array::from_fn(start).map(|(x, y)| self.part(leaf, level - 1, x, y))),
        };
        let Some(line) = line else { return EMPTY };
        self.small.get(&line).copied().unwrap_or_else(|| {
            let number = self.append(&line);
            self.small.insert(line, number);
            number
        })
    }
}

fn node_line(level: usize, quarters: Node) -> Option<String> {
    let [nw, ne, sw, se] = quarters;
    (quarters != [EMPTY; 4]).then(|| format!("{level} {nw} {ne} {sw} {se}"))
}

fn picture_line(leaf: &Leaf, x: usize, y: usize) -> Option<String> {
    let rows: [u8; PICTURE_SIDE] = array::from_fn(|row| (leaf.occupied(y + row) >> x) as u8);
    let mut line = String::new();
    for row in &rows[..=rows.iter().rposition(|&row| row != 0)?] {
        line.extend((0..u8::BITS - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
        line.push('$');
    }
    Some(line)
}
