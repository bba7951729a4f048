//! Questions with answers: what a pattern becomes, what it is made of, and whether it has a past.
//!
//! [`stabilise`] runs a pattern until one of two proofs succeeds: [`ash`] for objects that never meet again,
//! and [`growth`] for guns and puffers. A [`verdict`], a [`census`] and a [`soup`] search read the result.

mod apgcode;
mod ash;
mod cells;
mod census;
mod growth;
mod matches;
mod object;
mod parts;
mod population;
mod predecessor;
mod simulate;
mod soup;
mod stabilise;
mod subject;
#[cfg(test)]
mod tests;
mod union_find;
mod verdict;
mod wording;

pub(crate) use self::census::Census;
pub(crate) use self::soup::soup_search;
pub(crate) use self::stabilise::Limits;
pub(crate) use self::verdict::Verdict;
