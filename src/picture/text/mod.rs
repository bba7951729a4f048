//! Pictures for a terminal or a pipe. None ends in a newline.

mod board;

pub(crate) use board::board;

use super::Style;
use crate::timeline::Event;
use crate::{Budget, Fault};

pub(crate) fn timeline(events: &[Event], _style: Style, budget: &Budget) -> Result<String, Fault> {
    budget.check()?;
    Ok(events.iter().map(Event::to_string).collect::<Vec<_>>().join(" "))
}

/// A colour that reads on both light and dark terminals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tint {
    Faint,
    Blue,
    Amber,
}

fn painted(text: &str, tint: Tint, style: Style) -> String {
    let code = match tint {
        Tint::Faint => 244,
        Tint::Blue => 32,
        Tint::Amber => 172,
    };
    if style.colour { format!("\x1b[38;5;{code}m{text}\x1b[0m") } else { text.to_owned() }
}
