//! Landforms that cover the ground: hills, eroded valleys and patches.

use super::{Octave, sand, unmeasured};
use crate::{
    field::{Plane, Planes, Points, RUN, blocks, runs, set_vector, vector},
    kernel::BLOCK,
    lanes::{any, max, min, mix, ramp, vectorised},
    living::aridity,
    spare::Reused,
};

/// Gradient noise repeats about every two cells.
const NOISE_CELL: f64 = 0.55;

impl Octave<'_> {
    /// The ruggedness below which there are no gullies. Where there are rivers, they drain the plains.
    fn least_gullied(&self) -> f32 {
        if self.recipe.rivers.is_some() { 0.06 } else { -1.0 }
    }

    /// What high ground adds to the tone and takes from the patches, where the colour map does not show it.
    pub(super) fn shading(&self) -> [f32; 2] {
        let unpainted = unmeasured(self.size_m() as f32, self.cells.colour_m);
        [&self.recipe.summits, &self.recipe.hollows].map(|spectrum| spectrum.at(self.size_m()) * unpainted)
    }

    /// Ground with no height map was calmed when it was made.
    pub(super) fn calm(&self) -> f32 {
        if self.recipe.height_maps.is_empty() { 0.0 } else { self.recipe.calm }
    }
}

/// Lowlands roll far less than their long slopes would suggest.
#[inline(always)]
pub(super) fn calmed(ruggedness: f32, calm: f32) -> f32 {
    ruggedness * (1.0 - calm * ramp(0.6, 0.1, ruggedness))
}

/// Returns its noise, for other landforms to fray their edges with.
pub(super) fn add_hills(octave: &Octave, planes: &mut Planes) -> Option<Reused<Plane>> {
    let (recipe, size_m) = (octave.recipe, octave.size_m());
    let slopes = [recipe.hills.at(size_m), recipe.crags.at(size_m)];
    let mottle = recipe.mottle.at(size_m) * unmeasured(size_m as f32, octave.cells.colour_m);
    let coast = if recipe.sea.is_some() { unmeasured(size_m as f32, octave.cells.land_m) } else { 0.0 };
    (slopes != [0.0; 2] || mottle != 0.0 || coast != 0.0).then(|| {
        let mut ragged = Reused::stale();
        hills(octave, slopes, mottle, coast, &octave.grid.points, &mut ragged, planes);
        ragged
    })
}

vectorised! {
    fn hills(octave: &Octave, slopes: [f32; 2], mottle: f32, coast: f32, points: &Points, ragged: &mut Plane, planes: &mut Planes) {
        let mut noise = octave.noise("hills", NOISE_CELL);
        let (size_m, cell_m) = (octave.size_m() as f32, (octave.size_m() * NOISE_CELL) as f32);
        // Waves straighten a shore at the scale of a beach.
        let wander_m = coast * cell_m * mix(0.1, 0.55, ramp(10.0, 400.0, size_m));
        let (capped, has_sea) = (octave.capped(), octave.recipe.sea.is_some());
        let drifts = octave.recipe.drifts.clone().unwrap_or_default();
        let calm = octave.calm();
        let [summits, hollows] = octave.shading();
        let flattened = 0.8 * ramp(0.5, 8.0, size_m);
        let buried = if drifts.ripples.0.is_empty() { 0.0 } else { 0.8 * ramp(10.0, 1.0, size_m) };
        for first in blocks() {
            let block = noise.block(&points.offset_m, first);
            for (lane, i) in (first..first + BLOCK).enumerate() {
                let (value, gradient) = (block.value(lane), block.gradient(lane));
                let (up, uphill) = (vector(&points.up, i), vector(&planes.uphill, i));
                // Glaciers lie level, and sand buries small bumps.
                let ice_sheet = ramp(0.4, 0.7, planes.colour[2][i]) * ramp(0.8, 0.85, up.z.abs()) * ramp(0.9, 0.5, planes.ruggedness[i]);
                let glacier = if has_sea {
                    planes.ruggedness[i] *= 1.0 - 0.4 * ice_sheet;
                    ice_sheet
                } else {
                    ramp(0.9, 1.3, planes.youth[i])
                };
                let rolls = (1.0 - flattened * glacier) * (1.0 - buried * sand(&drifts, planes, i));
                let invented = rolls * unmeasured(size_m, planes.surveyed_m[i]);
                // Ground that is already near the angle of repose can get little steeper.
                let crag = slopes[1] * calmed(planes.ruggedness[i], calm) * invented / (1.0 + 0.5 * uphill.length_squared());
                let slope = slopes[0] * invented + crag;
                // The noise's change with height is independent of its value, and comes free.
                let vertical = gradient.dot(up);
                planes.height_m[i] += value * slope * cell_m;
                set_vector(&mut planes.uphill, i, uphill + (gradient - up * vertical) * slope);
                ragged[i] = vertical;
                planes.tone[i] += vertical * mottle + value * summits * rolls;
                planes.patch[i] -= value * hollows;
                planes.inland_m[i] += value * (wander_m + capped * crag * cell_m);
            }
        }
    }
}

pub(super) fn add_patches(octave: &Octave, planes: &mut Planes) {
    let size_m = octave.size_m();
    let strength = octave.recipe.patches.at(size_m) * unmeasured(size_m as f32, octave.cells.colour_m);
    if strength != 0.0 {
        patches(octave, strength, &octave.grid.points, planes);
    }
}

vectorised! {
    fn patches(octave: &Octave, strength: f32, points: &Points, planes: &mut Planes) {
        let mut noise = octave.noise("patches", NOISE_CELL);
        for first in blocks() {
            let block = noise.values(&points.offset_m, first);
            for (lane, i) in (first..first + BLOCK).enumerate() {
                planes.patch[i] += block.value(lane) * strength;
            }
        }
    }
}

pub(super) fn add_gullies(octave: &Octave, planes: &mut Planes) {
    let strength = octave.recipe.gullies.at(octave.size_m());
    if strength != 0.0 {
        gullies(octave, strength, &octave.grid.points, planes);
    }
}

vectorised! {
    /// V-shaped valleys that run down the slope left by larger ones, so that they branch. On a ridge
    /// or a valley floor there is no downhill, and the octave sharpens the crease instead.
    fn gullies(octave: &Octave, strength: f32, points: &Points, planes: &mut Planes) {
        const STRIPES_PER_CELL: f32 = 1.1;
        let lattice = octave.lattice("gullies", STRIPES_PER_CELL.into());
        let (size_m, capped, calm) = (octave.size_m() as f32, octave.capped(), octave.calm());
        let has_climate = f32::from(octave.recipe.climate.is_some());
        let (least, [summits, hollows]) = (octave.least_gullied(), octave.shading());
        let tabled = has_climate * ramp(300.0, 1000.0, size_m);
        for first in runs() {
            if !any::<RUN>(first, |i| planes.ruggedness[i] > least) {
                continue;
            }
            for i in first..first + RUN {
                let (up, uphill) = (vector(&points.up, i), vector(&planes.uphill, i));
                let steepness = (uphill.length_squared() + 1e-10).sqrt();
                let across = up.cross(uphill) / steepness;
                let (cos, sin) = lattice.stripes(vector(&points.offset_m, i), across * STRIPES_PER_CELL);
                let per_length = 1.0 / max(cos.abs() + sin.abs(), 0.45);

                let ruggedness = max(planes.ruggedness[i], 0.0);
                let invented = unmeasured(size_m, planes.surveyed_m[i]) * ramp(least, least + 0.06, ruggedness);
                let arid = aridity(vector(&planes.colour, i));
                // Scree caps how steep a mountainside can get.
                let slope = strength * calmed(ruggedness, calm) * invented / (1.0 + 1.3 * steepness * steepness);
                let crest = min(max(planes.crest[i], -1.0), 1.0);
                let open = ramp(0.0, 0.12, steepness / (ruggedness + 0.01)) * ramp(1.0, 0.45, crest.abs());
                // Only high or dry mountains have sharp ridges; the rest are worn round.
                let sharpness = if crest > 0.0 { mix(0.93, mix(0.3, 0.85, max(ramp(0.7, 1.3, ruggedness), 0.8 * arid)), has_climate) } else { 0.93 };
                let wave = mix(crest * sharpness, cos * per_length, open);
                // Dry uplands keep their level tops, and are cut by canyons.
                let table = tabled * arid * ramp(1.0, 0.7, ruggedness);
                let rise = mix(wave, min(2.6 * wave + 0.7, 0.4 + 0.1 * wave), table);

                planes.height_m[i] += rise * slope * size_m * 0.25;
                planes.inland_m[i] += wave * slope * size_m * 0.25 * capped;
                let side = sin / (sin.abs() + 0.12);
                let steepening = mix(1.0, mix(2.6, 0.1, ramp(-0.3, 0.1, wave)), table);
                set_vector(&mut planes.uphill, i, uphill - across * (side * slope * open * steepening));
                planes.crest[i] = mix(planes.crest[i], wave, invented);
                let shaded = wave * invented * min(2.0 * ruggedness, 1.0);
                planes.tone[i] += shaded * summits;
                planes.patch[i] -= 0.3 * shaded * hollows;
                // Sediment smooths valley floors, and ridges stay craggy.
                planes.ruggedness[i] += ruggedness * (0.16 * wave - 0.3 * table * ramp(0.0, 0.4, wave)) * invented * (1.0 - 0.5 * min(ruggedness, 1.6));
            }
        }
    }
}
