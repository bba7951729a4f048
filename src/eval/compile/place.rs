//! Compiles the paths to places, and the built-ins that change a place, such as `xs.push(1)`.

use super::call::are_plain;
use super::effects::Effects;
use super::{Compiler, append};
use crate::eval::builtin::{Builtin, Intrinsic};
use crate::eval::bytecode::{Kind, Op, Operand, Path, Register, Step};
use crate::eval::site::Site;
use crate::source::Span;
use crate::syntax::ast::{Argument, Link, LinkKind, Name};
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn root(&self, name: &Name) -> Operand {
        self.storage(self.symbol(name)).expect("the resolver lets only a variable be changed")
    }

    /// Computes the keys of a path, which must keep their values while something with `later` effects is computed.
    pub(super) fn path(&mut self, name: &Name, links: &[Link], later: Effects) -> Path {
        let mut path = Path { root: self.root(name), steps: Vec::new(), spans: vec![name.span] };
        let effects = later.max(self.effects_of_keys(links.get(1..).unwrap_or_default()));
        for link in links {
            let (step, span) = match &link.kind {
                LinkKind::Field(name) => (Step::Field(self.field(name)), name.span),
                LinkKind::Index(index) => {
                    let key = self.operand(index);
                    let key = self.protect(key, effects, index.span);
                    (Step::Key(self.apart_from(path.root, key, index.span)), index.span)
                }
                _ => unreachable!("only fields and indices make a place"),
            };
            path.steps.push(step);
            path.spans.push(span);
        }
        path
    }

    /// A variable cannot be read while it is changed, so an operand that is the same variable is copied.
    pub(super) fn apart_from(&mut self, root: Operand, operand: Operand, span: Span) -> Operand {
        if operand == root { self.push_operand(operand, span) } else { operand }
    }

    pub(super) fn write(&mut self, path: Path, value: Operand, spans: [Span; 3]) {
        if path.root.kind == Kind::Variable && path.steps.is_empty() {
            return self.transfer(path.root.register, value, spans[2]);
        }
        let (value, index) = (self.apart_from(path.root, value, spans[2]), self.code.paths.len() as u32);
        let op = match path.steps[..] {
            [Step::Key(key)] => Op::SetIndex { container: path.root, key, value, path: index },
            _ => Op::Assign { value, path: index },
        };
        let spans = if path.steps.len() == 1 { [spans[1], path.spans[0], path.spans[1]] } else { spans };
        self.code.paths.push(path);
        self.emit_between(op, spans);
    }

    /// Reads what is at the end of a path into the next free register, and leaves the keys as they are.
    pub(super) fn read_path(&mut self, path: &Path) -> Register {
        let (to, mut container) = (self.allocate(), path.root);
        for (&step, pair) in path.steps.iter().zip(path.spans.windows(2)) {
            let op = match step {
                Step::Field(field) => Op::Field { to, container, field },
                Step::Key(key) => {
                    let key = if key.is_temporary() { Operand::variable(key.register) } else { key };
                    Op::Index { only_read: false, to, container, key }
                }
            };
            self.emit_between(op, [path.spans[0].to(pair[1]), pair[0], pair[1]]);
            container = Operand::temporary(to);
        }
        self.transfer(to, container, path.spans[0]);
        to
    }

    /// Calls a built-in that changes a place, and leaves the result in the next free register.
    pub(super) fn change(
        &mut self,
        (name, links): (&Name, &[Link]),
        (number, builtin): (u32, &Builtin),
        arguments: &[Argument],
        site: Site,
    ) {
        let (to, whole) = (self.frame.next, site.place.span);
        let path = self.path(name, links, self.effects_of_arguments(arguments));
        let (root, path, first) = (path.root, append(&mut self.code.paths, path), self.allocate());
        let op = match (builtin.intrinsic.filter(|_| are_plain(arguments)), arguments) {
            (Some(intrinsic @ (Intrinsic::Push | Intrinsic::Add)), [only]) => {
                let (into_set, value) = (matches!(intrinsic, Intrinsic::Add), self.operand(&only.value));
                Op::Push { into_set, value: self.apart_from(root, value, whole), path }
            }
            (Some(Intrinsic::Pop), []) => Op::Pop { to, path },
            _ => {
                self.push_arguments(None, arguments);
                Op::Change { to, path }
            }
        };
        self.emit_call(op, site, first, Some(number));
        if matches!(op, Op::Push { .. }) {
            self.load(to, Value::None, whole);
        }
    }
}
