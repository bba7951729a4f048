//! Plays an animation on the whole terminal, controlled by the keyboard.

mod full_screen;
mod keys;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use gardner_base::Budget;
use gardner_picture::animation::{Animation, Screen, ViewChange};

use self::full_screen::FullScreen;
use self::keys::Command;
use crate::host::io_error;
use crate::source::Result;

/// The shortest time for a frame. Beyond that, speed comes from skipping frames.
const SHORTEST: Duration = Duration::from_millis(30);
/// How long the last frame stays, if the viewer has pressed no key.
const LINGER: Duration = Duration::from_secs(1);
/// The speed is two to a power in this range.
const SPEED_EXPONENTS: (i32, i32) = (-4, 40);

/// Plays to the end, or until the viewer quits, and gives the frame that was showing.
/// It gives none if the terminal has no keyboard to take over.
pub(super) fn play(animation: &mut dyn Animation, colour: bool, budget: &Budget) -> Result<Option<String>> {
    let Ok(display) = FullScreen::enter(colour) else { return Ok(None) };
    let mut player = Player {
        animation,
        frame: String::new(),
        position: 0,
        speed_exponent: 0,
        paused: false,
        touched: false,
    };
    // Keys are read on a thread that can stop the playback, even in a frame that is slow to compute.
    let (playback, (sender, commands)) = (&budget.apart(), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(move || keys::listen(&sender, budget, playback));
        let _cancel = CancelOnDrop(playback);
        let result = player.run(&display, commands, playback);
        if playback.check().is_ok() { result } else { Ok(budget.check()?) }
    })?;
    Ok(Some(player.frame.trim_start_matches('\n').to_owned()))
}

/// Stops the playback when it is dropped, so that the thread which reads keys never outlives the player.
struct CancelOnDrop<'a>(&'a Budget);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

struct Player<'a> {
    animation: &'a mut dyn Animation,
    /// What is on the screen.
    frame: String,
    position: u64,
    speed_exponent: i32,
    paused: bool,
    /// Whether the viewer has pressed a key, and so will also say when to stop.
    touched: bool,
}

impl Player<'_> {
    fn run(&mut self, display: &FullScreen, commands: Receiver<Command>, budget: &Budget) -> Result<()> {
        let mut due = Instant::now() + self.timing().0;
        loop {
            let screen = display.screen();
            self.frame =
                self.animation.frame(self.position, Screen { lines: screen.lines - 1, ..screen }, budget)?;
            let status = self.status();
            display.show(&self.frame, &status).map_err(|error| io_error("write", "the terminal", &error))?;
            let waits = self.paused || (self.at_end() && self.touched);
            match commands.recv_timeout(if waits {
                Duration::MAX
            } else {
                due.saturating_duration_since(Instant::now())
            }) {
                Ok(command) => {
                    iter::once(command).chain(commands.try_iter()).for_each(|command| self.obey(command))
                }
                Err(RecvTimeoutError::Timeout) if !self.at_end() => {
                    let (delay, stride) = self.timing();
                    self.seek(self.position.saturating_add(stride));
                    due = Instant::now() + if self.at_end() { delay.max(LINGER) } else { delay };
                }
                Err(_) => return Ok(()),
            }
        }
    }

    fn obey(&mut self, command: Command) {
        self.touched |= command != Command::Redraw;
        match (command, self.animation.view_changes()) {
            (Command::Pause, _) => self.paused = !self.paused,
            (Command::Restart, _) => self.position = 0,
            (Command::Speed(change), _) => {
                self.speed_exponent =
                    (self.speed_exponent + change).clamp(SPEED_EXPONENTS.0, SPEED_EXPONENTS.1)
            }
            (Command::ViewChange(change), Some(view_changes)) => view_changes.push(change),
            // Where there is nothing to pan, the arrows step.
            (Command::Step(frames), _) | (Command::ViewChange(ViewChange::Pan(frames, 0)), None) => {
                self.paused = true;
                self.seek(self.position.saturating_add_signed(frames.into()));
            }
            _ => {}
        }
    }

    fn seek(&mut self, position: u64) {
        self.position = position.min(self.animation.last().unwrap_or(u64::MAX));
    }

    fn at_end(&self) -> bool {
        Some(self.position) == self.animation.last()
    }

    /// How long a frame stays, and how many frames on the next one is.
    fn timing(&self) -> (Duration, u64) {
        let delay = self.animation.pace().as_secs_f64() / 2f64.powi(self.speed_exponent);
        let stride = (SHORTEST.as_secs_f64() / delay).ceil();
        (Duration::from_secs_f64(delay * stride), stride as u64)
    }

    fn status(&mut self) -> String {
        let state = match self.speed_exponent {
            _ if self.paused => "paused".to_owned(),
            _ if self.at_end() => "the end".to_owned(),
            ..0 => format!("1/{}×", 1 << -self.speed_exponent),
            _ => format!("{}×", 1u64 << self.speed_exponent),
        };
        let more =
            if self.animation.view_changes().is_some() { "arrows pan  i o zoom  f fit" } else { "r restart" };
        format!("{state:7} q quit  space pause  , . step  - + speed  {more}")
    }
}
