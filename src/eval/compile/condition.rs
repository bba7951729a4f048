//! Compiles conditions, as jumps, and assertions.

use super::{Compiler, UNPATCHED};
use crate::eval::bytecode::{Address, Branch, Op, Operand, Register};
use crate::syntax::ast::{Comparison, Expr, ExprKind};
use crate::value::Value;

impl Compiler<'_> {
    /// Gives the jumps that are taken if the condition is `when`. Otherwise the code falls through.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool) -> Vec<Address> {
        self.scoped(|this| match &condition.kind {
            ExprKind::Not(operand) => this.jump_if(operand, !when),
            ExprKind::And(parts) => this.short_circuit(parts, false, when),
            ExprKind::Or(parts) => this.short_circuit(parts, true, when),
            &ExprKind::Compare(ref first, comparison, ref second) => {
                let left = this.left_operand(first, second);
                let looks_inside = matches!(comparison, Comparison::In | Comparison::NotIn);
                let right = if looks_inside { this.any_operand(second) } else { this.operand(second) };
                let op = branch(comparison, when, left, this.only_read(right));
                vec![this.emit_between(op, [condition.span, first.span, second.span])]
            }
            _ => {
                let test = Op::Test { when, condition: this.operand(condition), target: UNPATCHED };
                vec![this.emit(test, condition.span)]
            }
        })
    }

    /// A chain of `and` or of `or`, which stops at the first part that is `decisive`.
    fn short_circuit(&mut self, parts: &[Expr], decisive: bool, when: bool) -> Vec<Address> {
        let (last, others) = parts.split_last().expect("an operator has operands");
        let mut decided: Vec<Address> = others.iter().flat_map(|part| self.jump_if(part, decisive)).collect();
        let mut jumps = self.jump_if(last, when);
        if decisive == when {
            jumps.append(&mut decided)
        } else {
            self.patch_jumps(decided)
        }
        jumps
    }

    /// Computes a condition as a value.
    pub(super) fn truth(&mut self, to: Register, condition: &Expr) {
        let if_false = self.jump_if(condition, false);
        self.load(to, true, condition.span);
        let end = self.emit(Op::Jump { target: UNPATCHED }, condition.span);
        self.patch_jumps(if_false);
        self.load(to, false, condition.span);
        self.patch_jumps([end]);
    }

    pub(super) fn assert(&mut self, condition: &Expr, reason: Option<&Expr>) {
        let (mut claim, mut when) = (condition, true);
        while let ExprKind::Not(operand) = &claim.kind {
            (claim, when) = (operand, !when);
        }
        let (first, mut spans) = (self.frame.next, [condition.span; 3]);
        let equality = if when { Comparison::Equal } else { Comparison::NotEqual };
        let wanted_equal =
            matches!(claim.kind, ExprKind::Compare(_, comparison, _) if comparison == equality);
        let holds = match &claim.kind {
            // Both sides stay in their registers, to be shown.
            &ExprKind::Compare(ref left, comparison, ref right) => {
                spans = [condition.span, left.span, right.span];
                let [left, right] = [left, right].map(|side| Operand::variable(self.push(side)));
                vec![self.emit_between(branch(comparison, when, left, right), spans)]
            }
            ExprKind::Chain(head, links) => {
                self.scoped(|this| this.chain(head, links, Some(when)));
                vec![self.emit(
                    Op::Test { when, condition: Operand::temporary(first), target: UNPATCHED },
                    claim.span,
                )]
            }
            _ => self.jump_if(claim, when),
        };
        while self.frame.next < first + 2 {
            self.push_constant(Value::Unset, condition.span);
        }
        match reason {
            Some(reason) => self.push(reason),
            None => self.push_constant(Value::Unset, condition.span),
        };
        self.emit_between(Op::FailAssertion { wanted_equal, first }, spans);
        self.patch_jumps(holds);
        self.frame.next = first + if matches!(claim.kind, ExprKind::Compare(..)) { 2 } else { 0 };
        self.clear_from(first, condition.span);
    }
}

/// A jump that is taken if a comparison comes out as `when`.
fn branch(comparison: Comparison, when: bool, left: Operand, right: Operand) -> Op {
    let comparison = if when { comparison } else { comparison.negated() };
    Op::Compare(Branch { comparison, left, right, target: UNPATCHED })
}
