//! Matches a call's arguments to a function's parameters.

use std::mem;

use super::{Call, Context};
use crate::eval::site::positional;
use crate::eval::{Parameter, Passing};
use crate::source::Result;
use crate::value::{List, Value};

impl Context<'_> {
    /// Leaves one value on the stack for each parameter, in their order: `Unset` for one that was not given.
    #[inline]
    pub(super) fn bind_arguments(
        &mut self,
        call: &Call<'_>,
        name: Option<&str>,
        parameters: &[Parameter],
    ) -> Result<()> {
        if call.given.are_in_order(parameters) {
            self.leave_out(call, parameters.len());
            return Ok(());
        }
        call.given.check(name, parameters).map(|()| self.rearrange(call, parameters))
    }

    /// Marks the parameters after the arguments as not given.
    #[inline]
    pub(super) fn leave_out(&mut self, call: &Call<'_>, parameters: usize) {
        let left_out = &mut self.stack[call.base + call.given.count..call.base + parameters];
        left_out.iter_mut().for_each(|register| register.set(Value::Unset));
    }

    fn rearrange(&mut self, call: &Call<'_>, parameters: &[Parameter]) {
        let (names, fixed) = (call.given.names(), positional(parameters));
        let unnamed = call.given.count - names.len();
        let given = unnamed.min(fixed);
        let registers = &mut self.stack[call.base..];
        let named: Vec<Value> = registers[unnamed..call.given.count].iter_mut().map(mem::take).collect();
        let has_rest = parameters.get(fixed).is_some_and(|parameter| parameter.passing == Passing::Rest);
        let rest = has_rest.then(|| List::from_iter(registers[given..unnamed].iter_mut().map(mem::take)));
        registers[given..parameters.len()].fill(Value::Unset);
        if let Some(rest) = rest {
            registers[fixed] = rest.into();
        }
        let position = |name: &str| {
            parameters
                .iter()
                .position(|parameter| parameter.is_named(name))
                .expect("the names have been checked")
        };
        for ((name, _), value) in names.iter().zip(named) {
            registers[position(name)] = value;
        }
        for loan in self.loans.iter_mut().rev().take(call.given.in_out().len()) {
            if let Some(index) = loan.slot.checked_sub(call.base + unnamed) {
                loan.slot = call.base + position(&names[index].0);
            }
        }
    }
}
