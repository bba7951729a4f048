//! Life: rules and patterns.

pub(super) mod algebra;
pub(super) mod making;
pub(super) mod patterns;
mod reading;
pub(super) mod rules;

pub(super) use self::reading::{pattern_literal, read_pattern_file, read_rule_file, rule_literal};
pub(super) use self::rules::RuleArgument;
