//! Runs a program over a grid, one row of a batch of columns at a time.

use std::cell::Cell;

use fearless_simd::Level;

use super::graph::Node;
use super::kernels;
use super::program::{Program, Stage};
use super::register::{LANES, Register, Source, VECTORS, Vector};
use crate::{Result, memory};

/// The most columns, and the most rows, that a machine holds at once.
pub(crate) const BATCH: usize = VECTORS * LANES;

/// A function that is no formula: from packed points to their packed results.
pub type External<'a> = dyn Fn(&[f32], &mut [f32]) -> Result<()> + 'a;

/// A program and its registers. After [`bind`](Self::bind), set the columns and the rows in either
/// order, then run any of those rows; or, for a scattered form, run points. Nothing allocates but `new`.
pub(crate) struct Machine {
    program: Program,
    /// [`VECTORS`] to a register.
    memory: Vec<Vector>,
    level: Level,
    /// The columns or the points.
    count: usize,
}

impl Machine {
    pub fn new(program: Program) -> Result<Self> {
        let memory = memory::filled(program.register_count * VECTORS, Vector::splat(0.0))?;
        Ok(Self { program, memory, level: Level::baseline(), count: 0 })
    }

    /// How many instructions a row takes, at the most: a measure of its time.
    #[inline]
    pub fn cost(&self) -> usize {
        self.program.stages.iter().map(Vec::len).sum()
    }

    /// Gives the parameters their values. `defaults` serve for those that are not `given`.
    pub fn bind(
        &mut self,
        level: Level,
        given: &[(&str, f32)],
        defaults: &[(&str, f32)],
    ) -> Result<()> {
        self.level = level;
        self.program.names.check(given)?;
        for &(input, register) in &self.program.inputs {
            self.memory[register as usize * VECTORS] = Vector::splat(match input {
                Node::Constant(bits) => f32::from_bits(bits),
                Node::Parameter(index) => self.program.names.value(index, given, defaults)?,
                _ => continue,
            });
        }
        self.run(Stage::Once, 1);
        Ok(())
    }

    /// Sets the first axis at 1 to [`BATCH`] columns. The last repeats, to fill its vector.
    pub fn set_columns(&mut self, coordinates: &[f32]) {
        self.count = coordinates.len();
        let vectors = self.load(0, coordinates);
        self.run(Stage::Column, vectors);
    }

    /// Sets each other axis at 1 to [`BATCH`] rows.
    pub fn set_rows(&mut self, axes: &[&[f32]]) {
        let mut vectors = 0;
        for (axis, coordinates) in (1..).zip(axes) {
            vectors = self.load(axis, coordinates);
        }
        self.run(Stage::Row, vectors);
    }

    /// Computes the outputs at each column of one of the rows.
    #[inline(always)]
    pub fn run_row(&mut self, row: usize) {
        for &(rows, spread) in &self.program.spreads {
            let value = self.memory[rows as usize * VECTORS + row / LANES].0[row % LANES];
            self.memory[spread as usize * VECTORS] = Vector::splat(value);
        }
        self.run(Stage::Point, self.count.div_ceil(LANES));
    }

    /// Computes the outputs at 1 to [`BATCH`] points, given axis by axis.
    pub fn run_points(&mut self, axes: &[&[f32]]) {
        for (axis, coordinates) in axes.iter().enumerate() {
            self.count = coordinates.len();
            self.load(axis, coordinates);
        }
        self.run(Stage::Point, self.count.div_ceil(LANES));
    }

    /// Completes a run of an external program, with the results that `function` gives.
    #[inline(never)]
    pub fn call(&mut self, function: &External) -> Result<()> {
        let Program { arguments, external_results, .. } = &self.program;
        let (mut points, mut results) = ([0.0; BATCH * 3], [f32::NAN; BATCH * 3]);
        let points = &mut points[..self.count * arguments.len()];
        let results = &mut results[..self.count * external_results.len()];
        for (axis, &operand) in arguments.iter().enumerate() {
            let source = Source::new(registers(&mut self.memory), operand);
            let slots = points[axis..].iter_mut().step_by(arguments.len());
            slots.enumerate().for_each(|(i, slot)| *slot = source.at(i));
        }
        function(points, results)?;
        for (which, &register) in external_results.iter().enumerate() {
            let vectors = &mut self.memory[register as usize * VECTORS..];
            let lanes = bytemuck::cast_slice_mut(&mut vectors[..self.count.div_ceil(LANES)]);
            for (i, lane) in lanes.iter_mut().enumerate() {
                *lane = results[i.min(self.count - 1) * external_results.len() + which];
            }
        }
        Ok(())
    }

    /// The first `N` outputs, along the row last run.
    #[inline(always)]
    pub fn outputs<const N: usize>(&mut self) -> [Source<'_>; N] {
        let registers = registers(&mut self.memory);
        let outputs = &self.program.outputs[..N];
        let mut sources = [Source::new(registers, outputs[0]); N];
        for (source, &output) in sources.iter_mut().zip(outputs) {
            *source = Source::new(registers, output);
        }
        sources
    }

    /// Loads an axis, if the program reads it. Gives the vectors that it fills.
    fn load(&mut self, axis: usize, coordinates: &[f32]) -> usize {
        let vectors = coordinates.len().div_ceil(LANES);
        let input = self.program.inputs.iter().find(|input| input.0 == Node::Axis(axis));
        if let (Some(&(_, register)), Some(&last)) = (input, coordinates.last()) {
            let register = &mut self.memory[register as usize * VECTORS..][..VECTORS];
            let lanes: &mut [f32] = bytemuck::cast_slice_mut(&mut register[..vectors]);
            let (given, rest) = lanes.split_at_mut(coordinates.len());
            given.copy_from_slice(coordinates);
            rest.fill(last);
        }
        vectors
    }

    #[inline(always)]
    fn run(&mut self, stage: Stage, vectors: usize) {
        let instructions = &self.program.stages[stage as usize];
        kernels::run(self.level, instructions, registers(&mut self.memory), vectors);
    }
}

#[inline(always)]
fn registers(memory: &mut [Vector]) -> &[Register] {
    Cell::from_mut(memory).as_slice_of_cells().as_chunks().0
}
