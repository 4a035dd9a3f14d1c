//! Disjoint sets (union-find, with path halving).

use crate::{Result, memory};

pub struct Sets(Vec<u32>);

impl Sets {
    /// Each of `count` members alone.
    pub fn new(count: usize) -> Result<Self> {
        memory::collect(0..count as u32).map(Self)
    }

    /// The member that stands for the set of `member`.
    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let above = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = above;
            member = above;
        }
        member
    }

    /// Puts the set that `root` stands for into that of `into`.
    #[inline]
    pub fn merge(&mut self, root: u32, into: u32) {
        self.0[root as usize] = into;
    }

    /// Makes one set of those of `a` and `b`, for which its lowest member stands.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.merge(a.max(b), a.min(b));
    }
}
