//! Builds statements, bindings and functions.

use gardner_base::Code;

use super::ast::{
    Arithmetic, Binding, Block, Expr, ExprKind, Function, Name, Parameter, Statement, StatementKind, Table,
    Test,
};
use super::{Builder, Pair, Pairs, Rule, next, next_if};
use crate::source::{Result, Span};

impl Builder<'_> {
    pub(super) fn block(&mut self, pair: Pair<'_>) -> Result<Block> {
        let span = self.span(&pair);
        Ok(Block { statements: self.each(pair.into_inner(), Self::statement)?, span })
    }

    pub(super) fn statement(&mut self, pair: Pair<'_>) -> Result<Statement> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let parts = &mut pair.into_inner();
        let kind = match rule {
            Rule::let_statement => StatementKind::Let {
                binding: self.binding(next(parts))?,
                value: self.expression(next(parts))?,
            },
            Rule::fn_statement => StatementKind::Function {
                name: self.name(&next(parts)),
                function: self.function(parts, span)?,
            },
            Rule::for_statement => StatementKind::For {
                binding: self.binding(next(parts))?,
                sequence: self.expression(next(parts))?,
                body: self.nested(span, |this| this.block(next(parts)))?,
            },
            Rule::while_statement => StatementKind::While {
                condition: self.expression(next(parts))?,
                body: self.nested(span, |this| this.block(next(parts)))?,
            },
            Rule::return_statement => StatementKind::Return(self.optional(parts)?),
            Rule::break_statement => StatementKind::Break,
            Rule::continue_statement => StatementKind::Continue,
            Rule::assert_statement => StatementKind::Assert {
                condition: self.expression(next(parts))?,
                reason: self.optional(parts)?,
            },
            Rule::import_statement => self.import(parts)?,
            Rule::test_statement => StatementKind::Test(Box::new(self.test(parts, span)?)),
            Rule::declaration => self.declaration(next(parts))?,
            _ => self.expression_or_assignment(parts)?,
        };
        Ok(Statement { kind, span })
    }

    pub(super) fn optional(&mut self, parts: &mut Pairs<'_>) -> Result<Option<Expr>> {
        parts.next().map(|pair| self.expression(pair)).transpose()
    }

    fn import(&mut self, parts: &mut Pairs<'_>) -> Result<StatementKind> {
        let (path, alias) = (self.primary(next(parts))?, parts.next().map(|alias| self.name(&alias)));
        match path {
            Expr { kind: ExprKind::Text(path, _), span } => Ok(StatementKind::Import { path, span, alias }),
            Expr { span, .. } => Err(self
                .error(Code::Misplaced, "an import's path cannot be computed", span, "interpolated")
                .help("imports are read before the script runs, so write the path out")),
        }
    }

    fn test(&mut self, parts: &mut Pairs<'_>, span: Span) -> Result<Test> {
        const PLAIN_BRACE: &str = r"a plain brace is `\{`, and in single quotes it needs no escape";
        let title = self.primary(next(parts))?;
        let fails = next_if(parts, Rule::fails).map(|fails| self.primary(next(&mut fails.into_inner())));
        let fails =
            fails.map(|code| self.fixed_string(&code?, "an error's code", PLAIN_BRACE)).transpose()?;
        let has_table = parts.peek().is_some_and(|part| part.as_rule() != Rule::block);
        let name = if has_table && matches!(title.kind, ExprKind::Template(_)) {
            let quoted = &self.source.text()[title.span.range()];
            Name { text: quoted[1..quoted.len() - 1].into(), span: title.span }
        } else {
            let help =
                format!("for a test of each item, write `test \"{{x}}\" for x in xs {{ … }}`; {PLAIN_BRACE}");
            self.fixed_string(&title, "a single test's name", &help)?
        };
        let table = if has_table {
            Some(Table {
                name: title,
                binding: self.binding(next(parts))?,
                sequence: self.expression(next(parts))?,
            })
        } else {
            None
        };
        Ok(Test { name, fails, table, body: self.nested(span, |this| this.block(next(parts)))? })
    }

    fn fixed_string(&self, string: &Expr, what: &str, help: &str) -> Result<Name> {
        match &string.kind {
            ExprKind::Text(text, _) => Ok(Name { text: text.into(), span: string.span }),
            _ => Err(self
                .error(Code::Misplaced, format!("{what} cannot be computed"), string.span, "interpolated")
                .help(help)),
        }
    }

    fn expression_or_assignment(&mut self, parts: &mut Pairs<'_>) -> Result<StatementKind> {
        let target = self.expression(next(parts))?;
        let Some(assign) = parts.next() else { return Ok(StatementKind::Expr(target)) };
        let operator =
            assign.as_str().strip_suffix('=').filter(|sign| !sign.is_empty()).map(Arithmetic::read);
        let targets = if operator.is_none() { target.targets() } else { vec![&target] };
        if let Some(target) = targets.into_iter().find(|target| target.as_place().is_none()) {
            let help = match target.kind {
                ExprKind::List(_) => "only `=` assigns to several variables at once",
                ExprKind::Function(_) => "to assign in a function, give it a block: `x => { total += x }`",
                _ => "assign to a variable, an item (`xs[i]`) or a field (`m.k`); to compare, write `==`",
            };
            let message = "this cannot be assigned to";
            return Err(self
                .error(Code::Misplaced, message, target.span, "not a variable, item or field")
                .help(help));
        }
        Ok(StatementKind::Assign { target, operator, value: self.expression(next(parts))? })
    }

    fn binding(&mut self, pair: Pair<'_>) -> Result<Binding> {
        if pair.as_rule() == Rule::name {
            return Ok(Binding::Name(self.name(&pair)));
        }
        let span = self.span(&pair);
        let parts = self.nested(span, |this| this.each(pair.into_inner(), Self::binding))?;
        Ok(Binding::Unpack(parts, span))
    }

    /// A function written with `fn`, from its parameters on.
    pub(super) fn function(&mut self, parts: &mut Pairs<'_>, span: Span) -> Result<Function> {
        self.nested(span, |this| {
            Ok(Function { parameters: this.parameters(next(parts))?, body: this.primary(next(parts))?, span })
        })
    }

    /// A list of parameters, or the one bare name before an arrow.
    pub(super) fn parameters(&mut self, pair: Pair<'_>) -> Result<Vec<Parameter>> {
        if pair.as_rule() == Rule::name {
            return Ok(vec![Parameter { binding: self.binding(pair)?, default: None, is_in_out: false }]);
        }
        self.each(pair.into_inner(), Self::parameter)
    }

    fn parameter(&mut self, pair: Pair<'_>) -> Result<Parameter> {
        let parts = &mut pair.into_inner();
        let is_in_out = next_if(parts, Rule::in_out).is_some();
        let (binding, default) = (self.binding(next(parts))?, self.optional(parts)?);
        let (message, span) = match (&binding, &default) {
            (Binding::Unpack(_, span), _) if is_in_out => ("a `&` parameter cannot be unpacked", *span),
            (_, Some(default)) if is_in_out => ("a `&` parameter cannot have a default", default.span),
            _ => return Ok(Parameter { binding, default, is_in_out }),
        };
        Err(self
            .error(Code::Misplaced, message, span, "here")
            .help("it stands for one variable of the caller"))
    }
}
