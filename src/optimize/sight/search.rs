//! The order of the search. It goes in batches: the tasks of one read what was kept before it, and
//! their finds are taken in order after it, so the result is the same on any number of threads.

use std::mem::take;

use super::Kept;
use super::eye::{Eye, Sighting};
use super::model::Model;
use super::probes::{Finds, Probe, Tally};
use crate::job::Job;
use crate::optimize::dice::Dice;
use crate::{Error, ErrorKind, Result, memory, workers};

/// The search ends once the share of wrong pixels is below this, with 97% confidence.
const WRONG: f32 = 1.8e-4;

/// Or after this many rounds.
const ROUNDS: usize = 12;

/// The first round's [`Probe::beam`], and the share of it that each later round keeps.
const FIRST_BEAM: f32 = 0.18;
const NARROWING: f32 = 0.8;

/// The share of the gaps that a further round looks through again: the last found.
const AGAIN: f32 = 0.15;

/// The tasks of a batch.
const BATCH: usize = 64;

/// The leaves of the ray caster's trees that one task may visit, and that all may for each triangle.
/// Real models need far less. Only a heap of parts in one place, where every line meets them
/// all, needs more.
const TASK_FUEL: u64 = 1 << 23;
const TRIANGLE_FUEL: u64 = 1000;

pub struct Search<'a> {
    model: &'a Model<'a>,
    job: &'a Job<'a>,
    /// One for each thread.
    eyes: Vec<Eye<'a>>,
    kept: Kept,
    /// The finds that have not been followed yet, and the faint ones.
    waiting: Finds,
    /// The triangles that are among the faint finds.
    listed: Kept,
    /// The finds behind gaps that have been followed, in that order.
    followed: Vec<Sighting>,
    beam: f32,
    tasks_done: u64,
    fuel: u64,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model<'a>, job: &'a Job<'a>) -> Result<Self> {
        let threads = (job.options.threads as usize).min(BATCH);
        let eyes = memory::collect((0..threads).map(|_| Eye::new(model)))?;
        Ok(Self {
            model,
            job,
            eyes,
            kept: Kept::none(model.count)?,
            waiting: Finds::default(),
            listed: Kept::none(model.count)?,
            followed: Vec::new(),
            beam: FIRST_BEAM,
            tasks_done: 0,
            fuel: model.count as u64 * TRIANGLE_FUEL + 32 * TASK_FUEL,
        })
    }

    /// The triangles to keep. If the fuel runs out, the error is [`ErrorKind::TooLarge`].
    pub fn run(mut self) -> Result<Kept> {
        let model = self.model;
        self.for_each(model.count, 512, |probe, number| probe.alone(model.face(number)))?;
        self.follow()?;
        let lines = (model.count * 32).min(500_000).max(model.count / 2);
        for _ in 0..ROUNDS {
            self.for_each(lines, 2048, |probe, _| probe.at_random())?;
            self.follow()?;
            let Tally { covered, wrong } = self.waiting.tally;
            let (wrong, allowed) = (wrong as f32, covered as f32 * WRONG);
            if wrong == 0.0 || wrong + 2.0 * (wrong + 1.0).sqrt() + 2.0 <= allowed {
                break;
            }
            // Otherwise the count is only too small to be sure, and the next round adds to it.
            if wrong > 0.85 * allowed {
                self.look_closer()?;
                self.waiting.tally = Tally::default();
            }
        }
        Ok(self.kept)
    }

    /// Goes on from each find, until that leads to no more.
    fn follow(&mut self) -> Result<()> {
        while !(self.waiting.open.is_empty() && self.waiting.framed.is_empty()) {
            let open = in_order(take(&mut self.waiting.open));
            self.for_each(open.len(), 256, |probe, index| probe.beside(&open[index]))?;
            if self.waiting.open.is_empty() {
                let framed = in_order(take(&mut self.waiting.framed));
                self.for_each(framed.len(), 64, |probe, index| {
                    probe.beside(&framed[index])?;
                    probe.through_gap(&framed[index])
                })?;
                memory::reserve(&mut self.followed, framed.len())?;
                self.followed.extend(framed);
            }
        }
        Ok(())
    }

    /// Asks less of the faint finds, and tries again where the finds were hardest to come by.
    fn look_closer(&mut self) -> Result<()> {
        let again = (self.followed.len() as f32 * AGAIN) as usize;
        memory::reserve(&mut self.waiting.framed, again)?;
        self.waiting.framed.extend(self.followed.drain(self.followed.len() - again..));

        self.beam *= NARROWING;
        let mut faint = in_order(take(&mut self.waiting.faint));
        faint.retain(|seen| !self.kept.get(self.model.number(seen.face)));
        self.listed.0.fill(0);
        self.for_each(faint.len(), 256, |probe, index| probe.weigh(faint[index]))?;
        self.follow()
    }

    /// Runs `work` on each of `count` items, and takes in what it finds.
    fn for_each(
        &mut self,
        count: usize,
        per_task: usize,
        work: impl Fn(&mut Probe, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        for first in (0..count).step_by(per_task * BATCH) {
            let end = count.min(first + per_task * BATCH);
            let task_count = (end - first).div_ceil(per_task);
            let mut results = memory::collect((0..task_count).map(|_| (Finds::default(), 0)))?;
            let tasks = (first..end).step_by(per_task).zip(self.tasks_done..).zip(&mut results);
            // How many tasks there will be is not known, but it follows the triangles.
            let half_way = (self.model.count / 400 + 64) as f32;
            let share = |task| 1.0 - half_way / (half_way + (self.tasks_done + task as u64) as f32);
            let threads = self.eyes.len().min(task_count);
            workers::share(
                &mut self.eyes[..threads],
                tasks,
                |task| self.job.progress(share(task)),
                |eye, ((first, seed), result)| {
                    eye.start(TASK_FUEL);
                    let (dice, finds) = (Dice::new(seed), Finds::default());
                    let mut probe = Probe { eye, dice, kept: &self.kept, beam: self.beam, finds };
                    (first..end.min(first + per_task))
                        .try_for_each(|item| work(&mut probe, item))?;
                    *result = (probe.finds, TASK_FUEL - eye.fuel());
                    if eye.fuel() == 0 { Err(out_of_fuel()) } else { Ok(()) }
                },
            )?;
            self.tasks_done += task_count as u64;
            for (finds, used) in results {
                self.fuel = self.fuel.checked_sub(used).ok_or_else(out_of_fuel)?;
                self.take_in(finds)?;
            }
        }
        Ok(())
    }

    fn take_in(&mut self, finds: Finds) -> Result<()> {
        let add = |new: Vec<Sighting>, marks: &mut Kept, list: &mut Vec<Sighting>| {
            let mut fresh =
                new.into_iter().filter(|seen| marks.insert(self.model.number(seen.face)));
            fresh.try_for_each(|seen| memory::push(list, seen))
        };
        self.waiting.tally.covered += finds.tally.covered;
        self.waiting.tally.wrong += finds.tally.wrong;
        add(finds.open, &mut self.kept, &mut self.waiting.open)?;
        add(finds.framed, &mut self.kept, &mut self.waiting.framed)?;
        add(finds.faint, &mut self.listed, &mut self.waiting.faint)
    }
}

/// Puts together the finds of each part, whose lines meet the same faces. None has two.
fn in_order(mut finds: Vec<Sighting>) -> Vec<Sighting> {
    finds.sort_unstable_by_key(|seen| (seen.face.part, seen.face.triangle));
    finds
}

fn out_of_fuel() -> Error {
    Error::new(ErrorKind::TooLarge, "too many faces lie in one place to tell which are hidden")
}
