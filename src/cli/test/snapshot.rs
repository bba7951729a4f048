//! The format of `NAME.snap`: the top level's transcript, then a section for each test that has a transcript.
//!
//! A section starts with a line `=== NAME`. In a transcript, a line that could be taken for a heading or a merge
//! conflict gets a `\` in front. A script without tests has no sections, so its transcript is stored as it is.

use std::ops::Range;

use indexmap::IndexMap;

use crate::source::{decode, visible, with_lf};

const HEADING: &str = "=== ";
const CONFLICT_START: &str = "<<<<<<< ";
const CONFLICT_END: &str = ">>>>>>> ";

#[derive(Default)]
pub(super) struct Snapshot {
    has_sections: bool,
    top: String,
    /// Transcripts by their headings' titles.
    sections: IndexMap<String, String>,
}

impl Snapshot {
    /// Reads the snapshot of a script that has no tests.
    pub fn plain(text: String) -> Snapshot {
        Snapshot { top: text, ..Snapshot::default() }
    }

    /// Reads the snapshot of a script that has tests.
    pub fn with_sections(text: &str) -> Snapshot {
        let mut snapshot = Snapshot { has_sections: true, ..Snapshot::default() };
        let mut body = &mut snapshot.top;
        for line in text.lines() {
            if let Some(title) = line.strip_prefix(HEADING) {
                body = snapshot.sections.entry(title.trim().to_owned()).or_default();
            } else {
                let escaped = line.strip_prefix('\\').filter(|_| needs_escape(line));
                body.extend([escaped.unwrap_or(line), "\n"]);
            }
        }
        snapshot
    }

    /// The transcript of a test, or of the top level. It is empty if none is recorded.
    pub fn get(&self, test: Option<&str>) -> &str {
        test.map_or(&self.top, |name| self.sections.get(&title(name)).map_or("", String::as_str))
    }

    /// A transcript as it would be read back, so that a snapshot survives git changing its line endings.
    pub fn normalise(&self, transcript: &str) -> String {
        match self.has_sections {
            true => {
                with_lf(transcript.replace('\u{feff}', "")).lines().flat_map(|line| [line, "\n"]).collect()
            }
            false => decode(transcript.into()),
        }
    }

    pub fn set(&mut self, test: Option<&str>, transcript: &str) {
        let text = if self.has_sections { self.normalise(transcript) } else { transcript.to_owned() };
        match test.map(title) {
            None => self.top = text,
            Some(title) if text.is_empty() => _ = self.sections.shift_remove(&title),
            Some(title) => _ = self.sections.insert(title, text),
        }
    }

    /// Puts the sections in the order of the tests, and gives the titles of the rest, which are obsolete.
    pub fn arrange(&mut self, tests: &[String]) -> Vec<String> {
        let order: IndexMap<String, ()> = tests.iter().map(|name| (title(name), ())).collect();
        self.sections.sort_by_cached_key(|title, _| order.get_index_of(title).unwrap_or(usize::MAX));
        self.sections.keys().filter(|title| !order.contains_key(*title)).cloned().collect()
    }

    pub fn remove_sections(&mut self, titles: &[String]) {
        self.sections.retain(|title, _| !titles.contains(title));
    }

    pub fn text(&self) -> String {
        if !self.has_sections {
            return self.top.clone();
        }
        let sections =
            self.sections.iter().map(|(title, body)| format!("{HEADING}{title}\n{}", escape(body)));
        escape(&self.top) + &sections.collect::<String>()
    }
}

/// The line that starts an unresolved merge conflict, if the text has one.
pub(super) fn conflict(text: &str) -> Option<Range<usize>> {
    let line_starts = |marker| {
        text.match_indices(marker).map(|(at, _)| at).filter(|&at| at == 0 || text[..at].ends_with('\n'))
    };
    let start = line_starts(CONFLICT_START).next()?;
    line_starts(CONFLICT_END).find(|&end| end > start)?;
    Some(start..start + text[start..].find('\n')?)
}

/// A test's name in a heading. It is quoted if it would not survive as the rest of a line.
fn title(name: &str) -> String {
    let is_plain = !name.is_empty()
        && name.trim() == name
        && !name.starts_with('"')
        && name.chars().all(|c| visible(c) == c);
    if is_plain { name.to_owned() } else { serde_json::Value::from(name).to_string() }
}

fn needs_escape(line: &str) -> bool {
    [HEADING, CONFLICT_START].iter().any(|start| line.trim_start_matches('\\').starts_with(start))
}

fn escape(transcript: &str) -> String {
    transcript.lines().flat_map(|line| [if needs_escape(line) { "\\" } else { "" }, line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Snapshot, conflict};

    fn awkward_text() -> impl Strategy<Value = String> {
        let pieces = ["=== ", "\\", "\n", "\r", " ", "a", "\"", "<<<<<<< ", ">>>>>>> ", "\u{feff}", "\0"];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..6).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(2000))]

        #[test]
        fn any_names_and_transcripts_are_read_back(
            top in awkward_text(),
            tests in prop::collection::btree_map(awkward_text(), awkward_text(), 0..4),
        ) {
            let entries = || tests.iter().map(|(name, text)| (Some(name.as_str()), text)).chain([(None, &top)]);
            let mut written = Snapshot::with_sections("");
            entries().for_each(|(name, text)| written.set(name, text));
            let text = crate::source::decode(written.text().into());
            prop_assert_eq!(conflict(&text), None);
            let read = Snapshot::with_sections(&text);
            for (name, text) in entries() {
                prop_assert_eq!(read.get(name), read.normalise(text));
            }
        }
    }
}
