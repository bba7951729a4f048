//! Decodes all text, from bytes as editors save them to a string with LF line endings, and encodes it back.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The text of some bytes, without any byte order mark, and with LF for every line ending.
pub fn decode(bytes: Vec<u8>) -> String {
    with_lf(match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        other => {
            let bytes = other.map_or_else(|error| error.into_bytes(), String::into_bytes);
            encoding_of(&bytes).decode(&bytes).0.into_owned()
        }
    })
}

pub(crate) fn with_lf(text: String) -> String {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text,
    }
}

/// A text in the encoding of the bytes that it replaces, and with their line ending if they have only one kind.
///
/// Gives `None` if that would change characters: some of `original` is not valid in its encoding.
#[cfg(feature = "cli")]
pub(crate) fn encode_like(text: &str, original: &[u8]) -> Option<Vec<u8>> {
    use encoding_rs::{UTF_16BE, UTF_16LE};

    let encoding = encoding_of(original);
    let old = encoding.decode_without_bom_handling(original).0;
    let encode = |text: &str| -> Vec<u8> {
        // encoding_rs has no UTF-16 encoder.
        match encoding {
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding.encode(text).0.into_owned(),
        }
    };
    let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_ending = match ["\r", "\n", "\r\n"].map(|ending| old.matches(ending).count()) {
        [cr, 0, _] if cr > 0 => "\r",
        [cr, lf, both] if both > 0 && cr == both && lf == both => "\r\n",
        _ => "\n",
    };
    (encode(&old) == original).then(|| encode(&format!("{mark}{}", text.replace('\n', line_ending))))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without a Western domain as a hint, a board with no-break spaces is taken for Chinese.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::{decode, encode_like};

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text_and_is_written_back() {
        let marked = || "\u{feff}año\r\n€\r\n".encode_utf16();
        for bytes in [
            "año\n€\n".as_bytes().to_vec(),
            "\u{feff}año\r\n€\r\n".as_bytes().to_vec(),
            b"a\xf1o\r\x80\r".to_vec(),
            marked().flat_map(u16::to_le_bytes).collect(),
            marked().flat_map(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(encode_like("año\n€\n", &bytes).as_ref(), Some(&bytes));
            assert_eq!(decode(bytes), "año\n€\n");
        }
    }

    #[test]
    fn legacy_encodings_are_detected() {
        for (encoding, text) in [
            (WINDOWS_1252, "print(\"naïve\")"),
            (WINDOWS_1252, "señal – 5 €"),
            (WINDOWS_1252, "1\u{a0}2\u{a0}3/4\u{a0}0\u{a0}6"),
            (WINDOWS_1251, "# Это головоломка пятнашки"),
            (SHIFT_JIS, "# これはライフゲームです"),
        ] {
            assert_eq!(decode(encoding.encode(text).0.into_owned()), text);
        }
    }

    #[test]
    fn nul_is_an_ordinary_character() {
        assert_eq!(decode(b"1\x002\x003\x00".to_vec()), "1\x002\x003\x00");
    }

    #[test]
    fn stray_bytes_are_kept_or_the_text_is_not_written() {
        let mixed = b"'a\xc3\xb1o'\r\n# caf\xe9\n";
        assert_eq!(encode_like(&decode(mixed.to_vec()), mixed).unwrap(), b"'a\xc3\xb1o'\n# caf\xe9\n");
        assert_eq!(encode_like("", b"\xef\xbb\xbf# caf\xe9"), None);
    }
}
