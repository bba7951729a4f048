//! Builds the four domain literals, by handing their bodies to each domain's own grammar.

use gardner_base::{Code, Fault};
use gardner_life::format;
use gardner_life::rule::Notation;
use gardner_puzzle as puzzle;
use gardner_timeline as timeline;

use super::ast::{Binding, Expr, ExprKind, Literal, LiteralKind, Name, StatementKind};
use super::{Builder, Pair, Rule, next, next_if};
use crate::source::{Diagnostic, Result, Span};

impl Builder<'_> {
    /// `board b { … }`, which means `let b = board { … }`.
    pub(super) fn declaration(&mut self, pair: Pair<'_>) -> Result<StatementKind> {
        let span = self.span(&pair);
        let (name, kind) = self.literal(pair)?;
        let value = Expr { kind, span };
        Ok(match name {
            Some(name) => StatementKind::Let { binding: Binding::Name(name), value },
            None => StatementKind::Expr(value),
        })
    }

    pub(super) fn unnamed_literal(&mut self, pair: Pair<'_>) -> Result<ExprKind> {
        match self.literal(pair)? {
            (None, kind) => Ok(kind),
            (Some(name), _) => {
                let message = "a literal with a name is a statement of its own";
                Err(self.error(Code::Misplaced, message, name.span, "leave the name out here"))
            }
        }
    }

    fn literal(&mut self, pair: Pair<'_>) -> Result<(Option<Name>, ExprKind)> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let inner = &mut pair.into_inner();
        let title = next_if(inner, Rule::name).map(|pair| self.name(&pair));
        let under = next_if(inner, Rule::under).into_iter().flat_map(Pair::into_inner);
        let content = next(inner);
        let body = self.span(&content);
        let splices = content.into_inner().filter(|pair| pair.as_rule() == Rule::group);
        let parts: Vec<Expr> = under.chain(splices).map(|pair| self.primary(pair)).collect::<Result<_>>()?;

        let place = self.source.at(body);
        let locate = |fault: Fault| {
            let error = Diagnostic::from_fault(fault, &place);
            if error.labels().is_empty() { error.label(self.source.at(span), "this literal") } else { error }
        };
        let kind = match rule {
            Rule::board_literal => {
                let read = puzzle::notation::read_literal(place.text()).map_err(locate);
                let spans = |cells: Vec<_>| cells.into_iter().map(|cell| within(body, cell)).collect();
                LiteralKind::Board(read.map(|(board, cells)| (board, spans(cells))))
            }
            Rule::timeline_literal => {
                let read = timeline::notation::read_literal(&blank_out(place.text(), body, &parts));
                let spans =
                    |items: Vec<_>| items.into_iter().map(|(item, at)| (item, within(body, at))).collect();
                LiteralKind::Timeline(read.map(spans).map_err(locate))
            }
            Rule::rule_literal => LiteralKind::Rule(Notation::read(place.text()).map_err(locate)),
            _ => LiteralKind::Pattern(format::Literal::parse(place.text()).map_err(locate)),
        };
        Ok((title, ExprKind::Literal(Box::new(Literal { kind, body, parts }))))
    }
}

/// The span in the script of some bytes of a body.
fn within(body: Span, part: impl Into<Span>) -> Span {
    let part = part.into();
    Span { start: body.start + part.start, end: body.start + part.end }
}

/// A timeline's body with nothing inside the brackets of its splices, which its grammar reads as holes.
fn blank_out(text: &str, body: Span, splices: &[Expr]) -> String {
    let mut blanked = String::with_capacity(text.len());
    for Expr { span, .. } in splices {
        blanked.push_str(&text[blanked.len()..=(span.start - body.start) as usize]);
        blanked.extend(std::iter::repeat_n(' ', span.range().len() - 2));
    }
    blanked.push_str(&text[blanked.len()..]);
    blanked
}
