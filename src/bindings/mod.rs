//! What the Python module needs beyond [`Session`]. This is not part of the public API.

mod data;
mod object;

use std::rc::Rc;

pub use self::data::{Data, deeper, with_stack};
pub use self::object::Object;
use crate::Session;
use crate::eval::{Parameter, Passing};
use crate::frontend::{Frontend, FrontendHost};
use crate::stdlib::help;
use crate::value::{List, Map};

/// A session whose output goes to a frontend, and which does not print the values at a script's top level.
pub fn session(frontend: Rc<dyn Frontend>) -> Session {
    let mut session = Session::new();
    let world = &mut session.interpreter.world;
    (world.host, world.echoes) = (Box::new(FrontendHost::new(&frontend)), false);
    session
}

/// A record for each built-in, in the order of the reference. `python/gardner/_declarations.py` describes the fields.
pub fn declarations() -> crate::Value {
    let parameter = |parameter: &Parameter| {
        Map::record([
            ("name", parameter.name[..].into()),
            ("types", parameter.types.to_vec().into()),
            ("default", parameter.default.into()),
            ("is_required", parameter.is_required().into()),
            ("is_named", (parameter.passing == Passing::Named).into()),
        ])
    };
    let builtins = help::topics().flat_map(|(topic, builtins)| builtins.map(move |builtin| (topic, builtin)));
    let declarations = builtins.map(|(topic, builtin)| {
        Map::record([
            ("name", builtin.name.into()),
            ("topic", topic.into()),
            ("doc", help::description(builtin, "In a script:\n\n").into()),
            ("parameters", builtin.parameters.iter().map(parameter).collect::<List>().into()),
            ("returns", builtin.returns.into()),
        ])
    });
    crate::Value(declarations.collect::<List>().into())
}
