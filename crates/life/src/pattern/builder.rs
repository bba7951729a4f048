//! Makes a pattern from runs of cells, given in any order and at any distance from each other.

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Fault, Stop};

use super::Pattern;
use super::sectors::{Sectors, is_central};
use crate::Rule;
use crate::flat::Tile;

/// A run longer than this is drawn in pieces, once it is known to fit in memory.
const PIECE: u64 = 1 << 16;

/// Collects cells for a new pattern.
pub struct Builder<'a> {
    budget: &'a Budget,
    sectors: Sectors,
}

impl<'a> Builder<'a> {
    /// A builder with no cells.
    pub fn new(budget: &'a Budget) -> Builder<'a> {
        Builder { budget, sectors: Sectors::default() }
    }

    /// Puts `len` cells, from (x, y) to the right, in a state.
    #[inline]
    pub fn run(&mut self, x: i64, y: i64, len: u64, state: u8) -> Result<(), Fault> {
        if len > PIECE || !is_central(x, y) {
            return self.far_run(&x.into(), &y.into(), &len.into(), state);
        }
        self.sectors.central.run(x, y, len, state);
        Ok(self.budget.check()?)
    }

    /// Sets one bit of the states of up to 64 cells of a row, from an `x` that is a multiple of 64.
    #[inline]
    pub fn word(&mut self, x: i64, y: i64, plane: usize, cells: u64) -> Result<(), Fault> {
        if is_central(x, y) {
            self.sectors.central.word(x, y, plane, cells);
        } else {
            let (canvas, x, y) = self.sectors.locate(&x.into(), &y.into());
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
        let (canvas, x, y) = self.sectors.locate(x, y);
        for start in (0..len).step_by(PIECE as usize) {
            budget.check()?;
            canvas.run(x + start as i64, y, PIECE.min(len - start), state);
        }
        Ok(())
    }

    /// The pattern at generation 0, with all cells moved by (x, y). They must suit the rule.
    pub fn finish(self, rule: Rule, (x, y): (IBig, IBig)) -> Result<Pattern, Fault> {
        Pattern::new(rule, IBig::ZERO, self.sectors.finish(&x, &y, self.budget)?).checked()
    }
}
