//! The order of the search. It goes in batches: the tasks of one read what was known before it, and
//! their finds are taken in order after it, so the result is the same on any number of threads.

use std::ops::Range;

use super::Kept;
use super::dice::Dice;
use super::eye::{Eye, Sighting};
use super::model::Model;
use super::probes::{Finds, Probe};
use crate::job::Job;
use crate::{Result, memory, workers};

/// The tasks of a batch.
const BATCH: usize = 64;

pub struct Search<'a> {
    model: &'a Model<'a>,
    job: &'a Job<'a>,
    eyes: Vec<Eye<'a>>,
    kept: Kept,
    open: Vec<Sighting>,
    hidden: Vec<Sighting>,
    followed: usize,
    tally: [u64; 2],
    tasks: u64,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model<'a>, job: &'a Job<'a>) -> Result<Self> {
        let mut eyes = Vec::new();
        let threads = (job.options.threads as usize).min(BATCH);
        memory::refill(&mut eyes, (0..threads).map(|_| Eye::new(model)))?;
        Ok(Self {
            model,
            job,
            eyes,
            kept: Kept::none(model.count)?,
            open: Vec::new(),
            hidden: Vec::new(),
            followed: 0,
            tally: [0; 2],
            tasks: 0,
        })
    }

    pub fn run(mut self) -> Result<Kept> {
        let model = self.model;
        if model.count == 0 {
            return Ok(self.kept);
        }
        self.for_each(0..model.count, 512, |probe, _, number| {
            probe.by_chance(model.face(number), 8).map(drop)
        })?;
        self.follow()?;
        let lines = (model.count * 16).clamp(1 << 13, (1 << 18).max(model.count / 4));
        for _ in 0..12 {
            self.tally = [0; 2];
            self.for_each(0..lines, 1024, |probe, _, _| probe.at_random())?;
            self.follow()?;
            if (self.tally[1] as f32) <= self.tally[0] as f32 * 1e-4 {
                break;
            }
            let again = (self.hidden.len() as f32 * 0.3) as usize;
            self.followed -= again;
            self.follow()?;
        }
        Ok(self.kept)
    }

    fn follow(&mut self) -> Result<()> {
        loop {
            if !self.open.is_empty() {
                let open = std::mem::take(&mut self.open);
                self.for_each(0..open.len(), 256, |probe, _, index| probe.beside(&open[index]))?;
            } else if self.followed < self.hidden.len() {
                let fresh = self.followed..self.hidden.len();
                self.followed = fresh.end;
                self.for_each(fresh, 64, |probe, hidden, index| {
                    probe.beside(&hidden[index])?;
                    probe.through_gap(&hidden[index])
                })?;
            } else {
                return Ok(());
            }
        }
    }

    fn for_each(
        &mut self,
        items: Range<usize>,
        per_task: usize,
        work: impl Fn(&mut Probe, &[Sighting], usize) -> Result<()> + Sync,
    ) -> Result<()> {
        for first in items.clone().step_by(per_task * BATCH) {
            let end = items.end.min(first + per_task * BATCH);
            let mut results: [Finds; BATCH] = std::array::from_fn(|_| Finds::default());
            let tasks = (first..end).step_by(per_task).zip(self.tasks..).zip(&mut results);
            let threads = self.eyes.len().min(tasks.size_hint().0);
            let (known, hidden) = (&self.kept, &self.hidden);
            workers::share(
                &mut self.eyes[..threads],
                tasks,
                |_| self.job.progress(0.0),
                |eye, ((first, seed), finds)| {
                    let mut probe =
                        Probe { eye, dice: Dice::new(seed), known, finds: Finds::default() };
                    (first..end.min(first + per_task))
                        .try_for_each(|item| work(&mut probe, hidden, item))?;
                    *finds = probe.finds;
                    Ok(())
                },
            )?;
            self.tasks += BATCH as u64;
            for finds in results {
                self.tally = [0, 1].map(|i| self.tally[i] + finds.tally[i]);
                for (new, all) in [(finds.open, &mut self.open), (finds.hidden, &mut self.hidden)] {
                    for sighting in new {
                        let number = self.model.number(sighting.face);
                        if !self.kept.get(number) {
                            self.kept.set(number);
                            memory::push(all, sighting)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
