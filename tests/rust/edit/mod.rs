//! Welding and simplifying.

mod fixtures;
mod seams;
mod simplify;
mod weld;
