//! Every diagnostic code. The manual's list is generated from this one.

use std::fmt;

macro_rules! codes {
    ($($topic:literal { $($(#[doc = $meaning:literal])+ $name:ident = $text:literal,)+ })+) => {
        /// The kind of an error or warning. Its text is stable from one release to the next.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($($(#[doc = $meaning])+ $name,)+)+
        }

        impl Code {
            /// Every code, in the manual's order.
            pub fn all() -> impl Iterator<Item = Code> {
                [$($(Code::$name,)+)+].into_iter()
            }

            /// The code as users see it, such as `gardner::io::failed`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $($(Code::$name => concat!("gardner::", $text),)+)+
                }
            }
        }

        /// Each code and its meaning, under the manual's headings.
        #[cfg(test)]
        const TOPICS: &[(&str, &[(Code, &str)])] = &[$(($topic, &[$((Code::$name, concat!($($meaning),+))),+])),+];
    };
}

codes! {
    "The language" {
        /// A bracket, string or literal is never closed.
        Unclosed = "syntax::unclosed",
        /// Something was left out: a value, a comma, a block.
        MissingSyntax = "syntax::missing",
        /// A word or symbol is not allowed where it is.
        UnexpectedSyntax = "syntax::unexpected",
        /// `break`, `return`, `import`, `test`, an import's alias, an assignment or a call such as `push` is in the
        /// wrong place.
        Misplaced = "syntax::misplaced",
        /// A number is malformed, or too large for a float.
        BadNumber = "syntax::bad_number",
        /// A string has an unknown escape. It is a warning for `\n` in single quotes, and for a regular
        /// expression's `{4}` in double quotes.
        BadEscape = "syntax::bad_escape",
        /// No variable, function or error code has this name. In the REPL, it is a warning for a call inside a
        /// function.
        UnknownName = "name::unknown",
        /// A parameter, argument, unpacked name or test name is given twice. It is a warning when two imports
        /// bring in the same name.
        RepeatedName = "name::repeated",
        /// A function used a top-level variable before its `let` ran.
        TooEarly = "name::too_early",
        /// A value has the wrong type for an argument, condition, index or key. It is a warning for
        /// `type(x) == int`.
        TypeMismatch = "type::mismatch",
        /// An operator does not work on these types.
        Operands = "type::operands",
        /// These values cannot be ordered.
        Unordered = "type::unordered",
        /// A value that is not a map has no fields.
        NoField = "type::no_field",
        /// A call has too many arguments, too few, or one with an unknown name.
        Arguments = "type::arguments",
        /// An argument has the right type, but an invalid value.
        InvalidValue = "value::invalid",
        /// The function given to `parallel_map` changed a variable from outside it.
        ParallelChange = "value::parallel_change",
        /// A variable was used while a function had it, or a part of it, as a `&` parameter.
        InUse = "value::in_use",
        /// A warning: one line has copied more than 1 GB of values that it changed while they were shared.
        RepeatedCopy = "value::repeated_copy",
        /// An index is outside its sequence.
        BadIndex = "value::index",
        /// A map has no such key, or a set has no such item.
        MissingKey = "value::missing_key",
        /// A function needs at least one item, but the sequence is empty.
        Empty = "value::empty",
        /// A sequence has more or fewer items than the names that unpack it.
        Unpack = "value::unpack",
        /// A divisor is zero.
        DivisionByZero = "value::division_by_zero",
        /// A result would be infinite, or not a real number.
        NotFinite = "value::not_finite",
        /// A text is not valid JSON.
        BadJson = "value::bad_json",
        /// The script called `fail`.
        Failure = "value::failure",
        /// The script called `exit` with a status other than 0. Only `gardner test` and the Rust API report
        /// this.
        Exit = "value::exit",
        /// A warning: a change is lost. It is made to a copy (a parameter or loop variable), the result of a call
        /// such as `xs.sort()` is dropped, or the `none` that `xs.push(x)` gives is assigned.
        LostChange = "value::lost_change",
        /// A warning: a statement such as `x == 2` computes a value that is never used, or a line such as `- 2`
        /// looks as if it should continue the one above.
        UnusedValue = "value::unused",
        /// An assertion does not hold.
        AssertFailed = "assert::failed",
        /// A warning from `gardner test`: a script has more than one `# expect:` line.
        IgnoredExpect = "test::ignored_expect",
    }
    "Files and limits" {
        /// There is no such file, folder or program.
        NotFound = "io::not_found",
        /// A file could not be read or written, or a program could not be started, for another reason.
        IoFailed = "io::failed",
        /// A value cannot be saved under this extension, or a file's format cannot be loaded. It is a warning when
        /// Golly would misread a saved pattern.
        FileFormat = "io::format",
        /// A warning: a part of a board's or a pattern's text is ignored or may be misread, such as an instance number
        /// or a second pattern.
        Skipped = "io::skipped",
        /// A sandboxed script tried to use a file, or a script tried to run a program where that is not allowed.
        Sandbox = "io::sandbox",
        /// Files import each other.
        ImportCycle = "io::import_cycle",
        /// Source, JSON or a value is nested more than 200 deep.
        NestingLimit = "limit::nesting",
        /// Calls are nested more than 1,000,000 deep.
        CallDepthLimit = "limit::call_depth",
        /// A text or a file is too large.
        SizeLimit = "limit::size",
        /// An integer would have more than 2^24 bits.
        IntegerLimit = "limit::integer",
        /// The work needs more than `--max-memory`.
        MemoryLimit = "limit::memory",
        /// The work took longer than `--timeout`.
        Timeout = "limit::timeout",
        /// Ctrl-C stopped the work.
        Interrupted = "limit::interrupted",
    }
    "Puzzles" {
        /// Something is not a tile, or is too large for its board.
        BadTile = "puzzle::bad_tile",
        /// A tile or the blank appears twice, so another is missing.
        RepeatedTile = "puzzle::repeated_tile",
        /// The cells do not form a rectangle: a row is ragged, one row is not a square, or a size line is wrong.
        BoardShape = "puzzle::shape",
        /// A board and its goal differ in size.
        DifferentSizes = "puzzle::different_sizes",
        /// A move is malformed, or no tile can make it.
        IllegalMove = "puzzle::illegal_move",
        /// No sequence of moves turns the board into the goal.
        Unsolvable = "puzzle::unsolvable",
    }
    "Timelines" {
        /// A word, splice or record is not an event, a number of years to live is negative, a `from` does not come
        /// first, or a count of timelines is wrong. It is a warning for a number that could be a count or an event.
        BadEvent = "timeline::bad_event",
        /// A jump has more than one future that it could land in.
        Paradox = "timeline::paradox",
        /// An event's number, or a year that the traveller arrives in, is beyond ±10^18.
        YearLimit = "limit::years",
    }
    "Life" {
        /// A rule, its grid or its file is malformed, or cannot be run.
        BadRule = "life::bad_rule",
        /// No rule or rule file has this name.
        UnknownRule = "life::unknown_rule",
        /// A text or file is not a pattern, or no pattern has this name.
        BadPattern = "life::bad_pattern",
        /// A cell is in a state that its rule or a file format does not have.
        BadState = "life::bad_state",
        /// A cell would be outside a bounded grid.
        OffGrid = "life::off_grid",
        /// Patterns under different rules were combined.
        DifferentRules = "life::different_rules",
        /// A question cannot be answered under this rule or on this grid.
        Unsupported = "life::unsupported",
        /// A pattern has no census, since it did not settle.
        Unsettled = "life::unsettled",
        /// A pattern has no apgcode, since it does not repeat.
        NotPeriodic = "life::not_periodic",
    }
}

impl Code {
    /// Whether the error ends a script even inside `try`.
    pub fn is_fatal(self) -> bool {
        matches!(self, Code::Interrupted | Code::Timeout | Code::MemoryLimit)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::TOPICS;

    const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/diagnostics.md");

    #[test]
    fn the_manual_lists_every_code() {
        let written = fs::read_to_string(PAGE).unwrap();
        let mut page = written.split(&format!("\n## {}\n", TOPICS[0].0)).next().unwrap().to_owned();
        for (topic, codes) in TOPICS {
            page += &format!("\n## {topic}\n\n| Code | Meaning |\n|---|---|\n");
            page.extend(codes.iter().map(|(code, meaning)| format!("| `{code}` |{meaning} |\n")));
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(PAGE, page).unwrap();
        } else {
            assert!(written == page, "the list is stale; `UPDATE_DOCS=1 cargo test` rewrites it");
        }
    }
}
