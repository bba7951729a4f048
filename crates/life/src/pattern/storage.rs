//! The two forms that a pattern's cells take, and the choice between them for each operation.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Stop};

use super::fingerprint;
use crate::flat::{Flat, Placed, Rect, Tile};
use crate::tree::Tree;
use crate::{Bounds, Combine, Orientation, Run};

/// Cells at their places. Those that fit in one tile are always `Flat`.
#[derive(Clone)]
pub(super) enum Storage {
    /// A shape, with the top left of its bounds; that is (0, 0) if it is empty.
    Flat {
        x: IBig,
        y: IBig,
        flat: Arc<Flat>,
    },
    Tree(Box<Tree>),
}

impl Storage {
    pub fn flat(x: IBig, y: IBig, flat: Flat) -> Storage {
        let (x, y) = if flat.is_empty() { (IBig::ZERO, IBig::ZERO) } else { (x, y) };
        Storage::Flat { x, y, flat: Arc::new(flat) }
    }

    /// A shape whose place is counted from (x, y).
    pub fn placed(x: &IBig, y: &IBig, Placed { at, flat }: Placed) -> Storage {
        Storage::flat(x + at.0, y + at.1, flat)
    }

    pub fn from_tree(tree: Tree, budget: &Budget) -> Result<Storage, Stop> {
        Ok(match tree.bounds() {
            None => Storage::flat(IBig::ZERO, IBig::ZERO, Flat::default()),
            Some(Bounds { x, y, .. }) if tree.suits_flat(budget)? => {
                Storage::flat(x.clone(), y.clone(), tree.to_flat(budget)?)
            }
            Some(_) => Storage::Tree(Box::new(tree)),
        })
    }

    pub fn to_tree(&self, budget: &Budget) -> Result<Tree, Stop> {
        match self {
            Storage::Flat { x, y, flat } => Tree::from_flat(flat, x, y, budget),
            Storage::Tree(tree) => Ok(Tree::clone(tree)),
        }
    }

    pub fn population(&self) -> UBig {
        match self {
            Storage::Flat { flat, .. } => flat.population().into(),
            Storage::Tree(tree) => tree.population().clone(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Storage::Flat { x, y, flat } => (!flat.is_empty()).then(|| Bounds {
                x: x.clone(),
                y: y.clone(),
                width: flat.width().unsigned_abs().into(),
                height: flat.height().unsigned_abs().into(),
            }),
            Storage::Tree(tree) => tree.bounds().cloned(),
        }
    }

    pub fn max_state(&self) -> u8 {
        match self {
            Storage::Flat { flat, .. } => flat.max_state(),
            Storage::Tree(tree) => tree.max_state(),
        }
    }

    pub fn cell(&self, at_x: &IBig, at_y: &IBig) -> u8 {
        match self {
            Storage::Flat { x, y, flat } => flat.cell(nearby(at_x - x), nearby(at_y - y)),
            Storage::Tree(tree) => tree.cell(at_x, at_y),
        }
    }

    pub fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        match self {
            Storage::Flat { x, y, flat } => Box::new(flat.runs().map(move |run| Run {
                x: x + run.x,
                y: y + run.y,
                len: run.len,
                state: run.state,
            })),
            Storage::Tree(tree) => Box::new(tree.runs()),
        }
    }

    pub fn shift(&self, dx: &IBig, dy: &IBig) -> Storage {
        match self {
            Storage::Flat { flat, .. } if flat.is_empty() => self.clone(),
            Storage::Flat { x, y, flat } => Storage::Flat { x: x + dx, y: y + dy, flat: flat.clone() },
            Storage::Tree(tree) => Storage::Tree(Box::new(tree.shift(dx, dy))),
        }
    }

    /// Moves the top left of the bounds to (0, 0).
    pub fn normalize(&self) -> Storage {
        self.bounds().map_or_else(|| self.clone(), |bounds| self.shift(&-bounds.x, &-bounds.y))
    }

    pub fn orient(&self, orientation: Orientation, budget: &Budget) -> Result<Storage, Stop> {
        Ok(match (self, self.bounds().map(|bounds| orientation.apply(bounds))) {
            (_, None) => self.clone(),
            (Storage::Flat { flat, .. }, Some(to)) => {
                Storage::flat(to.x, to.y, flat.orient(orientation, budget)?)
            }
            (Storage::Tree(tree), _) => Storage::Tree(Box::new(tree.orient(orientation, budget)?)),
        })
    }

    pub fn crop(&self, to: &Bounds, budget: &Budget) -> Result<Storage, Stop> {
        match self {
            Storage::Flat { x, y, flat } => {
                let (left, top) = (&to.x - x, &to.y - y);
                let (right, bottom) = (nearby(&left + &to.width), nearby(&top + &to.height));
                let rect = Rect { left: nearby(left), top: nearby(top), right, bottom };
                Ok(Storage::placed(x, y, flat.crop(rect, budget)?))
            }
            Storage::Tree(tree) => Storage::from_tree(tree.crop(to, budget)?, budget),
        }
    }

    /// The cells in odd states, all in state 1.
    pub fn odd_states(&self, budget: &Budget) -> Result<Storage, Stop> {
        match self {
            Storage::Flat { x, y, flat } => Ok(Storage::placed(x, y, flat.odd_states(budget)?)),
            Storage::Tree(tree) => Storage::from_tree(tree.odd_states(budget)?, budget),
        }
    }

    pub fn combine(&self, other: &Storage, how: Combine, budget: &Budget) -> Result<Storage, Stop> {
        if let (Storage::Flat { x, y, flat }, Storage::Flat { x: other_x, y: other_y, flat: other }) =
            (self, other)
        {
            let (dx, dy) = (nearby(other_x - x), nearby(other_y - y));
            let both = flat.rect().hull(other.rect().shift(dx, dy));
            if both.width().max(both.height()) <= Flat::MAX_SIDE {
                return Ok(Storage::placed(x, y, flat.combine(other, (dx, dy), how, budget)?));
            }
        }
        Storage::from_tree(self.to_tree(budget)?.combine(&other.to_tree(budget)?, how, budget)?, budget)
    }

    /// The union of one or more parts. They are united by halves, so that none is copied more than log n times.
    pub fn unite(parts: &[Storage], budget: &Budget) -> Result<Storage, Stop> {
        if let [only] = parts {
            return Ok(only.clone());
        }
        let (first, second) = parts.split_at(parts.len() / 2);
        Storage::unite(first, budget)?.combine(&Storage::unite(second, budget)?, Combine::Union, budget)
    }

    /// The planes of the tile that starts at any cell.
    pub fn window(&self, left: &IBig, top: &IBig, budget: &Budget) -> Result<Vec<Tile>, Stop> {
        match self {
            Storage::Flat { x, y, flat } => {
                let (left, top) = (nearby(left - x), nearby(top - y));
                Ok((0..flat.planes()).map(|plane| flat.window(left, top, plane)).collect())
            }
            Storage::Tree(_) => {
                let side = UBig::from(Tile::SIDE as u64);
                let square = Bounds { x: left.clone(), y: top.clone(), width: side.clone(), height: side };
                self.crop(&square, budget)?.window(left, top, budget)
            }
        }
    }

    /// Orders two sets of cells, whatever their forms, by their first difference row by row.
    pub fn compare(&self, other: &Storage, budget: &Budget) -> Result<Ordering, Stop> {
        if self == other {
            return Ok(Ordering::Equal);
        }
        let mut streams = [self.runs(), other.runs()];
        let mut heads = streams.each_mut().map(Iterator::next);
        while let [Some(ours), Some(theirs)] = &heads {
            budget.check()?;
            let order = (&ours.y, &ours.x, ours.state).cmp(&(&theirs.y, &theirs.x, theirs.state));
            if order.is_ne() {
                return Ok(order);
            }
            let shared = ours.len.min(theirs.len);
            for (head, stream) in heads.iter_mut().zip(&mut streams) {
                let rest = |run: Run| Run { x: run.x + shared, len: run.len - shared, ..run };
                *head = head.take().filter(|run| run.len > shared).map(rest).or_else(|| stream.next());
            }
        }
        Ok(heads[0].is_some().cmp(&heads[1].is_some()))
    }
}

impl PartialEq for Storage {
    fn eq(&self, other: &Storage) -> bool {
        if let (Storage::Flat { x, y, flat }, Storage::Flat { x: other_x, y: other_y, flat: other }) =
            (self, other)
        {
            return (x, y, flat) == (other_x, other_y, other);
        }
        // Equality cannot fail, and its work is bounded by the size of what is already in memory.
        let budget = &Budget::default().with_memory(u64::MAX);
        let same = || self.to_tree(budget)?.same_cells(&other.to_tree(budget)?, budget);
        self.population() == other.population() && self.bounds() == other.bounds() && same() == Ok(true)
    }
}

impl Hash for Storage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if let Storage::Flat { x, y, flat } = self
            && let Some(planes) = flat.as_square()
        {
            (x, y).hash(state);
            planes.iter().for_each(|tile| tile.0[flat.rect().rows()].hash(state));
        } else {
            (self.population(), self.bounds()).hash(state);
            match self {
                Storage::Flat { flat, .. } => fingerprint::of_flat(flat).hash(state),
                Storage::Tree(tree) => fingerprint::of_tree(tree).hash(state),
            }
        }
    }
}

/// A distance from a shape's corner, cut short where that is beyond the shape anyway.
fn nearby(distance: IBig) -> i64 {
    let far = 2 * Flat::MAX_SIDE;
    i64::try_from(&distance)
        .map_or(if distance < IBig::ZERO { -far } else { far }, |near| near.clamp(-far, far))
}
