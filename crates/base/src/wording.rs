//! Small helpers for reading what people type and for wording messages.

use std::fmt::Display;

/// The characters that word processors and web pages put in place of `-`. Each grammar has the same list.
pub const DASHES: [char; 9] = ['−', '‐', '‑', '‒', '–', '—', '―', '﹣', '－'];

/// The candidate that a misspelt word most likely meant. Ties go to the first in alphabetical order.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    let word = word.to_lowercase();
    // A word that only has more or less at its end is more likely to be meant than one that differs inside.
    let allowed = |other: &str| match word.starts_with(other) || other.starts_with(&word) {
        true => word.chars().count() / 3,
        false => (word.chars().count() + 1) / 4,
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_WORD && word.len() <= LONGEST_WORD)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, candidate)| distance <= allowed(&candidate.to_lowercase()))
        .min()
        .map(|(_, candidate)| candidate)
}

/// The numbers that end a title such as `Board size: 4 x 3`. Any other title has none.
pub fn stated_size(title: &str) -> Vec<usize> {
    let title = title.to_ascii_lowercase();
    let words = title.rsplit_once("size").unwrap_or_default().1.split(|c| " \t:=,x×".contains(c));
    words.filter(|word| !word.is_empty()).map(str::parse).collect::<Result<_, _>>().unwrap_or_default()
}

/// Whether one letter was added, lost, changed, or exchanged with its neighbour.
pub fn is_one_edit(word: &str, other: &str) -> bool {
    word.len().abs_diff(other.len()) <= 1 && strsim::osa_distance(word, other) == 1
}

/// Some words as a phrase: `a, b or c`.
pub fn listed(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// A number and a noun with a regular plural: `1 item`, `3 items`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
