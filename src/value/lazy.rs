//! Permutations, combinations, products and stepped ranges: lists whose items are made on demand.

use std::cell::RefCell;

use dashu_int::ops::DivRem;
use dashu_int::{IBig, UBig};
use gardner_base::Budget;
use gardner_base::permutation::next_permutation;

use super::nested_drop::release_all;
use super::{List, Value, number};
use crate::source::Result;

/// Up to so many items are simply made.
const FEW_ITEMS: u16 = 1000;

pub(crate) struct LazyList {
    pub kind: Arrangement,
    /// The lists or ranges that items are picked from: one, or one for each factor of a product.
    /// A progression has its start and its step here.
    pub sources: Vec<Value>,
    pub length: UBig,
    /// The position of the last row that was made and its picks, from which the next row's are a short step.
    last: RefCell<Option<(usize, Vec<usize>)>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Arrangement {
    Product,
    Permutations,
    Combinations(usize),
    Progression,
    /// `[index, item]` for each item of a progression.
    Enumeration,
}

/// Evenly spaced integers.
pub(crate) struct Progression {
    pub start: IBig,
    pub step: IBig,
    pub length: UBig,
}

impl Progression {
    /// The items of a range, or of what `step_by`, `reverse` or `skip` made of a long one.
    pub fn of(value: &Value) -> Option<Progression> {
        match value {
            Value::Range(range) => {
                Some(Progression { start: range.start.clone(), step: IBig::ONE, length: range.len() })
            }
            Value::Lazy(lazy) if matches!(lazy.kind, Arrangement::Progression) => {
                let [start, step] = lazy.start_and_step();
                Some(Progression { start, step, length: lazy.length.clone() })
            }
            _ => None,
        }
    }

    /// So many of the items, from the one at `first`, and `stride` apart.
    pub fn select(self, first: IBig, stride: IBig, length: UBig) -> Progression {
        Progression { start: self.start + first * &self.step, step: self.step * stride, length }
    }

    /// The list of the items, or of their enumeration.
    pub fn into_list(self, kind: Arrangement, budget: &Budget) -> Result<Value> {
        LazyList::new(kind, vec![self.start.into(), self.step.into()], self.length).into_value(budget)
    }
}

impl LazyList {
    pub fn new(kind: Arrangement, sources: Vec<Value>, length: UBig) -> LazyList {
        LazyList { kind, sources, length, last: RefCell::default() }
    }

    /// A short list is made at once, since an ordinary list is quicker to use.
    pub fn into_value(self, budget: &Budget) -> Result<Value> {
        Ok(if self.length <= FEW_ITEMS.into() { self.to_list(budget)?.into() } else { self.into() })
    }

    /// The row at a position, which is quickest just after the one before it.
    pub fn row(&self, position: usize) -> Option<Value> {
        if self.length <= UBig::from(position) {
            return None;
        }
        if self.is_progression() {
            return Some(self.term(position.into()));
        }
        let last = &mut *self.last.borrow_mut();
        let picks = match last.take() {
            Some((before, mut picks)) if before + 1 == position => {
                self.advance(&mut picks);
                picks
            }
            _ => self.unrank(position.into()),
        };
        Some(self.picked(&last.insert((position, picks)).1))
    }

    /// The row at a position of any size, which must be there.
    pub fn row_at(&self, position: UBig) -> Value {
        if self.is_progression() {
            return self.term(position);
        }
        let near = usize::try_from(&position).ok().and_then(|position| self.row(position));
        near.unwrap_or_else(|| self.picked(&self.unrank(position)))
    }

    /// So many rows from a position on, if they fit in memory.
    pub fn rows(&self, start: UBig, count: &UBig, budget: &Budget) -> Result<List> {
        const OVERHEAD: u64 = 6;
        let count = u64::try_from(count).unwrap_or(u64::MAX);
        if count == 0 {
            return Ok(List::default());
        }
        if self.is_progression() {
            let words = if matches!(self.kind, Arrangement::Enumeration) { 2 + OVERHEAD } else { 1 };
            List::reserve(count.saturating_mul(words), budget)?;
            return (0..count).map(|index| Ok(budget.check().map(|()| self.term(&start + index))?)).collect();
        }
        let mut picks = self.unrank(start);
        List::reserve(count.saturating_mul(picks.len() as u64 + OVERHEAD), budget)?;
        let mut rows = Vec::with_capacity(count as usize);
        for _ in 0..count {
            budget.check()?;
            rows.push(self.picked(&picks));
            self.advance(&mut picks);
        }
        Ok(rows.into())
    }

    pub fn to_list(&self, budget: &Budget) -> Result<List> {
        self.rows(UBig::ZERO, &self.length, budget)
    }

    fn is_progression(&self) -> bool {
        matches!(self.kind, Arrangement::Progression | Arrangement::Enumeration)
    }

    fn start_and_step(&self) -> [IBig; 2] {
        [0, 1].map(|index| self.sources[index].to_integer().unwrap_or_default())
    }

    /// The item of a progression or an enumeration.
    #[inline]
    fn term(&self, position: UBig) -> Value {
        let small = match (&self.sources[..], i64::try_from(&position)) {
            (&[Value::Int(start), Value::Int(step)], Ok(position)) => {
                step.checked_mul(position).and_then(|distance| start.checked_add(distance))
            }
            _ => None,
        };
        let term = small.map(Value::Int).unwrap_or_else(|| {
            let [start, step] = self.start_and_step();
            (start + step * &position).into()
        });
        if matches!(self.kind, Arrangement::Enumeration) { [position.into(), term].into() } else { term }
    }

    fn size(&self, source: usize) -> usize {
        self.sources[source].small_length().unwrap_or(usize::MAX)
    }

    fn picked(&self, picks: &[usize]) -> Value {
        let source = |place: usize| &self.sources[place.min(self.sources.len() - 1)];
        let item = |(place, &pick): (usize, &usize)| source(place).next_item(&mut { pick });
        List::from_iter(picks.iter().enumerate().map(item)).into()
    }

    fn advance(&self, picks: &mut [usize]) {
        match self.kind {
            Arrangement::Progression | Arrangement::Enumeration => {}
            Arrangement::Product => {
                for (source, pick) in picks.iter_mut().enumerate().rev() {
                    *pick = if *pick + 1 < self.size(source) { *pick + 1 } else { 0 };
                    if *pick > 0 {
                        break;
                    }
                }
            }
            Arrangement::Permutations => drop(next_permutation(picks)),
            Arrangement::Combinations(k) => {
                let spare = self.size(0) - k;
                if let Some(last) = (0..k).rfind(|&place| picks[place] < place + spare) {
                    let next = picks[last] + 1;
                    picks[last..].iter_mut().zip(next..).for_each(|(pick, index)| *pick = index);
                }
            }
        }
    }

    /// The picks of the row at a position, in lexicographic order.
    fn unrank(&self, mut rank: UBig) -> Vec<usize> {
        let size = self.size(0);
        let mut digit = |radix: usize| {
            let digit;
            (rank, digit) = std::mem::take(&mut rank).div_rem(radix);
            digit
        };
        match self.kind {
            Arrangement::Progression | Arrangement::Enumeration => Vec::new(),
            Arrangement::Product => {
                let mut picks: Vec<_> =
                    (0..self.sources.len()).rev().map(|at| digit(self.size(at))).collect();
                picks.reverse();
                picks
            }
            Arrangement::Permutations => {
                let mut picks: Vec<usize> = (0..size).collect();
                let lehmer_code: Vec<usize> = (1..=size).map(digit).collect();
                for (place, digit) in lehmer_code.into_iter().rev().enumerate() {
                    picks[place..=place + digit].rotate_right(1);
                }
                picks
            }
            Arrangement::Combinations(k) if rank.is_zero() => (0..k).collect(),
            Arrangement::Combinations(k) => unrank_combination(size, k, &self.length - rank - 1u8),
        }
    }
}

/// The combination that has so many `later` ones after it, by the combinatorial number system.
fn unrank_combination(size: usize, k: usize, mut later: UBig) -> Vec<usize> {
    let ways = |n: usize, k: usize| number::binomial(&n.into(), k);
    let mut above = size;
    let pick = |k: usize| {
        let mut below = k - 1;
        while above - below > 1 {
            let middle = below.midpoint(above);
            *(if ways(middle, k) <= later { &mut below } else { &mut above }) = middle;
        }
        later -= ways(below, k);
        above = below;
        size - 1 - below
    };
    (1..=k).rev().map(pick).collect()
}

impl Drop for LazyList {
    fn drop(&mut self) {
        release_all(&mut self.sources);
    }
}

impl Value {
    /// Turns a lazy list into an ordinary one, if it fits in memory.
    #[inline]
    pub fn force(&mut self, budget: &Budget) -> Result<()> {
        if let Value::Lazy(lazy) = self {
            *self = lazy.to_list(budget)?.into();
        }
        Ok(())
    }
}
