//! Errors for names that are not defined, with advice on what was probably meant.

use gardner_base::Code;
use gardner_base::wording::is_one_edit;

use super::Resolver;
use crate::source::{Diagnostic, nearest};
use crate::syntax::ast::Name;
use crate::syntax::habits::{self, Habit};

/// After this many errors, no more time goes into suggestions.
const SUGGESTIONS: usize = 100;

/// A shorter word is near too many foreign names by chance.
const SHORTEST_MISSPELT_HABIT: usize = 6;

const OUT_OF_SCOPE: &str = "a variable can be used only below its `let`, up to the end of that block";

impl Resolver<'_, '_> {
    pub(super) fn unknown(&mut self, name: &Name) {
        if !self.lacks_an_import {
            self.report(self.unknown_name(name));
        }
    }

    pub(super) fn unknown_name(&self, name: &Name) -> Diagnostic {
        let message = format!("there is no `{}`", name.text);
        let error = self.error(Code::UnknownName, message, name.span, "not defined");
        let advice = if self.has_time_to_suggest() { self.advice(name) } else { None };
        advice.into_iter().fold(error, Diagnostic::help)
    }

    pub(super) fn unknown_variable(&mut self, name: &Name) {
        let text = name.text.as_str();
        let message = match self.loader.library.find(text) {
            Some(_) => format!("`{text}` is a built-in, not a variable"),
            None if self.lacks_an_import => return,
            None => format!("there is no variable `{text}` to change"),
        };
        let near = self.has_time_to_suggest().then(|| nearest(text, self.variables())).flatten();
        let help = match near {
            _ if self.visible.contains_key(text) => OUT_OF_SCOPE.to_owned(),
            Some(near) => format!("did you mean `{near}`? A new variable starts with `let {text} = …`"),
            None => format!("a new variable starts with `let {text} = …`"),
        };
        self.report(self.error(Code::UnknownName, message, name.span, "not defined").help(help));
    }

    fn advice(&self, name: &Name) -> Option<String> {
        let text = name.text.as_str();
        let before = self.source.text()[..name.span.range().start].trim_end_matches(' ');
        Some(if self.visible.contains_key(text) {
            OUT_OF_SCOPE.to_owned()
        } else if before.ends_with("under") {
            format!("a rule's name goes in quotes: \"{text}\"")
        } else if let Some(advice) = habits::for_name(text).or(Habit::Idiom.advice(text)) {
            advice.to_owned()
        } else if let Some(near) = self.nearest_name(text) {
            format!("did you mean `{near}`?")
        } else if let Some(advice) = misspelt_habit(text) {
            advice
        } else if before.ends_with("//") {
            "`//` divides; a comment starts with `#`".to_owned()
        } else if before.ends_with('.') && !before.ends_with("..") {
            format!("`x.{text}(…)` is `{text}(x, …)`; a function in a map is called as `(m.{text})(…)`")
        } else {
            return None;
        })
    }

    /// The variable or built-in that a word may be a misspelling of.
    fn nearest_name(&self, word: &str) -> Option<&str> {
        let builtins = self.loader.library.builtins.iter().map(|builtin| builtin.name);
        nearest(word, self.variables().chain(builtins.map(|name| name as &str)))
    }

    pub(super) fn has_time_to_suggest(&self) -> bool {
        self.loader.found.len() < SUGGESTIONS
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        self.visible.iter().filter(|(_, symbols)| !symbols.is_empty()).map(|(name, _)| name.as_str())
    }
}

/// The advice for a foreign name that is one slip of the finger away, as `length` is from `lenght`.
fn misspelt_habit(word: &str) -> Option<String> {
    let mut spellings = Habit::Name.rows().flat_map(|(spellings, _)| spellings);
    let near = spellings.find(|name| word.len() >= SHORTEST_MISSPELT_HABIT && is_one_edit(word, name))?;
    Some(format!("if you meant `{near}`: {}", Habit::Name.advice(near)?))
}
