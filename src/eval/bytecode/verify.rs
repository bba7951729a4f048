//! Checks, once for each chunk, everything that the inner loop trusts. A failure is a bug in the compiler.

use super::{Address, Binary, Branch, Bytecode, Kind, Op, Operand, Prototype, Step};
use crate::syntax::ast::Comparison;

/// How many of each thing an op may name.
struct Bounds {
    registers: usize,
    constants: usize,
    globals: usize,
}

impl Bytecode {
    /// Gives the first op that is not safe to run.
    pub fn verify(&self, constants: usize) -> Result<(), Address> {
        let owners = self.owners();
        for (address, &owner) in (0..).zip(&owners) {
            let registers =
                owner.map_or(self.registers, |owner| self.prototypes[owner as usize].entry.registers);
            let bounds = Bounds { registers: registers as usize, constants, globals: self.globals as usize };
            let is_sound = (1..=self.registers).contains(&registers)
                && self.globals <= self.registers
                && self.successors(address).all(|next| owners.get(next as usize) == Some(&owner))
                && self.reads(address).all(|operand| bounds.hold(operand))
                && self.writes(address).all(|register| bounds.hold(Operand::variable(register)))
                && has_sound_operands(self.ops[address as usize])
                && self.has_sound_path(address);
            if !is_sound {
                return Err(address);
            }
        }
        let fits = |function: &Prototype| function.parameters.len() < function.entry.registers as usize;
        if owners.first() == Some(&None) && self.prototypes.iter().all(fits) { Ok(()) } else { Err(0) }
    }

    /// The loop changes a path's variable while it reads the op's other operands, so none may be that variable.
    fn has_sound_path(&self, address: Address) -> bool {
        let (mut op, Some(path)) = (self.ops[address as usize], self.path_at(address)) else { return true };
        let is_apart = |operand: &Operand| {
            operand.is_simple()
                && !(operand.is_in_frame() && path.root.frame_register() == Some(operand.register))
        };
        let agrees = match (op, &path.steps[..]) {
            (Op::SetIndex { container, key, .. }, &[Step::Key(only)]) => {
                (container, key) == (path.root, only)
            }
            (Op::SetIndex { .. }, _) => false,
            _ => true,
        };
        agrees
            && matches!(path.root.kind, Kind::Variable | Kind::Global | Kind::Upvalue | Kind::CapturedUpvalue)
            && path.keys().all(is_apart)
            && op.operands().into_iter().flatten().all(|operand| is_apart(operand))
    }
}

impl Bounds {
    /// Captures are checked when they are read.
    fn hold(&self, Operand { register, kind }: Operand) -> bool {
        match kind {
            Kind::Variable | Kind::Temporary | Kind::Upvalue => register.index() < self.registers,
            Kind::Constant => register.index() < self.constants,
            Kind::Global => register.index() < self.globals,
            Kind::Captured | Kind::CapturedUpvalue => true,
        }
    }
}

/// Whether each operand is of a kind that the op reads correctly.
fn has_sound_operands(mut op: Op) -> bool {
    match op {
        Op::Compare(Branch { comparison: Comparison::In | Comparison::NotIn, left, .. }) => left.is_simple(),
        Op::Arithmetic(Binary { left, right, .. }) | Op::Compare(Branch { left, right, .. }) => {
            left.is_in_frame() && right.is_simple()
        }
        // The first operand of these may be of any kind.
        Op::Load { .. }
        | Op::Index { .. }
        | Op::Field { .. }
        | Op::Call { .. }
        | Op::Length { .. }
        | Op::Get { .. } => op.operands().into_iter().skip(1).flatten().all(|operand| operand.is_simple()),
        _ => op.operands().into_iter().flatten().all(|operand| operand.is_simple()),
    }
}
