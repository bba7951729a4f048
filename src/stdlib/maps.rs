//! Functions of maps and sets.

use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::{List, Map, Sequence, Set, Value};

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

    /// The value for a key, or the default if the map has no such key.
    #[example(r#"{a: 1}.get("b", 0)"#, "0")]
    #[intrinsic(Get)]
    fn get(cx: &mut Context, m: &Map, key: &Value, default: Option<Value>) -> Result<Option<Value>> {
        Ok(m.get(key, &cx.budget)?.cloned().or(default))
    }

    /// A map made from `[key, value]` pairs. If a key is repeated, the later value wins.
    #[example(r#"zip("ab", [1, 2]).to_map()"#, "{a: 1, b: 2}")]
    fn to_map(cx: &mut Context, pairs: Arg<Sequence>) -> Result<Map> {
        let mut map = Map::default();
        for pair in pairs.value {
            cx.budget.check()?;
            match &pair {
                Value::List(pair) if let [key, value] = &pair[..] => {
                    map.entry(key, &cx.budget)?.set(value.clone())
                }
                _ => return Err(pairs.blame.bad_item(&pair, "lists of a key and a value")),
            }
        }
        Ok(map)
    }

    /// The set of a sequence's items, or an empty set. A set keeps its items in the order in which they were added.
    #[example("[set([3, 1, 3]), set(1..4) & set(2..9), 2 in set()]", "[set([3, 1]), set([2, 3]), false]")]
    fn set(cx: &mut Context, xs: Option<Sequence>) -> Result<Set> {
        if let Some(Value::Set(same)) = xs.as_ref().map(Sequence::whole) {
            return Ok(same.clone());
        }
        let mut set = Set::default();
        xs.into_iter().flatten().try_for_each(|item| set.add(&item, &cx.budget)).map(|()| set)
    }
);

fn column(map: &Map, side: impl for<'a> Fn((&'a Value, &'a Value)) -> &'a Value) -> List {
    let mut column = Vec::with_capacity(map.len());
    column.extend(map.iter().map(side).cloned());
    column.into()
}
