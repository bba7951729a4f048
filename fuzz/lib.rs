//! What the fuzz targets share. A script may fail in any way but a panic, a hang or a failed assertion of ours.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use gardner::{Budget, Diagnostic, Session};
use tempfile::TempDir;

/// Checks a pattern `p` against its own source, and steps it.
pub const PATTERN_CHECKS: &str = r#"
    if p.population() < 1000 {
      let text = try rle(p)
      assert not text.ok or pattern(text.value).population() == p.population()
      assert p.flip_x().flip_x() == p
    }
    str(p)
    assert p.evolve(3) == p.evolve().evolve(2)
"#;

pub fn session() -> Session {
    let budget = Budget::default().with_timeout(Duration::from_millis(50)).with_memory(1 << 30);
    Session::new().with_budget(budget.with_threads(NonZeroUsize::MIN))
}

/// Draws an error both ways.
pub fn draw(error: &Diagnostic) {
    assert!(!(error.render() + &error.to_json()).contains('\x1b'));
}

/// Runs one of our own scripts on some input, which is also in the file `file`.
pub fn examine(input: &[u8], file: &str, script: &str) {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a temporary folder"));
    std::fs::write(FOLDER.path().join(file), input).expect("room for the input");
    if let Err(error) = session().in_folder(FOLDER.path()).with_input(input).run("fuzz.gdn", script) {
        draw(&error);
        assert!(error.code() != "gardner::assert::failed", "{error:?}");
    }
}
