//! What a handler is compiled for. These are types, since a const parameter cannot be an enum.

use crate::eval::bytecode::{Kind, Operand};

pub(super) trait Known<T> {
    const VALUE: T;
}

/// For a handler that finds something out as it runs.
pub(super) struct Unknown;

impl<T> Known<Option<T>> for Unknown {
    const VALUE: Option<T> = None;
}

impl Operand {
    /// The same operand, whose kind the compiler now sees if it is known.
    #[inline(always)]
    pub(super) fn of_kind<K: Known<Option<Kind>>>(&self) -> Operand {
        Operand { register: self.register, kind: K::VALUE.unwrap_or(self.kind) }
    }
}

/// Gives the handler for the case that equals a value, with a type of the given name that stands for that case.
/// If there is none, it returns `None` or, with `or Unknown`, gives the handler for that type.
macro_rules! known {
    ($name:ident: $type:ty = $value:expr, in [$($case:expr),*] or Unknown => $handler:expr) => {
        known!(@ $name: Option<$type> = Some($value), [$(Some($case)),*], $handler, {
            type $name = $crate::eval::machine::known::Unknown;
            $handler
        })
    };
    ($name:ident: $type:ty = $value:expr, in [$($case:expr),*] => $handler:expr) => {
        known!(@ $name: $type = $value, [$($case),*], $handler, { return None })
    };
    (@ $name:ident: $type:ty = $value:expr, [$($case:expr),*], $handler:expr, $otherwise:block) => {
        $(if $value == $case {
            struct $name;
            impl $crate::eval::machine::known::Known<$type> for $name {
                const VALUE: $type = $case;
            }
            let handler: $crate::eval::machine::dispatch::Handler = $handler;
            handler
        } else)* $otherwise
    };
}

pub(super) use known;
