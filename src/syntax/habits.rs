//! Advice for habits from other languages, all of which is in the table `habits.txt`.

use std::fmt::Display;

const TABLE: &str = include_str!("habits.txt");

/// A section of the table.
#[derive(Clone, Copy)]
pub(crate) enum Habit {
    /// A name that is not defined.
    Name,
    /// What follows `import` or `from`.
    Module,
    /// A word that was read as a variable, so that the syntax error comes just after it.
    Keyword,
    /// What stands at a syntax error.
    Symbol,
    /// A construct that is recognised from its context. Its spelling is only a key.
    Idiom,
    /// A wrong call of a built-in. In its brackets is the number of arguments, an unknown `name:` or a wrong type.
    Call,
}

impl Habit {
    /// Each row's spellings, and its advice.
    pub fn rows(self) -> impl Iterator<Item = (impl Iterator<Item = &'static str>, &'static str)> {
        let heading =
            ["[names]", "[modules]", "[keywords]", "[symbols]", "[idioms]", "[calls]"][self as usize];
        let lines = TABLE.lines().skip_while(move |line| *line != heading).skip(1);
        lines
            .map_while(|line| line.split_once(" → "))
            .map(|(spellings, advice)| (spellings.split(' '), advice))
    }

    pub fn advice(self, written: &str) -> Option<&'static str> {
        self.rows().find_map(|(mut spellings, advice)| {
            spellings.any(|spelling| spelling == written).then_some(advice)
        })
    }
}

/// The advice for a call of a built-in, given what is wrong with it.
pub(crate) fn for_call(builtin: &str, fault: impl Display) -> Option<&'static str> {
    Habit::Call.advice(&format!("{builtin}({fault})"))
}

/// The advice for a name that is not defined.
pub(crate) fn for_name(name: &str) -> Option<&'static str> {
    [Habit::Name, Habit::Module, Habit::Keyword].into_iter().find_map(|habit| habit.advice(name))
}
