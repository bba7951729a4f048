//! The model's places, and the built-ins that change them.

use super::value::{Result, Stop, Value, Variable};

/// A variable, and the keys that lead to a part of it.
pub(super) struct Place<'a> {
    pub variable: Variable<'a>,
    pub keys: Vec<Value<'a>>,
    /// Whether it belongs to the code outside a `parallel_map`.
    pub is_frozen: bool,
}

impl<'a> Place<'a> {
    fn whole(&self) -> Result<'a> {
        Some(self.variable.borrow().clone()).filter(|value| !matches!(value, Value::Lent)).ok_or(Stop::Error)
    }

    pub fn read(&self) -> Result<'a> {
        self.keys.iter().try_fold(&mut self.whole()?, |whole, key| whole.part(key)).cloned()
    }

    pub fn write(&self, value: Value<'a>) -> Result<'a, ()> {
        let mut whole = self.whole()?;
        match self.keys.split_last() {
            _ if self.is_frozen => return Err(Stop::Error),
            Some((last, keys)) => {
                keys.iter().try_fold(&mut whole, |whole, key| whole.part(key))?.store(last, value)?
            }
            None => whole = value,
        }
        self.variable.replace(whole.bounded()?);
        Ok(())
    }

    /// Gives the place's value and the variable's, and marks the variable as lent.
    pub fn lend(&self) -> Result<'a, (Value<'a>, Value<'a>)> {
        let part = self.read()?;
        if self.is_frozen { Err(Stop::Error) } else { Ok((part, self.variable.replace(Value::Lent))) }
    }
}

/// The built-ins that change a place.
pub(super) fn change<'a>(name: &str, changed: &mut Value<'a>, arguments: &[Value<'a>]) -> Result<'a> {
    match (name, changed, arguments) {
        ("push", Value::List(items), [item]) => items.push(item.clone()),
        ("add", Value::Set(items), [item]) if items.contains(item) => {}
        ("add", Value::Set(items), [item]) => items.push(item.clone()),
        ("pop", Value::List(items), []) => return items.pop().ok_or(Stop::Error),
        ("pop", Value::List(items), [index]) => return Ok(items.remove(index.position(items.len())?)),
        ("insert", Value::List(items), [_zero, item]) => items.insert(0, item.clone()),
        ("insert", map @ Value::Map(_), [key, value]) => map.store(key, value.clone())?,
        _ => return Err(Stop::Error),
    }
    Ok(Value::None)
}
