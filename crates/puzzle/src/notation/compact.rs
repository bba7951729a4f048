//! Words of several cells: `413726058`, `123/4_6/758` or `0x512496370ab8defc`, and the size `4x3`.

use gardner_base::Fault;

use super::layout::folded_width;
use super::scan::{Gap, WrittenCell, not_a_tile};

/// The `tile` of a word such as `4_6`, until it is known whether each character is a cell.
pub(super) const PACKED: u32 = u32::MAX;

/// The most cells that hexadecimal digits can number.
const MAX_CELLS: usize = 16;

/// Whether the letters `a` to `f` are tiles. Otherwise `b` is a blank.
pub(super) fn is_hexadecimal(text: &str) -> bool {
    let is_row = |line: &&str| line.chars().all(|c| !c.is_alphabetic() || tile(c, true).is_some());
    let rows = || text.lines().filter_map(|line| line.split('#').next()).filter(is_row);
    let is_mixed =
        |row: &str| row.contains(|c: char| c.is_ascii_digit()) && row.contains(|c| "acdefACDEF".contains(c));
    text.contains(['a', 'A']) && rows().any(|row| row.contains(['a', 'A'])) && rows().any(is_mixed)
}

fn tile(symbol: char, is_hexadecimal: bool) -> Option<u32> {
    symbol.to_digit(if is_hexadecimal { 16 } else { 10 }).or("_.xX*-?bB".contains(symbol).then_some(0))
}

fn digits(word: &str) -> &str {
    let digits = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"));
    digits.filter(|digits| !digits.is_empty()).unwrap_or(word)
}

/// The tile that a word of one character is, or [`PACKED`] if each of its characters could be one.
pub(super) fn read_word(word: &str, is_hexadecimal: bool) -> Option<u32> {
    let mut tiles = digits(word).chars().map(|symbol| tile(symbol, is_hexadecimal));
    match word.len() {
        1 => tiles.next()?,
        _ => (tiles.all(|tile| tile.is_some()) || size(word).is_some()).then_some(PACKED),
    }
}

/// The two numbers of `4x3`, and the offset of the mark between them.
fn size(word: &str) -> Option<(u32, u32, usize)> {
    let (width, height) = word.split_once(['x', 'X', '×'])?;
    Some((width.parse().ok().filter(|&width| width > 0)?, height.parse().ok()?, width.len()))
}

/// Whether each character is a cell: most of the text is in words that cannot be tiles of so few words.
pub(super) fn is_compact(text: &str, words: &[WrittenCell]) -> bool {
    let has_size = words.len() > 1 && size(&text[words[0].place()]).is_some();
    let words = &words[usize::from(has_size)..];
    let has_one = words.iter().any(|word| word.tile == 1);
    let is_long = |word: &&WrittenCell| {
        (2..=MAX_CELLS + 4).contains(&word.place().len())
            && (word.tile as usize > words.len() || word.tile > 9 && !has_one)
    };
    let bytes = |word: &WrittenCell| word.place().len();
    // Only an instance number or a size is a word of one character.
    let is_regular = |line: &[WrittenCell]| {
        line[1..].iter().all(|word| bytes(word) > 1) || line.len() == 2 && bytes(&line[0]) == 1
    };
    2 * words.iter().filter(is_long).map(bytes).sum::<usize>()
        >= words.iter().map(bytes).sum::<usize>().max(1)
        && words.chunk_by(|_, next| !next.before.new_line).all(is_regular)
}

/// Replaces each word by its cells. A short number, such as a count of boards, stays whole.
pub(super) fn expand(
    text: &str,
    words: &[WrittenCell],
    hexadecimal: bool,
    width: Option<usize>,
) -> Vec<WrittenCell> {
    let longest = words.iter().map(|word| word.place().len()).max().unwrap_or(0);
    let is_number = |word: &WrittenCell| {
        let (length, is_first) = (word.place().len(), word.place() == words[0].place());
        word.tile != PACKED && (2 * length <= longest || is_first && length < longest && length < 3)
    };
    let mut cells: Vec<WrittenCell> = Vec::new();
    for row in words.chunk_by(|_, next| !next.before.new_row) {
        // In `123 450`, each word is a row.
        let length =
            row.iter().filter(|word| !is_number(word)).map(|word| digits(&text[word.place()]).len()).sum();
        let are_rows = folded_width(length, width).is_err() && !row.iter().any(is_number);
        for word in row {
            if is_number(word) {
                cells.push(*word);
                continue;
            }
            let (first, digits) = (cells.len(), digits(&text[word.place()]));
            let start = word.place().end - digits.len();
            cells.extend(digits.char_indices().map(|(at, symbol)| {
                let place = start + at..start + at + symbol.len_utf8();
                WrittenCell::new(tile(symbol, hexadecimal).unwrap_or(0), place, Gap::default())
            }));
            cells[first].before = if are_rows { Gap { new_row: true, ..word.before } } else { word.before };
        }
    }
    cells
}

/// Replaces a size such as `4x3` by its three parts, as if it were `4 x 3`. Any other packed word is a fault.
pub(super) fn expand_sizes(text: &str, words: Vec<WrittenCell>) -> Result<Vec<WrittenCell>, Fault> {
    if words.iter().all(|word| word.tile != PACKED) {
        return Ok(words);
    }
    let mut cells = Vec::with_capacity(words.len() + 2);
    for row in words.chunk_by(|_, next| !next.before.new_line) {
        match (row, row.iter().find(|word| word.tile == PACKED)) {
            (_, None) => cells.extend(row),
            ([word], _) if let Some((width, height, mark)) = size(&text[word.place()]) => {
                let (start, mark, end) = (word.place().start, word.place().start + mark, word.place().end);
                cells.push(WrittenCell::new(width, start..mark, word.before));
                cells.extend(
                    [(0, mark..mark), (height, mark..end)]
                        .map(|(n, at)| WrittenCell::new(n, at, Gap::default())),
                );
            }
            (_, Some(word)) => return Err(not_a_tile(text, word.place())),
        }
    }
    Ok(cells)
}
