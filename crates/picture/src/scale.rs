//! The range of a plot's axis, and the round numbers that mark it.

pub(super) struct Scale {
    /// The ends of the axis; their logarithms if it is logarithmic.
    low: f64,
    high: f64,
    is_log: bool,
    /// How far along the axis each mark is, and its label.
    pub ticks: Vec<(f32, String)>,
}

impl Scale {
    /// Ticks are whole numbers if `whole`, with at most about `gaps` between them.
    /// `rounded` widens the range to end on ticks.
    pub fn linear([low, high]: [f64; 2], gaps: usize, whole: bool, rounded: bool) -> Scale {
        let size = low.abs().max(high.abs());
        Scale::new([low, high], gaps, whole, rounded, |value, step| label(value, step, size))
    }

    /// The range must be positive. It is widened to powers of ten.
    pub fn logarithmic(range: [f64; 2], gaps: usize) -> Scale {
        let [low, high] = range.map(libm::log10);
        let powers = [libm::floor(low), libm::ceil(high).max(libm::floor(low) + 1.0)];
        let label = |power: f64, _| match power as i32 {
            power @ -3..=5 => format!("{:.*}", (-power).max(0) as usize, libm::pow(10.0, power.into())),
            power => format!("1e{power}"),
        };
        Scale { is_log: true, ..Scale::new(powers, gaps, true, true, label) }
    }

    fn new(
        [mut low, mut high]: [f64; 2],
        gaps: usize,
        whole: bool,
        rounded: bool,
        label: impl Fn(f64, f64) -> String,
    ) -> Scale {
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
        let scale = Scale { low, high, is_log: false, ticks: Vec::new() };
        let values = (0..=(last - first) as usize).map(|index| (first + index as f64) * step + 0.0);
        let ticks =
            values.filter(|value| value.is_finite()).map(|value| (scale.part(value), label(value, step)));
        Scale { ticks: ticks.collect(), ..scale }
    }

    /// How far along the axis a value is, from 0 to 1. On a logarithmic axis, zero is at the start.
    pub fn part(&self, value: f64) -> f32 {
        let value = if self.is_log { libm::log10(value) } else { value };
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
