//! Disjoint sets of numbers, which can be joined.

/// Each number points at a smaller one of its set, or at itself if there is none.
pub(super) struct UnionFind(Vec<usize>);

impl UnionFind {
    /// The numbers below `count`, each on its own.
    pub fn new(count: usize) -> UnionFind {
        UnionFind((0..count).collect())
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.least(a), self.least(b));
        self.0[a.max(b)] = a.min(b);
    }

    fn least(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// For each number the label of its set, and how many sets there are. Labels count up from 0.
    pub fn labels(self) -> (Vec<usize>, usize) {
        let (mut labels, mut count) = (self.0, 0);
        for member in 0..labels.len() {
            let smaller = labels[member];
            labels[member] = if smaller == member { count } else { labels[smaller] };
            count += usize::from(smaller == member);
        }
        (labels, count)
    }
}
