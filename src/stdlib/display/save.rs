//! Saving values to files.

use dashu_int::UBig;
use gardner_base::Code;
use gardner_life::format::{Format, gzip};
use gardner_puzzle::notation;
use gardner_timeline::Reading;

use super::options::{PictureOptions, Subject};
use super::pictures::{gif, still};
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::stdlib::files::{at, extension};
use crate::stdlib::timeline;
use crate::value::{BoardValue, Map, Value, json};

builtins!(
    /// Writes a value to a file, in the format that the extension names.
    ///
    /// A board is `.board` or `.csv`, a timeline is `.timeline`, and a pattern is `.rle`, `.mc`, `.cells` or `.lif`.
    /// A table or plot is `.csv`. Any value can be `.json`, or `.txt` for what `print` would show. Add `.gz` to compress it.
    ///
    /// `.svg` and `.png` draw a board, timeline, pattern, table or plot, or a list of boards or patterns side by side.
    /// A `.gif` plays what `animate` would, with the same named arguments. `cell` is a cell's size in pixels.
    #[example(r#"save(board { 1 2 / 3 _ }, "b.csv"); read("b.csv").lines()[0]"#, "1,2")]
    fn save(
        cx: &mut Context,
        x: Arg<&Value>,
        path: Arg<&str>,
        #[named] moves: Option<Arg<&Value>>,
        #[named] by: Option<Arg<&str>>,
        #[named] generations: Option<Arg<UBig>>,
        #[named] step: Option<Arg<UBig>>,
        #[named] reading: Option<Arg<Reading>>,
        #[named] goal: Option<Arg<&BoardValue>>,
        #[named] view: Option<Arg<&Map>>,
        #[named]
        #[default(false)]
        follow: Arg<bool>,
        #[named] cell: Option<Arg<usize>>,
    ) -> Result<()> {
        cx.disk().map_err(at(&path))?;
        let (extension, packed) = extension(&path);
        let follow = follow.then(|| follow.place());
        let options = PictureOptions { moves, by, generations, step, reading, goal, view, follow, cell };
        let subject = Subject::of(x.value);
        options.check(subject.as_ref(), &extension)?;
        let bytes = match (x.value, extension.as_str()) {
            (Value::Board(board), "board") => notation::board_file(board).into_bytes(),
            (Value::Board(board), "csv") => notation::csv_file(board).into_bytes(),
            (Value::Timeline(timeline), "timeline") => timeline::file(timeline).into_bytes(),
            (Value::Pattern(pattern), _) if let Some(format) = Format::of_extension(&extension) => {
                pattern.write(format, &cx.budget)?.into_bytes()
            }
            (_, "json") => (json::write(&x, &cx.budget)? + "\n").into_bytes(),
            (_, "txt") => (x.to_text(&cx.budget)? + "\n").into_bytes(),
            (Value::Figure(figure), "csv") => figure.csv(),
            (_, "svg") if let Some(subject) = &subject => {
                still(subject, &options, &cx.budget)?.svg().into_bytes()
            }
            (_, "png") if let Some(subject) = &subject => {
                still(subject, &options, &cx.budget)?.png(&cx.budget)?
            }
            (_, "gif") if let Some(subject) = subject => {
                gif(subject, &options, cx)?.ok_or_else(|| no_format(&x, &path))?
            }
            _ => return Err(no_format(&x, &path)),
        };
        let bytes = if packed { gzip::pack(&bytes, &cx.budget)? } else { bytes };
        cx.disk()?.write(*path, &bytes).map_err(at(&path))
    }
);

fn no_format(x: &Arg<&Value>, path: &Arg<&str>) -> Diagnostic {
    let formats = match x.value {
        Value::Board(_) => ".board, .csv, .svg, .png or .gif",
        Value::Timeline(_) => ".timeline, .svg, .png or .gif",
        Value::Pattern(_) => ".rle, .mc, .cells, .lif, .svg, .png or .gif",
        Value::Figure(_) => ".csv, .svg or .png",
        Value::List(_) if Subject::of(x.value).is_some() => ".json, .txt, .svg, .png or .gif",
        Value::List(_) => ".json or .txt; only a list of boards, or one of patterns, has a picture",
        _ => ".json or .txt",
    };
    Diagnostic::new(Code::FileFormat, format!("{} cannot be saved as `{}`", x.described(), **path))
        .label(path.place(), "the extension chooses the format")
        .help(format!("end the name in {formats}"))
}
