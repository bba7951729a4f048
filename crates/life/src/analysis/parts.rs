//! Separates objects that touch but do not need each other, such as the two blocks of a bi-block.
//!
//! As in apgsearch, cells that are neighbours in space or in time form *islands*, which are never cut.
//! An object is a least group of islands that evolves alone just as it does among the others.

use foldhash::{HashMap, HashSet};
use gardner_base::Stop;

use super::cells::CellList;
use super::object::Species;
use super::simulate::Simulator;
use super::union_find::UnionFind;

/// Every grouping of up to so many islands is tried. More that depend on each other count as one object.
const MAX_ISLANDS: usize = 16;

/// Some of a species' cells, in each generation from 0 to its period inclusive.
type History = Vec<CellList>;

/// The cells of each object in a species' first phase.
pub(super) fn parts(species: &Species, sim: Simulator<'_>) -> Result<Vec<CellList>, Stop> {
    let mut whole = species.phases.clone();
    whole.push(whole[0].shift(species.cycle.shift));
    let mut parts = Vec::new();
    for cluster in split(&whole, sim.contact(), sim)? {
        let mut islands = split(&cluster, sim.range(), sim)?;
        if islands.len() > 1 && !join_dependants(&mut islands, sim)? {
            islands = if islands.len() <= MAX_ISLANDS { group(&islands, sim)? } else { vec![cluster] };
        }
        parts.extend(islands.into_iter().map(|mut part| part.swap_remove(0)));
    }
    Ok(parts)
}

/// Splits a history into pieces that are over `gap` apart in each generation and cause no births in each other.
fn split(history: &[CellList], gap: i64, sim: Simulator<'_>) -> Result<Vec<History>, Stop> {
    let mut firsts = vec![0];
    history.iter().for_each(|phase| firsts.push(firsts[firsts.len() - 1] + phase.len()));
    let (period, mut sets) = (history.len() - 1, UnionFind::new(firsts[history.len()]));
    for (time, phase) in history[..period].iter().enumerate() {
        phase.link(gap, firsts[time], &mut sets, sim.budget)?;
        for (index, cell) in phase.iter().enumerate() {
            for child in history[time + 1].inside(cell.around(sim.range())) {
                sets.join(firsts[time] + index, firsts[time + 1] + child);
            }
        }
    }
    (0..history[0].len()).for_each(|index| sets.join(index, firsts[period] + index));
    let (labels, count) = sets.labels();
    let mut pieces = vec![History::new(); count];
    for (phase, &first) in history.iter().zip(&firsts) {
        let parts = phase.partition(labels[first..].iter().copied(), count);
        pieces.iter_mut().zip(parts).for_each(|(piece, part)| piece.push(part));
    }
    Ok(pieces)
}

fn unite<'a>(islands: impl Iterator<Item = &'a History> + Clone) -> History {
    let generations = islands.clone().next().map_or(0, Vec::len);
    (0..generations)
        .map(|time| islands.clone().flat_map(|history| history[time].iter().copied()).collect())
        .collect()
}

/// The first generation whose successor goes wrong when a history runs alone, and the cells that do.
fn first_difference(history: &History, sim: Simulator<'_>) -> Result<Option<(usize, CellList)>, Stop> {
    let mut simulation = sim.start_from(&history[0], 0)?;
    for (time, next) in history[1..].iter().enumerate() {
        let differences = sim.run(&mut simulation, 1)?.xor(next);
        if !differences.is_empty() {
            return Ok(Some((time, differences)));
        }
    }
    Ok(None)
}

/// Joins each island to any other that alone keeps one of its cells right. Tells whether all now stand alone.
fn join_dependants(islands: &mut Vec<History>, sim: Simulator<'_>) -> Result<bool, Stop> {
    loop {
        let (mut sets, mut all_stand) = (UnionFind::new(islands.len()), true);
        for (index, island) in islands.iter().enumerate() {
            let Some((time, differences)) = first_difference(island, sim)? else { continue };
            all_stand = false;
            for cell in differences.iter() {
                let is_near =
                    |&other: &usize| islands[other][time].inside(cell.around(sim.range())).next().is_some();
                let helpers: Vec<_> =
                    (0..islands.len()).filter(|&other| other != index).filter(is_near).collect();
                if let [only] = helpers[..] {
                    sets.join(index, only);
                }
            }
        }
        let (labels, count) = sets.labels();
        if count == islands.len() {
            return Ok(all_stand);
        }
        let labelled = |label| islands.iter().zip(&labels).filter(move |(_, its)| **its == label);
        *islands = (0..count).map(|label| unite(labelled(label).map(|(island, _)| island))).collect();
    }
}

/// Puts a few islands into the least groups that stand alone.
fn group(islands: &[History], sim: Simulator<'_>) -> Result<Vec<History>, Stop> {
    let mut search = Search { islands, sim, stands: HashMap::default(), uncoverable: HashSet::default() };
    let all = (1 << islands.len()) - 1;
    let groups = search.cover(all)?.unwrap_or_else(|| vec![all]);
    Ok(groups.into_iter().map(|group| search.history(group)).collect())
}

/// A search among sets of islands, each a bit mask.
struct Search<'a> {
    islands: &'a [History],
    sim: Simulator<'a>,
    stands: HashMap<u32, bool>,
    uncoverable: HashSet<u32>,
}

impl Search<'_> {
    /// Groups that stand alone and make up a set, with its first island in as small a one as can be.
    fn cover(&mut self, set: u32) -> Result<Option<Vec<u32>>, Stop> {
        if set == 0 || self.uncoverable.contains(&set) {
            return Ok((set == 0).then(Vec::new));
        }
        let first = 1 << set.trailing_zeros();
        let subsets = std::iter::successors(Some(set), |&subset| (subset != 0).then(|| (subset - 1) & set));
        let mut groups: Vec<u32> = subsets.filter(|subset| subset & first != 0).collect();
        groups.sort_by_key(|group| group.count_ones());
        for group in groups {
            if self.stands(group)?
                && let Some(mut cover) = self.cover(set ^ group)?
            {
                cover.push(group);
                return Ok(Some(cover));
            }
        }
        self.uncoverable.insert(set);
        Ok(None)
    }

    fn stands(&mut self, group: u32) -> Result<bool, Stop> {
        self.sim.budget.check()?;
        if !self.stands.contains_key(&group) {
            self.stands.insert(group, first_difference(&self.history(group), self.sim)?.is_none());
        }
        Ok(self.stands[&group])
    }

    fn history(&self, group: u32) -> History {
        let members = (0..self.islands.len()).filter(|bit| group >> bit & 1 == 1);
        unite(members.map(|index| &self.islands[index]))
    }
}
