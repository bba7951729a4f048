//! What is known of a function from its source alone.

use std::sync::Arc;

use crate::eval::{Parameter, Passing};
use crate::source::{Location, Source, Span};
use crate::syntax::ast;

/// A function as `fn f(…) { … }` or `let f = … => …` writes it.
pub(crate) struct Definition {
    pub statement: Location,
    pub parameters: Vec<Parameter>,
}

impl Definition {
    pub(super) fn new(source: &Arc<Source>, statement: Span, function: &ast::Function) -> Definition {
        let describe = |parameter: &ast::Parameter| Parameter {
            name: source.text()[parameter.binding.span().range()].to_owned().into(),
            ..Parameter::new(
                "",
                if parameter.default.is_some() { Passing::Optional } else { Passing::Required },
            )
        };
        let parameters = function.parameters.iter().map(describe).collect();
        Definition { statement: source.at(statement), parameters }
    }
}
