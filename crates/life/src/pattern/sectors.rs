//! A canvas without limits on its coordinates.

use std::collections::BTreeMap;

use dashu_int::IBig;
use gardner_base::{Budget, Stop};

use super::storage::Storage;
use crate::flat::Canvas;

/// A sector is 2^this cells wide.
const SECTOR_BITS: usize = 59;
const HALF_SECTOR: i64 = 1 << (SECTOR_BITS - 1);

/// The plane, cut into sectors that each have their own canvas.
#[derive(Default)]
pub(super) struct Sectors {
    /// The sector that is centred on (0, 0).
    pub central: Canvas,
    /// The other sectors, by their centres.
    outer: BTreeMap<(IBig, IBig), Canvas>,
}

impl Sectors {
    /// The canvas that a cell is on, and where it is there.
    pub fn locate(&mut self, x: &IBig, y: &IBig) -> (&mut Canvas, i64, i64) {
        let ((centre_x, x), (centre_y, y)) = (split(x), split(y));
        if centre_x.is_zero() && centre_y.is_zero() {
            (&mut self.central, x, y)
        } else {
            (self.outer.entry((centre_x, centre_y)).or_default(), x, y)
        }
    }

    /// All that has been drawn, moved by (x, y).
    pub fn finish(self, x: &IBig, y: &IBig, budget: &Budget) -> Result<Storage, Stop> {
        let mut parts = vec![Storage::placed(x, y, self.central.finish(budget)?)];
        for ((centre_x, centre_y), canvas) in self.outer {
            parts.push(Storage::placed(&(centre_x + x), &(centre_y + y), canvas.finish(budget)?));
        }
        Storage::unite(&parts, budget)
    }
}

pub(super) fn is_central(x: i64, y: i64) -> bool {
    [x, y].iter().all(|coordinate| (-HALF_SECTOR..HALF_SECTOR).contains(coordinate))
}

/// The centre of a coordinate's sector, and how far it is from there.
fn split(coordinate: &IBig) -> (IBig, i64) {
    let centre = (coordinate + HALF_SECTOR) >> SECTOR_BITS << SECTOR_BITS;
    let offset = i64::try_from(coordinate - &centre).expect("a sector is narrower than 64 bits");
    (centre, offset)
}
