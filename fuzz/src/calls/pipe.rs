//! Pipes among obstacles, on ground that gives any answers.

use std::ffi::c_void;
use std::ptr::null;

use meshkiln::ffi::*;

use super::Build;
use crate::call::zeroed;
use crate::dice::Dice;

/// A description, and the arrays that it points into.
type Pipe = (mk_pipe_desc, (Vec<mk_vec3>, Vec<f32>, Vec<mk_vec2>));

fn describe(dice: &mut Dice) -> Pipe {
    let mut desc = desc!(mk_pipe_desc_init, dice:
        style = dice.index(1),
        start = dice.vector(),
        start_direction = dice.vector(),
        end = dice.vector(),
        end_direction = dice.vector(),
        start_lead = dice.size(1.0),
        end_lead = dice.size(1.0),
        segments = dice.count(20).saturating_add(5),
        radius = dice.size(0.5),
        smoothing_steps = dice.count(3),
        height_smoothing_steps = dice.count(3),
        max_climb = dice.number(),
        caps = 1,
        closed = dice.flag(),
        bend_radius = dice.size(2.0),
        tolerance = dice.size(0.2),
        flanges = 1,
        flange_spacing = dice.size(8.0),
        support_spacing = dice.size(8.0),
        elevation = dice.size(1.0),
        ray_spacing = dice.size(2.0),
        routed = dice.flag(),
        clearance = dice.size(0.5),
        tee_axis = dice.vector(),
        tee_radius = dice.size(0.5),
    );
    desc.sides = dice.count(3).saturating_add(3);
    let [points, radii, profile] = [3, 3, 5].map(|most| usize::from(dice.chance(3)) * most);
    let arrays = (
        dice.list(points, Dice::vector),
        dice.list(radii, |dice| dice.size(2.0)),
        dice.list(profile, |dice| mk_vec2 { x: dice.number(), y: dice.number() }),
    );
    trace!("  {} sides; waypoints, radii and profile {arrays:?}", desc.sides);
    (desc.waypoints, desc.waypoint_count) = (arrays.0.as_ptr(), arrays.0.len());
    (desc.radii, desc.radius_count) = (arrays.1.as_ptr(), arrays.1.len());
    (desc.profile, desc.profile_count) = (arrays.2.as_ptr(), arrays.2.len());
    (desc, arrays)
}

fn obstacle(dice: &mut Dice) -> mk_obstacle {
    let (shape, at, radius) = (dice.index(2), dice.transform([1.0; 3]), dice.size(2.0));
    trace!("  obstacle {shape} of radius {radius}");
    let mk_transform { x_axis, y_axis, z_axis, origin: center } = at;
    match shape {
        MK_OBSTACLE_SPHERE => mk_obstacle { shape, center, radius, ..zeroed() },
        MK_OBSTACLE_CAPSULE => mk_obstacle { shape, center, radius, x_axis, ..zeroed() },
        _ => mk_obstacle { shape, center, x_axis, y_axis, z_axis, ..zeroed() },
    }
}

/// `user` is a list of heights and normals, which it goes round. With none it fails.
unsafe extern "C" fn ground(
    user: *mut c_void,
    rays: *const mk_ray,
    hits: *mut mk_hit,
    count: usize,
) -> i32 {
    let answers: &Vec<(f32, mk_vec3)> = raw!(&*user.cast());
    for (index, &(y, normal)) in (0..count).zip(answers.iter().cycle()) {
        raw!(
            *hits.add(index) = mk_hit { point: mk_vec3 { y, ..(*rays.add(index)).origin }, normal }
        );
    }
    answers.is_empty().into()
}

pub fn build(terrain: *const mk_mesh, dice: &mut Dice) -> Build<'static> {
    let pipes: Vec<Pipe> = (0..=dice.below(5) / 4).map(|_| describe(dice)).collect();
    let obstacles = dice.list(2, obstacle);
    let placement = dice.chance(4).then(|| dice.transform([1.0; 3]));
    let (mut site, mut answers) = (desc!(mk_pipe_site_init), Vec::new());
    match dice.below(4) {
        1 => site.terrain = terrain,
        2 | 3 => {
            answers = dice.list(5, |dice| (dice.number(), dice.vector()));
            trace!("  ground {answers:?}");
            site.ground = Some(ground);
        }
        _ => {}
    }
    Box::new(move |mesh| {
        let descs: Vec<_> = pipes.iter().map(|pipe| pipe.0).collect();
        let site = mk_pipe_site {
            local_to_world: placement.as_ref().map_or(null(), std::ptr::from_ref),
            ground_user: (&raw const answers).cast_mut().cast(),
            obstacles: obstacles.as_ptr(),
            obstacle_count: obstacles.len(),
            ..site
        };
        call!(mk_pipe_build(mesh, descs.as_ptr(), descs.len(), &site))
    })
}

pub fn ask(mesh: *mut mk_mesh, dice: &mut Dice) {
    let (pipe, mut length, mut station) = (dice.index(1), 0.0, zeroed::<mk_pipe_station>());
    status!(mk_pipe_get_length(mesh, pipe, &mut length));
    status!(mk_pipe_sample(mesh, pipe, &dice.number(), &mut station, 1));
    let found = [station.position, station.direction];
    assert!(found.iter().all(|v| (v.x + v.y + v.z + length).is_finite()), "a station is {found:?}");
    if dice.chance(4) {
        let (pipe, mut rays) = (describe(dice), [zeroed(); 256]);
        status!(mk_pipe_get_rays(mesh, &pipe.0, 1, null(), rays.as_mut_ptr(), 256, &mut 0));
    }
}
