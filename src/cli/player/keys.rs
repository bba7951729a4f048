//! What the viewer's keys mean.

use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::stage;
use crate::Budget;
use crate::picture::animation::Look;

const POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Quit,
    Pause,
    Restart,
    Step(i8),
    Speed(i32),
    Look(Look),
    Redraw,
    /// Sent when no key comes, to learn whether the player is still there.
    Nothing,
}

/// Sends commands until the viewer quits, the terminal goes, or the player does.
pub(super) fn listen(player: &Sender<Command>, budget: &Budget) {
    loop {
        let command = match event::poll(POLL).and_then(|ready| ready.then(event::read).transpose()) {
            _ if stage::must_end() => return budget.cancel(),
            Ok(Some(Event::Key(key))) if is_interrupt(key) => return budget.cancel(),
            Ok(Some(Event::Key(key))) if !key.is_release() => meaning(key),
            Ok(Some(Event::Resize(..))) => Command::Redraw,
            Ok(_) => Command::Nothing,
            Err(_) => Command::Quit,
        };
        if player.send(command).is_err() || command == Command::Quit {
            return;
        }
    }
}

fn is_interrupt(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn meaning(key: KeyEvent) -> Command {
    match key.code {
        KeyCode::Char('d') if key.modifiers.contains(KeyModifiers::CONTROL) => Command::Quit,
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => Command::Quit,
        KeyCode::Char(' ' | 'p') => Command::Pause,
        KeyCode::Char('r') | KeyCode::Home => Command::Restart,
        KeyCode::Char('.' | 'n') => Command::Step(1),
        KeyCode::Char(',' | 'b') => Command::Step(-1),
        KeyCode::Char('+' | '=') => Command::Speed(1),
        KeyCode::Char('-') => Command::Speed(-1),
        KeyCode::Char('h') | KeyCode::Left => Command::Look(Look::Pan(-1, 0)),
        KeyCode::Char('j') | KeyCode::Down => Command::Look(Look::Pan(0, 1)),
        KeyCode::Char('k') | KeyCode::Up => Command::Look(Look::Pan(0, -1)),
        KeyCode::Char('l') | KeyCode::Right => Command::Look(Look::Pan(1, 0)),
        KeyCode::Char('i') => Command::Look(Look::Closer),
        KeyCode::Char('o') => Command::Look(Look::Further),
        KeyCode::Char('f') => Command::Look(Look::Follow),
        _ => Command::Nothing,
    }
}
