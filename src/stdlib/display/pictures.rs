//! Animations in the terminal, and picture files.

use dashu_int::UBig;
use gardner_base::{Budget, Code, Fault};
use gardner_life::Pattern;
use gardner_picture::animation::{Animation, BoardAnimation, PatternAnimation, Slides, TimelineAnimation};
use gardner_picture::draw::Colouring;
use gardner_picture::{Figure, Framing, GifWriter, PatternFrames, Scene, draw};
use gardner_puzzle::Board;
use gardner_timeline::Reading;

use super::options::{Appearance, PictureOptions, pictured};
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
        options.check(&x, "gif")?;
        if cx.host.shows_gifs()
            && let Some(gif) = gif(&x, &options, cx)?
        {
            cx.host.show_gif(gif);
            return Ok(());
        }
        let Appearance { framing, reading, .. } = options.appearance(&x)?;
        let (goal, style, budget) = (options.goal(&x)?.cloned(), cx.host.style(), cx.budget.clone());
        let mut animation: Box<dyn Animation> = match (x.value, Frames::of(&x)) {
            (Value::Board(board), _) => {
                Box::new(BoardAnimation::new(Board::clone(board), goal, options.moves(board, cx)?))
            }
            (Value::Timeline(t), _) => {
                Box::new(TimelineAnimation::new(t.plain(), t.notes(), reading, style, &budget)?)
            }
            (Value::Pattern(pattern), _) => {
                let [generations, step] = options.generations()?;
                let frames =
                    PatternFrames::generations(pattern.clone(), generations, step.unwrap_or(UBig::ONE));
                Box::new(PatternAnimation::new(frames, framing))
            }
            (_, Some(Frames::Patterns(patterns))) => {
                Box::new(PatternAnimation::new(PatternFrames::List(patterns), framing))
            }
            (_, Some(Frames::Boards(boards))) => Box::new(Slides::Boards(boards, goal)),
            (_, Some(Frames::Figures(figures))) => {
                Box::new(Slides::Figures(figures.into_iter().cloned().collect()))
            }
            (other, None) => {
                let wanted =
                    "a board, a timeline, a pattern, or a list of boards, of patterns or of drawings";
                return Err(x.blame.mismatch(other, wanted));
            }
        };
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
        let appearance =
            Appearance { colouring: Colouring::Goal(None), framing: Framing::default(), reading };
        Ok(self.is_drawing().then(|| appearance.scene(self, budget)).transpose()?)
    }
}

/// A list that can be played, since its pictures are of one kind.
pub(super) enum Frames<'a> {
    Boards(Vec<Board>),
    Patterns(Vec<Pattern>),
    Figures(Vec<&'a Figure>),
}

impl Frames<'_> {
    pub fn of(x: &Value) -> Option<Frames<'_>> {
        let Value::List(items) = x else { return None };
        let mut frames = match items.first()? {
            Value::Board(_) => Frames::Boards(Vec::new()),
            Value::Pattern(_) => Frames::Patterns(Vec::new()),
            _ => Frames::Figures(Vec::new()),
        };
        for item in items.iter() {
            match (&mut frames, item) {
                (Frames::Boards(boards), Value::Board(board)) => boards.push(Board::clone(board)),
                (Frames::Patterns(patterns), Value::Pattern(pattern)) => patterns.push(pattern.clone()),
                (Frames::Figures(figures), Value::Figure(figure)) => figures.push(figure),
                _ => return None,
            }
        }
        Some(frames)
    }
}

/// The content of an `.svg` or `.png` file, for a value that is [`pictured`].
pub(super) fn still(x: &Value, options: &PictureOptions<'_>, budget: &Budget) -> Result<Scene> {
    if pictured(x).len() > MAX_STRIP {
        return Err(Diagnostic::new(Code::SizeLimit, "a strip is limited to 1,000 pictures")
            .help("pick some of them with `step_by`"));
    }
    let appearance = options.appearance(x)?;
    let scene_of = |item| budget.check().map_err(Fault::from).and_then(|()| appearance.scene(item, budget));
    let scene = match (x, Frames::of(x)) {
        (_, Some(Frames::Patterns(patterns))) => {
            options.strip(draw::pattern_scenes(&patterns, &appearance.framing, budget)?, budget)?
        }
        (Value::List(items), _) => {
            options.strip(items.iter().map(scene_of).collect::<Result<_, _>>()?, budget)?
        }
        _ => scene_of(x)?,
    };
    Ok(scene.titled(options.title()))
}

/// The content of a `.gif` file, if the value has one.
pub(super) fn gif(x: &Value, options: &PictureOptions<'_>, cx: &mut Context<'_>) -> Result<Option<Vec<u8>>> {
    let (budget, appearance) = (&cx.budget.clone(), options.appearance(x)?);
    let (gif, framing, items) = (GifWriter::new(options.title(), budget), &appearance.framing, pictured(x));
    Ok(Some(match (x, Frames::of(x)) {
        (Value::Board(board), _) => {
            draw::board_gif(board, appearance.colouring, &options.moves(board, cx)?, gif)?
        }
        (Value::Timeline(t), _) => draw::timeline_gif(t.plain(), t.notes(), appearance.reading, gif)?,
        (Value::Pattern(pattern), _) => draw::pattern_gif(gif_frames(pattern, options)?, framing, gif)?,
        (_, Some(Frames::Patterns(patterns))) => {
            draw::pattern_gif(PatternFrames::List(patterns), framing, gif)?
        }
        (_, Some(_)) => draw::slides(items.len(), |index| appearance.scene(&items[index], budget), gif)?,
        (_, None) => return Ok(None),
    }))
}

fn gif_frames(pattern: &Pattern, options: &PictureOptions<'_>) -> Result<PatternFrames> {
    let step_for = |generations: &UBig, steps: u32| ((generations + (steps - 1)) / steps).max(UBig::ONE);
    let (generations, step) = match options.generations()? {
        [Some(generations), Some(step)] => (generations, step),
        [Some(generations), None] => (generations.clone(), step_for(&generations, EASY_STEPS)),
        [None, step] => step.map_or((STEPS.into(), UBig::ONE), |step| (&step * STEPS, step)),
    };
    if step < step_for(&generations, MAX_STEPS) {
        return Err(Diagnostic::new(Code::SizeLimit, "a GIF is limited to 10,000 steps")
            .help("leave `step` out, and one that fits is chosen"));
    }
    Ok(PatternFrames::generations(pattern.clone(), Some(generations), step))
}
