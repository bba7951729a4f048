//! The named arguments that `animate` and `save` share, and the values that they draw.

use dashu_int::{IBig, UBig};
use gardner_base::Code;
use gardner_life::{Bounds, Pattern};
use gardner_picture::{Figure, Framing};
use gardner_puzzle::{Board, Move};
use gardner_timeline::Reading;

use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Location, Result};
use crate::stdlib::puzzle::same_size;
use crate::stdlib::puzzle::solving::moves_to_show;
use crate::value::{BoardValue, Map, TimelineValue, Value};

/// The most pixels to a cell.
const MAX_CELL: usize = 1000;

/// A value that has a picture. The lists are not empty.
pub(super) enum Subject<'a> {
    Board(&'a BoardValue),
    Boards(Vec<Board>),
    Timeline(&'a TimelineValue),
    Pattern(&'a Pattern),
    Patterns(Vec<Pattern>),
    Figure(&'a Figure),
}

impl Subject<'_> {
    pub fn of(value: &Value) -> Option<Subject<'_>> {
        let board =
            |item: &Value| if let Value::Board(board) = item { Some(Board::clone(board)) } else { None };
        let pattern = |item: &Value| {
            if let Value::Pattern(pattern) = item { Some(Pattern::clone(pattern)) } else { None }
        };
        match value {
            Value::Board(board) => Some(Subject::Board(board)),
            Value::Timeline(timeline) => Some(Subject::Timeline(timeline)),
            Value::Pattern(pattern) => Some(Subject::Pattern(pattern)),
            Value::Figure(figure) => Some(Subject::Figure(figure)),
            Value::List(items) if !items.is_empty() => {
                let boards = items.iter().map(board).collect::<Option<_>>().map(Subject::Boards);
                boards.or_else(|| items.iter().map(pattern).collect::<Option<_>>().map(Subject::Patterns))
            }
            _ => None,
        }
    }
}

pub(super) struct PictureOptions<'a> {
    pub moves: Option<Arg<'a, &'a Value>>,
    pub by: Option<Arg<'a, &'a str>>,
    pub generations: Option<Arg<'a, UBig>>,
    pub step: Option<Arg<'a, UBig>>,
    pub reading: Option<Arg<'a, Reading>>,
    pub goal: Option<Arg<'a, &'a BoardValue>>,
    pub view: Option<Arg<'a, &'a Map>>,
    /// Where `follow: true` is written.
    pub follow: Option<Location>,
    pub cell: Option<Arg<'a, usize>>,
}

impl PictureOptions<'_> {
    /// Refuses an argument that would do nothing for this value and format.
    pub fn check(&self, x: Option<&Subject<'_>>, extension: &str) -> Result<()> {
        use Subject::{Board, Boards, Pattern, Patterns, Timeline};
        let x = x.filter(|_| matches!(extension, "gif" | "svg" | "png"));
        let moving = x.filter(|_| extension == "gif");
        let solution = (matches!(moving, Some(Board(_))), "a board's animation or `.gif`");
        let evolution = (matches!(moving, Some(Pattern(_))), "a pattern's animation or `.gif`");
        let timeline = (matches!(x, Some(Timeline(_))), "a timeline's picture");
        let boards = (matches!(x, Some(Board(_) | Boards(_))), "a board's picture");
        let patterns = (matches!(x, Some(Pattern(_) | Patterns(_))), "a pattern's picture");
        let frames = (
            evolution.0 || matches!(x, Some(Patterns(_))),
            "a pattern's animation or `.gif`, or a list of patterns",
        );
        let refuse = |name: &str, place: Option<Location>, (suits, purpose): (bool, &str)| match place {
            Some(place) if !suits => Err(only_for(name, purpose, place)),
            _ => Ok(()),
        };
        refuse("moves", self.moves.as_ref().map(Arg::place), solution)?;
        refuse("by", self.by.as_ref().map(Arg::place), solution)?;
        refuse("generations", self.generations.as_ref().map(Arg::place), evolution)?;
        refuse("step", self.step.as_ref().map(Arg::place), evolution)?;
        refuse("reading", self.reading.as_ref().map(Arg::place), timeline)?;
        refuse("goal", self.goal.as_ref().map(Arg::place), boards)?;
        refuse("view", self.view.as_ref().map(Arg::place), patterns)?;
        refuse("follow", self.follow.clone(), frames)?;
        refuse("cell", self.cell.as_ref().map(Arg::place), patterns)
    }

    /// The goal, if one was given. It must have the size of the boards.
    pub fn goal<'b>(&self, boards: impl IntoIterator<Item = &'b Board>) -> Result<Option<&Board>> {
        let Some(goal) = &self.goal else { return Ok(None) };
        boards.into_iter().try_for_each(|board| same_size(board, goal))?;
        Ok(Some(goal.value))
    }

    pub fn moves(&self, board: &BoardValue, cx: &mut Context<'_>) -> Result<Vec<Move>> {
        moves_to_show(cx, board, self.goal([&**board])?, self.moves.as_ref(), self.by.as_ref())
    }

    pub fn reading(&self) -> Reading {
        self.reading.as_deref().copied().unwrap_or_default()
    }

    pub fn step(&self) -> Result<Option<UBig>> {
        match &self.step {
            Some(step) if step.is_zero() => Err(step.blame.invalid(0, "at least 1")),
            step => Ok(step.as_deref().cloned()),
        }
    }

    pub fn framing(&self) -> Result<Framing> {
        if let Some(cell) = self.cell.as_ref().filter(|cell| !(1..=MAX_CELL).contains(&cell.value)) {
            return Err(cell.blame.invalid(cell.value, &format!("from 1 to {MAX_CELL} pixels")));
        }
        let (view, cell) = (self.view.as_ref().map(bounds).transpose()?, self.cell.as_deref().copied());
        Ok(Framing { view, follow: self.follow.is_some(), cell })
    }
}

/// The error for a named argument that does not apply.
pub(in crate::stdlib) fn only_for(name: &str, purpose: &str, place: Location) -> Diagnostic {
    Diagnostic::new(Code::Arguments, format!("`{name}` is only for {purpose}"))
        .label(place, "this would do nothing here")
}

fn bounds(view: &Arg<&Map>) -> Result<Bounds> {
    let invalid = |wanted: &str| {
        view.blame
            .invalid(view.value.clone(), wanted)
            .help("write it like `{x: 0, y: 0, width: 40, height: 30}`, as `bounds` gives it")
    };
    let field = |name: &str| -> Result<IBig> {
        view.field(name)
            .and_then(Value::to_integer)
            .ok_or_else(|| invalid(&format!("a record with an integer `{name}`")))
    };
    let side = |name: &str| {
        UBig::try_from(field(name)?)
            .ok()
            .filter(|cells| !cells.is_zero())
            .ok_or_else(|| invalid(&format!("a `{name}` of at least 1")))
    };
    Ok(Bounds { x: field("x")?, y: field("y")?, width: side("width")?, height: side("height")? })
}
