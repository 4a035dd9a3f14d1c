//! Where parts fit.

use glam::DAffine3;

use super::{Builder, ItemId, NameId};
use crate::Result;

#[derive(Default)]
pub struct Index {}

impl Builder {
    pub(super) fn refuse_collision(
        &mut self,
        _: NameId,
        _: &DAffine3,
        _: Option<ItemId>,
    ) -> Result<()> {
        Ok(())
    }
}
