//! Turns a graph into instructions, sorted by how often their values change over a grid.

use super::derivative::derivative;
use super::graph::{Graph, Id, Node, Op};
use super::parameters::Names;
use super::parser::{Parsed, Signature, parse};
use crate::Result;

/// The register that takes results which nothing reads.
const DISCARD: u32 = 0;

/// When a value is computed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// It depends on no axis: once for each set of parameters.
    Once,
    /// It depends on the first axis alone: once for each column.
    Column,
    /// It depends on the other axes alone: once for each row.
    Row,
    Point,
}

/// Where an instruction reads a value.
#[derive(Clone, Copy, Default)]
pub(super) struct Operand {
    pub register: u32,
    /// It masks the index of a vector in the register: 0 for a value that all points share.
    pub mask: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub op: Op,
    pub operands: [Operand; 3],
    /// One for each operation of `op`'s family.
    pub results: [u32; 4],
}

/// What to compile a formula for.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub signature: &'static Signature,
    /// Whether the results are followed by their derivatives along one axis after another.
    pub derivatives: bool,
    /// Whether it runs on points that lie anywhere, rather than on a grid.
    pub scattered: bool,
}

/// A compiled formula.
#[derive(Default)]
pub(crate) struct Program {
    pub(super) names: Names,
    pub(super) register_count: usize,
    /// The constants, parameters and axes, and the register that each is loaded into.
    pub(super) inputs: Vec<(Node, u32)>,
    /// By [`Stage`].
    pub(super) stages: [Vec<Instruction>; 4],
    /// Registers that hold a value for each row, and those that one row's is spread over.
    pub(super) spreads: Vec<(u32, u32)>,
    pub(super) outputs: Vec<Operand>,
    /// For an external function: where its arguments are read, and the registers of its results.
    pub(super) arguments: Vec<Operand>,
    pub(super) external_results: Vec<u32>,
}

impl Program {
    /// Compiles a formula to the outputs of `form`.
    pub fn compile(text: &str, form: Form) -> Result<Self> {
        let Parsed { mut graph, roots, names } = parse(text, form.signature)?;
        let mut outputs = roots.clone();
        for axis in (0..form.signature.axes.len()).filter(|_| form.derivatives) {
            outputs.extend(roots.iter().map(|&root| derivative(&mut graph, root, axis)));
        }
        Ok(Scheduler::new(&graph, &outputs, form.scattered).finish(&outputs, names))
    }

    /// A program that only gathers the coordinates for a function outside it, which gives the
    /// results. Their derivatives are NaN.
    pub fn external(form: Form) -> Self {
        let Signature { axes, results, .. } = *form.signature;
        let mut graph = Graph::default();
        let mut wanted: Vec<Id> = (0..axes.len()).map(|a| graph.insert(Node::Axis(a))).collect();
        wanted.push(graph.constant(f32::NAN));
        let names = Names { axes, ..Names::default() };
        let mut program = Scheduler::new(&graph, &wanted, form.scattered).finish(&wanted, names);

        let undefined = program.outputs.pop().expect("it was wanted");
        program.arguments = std::mem::take(&mut program.outputs);
        for _ in results {
            let register = program.register_count as u32;
            program.register_count += 1;
            program.external_results.push(register);
            program.outputs.push(Operand { register, mask: u32::MAX });
        }
        let derivatives = usize::from(form.derivatives) * axes.len() * results.len();
        program.outputs.extend(std::iter::repeat_n(undefined, derivatives));
        program
    }
}

/// Gives each node that the outputs need an instruction and a register.
struct Scheduler<'a> {
    graph: &'a Graph,
    scattered: bool,
    program: Program,
    /// For each node, the last that reads it; `Id::MAX` if it must outlast its stage.
    last_use: Vec<Option<Id>>,
    registers: Vec<Option<u32>>,
    spreads: Vec<Option<u32>>,
    /// By stage, the registers whose values have had their last use.
    free: [Vec<u32>; 4],
}

impl<'a> Scheduler<'a> {
    fn new(graph: &'a Graph, outputs: &[Id], scattered: bool) -> Self {
        let mut last_use = vec![None; graph.len()];
        outputs.iter().for_each(|&id| last_use[id] = Some(Id::MAX));
        for id in (0..graph.len()).rev() {
            match (last_use[id], graph.node(id)) {
                (None, _) => {}
                (_, Node::Apply(_, operands)) => {
                    for operand in operands {
                        let same_stage =
                            stage(graph, operand, scattered) == stage(graph, id, scattered);
                        let until = if same_stage { id } else { Id::MAX };
                        last_use[operand] = last_use[operand].max(Some(until));
                    }
                }
                _ => last_use[id] = Some(Id::MAX),
            }
        }
        Self {
            graph,
            scattered,
            program: Program { register_count: DISCARD as usize + 1, ..Program::default() },
            last_use,
            registers: vec![None; graph.len()],
            spreads: vec![None; graph.len()],
            free: Default::default(),
        }
    }

    fn finish(mut self, outputs: &[Id], names: Names) -> Program {
        for id in 0..self.graph.len() {
            match self.graph.node(id) {
                _ if self.last_use[id].is_none() => {}
                Node::Apply(op, operands) => self.emit(id, op, operands),
                input => {
                    let register = self.new_register();
                    self.registers[id] = Some(register);
                    self.program.inputs.push((input, register));
                }
            }
        }
        let outputs = outputs.iter().map(|&id| self.operand(id, Stage::Point)).collect();
        Program { outputs, names, ..self.program }
    }

    fn emit(&mut self, id: Id, op: Op, operands: [Id; 3]) {
        let stage = stage(self.graph, id, self.scattered);
        // The first of a family gives the others their registers too.
        if self.registers[id].is_none() {
            let sources = operands.map(|operand| self.operand(operand, stage));
            let mut instruction = Instruction { op, operands: sources, results: [DISCARD; 4] };
            for (result, &relative) in instruction.results.iter_mut().zip(op.family()) {
                let found = self.graph.find(Node::Apply(relative, operands));
                if let Some(needed) = found.filter(|&found| self.last_use[found].is_some()) {
                    *result = self.place(needed, stage);
                }
            }
            self.program.stages[stage as usize].push(instruction);
        }
        for operand in operands {
            if self.last_use[operand] == Some(id) {
                self.free[stage as usize].extend(self.registers[operand].take());
            }
        }
    }

    fn new_register(&mut self) -> u32 {
        self.program.register_count += 1;
        self.program.register_count as u32 - 1
    }

    fn place(&mut self, id: Id, stage: Stage) -> u32 {
        let register = self.free[stage as usize].pop().unwrap_or_else(|| self.new_register());
        *self.registers[id].insert(register)
    }

    /// How an instruction in the stage `reader` reads a node.
    fn operand(&mut self, id: Id, reader: Stage) -> Operand {
        let register = self.registers[id].expect("operands come before their readers");
        match (stage(self.graph, id, self.scattered), reader) {
            (Stage::Once, _) => Operand { register, mask: 0 },
            (Stage::Row, Stage::Point) => {
                let spread = self.spreads[id].unwrap_or_else(|| {
                    let spread = self.new_register();
                    self.program.spreads.push((register, spread));
                    spread
                });
                Operand { register: *self.spreads[id].insert(spread), mask: 0 }
            }
            _ => Operand { register, mask: u32::MAX },
        }
    }
}

fn stage(graph: &Graph, id: Id, scattered: bool) -> Stage {
    match graph.axes(id) {
        0 => Stage::Once,
        _ if scattered => Stage::Point,
        1 => Stage::Column,
        axes if axes & 1 == 0 => Stage::Row,
        _ => Stage::Point,
    }
}
