//! Checks of arguments that several topics share.

use dashu_int::{IBig, UBig};
use gardner_base::Code;
use gardner_life::Bounds;

use crate::eval::{Arg, Blame};
use crate::source::{Diagnostic, Location, Result};
use crate::value::{Map, Text, Value};

impl<T: Clone + Into<Value>> Arg<'_, T> {
    /// The value if it `is_valid`, and otherwise an error that says what is `wanted`.
    pub(super) fn require(&self, is_valid: bool, wanted: &str) -> Result<T> {
        if is_valid { Ok(self.value.clone()) } else { Err(self.blame.invalid(self.value.clone(), wanted)) }
    }
}

impl<T: Clone + Into<Value> + PartialOrd + From<u8>> Arg<'_, T> {
    pub(super) fn positive(&self) -> Result<T> {
        self.require(self.value >= 1.into(), "at least 1")
    }
}

/// An argument that is only sometimes an integer, such as the first of `crop`.
pub(super) fn integer(value: &Value, blame: Blame<'_>) -> Result<IBig> {
    value.to_integer().ok_or_else(|| match value.to_f64() {
        Some(number) if number.fract() == 0.0 => blame
            .mismatch(value, "an integer")
            .help("past 2^53 a float is not exact: write `10^30`, not `1e30`"),
        _ => blame.mismatch(value, "an integer"),
    })
}

/// Reads a map like those that `bounds` gives, whose sides are at least `least` long.
pub(super) fn rectangle(map: &Map, least: u8, blame: Blame<'_>) -> Result<Bounds> {
    let error = |message: String| {
        (Diagnostic::new(Code::InvalidValue, message).label(blame.place.clone(), "in this map"))
            .help("write it like `{x: 0, y: 0, width: 40, height: 30}`, as `bounds` gives it")
    };
    let field = |name: &str| {
        let integer = map.field(name).and_then(Value::to_integer);
        integer.ok_or_else(|| error(format!("the rectangle needs an integer `{name}`")))
    };
    let side = |name: &str| {
        let cells = UBig::try_from(field(name)?).ok().filter(|cells| *cells >= least.into());
        cells.ok_or_else(|| error(format!("the rectangle's `{name}` must be at least {least}")))
    };
    Ok(Bounds { x: field("x")?, y: field("y")?, width: side("width")?, height: side("height")? })
}

/// The error for a named argument that does not apply.
pub(super) fn only_for(name: &str, purpose: &str, place: Location) -> Diagnostic {
    Diagnostic::new(Code::Arguments, format!("`{name}` is only for {purpose}"))
        .label(place, "this would do nothing here")
}

/// Refuses the name of a file that is given to `function` in place of the file's text.
pub(super) fn refuse_path(text: &Arg<&Text>, extensions: &[&str], function: &str) -> Result<()> {
    let (name, extension) = text.rsplit_once('.').unwrap_or_default();
    if !extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
        || name.contains([',', ';', '\t', '\n'])
    {
        return Ok(());
    }
    Err(Diagnostic::new(Code::InvalidValue, format!("`{function}` needs a text, not the name of a file"))
        .label(text.place(), "this looks like one")
        .help(format!("write `{function}(read(path))`")))
}
