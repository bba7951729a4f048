//! Breadth-first search over all the entries of a table, 120 at a time.
//!
//! Slides lead from even placements to odd ones and back. So one array holds two levels, the last in one
//! half and the one before it in the other, and the next level is the neighbours of the last less that one.

use gardner_base::{Budget, Stop, workers};

use super::placement::Layout;
use super::sets::{CellSet, slide};
use super::words::{Word, WordShuffler, Words, add};

/// About how many words a thread takes at a time.
const JOB_WORDS: usize = 1 << 14;

pub(super) struct BfsResult {
    pub table: Words,
    /// How many entries there are of each value.
    pub counts: Vec<u64>,
    /// If the search was stopped early, the entries of its last two levels.
    pub frontier: Words,
}

/// Fills in the table for the group whose homes are `group`, up to the value `depth`.
pub(super) fn breadth_first(
    layout: &Layout,
    group: CellSet,
    blank: usize,
    depth: usize,
    task: &str,
    budget: &Budget,
) -> Result<BfsResult, Stop> {
    let (words, placements) = (layout.orders.words, layout.placements.len());
    budget.reserve(
        (2 * layout.words() * size_of::<Word>() + placements * 20 * size_of::<Predecessor>()) as u64,
    )?;
    let (mut table, mut levels) = (Words::zeroed(layout.words()), Words::zeroed(layout.words()));
    let moves = MoveTable::new(layout);
    let goal = layout.number(group, blank);
    let mut sizes = vec![0; placements];
    (levels[goal * words][0], sizes[goal]) = (1, 1);
    let entries = placements as f64 * (1..=layout.tiles).product::<usize>() as f64;
    let mut counts = vec![1];
    while counts.len() <= depth {
        budget.progress(task, Some(counts.iter().sum::<u64>() as f64 / entries));
        let into_even = (goal < layout.even_placements) == counts.len().is_multiple_of(2);
        let (next, last) = halves(&mut levels, layout.even_placements * words, into_even);
        let (next_sizes, last_sizes) = halves(&mut sizes, layout.even_placements, into_even);
        let (entries, _) = halves(&mut table, layout.even_placements * words, into_even);
        let (first, first_source) =
            if into_even { (0, layout.even_placements) } else { (layout.even_placements, 0) };
        let level = Level { moves: &moves, last, last_sizes, first_source, sets_bit: counts.len() & 2 != 0 };

        let step = JOB_WORDS.div_ceil(words);
        let jobs = next
            .chunks_mut(step * words)
            .zip(entries.chunks_mut(step * words))
            .zip(next_sizes.chunks_mut(step));
        let scratch = || vec![Word::default(); words];
        workers::share(
            budget.threads(),
            jobs.enumerate(),
            scratch,
            |scratch, (job, ((next, entries), sizes))| {
                let placements = next.chunks_mut(words).zip(entries.chunks_mut(words)).zip(sizes);
                for (placement, ((next, entries), size)) in (first + job * step..).zip(placements) {
                    if budget.check().is_ok() && (level.gather(placement, scratch) || *size > 0) {
                        *size = level.settle(scratch, next, entries);
                    }
                }
            },
        );
        budget.check()?;
        match next_sizes.iter().map(|&size| u64::from(size)).sum() {
            0 => break,
            count => counts.push(count),
        }
    }
    Ok(BfsResult { table, counts, frontier: levels })
}

/// The half to write, and the other half.
fn halves<T>(items: &mut [T], middle: usize, write_first: bool) -> (&mut [T], &[T]) {
    let (first, second) = items.split_at_mut(middle);
    if write_first { (first, second) } else { (second, first) }
}

/// A slide into a placement: where it comes from, and the places that its tile leaves and takes.
struct Predecessor {
    source: u32,
    from: u8,
    to: u8,
}

/// What a slide does, worked out once for all levels.
struct MoveTable<'a> {
    shuffler: WordShuffler<'a>,
    predecessors: Vec<Predecessor>,
    /// Where each placement's predecessors start.
    starts: Vec<usize>,
}

impl MoveTable<'_> {
    fn new(layout: &Layout) -> MoveTable<'_> {
        let (mut predecessors, mut starts) = (Vec::new(), vec![0]);
        for (number, placement) in layout.placements.iter().enumerate() {
            // Every slide can be undone, so the ways in are the ways out, reversed.
            predecessors.extend(layout.slides(number).map(|(from, to)| {
                let (occupied, before, after) = slide(placement.occupied, from, to);
                Predecessor {
                    source: layout.number(occupied, from) as u32,
                    from: after as u8,
                    to: before as u8,
                }
            }));
            starts.push(predecessors.len());
        }
        MoveTable { shuffler: WordShuffler::new(&layout.orders), predecessors, starts }
    }
}

/// One step outwards from the last level.
struct Level<'a> {
    moves: &'a MoveTable<'a>,
    last: &'a [Word],
    last_sizes: &'a [u32],
    /// The number of the placement with which `last` begins.
    first_source: usize,
    sets_bit: bool,
}

impl Level<'_> {
    /// Adds to `reached` the placement's entries that are next to the last level. Says whether there are any.
    fn gather(&self, placement: usize, reached: &mut [Word]) -> bool {
        let MoveTable { shuffler, predecessors, starts } = self.moves;
        let mut any = false;
        for predecessor in &predecessors[starts[placement]..starts[placement + 1]] {
            let source = predecessor.source as usize - self.first_source;
            if self.last_sizes[source] == 0 {
                continue;
            }
            any = true;
            let words = &self.last[source * reached.len()..][..reached.len()];
            shuffler.add_slid(reached, words, predecessor.from.into(), predecessor.to.into());
        }
        any
    }

    /// Replaces the level before last by what is newly `reached`, which it empties. Returns how many that is.
    fn settle(&self, reached: &mut [Word], level: &mut [Word], entries: &mut [Word]) -> u32 {
        let mut size = 0;
        for (old, reached) in level.as_flattened_mut().iter_mut().zip(reached.as_flattened_mut()) {
            *old = std::mem::take(reached) & !*old;
            size += old.count_ones();
        }
        if self.sets_bit && size > 0 {
            add(entries, level);
        }
        size
    }
}
