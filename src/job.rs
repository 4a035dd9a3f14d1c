//! What a generator may ask of its caller during one build: budget, progress and warnings.

use std::fmt::Display;
use std::ops::Range;

use crate::{Error, ErrorKind, Options, Result, Text};

/// A build keeps this many warnings, so that a broken file cannot fill memory with them.
const MAX_WARNINGS: usize = 100;

/// One build in progress.
pub(crate) struct Job<'a> {
    pub options: &'a Options,
    /// The part of the whole build that [`progress`](Self::progress) reports on.
    pub span: Range<f32>,
    warnings: Vec<Text>,
    warnings_left_out: u64,
}

impl<'a> Job<'a> {
    /// Starts a build, unless the caller cancels it at once.
    pub fn start(options: &'a Options) -> Result<Self> {
        let job = Self { options, span: 0.0..1.0, warnings: Vec::new(), warnings_left_out: 0 };
        job.progress(0.0)?;
        Ok(job)
    }

    /// Collects its warnings in `room`, which an earlier build has finished with.
    pub fn with_room(mut self, mut room: Vec<Text>) -> Self {
        room.clear();
        self.warnings = room;
        self
    }

    /// Reports the share done so far. Call it on the caller's thread, every few milliseconds.
    pub fn progress(&self, share: f32) -> Result<()> {
        match &self.options.progress {
            Some(report) if report(self.of_whole(share)).is_break() => {
                Err(Error::new(ErrorKind::Canceled, "cancelled by the progress callback"))
            }
            _ => Ok(()),
        }
    }

    /// Runs `step`, whose own progress from 0 to 1 is reported as `shares` of the current span.
    pub fn within<R>(&mut self, shares: Range<f32>, step: impl FnOnce(&mut Self) -> R) -> R {
        let inner = self.of_whole(shares.start)..self.of_whole(shares.end);
        let outer = std::mem::replace(&mut self.span, inner);
        let result = step(self);
        self.span = outer;
        result
    }

    fn of_whole(&self, share: f32) -> f32 {
        (self.span.start + (self.span.end - self.span.start) * share).min(self.span.end)
    }

    /// Refuses a mesh that is past the budget. `what` is a plural subject ("terrain: 9 x 9 cells"),
    /// and `cure` a sentence of advice.
    pub fn afford(
        &self,
        vertices: u64,
        indices: u64,
        what: impl Display,
        cure: &str,
    ) -> Result<()> {
        let limits = [
            (vertices, "vertices", self.options.max_vertices),
            (indices, "indices", i32::MAX as u32),
        ];
        match limits.into_iter().find(|&(need, _, limit)| need > limit.into()) {
            None => Ok(()),
            Some((need, unit, limit)) => Err(Error::new(
                ErrorKind::TooLarge,
                format!("{what} need {need} {unit}; the limit is {limit}. {cure}"),
            )),
        }
    }

    /// Notes something that the user should know, though the build goes on.
    pub fn warn(&mut self, warning: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Text::new(warning));
        } else {
            self.warnings_left_out += 1;
        }
    }

    /// As [`warn`](Self::warn), with words that were kept, so that a warm build allocates nothing.
    pub fn warn_again(&mut self, warning: &Text) {
        self.warnings.push(warning.clone());
    }

    /// How many warnings are kept so far.
    pub fn warning_count(&self) -> usize {
        self.warnings.len()
    }

    /// Changes the words of the warnings from the one at `first` on.
    pub fn reword_warnings(&mut self, first: usize, reword: impl Fn(&str) -> String) {
        for warning in &mut self.warnings[first..] {
            *warning = Text::new(reword(warning));
        }
    }

    /// Ends the build, and gives its warnings.
    pub fn finish(mut self) -> Vec<Text> {
        if self.warnings_left_out > 0 {
            self.warnings
                .push(Text::new(format_args!("and {} more warnings", self.warnings_left_out)));
        }
        self.warnings
    }
}
