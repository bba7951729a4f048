//! Rules that go by a name: common ones, those built in, and those kept in `.rule` files.

use std::sync::{Arc, OnceLock};

use gardner_base::wording::nearest;
use gardner_base::{Budget, Code, Fault};

use super::aliases::{ALIASES, CONWAY};
use super::overlay::Overlay;
use super::syntax::EXAMPLES;
use super::von_neumann::Variant;
use super::{Automaton, Rule, file};
use crate::text::same_name;

/// Finds `.rule` files for an engine that reads no files itself.
pub trait RuleFiles {
    /// Looks for a file of this name, which holds no folder. The first `skip` such files do not count.
    fn find(&self, file_name: &str, skip: usize) -> Result<Lookup, Fault>;
}

/// What came of looking for a rule file.
pub enum Lookup {
    /// The rule's file.
    Found {
        /// Where it is, for messages.
        path: String,
        /// What it holds.
        text: String,
    },
    /// Where the search went, in words, if there was anywhere to search.
    Missing(Option<String>),
}

/// Finds no rule files.
pub struct NoFiles;

impl RuleFiles for NoFiles {
    fn find(&self, _: &str, _: usize) -> Result<Lookup, Fault> {
        Ok(Lookup::Missing(None))
    }
}

/// The rule of this name. As in Golly, a file wins over a built-in rule other than Life.
pub(super) fn compile(name: &str, files: &dyn RuleFiles, budget: &Budget) -> Result<Automaton, Fault> {
    if CONWAY.iter().any(|known| same_name(known, name)) {
        return Ok(Rule::life().0.automaton.clone());
    }
    let searched = match in_file(name, files, budget)? {
        Ok(automaton) => return Ok(automaton),
        Err(searched) => searched,
    };
    if let Some((_, spelling)) = ALIASES.iter().find(|(known, _)| same_name(known, name)) {
        Ok(spelling.parse::<Rule>()?.0.automaton.clone())
    } else if let Some(variant) = Variant::ALL.into_iter().find(|variant| same_name(variant.name(), name)) {
        Ok(variant.compile())
    } else if same_name("WireWorld", name) {
        static WIREWORLD: OnceLock<Automaton> = OnceLock::new();
        let read = || file::read(include_str!("WireWorld.rule"), &Budget::default()).ok().flatten();
        Ok(WIREWORLD.get_or_init(|| read().expect("the built-in table is valid")).clone())
    } else {
        Err(unknown(name, searched))
    }
}

/// A rule such as `B36/S23History`: the file of that whole name, or else the overlay on its base rule.
pub(super) fn with_overlay(
    name: &str,
    overlay: Overlay,
    base: impl FnOnce() -> Result<Automaton, Fault>,
    files: &dyn RuleFiles,
    budget: &Budget,
) -> Result<Automaton, Fault> {
    let searched = match in_file(name, files, budget)? {
        Ok(automaton) => return Ok(automaton),
        Err(searched) => searched,
    };
    match base() {
        Err(fault) if fault.kind() == Code::UnknownRule => Err(unknown(name, searched)),
        base => overlay.apply(base?, budget),
    }
}

/// The rule in the file of some name, or else where that was looked for, in words.
type InFile = Result<Automaton, Option<String>>;

pub(super) fn in_file(name: &str, files: &dyn RuleFiles, budget: &Budget) -> Result<InFile, Fault> {
    if !name.chars().all(file::suits_a_name) {
        return Ok(Err(None));
    }
    match files.find(&format!("{name}.rule"), 0)? {
        Lookup::Missing(searched) => Ok(Err(searched)),
        Lookup::Found { path, text } => {
            read_file(name, &text, files, budget).map(Ok).map_err(|fault| fault.within(&path, &text))
        }
    }
}

/// The rule in a file that goes by this name.
///
/// A file without transitions only gives colours, to the rule that the name would mean without it.
pub(super) fn read_file(
    name: &str,
    text: &str,
    files: &dyn RuleFiles,
    budget: &Budget,
) -> Result<Automaton, Fault> {
    let (mut table, mut others) = (file::read(text, budget)?, Vec::new());
    while table.is_none()
        && let Lookup::Found { path, text } = files.find(&format!("{name}.rule"), others.len())?
    {
        table = file::read(&text, budget).map_err(|fault| fault.within(&path, &text))?;
        others.push(text);
    }
    let built_in = || Some(Rule::parse(name, &NoFiles, budget).ok()?.0.automaton.clone());
    let automaton = match table {
        // Whatever the file calls itself, this is the name that finds it again.
        Some(table) => Automaton {
            spelling: name.to_owned(),
            base: base_of(name, &table, budget),
            file: Some(others.last().map_or(text, String::as_str).into()),
            ..table
        },
        None => built_in().ok_or_else(|| file::lacks_transitions(text))?,
    };
    let colours = |text: &str| file::palette(text, automaton.kernel.states());
    let mut palette = colours(text).or_else(|| others.iter().find_map(|text| colours(text)));
    // As in Golly, `Worm-1040512` may take its colours from `Worm-shared.rule`.
    if palette.is_none()
        && let Some((family, _)) = name.rsplit_once('-')
        && let Lookup::Found { text, .. } = files.find(&format!("{family}-shared.rule"), 0)?
    {
        palette = colours(&text);
    }
    Ok(Automaton { palette: palette.map(Arc::new), ..automaton })
}

/// The base of a History or Super rule that comes as a table, as `LifeHistory.rule` did before Golly 4.
fn base_of(name: &str, table: &Automaton, budget: &Budget) -> Option<Arc<Automaton>> {
    let base = Overlay::strip(name, table.kernel.states())?;
    Some(Arc::new(
        Rule::parse(base, &NoFiles, budget).ok().filter(|base| base.states() == 2)?.0.automaton.clone(),
    ))
}

/// The name of a built-in rule that another is close to.
pub(crate) fn nearest_name(name: &str) -> Option<&'static str> {
    let tables = ["WireWorld", "LifeHistory", "LifeSuper", "LifeInvestigator"];
    let known = CONWAY.into_iter().chain(ALIASES.iter().map(|(known, _)| *known));
    nearest(name, known.chain(tables).chain(Variant::ALL.map(Variant::name)))
}

fn unknown(name: &str, searched: Option<String>) -> Fault {
    let guess = nearest_name(name).map(|known| format!("did you mean `{known}`?\n")).unwrap_or_default();
    Fault::new(Code::UnknownRule, format!("there is no rule called `{name}`"))
        .help(guess + searched.as_deref().unwrap_or(EXAMPLES))
}
