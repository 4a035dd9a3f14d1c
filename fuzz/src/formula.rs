//! The input is a formula, which is built as each kind of surface.

use std::ffi::CString;

use meshkiln::ffi::*;

use crate::call::text;
use crate::mesh::Mesh;
use crate::options::Options;
use crate::{descs, dice};

pub fn run(input: &[u8]) {
    let Ok(formula) = CString::new(input) else { return };
    dice::for_file(input, |dice| {
        let (mesh, source) = (Mesh::new(Options::default()), Mesh::new(Options::default()));
        let mut desc = descs::surface(dice);
        let patch = mk_terrain_desc { rows: 2, columns: 2, ..desc!(mk_terrain_desc_init) };
        must!(mk_terrain_build(source.handle, &patch));
        desc.formula = formula.as_ptr();
        for kind in MK_SURFACE_HEIGHT..=MK_SURFACE_DISPLACEMENT {
            let mut names = vec![0; 2 * input.len() + 1];
            let room = names.len();
            let parsed =
                status!(mk_surface_get_parameters(kind, desc.formula, names.as_mut_ptr(), room));
            assert_ne!(parsed, MK_ERROR_BUFFER_TOO_SMALL);
            text(names.as_ptr());
            desc.kind = kind;
            if kind == MK_SURFACE_DISPLACEMENT {
                desc.source = source.handle;
            }
            if call!(mk_surface_build(mesh.handle, &desc)) {
                assert_eq!(parsed, MK_OK, "a formula builds, but has no parameters");
                mesh.check();
            }
        }
    });
}
