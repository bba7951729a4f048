//! A thread that maps items with its own copy of a script.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::mpsc::Sender;
use std::{io, mem};

use gardner_base::Budget;
use gardner_picture::Style;
use gardner_picture::animation::Animation;

use super::job::{Batch, Job, Output, Queue};
use crate::eval::bytecode::{Chunk, Program};
use crate::eval::machine::call::needs_main_thread;
use crate::eval::machine::{Call, Context, Copies};
use crate::eval::{Callback, World};
use crate::host::Host;
use crate::source::{Diagnostic, Result};
use crate::value::{Deserializer, Serializer, Target, Upvalues, Value};

/// Keeps what an item prints until its turn comes.
#[derive(Clone)]
struct Recorder {
    output: Rc<RefCell<Vec<Output>>>,
    style: Style,
}

pub(super) fn work(job: &Job<'_>, queue: &Queue, results: &Sender<Batch>) {
    let mut upvalues = Upvalues::default();
    let mut deserializer = Deserializer::new(&job.message, &job.budget);
    if let Some((program, globals)) = copy_script(job, &mut deserializer, &mut upvalues)
        && let Some(Value::Function(function)) = deserializer.deserialize(job.function, &mut upvalues)
    {
        let recorder = Recorder { output: Rc::default(), style: job.style };
        let mut world = World::new(recorder.clone());
        (world.budget, world.disk, world.arguments) =
            (job.budget.clone(), job.disk.clone(), job.arguments.clone());
        let f = Callback { function: &function, call: Call { base: globals.len(), ..job.call } };
        let mut cx = Context::new(&program, job.library, &mut world, globals, &mut upvalues);
        while let Some(items) = queue.take_back() {
            cx.copies.is_silent = true;
            let finish = |index: usize| {
                let item = deserializer.deserialize(job.items[index], cx.upvalues)?;
                let (result, output) = (cx.call_frozen(&f, item, index, job.setup), recorder.output.take());
                Some((result.ok()?, output))
            };
            let finished = items.clone().map_while(finish).collect();
            if results.send(serialize(items, finished, mem::take(&mut cx.copies), &job.budget)).is_err()
                || job.budget.check().is_err()
            {
                break;
            }
        }
    }
    drop(deserializer);
    upvalues.collect();
}

fn copy_script(
    job: &Job<'_>,
    deserializer: &mut Deserializer<'_>,
    upvalues: &mut Upvalues,
) -> Option<(Program, Vec<Value>)> {
    let mut program = Program::default();
    for (&number, (code, constants)) in &job.chunks {
        program.chunks.resize_with(number as usize, Chunk::default);
        program.chunks.push(Chunk::new((*code).clone(), deserializer.deserialize_all(constants, upvalues)?));
    }
    let globals = job
        .globals
        .iter()
        .map(|global| global.map_or(Some(Value::Unset), |it| deserializer.deserialize(it, upvalues)));
    Some((program, globals.collect::<Option<_>>()?))
}

/// A closure is not sent back, since its copy would no longer share variables with the script.
fn serialize(
    items: Range<usize>,
    finished: Vec<(Value, Vec<Output>)>,
    copies: Copies,
    budget: &Budget,
) -> Batch {
    let (values, outputs): (Vec<_>, Vec<_>) = finished.into_iter().unzip();
    let mut serializer = Serializer::new(budget);
    let is_closure = |target: Target| !matches!(target, Target::Builtin(_));
    let serialized = values.iter().map_while(|value| {
        serializer.serialize(value).filter(|_| !serializer.targets.drain(..).any(is_closure))
    });
    let finished = serialized.zip(outputs).collect();
    Batch { items, message: serializer.message, finished, copies }
}

impl Host for Recorder {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.output.borrow_mut().push(Output::Print(text.to_owned()));
        Ok(())
    }

    fn eprint(&mut self, text: &str) -> io::Result<()> {
        self.output.borrow_mut().push(Output::Eprint(text.to_owned()));
        Ok(())
    }

    fn warn(&mut self, warning: &Diagnostic) {
        self.output.borrow_mut().push(Output::Warning(warning.clone()));
    }

    fn input(&mut self, _: &Budget) -> Result<Vec<u8>> {
        Err(needs_main_thread())
    }

    fn style(&self) -> Style {
        self.style
    }

    fn play(&mut self, _: &mut dyn Animation, _: &Budget) -> Result<Option<String>> {
        Err(needs_main_thread())
    }
}
