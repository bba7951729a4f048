//! Repairs a script that is being typed, so that the resolver can say what is in scope at the cursor.

use crate::source::Source;
use crate::syntax;

/// What may be missing at the end. The quote comes first, since any of the others would fit inside a string.
const CLOSERS: [&str; 6] = ["\"", ")", "]", "}", " {}", ": 0"];

/// Each repair parses the text again, so their number and the bytes that they parse are limited.
const MOST_REPAIRS: usize = 64;
const MOST_BYTES: usize = 4 << 20;

/// A script that parses, and has `placeholder` in place of everything from byte `start` to the end of that line.
///
/// Earlier text keeps its offsets, but lines with syntax errors are blanked. Of the later lines, only the
/// headings of top-level functions are kept, since those functions are visible from the start.
pub(super) fn repair(text: &str, start: usize, placeholder: &str) -> Option<String> {
    let mut repaired = format!("{}{placeholder}", &text[..start]);
    for _ in 0..(MOST_BYTES / repaired.len()).clamp(4, MOST_REPAIRS) {
        let source = Source::new("", repaired.as_str());
        let Err(error) = syntax::parse(&source) else {
            repaired.extend(text[start..].split('\n').skip(1).map(|line| format!("\n{}", heading(line))));
            return Some(repaired);
        };
        if syntax::is_unfinished(&repaired) {
            // Any closer fits inside a literal, so that literal's own is tried first.
            let brace = error.labels().first().filter(|label| label.place.text() == "{").map(|_| &"}");
            let mut longer = brace.into_iter().chain(&CLOSERS).map(|closer| format!("{repaired}{closer}"));
            repaired = longer.find(|longer| parses(longer) || syntax::is_unfinished(longer))?;
        } else {
            let places = error.labels().iter().map(|label| label.place.span.start as usize);
            let line = places.map(|at| source.line_of(at)).find(|&line| line < source.line_of(start));
            let line = source.line(line.unwrap_or(source.line_of(start)))?;
            let blanked = line.start..line.end.min(start);
            repaired.replace_range(blanked.clone(), &" ".repeat(blanked.len()));
        }
    }
    None
}

/// If a line starts a top-level function, that function with an empty body; otherwise nothing.
fn heading(line: &str) -> String {
    let Some((name, rest)) = line.split_once('(').filter(|_| line.starts_with("fn ")) else {
        return String::new();
    };
    let parameters = rest.split(')').next().unwrap_or_default();
    let mut headings = [parameters, ""].into_iter().map(|parameters| format!("{name}({parameters}) {{}}"));
    headings.find(|heading| parses(heading)).unwrap_or_default()
}

fn parses(text: &str) -> bool {
    syntax::parse(&Source::new("", text)).is_ok()
}

#[cfg(test)]
mod tests {
    use super::repair;

    #[test]
    fn open_constructs_are_closed_and_broken_lines_blanked() {
        let cases = [
            ("f([1, ‸ rest", "f([1, X])"),
            ("fn f() { if \"a{‸", "fn f() { if \"a{X}\" {}}"),
            ("timeline { (‸", "timeline { (X)}"),
            ("let m = {‸", "let m = {X: 0}"),
            ("let = é\nlet a = ‸", "        \nlet a = X"),
            ("1 ) + ‸", "      X"),
            ("‸\nlet a = (\nfn g(b = 1) {\nfn h(\n", "X\n\nfn g(b = 1) {}\nfn h() {}\n"),
        ];
        for (text, expected) in cases {
            assert_eq!(repair(text, text.find('‸').unwrap(), "X").as_deref(), Some(expected), "{text}");
        }
    }
}
