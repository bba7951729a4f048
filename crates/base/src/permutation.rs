//! Goes through the arrangements of some items.

/// Moves on to the next arrangement in dictionary order, unless this is the last.
pub fn next_permutation<T: Ord>(items: &mut [T]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = items.iter().rposition(|item| *item > items[pivot]).expect("the next item is larger");
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    true
}
