//! A timeline, an event at a time.

use std::rc::Rc;
use std::time::Duration;

use gardner_base::{Budget, Fault};
use gardner_timeline::{Notes, Reading, Timeline};

use super::{Animation, Image, Screen};
use crate::chart::Chart;
use crate::{Style, draw, text};

/// Text and images are laid out differently, so each has its own chart.
#[derive(Clone)]
pub struct TimelineAnimation {
    text: Rc<Chart>,
    image: Rc<Chart>,
}

impl TimelineAnimation {
    /// Runs the timeline, to show it one event at a time.
    pub fn new(
        timeline: &Timeline,
        notes: &Notes,
        reading: Reading,
        style: Style,
        budget: &Budget,
    ) -> Result<TimelineAnimation, Fault> {
        let text = text::chart_for(timeline, reading, style, budget)?.with_notes(notes).into();
        Ok(TimelineAnimation { text, image: draw::chart_for(timeline, notes, reading, budget)?.into() })
    }
}

impl Animation for TimelineAnimation {
    fn last(&self) -> Option<u64> {
        Some(self.text.len() as u64)
    }

    fn last_image(&self) -> Option<u64> {
        Some(self.image.len() as u64)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(1200)
    }

    fn frame(&mut self, number: u64, screen: Screen, _: &Budget) -> Result<String, Fault> {
        Ok(text::chart(&self.text, number as usize, screen.style))
    }

    fn image(&mut self, number: u64, _: &Budget) -> Result<Image, Fault> {
        Ok(Image::Scene(draw::chart(&self.image, number as usize)))
    }

    fn boxed(&self) -> Box<dyn Animation> {
        Box::new(self.clone())
    }
}
