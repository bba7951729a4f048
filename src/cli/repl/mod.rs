//! The REPL.

use super::App;
use crate::source::Result;

pub(super) fn run(app: &App) -> Result<()> {
    let mut interpreter = app.interpreter(Vec::new());
    for (number, line) in std::io::stdin().lines().map_while(std::io::Result::ok).enumerate() {
        if let Err(error) = interpreter.run(&crate::session::script(&format!("<{}>", number + 1), &line)) {
            app.console.report(&error);
        }
    }
    Ok(())
}
