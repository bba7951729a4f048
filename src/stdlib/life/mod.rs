//! Life: rules and patterns.

use std::rc::Rc;

use dashu_int::UBig;

use crate::eval::{Context, Prepared, World};
use crate::life::format::{self, Reader};
use crate::life::{NoFiles, Pattern, Rule};
use crate::source::{Diagnostic, Place, Result};
use crate::syntax::ast::Expr;
use crate::value::Value;

builtins!(
    /// The pattern `n` generations on.
    #[example("pattern { OOO }.evolve(2) == pattern { OOO }", "true")]
    fn evolve(cx: &mut Context, p: &Pattern, #[default(1)] n: UBig) -> Result<Pattern> {
        Ok(p.evolve(&n, &cx.budget)?)
    }

    /// How many cells are not in state 0.
    #[example("population(pattern { OOO })", "3")]
    fn population(p: &Pattern) -> UBig {
        p.population()
    }
);

pub(super) fn rule_literal(body: &Place, world: &mut World) -> Result<Prepared> {
    Ok(Prepared::Value(read_rule(body, world)?.into()))
}

pub(super) fn pattern_literal(under: Option<&Expr>, body: &Place, world: &mut World) -> Result<Prepared> {
    if under.is_none() {
        return read_literal(body, None, world).map(Prepared::Value);
    }
    format::check_literal(body.text(), &world.budget).map_err(|fault| Diagnostic::from_fault(fault, body))?;
    let body = body.clone();
    Ok(Prepared::Template(Rc::new(move |world, parts| {
        let rule = match &parts[0] {
            (Value::Rule(rule), _) => rule.clone(),
            (Value::Text(text), _) => read_rule(&text.place(), world)?,
            (other, place) => {
                return Err(other.mismatch("`under`", "a rule").label(place.clone(), other.introduced()));
            }
        };
        read_literal(&body, Some(&rule), world)
    })))
}

fn read_rule(text: &Place, world: &World) -> Result<Rule> {
    Rule::parse(text.text(), &NoFiles, &world.budget).map_err(|fault| Diagnostic::from_fault(fault, text))
}

fn read_literal(body: &Place, under: Option<&Rule>, world: &World) -> Result<Value> {
    let read = Reader { under, files: &NoFiles, budget: &world.budget }.literal(body.text());
    read.map(Value::from).map_err(|fault| Diagnostic::from_fault(fault, body))
}

/// Reads the text of a pattern file, in any format. Its source is named by its path.
pub(super) fn read_pattern_file(text: &Place, world: &mut World) -> Result<Value> {
    let read = Reader { under: None, files: &NoFiles, budget: &world.budget }.file(text.text());
    read.map(Value::from).map_err(|fault| Diagnostic::from_fault(fault, text))
}

/// Reads the text of a `.rule` file.
pub(super) fn read_rule_file(text: &Place, world: &mut World) -> Result<Value> {
    Rule::from_file(text.text(), &world.budget)
        .map(Value::from)
        .map_err(|fault| Diagnostic::from_fault(fault, text))
}
