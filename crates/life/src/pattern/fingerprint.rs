//! A hash of all of a shape's cells, which is the same whether they are stored as tiles or as a tree.
//!
//! It is the Rabin–Karp polynomial: the sum of 2^x · `ROW`^y · `PLANE`^plane over every set bit, modulo a prime,
//! with x and y counted from the top left of the bounds. A row of bits is thus its own hash.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use gardner_base::Budget;

use crate::flat::Flat;
use crate::tree::{Leaf, Tree};

/// A safe prime, so that no power repeats early. It is small enough for a tile's terms to add up in 128 bits.
const PRIME: u64 = (1 << 56) - 2249;
const COLUMN: u64 = 2;
const ROW: u64 = 0x9E_3779_B97F_4A7C;
const PLANE: u64 = 0x24_3F6A_8885_A308;

/// The first powers of [`ROW`].
const ROWS: [u64; 64] = {
    let (mut powers, mut y) = ([1; 64], 1);
    while y < powers.len() {
        powers[y] = multiply(powers[y - 1], ROW);
        y += 1;
    }
    powers
};

pub(super) fn of_flat(flat: &Flat) -> u64 {
    flat.tiles().fold(0, |sum, ((x, y), planes)| {
        (sum + translate(of_square(planes.iter().map(|tile| &tile.0[..])), x as u64, y as u64)) % PRIME
    })
}

pub(super) fn of_tree(tree: &Tree) -> u64 {
    let (shape, Some(bounds)) = (tree.shape(), tree.bounds()) else { return 0 };
    // For each level, the factors that move a square by its own width to the right, and down.
    let double = |factors: &[u64; 2]| Some(factors.map(|factor| multiply(factor, factor)));
    let moves: Vec<_> = std::iter::successors(Some([COLUMN, ROW]), double).take(shape.level()).collect();
    let leaf = |leaf: &Leaf| of_square(leaf.planes().iter().map(|plane| &plane[..]));
    let node = |level: usize, [nw, ne, sw, se]: [&u64; 4]| {
        let [right, down] = moves[level - 1];
        (nw + multiply(*ne, right) + multiply(sw + multiply(*se, right), down)) % PRIME
    };
    let hashes = shape.fold(shape.level(), leaf, node, &Budget::default()).expect("the budget has no limits");
    // By Fermat's little theorem, exponents count modulo the prime less one.
    let exponent = |offset: IBig| u64::try_from(offset.rem_euclid(IBig::from(PRIME - 1))).unwrap_or(0);
    let (x, y) = tree.corner();
    translate(hashes[shape.root() as usize], exponent(x - &bounds.x), exponent(y - &bounds.y))
}

fn of_square<'a, Row: Copy + Into<u128> + 'a>(planes: impl DoubleEndedIterator<Item = &'a [Row]>) -> u64 {
    planes.rev().fold(0, |higher, rows| {
        let sum: u128 = rows.iter().zip(ROWS).map(|(&row, power)| row.into() * u128::from(power)).sum();
        ((sum + u128::from(multiply(higher, PLANE))) % u128::from(PRIME)) as u64
    })
}

fn translate(hash: u64, x: u64, y: u64) -> u64 {
    multiply(multiply(hash, power(COLUMN, x)), power(ROW, y))
}

fn power(base: u64, exponent: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |result, bit| {
        let squared = multiply(result, result);
        if exponent >> bit & 1 == 1 { multiply(squared, base) } else { squared }
    })
}

const fn multiply(a: u64, b: u64) -> u64 {
    (a as u128 * b as u128 % PRIME as u128) as u64
}
