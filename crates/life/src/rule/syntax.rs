//! The parser generated from `grammar/rule.pest`, and helpers for reading its tree.

use std::ops::Range;

use gardner_base::Fault;

pub(super) use self::grammar::{Grammar, Rule as Part};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/rule.pest"]
    pub struct Grammar;
}

pub(super) type Node<'a> = pest::iterators::Pair<'a, Part>;

pub(super) const EXAMPLES: &str =
    "a rule looks like `B3/S23`, `345/2/4`, `B3/S23:T64,64` or `birth 3; survival 2, 3`";

pub(super) fn child<'a>(node: &Node<'a>, index: usize) -> Node<'a> {
    node.clone().into_inner().nth(index).expect("the grammar puts a child here")
}

/// The children of one kind.
pub(super) fn children<'a>(node: &Node<'a>, part: Part) -> impl Iterator<Item = Node<'a>> + use<'a> {
    node.clone().into_inner().filter(move |child| child.as_rule() == part)
}

/// The value of some digits. A number that overflows stays too large for any use.
pub(super) fn number(node: &Node<'_>) -> u32 {
    node.as_str().parse().unwrap_or(u32::MAX)
}

pub(super) fn span(node: &Node<'_>) -> Range<usize> {
    node.as_span().start()..node.as_span().end()
}

/// Points a fault at a part of the rule, unless it already points somewhere, such as into a rule file.
pub(super) trait Blame: Sized {
    fn blame_span(self, span: &Range<usize>, label: &str) -> Self;

    fn blame(self, node: &Node<'_>, label: &str) -> Self {
        self.blame_span(&span(node), label)
    }
}

impl<T> Blame for Result<T, Fault> {
    fn blame_span(self, span: &Range<usize>, label: &str) -> Self {
        self.map_err(|fault| if fault.0.marks.is_empty() { fault.mark(span.clone(), label) } else { fault })
    }
}
