//! Warnings for code that is legal, but means something else than it does in Python.

use gardner_base::Code;

use super::{Resolver, Symbol};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind};

impl Resolver<'_, '_> {
    /// Warns of `'\n'` and `'done\n'`, but not of a path such as `'C:\new'`, nor beside a regular expression.
    pub(super) fn warn_of_raw_escape(&mut self, span: Span) {
        let written = &self.source.text()[span.range()];
        let Some(text) = written.strip_prefix('\'').filter(|text| !text.starts_with("''")) else { return };
        let mut escapes = text.split('\\').skip(1);
        let ends_a_word = |escape: &str| !escape[1..].starts_with(char::is_lowercase);
        if escapes.clone().all(|escape| escape.starts_with(['n', 't']))
            && escapes.any(ends_a_word)
            && !self.is_beside_regex(span)
        {
            let message = "a string in single quotes has no escapes";
            let warning = self.error(Code::BadEscape, message, span, "this keeps its backslash");
            self.warn(
                warning.help(r#"write "\n" in double quotes; if you do mean a backslash, write "\\n""#),
            );
        }
    }

    /// Warns of `"[0-9]{4}"`, where the count of a regular expression is taken for an interpolation.
    pub(super) fn warn_of_interpolated_count(&mut self, part: &Expr) {
        let ExprKind::Int(count) = &part.kind else { return };
        let (text, start) = (self.source.text(), part.span.range().start);
        if ["]{", "){", "\\d{", "\\w{"].iter().any(|before| text[..start].ends_with(before))
            || self.is_beside_regex(part.span)
        {
            let message = format!("in double quotes, `{{{count}}}` gives just `{count}`");
            let warning = self.error(Code::BadEscape, message, part.span, "this is interpolated");
            self.warn(warning.help("write a regular expression in single quotes, which keep its braces"));
        }
    }

    /// Whether a place is on a line that mentions a regular expression.
    fn is_beside_regex(&self, span: Span) -> bool {
        let line = self.source.line(self.source.line_of(span.range().start)).unwrap_or_default();
        self.source.text()[line].contains("regex")
    }

    /// Warns of `0.0..1.0`, which holds only the integer 0.
    pub(super) fn warn_of_float_range(&mut self, ends: [&Expr; 2]) {
        if let Some(end) = ends.into_iter().find(|end| matches!(end.kind, ExprKind::Float(_))) {
            let warning =
                self.error(Code::TypeMismatch, "a range holds only integers", end.span, "this is a float");
            self.warn(
                warning.help("write an integer, such as `10^6`; `random()` gives a float from 0 up to 1"),
            );
        }
    }

    /// Warns of `type(x) == int`, which compares a string with a function.
    pub(super) fn warn_of_type_comparison(&mut self, left: &Expr, right: &Expr) {
        let callee = left.last_callee().and_then(|callee| self.only_builtin(callee));
        if let ExprKind::Name(name) = &right.kind
            && callee.is_some_and(|builtin| builtin.name == "type")
            && matches!(self.resolution.symbols.get(&name.span.start), Some(Symbol::Builtin(_)))
        {
            let message = "`type` gives a string, which never equals a function";
            let warning = self.error(Code::TypeMismatch, message, name.span, "this is a function");
            let kind = if name.text == "str" { "string" } else { &name.text };
            self.warn(warning.help(format!("put the type's name in quotes: \"{kind}\"")));
        }
    }
}
