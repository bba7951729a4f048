//! The syntax tree.
//!
//! Rows of operators, calls and `else if`s are lists, not nested nodes, so the tree is only as deep
//! as the brackets in the source and any pass may recurse over it.

use compact_str::CompactString;
use dashu_int::IBig;
use gardner_life::format;
use gardner_life::rule::Notation;
use gardner_puzzle::Board;
use gardner_timeline::notation::Item;

pub(crate) use super::operator::{Arithmetic, Comparison, Sign};
use crate::source::{Result, Span};

/// A whole script, or statements between braces.
#[derive(Debug)]
pub(crate) struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    Let {
        binding: Binding,
        value: Expr,
    },
    Function {
        name: Name,
        function: Function,
    },
    /// Without an operator, the target may be a list of targets.
    Assign {
        target: Expr,
        operator: Option<Arithmetic>,
        value: Expr,
    },
    For {
        binding: Binding,
        sequence: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Return(Option<Expr>),
    Break,
    Continue,
    Assert {
        condition: Expr,
        reason: Option<Expr>,
    },
    Import {
        path: String,
        /// Where the path is written.
        span: Span,
        alias: Option<Name>,
    },
    Test(Box<Test>),
    Expr(Expr),
}

/// `test "name" fails "CODE" for item in items { … }`.
#[derive(Debug)]
pub(crate) struct Test {
    /// An interpolated name is kept as it is written.
    pub name: Name,
    /// The code of the error that it must end in.
    pub fails: Option<Name>,
    pub table: Option<Table>,
    pub body: Block,
}

/// The `for` of a test, which makes a test of each item.
#[derive(Debug)]
pub(crate) struct Table {
    /// The string that names an item.
    pub name: Expr,
    pub binding: Binding,
    pub sequence: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: CompactString,
    pub span: Span,
}

/// What a `let`, a `for` or a parameter gives a value to.
#[derive(Debug)]
pub(crate) enum Binding {
    Name(Name),
    Unpack(Vec<Binding>, Span),
}

#[derive(Debug)]
pub(crate) struct Function {
    pub parameters: Vec<Parameter>,
    pub body: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub binding: Binding,
    pub default: Option<Expr>,
    /// Whether it has `&`. It is then a name, and has no default.
    pub is_in_out: bool,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    None,
    Bool(bool),
    Int(IBig),
    Float(f64),
    /// A string, with its span if it appears in the source without escapes.
    Text(String, Option<Span>),
    /// The parts of an interpolated string.
    Template(Vec<Expr>),
    /// An interpolated value, and the string that is its format specification.
    Formatted(Box<Expr>, Box<Expr>),
    Name(Name),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Sign {
        sign: Sign,
        operand: Box<Expr>,
    },
    Not(Box<Expr>),
    Try(Box<Expr>),
    /// Operations applied from left to right.
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Compare(Box<Expr>, Comparison, Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Range {
        start: Box<Expr>,
        end: Box<Expr>,
        inclusive: bool,
    },
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Option<Block>,
    },
    Block(Block),
    Function(Box<Function>),
    /// Calls, fields and indices applied from left to right.
    Chain(Box<Expr>, Vec<Link>),
    Literal(Box<Literal>),
}

#[derive(Debug)]
pub(crate) struct Link {
    pub kind: LinkKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum LinkKind {
    Call(Vec<Argument>),
    Method(Name, Vec<Argument>),
    Field(Name),
    Index(Expr),
    /// `[a..]` or `[..b]`. With both ends, a slice is an index that is a range.
    Slice {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
}

#[derive(Debug)]
pub(crate) struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
    /// Whether it has `&`. It is then a place.
    pub is_in_out: bool,
}

/// One of the four domain literals.
#[derive(Debug)]
pub(crate) struct Literal {
    pub kind: LiteralKind,
    /// What lies between the braces.
    pub body: Span,
    /// The expressions inside: a timeline's splices, or the rule that a pattern is under.
    pub parts: Vec<Expr>,
}

/// A fault in a body is kept here, not raised, so that a check can report every one.
#[derive(Debug)]
pub(crate) enum LiteralKind {
    /// The board, and the span of each cell.
    Board(Result<(Board, Vec<Span>)>),
    /// The events, with a hole for each splice.
    Timeline(Result<Vec<(Item, Span)>>),
    /// A rule can name a file, so it is compiled when names are resolved.
    Rule(Result<Notation>),
    /// A picture's cells, or a text in one of the file formats.
    Pattern(Result<format::Literal>),
}

impl Block {
    pub fn remove_tests(&mut self) {
        self.statements.retain(|statement| !matches!(statement.kind, StatementKind::Test(_)));
    }
}

impl Binding {
    pub fn span(&self) -> Span {
        match self {
            Binding::Name(name) => name.span,
            Binding::Unpack(_, span) => *span,
        }
    }
}

impl Expr {
    /// The name that is called last, if the expression is `f(…)` or ends in `.f(…)`.
    pub fn last_callee(&self) -> Option<&Name> {
        let ExprKind::Chain(head, links) = &self.kind else { return None };
        match (&head.kind, &links[..]) {
            (_, [.., Link { kind: LinkKind::Method(name, _), .. }]) => Some(name),
            (ExprKind::Name(name), [Link { kind: LinkKind::Call(_), .. }]) => Some(name),
            _ => None,
        }
    }

    /// What an assignment to this expression changes: itself or, for a list, the targets of its items.
    pub fn targets(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::List(items) => items.iter().flat_map(Expr::targets).collect(),
            _ => vec![self],
        }
    }

    /// The expression as a variable and a path into it, if it is something that can be changed.
    pub fn as_place(&self) -> Option<(&Name, &[Link])> {
        match &self.kind {
            ExprKind::Chain(head, links) => head.as_place_through(links),
            _ => self.as_place_through(&[]),
        }
    }

    /// If this expression and some links start with `place.f(…)`: the variable, the path into it, and the call.
    pub fn as_receiver<'a>(&'a self, links: &'a [Link]) -> Option<(&'a Name, &'a [Link], &'a Link)> {
        let call = links.iter().position(|link| matches!(link.kind, LinkKind::Method(..)))?;
        self.as_place_through(&links[..call]).map(|(name, path)| (name, path, &links[call]))
    }

    /// [`Expr::as_place`] for this expression followed by some links.
    pub fn as_place_through<'a>(&'a self, links: &'a [Link]) -> Option<(&'a Name, &'a [Link])> {
        let is_step = |link: &Link| matches!(link.kind, LinkKind::Field(_) | LinkKind::Index(_));
        match &self.kind {
            ExprKind::Name(name) if links.iter().all(is_step) => Some((name, links)),
            _ => None,
        }
    }
}
