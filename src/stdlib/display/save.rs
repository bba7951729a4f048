//! Saving values to files.

use dashu_int::UBig;
use gardner_base::Code;
use gardner_life::format::{Format, gzip};
use gardner_picture::Figure;
use gardner_puzzle::notation;
use gardner_timeline::Reading;

use super::options::{PictureOptions, pictured};
use super::pictures::{Frames, gif, still};
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::stdlib::files::{at, extension, warn};
use crate::stdlib::timeline;
use crate::value::{BoardValue, Map, Sequence, Value, json};

const HTML_START: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Table</title>\n";

builtins!(
    /// Writes a value to a file, in the format that the extension names.
    ///
    /// A board is `.board` or `.csv`, a timeline is `.timeline`, and a pattern is `.rle`, `.mc`, `.cells` or `.lif`.
    /// A table is `.csv`, `.md`, `.html` or `.tex`, and a plot is `.csv`. Any value can be `.json`, or `.txt` for what
    /// `print` would show. Add `.gz` to compress it.
    ///
    /// `.svg` and `.png` draw a board, timeline, pattern, drawing, table or plot, or a list of them side by side.
    /// A `.gif` plays what `animate` would, with the same named arguments. `cell` is a cell's size in pixels.
    ///
    /// `title` goes above any image. `labels` go under a list's pictures, of which a row has `columns`. With
    /// `plain: true`, a board's colours do not show which tiles are in place.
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
        #[named(default = false)] follow: Arg<bool>,
        #[named] cell: Option<Arg<usize>>,
        #[named] title: Option<Arg<&str>>,
        #[named] labels: Option<Arg<Sequence>>,
        #[named] columns: Option<Arg<usize>>,
        #[named(default = false)] plain: Arg<bool>,
    ) -> Result<()> {
        cx.disk().map_err(at(&path))?;
        let (extension, packed) = extension(&path);
        let [follow, plain] = [follow, plain].map(|flag| flag.then(|| flag.place()));
        let options = PictureOptions {
            moves,
            by,
            generations,
            step,
            reading,
            goal,
            view,
            follow,
            cell,
            title,
            labels,
            columns,
            plain,
        };
        options.check(&x, &extension)?;
        let (table, has_picture) = (figure(&x).and_then(Figure::table), !pictured(&x).is_empty());
        let bytes = match (x.value, extension.as_str()) {
            (Value::Board(board), "board") => notation::board_file(board).into_bytes(),
            (Value::Board(board), "csv") => notation::csv_file(board).into_bytes(),
            (Value::Timeline(timeline), "timeline") => timeline::file(timeline).into_bytes(),
            (Value::Pattern(pattern), _) if let Some(format) = Format::of_extension(&extension) => {
                let text = pattern.write(format, &cx.budget)?;
                let place = path.place();
                let warning =
                    pattern.golly_warning(format).map(|it| it.mark(0..place.text().len(), "this file"));
                warn(warning, &place, cx);
                text.into_bytes()
            }
            (_, "json") => (json::write(&x, &cx.budget)? + "\n").into_bytes(),
            (_, "txt") => (x.to_text(&cx.budget)? + "\n").into_bytes(),
            (Value::Figure(figure), "csv") if let Some(csv) = figure.csv() => csv,
            (_, "md") if let Some(table) = table => table.markdown().into_bytes(),
            (_, "tex") if let Some(table) = table => table.latex().into_bytes(),
            (_, "html") if let Some(table) = table => (HTML_START.to_owned() + &table.html()).into_bytes(),
            (_, "svg") if has_picture => still(&x, &options, &cx.budget)?.svg().into_bytes(),
            (_, "png") if has_picture => still(&x, &options, &cx.budget)?.png(&cx.budget)?,
            (_, "gif") => gif(&x, &options, cx)?.ok_or_else(|| no_format(&x, &path))?,
            _ => return Err(no_format(&x, &path)),
        };
        let bytes = if packed { gzip::pack(&bytes, &cx.budget)? } else { bytes };
        cx.disk()?.write(*path, &bytes).map_err(at(&path))
    }
);

fn figure(x: &Value) -> Option<&Figure> {
    if let Value::Figure(figure) = x { Some(figure) } else { None }
}

fn no_format(x: &Value, path: &Arg<&str>) -> Diagnostic {
    let formats = match (x, figure(x)) {
        (Value::Board(_), _) => ".board, .csv, .svg, .png or .gif",
        (Value::Timeline(_), _) => ".timeline, .svg, .png or .gif",
        (Value::Pattern(_), _) => ".rle, .mc, .cells, .lif, .svg, .png or .gif",
        (_, Some(Figure::Table(_))) => ".csv, .md, .html, .tex, .svg or .png",
        (_, Some(Figure::Plot(_))) => ".csv, .svg or .png",
        (_, Some(Figure::Grid(_))) => ".txt, .svg or .png; a list of drawings can be a .gif",
        _ if Frames::of(x).is_some() => ".json, .txt, .svg, .png or .gif",
        _ if !pictured(x).is_empty() => ".json, .txt, .svg or .png",
        (Value::List(_), _) => ".json or .txt, or save `table(rows)`, `plot(numbers)` or `draw(rows)`",
        _ => ".json or .txt",
    };
    Diagnostic::new(Code::FileFormat, format!("{} cannot be saved as `{}`", x.described(), **path))
        .label(path.place(), "the extension chooses the format")
        .help(format!("end the name in {formats}"))
}
