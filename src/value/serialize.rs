//! Copies values from one thread to another, since their reference counts are not atomic.
//!
//! A message is a flat list of nodes. What values share, they still share when they are deserialized.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use gardner_base::Budget;
use gardner_life::{Pattern, Rule};
use gardner_picture::Figure;

use super::keys::Keys;
use super::{
    Allocation, Arrangement, BoardValue, Callable, Function, LazyList, List, Map, Range, Set, Shape, Target,
    Text, TimelineValue, Upvalues, Value,
};
use crate::source::Location;

const STACK_MARGIN: usize = 64 << 10;
const STACK_SEGMENT: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Message(Vec<Node>);

/// A value in a message.
#[derive(Clone, Copy)]
pub(crate) enum Serialized {
    None,
    Unset,
    Bool(bool),
    Int(i64),
    Float(f64),
    Node(usize),
}

enum Node {
    Big(IBig),
    Text(String),
    WrittenText(Location),
    List(Vec<Serialized>),
    Lazy(Arrangement, Vec<Serialized>, UBig),
    /// A set, or the keys of maps.
    Keys(Vec<Serialized>, Shape),
    Map(Serialized, Vec<Serialized>),
    Range(Box<Range>),
    Function(Option<Arc<str>>, Target, Vec<Serialized>),
    Shared(Serialized),
    Board(Box<BoardValue>),
    Timeline(Box<TimelineValue>),
    Rule(Rule),
    Pattern(Pattern),
    Figure(Box<Figure>),
}

/// Fills a message. The values must stay alive until it is full, since they are known by address.
pub(crate) struct Serializer<'a> {
    pub message: Message,
    /// What each function that has been serialized runs.
    pub targets: Vec<Target>,
    known: HashMap<usize, usize>,
    budget: &'a Budget,
}

impl<'a> Serializer<'a> {
    pub fn new(budget: &'a Budget) -> Serializer<'a> {
        Serializer { message: Message::default(), targets: Vec::new(), known: HashMap::default(), budget }
    }

    /// Gives `None` once the budget has run out.
    pub fn serialize(&mut self, value: &Value) -> Option<Serialized> {
        Some(match *value {
            Value::None => Serialized::None,
            Value::Unset => Serialized::Unset,
            Value::False | Value::True => Serialized::Bool(matches!(value, Value::True)),
            Value::Int(number) => Serialized::Int(number),
            Value::Float(number) => Serialized::Float(number.get()),
            _ => self.add(value.allocation(), |this| this.node(value))?,
        })
    }

    pub fn serialize_all<'v>(
        &mut self,
        values: impl IntoIterator<Item = &'v Value>,
    ) -> Option<Vec<Serialized>> {
        values.into_iter().map(|value| self.serialize(value)).collect()
    }

    fn add(
        &mut self,
        at: Option<Allocation>,
        node: impl FnOnce(&mut Self) -> Option<Node>,
    ) -> Option<Serialized> {
        self.budget.check().ok()?;
        let new = self.message.0.len();
        let shared = at.filter(|allocation| allocation.holders > 1);
        let index = shared.map_or(new, |allocation| *self.known.entry(allocation.address).or_insert(new));
        if index == new {
            self.message.0.push(Node::Shared(Serialized::None));
            self.message.0[index] = stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, || node(self))?;
        }
        Some(Serialized::Node(index))
    }

    fn keys(&mut self, keys: &Keys) -> Option<Node> {
        // Without its holes, a copy has another shape.
        let has_holes = keys.from(0).last().is_some_and(|(last, _)| last >= keys.len());
        Some(Node::Keys(
            self.serialize_all(keys.from(0).map(|(_, key)| key))?,
            if has_holes { Shape::NONE } else { keys.shape.get() },
        ))
    }

    fn node(&mut self, value: &Value) -> Option<Node> {
        Some(match value {
            Value::Big(number) => Node::Big(IBig::clone(number)),
            Value::Text(text) if let Some(place) = text.written() => Node::WrittenText(place.clone()),
            Value::Text(text) => Node::Text(text.as_str().to_owned()),
            Value::List(list) => Node::List(self.serialize_all(list.iter())?),
            Value::Lazy(lazy) => {
                Node::Lazy(lazy.kind, self.serialize_all(&lazy.sources)?, lazy.length.clone())
            }
            Value::Set(set) => self.keys(&set.0)?,
            Value::Map(map) => {
                let keys =
                    self.add(Some(Allocation::at(map.keys().count())), |this| this.keys(map.keys()))?;
                Node::Map(keys, self.serialize_all(map.iter().map(|(_, value)| value))?)
            }
            Value::Range(range) => Node::Range(Box::new(Range::clone(range))),
            Value::Function(function) => {
                self.targets.push(function.target);
                Node::Function(
                    function.name.clone(),
                    function.target,
                    self.serialize_all(function.captures())?,
                )
            }
            Value::Shared(upvalue) => Node::Shared(self.serialize(&upvalue.value.borrow())?),
            Value::Board(board) => Node::Board(Box::new(BoardValue::clone(board))),
            Value::Timeline(timeline) => Node::Timeline(Box::new(TimelineValue::clone(timeline))),
            Value::Rule(rule) => Node::Rule(rule.clone()),
            Value::Pattern(pattern) => Node::Pattern(pattern.clone()),
            Value::Figure(figure) => Node::Figure(Box::new(Figure::clone(figure))),
            _ => unreachable!("a plain value needs no node"),
        })
    }
}

/// Takes values out of a message, making each node only once.
pub(crate) struct Deserializer<'a> {
    message: &'a Message,
    made: Vec<Value>,
    /// Upvalues that have been made and are still empty. Filling them last is what unties cycles.
    empty: Vec<(usize, Serialized)>,
    budget: &'a Budget,
}

impl<'a> Deserializer<'a> {
    pub fn new(message: &'a Message, budget: &'a Budget) -> Deserializer<'a> {
        Deserializer { message, made: vec![Value::Unset; message.0.len()], empty: Vec::new(), budget }
    }

    /// Gives `None` once the budget has run out.
    pub fn deserialize(&mut self, serialized: Serialized, upvalues: &mut Upvalues) -> Option<Value> {
        let value = self.value(serialized, upvalues)?;
        while let Some((index, content)) = self.empty.pop() {
            let content = self.value(content, upvalues)?;
            if let Value::Shared(upvalue) = &self.made[index] {
                upvalue.value.replace(content);
            }
        }
        Some(value)
    }

    pub fn deserialize_all(
        &mut self,
        serialized: &[Serialized],
        upvalues: &mut Upvalues,
    ) -> Option<Vec<Value>> {
        serialized.iter().map(|&serialized| self.deserialize(serialized, upvalues)).collect()
    }

    fn value(&mut self, serialized: Serialized, upvalues: &mut Upvalues) -> Option<Value> {
        Some(match serialized {
            Serialized::None => Value::None,
            Serialized::Unset => Value::Unset,
            Serialized::Bool(truth) => truth.into(),
            Serialized::Int(number) => number.into(),
            Serialized::Float(number) => number.into(),
            Serialized::Node(index) => {
                if matches!(self.made[index], Value::Unset) {
                    self.budget.check().ok()?;
                    self.made[index] =
                        stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, || self.make(index, upvalues))?;
                }
                self.made[index].clone()
            }
        })
    }

    fn make(&mut self, index: usize, upvalues: &mut Upvalues) -> Option<Value> {
        let (message, budget) = (self.message, self.budget);
        let mut all = |items: &[Serialized]| {
            items.iter().map(|&item| self.value(item, upvalues)).collect::<Option<Vec<_>>>()
        };
        Some(match &message.0[index] {
            Node::Big(number) => number.clone().into(),
            Node::Text(text) => text.as_str().into(),
            Node::WrittenText(place) => Text::from(place.clone()).into(),
            Node::List(items) => List::from(all(items)?).into(),
            Node::Lazy(kind, sources, length) => LazyList::new(*kind, all(sources)?, length.clone()).into(),
            Node::Keys(keys, shape) => {
                let set = Set::of(&all(keys)?, budget).ok()?;
                set.0.shape.set(*shape);
                set.into()
            }
            Node::Map(keys, values) => {
                let Some(Value::Set(keys)) = all(&[*keys])?.pop() else {
                    unreachable!("keys deserialize as a set")
                };
                Map::from_parts(keys.0, all(values)?).into()
            }
            Node::Range(range) => Range::clone(range).into(),
            Node::Function(name, target, captures) => {
                Function::new(Callable::new(name.clone(), *target), &mut all(captures)?).into()
            }
            Node::Shared(content) => {
                self.empty.push((index, *content));
                upvalues.share(Value::None)
            }
            Node::Board(board) => BoardValue::clone(board).into(),
            Node::Timeline(timeline) => TimelineValue::clone(timeline).into(),
            Node::Rule(rule) => rule.clone().into(),
            Node::Pattern(pattern) => pattern.clone().into(),
            Node::Figure(figure) => Figure::clone(figure).into(),
        })
    }
}
