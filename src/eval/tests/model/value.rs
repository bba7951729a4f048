//! The model's values. They are copied whole, and every integer is a big one.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid, UnsignedAbs};
use gardner_base::Budget;

use crate::syntax::ast::{Arithmetic, Comparison, Function};
use crate::value as real;

/// A loop that doubles a value would otherwise never end.
const LARGEST: usize = 2000;

#[derive(Clone)]
pub(super) enum Value<'a> {
    None,
    Bool(bool),
    Int(IBig),
    Float(f64),
    Text(String),
    List(Vec<Value<'a>>),
    Set(Vec<Value<'a>>),
    Map(Vec<(Value<'a>, Value<'a>)>),
    Function(Rc<Closure<'a>>),
    /// In a variable while a function has it as a `&` parameter.
    Lent,
}

pub(super) type Variable<'a> = Rc<RefCell<Value<'a>>>;

/// The variables in scope, innermost last.
pub(super) type Scope<'a> = Vec<(&'a str, Variable<'a>)>;

pub(super) struct Closure<'a> {
    pub function: &'a Function,
    pub scope: Scope<'a>,
}

/// Why evaluation left an expression early.
pub(super) enum Stop<'a> {
    Error,
    Break,
    Continue,
    Return(Value<'a>),
    /// The program does something that the model has no answer for, so it is skipped.
    NotModelled,
}

pub(super) type Result<'a, T = Value<'a>> = std::result::Result<T, Stop<'a>>;

impl<'a> Value<'a> {
    pub fn truth(&self) -> Result<'a, bool> {
        if let Value::Bool(truth) = self { Ok(*truth) } else { Err(Stop::Error) }
    }

    pub fn integer(&self) -> Result<'a, IBig> {
        match self {
            Value::Int(number) => Ok(number.clone()),
            Value::Float(_) => Err(Stop::NotModelled),
            _ => Err(Stop::Error),
        }
    }

    pub fn float(&self) -> Result<'a, f64> {
        match self {
            Value::Int(number) => {
                Some(number.to_f64().value()).filter(|n| n.is_finite()).ok_or(Stop::NotModelled)
            }
            Value::Float(number) => Ok(*number),
            _ => Err(Stop::Error),
        }
    }

    pub fn items(&self) -> Result<'a, Vec<Value<'a>>> {
        Ok(match self {
            Value::List(items) | Value::Set(items) => items.clone(),
            Value::Text(text) => text.chars().map(|c| Value::Text(c.into())).collect(),
            Value::Map(entries) => {
                entries.iter().map(|(k, v)| Value::List(vec![k.clone(), v.clone()])).collect()
            }
            _ => return Err(Stop::Error),
        })
    }

    /// Gives the value back, unless it has grown out of bounds.
    pub fn bounded(self) -> Result<'a> {
        if self.size() > LARGEST { Err(Stop::NotModelled) } else { Ok(self) }
    }

    fn size(&self) -> usize {
        match self {
            Value::Int(number) => 1 + number.bit_len() / 8,
            Value::Text(text) => 1 + text.len(),
            Value::List(items) | Value::Set(items) => 20 + items.iter().map(Value::size).sum::<usize>(),
            Value::Map(entries) => 20 + entries.iter().map(|(k, v)| k.size() + v.size()).sum::<usize>(),
            _ => 1,
        }
    }

    /// Printing is not under test, so it is left to the real values.
    pub fn printed(&self) -> String {
        self.to_real().to_text(&Budget::default()).unwrap()
    }

    fn to_real(&self) -> real::Value {
        let budget = Budget::default();
        let all = |items: &[Value]| items.iter().map(Value::to_real).collect::<Vec<_>>();
        match self {
            Value::None => real::Value::None,
            Value::Bool(truth) => (*truth).into(),
            Value::Int(number) => number.clone().into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => all(items).into(),
            Value::Set(items) => real::Set::of(&all(items), &budget).unwrap().into(),
            Value::Map(entries) => {
                let mut map = real::Map::default();
                entries.iter().for_each(|(k, v)| map.insert(k.to_real(), v.to_real(), &budget).unwrap());
                map.into()
            }
            Value::Function(_) | Value::Lent => unreachable!("the programs keep functions apart from data"),
        }
    }

    /// Where an index leads in a sequence of this length.
    pub fn position(&self, length: usize) -> Result<'a, usize> {
        let index = self.integer()?;
        let index = if index < IBig::ZERO { index + length } else { index };
        usize::try_from(index).ok().filter(|&at| at < length).ok_or(Stop::Error)
    }

    pub fn index(&self, key: &Value<'a>) -> Result<'a> {
        match self {
            Value::Text(_) => Value::List(self.items()?).index(key),
            _ => self.clone().part(key).cloned(),
        }
    }

    pub fn part(&mut self, key: &Value<'a>) -> Result<'a, &mut Value<'a>> {
        match self {
            Value::List(items) => key.position(items.len()).map(|at| &mut items[at]),
            Value::Map(entries) => {
                entries.iter_mut().find(|(k, _)| k == key).map(|(_, v)| v).ok_or(Stop::Error)
            }
            _ => Err(Stop::Error),
        }
    }

    pub fn store(&mut self, key: &Value<'a>, value: Value<'a>) -> Result<'a, ()> {
        match self {
            Value::Map(entries) if entries.iter().all(|(k, _)| k != key) => {
                entries.push((key.clone(), value))
            }
            _ => *self.part(key)? = value,
        }
        Ok(())
    }

    pub fn operate(&self, operator: Arithmetic, right: &Value<'a>) -> Result<'a> {
        use Arithmetic::{Add, And, Multiply, Or, Subtract};
        let only = |items: &[Value<'a>], others: &[Value<'a>], is_in: bool| -> Vec<Value<'a>> {
            items.iter().filter(|item| others.contains(item) == is_in).cloned().collect()
        };
        let result = match (self, operator, right) {
            (Value::Int(a), _, Value::Int(b)) => Value::Int(integers(a, operator, b)?),
            (Value::Text(a), Add, Value::Text(b)) => Value::Text(format!("{a}{b}")),
            (Value::List(a), Add, Value::List(b)) => Value::List([&a[..], b].concat()),
            (Value::Set(a), Or, Value::Set(b)) => Value::Set([a.clone(), only(b, a, false)].concat()),
            (Value::Set(a), And | Subtract, Value::Set(b)) => Value::Set(only(a, b, operator == And)),
            _ => {
                let result = match (self.float()?, operator, right.float()?) {
                    (a, Add, b) => a + b,
                    (a, Subtract, b) => a - b,
                    (a, Multiply, b) => a * b,
                    (a, Arithmetic::Divide, b) => a / b,
                    _ => return Err(Stop::NotModelled),
                };
                Value::Float(Some(result).filter(|result| result.is_finite()).ok_or(Stop::Error)?)
            }
        };
        result.bounded()
    }

    pub fn compare(&self, comparison: Comparison, right: &Value<'a>) -> Result<'a, bool> {
        Ok(match comparison {
            Comparison::Equal => self == right,
            Comparison::NotEqual => self != right,
            Comparison::Less => self.order(right)?.is_lt(),
            Comparison::LessOrEqual => self.order(right)?.is_le(),
            Comparison::Greater => self.order(right)?.is_gt(),
            Comparison::GreaterOrEqual => self.order(right)?.is_ge(),
            Comparison::NotIn => !self.compare(Comparison::In, right)?,
            Comparison::In => match (self, right) {
                (Value::Text(part), Value::Text(text)) => text.contains(part),
                (_, Value::Map(entries)) => entries.iter().any(|(key, _)| key == self),
                (_, Value::List(items) | Value::Set(items)) => items.contains(self),
                _ => return Err(Stop::Error),
            },
        })
    }

    pub fn order(&self, right: &Value<'a>) -> Result<'a, Ordering> {
        Ok(match (self, right) {
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            (Value::Float(a), Value::Float(b)) => a.partial_cmp(b).unwrap(),
            (Value::Int(a), Value::Float(b)) => {
                a.cmp(&IBig::try_from(b.floor()).unwrap()).then(b.floor().total_cmp(b))
            }
            (Value::Float(_), Value::Int(_)) => right.order(self)?.reverse(),
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => match a.iter().zip(b).find(|(a, b)| a != b) {
                Some((a, b)) => a.order(b)?,
                None => a.len().cmp(&b.len()),
            },
            _ => return Err(Stop::Error),
        })
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::None, Value::None) => true,
            (Value::Set(a), Value::Set(b)) => a.len() == b.len() && a.iter().all(|item| b.contains(item)),
            (Value::Map(a), Value::Map(b)) => a.len() == b.len() && a.iter().all(|entry| b.contains(entry)),
            _ => self.order(other).is_ok_and(Ordering::is_eq),
        }
    }
}

fn integers<'a>(a: &IBig, operator: Arithmetic, b: &IBig) -> Result<'a, IBig> {
    let floor = || if *b < IBig::ZERO { (-a).div_euclid(-b) } else { a.div_euclid(b) };
    let small = || u8::try_from(b.unsigned_abs()).map(usize::from).map_err(|_| Stop::NotModelled);
    Ok(match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::FloorDivide | Arithmetic::Remainder if b.is_zero() => return Err(Stop::Error),
        Arithmetic::FloorDivide => floor(),
        Arithmetic::Remainder => a - floor() * b,
        Arithmetic::And => a & b,
        Arithmetic::Or => a | b,
        Arithmetic::ShiftLeft | Arithmetic::ShiftRight if *b < IBig::ZERO => return Err(Stop::Error),
        Arithmetic::ShiftLeft => a << small()?,
        Arithmetic::ShiftRight => a >> small()?,
        Arithmetic::Power if *b >= IBig::ZERO => a.pow(small()?),
        Arithmetic::Power | Arithmetic::Divide => return Err(Stop::NotModelled),
    })
}
