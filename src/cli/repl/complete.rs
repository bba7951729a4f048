//! What Tab offers: commands, names, fields, named arguments and paths.

use std::fs;
use std::sync::Arc;

use super::brackets::Brackets;
use super::commands::COMMANDS;
use crate::editor::completion::optional;
use crate::eval::resolve::Definition;
use crate::eval::{Builtin, Interpreter, Parameter};
use crate::stdlib::LIBRARY;
use crate::syntax::{self, KEYWORDS, Token};
use crate::value::Value;

/// A larger map is data, whose keys are not worth listing.
const FIELDS: usize = 1000;

/// The types that the function or the literal of the same name makes.
const CONSTRUCTORS: [&str; 8] = ["board", "float", "int", "list", "pattern", "rule", "set", "timeline"];

/// The words that a path can follow.
const PATH_TAKERS: [&str; 6] = ["files", "import", "load", "read", "save", "write"];

/// The names that earlier entries have defined.
#[derive(Default)]
pub(super) struct Scope {
    variables: Vec<Variable>,
    /// Each import's alias, with the names behind it.
    aliases: Vec<(String, Vec<String>)>,
}

struct Variable {
    name: String,
    value: Value,
    definition: Option<Arc<Definition>>,
}

/// What Tab does: as [`complete`], but where there is nothing to complete it types itself.
///
/// A terminal without bracketed paste sends a pasted tab as that key, and `10<Tab>20` must not become `1020`.
pub(super) fn complete_or_type_tab(typed: &str, scope: &Scope) -> (usize, Vec<String>) {
    let (start, candidates) = complete(typed, scope);
    let is_in_columns = typed.trim_end_matches(|c: char| !c.is_whitespace()).ends_with('\t');
    // One more letter shows what the cursor is in.
    let token = syntax::tokens(&format!("{typed}x")).pop().map(|(token, _)| token);
    let is_in_prose = !typed.starts_with(':') && matches!(token, Some(Token::Body | Token::Comment));
    if is_in_columns || is_in_prose || candidates.iter().all(|candidate| *candidate == typed[start..]) {
        return (typed.len(), vec!["\t".to_owned()]);
    }
    (start, candidates)
}

/// For the text before the cursor: where the thing being typed starts, and what it could be, the likeliest first.
fn complete(typed: &str, scope: &Scope) -> (usize, Vec<String>) {
    if let Some(start) = path_start(typed) {
        let name = typed[start..].rfind('/').map_or(start, |slash| start + slash + 1);
        return (
            name,
            matching(&typed[name..], entries_of(&typed[start..name], typed[name..].starts_with('.'))),
        );
    }
    if typed.starts_with(':') && !typed.contains(' ') {
        return (0, matching(typed, COMMANDS.map(|(command, ..)| command)));
    }
    let (before, word) = split_word(typed);
    let candidates = match before.strip_suffix('.').filter(|owner| !owner.ends_with('.')) {
        Some(owner) => scope.after_dot(owner.trim_end(), word),
        None if before.starts_with(":edit") => matching(word, scope.functions()),
        None => scope.names(before, word),
    };
    (before.len(), candidates)
}

pub(super) fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// What comes before the word that ends a text, and that word.
fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_word_part).len())
}

/// The candidates that start with a word, sorted.
fn matching(word: &str, candidates: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    let mut found: Vec<String> =
        candidates.into_iter().map(Into::into).filter(|it| it.starts_with(word)).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// Where a path starts, if the cursor is in one: after a file command, or in an open string that seems to be a path.
fn path_start(typed: &str) -> Option<usize> {
    if let Some(path) = typed.strip_prefix(":load ").or_else(|| typed.strip_prefix(":save ")) {
        return Some(typed.len() - path.trim_start_matches([' ', '"', '\'']).len());
    }
    let brackets = Brackets::of(typed);
    let quote = typed.rfind(['"', '\'']).filter(|_| brackets.in_string)?;
    let callee = split_word(typed[..brackets.open.last().copied().unwrap_or(quote)].trim_end()).1;
    (PATH_TAKERS.contains(&callee) || typed[quote..].contains('/')).then_some(quote + 1)
}

fn entries_of(folder: &str, hidden: bool) -> Vec<String> {
    let entries = fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
    let name = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok().filter(|name| hidden || !name.starts_with('.'))?;
        Some(if entry.path().is_dir() { name + "/" } else { name })
    };
    entries.filter_map(name).collect()
}

fn builtins(keep: impl Fn(&Builtin) -> bool) -> impl Iterator<Item = &'static str> {
    LIBRARY.builtins.iter().filter(move |builtin| keep(builtin)).map(|builtin| builtin.name)
}

impl Scope {
    pub fn of(interpreter: &Interpreter) -> Scope {
        let variable = |(name, value): (&str, &Value)| Variable {
            name: name.to_owned(),
            value: value.clone(),
            definition: interpreter.definition(name).cloned(),
        };
        Scope { variables: interpreter.variables().map(variable).collect(), aliases: interpreter.aliases() }
    }

    /// The parameters of the function that a name calls.
    pub fn parameters(&self, name: &str) -> Option<&[Parameter]> {
        match self.variable(name).filter(|variable| matches!(variable.value, Value::Function(_))) {
            Some(function) => Some(&function.definition.as_ref()?.parameters),
            None => Some(LIBRARY.builtins[LIBRARY.find(name)? as usize].parameters),
        }
    }

    fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    fn functions(&self) -> impl Iterator<Item = &str> {
        let functions = self.variables.iter().filter(|variable| matches!(variable.value, Value::Function(_)));
        functions.map(|function| function.name.as_str())
    }

    /// Named arguments and variables or, if no named argument fits, every name that starts with the word.
    fn names(&self, before: &str, word: &str) -> Vec<String> {
        let own = self
            .variables
            .iter()
            .map(|variable| &variable.name)
            .chain(self.aliases.iter().map(|(name, _)| name));
        let own = own.map(String::as_str);
        let arguments = matching(word, self.named_arguments(before).unwrap_or_default());
        if !arguments.is_empty() || word.is_empty() {
            return [arguments, matching(word, own.filter(|_| !word.is_empty()))].concat();
        }
        let others = builtins(|_| true).chain(KEYWORDS).chain(["quit", "test", "under"]);
        matching(word, own.map(str::to_owned).chain(others.map(str::to_owned)))
    }

    /// At the start of an argument, the optional parameters that the call has not named yet.
    fn named_arguments(&self, before: &str) -> Option<Vec<String>> {
        let open = *Brackets::of(before).open.last().filter(|_| before.trim_end().ends_with(['(', ',']))?;
        let (owner, callee) = split_word(before[..=open].strip_suffix('(')?);
        let parameters = self.parameters(callee)?;
        let is_first = !owner.ends_with('.') && before[open + 1..].trim().is_empty();
        if is_first && parameters.first().is_some_and(Parameter::is_required) {
            return None;
        }
        let given = || before[open..].split(['(', ',']).filter_map(|argument| argument.split_once(':'));
        let unused = optional(parameters).filter(|&name| given().all(|(other, _)| other.trim() != name));
        Some(unused.map(|name| format!("{name}: ")).collect())
    }

    /// The first of these in which the word fits anything: fields, functions that take the owner's type, any function.
    fn after_dot(&self, owner: &str, word: &str) -> Vec<String> {
        if let Some((_, members)) = self.aliases.iter().find(|(alias, _)| alias == split_word(owner).1) {
            return matching(word, members);
        }
        let value = self.value_of(owner);
        let fields = matching(word, value.iter().flat_map(fields));
        if !fields.is_empty() {
            return fields;
        }
        let kind = value.as_ref().map(Value::type_name).or_else(|| type_of(owner));
        let taking = |fits: &dyn Fn(&[&str]) -> bool| {
            matching(
                word,
                builtins(|builtin| builtin.parameters.first().is_some_and(|first| fits(first.types))),
            )
        };
        let mut fitting = match kind {
            Some(kind) => {
                [taking(&|types| types.contains(&kind)), taking(&|types| types.is_empty())].concat()
            }
            None => Vec::new(),
        };
        let own = matching(word, self.functions());
        if fitting.is_empty() && (kind.is_none() || own.is_empty()) {
            fitting = taking(&|_| true);
        }
        fitting.retain(|builtin| !own.contains(builtin));
        [fitting, own].concat()
    }

    /// The value of the variable or the field that a text ends with, as in `m.k`.
    fn value_of(&self, text: &str) -> Option<Value> {
        let path = &text[text.trim_end_matches(|c| is_word_part(c) || c == '.').len()..];
        let mut names = path.split('.');
        let variable = self.variable(names.next()?)?.value.clone();
        names.try_fold(
            variable,
            |value, name| if let Value::Map(map) = value { map.field(name).cloned() } else { None },
        )
    }
}

fn fields(value: &Value) -> Vec<String> {
    let Value::Map(map) = value else { return Vec::new() };
    let word = |key: &Value| match key {
        Value::Text(name) if syntax::is_word(name) => Some(name.to_string()),
        _ => None,
    };
    map.iter().take(FIELDS).filter_map(|(key, _)| word(key)).collect()
}

/// The type of the literal, or of the call such as `pattern(…)`, that a text ends with.
fn type_of(text: &str) -> Option<&'static str> {
    if !text.ends_with([')', ']', '}']) {
        return syntax::tokens(text).last().filter(|(token, _)| *token == Token::String).map(|_| "string");
    }
    let before = &text[..Brackets::of(text).last_closed?];
    if text.ends_with(']') {
        return (!before.ends_with(|c| is_word_part(c) || ")]}\"'".contains(c))).then_some("list");
    }
    CONSTRUCTORS.into_iter().find(|&constructor| constructor == split_word(before.trim_end()).1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::World;
    use crate::host::Capture;
    use crate::source::Source;

    fn offers(typed: &str) -> String {
        let mut interpreter = Interpreter::new(&LIBRARY, World::new(Capture::default()));
        let script = "let verdict = {kind: 1, inner: {depth: 1}}
            let p = pattern('glider'); fn grow(x, factor = 2) { x }";
        interpreter.run(&Source::new("", script)).unwrap();
        let (start, candidates) = complete(typed, &Scope::of(&interpreter));
        candidates
            .iter()
            .map(|candidate| format!("{}{candidate}", &typed[..start]))
            .collect::<Vec<_>>()
            .join(" | ")
    }

    #[test]
    fn tab_completes_names_fields_commands_and_paths() {
        assert_eq!(offers("1 + verd"), "1 + verdict");
        assert_eq!(offers("verdict."), "verdict.inner | verdict.kind");
        assert_eq!(offers("verdict.inner.d"), "verdict.inner.depth");
        assert_eq!(offers("verdict.valu"), "verdict.values");
        assert_eq!(offers(":re"), ":reset");
        assert_eq!(offers(":edit g"), ":edit grow");
        assert_eq!(offers("read(\"gram"), "read(\"grammar/");
        assert_eq!(offers("import 'gram"), "import 'grammar/");
        assert_eq!(offers("let p = 'grammar/scr"), "let p = 'grammar/script.pest");
        assert_eq!(offers(":load grammar/scr"), ":load grammar/script.pest");
        assert_eq!(offers("\"done\" + fact"), "\"done\" + factorial");
    }

    #[test]
    fn with_nothing_to_complete_a_tab_is_typed() {
        for typed in [
            "10",
            "100\t",
            "100\ta",
            "T-5 A",
            "let",
            "board { 1 2 x",
            "1 # no",
            "'gram",
            "split('",
            "1 + ",
            "'a\ts",
        ] {
            assert_eq!(complete_or_type_tab(typed, &Scope::default()), (typed.len(), vec!["\t".to_owned()]));
        }
        assert_eq!(complete_or_type_tab("factori", &Scope::default()), (0, vec!["factorial".to_owned()]));
    }

    #[test]
    fn tab_completes_named_arguments() {
        assert_eq!(offers("round(f(1, 2), di"), "round(f(1, 2), digits: ");
        assert_eq!(offers("3.grow("), "3.grow(factor: ");
        assert_eq!(offers("grow(facto"), "grow(factorial");
        assert_eq!(offers("grow(1, factor: facto"), "grow(1, factor: factorial");
    }

    #[test]
    fn after_a_dot_the_functions_for_the_type_come_first() {
        assert_eq!(offers("p.pop"), "p.population | p.populations");
        assert_eq!(offers("pattern('block').shi"), "pattern('block').shift");
        assert_eq!(offers("'text'.lo"), "'text'.load | 'text'.lower");
        assert_eq!(offers("p.uppe"), "p.upper");
        assert!(offers("p.").starts_with("p.apgcode | "));
    }
}
