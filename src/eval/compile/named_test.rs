//! Compiles named tests. A table is a test that holds a loop, whose body is a test too.

use super::{Compiler, UNPATCHED, append};
use crate::eval::bytecode::Op;
use crate::eval::named_test::{TestCase, TestKind};
use crate::source::Span;
use crate::syntax::ast::{Table, Test};

impl Compiler<'_> {
    pub(super) fn named_test(&mut self, test: &Test, span: Span) {
        let kind = if test.table.is_some() { TestKind::Table } else { TestKind::Single };
        let op = Op::NamedTest { test: self.test_case(test, kind, span), target: UNPATCHED };
        self.test_run(op, span, |this| match &test.table {
            Some(table) => this.for_loop(&table.binding, &table.sequence, |this| this.test_item(test, table)),
            None => this.test_body(test),
        });
    }

    fn test_item(&mut self, test: &Test, table: &Table) {
        let name = self.scoped(|this| this.push(&table.name));
        let op = Op::TestItem {
            test: self.test_case(test, TestKind::Item, test.body.span),
            name,
            target: UNPATCHED,
        };
        self.test_run(op, table.name.span, |this| this.test_body(test));
    }

    fn test_body(&mut self, test: &Test) {
        test.body.statements.iter().for_each(|statement| self.echoing(statement));
    }

    /// Emits an op that runs some code as far as its `Halt`, and then jumps past it.
    fn test_run(&mut self, op: Op, span: Span, code: impl FnOnce(&mut Self)) {
        let skip = self.emit(op, span);
        self.scoped(code);
        self.emit(Op::Halt, span);
        self.patch_jumps([skip]);
    }

    fn test_case(&mut self, test: &Test, kind: TestKind, span: Span) -> u32 {
        let fails = test.fails.as_ref().filter(|_| kind != TestKind::Table);
        let case = TestCase {
            kind,
            name: test.name.text.to_string(),
            name_place: self.module.source.at(test.name.span),
            fails: fails.map(|code| code.text.to_string()),
            place: self.module.source.at(span),
        };
        append(&mut self.code.tests, case)
    }
}
