//! Copies values from one thread to another, since their reference counts are not atomic.
//!
//! A parcel is a flat list of nodes. What values share, they still share when they are unpacked.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use gardner_base::Budget;
use gardner_life::{Pattern, Rule};
use gardner_picture::Figure;

use super::keys::Keys;
use super::text::Content;
use super::{
    Allocation, Arrangement, BoardValue, Function, LazyList, List, Map, Range, Set, Shape, Target, Text,
    TimelineValue, Upvalues, Value,
};

const STACK_MARGIN: usize = 64 << 10;
const STACK_SEGMENT: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Parcel(Vec<Node>);

/// A value in a parcel.
#[derive(Clone, Copy)]
pub(crate) enum Packed {
    None,
    Unset,
    Bool(bool),
    Int(i64),
    Float(f64),
    Node(usize),
}

enum Node {
    Big(IBig),
    Text(Content),
    List(Vec<Packed>),
    Lazy(Arrangement, Vec<Packed>, UBig),
    /// A set, or the keys of maps.
    Keys(Vec<Packed>, Option<Shape>),
    Map(Packed, Vec<Packed>),
    Range(Box<Range>),
    Function(Option<Arc<str>>, Target, Vec<Packed>),
    Shared(Packed),
    Board(Box<BoardValue>),
    Timeline(Box<TimelineValue>),
    Rule(Rule),
    Pattern(Pattern),
    Figure(Box<Figure>),
}

/// Fills a parcel. The values must stay alive until it is full, since they are known by address.
pub(crate) struct Packer<'a> {
    pub parcel: Parcel,
    /// What each function that has been packed runs.
    pub targets: Vec<Target>,
    known: HashMap<usize, usize>,
    budget: &'a Budget,
}

impl<'a> Packer<'a> {
    pub fn new(budget: &'a Budget) -> Packer<'a> {
        Packer { parcel: Parcel::default(), targets: Vec::new(), known: HashMap::default(), budget }
    }

    /// Gives `None` once the budget has run out.
    pub fn pack(&mut self, value: &Value) -> Option<Packed> {
        Some(match *value {
            Value::None => Packed::None,
            Value::Unset => Packed::Unset,
            Value::False | Value::True => Packed::Bool(matches!(value, Value::True)),
            Value::Int(number) => Packed::Int(number),
            Value::Float(number) => Packed::Float(number.get()),
            _ => self.add(value.allocation(), |this| this.node(value))?,
        })
    }

    pub fn pack_all<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> Option<Vec<Packed>> {
        values.into_iter().map(|value| self.pack(value)).collect()
    }

    fn add(
        &mut self,
        at: Option<Allocation>,
        node: impl FnOnce(&mut Self) -> Option<Node>,
    ) -> Option<Packed> {
        self.budget.check().ok()?;
        let new = self.parcel.0.len();
        let shared = at.filter(|allocation| allocation.holders > 1);
        let index = shared.map_or(new, |allocation| *self.known.entry(allocation.address).or_insert(new));
        if index == new {
            self.parcel.0.push(Node::Shared(Packed::None));
            self.parcel.0[index] = stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, || node(self))?;
        }
        Some(Packed::Node(index))
    }

    fn keys(&mut self, keys: &Keys) -> Option<Node> {
        // Without its holes, a copy has another shape.
        let has_holes = keys.from(0).last().is_some_and(|(last, _)| last >= keys.len());
        Some(Node::Keys(
            self.pack_all(keys.from(0).map(|(_, key)| key))?,
            keys.shape.get().filter(|_| !has_holes),
        ))
    }

    fn node(&mut self, value: &Value) -> Option<Node> {
        Some(match value {
            Value::Big(number) => Node::Big(IBig::clone(number)),
            Value::Text(text) => Node::Text(text.content().clone()),
            Value::List(list) => Node::List(self.pack_all(list.iter())?),
            Value::Lazy(lazy) => Node::Lazy(lazy.kind, self.pack_all(&lazy.sources)?, lazy.length.clone()),
            Value::Set(set) => self.keys(&set.0)?,
            Value::Map(map) => {
                let keys = self.add(Some(Allocation::of(map.keys())), |this| this.keys(map.keys()))?;
                Node::Map(keys, self.pack_all(map.iter().map(|(_, value)| value))?)
            }
            Value::Range(range) => Node::Range(Box::new(Range::clone(range))),
            Value::Function(function) => {
                self.targets.push(function.target);
                Node::Function(function.name.clone(), function.target, self.pack_all(&function.captures)?)
            }
            Value::Shared(upvalue) => Node::Shared(self.pack(&upvalue.value.borrow())?),
            Value::Board(board) => Node::Board(Box::new(BoardValue::clone(board))),
            Value::Timeline(timeline) => Node::Timeline(Box::new(TimelineValue::clone(timeline))),
            Value::Rule(rule) => Node::Rule(rule.clone()),
            Value::Pattern(pattern) => Node::Pattern(pattern.clone()),
            Value::Figure(figure) => Node::Figure(Box::new(Figure::clone(figure))),
            _ => unreachable!("a plain value needs no node"),
        })
    }
}

/// Takes values out of a parcel, making each node only once.
pub(crate) struct Unpacker<'a> {
    parcel: &'a Parcel,
    made: Vec<Value>,
    /// Upvalues that have been made and are still empty. Filling them last is what unties cycles.
    empty: Vec<(usize, Packed)>,
    budget: &'a Budget,
}

impl<'a> Unpacker<'a> {
    pub fn new(parcel: &'a Parcel, budget: &'a Budget) -> Unpacker<'a> {
        Unpacker { parcel, made: vec![Value::Unset; parcel.0.len()], empty: Vec::new(), budget }
    }

    /// Gives `None` once the budget has run out.
    pub fn unpack(&mut self, packed: Packed, upvalues: &mut Upvalues) -> Option<Value> {
        let value = self.value(packed, upvalues)?;
        while let Some((index, content)) = self.empty.pop() {
            let content = self.value(content, upvalues)?;
            if let Value::Shared(upvalue) = &self.made[index] {
                upvalue.value.replace(content);
            }
        }
        Some(value)
    }

    pub fn unpack_all(&mut self, packed: &[Packed], upvalues: &mut Upvalues) -> Option<Vec<Value>> {
        packed.iter().map(|&packed| self.unpack(packed, upvalues)).collect()
    }

    fn value(&mut self, packed: Packed, upvalues: &mut Upvalues) -> Option<Value> {
        Some(match packed {
            Packed::None => Value::None,
            Packed::Unset => Value::Unset,
            Packed::Bool(truth) => truth.into(),
            Packed::Int(number) => number.into(),
            Packed::Float(number) => number.into(),
            Packed::Node(index) => {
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
        let (parcel, budget) = (self.parcel, self.budget);
        let mut all = |items: &[Packed]| {
            items.iter().map(|&item| self.value(item, upvalues)).collect::<Option<Vec<_>>>()
        };
        Some(match &parcel.0[index] {
            Node::Big(number) => number.clone().into(),
            Node::Text(content) => Text::new(content.clone()).into(),
            Node::List(items) => List::from(all(items)?).into(),
            Node::Lazy(kind, sources, length) => LazyList::new(*kind, all(sources)?, length.clone()).into(),
            Node::Keys(keys, shape) => {
                let set = Set::of(&all(keys)?, budget).ok()?;
                set.0.shape.set(*shape);
                set.into()
            }
            Node::Map(keys, values) => {
                let Some(Value::Set(keys)) = all(&[*keys])?.pop() else {
                    unreachable!("keys unpack as a set")
                };
                Map::from_parts(keys.0, all(values)?).into()
            }
            Node::Range(range) => Range::clone(range).into(),
            Node::Function(name, target, captures) => {
                Function { name: name.clone(), target: *target, captures: all(captures)?, code_count: None }
                    .into()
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
