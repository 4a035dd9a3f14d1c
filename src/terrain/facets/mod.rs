//! A patch that is not the whole smooth grid: a level of detail, an adaptive mesh, or flat shading.

use super::TerrainDesc;
use crate::job::Job;
use crate::mesh::{IndexSink, Outline, Plan, VertexSink};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct FacetPlan {
    outline: Outline,
}

impl FacetPlan {
    pub fn plan(&mut self, _: &TerrainDesc, _: &mut Job) -> Result<()> {
        Err(Error::invalid("terrain: lod, max_error and flat_shading are not supported"))
    }
}

impl Plan for FacetPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, _: &mut VertexSink) {}

    fn write_indices(&self, _: &mut IndexSink) {}
}
