//! Hashing of keys. Equal values have equal hashes, whatever their representation.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use gardner_base::Code;

use super::compare::Walk;
use super::{Value, number};
use crate::source::{Diagnostic, Result};

/// Adds a word to a hash, with one folded multiplication.
#[inline(always)]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Eight neighbouring integers get neighbouring buckets, and so share a cache line. Their tags, at the top, differ.
#[inline(always)]
fn hash_integer(number: i64) -> u32 {
    folded(mix(0, (number >> 3) as u64)).wrapping_add((number & 7) as u32 * 0x2000_0001)
}

#[inline(always)]
fn folded(hash: u64) -> u32 {
    (hash ^ hash >> 32) as u32
}

fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl Walk<'_> {
    #[inline(always)]
    pub fn hash(self, value: &Value) -> Result<u32> {
        match value {
            &Value::Int(number) => Ok(hash_integer(number)),
            Value::Text(text) => Ok(text.hash()),
            Value::List(list) => self.hash_items(list).map(folded),
            // A whole float hashes as the integer that it equals.
            Value::Float(_) | Value::Big(_) => self.wide_hash(value).map(|hash| hash_integer(hash as i64)),
            _ => self.wide_hash(value).map(folded),
        }
    }

    fn hash_items(self, items: &[Value]) -> Result<u64> {
        let walk = self.deeper()?;
        items.iter().try_fold(mix(0, items.len() as u64), |hash, item| match item {
            &Value::Int(number) => Ok(mix(hash, number as u64)),
            _ => walk.wide_hash(item).map(|item| mix(hash, item)),
        })
    }

    /// A machine integer, or a float that equals one, gives itself.
    fn wide_hash(self, value: &Value) -> Result<u64> {
        self.budget.check()?;
        Ok(match value {
            Value::None | Value::Unset | Value::Shared(_) | Value::False | Value::True => {
                hash_of(value.to_bool())
            }
            &Value::Int(number) => number as u64,
            Value::Big(number) => hash_of(number),
            Value::Float(number) => match number::exact_integer(value) {
                Some(whole) => self.wide_hash(&whole.into())?,
                None => hash_of(number.get().to_bits()),
            },
            Value::Text(text) => text.hash().into(),
            Value::List(list) => self.hash_items(list)?,
            Value::Lazy(lazy) => self.hash_items(&lazy.to_list(self.budget)?)?,
            // Sums, since the order must not matter.
            Value::Set(set) => {
                let walk = self.deeper()?;
                set.iter().try_fold(0, |sum: u64, item| {
                    walk.wide_hash(item).map(|hash| sum.wrapping_add(hash_of(hash)))
                })?
            }
            Value::Map(map) => {
                let walk = self.deeper()?;
                map.iter().try_fold(0, |sum: u64, (key, value)| -> Result<u64> {
                    Ok(sum.wrapping_add(mix(mix(0, walk.wide_hash(key)?), walk.wide_hash(value)?)))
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
