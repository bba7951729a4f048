//! Proves that a pattern has settled, by cutting it into objects that never touch again.
//!
//! Each object repeats when it is alone. If no two are ever in contact, no cell ever sees two of them,
//! so each *is* alone, for ever.

use std::rc::Rc;

use foldhash::HashMap;
use gardner_base::Stop;

use super::cells::CellList;
use super::cycle::SHORT_PERIOD;
use super::object::{Object, Species};
use super::simulate::Simulator;
use super::union_find::UnionFind;
use crate::flat::{Canvas, Placed};
use crate::step::Simulation;

/// Objects of a long period are looked for among the parts that are this far apart, in units of the rule's range.
const WIDE_GAPS: [i64; 2] = [512, 32];

/// A separator remembers this many shapes, of at most so many cells.
const MAX_SHAPES: usize = 1 << 15;
const MAX_SHAPE_CELLS: usize = 128;

/// Objects that never touch again.
pub(super) struct Ash {
    /// The generation in which the objects have age 0.
    pub time: u64,
    pub objects: Vec<Object>,
}

/// The result of separating a pattern into objects.
pub(super) enum Separation {
    Ash(Ash),
    /// Every part is an object, but two of them will touch in this generation.
    Converging(i128),
    /// Some part did not repeat in time.
    Active,
}

/// Separates patterns into objects. It caches the species of small shapes, which changes no answer.
pub(super) struct Separator<'a> {
    pub sim: Simulator<'a>,
    seen: HashMap<(CellList, bool), Option<Rc<Species>>>,
}

impl<'a> Separator<'a> {
    pub fn new(sim: Simulator<'a>) -> Separator<'a> {
        Separator { sim, seen: HashMap::default() }
    }

    /// Takes each cluster of cells for an object of short period, as nearly all objects are.
    pub fn by_clusters(&mut self, now: &CellList, time: u64, max_period: u64) -> Result<Separation, Stop> {
        let (labels, count) = now.cluster_labels(self.sim.contact(), self.sim.budget)?;
        self.identify_all(now.partition(labels, count), time, max_period.min(SHORT_PERIOD))
    }

    /// Also finds objects that are in pieces in this generation.
    pub fn by_envelope(&mut self, now: &CellList, time: u64, max_period: u64) -> Result<Separation, Stop> {
        self.identify_all(self.envelope_clusters(now, time, max_period)?, time, max_period)
    }

    /// Finds objects that are far apart. Each may be in pieces, or leave dying sparks outside its envelope.
    pub fn by_distance(&mut self, now: &CellList, time: u64, max_period: u64) -> Result<Separation, Stop> {
        let (sim, gaps) = (self.sim, WIDE_GAPS.map(|gap| gap * self.sim.range()));
        match sim.periodic_parts(now, sim.dividing(now, &gaps)?, time, max_period)? {
            Some(parts) => {
                self.identify_all(parts.into_iter().map(|(part, _)| part).collect(), time, max_period)
            }
            None => Ok(Separation::Active),
        }
    }

    /// Divides cells by the clusters of their envelope: all that is alive at some time in the next `max_period`.
    pub fn envelope_clusters(
        &self,
        now: &CellList,
        time: u64,
        max_period: u64,
    ) -> Result<Vec<CellList>, Stop> {
        let sim = self.sim;
        let (mut simulation, mut canvas) = (sim.start_from(now, time)?, Canvas::default());
        for _ in 0..=max_period {
            sim.spend(4 * simulation.tile_count() as u64)?;
            simulation.draw(&mut canvas, sim.budget)?;
            sim.step(&mut simulation, 1)?;
        }
        let envelope = CellList::of(&canvas.finish(sim.budget)?, sim.budget)?;
        let (labels, count) = envelope.cluster_labels(sim.contact(), sim.budget)?;
        let labels = now.iter().flat_map(|cell| envelope.inside(cell.around(0))).map(|index| labels[index]);
        Ok(now.partition(labels, count))
    }

    /// Identifies each part, and joins those that travel together and touch, until none do.
    fn identify_all(
        &mut self,
        mut parts: Vec<CellList>,
        time: u64,
        max_period: u64,
    ) -> Result<Separation, Stop> {
        loop {
            let mut objects = Vec::with_capacity(parts.len());
            for part in parts {
                let (shape, at) = part.normalize();
                let Some(species) = self.species(shape, time, max_period)? else {
                    return Ok(Separation::Active);
                };
                objects.push(Object { species, at });
            }
            objects.sort_by_key(|object| object.envelope().left);
            let (labels, count) = touching_groups(&objects, self.sim)?.labels();
            if count == objects.len() {
                let ash = Ash { time, objects };
                return Ok(ash.meeting(time, self.sim)?.map_or(Separation::Ash(ash), Separation::Converging));
            }
            let mut joined = vec![Vec::new(); count];
            objects.iter().zip(labels).for_each(|(object, label)| joined[label].extend(object.cells(0)));
            parts = joined.into_iter().map(CellList::from_iter).collect();
        }
    }

    fn species(&mut self, shape: CellList, time: u64, max_period: u64) -> Result<Option<Rc<Species>>, Stop> {
        if max_period != SHORT_PERIOD || shape.len() > MAX_SHAPE_CELLS {
            return Ok(Species::of(self.sim, &shape, time, max_period)?.map(Rc::new));
        }
        let key = (shape, self.sim.is_odd(time));
        if let Some(known) = self.seen.get(&key) {
            return Ok(known.clone());
        }
        if self.seen.len() == MAX_SHAPES {
            self.seen.clear();
        }
        let species = Species::of(self.sim, &key.0, time, SHORT_PERIOD)?.map(Rc::new);
        self.seen.insert(key, species.clone());
        Ok(species)
    }
}

/// Joins the objects, sorted from left to right, that have one velocity and touch in some phase.
fn touching_groups(objects: &[Object], sim: Simulator<'_>) -> Result<UnionFind, Stop> {
    let mut sets = UnionFind::new(objects.len());
    for (a, first) in objects.iter().enumerate() {
        sim.budget.check()?;
        let reach = first.envelope().grow(sim.contact());
        let later = objects.iter().enumerate().skip(a + 1);
        for (b, second) in later.take_while(|(_, second)| second.envelope().left < reach.right) {
            if !reach.intersect(second.envelope()).is_empty()
                && first.cycle().has_velocity_of(second.cycle())
                && first.meeting(second, 0, sim)?.is_some()
            {
                sets.join(a, b);
            }
        }
    }
    Ok(sets)
}

impl Ash {
    /// The first generation from which the pattern is these objects, given that it began as `origin`.
    /// `samples` is its population after each stride.
    pub fn start(&self, origin: &Placed, samples: &[u64], sim: Simulator<'_>) -> Result<u64, Stop> {
        let differs = |&time: &u64| {
            let population: u64 = self.objects.iter().map(|object| object.population(self.age(time))).sum();
            samples[(time / Simulation::STRIDE) as usize] != population
        };
        let mut sampled = (0..samples.len() as u64).rev().map(|sample| sample * Simulation::STRIDE);
        let from = sampled.find(differs).unwrap_or(0);
        let (mut start, mut simulation) = (from, sim.start(&sim.advance(origin, 0, from)?, from)?);
        // To be the objects once is not enough: they might yet collide, and come out of it unchanged.
        let mut doubt_until = -1;
        for time in from..self.time {
            let expected: CellList =
                self.objects.iter().flat_map(|object| object.cells(self.age(time))).collect();
            if sim.cells(&simulation)? != expected {
                start = time + 1;
            } else if i128::from(time) > doubt_until {
                let Some(meeting) = self.meeting(time, sim)? else { break };
                doubt_until = meeting;
            }
            sim.step(&mut simulation, 1)?;
        }
        Ok(start)
    }

    fn age(&self, time: u64) -> i64 {
        time as i64 - self.time as i64
    }

    /// The first generation, from `since` on, in which objects of different velocities touch.
    fn meeting(&self, since: u64, sim: Simulator<'_>) -> Result<Option<i128>, Stop> {
        let mut first = None;
        for (index, ship) in self.objects.iter().enumerate().filter(|(_, object)| object.cycle().moves()) {
            sim.budget.check()?;
            sim.spend(self.objects.len() as u64 / 16)?;
            for (other_index, other) in self.objects.iter().enumerate() {
                let seen = other_index < index && other.cycle().moves();
                if !seen && !ship.cycle().has_velocity_of(other.cycle()) {
                    first = first.into_iter().chain(ship.meeting(other, self.age(since), sim)?).min();
                }
            }
        }
        Ok(first.map(|age| age + i128::from(self.time)))
    }
}
