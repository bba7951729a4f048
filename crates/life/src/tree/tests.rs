//! Holds every operation on trees to the same operation on a map of cells.

use dashu_int::{IBig, UBig};
use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::prelude::*;

use super::{Leaf, Shape, Tree};
use crate::geometry::{Bounds, Combine, Orientation};
use crate::step::model::{self, Cells};

/// A few clumps of cells, near to each other or far apart.
pub(crate) fn clumps(max_state: u8) -> impl Strategy<Value = Cells> {
    let place = || prop_oneof![4 => -40..40i64, 1 => -1i64 << 40..1 << 40];
    let clump = (place(), place(), prop::collection::vec((0..20i64, 0..20i64, 1..=max_state), 1..120));
    prop::collection::vec(clump, 0..4).prop_map(|clumps| {
        let cells = |(left, top, cells): (_, _, Vec<_>)| {
            cells.into_iter().map(move |(x, y, state)| ((left + x, top + y), state))
        };
        clumps.into_iter().flat_map(cells).collect()
    })
}

pub(crate) fn tree_of(cells: &Cells) -> Tree {
    let placed = model::to_tiles(cells);
    Tree::from_flat(&placed.flat, &placed.at.0.into(), &placed.at.1.into(), &Budget::default()).unwrap()
}

pub(crate) fn cells_of(tree: &Tree) -> Cells {
    let mut cells = Vec::new();
    for run in tree.runs() {
        let (x, y) = (i64::try_from(run.x).unwrap(), i64::try_from(run.y).unwrap());
        cells.extend((x..x + run.len as i64).map(|x| ((x, y), run.state)));
    }
    assert!(cells.is_sorted_by(|((ax, ay), _), ((bx, by), _)| (ay, ax) < (by, bx)));
    cells.into_iter().collect()
}

fn moved(cells: &Cells, to: impl Fn(i64, i64) -> (i64, i64)) -> Cells {
    cells.iter().map(|(&(x, y), &state)| (to(x, y), state)).collect()
}

/// The same cells, in squares that lie otherwise.
fn askew(cells: &Cells, dx: i64, dy: i64) -> Tree {
    tree_of(&moved(cells, |x, y| (x - dx, y - dy))).shift(&dx.into(), &dy.into())
}

fn rectangle(x: i64, y: i64, width: i64, height: i64) -> Bounds {
    Bounds { x: x.into(), y: y.into(), width: (width as u64).into(), height: (height as u64).into() }
}

#[track_caller]
fn check(tree: &Tree, cells: &Cells) {
    assert_eq!(&cells_of(tree), cells);
    assert_eq!(*tree.population(), cells.len().into());
    assert_eq!(tree.max_state(), cells.values().copied().max().unwrap_or(0));
    let (xs, ys) = (cells.keys().map(|cell| cell.0), cells.keys().map(|cell| cell.1));
    let bounds = xs.clone().min().zip(ys.clone().min());
    let bounds = bounds.map(|(x, y)| rectangle(x, y, xs.max().unwrap() - x + 1, ys.max().unwrap() - y + 1));
    assert_eq!(tree.bounds(), bounds.as_ref());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_tree_holds_its_cells(cells in clumps(255), dx in -99..99i64, dy in -99..99i64) {
        let (tree, budget) = (askew(&cells, dx, dy), Budget::default());
        check(&tree, &cells);
        for &(x, y) in cells.keys() {
            let west = cells.get(&(x - 1, y)).copied().unwrap_or(0);
            prop_assert_eq!(tree.cell(&(x - 1).into(), &y.into()), west);
        }
        if let Some(Bounds { x, y, .. }) = tree.bounds() {
            check(&Tree::from_flat(&tree.to_flat(&budget).unwrap(), x, y, &budget).unwrap(), &cells);
        }
        let odd = cells.iter().filter(|cell| cell.1 % 2 == 1).map(|cell| (*cell.0, 1)).collect();
        check(&tree.odd_states(&budget).unwrap(), &odd);
    }

    #[test]
    fn equality_ignores_alignment(cells in clumps(3), dx in -99..99i64, dy in -99..99i64) {
        let (tree, budget) = (tree_of(&cells), Budget::default());
        prop_assert!(tree.same_cells(&askew(&cells, dx, dy), &budget).unwrap());
        let mut other = cells.clone();
        other.values_mut().nth(cells.len() / 2).into_iter().for_each(|state| *state = *state % 3 + 1);
        prop_assert_eq!(tree.same_cells(&askew(&other, dx, dy), &budget).unwrap(), cells.is_empty());
    }

    #[test]
    fn orientations(cells in clumps(3), way in prop::sample::select(&Orientation::ALL[..])) {
        let turned = moved(&cells, |x, y| {
            let (x, y) = if way.transpose { (y, x) } else { (x, y) };
            (if way.flip_x { -x } else { x }, if way.flip_y { -y } else { y })
        });
        check(&askew(&cells, 3, 5).orient(way, &Budget::default()).unwrap(), &turned);
    }

    #[test]
    fn cropping(mut cells in clumps(3), x in -50..30i64, y in -50..30i64, w in 0..90i64, h in 0..90i64) {
        let cropped = tree_of(&cells).crop(&rectangle(x, y, w, h), &Budget::default()).unwrap();
        cells.retain(|cell, _| (x..x + w).contains(&cell.0) && (y..y + h).contains(&cell.1));
        check(&cropped, &cells);
    }

    #[test]
    fn combining(a in clumps(5), b in clumps(2), dx in -99..99i64, dy in -99..99i64) {
        for how in [Combine::Union, Combine::Difference, Combine::Intersection, Combine::Xor] {
            let mut cells: Cells = b.clone().into_iter().chain(a.clone()).collect();
            cells.retain(|cell, _| how.keep(a.contains_key(cell).into(), b.contains_key(cell).into()) == 1);
            check(&tree_of(&a).combine(&askew(&b, dx, dy), how, &Budget::default()).unwrap(), &cells);
        }
    }

    #[test]
    fn density(cells in clumps(2), left in -50..9i64, top in -50..9i64, scale in 0..7usize) {
        let mut wanted = vec![0.0; 9 * 5];
        for (column, row) in cells.keys().map(|&(x, y)| ((x - left) >> scale, (y - top) >> scale)) {
            if (0..9).contains(&column) && (0..5).contains(&row) {
                wanted[(row * 9 + column) as usize] += 0.25f32.powi(scale as i32);
            }
        }
        let picture = tree_of(&cells).density(&left.into(), &top.into(), scale, 9, 5, &Budget::default());
        prop_assert_eq!(picture.unwrap(), wanted);
    }
}

#[test]
fn a_vast_solid_square_costs_only_its_levels() {
    let (budget, level) = (Budget::default(), 3000);
    let solid = Shape::unfold(level, (), |_, ()| [Some(()); 4], |()| Leaf::from_states(|_, _| 1), &budget);
    let tree = Tree::new(solid.unwrap(), IBig::ZERO, IBig::ZERO, &budget).unwrap();
    assert_eq!(*tree.population(), UBig::ONE << (2 * level));
    assert!(!tree.suits_flat(&budget).unwrap());
    assert_eq!(tree.runs().nth(1).unwrap().y, IBig::ZERO);

    let rim = tree.combine(&tree.shift(&1.into(), &0.into()), Combine::Xor, &budget).unwrap();
    assert_eq!(*rim.population(), UBig::ONE << (level + 1));
    assert_eq!(rim.runs().nth(1).unwrap().x, IBig::ONE << level);
    let picture = rim.density(&IBig::ZERO, &IBig::ZERO, level - 1, 3, 1, &budget).unwrap();
    assert_eq!(picture.iter().map(|&share| share > 0.0).collect::<Vec<_>>(), [true, false, true]);
}
