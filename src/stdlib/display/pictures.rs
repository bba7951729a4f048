//! Animations in the terminal, and picture files.

use dashu_int::UBig;
use gardner_base::{Budget, Code};
use gardner_life::Pattern;
use gardner_picture::animation::{Animation, BoardAnimation, PatternAnimation, Slides, TimelineAnimation};
use gardner_picture::draw::Colouring;
use gardner_picture::{GifWriter, PatternFrames, Scene, draw};
use gardner_puzzle::Board;
use gardner_timeline::Reading;

use super::options::{PictureOptions, Subject};
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::value::{BoardValue, Map, Value};

/// Unless told otherwise, a pattern's GIF has this many steps, which most small periods divide.
const STEPS: u32 = 120;
/// The most steps that it takes when `step` is not given, and when it is.
const EASY_STEPS: u32 = 600;
const MAX_STEPS: u32 = 10_000;
/// The most pictures side by side.
const MAX_STRIP: usize = 1000;

builtins!(
    /// Plays a board's solution, a timeline's events, a pattern's generations, or a list of boards, patterns or drawings.
    ///
    /// A board is solved towards `goal`, unless `moves` says what to play. A pattern advances `step` generations
    /// a frame, for ever or up to `generations`. `view` is a fixed window such as `bounds` gives, and `follow` keeps
    /// the pattern in the centre.
    ///
    /// The keys are listed on the screen. When the output is not a terminal, a few frames are printed.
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
        #[named] goal: Option<Arg<&BoardValue>>,
        #[named] view: Option<Arg<&Map>>,
        #[named(default = false)] follow: Arg<bool>,
    ) -> Result<()> {
        let follow = follow.then(|| follow.place());
        let options = PictureOptions {
            moves,
            by,
            generations,
            step,
            reading,
            goal,
            view,
            follow,
            ..Default::default()
        };
        let (subject, style) = (Subject::of(x.value), cx.host.style());
        options.check(subject.as_ref(), "gif")?;
        if let Some(subject) = Subject::of(x.value).filter(|_| cx.host.shows_gifs())
            && let Some(gif) = gif(subject, &options, cx)?
        {
            cx.host.show_gif(gif);
            return Ok(());
        }
        let mut animation: Box<dyn Animation> = match subject {
            Some(Subject::Board(board)) => {
                let goal = options.goal([&**board])?.cloned();
                Box::new(BoardAnimation::new(Board::clone(board), goal, options.moves(board, cx)?))
            }
            Some(Subject::Boards(boards)) => {
                let goal = options.goal(&boards)?.cloned();
                Box::new(Slides::Boards(boards, goal))
            }
            Some(Subject::Figures(figures)) => {
                Box::new(Slides::Figures(figures.into_iter().cloned().collect()))
            }
            Some(Subject::Timeline(t)) => {
                Box::new(TimelineAnimation::new(t.plain(), t.notes(), options.reading(), style, &cx.budget)?)
            }
            Some(Subject::Pattern(pattern)) => {
                let (generations, step) =
                    (options.generations.as_deref().cloned(), options.step()?.unwrap_or(UBig::ONE));
                Box::new(PatternAnimation::new(
                    PatternFrames::generations(pattern.clone(), generations, step),
                    options.framing()?,
                ))
            }
            Some(Subject::Patterns(patterns)) => {
                Box::new(PatternAnimation::new(PatternFrames::List(patterns), options.framing()?))
            }
            _ => {
                return Err(x.blame.mismatch(
                    x.value,
                    "a board, a timeline, a pattern, or a list of boards, of patterns or of drawings",
                ));
            }
        };
        let budget = cx.budget.clone();
        let shown = match cx.host.play(&mut *animation, &budget)? {
            Some(last) => last,
            None => animation.stills(style, &budget)?.join("\n\n"),
        };
        cx.print_line(shown)
    }
);

impl Value {
    /// The picture of a board, a timeline, a pattern or a figure, as an `.svg` file has it.
    pub(crate) fn scene(&self, reading: Reading, budget: &Budget) -> Result<Option<Scene>> {
        Ok(Some(match self {
            Value::Board(board) => draw::board(board, Colouring::Goal(None)),
            Value::Timeline(t) => draw::timeline(t.plain(), t.notes(), reading, budget)?,
            Value::Pattern(pattern) => draw::pattern(pattern, &Default::default(), budget)?,
            Value::Figure(figure) => figure.scene(),
            _ => return Ok(None),
        }))
    }
}

/// The content of an `.svg` or `.png` file.
pub(super) fn still(x: &Subject<'_>, options: &PictureOptions<'_>, budget: &Budget) -> Result<Scene> {
    if x.count().is_some_and(|count| count > MAX_STRIP) {
        return Err(Diagnostic::new(Code::SizeLimit, "a strip is limited to 1,000 pictures")
            .help("pick some of them with `step_by`"));
    }
    Ok(untitled(x, options, budget)?.titled(options.title()))
}

fn untitled(x: &Subject<'_>, options: &PictureOptions<'_>, budget: &Budget) -> Result<Scene> {
    budget.check()?;
    let scenes: Result<_> = match x {
        Subject::Board(board) => return Ok(draw::board(board, options.colouring([&***board])?)),
        Subject::Timeline(t) => return Ok(draw::timeline(t.plain(), t.notes(), options.reading(), budget)?),
        Subject::Pattern(pattern) => return Ok(draw::pattern(pattern, &options.framing()?, budget)?),
        Subject::Figure(figure) => return Ok(figure.scene()),
        Subject::Boards(boards) => {
            let colouring = options.colouring(boards)?;
            boards.iter().map(|board| Ok(budget.check().map(|()| draw::board(board, colouring))?)).collect()
        }
        Subject::Patterns(patterns) => Ok(draw::pattern_scenes(patterns, &options.framing()?, budget)?),
        Subject::Figures(figures) => {
            figures.iter().map(|it| untitled(&Subject::Figure(it), options, budget)).collect()
        }
        Subject::Mixed(items) => items.iter().map(|item| untitled(item, options, budget)).collect(),
    };
    options.strip(scenes?, budget)
}

/// The content of a `.gif` file, if the value has one.
pub(super) fn gif(
    x: Subject<'_>,
    options: &PictureOptions<'_>,
    cx: &mut Context<'_>,
) -> Result<Option<Vec<u8>>> {
    let (budget, framing) = (&cx.budget.clone(), options.framing()?);
    let gif = GifWriter::new(options.title(), budget);
    Ok(Some(match x {
        Subject::Board(board) => {
            draw::board_gif(board, options.colouring([&**board])?, &options.moves(board, cx)?, gif)?
        }
        Subject::Boards(boards) => {
            let colouring = options.colouring(&boards)?;
            draw::slides(boards.len(), |index| draw::board(&boards[index], colouring), gif)?
        }
        Subject::Timeline(t) => draw::timeline_gif(t.plain(), t.notes(), options.reading(), gif)?,
        Subject::Pattern(pattern) => draw::pattern_gif(gif_frames(pattern, options)?, &framing, gif)?,
        Subject::Patterns(patterns) => draw::pattern_gif(PatternFrames::List(patterns), &framing, gif)?,
        Subject::Figures(figures) => draw::slides(figures.len(), |index| figures[index].scene(), gif)?,
        Subject::Figure(_) | Subject::Mixed(_) => return Ok(None),
    }))
}

fn gif_frames(pattern: &Pattern, options: &PictureOptions<'_>) -> Result<PatternFrames> {
    let step_for = |generations: &UBig, steps: u32| ((generations + (steps - 1)) / steps).max(UBig::ONE);
    let (generations, step) = match (options.generations.as_deref().cloned(), options.step()?) {
        (Some(generations), Some(step)) => (generations, step),
        (Some(generations), None) => (generations.clone(), step_for(&generations, EASY_STEPS)),
        (None, step) => step.map_or((STEPS.into(), UBig::ONE), |step| (&step * STEPS, step)),
    };
    if step < step_for(&generations, MAX_STEPS) {
        return Err(Diagnostic::new(Code::SizeLimit, "a GIF is limited to 10,000 steps")
            .help("leave `step` out, and one that fits is chosen"));
    }
    Ok(PatternFrames::generations(pattern.clone(), Some(generations), step))
}
