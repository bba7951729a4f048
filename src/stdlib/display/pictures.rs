//! Animations in the terminal, and picture files.

use dashu_int::UBig;

use crate::code::Code;
use crate::eval::{Arg, Context};
use crate::life::Pattern;
use crate::picture::animation::{Animation, Evolution, Journey, Slides};
use crate::picture::draw;
use crate::puzzle::Move;
use crate::source::{Diagnostic, Location, Result};
use crate::stdlib::puzzle::solving::moves_to_show;
use crate::timeline::Reading;
use crate::value::{BoardValue, Value};

/// Unless told otherwise, a pattern's GIF has this many steps, which most small periods divide.
const STEPS: u32 = 120;
/// The most steps that it takes when `step` is not given, and when it is.
const EASY_STEPS: u32 = 600;
const MAX_STEPS: u32 = 10_000;

builtins!(
    /// Plays a board's solution, a timeline's events or a pattern's generations in the terminal.
    ///
    /// `moves` plays those in place of the solution. A pattern goes `step` generations a frame, for ever or
    /// up to `generations`. The keys are listed on the screen. When the output is no terminal, a few frames
    /// are printed.
    #[example(
        r#"animate(pattern { OOO }, generations: 1)"#,
        "...\nOOO\n...\n# generation 0, 3 cells, 3×1 at (0, 0), B3/S23\n\n\
         .O.\n.O.\n.O.\n# generation 1, 3 cells, 1×3 at (1, -1), B3/S23"
    )]
    fn animate(
        cx: &mut Context,
        x: Arg<&Value>,
        #[named] moves: Option<Arg<&Value>>,
        #[named] by: Option<Arg<&str>>,
        #[named] generations: Option<Arg<UBig>>,
        #[named] step: Option<Arg<UBig>>,
        #[named] reading: Option<Arg<Reading>>,
    ) -> Result<()> {
        let (options, style) = (Options { moves, by, generations, step, reading }, cx.host.style());
        options.check(x.value, "gif")?;
        let mut animation: Box<dyn Animation> = match x.value {
            Value::Board(board) => Box::new(Slides::new((***board).clone(), options.moves(board, cx)?)),
            Value::Timeline(t) => Box::new(Journey::new(t.events(), options.reading(), style, &cx.budget)?),
            Value::Pattern(pattern) => {
                let step = options.step()?.unwrap_or(UBig::ONE);
                Box::new(Evolution::new(pattern.clone(), options.generations.map(|it| it.value), step))
            }
            other => return Err(x.blame.mismatch(other, "a board, a timeline or a pattern")),
        };
        let budget = cx.budget.clone();
        let shown = match cx.host.play(&mut *animation, &budget)? {
            Some(last) => last,
            None => animation.stills(style, &budget)?.join("\n\n"),
        };
        cx.print_line(shown)
    }
);

/// The named arguments that `animate` and `save` share.
pub(in crate::stdlib) struct Options<'a> {
    pub moves: Option<Arg<'a, &'a Value>>,
    pub by: Option<Arg<'a, &'a str>>,
    pub generations: Option<Arg<'a, UBig>>,
    pub step: Option<Arg<'a, UBig>>,
    pub reading: Option<Arg<'a, Reading>>,
}

impl Options<'_> {
    /// Refuses an argument that would do nothing for this value and format.
    pub fn check(&self, x: &Value, extension: &str) -> Result<()> {
        let (moving, still) = (extension == "gif", matches!(extension, "svg" | "png"));
        let board = (moving && matches!(x, Value::Board(_)), "a board's animation or `.gif`");
        let pattern = (moving && matches!(x, Value::Pattern(_)), "a pattern's animation or `.gif`");
        let timeline = ((moving || still) && matches!(x, Value::Timeline(_)), "a timeline's picture");
        let refuse = |name: &str, place: Option<Location>, (suits, purpose): (bool, &str)| match place {
            Some(place) if !suits => {
                Err(Diagnostic::new(Code::Arguments, format!("`{name}` is only for {purpose}"))
                    .label(place, "this would do nothing here"))
            }
            _ => Ok(()),
        };
        refuse("moves", self.moves.as_ref().map(Arg::place), board)?;
        refuse("by", self.by.as_ref().map(Arg::place), board)?;
        refuse("generations", self.generations.as_ref().map(Arg::place), pattern)?;
        refuse("step", self.step.as_ref().map(Arg::place), pattern)?;
        refuse("reading", self.reading.as_ref().map(Arg::place), timeline)
    }

    fn moves(&self, board: &BoardValue, cx: &mut Context<'_>) -> Result<Vec<Move>> {
        moves_to_show(cx, board, self.moves.as_ref(), self.by.as_ref())
    }

    fn reading(&self) -> Reading {
        self.reading.as_deref().copied().unwrap_or_default()
    }

    fn step(&self) -> Result<Option<UBig>> {
        match &self.step {
            Some(step) if step.is_zero() => Err(step.blame.invalid(0, "at least 1")),
            step => Ok(step.as_deref().cloned()),
        }
    }

    fn pattern_film(&self, pattern: &Pattern, cx: &Context<'_>) -> Result<Vec<u8>> {
        let step_for = |generations: &UBig, steps: u32| ((generations + (steps - 1)) / steps).max(UBig::ONE);
        let (generations, step) = match (self.generations.as_deref().cloned(), self.step()?) {
            (Some(generations), Some(step)) => (generations, step),
            (Some(generations), None) => (generations.clone(), step_for(&generations, EASY_STEPS)),
            (None, step) => step.map_or((STEPS.into(), UBig::ONE), |step| (&step * STEPS, step)),
        };
        if step < step_for(&generations, MAX_STEPS) {
            return Err(Diagnostic::new(Code::SizeLimit, "a GIF is limited to 10,000 steps")
                .help("leave `step` out, and one that fits is chosen"));
        }
        Ok(draw::pattern_film(pattern, &generations, &step, &cx.budget)?)
    }
}

/// The content of a picture file, or of a table's or plot's `.csv`, if the value has one of that format.
pub(in crate::stdlib) fn file(
    x: &Value,
    extension: &str,
    options: &Options<'_>,
    cx: &mut Context<'_>,
) -> Result<Option<Vec<u8>>> {
    let budget = &cx.budget.clone();
    let scene = match (x, extension) {
        (Value::Board(board), "gif") => {
            return Ok(Some(draw::board_film(board, &options.moves(board, cx)?, budget)?));
        }
        (Value::Timeline(t), "gif") => {
            return Ok(Some(draw::timeline_film(t.events(), options.reading(), budget)?));
        }
        (Value::Pattern(pattern), "gif") => return options.pattern_film(pattern, cx).map(Some),
        (Value::Figure(figure), "csv") => return Ok(Some(figure.csv())),
        (Value::Board(board), "svg" | "png") => draw::board(board),
        (Value::Timeline(t), "svg" | "png") => draw::timeline(t.events(), options.reading(), budget)?,
        (Value::Pattern(pattern), "svg" | "png") => draw::pattern(pattern, budget)?,
        (Value::Figure(figure), "svg" | "png") => figure.scene(),
        _ => return Ok(None),
    };
    Ok(Some(if extension == "svg" { scene.svg().into_bytes() } else { scene.png(budget)? }))
}
