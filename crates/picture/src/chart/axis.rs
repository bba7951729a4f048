//! The years of a chart. They are in order but not to scale, so that near ones stay apart.

use std::collections::BTreeSet;

/// The columns between two years: at least, and on average when there is room.
const LEAST_GAP: usize = 3;
const EASY_GAP: usize = 12;
/// The columns before the first year and after the last.
const MARGIN: usize = 2;
const MAX_TIERS: usize = 3;

pub(crate) struct Tick {
    year: i64,
    pub column: usize,
    /// Its label, unless there is no room for one.
    pub label: Option<Label>,
}

pub(crate) struct Label {
    pub text: String,
    /// The column that it starts in.
    pub start: usize,
    /// How many rows it is raised to clear its neighbours.
    pub tier: usize,
}

pub(super) struct Axis {
    pub ticks: Vec<Tick>,
    pub columns: usize,
}

impl Axis {
    pub fn has_room(years: usize, columns: usize) -> bool {
        years.saturating_sub(1) * LEAST_GAP + 2 * MARGIN < columns
    }

    /// Spreads years over the columns. The `important` ones get their labels first.
    pub fn new(years: &BTreeSet<i64>, important: &[i64], columns: usize) -> Axis {
        let years: Vec<i64> = years.iter().copied().collect();
        let gaps = years.len() - 1;
        let length = (EASY_GAP * (gaps + 1)).min(columns.saturating_sub(2 * MARGIN + 1));
        let spare = length.saturating_sub(gaps * LEAST_GAP) as f64;
        let mut weights = vec![0.0];
        for (index, pair) in years.windows(2).enumerate() {
            weights.push(weights[index] + ((pair[1] - pair[0]) as f64).sqrt());
        }
        let tick = |(index, &year): (usize, &i64)| {
            let share = (spare * weights[index] / weights[gaps].max(1.0)).round() as usize;
            Tick { year, column: MARGIN + index * LEAST_GAP + share, label: None }
        };
        let ticks: Vec<Tick> = years.iter().enumerate().map(tick).collect();
        let mut axis = Axis { columns: ticks[gaps].column + MARGIN + 1, ticks };
        let (first, rest): (Vec<_>, Vec<_>) =
            (0..=gaps).partition(|&index| important.contains(&years[index]));
        for index in first.into_iter().chain(rest) {
            axis.add_label(index, columns);
        }
        axis
    }

    /// The column of a year; for one that has no tick, a column between its neighbours.
    pub fn column(&self, year: i64) -> usize {
        match self.ticks.binary_search_by_key(&year, |tick| tick.year) {
            Ok(index) => self.ticks[index].column,
            Err(0) => 0,
            Err(index) if index == self.ticks.len() => self.ticks[index - 1].column + MARGIN,
            Err(index) => self.ticks[index - 1].column.midpoint(self.ticks[index].column),
        }
    }

    fn add_label(&mut self, index: usize, columns: usize) {
        let text = self.ticks[index].year.to_string();
        let centred = self.ticks[index].column.saturating_sub(text.len() / 2);
        let start = centred.min(columns.saturating_sub(text.len()));
        let clashes =
            |other: &Label| other.start <= start + text.len() && start <= other.start + other.text.len();
        let others = || self.ticks.iter().filter_map(|tick| tick.label.as_ref());
        let tier = (0..MAX_TIERS).find(|&tier| !others().any(|other| other.tier == tier && clashes(other)));
        self.columns = self.columns.max(start + text.len());
        self.ticks[index].label = tier.map(|tier| Label { text, start, tier });
    }
}
