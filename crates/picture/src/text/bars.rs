//! Counts by name as horizontal bars.

use unicode_width::UnicodeWidthStr;

use super::painted;
use crate::plot::NamedBar;
use crate::{Plot, Style, Tint, escape_controls, truncated};

/// The most columns of a name, and of the longest bar.
const MAX_NAME: usize = 30;
const MAX_COLUMNS: usize = 100;

/// The end of a bar, by eighths of a column.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Without colour, its fill tells a series from the others.
const FILLS: [&str; Tint::DISTINCT] = ["█", "░", "▓", "▒", "#", "=", "+", "x", "o", "/", "*", "~"];

pub(super) fn named_bars(plot: &Plot, names: &[String], style: Style) -> String {
    let ((bars, note), [_, scale]) = (plot.named_bars(), plot.scales([1, 20]));
    let name = |bar: &NamedBar| truncated(&names[bar.name], MAX_NAME);
    let [x_label, y_label] =
        plot.axes.each_ref().map(|axis| truncated(axis.label.as_deref().unwrap_or(""), MAX_NAME));
    let left = bars.iter().map(|bar| name(bar).width()).fold(x_label.width(), usize::max);
    let right = bars.iter().map(|bar| bar.label().len()).max().unwrap_or(0);
    let columns = style.width.saturating_sub(left + right + 4).clamp(10, MAX_COLUMNS) as f32;
    let line = |name: &str, rest: &str| {
        format!("{}{name} {rest}", " ".repeat(left - name.width())).trim_end().to_owned()
    };
    let fill = |series: usize| FILLS[series % FILLS.len()];

    let mut lines: Vec<String> =
        plot.title.iter().map(|title| line("", &format!(" {}", escape_controls(title)))).collect();
    let heading =
        format!(" {y_label} {}", if plot.axes[1].is_log { "(logarithmic)" } else { "" }).replace("  ", " ");
    lines.extend(Some(line(&x_label, &heading)).filter(|line| !line.is_empty()));
    for (index, bar) in bars.iter().enumerate() {
        let [zero, end] = [0.0, bar.value].map(|value| scale.part(value) * columns);
        let (start, eighths) = (zero.min(end).round() as usize, ((end - zero).abs() * 8.0).round() as usize);
        let eighths = eighths.max(usize::from(bar.value != 0.0));
        let body = match bar.series {
            0 => fill(0).repeat(eighths / 8) + EIGHTHS[eighths % 8],
            series => fill(series).repeat(eighths.div_ceil(8)),
        };
        let (axis, body) =
            (painted("│", Tint::Faint, style), painted(&body, Tint::series(bar.series), style));
        let is_first = index == 0 || bars[index - 1].name != bar.name;
        let name = if is_first { name(bar) } else { String::new() };
        lines.push(line(&name, &format!("{axis}{:start$}{body} {}", "", bar.label())));
    }
    let key = plot.series.iter().enumerate().filter_map(|(index, series)| {
        let name = escape_controls(series.name.as_ref()?);
        Some(painted(&format!(" {} {name}", fill(index)), Tint::series(index), style))
    });
    lines.extend(Some(line("", &key.collect::<Vec<_>>().join("  "))).filter(|line| !line.is_empty()));
    lines.extend(note.map(|note| line("", &painted(&format!(" {note}"), Tint::Faint, style))));
    lines.join("\n")
}
