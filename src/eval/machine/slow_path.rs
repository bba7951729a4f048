//! The ops, and the cases of ops, that the inner loop leaves.

use gardner_base::Code;
use gardner_picture::Style;
use gardner_timeline::Reading;

use super::blame::blame_operands;
use super::{Context, Handler, Position};
use crate::eval::bytecode::{Op, Operand, Register, Step};
use crate::source::{Diagnostic, Location, Result, Severity, counted};
use crate::syntax::FormatSpec;
use crate::value::{Map, Range, Sequence, Value};

impl Context<'_> {
    /// Runs one op, and gives the next.
    #[inline(never)]
    pub(super) fn slow_path(&mut self, at: Position) -> Result<Position> {
        match *self.op(at) {
            Op::Sign { sign, to, from } => self.make(at, to, |this| this.take(at, from).signed(sign))?,
            Op::Load { required: true, from, .. } => {
                return Err(self.unset_variable(at, from, self.whole(at)));
            }
            Op::Load { to, .. } => self.put(at, to, Value::None),
            Op::Share { register } => {
                let value = self.take(at, Operand::temporary(register));
                self.make(at, register, |this| Ok(this.upvalues.share(value)))?;
            }

            Op::Range { inclusive, first } => {
                self.make(at, first, |this| this.range(at, first, inclusive))?
            }
            Op::Map { first, count } => self.make(at, first, |this| this.map(at, first, count))?,
            Op::Interpolate { first, count } => {
                self.make(at, first, |this| this.interpolate(at, first, count))?
            }
            Op::Format { first } => {
                let [value, spec] = self.take_from(at.slot(first));
                let spec = FormatSpec::read(&spec.to_text(&self.budget)?, Code::InvalidValue)?;
                self.make(at, first, |this| value.format(&spec, &this.budget))?;
            }
            Op::Literal { first, template } => {
                let places = &self.written_call(at).0.site.arguments;
                let parts = self.drain(at, first, places.len() as u32).zip(places.iter().cloned()).collect();
                let template = &self.chunk(at).code.templates[template as usize];
                self.make(at, first, |this| template(this.world, parts))?;
            }

            Op::Index { to, container, key, .. } => {
                self.make(at, to, |this| this.index(at, container, Step::Key(key)))?
            }
            Op::Field { to, container, field, .. } => {
                self.make(at, to, |this| this.index(at, container, Step::Field(field)))?
            }
            Op::Slice { inclusive, first } => {
                self.make(at, first, |this| this.slice(at, first, inclusive))?
            }
            Op::Unpack { first, count, from } => self.unpack(at, first, count, from)?,

            Op::SetIndex { value, .. } | Op::Assign { value, .. } => self.assign(at, value)?,
            Op::Modify { operator, right, .. } => self.modify(at, operator, right)?,
            Op::Update { operator, left, right, path } => self.update(at, operator, left, right, path)?,
            Op::Accumulate { operator, sum, right } => self.accumulate(at, operator, sum, right)?,
            Op::Lend { to, .. } => self.lend(at, to)?,
            Op::Push { value, .. } => {
                let (value, (_, call)) = (self.take(at, value), self.written_call(at));
                self.grow(call.base + 2)?;
                self.stack[call.base + 1].set(value);
                self.change(at)?;
            }
            Op::Pop { to, .. } | Op::Change { to, .. } => self.make(at, to, |this| this.change(at))?,

            Op::Test { condition, .. } => {
                return Err(not_a_condition(&self.take(at, condition), self.whole(at)));
            }
            Op::JumpIfByValue { register, target } => {
                return Ok(if self.wants_loan(&self.stack[at.slot(register)]) {
                    at.next()
                } else {
                    at.jump(target)
                });
            }
            Op::StartFor { first, target } => return self.start_for(at, first).map(|()| at.jump(target)),
            Op::StartRange { inclusive, first, target } => {
                self.make(at, first, |this| this.range(at, first, inclusive))?;
                return self.start_for(at, first).map(|()| at.jump(target));
            }

            Op::Call { callee, .. } => {
                self.check_unset(at)?;
                let callee = self.take(at, callee);
                return self.call_value(at, &callee);
            }
            Op::CallBuiltin { to } | Op::Fold { to, .. } => self.builtin(at, to)?,
            Op::Length { to, .. } | Op::Get { to, .. } | Op::Unary { to, .. } | Op::Pair { to, .. } => {
                self.lay_out_arguments(at)?;
                self.builtin(at, to)?;
            }

            Op::Try { record, target } => {
                self.handlers.push(Handler { frames: self.frames.len(), resume: at.jump(target), record });
            }
            Op::EndTry { record } => {
                self.handlers.pop();
                let value = self.take(at, Operand::temporary(record));
                self.put(at, record, Map::record([("ok", true.into()), ("value", value)]).into());
            }
            Op::LeaveTry { count } => self.handlers.truncate(self.handlers.len() - count as usize),
            Op::FailAssertion { wanted_equal, first } => {
                return Err(self.failed_assertion(at, wanted_equal, first));
            }
            Op::NamedTest { test, target } => return self.named_test(at, test).map(|()| at.jump(target)),
            Op::TestItem { test, name, target } => {
                return self.test_item(at, test, name).map(|()| at.jump(target));
            }
            Op::Echo { value } => self.echo(at, value)?,

            Op::Arithmetic(op) => self.arithmetic(at, &op)?,
            Op::Compare(branch) => {
                self.check_unset(at)?;
                let (left, right) = (self.take(at, branch.left), self.take(at, branch.right));
                let holds = left.compare(branch.comparison, &right, &self.budget);
                if holds.map_err(|error| {
                    unless_fatal(error, |error| blame_operands(error, self.places(at), &left, &right))
                })? {
                    return Ok(at.jump(branch.target));
                }
            }
            _ => unreachable!("the inner loop runs every case of the other ops"),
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

    #[inline]
    fn builtin(&mut self, at: Position, to: Register) -> Result<()> {
        let (site, call) = self.written_call(at);
        self.make(at, to, |this| this.call_builtin_at(site, &call))
    }

    /// Puts an op's operands where its built-in expects the arguments.
    fn lay_out_arguments(&mut self, at: Position) -> Result<()> {
        self.check_unset(at)?;
        let (_, call) = self.written_call(at);
        let values =
            { *self.op(at) }.operands().map(|operand| operand.map(|operand| self.take(at, *operand)));
        self.grow(call.base + call.given.count)?;
        let registers = &mut self.stack[call.base..][..call.given.count];
        registers
            .iter_mut()
            .zip(values.into_iter().flatten())
            .for_each(|(register, value)| register.set(value));
        Ok(())
    }

    fn index(&mut self, at: Position, container: Operand, step: Step) -> Result<Value> {
        self.check_unset(at)?;
        let (container, key) = (self.take(at, container), self.key(at, step));
        let part = container.index(&key, &self.budget);
        part.map_err(|error| unless_fatal(error, |error| self.blame_index(error, at, &container, &key)))
    }

    fn range(&mut self, at: Position, first: Register, inclusive: bool) -> Result<Range> {
        let ends: [Value; 2] = self.take_from(at.slot(first));
        let integer = |side: usize| {
            ends[side].to_integer().ok_or_else(|| {
                let place = self.places(at)[side + 1].clone();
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
        sequence.slice(integer(start)?.as_ref(), integer(end)?.as_ref(), inclusive, &self.budget)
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
        (0..).zip(items).for_each(|(index, item)| self.put(at, first + index, item));
        Ok(())
    }

    fn start_for(&mut self, at: Position, first: Register) -> Result<()> {
        let (sequence, cursor) = match self.take(at, Operand::temporary(first)) {
            Value::Range(range) if let Some(small) = range.small() => (Value::Int(small.end), small.start),
            sequence if sequence.is_sequence() => (sequence, 0),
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

    fn echo(&mut self, at: Position, value: Operand) -> Result<()> {
        let value = self.take(at, value);
        if matches!(value, Value::None) {
            return Ok(());
        }
        if !self.echoes {
            self.echoed = value;
            return Ok(());
        }
        let mut line = String::new();
        let show = if self.is_interactive { Value::show_abridged } else { Value::show };
        show(&value, &mut line, self.host.style(), &self.budget)?;
        let drawing = value.is_drawing().then_some((0..line.len(), &value));
        line.push('\n');
        self.host.echo_follows();
        let printed = self.print_drawings(&line, drawing.as_slice(), Reading::Story);
        self.echoed = value;
        printed
    }
}

/// No operand is to blame for Ctrl-C, or for the time or memory limit.
fn unless_fatal(error: Diagnostic, blame: impl FnOnce(Diagnostic) -> Diagnostic) -> Diagnostic {
    if error.severity() == Severity::Error { blame(error) } else { error }
}

#[cold]
fn not_a_condition(value: &Value, place: Location) -> Diagnostic {
    let error = value.mismatch("a condition", "a boolean").label(place, value.introduced());
    match value {
        Value::None => error.help("to test for a value, write `x != none`"),
        _ if value.is_number() => error.help("say what to test, as in `n != 0`"),
        _ if value.length().is_some() => error.help("say what to test, as in `len(xs) > 0`"),
        _ => error,
    }
}
