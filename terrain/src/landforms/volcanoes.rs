//! Shield volcanoes, with a caldera and flows down their flanks, and lobed flows on the plains.

use glam::Vec3;

use super::{
    Octave,
    named::{self, FeatureKind},
    scatter::{Spot, spots},
    unmeasured,
};
use crate::{
    field::{Plane, Planes, Points, blocks, set_vector, vector},
    kernel::BLOCK,
    lanes::{max, min, mix, ramp, sine, vectorised},
    recipe::Volcanoes,
};

/// A volcano's flows run out to this many radii.
const APRON_REACH: f32 = 2.0;
/// A flow is 2^this times as long as the octave that draws it, so that its edge is sharp.
const FLOW_SCALE: u32 = 3;

pub(super) fn add(octave: &Octave, planes: &mut Planes) {
    let Some(volcanoes) = &octave.recipe.volcanoes else { return };
    let points = &*octave.grid.points;
    let scatter = |octave: &Octave, name: &str, density: f32, reach: f32| {
        let mut found = spots(octave, name, density, reach);
        found.retain(|spot| volcanoes.are_active_at(spot.up));
        found
    };
    let shields = |scale: u32| {
        let Some(larger) = octave.larger(scale) else { return Vec::new() };
        let mut found = scatter(&larger, "shields", volcanoes.shields.at(larger.size_m()), APRON_REACH);
        if volcanoes.named {
            found.extend(named::spots(&larger, FeatureKind::Volcano, APRON_REACH).map(|(_, spot)| spot));
        }
        found
    };
    build(shields(1), volcanoes.slope, points, planes);

    let vents = shields(FLOW_SCALE);
    let tongues = octave
        .larger(FLOW_SCALE)
        .map_or_else(Vec::new, |long| scatter(&long, "flows", volcanoes.flows.at(long.size_m()), 1.3));
    if !vents.is_empty() || !tongues.is_empty() {
        let lobes = lobes(octave, points);
        drape(vents, volcanoes, &lobes, points, planes);
        pour(tongues, volcanoes, &lobes, points, planes);
    }
}

vectorised! {
    /// Rounded bulges with sharp notches between them, as the front of a flow has.
    fn lobes(octave: &Octave, points: &Points) -> Box<Plane> {
        let (mut broad, mut fine) = (octave.noise("lobes", 1.3), octave.noise("toes", 0.5));
        let mut lobes: Box<Plane> = bytemuck::zeroed_box();
        for first in blocks() {
            let (broad, fine) = (broad.values(&points.offset_m, first), fine.values(&points.offset_m, first));
            for (lane, i) in (first..first + BLOCK).enumerate() {
                lobes[i] = 1.6 * broad.value(lane) + fine.value(lane).abs() - 0.2;
            }
        }
        lobes
    }
}

vectorised! {
    fn build(found: Vec<Spot>, slope: f32, points: &Points, planes: &mut Planes) {
        for mut spot in found {
            let slope = slope * mix(0.5, 1.5, spot.dice.roll()) * (1.5e4 / spot.radius_m).min(1.0).sqrt();
            spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                let (r, share) = (from_centre.length(), counts * unmeasured(spot.radius_m, planes.surveyed_m[i]));
                let flank = max(1.0 - (r * r + 0.03).sqrt() * (1.0 / 1.3), 0.0);
                planes.height_m[i] += flank * flank * slope * spot.radius_m * share;
                let uphill = vector(&planes.uphill, i) - from_centre * (flank * slope * share / (r + 0.1));
                set_vector(&mut planes.uphill, i, uphill);
            });
        }
    }
}

vectorised! {
    /// The caldera, and fingers of lava that run out from it.
    fn drape(found: Vec<Spot>, volcanoes: &Volcanoes, lobes: &Plane, points: &Points, planes: &mut Planes) {
        for mut spot in found {
            let [a, b, c] = [(); 3].map(|()| spot.dice.vector());
            let (caldera, tone) = (mix(0.1, 0.22, spot.dice.roll()), mix(volcanoes.tone.0, volcanoes.tone.1, spot.dice.roll()));
            let thickness_m = volcanoes.thickness_m(spot.radius_m);
            spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                let r = (from_centre.length_squared() + 1e-6).sqrt();
                let share = counts * unmeasured(0.3 * spot.radius_m, planes.surveyed_m[i]);
                let bearing = from_centre * (1.0 / r);
                let sway = 0.3 * lobes[i];
                let fingers = sine(0.9 * bearing.dot(a) + sway) + sine(2.1 * bearing.dot(b) - sway) + sine(3.7 * bearing.dot(c));
                let lava = ramp(0.0, 0.3, fingers + lobes[i] + 1.0 - 1.1 * r * r) * ramp(APRON_REACH, 1.8, r) * share;
                let pit = ramp(caldera + 0.02, caldera - 0.02, r + 0.03 * lobes[i]) * share;
                planes.height_m[i] += lava * thickness_m * ramp(0.2, 0.5, r) - pit * 0.2 * volcanoes.slope * min(spot.radius_m, 3e4);
                planes.tone[i] += mix(lava * tone * mix(0.3, 1.0, ramp(0.2, 1.2, r)), volcanoes.tone.0, pit);
            });
        }
    }
}

vectorised! {
    /// Each flow winds from a narrow vent and spreads toward its front. Neighbours run roughly alike.
    fn pour(found: Vec<Spot>, volcanoes: &Volcanoes, lobes: &Plane, points: &Points, planes: &mut Planes) {
        for mut spot in found {
            let regional = Vec3::new(sine(3.0 * spot.up.y), sine(3.0 * spot.up.z), sine(3.0 * spot.up.x));
            let across = spot.up.cross(regional + 0.6 * spot.dice.vector()).normalize_or_zero();
            let along = spot.up.cross(across);
            let (phase, tone) = (spot.dice.roll(), mix(volcanoes.tone.0, volcanoes.tone.1, spot.dice.roll()));
            let (thickness_m, breadth) = (volcanoes.thickness_m(spot.radius_m), mix(0.2, 0.45, spot.dice.roll()));
            spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                let at = from_centre.dot(along);
                let aside = from_centre.dot(across) + 0.13 * sine(0.8 * at + phase);
                let width = breadth * max(0.65 + 0.4 * at + 0.15 * sine(1.7 * at - phase), 0.1);
                let inside = 1.0 - (aside * aside / (width * width) + at * at * at * at).sqrt() + 0.7 * lobes[i];
                let lava = ramp(0.0, 0.14, inside) * counts * ramp(1.3, 1.15, from_centre.length())
                    * ramp(1.0, 0.6, planes.ruggedness[i]) * unmeasured(0.3 * spot.radius_m, planes.surveyed_m[i]);
                planes.height_m[i] += lava * thickness_m;
                // It hides what it covers.
                planes.tone[i] += (tone - 0.6 * planes.tone[i]) * lava;
            });
        }
    }
}
