//! The common changes to places. Each gives `None`, having changed nothing, for any other case and for any error.
//!
//! The `QUICK` tier takes only what needs no copy, no hashing and no allocation.

use std::mem::ManuallyDrop;

use gardner_base::Budget;

use super::fast_read::{calculate_any, position};
use super::known::{Known, Unknown};
use super::quick;
use super::registers::Registers;
use crate::eval::bytecode::{Kind, Operand, Path, Step};
use crate::syntax::ast::Arithmetic;
use crate::value::{Field, Value};

/// What it takes to follow a path.
pub(super) struct Places<'a> {
    pub paths: &'a [Path],
    pub fields: &'a [Field],
    pub budget: &'a Budget,
    /// See [`super::Context::frozen`].
    pub frozen: Option<u64>,
}

/// A path's variable and its steps.
#[derive(Clone, Copy)]
pub(super) struct Route<'a>(Operand, &'a [Step]);

impl<'a> Places<'a> {
    /// The compiler sees the variable's kind and the number of steps, if they are known.
    #[inline(always)]
    pub fn route<K: Known<Option<Kind>>, N: Known<Option<usize>>>(&self, path: u32) -> Option<Route<'a>> {
        let Path { root, steps, .. } = self.paths.get(path as usize)?;
        Some(Route(root.of_kind::<K>(), steps.get(..N::VALUE.unwrap_or(steps.len()))?))
    }

    /// Empties the keys of a path that has been changed. In the `QUICK` tier they are all integers.
    #[inline(always)]
    pub fn release_keys<const QUICK: bool>(&self, r: &mut Registers<'_>, path: u32) {
        if !QUICK {
            self.paths[path as usize].keys().for_each(|key| r.release(key));
        }
    }

    #[inline(always)]
    pub fn set_index<const QUICK: bool>(
        &self,
        r: &mut Registers<'_>,
        container: &Operand,
        key: &Operand,
        value: &Operand,
    ) -> Option<()> {
        let (container, mut r) = r.split(container, self.frozen)?;
        self.store::<QUICK>(container, &mut r, key, value)
    }

    #[inline(always)]
    fn store<const QUICK: bool>(
        &self,
        container: &mut Value,
        r: &mut Registers<'_>,
        key: &Operand,
        value: &Operand,
    ) -> Option<()> {
        match (container, r.input(key)) {
            (Value::List(list), key) if QUICK => {
                let at = position(key)?;
                match list.unshared_items()?.get_mut(at) {
                    Some(item) => put::<QUICK>(item, r, value)?,
                    None => list.set_packed_item(at, r.input(value))?,
                }
            }
            _ if QUICK => return None,
            (Value::List(list), &Value::Int(index)) => list.set_item(list.position(index)?, r.take(value)),
            (Value::Map(map), key) => map.entry(key, self.budget).ok()?.set(r.take(value)),
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    pub fn assign<const QUICK: bool>(
        &self,
        r: &mut Registers<'_>,
        route: Route<'_>,
        value: &Operand,
    ) -> Option<()> {
        let (container, last, mut r) = self.container::<QUICK>(r, route)?;
        let place = match last {
            Some(Step::Key(key)) => return self.store::<QUICK>(container, &mut r, key, value),
            Some(field) => self.part::<QUICK>(container, &r, field)?,
            None if matches!(container, Value::Unset) => return None,
            None => container,
        };
        put::<QUICK>(place, &mut r, value)
    }

    #[inline(always)]
    pub fn modify<const QUICK: bool>(
        &self,
        r: &mut Registers<'_>,
        route: Route<'_>,
        operator: Arithmetic,
        right: &Operand,
    ) -> Option<()> {
        let (container, last, r) = self.container::<QUICK>(r, route)?;
        if let (Value::List(list), Some(Step::Key(key))) = (&mut *container, last)
            && list.unpacked_items().is_empty()
        {
            let &Value::Int(index) = r.input(key) else { return None };
            let at = if QUICK { position(r.input(key)) } else { list.position(index) }?;
            // Numbers own nothing, and saying so saves the calls that would drop them.
            let old = ManuallyDrop::new(list.packed_item(at)?);
            let new = ManuallyDrop::new(calculate_any::<QUICK>(operator, &old, r.input(right))?);
            if QUICK {
                return list.set_packed_item(at, &new);
            }
            list.set_item(at, ManuallyDrop::into_inner(new));
            return Some(());
        }
        let place = match last {
            Some(step) => self.part::<QUICK>(container, &r, step)?,
            None => container,
        };
        let new = calculate_any::<QUICK>(operator, place, r.input(right))?;
        quick::overwrite::<true>(place, new);
        Some(())
    }

    #[inline(always)]
    pub fn push<const QUICK: bool>(
        &self,
        r: &mut Registers<'_>,
        route: Route<'_>,
        into_set: bool,
        value: &Operand,
    ) -> Option<()> {
        let (place, mut r) = self.walk::<QUICK>(r, route)?;
        match place {
            Value::List(list) if !into_set && QUICK => list.with_room()?.push(r.take(value)),
            _ if QUICK => return None,
            Value::List(list) if !into_set => list.push(&mut r.input(value).clone(), self.budget).ok()?,
            Value::Set(set) if into_set => set.add(r.input(value), self.budget).ok()?,
            _ => return None,
        }
        if !QUICK {
            r.release(value);
        }
        Some(())
    }

    #[inline(always)]
    pub fn pop(&self, mut r: Registers<'_>, path: u32) -> Option<Value> {
        let (Value::List(list), mut r) = self.place(&mut r, path)? else { return None };
        list.pop().inspect(|_| self.release_keys::<false>(&mut r, path))
    }

    /// Empties a place, unless that would copy or unpack what holds it. The keys are left as they are.
    #[inline(never)]
    pub fn vacate(&self, mut r: Registers<'_>, path: u32) -> Option<()> {
        let path = &self.paths[path as usize];
        let (mut place, r) = r.split(&path.root, self.frozen)?;
        for step in &path.steps {
            if place.is_shared() || matches!(place, Value::List(list) if list.unpacked_items().is_empty()) {
                return None;
            }
            place = self.part::<false>(place, &r, step)?;
        }
        place.release();
        Some(())
    }

    /// The place that a path leads to, if it is there. The keys are left as they are.
    #[inline(always)]
    pub fn place<'r>(&self, r: &'r mut Registers<'_>, path: u32) -> Option<(&'r mut Value, Registers<'r>)> {
        self.walk::<false>(r, self.route::<Unknown, Unknown>(path)?)
    }

    /// The same for all but the last step, if there is one.
    #[inline(always)]
    fn container<'r, 's, const QUICK: bool>(
        &self,
        r: &'r mut Registers<'_>,
        Route(root, steps): Route<'s>,
    ) -> Option<(&'r mut Value, Option<&'s Step>, Registers<'r>)> {
        let before = Route(root, &steps[..steps.len().saturating_sub(1)]);
        self.walk::<QUICK>(r, before).map(|(container, r)| (container, steps.last(), r))
    }

    #[inline(always)]
    fn walk<'r, const QUICK: bool>(
        &self,
        r: &'r mut Registers<'_>,
        Route(root, steps): Route<'_>,
    ) -> Option<(&'r mut Value, Registers<'r>)> {
        let (mut place, r) = r.split(&root, self.frozen)?;
        for step in steps {
            place = self.part::<QUICK>(place, &r, step)?;
        }
        Some((place, r))
    }

    #[inline(always)]
    fn part<'v, const QUICK: bool>(
        &self,
        container: &'v mut Value,
        r: &Registers<'_>,
        step: &Step,
    ) -> Option<&'v mut Value> {
        match (container, step) {
            (Value::List(list), Step::Key(key)) => match *r.input(key) {
                ref key if QUICK => list.unshared_items()?.get_mut(position(key)?),
                Value::Int(index) => list.position(index).map(|at| &mut list.items_mut()[at]),
                _ => None,
            },
            (Value::Map(map), &Step::Field(field)) => {
                if !QUICK {
                    map.slots_mut();
                }
                map.cached_mut::<QUICK>(self.fields.get(field as usize)?)
            }
            (Value::Map(map), Step::Key(key)) if !QUICK => {
                map.position(r.input(key), self.budget).ok()?.map(|at| &mut map.slots_mut()[at])
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn put<const QUICK: bool>(place: &mut Value, r: &mut Registers<'_>, value: &Operand) -> Option<()> {
    quick::check_overwrite::<QUICK>(place)?;
    quick::overwrite::<QUICK>(place, r.try_take::<QUICK>(value)?);
    Some(())
}
