//! The operators, and how tightly each binds.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    And,
    Or,
    ShiftLeft,
    ShiftRight,
}

/// An operator that stands before a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
    /// `~`, which flips every bit.
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl Comparison {
    /// The comparison that holds whenever this one does not. There is no NaN, so that is exact.
    pub fn negated(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::GreaterOrEqual,
            Comparison::LessOrEqual => Comparison::Greater,
            Comparison::Greater => Comparison::LessOrEqual,
            Comparison::GreaterOrEqual => Comparison::Less,
            Comparison::In => Comparison::NotIn,
            Comparison::NotIn => Comparison::In,
        }
    }
}

/// Loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Arrow,
    Try,
    Or,
    And,
    Not,
    Comparison,
    Range,
    BitOr,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Infix {
    Or,
    And,
    Compare(Comparison),
    Range { inclusive: bool },
    Arithmetic(Arithmetic),
}

impl Infix {
    /// Reads an operator that the grammar has accepted.
    pub fn read(text: &str) -> Infix {
        match text {
            "or" => Infix::Or,
            "and" => Infix::And,
            "==" => Infix::Compare(Comparison::Equal),
            "!=" => Infix::Compare(Comparison::NotEqual),
            "<" => Infix::Compare(Comparison::Less),
            "<=" => Infix::Compare(Comparison::LessOrEqual),
            ">" => Infix::Compare(Comparison::Greater),
            ">=" => Infix::Compare(Comparison::GreaterOrEqual),
            "in" => Infix::Compare(Comparison::In),
            ".." | "..=" => Infix::Range { inclusive: text == "..=" },
            _ if text.starts_with("not") => Infix::Compare(Comparison::NotIn),
            _ => Infix::Arithmetic(Arithmetic::read(text)),
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Infix::Or => Precedence::Or,
            Infix::And => Precedence::And,
            Infix::Compare(_) => Precedence::Comparison,
            Infix::Range { .. } => Precedence::Range,
            Infix::Arithmetic(Arithmetic::Or) => Precedence::BitOr,
            Infix::Arithmetic(Arithmetic::And) => Precedence::BitAnd,
            Infix::Arithmetic(Arithmetic::ShiftLeft | Arithmetic::ShiftRight) => Precedence::Shift,
            Infix::Arithmetic(Arithmetic::Add | Arithmetic::Subtract) => Precedence::Sum,
            Infix::Arithmetic(Arithmetic::Power) => Precedence::Power,
            Infix::Arithmetic(_) => Precedence::Product,
        }
    }
}

impl Arithmetic {
    /// Reads an operator that the grammar has accepted; what is left over is some kind of dash.
    pub(super) fn read(text: &str) -> Arithmetic {
        match text {
            "+" => Arithmetic::Add,
            "*" => Arithmetic::Multiply,
            "/" => Arithmetic::Divide,
            "//" => Arithmetic::FloorDivide,
            "%" => Arithmetic::Remainder,
            "^" => Arithmetic::Power,
            "&" => Arithmetic::And,
            "|" => Arithmetic::Or,
            "<<" => Arithmetic::ShiftLeft,
            ">>" => Arithmetic::ShiftRight,
            _ => Arithmetic::Subtract,
        }
    }
}

impl fmt::Display for Arithmetic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["+", "-", "*", "/", "//", "%", "^", "&", "|", "<<", ">>"][*self as usize])
    }
}
