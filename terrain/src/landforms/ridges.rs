//! Long, gently curved ridges, cracks and rifts.

use super::{
    Octave,
    scatter::{Spot, spots},
    unmeasured,
};
use crate::{
    field::{LEN, Planes, Points, RUN, SIDE, set_vector, vector},
    lanes::{mix, ramp, sine, vectorised},
    recipe::Ridges,
};

/// A ridge is 2^this times as long as the octave that makes it, which is about its width.
const LENGTH_SCALE: u32 = 7;
/// How many half-widths out the stain spreads.
const STAIN_REACH: f32 = 1.6;
/// Samples are passed over in blocks of this many rows of runs.
const ROWS: usize = 8;

pub(super) fn add(octave: &Octave, planes: &mut Planes) {
    let Some(ridges) = &octave.recipe.ridges else { return };
    let size_m = octave.size_m();
    let density = ridges.density.at(1.2 * size_m);
    // The widest would be longer than the world has room for.
    let Some(long) = (3..=LENGTH_SCALE).rev().find_map(|octaves| octave.larger(octaves)) else { return };
    let spots = spots(&long, &format!("ridges {}", octave.level()), density, 1.0);
    let unpainted = unmeasured(size_m as f32, octave.cells.colour_m);
    fold(octave, spots, ridges, unpainted, &octave.grid.points, planes);
}

vectorised! {
    fn fold(octave: &Octave, spots: Vec<Spot>, ridges: &Ridges, unpainted: f32, points: &Points, planes: &mut Planes) {
        let spacing_m = octave.grid.spacing_m as f32;
        for mut spot in spots {
            let half_width_m = octave.size_m() as f32 * mix(0.42, 0.8, spot.dice.roll());
            let height_m = (2.0 * half_width_m * ridges.height).clamp(-ridges.tallest_m, ridges.tallest_m);
            let height_m = height_m * mix(0.4, 1.0, spot.dice.roll());
            let stained = unpainted * mix(0.25, 1.0, ramp(100.0, 1500.0, half_width_m)) * spot.dice.roll().powi(2);
            let across = spot.up.cross(spot.dice.vector()).normalize_or_zero();
            let along = spot.up.cross(across);
            let [bend, phase] = [0.4 * (spot.dice.roll() - 0.5), spot.dice.roll()];
            let widths_per_radius = spot.radius_m / half_width_m;
            // In half-widths to one side, and in radii from the middle.
            let place = |i: usize| {
                let from_centre = (vector(&points.offset_m, i) - spot.centre_m) * (1.0 / spot.radius_m);
                let at = from_centre.dot(along);
                let aside = (from_centre.dot(across) + bend * at * at) * widths_per_radius;
                (aside + 0.25 * sine(2.3 * at + phase), from_centre.length_squared())
            };
            let misses = |column: usize, row: usize, samples: f32| {
                let (aside, reach_squared) = place(row.min(SIDE - 1) * SIDE + column.min(SIDE - 1));
                let near_m = samples * spacing_m;
                aside.abs() > STAIN_REACH + 0.5 + near_m / half_width_m
                    || reach_squared > (1.0 + near_m / spot.radius_m).powi(2)
            };
            if misses(SIDE / 2, SIDE / 2, 135.0) {
                continue;
            }
            let blocks = (0..SIDE).step_by(ROWS).flat_map(|row| (0..SIDE).step_by(RUN).map(move |column| (column, row)));
            let runs = blocks
                .filter(|&(column, row)| !misses(column + RUN / 2, row + ROWS / 2, 13.0))
                .flat_map(|(column, top)| (top..SIDE.min(top + ROWS)).map(move |row| (row * SIDE + column, SIDE - column)));
            for (first, count) in runs {
                let first = first.min(LEN - RUN);
                for lane in 0..RUN {
                    let i = first + lane;
                    let (aside, reach_squared) = place(i);
                    let x = aside.abs();
                    let share = if (lane as i32) < count as i32 { ramp(1.0, 0.5, reach_squared) } else { 0.0 };
                    // Glaciers and the rubble between rafts have none.
                    let share = share * ramp(1.2, 0.9, planes.youth[i]) * ramp(2.0, 1.4, planes.ruggedness[i]) * unmeasured(half_width_m, planes.surveyed_m[i]);
                    let profile = ramp(1.0, 0.3, x) - ridges.groove * ramp(0.36, 0.0, x);
                    planes.height_m[i] += profile * height_m * share;
                    let stain = glam::Vec3::ONE.lerp(ridges.stain, stained * share * ramp(STAIN_REACH, 0.7, x) * ramp(0.1, 0.6, x));
                    let colour = vector(&planes.colour, i) * stain;
                    set_vector(&mut planes.colour, i, colour);
                }
            }
        }
    }
}
