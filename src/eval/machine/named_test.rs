//! Runs a named test where it stands, and undoes its changes.

use super::{Context, Position};
use crate::source::Result;
use crate::value::Value;

impl Context<'_> {
    pub(super) fn named_test(&mut self, at: Position, test: u32) -> Result<()> {
        let Some(observer) = self.observer.take() else { return Ok(()) };
        let test = &self.chunk(at).code.tests[test as usize];
        let result = observer.begin(test, self.world).and_then(|is_wanted| {
            if !is_wanted {
                return Ok(());
            }
            let ended = self.undoing_changes(|this| this.run(at.next()));
            self.clear_registers(self.globals, at);
            observer.end(test, ended, self.world)
        });
        self.observer = Some(observer);
        result
    }

    /// Values are copied only when they are changed, so keeping the old ones costs little.
    fn undoing_changes<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let globals = self.stack[..self.globals].to_vec();
        let upvalues: Vec<_> = self.upvalues.alive().collect();
        let contents: Vec<Value> = upvalues.iter().map(|upvalue| upvalue.value.borrow().clone()).collect();
        let restore = (self.library.checkpoint)(self.world);
        let result = work(self);
        self.stack.iter_mut().zip(globals).for_each(|(global, old)| global.set(old));
        upvalues.iter().zip(contents).for_each(|(upvalue, old)| drop(upvalue.value.replace(old)));
        restore(self.world);
        result
    }
}
