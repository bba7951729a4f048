//! The patterns that an animation or a strip shows.

use dashu_int::UBig;
use gardner_base::{Budget, Fault};
use gardner_life::Pattern;

/// The patterns that an animation shows.
#[derive(Clone)]
pub enum PatternFrames {
    /// One pattern as it evolves.
    Generations {
        /// The first frame.
        start: Pattern,
        /// How far to go, unless for ever.
        generations: Option<UBig>,
        /// The generations from one frame to the next; not zero.
        step: UBig,
        /// The pattern last shown, and how many generations it is from the start.
        latest: (UBig, Pattern),
    },
    /// Not empty.
    List(Vec<Pattern>),
}

impl PatternFrames {
    /// Every `step`th generation of a pattern.
    pub fn generations(start: Pattern, generations: Option<UBig>, step: UBig) -> PatternFrames {
        PatternFrames::Generations { latest: (UBig::ZERO, start.clone()), start, generations, step }
    }

    pub(super) fn first(&self) -> &Pattern {
        match self {
            PatternFrames::Generations { start, .. } => start,
            PatternFrames::List(patterns) => &patterns[0],
        }
    }

    /// The number of the last frame, unless they go on for ever. The first is 0.
    pub(super) fn last(&self) -> Option<u64> {
        match self {
            PatternFrames::Generations { generations, step, .. } => {
                u64::try_from((generations.as_ref()? + step - UBig::ONE) / step).ok()
            }
            PatternFrames::List(patterns) => Some(patterns.len() as u64 - 1),
        }
    }

    /// How long a frame stays, in hundredths of a second.
    pub(super) fn delay(&self) -> u16 {
        match self {
            PatternFrames::Generations { .. } => 7,
            PatternFrames::List(patterns) => list_delay(patterns.len()),
        }
    }

    pub(super) fn get(&mut self, frame: u64, budget: &Budget) -> Result<Pattern, Fault> {
        match self {
            PatternFrames::Generations { start, generations, step, latest } => {
                let age = generations.iter().cloned().fold(&*step * frame, UBig::min);
                let pattern = match &*latest {
                    (known, pattern) if *known <= age => pattern.evolve(&(&age - known), budget)?,
                    _ => start.evolve(&age, budget)?,
                };
                *latest = (age, pattern.clone());
                Ok(pattern)
            }
            PatternFrames::List(patterns) => Ok(patterns[frame as usize].clone()),
        }
    }
}

/// How long each frame of a list stays: a short list is read frame by frame, and a long one is watched.
pub(super) fn list_delay(frames: usize) -> u16 {
    (400 / frames.max(1)).clamp(7, 60) as u16
}
