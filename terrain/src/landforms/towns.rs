//! Towns stand on dry, gentle, open ground, whatever would otherwise have been invented there.

use glam::Vec3;

use super::{
    Octave,
    named::{self, FeatureKind},
};
use crate::{
    field::{Plane, Planes, Points, set_vector, vector},
    lanes::{max, min, mix, ramp, sine, vectorised},
};

/// The width given to every town, with the country that makes its horizon.
pub const TOWN_WIDTH_M: f64 = 16e3;
/// The coast keeps this far from the middle of a town, until landforms are too small to flood it.
const DRY_M: f32 = 700.0;

pub(super) fn add(octave: &Octave, planes: &mut Planes) {
    let Some(climate) = &octave.recipe.climate else { return };
    // Maps are read again at each level, so what they overwrite has to be said again.
    for larger in (0..5).filter_map(|octaves| octave.larger(octaves)) {
        if (larger.size_m() / TOWN_WIDTH_M).log2().abs() <= 0.5 {
            let towns = named::spots(&larger, FeatureKind::Town, 1.0).map(|(_, spot)| spot).collect();
            settle(towns, climate.meadow, &octave.grid.points, planes);
        }
    }
}

/// Leaves a bank or an island in the very middle of each town that a river or a lake would cover.
pub(super) fn keep_dry(octave: &Octave, water: &mut Plane) {
    let octaves = (TOWN_WIDTH_M / octave.size_m()).log2().round();
    let Some(larger) = octave.larger(octaves as u32).filter(|_| octaves > 4.0) else { return };
    for (_, town) in named::spots(&larger, FeatureKind::Town, 0.03) {
        town.visit(&octave.grid.points, |i, from_centre, _| {
            water[i] = min(water[i], mix(2.0, 0.0, ramp(0.03, 0.01, from_centre.length())));
        });
    }
}

vectorised! {
    fn settle(towns: Vec<super::scatter::Spot>, meadow: Vec3, points: &Points, planes: &mut Planes) {
        for town in towns {
            town.visit(points, #[inline(always)] |i, from_centre, counts| {
                let r = from_centre.length();
                let (near, shore_m) = (counts * ramp(1.0, 0.3, r), DRY_M - r * town.radius_m);
                planes.ruggedness[i] = min(planes.ruggedness[i], mix(2.0, 0.01, near.sqrt().sqrt()));
                planes.inland_m[i] = mix(planes.inland_m[i], max(planes.inland_m[i], shore_m), counts * ramp(0.25, 0.12, r));
                // A park, with grass wherever it is not desert.
                let bays = sine(13.0 * from_centre.x + 0.3 * sine(21.0 * from_centre.y)) + sine(17.0 * from_centre.y + 0.3 * sine(19.0 * from_centre.z)) + sine(15.0 * from_centre.z + 0.3 * sine(23.0 * from_centre.x));
                let (park, colour) = (counts * ramp(0.07, 0.03, r * (1.0 + 0.22 * bays)), vector(&planes.colour, i));
                set_vector(&mut planes.colour, i, colour.lerp(meadow * 0.8, 0.5 * park * ramp(0.25, 0.15, colour.x)));
                planes.patch[i] = mix(planes.patch[i], max(planes.patch[i], 0.8), park);
            });
        }
    }
}
