//! Arguments and files.

mod detect;
mod load;

use gardner_base::Fault;
use gardner_base::limits::Limit;

pub(in crate::stdlib) use self::detect::extension;
#[cfg(feature = "cli")]
pub(crate) use self::detect::is_data;
pub(crate) use self::detect::recognise;
use super::life::{RuleArgument, Setting};
use crate::eval::{Arg, Context, World, folder_of};
use crate::source::{Diagnostic, Location, Result, Severity};
use crate::value::{List, Text, Value};

builtins!(
    /// The words after the script on the command line.
    #[example("args()", "[]")]
    fn args(cx: &mut Context) -> List {
        cx.arguments.iter().map(String::as_str).collect()
    }

    /// The text of a file, in any common encoding. Every line ending becomes `\n`.
    #[example(r#"write("note.txt", "one\r\ntwo"); read("note.txt").lines()"#, r#"["one", "two"]"#)]
    fn read(cx: &mut Context, path: Arg<&str>) -> Result<Text> {
        let source = cx.disk().and_then(|disk| disk.source(*path, Limit::File, &cx.budget));
        source.map(|source| source.whole().into()).map_err(at(&path))
    }

    /// Writes a text to a file as UTF-8. If that fails, an existing file is left unchanged.
    #[example(r#"write("note.txt", "hello"); read("note.txt")"#, "hello")]
    fn write(cx: &mut Context, path: Arg<&str>, text: &str) -> Result<()> {
        cx.write_file(&path, text.as_bytes()).map_err(at(&path))
    }

    /// Creates a folder, and the folders above it. It is no error if it exists.
    #[example(r#"make_folder("cases/small"); write("cases/small/1.in", "5"); len(files("**/*.in"))"#, "1")]
    fn make_folder(cx: &mut Context, path: Arg<&str>) -> Result<()> {
        cx.disk().and_then(|disk| disk.make_folder(*path)).map_err(at(&path))
    }

    /// Reads the board, timeline, pattern, rule or JSON in a file, which may be gzipped.
    ///
    /// The extension chooses the format, unless the content clearly shows another. `rule` overrides a pattern's rule.
    ///
    /// A zip archive gives its only pattern, or the file that `entry` names. Rule files in the archive are used, but
    /// nothing is unpacked to disk and no script is run.
    ///
    /// With `all`, it gives a list of every board, pattern or timeline in the file, or every pattern in the archive.
    #[example(r#"write("t.timeline", "100 T-50"); repr(load("t.timeline"))"#, "timeline { 100 T-50 }")]
    fn load(
        cx: &mut Context,
        path: Arg<&str>,
        #[named] rule: Option<RuleArgument>,
        #[named] entry: Option<Arg<&str>>,
        #[named(default = false)] all: bool,
    ) -> Result<Value> {
        let under = rule.map(|rule| rule.read(cx)).transpose()?;
        let setting = Setting { under: under.as_ref(), packed: None };
        let mut values = if *path == "-" && entry.is_none() {
            detect::read(&super::input::remaining(cx)?.place(), "", setting, all, cx)?
        } else {
            let bytes =
                cx.disk().and_then(|disk| disk.read(*path, Limit::File, &cx.budget)).map_err(at(&path))?;
            load::open(bytes, &path, entry.as_ref(), setting, all, cx)?
        };
        Ok(if all { List::from(values).into() } else { values.remove(0) })
    }

    /// The paths that match a pattern, sorted.
    ///
    /// `*` matches any part of a name. `**` matches any number of folders, and at the end everything below. A final
    /// `/` matches only folders.
    #[example(r#"write("b.rle", "o!"); write("a.rle", "o!"); files("*.rle")"#, r#"["a.rle", "b.rle"]"#)]
    fn files(cx: &mut Context, glob: Arg<&str>) -> Result<Vec<String>> {
        cx.disk().and_then(|disk| disk.matching(&glob, &cx.budget)).map_err(at(&glob))
    }

    /// Turns a path relative to the script's folder into one relative to the working folder.
    #[example(r#"here("gun.rle").ends_with("gun.rle")"#, "true")]
    fn here(cx: &mut Context, #[default(".")] path: &str) -> String {
        folder_of(&cx.place().source).join(path).to_string_lossy().into_owned()
    }
);

/// Points a file's error at the argument that named it.
pub(super) fn at(path: &Arg<&str>) -> impl Fn(Diagnostic) -> Diagnostic {
    |error| error.label(path.place(), "this path")
}

/// Shows the warnings about a text. Those with one message are shown once.
pub(super) fn warn(warnings: impl IntoIterator<Item = Fault>, text: &Location, world: &mut World) {
    let mut warnings = warnings.into_iter().peekable();
    while let Some(mut first) = warnings.next() {
        let more = std::iter::from_fn(|| warnings.next_if(|next| next.0.message == first.0.message)).count();
        if more > 0 {
            first.0.message += &format!(" (and {more} more like it)");
        }
        world.host.warn(&Diagnostic::from_fault(first, text).with_severity(Severity::Warning));
    }
}
