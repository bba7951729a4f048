//! Questions about Life: what a pattern becomes, what it is made of, and which patterns exist.

mod objects;
mod parts;
mod searches;
mod soups;
mod verdicts;

use gardner_base::{Code, Fault};
use gardner_life::analysis::Census;

pub(super) use self::parts::replace;
use crate::eval::{Arg, Builtin};
use crate::source::Diagnostic;
use crate::value::Map;

pub(super) const TABLES: &[&[Builtin]] =
    &[verdicts::BUILTINS, objects::BUILTINS, parts::BUILTINS, soups::BUILTINS, searches::BUILTINS];

fn counts(census: &Census) -> Map {
    Map::record(census.iter().map(|(code, count)| (&code[..], (*count).into())))
}

/// Points a refusal at the argument that caused it. A limit is blamed on the whole call.
fn blame<T>(argument: &Arg<T>) -> impl Fn(Fault) -> Diagnostic {
    move |fault| {
        let label = match fault.kind() {
            Code::Unsupported => "the rule comes from here",
            Code::Unsettled | Code::NotPeriodic => "this pattern",
            _ => return fault.into(),
        };
        Diagnostic::from(fault).label(argument.place(), label)
    }
}
