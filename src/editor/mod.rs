//! What an editor wants to know about a script. Nothing here runs one.
//!
//! The language server and each frontend put these answers into their own protocol. Offsets count bytes.

pub(crate) mod completion;
mod constants;
mod definition;
mod diagnostics;
mod document;
mod formatting;
mod highlight;
mod hover;
mod names;
#[cfg(feature = "cli")]
mod navigation;
mod paragraph;
mod recovery;
mod scope;
mod verdict;

pub use self::completion::{Completion, CompletionKind, Completions};
pub use self::diagnostics::Problem;
pub use self::document::Document;
pub use self::highlight::Highlight;
pub use self::paragraph::Paragraph;
