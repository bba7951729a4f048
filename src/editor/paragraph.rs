//! Help text in parts, so that each client can show it in its own way.

#[derive(Clone, Debug)]
pub enum Paragraph {
    /// Markdown with no markup but `` `code` `` and `**bold**`.
    Prose(String),
    Code(String),
    /// A drawing made of characters.
    Picture(String),
}

impl Paragraph {
    /// Splits a page of `help` at its code blocks.
    pub(super) fn parse(markdown: &str) -> Vec<Paragraph> {
        let mut paragraphs = Vec::new();
        for (index, part) in markdown.split("```").enumerate() {
            match part.split_once('\n') {
                Some((_, code)) if index % 2 == 1 => paragraphs.push(Paragraph::Code(code.trim_end().into())),
                _ => {
                    let prose = part.split("\n\n").map(str::trim).filter(|text| !text.is_empty());
                    paragraphs.extend(prose.map(|text| Paragraph::Prose(text.into())));
                }
            }
        }
        paragraphs
    }

    pub fn markdown(&self) -> String {
        match self {
            Paragraph::Prose(text) => text.clone(),
            Paragraph::Code(code) => format!("```gardner\n{code}\n```"),
            Paragraph::Picture(picture) => format!("```text\n{picture}\n```"),
        }
    }

    pub fn plain_text(&self) -> String {
        match self {
            Paragraph::Prose(text) => text.replace("**", ""),
            Paragraph::Code(text) | Paragraph::Picture(text) => text.clone(),
        }
    }
}
