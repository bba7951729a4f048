//! Random values that are the same for a seed in every release.
//!
//! That is why only the generator comes from a crate: how its words become choices is fixed here.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use sha2::{Digest, Sha256};

use crate::eval::{Arg, Context, Omissible, Restore, World};
use crate::source::Result;
use crate::value::{List, Sequence, Value};

/// A script's generator: `cx.kept::<Generator>()`.
#[derive(Clone)]
pub(super) struct Generator(Pcg64);

impl Generator {
    /// Any integer is a seed: the hash of its digits gives the state and the stream.
    fn seeded(seed: &IBig) -> Generator {
        Generator::hashing(seed.to_string().as_bytes())
    }

    /// One of a family of independent streams, for the items of `parallel_map`.
    pub fn stream(family: u64, index: usize) -> Generator {
        Generator::hashing([family.to_le_bytes(), (index as u64).to_le_bytes()].as_flattened())
    }

    fn hashing(bytes: &[u8]) -> Generator {
        let hash = Sha256::digest(bytes);
        let halves = hash.as_chunks::<16>().0;
        Generator(Pcg64::new(u128::from_le_bytes(halves[0]), u128::from_le_bytes(halves[1])))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below a positive bound, each as likely as any other.
    pub fn below(&mut self, bound: u64) -> u64 {
        let mask = u64::MAX.checked_shr((bound - 1).leading_zeros()).unwrap_or(0);
        loop {
            match self.word() & mask {
                number if number < bound => return number,
                _ => {}
            }
        }
    }

    fn below_any(&mut self, bound: &UBig) -> UBig {
        if let Ok(small) = u64::try_from(bound) {
            return self.below(small).into();
        }
        loop {
            let words = bound.bit_len().div_ceil(64);
            let bytes: Vec<u8> = (0..words).flat_map(|_| self.word().to_le_bytes()).collect();
            match UBig::from_le_bytes(&bytes) >> (64 * words - bound.bit_len()) {
                number if number < *bound => return number,
                _ => {}
            }
        }
    }

    /// Fisher and Yates's shuffle, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

impl Default for Generator {
    fn default() -> Generator {
        Generator::seeded(&IBig::ZERO)
    }
}

/// Notes where the generator is, so that it can be put back there.
pub(super) fn checkpoint(world: &mut World) -> Restore {
    let generator = world.kept::<Generator>().clone();
    Box::new(|world| *world.kept() = generator)
}

builtins!(
    /// A random item of a range, list or other sequence. All are equally likely.
    ///
    /// With no argument, it gives a float from 0 up to 1.
    #[example("seed(1); random(1..=6) in 1..=6", "true")]
    fn random(cx: &mut Context, xs: Omissible<Arg<Sequence>>) -> Result<Value> {
        let Omissible(Some(xs)) = xs else {
            let bits = cx.kept::<Generator>().word() >> (u64::BITS - f64::MANTISSA_DIGITS);
            return Ok((bits as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64).into());
        };
        let Some(count) = xs.whole().length().filter(|count| !count.is_zero()) else {
            return Err(super::sequences::empty("random", &xs.blame));
        };
        let index = cx.kept::<Generator>().below_any(&count);
        match xs.whole() {
            entries @ (Value::Map(_) | Value::Set(_)) => {
                Ok(entries.nth_entry(index.try_into().unwrap_or(0)).into())
            }
            whole => whole.index(&index.into(), &cx.budget),
        }
    }

    /// The list of the items in a random order.
    #[example("shuffle(1..=5).sort()", "[1, 2, 3, 4, 5]")]
    fn shuffle(cx: &mut Context, xs: Sequence) -> Result<List> {
        let mut items = xs.into_vec(&cx.budget)?;
        cx.kept::<Generator>().shuffle(&mut items);
        Ok(items.into())
    }

    /// Restarts the random values from a seed. Every script starts with seed 0.
    #[example("seed(7); let a = random(0..10^9); seed(7); a == random(0..10^9)", "true")]
    fn seed(cx: &mut Context, n: IBig) {
        *cx.kept() = Generator::seeded(&n);
    }
);
