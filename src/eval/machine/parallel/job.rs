//! What the script's thread and its workers send each other.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::num::NonZeroUsize;
use std::ops::Range;

use std::sync::{Mutex, PoisonError};

use gardner_base::Budget;
use gardner_picture::Style;

use crate::eval::bytecode::{Bytecode, Kind};
use crate::eval::machine::{Call, Context, Copies};
use crate::eval::{Callback, Library, World};
use crate::host::{Disk, output_error};
use crate::source::{Diagnostic, Result};
use crate::value::{Message, Serialized, Serializer, Target, Value};

/// Prepares the state that built-ins keep, such as the random generator.
pub(crate) trait Setup: Sync {
    fn before_item(&self, world: &mut World, index: usize);
}

/// Everything that a worker needs.
pub(super) struct Job<'a> {
    pub library: &'static Library,
    pub setup: &'a dyn Setup,
    pub call: Call<'a>,
    /// Stopped when the script's thread needs no more results.
    pub budget: Budget,
    pub disk: Option<Disk>,
    pub arguments: Vec<String>,
    pub style: Style,
    pub message: Message,
    pub function: Serialized,
    pub items: Vec<Serialized>,
    /// Only those that the function can reach are set.
    pub globals: Vec<Option<Serialized>>,
    /// The chunks that it can reach, by number, with their constants.
    pub chunks: BTreeMap<u32, (&'a Bytecode, Vec<Serialized>)>,
}

/// A worker's results for some items in a row. They stop at the first item that it could not finish.
pub(super) struct Batch {
    pub items: Range<usize>,
    pub message: Message,
    pub finished: Vec<(Serialized, Vec<Output>)>,
    pub copies: Copies,
}

pub(super) enum Output {
    Print(String),
    Eprint(String),
    Warning(Diagnostic),
}

/// The indices of the items that nobody has started.
pub(super) struct Queue {
    waiting: Mutex<Range<usize>>,
    threads: usize,
}

impl<'a> Job<'a> {
    /// Gives `None` once the budget has run out.
    pub fn new<'c: 'a>(
        cx: &Context<'c>,
        items: &[Value],
        f: &Callback<'a>,
        setup: &'a dyn Setup,
    ) -> Option<Job<'a>> {
        let mut serializer = Serializer::new(&cx.budget);
        let (function, items) =
            (serializer.serialize(&Value::Function(f.function.clone()))?, serializer.serialize_all(items)?);
        let (mut globals, mut chunks) = (vec![None; cx.globals], BTreeMap::new());
        // A callback that fails is blamed on the chunk that the call is written in.
        let caller = &cx.program.chunks[f.call.from.chunk as usize];
        chunks.insert(f.call.from.chunk, (&caller.code, serializer.serialize_all(&caller.constants)?));
        let mut scanned = foldhash::HashSet::default();
        while let Some(target) = serializer.targets.pop() {
            let Target::Bytecode(entry) = target else { continue };
            let Some(chunk) = cx.program.chunk_of(&entry) else { continue };
            if !scanned.insert((entry.chunk, entry.prototype)) {
                continue;
            }
            if let Entry::Vacant(new) = chunks.entry(entry.chunk) {
                new.insert((&chunk.code, serializer.serialize_all(&chunk.constants)?));
            }
            let reads =
                (entry.address..cx.prototype(&entry).end).flat_map(|address| chunk.code.reads(address));
            for slot in reads.filter(|read| read.kind == Kind::Global).map(|global| global.register.index()) {
                if globals[slot].is_none() {
                    globals[slot] = Some(serializer.serialize(&cx.stack[slot])?);
                }
            }
        }
        Some(Job {
            library: cx.library,
            setup,
            call: f.call,
            budget: cx.budget.apart().with_threads(NonZeroUsize::MIN),
            disk: cx.disk.clone(),
            arguments: cx.arguments.clone(),
            style: cx.host.style(),
            message: serializer.message,
            function,
            items,
            globals,
            chunks,
        })
    }
}

impl Output {
    pub fn replay(&self, world: &mut World) -> Result<()> {
        match self {
            Output::Print(text) => world.host.print(text).map_err(|error| output_error(&error))?,
            Output::Eprint(text) => world.print_error(text)?,
            Output::Warning(warning) => world.host.warn(warning),
        }
        Ok(())
    }
}

impl Queue {
    /// Each thread takes this small a part of its fair share at a time, since items may differ greatly in cost.
    const PORTIONS: usize = 64;

    pub fn new(items: usize, threads: usize) -> Queue {
        Queue { waiting: Mutex::new(0..items), threads }
    }

    pub fn take_front(&self) -> Option<Range<usize>> {
        self.take(|waiting, count| {
            waiting.start += count;
            waiting.start - count..waiting.start
        })
    }

    pub fn take_back(&self) -> Option<Range<usize>> {
        self.take(|waiting, count| {
            waiting.end -= count;
            waiting.end..waiting.end + count
        })
    }

    fn take(&self, split: fn(&mut Range<usize>, usize) -> Range<usize>) -> Option<Range<usize>> {
        let waiting = &mut *self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let count = waiting.len().div_ceil(self.threads * Queue::PORTIONS);
        (count > 0).then(|| split(waiting, count))
    }
}
