//! After a run, frees the top-level variables that nothing can reach any more.
//!
//! A variable whose name has been reused lives on as long as some function uses it. Functions are counted by
//! the script that they were written in, so this is a mark and sweep over scripts.

use std::rc::{Rc, Weak};

use foldhash::HashSet;

use super::{Declaration, Globals, Symbol};
use crate::source::Source;
use crate::value::Value;

/// The top-level variables that the functions of one script use.
pub(crate) struct Usage {
    /// The script's compiled code holds one count of this, and each of its functions another.
    pub code: Weak<()>,
    pub slots: HashSet<u32>,
}

impl Globals {
    /// Forgets the names that a run never got as far as defining, and frees what it has made unreachable.
    pub fn release_unreachable(&mut self, values: &mut [Value], usages: &mut Vec<Usage>) {
        self.forget_names(values);
        let named = self.named_slots();
        let is_hidden = |slot: &u32| !named.contains(slot) && !self.slots[*slot as usize].is_freed;
        let mut hidden: HashSet<u32> = (0..self.slots.len() as u32).filter(is_hidden).collect();
        usages.retain(|usage| usage.code.strong_count() > 1 && !usage.slots.is_empty());
        mark(&mut hidden, values, usages);
        let nowhere = Source::new("", "").whole();
        for slot in hidden {
            let global = &mut self.slots[slot as usize];
            (global.place, global.definition, global.is_freed) = (nowhere.clone(), None, true);
            values[slot as usize] = Value::None;
            self.aliases.remove(&slot);
        }
    }

    fn forget_names(&mut self, values: &[Value]) {
        let value = |symbol: &Symbol| match symbol {
            &Symbol::Global(slot) => &values[slot as usize],
            _ => unreachable!("every block has been closed"),
        };
        self.modules.retain(|_, exports| !matches!(values[exports.finished as usize], Value::Unset));
        for symbols in self.visible.values_mut() {
            symbols.retain(|symbol| !matches!(value(symbol), Value::Unset));
            // A name is read as its innermost variable, and called as the innermost that holds a function.
            let function = symbols.iter().rfind(|symbol| matches!(value(symbol), Value::Function(_)));
            let reachable = [symbols.last().copied(), function.copied()];
            // A later `fn` must still find the slot that other functions call.
            let is_called = |slot: u32| {
                self.slots[slot as usize].shared
                    && self.slots[slot as usize].declaration == Declaration::Function
            };
            symbols.retain(|&symbol| {
                reachable.contains(&Some(symbol)) || matches!(symbol, Symbol::Global(slot) if is_called(slot))
            });
        }
    }

    /// The slots that a later script can reach by a name, an alias or an import.
    fn named_slots(&self) -> HashSet<u32> {
        let slot = |symbol: &Symbol| if let &Symbol::Global(slot) = symbol { Some(slot) } else { None };
        let mut named: HashSet<u32> = self.visible.values().flatten().filter_map(slot).collect();
        let aliased: Vec<_> = named.iter().filter_map(|&slot| self.members(slot)).collect();
        let exported = self.modules.values().map(|exports| &*exports.names);
        named.extend(aliased.into_iter().chain(exported).flatten().map(|&(_, slot)| slot));
        named.extend(
            self.modules.values().map(|exports| exports.finished).chain(self.awaited.values().copied()),
        );
        named
    }
}

/// Removes from `hidden` each slot that a reachable function uses.
fn mark(hidden: &mut HashSet<u32>, values: &[Value], usages: &[Usage]) {
    let only_holder_of = |slot: &u32| match &values[*slot as usize] {
        Value::Function(function) if !function.is_shared() => function.code_count.as_ref().map(Rc::as_ptr),
        _ => None,
    };
    let mut unmarked: Vec<&Usage> = usages.iter().collect();
    loop {
        let hidden_functions: Vec<_> = hidden.iter().filter_map(only_holder_of).collect();
        let is_reachable = |usage: &mut &Usage| {
            let unreachable = hidden_functions.iter().filter(|&&code| code == usage.code.as_ptr()).count();
            usage.code.strong_count() > 1 + unreachable
        };
        let before = hidden.len();
        unmarked
            .extract_if(.., is_reachable)
            .flat_map(|usage| &usage.slots)
            .for_each(|slot| _ = hidden.remove(slot));
        if hidden.len() == before {
            return;
        }
    }
}
