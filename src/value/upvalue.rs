//! Variables that closures share, and the collector of the cycles that they make.
//!
//! Lists and maps never alias, so every cycle goes through an upvalue. The collector is trial deletion: whatever
//! has more holders than can be found from the upvalues is in use, and so is all that it leads to.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use foldhash::HashMap;

use super::Value;

/// The fewest new upvalues between two collections. It is small, since each may keep a large value.
const LEAST_INTERVAL: usize = 32;

/// How many values in use may be visited for each new upvalue.
const VISITS_PER_UPVALUE: usize = 4;

pub(crate) struct Upvalue {
    pub value: RefCell<Value>,
    /// How many were made before it.
    pub serial: u64,
}

/// Every upvalue that may still be alive.
#[derive(Default)]
pub(crate) struct Upvalues {
    all: Vec<Weak<Upvalue>>,
    made: u64,
    collect_at: usize,
}

/// A container that can be reached from an upvalue.
struct Node {
    value: Value,
    /// Its holders that have not been found among the other nodes.
    other_holders: usize,
    in_use: bool,
}

impl Upvalues {
    pub fn share(&mut self, value: Value) -> Value {
        if self.all.len() > self.collect_at {
            self.collect();
        }
        let upvalue = Rc::new(Upvalue { value: RefCell::new(value), serial: self.made });
        self.made += 1;
        self.all.push(Rc::downgrade(&upvalue));
        Value::Shared(upvalue)
    }

    /// The serial number of the next one.
    pub fn made(&self) -> u64 {
        self.made
    }

    pub fn alive(&self) -> impl Iterator<Item = Rc<Upvalue>> {
        self.all.iter().filter_map(Weak::upgrade)
    }

    /// Empties the upvalues that only cycles hold.
    pub fn collect(&mut self) {
        let mut nodes = self.graph();
        let roots = nodes.iter().filter(|(_, node)| node.other_holders > 0);
        let mut pending: Vec<usize> = roots.map(|(&address, _)| address).collect();
        let mut visits = 0;
        while let Some(address) = pending.pop() {
            if let Some(node) = nodes.get_mut(&address).filter(|node| !node.in_use) {
                node.in_use = true;
                for_each_part(&node.value, |part| {
                    visits += 1;
                    pending.extend(container(part).map(|part| part.address));
                });
            }
        }
        for node in nodes.into_values().filter(|node| !node.in_use) {
            if let Value::Shared(upvalue) = &node.value {
                upvalue.value.take();
            }
        }
        self.all.retain(|upvalue| upvalue.strong_count() > 0);
        self.collect_at = 2 * self.all.len() + visits / VISITS_PER_UPVALUE + LEAST_INTERVAL;
    }

    /// The containers that upvalues lead to, by address.
    fn graph(&self) -> HashMap<usize, Node> {
        let (mut nodes, mut pending) = (HashMap::default(), Vec::new());
        let mut meet = |value: &Value, pending: &mut Vec<Value>| {
            let Some(allocation) = container(value) else { return };
            let node = nodes.entry(allocation.address).or_insert_with(|| {
                pending.push(value.clone());
                Node { value: value.clone(), other_holders: allocation.holders, in_use: false }
            });
            node.other_holders -= 1;
        };
        // Each is met once through the reference that is made here, which its count includes.
        for upvalue in self.alive().filter(|upvalue| container(&upvalue.value.borrow()).is_some()) {
            meet(&Value::Shared(upvalue), &mut pending);
        }
        while let Some(value) = pending.pop() {
            for_each_part(&value, |part| meet(part, &mut pending));
        }
        nodes
    }
}

/// Keys and the items of sets hold no functions, so no cycle goes through them.
fn container(value: &Value) -> Option<super::Allocation> {
    let holds_values = matches!(
        value,
        Value::List(_) | Value::Map(_) | Value::Function(_) | Value::Shared(_) | Value::Lazy(_)
    );
    holds_values.then(|| value.allocation()).flatten()
}

fn for_each_part(value: &Value, mut visit: impl FnMut(&Value)) {
    match value {
        Value::List(list) => list.unpacked_items().iter().for_each(visit),
        Value::Map(map) => map.slots().iter().for_each(visit),
        Value::Function(function) => function.captures().iter().for_each(visit),
        Value::Lazy(lazy) => lazy.sources.iter().for_each(visit),
        Value::Shared(upvalue) => visit(&upvalue.value.borrow()),
        _ => {}
    }
}
