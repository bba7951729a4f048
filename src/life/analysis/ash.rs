//! Proves that a pattern has settled, by cutting it into objects that never touch again.
//!
//! Each object repeats when it is alone. If no two are ever in contact, no cell ever sees two of them,
//! so each *is* alone, for ever.

use std::rc::Rc;

use foldhash::HashMap;

use super::cells::Cells;
use super::object::{Object, Species};
use super::simulate::Lab;
use super::union_find::Sets;
use crate::budget::Stop;
use crate::life::flat::{Canvas, Placed, Tile};
use crate::life::step::Simulation;

/// The longest period that a first, quick look waits for.
pub(super) const GLANCE: u64 = 32;

/// A guide remembers this many shapes, of at most so many cells.
const MAX_SHAPES: usize = 1 << 15;
const MAX_SHAPE_CELLS: usize = 128;

/// Objects that never touch again.
pub(super) struct Ash {
    /// The generation in which the objects have age 0.
    pub time: u64,
    pub objects: Vec<Object>,
}

/// What came of looking for ash.
pub(super) enum Sifted {
    Ash(Ash),
    /// All is objects, but two of them will touch in this generation.
    Converging(i128),
    /// Some part did not repeat in time.
    Restless,
}

/// Recognises objects, and remembers what a glance at each small shape showed. That changes no answer.
pub(super) struct Guide<'a> {
    pub lab: Lab<'a>,
    seen: HashMap<(Cells, bool), Option<Rc<Species>>>,
}

impl<'a> Guide<'a> {
    pub fn new(lab: Lab<'a>) -> Guide<'a> {
        Guide { lab, seen: HashMap::default() }
    }

    /// Takes each cluster of cells for an object of short period, as nearly all objects are.
    pub fn glance(&mut self, now: &Cells, time: u64, patience: u64) -> Result<Sifted, Stop> {
        let (labels, count) = now.cluster_labels(self.lab.contact(), self.lab.budget)?;
        self.sift(now.deal(labels, count), time, patience.min(GLANCE))
    }

    /// Also finds objects that are in pieces just now, by clustering all that lives within `patience`.
    pub fn study(&mut self, now: &Cells, time: u64, patience: u64) -> Result<Sifted, Stop> {
        let lab = self.lab;
        let (mut field, mut canvas) = (lab.field_of(now, time)?, Canvas::default());
        for _ in 0..=patience {
            let Placed { at, flat } = field.cells(lab.budget)?;
            for ((x, y), planes) in flat.tiles() {
                canvas.stamp(at.0 + x, at.1 + y, 0, &Tile::occupied(planes));
            }
            field.run(1, lab.budget)?;
        }
        let trodden = Cells::of(&canvas.finish(lab.budget)?, lab.budget)?;
        let (labels, count) = trodden.cluster_labels(lab.contact(), lab.budget)?;
        let labels = now.iter().flat_map(|cell| trodden.inside(cell.around(0))).map(|index| labels[index]);
        self.sift(now.deal(labels, count), time, patience)
    }

    /// Identifies each part, and joins those that travel together and touch, until none do.
    fn sift(&mut self, mut parts: Vec<Cells>, time: u64, patience: u64) -> Result<Sifted, Stop> {
        loop {
            let mut objects = Vec::with_capacity(parts.len());
            for part in parts {
                let (shape, at) = part.normalize();
                let Some(species) = self.species(shape, time, patience)? else { return Ok(Sifted::Restless) };
                objects.push(Object { species, at });
            }
            objects.sort_by_key(|object| object.envelope().left);
            let (labels, count) = companions(&objects, self.lab)?.labels();
            if count == objects.len() {
                let ash = Ash { time, objects };
                return Ok(ash.meeting(time, self.lab)?.map_or(Sifted::Ash(ash), Sifted::Converging));
            }
            let mut joined = vec![Vec::new(); count];
            objects.iter().zip(labels).for_each(|(object, label)| joined[label].extend(object.cells(0)));
            parts = joined.into_iter().map(Cells::from_iter).collect();
        }
    }

    fn species(&mut self, shape: Cells, time: u64, patience: u64) -> Result<Option<Rc<Species>>, Stop> {
        if patience != GLANCE || shape.len() > MAX_SHAPE_CELLS {
            return Ok(Species::of(self.lab, &shape, time, patience)?.map(Rc::new));
        }
        let key = (shape, self.lab.is_odd(time));
        if let Some(known) = self.seen.get(&key) {
            return Ok(known.clone());
        }
        if self.seen.len() == MAX_SHAPES {
            self.seen.clear();
        }
        let species = Species::of(self.lab, &key.0, time, GLANCE)?.map(Rc::new);
        self.seen.insert(key, species.clone());
        Ok(species)
    }
}

/// Joins the objects, sorted from left to right, that have one velocity and touch in some phase.
fn companions(objects: &[Object], lab: Lab<'_>) -> Result<Sets, Stop> {
    let mut sets = Sets::new(objects.len());
    for (a, first) in objects.iter().enumerate() {
        lab.budget.check()?;
        let reach = first.envelope().grow(lab.contact());
        let later = objects.iter().enumerate().skip(a + 1);
        for (b, second) in later.take_while(|(_, second)| second.envelope().left < reach.right) {
            if !reach.intersect(second.envelope()).is_empty()
                && first.cycle().keeps_pace_with(second.cycle())
                && first.meeting(second, 0, lab)?.is_some()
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
    pub fn start(&self, origin: &Placed, samples: &[u64], lab: Lab<'_>) -> Result<u64, Stop> {
        let differs = |&time: &u64| {
            let population: u64 = self.objects.iter().map(|object| object.population(self.age(time))).sum();
            samples[(time / Simulation::STRIDE) as usize] != population
        };
        let mut sampled = (0..samples.len() as u64).rev().map(|sample| sample * Simulation::STRIDE);
        let from = sampled.find(differs).unwrap_or(0);
        let (mut start, mut field) = (from, lab.field(&lab.advance(origin, 0, from)?, from)?);
        // To be the objects once is not enough: they might yet collide, and come out of it unchanged.
        let mut doubt_until = -1;
        for time in from..self.time {
            let expected: Cells =
                self.objects.iter().flat_map(|object| object.cells(self.age(time))).collect();
            if lab.look(&field)? != expected {
                start = time + 1;
            } else if i128::from(time) > doubt_until {
                let Some(meeting) = self.meeting(time, lab)? else { break };
                doubt_until = meeting;
            }
            field.run(1, lab.budget)?;
        }
        Ok(start)
    }

    fn age(&self, time: u64) -> i64 {
        time as i64 - self.time as i64
    }

    /// The first generation, from `since` on, in which objects of different velocities touch.
    fn meeting(&self, since: u64, lab: Lab<'_>) -> Result<Option<i128>, Stop> {
        let mut first = None;
        for (index, ship) in self.objects.iter().enumerate().filter(|(_, object)| object.cycle().moves()) {
            lab.budget.check()?;
            for (other_index, other) in self.objects.iter().enumerate() {
                let seen = other_index < index && other.cycle().moves();
                if !seen && !ship.cycle().keeps_pace_with(other.cycle()) {
                    first = first.into_iter().chain(ship.meeting(other, self.age(since), lab)?).min();
                }
            }
        }
        Ok(first.map(|age| age + i128::from(self.time)))
    }
}
