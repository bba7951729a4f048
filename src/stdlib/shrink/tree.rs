//! A value as `shrink` sees it: numbers that can be lowered, in groups whose items can be deleted.

use dashu_int::IBig;

/// A `usize` in a part is an index into a table of what shrinking leaves alone.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Part {
    /// A character, a cell, a move, or a value that has no simpler form.
    Atom(usize),
    Number(Meaning, IBig),
    Group(Kind, Vec<Part>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Integer,
    Boolean,
    /// The number in the event with this index.
    Event(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    Set,
    Text,
    /// Its items are entries.
    Map,
    /// A key and its value.
    Entry,
    /// A start and an end.
    Range {
        inclusive: bool,
    },
    /// The whole part, and the digits after the point as a text.
    Float {
        negative: bool,
    },
    /// Its items are events.
    Timeline(usize),
    /// Its items are live cells.
    Pattern(usize),
    /// Its items are the moves that lead to it from the goal.
    Board(usize),
}

/// The indices that lead from the root to a part.
pub(super) type Path = Vec<usize>;

impl Kind {
    /// Whether its items can be deleted.
    pub fn is_variable(self) -> bool {
        !matches!(self, Kind::Entry | Kind::Range { .. } | Kind::Float { .. })
    }
}

impl Part {
    pub fn items(&self) -> &[Part] {
        if let Part::Group(_, items) = self { items } else { &[] }
    }

    pub fn at(&self, path: &[usize]) -> &Part {
        path.iter().fold(self, |part, &index| &part.items()[index])
    }

    /// A copy in which the items of the group at `path` are changed.
    pub fn edited(&self, path: &[usize], edit: impl FnOnce(&mut Vec<Part>)) -> Part {
        let mut copy = self.clone();
        let group = path.iter().fold(&mut copy, |part, &index| match part {
            Part::Group(_, items) => &mut items[index],
            leaf => leaf,
        });
        if let Part::Group(_, items) = group {
            edit(items);
        }
        copy
    }

    /// A copy with other numbers. `change` gets each one's place in [`Part::numbers`].
    pub fn renumbered(&self, mut change: impl FnMut(usize, &mut IBig)) -> Part {
        fn visit(part: &mut Part, each: &mut impl FnMut(&mut IBig)) {
            match part {
                Part::Atom(_) => {}
                Part::Number(_, number) => each(number),
                Part::Group(_, items) => items.iter_mut().for_each(|item| visit(item, each)),
            }
        }
        let (mut copy, mut place) = (self.clone(), 0);
        visit(&mut copy, &mut |number| {
            change(place, number);
            place += 1;
        });
        copy
    }

    /// All the numbers, in order.
    pub fn numbers(&self) -> Vec<IBig> {
        let mut numbers = Vec::new();
        self.visit(&mut Vec::new(), &mut |part, _| {
            if let Part::Number(_, number) = part {
                numbers.push(number.clone());
            }
        });
        numbers
    }

    /// The paths of the groups of some kinds, in order.
    pub fn groups(&self, is_wanted: impl Fn(Kind) -> bool) -> Vec<Path> {
        let mut paths = Vec::new();
        self.visit(&mut Vec::new(), &mut |part, path| {
            if matches!(part, Part::Group(kind, _) if is_wanted(*kind)) {
                paths.push(path.to_vec());
            }
        });
        paths
    }

    /// How many parts there are in all.
    pub fn size(&self) -> usize {
        1 + self.items().iter().map(Part::size).sum::<usize>()
    }

    fn visit(&self, path: &mut Path, each: &mut impl FnMut(&Part, &[usize])) {
        each(self, path);
        for (index, item) in self.items().iter().enumerate() {
            path.push(index);
            item.visit(path, each);
            path.pop();
        }
    }
}
