//! The named arguments that `animate` and `save` share, and the values that they draw.

use dashu_int::UBig;
use gardner_base::wording::counted;
use gardner_base::{Budget, Fault};
use gardner_picture::draw::Colouring;
use gardner_picture::{Framing, Scene, draw};
use gardner_puzzle::{Board, Move};
use gardner_timeline::Reading;

use super::figures::words;
use crate::eval::{Arg, Context};
use crate::source::{Location, Result};
use crate::stdlib::arguments::{only_for, rectangle};
use crate::stdlib::puzzle::same_size;
use crate::stdlib::puzzle::solving::moves_to_show;
use crate::value::{BoardValue, Map, Sequence, Value};

/// The most pixels to a cell.
const MAX_CELL: usize = 1000;

/// The values that `x` is drawn as: itself, or a list's items. There are none unless each has a picture.
pub(super) fn pictured(x: &Value) -> &[Value] {
    let items = if let Value::List(items) = x { &items[..] } else { std::slice::from_ref(x) };
    if items.iter().all(Value::is_drawing) { items } else { &[] }
}

/// How each kind of value is drawn.
pub(super) struct Appearance<'a> {
    pub colouring: Colouring<'a>,
    pub framing: Framing,
    pub reading: Reading,
}

impl Appearance<'_> {
    /// The value must be a drawing.
    pub fn scene(&self, value: &Value, budget: &Budget) -> Result<Scene, Fault> {
        match value {
            Value::Board(board) => Ok(draw::board(board, self.colouring)),
            Value::Timeline(t) => draw::timeline(t.plain(), t.notes(), self.reading, budget),
            Value::Pattern(pattern) => draw::pattern(pattern, &self.framing, budget),
            Value::Figure(figure) => Ok(figure.scene()),
            _ => unreachable!("only a drawing has a scene"),
        }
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
    pub fn check(&self, x: &Value, extension: &str) -> Result<()> {
        let items = if matches!(extension, "gif" | "svg" | "png") { pictured(x) } else { &[] };
        let (is_moving, is_list) = (extension == "gif", matches!(x, Value::List(_)) && !items.is_empty());
        let count = |kind: &str| items.iter().filter(|item| item.type_name() == kind).count();
        let solution = (is_moving && matches!(x, Value::Board(_)), "a board's animation or `.gif`");
        let evolution = (is_moving && matches!(x, Value::Pattern(_)), "a pattern's animation or `.gif`");
        let timeline = (count("timeline") > 0, "a timeline's picture");
        let boards = (count("board") > 0, "a board's picture");
        let patterns = (count("pattern") > 0, "a pattern's picture");
        let strip = (is_list && !is_moving, "a list in an `.svg` or `.png`");
        let has_frames = evolution.0 || is_list && count("pattern") == items.len();
        let frames = (has_frames, "a pattern's animation or `.gif`, or a list of patterns");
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
        refuse("title", self.title.as_ref().map(Arg::place), (!items.is_empty(), "an image"))?;
        refuse("labels", self.labels.as_ref().map(Arg::place), strip)?;
        refuse("columns", self.columns.as_ref().map(Arg::place), strip)?;
        refuse("plain", self.plain.clone(), boards)?;
        refuse("cell", self.cell.as_ref().map(Arg::place), patterns)
    }

    /// The goal, if one was given. It must have the size of the boards in `x`.
    pub fn goal(&self, x: &Value) -> Result<Option<&Board>> {
        let Some(goal) = &self.goal else { return Ok(None) };
        for item in pictured(x) {
            if let Value::Board(board) = item {
                same_size(board, goal)?;
            }
        }
        Ok(Some(goal.value))
    }

    pub fn appearance(&self, x: &Value) -> Result<Appearance<'_>> {
        let goal = self.goal(x)?;
        let pixels = |cell: &Arg<usize>| {
            cell.require((1..=MAX_CELL).contains(cell), &format!("from 1 to {MAX_CELL} pixels"))
        };
        let cell = self.cell.as_ref().map(pixels).transpose()?;
        let view = self.view.as_ref().map(|view| rectangle(view, 1, view.blame)).transpose()?;
        Ok(Appearance {
            colouring: if self.plain.is_some() { Colouring::Plain } else { Colouring::Goal(goal) },
            framing: Framing { view, follow: self.follow.is_some(), cell },
            reading: self.reading.as_deref().copied().unwrap_or_default(),
        })
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref().copied()
    }

    /// The scenes side by side, each above its label.
    pub fn strip(&self, mut scenes: Vec<Scene>, budget: &Budget) -> Result<Scene> {
        let columns = self.columns.as_ref().map(Arg::positive).transpose()?;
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
        Ok(Scene::strip(scenes, columns))
    }

    pub fn moves(&self, board: &BoardValue, cx: &mut Context<'_>) -> Result<Vec<Move>> {
        let goal = self.goal.as_ref().map(|goal| &**goal.value);
        moves_to_show(cx, board, goal, self.moves.as_ref(), self.by.as_ref())
    }

    /// How many generations to run and how many to a frame, where they are given.
    pub fn generations(&self) -> Result<[Option<UBig>; 2]> {
        Ok([self.generations.as_deref().cloned(), self.step.as_ref().map(Arg::positive).transpose()?])
    }
}
