//! Says what is wrong with a text that is no timeline, and what was probably meant.

use std::ops::Range;

use gardner_base::{Code, Fault};

use super::grammar::Rule;
use super::{Written, number};

pub(super) const EVENTS: &str =
    "an event is a number of years to live, a jump such as `T+5`, `T-5` or `T=1955`, or `A`";

pub(super) const SEVERAL: &str = "`load(path, all: true)` reads a file that has a timeline on each line";

/// The error for a piece that matched one of the grammar's invalid forms.
pub(super) fn no_event(rule: Rule, text: &str, range: &Range<usize>, written: Written) -> Fault {
    let years = if text.ends_with(')') { "(…)".to_owned() } else { number(text).to_string() };
    let in_script = written == Written::InScript;
    let (message, help) = match rule {
        Rule::unsigned_jump => (
            "this jump has no direction",
            format!(
                "write `T+{years}` to go forward, `T-{years}` to go back, or `T={years}` to go to that year"
            ),
        ),
        Rule::signed_number if text.starts_with(['+', '＋']) => {
            ("a jump starts with `T`", format!("write `T+{years}` to jump, or `{years}` to live that long"))
        }
        Rule::signed_number => ("a jump starts with `T`", format!("write `T-{years}` to jump back")),
        Rule::run_together => ("two events run together here", "put a space between them".to_owned()),
        Rule::close => ("this `]` closes nothing", EVENTS.to_owned()),
        _ if is_from(text) => {
            let variable = if in_script { ", or `from (year)` to put in a variable" } else { "" };
            ("`from` needs a year", format!("write `from 1985` or `from -44`{variable}"))
        }
        _ if ["BC", "BCE", "AD", "CE"].iter().any(|era| text.replace('.', "").ends_with(era)) => {
            ("a year is a plain number", "write `-44` for 44 BC, and `1066` for AD 1066".to_owned())
        }
        _ if in_script && let Some(meant) = with_brackets(text) => {
            ("this is not an event", format!("write `{meant}` to put in a variable; {EVENTS}"))
        }
        _ if text.contains('.') && text.trim_start_matches(['T', 't', '=']).parse::<f64>().is_ok() => {
            ("years are whole numbers", EVENTS.to_owned())
        }
        _ => ("this is not an event", EVENTS.to_owned()),
    };
    bad_event(message, range).help(help)
}

/// The error for a `from` that does not come first. `first` is the one that did, if any.
pub(super) fn late_start(range: &Range<usize>, first: Option<&Range<usize>>, written: Written) -> Fault {
    let help = "to go to another year, write a jump such as `T=1955`";
    let Some(first) = first else {
        return bad_event("`from` must come before the first event", range).help(help);
    };
    let fault = bad_event("a timeline has only one `from`", range).mark(first.clone(), "it starts here");
    fault.help(if written == Written::AsData { format!("{help}\n{SEVERAL}") } else { help.to_owned() })
}

fn is_from(word: &str) -> bool {
    word.split(|c: char| !c.is_alphabetic()).next().is_some_and(|first| first.eq_ignore_ascii_case("from"))
}

/// How to write `n` or `T-n` so that `n` is a variable.
fn with_brackets(text: &str) -> Option<String> {
    let is_jump = text.starts_with(['T', 't']) && text[1..].starts_with(['+', '-', '=']);
    let (jump, name) = text.split_at(if is_jump { 2 } else { 0 });
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && text != "T").then(|| format!("{jump}({name})"))
}

/// Whether a number is really the last three digits of the event before it, as in `1,000` or `1 000`.
pub(super) fn is_thousands(text: &str, before: &Range<usize>, number: &Range<usize>) -> bool {
    let gap = &text[before.end..number.start];
    let is_space = |c: char| c.is_whitespace() && !matches!(c, '\n' | '\r');
    number.len() == 3
        && (gap == "," || text[number.clone()].starts_with('0') && gap.chars().all(is_space))
        && text[before.clone()].ends_with(|c: char| c.is_ascii_digit())
        && !text[number.clone()].contains('_')
}

pub(super) fn thousands(text: &str, first: &Range<usize>, gap: &str) -> Fault {
    let groups = text[first.end..].split(gap).skip(1).take(6);
    let mut end = first.end;
    for group in groups.take_while(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3) {
        end += gap.len() + 3;
        if group.len() > 3 {
            break;
        }
    }
    let written = &text[first.start..end];
    let (mark, several) = match gap {
        "," => ("comma", format!("`{}`", written.replace(',', ", "))),
        _ => ("space", "no leading zeros".to_owned()),
    };
    bad_event(&format!("this {mark} could separate thousands or events"), &(first.start..end))
        .help(format!("write `{}` for one event, or {several} for more", written.replace(gap, "")))
}

pub(super) fn bad_event(message: &str, range: &Range<usize>) -> Fault {
    Fault::new(Code::BadEvent, message).mark(range.clone(), "here")
}
