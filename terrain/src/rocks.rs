//! Loose rocks, drawn as models. Each tile strews those of one size, about two of its texels across.

use glam::{DVec2, Quat, Vec3};

use crate::{
    CELLS,
    kernel::{Dice, scramble},
    landforms::sand,
    recipe::{RockForm, Stones},
    site::Site,
};

const TEXELS_ACROSS: f32 = 2.5;
const SHAPES_PER_FORM: usize = 6;
pub const ROCK_SHAPES: usize = 3 * SHAPES_PER_FORM;

#[derive(Clone, Copy, Debug)]
pub struct Rock {
    /// From the tile's centre, in body axes.
    pub offset_m: Vec3,
    pub radius_m: f32,
    pub body_from_rock: Quat,
    pub albedo: Vec3,
    /// That of the dust that settles on it.
    pub soil_albedo: Vec3,
    pub shape: usize,
}

/// Largest first.
pub(crate) fn strew(stones: &Stones, seed: u64, site: &Site) -> Vec<Rock> {
    let (id, planes) = (site.grid.id, &*site.field.planes);
    let across_m = site.grid.spacing_m as f32 * TEXELS_ACROSS;
    // Three times the mean are tried, so that rugged ground can keep more than its share.
    let tries = 3.0 * stones.density.at(across_m.into()) * (CELLS as f32 / (2.0 * TEXELS_ACROSS)).powi(2);
    let mut dice = Dice(scramble(seed) ^ id.key());
    let drifts = site.drifts.cloned().unwrap_or_default();
    let askew = if matches!(stones.form, RockForm::Slab) { 0.12 } else { 0.35 };
    // Only wind and plants hide every one.
    let least = if site.drifts.is_some() { 0.0 } else { 0.15 };
    let mut rocks = Vec::new();
    for _ in 0..(tries + dice.roll()) as usize {
        let within = DVec2::new(dice.roll().into(), dice.roll().into());
        let spot = site.spot(within);
        let (sample, soil_albedo) = (spot.sample, site.texels.albedo(spot.texel));
        let covered = site.texels.is_wet(spot.texel)
            || soil_albedo.min_element() > 0.7
            || site.texels.cover(spot.texel).turf > 0.8 + planes.ruggedness[sample];
        let plenty = (0.3 + 0.5 * planes.ruggedness[sample] - planes.patch[sample]).max(least)
            * (1.0 - sand(&drifts, planes, sample));
        if covered || dice.roll() > plenty {
            continue;
        }
        let radius_m = 0.375 * across_m / (1.0 - 0.75 * dice.roll()).sqrt();
        let (normal, hanging_m) = site.footing(&spot);
        // Nothing loose rests on a cliff.
        let level = normal.dot(id.direction(within).as_vec3());
        if level < 0.68 {
            continue;
        }
        let raised_m = radius_m * askew * (0.8 * dice.roll() - 0.3) - hanging_m;
        let resting = Quat::from_rotation_arc(Vec3::Z, (normal + askew * dice.vector()).normalize());
        let tone = crate::lanes::mix(stones.tone.0, stones.tone.1, dice.roll());
        let grey = Vec3::splat(soil_albedo.element_sum() / 3.0);
        rocks.push(Rock {
            offset_m: site.offset_m(&spot, raised_m),
            radius_m,
            body_from_rock: resting * Quat::from_rotation_z(dice.roll() * std::f32::consts::TAU),
            albedo: soil_albedo.lerp(grey, 0.25 + 0.45 * dice.roll()) * tone.exp(),
            soil_albedo,
            shape: stones.form as usize * SHAPES_PER_FORM + (dice.roll() * SHAPES_PER_FORM as f32) as usize,
        });
    }
    rocks.sort_by(|a, b| b.radius_m.total_cmp(&a.radius_m));
    rocks.shrink_to_fit();
    rocks
}

/// The surface of a rock of about unit radius, in a direction: a flattened ball, broken along planes.
pub fn rock_surface(shape: usize) -> impl Fn(Vec3) -> Vec3 {
    let mut dice = Dice(shape as u64);
    let proportions =
        Vec3::new(1.1 + 0.35 * dice.roll(), 0.85 + 0.25 * dice.roll(), 0.55 + 0.4 * dice.roll());
    // By form: how flat it is, and how sharp its edges are.
    let (thickness, sharpness) = [(1.0, 24), (0.8, 3), (0.22, 24)][shape / SHAPES_PER_FORM];
    let proportions = proportions * Vec3::new(1.0, 1.0, thickness) * if sharpness < 8 { 1.6 } else { 1.0 };
    let breaks = [(); 22].map(|()| dice.vector().normalize() / (0.68 + 0.3 * dice.roll()));
    let knobs = [(); 9].map(|()| (dice.vector() * 9.0, 6.0 * dice.roll()));
    move |direction| {
        // A high norm is a maximum with its edges a little worn.
        let nearness: f32 = breaks.iter().map(|plane| plane.dot(direction).max(0.0).powi(sharpness)).sum();
        let chipped: f32 =
            knobs.iter().map(|(waves, phase)| (waves.dot(direction) + phase).sin().abs() - 0.64).sum();
        let point = direction * proportions * (1.0 + if sharpness < 8 { 0.008 } else { 0.04 } * chipped)
            / (nearness + 0.02).powf(1.0 / sharpness as f32);
        // Its root runs deep, so that no hollow in the ground leaves it hanging.
        point.with_z(point.z - 3.0 * point.z.min(0.0).powi(2))
    }
}
