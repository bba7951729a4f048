//! What is known of a function from its source alone.

use std::sync::Arc;

use crate::eval::Parameter;
use crate::source::{Location, Source, Span};
use crate::syntax::ast;

/// A function as `fn f(…) { … }` or `let f = … => …` writes it.
pub(crate) struct Definition {
    pub statement: Location,
    pub parameters: Vec<Parameter>,
}

impl Definition {
    pub(super) fn new(source: &Arc<Source>, statement: Span, function: &ast::Function) -> Definition {
        let parameters =
            function.parameters.iter().map(|parameter| Parameter::written(source, parameter)).collect();
        Definition { statement: source.at(statement), parameters }
    }
}
