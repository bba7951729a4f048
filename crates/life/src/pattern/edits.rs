//! Small changes to a large pattern, kept beside it so that `p += q` does not copy `p`.
//!
//! The edits are replacement tiles. They are merged with the base when something reads the whole pattern.

use std::sync::OnceLock;

use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use gardner_base::{Budget, Stop};

use super::sectors::Sectors;
use super::storage::Storage;
use crate::flat::{Flat, Rect, Tile};
use crate::{Bounds, Combine};

/// An edit costs about as much as copying this many tiles for each tile that it brings.
const TILES_PER_EDIT: usize = 12;

/// The top left cell of a tile. Both coordinates are multiples of its side.
type Corner = (IBig, IBig);

pub(super) struct Edits {
    /// The planes that replace the base's cells in each tile.
    tiles: HashMap<Corner, Vec<Tile>>,
    population: UBig,
    /// The bounds, unless the pattern is empty or cells at its edge may have been removed.
    bounds: Option<Bounds>,
    merged: OnceLock<Storage>,
}

impl Edits {
    pub fn new(base: &Storage) -> Edits {
        let (tiles, merged) = Default::default();
        Edits { tiles, population: base.population(), bounds: base.bounds(), merged }
    }

    /// Whether it is cheaper to edit a pattern with a shape than to copy it.
    pub fn are_worthwhile(base: &Storage, edits: Option<&Edits>, shape: &Flat) -> bool {
        let Storage::Flat { flat, .. } = base else { return true };
        flat.tile_count() + edits.map_or(0, |edits| edits.tiles.len()) > TILES_PER_EDIT * shape.tile_count()
    }

    pub fn population(&self) -> &UBig {
        &self.population
    }

    /// The bounds, if they are known without merging.
    pub fn bounds(&self) -> Option<&Bounds> {
        self.bounds.as_ref()
    }

    /// The state of a cell, if its tile has been edited.
    pub fn cell(&self, x: &IBig, y: &IBig) -> Option<u8> {
        let ((left, x), (top, y)) = (align(x), align(y));
        Some(Tile::state(self.tiles.get(&(left, top))?, x as usize, y as usize))
    }

    /// Combines the pattern with a shape at (x, y), in a way that keeps the cells that the shape does not cover.
    ///
    /// After an error nothing has changed. Any merged cells must have been taken first.
    pub fn combine(
        &mut self,
        base: &Storage,
        shape: &Flat,
        (x, y): (&IBig, &IBig),
        how: Combine,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let ((left, dx), (top, dy)) = (align(x), align(y));
        let occupied = |((x, y), planes)| Some(Tile::occupied(planes).bounds()?.shift(x + dx, y + dy));
        let mut places: Vec<_> = shape.tiles().filter_map(occupied).flat_map(Rect::corners).collect();
        places.sort_unstable();
        places.dedup();

        let (mut changed, mut added, mut removed) = (Vec::with_capacity(places.len()), 0, 0);
        for (x, y) in places {
            budget.check()?;
            let corner = (&left + x, &top + y);
            let ours = self.tile(base, &corner, budget)?;
            let theirs: Vec<_> =
                (0..shape.planes()).map(|plane| shape.window(x - dx, y - dy, plane)).collect();
            let combined: Vec<_> = Tile::combine(&ours, &theirs, how).collect();
            added += Tile::occupied(&combined).population();
            removed += Tile::occupied(&ours).population();
            changed.push((corner, combined));
        }

        let [width, height] = [shape.width(), shape.height()].map(|side| side.unsigned_abs().into());
        let area = Bounds { x: x.clone(), y: y.clone(), width, height };
        self.bounds = self.bounds.take().and_then(|bounds| match how {
            _ if shape.is_empty() => Some(bounds),
            Combine::Union => Some(bounds.hull(&area)),
            _ => bounds.surrounds(&area).then_some(bounds),
        });
        self.population = &self.population + added - removed;
        self.tiles.extend(changed);
        Ok(())
    }

    fn tile(&self, base: &Storage, corner: &Corner, budget: &Budget) -> Result<Vec<Tile>, Stop> {
        self.tiles
            .get(corner)
            .map_or_else(|| base.window(&corner.0, &corner.1, budget), |planes| Ok(planes.clone()))
    }

    /// Cells that agree with the pattern's inside a rectangle.
    pub fn around(&self, base: &Storage, area: &Bounds, budget: &Budget) -> Result<Storage, Stop> {
        let ((left, dx), (top, dy)) = (align(&area.x), align(&area.y));
        let (Ok(width), Ok(height)) = (u16::try_from(&area.width), u16::try_from(&area.height)) else {
            return Ok(self.merged(base).clone());
        };
        let rect = Rect::new((dx, dy), width.into(), height.into());
        if rect.corners().nth(self.tiles.len().max(TILES_PER_EDIT)).is_some() {
            return Ok(self.merged(base).clone());
        }
        let mut sectors = Sectors::default();
        for (x, y) in rect.corners() {
            budget.check()?;
            sectors.central.stamp_all((x, y), self.tile(base, &(&left + x, &top + y), budget)?);
        }
        sectors.finish(&left, &top, budget)
    }

    /// The base with the edits applied. It is computed once.
    #[cold]
    pub fn merged(&self, base: &Storage) -> &Storage {
        // Reading a pattern cannot fail, and this work is bounded by the size of what is already in memory.
        let merge = || self.merge(base, &Budget::default().with_memory(u64::MAX));
        self.merged.get_or_init(|| merge().expect("the budget has no limits"))
    }

    /// The merged cells, if they have been computed. They make a better base than the old one.
    pub fn take_merged(&mut self) -> Option<Storage> {
        self.merged.take()
    }

    fn merge(&self, base: &Storage, budget: &Budget) -> Result<Storage, Stop> {
        let (mut old, mut new) = (Sectors::default(), Sectors::default());
        for ((left, top), planes) in &self.tiles {
            for (sectors, planes) in [(&mut old, &base.window(left, top, budget)?), (&mut new, planes)] {
                let (canvas, x, y) = sectors.locate(left, top);
                canvas.stamp_all((x, y), planes.iter().copied());
            }
        }
        let finish = |sectors: Sectors| sectors.finish(&IBig::ZERO, &IBig::ZERO, budget);
        base.combine(&finish(old)?, Combine::Difference, budget)?.combine(
            &finish(new)?,
            Combine::Union,
            budget,
        )
    }
}

/// Splits a coordinate into that of its tile, and the offset within the tile.
fn align(coordinate: &IBig) -> (IBig, i64) {
    let offset = i64::from(coordinate & (Tile::SIDE as u8 - 1));
    (coordinate - offset, offset)
}
