//! Places as the protocol names them: a file by its URI, and a column in UTF-16 units.

use std::path::Path;

use serde_json::{Value as Json, json};

use crate::source::{Location, Source};

/// The byte at a position. One past the end of its line, or of the text, stands for that end.
pub(super) fn offset(source: &Source, position: &Json) -> Option<usize> {
    let number = |name: &str| position[name].as_u64().map(|n| usize::try_from(n).unwrap_or(usize::MAX));
    let (line, column) = (number("line")?, number("character")?);
    if line > source.line_of(source.text().len()) {
        return Some(source.text().len());
    }
    let (line, mut units) = (source.line(line)?, 0);
    let under_cursor = source.text()[line.clone()].char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > column
    });
    Some(under_cursor.map_or(line.end, |(at, _)| line.start + at))
}

pub(super) fn range(place: &Location) -> Json {
    let position = |offset: usize| {
        let line = place.source.line_of(offset);
        let start = place.source.line(line).map_or(offset, |line| line.start);
        json!({"line": line, "character": units(&place.source.text()[start..offset])})
    };
    json!({"start": position(place.span.start as usize), "end": position(place.span.end as usize)})
}

pub(super) fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The path of a `file:` URI.
pub(super) fn path_of(uri: &str) -> Option<String> {
    let path = uri.strip_prefix("file:")?;
    let path = path.strip_prefix("//localhost").or_else(|| path.strip_prefix("//")).unwrap_or(path);
    let mut parts = path.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part.bytes().skip(2))),
            None => bytes.extend("%".bytes().chain(part.bytes())),
        }
    }
    // A drive, as in `/C:/life`, stands without the slash.
    let has_drive = cfg!(windows) && bytes.get(2) == Some(&b':');
    Some(String::from_utf8_lossy(&bytes[usize::from(has_drive)..]).into_owned())
}

pub(super) fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_found_at_its_own_position() {
        let source = Source::new("test.gdn", "añ😀b\n\n名x");
        for at in (0..=source.text().len()).filter(|&at| source.text().is_char_boundary(at)) {
            assert_eq!(offset(&source, &range(&source.at(at..at))["start"]), Some(at));
        }
        let at = |line: u64, character: u64| offset(&source, &json!({"line": line, "character": character}));
        assert_eq!([at(0, 3), at(0, 4), at(0, 99), at(u64::MAX, 0)], [3, 7, 8, 14].map(Some));
    }

    #[test]
    fn a_path_survives_its_uri() {
        let uri = uri_of(Path::new("/my files/100% ñ#.gdn"));
        assert_eq!(uri, "file:///my%20files/100%25%20%C3%B1%23.gdn");
        assert_eq!(path_of(&uri).unwrap(), "/my files/100% ñ#.gdn");
        assert_eq!(path_of("file:/a%zz%").unwrap(), "/a%zz%");
        assert_eq!(path_of("untitled:1"), None);
    }
}
