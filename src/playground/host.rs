//! The standard streams of a script in the playground.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::{io, mem};

use gardner_base::Budget;
use gardner_picture::animation::Animation;
use gardner_timeline::Reading;
use serde_json::json;

use super::events::Events;
use super::player::Players;
use crate::host::Host;
use crate::source::{Diagnostic, Result};
use crate::value::Value;

/// After this many images and animations in one run, the rest are printed as text.
const MOST_PICTURES: usize = 300;

pub(super) struct PageHost {
    events: Events,
    input: Vec<u8>,
    /// `None` if everything is to be text.
    players: Option<Rc<RefCell<Players>>>,
    pictures: usize,
    /// Whether a picture came last. It has a line of its own, so the line end after it is dropped.
    after_picture: bool,
}

impl PageHost {
    pub fn new(events: Events, input: &str, players: Option<Rc<RefCell<Players>>>) -> PageHost {
        PageHost { events, input: input.into(), players, pictures: 0, after_picture: false }
    }

    fn shows_pictures(&self) -> bool {
        self.players.is_some() && self.pictures < MOST_PICTURES
    }

    fn send_picture(&mut self, event: &serde_json::Value) {
        self.events.send(event);
        self.pictures += 1;
        self.after_picture = true;
    }
}

impl Host for PageHost {
    fn print(&mut self, text: &str) -> io::Result<()> {
        if !text.is_empty() {
            let after_picture = mem::take(&mut self.after_picture);
            let text = text.strip_prefix('\n').filter(|_| after_picture).unwrap_or(text);
            self.events.send(&json!({"kind": "stdout", "text": text}));
        }
        Ok(())
    }

    fn print_drawings(
        &mut self,
        text: &str,
        drawings: &[(Range<usize>, &Value)],
        reading: Reading,
    ) -> io::Result<()> {
        let mut printed = 0;
        for (range, value) in drawings {
            // A table stays text, so that it can be copied.
            if self.shows_pictures()
                && value.type_name() != "table"
                && let Ok(Some(scene)) = value.scene(reading, &Budget::default())
            {
                self.print(&text[printed..range.start])?;
                self.send_picture(
                    &json!({"kind": "picture", "svg": scene.svg(), "text": text[range.clone()]}),
                );
                printed = range.end;
            }
        }
        self.print(&text[printed..])
    }

    fn eprint(&mut self, text: &str) -> io::Result<()> {
        self.events.send(&json!({"kind": "stderr", "text": text}));
        Ok(())
    }

    fn warn(&mut self, warning: &Diagnostic) {
        self.events.diagnostic(warning);
    }

    fn input(&mut self, _: &Budget) -> Result<Vec<u8>> {
        Ok(mem::take(&mut self.input))
    }

    /// The script goes on at once, and the page asks for the frames later.
    fn play(&mut self, animation: &mut dyn Animation, _: &Budget) -> Result<Option<String>> {
        let Some(players) = self.players.as_ref().filter(|_| self.shows_pictures()) else { return Ok(None) };
        let id = players.borrow_mut().add(animation.boxed());
        let pace = animation.pace().as_secs_f64() * 1e3;
        self.send_picture(&json!({"kind": "animation", "id": id, "last": animation.last(), "pace": pace}));
        Ok(Some(String::new()))
    }
}
