//! Warnings for those who expect a change to reach further than it does.

use std::ops::Range;

use super::{Meaning, Origin, Resolver};
use crate::code::Code;
use crate::source::Severity;
use crate::syntax::ast::{Expr, ExprKind, LinkKind, Statement, StatementKind};

const CODE: Code = Code::LostChange;

/// The built-ins that sound as if they changed what they are called on.
const VERBS: [&str; 12] = [
    "sort", "reverse", "shuffle", "trim", "replace", "slide", "swap", "evolve", "shift", "rotate", "flip_x",
    "flip_y",
];

impl Resolver<'_, '_> {
    /// Warns of each of a function's parameters, or of a loop's variables, that was changed to no effect.
    pub(super) fn warn_of_lost_changes(&mut self, locals: Range<usize>) {
        for local in &self.facts.locals[locals] {
            let is_lost = |&(_, seen_from): &(_, u32)| !local.captured && local.last_read < seen_from;
            let Some((change, _)) = local.last_change.filter(is_lost) else { continue };
            let place = self.source.at(local.span);
            let name = place.text();
            let (owner, reason, help) = match local.origin {
                Origin::Parameter => (
                    "caller",
                    "a parameter is the function's own copy",
                    format!("return `{name}`, and have the caller assign the result"),
                ),
                _ => (
                    "sequence",
                    "a loop's variable is a copy of the item",
                    "loop over the indices and change `xs[i]`, or build a new list with `map`".to_owned(),
                ),
            };
            let message = format!("the {owner} will not see this change to `{name}`");
            let warning = self.error(CODE, message, change, "nothing reads this afterwards");
            self.loader.found.push(warning.label(place, reason).help(help).with_severity(Severity::Warning));
        }
    }

    /// Warns of `xs.sort()` and the like, among statements whose values are dropped.
    pub(super) fn warn_of_lost_results<'s>(&mut self, statements: impl IntoIterator<Item = &'s Statement>) {
        for statement in statements {
            if let StatementKind::Expr(Expr { kind: ExprKind::Chain(head, links), .. }) = &statement.kind
                && let (ExprKind::Name(name), [link]) = (&head.kind, &links[..])
                && let LinkKind::Method(verb, _) = &link.kind
                && VERBS.contains(&verb.text.as_str())
                && let [Meaning::Builtin(_)] = self.facts.callees[&verb.span.start][..]
            {
                let (name, verb) = (&name.text, &verb.text);
                let message = format!("`{verb}` gives a new value, and leaves `{name}` as it is");
                let warning = self.error(CODE, message, statement.span, "nothing takes the result");
                let help = format!("write `{name} = {name}.{verb}(…)`");
                self.report(warning.help(help).with_severity(Severity::Warning));
            }
        }
    }
}
