//! A link-cut forest (Sleator and Tarjan, 1983): edges come and go, and any path is summed in
//! O(log n) amortised time.
//!
//! Each tree is divided into paths, and each path is kept as a splay tree with the end nearer the
//! root on the left. The top of a splay tree points to the node that its path hangs from.

use std::ops::Add;

/// What it takes to go along an edge or a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    /// Positive for every edge.
    pub years: i64,
    /// The teleporters that fire.
    pub fired: u32,
    /// Those of them that go back.
    pub laps: u32,
    /// The earliest and the latest year on the way.
    pub extent: [i64; 2],
}

impl Default for Leg {
    fn default() -> Leg {
        Leg { years: 0, fired: 0, laps: 0, extent: [i64::MAX, i64::MIN] }
    }
}

/// The smallest range of years that holds two others.
pub(super) fn hull(a: [i64; 2], b: [i64; 2]) -> [i64; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl Add for Leg {
    type Output = Leg;

    fn add(self, other: Leg) -> Leg {
        Leg {
            years: self.years + other.years,
            fired: self.fired + other.fired,
            laps: self.laps + other.laps,
            extent: hull(self.extent, other.extent),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Id(u32);

/// A node that stands for none, and whose sum stays zero.
const NIL: Id = Id(0);
const ABOVE: usize = 0;
const BELOW: usize = 1;

/// It is kept small, since a large forest spends its time waiting for memory. Aligning it to a cache line would
/// slow the allocation of small forests, which are far commoner.
#[derive(Clone, Default)]
struct Node {
    year: i64,
    parent: Id,
    children: [Id; 2],
    /// The edge that leaves this node, as in a [`Leg`]; zero for a root.
    years: i64,
    fires: bool,
    is_lap: bool,
    /// The edges of this node's splay subtree.
    sum: Leg,
}

const _: () = assert!(size_of::<Node>() == 64);

impl Node {
    /// Its extent lacks the year that the edge leads to, in which the next one starts.
    fn edge(&self) -> Leg {
        let extent = [self.year, self.year + self.years];
        Leg { years: self.years, fired: self.fires.into(), laps: self.is_lap.into(), extent }
    }
}

/// Years, each with at most one edge to another.
pub(super) struct Forest {
    nodes: Vec<Node>,
}

impl Default for Forest {
    fn default() -> Forest {
        Forest { nodes: vec![Node::default()] }
    }
}

impl Forest {
    pub fn add(&mut self, year: i64) -> Id {
        self.nodes.push(Node { year, ..Node::default() });
        Id(u32::try_from(self.nodes.len() - 1).expect("memory runs out before 2^32 nodes"))
    }

    pub fn year(&self, id: Id) -> i64 {
        self.node(id).year
    }

    /// Gives a root an edge. If that would close a loop, it gives the loop's sum and changes nothing.
    pub fn link(&mut self, root: Id, to: Id, edge: Leg) -> Option<Leg> {
        self.expose(root);
        self.expose(to);
        if root == to || self.node(root).parent != NIL {
            return Some(self.node(to).sum + edge);
        }
        let node = self.node_mut(root);
        (node.parent, node.years, node.fires, node.is_lap) = (to, edge.years, edge.fired > 0, edge.laps > 0);
        node.sum = node.edge();
        None
    }

    /// Removes the edge that leaves a node, if there is one.
    pub fn cut(&mut self, id: Id) {
        if self.node(id).years == 0 {
            return;
        }
        self.expose(id);
        let above = self.node(id).children[ABOVE];
        self.node_mut(above).parent = NIL;
        *self.node_mut(id) = Node { year: self.year(id), ..Node::default() };
    }

    /// Follows as many whole edges as `years` allows, and gives the node reached and their sum.
    pub fn follow(&mut self, from: Id, years: i64) -> (Id, Leg) {
        let mut reached = (from, Leg::default());
        if !(1..=years).contains(&self.node(from).years) {
            return reached;
        }
        self.expose(from);
        let (mut next, mut last, mut behind, mut depth) = (from, from, Leg::default(), 0);
        while next != NIL {
            let node = self.node(next);
            let so_far = behind + self.node(node.children[BELOW]).sum;
            (last, depth) = (next, depth + 1);
            if so_far.years <= years {
                reached = (next, so_far);
                behind = so_far + node.edge();
                next = node.children[ABOVE];
            } else {
                next = node.children[BELOW];
            }
        }
        // Splaying pays for a long descent. After a short one it would only push the cached nodes down.
        if depth > 2 * self.nodes.len().ilog2() {
            self.splay(last);
        }
        let (end, sum) = reached;
        (end, Leg { extent: hull(sum.extent, [self.year(end); 2]), ..sum })
    }

    /// Makes one splay tree, with `id` on top, of the path from `id` to its root.
    fn expose(&mut self, id: Id) {
        let (mut below, mut here) = (NIL, id);
        while here != NIL {
            self.splay(here);
            self.node_mut(here).children[BELOW] = below;
            self.resum(here);
            (below, here) = (here, self.node(here).parent);
        }
        self.splay(id);
    }

    fn splay(&mut self, id: Id) {
        while let Some(side) = self.side(id) {
            let parent = self.node(id).parent;
            match self.side(parent) {
                Some(same) if same == side => self.rotate(parent),
                Some(_) => self.rotate(id),
                None => {}
            }
            self.rotate(id);
        }
    }

    /// Lifts a node over its parent in their splay tree.
    fn rotate(&mut self, id: Id) {
        let parent = self.node(id).parent;
        let grandparent = self.node(parent).parent;
        let side = usize::from(self.node(parent).children[BELOW] == id);
        if let Some(upper) = self.side(parent) {
            self.node_mut(grandparent).children[upper] = id;
        }
        let inner = self.node(id).children[1 - side];
        self.node_mut(inner).parent = parent;
        self.node_mut(parent).children[side] = inner;
        self.node_mut(parent).parent = id;
        self.node_mut(id).children[1 - side] = parent;
        self.node_mut(id).parent = grandparent;
        self.node_mut(id).sum = self.node(parent).sum;
        self.resum(parent);
    }

    /// Which child of its parent a node is, unless it tops its splay tree.
    fn side(&self, id: Id) -> Option<usize> {
        self.node(self.node(id).parent).children.iter().position(|&child| child == id)
    }

    fn resum(&mut self, id: Id) {
        let ([above, below], edge) = (self.node(id).children, self.node(id).edge());
        self.node_mut(id).sum = self.node(above).sum + edge + self.node(below).sum;
    }

    fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }

    fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
