//! Warnings for values that are computed and dropped, and for the `none` of `push` that is kept.

use gardner_base::Code;
use gardner_base::wording::DASHES;

use super::Resolver;
use crate::source::{Diagnostic, Severity};
use crate::syntax::ast::{Block, Comparison, Expr, ExprKind, LinkKind, Name, Statement, StatementKind};

/// The built-ins that sound as if they changed their argument.
const VERBS: &[&str] = &[
    "sort",
    "reverse",
    "shuffle",
    "filter",
    "unique",
    "take",
    "skip",
    "trim",
    "replace",
    "upper",
    "lower",
    "round",
    "slide",
    "swap",
    "evolve",
    "shift",
    "rotate",
    "flip_x",
    "flip_y",
    "transpose",
    "crop",
    "normalize",
];

/// The built-ins that only answer a question. Slow ones are left out, since a script may call them to time them.
const QUERIES: &[&str] = &[
    "len",
    "abs",
    "min",
    "max",
    "sum",
    "get",
    "keys",
    "values",
    "index_of",
    "starts_with",
    "ends_with",
    "type",
    "str",
    "repr",
    "solvable",
    "reachable",
    "paradox",
    "population",
];

/// The built-ins that change a variable and give `none`.
const VALUELESS: [&str; 4] = ["push", "insert", "heap_push", "add"];

impl Resolver<'_, '_> {
    pub(super) fn warn(&mut self, warning: Diagnostic) {
        self.report(warning.with_severity(Severity::Warning));
    }

    /// Warns of a line such as `- 2`, which was probably meant to continue the statement above it.
    pub(super) fn warn_of_broken_lines(&mut self, statements: &[Statement]) {
        for (above, statement) in statements.iter().zip(statements.iter().skip(1)) {
            let ends_in_value = match &above.kind {
                StatementKind::Expr(expr) => !matches!(expr.kind, ExprKind::If { .. }),
                StatementKind::Let { .. } | StatementKind::Assign { .. } | StatementKind::Return(Some(_)) => {
                    true
                }
                _ => false,
            };
            if let Some(sign) = self.leading_operator(statement).filter(|_| ends_in_value) {
                let message = format!("this line is a new statement, in which `{sign}` is a sign");
                let warning =
                    self.error(Code::UnusedValue, message, statement.span, "not joined to the line above");
                self.warn(warning.help(format!("to continue that line, put the `{sign}` at its end")));
            }
        }
    }

    /// The `+` or `-` that starts a statement's line, if a space follows it or the line is indented as a continuation.
    fn leading_operator(&self, statement: &Statement) -> Option<char> {
        let (before, text) = self.source.text().split_at(statement.span.start as usize);
        let mut characters = text.chars();
        let sign = characters.next().filter(|c| matches!(c, '+' | '-') || DASHES.contains(c))?;
        let earlier_lines = before.trim_end_matches([' ', '\t']).strip_suffix('\n')?;
        let above = earlier_lines.rsplit('\n').next()?;
        let indent = before.len() - earlier_lines.len() - 1;
        let is_continuation = indent > above.len() - above.trim_start().len()
            && !(above.trim().is_empty() || above.trim_end().ends_with('{'));
        (characters.next()?.is_whitespace() || is_continuation).then_some(sign)
    }

    /// Warns if a statement, whose value is dropped, does nothing but compute that value.
    pub(super) fn warn_if_unused(&mut self, statement: &Statement) {
        let StatementKind::Expr(expr) = &statement.kind else { return };
        let help = match &expr.kind {
            _ if self.leading_operator(statement).is_some() => return,
            ExprKind::If { branches, otherwise } => {
                let blocks = branches.iter().map(|(_, block)| block).chain(otherwise);
                return blocks
                    .filter_map(|block: &Block| block.statements.last())
                    .for_each(|last| self.warn_if_unused(last));
            }
            ExprKind::Compare(left, Comparison::Equal, _) if left.as_place().is_some() => {
                "to assign, write `=`; to check that this holds, put `assert` before it"
            }
            ExprKind::Compare(..) | ExprKind::Not(_) => "to check that this holds, put `assert` before it",
            ExprKind::Text(..) | ExprKind::Template(_) => {
                "to show it, write `print(…)`; a comment starts with `#`"
            }
            ExprKind::Name(name) if self.names_a_function(name) => "to call a function, add brackets: `f()`",
            _ if is_only_a_value(expr)
                || self.builtin_called(expr).is_some_and(|name| QUERIES.contains(&name)) =>
            {
                "assign it to a variable, `return` it, or show it with `print(…)`"
            }
            _ => return self.warn_of_lost_result(expr),
        };
        let warning =
            self.error(Code::UnusedValue, "this value is never used", expr.span, "this has no effect");
        self.warn(warning.help(help));
    }

    /// Warns of `xs.sort()`, `shuffle(xs)` and the like.
    fn warn_of_lost_result(&mut self, call: &Expr) {
        let ExprKind::Chain(head, links) = &call.kind else { return };
        let Some((last, path)) = links.split_last() else { return };
        let Some(verb) = self.builtin_called(call).filter(|name| VERBS.contains(name)) else { return };
        let argument = match &last.kind {
            LinkKind::Method(..) if head.as_place_through(path).is_some() => {
                path.last().map_or(head.span, |link| head.span.to(link.span))
            }
            LinkKind::Call(arguments)
                if let Some(first) = arguments.first()
                    && first.value.as_place().is_some() =>
            {
                first.value.span
            }
            _ => return,
        };
        let name = &self.source.text()[argument.range()];
        let message = format!("`{verb}` gives a new value, and does not change `{name}`");
        let warning = self.error(Code::LostChange, message, call.span, "the result is never used");
        self.warn(warning.help(format!("write `{name} = {name}.{verb}(…)`")));
    }

    /// Warns of `xs = xs.push(2)`, given the right side of a `let` or an assignment.
    pub(super) fn warn_of_kept_none(&mut self, value: &Expr) {
        if let Some(name) = self.valueless_call(value) {
            let message = format!("`{name}` changes its variable in place, and gives `none`");
            let warning = self.error(Code::LostChange, message, value.span, "this is `none`");
            self.warn(
                warning.help(format!("write `xs.{name}(…)` as a statement of its own, without assigning it")),
            );
        }
    }

    /// Warns of `xs = xs.remove(0)` and `xs = xs.pop()`.
    pub(super) fn warn_of_kept_item(&mut self, target: &Expr, value: &Expr) {
        let Some(name @ ("pop" | "remove")) = self.builtin_called(value) else { return };
        let text = self.source.text();
        let variable = &text[target.span.range()];
        if text[value.span.range()].starts_with(&format!("{variable}.{name}(")) {
            let message = format!("`{name}` changes `{variable}` in place, and does not give what is left");
            let warning =
                self.error(Code::LostChange, message, value.span, "this replaces the whole variable");
            self.warn(warning.help(format!("write `{variable}.{name}(…)` as a statement of its own")));
        }
    }

    /// The built-in, if an expression ends in a call of one that changes a variable and gives `none`.
    pub(super) fn valueless_call(&self, expr: &Expr) -> Option<&'static str> {
        self.builtin_called(expr).filter(|name| VALUELESS.contains(name))
    }

    fn builtin_called(&self, expr: &Expr) -> Option<&'static str> {
        expr.last_callee().and_then(|name: &Name| self.only_builtin(name)).map(|builtin| builtin.name)
    }
}

/// Whether an expression is written for its value. Calls, and what only holds them, may be there for an effect.
fn is_only_a_value(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Bool(_)
        | ExprKind::Int(_)
        | ExprKind::Float(_)
        | ExprKind::Text(..)
        | ExprKind::Name(_) => true,
        ExprKind::Sign { .. } | ExprKind::Not(_) | ExprKind::Arithmetic(..) | ExprKind::Compare(..) => true,
        ExprKind::Range { .. } | ExprKind::Function(_) | ExprKind::Literal(_) => true,
        ExprKind::List(items) => items.iter().all(is_only_a_value),
        ExprKind::Map(entries) => entries.iter().all(|(_, value)| is_only_a_value(value)),
        ExprKind::And(operands) | ExprKind::Or(operands) => operands.last().is_some_and(is_only_a_value),
        ExprKind::Chain(head, links) => {
            is_only_a_value(head)
                && !links.iter().any(|link| matches!(link.kind, LinkKind::Call(_) | LinkKind::Method(..)))
        }
        _ => false,
    }
}
