//! Compiles calls.

use super::effects::Effects;
use super::{Compiler, UNPATCHED, append};
use crate::eval::builtin::Builtin;
use crate::eval::bytecode::{CallSite, INTRINSICS, Intrinsic, Op, Operand, Register, Storage};
use crate::eval::resolve::Symbol;
use crate::eval::site::Site;
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, ExprKind, Name};
use crate::value::Value;

/// The value before a dot, and where it is written.
type Receiver = Option<(Operand, Span)>;

impl Compiler<'_> {
    /// The built-in that a called name can only mean.
    pub(super) fn builtin_called(&self, name: &Name) -> Option<(u32, &'static Builtin)> {
        let &[Symbol::Builtin(index)] = &self.resolution.callees[&name.span.start][..] else { return None };
        Some((index, self.library.builtins[index as usize]))
    }

    /// Calls a name, and leaves the result in `first`. A receiver that is a temporary is there too.
    pub(super) fn call_name(
        &mut self,
        first: Register,
        name: &Name,
        receiver: Receiver,
        arguments: &[Argument],
        whole: Span,
    ) {
        let site = self.site(whole, name.span, receiver.map(|(_, span)| span), arguments);
        if let Some((index, builtin)) = self.builtin_called(name) {
            let op = self.intrinsic(first, builtin.name, receiver, arguments).unwrap_or_else(|| {
                receiver.map(|(value, span)| self.push_operand(value, span));
                self.push_arguments(arguments);
                Op::CallBuiltin { to: first }
            });
            return self.emit_call(op, site, first, Some(index));
        }
        let receiver = receiver.map(|(value, span)| self.push_operand(value, span));
        let callees = &self.resolution.callees[&name.span.start];
        let may_change = callees.iter().any(|&callee| self.is_changed(callee))
            && self.effects_of_all(arguments.iter().map(|argument| &argument.value)) != Effects::None;
        if may_change {
            let callee = self.first_function(callees, name.span);
            if let Some(receiver) = receiver {
                let to = self.allocate();
                self.transfer(to, receiver, whole);
            }
            return self.call_after(first, callee, callee.register + 1, arguments, site);
        }
        self.push_arguments(arguments);
        let callee = match callees[..] {
            [only] if let Ok(Storage::Register(register)) = self.storage(only) => Operand::variable(register),
            [only] if let Ok(Storage::Global(global)) = self.storage(only) => Operand::global(global),
            _ => self.first_function(callees, name.span),
        };
        self.call(callee, first, site);
    }

    /// Calls a function that has been computed below its arguments, and moves the result down.
    pub(super) fn call_after(
        &mut self,
        to: Register,
        callee: Operand,
        first: Register,
        arguments: &[Argument],
        site: Site,
    ) {
        let whole = site.place.span;
        self.push_arguments(arguments);
        self.call(callee, first, site);
        self.free_above(first);
        self.transfer(to, Operand::temporary(first), whole);
    }

    fn call(&mut self, callee: Operand, first: Register, site: Site) {
        let count = if site.names.is_empty() { site.arguments.len() as u32 } else { u32::MAX };
        self.emit_call(Op::Call { callee, first, count }, site, first, None);
    }

    pub(super) fn is_changed(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Global(slot) => self.globals.slots[slot as usize].changed,
            Symbol::Local(local) => self.resolution.locals[local as usize].changed,
            Symbol::Builtin(_) => false,
        }
    }

    /// The first of some variables that holds a function, or else the last.
    fn first_function(&mut self, callees: &[Symbol], span: Span) -> Operand {
        let register = self.allocate();
        let (&last, others) = callees.split_last().expect("an unknown name is an error before this");
        let mut found = Vec::new();
        for &callee in others {
            self.read(register, callee, false, span);
            found.push(self.emit(Op::JumpIfFunction { register, target: UNPATCHED }, span));
        }
        self.read(register, last, true, span);
        self.patch_jumps(found);
        Operand::temporary(register)
    }

    /// If a built-in has an op of its own for this call, computes the arguments and gives that op.
    fn intrinsic(
        &mut self,
        to: Register,
        name: &str,
        receiver: Receiver,
        arguments: &[Argument],
    ) -> Option<Op> {
        let values: Vec<&Expr> =
            arguments.iter().filter(|it| it.name.is_none()).map(|it| &it.value).collect();
        let count = Some(values.len() + usize::from(receiver.is_some()))
            .filter(|_| values.len() == arguments.len())?;
        if name == "get" && (2..=3).contains(&count) {
            let (values, default) = values.split_at(values.len() + 2 - count);
            let default = match default {
                [] => Value::None,
                [Expr { kind: ExprKind::List(items), .. }] if items.is_empty() => Vec::<Value>::new().into(),
                _ => self.constant_value(default[0])?,
            };
            let [map, key] = self.operand_pair(receiver, values);
            // The default's register is above any operand's, and the result is moved down afterwards.
            let default = self.push_constant(default, values[0].span);
            return Some(Op::Get { default, map, key });
        }
        let &(_, takes, which) = INTRINSICS.iter().find(|(known, ..)| *known == name)?;
        if matches!(which, Intrinsic::Min | Intrinsic::Max) && count > takes {
            receiver.map(|(value, span)| self.push_operand(value, span));
            self.push_arguments(arguments);
            return Some(Op::Extreme { which, to, first: to, count: count as u32 });
        } else if count != takes {
            return None;
        }
        let [left, right] = self.operand_pair(receiver, &values);
        Some(Op::Intrinsic { which, to, left, right })
    }

    /// The operands for one or two arguments. A single one is given twice.
    fn operand_pair(&mut self, receiver: Receiver, values: &[&Expr]) -> [Operand; 2] {
        let ((left, span), rest) = match receiver {
            Some(receiver) => (receiver, values),
            None => ((self.any_operand(values[0]), values[0].span), &values[1..]),
        };
        let Some(right) = rest.first() else { return [left; 2] };
        [self.protect(left, self.effects(right), span), self.any_operand(right)]
    }

    pub(super) fn push_arguments(&mut self, arguments: &[Argument]) {
        self.push_all(arguments.iter().map(|argument| &argument.value));
    }

    pub(super) fn site(
        &self,
        whole: Span,
        callee: Span,
        receiver: Option<Span>,
        arguments: &[Argument],
    ) -> Site {
        let spans = receiver.into_iter().chain(arguments.iter().map(|argument| argument.value.span));
        Site::new(&self.module.source, whole, callee, spans, arguments)
    }

    /// Emits an op that calls something with the arguments from `first` up.
    pub(super) fn emit_call(&mut self, op: Op, site: Site, first: Register, builtin: Option<u32>) {
        let argument = |index: usize| site.arguments.get(index).map_or(site.callee, |argument| argument.span);
        let spans = [site.place.span, if builtin.is_some() { argument(0) } else { site.callee }, argument(1)];
        let parameters = builtin.map(|builtin| self.library.builtins[builtin as usize].parameters);
        let is_bound = parameters.is_some_and(|parameters| site.written().are_in_order(parameters));
        let call = CallSite { site, first, builtin: builtin.unwrap_or(0), is_bound, asserted: None };
        let call = append(&mut self.code.calls, call);
        self.emit_detailed(op, spans, call);
        if let Op::Get { default, .. } = op {
            self.transfer(first, Operand::temporary(default), spans[0]);
        }
    }
}
