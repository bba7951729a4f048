//! A table as Markdown, HTML or LaTeX, in which its text stays text.

use super::{Table, TableCell, escape_controls, escape_tags};

impl Table {
    /// A table as GitHub and pandoc read it.
    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut lines = self.escaped_rows(escape_markdown).map(line);
        let head = lines.next().filter(|_| !self.columns.is_empty());
        head.map_or_else(String::new, |head| {
            head + &line(self.sides(["---", "--:"])) + &lines.collect::<String>()
        })
    }

    /// A `<table>` element.
    pub fn html(&self) -> String {
        let sides = self.sides(["left", "right"]);
        let line = |(index, cells): (usize, Vec<String>)| {
            let tag = if index == 0 { "th" } else { "td" };
            let cell = |(text, side)| format!("<{tag} style=\"text-align: {side}\">{text}</{tag}>");
            format!("<tr>{}</tr>\n", cells.iter().zip(&sides).map(cell).collect::<String>())
        };
        let mut lines = self.escaped_rows(escape_tags).enumerate().map(line);
        let (head, body) = (lines.next().unwrap_or_default(), lines.collect::<String>());
        // Without these classes, MathJax takes the text between two `$`, as in RLE, for a formula.
        let open = r#"<table class="tex2jax_ignore mathjax_ignore">"#;
        format!("{open}\n<thead>\n{head}</thead>\n<tbody>\n{body}</tbody>\n</table>\n")
    }

    /// A `tabular` environment, which needs no package.
    pub fn latex(&self) -> String {
        let mut lines = self.escaped_rows(escape_latex).map(|cells| cells.join(" & ") + " \\\\\n");
        let (head, body) = (lines.next().unwrap_or_default(), lines.collect::<String>());
        let sides = if self.columns.is_empty() { "l".to_owned() } else { self.sides(["l", "r"]).concat() };
        format!("\\begin{{tabular}}{{{sides}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n")
    }

    /// The headings, and then each row.
    fn escaped_rows(&self, escape: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
        let safe = move |text: &str| escape(&escape_controls(text));
        let rows = self.rows.iter().map(move |row| row.iter().map(TableCell::text).map(safe).collect());
        std::iter::once(self.columns.iter().map(|name| safe(name)).collect()).chain(rows)
    }

    /// For each column, one word if it is set flush left and another if flush right.
    fn sides(&self, words: [&str; 2]) -> Vec<String> {
        (0..self.columns.len()).map(|column| words[usize::from(self.is_numeric(column))].to_owned()).collect()
    }
}

fn escape_markdown(text: &str) -> String {
    let mut safe = String::new();
    for character in escape_tags(text).chars() {
        safe.extend("\\`*_[]|~$^".contains(character).then_some('\\'));
        safe.push(character);
    }
    safe
}

fn escape_latex(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        '`' => r"\textasciigrave{}".to_owned(),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        // At the start of a row, these would be read as part of the `\\` above.
        '[' | '*' => format!("{{{character}}}"),
        _ => character.to_string(),
    };
    let safe: String = text.chars().map(escape).collect();
    // Twice, since the pairs in a run of hyphens overlap. They would be joined into a dash.
    safe.replace("--", "-{}-").replace("--", "-{}-")
}
