//! What each op reads and writes, for liveness analysis and for the verifier.

use super::{Address, Bytecode, Kind, Op, Operand, Register};

/// The first of some consecutive registers, and how many there are.
type Registers = (Register, u32);

fn each((first, count): Registers) -> impl Iterator<Item = Register> {
    (0..count).map(move |index| first + index)
}

impl Bytecode {
    /// Everything that an op reads, or changes a part of.
    pub fn reads(&self, address: Address) -> impl Iterator<Item = Operand> {
        let mut op = self.ops[address as usize];
        let operands = op.operands().map(|operand| operand.copied());
        let constant = match op {
            Op::Constant { constant, .. } | Op::Record { blank: constant, .. } => {
                Some(Operand { register: constant, kind: Kind::Constant })
            }
            _ => None,
        };
        let path = self.path_at(address).into_iter().flat_map(|path| path.keys().copied().chain([path.root]));
        let registers = each(self.registers_read(address)).map(Operand::variable);
        operands.into_iter().flatten().chain(constant).chain(path).chain(registers)
    }

    fn registers_read(&self, address: Address) -> Registers {
        match self.ops[address as usize] {
            Op::Copy { from: only, .. }
            | Op::Move { from: only, .. }
            | Op::Share { register: only }
            | Op::Update { left: only, .. }
            | Op::JumpIfFunction { register: only, .. }
            | Op::JumpIfSet { register: only, .. }
            | Op::JumpIfByValue { register: only, .. }
            | Op::EndTry { record: only }
            | Op::TestItem { name: only, .. } => (only, 1),
            Op::Range { first, .. }
            | Op::Format { first }
            | Op::Accumulate { sum: first, .. }
            | Op::StartFor { first, .. }
            | Op::StartRange { first, .. }
            | Op::Next { first, .. } => (first, 2),
            Op::Slice { first, .. } | Op::FailAssertion { first, .. } => (first, 3),
            Op::List { first, count, .. }
            | Op::Record { first, count, .. }
            | Op::Map { first, count }
            | Op::Interpolate { first, count }
            | Op::Fold { first, count, .. } => (first, count),
            Op::Closure { first, prototype } => (first, self.prototypes[prototype as usize].captures),
            Op::Literal { .. } | Op::Call { .. } | Op::CallBuiltin { .. } | Op::Change { .. } => {
                let call = self.call_at(address);
                (call.first, call.site.arguments.len() as u32)
            }
            _ => (Register::FIRST, 0),
        }
    }

    /// The registers whose values an op replaces, after it has read what it needs.
    pub fn writes(&self, address: Address) -> impl Iterator<Item = Register> {
        each(match self.ops[address as usize] {
            Op::Clear { first, count }
            | Op::Unpack { first, count, .. }
            | Op::Return { first, count, .. } => (first, count),
            Op::Next { first, .. } => (first + 2, 1),
            Op::Range { first, .. }
            | Op::Map { first, .. }
            | Op::Interpolate { first, .. }
            | Op::Format { first }
            | Op::Closure { first, .. }
            | Op::Literal { first, .. }
            | Op::Slice { first, .. }
            | Op::Call { first, .. }
            | Op::Lend { to: first, .. } => (first, 1),
            mut op => op.result().map_or((Register::FIRST, 0), |&mut to| (to, 1)),
        })
    }

    /// The ops that can run after one, apart from a handler or a callee.
    pub fn successors(&self, address: Address) -> impl Iterator<Item = Address> {
        let op = self.ops[address as usize];
        op.target().into_iter().chain(op.falls_through().then_some(address + 1))
    }

    /// For each op, the number of the function that it belongs to. The top level's have none.
    pub fn owners(&self) -> Vec<Option<u32>> {
        let mut owners = vec![None; self.ops.len()];
        for function in self.prototypes.iter().rev() {
            owners[function.entry.address as usize..function.end as usize]
                .fill(Some(function.entry.prototype));
        }
        owners
    }
}
