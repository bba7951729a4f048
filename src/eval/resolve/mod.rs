//! Works out what every name means, reads imports and literals, and finds the errors that need no run.

mod arguments;
mod definition;
mod globals;
mod import;
mod in_out;
mod lost_changes;
mod names;
mod python_habits;
mod release;
#[cfg(test)]
mod tests;
mod unknown;
mod unused_values;
mod walk;

use std::path::PathBuf;
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;
use gardner_base::Code;

pub(crate) use self::definition::Definition;
use self::globals::Sources;
pub(crate) use self::globals::{Declaration, Global, Globals, Purpose, Symbol, Visible};
pub(crate) use self::in_out::Lending;
pub(crate) use self::release::Usage;
use super::{Library, Prepared, World};
use crate::source::{Diagnostic, Location, Source, Span};
use crate::syntax::{self, ast};

/// A name that an editor puts at the cursor, to learn what is in scope there.
pub(crate) const CURSOR: &str = "__cursor__";

/// A script and what has been found out about it.
pub(crate) struct Module {
    pub source: Arc<Source>,
    pub script: ast::Block,
    pub resolution: Resolution,
}

impl Module {
    /// The files that this one is the first to import, each with the location of its path.
    pub fn imports(&self) -> impl Iterator<Item = (Location, &Module)> {
        self.script.statements.iter().filter_map(|statement| match statement.kind {
            ast::StatementKind::Import { span, .. } => {
                Some((self.source.at(span), &self.resolution.imports.get(&span.start)?.0))
            }
            _ => None,
        })
    }

    /// This module, and then all that it leads to.
    pub fn with_imports(&self) -> Vec<&Module> {
        [self].into_iter().chain(self.imports().flat_map(|(_, module)| module.with_imports())).collect()
    }
}

/// Each table is keyed by the byte at which the name, function, literal body or path starts.
#[derive(Default)]
pub(crate) struct Resolution {
    /// For a name that is defined, read or changed.
    pub symbols: HashMap<u32, Symbol>,
    /// For a name that is called: what to try, innermost first, since a call looks past other values.
    pub callees: HashMap<u32, Vec<Symbol>>,
    /// For a name that is called after a place and a dot, if the function may want that place with `&`.
    pub receivers: HashMap<u32, Lending>,
    /// For a function: the locals that it takes from the functions around it.
    pub captures: HashMap<u32, Vec<u32>>,
    pub literals: HashMap<u32, Prepared>,
    /// For a file's first import: the file, and the slot to set when it has run.
    pub imports: HashMap<u32, (Module, u32)>,
    pub locals: Vec<Local>,
    /// The names that are in scope where [`CURSOR`] is read.
    pub scope_at_cursor: Option<Visible>,
}

pub(crate) struct Local {
    /// Its name where it was defined.
    pub span: Span,
    pub declaration: Declaration,
    /// How many functions its definition is inside.
    depth: usize,
    captured: bool,
    /// Whether it is a `&` parameter.
    is_in_out: bool,
    pub changed: bool,
    /// Whether it is changed as a collection is: through an item, a field or a call such as `push`.
    changed_in_place: bool,
    /// The byte of the last read.
    last_read: u32,
    /// The last change, and the byte after which a read would see it.
    last_change: Option<(Span, u32)>,
    pub definition: Option<Arc<Definition>>,
    /// The variable, item or field that its `let` copied.
    original: Option<Span>,
}

impl Local {
    /// Whether closures must share the variable. One that never changes can simply be copied into them.
    pub fn is_shared(&self) -> bool {
        self.captured && self.changed
    }
}

/// What resolving a script and its imports works with.
pub(super) struct Loader<'a> {
    library: &'a Library,
    world: &'a mut World,
    globals: &'a mut Globals,
    /// The files whose imports are being read, outermost first.
    importing: Vec<(PathBuf, String)>,
    /// The slots before this one were made by earlier scripts.
    first_slot: u32,
    found: Vec<Diagnostic>,
}

/// Parses and resolves a script, adding its top-level names to `globals`. It gives a module even if
/// there are errors, unless one is a syntax error or the budget has run out.
pub(super) fn resolve(
    source: &Arc<Source>,
    library: &Library,
    world: &mut World,
    globals: &mut Globals,
) -> (Option<Module>, Vec<Diagnostic>) {
    match syntax::parse_within(source, &world.budget) {
        Ok(script) => resolve_parsed(source, script, library, world, globals),
        Err(error) => (None, vec![error]),
    }
}

pub(super) fn resolve_parsed(
    source: &Arc<Source>,
    mut script: ast::Block,
    library: &Library,
    world: &mut World,
    globals: &mut Globals,
) -> (Option<Module>, Vec<Diagnostic>) {
    if globals.purpose == Purpose::Run {
        script.remove_tests();
    }
    let identity = |disk: &crate::host::Disk| (disk.identity(source.name()), source.name().to_owned());
    let importing = world.disk.iter().filter(|_| import::has_imports(&script)).map(identity).collect();
    let (visible, awaited) = (std::mem::take(&mut globals.visible), std::mem::take(&mut globals.awaited));
    let first_slot = globals.slots.len() as u32;
    let mut loader = Loader { library, world, globals, importing, first_slot, found: Vec::new() };
    let mut resolver = Resolver::new(&mut loader, source, visible, awaited);
    resolver.script(&mut script);
    let Resolver { resolution, visible, reserved, .. } = resolver;
    (loader.globals.visible, loader.globals.awaited) = (visible, reserved);
    let module = Module { source: Arc::clone(source), script, resolution };
    if loader.globals.purpose == Purpose::Check {
        for module in module.with_imports() {
            loader.found.extend(arguments::check(module, library, loader.globals));
        }
    }
    match loader.world.budget.check() {
        Ok(()) => (Some(module), loader.found),
        Err(stop) => {
            (None, vec![Diagnostic::from(stop).label(source.at(0..0usize), "while reading this script")])
        }
    }
}

/// Resolves one module.
struct Resolver<'a, 'b> {
    loader: &'a mut Loader<'b>,
    source: &'a Arc<Source>,
    resolution: Resolution,
    visible: Visible,
    /// The names that each open block has added. None is open at the top level.
    blocks: Vec<Vec<CompactString>>,
    /// The top level, then each function that is open.
    functions: Vec<OpenFunction>,
    /// The slots of the top-level functions, which are visible from the start.
    hoisted: HashMap<CompactString, u32>,
    /// The top-level names that this module defines, in order.
    defined: Vec<(CompactString, u32)>,
    /// The slots that functions of these names must take, since code from an earlier entry of the REPL calls them.
    reserved: HashMap<CompactString, u32>,
    /// For each name that an import has brought in: that file's `finished` slot, and where it is imported.
    imported: HashMap<CompactString, (u32, Span)>,
    /// The files that this module imports, directly or not.
    sources: Sources,
    /// The symbols of each `lib.name`, by the byte at which `name` starts.
    qualified: HashMap<u32, Vec<Symbol>>,
    /// The name of each test so far.
    tests: HashMap<CompactString, Span>,
    /// Whether an import could not be read, and so any unknown name may be one of its own.
    lacks_an_import: bool,
}

#[derive(Default)]
struct OpenFunction {
    captures: Vec<u32>,
    /// Outermost first.
    loops: Vec<OpenLoop>,
    /// Whether `break` has a loop to leave.
    in_loop: bool,
}

struct OpenLoop {
    start: u32,
    /// The start of the part that runs on every iteration.
    repeats_from: u32,
}

impl<'a, 'b> Resolver<'a, 'b> {
    fn new(
        loader: &'a mut Loader<'b>,
        source: &'a Arc<Source>,
        visible: Visible,
        reserved: HashMap<CompactString, u32>,
    ) -> Self {
        Resolver {
            loader,
            source,
            resolution: Resolution::default(),
            visible,
            blocks: Vec::new(),
            functions: vec![OpenFunction::default()],
            hoisted: HashMap::default(),
            defined: Vec::new(),
            reserved,
            imported: HashMap::default(),
            sources: Sources::default(),
            qualified: HashMap::default(),
            tests: HashMap::default(),
            lacks_an_import: false,
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.loader.found.push(diagnostic);
    }

    fn error(&self, code: Code, message: impl Into<String>, span: Span, label: &str) -> Diagnostic {
        Diagnostic::new(code, message).label(self.source.at(span), label)
    }

    fn open_function(&mut self) -> &mut OpenFunction {
        self.functions.last_mut().expect("the top level is always open")
    }
}
