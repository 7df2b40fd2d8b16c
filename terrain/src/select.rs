//! Chooses which tiles to draw, how densely, and which to make next.

use glam::DVec3;

use crate::{
    TileId,
    cull::{Bounds, Horizon},
    mesh::{Incline, Outline},
};

/// A mesh finishes morphing to the next density when its error has grown by this factor.
pub(crate) const MORPH_SPAN: f32 = 1.5;
/// A tile has wholly left its parent's ground and picture at this fraction of its range.
pub const GROWN_AT: f32 = 0.7;
const MIN_DENSITY: u32 = 2;
/// Ground that only casts shadows is refined at this fraction of the usual range.
const CASTER_RANGE: f64 = 0.22;
/// It is never refined further than this many texels away, since it lies all round however narrow the view is.
const CASTER_TEXELS: f64 = 130.0;
/// A telescope on the horizon sees a very long strip of ground. These bound the tiles along it.
const GRAZING_TEXELS: f64 = 1500.0;
const MOST_PATCHES: usize = 4000;

/// All that selection may ask about tiles.
pub trait TileSource {
    /// A tile that is ready, and how far it has faded in since it arrived, from 0 to 1.
    fn ready(&self, id: TileId) -> Option<(&Outline, f32)>;
}

/// How fine the ground should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// The largest that a texel may look.
    pub texel_px: f64,
    /// The furthest that a mesh may stray from the ground.
    pub error_px: f64,
    pub max_density: u32,
}

/// A camera in a body's own axes.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub position_m: DVec3,
    /// The inward normals of the sides of the view.
    pub sides: [DVec3; 4],
    /// Set when ground outside the view should be chosen too, for the shadows that it casts.
    pub to_sun: Option<DVec3>,
    pub pixel_rad: f64,
    pub detail: Detail,
}

/// The extent of a world.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// An ellipsoid that is wholly underground.
    pub core_m: DVec3,
    pub max_level: u32,
}

/// A tile in use. Those quadrants that no child covers and the eye can see are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub id: TileId,
    pub quadrants: u8,
    /// Quadrants that are out of view, but may shade what is in it.
    pub casting: u8,
    /// The mesh has 2^this cells a side; fractions are part-way through a morph.
    pub density: f32,
    /// The distance at which the tile takes over from its parent.
    pub range_m: f32,
    pub arrival: f32,
    pub distance_m: f64,
    pub skirt_m: f32,
}

impl Patch {
    /// How far a point has left the parent's ground for this tile's. Twin: `lib/placement.wgsl`.
    pub fn grown(&self, distance_m: f64) -> f32 {
        ((1.0 - distance_m as f32 / self.range_m) / (1.0 - GROWN_AT)).clamp(0.0, 1.0) * self.arrival
    }
}

#[derive(Default)]
pub struct Selection {
    /// Nearest first.
    pub patches: Vec<Patch>,
    /// Missing tiles, with how many times too coarse the ground is without each.
    pub wanted: Vec<(TileId, f32)>,
}

/// `underfoot` is the direction of the ground below the eye, which is refined even when out of sight.
pub fn select(source: &impl TileSource, limits: Limits, eye: &Eye, underfoot: DVec3) -> Selection {
    let horizon = Horizon::new(limits.core_m, eye.position_m);
    let mut walk = Walk { source, limits, eye, horizon, underfoot, selection: Selection::default() };
    for id in TileId::roots() {
        walk.visit(id, f64::from(f32::MAX), f32::MAX, None);
    }
    walk.selection.patches.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
    // With no tile far behind, neighbours differ by little more than their meshes' error, and a short skirt
    // saves a software driver from testing the depth of many hidden pixels.
    let Selection { patches, wanted } = &mut walk.selection;
    if wanted.iter().all(|(_, urgency)| *urgency < 1.5) && patches.iter().all(|patch| patch.arrival == 1.0) {
        for patch in patches {
            let pixel_m = eye.pixel_rad * (patch.distance_m + 10.0 * f64::from(patch.skirt_m));
            let edge_m = source.ready(patch.id).map_or(0.0, |(outline, _)| outline.edge_relief_m);
            let gap_m = (2.5 * eye.detail.error_px.max(2.0) * pixel_m).min(f64::from(edge_m) + pixel_m);
            patch.skirt_m = patch.skirt_m.min(gap_m as f32);
        }
    }
    walk.selection
}

/// The children that selection will want once this tile has arrived.
pub(crate) fn children_wanted(id: TileId, outline: &Outline, limits: Limits, eye: &Eye) -> Vec<TileId> {
    struct Only<'a>(TileId, &'a Outline);
    impl TileSource for Only<'_> {
        fn ready(&self, id: TileId) -> Option<(&Outline, f32)> {
            (id == self.0).then_some((self.1, 1.0))
        }
    }
    let (source, horizon) = (&Only(id, outline), Horizon::new(limits.core_m, eye.position_m));
    let mut walk =
        Walk { source, limits, eye, horizon, underfoot: eye.position_m, selection: Selection::default() };
    walk.visit(id, f64::from(f32::MAX), 0.0, None);
    walk.selection
        .wanted
        .into_iter()
        .map(|(child, _)| child)
        .filter(|child| child.parent() == Some(id))
        .collect()
}

struct Walk<'a, S> {
    source: &'a S,
    limits: Limits,
    eye: &'a Eye,
    horizon: Horizon,
    underfoot: DVec3,
    selection: Selection,
}

impl<S: TileSource> Walk<'_, S> {
    /// Returns whether the tile was ready.
    fn visit(&mut self, id: TileId, range_m: f64, urgency: f32, parent: Option<&Patch>) -> bool {
        let Some((outline, arrival)) = self.source.ready(id) else {
            self.want(id, urgency);
            return false;
        };
        let separations_m = outline.quadrants.map(|bounds| bounds.separation_m(self.eye.position_m));
        let distance_m = separations_m.iter().map(|gap| gap.length()).fold(f64::MAX, f64::min);
        let arrival = parent.map_or(1.0, |parent| arrival.min(parent.arrival));
        let mut patch = Patch {
            id,
            quadrants: 0,
            casting: 0,
            density: 0.0,
            range_m: range_m as f32,
            arrival,
            distance_m,
            skirt_m: 0.0,
        };
        let density = self.density(outline, distance_m).max(self.density_for_air(id, outline, distance_m));
        // A new tile starts with its parent's triangles.
        let inherited = parent.map_or(density, |parent| (parent.density - 1.0).max(MIN_DENSITY as f32 - 1.0));
        let density = inherited + (density - inherited) * patch.grown(distance_m);
        patch.density = density.min(outline.max_density as f32);
        // Deep enough to meet a neighbour that is still waiting for several levels of detail.
        let texel_m = outline.texel_m as f32;
        patch.skirt_m =
            (3.0 * outline.errors_m[1] + 6.0 * texel_m).min(0.02 * self.limits.core_m.z as f32) + 0.05;

        let underfoot =
            (id.level() < self.limits.max_level).then(|| TileId::containing(self.underfoot, id.level() + 1));
        for (quadrant, bounds) in outline.quadrants.iter().enumerate() {
            let (child, (visible, casting)) = (id.child(quadrant), self.bearing_on_view(bounds));
            let range_m = self.range_m(outline, quadrant);
            let distance_m = separations_m[quadrant].length();
            let matters = self.selection.patches.len() + self.selection.wanted.len() < MOST_PATCHES
                && (visible
                    || (casting
                        && distance_m < (CASTER_RANGE * range_m).min(CASTER_TEXELS * outline.texel_m)));
            let refined = underfoot.is_some_and(|underfoot| matters || child == underfoot)
                && distance_m < range_m
                && self.visit(
                    child,
                    range_m,
                    (range_m / distance_m.max(0.02 * range_m)) as f32,
                    Some(&patch),
                );
            patch.quadrants |= u8::from(visible && !refined) << quadrant;
            patch.casting |= u8::from(casting && !refined) << quadrant;
        }
        self.selection.patches.push(patch);
        true
    }

    /// Ground that is far too coarse will need several more levels where it is nearest. Asking for
    /// them now saves waiting a frame for each.
    fn want(&mut self, id: TileId, urgency: f32) {
        self.selection.wanted.push((id, urgency));
        if urgency > 4.0 && (1..self.limits.max_level).contains(&id.level()) {
            let within = id.within(self.underfoot);
            self.want(id.child(usize::from(within.x > 0.5) + 2 * usize::from(within.y > 0.5)), 0.5 * urgency);
        }
    }

    /// Whether a box is in view, and whether instead it may cast a shadow into the view.
    fn bearing_on_view(&self, bounds: &Bounds) -> (bool, bool) {
        if self.horizon.hides(bounds) {
            return (false, false);
        }
        let mut outside =
            self.eye.sides.iter().filter(|&&side| bounds.is_behind(self.eye.position_m, side)).peekable();
        // A narrow view's sides cross behind the eye, and alone would let through what lies there.
        let visible =
            outside.peek().is_none() && !bounds.is_behind(self.eye.position_m, self.eye.sides.iter().sum());
        (
            visible,
            !visible && self.eye.to_sun.is_some_and(|to_sun| outside.all(|side| side.dot(to_sun) < 0.0)),
        )
    }

    /// The sine of the eye's elevation from the middle of a box.
    fn elevation(&self, bounds: &Bounds) -> f64 {
        let to_eye = self.eye.position_m - bounds.centre_m;
        (to_eye.dot(bounds.axes.z_axis).abs() / to_eye.length().max(1e-9)).min(1.0)
    }

    /// The same, from the plane of a quadrant's own slope. It is zero from behind.
    fn square_on(&self, outline: &Outline, quadrant: usize) -> f64 {
        let to_eye = (self.eye.position_m - outline.quadrants[quadrant].centre_m).normalize_or_zero();
        to_eye.dot(outline.inclines[quadrant].normal.as_dvec3()).max(0.0)
    }

    /// Within this distance a quadrant's texels look too large. Ground seen edge-on needs fewer.
    fn range_m(&self, outline: &Outline, quadrant: usize) -> f64 {
        let (bounds, incline) = (&outline.quadrants[quadrant], outline.inclines[quadrant]);
        let curve = bounds.half_m.x / bounds.centre_m.length();
        // A hillside that is seen along its length, or from behind, is edge-on too.
        let of_incline = 2.5 * self.square_on(outline, quadrant) + 2.0 * f64::from(incline.roughness);
        let of_level = self.elevation(bounds) + 2.0 * f64::from(outline.slope);
        let facing = (of_level.min(of_incline) + curve).clamp(0.2, 1.0);
        let face_on = 1.0 / (self.eye.pixel_rad * self.eye.detail.texel_px);
        let mountainside = (bounds.half_m.z / bounds.half_m.x - 0.2).max(0.0);
        let grazing = self.elevation(bounds) + mountainside + curve;
        // Near the ground such a ray also runs in and out of hills that hide one another.
        let is_low = (self.eye.position_m / self.limits.core_m).length() < 1.02;
        let most = grazing * if is_low { (5.0 * face_on).min(40.0 * GRAZING_TEXELS) } else { 5.0 * face_on };
        outline.texel_m * (face_on * facing.sqrt()).min(most.max(GRAZING_TEXELS))
    }

    /// Air is lit at vertices, so once a whole globe is large enough to tell they must be 3° apart or less.
    fn density_for_air(&self, id: TileId, outline: &Outline, distance_m: f64) -> f32 {
        let width_px = outline.texel_m * crate::CELLS as f64 / (distance_m * self.eye.pixel_rad);
        (width_px.log2() as f32).min(5.0 - id.level() as f32)
    }

    fn density(&self, outline: &Outline, distance_m: f64) -> f32 {
        // Errors of height do not show from straight above.
        let lowest = outline.quadrants.iter().map(|bounds| self.elevation(bounds)).fold(1.0, f64::min);
        // On a slope, only part of one moves the surface; the rest slides it along itself.
        let level = |(bounds, incline): (&Bounds, &Incline)| {
            incline.normal.dot(bounds.centre_m.normalize().as_vec3())
        };
        let levelness = outline.quadrants.iter().zip(&outline.inclines).map(level).fold(0.5, f32::max);
        let sideways = (1.0 - lowest * lowest).sqrt().max(0.3) * f64::from(levelness);
        let tolerance_m =
            (self.eye.detail.error_px * self.eye.pixel_rad * distance_m.max(1e-3) / sideways) as f32;
        let steps = &outline.errors_m[MIN_DENSITY as usize..self.eye.detail.max_density as usize];
        let step = |error_m: &f32| ((error_m / tolerance_m - 1.0) / (MORPH_SPAN - 1.0)).clamp(0.0, 1.0);
        // Light is worked out at vertices, so level ground still needs a row of them every so often.
        let open = |quadrant: usize| {
            self.elevation(&outline.quadrants[quadrant]).min(self.square_on(outline, quadrant))
        };
        let highest = (0..4).map(open).fold(0.0, f64::max);
        let tall_px =
            outline.texel_m * crate::CELLS as f64 * highest / (distance_m.max(1e-3) * self.eye.pixel_rad);
        (MIN_DENSITY as f32 + steps.iter().map(step).sum::<f32>())
            .max((tall_px / 12.0).log2().min(3.0) as f32)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use glam::{DMat3, DVec2};

    use super::*;

    const RADIUS_M: f64 = 1e6;
    const LIMITS: Limits = Limits { core_m: DVec3::splat(RADIUS_M), max_level: 16 };

    /// A smooth ball.
    #[derive(Default)]
    struct Ball(HashMap<TileId, Outline>);

    impl TileSource for Ball {
        fn ready(&self, id: TileId) -> Option<(&Outline, f32)> {
            self.0.get(&id).map(|outline| (outline, 1.0))
        }
    }

    impl Ball {
        fn load(&mut self, id: TileId) {
            let texel_m = crate::field::spacing_m(RADIUS_M, id.level());
            let quadrants = std::array::from_fn(|quadrant| {
                let up = id.child(quadrant).direction(DVec2::splat(0.5));
                let (across, along) = up.any_orthonormal_pair();
                let half_m = DVec2::splat(56.0 * texel_m).extend((56.0 * texel_m).powi(2) / RADIUS_M);
                Bounds { centre_m: up * RADIUS_M, axes: DMat3::from_cols(across, along, up), half_m }
            });
            let inclines =
                quadrants.map(|bounds| Incline { normal: bounds.axes.z_axis.as_vec3(), roughness: 0.0 });
            self.0.insert(id, Outline { quadrants, inclines, texel_m, max_density: 6, ..Outline::default() });
        }
    }

    /// It sees all round, so that only the horizon hides anything.
    fn eye(height_m: f64) -> Eye {
        let detail = Detail { texel_px: 2.0, error_px: 2.0, max_density: 6 };
        Eye {
            position_m: DVec3::ONE.normalize() * (RADIUS_M + height_m),
            sides: [DVec3::ZERO; 4],
            to_sun: None,
            pixel_rad: 0.003,
            detail,
        }
    }

    fn times_drawn(selection: &Selection, direction: DVec3) -> usize {
        let leaf = TileId::containing(direction, TileId::MAX_LEVEL);
        let covers = |patch: &&Patch| {
            (0..4).any(|quadrant| {
                patch.quadrants >> quadrant & 1 == 1 && patch.id.child(quadrant).contains(leaf)
            })
        };
        selection.patches.iter().filter(covers).count()
    }

    #[test]
    fn ground_in_sight_is_drawn_exactly_once_in_whatever_order_tiles_arrive() {
        let (mut ball, mut random) = (Ball::default(), fastrand::Rng::with_seed(4));
        let (eye, underfoot) = (eye(50.0), DVec3::ONE.normalize());
        TileId::roots().for_each(|root| ball.load(root));
        loop {
            let selection = select(&ball, LIMITS, &eye, underfoot);
            for _ in 0..40 {
                let offset = (DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5)
                    * 10f64.powf(-2.0 - 3.0 * random.f64());
                assert_eq!(times_drawn(&selection, underfoot + offset), 1);
            }
            assert_eq!(times_drawn(&selection, -underfoot), 0);
            if selection.wanted.is_empty() {
                break;
            }
            selection.wanted.iter().filter(|_| random.bool()).for_each(|&(id, _)| ball.load(id));
        }
        assert!((100..1000).contains(&ball.0.len()), "{} tiles", ball.0.len());
    }

    #[test]
    fn the_ground_underfoot_is_refined_even_when_the_eye_looks_at_the_sky() {
        let (mut ball, underfoot) = (Ball::default(), DVec3::new(1.0, 0.9, 0.8).normalize());
        let eye = Eye { position_m: underfoot * (RADIUS_M + 2.0), sides: [underfoot; 4], ..eye(0.0) };
        for _ in 0..=LIMITS.max_level {
            select(&ball, LIMITS, &eye, underfoot).wanted.iter().for_each(|&(id, _)| ball.load(id));
        }
        assert!(ball.0.contains_key(&TileId::containing(underfoot, LIMITS.max_level)));
    }
}
