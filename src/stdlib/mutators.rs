//! The functions that are called with a dot on a variable, or on a part of one, and change it.

use gardner_base::{Budget, Code};

use super::sequences::empty;
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::value::{List, Set, Value};

builtins!(
    /// Adds an item to the end of a list.
    #[example("let xs = [1]; xs.push(2); xs", "[1, 2]")]
    #[intrinsic(Push)]
    fn push(cx: &mut Context, xs: &mut List, v: Value) -> Result<()> {
        xs.push(&mut { v }, &cx.budget)
    }

    /// Adds an item to a set, unless it is already there.
    #[example("let s = set([1]); s.add(2); s.add(1); s", "set([1, 2])")]
    #[intrinsic(Add)]
    fn add(cx: &mut Context, s: &mut Set, x: Arg<&Value>) -> Result<()> {
        s.add(&x, &cx.budget).map_err(|error| error.locate(x.place(), "here"))
    }

    /// Removes the item at index `i` from a list, and returns it. Without `i`, it removes the last item.
    #[example("let xs = [1, 2, 3]; [xs.pop(), xs.pop(0), xs]", "[3, 1, [2]]")]
    #[intrinsic(Pop)]
    fn pop(xs: Arg<&mut List>, i: Option<Arg<Value>>) -> Result<Value> {
        match i.filter(|_| !xs.is_empty()) {
            Some(i) => {
                let at = position(&List::clone(&xs).into(), &i, xs.len())?;
                Ok(xs.value.remove(at))
            }
            None => xs.value.pop().ok_or_else(|| empty("pop", &xs.blame)),
        }
    }

    /// Inserts an item into a list before index `i`, or into a map with the key `i`.
    #[example("let xs = [1, 3]; xs.insert(1, 2); xs", "[1, 2, 3]")]
    fn insert(cx: &mut Context, xs: Arg<&mut Value>, i: Arg<Value>, v: Value) -> Result<()> {
        let at = match &**xs {
            Value::List(list) if i.to_i64() == Some(list.len() as i64) => list.len(),
            Value::List(list) => position(&xs, &i, list.len())?,
            _ => 0,
        };
        match xs.value {
            Value::List(list) => list.insert(at, v, &cx.budget),
            Value::Map(map) => map.insert(i.value, v, &cx.budget),
            other => Err(xs.blame.mismatch(other, "a list or a map")),
        }
    }

    /// Removes and returns a list's item at an index, or a map's value for a key. For a set, it removes the item.
    #[example("let m = {a: 1, b: 2}; [m.remove(\"a\"), m]", "[1, {b: 2}]")]
    fn remove(cx: &mut Context, xs: Arg<&mut Value>, key: Arg<Value>) -> Result<Value> {
        let by_value = |error: Diagnostic| {
            error.help("this takes an index; to remove a value, write `xs.remove(xs.index_of(x))`")
        };
        let at = if let Value::List(list) = &**xs {
            position(&xs, &key, list.len()).map_err(by_value)?
        } else {
            0
        };
        match xs.value {
            Value::List(list) => Ok(list.remove(at)),
            Value::Set(set) => set.remove(&key, &cx.budget)?.then_some(Value::None).ok_or_else(|| {
                Diagnostic::new(Code::MissingKey, format!("the set has no item {}", key.brief()))
                    .label(key.place(), "not there")
                    .help("`x in s` tests for an item, and `s -= set([x])` removes it if it is there")
            }),
            Value::Map(map) => {
                map.remove(&key, &cx.budget)?.ok_or_else(|| map.missing(&key).label(key.place(), "not there"))
            }
            other => Err(xs.blame.mismatch(other, "a list, a set or a map")),
        }
    }

    /// Adds an item to a list that is used as a min-heap. An empty or sorted list is a valid heap.
    #[example("let heap = []; heap.heap_push(5); heap.heap_push(2); heap[0]", "2")]
    fn heap_push(cx: &mut Context, heap: &mut List, v: Value) -> Result<()> {
        // Its place is found first, so that an item that cannot be compared leaves the heap as it was.
        let mut place = heap.len();
        while place > 0 && v.order(&heap[(place - 1) / 2], &cx.budget)?.is_lt() {
            place = (place - 1) / 2;
        }
        let mut at = heap.len();
        heap.grow(1, &cx.budget)?.push(v);
        let items = heap.items_mut();
        while at > place {
            items.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
        Ok(())
    }

    /// Removes the smallest item from a heap, and returns it.
    #[example(
        "let heap = []; for n in [5, 2, 7] { heap.heap_push(n) }; [heap.heap_pop(), heap.heap_pop()]",
        "[2, 5]"
    )]
    fn heap_pop(cx: &mut Context, heap: Arg<&mut List>) -> Result<Value> {
        if heap.is_empty() {
            return Err(empty("heap_pop", &heap.blame));
        }
        let place = resting_place(&heap, &cx.budget)?;
        let last = heap.len() - 1;
        heap.value.items_mut().swap(0, last);
        let (smallest, items) = (heap.value.remove(last), heap.value.items_mut());
        // Counted from 1, an item's ancestors are the leading bits of its number.
        for depth in (0..(place + 1).ilog2()).rev() {
            let child = ((place + 1) >> depth) - 1;
            items.swap((child - 1) / 2, child);
        }
        Ok(smallest)
    }
);

fn position(list: &Value, index: &Arg<Value>, length: usize) -> Result<usize> {
    list.position(index, length)
        .map_err(|error| error.label(index.place(), format!("this is {}", index.brief())))
}

/// Where a heap's last item belongs once the first is gone. Nothing moves yet, since a comparison can fail.
fn resting_place(heap: &[Value], budget: &Budget) -> Result<usize> {
    let Some((last, items)) = heap.split_last() else { return Ok(0) };
    let mut at = 0;
    while 2 * at + 1 < items.len() {
        let left = 2 * at + 1;
        let right_is_less = left + 1 < items.len() && items[left + 1].order(&items[left], budget)?.is_lt();
        let child = left + usize::from(right_is_less);
        if last.order(&items[child], budget)?.is_le() {
            break;
        }
        at = child;
    }
    Ok(at)
}
