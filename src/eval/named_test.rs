//! How the interpreter reports a script's named tests to whoever runs them.

use super::world::World;
use crate::source::{Location, Result};

#[derive(Clone)]
pub(crate) struct TestCase {
    pub kind: TestKind,
    pub name: String,
    /// Where the name is written.
    pub name_place: Location,
    /// The code of the error that it must end in.
    pub fails: Option<String>,
    /// The whole statement or, for an item, the block.
    pub place: Location,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TestKind {
    Single,
    /// A test with a `for`. Its items begin and end between its own beginning and end.
    Table,
    Item,
}

/// An error from either method ends the script or, for an item, its table.
pub(crate) trait TestObserver {
    /// Says whether to run a test that the script has reached.
    fn begin(&mut self, test: &TestCase, world: &mut World) -> Result<bool>;

    /// Hears how a test that was run has ended. Its changes have been undone.
    fn end(&mut self, test: &TestCase, ended: Result<()>, world: &mut World) -> Result<()>;
}
