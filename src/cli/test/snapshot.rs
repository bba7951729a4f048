//! The format of `NAME.snap`: a line that marks it, the top level's transcript, and a section for each test that
//! has a transcript.
//!
//! A section starts with a line `=== NAME`. In a transcript, a line that could be taken for a heading or a merge
//! conflict gets a `\` in front.

use foldhash::HashSet;
use indexmap::{IndexMap, IndexSet};

use crate::source::{visible, with_lf};

/// The first line is this and the number of the format.
const MARK: &str = "# gardner snapshot, format ";
pub(super) const FORMAT: &str = "3";

const HEADING: &str = "=== ";
pub(super) const CONFLICT_START: &str = "<<<<<<< ";

#[derive(Default)]
pub(super) struct Snapshot {
    top: String,
    /// Transcripts by their headings' titles.
    sections: IndexMap<String, String>,
}

/// The format that a text says it is in, and what follows that line. `None` if it has no mark.
pub(super) fn split_mark(text: &str) -> Option<(&str, &str)> {
    let (format, body) = text.strip_prefix(MARK).map(|rest| rest.split_once('\n').unwrap_or((rest, "")))?;
    Some((format.trim(), body))
}

impl Snapshot {
    /// Reads what follows the mark.
    pub fn parse(body: &str) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let mut transcript = &mut snapshot.top;
        for line in body.lines() {
            if let Some(title) = line.strip_prefix(HEADING) {
                transcript = snapshot.sections.entry(title.trim().to_owned()).or_default();
            } else {
                let escaped = line.strip_prefix('\\').filter(|_| needs_escape(line));
                transcript.extend([escaped.unwrap_or(line), "\n"]);
            }
        }
        snapshot
    }

    /// Reads a snapshot without a mark, given what the script's top level prints now.
    ///
    /// Format 1 is a bare transcript, and was written for a script without tests. Format 2 has today's sections.
    /// The script may have gained its first test since, or lost its last.
    pub fn migrate(text: &str, has_tests: bool, top: &str) -> Snapshot {
        let (text, top) = (normalise(text), normalise(top));
        let mut snapshot = Snapshot::parse(&text);
        if !has_tests || text == top {
            snapshot.top = text;
            let printed = Snapshot::parse(&top).sections;
            snapshot.sections.retain(|title, _| !printed.contains_key(title));
        }
        snapshot
    }

    /// The transcript of a test, or of the top level. It is empty if none is recorded.
    pub fn get(&self, test: Option<&str>) -> &str {
        test.map_or(&self.top, |name| self.sections.get(&title(name)).map_or("", String::as_str))
    }

    pub fn set(&mut self, test: Option<&str>, transcript: &str) {
        match test {
            None => self.top = normalise(transcript),
            Some(name) => _ = self.sections.insert(title(name), normalise(transcript)),
        }
    }

    /// Adds the sections that only the other snapshot has.
    pub fn merge(&mut self, other: Snapshot) {
        other.sections.into_iter().for_each(|(title, text)| _ = self.sections.entry(title).or_insert(text));
    }

    /// Puts the sections in the order of the tests. Obsolete ones come last.
    pub fn arrange(&mut self, tests: &[String]) {
        let order = titles(tests);
        self.sections.sort_by_cached_key(|title, _| order.get_index_of(title).unwrap_or(usize::MAX));
    }

    /// The titles of the sections that belong to none of the tests.
    pub fn obsolete_sections(&self, tests: &[String]) -> Vec<String> {
        let titles = titles(tests);
        self.sections.keys().filter(|title| !titles.contains(*title)).cloned().collect()
    }

    pub fn remove_sections(&mut self, titles: &[String]) {
        let titles: HashSet<&String> = titles.iter().collect();
        self.sections.retain(|title, _| !titles.contains(title));
    }

    pub fn is_empty(&self) -> bool {
        self.top.is_empty() && self.sections.values().all(String::is_empty)
    }

    pub fn text(&self) -> String {
        let sections = self.sections.iter().filter(|(_, text)| !text.is_empty());
        let sections: String =
            sections.map(|(title, text)| format!("{HEADING}{title}\n{}", escape(text))).collect();
        format!("{MARK}{FORMAT}\n{}{sections}", escape(&self.top))
    }
}

/// A transcript as it would be read back, so that a snapshot survives git or an editor changing its line endings.
pub(super) fn normalise(transcript: &str) -> String {
    with_lf(transcript.to_owned()).replace('\u{feff}', "").lines().flat_map(|line| [line, "\n"]).collect()
}

fn titles(tests: &[String]) -> IndexSet<String> {
    tests.iter().map(|name| title(name)).collect()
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

    use super::*;

    fn awkward_text() -> impl Strategy<Value = String> {
        let pieces = [HEADING, CONFLICT_START, MARK, "\\", "\n", "\r", " ", "a", "\"", "\u{feff}", "\0"];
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
            let mut written = Snapshot::default();
            entries().for_each(|(name, text)| written.set(name, text));
            let text = crate::source::decode(written.text().into());
            prop_assert!(!text.lines().any(|line| line.starts_with(CONFLICT_START)));
            let (format, body) = split_mark(&text).unwrap();
            prop_assert_eq!(format, FORMAT);
            let read = Snapshot::parse(body);
            for (name, text) in entries() {
                prop_assert_eq!(read.get(name), normalise(text));
            }
        }

        #[test]
        fn a_bare_transcript_is_migrated_whole(top in awkward_text(), has_tests: bool) {
            let read = Snapshot::migrate(&crate::source::decode(top.clone().into()), has_tests, &top);
            prop_assert_eq!(read.get(None), normalise(&top));
            prop_assert!(read.sections.is_empty());
        }
    }

    #[test]
    fn released_sections_are_migrated_even_if_their_tests_are_gone() {
        let released = "\\=== top\n=== a\n1\n=== b\n\\\\=== a\n";
        for has_tests in [true, false] {
            let mut snapshot = Snapshot::migrate(released, has_tests, "=== top\n");
            assert_eq!(snapshot.get(Some("b")), "\\=== a\n");
            snapshot.set(None, "=== top\n");
            assert_eq!(split_mark(&snapshot.text()), Some((FORMAT, released)));
        }
    }
}
