//! Sets of orders, 120 to a word, and what a slide does to a whole set at once.

use super::order::{Orders, SHUFFLES};
use crate::pdb::pages::Pages;

pub(super) type Word = [u64; 2];

pub(super) type Words = Pages<Word>;

#[inline]
pub(super) fn bit(words: &[Word], index: usize) -> u16 {
    (words.as_flattened()[index / 64] >> (index % 64)) as u16 & 1
}

#[inline]
pub(super) fn union(a: Word, b: Word) -> Word {
    [a[0] | b[0], a[1] | b[1]]
}

/// Adds one set to another.
#[inline]
pub(super) fn add(sum: &mut [Word], words: &[Word]) {
    sum.iter_mut().zip(words).for_each(|(sum, &word)| *sum = union(*sum, word));
}

/// A word is shuffled this many bits at a time. Tables for whole bytes would not stay in the cache.
const DIGIT: usize = 6;
const DIGITS: usize = 120 / DIGIT;

pub(super) struct WordShuffler<'a> {
    orders: &'a Orders,
    /// For each shuffle and each digit of a word, the word that each value of that digit turns into.
    shuffled: Vec<[[Word; 1 << DIGIT]; DIGITS]>,
}

impl WordShuffler<'_> {
    pub fn new(orders: &Orders) -> WordShuffler<'_> {
        let mut shuffled = vec![[[Word::default(); 1 << DIGIT]; DIGITS]; SHUFFLES];
        for (digits, shuffle) in shuffled.iter_mut().zip(orders.shuffles.iter()) {
            for (values, bits) in digits.iter_mut().zip(shuffle.chunks(DIGIT)) {
                for value in 1..values.len() {
                    let bit = usize::from(bits[value.trailing_zeros() as usize]);
                    values[value] = values[value & (value - 1)];
                    values[value][bit / 64] |= 1 << (bit % 64);
                }
            }
        }
        WordShuffler { orders, shuffled }
    }

    /// Adds to `sum` what the orders in `words` become when the tile at one place goes to another.
    #[inline]
    pub fn add_slid(&self, sum: &mut [Word], words: &[Word], from: usize, to: usize) {
        if from == to {
            return add(sum, words);
        }
        for (&word, word_move) in words.iter().zip(self.orders.word_moves(from, to)) {
            if word[0] | word[1] != 0 {
                sum[word_move.word()] = union(sum[word_move.word()], self.shuffle(word, word_move.shuffle()));
            }
        }
    }

    #[inline]
    fn shuffle(&self, word: Word, shuffle: usize) -> Word {
        if shuffle == 0 {
            return word;
        }
        let (bits, digits) = (u128::from(word[1]) << 64 | u128::from(word[0]), &self.shuffled[shuffle]);
        let image = |digit: usize| digits[digit][(bits >> (DIGIT * digit)) as usize % (1 << DIGIT)];
        (0..DIGITS).map(image).fold(Word::default(), union)
    }
}
