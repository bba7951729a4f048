//! Parts objects that touch but do not need each other, such as the two blocks of a bi-block.
//!
//! As in apgsearch, cells that are neighbours in space or in time form *islands*, which are never cut.
//! An object is a least group of islands that evolves alone just as it does among the others.

use foldhash::{HashMap, HashSet};

use super::cells::Cells;
use super::object::Species;
use super::simulate::Lab;
use super::union_find::Sets;
use crate::budget::Stop;

/// Every grouping of up to so many islands is tried. More that lean on each other count as one object.
const MAX_ISLANDS: usize = 16;

/// Some of a species' cells, in each generation from 0 to its period inclusive.
type Film = Vec<Cells>;

/// The cells of each object in a species' first phase.
pub(super) fn parts(species: &Species, lab: Lab<'_>) -> Result<Vec<Cells>, Stop> {
    let mut whole = species.phases.clone();
    whole.push(whole[0].shift(species.cycle.shift));
    let mut parts = Vec::new();
    for cluster in split(&whole, lab.contact(), lab)? {
        let mut islands = split(&cluster, lab.range(), lab)?;
        if islands.len() > 1 && !join_dependants(&mut islands, lab)? {
            islands = if islands.len() <= MAX_ISLANDS { group(&islands, lab)? } else { vec![cluster] };
        }
        parts.extend(islands.into_iter().map(|mut part| part.swap_remove(0)));
    }
    Ok(parts)
}

/// Splits a film into pieces that are over `gap` apart in each generation and owe each other no cell.
fn split(film: &[Cells], gap: i64, lab: Lab<'_>) -> Result<Vec<Film>, Stop> {
    let mut firsts = vec![0];
    film.iter().for_each(|frame| firsts.push(firsts[firsts.len() - 1] + frame.len()));
    let (period, mut sets) = (film.len() - 1, Sets::new(firsts[film.len()]));
    for (time, frame) in film[..period].iter().enumerate() {
        frame.link(gap, firsts[time], &mut sets, lab.budget)?;
        for (index, cell) in frame.iter().enumerate() {
            for heir in film[time + 1].inside(cell.around(lab.range())) {
                sets.join(firsts[time] + index, firsts[time + 1] + heir);
            }
        }
    }
    (0..film[0].len()).for_each(|index| sets.join(index, firsts[period] + index));
    let (labels, count) = sets.labels();
    let mut pieces = vec![Film::new(); count];
    for (frame, &first) in film.iter().zip(&firsts) {
        let hands = frame.deal(labels[first..].iter().copied(), count);
        pieces.iter_mut().zip(hands).for_each(|(piece, hand)| piece.push(hand));
    }
    Ok(pieces)
}

fn unite<'a>(islands: impl Iterator<Item = &'a Film> + Clone) -> Film {
    let frames = islands.clone().next().map_or(0, Vec::len);
    (0..frames).map(|time| islands.clone().flat_map(|film| film[time].iter().copied()).collect()).collect()
}

/// The first generation whose successor goes wrong when a film runs alone, and the cells that do.
fn first_slip(film: &Film, lab: Lab<'_>) -> Result<Option<(usize, Cells)>, Stop> {
    let mut field = lab.field_of(&film[0], 0)?;
    for (time, next) in film[1..].iter().enumerate() {
        let slips = lab.run(&mut field, 1)?.xor(next);
        if !slips.is_empty() {
            return Ok(Some((time, slips)));
        }
    }
    Ok(None)
}

/// Joins each island to any other that alone keeps one of its cells right. Tells whether all now stand alone.
fn join_dependants(islands: &mut Vec<Film>, lab: Lab<'_>) -> Result<bool, Stop> {
    loop {
        let (mut sets, mut all_stand) = (Sets::new(islands.len()), true);
        for (index, island) in islands.iter().enumerate() {
            let Some((time, slips)) = first_slip(island, lab)? else { continue };
            all_stand = false;
            for slip in slips.iter() {
                let is_near =
                    |&other: &usize| islands[other][time].inside(slip.around(lab.range())).next().is_some();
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
fn group(islands: &[Film], lab: Lab<'_>) -> Result<Vec<Film>, Stop> {
    let mut search = Search { islands, lab, stands: HashMap::default(), hopeless: HashSet::default() };
    let all = (1 << islands.len()) - 1;
    let groups = search.cover(all)?.unwrap_or_else(|| vec![all]);
    Ok(groups.into_iter().map(|group| search.film(group)).collect())
}

/// A search among sets of islands, each a bit mask.
struct Search<'a> {
    islands: &'a [Film],
    lab: Lab<'a>,
    stands: HashMap<u32, bool>,
    hopeless: HashSet<u32>,
}

impl Search<'_> {
    /// Groups that stand alone and make up a set, with its first island in as small a one as can be.
    fn cover(&mut self, set: u32) -> Result<Option<Vec<u32>>, Stop> {
        if set == 0 || self.hopeless.contains(&set) {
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
        self.hopeless.insert(set);
        Ok(None)
    }

    fn stands(&mut self, group: u32) -> Result<bool, Stop> {
        self.lab.budget.check()?;
        if !self.stands.contains_key(&group) {
            self.stands.insert(group, first_slip(&self.film(group), self.lab)?.is_none());
        }
        Ok(self.stands[&group])
    }

    fn film(&self, group: u32) -> Film {
        unite(self.islands.iter().enumerate().filter(|(bit, _)| group >> bit & 1 == 1).map(|(_, film)| film))
    }
}
