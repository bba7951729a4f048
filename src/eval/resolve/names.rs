//! Defines names and looks them up.

use super::globals::Global;
use super::{Local, Meaning, Origin, Resolver};
use crate::code::Code;
use crate::source::{Span, nearest};
use crate::syntax::ast::Name;

/// How many variables of one name a call looks past.
const SHADOWS: usize = 16;

/// After this many errors, no more time goes into suggestions.
const SUGGESTIONS: usize = 100;

/// Words of other languages that no spelling check would lead to gardner's own.
const FOREIGN: [(&[&str], &str); 13] = [
    (&["null", "nil", "None", "undefined"], "none"),
    (&["True"], "true"),
    (&["False"], "false"),
    (&["range"], "0..n"),
    (&["append", "add"], "push"),
    (&["length", "size"], "len"),
    (&["println", "puts", "echo", "console"], "print"),
    (&["items", "entries"], "list"),
    (&["contains", "has", "includes"], "x in xs"),
    (&["reduce"], "fold"),
    (&["strip"], "trim"),
    (&["step", "run", "advance"], "evolve"),
    (&["pow"], "x^n"),
];

impl Resolver<'_, '_> {
    pub(super) fn define(&mut self, name: &Name, origin: Origin) {
        let meaning = match self.blocks.last_mut() {
            Some(block) => {
                block.push(name.text.clone());
                let (span, depth) = (name.span, self.functions.len());
                let local = Local {
                    span,
                    origin,
                    depth,
                    captured: false,
                    changed: false,
                    last_read: 0,
                    last_change: None,
                };
                self.facts.locals.push(local);
                Meaning::Local(self.facts.locals.len() as u32 - 1)
            }
            None => {
                let slot = match self.hoisted.get(&name.text) {
                    Some(&slot) if origin == Origin::Function => slot,
                    _ => self.new_global(name.span, origin),
                };
                self.defined.push((name.text.clone(), slot));
                Meaning::Global(slot)
            }
        };
        self.facts.meanings.insert(name.span.start, meaning);
        self.reveal(&name.text, meaning);
    }

    pub(super) fn new_global(&mut self, span: Span, origin: Origin) -> u32 {
        let slots = &mut self.loader.globals.slots;
        slots.push(Global { place: self.source.at(span), origin, shared: false, changed: false });
        slots.len() as u32 - 1
    }

    pub(super) fn reveal(&mut self, name: &str, meaning: Meaning) {
        let meanings = self.visible.entry(name.into()).or_default();
        if meanings.last() != Some(&meaning) {
            meanings.push(meaning);
        }
    }

    /// Makes a top-level function visible from the start. One that an earlier entry of the REPL
    /// defined keeps its slot, so that its callers see the new definition.
    pub(super) fn hoist(&mut self, name: &Name) {
        let earlier = self.meanings_of(name).find_map(|meaning| match meaning {
            Meaning::Global(slot) if self.origin(meaning) == Some(Origin::Function) => Some(slot),
            _ => None,
        });
        let slot = earlier.unwrap_or_else(|| self.new_global(name.span, Origin::Function));
        self.hoisted.insert(name.text.clone(), slot);
        self.reveal(&name.text, Meaning::Global(slot));
    }

    pub(super) fn in_block(&mut self, resolve: impl FnOnce(&mut Self)) {
        self.blocks.push(Vec::new());
        resolve(self);
        for name in self.blocks.pop().unwrap_or_default() {
            self.visible.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// The variables of a name, innermost first.
    fn meanings_of(&self, name: &Name) -> impl Iterator<Item = Meaning> {
        self.visible.get(&name.text).into_iter().flatten().rev().copied()
    }

    fn builtin(&self, name: &Name) -> Option<Meaning> {
        self.loader.library.find(&name.text).map(Meaning::Builtin)
    }

    fn origin(&self, meaning: Meaning) -> Option<Origin> {
        match meaning {
            Meaning::Global(slot) => Some(self.loader.globals.slots[slot as usize].origin),
            Meaning::Local(local) => Some(self.facts.locals[local as usize].origin),
            Meaning::Builtin(_) => None,
        }
    }

    pub(super) fn read(&mut self, name: &Name) {
        let meaning = self.meanings_of(name).next().or_else(|| self.builtin(name));
        match meaning {
            Some(meaning) if self.changes_place(meaning) => self.needs_place(name, name.span),
            Some(meaning) => {
                self.facts.meanings.insert(name.span.start, meaning);
                self.reach(meaning);
                self.note_read(meaning, name.span);
            }
            None => self.unknown(name),
        }
    }

    /// Resolves a name that is called, and says whether it is a built-in that changes a place.
    pub(super) fn callee(&mut self, name: &Name, after_dot: bool) -> bool {
        let is_function =
            |meaning: &Meaning| matches!(self.origin(*meaning), Some(Origin::Function | Origin::Lambda));
        let builtin = self.builtin(name);
        // A call either changes a place or does not, so that cannot wait on what a variable holds.
        let changer = builtin.filter(|&builtin| self.changes_place(builtin));
        let changer =
            changer.filter(|_| !self.meanings_of(name).any(|meaning| !after_dot || is_function(&meaning)));
        let mut callees = Vec::from_iter(changer);
        if changer.is_none() {
            let variables = self.meanings_of(name);
            for meaning in variables.chain(builtin.filter(|&builtin| !self.changes_place(builtin))) {
                let certain = matches!(self.origin(meaning), Some(Origin::Function) | None);
                callees.extend((certain || callees.len() < SHADOWS).then_some(meaning));
                if certain {
                    break;
                }
            }
        }
        for &callee in &callees {
            self.reach(callee);
        }
        match callees.first() {
            Some(&first) => self.note_read(first, name.span),
            None => self.unknown(name),
        }
        self.facts.callees.insert(name.span.start, callees);
        changer.is_some()
    }

    /// Resolves the variable that an assignment or a call such as `push` changes.
    pub(super) fn change(&mut self, name: &Name, change: Span) {
        let Some(meaning) = self.meanings_of(name).next() else {
            let error = match self.builtin(name) {
                Some(_) => format!("`{}` is a built-in, not a variable", name.text),
                None => format!("there is no variable `{}` to change", name.text),
            };
            let near = nearest(&name.text, self.variables()).map(|near| format!("did you mean `{near}`?"));
            let help = near.unwrap_or_else(|| format!("a new variable starts with `let {} = …`", name.text));
            return self.report(self.error(Code::UnknownName, error, name.span, "not defined").help(help));
        };
        self.facts.meanings.insert(name.span.start, meaning);
        self.reach(meaning);
        if let Meaning::Global(slot) = meaning {
            self.loader.globals.slots[slot as usize].changed = true;
        } else if let Meaning::Local(local) = meaning {
            let local = &mut self.facts.locals[local as usize];
            // The next turn of a loop sees the change too, if the variable is older than the loop.
            let mut loops = self.functions.last().into_iter().flat_map(|function| &function.loops);
            let outermost = loops.find(|open| open.start > local.span.start);
            let seen_from = outermost.map_or(change.end, |open| open.repeats_from);
            (local.changed, local.last_change) = (true, Some((change, seen_from)));
        }
    }

    pub(super) fn note_read(&mut self, meaning: Meaning, span: Span) {
        if let Meaning::Local(local) = meaning {
            self.facts.locals[local as usize].last_read = span.start;
        }
    }

    /// Records that the innermost function uses a variable, which the functions between must hand on.
    fn reach(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Global(slot) => {
                self.loader.globals.slots[slot as usize].shared |= self.functions.len() > 1
            }
            Meaning::Local(number) => {
                let local = &mut self.facts.locals[number as usize];
                for function in &mut self.functions[local.depth..] {
                    local.captured = true;
                    if !function.captures.contains(&number) {
                        function.captures.push(number);
                    }
                }
            }
            Meaning::Builtin(_) => {}
        }
    }

    fn changes_place(&self, meaning: Meaning) -> bool {
        matches!(meaning, Meaning::Builtin(index) if self.loader.library.builtins[index as usize].changes_place())
    }

    pub(super) fn needs_place(&mut self, name: &Name, blamed: Span) {
        let message = format!("`{}` changes a variable, so it is called with a dot on one", name.text);
        let help = format!("write `xs.{0}(…)` or `m.k[0].{0}(…)`", name.text);
        self.report(self.error(Code::Misplaced, message, blamed, "no variable to change").help(help));
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        let known = if self.loader.found.len() < SUGGESTIONS { usize::MAX } else { 0 };
        self.visible
            .iter()
            .take(known)
            .filter(|(_, meanings)| !meanings.is_empty())
            .map(|(name, _)| name.as_str())
    }

    fn unknown(&mut self, name: &Name) {
        if self.lacks_an_import {
            return;
        }
        let text = name.text.as_str();
        let error = self.error(Code::UnknownName, format!("there is no `{text}`"), name.span, "not defined");
        let before = self.source.text()[..name.span.range().start].trim_end_matches(' ');
        let near = (self.loader.found.len() < SUGGESTIONS).then(|| self.likely_meant(text)).flatten();
        let error = match near {
            _ if self.visible.contains_key(text) => {
                error.help("a variable can be used only below its `let`, up to the end of that block")
            }
            _ if before.ends_with("under") => {
                error.help(format!("a rule's name stands in quotes: \"{text}\""))
            }
            None if before.ends_with("//") => error.help("`//` divides; a comment starts with `#`"),
            None if before.ends_with('.') && !before.ends_with("..") => error.help(format!(
                "`x.{text}(…)` is `{text}(x, …)`; a function in a map is called as `(m.{text})(…)`"
            )),
            _ => error.suggest(near),
        };
        self.report(error);
    }

    fn likely_meant(&self, word: &str) -> Option<&str> {
        let builtins = self.loader.library.builtins.iter().map(|builtin| builtin.name);
        let foreign = FOREIGN.iter().flat_map(|(words, _)| words.iter().copied());
        let near = nearest(word, self.variables().chain(builtins).chain(foreign))?;
        let is_ours = self.visible.contains_key(near) || self.loader.library.find(near).is_some();
        let translated = FOREIGN.iter().find(|(words, _)| !is_ours && words.contains(&near));
        Some(translated.map_or(near, |(_, ours)| ours))
    }
}
