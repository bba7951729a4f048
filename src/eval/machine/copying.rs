//! Charges each copy of a shared value to the op that caused it, and warns of a line that copies too much.

use std::sync::Arc;

use foldhash::HashMap;
use gardner_base::Code;

use super::{Context, Position};
use crate::eval::bytecode::Address;
use crate::source::{Diagnostic, Location, Severity};

const WARNING_BYTES: u64 = 1_000_000_000;

/// A line's total is added up each time that one of its ops has copied this much more.
const REVIEW_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub(in crate::eval) struct Copies {
    /// By chunk and address.
    pub bytes: HashMap<(u32, Address), u64>,
    /// A worker of `parallel_map` leaves the warning to the script's thread.
    pub(super) is_silent: bool,
    warned: Vec<Location>,
}

fn are_on_one_line(a: &Location, b: &Location) -> bool {
    let line = |place: &Location| place.source.line_of(place.span.start as usize);
    Arc::ptr_eq(&a.source, &b.source) && line(a) == line(b)
}

impl Context<'_> {
    #[inline(never)]
    pub(super) fn charge_copies(&mut self, at: Position, bytes: u64) {
        let total = self.copies.bytes.entry((at.chunk, at.address)).or_default();
        *total += bytes;
        if *total % REVIEW_BYTES < bytes && !self.copies.is_silent {
            self.review_line(self.whole(at));
        }
    }

    fn review_line(&mut self, place: Location) {
        let is_on_line = |&(chunk, address): &(u32, Address)| {
            are_on_one_line(&self.whole(Position { chunk, address, base: 0 }), &place)
        };
        let on_line = || self.copies.bytes.iter().filter(|(op, _)| is_on_line(op)).map(|(_, bytes)| bytes);
        if self.copies.bytes.values().sum::<u64>() <= WARNING_BYTES
            || self.copies.warned.iter().any(|warned| are_on_one_line(warned, &place))
            || on_line().sum::<u64>() <= WARNING_BYTES
        {
            return;
        }
        let warning =
            Diagnostic::new(Code::RepeatedCopy, "this line has copied more than 1 GB of shared values")
                .label(
                    place.clone(),
                    "this changes a value that something else still holds, so it is copied first",
                )
                .help(
                    "to let a function change its caller's variable, write `fn f(&xs)` and `f(&xs)`; \
                 and change a part through its whole path, as in `rows[i].push(x)`",
                );
        self.world.host.warn(&warning.with_severity(Severity::Warning));
        self.copies.warned.push(place);
    }
}
