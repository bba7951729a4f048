//! Fingerprints and hashes of keys. Equal values have equal ones, whatever their representation.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use gardner_base::Code;

use super::compare::Walk;
use super::{Text, Value, number};
use crate::source::{Diagnostic, Result};

/// Adds a word to a hash, with one folded multiplication.
#[inline(always)]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A kind in the top byte, and seven bytes that hold the whole of a small key or the hash of any other.
///
/// Finding a small key then never reads the keys themselves, which in a large map would miss the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(u64);

/// The bits of a fingerprint below its kind.
const PAYLOAD: u32 = 56;

/// The kinds. A string or a list adds its length.
const INTEGER: u64 = 0;
const HASHED: u64 = 1;
const TEXT: u64 = 0x10;
const LIST: u64 = 0x20;

impl Fingerprint {
    #[inline(always)]
    fn new(kind: u64, payload: u64) -> Fingerprint {
        Fingerprint(kind << PAYLOAD | low_bits(payload, PAYLOAD))
    }

    #[inline(always)]
    pub fn of_integer(number: i64) -> Fingerprint {
        match in_bits(number, PAYLOAD) {
            Some(bits) => Fingerprint::new(INTEGER, bits),
            None => Fingerprint::new(HASHED, mix(0, number as u64)),
        }
    }

    #[inline(always)]
    pub fn of_text(text: &Text) -> Fingerprint {
        match text.short_bytes() {
            Some((bytes, length)) => Fingerprint::new(TEXT + u64::from(length), bytes),
            None => Fingerprint::new(HASHED, text.hash().into()),
        }
    }

    /// A short list of small integers, which share the payload equally.
    #[inline(always)]
    fn of_integers(items: &[Value]) -> Option<Fingerprint> {
        const WIDTHS: [u32; 15] = [0, 56, 28, 18, 14, 11, 9, 8, 7, 6, 5, 5, 4, 4, 4];
        let width = *WIDTHS.get(items.len())?;
        let payload = items.iter().try_fold(0, |payload: u64, item| {
            let number = if let Value::Int(number) = *item { number } else { whole_float(item)? };
            Some(payload << width | in_bits(number, width)?)
        });
        Some(Fingerprint::new(LIST + items.len() as u64, payload?))
    }

    /// A natural number gives itself. Any other key is beyond the end of every array.
    #[inline(always)]
    pub fn position(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }

    /// Whether only equal keys have this fingerprint.
    #[inline(always)]
    pub fn is_exact(self) -> bool {
        self.0 >> PAYLOAD != HASHED
    }

    /// Eight neighbouring keys get neighbouring buckets, and so share cache lines. Their tags, at the top, differ.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        // A 32-bit target takes the tag from the top of the lower half.
        const STEP: u64 = 1 << (usize::BITS - 3) | 1;
        mix(0, self.0 >> 3).wrapping_add((self.0 & 7) * STEP)
    }
}

#[inline(always)]
fn low_bits(word: u64, count: u32) -> u64 {
    word & !(u64::MAX << count)
}

/// An integer in two's complement, if so many bits hold it.
#[inline(always)]
fn in_bits(number: i64, count: u32) -> Option<u64> {
    (number << (64 - count) >> (64 - count) == number).then(|| low_bits(number as u64, count))
}

/// The machine integer that a float equals.
#[cold]
fn whole_float(value: &Value) -> Option<i64> {
    if let Value::Float(_) = value { number::exact_integer(value)?.try_into().ok() } else { None }
}

fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl Walk<'_> {
    #[inline(always)]
    pub fn fingerprint(self, key: &Value) -> Result<Fingerprint> {
        match key {
            &Value::Int(number) => Ok(Fingerprint::of_integer(number)),
            Value::Text(text) => Ok(Fingerprint::of_text(text)),
            _ => self.fingerprint_otherwise(key),
        }
    }

    #[inline(never)]
    fn fingerprint_otherwise(self, key: &Value) -> Result<Fingerprint> {
        match key {
            Value::List(list) if let Some(exact) = Fingerprint::of_integers(list) => Ok(exact),
            Value::Lazy(lazy) => self.fingerprint_otherwise(&lazy.to_list(self.budget)?.into()),
            Value::Float(_) if let Some(number) = whole_float(key) => Ok(Fingerprint::of_integer(number)),
            _ => self.hash(key).map(|hash| Fingerprint::new(HASHED, hash)),
        }
    }

    fn hash_items(self, items: &[Value]) -> Result<u64> {
        let walk = self.deeper()?;
        items.iter().try_fold(mix(0, items.len() as u64), |hash, item| match item {
            &Value::Int(number) => Ok(mix(hash, number as u64)),
            _ => walk.hash(item).map(|item| mix(hash, item)),
        })
    }

    /// A machine integer, or a float that equals one, gives itself.
    fn hash(self, value: &Value) -> Result<u64> {
        self.budget.check()?;
        Ok(match value {
            Value::None | Value::Unset | Value::Shared(_) | Value::False | Value::True => {
                hash_of(value.to_bool())
            }
            &Value::Int(number) => number as u64,
            Value::Big(number) => hash_of(number),
            Value::Float(number) => match number::exact_integer(value) {
                Some(whole) => self.hash(&whole.into())?,
                None => hash_of(number.get().to_bits()),
            },
            Value::Text(text) => text.hash().into(),
            Value::List(list) => self.hash_items(list)?,
            Value::Lazy(lazy) => self.hash_items(&lazy.to_list(self.budget)?)?,
            // Sums, since the order must not matter.
            Value::Set(set) => {
                let walk = self.deeper()?;
                set.iter().try_fold(0, |sum: u64, item| {
                    walk.hash(item).map(|hash| sum.wrapping_add(hash_of(hash)))
                })?
            }
            Value::Map(map) => {
                let walk = self.deeper()?;
                map.iter().try_fold(0, |sum: u64, (key, value)| -> Result<u64> {
                    Ok(sum.wrapping_add(mix(mix(0, walk.hash(key)?), walk.hash(value)?)))
                })?
            }
            Value::Range(range) => hash_of(range.identity()),
            Value::Board(board) => hash_of(&***board),
            Value::Timeline(timeline) => hash_of(timeline.plain()),
            Value::Rule(rule) => hash_of(rule),
            Value::Pattern(pattern) => hash_of(pattern),
            Value::Figure(figure) => hash_of(figure),
            Value::Function(_) => {
                return Err(Diagnostic::new(Code::TypeMismatch, "a function cannot be a key or in a set"));
            }
        })
    }
}
