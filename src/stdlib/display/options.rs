//! The named arguments that `animate` and `save` share, and the values that they draw.

use dashu_int::{IBig, UBig};
use gardner_base::wording::counted;
use gardner_base::{Budget, Code};
use gardner_life::{Bounds, Pattern};
use gardner_picture::draw::Colouring;
use gardner_picture::{Figure, Framing, Scene};
use gardner_puzzle::{Board, Move};
use gardner_timeline::Reading;

use super::figures::words;
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Location, Result};
use crate::stdlib::puzzle::same_size;
use crate::stdlib::puzzle::solving::moves_to_show;
use crate::value::{BoardValue, Map, Sequence, TimelineValue, Value};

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
    Figures(Vec<&'a Figure>),
    /// Any other list of single pictures.
    Mixed(Vec<Subject<'a>>),
}

impl Subject<'_> {
    pub fn of(value: &Value) -> Option<Subject<'_>> {
        let Value::List(items) = value else { return Subject::single(value) };
        let items: Vec<_> = items.iter().map(Subject::single).collect::<Option<_>>()?;
        let (mut boards, mut patterns, mut figures) = (Vec::new(), Vec::new(), Vec::new());
        for item in &items {
            match *item {
                Subject::Board(board) => boards.push(Board::clone(board)),
                Subject::Pattern(pattern) => patterns.push(pattern.clone()),
                Subject::Figure(figure) => figures.push(figure),
                _ => {}
            }
        }
        Some(match items.len() {
            0 => return None,
            count if count == boards.len() => Subject::Boards(boards),
            count if count == patterns.len() => Subject::Patterns(patterns),
            count if count == figures.len() => Subject::Figures(figures),
            _ => Subject::Mixed(items),
        })
    }

    fn single(value: &Value) -> Option<Subject<'_>> {
        match value {
            Value::Board(board) => Some(Subject::Board(board)),
            Value::Timeline(timeline) => Some(Subject::Timeline(timeline)),
            Value::Pattern(pattern) => Some(Subject::Pattern(pattern)),
            Value::Figure(figure) => Some(Subject::Figure(figure)),
            _ => None,
        }
    }

    /// How many pictures there are, if this is a list.
    pub fn count(&self) -> Option<usize> {
        match self {
            Subject::Boards(items) => Some(items.len()),
            Subject::Patterns(items) => Some(items.len()),
            Subject::Figures(items) => Some(items.len()),
            Subject::Mixed(items) => Some(items.len()),
            _ => None,
        }
    }

    fn has(&self, is_wanted: fn(&Subject<'_>) -> bool) -> bool {
        if let Subject::Mixed(items) = self { items.iter().any(is_wanted) } else { is_wanted(self) }
    }
}

#[derive(Default)]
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
    pub title: Option<Arg<'a, &'a str>>,
    pub labels: Option<Arg<'a, Sequence>>,
    pub columns: Option<Arg<'a, usize>>,
    /// Where `plain: true` is written.
    pub plain: Option<Location>,
}

impl PictureOptions<'_> {
    /// Refuses an argument that would do nothing for this value and format.
    pub fn check(&self, x: Option<&Subject<'_>>, extension: &str) -> Result<()> {
        use Subject::{Board, Boards, Pattern, Patterns, Timeline};
        let x = x.filter(|_| matches!(extension, "gif" | "svg" | "png"));
        let moving = x.filter(|_| extension == "gif");
        let solution = (matches!(moving, Some(Board(_))), "a board's animation or `.gif`");
        let evolution = (matches!(moving, Some(Pattern(_))), "a pattern's animation or `.gif`");
        let has = |is_wanted| x.is_some_and(|x| x.has(is_wanted));
        let timeline = (has(|x| matches!(x, Timeline(_))), "a timeline's picture");
        let boards = (has(|x| matches!(x, Board(_) | Boards(_))), "a board's picture");
        let patterns = (has(|x| matches!(x, Pattern(_) | Patterns(_))), "a pattern's picture");
        let strip =
            (moving.is_none() && x.and_then(Subject::count).is_some(), "a list in an `.svg` or `.png`");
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
        refuse("title", self.title.as_ref().map(Arg::place), (x.is_some(), "an image"))?;
        refuse("labels", self.labels.as_ref().map(Arg::place), strip)?;
        refuse("columns", self.columns.as_ref().map(Arg::place), strip)?;
        refuse("plain", self.plain.clone(), boards)?;
        refuse("cell", self.cell.as_ref().map(Arg::place), patterns)
    }

    /// The goal, if one was given. It must have the size of the boards.
    pub fn goal<'b>(&self, boards: impl IntoIterator<Item = &'b Board>) -> Result<Option<&Board>> {
        let Some(goal) = &self.goal else { return Ok(None) };
        boards.into_iter().try_for_each(|board| same_size(board, goal))?;
        Ok(Some(goal.value))
    }

    pub fn colouring<'b>(&self, boards: impl IntoIterator<Item = &'b Board>) -> Result<Colouring<'_>> {
        let goal = self.goal(boards)?;
        Ok(if self.plain.is_some() { Colouring::Plain } else { Colouring::Goal(goal) })
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref().copied()
    }

    /// The scenes side by side, each above its label.
    pub fn strip(&self, mut scenes: Vec<Scene>, budget: &Budget) -> Result<Scene> {
        if let Some(columns) = self.columns.as_ref().filter(|columns| columns.value == 0) {
            return Err(columns.blame.invalid(0, "at least 1"));
        }
        if let Some(labels) = &self.labels {
            if labels.total() != scenes.len() as u64 {
                let wanted = counted(scenes.len(), "caption");
                return Err(labels.blame.invalid(labels.whole().clone(), &wanted));
            }
            let captioned = |(scene, label): (Scene, Value)| match label {
                Value::None => Ok(scene),
                _ => Ok(scene.captioned(&words(&label, budget)?)),
            };
            scenes = scenes.into_iter().zip(labels.value.clone()).map(captioned).collect::<Result<_>>()?;
        }
        Ok(Scene::strip(scenes, self.columns.as_deref().copied()))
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
