//! The two forms that a pattern's cells take, and the choice between them for each operation.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::{IBig, UBig};

use crate::budget::{Budget, Stop};
use crate::life::flat::{Flat, Placed, Rect};
use crate::life::tree::Tree;
use crate::life::{Bounds, Combine, Orientation, Run};

/// How many runs go into the hash of a pattern that is larger than a tile.
const HASHED_RUNS: usize = 256;

/// A tree may give a run of this length in parts, where tiles would give it whole.
const LONG_RUN: u64 = 1 << 16;

/// Cells at their places. Those that fit in one tile are always `Flat`.
#[derive(Clone)]
pub(super) enum Cells {
    /// A shape, with the top left of its bounds; that is (0, 0) if it is empty.
    Flat {
        x: IBig,
        y: IBig,
        flat: Arc<Flat>,
    },
    Tree(Box<Tree>),
}

impl Cells {
    pub fn flat(x: IBig, y: IBig, flat: Flat) -> Cells {
        let (x, y) = if flat.is_empty() { (IBig::ZERO, IBig::ZERO) } else { (x, y) };
        Cells::Flat { x, y, flat: Arc::new(flat) }
    }

    /// A shape whose place is counted from (x, y).
    pub fn placed(x: &IBig, y: &IBig, Placed { at, flat }: Placed) -> Cells {
        Cells::flat(x + at.0, y + at.1, flat)
    }

    pub fn from_tree(tree: Tree, budget: &Budget) -> Result<Cells, Stop> {
        Ok(match tree.bounds() {
            None => Cells::flat(IBig::ZERO, IBig::ZERO, Flat::default()),
            Some(Bounds { x, y, .. }) if tree.suits_flat(budget)? => {
                Cells::flat(x.clone(), y.clone(), tree.to_flat(budget)?)
            }
            Some(_) => Cells::Tree(Box::new(tree)),
        })
    }

    pub fn to_tree(&self, budget: &Budget) -> Result<Tree, Stop> {
        match self {
            Cells::Flat { x, y, flat } => Tree::from_flat(flat, x, y, budget),
            Cells::Tree(tree) => Ok(Tree::clone(tree)),
        }
    }

    pub fn population(&self) -> UBig {
        match self {
            Cells::Flat { flat, .. } => flat.population().into(),
            Cells::Tree(tree) => tree.population().clone(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Cells::Flat { x, y, flat } => (!flat.is_empty()).then(|| Bounds {
                x: x.clone(),
                y: y.clone(),
                width: flat.width().unsigned_abs().into(),
                height: flat.height().unsigned_abs().into(),
            }),
            Cells::Tree(tree) => tree.bounds().cloned(),
        }
    }

    pub fn max_state(&self) -> u8 {
        match self {
            Cells::Flat { flat, .. } => flat.max_state(),
            Cells::Tree(tree) => tree.max_state(),
        }
    }

    pub fn cell(&self, at_x: &IBig, at_y: &IBig) -> u8 {
        match self {
            Cells::Flat { x, y, flat } => flat.cell(nearby(at_x - x), nearby(at_y - y)),
            Cells::Tree(tree) => tree.cell(at_x, at_y),
        }
    }

    pub fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        match self {
            Cells::Flat { x, y, flat } => Box::new(flat.runs().map(move |run| Run {
                x: x + run.x,
                y: y + run.y,
                len: run.len,
                state: run.state,
            })),
            Cells::Tree(tree) => Box::new(tree.runs()),
        }
    }

    pub fn shift(&self, dx: &IBig, dy: &IBig) -> Cells {
        match self {
            Cells::Flat { flat, .. } if flat.is_empty() => self.clone(),
            Cells::Flat { x, y, flat } => Cells::Flat { x: x + dx, y: y + dy, flat: flat.clone() },
            Cells::Tree(tree) => Cells::Tree(Box::new(tree.shift(dx, dy))),
        }
    }

    /// Moves the top left of the bounds to (0, 0).
    pub fn normalize(&self) -> Cells {
        self.bounds().map_or_else(|| self.clone(), |bounds| self.shift(&-bounds.x, &-bounds.y))
    }

    pub fn orient(&self, orientation: Orientation, budget: &Budget) -> Result<Cells, Stop> {
        Ok(match (self, self.bounds().map(|bounds| orientation.apply(bounds))) {
            (_, None) => self.clone(),
            (Cells::Flat { flat, .. }, Some(to)) => {
                Cells::flat(to.x, to.y, flat.orient(orientation, budget)?)
            }
            (Cells::Tree(tree), _) => Cells::Tree(Box::new(tree.orient(orientation, budget)?)),
        })
    }

    pub fn crop(&self, to: &Bounds, budget: &Budget) -> Result<Cells, Stop> {
        match self {
            Cells::Flat { x, y, flat } => {
                let (left, top) = (&to.x - x, &to.y - y);
                let (right, bottom) = (nearby(&left + &to.width), nearby(&top + &to.height));
                let rect = Rect { left: nearby(left), top: nearby(top), right, bottom };
                Ok(Cells::placed(x, y, flat.crop(rect, budget)?))
            }
            Cells::Tree(tree) => Cells::from_tree(tree.crop(to, budget)?, budget),
        }
    }

    /// The cells in odd states, all in state 1.
    pub fn odd_states(&self, budget: &Budget) -> Result<Cells, Stop> {
        match self {
            Cells::Flat { x, y, flat } => Ok(Cells::placed(x, y, flat.odd_states(budget)?)),
            Cells::Tree(tree) => Cells::from_tree(tree.odd_states(budget)?, budget),
        }
    }

    pub fn combine(&self, other: &Cells, how: Combine, budget: &Budget) -> Result<Cells, Stop> {
        if let (Cells::Flat { x, y, flat }, Cells::Flat { x: other_x, y: other_y, flat: other }) =
            (self, other)
        {
            let (dx, dy) = (nearby(other_x - x), nearby(other_y - y));
            let both = flat.rect().hull(other.rect().shift(dx, dy));
            if both.width().max(both.height()) <= Flat::MAX_SIDE {
                return Ok(Cells::placed(x, y, flat.combine(other, (dx, dy), how, budget)?));
            }
        }
        Cells::from_tree(self.to_tree(budget)?.combine(&other.to_tree(budget)?, how, budget)?, budget)
    }

    /// Orders two sets of cells, whatever their forms, by their first difference row by row.
    pub fn compare(&self, other: &Cells, budget: &Budget) -> Result<Ordering, Stop> {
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

impl PartialEq for Cells {
    fn eq(&self, other: &Cells) -> bool {
        if let (Cells::Flat { x, y, flat }, Cells::Flat { x: other_x, y: other_y, flat: other }) =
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

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if let Cells::Flat { x, y, flat } = self
            && let Some(planes) = flat.as_square()
        {
            (x, y).hash(state);
            planes.iter().for_each(|tile| tile.0[flat.rect().rows()].hash(state));
        } else {
            (self.population(), self.bounds()).hash(state);
            self.runs()
                .take(HASHED_RUNS)
                .take_while(|run| run.len < LONG_RUN)
                .for_each(|run| run.hash(state));
        }
    }
}

/// A distance from a shape's corner, cut short where that is beyond the shape anyway.
fn nearby(distance: IBig) -> i64 {
    let far = 2 * Flat::MAX_SIDE;
    i64::try_from(&distance)
        .map_or(if distance < IBig::ZERO { -far } else { far }, |near| near.clamp(-far, far))
}
