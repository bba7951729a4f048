//! Lines through points, and the round numbers that mark their axes.

use std::hash::{Hash, Hasher};

use super::table::{self, Cell};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plot {
    pub title: Option<String>,
    pub series: Vec<Series>,
}

/// One line. Its points are finite.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series {
    pub name: Option<String>,
    pub points: Vec<[f64; 2]>,
}

impl Eq for Series {}

impl Hash for Series {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
        // Adding zero makes -0.0 into 0.0, which it equals.
        self.points.as_flattened().iter().for_each(|number| (number + 0.0).to_bits().hash(state));
    }
}

/// The range of an axis.
pub(super) struct Scale {
    low: f64,
    high: f64,
    /// Round numbers in the range, and their labels.
    pub ticks: Vec<(f64, String)>,
}

impl Plot {
    pub(super) fn points(&self) -> impl Iterator<Item = [f64; 2]> {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    /// The x and y axes, with at most about so many gaps between ticks.
    pub(super) fn scales(&self, gaps: [usize; 2]) -> [Scale; 2] {
        [0, 1].map(|axis| {
            let values = || self.points().map(|point| point[axis]);
            let (low, high) =
                (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0));
            let whole = values().all(|value| value.fract() == 0.0);
            Scale::new(low, high, gaps[axis], whole, axis == 1)
        })
    }

    /// One row for each point; the series are side by side if they have the same x values.
    pub(super) fn csv(&self) -> Vec<u8> {
        let number = |value: f64| {
            Cell::Number(if value.abs() < 1e21 { value.to_string() } else { format!("{value:e}") })
        };
        let name = |series: &Series| series.name.clone().unwrap_or_else(|| "y".to_owned());
        let first = self.series.first().map_or(&[][..], |series| &series.points);
        let same_xs = |series: &Series| series.points.iter().map(|[x, _]| x).eq(first.iter().map(|[x, _]| x));
        if self.series.iter().all(same_xs) {
            let columns: Vec<String> =
                ["x".to_owned()].into_iter().chain(self.series.iter().map(name)).collect();
            let row = |(index, &[x, _]): (usize, &[f64; 2])| -> Vec<Cell> {
                let ys = self.series.iter().map(|series| series.points[index][1]);
                [x].into_iter().chain(ys).map(number).collect()
            };
            return table::csv(&columns, first.iter().enumerate().map(row));
        }
        let rows = self.series.iter().flat_map(|series| {
            series.points.iter().map(move |&[x, y]| [Cell::Text(name(series)), number(x), number(y)])
        });
        table::csv(&["series", "x", "y"].map(str::to_owned), rows)
    }
}

impl Series {
    /// The points as pixels of an area with y down. Of each run of points within one column of pixels,
    /// only the first, highest, lowest and last are kept, which draws the same line.
    pub(super) fn outline(&self, [x, y]: &[Scale; 2], width: f32, height: f32) -> Vec<[f32; 2]> {
        let pixel = |point: &[f64; 2]| [x.part(point[0]) * width, (1.0 - y.part(point[1])) * height];
        let mut outline = Vec::new();
        for run in self.points.chunk_by(|a, b| pixel(a)[0].round() == pixel(b)[0].round()) {
            let by_height = |&a: &usize, &b: &usize| run[a][1].total_cmp(&run[b][1]);
            let (lowest, highest) = ((0..run.len()).min_by(by_height), (0..run.len()).max_by(by_height));
            let mut kept: Vec<usize> =
                [Some(0), lowest, highest, Some(run.len() - 1)].into_iter().flatten().collect();
            kept.sort_unstable();
            kept.dedup();
            outline.extend(kept.into_iter().map(|index| pixel(&run[index])));
        }
        outline
    }
}

impl Scale {
    /// Ticks are whole numbers if the values are; `rounded` widens the range to end on ticks.
    fn new(mut low: f64, mut high: f64, gaps: usize, whole: bool, rounded: bool) -> Scale {
        // Working in halves keeps the widest range finite.
        let size = low.abs().max(high.abs());
        if high / 2.0 - low / 2.0 <= (size * 1e-12).max(1e-300) {
            let margin = if size < 1e9 { 1.0 } else { size * 1e-6 };
            (low, high) = ((low - margin).max(f64::MIN), (high + margin).min(f64::MAX));
        }
        let rough = (high / 2.0 - low / 2.0) / gaps.max(2) as f64 * 2.0;
        let power = libm::floor(libm::log10(rough));
        let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * libm::pow(10.0, power));
        let step = steps.into_iter().find(|&step| step >= rough && step.is_finite()).unwrap_or(steps[0]);
        let step = if whole { step.max(1.0) } else { step };
        let (mut first, mut last) = ((low / step).ceil(), (high / step).floor());
        if rounded {
            (first, last) = ((low / step).floor(), (high / step).ceil());
            (low, high) = ((first * step).max(f64::MIN), (last * step).min(f64::MAX));
        }
        let values = (0..=(last - first) as usize).map(|index| (first + index as f64) * step + 0.0);
        let ticks = values.filter(|value| value.is_finite()).map(|value| (value, label(value, step, size)));
        Scale { low, high, ticks: ticks.collect() }
    }

    /// How far along the axis a value is, from 0 to 1.
    pub fn part(&self, value: f64) -> f32 {
        ((value / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0)).clamp(0.0, 1.0) as f32
    }
}

/// A tick's value with just the digits that tell it from the next, on an axis of values up to `size`.
fn label(value: f64, step: f64, size: f64) -> String {
    let exponent = |number: f64| libm::floor(libm::log10(number.abs()) + 1e-9);
    if value == 0.0 {
        "0".to_owned()
    } else if size < 1e9 && step >= 1e-6 {
        format!("{value:.*}", (-exponent(step)).max(0.0) as usize)
    } else {
        format!("{value:.*e}", (exponent(value) - exponent(step)).max(0.0) as usize)
    }
}
