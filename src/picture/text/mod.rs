//! Pictures for a terminal or a pipe. None ends in a newline.

use super::Style;
use crate::timeline::Event;
use crate::{Budget, Fault};

pub(crate) fn timeline(events: &[Event], _style: Style, budget: &Budget) -> Result<String, Fault> {
    budget.check()?;
    Ok(events.iter().map(Event::to_string).collect::<Vec<_>>().join(" "))
}
