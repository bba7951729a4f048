//! What the Python module needs beyond [`Session`]. This is not part of the public API.

mod data;
mod object;

use std::rc::Rc;

pub use self::data::{Data, deeper, with_stack};
pub use self::object::Object;
use crate::Session;
use crate::eval::{Builtin, Passing};
use crate::frontend::{Frontend, FrontendHost};
use crate::stdlib::help;

/// A session whose output goes to a frontend, and which does not print the values at a script's top level.
pub fn session(frontend: Rc<dyn Frontend>) -> Session {
    let mut session = Session::new();
    let world = &mut session.interpreter.world;
    (world.host, world.echoes) = (Box::new(FrontendHost::new(&frontend)), false);
    session
}

/// A built-in, as `builtins!` declares it.
pub struct Declaration {
    /// What scripts call it.
    pub name: &'static str,
    /// Its heading in the reference.
    pub topic: &'static str,
    /// Its help, as plain text.
    pub doc: String,
    /// In order.
    pub parameters: Vec<Parameter>,
    /// Its return type, as Rust source.
    pub returns: &'static str,
}

/// A parameter of a built-in.
pub struct Parameter {
    /// What an argument calls it.
    pub name: &'static str,
    /// The names of the types that it takes. It is empty if the built-in checks that itself.
    pub types: &'static [&'static str],
    /// The default as source, if there is one to show.
    pub default: Option<&'static str>,
    /// Whether it needs an argument.
    pub is_required: bool,
    /// Whether it goes by name only.
    pub is_named: bool,
}

/// Every built-in, in the order of the reference.
pub fn declarations() -> impl Iterator<Item = Declaration> {
    let parameter = |parameter: &'static crate::eval::Parameter| Parameter {
        name: &parameter.name,
        types: parameter.types,
        default: parameter.default,
        is_required: parameter.is_required(),
        is_named: parameter.passing == Passing::Named,
    };
    help::topics().flat_map(move |(topic, builtins)| {
        builtins.map(move |builtin: &'static Builtin| Declaration {
            name: builtin.name,
            topic,
            doc: help::description(builtin, "In a script:\n\n"),
            parameters: builtin.parameters.iter().map(parameter).collect(),
            returns: builtin.returns,
        })
    })
}
