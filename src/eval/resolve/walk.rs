//! Visits every statement and expression, in the order in which they would run.

use gardner_base::Code;

use super::{Declaration, OpenFunction, OpenLoop, Resolver};
use crate::source::{Span, nearest};
use crate::syntax::ast::{
    Argument, Binding, Block, Expr, ExprKind, Function, Link, LinkKind, Literal, Name, Parameter, Statement,
    StatementKind, Table, Test,
};

impl Resolver<'_, '_> {
    pub(super) fn script(&mut self, script: &mut Block) {
        for statement in &script.statements {
            match &statement.kind {
                StatementKind::Function { name, function } => self.hoist(name, statement.span, function),
                // A name without a symbol yet, so that a use above its `let` can be told from a misspelling.
                StatementKind::Let { binding: Binding::Name(name), .. } => {
                    self.visible.entry(name.text.clone()).or_default();
                }
                _ => {}
            }
        }
        self.statements(&mut script.statements);
        self.warn_of_changed_copies();
    }

    fn statements(&mut self, statements: &mut [Statement]) {
        for statement in &mut *statements {
            if self.loader.world.budget.check().is_err() {
                return;
            }
            self.statement(statement);
        }
        self.warn_of_broken_lines(statements);
    }

    fn block(&mut self, block: &mut Block) {
        self.in_block(|this| this.statements(&mut block.statements));
        let dropped = block.statements.split_last().map_or(&[][..], |(_, others)| others);
        dropped.iter().for_each(|statement| self.warn_if_unused(statement));
    }

    fn statement(&mut self, statement: &mut Statement) {
        let span = statement.span;
        match &mut statement.kind {
            StatementKind::Let { binding, value } => {
                self.expression(value);
                self.warn_of_kept_none(value);
                let is_lambda = matches!(value.kind, ExprKind::Function(_));
                let declaration = if is_lambda { Declaration::Lambda } else { Declaration::Let };
                self.bind(binding, declaration, &mut Vec::new());
                match (binding, &value.kind) {
                    (Binding::Name(name), ExprKind::Function(function)) => {
                        self.describe(name, span, function)
                    }
                    (Binding::Name(name), _) if value.as_place().is_some() => {
                        self.note_copy(name, value.span)
                    }
                    _ => {}
                }
            }
            StatementKind::Function { name, function } => {
                self.define(name, Declaration::Function);
                self.describe(name, span, function);
                self.function(Some(name), function);
            }
            StatementKind::Assign { target, value, .. } => {
                let change = target.span.to(value.span);
                self.target(target, change, matches!(value.kind, ExprKind::List(_)));
                self.expression(value);
                self.warn_of_kept_none(value);
                self.warn_of_kept_item(target, value);
            }
            StatementKind::For { binding, sequence, body } => {
                self.expression(sequence);
                self.in_block(|this| {
                    let first = this.resolution.locals.len();
                    this.bind(binding, Declaration::Let, &mut Vec::new());
                    let variables = first..this.resolution.locals.len();
                    this.with_loop(span, body.span, |this| this.loop_body(body));
                    this.warn_of_lost_changes(variables, false);
                });
            }
            StatementKind::While { condition, body } => self.with_loop(span, span, |this| {
                this.expression(condition);
                this.loop_body(body);
            }),
            StatementKind::Return(value) => {
                if self.functions.len() == 1 {
                    let help = "`exit(0)` ends a script; in a test, use `if` to skip a part";
                    self.misplaced(span, "`return` is outside any function", help);
                }
                value.iter_mut().for_each(|value| self.expression(value));
            }
            StatementKind::Break | StatementKind::Continue if !self.open_function().in_loop => {
                let message = format!("`{}` is outside any loop", self.source.at(span).text());
                self.misplaced(
                    span,
                    &message,
                    "it belongs in the body of `for` or `while`, in the same function",
                );
            }
            StatementKind::Break | StatementKind::Continue => {}
            StatementKind::Assert { condition, reason } => {
                [condition].into_iter().chain(reason).for_each(|expr| self.expression(expr));
            }
            StatementKind::Test(_) if !self.blocks.is_empty() => {
                self.misplaced(span, "a test belongs at the top level", "move it out of the block");
            }
            StatementKind::Test(test) => self.test(test),
            StatementKind::Import { .. } if !self.blocks.is_empty() => {
                self.misplaced(span, "`import` belongs at the top level", "move it out of the block");
            }
            StatementKind::Import { path, span, alias } => self.import(path, *span, alias.as_ref()),
            StatementKind::Expr(expr) => {
                self.qualify(expr);
                match &mut expr.kind {
                    ExprKind::Chain(head, links) => self.chain(head, links, false),
                    _ => self.expression(expr),
                }
            }
        }
    }

    /// Resolves what an assignment changes. In a list of targets, `_` gets no symbol, and so discards its value.
    fn target(&mut self, target: &mut Expr, change: Span, given_a_list: bool) {
        self.qualify(target);
        match &mut target.kind {
            ExprKind::List(items) => {
                let is_kept =
                    |item: &&mut Expr| !matches!(&item.kind, ExprKind::Name(name) if name.text == "_");
                items.iter_mut().filter(is_kept).for_each(|item| self.target(item, change, false));
            }
            ExprKind::Name(name) => self.change(name, change, given_a_list),
            ExprKind::Chain(head, path) => {
                head.as_place().into_iter().for_each(|(name, _)| self.change(name, change, true));
                path.iter_mut().for_each(|link| self.link(link));
            }
            _ => unreachable!("the parser accepts no other target"),
        }
    }

    fn test(&mut self, Test { name, fails, table, body }: &mut Test) {
        if table.is_none()
            && let Some(first) = self.tests.insert(name.text.clone(), name.span)
        {
            let error = self.error(Code::RepeatedName, "two tests have the same name", name.span, "again");
            self.report(error.label(self.source.at(first), "first here"));
        }
        if let Some(code) =
            fails.as_ref().filter(|code| !Code::all().any(|known| known.as_str() == code.text))
        {
            let message = format!("there is no error code `{}`", code.text);
            let error = self.error(Code::UnknownName, message, code.span, "not a code");
            let codes = || Code::all().map(Code::as_str);
            let completed = codes().find(|known| known.ends_with(&format!("::{}", code.text)));
            self.report(error.suggest(completed.or_else(|| nearest(&code.text, codes()))));
        }
        table.iter_mut().for_each(|table| self.expression(&mut table.sequence));
        self.in_block(|this| {
            if let Some(Table { name, binding, .. }) = table {
                this.bind(binding, Declaration::Let, &mut Vec::new());
                this.expression(name);
            }
            // A test's statements echo their values, so none is unused.
            this.in_block(|this| this.statements(&mut body.statements));
        });
    }

    fn misplaced(&mut self, span: Span, message: &str, help: &str) {
        self.report(self.error(Code::Misplaced, message, span, "here").help(help));
    }

    /// Resolves code that runs again and again, where a read sees the changes below it too.
    fn with_loop(&mut self, whole: Span, repeated: Span, resolve: impl FnOnce(&mut Self)) {
        self.open_function().loops.push(OpenLoop { start: whole.start, repeats_from: repeated.start });
        resolve(self);
        self.open_function().loops.pop();
    }

    fn loop_body(&mut self, body: &mut Block) {
        let outer = std::mem::replace(&mut self.open_function().in_loop, true);
        self.block(body);
        body.statements.last().into_iter().for_each(|last| self.warn_if_unused(last));
        self.open_function().in_loop = outer;
    }

    /// Defines the names of a binding, none of which may be among those `seen` beside it.
    fn bind<'n>(&mut self, binding: &'n Binding, declaration: Declaration, seen: &mut Vec<&'n Name>) {
        match binding {
            Binding::Name(name) => {
                self.distinct(name, seen);
                self.define(name, declaration);
            }
            Binding::Unpack(parts, _) => parts.iter().for_each(|part| self.bind(part, declaration, seen)),
        }
    }

    fn distinct<'n>(&mut self, name: &'n Name, seen: &mut Vec<&'n Name>) {
        // Nobody writes a longer list by hand, and a generated one should not take quadratic time.
        const LONGEST: usize = 256;
        match seen.iter().find(|earlier| earlier.text == name.text && name.text != "_") {
            Some(earlier) => self.report(
                self.error(Code::RepeatedName, format!("`{}` is given twice", name.text), name.span, "again")
                    .label(self.source.at(earlier.span), "first here"),
            ),
            None if seen.len() < LONGEST => seen.push(name),
            None => {}
        }
    }

    fn function(&mut self, name: Option<&Name>, function: &mut Function) {
        self.functions.push(OpenFunction::default());
        self.in_block(|this| {
            let (first, mut seen) = (this.resolution.locals.len(), Vec::new());
            for Parameter { binding, default, is_in_out } in &mut function.parameters {
                default.iter_mut().for_each(|default| this.expression(default));
                this.bind(binding, Declaration::Parameter, &mut seen);
                if *is_in_out {
                    this.resolution.locals.last_mut().expect("a `&` parameter is a name").is_in_out = true;
                }
            }
            let parameters = first..this.resolution.locals.len();
            this.expression(&mut function.body);
            let no_result = this.has_no_result(name, function, parameters.clone());
            this.warn_of_lost_changes(parameters, no_result);
        });
        let captures = self.functions.pop().unwrap_or_default().captures;
        self.resolution.captures.insert(function.span.start, captures);
    }

    fn expression(&mut self, expr: &mut Expr) {
        self.qualify(expr);
        match &mut expr.kind {
            ExprKind::None | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => {}
            ExprKind::Text(..) => self.warn_of_raw_escape(expr.span),
            ExprKind::Name(name) => self.read(name),
            ExprKind::Template(parts) => parts.iter_mut().for_each(|part| {
                self.warn_of_interpolated_count(part);
                self.expression(part);
            }),
            ExprKind::List(items) | ExprKind::And(items) | ExprKind::Or(items) => {
                items.iter_mut().for_each(|item| self.expression(item));
            }
            ExprKind::Map(entries) => {
                for (key, value) in entries {
                    self.expression(key);
                    self.expression(value);
                }
            }
            ExprKind::Sign { operand, .. } | ExprKind::Not(operand) | ExprKind::Try(operand) => {
                self.expression(operand);
            }
            ExprKind::Arithmetic(first, rest) => {
                self.expression(first);
                rest.iter_mut().for_each(|(_, operand)| self.expression(operand));
            }
            ExprKind::Compare(left, _, right) => {
                self.expression(left);
                self.expression(right);
                self.warn_of_type_comparison(left, right);
            }
            ExprKind::Range { start, end, .. } => {
                self.expression(start);
                self.expression(end);
                self.warn_of_float_range([start, end]);
            }
            ExprKind::Formatted(left, right) => {
                self.expression(left);
                self.expression(right);
            }
            ExprKind::If { branches, otherwise } => {
                for (condition, block) in branches {
                    self.expression(condition);
                    self.block(block);
                }
                otherwise.iter_mut().for_each(|block| self.block(block));
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::Function(function) => self.function(None, function),
            ExprKind::Chain(head, links) => self.chain(head, links, true),
            ExprKind::Literal(literal) => self.literal(literal, expr.span),
        }
    }

    /// `used` says whether anything takes the chain's value, as from `pop`, which makes that a read.
    fn chain(&mut self, head: &mut Expr, links: &mut [Link], used: bool) {
        let mut changed = None;
        for (index, link) in links.iter().enumerate() {
            if let LinkKind::Method(method, _) = &link.kind
                && self.callee(method, true)
            {
                match head.as_place_through(&links[..index]) {
                    Some((name, _)) => changed = Some((name, link.span, used || index + 1 < links.len())),
                    None => self.needs_place(method, Span { start: head.span.start, end: link.span.start }),
                }
            }
        }
        match (changed, &head.kind, &links[0].kind) {
            (Some((name, call, used)), ..) => {
                self.change(name, head.span.to(call), true);
                if let Some(&symbol) = self.resolution.symbols.get(&name.span.start).filter(|_| used) {
                    self.note_read(symbol, name.span);
                }
            }
            (None, ExprKind::Name(name), LinkKind::Call(_)) => {
                if self.callee(name, false) {
                    self.needs_place(name, name.span);
                }
            }
            _ => self.expression(head),
        }
        self.note_receiver(head, links);
        links.iter_mut().for_each(|link| self.link(link));
    }

    fn link(&mut self, link: &mut Link) {
        match &mut link.kind {
            LinkKind::Call(arguments) | LinkKind::Method(_, arguments) => {
                let mut seen = Vec::new();
                for Argument { name, value, is_in_out } in arguments {
                    name.iter().for_each(|name| self.distinct(name, &mut seen));
                    self.expression(value);
                    if *is_in_out && let Some((name, _)) = value.as_place() {
                        self.note_lent(name);
                    }
                }
            }
            LinkKind::Field(_) => {}
            LinkKind::Index(index) => self.expression(index),
            LinkKind::Slice { start, end, .. } => {
                start.iter_mut().chain(end).for_each(|end| self.expression(end))
            }
        }
    }

    fn literal(&mut self, literal: &mut Literal, span: Span) {
        literal.parts.iter_mut().for_each(|part| self.expression(part));
        match (self.loader.library.literal)(literal, &self.source.at(literal.body), self.loader.world) {
            Ok(prepared) => drop(self.resolution.literals.insert(literal.body.start, prepared)),
            Err(error) => self.report(error.locate(self.source.at(span), "this literal")),
        }
    }
}
