//! Takes a value apart for shrinking, and builds a value from what is left.

use std::rc::Rc;

use dashu_int::{IBig, UBig};
use gardner_base::limits::{Limit, NESTING};
use gardner_base::{Budget, Code};
use gardner_life::{Builder, Pattern};
use gardner_puzzle::{Board, Move, Solver};
use gardner_timeline::{Action, Event};

use super::tree::{Kind, Meaning, Part};
use crate::eval::Context;
use crate::source::{Diagnostic, Result};
use crate::stdlib::puzzle::solving::solver;
use crate::value::{List, Map, Range, Sequence, Set, TimelineValue, Value, WrittenEvent, number};

/// On a large board, a shortest solution is found quickly only if some solution is as short as this.
const NEAR_THE_GOAL: usize = 40;

/// What the indices in a [`Part`] stand for.
#[derive(Default)]
pub(super) struct Table {
    values: Vec<Value>,
    events: Vec<WrittenEvent>,
    timelines: Vec<Rc<TimelineValue>>,
    cells: Vec<(IBig, IBig, u8)>,
    patterns: Vec<Pattern>,
    goals: Vec<Board>,
}

impl Table {
    pub fn take_apart(&mut self, value: &Value, depth: usize, cx: &mut Context) -> Result<Part> {
        if depth > NESTING {
            return Err(Limit::Nesting.into());
        }
        let integer = |number: IBig| Part::Number(Meaning::Integer, number);
        Ok(match value {
            Value::False | Value::True => Part::Number(Meaning::Boolean, matches!(value, Value::True).into()),
            Value::Int(_) | Value::Big(_) => integer(value.to_integer().unwrap_or_default()),
            Value::Float(number) => {
                let written = number.get().abs().to_string();
                let (whole, digits) = written.split_once('.').unwrap_or((&written, ""));
                let parts = vec![integer(whole.parse().unwrap_or_default()), characters(digits)];
                Part::Group(Kind::Float { negative: number.get() < 0.0 }, parts)
            }
            Value::Range(range) => Part::Group(
                Kind::Range { inclusive: range.inclusive },
                vec![integer(range.start.clone()), integer(range.written_end())],
            ),
            Value::Text(text) => {
                reserve(text.len() as u64, &cx.budget)?;
                characters(text)
            }
            Value::List(_) | Value::Lazy(_) | Value::Set(_) => {
                let items = Sequence::new(value.clone()).ok();
                reserve(items.as_ref().map_or(0, Sequence::total), &cx.budget)?;
                let parts = items.into_iter().flatten().map(|item| self.take_apart(&item, depth + 1, cx));
                let kind = if matches!(value, Value::Set(_)) { Kind::Set } else { Kind::List };
                Part::Group(kind, parts.collect::<Result<_>>()?)
            }
            Value::Map(map) => {
                let entry = |(key, value): (&Value, &Value)| {
                    // The name of a field stays as it is.
                    let key = match key {
                        Value::Text(_) => Part::Atom(added(&mut self.values, key.clone())),
                        _ => self.take_apart(key, depth + 1, cx)?,
                    };
                    Ok(Part::Group(Kind::Entry, vec![key, self.take_apart(value, depth + 1, cx)?]))
                };
                Part::Group(Kind::Map, map.iter().map(entry).collect::<Result<_>>()?)
            }
            Value::Timeline(timeline) => {
                reserve(timeline.events().len() as u64, &cx.budget)?;
                let part = |written: WrittenEvent| match written.event.action() {
                    Action::Alternator => Part::Atom(added(&mut self.events, written)),
                    action => Part::Number(
                        Meaning::Event(added(&mut self.events, written)),
                        action.parts().1.into(),
                    ),
                };
                let events = timeline.written().map(part).collect();
                Part::Group(Kind::Timeline(added(&mut self.timelines, Rc::clone(timeline))), events)
            }
            Value::Pattern(pattern) => {
                reserve(u64::try_from(pattern.population() * 3u8).unwrap_or(u64::MAX), &cx.budget)?;
                let cells = pattern.runs().flat_map(|run| {
                    (0..run.len).map(move |offset| (&run.x + offset, run.y.clone(), run.state))
                });
                let cells = cells.map(|cell| Part::Atom(added(&mut self.cells, cell))).collect();
                Part::Group(Kind::Pattern(added(&mut self.patterns, pattern.clone())), cells)
            }
            Value::Board(board) if let Some(goal) = goal_of(board, &cx.budget)? => {
                let moves = route(board, &goal, cx)?;
                Part::Group(Kind::Board(added(&mut self.goals, goal)), moves)
            }
            _ => Part::Atom(added(&mut self.values, value.clone())),
        })
    }

    /// It fails if the parts make no value, as when two keys have become equal.
    pub fn build(&self, part: &Part, budget: &Budget) -> Result<Value> {
        let (kind, parts) = match part {
            Part::Atom(index) => return Ok(self.values[*index].clone()),
            Part::Number(Meaning::Boolean, number) => return Ok((!number.is_zero()).into()),
            Part::Number(_, number) => return number::integer(number.clone()),
            Part::Group(kind, parts) => (*kind, parts),
        };
        budget.check()?;
        let items = || parts.iter().map(|part| self.build(part, budget)).collect::<Result<Vec<_>>>();
        let value: Value = match (kind, &parts[..]) {
            (Kind::Text, _) => return Ok(text(parts).into()),
            (Kind::Range { inclusive }, [Part::Number(_, start), Part::Number(_, end)]) => {
                return Ok(Range::new(start.clone(), end.clone(), inclusive).into());
            }
            (Kind::Float { negative }, [Part::Number(_, whole), digits]) => {
                let size: f64 =
                    format!("{whole}.{}0", text(digits.items())).parse().map_err(|_| no_value())?;
                return number::float(if negative && size > 0.0 { -size } else { size });
            }
            (Kind::Timeline(index), _) => {
                let events: Result<TimelineValue> = parts.iter().map(|part| self.event(part)).collect();
                return Ok(events?.starting_as(&self.timelines[index]).into());
            }
            (Kind::Pattern(index), _) => return self.pattern(&self.patterns[index], parts, budget),
            (Kind::Board(index), _) => return Ok(played(&self.goals[index], parts).into()),
            (Kind::Set, _) => Set::of(&items()?, budget)?.into(),
            (Kind::Map, _) => {
                let mut map = Map::default();
                for entry in parts.iter().map(Part::items) {
                    map.insert(self.build(&entry[0], budget)?, self.build(&entry[1], budget)?, budget)?;
                }
                map.into()
            }
            _ => List::from(items()?).into(),
        };
        if value.small_length() == Some(parts.len()) { Ok(value) } else { Err(no_value()) }
    }

    /// The moves of each board that is one move away from this one, and has a shorter solution.
    pub fn nearer_boards(&self, board: &Part, cx: &mut Context) -> Result<Vec<Vec<Part>>> {
        let Part::Group(Kind::Board(index), moves) = board else { return Ok(Vec::new()) };
        let (goal, mut routes) = (&self.goals[*index], Vec::new());
        let board = played(goal, moves);
        // Deleting moves may have left a detour.
        let distance = route(&board, goal, cx)?.len().min(moves.len());
        for step in Move::ALL {
            let mut neighbour = board.clone();
            if neighbour.slide(step) {
                routes.extend(Some(route(&neighbour, goal, cx)?).filter(|route| route.len() < distance));
            }
        }
        Ok(routes)
    }

    fn event(&self, part: &Part) -> Result<WrittenEvent> {
        let (written, number) = match part {
            Part::Atom(index) => return Ok(self.events[*index].clone()),
            Part::Number(Meaning::Event(index), number) => (&self.events[*index], number),
            _ => return Err(no_value()),
        };
        let number = i64::try_from(number).map_err(|_| no_value())?;
        let event = match written.event.action() {
            Action::Live(_) => Event::live(number)?,
            Action::Jump(_) => Event::jump(number)?,
            _ => Event::jump_to(number)?,
        };
        Ok(written.clone().replaced(event))
    }

    fn pattern(&self, original: &Pattern, cells: &[Part], budget: &Budget) -> Result<Value> {
        let mut builder = Builder::new(budget);
        for (x, y, state) in atoms(cells).map(|index| &self.cells[index]) {
            builder.far_run(x, y, &UBig::ONE, *state)?;
        }
        let pattern = builder.finish(original.rule().clone(), Default::default())?;
        Ok(pattern.with_generation(original.generation().clone()).into())
    }
}

fn added<T>(table: &mut Vec<T>, item: T) -> usize {
    table.push(item);
    table.len() - 1
}

/// Fails unless there is memory for so many parts, and for the copies that the search makes.
fn reserve(count: u64, budget: &Budget) -> Result<()> {
    Ok(budget.reserve(count.saturating_mul(4 * size_of::<Part>() as u64))?)
}

fn no_value() -> Diagnostic {
    Diagnostic::new(Code::InvalidValue, "these parts make no value")
}

fn atoms(parts: &[Part]) -> impl Iterator<Item = usize> {
    parts.iter().filter_map(|part| if let Part::Atom(index) = part { Some(*index) } else { None })
}

fn characters(text: &str) -> Part {
    Part::Group(Kind::Text, text.chars().map(|character| Part::Atom(character as usize)).collect())
}

fn text(characters: &[Part]) -> String {
    atoms(characters).filter_map(|code| char::from_u32(code as u32)).collect()
}

/// The solved board or, for a board that cannot be solved, that with its last two tiles exchanged.
fn goal_of(board: &Board, budget: &Budget) -> Result<Option<Board>> {
    let solved = Board::solved(board.width(), board.height(), budget)?;
    if board.reaches(&solved)? {
        return Ok(Some(solved));
    }
    let mut tiles = solved.tiles().to_vec();
    if let [.., a, b, _] = &mut tiles[..] {
        std::mem::swap(a, b);
    }
    let swapped = Board::new(board.width(), tiles)?;
    Ok(board.reaches(&swapped)?.then_some(swapped))
}

/// The moves from the goal to a board: the fewest, unless the board is large and far from the goal.
fn route(board: &Board, goal: &Board, cx: &mut Context) -> Result<Vec<Part>> {
    let budget = cx.budget.clone();
    let mut moves = solver(cx).solve(board, goal, &budget)?;
    if board.tiles().len() > Solver::ALWAYS_SHORTEST && moves.len() <= NEAR_THE_GOAL {
        moves = solver(cx).shortest(board, goal, &budget)?;
    }
    reserve(moves.len() as u64, &budget)?;
    Ok(moves.into_iter().rev().map(|step| Part::Atom(step.opposite() as usize)).collect())
}

/// The board after some moves, of which those that are not possible are skipped.
fn played(goal: &Board, moves: &[Part]) -> Board {
    let mut board = goal.clone();
    atoms(moves).for_each(|index| _ = board.slide(Move::ALL[index]));
    board
}
