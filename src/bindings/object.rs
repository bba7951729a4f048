//! The values that Python has classes for.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use dashu_int::UBig;
use gardner_base::Budget;
use gardner_life::format::Format;
use gardner_life::{Pattern, Rule};
use gardner_picture::{Figure, Table};
use gardner_timeline::Reading;

use crate::source::Result;
use crate::stdlib::timeline;
use crate::value::{BoardValue, TimelineValue, Value};

/// A pattern of more cells is stored as a quadtree, which may be far smaller.
const MOST_CELLS_IN_RLE: u32 = 1 << 20;

/// A board, timeline, pattern, rule or figure that any thread can use. It remembers where its parts were written.
#[derive(Clone)]
pub struct Object(Kind);

#[derive(Clone)]
enum Kind {
    Board(Arc<BoardValue>),
    Timeline(Arc<TimelineValue>),
    Pattern(Pattern),
    Rule(Rule),
    Figure(Arc<Figure>),
}

impl Object {
    pub(super) fn of(value: &Value) -> Option<Object> {
        Some(Object(match value {
            Value::Board(board) => Kind::Board(BoardValue::clone(board).into()),
            Value::Timeline(timeline) => Kind::Timeline(TimelineValue::clone(timeline).into()),
            Value::Pattern(pattern) => Kind::Pattern(pattern.clone()),
            Value::Rule(rule) => Kind::Rule(rule.clone()),
            Value::Figure(figure) => Kind::Figure(Figure::clone(figure).into()),
            _ => return None,
        }))
    }

    pub(super) fn to_value(&self) -> Value {
        match &self.0 {
            Kind::Board(board) => BoardValue::clone(board).into(),
            Kind::Timeline(timeline) => Value::Timeline(copy_for_this_thread(timeline)),
            Kind::Pattern(pattern) => pattern.clone().into(),
            Kind::Rule(rule) => rule.clone().into(),
            Kind::Figure(figure) => Figure::clone(figure).into(),
        }
    }

    /// The rule that has this spelling and this [file](Object::file), whatever files are on the disk.
    pub fn rule(spelling: &str, file: Option<&str>, budget: &Budget) -> Result<Object> {
        Ok(Object(Kind::Rule(Rule::restore(spelling, file, budget)?)))
    }

    /// The name of its class, in lower case.
    pub fn kind(&self) -> &'static str {
        match self.0 {
            Kind::Board(_) => "board",
            Kind::Timeline(_) => "timeline",
            Kind::Pattern(_) => "pattern",
            Kind::Rule(_) => "rule",
            Kind::Figure(_) => "figure",
        }
    }

    /// Its picture, unless it is a rule.
    pub fn svg(&self, budget: &Budget) -> Result<Option<String>> {
        let _watch = budget.watch();
        Ok(self.to_value().scene(Reading::Story, budget)?.map(|scene| scene.svg()))
    }

    /// A table as HTML.
    pub fn html(&self) -> Option<String> {
        if let Kind::Figure(figure) = &self.0 { figure.table().map(Table::html) } else { None }
    }

    /// The text of a file for what `notation` cannot hold: a timeline's notes, a huge pattern, or a rule's table.
    pub fn file(&self, budget: &Budget) -> Result<Option<String>> {
        let _watch = budget.watch();
        Ok(match &self.0 {
            Kind::Timeline(events) => Some(timeline::file(events)),
            Kind::Pattern(pattern) if pattern.population() > MOST_CELLS_IN_RLE.into() => {
                Some(pattern.write(Format::Macrocell, budget)?)
            }
            Kind::Rule(rule) => rule.file().map(str::to_owned),
            _ => None,
        })
    }

    /// A pattern's states within its bounds, row by row.
    pub fn states(&self, budget: &Budget) -> Result<Vec<u8>> {
        let Kind::Pattern(pattern) = &self.0 else { return Ok(Vec::new()) };
        let Some(bounds) = pattern.bounds() else { return Ok(Vec::new()) };
        let _watch = budget.watch();
        let area: UBig = &bounds.width * &bounds.height;
        // Python makes a second copy.
        budget.reserve(u64::try_from(&area * 2u8).unwrap_or(u64::MAX))?;
        let mut states = vec![0; usize::try_from(area).expect("there is room for it")];
        for run in pattern.runs() {
            budget.check()?;
            let start = (run.y - &bounds.y) * &bounds.width + (run.x - &bounds.x);
            states[usize::try_from(start).expect("a cell is in the bounds")..][..run.len as usize]
                .fill(run.state);
        }
        Ok(states)
    }
}

/// The last copy is kept, so that a loop over a long timeline's indices takes linear time.
fn copy_for_this_thread(timeline: &Arc<TimelineValue>) -> Rc<TimelineValue> {
    thread_local! {
        static LAST: RefCell<(Weak<TimelineValue>, Rc<TimelineValue>)> = RefCell::default();
    }
    LAST.with_borrow_mut(|(original, copy)| {
        if original.as_ptr() != Arc::as_ptr(timeline) {
            (*original, *copy) = (Arc::downgrade(timeline), TimelineValue::clone(timeline).into());
        }
        Rc::clone(copy)
    })
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        match (&self.0, &other.0) {
            (Kind::Board(a), Kind::Board(b)) => ***a == ***b,
            (Kind::Timeline(a), Kind::Timeline(b)) => a.plain() == b.plain(),
            (Kind::Pattern(a), Kind::Pattern(b)) => a == b,
            (Kind::Rule(a), Kind::Rule(b)) => a == b,
            (Kind::Figure(a), Kind::Figure(b)) => a == b,
            _ => false,
        }
    }
}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Kind::Board(board) => (***board).hash(state),
            Kind::Timeline(timeline) => timeline.plain().hash(state),
            Kind::Pattern(pattern) => pattern.hash(state),
            Kind::Rule(rule) => rule.hash(state),
            Kind::Figure(figure) => figure.hash(state),
        }
    }
}

/// As source, cut short if it is long.
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_value().quoted())
    }
}
