//! The one way in for text: from bytes as editors save them to a string with LF line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8, UTF-16 or else Windows-1252, without any byte order mark, and makes every line end LF.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    with_lf(match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => narrow(bytes[mark..].to_vec()),
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned(),
        None => match unmarked_utf16(&bytes) {
            Some(encoding) => encoding.decode_without_bom_handling(&bytes).0.into_owned(),
            None => narrow(bytes),
        },
    })
}

pub(crate) fn with_lf(text: String) -> String {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text,
    }
}

/// The way back: a text with the encoding and line ends of the bytes that it replaces. If those mix
/// several, it is UTF-8 with LF.
pub(crate) fn encode_like(text: &str, model: &[u8]) -> Vec<u8> {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| WINDOWS_1252.encode(text).0.into_owned(),
    ];
    let decoded = decode(model.to_vec());
    for encoding in encodings {
        for (mark, end) in
            ["", "\u{feff}"].iter().flat_map(|mark| ["\n", "\r\n", "\r"].map(|end| (mark, end)))
        {
            let encode = |text: &str| encoding(&format!("{mark}{}", text.replace('\n', end)));
            if encode(&decoded) == model {
                return encode(text);
            }
        }
    }
    text.into()
}

fn narrow(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned())
}

/// Some Windows tools write UTF-16 with no mark. It shows as a zero in most of every second byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes[..bytes.len().min(64)].as_chunks::<2>().0;
    let zeros = |side: usize| units.iter().filter(|unit| unit[side] == 0).count();
    let mostly = |side: usize| zeros(side) * 2 > units.len() && zeros(1 - side) == 0;
    if units.len() < 2 || !bytes.len().is_multiple_of(2) {
        None
    } else {
        [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(side, _)| mostly(side)).map(|(_, found)| found)
    }
}

#[cfg(test)]
mod tests {
    use super::{decode, encode_like};

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let little = "año\r\n€\r".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let big = "año\r\n€\r".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
        for bytes in [
            "año\n€\n".as_bytes().to_vec(),
            "\u{feff}año\r\n€\r\n".as_bytes().to_vec(),
            b"a\xf1o\r\x80\r".to_vec(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
        ] {
            assert_eq!(decode(encode_like("ñ\nu\n", &bytes)), "ñ\nu\n");
            assert_eq!(decode(bytes), "año\n€\n");
        }
    }
}
