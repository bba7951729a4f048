//! The top-level names, which outlive a script so that the REPL's next entry can use them.

use std::path::PathBuf;
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use gardner_base::Code;

use super::Definition;
use crate::source::{Diagnostic, Location, Source};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// A top-level variable, by its slot at the bottom of the machine's stack.
    Global(u32),
    /// Any other variable, by its number in its module.
    Local(u32),
    Builtin(u32),
}

/// How a variable came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Declaration {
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
    pub declaration: Declaration,
    /// Whether a function or an importer can reach it even after its name has been shadowed.
    pub shared: bool,
    /// Whether any code assigns to it or changes it in place.
    pub changed: bool,
    /// The function that it was last defined as.
    pub definition: Option<Arc<Definition>>,
    /// Whether one file has two `fn`s of this name.
    pub(super) is_redefined: bool,
    pub(super) is_freed: bool,
}

impl Global {
    pub(super) fn new(place: Location, declaration: Declaration) -> Global {
        Global {
            place,
            declaration,
            shared: false,
            changed: false,
            definition: None,
            is_redefined: false,
            is_freed: false,
        }
    }
}

/// For each name, its symbols from the outermost to the innermost.
pub(crate) type Visible = HashMap<CompactString, Vec<Symbol>>;

/// Imported files as they were read, by path.
pub(super) type Sources = HashMap<PathBuf, Arc<Source>>;

/// Why scripts are being resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To run them without their tests.
    Run,
    /// To run entries of the REPL, whose functions may call ones that a later entry defines.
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
    /// The slots that the functions of the latest script, and of its imports, use.
    pub used: HashSet<u32>,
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
        self.visible.entry(name.text().into()).or_default().push(Symbol::Global(self.slots.len() as u32));
        self.slots.push(Global { shared: true, ..Global::new(name, Declaration::Let) });
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        match self.visible.get(name)?.last()? {
            &Symbol::Global(slot) if self.members(slot).is_none() => Some(slot as usize),
            _ => None,
        }
    }

    /// The names and slots behind `lib.`, if this slot is the symbol of an import's alias.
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

    /// Each import's alias, with the names behind it.
    #[cfg(feature = "cli")]
    pub fn aliases(&self) -> Vec<(String, Vec<String>)> {
        let alias = |(name, symbols): (&CompactString, &Vec<Symbol>)| {
            let &Symbol::Global(slot) = symbols.last()? else { return None };
            Some((
                name.to_string(),
                self.members(slot)?.iter().map(|(member, _)| member.to_string()).collect(),
            ))
        };
        self.visible.iter().filter_map(alias).collect()
    }

    /// Rewords the error for a call of a function that no entry of the REPL has defined yet.
    pub fn explain_awaited(&self, error: Diagnostic) -> Diagnostic {
        let Some((call, callers)) = error.labels().split_first() else { return error };
        if error.kind() != Code::TooEarly || !self.awaited.contains_key(call.text()) {
            return error;
        }
        let unknown = Diagnostic::new(Code::UnknownName, format!("there is no `{}` yet", call.text()))
            .label(call.place.clone(), "not defined")
            .help(format!("define it with `fn {}(…) {{ … }}`, and try again", call.text()));
        let unknown = unknown.with_trace(error.trace().cloned().unwrap_or_default());
        callers.iter().fold(unknown, |error, caller| error.label(caller.place.clone(), caller.message()))
    }
}
