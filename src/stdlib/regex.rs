//! Regular expressions. They run as automata, so no match takes exponential time.

use std::rc::Rc;

use foldhash::HashMap;
use gardner_base::Code;
use regex_automata::PatternID;
use regex_automata::meta::{BuildError, Regex};
use regex_automata::util::captures::Captures;
use regex_automata::util::interpolate;

use super::text::{collect, pieces};
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::value::{List, Text};

/// So many expressions stay compiled, since a loop uses the same few again and again.
const CACHED: usize = 32;

#[derive(Default)]
struct Cache(HashMap<String, Rc<Regex>>);

builtins!(
    /// The first match of a regular expression, or `none`.
    ///
    /// A match is a list: the whole match, and then each group, or `none` for a group that took no part. The syntax
    /// is that of Rust's `regex` crate, which is close to Python's but has no look-around or backreferences. Write the
    /// expression in single quotes, which keep its backslashes and braces.
    #[example(r#"regex_find("B36/S23", 'B(\d*)/S(\d*)')"#, r#"["B36/S23", "36", "23"]"#)]
    fn regex_find(cx: &mut Context, text: &Text, r: Arg<&Text>) -> Result<Option<List>> {
        Ok(compiled(cx, &r)?.captures_iter(text.as_str()).next().map(|found| groups(text, &found)))
    }

    /// Every match of a regular expression, each as `regex_find` gives it. Matches do not overlap.
    #[example(r#"regex_find_all("3o2b", '(\d)(\w)')"#, r#"[["3o", "3", "o"], ["2b", "2", "b"]]"#)]
    fn regex_find_all(cx: &mut Context, text: &Text, r: Arg<&Text>) -> Result<List> {
        let regex = compiled(cx, &r)?;
        collect(regex.captures_iter(text.as_str()).map(|found| groups(text, &found).into()), &cx.budget)
    }

    /// Replaces every match of a regular expression. In `new`, `$1` is a group, and `$$` is a dollar sign.
    ///
    /// Before a letter or a digit, write `${1}`, in single quotes. `$name` is the group `(?<name>…)`.
    #[example(r#"regex_replace("23/3", '(\d+)/(\d+)', "B$2/S$1")"#, "B3/S23")]
    fn regex_replace(cx: &mut Context, text: &str, r: Arg<&Text>, new: Arg<&str>) -> Result<String> {
        let regex = compiled(cx, &r)?;
        check_groups(&regex, &new)?;
        let references = new.matches('$').count() as u64;
        let (mut replaced, mut copied) = (String::new(), 0);
        for found in regex.captures_iter(text) {
            let Some(whole) = found.get_match() else { continue };
            cx.budget.reserve(references.saturating_mul(whole.len() as u64))?;
            replaced.push_str(&text[copied..whole.start()]);
            found.interpolate_string_into(text, &new, &mut replaced);
            copied = whole.end();
        }
        Ok(replaced + &text[copied..])
    }

    /// The pieces of a string between the matches of a regular expression. Its groups are not included.
    #[example(r#"regex_split("a, b;c", '[,;]\s*')"#, r#"["a", "b", "c"]"#)]
    fn regex_split(cx: &mut Context, text: &Text, r: Arg<&Text>) -> Result<List> {
        let regex = compiled(cx, &r)?;
        pieces(text, regex.split(text.as_str()).map(|span| &text[span.range()]), &cx.budget)
    }
);

fn compiled(cx: &mut Context, r: &Arg<&Text>) -> Result<Rc<Regex>> {
    let Cache(cache) = cx.kept();
    if let Some(regex) = cache.get(r.as_str()) {
        return Ok(regex.clone());
    }
    let regex = Rc::new(Regex::new(r).map_err(|error| refusal(&error, r))?);
    if cache.len() == CACHED {
        cache.clear();
    }
    cache.insert(r.as_str().to_owned(), regex.clone());
    Ok(regex)
}

fn refusal(error: &BuildError, r: &Arg<&Text>) -> Diagnostic {
    let (why, span) = match error.syntax_error() {
        Some(regex_syntax::Error::Parse(error)) => (error.kind().to_string(), error.span()),
        Some(regex_syntax::Error::Translate(error)) => (error.kind().to_string(), error.span()),
        _ => {
            return Diagnostic::new(Code::SizeLimit, "a regular expression is limited to 10 MiB, compiled")
                .label(r.place(), "this is larger")
                .help("a count such as `{1000}` makes that many copies of what it repeats");
        }
    };
    Diagnostic::new(Code::InvalidValue, format!("this is not a regular expression: {why}"))
        .label(r.value.place().part(span.start.offset..span.end.offset), "here")
}

/// Refuses a replacement that names a missing group, which would be replaced by nothing, or a group as Python does.
fn check_groups(regex: &Regex, new: &Arg<&str>) -> Result<()> {
    let is_group = |after: &str| {
        let number = after.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
        after.starts_with("g<") || number.is_some_and(|number| (1..regex.captures_len()).contains(&number))
    };
    if new.split('\\').skip(1).any(is_group) {
        return Err(Diagnostic::new(Code::InvalidValue, "a backslash does not stand for a group")
            .label(new.place(), "in this replacement")
            .help(
                "the first group is `$1`, and a named one `$name`; \
                 for a backslash before a group's number, use `replace` afterwards",
            ));
    }
    let (mut number, mut name) = (None, None);
    interpolate::string(
        new,
        |index, _| number = number.or((index >= regex.captures_len()).then_some(index)),
        |written| {
            let index = regex.group_info().to_index(PatternID::ZERO, written);
            name = name.take().or(index.is_none().then(|| written.to_owned()));
            index
        },
        &mut String::new(),
    );
    let Some(missing) = name.or(number.map(|number| number.to_string())) else { return Ok(()) };
    Err(Diagnostic::new(Code::InvalidValue, format!("the regular expression has no group `{missing}`"))
        .label(new.place(), "this replacement uses it")
        .help("before a letter or a digit, write '${1}'; a plain dollar sign is `$$`"))
}

fn groups(text: &Text, found: &Captures) -> List {
    found.iter().map(|group| group.map(|span| text.part(&text[span.range()]))).collect()
}
