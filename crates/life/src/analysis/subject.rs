//! The pattern that a question is about, and the rules and grids that each question refuses.

use gardner_base::{Budget, Code, Fault, Stop};

use super::simulate::Simulator;
use crate::flat::Placed;
use crate::kernel::{Kernel, Truth};
use crate::{Pattern, Rule};

/// A tree is not unpacked into more tiles than this: half a gigabyte of them.
const MAX_TILES: u64 = 1 << 20;

/// A pattern without the annotations of a History or Super rule.
pub(super) struct Subject<'a> {
    pub pattern: Pattern,
    budget: &'a Budget,
}

impl<'a> Subject<'a> {
    pub fn new(pattern: &Pattern, budget: &'a Budget) -> Result<Subject<'a>, Fault> {
        let rule = pattern.rule();
        if rule.is_triangular() {
            let message = format!("patterns cannot be analysed under {rule}: its grid is triangular");
            return Err(Fault::new(Code::Unsupported, message).help("`evolve` and `populations` work there"));
        }
        let pattern = match rule.base() {
            Some(base) => pattern.under(base, budget)?,
            None => pattern.clone(),
        };
        Ok(Subject { pattern, budget })
    }

    pub fn sim(&self) -> Simulator<'_> {
        Simulator {
            rule: self.pattern.rule(),
            budget: self.budget,
            starts_odd: self.pattern.is_odd_phase(),
            quota: None,
        }
    }

    /// The cells, unless they are too many. They keep their place only where that matters: on a grid.
    pub fn cells(&self) -> Result<Option<Placed>, Stop> {
        let flat = if let Some(flat) = self.pattern.flat() {
            flat.clone()
        } else {
            let tree = self.pattern.to_tree(self.budget)?;
            if tree.tile_count(self.budget)? > MAX_TILES {
                return Ok(None);
            }
            tree.to_flat(self.budget)?
        };
        let bounds = self.pattern.bounds().filter(|_| self.pattern.rule().grid().is_bounded());
        let at = bounds.and_then(|bounds| bounds.x.try_into().ok().zip(bounds.y.try_into().ok()));
        Ok(Some(Placed { at: at.unwrap_or((0, 0)), flat }))
    }
}

const ON_THE_PLANE: &str =
    "`under` moves a pattern to the unbounded plane, given a rule without the `:` part";

/// Refuses the rules under which an apgcode would not name one object.
pub(crate) fn needs_apgcodes(question: &str, rule: &Rule) -> Result<(), Fault> {
    needs_plane(question, rule)?;
    if let Some(base) = rule.base() {
        return needs_apgcodes(question, &base);
    }
    needs_two_states(question, rule)?;
    let why = match rule.kernel().is_isotropic() {
        _ if rule.flashes() => "its background flashes",
        false => "it changes when it is turned or reflected",
        true => return Ok(()),
    };
    Err(unsupported(question, rule, why).help("objects have no apgcodes there, but `classify` works"))
}

pub(super) fn needs_plane_or_finite_grid(question: &str, rule: &Rule) -> Result<(), Fault> {
    if (rule.grid().width == 0) != (rule.grid().height == 0) {
        return Err(
            unsupported(question, rule, "its grid is bounded in one direction only").help(ON_THE_PLANE)
        );
    }
    Ok(())
}

pub(super) fn needs_plane(question: &str, rule: &Rule) -> Result<(), Fault> {
    if rule.grid().is_bounded() {
        return Err(unsupported(question, rule, "its grid is bounded").help(ON_THE_PLANE));
    }
    Ok(())
}

pub(super) fn needs_two_states(question: &str, rule: &Rule) -> Result<(), Fault> {
    if rule.states() == 2 {
        return Ok(());
    }
    let fault = unsupported(question, rule, &format!("it has {} states, not two", rule.states()));
    let Some(base) = rule.base() else { return Err(fault) };
    let base = if base == Rule::life() { "Life".to_owned() } else { base.to_string() };
    Err(fault.help(format!("`under(p, \"{base}\")` keeps just the live cells")))
}

pub(super) fn unsupported(question: &str, rule: &Rule, why: &str) -> Fault {
    Fault::new(Code::Unsupported, format!("`{question}` does not work under {rule}: {why}"))
}

/// The truth tables for even and odd generations of a two-state rule of range 1 on the plane. Others are refused.
pub(crate) fn two_state_truths<'r>(question: &str, rule: &'r Rule) -> Result<&'r [Truth; 2], Fault> {
    needs_plane(question, rule)?;
    needs_two_states(question, rule)?;
    match rule.kernel() {
        Kernel::Moore(moore) => Ok(&moore.phases),
        _ => Err(unsupported(question, rule, "its range is more than 1")),
    }
}
