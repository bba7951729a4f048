//! Functions of maps.

use crate::eval::Context;
use crate::source::Result;
use crate::value::{List, Map, Value};

builtins!(
    /// The list of a map's keys, in the order in which they were added.
    #[example("keys({b: 1, a: 2})", r#"["b", "a"]"#)]
    fn keys(m: &Map) -> List {
        column(m, |(key, _)| key)
    }

    /// The list of a map's values, in the order of their keys.
    #[example("values({b: 1, a: 2})", "[1, 2]")]
    fn values(m: &Map) -> List {
        column(m, |(_, value)| value)
    }

    /// The value under a key or, if there is none, the default.
    #[example(r#"{a: 1}.get("b", 0)"#, "0")]
    fn get(cx: &mut Context, m: &Map, key: &Value, default: Option<Value>) -> Result<Option<Value>> {
        Ok(m.get(key, &cx.budget)?.cloned().or(default))
    }
);

fn column(map: &Map, side: impl for<'a> Fn((&'a Value, &'a Value)) -> &'a Value) -> List {
    let mut column = Vec::with_capacity(map.len());
    column.extend(map.iter().map(side).cloned());
    column.into()
}
