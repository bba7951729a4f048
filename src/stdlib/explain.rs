//! The verdict on a value, and the reasons for it, in words.

use gardner_timeline::Reading;

use super::arguments::only_for;
use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::{BoardValue, Value};

builtins!(
    /// Prints the verdict on a board, a timeline or a pattern, and the reasons for it.
    ///
    /// `reading` is for a timeline, and `goal` for a board.
    #[example("explain(42)", "42 is an integer.")]
    fn explain(
        cx: &mut Context,
        x: Arg<&Value>,
        #[named(default = "story")] reading: Reading,
        #[named] goal: Option<Arg<&BoardValue>>,
    ) -> Result<()> {
        if let Some(goal) = goal.as_ref().filter(|_| !matches!(x.value, Value::Board(_))) {
            return Err(only_for("goal", "a board", goal.place()));
        }
        let story = match x.value {
            Value::Timeline(timeline) => super::timeline::explain(timeline, reading, cx)?,
            Value::Board(board) => super::puzzle::proofs::explain(board, goal.as_ref(), &cx.budget)?,
            Value::Pattern(pattern) => pattern.explanation(&cx.budget)?,
            other => format!("{} is {}.", other.brief(), other.described()),
        };
        cx.print_line(story)
    }
);
