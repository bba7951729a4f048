//! The top-level names, which outlive a script so that the REPL's next entry can use them.

use std::path::PathBuf;

use compact_str::CompactString;
use foldhash::HashMap;

use crate::source::Location;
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
pub(super) type Visible = HashMap<CompactString, Vec<Meaning>>;

#[derive(Clone, Default)]
pub(crate) struct Globals {
    pub slots: Vec<Global>,
    pub(super) visible: Visible,
    pub(super) modules: HashMap<PathBuf, Exports>,
}

/// What an imported file defines.
#[derive(Clone)]
pub(super) struct Exports {
    pub names: Vec<(CompactString, u32)>,
    /// A slot that is set once the file has run to its end.
    pub finished: u32,
}

impl Globals {
    /// Adds a variable that no script defined, such as the REPL's `_`.
    pub fn define(&mut self, name: Location) {
        self.visible.entry(name.text().into()).or_default().push(Meaning::Global(self.slots.len() as u32));
        self.slots.push(Global { place: name, origin: Origin::Let, shared: true, changed: false });
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        match self.visible.get(name)?.last()? {
            &Meaning::Global(slot) => Some(slot as usize),
            _ => None,
        }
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
            let innermost = meanings.last().copied();
            meanings.retain(|&meaning| {
                let Meaning::Global(slot) = meaning else { return false };
                let value = &mut values[slot as usize];
                let reachable = Some(meaning) == innermost || matches!(value, Value::Function(_));
                if !reachable && !self.slots[slot as usize].shared {
                    *value = Value::None;
                }
                reachable
            });
        }
    }
}
