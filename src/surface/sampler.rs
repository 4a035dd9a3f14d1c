//! One way to sample a description's formula or its caller's function, for every kind of surface.

use super::{Function, SurfaceDesc};
use crate::formula::{Form, Machine, Program, Source};
use crate::job::Job;
use crate::{Result, Text};

/// Instructions run, each on one batch, between two progress reports.
const WORK_A_REPORT: usize = 1 << 15;

/// Keeps a formula compiled from one build to the next. It serves one [`Form`].
#[derive(Default)]
pub(super) struct Sampler {
    /// The last formula, or none for a function, and what it compiled to.
    compiled: Option<(Option<String>, Machine)>,
    hole_warning: Option<Text>,
}

/// A sampler that is ready for one build.
///
/// Its outputs are the form's results and then, if the form has derivatives, those of all results
/// along the first axis, then along the second, and so on. A caller's function has no derivatives:
/// they are NaN, as a formula's are where it has none.
pub(super) struct Sampling<'a> {
    machine: &'a mut Machine,
    function: Option<Function<'a>>,
    work: usize,
}

impl Sampler {
    /// Compiles the formula if it is not the last one, and gives its parameters their values.
    pub fn start<'a>(
        &'a mut self,
        desc: &SurfaceDesc<'a>,
        form: Form,
        job: &Job,
    ) -> Result<Sampling<'a>> {
        let formula = desc.function.is_none().then_some(desc.formula);
        self.compiled.take_if(|(last, _)| last.as_deref() != formula);
        let machine = match &mut self.compiled {
            Some((_, machine)) => machine,
            none => {
                let program = match formula {
                    Some(formula) => Program::compile(formula, form)?,
                    None => Program::external(form),
                };
                &mut none.insert((formula.map(Into::into), Machine::new(program)?)).1
            }
        };
        machine.bind(job.options.simd.level, desc.parameters, &desc.defaults())?;
        Ok(Sampling { machine, function: desc.function, work: 0 })
    }

    /// Says that triangles were left out. The words never change, so that a moving hole makes no
    /// garbage and fills no log.
    pub fn warn_of_holes(&mut self, job: &mut Job) {
        job.warn_again(self.hole_warning.get_or_insert_with(|| {
            Text::new(
                "surface: the formula is undefined or infinite at some points; their triangles are \
                 left out",
            )
        }));
    }
}

impl Sampling<'_> {
    /// For a grid: sets the first axis at 1 to `BATCH` columns.
    pub fn set_columns(&mut self, coordinates: &[f32]) {
        self.machine.set_columns(coordinates);
    }

    /// For a grid: sets each other axis at 1 to `BATCH` rows.
    pub fn set_rows(&mut self, axes: &[&[f32]]) {
        self.machine.set_rows(axes);
    }

    /// For a grid: computes the outputs at each column of one of the rows.
    #[inline(always)]
    pub fn run_row(&mut self, row: usize) -> Result<()> {
        self.machine.run_row(row);
        self.call()
    }

    /// For scattered points: computes the outputs at 1 to `BATCH` of them, given axis by axis.
    pub fn run_points(&mut self, axes: &[&[f32]]) -> Result<()> {
        self.machine.run_points(axes);
        self.call()
    }

    /// The first `N` outputs of the last run. The last value repeats, to fill its vector.
    #[inline(always)]
    pub fn outputs<const N: usize>(&mut self) -> [Source<'_>; N] {
        self.machine.outputs()
    }

    /// Call this after each run. It reports the `share` done, when enough work has passed.
    #[inline(always)]
    pub fn report(&mut self, job: &Job, share: impl FnOnce() -> f32) -> Result<()> {
        self.work += self.machine.cost() + 8;
        if self.work < WORK_A_REPORT {
            return Ok(());
        }
        self.work = 0;
        job.progress(share())
    }

    #[inline(always)]
    fn call(&mut self) -> Result<()> {
        self.function.map_or(Ok(()), |function| self.machine.call(function.0))
    }
}
