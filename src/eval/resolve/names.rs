//! Defines names and looks them up.

use std::sync::Arc;

use gardner_base::Code;

use super::globals::Global;
use super::{CURSOR, Declaration, Definition, Local, Purpose, Resolver, Symbol};
use crate::eval::Builtin;
use crate::source::Span;
use crate::syntax::ast::{Function, Name};

/// How many variables of one name a call looks past.
const SHADOWS: usize = 16;

impl Resolver<'_, '_> {
    pub(super) fn define(&mut self, name: &Name, declaration: Declaration) {
        let symbol = match self.blocks.last_mut() {
            Some(block) => {
                block.push(name.text.clone());
                let (span, depth) = (name.span, self.functions.len());
                let local = Local {
                    span,
                    declaration,
                    depth,
                    captured: false,
                    is_in_out: false,
                    changed: false,
                    changed_in_place: false,
                    last_read: 0,
                    last_change: None,
                    definition: None,
                    original: None,
                };
                self.resolution.locals.push(local);
                Symbol::Local(self.resolution.locals.len() as u32 - 1)
            }
            None => {
                let slot = match self.hoisted.get(&name.text) {
                    Some(&slot) if declaration == Declaration::Function => slot,
                    _ if declaration == Declaration::Lambda => self.function_slot(name, declaration),
                    _ => self.new_global(name.span, declaration),
                };
                self.defined.push((name.text.clone(), slot));
                Symbol::Global(slot)
            }
        };
        self.resolution.symbols.insert(name.span.start, symbol);
        self.make_visible(&name.text, symbol);
    }

    /// Records the function that a name has just been defined as.
    pub(super) fn describe(&mut self, name: &Name, statement: Span, function: &Function) {
        let definition = Some(Arc::new(Definition::new(self.source, statement, function)));
        match self.resolution.symbols[&name.span.start] {
            Symbol::Global(slot) => {
                let global = &mut self.loader.globals.slots[slot as usize];
                let earlier = std::mem::replace(&mut global.definition, definition);
                global.is_redefined = earlier.is_some_and(|it| {
                    Arc::ptr_eq(&it.statement.source, self.source) && it.statement.span != statement
                });
            }
            Symbol::Local(local) => self.resolution.locals[local as usize].definition = definition,
            Symbol::Builtin(_) => unreachable!("a definition makes a variable"),
        }
    }

    pub(super) fn new_global(&mut self, span: Span, declaration: Declaration) -> u32 {
        let slots = &mut self.loader.globals.slots;
        slots.push(Global::new(self.source.at(span), declaration));
        slots.len() as u32 - 1
    }

    /// The slot that is reserved for a function of this name, or else a new one.
    fn function_slot(&mut self, name: &Name, declaration: Declaration) -> u32 {
        let Some(slot) = self.reserved.remove(&name.text) else {
            return self.new_global(name.span, declaration);
        };
        let global = &mut self.loader.globals.slots[slot as usize];
        (global.place, global.declaration) = (self.source.at(name.span), declaration);
        slot
    }

    /// Reserves a slot for a function that a later entry of the REPL may define.
    fn await_function(&mut self, name: &Name) -> Symbol {
        let slot = self
            .reserved
            .get(&name.text)
            .copied()
            .unwrap_or_else(|| self.new_global(name.span, Declaration::Function));
        self.reserved.insert(name.text.clone(), slot);
        let warning =
            self.unknown_name(name).recast(Code::UnknownName, format!("there is no `{}` yet", name.text));
        self.warn(match warning.advice() {
            Some(_) => warning,
            None => warning.help("define it before you call this function"),
        });
        Symbol::Global(slot)
    }

    pub(super) fn make_visible(&mut self, name: &str, symbol: Symbol) {
        let symbols = self.visible.entry(name.into()).or_default();
        if symbols.last() != Some(&symbol) {
            symbols.push(symbol);
        }
    }

    /// Makes a top-level function visible from the start. One that an earlier entry of the REPL
    /// defined keeps its slot, so that its callers see the new definition.
    pub(super) fn hoist(&mut self, name: &Name, statement: Span, function: &Function) {
        let earlier = self.symbols_of(name).find_map(|symbol| match symbol {
            Symbol::Global(slot) if self.declaration(symbol) == Some(Declaration::Function) => Some(slot),
            _ => None,
        });
        if let Some(slot) = earlier.filter(|&slot| slot < self.loader.first_slot) {
            self.loader.globals.slots[slot as usize].place = self.source.at(name.span);
        }
        let slot = earlier.unwrap_or_else(|| self.function_slot(name, Declaration::Function));
        self.hoisted.insert(name.text.clone(), slot);
        self.make_visible(&name.text, Symbol::Global(slot));
        self.resolution.symbols.insert(name.span.start, Symbol::Global(slot));
        self.describe(name, statement, function);
    }

    pub(super) fn in_block(&mut self, resolve: impl FnOnce(&mut Self)) {
        self.blocks.push(Vec::new());
        resolve(self);
        for name in self.blocks.pop().unwrap_or_default() {
            self.visible.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// The variables of a name, innermost first.
    pub(super) fn symbols_of(&self, name: &Name) -> impl Iterator<Item = Symbol> {
        let symbols = self.qualified.get(&name.span.start).or_else(|| self.visible.get(&name.text));
        symbols.into_iter().flatten().rev().copied()
    }

    /// Whether this is `lib.name`, which has been reported already if it is unknown.
    fn is_qualified(&self, name: &Name) -> bool {
        self.qualified.contains_key(&name.span.start)
    }

    /// The built-in that a resolved call reaches, if no variable can take its place.
    pub(super) fn only_builtin(&self, callee: &Name) -> Option<&'static Builtin> {
        let &[Symbol::Builtin(index)] = &self.resolution.callees.get(&callee.span.start)?[..] else {
            return None;
        };
        Some(self.loader.library.builtins[index as usize])
    }

    /// Whether a resolved call changes the variable before its dot.
    pub(super) fn changes(&self, callee: &Name) -> bool {
        self.only_builtin(callee).is_some_and(Builtin::changes_place)
    }

    pub(super) fn names_a_function(&self, name: &Name) -> bool {
        let symbol = self.resolution.symbols.get(&name.span.start);
        symbol.is_some_and(|&symbol| {
            !matches!(self.declaration(symbol), Some(Declaration::Let | Declaration::Parameter))
        })
    }

    fn builtin(&self, name: &Name) -> Option<Symbol> {
        self.loader.library.find(&name.text).map(Symbol::Builtin)
    }

    fn declaration(&self, symbol: Symbol) -> Option<Declaration> {
        match symbol {
            Symbol::Global(slot) => Some(self.loader.globals.slots[slot as usize].declaration),
            Symbol::Local(local) => Some(self.resolution.locals[local as usize].declaration),
            Symbol::Builtin(_) => None,
        }
    }

    pub(super) fn read(&mut self, name: &Name) {
        if name.text == CURSOR {
            self.resolution.scope_at_cursor = Some(self.visible.clone());
        }
        let symbol = self.symbols_of(name).next().or_else(|| self.builtin(name));
        match symbol {
            Some(symbol) if self.is_alias(symbol) => self.misused_alias(name),
            Some(symbol) if self.changes_place(symbol) => self.needs_place(name, name.span),
            Some(symbol) => {
                self.resolution.symbols.insert(name.span.start, symbol);
                self.note_use(symbol);
                self.note_read(symbol, name.span);
            }
            None if self.is_qualified(name) => {}
            None => self.unknown(name),
        }
    }

    /// Resolves a name that is called, and says whether it is a built-in that changes a place.
    pub(super) fn callee(&mut self, name: &Name, after_dot: bool) -> bool {
        let is_function = |symbol: &Symbol| {
            matches!(self.declaration(*symbol), Some(Declaration::Function | Declaration::Lambda))
        };
        let builtin = self.builtin(name);
        // A call either changes a place or does not, so that cannot wait on what a variable holds.
        let changer = builtin.filter(|&builtin| self.changes_place(builtin));
        let hides = |symbol: Symbol| !after_dot || is_function(&symbol);
        let variables = || self.symbols_of(name).filter(|&symbol| !self.is_alias(symbol));
        let changer = changer.filter(|_| !variables().any(hides));
        let mut callees = Vec::from_iter(changer);
        if changer.is_none() {
            for symbol in variables().chain(builtin.filter(|&builtin| !self.changes_place(builtin))) {
                // Otherwise each definition in the REPL would keep the one before it alive.
                let is_lambda = |callee: &Symbol| self.declaration(*callee) == Some(Declaration::Lambda);
                if matches!(symbol, Symbol::Global(slot) if slot < self.loader.first_slot)
                    && callees.iter().any(is_lambda)
                {
                    continue;
                }
                let certain = matches!(self.declaration(symbol), Some(Declaration::Function) | None);
                callees.extend((certain || callees.len() < SHADOWS).then_some(symbol));
                if certain {
                    break;
                }
            }
        }
        let is_unknown = callees.is_empty() && !self.is_qualified(name);
        let innermost = self.symbols_of(name).next();
        match innermost {
            _ if !is_unknown => {}
            Some(_alias) => self.misused_alias(name),
            None if self.may_await_functions() => callees.push(self.await_function(name)),
            None => self.unknown(name),
        }
        for &callee in &callees {
            self.note_use(callee);
        }
        if let Some(&first) = callees.first() {
            self.note_read(first, name.span);
        }
        self.resolution.callees.insert(name.span.start, callees);
        changer.is_some()
    }

    /// Whether this is inside a function of a REPL entry, and not of a file that it imports.
    fn may_await_functions(&self) -> bool {
        self.loader.globals.purpose == Purpose::Prompt
            && self.functions.len() > 1
            && self.loader.importing.len() <= 1
    }

    /// Resolves the variable that an assignment or a call such as `push` changes.
    pub(super) fn change(&mut self, name: &Name, change: Span, in_place: bool) {
        let innermost = self.symbols_of(name).next();
        let symbol = match innermost {
            Some(symbol) if self.is_alias(symbol) => return self.misused_alias(name),
            Some(symbol) => symbol,
            None if self.is_qualified(name) => return,
            None => return self.unknown_variable(name),
        };
        self.resolution.symbols.insert(name.span.start, symbol);
        self.note_use(symbol);
        if let Symbol::Global(slot) = symbol {
            self.loader.globals.slots[slot as usize].changed = true;
        } else if let Symbol::Local(local) = symbol {
            let local = &mut self.resolution.locals[local as usize];
            // The next iteration of a loop sees the change too, if the variable is older than the loop.
            let mut loops = self.functions.last().into_iter().flat_map(|function| &function.loops);
            let outermost = loops.find(|open| open.start > local.span.start);
            let seen_from = outermost.map_or(change.end, |open| open.repeats_from);
            (local.changed, local.last_change) = (true, Some((change, seen_from)));
            local.changed_in_place |= in_place;
        }
    }

    pub(super) fn note_read(&mut self, symbol: Symbol, span: Span) {
        if let Symbol::Local(local) = symbol {
            self.resolution.locals[local as usize].last_read = span.start;
        }
    }

    /// Records that the innermost function uses a variable, which the functions between must pass on.
    fn note_use(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Global(slot) if self.functions.len() > 1 => {
                self.loader.globals.slots[slot as usize].shared = true;
                self.loader.globals.used.insert(slot);
            }
            Symbol::Local(number) => {
                let local = &mut self.resolution.locals[number as usize];
                for function in &mut self.functions[local.depth..] {
                    local.captured = true;
                    if !function.captures.contains(&number) {
                        function.captures.push(number);
                    }
                }
            }
            Symbol::Global(_) | Symbol::Builtin(_) => {}
        }
    }

    fn changes_place(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Builtin(index) if self.loader.library.builtins[index as usize].changes_place())
    }

    pub(super) fn needs_place(&mut self, name: &Name, blamed: Span) {
        let message = format!("`{}` changes a variable, so it must be called on one, with a dot", name.text);
        let help = format!("write `xs.{0}(…)` or `m.k[0].{0}(…)`", name.text);
        self.report(self.error(Code::Misplaced, message, blamed, "no variable to change").help(help));
    }
}
