//! Pictures of any grid.

use gardner_base::{Budget, Code};
use gardner_picture::{Figure, Grid};
use unicode_width::UnicodeWidthChar;

use super::figures::words;
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::value::{Sequence, Value};

builtins!(
    /// A picture of any grid, given as a list of strings or of lists.
    ///
    /// `.`, a space and `none` are empty, and equal neighbours are drawn as one piece. It prints and saves like a
    /// board, and a list of drawings is a strip or an animation.
    #[example(
        r#"draw(["AAB", "C.B"])"#,
        "╭───────┬───╮\n│ A     │ B │\n├───┬───┤   │\n│ C │ · │   │\n╰───┴───┴───╯"
    )]
    fn draw(cx: &mut Context, rows: Arg<&Value>) -> Result<Figure> {
        const WANTED: &str = "a list of strings or of lists";
        let list = match rows.value {
            Value::List(list) if list.is_empty() => {
                return Err(crate::stdlib::sequences::empty("draw", &rows.blame));
            }
            Value::List(list) => list,
            other => return Err(rows.blame.mismatch(other, WANTED)),
        };
        let row = |row: &Value| {
            let cells = Sequence::new(row.clone()).map_err(|other| rows.blame.bad_item(&other, WANTED))?;
            if cells.total().max(1).saturating_mul(list.len() as u64) > Grid::MAX_CELLS as u64 {
                return Err(Diagnostic::new(Code::SizeLimit, "a drawing is limited to 1,000,000 cells"));
            }
            names(cells, &cx.budget)
        };
        Ok(Figure::Grid(Grid::new(list.iter().map(row).collect::<Result<_>>()?)))
    }
);

fn names(row: Sequence, budget: &Budget) -> Result<Vec<Option<String>>> {
    let mut names: Vec<String> = Vec::new();
    if let Value::Text(text) = row.whole() {
        for character in text.chars() {
            match names.last_mut() {
                // An accent, or the mark that makes a symbol an emoji, belongs to the cell before it.
                Some(last) if character.width() == Some(0) => last.push(character),
                _ => names.push(character.into()),
            }
        }
    } else {
        let name =
            |item: Value| if matches!(item, Value::None) { Ok(String::new()) } else { words(&item, budget) };
        names = row.map(name).collect::<Result<_>>()?;
    }
    Ok(names.into_iter().map(|name| (!matches!(name.trim(), "" | ".")).then_some(name)).collect())
}
