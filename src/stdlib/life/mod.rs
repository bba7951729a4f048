//! Life: rules and patterns.

pub(super) mod algebra;
pub(super) mod constructors;
pub(super) mod patterns;
mod reading;
pub(super) mod rules;

pub(super) use self::reading::{
    Loaded, Packed, Setting, pattern_literal, read_pattern_file, read_rule_file, rule_literal,
};
pub(super) use self::rules::RuleArgument;
use crate::eval::Builtin;

pub(super) const TABLES: &[&[Builtin]] =
    &[constructors::BUILTINS, patterns::BUILTINS, algebra::BUILTINS, rules::BUILTINS];
