//! Cliffs: plateaus with sharp rims, and the terraces and layers on their walls.
//!
//! Under caprock, relief may rise through the level of the plateau and is cut off there when drawn.
//! The rim is where the two meet, so it stays sharp at any scale and follows every gully.

use super::{Octave, unmeasured};
use crate::{
    field::{Field, LEN, Plane, Planes, Points, blocks, set_vector, vector},
    kernel::BLOCK,
    lanes::{any, max, min, mix, ramp, sine, vectorised},
    recipe::Terraces,
};

vectorised! {
    /// Undoes a map's blurring of its great scarps. Gives each pixel's new height, and how far that
    /// is above the highest ground near it. The outer two pixels of the rectangle are left as they are.
    pub(crate) fn steepen(heights_m: &[f32], width: usize, steepening: f32) -> [Vec<f32>; 2] {
        let (mut steeper_m, mut excess_m) = (heights_m.to_vec(), vec![0.0; heights_m.len()]);
        let first = 2 * width + 2;
        let count = heights_m.len() - 2 * first;
        let (mut low_m, mut high_m) = (vec![f32::MAX; count], vec![f32::MIN; count]);
        for (y, x) in (0..25).map(|at| (at / 5, at % 5)).filter(|(y, x)| y % 4 != 0 || x % 4 != 0) {
            for ((low_m, high_m), &near_m) in low_m.iter_mut().zip(&mut high_m).zip(&heights_m[y * width + x..]) {
                (*low_m, *high_m) = (min(*low_m, near_m), max(*high_m, near_m));
            }
        }
        let pixels = steeper_m[first..].iter_mut().zip(&mut excess_m[first..]);
        for ((height_m, excess_m), (&low_m, &high_m)) in pixels.zip(low_m.iter().zip(&high_m)) {
            let (middle_m, great) = (0.5 * (low_m + high_m), ramp(900.0, 3800.0, high_m - low_m));
            *height_m = max(*height_m + (*height_m - middle_m) * steepening * great, low_m);
            *excess_m = *height_m - high_m;
        }
        [steeper_m, excess_m]
    }
}

vectorised! {
    /// The heights that are drawn and stood on.
    pub(crate) fn cut_off(field: &Field, surface_m: &mut Plane) {
        for (i, surface_m) in surface_m.iter_mut().enumerate() {
            *surface_m = field.planes.height_m[i] - max(field.planes.inland_m[i], 0.0);
        }
    }
}

vectorised! {
    /// Forgets relief that finer octaves cannot bring back down to the plateau, and calms the ground there.
    pub(super) fn plane_off(size_m: f32, planes: &mut Planes) {
        for i in 0..LEN {
            let cut_m = max(planes.inland_m[i] - 0.12 * size_m, 0.0);
            let calm = ramp(0.12 * size_m, 0.04 * size_m, planes.inland_m[i]);
            planes.height_m[i] -= cut_m;
            planes.inland_m[i] -= cut_m;
            planes.ruggedness[i] *= mix(0.5, 1.0, calm);
            let uphill = vector(&planes.uphill, i) * mix(0.3, 1.0, calm);
            set_vector(&mut planes.uphill, i, uphill);
        }
    }
}

/// Terraces begin at this share of the slope on which they form best.
const LEAST_STEEPNESS: f32 = 0.15;
/// Of the ground, on a world that has them only where it is young.
const LEAST_YOUTH: f32 = 0.52;

pub(super) fn add_terraces(octave: &Octave, field: &mut Field) {
    let Some(terraces) = &octave.recipe.terraces else { return };
    let strength = terraces.strength.at(octave.size_m());
    if strength != 0.0 {
        let step_m = octave.size_m() * f64::from(terraces.slope);
        let first_turns = (field.base_m / step_m).fract() as f32;
        terrace(octave, terraces, strength, first_turns, &octave.grid.points, &mut field.planes);
    }
}

vectorised! {
    /// Benches and risers that follow the contours, wandering so that they pinch out and fork.
    fn terrace(octave: &Octave, terraces: &Terraces, strength: f32, first_turns: f32, points: &Points, planes: &mut Planes) {
        let (mut noise, size_m) = (octave.noise("terraces", 2.5), octave.size_m() as f32);
        let step_m = size_m * terraces.slope;
        let capped = octave.capped();
        let any_age = f32::from(!terraces.young_only);
        for first in blocks() {
            let is_steep = |i| vector(&planes.uphill, i).length_squared() > (LEAST_STEEPNESS * terraces.slope).powi(2);
            if !any::<BLOCK>(first, #[inline(always)] |i| is_steep(i) & (!terraces.young_only | (planes.youth[i] > LEAST_YOUTH))) {
                continue;
            }
            let block = noise.block(&points.offset_m, first);
            for (lane, i) in (first..first + BLOCK).enumerate() {
                let (wander, gradient) = (block.value(lane), block.gradient(lane));
                let uphill = vector(&planes.uphill, i);
                let steepness = uphill.length() * (1.0 / terraces.slope);
                let share = ramp(LEAST_STEEPNESS, 0.55, steepness) * ramp(3.5, 1.8, steepness)
                    * max(any_age, ramp(LEAST_YOUTH, 0.75, planes.youth[i]))
                    * unmeasured(0.6 * size_m, planes.surveyed_m[i])
                    * ramp(-0.7, 0.2, gradient.dot(vector(&points.up, i)));
                let turns = first_turns + planes.height_m[i] * (1.0 / step_m) + 1.2 * wander;
                let rise_m = sine(turns) * strength * share * step_m * (1.0 / std::f32::consts::TAU);
                let riser = sine(turns + 0.25) * share;
                planes.height_m[i] += rise_m;
                planes.inland_m[i] += rise_m * capped;
                planes.tone[i] += riser * terraces.tone;
                set_vector(&mut planes.uphill, i, uphill * (1.0 + 0.5 * strength * riser));
            }
        }
    }
}
