//! A rule as text that means the same on a machine with other rule files.

use gardner_base::{Budget, Fault};

use super::{Automaton, NoFiles, Rule, named};

impl Rule {
    /// The text of the file that gave the rule its transitions, if one did.
    pub fn file(&self) -> Option<&str> {
        self.0.automaton.file.as_deref()
    }

    /// The rule that displays as `spelling`, and has this [`Rule::file`].
    pub fn restore(spelling: &str, file: Option<&str>, budget: &Budget) -> Result<Rule, Fault> {
        let Some(text) = file else { return Rule::parse(spelling, &NoFiles, budget) };
        let (name, suffix) = spelling.split_at(spelling.find(':').unwrap_or(spelling.len()));
        let grid = Rule::parse(&format!("B3/S23{suffix}"), &NoFiles, budget)?.grid();
        // No file need be at hand, so its patterns are saved with the text.
        let definition = Some(text.trim_end().into());
        Ok(Rule::new(Automaton { definition, ..named::read_file(name, text, &NoFiles, budget)? }, grid))
    }
}
