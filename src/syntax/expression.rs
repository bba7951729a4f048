//! Builds expressions: applies precedence to the grammar's flat row of operands and operators.

use gardner_base::Code;

use super::ast::{Argument, Arithmetic, Expr, ExprKind, Function, Link, LinkKind, Sign};
use super::operator::{Infix, Precedence};
use super::{Builder, Pair, Pairs, Rule, next, next_if};
use crate::source::{Result, Span};

impl Builder<'_> {
    pub(super) fn expression(&mut self, pair: Pair<'_>) -> Result<Expr> {
        self.tighter_than(Precedence::Arrow, &mut pair.into_inner())
    }

    /// Takes from the row as much as binds more tightly than `floor`.
    fn tighter_than(&mut self, floor: Precedence, row: &mut Pairs<'_>) -> Result<Expr> {
        let mut left = self.operand(row)?;
        let mut previous = None;
        while let Some(pair) = row.peek() {
            let infix = Infix::read(pair.as_str());
            let precedence = infix.precedence();
            if precedence <= floor {
                break;
            }
            row.next();
            let repeated = previous.replace(precedence) == Some(precedence);
            let right = match infix {
                Infix::Compare(_) | Infix::Range { .. } if repeated => return Err(self.chained(infix, &pair)),
                Infix::Arithmetic(Arithmetic::Power) => {
                    self.nested(self.span(&pair), |this| this.tighter_than(Precedence::Sign, row))?
                }
                _ => self.tighter_than(precedence, row)?,
            };
            left = join(left, infix, right, repeated);
        }
        Ok(left)
    }

    fn chained(&self, infix: Infix, pair: &Pair<'_>) -> crate::Diagnostic {
        let (message, help) = match infix {
            Infix::Compare(_) => ("comparisons do not chain", "join two with `and`, as in `a < b and b < c`"),
            _ => ("a range has only two ends", "for a step, write `(0..10).step_by(2)`"),
        };
        self.error(Code::UnexpectedSyntax, message, self.span(pair), "one too many").help(help)
    }

    fn operand(&mut self, row: &mut Pairs<'_>) -> Result<Expr> {
        let first = next(row);
        match first.as_rule() {
            Rule::prefix => self.nested(self.span(&first), |this| this.prefixed(&first, row)),
            Rule::arrow => self.nested(self.span(&first), |this| this.arrow(first, row)),
            _ => {
                let head = self.primary(first)?;
                self.chain(head, row)
            }
        }
    }

    fn prefixed(&mut self, prefix: &Pair<'_>, row: &mut Pairs<'_>) -> Result<Expr> {
        let precedence = match prefix.as_str() {
            "try" => Precedence::Try,
            "not" => Precedence::Not,
            _ => Precedence::Sign,
        };
        let operand = Box::new(self.tighter_than(precedence, row)?);
        let span = self.span(prefix).to(operand.span);
        let kind = match (prefix.as_str(), &operand.kind) {
            ("try", _) => ExprKind::Try(operand),
            ("not", _) => ExprKind::Not(operand),
            ("+", _) => ExprKind::Sign { sign: Sign::Plus, operand },
            ("~", _) => ExprKind::Sign { sign: Sign::Invert, operand },
            (_, ExprKind::Int(number)) => ExprKind::Int(-number),
            (_, ExprKind::Float(number)) => ExprKind::Float(-number),
            _ => ExprKind::Sign { sign: Sign::Minus, operand },
        };
        Ok(Expr { kind, span })
    }

    fn arrow(&mut self, arrow: Pair<'_>, row: &mut Pairs<'_>) -> Result<Expr> {
        let start = self.span(&arrow);
        let parameters = self.parameters(next(&mut arrow.into_inner()))?;
        let body = self.tighter_than(Precedence::Arrow, row)?;
        let span = start.to(body.span);
        Ok(Expr { kind: ExprKind::Function(Box::new(Function { parameters, body, span })), span })
    }

    fn chain(&mut self, head: Expr, row: &mut Pairs<'_>) -> Result<Expr> {
        let mut links = Vec::new();
        while row.peek().is_some_and(|pair| pair.as_rule() != Rule::infix) {
            let pair = next(row);
            let span = self.span(&pair);
            links.push(Link { kind: self.nested(span, |this| this.link(pair))?, span });
        }
        links.shrink_to_fit();
        Ok(match links.last() {
            Some(last) => {
                Expr { span: head.span.to(last.span), kind: ExprKind::Chain(Box::new(head), links) }
            }
            None => head,
        })
    }

    fn link(&mut self, pair: Pair<'_>) -> Result<LinkKind> {
        match pair.as_rule() {
            Rule::arguments => Ok(LinkKind::Call(self.arguments(pair)?)),
            Rule::index => self.index(&mut pair.into_inner()),
            _ => {
                let parts = &mut pair.into_inner();
                let name = self.name(&next(parts));
                Ok(match parts.next() {
                    Some(arguments) => LinkKind::Method(name, self.arguments(arguments)?),
                    None => LinkKind::Field(name),
                })
            }
        }
    }

    fn index(&mut self, parts: &mut Pairs<'_>) -> Result<LinkKind> {
        if let Some(dots) = next_if(parts, Rule::up_to) {
            let end = self.optional(parts)?.map(Box::new);
            return Ok(LinkKind::Slice { start: None, end, inclusive: dots.as_str() == "..=" });
        }
        let index = self.expression(next(parts))?;
        Ok(match parts.next() {
            Some(_onward) => LinkKind::Slice { start: Some(Box::new(index)), end: None, inclusive: false },
            None => LinkKind::Index(index),
        })
    }

    fn arguments(&mut self, pair: Pair<'_>) -> Result<Vec<Argument>> {
        let pairs = pair.into_inner();
        let mut arguments = Vec::with_capacity(pairs.len());
        let mut named: Option<Span> = None;
        for pair in pairs {
            let parts = &mut pair.into_inner();
            let name = next_if(parts, Rule::key).map(|key| self.name(&key));
            let is_in_out = next_if(parts, Rule::in_out).is_some();
            let value = self.expression(next(parts))?;
            if is_in_out && value.as_place().is_none() {
                return Err(self
                    .error(
                        Code::Misplaced,
                        "`&` needs something that can be assigned to",
                        value.span,
                        "not a variable, item or field",
                    )
                    .help("put the value in a variable first, and pass that with `&`"));
            }
            if let (None, Some(earlier)) = (&name, named) {
                let message = "an argument without a name cannot follow a named one";
                return Err(self
                    .error(Code::Misplaced, message, value.span, "this has no name")
                    .label(self.source.at(earlier), "named arguments go last"));
            }
            named = name.as_ref().map(|name| name.span);
            arguments.push(Argument { name, value, is_in_out });
        }
        Ok(arguments)
    }
}

/// Joins two operands. An operator that is `repeated` at its level lengthens the row on its left.
fn join(mut left: Expr, infix: Infix, right: Expr, repeated: bool) -> Expr {
    let span = left.span.to(right.span);
    match (&mut left.kind, infix) {
        (ExprKind::Arithmetic(_, row), Infix::Arithmetic(operator)) if repeated => {
            row.push((operator, right))
        }
        (ExprKind::And(row), Infix::And) | (ExprKind::Or(row), Infix::Or) if repeated => row.push(right),
        _ => {
            let kind = match infix {
                Infix::Or => ExprKind::Or(vec![left, right]),
                Infix::And => ExprKind::And(vec![left, right]),
                Infix::Compare(comparison) => ExprKind::Compare(Box::new(left), comparison, Box::new(right)),
                Infix::Range { inclusive } => {
                    ExprKind::Range { start: Box::new(left), end: Box::new(right), inclusive }
                }
                Infix::Arithmetic(operator) => ExprKind::Arithmetic(Box::new(left), vec![(operator, right)]),
            };
            return Expr { kind, span };
        }
    }
    Expr { kind: left.kind, span }
}
