//! The data of a line, scatter or bar chart.

use std::hash::{Hash, Hasher};

use foldhash::HashSet;

use super::scale::Scale;
use super::short;
use super::table::{self, TableCell};

/// A picture shows at most this many names; a `.csv` file has them all.
const MAX_NAMES: usize = 50;

/// Series of points, and how to show them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plot {
    /// The text above the plot.
    pub title: Option<String>,
    /// The data.
    pub series: Vec<Series>,
    /// How the points are drawn.
    pub kind: PlotKind,
    /// x, then y.
    pub axes: [AxisOptions; 2],
}

/// How a plot's points are drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum PlotKind {
    /// Joined by lines.
    #[default]
    Line,
    /// As marks, with no lines.
    Scatter,
    /// Upright bars at numbers.
    Bar,
    /// Horizontal bars, each beside a name. A point's x is the index of its name.
    NamedBar(Vec<String>),
}

impl PlotKind {
    /// Whether values are lengths from zero.
    pub fn has_bars(&self) -> bool {
        matches!(self, PlotKind::Bar | PlotKind::NamedBar(_))
    }
}

/// What a script asks of an axis.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AxisOptions {
    /// The text beside it.
    pub label: Option<String>,
    /// The values on a logarithmic axis are positive, except that a bar may have the height zero.
    pub is_log: bool,
}

/// A horizontal bar.
pub(super) struct NamedBar {
    /// The indices of its name and its series.
    pub name: usize,
    pub series: usize,
    pub value: f64,
}

/// One line, or one set of bars. Its points are finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Its name in the legend.
    pub name: Option<String>,
    /// Each `[x, y]`.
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

impl Plot {
    pub(super) fn points(&self) -> impl Iterator<Item = [f64; 2]> {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    /// The x and y axes, with at most about so many gaps between ticks.
    pub(super) fn scales(&self, gaps: [usize; 2]) -> [Scale; 2] {
        [0, 1].map(|axis| {
            let (is_log, has_bars) = (self.axes[axis].is_log, self.kind.has_bars());
            let values = || self.points().map(|point| point[axis]).filter(|&value| !is_log || value > 0.0);
            let [low, high] =
                [f64::min, f64::max].map(|end| values().reduce(end).unwrap_or(f64::from(is_log)));
            // A bar needs room for its width, and to rise from zero or from below its value.
            let range = match (has_bars, axis, is_log) {
                (false, ..) => [low, high],
                (_, 0, _) => [-0.5, 0.5]
                    .map(|side| self.beside(if side < 0.0 { low } else { high }, side * self.bar_pitch())),
                (_, _, false) if low == 0.0 && high == 0.0 => [0.0, 1.0],
                (_, _, false) => [low.min(0.0), high.max(0.0)],
                (_, _, true) => [(low * 0.9).max(f64::MIN_POSITIVE.min(low)), high],
            };
            match is_log {
                true => Scale::logarithmic(range, gaps[axis] + 3),
                false => {
                    Scale::linear(range, gaps[axis], values().all(|value| value.fract() == 0.0), axis == 1)
                }
            }
        })
    }

    /// The least distance between two upright bars, in powers of ten if the x axis is logarithmic.
    fn bar_pitch(&self) -> f64 {
        let mut xs: Vec<f64> =
            self.points().map(|[x, _]| if self.axes[0].is_log { libm::log10(x) } else { x }).collect();
        xs.sort_unstable_by(f64::total_cmp);
        let gaps = xs.windows(2).map(|pair| pair[1] - pair[0]);
        gaps.filter(|gap| *gap > 0.0 && gap.is_finite()).reduce(f64::min).unwrap_or(1.0)
    }

    /// The x that is some distance from another, measured as in [`Plot::bar_pitch`].
    fn beside(&self, x: f64, distance: f64) -> f64 {
        match self.axes[0].is_log {
            true => (x * libm::pow(10.0, distance)).clamp(f64::MIN_POSITIVE, f64::MAX),
            false => (x + distance).clamp(f64::MIN, f64::MAX),
        }
    }

    /// The upright bars of each series as `[left, top, right, bottom]`, in pixels of an area with y down.
    /// Neighbours that start in the same column of pixels are merged.
    pub(super) fn bars(&self, [x, y]: &[Scale; 2], width: f32, height: f32) -> Vec<Vec<[f32; 4]>> {
        let (pitch, level) = (self.bar_pitch(), |value: f64| (1.0 - y.part(value)) * height);
        let of_series = |(index, series): (usize, &Series)| {
            let edges =
                [index, index + 1].map(|edge| 0.8 * pitch * (edge as f64 / self.series.len() as f64 - 0.5));
            let bar = |&[at, value]: &[f64; 2]| {
                let [left, right] = edges.map(|edge| x.part(self.beside(at, edge)) * width);
                [left, level(value).min(level(0.0)), right, level(value).max(level(0.0))]
            };
            let mut bars: Vec<[f32; 4]> =
                series.points.iter().filter(|[_, value]| *value != 0.0).map(bar).collect();
            bars.sort_by(|a, b| a[0].total_cmp(&b[0]));
            bars.dedup_by(|next, bar| {
                let is_same = next[0].round() == bar[0].round();
                if is_same {
                    *bar = [bar[0], bar[1].min(next[1]), bar[2].max(next[2]), bar[3].max(next[3])];
                }
                is_same
            });
            bars
        };
        self.series.iter().enumerate().map(of_series).collect()
    }

    /// The horizontal bars that are shown, from top to bottom, and a note if some are not.
    pub(super) fn named_bars(&self) -> (Vec<NamedBar>, Option<String>) {
        let shown = (MAX_NAMES / self.series.len().max(1)).max(1);
        let bars =
            self.series.iter().take(MAX_NAMES).enumerate().flat_map(|(series, Series { points, .. })| {
                points.iter().map(move |&[name, value]| NamedBar { name: name as usize, series, value })
            });
        let mut bars: Vec<_> = bars.filter(|bar| bar.name < shown).collect();
        bars.sort_by_key(|bar| bar.name);
        bars.truncate(2 * MAX_NAMES);
        let total = self.points().count();
        let note = (bars.len() < total).then(|| format!("the first {} of {total} bars", bars.len()));
        (bars, note)
    }

    /// One row for each point; the series are side by side if they have the same x values.
    pub(super) fn csv(&self) -> Vec<u8> {
        let number = |value: f64| {
            TableCell::Number(if value.abs() < 1e21 { value.to_string() } else { format!("{value:e}") })
        };
        let [x_label, y_label] =
            [0, 1].map(|axis| self.axes[axis].label.as_deref().unwrap_or(["x", "y"][axis]).to_owned());
        let name = |series: &Series| series.name.clone().unwrap_or_else(|| y_label.clone());
        let x_cell = |x: f64| match &self.kind {
            PlotKind::NamedBar(names) => TableCell::Text(names[x as usize].clone()),
            _ => number(x),
        };
        let first = self.series.first().map_or(&[][..], |series| &series.points);
        let same_xs = |series: &Series| series.points.iter().map(|[x, _]| x).eq(first.iter().map(|[x, _]| x));
        if self.series.iter().all(same_xs) {
            let columns: Vec<String> = [x_label].into_iter().chain(self.series.iter().map(name)).collect();
            let row = |(index, &[x, _]): (usize, &[f64; 2])| -> Vec<TableCell> {
                let ys = self.series.iter().map(|series| series.points[index][1]);
                [x_cell(x)].into_iter().chain(ys.map(number)).collect()
            };
            return table::csv(&columns, first.iter().enumerate().map(row));
        }
        let rows = self.series.iter().flat_map(|series| {
            series.points.iter().map(move |&[x, y]| [TableCell::Text(name(series)), x_cell(x), number(y)])
        });
        table::csv(&["series".to_owned(), x_label, y_label.clone()], rows)
    }
}

impl Series {
    /// The points as pixels of an area with y down, without those that fall on an earlier one.
    pub(super) fn spots(&self, scales: &[Scale; 2], width: f32, height: f32) -> Vec<[f32; 2]> {
        let mut taken = HashSet::default();
        let pixels = self.points.iter().map(|point| pixel(point, scales, width, height));
        pixels.filter(|pixel| taken.insert(pixel.map(|place| place.round() as i32))).collect()
    }

    /// The points as pixels of an area with y down. Of each run of points within one column of pixels,
    /// only the first, highest, lowest and last are kept, which draws the same line.
    pub(super) fn outline(&self, scales: &[Scale; 2], width: f32, height: f32) -> Vec<[f32; 2]> {
        let pixel = |point: &[f64; 2]| pixel(point, scales, width, height);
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

fn pixel(point: &[f64; 2], [x, y]: &[Scale; 2], width: f32, height: f32) -> [f32; 2] {
    [x.part(point[0]) * width, (1.0 - y.part(point[1])) * height]
}

impl NamedBar {
    /// The value as it is written beside the bar.
    pub fn label(&self) -> String {
        match self.value {
            value if value.fract() == 0.0 => short(value + 0.0),
            value if value.abs() < 1e-3 => format!("{value:.2e}"),
            value => format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        }
    }
}
