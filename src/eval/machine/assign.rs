//! Changes a variable or a part of one, in place: every case, and every error.

use std::mem;

use gardner_base::Code;

use super::blame::blame_operands;

use super::{Context, Position};
use crate::eval::bytecode::{Operand, Path, Step};
use crate::source::{Diagnostic, Result};
use crate::syntax::ast::Arithmetic;
use crate::value::Value;

impl<'a> Context<'a> {
    pub(super) fn assign(&mut self, at: Position, value: Operand) -> Result<()> {
        let (path, value) = (self.path(at), self.take(at, value));
        let Some(last) = path.steps.len().checked_sub(1) else {
            return self.with_part(at, 0, |_, variable| {
                variable.set(value);
                Ok(())
            });
        };
        self.with_part(at, last, |this, container| {
            let key = this.key(at, path.steps[last]);
            let assigned = container.assign(&key, value, &this.budget);
            assigned.map_err(|error| this.blame_step(error, at, path, last, [container, &key]))
        })
    }

    pub(super) fn modify(&mut self, at: Position, operator: Arithmetic, right: Operand) -> Result<()> {
        let right = self.take(at, right);
        self.with_part(at, self.path(at).steps.len(), |this, part| {
            let applied = part.apply(operator, &right, &this.budget);
            applied.map_err(|error| blame_operands(error, this.places(at), part, &right))
        })
    }

    /// Calls a built-in on a place. The other arguments are in their registers.
    pub(super) fn change(&mut self, at: Position) -> Result<Value> {
        let (site, call) = self.written_call(at);
        self.with_part(at, self.path(at).steps.len(), |this, part| {
            mem::swap(part, &mut this.stack[call.base]);
            let result = this.call_builtin_at(site, &call);
            mem::swap(part, &mut this.stack[call.base]);
            result
        })
    }

    pub(super) fn path(&self, at: Position) -> &'a Path {
        self.chunk(at).code.path_at(at.address).expect("only an op with a path asks for it")
    }

    pub(super) fn key(&mut self, at: Position, step: Step) -> Value {
        match step {
            Step::Key(key) => self.take(at, key),
            Step::Field(field) => self.chunk(at).fields[field as usize].name.clone().into(),
        }
    }

    /// Works on the part of a variable that the first steps of the op's path lead to. The variable is out
    /// of its storage meanwhile, which is safe since no script runs, and is put back whatever happens.
    #[inline]
    fn with_part<T>(
        &mut self,
        at: Position,
        steps: usize,
        work: impl FnOnce(&mut Self, &mut Value) -> Result<T>,
    ) -> Result<T> {
        let path = self.path(at);
        let mut variable = self.take_variable(at, path, Value::None)?;
        let result = self.descend(at, path, steps, &mut variable).and_then(|part| work(self, part));
        self.frame(at)
            .registers()
            .split(&path.root, None)
            .into_iter()
            .for_each(|(root, _)| mem::swap(root, &mut variable));
        result
    }

    /// Takes the value of a path's variable, if it may be changed, and leaves another there.
    #[inline]
    pub(super) fn take_variable(&mut self, at: Position, path: &Path, stand_in: Value) -> Result<Value> {
        let frozen = self.frozen;
        match self.frame(at).registers().split(&path.root, frozen) {
            Some((Value::Unset, _)) => {
                Err(self.unset_variable(at, path.root, self.whole(at).source.at(path.spans[0])))
            }
            Some((variable, _)) => Ok(mem::replace(variable, stand_in)),
            None => Err(self.captured_in_parallel(at, path)),
        }
    }

    #[inline]
    fn descend<'v>(
        &mut self,
        at: Position,
        path: &Path,
        steps: usize,
        mut part: &'v mut Value,
    ) -> Result<&'v mut Value> {
        for step in 0..steps {
            let key = self.key(at, path.steps[step]);
            let position = part.locate_part(&key, &self.budget);
            let position = position.map_err(|error| self.blame_step(error, at, path, step, [part, &key]))?;
            part = part.part_mut(position);
        }
        Ok(part)
    }

    #[cold]
    fn captured_in_parallel(&self, at: Position, path: &Path) -> Diagnostic {
        let name = self.whole(at).source.at(path.spans[0]);
        Diagnostic::new(
            Code::ParallelChange,
            format!("`{}` cannot be changed inside `parallel_map`", name.text()),
        )
        .label(name, "this belongs to the code outside")
        .help("return a value for each item, and combine the results afterwards; or use `map`")
    }
}
