//! What an editor wants to know about a script. Nothing here runs one.
//!
//! The language server and each frontend put these answers into their own protocol. Offsets count bytes.

pub(crate) mod completion;
mod constants;
mod definition;
pub(crate) mod diagnostics;
mod document;
pub(crate) mod formatting;
pub(crate) mod highlight;
pub(crate) mod hover;
mod names;
#[cfg(feature = "cli")]
pub(crate) mod navigation;
#[cfg(feature = "cli")]
pub(crate) mod outline;
mod paragraph;
mod recovery;
mod scope;
mod verdict;

pub(crate) use self::document::{Document, Workspace};
pub use self::paragraph::Paragraph;
