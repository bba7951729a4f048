//! Rules that go by a name: common ones, those built in, and those kept in `.rule` files.

use std::sync::OnceLock;

use super::notation::EXAMPLES;
use super::{Law, Rule, file};
use crate::code::Code;
use crate::life::text::{Piece, nearest, plain};
use crate::{Budget, Fault};

/// Finds `.rule` files for an engine that reads no files itself.
pub(crate) trait RuleFiles {
    /// Looks for the file of this name, which holds no folder.
    fn find(&self, file_name: &str) -> Result<Lookup, Fault>;
}

/// What came of looking for a rule file.
pub(crate) enum Lookup {
    Found {
        path: String,
        text: String,
    },
    /// Where the search went, in words, if there was anywhere to search.
    Missing(Option<String>),
}

/// Finds no rule files.
pub(crate) struct NoFiles;

impl RuleFiles for NoFiles {
    fn find(&self, _: &str) -> Result<Lookup, Fault> {
        Ok(Lookup::Missing(None))
    }
}

/// Names that no file can take over.
const CONWAY: [&str; 5] = ["Life", "Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"];

const COMMON: [(&str, &str); 24] = [
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Day and Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("LongLife", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
];

const BUILT_IN: [(&str, &str); 2] =
    [("LifeHistory", include_str!("LifeHistory.rule")), ("WireWorld", include_str!("WireWorld.rule"))];

/// Automata that Golly has as programs of their own, with no table to read.
const VON_NEUMANN: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

/// The rule of this name. A file comes before a rule that is built in, as in Golly.
pub(super) fn law(name: &str, files: &dyn RuleFiles, budget: &Budget) -> Result<Law, Fault> {
    let wanted = plain(name);
    if CONWAY.iter().any(|known| plain(known) == wanted) {
        return Ok(Rule::life().0.law.clone());
    }
    let searched = match in_file(name, files, budget)? {
        Ok(law) => return Ok(law),
        Err(searched) => searched,
    };
    if let Some((_, spelling)) = COMMON.iter().find(|(known, _)| plain(known) == wanted) {
        return Ok(spelling.parse::<Rule>()?.0.law.clone());
    }
    if let Some(index) = BUILT_IN.iter().position(|(known, _)| plain(known) == wanted) {
        static COMPILED: [OnceLock<Result<Law, Fault>>; 2] = [const { OnceLock::new() }; 2];
        return COMPILED[index].get_or_init(|| file::read(BUILT_IN[index].1, &Budget::default())).clone();
    }
    if VON_NEUMANN.iter().any(|known| plain(known) == wanted) {
        let message = format!("`{name}` is one of the von Neumann automata that only Golly has built in");
        return Err(Fault::new(Code::UnknownRule, message)
            .help(format!("it would run from a rule table, in a file called {name}.rule")));
    }
    Err(unknown(name, searched))
}

/// The rule in the file of this name, or else where it was looked for.
pub(super) fn in_file(
    name: &str,
    files: &dyn RuleFiles,
    budget: &Budget,
) -> Result<Result<Law, Option<String>>, Fault> {
    if !name.chars().all(file::suits_a_name) {
        return Ok(Err(None));
    }
    match files.find(&format!("{name}.rule"))? {
        Lookup::Missing(searched) => Ok(Err(searched)),
        Lookup::Found { path, text } => {
            let law = file::read(&text, budget).map_err(|fault| fault.within(&path, &text))?;
            // Whatever the file calls itself, this is the name that finds it again.
            Ok(Ok(Law { spelling: name.to_owned(), ..law }))
        }
    }
}

/// Rewords the fault for a rule such as `B3/S23History` or `LifeSuper`, which is no slip of the pen.
pub(super) fn unsupported_family(text: &str, mut fault: Fault) -> Fault {
    let name = Piece::whole(text).before(':').trim();
    let is_blamed = fault.range().is_some_and(|range| range.start < name.range().end);
    let lower = name.to_ascii_lowercase();
    let family = ["History", "Super", "Investigator"]
        .into_iter()
        .find(|family| is_blamed && lower.ends_with(&family.to_ascii_lowercase()));
    let Some(family) = family else { return fault };
    let message = match family {
        "History" => {
            "`History` rules other than `LifeHistory` are not supported without a rule file".to_owned()
        }
        _ => format!("`{family}` rules are not supported without a rule file"),
    };
    match fault.kind() {
        // Its help says where the file was looked for.
        Code::UnknownRule => fault.0.message = message,
        Code::BadRule => {
            fault = Fault::new(fault.kind(), message)
                .mark(name.range(), "this rule")
                .help("name the rule's `.rule` file here, or `LifeHistory`, which is built in");
        }
        _ => {}
    }
    fault
}

fn unknown(name: &str, searched: Option<String>) -> Fault {
    let known = CONWAY.into_iter().chain(COMMON.into_iter().chain(BUILT_IN).map(|(known, _)| known));
    let guess = nearest(name, known).map(|known| format!("did you mean `{known}`?\n")).unwrap_or_default();
    Fault::new(Code::UnknownRule, format!("there is no rule called `{name}`"))
        .help(guess + searched.as_deref().unwrap_or(EXAMPLES))
}
