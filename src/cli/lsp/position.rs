//! Positions as the protocol gives them: a line, and a column in UTF-16 units.

use gen_lsp_types::{Position, Range};

use crate::source::{Location, Source};

/// The byte at a position. One past the end of its line, or of the text, stands for that end.
pub(super) fn offset(source: &Source, position: Position) -> usize {
    let last_line = source.line_of(source.text().len());
    let line =
        Some(position.line as usize).filter(|&line| line <= last_line).and_then(|line| source.line(line));
    let Some(line) = line else { return source.text().len() };
    let mut units = 0;
    let under_cursor = source.text()[line.clone()].char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > position.character as usize
    });
    under_cursor.map_or(line.end, |(at, _)| line.start + at)
}

pub(super) fn range(place: &Location) -> Range {
    let position = |offset: usize| {
        let line = place.source.line_of(offset);
        let start = place.source.line(line).map_or(offset, |line| line.start);
        Position { line: line as u32, character: units(&place.source.text()[start..offset]) }
    };
    Range { start: position(place.span.start as usize), end: position(place.span.end as usize) }
}

pub(super) fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_found_at_its_own_position() {
        let source = Source::new("test.gdn", "añ😀b\n\n名x");
        for at in (0..=source.text().len()).filter(|&at| source.text().is_char_boundary(at)) {
            assert_eq!(offset(&source, range(&source.at(at..at)).start), at);
        }
        let at = |line, character| offset(&source, Position { line, character });
        assert_eq!([at(0, 3), at(0, 4), at(0, 99), at(u32::MAX, 0)], [3, 7, 8, 14]);
    }
}
