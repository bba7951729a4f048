//! Finds the variables that are lent to `&` parameters.

use super::{Definition, Globals, Resolution, Resolver, Symbol};
use crate::syntax::ast::{Expr, Link, LinkKind, Name};

/// Whether the place before a dot is passed with `&`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lending {
    Always,
    /// The function is not known until the call is made.
    IfWanted,
}

impl Resolution {
    /// How a variable's function was written, if it can only be one function.
    pub(super) fn definition<'a>(&'a self, symbol: Symbol, globals: &'a Globals) -> Option<&'a Definition> {
        match symbol {
            Symbol::Builtin(_) => None,
            Symbol::Global(slot) => {
                let global = &globals.slots[slot as usize];
                global.definition.as_deref().filter(|_| !global.changed && !global.is_redefined)
            }
            Symbol::Local(local) => {
                let local = &self.locals[local as usize];
                local.definition.as_deref().filter(|_| !local.changed)
            }
        }
    }
}

impl Resolver<'_, '_> {
    /// Notes that a variable, which has just been resolved, is passed with `&`.
    pub(super) fn note_lent(&mut self, name: &Name) {
        match self.resolution.symbols.get(&name.span.start) {
            Some(&Symbol::Global(slot)) => self.loader.globals.slots[slot as usize].changed = true,
            Some(&Symbol::Local(local)) => self.resolution.locals[local as usize].changed = true,
            Some(Symbol::Builtin(_)) => self.unknown_variable(name),
            None => {}
        }
    }

    /// Decides whether a chain that starts with `place.f(…)` lends that place.
    pub(super) fn note_receiver(&mut self, head: &Expr, links: &[Link]) {
        let Some((variable, _, Link { kind: LinkKind::Method(method, _), .. })) = head.as_receiver(links)
        else {
            return;
        };
        let is_variable = |symbol: &Symbol| !matches!(symbol, Symbol::Builtin(_));
        let callee = self.resolution.callees[&method.span.start].first().copied().filter(is_variable);
        let (Some(callee), true) =
            (callee, self.resolution.symbols.get(&variable.span.start).is_some_and(is_variable))
        else {
            return;
        };
        let lending = match self.resolution.definition(callee, self.loader.globals) {
            Some(known) if known.parameters.first().is_some_and(|first| first.is_in_out()) => Lending::Always,
            Some(_) => return,
            None => Lending::IfWanted,
        };
        self.resolution.receivers.insert(method.span.start, lending);
        self.note_lent(variable);
    }
}
