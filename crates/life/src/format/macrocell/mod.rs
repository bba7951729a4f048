//! Golly's macrocell format: a quadtree written out with each square after its quarters.

mod read;
#[cfg(test)]
mod tests;
mod write;

use dashu_int::IBig;

pub(super) use self::read::read_pattern;
pub(super) use self::write::write;

/// What every macrocell file starts with.
pub(super) const SIGNATURE: &str = "[M2]";

/// The level of the pictures at the bottom of a two-state file.
const PICTURE_LEVEL: usize = 3;
const PICTURE_SIDE: usize = 1 << PICTURE_LEVEL;

/// Where the top left cell of a file's root is. Its south-east quarter starts at (0, 1).
fn corner(level: usize) -> (IBig, IBig) {
    let half = IBig::ONE << (level - 1);
    (-&half, 1 - half)
}
