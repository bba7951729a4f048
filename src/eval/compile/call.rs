//! Compiles calls.

use super::effects::Effects;
use super::{Compiler, UNPATCHED, append};
use crate::eval::builtin::{Builtin, Intrinsic};
use crate::eval::bytecode::{CallSite, Kind, Op, Operand, Register};
use crate::eval::resolve::{Lending, Symbol};
use crate::eval::site::Site;
use crate::source::Span;
use crate::syntax::ast::{Argument, Link, Name};
use crate::value::Value;

/// A variable, and the path into it.
type Place<'e> = (&'e Name, &'e [Link]);

/// What stands before a dot.
#[derive(Clone, Copy)]
pub(super) struct Receiver<'e> {
    /// It is missing only if the place is certain to be lent. A temporary is in the call's first register.
    pub value: Option<Operand>,
    pub span: Span,
    /// If the function may want it with `&`.
    pub place: Option<Place<'e>>,
}

impl Compiler<'_> {
    /// The built-in that a called name can only mean.
    pub(super) fn builtin_called(&self, name: &Name) -> Option<(u32, &'static Builtin)> {
        let &[Symbol::Builtin(index)] = &self.resolution.callees[&name.span.start][..] else { return None };
        Some((index, self.library.builtins[index as usize]))
    }

    pub(super) fn lending(&self, method: &Name) -> Option<Lending> {
        self.resolution.receivers.get(&method.span.start).copied()
    }

    /// Calls a name, and leaves the result in `first`.
    pub(super) fn call_name(
        &mut self,
        first: Register,
        name: &Name,
        mut receiver: Option<Receiver<'_>>,
        arguments: &[Argument],
        whole: Span,
    ) {
        let site = self.site(whole, name.span, receiver.map(|receiver| receiver.span), arguments);
        if let Some((index, builtin)) = self.builtin_called(name) {
            let receiver = receiver.and_then(|receiver| Some((receiver.value?, receiver.span)));
            let op = self.intrinsic(first, builtin, receiver, arguments).unwrap_or_else(|| {
                self.push_arguments(receiver, arguments);
                self.vacate_for(whole);
                Op::CallBuiltin { to: first }
            });
            return self.emit_call(op, site, first, Some(index));
        }
        self.free_above(first);
        let may_lend = receiver.is_some_and(|receiver| receiver.place.and(receiver.value).is_some());
        if let Some(Receiver { value, span, .. }) = &mut receiver {
            let to = self.allocate();
            // A variable that may be lent is read only once it is known not to be, so that the read can be a move.
            if let Some(value) = value
                && (!may_lend
                    || value.kind != Kind::Variable
                    || self.may_change(*value, self.effects_of_arguments(arguments)))
            {
                self.transfer(to, std::mem::replace(value, Operand::temporary(to)), *span);
            }
        }
        let callees = &self.resolution.callees[&name.span.start];
        let may_change = callees.iter().any(|&callee| self.is_changed(callee))
            && self.effects_of_arguments(arguments) != Effects::None;
        let callee = match callees[..] {
            [only]
                if let Ok(variable) = self.storage(only)
                    && !may_change
                    && !may_lend =>
            {
                variable
            }
            _ => self.first_function(first, callees, name.span),
        };
        self.call(first, callee, receiver, arguments, site);
    }

    /// Computes the arguments after any receiver, calls a function, and leaves the result in `first`.
    pub(super) fn call(
        &mut self,
        first: Register,
        callee: Operand,
        receiver: Option<Receiver<'_>>,
        arguments: &[Argument],
        mut site: Site,
    ) {
        let (whole, mut places) = (site.place.span, Vec::new());
        for argument in arguments {
            match argument.value.as_place().filter(|_| argument.is_in_out) {
                Some(place) => places.push((self.allocate(), place, argument.value.span)),
                None => drop(self.push(&argument.value)),
            }
        }
        match receiver {
            Some(Receiver { place: Some(place), value: None, span }) => {
                places.insert(0, (first + 1, place, span));
                site.in_out.insert(0, 0);
            }
            Some(Receiver { place: Some(_), .. }) => site.may_lend_receiver = true,
            _ => {}
        }
        let lends = site.may_lend_receiver || !places.is_empty();
        self.lend(first, receiver.filter(|_| site.may_lend_receiver), &places);
        self.vacate_for(whole);
        self.emit_call(Op::Call { callee, first, arity: site.arity() }, site, first + 1, None);
        if lends {
            self.emit(Op::Restore { first }, whole);
        }
    }

    /// Moves places into the registers of their arguments, once all of their keys have been computed.
    fn lend(
        &mut self,
        first: Register,
        optional: Option<Receiver<'_>>,
        places: &[(Register, Place<'_>, Span)],
    ) {
        let effects = if places.len() > 1 || optional.is_some() { Effects::Assigns } else { Effects::None };
        let paths: Vec<_> =
            places.iter().map(|&(_, (name, links), _)| self.path(name, links, effects)).collect();
        if let Some(Receiver { place: Some((name, links)), value: Some(value), span }) = optional {
            let skip = self.emit(Op::JumpIfByValue { register: first, target: UNPATCHED }, span);
            let path = self.path(name, links, Effects::None);
            let path = append(&mut self.code.paths, path);
            self.emit(Op::Lend { to: first + 1, path }, span);
            let lent = (!value.is_temporary()).then(|| self.emit(Op::Jump { target: UNPATCHED }, span));
            self.patch_jumps([skip]);
            self.transfer(first + 1, value, span);
            self.patch_jumps(lent);
        }
        for (&(to, _, span), path) in places.iter().zip(paths) {
            let path = append(&mut self.code.paths, path);
            self.emit(Op::Lend { to, path }, span);
        }
    }

    pub(super) fn is_changed(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Global(slot) => self.globals.slots[slot as usize].changed,
            Symbol::Local(local) => self.resolution.locals[local as usize].changed,
            Symbol::Builtin(_) => false,
        }
    }

    /// Reads the first of some variables that holds a function, or else the last.
    fn first_function(&mut self, register: Register, callees: &[Symbol], span: Span) -> Operand {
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
        builtin: &Builtin,
        receiver: Option<(Operand, Span)>,
        arguments: &[Argument],
    ) -> Option<Op> {
        let intrinsic = builtin.intrinsic.filter(|_| are_plain(arguments))?;
        let count = arguments.len() + usize::from(receiver.is_some());
        Some(match (intrinsic, count) {
            (Intrinsic::Length, 1) => Op::Length { to, from: self.operands(receiver, arguments, true)[0] },
            (Intrinsic::Get, 2 | 3) => {
                let operands = self.operands(receiver, arguments, true);
                let default = operands.get(2).copied().unwrap_or_else(|| self.constant(Value::None));
                Op::Get { to, map: operands[0], key: operands[1], default }
            }
            (Intrinsic::Unary(shortcut), 1) => {
                Op::Unary { to, from: self.operands(receiver, arguments, false)[0], shortcut }
            }
            (Intrinsic::Pair(shortcut) | Intrinsic::Fold(shortcut), 2) => {
                let operands = self.operands(receiver, arguments, false);
                Op::Pair { to, left: operands[0], right: operands[1], shortcut }
            }
            (Intrinsic::Fold(shortcut), 3..) => {
                self.push_arguments(receiver, arguments);
                Op::Fold { to, first: to, count: count as u32, shortcut }
            }
            _ => return None,
        })
    }

    /// A simple operand for each argument. The first may be of any kind, if it is a `container`.
    fn operands(
        &mut self,
        receiver: Option<(Operand, Span)>,
        arguments: &[Argument],
        container: bool,
    ) -> Vec<Operand> {
        let ((first, span), rest) = match receiver {
            Some(receiver) => (receiver, arguments),
            None => ((self.any_operand(&arguments[0].value), arguments[0].value.span), &arguments[1..]),
        };
        let first = if container { first } else { self.simple(first, span) };
        let mut operands = vec![self.protect(first, self.effects_of_arguments(rest), span)];
        for (index, Argument { value, .. }) in rest.iter().enumerate() {
            let operand = self.operand(value);
            operands.push(self.protect(operand, self.effects_of_arguments(&rest[index + 1..]), value.span));
        }
        operands
    }

    /// Puts the arguments of a built-in in the next registers.
    pub(super) fn push_arguments(&mut self, receiver: Option<(Operand, Span)>, arguments: &[Argument]) {
        receiver.map(|(value, span)| self.push_operand(value, span));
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
        self.emit_with_call(op, spans, call);
    }
}

/// Whether no argument has a name or a `&`.
pub(super) fn are_plain(arguments: &[Argument]) -> bool {
    arguments.iter().all(|argument| argument.name.is_none() && !argument.is_in_out)
}
