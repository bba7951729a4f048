//! Converts between a bit for each cell and a byte for each cell.

const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Moves each bit of a byte to the low bit of a byte of its own.
#[inline(always)]
pub(super) fn spread(byte: u8) -> u64 {
    (((u64::from(byte) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7F * LOW_BITS) >> 7 & LOW_BITS
}

/// Undoes [`spread`], and ignores the other bits.
#[inline(always)]
pub(super) fn gather(bytes: u64) -> u64 {
    (bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56
}
