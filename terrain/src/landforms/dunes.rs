//! Wind-blown sand: where it lies, and its dunes and ripples.

use glam::Vec3;

use super::Octave;
use crate::{
    field::{Planes, Points, RUN, runs, vector},
    lanes::{any, max, ramp, vectorised},
    recipe::Drifts,
};

/// The prevailing wind blows round this.
pub(super) const WIND_AXIS: Vec3 = Vec3::new(0.5, 0.3, 0.81);
/// The roundness of the crests after each pass. A dune's own octave makes it, and the next sharpen it.
const ROUNDNESS: [f32; 3] = [0.4, 0.14, 0.04];

/// How deeply sand covers a sample, from 0 to 1.
#[inline(always)]
pub(crate) fn sand(drifts: &Drifts, planes: &Planes, i: usize) -> f32 {
    ramp(drifts.cover.0, drifts.cover.1, depth(drifts, planes, i))
}

#[inline(always)]
fn depth(drifts: &Drifts, planes: &Planes, i: usize) -> f32 {
    let (redness, ruggedness) = (planes.colour[0][i] - planes.colour[2][i], planes.ruggedness[i]);
    let desert = match drifts.redness {
        Some((from, to)) => 1.7 * ramp(from, to, redness) - 1.0 - 3.0 * ruggedness,
        None => 0.0,
    };
    planes.patch[i] + desert - drifts.scarcity
}

pub(super) fn add(octave: &Octave, planes: &mut Planes) {
    let Some(drifts) = &octave.recipe.drifts else { return };
    let passes = (0..ROUNDNESS.len()).filter_map(|pass| {
        let dunes = octave.larger(pass as u32)?;
        let slope = drifts.ripples.at(dunes.size_m());
        (slope != 0.0).then_some((pass, dunes, slope))
    });
    for (pass, dunes, slope) in passes {
        // Dunes need deeper sand than ripples do.
        let needed = 0.05 + 0.2 * ramp(10.0, 50.0, dunes.size_m() as f32);
        heap(&dunes, drifts, pass, [slope, needed], &octave.grid.points, planes);
    }
}

vectorised! {
    /// Sharp crests across a prevailing wind, steeper in their lee.
    fn heap(octave: &Octave, drifts: &Drifts, pass: usize, [slope, needed]: [f32; 2], points: &Points, planes: &mut Planes) {
        let is_linear = octave.size_m() > drifts.linear_m;
        // Crests that lie along the wind run on much further before they fork.
        let (stripes_per_cell, axis, skew, tone) = if is_linear {
            (6.0, Vec3::Z, 0.1, -0.2)
        } else {
            (2.2, WIND_AXIS, 0.55, 0.0)
        };
        let lattice = octave.lattice("ripples", f64::from(stripes_per_cell));
        let height_m = slope * octave.size_m() as f32 * 0.25;
        let (now, before, earlier) = (ROUNDNESS[pass], ROUNDNESS[pass.max(1) - 1], pass.min(1) as f32);
        for first in runs() {
            if !any::<RUN>(first, #[inline(always)] |i| depth(drifts, planes, i) > needed) {
                continue;
            }
            for i in first..first + RUN {
                let wind = vector(&points.up, i).cross(axis);
                let across = if is_linear { wind.cross(vector(&points.up, i)) } else { wind };
                let (cos, sin) = lattice.stripes(vector(&points.offset_m, i), across * stripes_per_cell);
                let length = (cos * cos + sin * sin + 1e-4).sqrt();
                let (wave, lee) = (cos / length, sin / length);
                // Zero along the crest, and growing faster on the lee side.
                let aside = 0.5 * (1.0 - wave) * (1.0 + skew * lee);
                let profile = |roundness: f32| 1.5 - 2.0 * (max(aside, 0.0) + roundness * roundness).sqrt();
                let share = ramp(needed, needed + 0.25, depth(drifts, planes, i)) * ramp(0.0, 0.5, length);
                let rise = (profile(now) - earlier * profile(before)) * share;
                planes.height_m[i] += rise * height_m;
                // The corridors between linear dunes are swept down to paler ground.
                planes.tone[i] += (1.0 - earlier) * tone * share * (2.0 * ramp(-0.7, -0.1, wave) - 1.2);
            }
        }
    }
}
