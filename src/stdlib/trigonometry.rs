//! Angles, in radians. libm gives the same result on every platform.

use std::f64::consts::PI;

use crate::eval::{Arg, Rest};
use crate::source::Result;
use crate::value::{Value, number};

/// The built-ins whose bare name stands for a number.
pub(super) const CONSTANTS: &[(&str, f64)] = &[("pi", PI)];

builtins!(
    /// The number π, which is half a turn in radians.
    #[example("pi", "3.141592653589793")]
    fn pi() -> f64 {
        PI
    }

    /// The sine of an angle in radians.
    #[example("sin(pi / 2)", "1.0")]
    fn sin(x: f64) -> f64 {
        libm::sin(x)
    }

    /// The cosine of an angle in radians.
    #[example("cos(pi)", "-1.0")]
    fn cos(x: f64) -> f64 {
        libm::cos(x)
    }

    /// The tangent of an angle in radians.
    #[example("round(tan(pi / 4), digits: 9)", "1.0")]
    fn tan(x: f64) -> f64 {
        libm::tan(x)
    }

    /// The angle from -π/2 to π/2 that has this sine.
    #[example("asin(1) / pi", "0.5")]
    fn asin(x: Arg<f64>) -> Result<f64> {
        x.require(x.abs() <= 1.0, "a number from -1 to 1").map(libm::asin)
    }

    /// The angle from 0 to π that has this cosine.
    #[example("acos(-1) / pi", "1.0")]
    fn acos(x: Arg<f64>) -> Result<f64> {
        x.require(x.abs() <= 1.0, "a number from -1 to 1").map(libm::acos)
    }

    /// The angle from -π/2 to π/2 that has this tangent.
    #[example("atan(1) / pi", "0.25")]
    fn atan(x: f64) -> f64 {
        libm::atan(x)
    }

    /// The angle from -π to π between the x axis and the point (x, y).
    #[example("atan2(1, -1) / pi", "0.75")]
    fn atan2(y: f64, x: f64) -> f64 {
        libm::atan2(y, x)
    }

    /// The distance from the origin to a point, in any number of dimensions.
    #[example("hypot(3, 4)", "5.0")]
    fn hypot(x: f64, others: Rest) -> Result<Value> {
        let mut distance = x.abs();
        for (index, other) in others.values.iter().enumerate() {
            let other = other.to_f64().ok_or_else(|| others.blame(index).mismatch(other, "a number"))?;
            distance = libm::hypot(distance, other);
        }
        number::float(distance)
    }
);
