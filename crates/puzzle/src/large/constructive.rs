//! Places the top row as a person does, one tile after another. This always works, on a board that is at
//! least two cells wide and three high.

use std::cmp::Reverse;

use foldhash::{HashSet, HashSetExt};
use gardner_base::{Budget, Stop};

use crate::Move;
use crate::board::Shape;
use crate::position::Position;

/// Within this many steps of a tile, the blank's way around it is searched for.
const NEAR: usize = 3;

pub(super) fn place_top_row(position: &Position, budget: &Budget) -> Result<Vec<Move>, Stop> {
    let shape = position.shape;
    let mut row = vec![0; shape.width];
    position.tiles().filter(|&(_, home)| home < shape.width).for_each(|(cell, home)| row[home] = cell);
    let mut solver = RowSolver { shape, position: position.clone(), row, placed: 0, moves: Vec::new() };
    for home in 0..shape.width - 1 {
        solver.bring(home, home, |cell| cell == home, budget)?;
        solver.placed += 1;
    }
    solver.place_corner(budget)?;
    Ok(solver.moves)
}

struct RowSolver {
    shape: Shape,
    position: Position,
    /// Where the tiles of the top row are.
    row: Vec<usize>,
    /// How many of them are at home and must not be disturbed.
    placed: usize,
    moves: Vec<Move>,
}

impl RowSolver {
    fn slide(&mut self, step: Move) {
        let (blank, from) = (self.position.blank, self.shape.beside(self.position.blank, step));
        if let Some(cell) = self.row.get_mut(self.position.homes[from] as usize) {
            *cell = blank;
        }
        self.position.move_blank(from);
        self.moves.push(step);
    }

    /// Walks a tile towards a cell until it has arrived. Taking whichever useful side of it the blank
    /// reaches first makes it zigzag, which costs three moves a step where a straight line costs five.
    fn bring(
        &mut self,
        tile: usize,
        target: usize,
        has_arrived: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let shape = self.shape;
        while !has_arrived(self.row[tile]) {
            budget.check()?;
            let cell = self.row[tile];
            self.lead_blank(cell, |side| {
                shape.distance(side, cell) == 1 && shape.distance(side, target) < shape.distance(cell, target)
            });
            let (step, _) = shape
                .exits(self.position.blank)
                .find(|&(_, to)| to == cell)
                .expect("the blank is beside the tile");
            self.slide(step);
        }
        Ok(())
    }

    /// Takes the blank to a wanted cell near a tile, disturbing neither that tile nor those placed.
    fn lead_blank(&mut self, tile: usize, is_wanted: impl Fn(usize) -> bool) {
        let (shape, placed) = (self.shape, self.placed);
        let exits = |cell| shape.exits(cell).filter(move |&(_, to)| to >= placed && to != tile);
        while shape.distance(self.position.blank, tile) > NEAR && !is_wanted(self.position.blank) {
            let blank = self.position.blank;
            let nearer =
                exits(blank).filter(|&(_, to)| shape.distance(to, tile) < shape.distance(blank, tile));
            // Of two equally good ways, take the one that does more for the tile that it displaces.
            let merit = |&(_, to): &(Move, usize)| {
                let home = self.position.homes[to] as usize;
                (Reverse(shape.distance(blank, home) > shape.distance(to, home)), shape.distance(to, home))
            };
            let Some((step, _)) = nearer.max_by_key(merit) else { break };
            self.slide(step);
        }
        shortest_way(self.position.blank, exits, is_wanted).into_iter().for_each(|step| self.slide(step));
    }

    /// The last tile cannot go in without moving its neighbour, so both are gathered in the two columns
    /// and three rows at the corner, and every arrangement there is tried.
    fn place_corner(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (shape, corner) = (self.shape, self.shape.width - 1);
        if self.row[corner] == corner {
            return Ok(());
        }
        let is_inside = |cell: usize| cell % shape.width + 1 >= corner && cell / shape.width < 3;
        self.bring(corner, corner + shape.width, is_inside, budget)?;
        self.lead_blank(self.row[corner], is_inside);
        let exits = |(blank, tiles): (usize, [usize; 2])| {
            let after = move |to| (to, tiles.map(|cell| if cell == to { blank } else { cell }));
            shape.exits(blank).filter(|&(_, to)| is_inside(to)).map(move |(step, to)| (step, after(to)))
        };
        let start = (self.position.blank, [corner - 1, self.row[corner]]);
        shortest_way(start, exits, |(_, tiles)| tiles == [corner - 1, corner])
            .into_iter()
            .for_each(|step| self.slide(step));
        Ok(())
    }
}

/// A breadth-first search for a state that is known to be near.
fn shortest_way<State, Exits>(
    start: State,
    exits: impl Fn(State) -> Exits,
    is_wanted: impl Fn(State) -> bool,
) -> Vec<Move>
where
    State: Copy + Eq + std::hash::Hash,
    Exits: Iterator<Item = (Move, State)>,
{
    let mut seen = HashSet::with_capacity(32);
    let mut queue = Vec::with_capacity(32);
    queue.push((start, None));
    let mut next = 0;
    while !is_wanted(queue.get(next).expect("the row leaves room to get around any tile").0) {
        let fresh = exits(queue[next].0).filter(|&(_, state)| state != start && seen.insert(state));
        queue.extend(fresh.map(|(step, state)| (state, Some((next, step)))));
        next += 1;
    }
    let links = std::iter::successors(queue[next].1, |&(parent, _)| queue[parent].1);
    let mut way: Vec<Move> = links.map(|(_, step)| step).collect();
    way.reverse();
    way
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, replay, solved};

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(3000))]

        #[test]
        fn the_top_row_is_always_placed(board in boards(2..8, 3..7)) {
            let goal = solved(board.width(), board.height());
            let moves = place_top_row(&Position::new(&board, &goal).unwrap(), &Budget::default()).unwrap();
            let after = replay(&board, &moves);
            prop_assert_eq!(after.rows().next(), goal.rows().next());
        }
    }
}
