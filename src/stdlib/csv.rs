//! Reads CSV as spreadsheets save it.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use foldhash::HashMap;
use gardner_base::wording::counted;
use gardner_base::{Budget, Code};

use super::arguments::refuse_path;
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::value::{List, Map, Text, Value};

/// In a tie, the last wins.
const SEPARATORS: [u8; 3] = *b"\t;,";

struct Row {
    fields: Vec<Text>,
    /// Its bytes in the text.
    span: Range<usize>,
}

builtins!(
    /// The rows of a CSV text: a map for each row or, with `header: false`, a list. Every field is a string.
    ///
    /// The separator is whichever of comma, semicolon and tab the first row has most of. Empty rows are skipped, and
    /// so are empty columns without a heading. A row of another length is an error.
    #[example(r#"parse_csv("name;moves\nAna;12")"#, r#"[{name: "Ana", moves: "12"}]"#)]
    fn parse_csv(
        cx: &mut Context,
        text: Arg<&Text>,
        #[named(default = true)] header: bool,
        #[named] separator: Option<Arg<&str>>,
    ) -> Result<List> {
        refuse_path(&text, &["csv", "tsv"], "parse_csv")?;
        let text = text.value;
        let (declared, start) = preamble(text);
        let separator = match separator.as_ref().map(|given| (given, given.as_bytes())) {
            Some((_, &[byte])) if !b"\"\r\n".contains(&byte) => byte,
            Some((given, _)) => return Err(given.blame.invalid(given.value, "one ASCII character")),
            None => declared.unwrap_or_else(|| commonest_separator(&text[start..])),
        };
        let rows = rows(text, start, separator, &cx.budget)?;
        let Some((first, others)) = rows.split_first() else { return Ok(List::default()) };
        if let Some(row) = others.iter().find(|row| row.fields.len() != first.fields.len()) {
            return Err(ragged(text, first, row, separator));
        }
        match header {
            true => records(text, first, others, &cx.budget),
            false => Ok(rows.into_iter().map(|row| List::from_iter(row.fields)).collect()),
        }
    }
);

/// The separator that a first line such as Excel's `sep=;` declares, and where the rows start.
fn preamble(text: &str) -> (Option<u8>, usize) {
    let body = text.trim_start_matches('\u{feff}');
    let start = text.len() - body.len();
    match *body.as_bytes() {
        [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => (Some(separator), start + "sep=;".len()),
        _ => (None, start),
    }
}

fn commonest_separator(text: &str) -> u8 {
    let unquoted = text.trim_start_matches([' ', '\r', '\n']).split('"').step_by(2).flat_map(str::bytes);
    let first_row = unquoted.take_while(|byte| !b"\r\n".contains(byte));
    let count = |&separator: &u8| first_row.clone().filter(|&byte| byte == separator).count();
    SEPARATORS.into_iter().max_by_key(count).unwrap_or(b',')
}

/// The rows that are not empty.
fn rows(text: &Text, start: usize, separator: u8, budget: &Budget) -> Result<Vec<Row>> {
    let mut reader = (ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator))
        .from_reader(&text.as_bytes()[start..]);
    let (mut rows, mut record, mut from) = (Vec::new(), StringRecord::new(), start);
    while reader.read_record(&mut record).is_ok_and(|is_read| is_read) {
        budget.check()?;
        let end = start + reader.position().byte() as usize;
        from = end - text[from..end].trim_start_matches(['\r', '\n']).len();
        let row = placed(text, from, &record)?;
        rows.extend(record.iter().any(|field| !field.trim().is_empty()).then_some(row));
        from = end;
    }
    Ok(rows)
}

/// Finds each field in the text, so that a later error can point at it.
///
/// The reader accepts anything after an opening quote, so one that is not closed would swallow the next rows.
fn placed(text: &Text, start: usize, record: &StringRecord) -> Result<Row> {
    let (mut fields, mut at) = (Vec::with_capacity(record.len()), start);
    for field in record {
        let rest = text.get(at..).unwrap_or_default();
        let (written, quotes) = match rest.strip_prefix('"') {
            Some(inside) => (quoted(inside, field).ok_or_else(|| unclosed(text, at))?, 2),
            None => (&rest[..field.len()], 0),
        };
        fields.push(if written == field { text.part(written) } else { field.into() });
        at += written.len() + quotes + 1;
    }
    Ok(Row { fields, span: start..at - 1 })
}

/// The text between a field's quotes, given what follows the first, unless the field goes on after the second.
fn quoted<'a>(inside: &'a str, field: &str) -> Option<&'a str> {
    let written = field.replace('"', "\"\"");
    inside.strip_prefix(&written)?.starts_with('"').then(|| &inside[..written.len()])
}

fn unclosed(text: &Text, quote: usize) -> Diagnostic {
    Diagnostic::new(
        Code::InvalidValue,
        "a quoted field of the CSV is never closed, or goes on after its quotes",
    )
    .label(text.place().part(quote..quote + 1), "it starts here")
    .help("a field that contains a quote goes in quotes, and inside them that quote is written twice")
}

fn records(text: &Text, header: &Row, rows: &[Row], budget: &Budget) -> Result<List> {
    let (mut columns, mut seen) = (Vec::new(), HashMap::default());
    for (column, heading) in header.fields.iter().enumerate() {
        let name = heading.trim();
        if name.is_empty() && rows.iter().all(|row| row.fields[column].is_empty()) {
            continue;
        }
        if let Some(first) = seen.insert(name, column) {
            let message =
                format!("columns {} and {} of the CSV are both called \"{name}\"", first + 1, column + 1);
            return Err(Diagnostic::new(Code::InvalidValue, message)
                .label(text.place().part(header.span.clone()), "the headings")
                .help("rename one, or write `header: false` if the first row is data"));
        }
        columns.push((name, column));
    }
    let blank = Map::record(columns.iter().map(|&(name, _)| (name, Value::None)));
    let record = |row: &Row| {
        budget.check()?;
        let mut fields: Vec<Value> =
            columns.iter().map(|&(_, column)| row.fields[column].clone().into()).collect();
        Ok(blank.with_values(&mut fields))
    };
    rows.iter().map(record).collect()
}

fn ragged(text: &Text, first: &Row, row: &Row, separator: u8) -> Diagnostic {
    let [wanted, found] = [first, row].map(|row| counted(row.fields.len(), "field"));
    let help = match first.fields.len() {
        1 => "if the first row is a title, leave it out: `text.lines().skip(1).join(\"\\n\")`\n\
              if it is the only heading, or has another separator, give `separator:`"
            .to_owned(),
        _ => format!(
            "fields are separated by {:?}, and one that contains it needs double quotes",
            char::from(separator)
        ),
    };
    let place = text.place();
    Diagnostic::new(Code::InvalidValue, format!("a row of the CSV has {found}, and the first has {wanted}"))
        .label(place.part(row.span.clone()), found)
        .label(place.part(first.span.clone()), wanted)
        .help(help)
}
