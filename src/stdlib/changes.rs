//! The functions that are called with a dot on a variable, or on a part of one, and change it.

use super::sequences::empty;
use crate::Budget;
use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::{List, Value};

builtins!(
    /// Adds an item to the end of a list.
    #[example("let xs = [1]; xs.push(2); xs", "[1, 2]")]
    fn push(cx: &mut Context, xs: &mut List, v: Value) -> Result<()> {
        xs.grow(1, &cx.budget).map(|items| items.push(v))
    }

    /// Takes the last item off a list, and gives it.
    #[example("let xs = [1, 2]; [xs.pop(), xs]", "[2, [1]]")]
    fn pop(xs: Arg<&mut List>) -> Result<Value> {
        xs.value.items_mut().pop().ok_or_else(|| empty("pop", &xs.blame))
    }

    /// Puts an item into a list before index `i`, or into a map under the key `i`.
    #[example("let xs = [1, 3]; xs.insert(1, 2); xs", "[1, 2, 3]")]
    fn insert(cx: &mut Context, xs: Arg<&mut Value>, i: Arg<Value>, v: Value) -> Result<()> {
        let at = match &**xs {
            Value::List(list) if i.to_i64() == Some(list.len() as i64) => list.len(),
            Value::List(list) => position(&xs, &i, list.len())?,
            _ => 0,
        };
        match xs.value {
            Value::List(list) => list.grow(1, &cx.budget).map(|items| items.insert(at, v)),
            Value::Map(map) => map.insert(i.value, v, &cx.budget),
            other => Err(xs.blame.mismatch(other, "a list or a map")),
        }
    }

    /// Takes the item at an index out of a list, or the value under a key out of a map, and gives it.
    #[example("let m = {a: 1, b: 2}; [m.remove(\"a\"), m]", "[1, {b: 2}]")]
    fn remove(cx: &mut Context, xs: Arg<&mut Value>, key: Arg<Value>) -> Result<Value> {
        let at = if let Value::List(list) = &**xs { position(&xs, &key, list.len())? } else { 0 };
        match xs.value {
            Value::List(list) => Ok(list.items_mut().remove(at)),
            Value::Map(map) => {
                map.remove(&key, &cx.budget)?.ok_or_else(|| map.missing(&key).label(key.place(), "not there"))
            }
            other => Err(xs.blame.mismatch(other, "a list or a map")),
        }
    }

    /// Adds an item to a list that is kept as a heap, which an empty or a sorted list is.
    #[example("let heap = []; heap.heap_push(5); heap.heap_push(2); heap[0]", "2")]
    fn heap_push(cx: &mut Context, heap: &mut List, v: Value) -> Result<()> {
        // Its place is found first, so that an item that cannot be compared leaves the heap as it was.
        let mut place = heap.len();
        while place > 0 && v.order(&heap[(place - 1) / 2], &cx.budget)?.is_lt() {
            place = (place - 1) / 2;
        }
        let items = heap.grow(1, &cx.budget)?;
        let mut at = items.len();
        items.push(v);
        while at > place {
            items.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
        Ok(())
    }

    /// Takes the smallest item out of a heap, and gives it.
    #[example(
        "let heap = []; for n in [5, 2, 7] { heap.heap_push(n) }; [heap.heap_pop(), heap.heap_pop()]",
        "[2, 5]"
    )]
    fn heap_pop(cx: &mut Context, heap: Arg<&mut List>) -> Result<Value> {
        if heap.is_empty() {
            return Err(empty("heap_pop", &heap.blame));
        }
        let place = resting_place(&heap, &cx.budget)?;
        let items = heap.value.items_mut();
        let smallest = items.swap_remove(0);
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
