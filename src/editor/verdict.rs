//! A domain value's picture and verdict.

use gardner_base::{Budget, Code};
use gardner_life::Pattern;
use gardner_life::analysis::Limits;
use gardner_picture::Style;
use gardner_puzzle::parity::Proof;
use gardner_puzzle::{Board, Solver};
use gardner_timeline::{History, Reading, Timeline, story};

use super::paragraph::Paragraph;
use crate::source::{Diagnostic, Result, counted};
use crate::value::Value;

/// An editor's pop-up window is narrower than a terminal.
const STYLE: Style = Style { width: 72, ..Style::PLAIN };

/// The verdict comes first, since a tall picture may not fit the window. Other values have neither.
pub(super) fn describe(value: &Value, budget: &Budget) -> Vec<Paragraph> {
    let picture = || {
        let mut picture = String::new();
        value.show(&mut picture, STYLE, budget).map(|()| Paragraph::Picture(picture))
    };
    // A picture is quick, so it is drawn before the verdict can use up the time.
    let (picture, verdict) = match value {
        Value::Board(board) => (picture(), of_board(board, budget)),
        Value::Pattern(pattern) => (picture(), of_pattern(pattern, budget)),
        // A timeline's picture has the verdict as its caption.
        Value::Timeline(_) => return vec![picture().unwrap_or_else(no_verdict)],
        Value::Rule(rule) => {
            return vec![Paragraph::Prose(format!(
                "The rule `{rule}`, with {}.",
                counted(rule.states(), "state")
            ))];
        }
        _ => return Vec::new(),
    };
    [verdict.map_or_else(no_verdict, Paragraph::Prose)].into_iter().chain(picture).collect()
}

/// The year after the last event of a timeline, and what that event does.
pub(super) fn last_event(timeline: &Timeline, budget: &Budget) -> Option<String> {
    let number = timeline.events().len();
    let tell = |history: History| match (history.outcome.paradox(), history.entries.last()) {
        (Some(paradox), _) if paradox.event() + 1 < number => {
            format!("Event {number} never happens: the story stops at event {}.", paradox.event() + 1)
        }
        (Some(paradox), _) => {
            format!(
                "Event {number} jumps from **year {}** for year {}.",
                history.outcome.year(),
                paradox.target()
            )
        }
        (None, Some(entry)) if history.overrun.is_none() => {
            let (year, futures) = (entry.step.to, counted(entry.step.futures, "future"));
            format!("**Year {year}** after event {number}, with {futures}: {}.", story::happening(entry))
        }
        _ => String::new(),
    };
    History::record(timeline, Reading::Story, 1, budget).ok().map(tell).filter(|told| !told.is_empty())
}

fn of_board(board: &Board, budget: &Budget) -> Result<String> {
    let goal = Board::solved(board.width(), board.height(), budget)?;
    let proof = Proof::new(board, &goal)?;
    let verdict = Diagnostic::from(proof.verdict());
    let remark = match proof.culprits {
        Some(_) => verdict.advice().map(sentence),
        None if board.tiles().len() > Solver::ALWAYS_SHORTEST => None,
        None => Solver::default().shortest(board, &goal, budget).ok().map(|moves| {
            let letters: String = moves.iter().map(|step| step.letter()).collect();
            match moves.len() {
                0 => "It is solved already.".to_owned(),
                count => format!("It takes {}: `{letters}`.", counted(count, "move")),
            }
        }),
    };
    Ok([sentence(verdict.message())].into_iter().chain(remark).collect::<Vec<_>>().join("\n"))
}

fn of_pattern(pattern: &Pattern, budget: &Budget) -> Result<String> {
    let verdict = sentence(&pattern.classify(Limits::DEFAULT, budget)?.headline());
    Ok(match pattern.name(budget) {
        Ok(Some(name)) => format!("**{name}**. {verdict}"),
        _ => verdict,
    })
}

fn no_verdict(error: Diagnostic) -> Paragraph {
    Paragraph::Prose(match error.kind() {
        Code::Timeout => "The verdict needs more time than a hover has; `explain` gives it.".to_owned(),
        _ => format!("No verdict: {error}."),
    })
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
