//! Gzip, which any pattern file may be wrapped in.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use gardner_base::{Budget, Fault};

use super::bad_pattern;

/// How much is packed or unpacked between looks at the budget.
const STEP: usize = 1 << 20;

/// Whether these bytes are gzip. A file's name is no guide: browsers unpack downloads and keep the name.
pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// The unpacked bytes, or `None` if there are more than `limit` of them.
pub fn unpack(mut packed: &[u8], limit: usize, budget: &Budget) -> Result<Option<Vec<u8>>, Fault> {
    let (mut bytes, damaged) = (Vec::new(), |_| bad_pattern("this gzip file is damaged or cut short"));
    // A file may have several members, and `tar` pads the last with zeros.
    while packed.iter().any(|&byte| byte != 0) {
        match read_at_most(GzDecoder::new(&mut packed), bytes, limit, budget, damaged)? {
            Some(longer) => bytes = longer,
            None => return Ok(None),
        }
    }
    Ok(Some(bytes))
}

/// Some `bytes` and all that a decoder gives, or `None` if that is more than `limit`.
pub(super) fn read_at_most(
    mut decoder: impl Read,
    mut bytes: Vec<u8>,
    limit: usize,
    budget: &Budget,
    damaged: fn(io::Error) -> Fault,
) -> Result<Option<Vec<u8>>, Fault> {
    while bytes.len() <= limit {
        if bytes.capacity() - bytes.len() < STEP {
            budget.reserve(bytes.len() as u64)?;
            bytes.reserve_exact(bytes.len().min(limit - bytes.len()) + STEP);
        }
        budget.check()?;
        match decoder.by_ref().take(STEP as u64).read_to_end(&mut bytes) {
            Ok(0) => return Ok(Some(bytes)),
            Ok(_) => {}
            Err(error) => return Err(damaged(error)),
        }
    }
    Ok(None)
}

/// Compresses a file's bytes.
pub fn pack(bytes: &[u8], budget: &Budget) -> Result<Vec<u8>, Fault> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    for part in bytes.chunks(STEP) {
        budget.check()?;
        encoder.write_all(part).expect("writing to memory cannot fail");
    }
    Ok(encoder.finish().expect("writing to memory cannot fail"))
}
