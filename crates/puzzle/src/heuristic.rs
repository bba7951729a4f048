//! What a search needs from an admissible heuristic.

use super::position::Position;

/// A lower bound on the moves left, kept up to date slide by slide. It is 0 only at the goal, and has
/// the parity of the true distance.
pub(super) trait Heuristic: Sync {
    /// A position, as the heuristic remembers it.
    type State: Clone + Send + Sync;
    /// A slide that is being considered. Most are never made.
    type Probe: Send + Sync;

    /// How many positions to expand together.
    const BATCH: usize;

    /// The state of a position, and its bound.
    fn start(&self, position: &Position) -> (Self::State, usize);

    /// Begins to consider a slide of the tile in `from` into the blank, which is at `to`.
    fn probe(&self, state: &Self::State, from: usize, to: usize) -> Self::Probe;

    /// Finishes many probes at once, so that their waits for memory overlap.
    fn look_up(&self, _probes: &mut [Self::Probe]) {}

    /// The bound after a finished probe's slide.
    fn bound(&self, probe: &Self::Probe) -> usize;

    fn apply(&self, state: &Self::State, probe: &Self::Probe) -> Self::State;
}
