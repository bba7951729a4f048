//! Breadth-first search over all the entries of a table, 120 at a time.
//!
//! Slides lead from even cohorts to odd ones and back. So one array holds two levels, the last in one
//! half and the one before it in the other, and the next level is the neighbours of the last less that one.

use super::Frame;
use super::order::{MAX_TILES, Orders};
use super::placement::Layout;
use super::sets::{Cells, slide};
use super::words::{Slider, Word, Words, add};
use crate::budget::Stop;
use crate::code::Code;
use crate::puzzle::Board;
use crate::workers;
use crate::{Budget, Fault};

/// About how many words a thread takes at a time.
const JOB_WORDS: usize = 1 << 14;

/// How many boards lie at each distance from a goal of up to 12 cells.
pub(crate) fn distances(goal: &Board, budget: &Budget) -> Result<Vec<u64>, Fault> {
    let (shape, cells) = (goal.shape(), goal.tiles().len());
    if cells > MAX_TILES + 1 {
        let message = format!(
            "distances are counted for up to {} cells, and a {shape} board has {cells}",
            MAX_TILES + 1
        );
        return Err(Fault::new(Code::SizeLimit, message));
    }
    if shape.is_line() {
        let sides = [goal.blank(), cells - 1 - goal.blank()];
        let count = |distance| sides.iter().filter(|&&side| side >= distance).count() as u64;
        return Ok([1].into_iter().chain((1..cells).map(count)).take_while(|&count| count > 0).collect());
    }
    // One group of all the tiles makes a table of all the boards.
    let frame = Frame { shape, home: goal.blank() }.upright();
    budget.reserve(3 * (cells * Orders::words(cells - 1) * size_of::<Word>()) as u64)?;
    let layout = Layout::new(frame.shape, cells - 1);
    let everything = ((1 << cells) - 1) ^ 1 << frame.home;
    Ok(flood(&layout, everything, frame.home, "counting boards", budget)?.1)
}

/// The table for the group whose homes are `group`, and how many entries it has of each value.
pub(super) fn flood(
    layout: &Layout,
    group: Cells,
    blank: usize,
    task: &str,
    budget: &Budget,
) -> Result<(Words, Vec<u64>), Stop> {
    let (words, cohorts) = (layout.orders.words, layout.cohorts.len());
    budget.reserve((2 * layout.words() * size_of::<Word>() + cohorts * 20 * size_of::<Inflow>()) as u64)?;
    let (mut table, mut levels) = (Words::zeroed(layout.words()), Words::zeroed(layout.words()));
    let flow = Flow::new(layout);
    let goal = layout.number(group, blank);
    let mut sizes = vec![0; cohorts];
    (levels[goal * words][0], sizes[goal]) = (1, 1);
    let entries = cohorts as f64 * (1..=layout.tiles).product::<usize>() as f64;
    let mut counts = vec![1];
    loop {
        budget.progress(task, Some(counts.iter().sum::<u64>() as f64 / entries));
        let into_even = (goal < layout.even_cohorts) == counts.len().is_multiple_of(2);
        let (next, last) = halves(&mut levels, layout.even_cohorts * words, into_even);
        let (next_sizes, last_sizes) = halves(&mut sizes, layout.even_cohorts, into_even);
        let (entries, _) = halves(&mut table, layout.even_cohorts * words, into_even);
        let (first, first_source) =
            if into_even { (0, layout.even_cohorts) } else { (layout.even_cohorts, 0) };
        let level = Level { flow: &flow, last, last_sizes, first_source, sets_bit: counts.len() & 2 != 0 };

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
                let cohorts = next.chunks_mut(words).zip(entries.chunks_mut(words)).zip(sizes);
                for (cohort, ((next, entries), size)) in (first + job * step..).zip(cohorts) {
                    if budget.check().is_ok() && (level.gather(cohort, scratch) || *size > 0) {
                        *size = level.settle(scratch, next, entries);
                    }
                }
            },
        );
        budget.check()?;
        match next_sizes.iter().map(|&size| u64::from(size)).sum() {
            0 => return Ok((table, counts)),
            count => counts.push(count),
        }
    }
}

/// The half to write, and the other half.
fn halves<T>(items: &mut [T], middle: usize, write_first: bool) -> (&mut [T], &[T]) {
    let (first, second) = items.split_at_mut(middle);
    if write_first { (first, second) } else { (second, first) }
}

/// A slide into a cohort: where it comes from, and the places that its tile leaves and takes.
struct Inflow {
    source: u32,
    from: u8,
    to: u8,
}

/// What a slide does, worked out once for all levels.
struct Flow<'a> {
    slider: Slider<'a>,
    inflows: Vec<Inflow>,
    /// Where each cohort's inflows start.
    starts: Vec<usize>,
}

impl Flow<'_> {
    fn new(layout: &Layout) -> Flow<'_> {
        let (mut inflows, mut starts) = (Vec::new(), vec![0]);
        for (number, cohort) in layout.cohorts.iter().enumerate() {
            // Every slide can be undone, so the ways in are the ways out, reversed.
            inflows.extend(layout.slides(number).map(|(from, to)| {
                let (occupied, before, after) = slide(cohort.occupied, from, to);
                Inflow { source: layout.number(occupied, from) as u32, from: after as u8, to: before as u8 }
            }));
            starts.push(inflows.len());
        }
        Flow { slider: Slider::new(&layout.orders), inflows, starts }
    }
}

/// One step outwards from the last level.
struct Level<'a> {
    flow: &'a Flow<'a>,
    last: &'a [Word],
    last_sizes: &'a [u32],
    /// The number of the cohort with which `last` begins.
    first_source: usize,
    sets_bit: bool,
}

impl Level<'_> {
    /// Adds to `reached` the cohort's entries that are next to the last level. Says whether there are any.
    fn gather(&self, cohort: usize, reached: &mut [Word]) -> bool {
        let Flow { slider, inflows, starts } = self.flow;
        let mut any = false;
        for inflow in &inflows[starts[cohort]..starts[cohort + 1]] {
            let source = inflow.source as usize - self.first_source;
            if self.last_sizes[source] == 0 {
                continue;
            }
            any = true;
            let words = &self.last[source * reached.len()..][..reached.len()];
            slider.add_slid(reached, words, inflow.from.into(), inflow.to.into());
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
