//! `parallel_map`: maps a function over a list on several threads.
//!
//! The script's own thread takes items from the front, just as `map` would. Workers, each with its own copy of the
//! code and of what the function can reach, take items from the back. Once they meet, the script's thread goes
//! through the workers' results in order. It runs again any item that a worker could not finish, so output, errors
//! and results never depend on who ran what.

mod job;
mod worker;

use std::collections::BTreeMap;
use std::mem;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gardner_base::workers;

pub(crate) use self::job::Setup;
use self::job::{Batch, Job, Queue};
use super::{Context, Position};
use crate::eval::Callback;
use crate::source::Result;
use crate::value::{Deserializer, Value};

/// How often the script's thread looks at its budget while it waits for a worker.
const PATIENCE: Duration = Duration::from_millis(10);

impl Context<'_> {
    /// Replaces each item with what a function gives for it.
    pub fn parallel_map(&mut self, items: &mut [Value], f: &Callback<'_>, setup: &dyn Setup) -> Result<()> {
        let helpers =
            if self.frozen.is_some() { 0 } else { self.budget.threads().min(items.len()).saturating_sub(1) };
        let Some(job) = (helpers > 0).then(|| Job::new(self, items, f, setup)).flatten() else {
            return (0..items.len()).try_for_each(|index| self.map_item(items, index, f, setup));
        };
        let (queue, (sender, batches)) = (Queue::new(items.len(), helpers + 1), mpsc::channel());
        let work = || worker::work(&job, &queue, &sender);
        workers::beside(helpers, work, |_| {
            let result = self.map_in_order(items, f, setup, &queue, &batches);
            job.budget.cancel();
            result
        })
    }

    fn map_in_order(
        &mut self,
        items: &mut [Value],
        f: &Callback<'_>,
        setup: &dyn Setup,
        queue: &Queue,
        batches: &Receiver<Batch>,
    ) -> Result<()> {
        let mut next = 0;
        while let Some(own) = queue.take_front() {
            next = own.end;
            own.into_iter().try_for_each(|index| self.map_item(items, index, f, setup))?;
        }
        let mut arrived = BTreeMap::new();
        while next < items.len() {
            self.budget.check()?;
            if let Some(batch) = arrived.remove(&next) {
                next = self.accept(&batch, items, f, setup)?;
                continue;
            }
            arrived.extend(batches.recv_timeout(PATIENCE).map(|batch| (batch.items.start, batch)));
        }
        Ok(())
    }

    /// Takes over a worker's results and output, and gives the index after them.
    fn accept(
        &mut self,
        batch: &Batch,
        items: &mut [Value],
        f: &Callback<'_>,
        setup: &dyn Setup,
    ) -> Result<usize> {
        let budget = self.budget.clone();
        let mut deserializer = Deserializer::new(&batch.message, &budget);
        for (offset, index) in batch.items.clone().enumerate() {
            if let Some((serialized, output)) = batch.finished.get(offset)
                && let Some(result) = deserializer.deserialize(*serialized, self.upvalues)
            {
                output.iter().try_for_each(|output| output.replay(self.world))?;
                items[index] = result;
            } else {
                self.map_item(items, index, f, setup)?;
            }
        }
        for (&(chunk, address), &bytes) in &batch.copies.bytes {
            self.charge_copies(Position { chunk, address, base: 0 }, bytes);
        }
        Ok(batch.items.end)
    }

    fn map_item(
        &mut self,
        items: &mut [Value],
        index: usize,
        f: &Callback<'_>,
        setup: &dyn Setup,
    ) -> Result<()> {
        items[index] = self.call_frozen(f, mem::take(&mut items[index]), index, setup)?;
        Ok(())
    }

    fn call_frozen(
        &mut self,
        f: &Callback<'_>,
        item: Value,
        index: usize,
        setup: &dyn Setup,
    ) -> Result<Value> {
        setup.before_item(self.world, index);
        let outer = self.frozen.replace(self.upvalues.made());
        let result = self.call(f, [item]);
        self.frozen = outer;
        result
    }
}
