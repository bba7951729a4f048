//! Taking a pattern apart as it is now: its components, the copies of a shape, and its gliders.

use gardner_base::Budget;
use gardner_life::{Orientation, Pattern};

use super::blame;
use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::{Map, Value};

builtins!(
    /// The separate parts of a pattern as it is now, each in its place, ordered by first cell.
    ///
    /// Two cells are connected if both of their coordinates differ by at most `distance`.
    #[example(r#"components(pattern("gosper gun"), distance: 3).map(population)"#, "[28, 4, 4]")]
    fn components(
        cx: &mut Context,
        p: &Pattern,
        #[named(default = 1)] distance: u64,
    ) -> Result<Vec<Pattern>> {
        Ok(p.components(distance, &cx.budget)?)
    }

    /// The generations of one period of a still life, oscillator or spaceship, each in its place.
    #[example(r#"phases(pattern("lwss")).map(population)"#, "[9, 12, 9, 12]")]
    fn phases(cx: &mut Context, p: Arg<&Pattern>) -> Result<Vec<Pattern>> {
        p.phases(&cx.budget).map_err(blame(&p))
    }

    /// Each `[dx, dy]` such that `q.shift(dx, dy)` occurs in `p` with only dead cells around it.
    #[example(r#"matches(pattern("gosper gun"), pattern("block"))"#, "[[34, 2], [0, 4]]")]
    fn matches(cx: &mut Context, p: Arg<&Pattern>, q: Arg<&Pattern>) -> Result<Vec<Value>> {
        let shifts = p.matches(sought(&q)?, &cx.budget).map_err(blame(&p))?;
        Ok(shifts.into_iter().map(|(dx, dy)| [dx, dy].into()).collect())
    }

    /// Each copy of `q` in `p` that has only dead cells around it, in its place, ordered by first cell.
    ///
    /// `orientations: true` also finds its rotations and reflections, and `phases: true` its other phases.
    #[example(r#"len(occurrences(pattern("traffic light"), pattern("blinker"), phases: true))"#, "4")]
    fn occurrences(
        cx: &mut Context,
        p: Arg<&Pattern>,
        q: Arg<&Pattern>,
        #[named(default = false)] orientations: bool,
        #[named(default = false)] phases: bool,
    ) -> Result<Vec<Pattern>> {
        let shape = sought(&q)?;
        let shapes = if phases { shape.phases(&cx.budget).map_err(blame(&q))? } else { vec![shape.clone()] };
        p.occurrences(&shapes, turns(orientations), &cx.budget).map_err(blame(&p))
    }

    /// Each glider that has only dead cells around it, as `{pattern, direction, lane, timing}`.
    ///
    /// The direction is `"NE"`, `"NW"`, `"SE"` or `"SW"`. The lane stays the same as the glider flies, and is 1 more
    /// for each cell further right. The timing grows by 1 in each generation.
    #[example(
        r#"gliders(pattern("gosper gun").evolve(60)).map(g => [g.lane, g.timing])"#,
        "[[14, 35], [14, 65]]"
    )]
    fn gliders(cx: &mut Context, p: Arg<&Pattern>) -> Result<Vec<Map>> {
        let record = Map::records(["pattern", "direction", "lane", "timing"]);
        let gliders = p.gliders(&cx.budget).map_err(blame(&p))?.into_iter();
        Ok(gliders
            .map(|it| record([it.pattern.into(), it.direction.into(), it.lane.into(), it.timing.into()]))
            .collect())
    }
);

/// What `replace` does to a pattern.
pub(in crate::stdlib) fn replace(
    [whole, old, new]: [Arg<&Value>; 3],
    orientations: bool,
    budget: &Budget,
) -> Result<Pattern> {
    let [whole, old, new] = [whole, old, new].map(|Arg { value, blame }| match value {
        Value::Pattern(value) => Ok(Arg { value, blame }),
        other => Err(blame.mismatch(other, "a pattern")),
    });
    let (whole, old, new) = (whole?, old?, new?);
    whole.replace(sought(&old)?, &new, turns(orientations), budget).map_err(blame(&whole))
}

fn sought<'a>(shape: &Arg<&'a Pattern>) -> Result<&'a Pattern> {
    match shape.is_empty() {
        true => Err(shape.blame.invalid(shape.value.clone(), "a pattern with cells")),
        false => Ok(shape.value),
    }
}

fn turns(every_orientation: bool) -> &'static [Orientation] {
    if every_orientation { &Orientation::ALL } else { &Orientation::ALL[..1] }
}
