use super::SurfaceDesc;
use crate::{Error, Mesh, Result};

pub(super) fn build(_: &mut Mesh, _: &SurfaceDesc) -> Result<()> {
    Err(Error::invalid("surface: this kind is not supported"))
}
