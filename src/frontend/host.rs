//! Passes a script's standard streams to a frontend.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use gardner_base::Budget;
use gardner_picture::animation::Animation;
use gardner_picture::draw;
use gardner_timeline::Reading;

use super::{Frontend, Picture};
use crate::host::Host;
use crate::source::{Diagnostic, Result};
use crate::value::Value;

pub(crate) struct FrontendHost {
    frontend: Rc<dyn Frontend>,
    /// A player has a line of its own, so the line end that `animate` prints after it is dropped.
    after_player: bool,
}

impl FrontendHost {
    pub fn new(frontend: &Rc<dyn Frontend>) -> FrontendHost {
        FrontendHost { frontend: Rc::clone(frontend), after_player: false }
    }
}

impl Host for FrontendHost {
    fn print(&mut self, text: &str) -> io::Result<()> {
        if !std::mem::take(&mut self.after_player) && !text.is_empty() {
            self.frontend.print(text);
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
            let end = range.end + usize::from(text[range.end..].starts_with('\n'));
            if let Value::Figure(figure) = value
                && self.frontend.embeds()
                && let Some(html) = figure.table().map(|table| table.html())
            {
                self.print(&text[printed..range.start])?;
                printed = end;
                self.frontend.embed("text/html", html.into(), &text[range.clone()]);
            // Elsewhere a table stays text, so that it can be copied.
            } else if self.frontend.wants_pictures()
                && value.type_name() != "table"
                && let Ok(Some(scene)) = value.scene(reading, &Budget::default())
            {
                self.print(&text[printed..range.start])?;
                printed = end;
                let has_own_colours =
                    matches!(value, Value::Pattern(it) if draw::palette(it.rule()).0.is_some());
                self.frontend.picture(Picture {
                    svg: scene.svg(),
                    text: &text[range.start..printed],
                    has_own_colours,
                });
            }
        }
        self.print(&text[printed..])
    }

    fn echo_follows(&mut self) {
        self.frontend.echo_follows();
    }

    fn eprint(&mut self, text: &str) -> io::Result<()> {
        self.frontend.eprint(text);
        Ok(())
    }

    fn warn(&mut self, warning: &Diagnostic) {
        self.frontend.warn(warning);
    }

    fn input(&mut self, _: &Budget) -> Result<Vec<u8>> {
        Ok(self.frontend.input())
    }

    fn shows_gifs(&self) -> bool {
        self.frontend.embeds()
    }

    fn show_gif(&mut self, gif: Vec<u8>) {
        self.frontend.embed("image/gif", gif, "<animation>");
    }

    fn play(&mut self, animation: &mut dyn Animation, _: &Budget) -> Result<Option<String>> {
        self.after_player = self.frontend.play(animation);
        Ok(self.after_player.then(String::new))
    }
}
