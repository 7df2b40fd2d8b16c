//! Craters of every age.
//!
//! Proportions are Pike's (1977) for the Moon: a fresh bowl is a fifth of its diameter deep, with a
//! rim a twenty-fifth high, and its ejecta thin as the cube of the distance. A crater is dug by the
//! octave of its own size, and the next two sharpen its rim and throw its rays.

use glam::Vec3;

use super::{
    Octave,
    dunes::WIND_AXIS,
    named::{self, FeatureKind},
    scatter::{Spot, spots},
    unmeasured,
};
use crate::{
    field::{LEN, Plane, Planes, Points, set_vector, vector},
    lanes::{max, min, mix, ramp, sine, vectorised},
    recipe::Craters,
};

const REACH: f32 = 2.1;
const RIM_REACH: f32 = 1.5;
const RAY_REACH: f32 = 8.0;
/// The sharpest rim that each pass resolves.
const SOFTEST: [f32; 3] = [0.3, 0.13, 0.04];
const RAYED: f32 = 0.92;
const LEAST_RAYED_M: f64 = 30.0;
const TAILED: f32 = 0.3;
/// Half the length of a wind streak, in radii.
const TAIL: f32 = 4.0;

struct Crater {
    spot: Spot,
    form: Form,
    /// The youth of the ground that it makes.
    youth: f32,
    /// It is missing from ground younger than this.
    erased_at: f32,
}

#[derive(Clone, Copy)]
struct Form {
    freshness: f32,
    /// How much its ejecta and floor differ from the ground round about, from 0 to 1.
    contrast: f32,
    complexity: f32,
    depth_m: f32,
    /// The rest are in radii and depths.
    rim: f32,
    floor: f32,
    peak: f32,
    softness: f32,
    lobes: [Vec3; 3],
    lobed: f32,
}

impl Form {
    fn new(spot: &mut Spot, craters: &Craters, freshness: f32) -> Self {
        let complexity = ramp(0.8, 1.6, 2.0 * spot.radius_m / craters.complex_m);
        let shallowing = (craters.complex_m / (2.0 * spot.radius_m)).min(1.0).powf(0.7);
        let lobes = [(); 3].map(|()| spot.dice.vector());
        let impact = Self {
            freshness,
            contrast: if freshness > RAYED { 1.0 } else { mix(0.15, 1.0, lobes[1].x.powi(2)) },
            complexity,
            depth_m: spot.radius_m * mix(0.07, 0.4, freshness) * shallowing,
            rim: mix(0.1, 0.2, freshness),
            floor: 0.55 * complexity,
            peak: 0.45 * complexity,
            softness: mix(0.55, 0.03, freshness.sqrt()),
            lobes,
            lobed: 0.12,
        };
        if craters.volcanic {
            Self { rim: 0.02, floor: 0.8, peak: 0.0, lobed: 0.6, ..impact }
        } else {
            impact
        }
    }

    fn stain(&self) -> f32 {
        (self.freshness * self.contrast).sqrt()
    }

    /// The distance from the centre in radii: true, and with the outline made uneven.
    #[inline(always)]
    fn distances(&self, from_centre: Vec3) -> (f32, f32) {
        let round = (from_centre.length_squared() + 1e-6).sqrt();
        let [a, b, c] = self.lobes;
        let lobe =
            from_centre.dot(a) * from_centre.dot(b) * from_centre.dot(c) / (round * round * round + 0.1);
        (round, round * (1.0 + self.lobed * max(lobe, -0.45)))
    }

    #[inline(always)]
    fn wall(&self, r: f32) -> f32 {
        max((r - self.floor) * (1.0 / (1.0 - self.floor)), 0.0)
    }

    /// The bowl, and the blanket of ejecta. The ground is the lower.
    #[inline(always)]
    fn surfaces(&self, r: f32) -> (f32, f32) {
        let (wall, beyond) = (self.wall(r), max(r, 0.8));
        (
            wall * wall - (1.0 - self.rim) + self.peak * ramp(0.24, 0.0, r),
            self.rim / (beyond * beyond * beyond),
        )
    }

    /// How far a smooth minimum wears the rim down, where the surfaces are `gap` apart.
    #[inline(always)]
    fn wear(&self, pass: usize, gap: f32) -> f32 {
        let softness = max(self.softness, SOFTEST[pass]);
        max(softness - gap.abs(), 0.0).powi(2) * (0.25 / softness)
    }
}

impl Crater {
    /// Younger ground buries it gradually, or its edge would be a cliff as high as the crater is deep.
    #[inline(always)]
    fn survives(&self, youth: f32) -> f32 {
        ramp(self.erased_at + 0.15, max(self.erased_at - 0.2, 0.0), youth)
    }

    #[inline(always)]
    fn share(&self, youth: f32, surveyed_m: f32) -> f32 {
        self.survives(youth) * unmeasured(2.0 * self.spot.radius_m, surveyed_m)
    }
}

/// The youth of the youngest ground with craters of a size. Small ones gather quickly.
fn youngest(size_m: f32) -> f32 {
    1.3 - 0.75 * (size_m.log10() / 3.5).clamp(0.0, 1.0)
}

/// The random and the named craters of an octave. `coarsest_map_m` is its tile's.
fn find(octave: &Octave, craters: &Craters, reach: f32, coarsest_map_m: f32) -> Vec<Crater> {
    let is_invented = |size_m: f32| unmeasured(size_m, coarsest_map_m) > 0.0;
    let size_m = octave.size_m() as f32;
    let radius_m = octave.grid.radius_m as f32;
    let unlisted =
        if octave.gazetteer.is_thorough { ramp(radius_m / 5.0, radius_m / 12.0, size_m) } else { 1.0 };
    let density = if is_invented(0.75 * size_m) { craters.density.at(size_m.into()) * unlisted } else { 0.0 };
    let youngest = youngest(size_m);
    let random = spots(octave, "craters", density, reach).into_iter().map(|mut spot| {
        let freshness = spot.dice.roll().powf(craters.wear);
        let form = Form::new(&mut spot, craters, freshness);
        let erased_at = youngest - 0.5 * spot.dice.roll();
        Crater { spot, form, youth: 0.8 * form.complexity * ramp(0.3, 0.8, freshness), erased_at }
    });
    let named = named::spots(octave, FeatureKind::Crater, reach).filter_map(|(feature, mut spot)| {
        let is_young = craters.young.contains(&feature.name);
        let freshness = if is_young { 1.0 } else { mix(0.3, 0.85, spot.dice.roll()) };
        let form = Form::new(&mut spot, craters, freshness);
        let youth = if is_young { 0.85 } else { 0.0 };
        (is_young || is_invented(2.0 * spot.radius_m)).then_some(Crater { spot, form, youth, erased_at: 9.0 })
    });
    random.chain(named).collect()
}

pub(super) fn add(octave: &Octave, coarsest_map_m: f32, ragged: &Plane, planes: &mut Planes) {
    let Some(craters) = &octave.recipe.craters else { return };
    let points = &*octave.grid.points;
    // A volcanic pit is darker and sharper than any of the maps can show.
    let unpainted = |octave: &Octave| {
        if craters.volcanic { 1.0 } else { unmeasured(octave.size_m() as f32, octave.cells.colour_m) }
    };
    // The smallest craters turn over only soil that is already weathered.
    let ejecta_tone = |octave: &Octave| {
        craters.ejecta_tone
            * unpainted(octave)
            * mix(0.25, 1.0, ramp(0.0, 5.0, octave.size_m().log2() as f32))
    };
    for pass in 1..SOFTEST.len() {
        let Some(larger) = octave.larger(pass as u32) else { continue };
        let is_marked = !craters.volcanic && unpainted(&larger) > 0.0 && larger.size_m() > LEAST_RAYED_M;
        let is_windy = craters.tail_tone != 0.0;
        let mut found = find(&larger, craters, RIM_REACH, coarsest_map_m);
        found.retain(|crater| crater.form.softness < SOFTEST[pass - 1]);
        let floor_tone = if pass == 1 { craters.floor_tone * unpainted(&larger) } else { 0.0 };
        sharpen(found, pass, [ejecta_tone(&larger), floor_tone], ragged, points, planes);
        if is_marked && is_windy && pass == 1 {
            let mut found = find(&larger, craters, 2.0 * TAIL, coarsest_map_m);
            found.retain(|crater| crater.form.freshness > TAILED);
            blow_tails(found, craters.tail_tone * unpainted(&larger), octave, ragged, points, planes);
        }
        if is_marked && !is_windy && pass == 2 {
            let mut found = find(&larger, craters, RAY_REACH, coarsest_map_m);
            found.retain(|crater| crater.form.freshness > RAYED);
            throw_rays(found, ejecta_tone(&larger), ragged, points, planes);
        }
    }
    let shades = [ejecta_tone(octave), craters.floor_tone * unpainted(octave), octave.shading()[1]];
    dig(find(octave, craters, REACH, coarsest_map_m), shades, points, planes);
    // About the share of the ground that is fresh, for one crater in a cell.
    let has_rays = craters.tail_tone == 0.0 && octave.size_m() > LEAST_RAYED_M;
    let fresh = if has_rays { 0.13 } else { 0.055 } / craters.wear.max(1.0);
    let mean_tone = ejecta_tone(octave) * fresh * craters.density.at(octave.size_m());
    if mean_tone != 0.0 {
        weather(mean_tone, octave.size_m() as f32, planes);
    }
}

vectorised! {
    /// Darkens the ground between fresh craters, so that from afar it keeps the map's brightness.
    fn weather(mean_tone: f32, size_m: f32, planes: &mut Planes) {
        let youngest = youngest(size_m);
        for i in 0..LEN {
            planes.tone[i] -= mean_tone * ramp(youngest, youngest - 0.5, planes.youth[i]) * unmeasured(size_m, planes.surveyed_m[i]);
        }
    }
}

vectorised! {
    fn dig(found: Vec<Crater>, [ejecta_tone, floor_tone, hollows]: [f32; 3], points: &Points, planes: &mut Planes) {
        for crater in found {
            let Crater { spot, form, .. } = &crater;
            let brightness = ejecta_tone * form.contrast * ramp(0.45, 1.0, form.freshness);
            let floor_tone = floor_tone * form.stain();
            let (drifted, blocky) = (hollows * form.lobes[0].x.abs(), 0.5 * ramp(0.6, 1.0, form.freshness));
            spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                let (round, r) = form.distances(from_centre);
                let (bowl, ejecta) = form.surfaces(r);
                let share = counts * ramp(REACH, 1.2, round) * crater.share(planes.youth[i], planes.surveyed_m[i]);
                planes.height_m[i] += (min(bowl, ejecta) - form.wear(0, bowl - ejecta)) * form.depth_m * share;
                let halo = min(ejecta * (1.0 / form.rim), 1.0);
                let floor = ramp(0.9, 0.6, r);
                planes.tone[i] += (0.8 * brightness * halo + floor_tone * floor) * share;
                // Rocks lie where the patches are low.
                planes.patch[i] += (drifted * floor - blocky * halo * (1.0 - floor)) * share;
            });
            if form.complexity > 0.0 {
                // Walls and peak are left steep and broken, for finer octaves to terrace and carve.
                spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                    let (round, r) = form.distances(from_centre);
                    let share = counts * form.complexity * crater.share(planes.youth[i], planes.surveyed_m[i]);
                    let wall = min(form.wall(r), 1.0) * ramp(1.15, 0.9, r);
                    let slope = wall * 2.0 * form.depth_m / ((1.0 - form.floor) * spot.radius_m);
                    let uphill = vector(&planes.uphill, i) + from_centre * (slope * share);
                    set_vector(&mut planes.uphill, i, uphill);
                    let broken = 0.1 + wall + 3.0 * form.peak * ramp(0.3, 0.1, r);
                    planes.ruggedness[i] = mix(planes.ruggedness[i], broken, share * form.freshness * ramp(1.2, 0.9, r));
                    let survives = counts * crater.survives(planes.youth[i]);
                    planes.youth[i] = max(planes.youth[i], crater.youth * survives * ramp(REACH, 1.15, round));
                });
            }
        }
    }
}

vectorised! {
    /// Fresh soil also slides down the walls in streaks, and the edges of ejecta and floor fray.
    fn sharpen(found: Vec<Crater>, pass: usize, [tone, floor_tone]: [f32; 2], ragged: &Plane, points: &Points, planes: &mut Planes) {
        for crater in found {
            let form = crater.form;
            let (tone, way) = (tone * ramp(0.2, 1.0, form.freshness), form.lobes[pass] * pass as f32);
            let floor_tone = floor_tone * form.stain();
            crater.spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                let (round, r) = form.distances(from_centre);
                let (bowl, ejecta) = form.surfaces(r);
                let share = counts * ramp(RIM_REACH, 1.2, round);
                let share = share * crater.share(planes.youth[i] - crater.youth, planes.surveyed_m[i]);
                let regained = form.wear(pass - 1, bowl - ejecta) - form.wear(pass, bowl - ejecta);
                planes.height_m[i] += regained * form.depth_m * share;
                let streak = sine(from_centre.dot(way) / round + 0.15 * ragged[i]);
                let wall = ramp(0.15, 0.7, form.wall(r)) * ramp(1.05, 0.9, r);
                planes.tone[i] += tone * share * (wall * (0.04 + 0.22 * streak) + 0.2 * form.contrast * ragged[i] * ramp(0.9, 1.1, r));
                planes.tone[i] += floor_tone * share * (ramp(0.82, 0.62, r + 0.3 * ragged[i]) - ramp(0.9, 0.6, r));
            });
        }
    }
}

vectorised! {
    fn throw_rays(found: Vec<Crater>, tone: f32, ragged: &Plane, points: &Points, planes: &mut Planes) {
        for crater in found {
            let [a, b, c] = crater.form.lobes;
            crater.spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                let r = (from_centre.length_squared() + 1e-6).sqrt();
                let bearing = from_centre * (1.0 / r);
                let streak = sine(0.7 * bearing.dot(a)) + sine(2.3 * bearing.dot(b)) + 0.8 * sine(5.3 * bearing.dot(c));
                let ray = ramp(-0.6, 2.6, streak + 0.9 * ragged[i] + 7.0 / r - 2.0);
                let ray = ray * ramp(0.8, 1.6, r) * ramp(RAY_REACH, 2.0, r);
                let survives = crater.survives(planes.youth[i] - crater.youth);
                planes.tone[i] += 0.7 * tone * ray * counts * survives;
            });
        }
    }
}

vectorised! {
    /// In some districts the wind scours the dust from behind each rim, and in others it drops more there.
    fn blow_tails(found: Vec<Crater>, tone: f32, octave: &Octave, ragged: &Plane, points: &Points, planes: &mut Planes) {
        for Crater { spot, form, .. } in found {
            let wind = spot.up.cross(WIND_AXIS).normalize_or_zero();
            let middle_m = octave.grid.centre_m + (spot.centre_m + wind * (TAIL * spot.radius_m)).as_dvec3();
            let district = 0.45 + 0.4 * (sine(2.0 * spot.up.x + spot.up.y) + sine(3.0 * spot.up.z - spot.up.y));
            let (tone, length) = (tone * district, TAIL * (1.4 + 0.6 * form.lobes[0].y));
            let Some(tail) = Spot::new(octave.grid, middle_m.normalize(), spot.radius_m, TAIL + 0.4, spot.dice) else { continue };
            tail.visit(points, #[inline(always)] |i, from_middle, counts| {
                let along = from_middle.dot(wind);
                let (aside, gone) = (from_middle.length_squared() - along * along, (along + TAIL) * (1.0 / length));
                let inside = ramp(1.5, 0.3, aside * (1.0 + 0.5 * ragged[i]) + 0.8 * gone);
                planes.tone[i] += tone * counts * inside * ramp(0.0, 0.15, gone) * ramp(1.0, 0.3, gone) * ramp(3.0, 2.0, aside);
            });
        }
    }
}
