//! The top-level names, which outlive a script so that the REPL's next entry can use them.

use std::path::PathBuf;
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;

use crate::source::{Location, Source};
use crate::value::Value;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// A top-level variable, by its slot at the bottom of the machine's stack.
    Global(u32),
    /// Any other variable, by its number in its module.
    Local(u32),
    Builtin(u32),
}

/// How a variable came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Let,
    /// A `let` whose value is a function written on the spot.
    Lambda,
    Function,
    Parameter,
}

#[derive(Clone)]
pub(crate) struct Global {
    /// Its name where it was defined.
    pub place: Location,
    pub origin: Origin,
    /// Whether a function or an importer can reach it even after its name has been shadowed.
    pub shared: bool,
    /// Whether any code assigns to it or changes it in place.
    pub changed: bool,
}

/// For each name, its meanings from the outermost to the innermost.
pub(crate) type Visible = HashMap<CompactString, Vec<Meaning>>;

/// Imported files as they were read, by path.
pub(super) type Sources = HashMap<PathBuf, Arc<Source>>;

/// Why scripts are being resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(dead_code, reason = "the interpreter does not choose one yet")]
pub(crate) enum Purpose {
    /// To run them without their tests.
    Run,
    /// The same for entries of the REPL, whose functions may call ones that a later entry defines.
    Prompt,
    /// To run them with their tests.
    #[default]
    Test,
    /// To report all that can be known without a run, including calls with the wrong arguments.
    Check,
}

#[derive(Clone, Default)]
pub(crate) struct Globals {
    pub purpose: Purpose,
    pub slots: Vec<Global>,
    pub(super) visible: Visible,
    pub(super) modules: HashMap<PathBuf, Exports>,
    /// What a file that is imported with `as` defines. Its alias stands for its `finished` slot, which is the key.
    pub(super) aliases: HashMap<u32, Arc<[(CompactString, u32)]>>,
    /// The slots of the functions that entries of the REPL call, and none has defined yet.
    pub(super) awaited: HashMap<CompactString, u32>,
}

/// What an imported file defines.
#[derive(Clone)]
pub(super) struct Exports {
    pub names: Arc<[(CompactString, u32)]>,
    /// A slot that is set once the file has run to its end.
    pub finished: u32,
    /// The file and all that it imports.
    pub sources: Arc<Sources>,
}

impl Globals {
    /// Adds a variable that no script defined, such as the REPL's `_`.
    pub fn define(&mut self, name: Location) {
        self.visible.entry(name.text().into()).or_default().push(Meaning::Global(self.slots.len() as u32));
        self.slots.push(Global { place: name, origin: Origin::Let, shared: true, changed: false });
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        match self.visible.get(name)?.last()? {
            &Meaning::Global(slot) if self.members(slot).is_none() => Some(slot as usize),
            _ => None,
        }
    }

    /// The names and slots behind `lib.`, if this slot is the meaning of an import's alias.
    pub fn members(&self, slot: u32) -> Option<&[(CompactString, u32)]> {
        self.aliases.get(&slot).map(|members| &**members)
    }

    /// Each name that can be used, and its slot, oldest first.
    pub fn names(&self) -> Vec<(&str, usize)> {
        let mut names: Vec<_> =
            self.visible.keys().filter_map(|name| Some((name.as_str(), self.slot_of(name)?))).collect();
        names.sort_unstable_by_key(|&(_, slot)| slot);
        names
    }

    /// After a run: forgets what it never got as far as defining, and frees what it has shadowed for good.
    pub fn settle(&mut self, values: &mut [Value]) {
        let is_set = |values: &[Value], slot: u32| !matches!(values[slot as usize], Value::Unset);
        self.modules.retain(|_, exports| is_set(values, exports.finished));
        for meanings in self.visible.values_mut() {
            meanings.retain(|meaning| matches!(meaning, &Meaning::Global(slot) if is_set(values, slot)));
            // A name is read as its innermost variable, and called as the innermost that holds a function.
            let holds_function = |meaning: &&Meaning| matches!(meaning, &&Meaning::Global(slot) if matches!(values[slot as usize], Value::Function(_)));
            let reachable = [meanings.last().copied(), meanings.iter().rfind(holds_function).copied()];
            meanings.retain(|&meaning| {
                let Meaning::Global(slot) = meaning else { return false };
                let (global, value) = (&self.slots[slot as usize], &mut values[slot as usize]);
                let is_reachable = reachable.contains(&Some(meaning));
                if !is_reachable && !global.shared {
                    *value = Value::None;
                }
                // A later `fn` must still find the slot that other functions call.
                is_reachable || global.shared && global.origin == Origin::Function
            });
        }
    }
}
