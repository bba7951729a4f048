//! Every op in full, for the cases that the inner loop leaves.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Context, Handler, Position};
use crate::code::Code;
use crate::eval::code::{Op, Operand, Register};
use crate::picture::Style;
use crate::source::{Diagnostic, Result, counted};
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::value::{Function, List, Map, Range, Sequence, Target, Value};

impl Context<'_> {
    /// Runs one op, and gives the next.
    #[inline(never)]
    pub(super) fn step(&mut self, at: Position) -> Result<Position> {
        match self.program.ops[at.address] {
            Op::Global { required: true, .. } => return Err(self.not_yet_set(self.whole(at))),
            Op::Global { to, .. } => self.put(at, to, Value::None),
            Op::Share { register } => {
                let value = self.take(at, Operand::temporary(register));
                self.put(at, register, Value::Shared(Rc::new(RefCell::new(value))));
            }
            Op::Shared { to, from } => {
                let value = self.shared(at, from).borrow().clone();
                self.put(at, to, value);
            }

            Op::Arithmetic { operator, to, left, right } => {
                let right = self.take(at, right);
                self.arithmetic(at, operator, to, left, &right)?;
            }
            Op::ArithmeticInt { operator, to, left, right } => {
                self.arithmetic(at, operator, to, left, &right.into())?
            }
            Op::Sign { sign, to, from } => {
                let signed = self.take(at, from).signed(sign)?;
                self.put(at, to, signed);
            }
            Op::Range { inclusive, first } => {
                self.make(at, first, |this| this.range(at, first, inclusive))?
            }
            Op::List { first, count } => {
                self.make(at, first, |this| Ok(List::from_iter(this.drain(at, first, count))))?
            }
            Op::Map { first, count } => self.make(at, first, |this| this.map(at, first, count))?,
            Op::Interpolate { first, count } => {
                self.make(at, first, |this| this.interpolate(at, first, count))?
            }
            Op::Format { first } => {
                let [value, spec] = self.take_from(at.slot(first));
                let spec = crate::syntax::FormatSpec::read(&spec.to_text(&self.budget)?, Code::InvalidValue)?;
                self.make(at, first, |this| value.format(&spec, &this.budget))?;
            }
            Op::Closure { first, code: index } => {
                let code = &self.program.codes[index as usize];
                let captures = self.drain(at, first, code.captures).collect();
                self.put(
                    at,
                    first,
                    Function { name: code.name.clone(), target: Target::Bytecode(index), captures }.into(),
                );
            }
            Op::Literal { first, template, site } => {
                let places = &self.program.sites[site as usize].arguments;
                let parts = self.drain(at, first, places.len() as u32).zip(places.iter().cloned()).collect();
                self.make(at, first, |this| this.program.templates[template as usize](this.world, parts))?;
            }

            Op::Index { to, container, key } => {
                let part = self.peek(at, container).index(self.peek(at, key), &self.budget);
                let part = part.map_err(|error| {
                    self.blame_index(error, at, self.peek(at, container), self.peek(at, key))
                })?;
                self.release(at, container);
                self.release(at, key);
                self.put(at, to, part);
            }
            Op::Slice { inclusive, first } => {
                self.make(at, first, |this| this.slice(at, first, inclusive))?
            }
            Op::Unpack { first, count, from } => self.unpack(at, first, count, from)?,
            Op::SetIndex { container, key, value } => self.set_index(at, container, key, value)?,
            Op::Assign { first, path } => self.assign(at, first, path)?,
            Op::Update { operator, first, path } => self.update(at, operator, first, path)?,
            Op::Change { first, path, site } => self.change(at, first, path, site)?,

            Op::Test { condition, .. } => {
                self.budget.check()?;
                return Err(not_a_condition(self.peek(at, condition), self.whole(at)));
            }
            Op::Branch { comparison, when, left, right, target } => {
                let right = self.take(at, right);
                return Ok(at.jump_if(self.compare(at, left, comparison, &right)? == when, target));
            }
            Op::BranchInt { comparison, when, left, right, target } => {
                return Ok(at.jump_if(self.compare(at, left, comparison, &right.into())? == when, target));
            }
            Op::JumpIfFunction { register, target } => {
                return Ok(at.jump_if(matches!(self.stack[at.slot(register)], Value::Function(_)), target));
            }
            Op::JumpIfSet { register, target } => {
                return Ok(at.jump_if(!matches!(self.stack[at.slot(register)], Value::Unset), target));
            }
            Op::StartFor { first } => self.start_for(at, first)?,
            Op::Next { first, target } => return Ok(at.jump_if(self.next_item(at, first)?, target)),

            Op::Call { callee, first, site } => {
                let callee = self.take(at, callee);
                return self.call_value(&callee, at, first, site);
            }
            Op::CallGlobal { slot, first, site, .. } => {
                return self.call_value(&self.stack[slot as usize].clone(), at, first, site);
            }
            Op::CallBuiltin { builtin, first, site } => {
                self.make(at, first, |this| this.call_builtin(builtin, &this.written_call(at, first, site)))?;
            }

            Op::Try { to, target } => {
                self.handlers.push(Handler { frames: self.frames.len(), resume: at.jump(target), to });
            }
            Op::EndTry { to } => {
                self.handlers.pop();
                let value = self.take(at, Operand::temporary(to));
                self.put(at, to, Map::record([("ok", true.into()), ("value", value)]).into());
            }
            Op::LeaveTry { count } => self.handlers.truncate(self.handlers.len() - count as usize),
            Op::FailAssertion { first } => return Err(self.failed_assertion(at, first)),
            Op::Echo { value } => self.echo(at, value)?,

            Op::Int { .. } | Op::Constant { .. } | Op::Move { .. } | Op::Clear { .. } | Op::Jump { .. } => {
                unreachable!("the inner loop runs these")
            }
            Op::Return { .. } | Op::Halt => unreachable!("the inner loop ends on these"),
        }
        Ok(at.next())
    }

    #[inline]
    fn make<T: Into<Value>>(
        &mut self,
        at: Position,
        to: Register,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<()> {
        let value = make(self)?.into();
        self.put(at, to, value);
        Ok(())
    }

    fn arithmetic(
        &mut self,
        at: Position,
        operator: Arithmetic,
        to: Register,
        left: Operand,
        right: &Value,
    ) -> Result<()> {
        // Where the result replaces the left operand, as in `xs += [x]`, the change is made in place.
        let in_place = left.register() == to || self.peek(at, left).is_same_buffer(&self.stack[at.slot(to)]);
        let mut result = if left.register() == to { Value::None } else { self.take(at, left) };
        if in_place {
            result = Value::None;
        }
        let subject = if in_place { &mut self.stack[at.slot(to)] } else { &mut result };
        if let Err(error) = subject.apply(operator, right, &self.world.budget) {
            return Err(super::failure::blame_operands(
                error,
                self.program.places(at.address),
                subject,
                right,
            ));
        }
        if !in_place {
            self.put(at, to, result);
        }
        Ok(())
    }

    fn compare(
        &mut self,
        at: Position,
        left: Operand,
        comparison: Comparison,
        right: &Value,
    ) -> Result<bool> {
        self.budget.check()?;
        let value = self.peek(at, left);
        let truth = value.compare(comparison, right, &self.budget).map_err(|error| {
            super::failure::blame_operands(error, self.program.places(at.address), value, right)
        })?;
        self.release(at, left);
        Ok(truth)
    }

    fn range(&mut self, at: Position, first: Register, inclusive: bool) -> Result<Range> {
        let ends: [Value; 2] = self.take_from(at.slot(first));
        let integer = |side: usize| {
            ends[side].to_integer().ok_or_else(|| {
                let place = self.program.places(at.address)[side + 1].clone();
                ends[side].mismatch("a range", "integers").label(place, ends[side].introduced())
            })
        };
        Ok(Range::new(integer(0)?, integer(1)?, inclusive))
    }

    fn map(&mut self, at: Position, first: Register, count: u32) -> Result<Map> {
        let mut map = Map::default();
        for slot in (at.slot(first)..at.slot(first + count)).step_by(2) {
            let [key, value] = self.take_from(slot);
            map.insert(key, value, &self.budget)?;
        }
        Ok(map)
    }

    fn interpolate(&mut self, at: Position, first: Register, count: u32) -> Result<Value> {
        const WORTH_KEEPING: usize = 1 << 12;
        self.scratch.clear();
        for part in &mut self.stack[at.slot(first)..at.slot(first + count)] {
            part.show(&mut self.scratch, Style::PLAIN, &self.world.budget)?;
            part.set(Value::None);
        }
        let long = self.scratch.len() > WORTH_KEEPING;
        Ok(if long { std::mem::take(&mut self.scratch).into() } else { self.scratch.as_str().into() })
    }

    fn slice(&mut self, at: Position, first: Register, inclusive: bool) -> Result<Value> {
        let [sequence, start, end] = self.take_from(at.slot(first));
        let integer = |end: Value| match end {
            Value::Unset => Ok(None),
            _ => end.to_integer().map(Some).ok_or_else(|| end.mismatch("a slice", "integers")),
        };
        sequence.slice(integer(start)?.as_ref(), integer(end)?.as_ref(), inclusive)
    }

    fn unpack(&mut self, at: Position, first: Register, count: u32, from: Operand) -> Result<()> {
        let refused = |error: Diagnostic, value: &Value, this: &Self| {
            error.label(this.whole(at), format!("this is given {}", value.brief()))
        };
        let items = Sequence::new(self.take(at, from))
            .map_err(|value| refused(value.mismatch("unpacking", "a list"), &value, self))?;
        if items.total() != u64::from(count) {
            let message =
                format!("cannot unpack {} into {}", counted(items.total(), "item"), counted(count, "name"));
            return Err(refused(Diagnostic::new(Code::Unpack, message), items.whole(), self));
        }
        (first..).zip(items).for_each(|(register, item)| self.put(at, register, item));
        Ok(())
    }

    fn start_for(&mut self, at: Position, first: Register) -> Result<()> {
        let (sequence, cursor) = match self.take(at, Operand::temporary(first)) {
            Value::Range(range) if let Some(small) = range.small() => (Value::Int(small.end), small.start),
            sequence if sequence.length().is_some() => (sequence, 0),
            other => {
                let error =
                    other.mismatch("`for`", Sequence::WANTED).label(self.whole(at), other.introduced());
                return Err(if other.is_number() {
                    error.help("to count, write `for i in 0..n`")
                } else {
                    error
                });
            }
        };
        self.put(at, first, sequence);
        self.put(at, first + 1, Value::Int(cursor));
        Ok(())
    }

    fn next_item(&mut self, at: Position, first: Register) -> Result<bool> {
        self.budget.check()?;
        let [sequence, Value::Int(cursor), item, ..] = &mut self.stack[at.slot(first)..] else {
            unreachable!("a loop's second register is its cursor")
        };
        let mut position = *cursor as usize;
        let next = sequence.next_item(&mut position);
        *cursor = position as i64;
        Ok(next.map(|next| item.set(next)).is_some())
    }

    fn echo(&mut self, at: Position, value: Operand) -> Result<()> {
        let value = self.take(at, value);
        if matches!(value, Value::None) {
            return Ok(());
        }
        let mut line = String::new();
        value.show(&mut line, self.host.style(), &self.budget)?;
        self.echoed = value;
        self.print_line(line)
    }
}

#[cold]
fn not_a_condition(value: &Value, place: crate::source::Location) -> Diagnostic {
    let error = value.mismatch("a condition", "a boolean").label(place, value.introduced());
    match value {
        Value::None => error.help("to test for a value, write `x != none`"),
        _ if value.is_number() => error.help("say what to test, as in `n != 0`"),
        _ if value.length().is_some() => error.help("say what to test, as in `len(xs) > 0`"),
        _ => error,
    }
}
