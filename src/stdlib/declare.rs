//! The macro that declares built-ins.

/// Declares built-ins as ordinary Rust functions, and lists them in a table called `BUILTINS`.
///
/// ```text
/// builtins!(
///     /// The pattern `n` generations on.
///     #[example("pattern(\"glider\").evolve(4).population()", "5")]
///     fn evolve(cx: &mut Context, p: &Pattern, #[default(1)] n: UBig) -> Result<Pattern> { … }
/// );
/// ```
///
/// A parameter's type checks its argument (see `FromArgument`); `cx`, if it is wanted, comes first.
/// `#[default(…)]` gives a default, `#[named]` makes a parameter go by name only, and `#[named(default = …)]` does
/// both. The doc comment and the example, which a test runs, are what `help`, the language server and the reference
/// page show.
/// `#[intrinsic(…)]`, after the example, lets the machine run the commonest case without a call (see `Intrinsic`).
///
/// Call it with round brackets, since rustfmt does not look inside braces.
macro_rules! builtins {
    ($(
        $(#[doc = $doc:literal])+
        #[example($script:literal, $output:literal $(,)?)]
        $(#[intrinsic($kind:ident $(($shortcut:ident))?)])?
        fn $name:ident $parameters:tt $(-> $returns:ty)? $body:block
    )*) => {
        $(builtins!(@split @function ($name $(-> $returns)? $body) $parameters);)*

        pub(in crate::stdlib) static BUILTINS: &[$crate::eval::Builtin] = &[$(
            builtins!(@split @entry (
                $name,
                concat!($($doc, "\n"),+),
                ($script, $output),
                stringify!($($returns)?),
                builtins!(@intrinsic $($kind $($shortcut)?)?)
            ) $parameters)
        ),*];
    };

    (@intrinsic) => { None };
    (@intrinsic $kind:ident $($shortcut:ident)?) => {
        Some($crate::eval::Intrinsic::$kind $(($crate::eval::Shortcut($crate::stdlib::shortcuts::$shortcut)))?)
    };

    (@passing $type:ty, named $(, default)?) => { $crate::eval::Passing::Named };
    (@passing $type:ty $(, default)?) => { <$type as $crate::eval::FromArgument>::PASSING };

    // Separates the context from the parameters that scripts give.
    (@split @$mode:ident $details:tt ($cx:ident: &mut Context $(, $($rest:tt)*)?)) => {
        builtins! { @$mode $details ($cx) ($($($rest)*)?) }
    };
    (@split @$mode:ident $details:tt $parameters:tt) => {
        builtins! { @$mode $details () $parameters }
    };

    (@function ($name:ident $(-> $returns:ty)? $body:block) ($($cx:ident)?)
        ($($(#[$($attribute:tt)*])* $parameter:ident: $type:ty),* $(,)?)
    ) => {
        #[allow(clippy::too_many_arguments, reason = "the parameters are the script's, and it passes them by name")]
        fn $name($($cx: &mut Context<'_>,)? $($parameter: $type),*) $(-> $returns)? $body
    };

    (@entry ($name:ident, $doc:expr, $example:expr, $returns:expr, $intrinsic:expr) ($($cx:ident)?)
        ($($(#[$attribute:ident $(($(default =)? $default:literal))?])* $parameter:ident: $type:ty),* $(,)?)
    ) => {
        $crate::eval::Builtin {
            name: $crate::stdlib::declare::unraw(stringify!($name)),
            parameters: &[$(
                $crate::eval::Parameter::new(
                    $crate::stdlib::declare::unraw(stringify!($parameter)),
                    builtins!(@passing $type $(, $attribute)*),
                )
                    .lazy_if(<$type as $crate::eval::FromArgument>::LAZY)
                    .of_types(<$type as $crate::eval::FromArgument>::TYPES)
                    $($(.default(stringify!($default)))?)*
            ),*],
            returns: $returns,
            doc: $doc,
            example: $example,
            intrinsic: $intrinsic,
            run: |cx, call, builtin| cx.with_arguments(call, builtin, |_cx, [$($parameter),*]| {
                $(let $cx = _cx;)?
                $crate::eval::Returned::into_result($name(
                    $($cx,)?
                    $($crate::eval::FromArgument::from_argument($parameter $($(.or($default))?)*)?),*
                ))
            }),
        }
    };
}

/// A Rust name without the `r#` that lets it be a keyword.
pub(super) const fn unraw(name: &'static str) -> &'static str {
    match name.as_bytes() {
        [b'r', b'#', ..] => name.split_at(2).1,
        _ => name,
    }
}
