//! The messages between the page and the interpreter. Offsets count UTF-16 units.
//!
//! Each build writes these types as TypeScript, into `web/generated/gardner.d.ts`.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};

/// Converts a message for JavaScript.
pub fn to_js<T: Tsify + Serialize>(message: T) -> Ts<T> {
    Ts::from_rust(&message).expect("a message holds only what JavaScript can")
}

/// Converts a message from JavaScript.
pub fn from_js<T: Tsify<JsType: Clone> + for<'a> Deserialize<'a>>(message: Ts<T>) -> T {
    message.to_rust().expect("the page is checked against the message's type")
}

#[derive(Default, Deserialize, Tsify)]
pub struct Script {
    pub name: String,
    pub text: String,
}

#[derive(Default, Deserialize, Tsify)]
pub struct Options {
    /// Standard input.
    pub input: String,
    /// The width that diagnostics are wrapped to.
    pub columns: usize,
}

/// How a script, its tests or an entry ended.
#[derive(Serialize, Tsify)]
pub struct Outcome {
    pub status: u8,
    /// The code that has run, whose names the prompt can use.
    pub code: String,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    Stdout { text: String },
    Stderr { text: String },
    Progress { task: String, fraction: Option<f64> },
    Diagnostic(Report),
    Picture(Picture),
    Animation(Animation),
    TestStarted { name: String },
    Test(TestResult),
}

#[derive(Serialize, Tsify)]
pub struct Span {
    pub from: usize,
    pub to: usize,
}

/// A diagnostic from a run.
#[derive(Serialize, Tsify)]
pub struct Report {
    /// As a terminal shows it, with colour codes.
    pub drawn: String,
    /// The labels that point into the script.
    pub places: Vec<Place>,
}

#[derive(Serialize, Tsify)]
pub struct Place {
    pub span: Span,
    pub line: usize,
    pub label: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    pub svg: String,
    /// What a terminal gets in its place.
    pub text: String,
    pub has_own_colours: bool,
}

#[derive(Serialize, Tsify)]
pub struct Animation {
    pub id: u32,
    /// The number of the last frame, if there is one.
    pub last: Option<f64>,
    /// Milliseconds per frame at normal speed.
    pub pace: f64,
}

#[derive(Serialize, Tsify)]
pub struct TestResult {
    /// The top level of the script has none.
    pub name: Option<String>,
    /// Why it did not pass.
    pub failure: Option<String>,
    pub output: String,
    /// The error that it ended in, expected or not.
    pub report: Option<Report>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Frame {
    Scene { svg: String },
    Pattern(Box<PatternFrame>),
}

#[derive(Serialize, Tsify)]
pub struct PatternFrame {
    pub caption: String,
    /// An empty pattern has none.
    pub bounds: Option<Bounds>,
    /// This and `follow` are the arguments of `animate`.
    pub view: Option<Bounds>,
    pub follow: bool,
    /// The background, if the rule has colours of its own.
    pub ground: Option<String>,
    /// The colour of each state.
    pub colours: Vec<String>,
}

/// x, y, width and height. They are decimal strings, since they can have any size.
#[derive(Serialize, Tsify)]
pub struct Bounds(pub [String; 4]);

/// A part of a pattern, as a grid of squares.
#[derive(Deserialize, Tsify)]
pub struct Viewport {
    /// The cell at the top left, in decimal.
    pub x: String,
    pub y: String,
    /// A square is 2^scale cells wide.
    pub scale: usize,
    pub columns: usize,
    pub rows: usize,
}

#[derive(Serialize, Tsify)]
pub struct Highlight {
    pub from: usize,
    pub to: usize,
    pub kind: String,
}

#[derive(Serialize, Tsify)]
pub struct Problem {
    pub span: Span,
    pub severity: Severity,
    pub code: String,
    pub message: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    Error,
    Warning,
}

/// A paragraph of help. Prose may have `code` and **bold** in it.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "text", rename_all = "camelCase")]
pub enum Paragraph {
    Prose(String),
    Code(String),
    Picture(String),
}

#[derive(Serialize, Tsify)]
pub struct Hover {
    pub span: Span,
    pub help: Vec<Paragraph>,
}

#[derive(Serialize, Tsify)]
pub struct Completions {
    pub from: usize,
    /// Whether the list depends on what has been typed of the word.
    pub partial: bool,
    pub items: Vec<Completion>,
}

#[derive(Serialize, Tsify)]
pub struct Completion {
    pub label: String,
    /// One of CodeMirror's types of completion.
    pub kind: String,
    pub detail: String,
    pub help: Vec<Paragraph>,
}

#[derive(Serialize, Tsify)]
pub struct Edit {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

#[derive(Serialize, Tsify)]
pub struct Builtin {
    pub topic: String,
    pub name: String,
    pub usage: String,
    pub paragraphs: Vec<String>,
    pub example: String,
    pub output: String,
}
