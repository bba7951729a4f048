//! Liveness analysis, which turns the last read of a variable into a move.
//!
//! A value that only one variable holds can be changed in place. So `xs = with(xs, x)` takes constant time only
//! if the call takes the list out of `xs`, which is safe when `xs` is not read again before it is set.
//!
//! This is the usual backward data flow over basic blocks, for 64 registers at a time.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::eval::bytecode::{Address, Bytecode, Kind, Op, Operand, Register};

/// A set of the registers in one batch.
type Registers = u64;

/// What one op does to the registers of a batch.
#[derive(Clone, Copy)]
struct Access {
    address: Address,
    reads: Registers,
    writes: Registers,
}

#[derive(Default)]
struct Block {
    predecessors: Vec<usize>,
    /// Where an error in this block goes.
    handler: Option<usize>,
    /// The blocks whose handler this is.
    guarded: Vec<usize>,
}

/// The control flow graph.
struct Graph {
    blocks: Vec<Block>,
    block_of: Vec<usize>,
}

/// What is known of a batch of registers in one block.
#[derive(Clone, Copy, Default)]
struct Flow {
    written: Registers,
    live_in: Registers,
    live_out: Registers,
}

/// The variables that an op would gain by taking, rather than copying or leaving.
pub(super) fn movable(mut op: Op) -> impl Iterator<Item = Register> {
    let operands = match op {
        Op::Copy { from, .. } => [Some(Operand::variable(from)), None, None],
        Op::Call { .. } | Op::Test { .. } | Op::Sign { .. } => [None; 3],
        _ => op.operands().map(|operand| operand.copied()),
    };
    operands
        .into_iter()
        .flatten()
        .filter(|operand| operand.kind == Kind::Variable)
        .map(|operand| operand.register)
}

/// Of some reads of variables, makes a move of each after which the variable is dead.
pub(super) fn move_last_reads(code: &mut Bytecode, candidates: &HashSet<(Address, Register)>) {
    let mut registers: Vec<Register> = candidates.iter().map(|&(_, register)| register).collect();
    registers.sort_unstable();
    registers.dedup();
    let graph = Graph::new(code);
    for (batch, accesses) in registers.chunks(64).zip(accesses(code, &registers)) {
        for (address, last_reads) in graph.last_reads(&accesses) {
            let is_last = |register: &Register| {
                candidates.contains(&(address, *register))
                    && batch.binary_search(register).is_ok_and(|bit| last_reads >> bit & 1 == 1)
            };
            for register in movable(code.ops[address as usize]).filter(is_last) {
                make_move(code, address, register);
            }
        }
    }
}

/// An op that reads a variable twice cannot take it.
fn make_move(code: &mut Bytecode, address: Address, variable: Register) {
    if code.reads(address).filter(|read| read.frame_register() == Some(variable)).count() > 1 {
        return;
    }
    match &mut code.ops[address as usize] {
        op @ &mut Op::Copy { to, from } => *op = Op::Move { to, from },
        op => op
            .operands()
            .into_iter()
            .flatten()
            .filter(|operand| **operand == Operand::variable(variable))
            .for_each(|operand| operand.kind = Kind::Temporary),
    }
}

/// For each batch of some sorted registers, the ops that touch it, in order.
fn accesses(code: &Bytecode, registers: &[Register]) -> Vec<Vec<Access>> {
    let mut batches: Vec<Vec<Access>> = vec![Vec::new(); registers.len().div_ceil(64)];
    for address in 0..code.ops.len() as Address {
        let reads =
            code.reads(address).filter_map(|read| read.frame_register()).map(|register| (register, true));
        for (register, is_read) in reads.chain(code.writes(address).map(|register| (register, false))) {
            let Ok(index) = registers.binary_search(&register) else { continue };
            let batch = &mut batches[index / 64];
            let mut access = batch.pop_if(|last| last.address == address).unwrap_or(Access {
                address,
                reads: 0,
                writes: 0,
            });
            *(if is_read { &mut access.reads } else { &mut access.writes }) |= 1 << (index % 64);
            batch.push(access);
        }
    }
    batches
}

impl Graph {
    fn new(code: &Bytecode) -> Graph {
        let mut is_leader = vec![false; code.ops.len() + 1];
        for (address, op) in code.ops.iter().enumerate() {
            is_leader[address + 1] |= op.target().is_some() || !op.falls_through();
            op.target().into_iter().for_each(|target| is_leader[target as usize] = true);
        }
        let number = |block: &mut usize, &is_leader: &bool| {
            *block += usize::from(is_leader);
            Some(*block)
        };
        let block_of: Vec<usize> = is_leader.iter().scan(0, number).collect();
        let mut blocks: Vec<Block> = (0..=block_of[code.ops.len()]).map(|_| Block::default()).collect();
        // The end of each open `try`, and the function that it is in.
        let mut tries: Vec<(usize, Option<u32>)> = Vec::new();
        for (address, owner) in code.owners().into_iter().enumerate() {
            while tries.pop_if(|(end, _)| *end <= address).is_some() {}
            let block = block_of[address];
            if is_leader[address]
                && let Some(&(end, _)) = tries.last().filter(|(_, function)| *function == owner)
            {
                blocks[block].handler = Some(block_of[end]);
                blocks[block_of[end]].guarded.push(block);
            }
            if is_leader[address + 1] {
                for next in code.successors(address as Address) {
                    blocks[block_of[next as usize]].predecessors.push(block);
                }
            }
            if let Op::Try { target, .. } = code.ops[address] {
                tries.push((target as usize, owner));
            }
        }
        Graph { blocks, block_of }
    }

    /// The accesses of each block that has any.
    fn by_block<'a>(&self, accesses: &'a [Access]) -> impl Iterator<Item = (usize, &'a [Access])> {
        let block = |access: &Access| self.block_of[access.address as usize];
        accesses
            .chunk_by(move |a, b| block(a) == block(b))
            .map(move |accesses| (block(&accesses[0]), accesses))
    }

    /// Visits only the blocks in which something is live, so a long script with many variables stays cheap.
    fn solve(&self, accesses: &[Access]) -> HashMap<usize, Flow> {
        let (mut flows, mut pending) =
            (HashMap::<usize, Flow>::default(), BTreeMap::<usize, Registers>::new());
        for (block, accesses) in self.by_block(accesses) {
            flows.entry(block).or_default().written =
                accesses.iter().fold(0, |all, access| all | access.writes);
            pending
                .insert(block, accesses.iter().rfold(0, |live, access| live & !access.writes | access.reads));
        }
        while let Some((block, live)) = pending.pop_last() {
            let flow = flows.entry(block).or_default();
            let new = live & !flow.live_in;
            flow.live_in |= new;
            if new == 0 {
                continue;
            }
            for &before in &self.blocks[block].predecessors {
                let flow = flows.entry(before).or_default();
                flow.live_out |= new;
                *pending.entry(before).or_default() |= new & !flow.written;
            }
            for &guarded in &self.blocks[block].guarded {
                *pending.entry(guarded).or_default() |= new;
            }
        }
        flows
    }

    /// Each op, with the registers that it is the last to read.
    fn last_reads(&self, accesses: &[Access]) -> Vec<(Address, Registers)> {
        let (flows, mut found) = (self.solve(accesses), Vec::new());
        for (block, accesses) in self.by_block(accesses) {
            let handler = self.blocks[block].handler.and_then(|handler| flows.get(&handler));
            let (mut live, live_after_error) =
                (flows[&block].live_out, handler.map_or(0, |flow| flow.live_in));
            for access in accesses.iter().rev() {
                live = live & !access.writes | live_after_error;
                found.push((access.address, access.reads & !live));
                live |= access.reads;
            }
        }
        found
    }
}
