//! Questions about every board of a small size. One group of all the tiles makes a table of all the boards.

use gardner_base::{Budget, Code, Fault, Stop};

use super::GoalShape;
use super::bfs::{BfsResult, breadth_first};
use super::order::{MAX_TILES, Orders};
use super::placement::Layout;
use super::sets::{CellSet, members};
use super::words::Word;
use crate::Board;
use crate::symmetry::Symmetry;

/// The most cells for which every board can be visited.
pub(crate) const MAX_ENUMERATED: usize = MAX_TILES + 1;

/// How many boards lie at each distance from a goal of up to 12 cells.
pub fn distances(goal: &Board, budget: &Budget) -> Result<Vec<u64>, Fault> {
    let (shape, cells) = (goal.shape(), goal.tiles().len());
    if cells > MAX_ENUMERATED {
        let message = format!(
            "distances are counted for up to {MAX_ENUMERATED} cells, and a {shape} board has {cells}"
        );
        return Err(Fault::new(Code::SizeLimit, message));
    }
    if shape.is_line() {
        let sides = [goal.blank(), cells - 1 - goal.blank()];
        let count = |distance| sides.iter().filter(|&&side| side >= distance).count() as u64;
        return Ok([1].into_iter().chain((1..cells).map(count)).take_while(|&count| count > 0).collect());
    }
    Ok(search(GoalShape { shape, home: goal.blank() }.upright(), usize::MAX, budget)?.1.counts)
}

/// One of the boards at a distance from a goal that is more than a line, each as likely as any other.
/// If there is none, it gives the greatest distance. `below(n)` is a random number under n.
pub(crate) fn pick_at_distance(
    goal: &Board,
    distance: usize,
    below: &mut impl FnMut(usize) -> usize,
    budget: &Budget,
) -> Result<Result<Board, usize>, Stop> {
    let own = GoalShape { shape: goal.shape(), home: goal.blank() };
    let upright = own.upright();
    let (layout, BfsResult { counts, frontier, .. }) = search(upright, distance, budget)?;
    let Some(&count) = counts.get(distance) else { return Ok(Err(counts.len() - 1)) };

    // The frontier also holds the level before, in the placements of the other parity.
    let (words, group) = (layout.orders.words, all_tiles(upright));
    let is_even = (layout.number(group, upright.home) < layout.even_placements) == distance.is_multiple_of(2);
    let (mut index, mut skip) =
        (if is_even { 0 } else { layout.even_placements * words }, below(count as usize));
    let bits = |index: usize| u128::from(frontier[index][1]) << 64 | u128::from(frontier[index][0]);
    while skip >= bits(index).count_ones() as usize {
        skip -= bits(index).count_ones() as usize;
        index += 1;
    }
    let bit = (0..skip).fold(bits(index), |bits, _| bits & (bits - 1)).trailing_zeros() as usize;

    let symmetry = Symmetry::all()
        .find(|&symmetry| own.turned(symmetry) == upright)
        .expect("some symmetry stands it upright");
    let mut original = vec![0; goal.tiles().len()];
    (0..original.len()).for_each(|cell| original[symmetry.cell(own.shape, cell)] = cell);
    let occupied: Vec<usize> = members(layout.placements[index / words].occupied).collect();
    let mut tiles = vec![0; original.len()];
    for (home, place) in members(group).zip(layout.orders.places(index % words, bit)) {
        tiles[original[occupied[place]]] = goal.tiles()[original[home]];
    }
    Ok(Ok(Board::from_permutation(goal.width(), tiles)))
}

fn search(goal_shape: GoalShape, depth: usize, budget: &Budget) -> Result<(Layout, BfsResult), Stop> {
    let cells = goal_shape.shape.cells();
    budget.reserve(3 * (cells * Orders::words(cells - 1) * size_of::<Word>()) as u64)?;
    let layout = Layout::new(goal_shape.shape, cells - 1);
    let result =
        breadth_first(&layout, all_tiles(goal_shape), goal_shape.home, depth, "counting boards", budget)?;
    Ok((layout, result))
}

/// The homes of all the tiles.
fn all_tiles(goal_shape: GoalShape) -> CellSet {
    ((1 << goal_shape.shape.cells()) - 1) ^ 1 << goal_shape.home
}
