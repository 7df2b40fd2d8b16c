//! The beds of streams across gentle ground: long, winding and braided, with plants along their banks.

use super::{Octave, sand, unmeasured};
use crate::{
    field::{Planes, Points, blocks, vector},
    kernel::BLOCK,
    lanes::{any, max, mix, ramp, vectorised},
    living::aridity,
};

/// Beds lie about 2^this times as far apart as the octave that cuts them.
const SPACING_SCALE: u32 = 4;
const OFFSHORE_M: f32 = 600.0;

pub(super) fn add(octave: &Octave, planes: &mut Planes) {
    let Some(wide) = octave.larger(SPACING_SCALE) else { return };
    let tone = octave.recipe.washes.at(wide.size_m());
    if tone == 0.0 {
        return;
    }
    let points = &*octave.grid.points;
    if octave.recipe.rivers.is_none() {
        cut(octave, &wide, tone, points, planes);
    }
    let may_freeze =
        octave.recipe.climate.is_some() && points.up[2].iter().step_by(8).any(|sine| sine.abs() > 0.6);
    if may_freeze && super::smallest(&planes.inland_m) < -OFFSHORE_M {
        crack(octave, &wide, points, planes);
    }
}

vectorised! {
    /// Well out to sea, the lines along which pack ice parts into floes.
    fn crack(octave: &Octave, wide: &Octave, points: &Points, planes: &mut Planes) {
        let (floes, mut drift) = (wide.lattice("floes", 0.8), wide.noise("drift", 0.45));
        let (mut kinks, size_m) = (octave.noise("kinks", 1.3), octave.size_m() as f32);
        for first in blocks() {
            let (drift, kinks) = (drift.block(&points.offset_m, first), kinks.block(&points.offset_m, first));
            for (lane, i) in (first..first + BLOCK).enumerate() {
                let bend_m = (0.7 * drift.gradient(lane) + 0.14 * kinks.gradient(lane)) * size_m;
                let inset = floes.cell(vector(&points.offset_m, i) + bend_m).0;
                // Most cracks are pressed shut.
                let width = max(0.1 * drift.value(lane) + 0.025 * kinks.value(lane), 0.0);
                planes.tone[i] -= 1.5 * ramp(width + 0.02, 0.3 * width, inset) * ramp(0.0, 0.02, width) * ramp(-OFFSHORE_M, -2.0 * OFFSHORE_M, planes.inland_m[i]);
            }
        }
    }
}

vectorised! {
    /// A bed follows a contour of broad noise, which finer noise makes meander.
    fn cut(octave: &Octave, wide: &Octave, tone: f32, points: &Points, planes: &mut Planes) {
        let (mut course, mut meander) = (wide.noise("washes", 1.3), octave.noise("meanders", 2.2));
        let (size_m, has_climate) = (octave.size_m() as f32, f32::from(octave.recipe.climate.is_some()));
        let drifts = octave.recipe.drifts.clone().unwrap_or_default();
        for first in blocks() {
            if !any::<BLOCK>(first, #[inline(always)] |i| (planes.ruggedness[i] < 0.7) & (sand(&drifts, planes, i) < 1.0)) {
                continue;
            }
            let (course, meander) = (course.block(&points.offset_m, first), meander.block(&points.offset_m, first));
            for (lane, i) in (first..first + BLOCK).enumerate() {
                let (up, level, gradient) = (vector(&points.up, i), course.value(lane), course.gradient(lane));
                let (wander, sway) = (meander.value(lane), meander.gradient(lane));
                // A stream gathers water along its length, from nothing at its head.
                let flow = ramp(-0.35, 0.7, gradient.dot(up));
                let aside = level * 21.0 / (gradient.reject_from_normalized(up).length() + 0.2) + 2.2 * wander;
                let width = (0.12 + 0.3 * flow) * max(1.0 + 0.6 * sway.dot(up), 0.4);
                let share = ramp(0.0, 0.25, flow) * ramp(0.7, 0.3, planes.ruggedness[i])
                    * unmeasured(size_m, planes.surveyed_m[i]) * (1.0 - sand(&drifts, planes, i));
                let bed = ramp(width + 0.12, 0.5 * width, aside.abs()) * share;
                let vale = ramp(5.0 * width, width, aside.abs()) * share;
                let arid = mix(1.0, aridity(vector(&planes.colour, i)), has_climate);
                planes.height_m[i] -= (0.015 * bed + 0.03 * vale) * size_m;
                planes.tone[i] += (1.35 * bed - 0.35 * vale) * tone * arid;
                planes.patch[i] += (0.3 * bed * arid - 0.22 * vale) * has_climate;
            }
        }
    }
}
