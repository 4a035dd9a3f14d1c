//! A builder handle, its calls, and what must hold after each.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use meshkiln::ffi::*;

use crate::call::{keep, text, zeroed};
use crate::dice::Dice;
use crate::limits;
use crate::options::Options;
use crate::scene::Scene;

/// Half a stud and a plate, in metres.
const LATTICE: [f32; 3] = [0.004, 0.0032, 0.004];

#[rustfmt::skip]
const NAMES: &[&CStr] = &[
    c"brick-1x1.dat", c"plate-1x2.dat", c"brick-2x2.dat", c"a.ldr", c"b.ldr", c"", c"tile-1x2.dat",
    c"slope-2x2.dat", c"cone-1x1.dat", c"a.dat", c"A.LDR", c"model.ldr", c"wheel-2x2.dat", c"a\n0 STEP",
    c" ", c"FILE a.ldr", c"É\\ß",
];

pub struct Library(pub *mut mk_ldraw_library);

impl Drop for Library {
    fn drop(&mut self) {
        raw!(mk_ldraw_library_destroy(self.0));
    }
}

impl Library {
    /// It keeps its parsed files from one input to the next.
    pub fn builtin() -> *const mk_ldraw_library {
        thread_local!(static BUILTIN: Library = {
            let mut library = Library(null_mut());
            must!(mk_ldraw_library_open_builtin(&mut library.0));
            library
        });
        BUILTIN.with(|library| library.0)
    }
}

pub struct Builder {
    handle: *mut mk_builder,
    /// The saved file of each revision so far.
    files: BTreeMap<u64, Vec<u8>>,
}

impl Drop for Builder {
    fn drop(&mut self) {
        raw!(mk_builder_destroy(self.handle));
    }
}

impl Builder {
    pub fn new() -> Self {
        let mut handle = null_mut();
        let desc = desc!(mk_ldraw_desc_init);
        must!(mk_builder_create(Library::builtin(), &desc, &mut handle));
        must!(mk_builder_set_options(handle, &Options::default().for_c()));
        Self { handle, files: BTreeMap::new() }
    }

    pub fn open(&self, file: &[u8]) -> bool {
        call!(mk_builder_open_bytes(self.handle, c"model.ldr".as_ptr(), file.as_ptr(), file.len()))
    }

    fn info(&self) -> mk_builder_info {
        info!(mk_builder_get_info(self.handle))
    }

    fn save(&self, format: u32) -> Option<Vec<u8>> {
        let mut file = Vec::new();
        let user = (&raw mut file).cast();
        call!(mk_builder_save(self.handle, format, Some(keep), user)).then_some(file)
    }

    /// What is saved opens again, with the same items, and then saves as the same bytes.
    pub fn check_saving(&self) {
        let (other, file) = (Self::new(), self.save(MK_LDRAW_MPD));
        let Some(file) = file.filter(|file| file.len() < 1 << 16) else { return };
        trace!("{}", String::from_utf8_lossy(&file));
        if !other.open(&file) {
            return assert!(limits::is_late(), "a saved file does not open");
        }
        assert!(other.save(MK_LDRAW_MPD).is_none_or(|again| again == file), "saving twice differs");
        let names = |builder: &Self| builder.submodels().len();
        assert_eq!(names(self), names(&other), "saving changes the submodels");
        if call!(mk_builder_enter(self.handle, c"".as_ptr())) {
            let counts = |info: mk_builder_info| (info.item_count, info.step_count);
            assert_eq!(counts(self.info()), counts(other.info()), "saving changes the model");
        }
    }

    fn submodels(&self) -> Vec<*const c_char> {
        list!(mk_builder_get_submodels(self.handle)).unwrap()
    }

    /// Makes one call. A failure changes nothing, and a revision always stands for one file.
    pub fn act(&mut self, dice: &mut Dice) {
        if limits::is_late() {
            return;
        }
        let before = self.note();
        let items = list!(mk_builder_get_items(self.handle)).unwrap();
        assert_eq!(items.len(), self.info().item_count as usize);
        let item = items.get(dice.below(items.len() + 1)).copied().unwrap_or_else(|| dice.index(9));
        let about: mk_builder_item = get!(mk_builder_get_item(self.handle, item));
        assert_eq!(about.id != MK_NO_ITEM, items.contains(&item));
        let name = match dice.below(8) {
            6 => CString::new(text(about.name)).unwrap(),
            7 => CString::new(text(dice.pick(&self.submodels()))).unwrap(),
            _ => dice.pick(NAMES).into(),
        };
        trace!("  item {item}, name {name:?}");
        let status = match dice.below(4) {
            0 => self.ask(item, name.as_ptr(), dice),
            _ => self.edit(item, &items, name.as_ptr(), dice),
        };
        assert!(self.note() == before || status == MK_OK, "a failed call changed the model");
    }

    fn note(&mut self) -> u64 {
        let revision = self.info().revision;
        if let Some(file) = self.save(MK_LDRAW_MPD) {
            let known = self.files.entry(revision).or_insert_with(|| file.clone());
            assert!(*known == file, "a revision stands for two files");
        }
        revision
    }

    fn edit(&self, item: u32, items: &[u32], name: *const c_char, dice: &mut Dice) -> i32 {
        let (builder, out) = (self.handle, null_mut());
        let color = dice.pick(&[4, 16, 24, 47, 0x2FF_0000, 999, u32::MAX]);
        let step = dice.pick(&[MK_LAST_STEP, 0, 1, 2, 5, 100_000]);
        trace!("  colour {color}, step {step}");
        match dice.below(22) {
            0..4 => {
                status!(mk_builder_add(builder, name, color, &dice.transform(LATTICE), step, out))
            }
            4 => status!(mk_builder_set_pose(builder, item, &dice.transform(LATTICE))),
            5 => status!(mk_builder_set_color(builder, item, color)),
            6 => status!(mk_builder_set_step(builder, item, step)),
            7 => status!(mk_builder_remove(builder, item)),
            8 => status!(mk_builder_add_comment(builder, name, step)),
            9 => status!(mk_builder_insert_step(builder, step)),
            10 => status!(mk_builder_remove_step(builder, step)),
            11 => status!(mk_builder_add_submodel(builder, name)),
            12 => {
                let chosen = dice.list(3, |dice| *items.get(dice.below(8)).unwrap_or(&item));
                trace!("  {chosen:?}");
                status!(mk_builder_group(builder, chosen.as_ptr(), chosen.len(), name, out))
            }
            13 => status!(mk_builder_enter(builder, name)),
            14 if dice.chance(2) => status!(mk_builder_begin_undo_group(builder)),
            14 => status!(mk_builder_end_undo_group(builder)),
            15 | 16 => status!(mk_builder_undo(builder, out)),
            17 => status!(mk_builder_redo(builder, out)),
            18 if dice.chance(4) => status!(mk_builder_clear_history(builder)),
            18 => status!(mk_builder_set_strict(builder, dice.flag())),
            19 => status!(mk_builder_set_options(builder, &Options::any(dice).for_c())),
            _ => self.arrange(dice),
        }
    }

    fn arrange(&self, dice: &mut Dice) -> i32 {
        let nodes = dice.list(5, |dice| {
            let name = dice.pick(NAMES);
            let (parent, is_group) = (dice.count(3).wrapping_sub(1), dice.chance(3).into());
            let [color, step, item] = [17, 2, 5].map(|last| dice.index(last));
            trace!("  {name:?} in {parent}, group {is_group}, colour {color}, step {step}, {item}");
            let (name, pose) = (name.as_ptr(), dice.transform(LATTICE));
            mk_builder_node { name, parent, is_group, color, step, item, pose, ..zeroed() }
        });
        let (unit, mut items) = (dice.size(0.0064), vec![0; nodes.len()]);
        let count = nodes.len();
        status!(mk_builder_arrange(self.handle, nodes.as_ptr(), count, unit, items.as_mut_ptr()))
    }

    fn ask(&self, item: u32, name: *const c_char, dice: &mut Dice) -> i32 {
        let (builder, scene) = (self.handle, Scene::new(Options::default()));
        let (mut hit, mut fit) = (zeroed::<mk_builder_hit>(), zeroed::<mk_builder_fit>());
        let (hit_size, size) = (size_of_val(&hit), size_of_val(&fit));
        let (pose, mut ray) = (dice.transform(LATTICE), dice.ray());
        ray.origin = dice.transform(LATTICE.map(|step| step * 2.0)).origin;
        let status = match dice.below(9) {
            0 => status!(mk_builder_pick(builder, &ray, item, &mut hit, hit_size)),
            1 => status!(mk_builder_snap(
                builder,
                name,
                &pose,
                dice.size(0.02),
                item,
                &mut fit,
                size
            )),
            2 => status!(mk_builder_snap_to_ray(builder, name, &ray, &pose, item, &mut fit, size)),
            3 => status!(mk_builder_find_collision(builder, name, &pose, item, &mut 0)),
            4 => list!(mk_builder_get_connections(builder, item)).map_or(1, |_| MK_OK),
            5 => list!(mk_builder_take_changed(builder)).map_or(1, |_| MK_OK),
            6 => status!(mk_builder_load_part(builder, name, dice.index(24), scene.0)),
            7 => status!(mk_builder_load_model(builder, scene.0)),
            _ => {
                assert!(!call!(mk_builder_save(builder, MK_LDRAW_MPD, Some(keep), null_mut())));
                let flat = self.save(MK_LDRAW_LDR).filter(|file| file.len() < 1 << 16);
                flat.map(|file| scene.load_ldraw(null(), &file, &desc!(mk_ldraw_desc_init)));
                MK_OK
            }
        };
        let found = [hit.point, hit.normal, fit.pose.origin, fit.pose.x_axis];
        assert!(found.iter().all(|v| (v.x + v.y + v.z).is_finite()), "an answer is {found:?}");
        scene.check();
        status
    }
}
