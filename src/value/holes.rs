//! Finds the nth key among entries that have holes, with a Fenwick tree of the number of holes.

pub(super) struct Holes(Vec<u32>);

impl Holes {
    /// Takes whether each entry is a hole. There is room for as many entries again.
    pub fn new(entries: impl ExactSizeIterator<Item = bool>) -> Holes {
        let mut holes = Holes(vec![0; (2 * entries.len()).next_power_of_two()]);
        entries.enumerate().filter(|&(_, is_hole)| is_hole).for_each(|(entry, _)| holes.add(entry));
        holes
    }

    pub fn covers(&self, entries: usize) -> bool {
        entries < self.0.len()
    }

    pub fn add(&mut self, entry: usize) {
        let mut node = entry + 1;
        while let Some(count) = self.0.get_mut(node) {
            *count += 1;
            node += 1 << node.trailing_zeros();
        }
    }

    /// The entry that has so many keys before it.
    pub fn entry_after(&self, mut keys: usize) -> usize {
        let mut entry = 0;
        for width in (0..self.0.len().ilog2()).rev().map(|level| 1 << level) {
            if let Some(left) = keys.checked_sub(width - self.0[entry + width] as usize) {
                (entry, keys) = (entry + width, left);
            }
        }
        entry
    }
}
