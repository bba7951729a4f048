//! Runs a named test where it stands, and undoes its changes.

use super::{Context, Position};
use crate::eval::bytecode::{Operand, Register};
use crate::eval::named_test::TestCase;
use crate::source::Result;
use crate::value::Value;

impl Context<'_> {
    pub(super) fn named_test(&mut self, at: Position, test: u32) -> Result<()> {
        self.run_test(at, &self.chunk(at).code.tests[test as usize])
    }

    pub(super) fn test_item(&mut self, at: Position, test: u32, name: Register) -> Result<()> {
        let name = self.take(at, Operand::temporary(name)).to_text(&self.budget)?;
        self.run_test(at, &TestCase { name, ..self.chunk(at).code.tests[test as usize].clone() })
    }

    fn run_test(&mut self, at: Position, test: &TestCase) -> Result<()> {
        let Some(observer) = &mut self.observer else { return Ok(()) };
        if !observer.begin(test, self.world)? {
            return Ok(());
        }
        let ended = self.run_and_undo(at.next());
        self.observer.as_mut().map_or(Ok(()), |observer| observer.end(test, ended, self.world))
    }

    /// Values are copied only when they are changed, so keeping the old ones costs little.
    fn run_and_undo(&mut self, start: Position) -> Result<()> {
        // Above the top-level variables is a table's loop, which an error would clear.
        let registers = self.stack[..self.chunk(start).code.registers as usize].to_vec();
        let upvalues: Vec<_> = self.upvalues.alive().collect();
        let contents: Vec<Value> = upvalues.iter().map(|upvalue| upvalue.value.borrow().clone()).collect();
        let (echoed, restore) = (self.echoed.clone(), (self.library.checkpoint)(self.world));
        let ended = self.run(start);
        self.stack.iter_mut().zip(registers).for_each(|(register, old)| register.set(old));
        upvalues.iter().zip(contents).for_each(|(upvalue, old)| drop(upvalue.value.replace(old)));
        self.echoed = echoed;
        restore(self.world);
        ended
    }
}
