//! The verdict on a value, and the reasons for it, in words.

use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::timeline::Reading;
use crate::value::Value;

builtins!(
    /// Prints the story of a board, a timeline or a pattern: the verdict on it, and why.
    #[example("explain(42)", "42 is an integer.")]
    fn explain(
        cx: &mut Context,
        x: Arg<&Value>,
        #[named]
        #[default("story")]
        reading: Reading,
    ) -> Result<()> {
        let story = match x.value {
            Value::Timeline(timeline) => super::timeline::explain(timeline, reading, cx)?,
            Value::Board(board) => super::puzzle::proofs::explain(board, &cx.budget)?,
            Value::Pattern(pattern) => super::questions::explain(pattern, &cx.budget)?,
            other => format!("{} is {}.", other.brief(), other.described()),
        };
        cx.print_line(story)
    }
);
