//! Makes a pattern from runs of cells, given in any order and at any distance from each other.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use super::{Cells, Pattern};
use crate::Fault;
use crate::budget::{Budget, Stop};
use crate::life::flat::{Canvas, Tile};
use crate::life::{Combine, Rule};

/// The plane is cut into sectors 2^this cells wide, each with its own canvas. The first is centred on (0, 0).
const SECTOR_BITS: usize = 59;
const HALF_SECTOR: i64 = 1 << (SECTOR_BITS - 1);

/// A run longer than this is drawn in pieces, once it is known to fit in memory.
const PIECE: u64 = 1 << 16;

/// A pattern in the making.
pub(crate) struct Builder<'a> {
    budget: &'a Budget,
    home: Canvas,
    /// The other sectors, by their centres.
    abroad: BTreeMap<(IBig, IBig), Canvas>,
}

impl<'a> Builder<'a> {
    pub fn new(budget: &'a Budget) -> Builder<'a> {
        Builder { budget, home: Canvas::default(), abroad: BTreeMap::new() }
    }

    /// Puts `len` cells, from (x, y) to the right, in a state.
    #[inline]
    pub fn run(&mut self, x: i64, y: i64, len: u64, state: u8) -> Result<(), Fault> {
        if len > PIECE || !is_home(x, y) {
            return self.far_run(&x.into(), &y.into(), &len.into(), state);
        }
        self.home.run(x, y, len, state);
        Ok(self.budget.check()?)
    }

    /// Sets one bit of the states of up to 64 cells of a row, from an `x` that is a multiple of 64.
    #[inline]
    pub fn word(&mut self, x: i64, y: i64, plane: usize, cells: u64) -> Result<(), Fault> {
        if is_home(x, y) {
            self.home.word(x, y, plane, cells);
        } else {
            let (canvas, x, y) = self.sector(&x.into(), &y.into());
            canvas.word(x, y, plane, cells);
        }
        Ok(self.budget.check()?)
    }

    /// Like [`Builder::run`], with numbers of any size.
    #[cold]
    pub fn far_run(&mut self, x: &IBig, y: &IBig, len: &UBig, state: u8) -> Result<(), Fault> {
        let len = u64::try_from(len).map_err(|_| Stop::Memory)?;
        // The tiles are copied once when the pattern is finished.
        let bytes_per_tile = 2 * Tile::planes_for(state) * size_of::<Tile>();
        self.budget.reserve((len / 64).saturating_mul(bytes_per_tile as u64))?;
        let budget = self.budget;
        let (canvas, x, y) = self.sector(x, y);
        for start in (0..len).step_by(PIECE as usize) {
            budget.check()?;
            canvas.run(x + start as i64, y, PIECE.min(len - start), state);
        }
        Ok(())
    }

    /// The canvas that a cell is on, and where it is there.
    fn sector(&mut self, x: &IBig, y: &IBig) -> (&mut Canvas, i64, i64) {
        let ((centre_x, x), (centre_y, y)) = (locate(x), locate(y));
        if centre_x.is_zero() && centre_y.is_zero() {
            (&mut self.home, x, y)
        } else {
            (self.abroad.entry((centre_x, centre_y)).or_default(), x, y)
        }
    }

    /// The pattern at generation 0, with all cells moved by (x, y). They must suit the rule.
    pub fn finish(self, rule: Rule, (x, y): (IBig, IBig)) -> Result<Pattern, Fault> {
        let budget = self.budget;
        let mut parts = vec![Cells::placed(&x, &y, self.home.finish(budget)?)];
        for ((centre_x, centre_y), canvas) in self.abroad {
            parts.push(Cells::placed(&(centre_x + &x), &(centre_y + &y), canvas.finish(budget)?));
        }
        Pattern::new(rule, IBig::ZERO, unite(&parts, budget)?).checked()
    }
}

fn is_home(x: i64, y: i64) -> bool {
    [x, y].iter().all(|coordinate| (-HALF_SECTOR..HALF_SECTOR).contains(coordinate))
}

/// The centre of a coordinate's sector, and how far it is from there.
fn locate(coordinate: &IBig) -> (IBig, i64) {
    let centre = (coordinate + HALF_SECTOR) >> SECTOR_BITS << SECTOR_BITS;
    let offset = i64::try_from(coordinate - &centre).expect("a sector is narrower than 64 bits");
    (centre, offset)
}

/// Unites by halves, so that no part is copied more than a few times.
fn unite(parts: &[Cells], budget: &Budget) -> Result<Cells, Stop> {
    if let [only] = parts {
        return Ok(only.clone());
    }
    let (first, second) = parts.split_at(parts.len() / 2);
    unite(first, budget)?.combine(&unite(second, budget)?, Combine::Union, budget)
}
