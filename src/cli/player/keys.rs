//! What the viewer's keys mean.

use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use gardner_base::Budget;
use gardner_picture::animation::ViewChange;

const POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Pause,
    Restart,
    Step(i8),
    Speed(i32),
    ViewChange(ViewChange),
    Redraw,
}

/// Sends commands until the playback or the script is stopped, by a key or otherwise, and then stops the playback.
pub(super) fn listen(player: &Sender<Command>, script: &Budget, playback: &Budget) {
    while script.check().is_ok() && playback.check().is_ok() {
        let command = match event::poll(POLL).and_then(|ready| ready.then(event::read).transpose()) {
            Ok(Some(Event::Key(key))) if !key.is_release() => match (key.code, key.modifiers) {
                (KeyCode::Char('c'), KeyModifiers::CONTROL) => {
                    script.cancel();
                    break;
                }
                (KeyCode::Char('d'), KeyModifiers::CONTROL)
                | (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) => break,
                (code, _) => meaning(code),
            },
            Ok(Some(Event::Resize(..))) => Some(Command::Redraw),
            Ok(_) => None,
            Err(_) => break,
        };
        if command.is_some_and(|command| player.send(command).is_err()) {
            break;
        }
    }
    playback.cancel();
}

fn meaning(key: KeyCode) -> Option<Command> {
    Some(match key {
        KeyCode::Char(' ' | 'p') => Command::Pause,
        KeyCode::Char('r') | KeyCode::Home => Command::Restart,
        KeyCode::Char('.' | 'n') => Command::Step(1),
        KeyCode::Char(',' | 'b') => Command::Step(-1),
        KeyCode::Char('+' | '=') => Command::Speed(1),
        KeyCode::Char('-') => Command::Speed(-1),
        KeyCode::Char('h') | KeyCode::Left => Command::ViewChange(ViewChange::Pan(-1, 0)),
        KeyCode::Char('j') | KeyCode::Down => Command::ViewChange(ViewChange::Pan(0, 1)),
        KeyCode::Char('k') | KeyCode::Up => Command::ViewChange(ViewChange::Pan(0, -1)),
        KeyCode::Char('l') | KeyCode::Right => Command::ViewChange(ViewChange::Pan(1, 0)),
        KeyCode::Char('i') => Command::ViewChange(ViewChange::Closer),
        KeyCode::Char('o') => Command::ViewChange(ViewChange::Further),
        KeyCode::Char('f') => Command::ViewChange(ViewChange::Follow),
        _ => return None,
    })
}
