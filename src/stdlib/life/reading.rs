//! Reads rules and patterns from literals, strings and files, and finds the rule files that they name.

use std::cell::RefCell;
use std::iter;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use gardner_base::limits::Limit;
use gardner_base::{Code, Fault};
use gardner_life::format::{Literal, Reader};
use gardner_life::rule::Notation;
use gardner_life::{Lookup, Pattern, Rule, RuleFiles};

use crate::eval::{Prepared, World, folder_of};
use crate::host;
use crate::source::{Diagnostic, Location, Result, Source, listed};
use crate::stdlib::files::warn;
use crate::syntax::ast::{Expr, ExprKind};
use crate::value::{Text, Value};

/// How many rule strings are remembered.
const REMEMBERED: usize = 256;

/// Rule strings that have been read, since a loop may give the same one many times.
#[derive(Default)]
struct Spellings(HashMap<String, Rc<Reading>>);

/// What a rule string gave. A file can change, so this holds only while its searches end the same way.
struct Reading {
    rule: Rule,
    searches: Vec<Search>,
}

/// The name of a rule file that was looked for, and the text that was found.
struct Search {
    file_name: String,
    /// How many files of that name were passed over.
    skip: usize,
    found: Option<Location>,
}

/// The rule files that the script has loaded, by the file name that their rule's name stands for.
#[derive(Clone, Default)]
pub(crate) struct Loaded(Arc<HashMap<String, Location>>);

impl Loaded {
    /// From now on the rule's name stands for this file, so that what is printed reads back.
    fn remember(rule: &Rule, file: Location, world: &mut World) {
        Arc::make_mut(&mut world.kept::<Loaded>().0).insert(format!("{}.rule", rule.name()), file);
    }
}

/// What a pattern is read with, besides its text.
#[derive(Clone, Copy, Default)]
pub(in crate::stdlib) struct Setting<'a> {
    /// A rule that overrides any that the text gives.
    pub under: Option<&'a Rule>,
    pub packed: Option<Packed<'a>>,
}

/// The archive that a pattern is in.
#[derive(Clone, Copy)]
pub(in crate::stdlib) struct Packed<'a> {
    /// The folder that the archive is in.
    pub beside: &'a Path,
    /// Finds a rule file in the archive by its name.
    pub rule_file: &'a dyn Fn(&str) -> Result<Option<Location>>,
}

/// Where the rule names in one text are looked for.
struct Folders<'a> {
    source: &'a Source,
    packed: Option<Packed<'a>>,
    world: &'a World,
    loaded: Loaded,
    searches: RefCell<Vec<Search>>,
}

impl<'a> Folders<'a> {
    fn around(text: &'a Location, world: &'a mut World) -> Folders<'a> {
        let loaded = world.kept::<Loaded>().clone();
        Folders { source: &text.source, packed: None, world, loaded, searches: RefCell::default() }
    }

    fn folders(&self, disk: &host::Disk) -> impl Iterator<Item = PathBuf> {
        let beside = self.packed.map_or_else(|| folder_of(self.source), |packed| packed.beside);
        iter::once(beside.to_owned()).chain(disk.files.rule_folders())
    }

    /// The file of some name that comes after `skip` others.
    fn file(&self, file_name: &str, mut skip: usize) -> Result<Option<Location>> {
        let mut is_wanted = || skip.checked_sub(1).map(|fewer| skip = fewer).is_none();
        if let Some(file) = self.packed.map_or(Ok(None), |packed| (packed.rule_file)(file_name))?
            && is_wanted()
        {
            return Ok(Some(file));
        }
        let Some(disk) = &self.world.disk else { return Ok(None) };
        let mut paths = self.folders(disk).map(|folder| folder.join(file_name));
        match paths.find(|path| disk.is_file(path) && is_wanted()) {
            Some(path) => Ok(Some(disk.source(path, Limit::File, &self.world.budget)?.whole())),
            None => Ok(self.loaded.0.get(file_name).filter(|_| is_wanted()).cloned()),
        }
    }

    fn finds_the_same(&self, Search { file_name, skip, found }: &Search) -> bool {
        self.file(file_name, *skip)
            .is_ok_and(|now| now.as_ref().map(Location::text) == found.as_ref().map(Location::text))
    }

    /// Where a missing file was looked for, in words.
    fn searched(&self, file_name: &str) -> String {
        let Some(disk) = &self.world.disk else {
            return format!("a script in a sandbox cannot look for {file_name}");
        };
        let shown = self.folders(disk).map(|folder| match folder.to_string_lossy().as_ref() {
            "" | "." => "the working folder".to_owned(),
            folder => format!("`{folder}`"),
        });
        let (shown, more) = (listed(shown, "or"), disk.files.rule_advice());
        format!("there is no {file_name} in {shown}; {more}")
    }
}

impl RuleFiles for Folders<'_> {
    fn find(&self, file_name: &str, skip: usize) -> Result<Lookup, Fault> {
        let found = self.file(file_name, skip).map_err(Diagnostic::into_fault)?;
        found.as_ref().map_or(Ok(()), Location::refuse_nul).map_err(Diagnostic::into_fault)?;
        let lookup = match &found {
            Some(file) => Lookup::Found { path: file.source.name().to_owned(), text: file.text().to_owned() },
            None => Lookup::Missing(Some(self.searched(file_name))),
        };
        self.searches.borrow_mut().push(Search { file_name: file_name.to_owned(), skip, found });
        Ok(lookup)
    }
}

/// The rule that a string spells or names.
pub(super) fn rule_of(text: &Text, world: &mut World) -> Result<Rule> {
    if let Some(known) = world.kept::<Spellings>().0.get(text.as_str()).cloned()
        && known.searches.iter().all(|search| Folders::around(&text.place(), world).finds_the_same(search))
    {
        return Ok(known.rule.clone());
    }
    read_rule(&text.place(), world)
}

fn read_rule(text: &Location, world: &mut World) -> Result<Rule> {
    let files = Folders::around(text, world);
    let rule = Rule::parse(text.text(), &files, &files.world.budget).map_err(within(text))?;
    let reading = Reading { rule: rule.clone(), searches: files.searches.take() };
    let Spellings(known) = world.kept();
    if known.len() == REMEMBERED {
        known.clear();
    }
    known.insert(text.text().to_owned(), Rc::new(reading));
    Ok(rule)
}

/// Reads one pattern or several, in one of the [`Reader`]'s ways.
fn read_patterns<T: AsRef<[Pattern]>>(
    text: &Location,
    Setting { under, packed }: Setting<'_>,
    world: &mut World,
    read: impl FnOnce(Reader<'_>, &mut Vec<Fault>) -> Result<T, Fault>,
) -> Result<T> {
    let (files, mut warnings) = (Folders { packed, ..Folders::around(text, world) }, Vec::new());
    let reader = Reader { under, files: &files, budget: &files.world.budget };
    let patterns = read(reader, &mut warnings).map_err(within(text))?;
    // A rule that came with the pattern cannot be found on the disk later.
    let searches = files.searches.take();
    for rule in patterns.as_ref().iter().rev().map(Pattern::rule) {
        let definition =
            rule.definition().map(|definition| Source::new(text.source.name(), definition).whole());
        let own =
            searches.iter().filter(|search| search.file_name.strip_suffix(".rule") == Some(rule.name()));
        let from_archive = || packed.and_then(|_| own.rev().find_map(|search| search.found.clone()));
        if let Some(file) = definition.or_else(from_archive) {
            Loaded::remember(rule, file, world);
        }
    }
    warn(warnings, text, world);
    Ok(patterns)
}

/// Reads a string that holds a pattern, or names one.
pub(super) fn read_pattern(text: &Location, under: Option<&Rule>, world: &mut World) -> Result<Pattern> {
    let read = |reader: Reader<'_>, warnings: &mut _| Ok([reader.text(text.text(), warnings)?]);
    read_patterns(text, Setting { under, packed: None }, world, read).map(|[pattern]| pattern)
}

fn within(text: &Location) -> impl Fn(Fault) -> Diagnostic {
    |fault| Diagnostic::from_fault(fault, text)
}

pub(in crate::stdlib) fn rule_literal(
    notation: &Notation,
    body: &Location,
    world: &mut World,
) -> Result<Prepared> {
    let files = Folders::around(body, world);
    Ok(Prepared::Value(
        notation.compile(body.text(), &files, &files.world.budget).map_err(within(body))?.into(),
    ))
}

pub(in crate::stdlib) fn pattern_literal(
    literal: Literal,
    under: Option<&Expr>,
    body: &Location,
    world: &mut World,
) -> Result<Prepared> {
    let mut warnings = Vec::new();
    let read =
        |literal: &Literal, body: &Location, under: Option<&Rule>, world: &mut World, warnings: &mut _| {
            let read = |reader: Reader<'_>, _: &mut _| Ok([literal.read(body.text(), reader, warnings)?]);
            read_patterns(body, Setting { under, packed: None }, world, read)
                .map(|[pattern]| Value::from(pattern))
        };
    if under.is_none() {
        let pattern = read(&literal, body, None, world, &mut warnings)?;
        warn(warnings, body, world);
        return Ok(Prepared::Value(pattern));
    }
    // A rule in quotes is checked now, but a name is left: the script may yet write or load its file.
    if let Some(Expr { kind: ExprKind::Text(_, Some(span)), .. }) = under
        && let Err(error) = read_rule(&body.source.at(*span), world)
        && error.kind() != Code::UnknownRule
    {
        return Err(error);
    }
    literal.check(body.text(), &world.budget, &mut warnings).map_err(within(body))?;
    warn(warnings, body, world);
    let body = body.clone();
    Ok(Prepared::Template(Arc::new(move |world, parts| {
        let rule = match &parts[0] {
            (Value::Rule(rule), _) => rule.clone(),
            (Value::Text(text), _) => rule_of(text, world)?,
            (other, place) => {
                return Err(other.mismatch("`under`", "a rule").label(place.clone(), other.introduced()));
            }
        };
        read(&literal, &body, Some(&rule), world, &mut Vec::new())
    })))
}

/// Reads the only pattern in a file of any format, or `all` of them. Its source is named by its path.
pub(in crate::stdlib) fn read_pattern_file(
    text: &Location,
    setting: Setting<'_>,
    all: bool,
    world: &mut World,
) -> Result<Vec<Value>> {
    let read = |reader: Reader<'_>, warnings: &mut _| match all {
        true => reader.all(text.text(), warnings),
        false => Ok(vec![reader.file(text.text(), warnings)?]),
    };
    Ok(read_patterns(text, setting, world, read)?.into_iter().map(Value::from).collect())
}

/// Reads the text of a `.rule` file.
pub(in crate::stdlib) fn read_rule_file(text: &Location, world: &mut World) -> Result<Value> {
    let files = Folders::around(text, world);
    let rule = Rule::from_file(text.text(), &files, &files.world.budget).map_err(within(text))?;
    Loaded::remember(&rule, text.clone(), world);
    Ok(rule.into())
}
