//! The body of a `pattern { … }` literal.

use gardner_base::{Budget, Fault};

use super::picture::{self, Picture};
use super::section::{self, Kind, Section};
use super::{Reader, paste};
use crate::text::Piece;
use crate::{NoFiles, Pattern, Rule, names};

/// A literal's syntax tree. Its rule is compiled later, when rule files are in reach.
#[derive(Clone, Debug)]
pub struct Literal {
    /// What `grammar/pattern.pest` parsed. A body in a file format has none, and goes to that format's reader.
    picture: Option<Picture>,
    warnings: Vec<Fault>,
}

impl Literal {
    /// Parses a body, whose first line starts after the brace.
    pub fn parse(body: &str) -> Result<Literal, Fault> {
        let (body, mut warnings) = (Piece::whole(body), Vec::new());
        if let Some(fault) = names::in_braces(body.trim()).or_else(|| names::file(body.trim())) {
            return Err(fault);
        }
        if !matches!(Kind::of(body), Kind::Picture) || paste::parts(body).len() > 1 {
            return Ok(Literal { picture: None, warnings });
        }
        let pictures = picture::read(body, true, &Budget::default(), &mut warnings)?;
        section::only(pictures.iter().map(|it| Section::Picture(it.clone(), body)).collect(), &mut warnings)?;
        Ok(Literal { picture: pictures.into_iter().next(), warnings })
    }

    /// The pattern in the `body` that was parsed.
    pub fn read(&self, body: &str, reader: Reader<'_>, warnings: &mut Vec<Fault>) -> Result<Pattern, Fault> {
        warnings.extend(self.warnings.iter().cloned());
        match &self.picture {
            Some(picture) => picture.draw(&reader.reading(body)),
            None => reader.text(body, warnings),
        }
    }

    /// Checks the `body` as far as that can be done before its `under` rule is known.
    pub fn check(&self, body: &str, budget: &Budget, warnings: &mut Vec<Fault>) -> Result<(), Fault> {
        let every_state: Rule = "//256".parse()?;
        self.read(body, Reader { under: Some(&every_state), files: &NoFiles, budget }, warnings).map(drop)
    }
}
