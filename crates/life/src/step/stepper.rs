//! A rule's kernel, compiled for stepping one square of cells at a time.

use std::sync::Arc;

use super::circuit::{Circuit, Evaluator};
use super::gliders::GliderCache;
use super::lanes::Isa;
use super::logic::{Conway, Totalistic};
use super::lookup::Lookup;
use super::sliced::{Advance, AdvancePairs};
use super::square::Square;
use super::table::{self, TableRule};
use crate::flat::{Rect, Tile};
use crate::kernel::{Kernel, Moore, Truth};

/// Takes squares of cells through generations of a rule that looks no further than 3×3.
#[derive(Debug)]
pub(crate) struct Stepper {
    method: Method,
    states: u16,
    gliders: GliderCache,
    /// Whether even and odd generations follow different functions.
    pub(super) alternates: bool,
    pub(super) isa: Isa,
}

#[derive(Clone, Debug)]
enum Method {
    Conway,
    Totalistic(Box<[Totalistic; 2]>),
    Lookup(Box<[Lookup; 2]>),
    Circuit([Circuit; 2]),
    Table(Arc<TableRule>),
}

impl Stepper {
    /// There is none for a kernel of greater range.
    pub fn new(kernel: &Kernel) -> Option<Stepper> {
        Stepper::with_isa(kernel, Isa::fastest())
    }

    pub(super) fn with_isa(kernel: &Kernel, isa: Isa) -> Option<Stepper> {
        let (method, alternates) = match kernel {
            Kernel::Moore(Moore { phases, .. }) => (Method::new(phases, isa), phases[0] != phases[1]),
            Kernel::Table(table) => (Method::Table(Arc::new(TableRule::new(table))), false),
            Kernel::Range(_) => return None,
        };
        Some(Stepper { method, states: kernel.states(), gliders: GliderCache::new(), alternates, isa })
    }

    pub(super) fn table(&self) -> Option<&Arc<TableRule>> {
        if let Method::Table(rule) = &self.method { Some(rule) } else { None }
    }

    /// The number of planes that a square must have.
    pub fn planes(&self) -> usize {
        Tile::planes_for((self.states - 1) as u8)
    }

    /// About how many times longer a step takes than under Conway's rule with AVX-512.
    pub fn cost(&self) -> u64 {
        let logic = match &self.method {
            Method::Conway => 1,
            Method::Totalistic(_) => 2,
            Method::Lookup(_) => 4,
            Method::Circuit([even, _]) => 2 + even.gates() as u64 / 6,
            Method::Table(_) => return 20,
        };
        (logic + self.planes() as u64 - 1) * self.isa.slowness()
    }

    /// Steps a square of 64×64 cells from a generation that is `odd` or not.
    ///
    /// With each generation one more ring of cells at the rim may go wrong, though empty space stays empty.
    pub fn advance(&self, planes: &mut [Tile], generations: u32, odd: bool) {
        self.advance_square::<_, 64>(planes, generations, odd);
    }

    /// Like [`Stepper::advance`], for a square of 32×32 cells.
    pub fn advance_small(&self, planes: &mut [[u32; 32]], generations: u32, odd: bool) {
        self.advance_square::<_, 32>(planes, generations, odd);
    }

    /// Like [`Stepper::advance_small`] for each of some two-state squares, except that an empty rim may go wrong too.
    ///
    /// One square is so few vectors that each instruction waits for the last, so they are stepped two at a time.
    #[inline(always)]
    pub fn advance_each(&self, squares: &mut [[u32; 32]], generations: u32, odd: bool) {
        let (pairs, last) = squares.as_chunks_mut();
        let rest = match &self.method {
            Method::Conway => {
                self.isa.run_pair(AdvancePairs { logic: Conway, pairs, generations, odd });
                last
            }
            Method::Totalistic(phases) => {
                self.isa.run_pair(AdvancePairs { logic: &**phases, pairs, generations, odd });
                last
            }
            _ => squares,
        };
        rest.chunks_mut(1).for_each(|square| self.advance_small(square, generations, odd));
    }

    /// Like [`Stepper::advance`], but looks up a lone glider, and skips the rows that cannot change.
    ///
    /// It returns the number of rows that it computed, over all the generations. The rule must not be a table.
    #[inline(always)]
    pub(super) fn advance_sparse(&self, planes: &mut [Tile], generations: u32, odd: bool) -> u32 {
        if let ([tile], GliderCache::GENERATIONS, false) = (&mut *planes, generations, self.alternates)
            && self.gliders.advance(tile, |alone| self.advance(std::slice::from_mut(alone), generations, odd))
        {
            return 0;
        }
        if let Some(rows) = self.advance_changing_rows::<_, 64>(planes, generations, odd) {
            return rows;
        }
        if let ([tile], ..=8) = (&mut *planes, generations) {
            let busy = busy_bands(tile);
            if let Some(rows) = rows_around::<32>(tile, busy) {
                self.advance_bits(std::slice::from_mut(rows), generations, odd);
                return 32 * generations;
            } else if let Some(rows) = rows_around::<48>(tile, busy) {
                self.advance_bits(std::slice::from_mut(rows), generations, odd);
                return 48 * generations;
            }
        }
        self.advance(planes, generations, odd);
        64 * generations
    }

    /// Like [`Stepper::advance`], where nothing may live outside a rectangle, even for a generation.
    #[inline(always)]
    pub(super) fn advance_within(&self, planes: &mut [Tile], inside: Rect, generations: u32, odd: bool) {
        let mask = Tile::FULL.within(inside);
        for done in 0..generations {
            self.advance(planes, 1, odd != (done % 2 == 1));
            for tile in planes.iter_mut() {
                tile.0.iter_mut().zip(&mask.0).for_each(|(row, mask)| *row &= mask);
            }
        }
    }

    fn advance_square<S: Square, const SIDE: usize>(&self, planes: &mut [S], generations: u32, odd: bool) {
        match &self.method {
            Method::Table(rule) => table::advance::<S, SIDE>(&rule.table, planes, generations),
            _ if self.advance_changing_rows::<S, SIDE>(planes, generations, odd).is_some() => {}
            _ => self.advance_bits(planes, generations, odd),
        }
    }

    #[inline(always)]
    fn advance_changing_rows<S: Square, const SIDE: usize>(
        &self,
        planes: &mut [S],
        generations: u32,
        odd: bool,
    ) -> Option<u32> {
        let (Method::Lookup(phases), [square]) = (&self.method, planes) else { return None };
        let tables = [&phases[usize::from(odd)], &phases[usize::from(!odd)]];
        self.isa.advance_changing_rows::<SIDE>(square.bytes_mut(), tables, generations)
    }

    fn advance_bits<S: Square>(&self, planes: &mut [S], generations: u32, odd: bool) {
        let (isa, states) = (self.isa, self.states);
        match &self.method {
            Method::Conway => S::run(isa, Advance { logic: Conway, states, planes, generations, odd }),
            Method::Totalistic(phases) => {
                S::run(isa, Advance { logic: &**phases, states, planes, generations, odd });
            }
            Method::Lookup(phases) => {
                S::run(isa, Advance { logic: &**phases, states, planes, generations, odd });
            }
            Method::Circuit(phases) => {
                S::run(isa, Advance { logic: Evaluator::new(phases), states, planes, generations, odd });
            }
            Method::Table(_) => unreachable!("a table is not bit-sliced"),
        }
    }
}

impl Method {
    fn new([even, odd]: &[Truth; 2], isa: Isa) -> Method {
        if even == odd && *even == Conway::truth() {
            Method::Conway
        } else if let Some(phases) = Totalistic::new(even).zip(Totalistic::new(odd)) {
            Method::Totalistic(Box::new(phases.into()))
        } else if isa.has_lookup() {
            Method::Lookup(Box::new([even, odd].map(Lookup::new)))
        } else {
            let first = Circuit::new(even);
            Method::Circuit([first.clone(), if even == odd { first } else { Circuit::new(odd) }])
        }
    }
}

/// A bit for each band of eight rows that a tile's cells can reach in eight generations.
#[inline(always)]
fn busy_bands(tile: &Tile) -> u8 {
    let mut bands = 0u8;
    for (band, rows) in tile.0.as_chunks::<8>().0.iter().enumerate() {
        bands |= u8::from(*rows != [0; 8]) << band;
    }
    bands << 1 | bands | bands >> 1
}

/// So many of a tile's rows, if they can take in all of some bands.
#[inline(always)]
fn rows_around<const ROWS: usize>(tile: &mut Tile, bands: u8) -> Option<&mut [u64; ROWS]> {
    let first = (bands.trailing_zeros() as usize).min(8 - ROWS / 8);
    tile.0[8 * first..].first_chunk_mut().filter(|_| bands >> first < 1 << (ROWS / 8))
}
