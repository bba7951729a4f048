//! Reads rules and patterns from literals, strings and files, and finds the rule files that they name.

use std::cell::Cell;
use std::iter;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;

use crate::code::Code;
use crate::eval::{Prepared, World, folder_of};
use crate::life::format::{self, Reader};
use crate::life::{Lookup, Pattern, Rule, RuleFiles};
use crate::limits::Limit;
use crate::source::{Diagnostic, Location, Result, listed};
use crate::syntax::ast::{Expr, ExprKind};
use crate::value::{Text, Value};
use crate::{Fault, host};

/// How many rule strings are remembered.
const REMEMBERED: usize = 256;

/// Rule strings that have been read, since a loop may give the same one many times.
#[derive(Default)]
struct Spellings(HashMap<String, Rc<Reading>>);

/// What a rule string gave. A file can change, so this holds only while a search for it ends the same way.
struct Reading {
    rule: Rule,
    search: Option<Search>,
}

/// The name of a rule file that was looked for, and the text that was found.
struct Search {
    file_name: String,
    found: Option<Location>,
}

/// The rule files that the script has loaded, by the file name that their rule's name stands for.
#[derive(Clone, Default)]
struct Loaded(Rc<HashMap<String, Location>>);

/// Where the rule names in one text are looked for.
struct Folders<'a> {
    beside: &'a Path,
    world: &'a World,
    loaded: Loaded,
    last_search: Cell<Option<Search>>,
}

impl<'a> Folders<'a> {
    fn around(text: &'a Location, world: &'a mut World) -> Folders<'a> {
        let loaded = world.kept::<Loaded>().clone();
        Folders { beside: folder_of(&text.source), world, loaded, last_search: Cell::new(None) }
    }

    fn folders(&self, disk: &host::Disk) -> impl Iterator<Item = PathBuf> {
        iter::once(self.beside.to_owned()).chain(disk.rule_folders())
    }

    fn file(&self, file_name: &str) -> Result<Option<Location>> {
        let Some(disk) = &self.world.disk else { return Ok(None) };
        match self.folders(disk).map(|folder| folder.join(file_name)).find(|path| disk.is_file(path)) {
            Some(path) => Ok(Some(disk.source(path, Limit::File, &self.world.budget)?.whole())),
            None => Ok(self.loaded.0.get(file_name).cloned()),
        }
    }

    fn finds_the_same(&self, Search { file_name, found }: &Search) -> bool {
        self.file(file_name)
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
        let (shown, more) = (listed(shown, "or"), "the variable GARDNER_RULES lists more folders to look in");
        format!("there is no {file_name} in {shown}; {more}")
    }
}

impl RuleFiles for Folders<'_> {
    fn find(&self, file_name: &str) -> Result<Lookup, Fault> {
        let found = self.file(file_name).map_err(Diagnostic::into_fault)?;
        let lookup = match &found {
            Some(file) => Lookup::Found { path: file.source.name().to_owned(), text: file.text().to_owned() },
            None => Lookup::Missing(Some(self.searched(file_name))),
        };
        self.last_search.set(Some(Search { file_name: file_name.to_owned(), found }));
        Ok(lookup)
    }
}

/// The rule that a string spells or names.
pub(super) fn rule_of(text: &Text, world: &mut World) -> Result<Rule> {
    if let Some(known) = world.kept::<Spellings>().0.get(text.as_str()).cloned()
        && known
            .search
            .as_ref()
            .is_none_or(|search| Folders::around(&text.place(), world).finds_the_same(search))
    {
        return Ok(known.rule.clone());
    }
    read_rule(&text.place(), world)
}

fn read_rule(text: &Location, world: &mut World) -> Result<Rule> {
    let files = Folders::around(text, world);
    let rule = Rule::parse(text.text(), &files, &files.world.budget).map_err(within(text))?;
    let reading = Reading { rule: rule.clone(), search: files.last_search.take() };
    let Spellings(known) = world.kept();
    if known.len() == REMEMBERED {
        known.clear();
    }
    known.insert(text.text().to_owned(), Rc::new(reading));
    Ok(rule)
}

/// Reads a pattern in one of the [`Reader`]'s ways.
pub(super) fn read_pattern(
    text: &Location,
    under: Option<&Rule>,
    world: &mut World,
    read: impl FnOnce(Reader<'_>, &str) -> Result<Pattern, Fault>,
) -> Result<Pattern> {
    let files = Folders::around(text, world);
    read(Reader { under, files: &files, budget: &files.world.budget }, text.text()).map_err(within(text))
}

fn within(text: &Location) -> impl Fn(Fault) -> Diagnostic {
    |fault| Diagnostic::from_fault(fault, text)
}

pub(in crate::stdlib) fn rule_literal(body: &Location, world: &mut World) -> Result<Prepared> {
    Ok(Prepared::Value(read_rule(body, world)?.into()))
}

pub(in crate::stdlib) fn pattern_literal(
    under: Option<&Expr>,
    body: &Location,
    world: &mut World,
) -> Result<Prepared> {
    let read = |body: &Location, under: Option<&Rule>, world: &mut World| {
        read_pattern(body, under, world, |reader, body| reader.literal(body)).map(Value::from)
    };
    if under.is_none() {
        return read(body, None, world).map(Prepared::Value);
    }
    // A rule in quotes is checked now, but a name is left: the script may yet write or load its file.
    if let Some(Expr { kind: ExprKind::Text(_, Some(span)), .. }) = under
        && let Err(error) = read_rule(&body.source.at(*span), world)
        && error.kind() != Code::UnknownRule
    {
        return Err(error);
    }
    format::check_literal(body.text(), &world.budget).map_err(within(body))?;
    let body = body.clone();
    Ok(Prepared::Template(Rc::new(move |world, parts| {
        let rule = match &parts[0] {
            (Value::Rule(rule), _) => rule.clone(),
            (Value::Text(text), _) => rule_of(text, world)?,
            (other, place) => {
                return Err(other.mismatch("`under`", "a rule").label(place.clone(), other.introduced()));
            }
        };
        read(&body, Some(&rule), world)
    })))
}

/// Reads the text of a pattern file, in any format. Its source is named by its path.
pub(in crate::stdlib) fn read_pattern_file(text: &Location, world: &mut World) -> Result<Value> {
    read_pattern(text, None, world, |reader, text| reader.file(text)).map(Value::from)
}

/// Reads the text of a `.rule` file. From then on its name stands for it, so that what is printed reads back.
pub(in crate::stdlib) fn read_rule_file(text: &Location, world: &mut World) -> Result<Value> {
    let rule = Rule::from_file(text.text(), &world.budget).map_err(within(text))?;
    Rc::make_mut(&mut world.kept::<Loaded>().0).insert(format!("{rule}.rule"), text.clone());
    Ok(rule.into())
}
