//! Rivers and lakes, and the branching valleys of every stream that feeds them.

mod atlas;
mod canyons;
mod network;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};

use self::network::{Plan, Reach, grow};
pub(crate) use self::{atlas::Atlas, canyons::cut_canyons};
use super::{Octave, relief::calmed, sand, towns, unmeasured};
use crate::{
    field::{Field, LEN, Plane, Planes, Points, RUN, SIDE, vector},
    lanes::{max, min, mix, ramp, saturate, vectorised},
    living::aridity,
    recipe::Rivers,
    spare::Reused,
};

/// The mean of a valley's profile, taken off so that it changes nothing from afar.
const MEAN_PROFILE: f32 = 0.66;

/// Less than a lake has, so that the two can be told apart.
pub(crate) const MID_RIVER: f32 = 0.88;

/// Each is about 1 along the middle, 0.5 at the edge and 0 well outside.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Channels {
    /// Flood plains, and the beds of dry rivers.
    pub plain: Plane,
    pub water: Plane,
}

/// A tile's fresh water.
pub(crate) struct Waters {
    /// Those wider than two texels, which are handed down like any landform.
    pub wide: Reused<Channels>,
    /// The share of each texel that narrower ones cover. Each painting has its own.
    pub narrow: Option<Reused<Channels>>,
    /// How far a canyon is cut into the ground, in the few tiles that are near one.
    pub cut_m: Option<Box<Plane>>,
    reaches: Arc<Vec<Reach>>,
}

impl Waters {
    pub fn dry() -> Self {
        Self { wide: Reused::zeroed(), narrow: None, cut_m: None, reaches: Arc::default() }
    }

    /// With each plane made from this one's.
    pub fn derived(&self, derive: impl Fn(&Plane, &mut Plane)) -> Self {
        let mut waters =
            Self { wide: Reused::stale(), narrow: None, cut_m: None, reaches: self.reaches.clone() };
        derive(&self.wide.plain, &mut waters.wide.plain);
        derive(&self.wide.water, &mut waters.wide.water);
        if let Some(cut_m) = &self.cut_m {
            derive(cut_m, waters.cut_m.insert(bytemuck::zeroed_box()));
        }
        waters
    }
}

impl Rivers {
    /// From a stream to the edge of its flood plain.
    fn plain_m(&self, reach: &Reach) -> f32 {
        self.plain * reach.basin_m / (1.0 + (reach.basin_m * 1e-4).sqrt())
    }
}

/// Comes after the octave's other landforms, since it smooths them away: `before_m` is the ground without them.
pub(super) fn add(octave: &Octave, before_m: &Plane, field: &mut Field) {
    let (Some(rivers), Some(atlas), Some(waters)) = (&octave.recipe.rivers, octave.atlas, &mut field.waters)
    else {
        return;
    };
    let (grid, size_m) = (octave.grid, octave.size_m());
    let slope = rivers.valleys.at(size_m);
    let is_first = slope > 0.0 && rivers.valleys.at(2.0 * size_m) == 0.0;
    let mut away = [1.0; LEN];
    waters.narrow = None;
    if is_first || !waters.reaches.is_empty() {
        let plan = Plan::new(grid);
        let reaches = if is_first {
            let reach_m = 120.0 * grid.spacing_m + 1.1 * octave.stream_margin_m(true);
            let middle = grid.id.direction(DVec2::splat(0.5));
            let pieces = atlas.near(middle, reach_m / grid.radius_m, grid.radius_m);
            grow(octave, &plan, pieces.iter().flat_map(|piece| piece.iter()), true)
        } else {
            let is_narrow = |width_m: f32| width_m > 0.0 && width_m < 0.5 * size_m as f32;
            let is_needed =
                |reach: &&Reach| slope > 0.0 || is_narrow(reach.water_m) || is_narrow(rivers.plain_m(reach));
            grow(octave, &plan, waters.reaches.iter().filter(is_needed), slope > 0.0)
        };
        waters.narrow = (!octave.is_handed_down()).then(Reused::zeroed);
        draw(octave, &plan, &reaches, [is_first, slope > 0.0], &mut away, waters);
        if is_first {
            canyons::outline(
                octave,
                &plan,
                &reaches,
                (field.base_m as f32, &mut field.planes),
                &mut waters.cut_m,
            );
        }
        waters.reaches = Arc::new(reaches);
    }
    let is_level = |plane: &Plane| super::largest(plane) > 0.2;
    let has_water = is_level(&waters.wide.water);
    if has_water {
        towns::keep_dry(octave, &mut waters.wide.water);
    }
    if slope > 0.0 || has_water || is_level(&waters.wide.plain) {
        let before_m =
            if is_first && waters.cut_m.is_some() { &field.planes.height_m.clone() } else { before_m };
        carve(octave, rivers, before_m, &away, &waters.wide, &mut field.planes);
    }
    if let Some(cut_m) = &mut waters.cut_m {
        canyons::branch(octave, slope > 0.0 && !is_first, &away, cut_m, &mut field.planes);
    }
}

/// A reach, as the samples of one tile see it.
#[derive(Clone, Copy)]
struct Stroke {
    from_m: Vec3,
    way_m: Vec3,
    bounds: [Vec2; 2],
}

impl Stroke {
    fn new(octave: &Octave, plan: &Plan, reach: &Reach, radius_m: f32) -> Self {
        let [from_m, to_m] = reach.ends_m;
        Self {
            from_m: octave.grid.offset_m(from_m),
            way_m: (to_m - from_m).as_vec3(),
            bounds: plan.bounds(reach.ends_m, radius_m),
        }
    }

    /// Gives each sample within the radius, and some others, with its distance from the line.
    #[inline(always)]
    fn visit(&self, points: &Points, mut work: impl FnMut(usize, f32)) {
        let within =
            |at: Vec2| (at + 1.0).clamp(Vec2::ZERO, Vec2::splat(SIDE as f32)).as_uvec2().as_usizevec2();
        let (first, end) = (within(self.bounds[0]), within(self.bounds[1]));
        let (from_m, way_m) = (self.from_m, self.way_m);
        let along = way_m / (way_m.length_squared() + 1e-9);
        for row in first.y..end.y {
            let mut column = first.x;
            while column < end.x {
                let start = (row * SIDE + column).min(LEN - RUN);
                for i in start..start + RUN {
                    let offset_m = vector(&points.offset_m, i) - from_m;
                    work(i, (offset_m - way_m * saturate(offset_m.dot(along))).length());
                }
                column += RUN;
            }
        }
    }
}

/// Notes how far each sample is from a stream, in sizes of the octave, and draws the channels.
fn draw(
    octave: &Octave,
    plan: &Plan,
    reaches: &[Reach],
    [is_first, has_valleys]: [bool; 2],
    away: &mut Plane,
    waters: &mut Waters,
) {
    let Some(rivers) = &octave.recipe.rivers else { return };
    let (size_m, points) = (octave.size_m() as f32, &*octave.grid.points);
    let texel_m = 0.25 * size_m;
    for reach in reaches.iter().filter(|reach| plan.is_near(reach.ends_m, size_m.into())) {
        if has_valleys {
            // A valley dies out toward its head.
            let lift = 0.45 * ramp(3.0, 0.6, reach.basin_m / size_m);
            lower(Stroke::new(octave, plan, reach, size_m * (1.0 - lift)), 1.0 / size_m, lift, points, away);
        }
        for (is_water, width_m) in [(false, rivers.plain_m(reach)), (true, reach.water_m)] {
            let width = (width_m / texel_m).min(if is_first { 1.99 } else { 2.0 });
            let (channels, radius_m, peak) = match (width, &mut waters.narrow) {
                (0.04..1.0, Some(narrow)) => (narrow, texel_m * (1.0 + width), 2.0 * width / (1.0 + width)),
                (1.0..2.0, _) => {
                    (&mut waters.wide, 2.0 * width * texel_m, if is_water { MID_RIVER } else { 1.0 })
                }
                _ => continue,
            };
            let plane = if is_water { &mut channels.water } else { &mut channels.plain };
            raise(Stroke::new(octave, plan, reach, radius_m), peak / radius_m, peak, points, plane);
        }
    }
}

vectorised! {
    fn lower(stroke: Stroke, per_m: f32, least: f32, points: &Points, plane: &mut Plane) {
        stroke.visit(points, #[inline(always)] |i, away_m| plane[i] = min(plane[i], least + away_m * per_m));
    }
}

vectorised! {
    fn raise(stroke: Stroke, per_m: f32, most: f32, points: &Points, plane: &mut Plane) {
        stroke.visit(points, #[inline(always)] |i, away_m| plane[i] = max(plane[i], most - away_m * per_m));
    }
}

/// From 0 on a stream to 1 on the high ground between streams.
#[inline(always)]
fn profile(away: f32) -> f32 {
    away * (1.5 - 0.5 * away)
}

vectorised! {
    fn carve(octave: &Octave, rivers: &Rivers, before_m: &Plane, away: &Plane, wide: &Channels, planes: &mut Planes) {
        let (size_m, calm) = (octave.size_m() as f32, octave.calm());
        let slope = rivers.valleys.at(size_m.into());
        let (has_valleys, drifts) = (f32::from(slope > 0.0), octave.recipe.drifts.clone().unwrap_or_default());
        // Tussocks and stones lie on a flood plain too.
        let levelled = 0.85 * ramp(1.0, 20.0, size_m);
        // Among mountains, the few level places would be raised into spires.
        let is_small = ramp(3500.0, 1000.0, size_m);
        for i in 0..LEN {
            let ruggedness = max(planes.ruggedness[i], 0.0);
            let (water, plain) = (ramp(0.25, 0.55, wide.water[i]), ramp(0.25, 0.7, wide.plain[i]));
            // These streams know nothing of the slope, so steep ground is left to gullies, which follow it.
            let share = has_valleys * ramp(0.25, 0.04, vector(&planes.uphill, i).length_squared())
                * unmeasured(size_m, planes.surveyed_m[i]) * ramp(0.0, 0.3 * size_m, planes.inland_m[i])
                * (1.0 - sand(&drifts, planes, i)) * (1.0 - is_small * ramp(0.5, 1.0, ruggedness));
            let rise = (profile(away[i]) - MEAN_PROFILE) * share * (1.0 - plain);
            let kept = (1.0 - water) * (1.0 - levelled * plain * ramp(0.9, 0.5, ruggedness)) * (1.0 - share * ramp(0.6, 0.0, away[i]));
            let relief = slope * (rivers.plains_ruggedness + calmed(ruggedness, calm));
            planes.height_m[i] = mix(before_m[i], planes.height_m[i], kept) + rise * relief * size_m * (1.0 - water);
            planes.ruggedness[i] = ruggedness * (1.0 - 0.5 * water) * (1.0 + rivers.sorting * rise * ramp(1.2, 0.4, ruggedness));
            // In dry country rock darkens the high ground and pale sand fills the low. Elsewhere woods fill it.
            let arid = aridity(vector(&planes.colour, i));
            planes.tone[i] += rise * rivers.tone * mix(0.25, -0.35 - 0.65 * ramp(0.0, 0.25, ruggedness), arid);
            planes.patch[i] += rise * rivers.patch * ramp(0.6, 0.2, ruggedness);
        }
    }
}
