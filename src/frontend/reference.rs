//! The help of every built-in, for the playground's reference.

use crate::stdlib::help;

/// A built-in's entry in the reference.
#[allow(missing_docs, reason = "the names say it all")]
pub struct HelpEntry {
    pub topic: &'static str,
    pub name: &'static str,
    pub usage: String,
    pub paragraphs: Vec<String>,
    pub example: &'static str,
    pub output: &'static str,
}

/// Every built-in's help, by topic.
pub fn reference() -> impl Iterator<Item = HelpEntry> {
    help::topics().flat_map(|(topic, builtins)| {
        builtins.map(move |builtin| HelpEntry {
            topic,
            name: builtin.name,
            usage: help::usage(builtin),
            paragraphs: help::paragraphs(builtin),
            example: builtin.example.0,
            output: builtin.example.1,
        })
    })
}
