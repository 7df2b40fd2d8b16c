//! The Sun, or any star near enough to have a disc: its surface, its corona, and its glare in the lens.

mod activity;
mod beads;
pub(super) mod in_sight;

use activity::{Activity, Feature};
use astro::Epoch;
use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec3, Vec3, Vec4};

use super::{Lens, envelope::columns};
use crate::{
    optics::{eclipse::LIMB_DARKENING, photometry::SUN_KELVIN},
    sim::smoothstep,
};

pub(super) const SUN_RADIUS_M: f64 = 695_700e3;
/// Granules to the Sun's radius. Larger stars have fewer, as their scale heights are greater.
const GRANULES: f64 = 520.0;
/// Hotter stars have no convection at the surface, and so no granules, spots or corona.
const CONVECTIVE_KELVIN: f32 = 7500.0;
/// Twin: `corona.wgsl`.
pub(super) const CORONA_RADII: f64 = 7.0;

/// A star as the camera has it.
pub(super) struct Shining {
    pub view_m: DVec3,
    pub view_from_body: DMat3,
    pub radius_m: f64,
    pub kelvin: f32,
    /// Chooses its spots. The Sun's is 0.
    pub seed: u64,
    pub epoch: Epoch,
    /// Air flattens the disc toward this direction in view axes, by this factor.
    pub squash: (DVec3, f64),
    /// The disc's mean, exposed, at its bottom and its top.
    pub radiance: [Vec3; 2],
    /// How far the warm filter has replaced that, from 0 to 1, and the filtered picture's brightness.
    pub filter: (f32, f32),
    /// A millionth of the disc's radiance, exposed, if the corona is not drowned in glare.
    pub corona: Vec3,
}

/// Lengths are the star's radii. Twin: `star.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StarUniform {
    /// From a pixel to its ray: across and up, both times the distance, and toward the star.
    ray_from_pixel: [Vec4; 3],
    /// From across, up and toward the eye.
    body_from_facing: [Vec4; 3],
    /// With the distance.
    lower: Vec4,
    /// With the granules to a radius.
    upper: Vec4,
    /// Limb darkening, and the granules' contrast.
    darkening: Vec4,
    /// With the most radiance that the disc may store.
    corona: Vec4,
    /// The filter's share and brightness; then the phases of the granules and of slower changes, in turns.
    settings: Vec4,
    /// Each one's direction in the picture, width and strength.
    streamers: [Vec4; 12],
}

/// What a rectangle of pixels is filled with, in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StarPart {
    Corona,
    /// With 0, 1 or 2 scales of granulation.
    Disc(u32),
    SpotGroup,
    Prominence,
    Bead,
    /// Marks the scene's alpha, so that the glare can tell what has been drawn over the star since.
    Marker,
}

/// The part's function in the shader says what the two vectors hold.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StarPatch {
    /// Left, top, right and bottom.
    pixels: Vec4,
    place: Vec4,
    traits: Vec4,
}

pub struct StarDraw {
    pub uniform: StarUniform,
    pub parts: Vec<(StarPart, Vec<StarPatch>)>,
}

/// The starburst. Places are pixels of the piece being drawn. Twin: `glare.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Glare {
    /// Its centre, the radius of its source, and the whole picture's height.
    place: Vec4,
    /// Were none of the source hidden.
    light: Vec4,
    /// The size of the piece.
    size: Vec4,
}

impl Glare {
    pub fn centre_px(&self) -> glam::DVec2 {
        self.place.truncate().truncate().as_dvec2()
    }

    /// The same, in a picture of another size.
    pub fn moved_to(&self, centre_px: glam::DVec2, size: glam::UVec2) -> Self {
        let place = centre_px.as_vec2().extend(self.place.z).extend(self.place.w);
        Self { place, size: (size.as_vec2(), glam::Vec2::ZERO).into(), ..*self }
    }
}

/// Summed over pixels. A brighter source would bloom into blocks, so its glare stands for the rest.
pub(super) fn most_flux(lens: &Lens) -> f32 {
    0.2 * (lens.framing.whole.y as f32).powi(2)
}

impl StarDraw {
    pub(super) fn new(star: &Shining, lens: &Lens) -> Self {
        let (toward, distance) = (star.view_m / star.radius_m).normalize_and_length();
        let distance = distance.max(1.002);
        let across =
            toward.cross(star.squash.0).try_normalize().unwrap_or_else(|| toward.any_orthonormal_vector());
        let upward = across.cross(toward);
        let ray_from_view =
            DMat3::from_cols(across * distance, upward * distance / star.squash.1, toward).transpose();
        let body_from_facing = star.view_from_body.transpose() * DMat3::from_cols(across, upward, -toward);

        let activity = Activity::new(star.epoch, star.seed);
        let is_convective = star.kelvin < CONVECTIVE_KELVIN;
        let granules = (GRANULES * (SUN_RADIUS_M / star.radius_m).powf(0.7)).clamp(6.0, 2.0 * GRANULES);
        let mut uniform = StarUniform {
            ray_from_pixel: columns(ray_from_view * lens.view_from_pixel()),
            body_from_facing: columns(body_from_facing),
            lower: star.radiance[0].extend(distance as f32),
            upper: star.radiance[1].extend(granules as f32),
            darkening: (1.0 - (1.0 - Vec3::from(LIMB_DARKENING)).powf(SUN_KELVIN / star.kelvin))
                .extend(f32::from(is_convective) * (GRANULES / granules).powf(0.28) as f32),
            corona: star.corona.extend(
                (most_flux(lens) * (distance * lens.pixel_rad).powi(2) as f32 / 3.0).clamp(30.0, 3e4),
            ),
            settings: Vec4::new(star.filter.0, star.filter.1, 0.0, 0.0),
            streamers: [Vec4::Z; 12],
        };
        // A granule lives some ten minutes, and a prominence changes within hours.
        [uniform.settings.z, uniform.settings.w] =
            [0.04, 16.0].map(|days| (activity.phase_rad(days) / std::f64::consts::TAU) as f32);
        for (slot, streamer) in
            uniform.streamers.iter_mut().zip(activity.streamers().collect::<Vec<_>>().iter().rev())
        {
            let (direction, length) =
                (body_from_facing.transpose() * streamer.place).truncate().normalize_and_length();
            *slot = direction
                .extend(0.16 + 0.2 * streamer.size)
                .extend(streamer.vigour() * length.powi(3))
                .as_vec4();
        }

        let pixel = (distance - 1.0) * lens.pixel_rad;
        let patch = |centre: DVec3, radius: f64, place: Vec4, traits: Vec4| {
            Some(StarPatch {
                pixels: lens.bounds_px(toward * distance + star.view_from_body * centre, radius)?,
                place,
                traits,
            })
        };
        let whole = |radius| Vec::from_iter(patch(DVec3::ZERO, radius, Vec4::ZERO, Vec4::ZERO));
        let group = |group: Feature| {
            let radius = (0.035 + 0.09 * group.size.powi(3)) * (GRANULES / granules).sqrt().min(2.5);
            let is_facing = group.place.dot(body_from_facing.z_axis) > 1.0 / distance - 2.0 * radius;
            let traits = group.traits.extend(group.vigour()).as_vec4();
            patch(group.place, 2.0 * radius, group.place.extend(radius).as_vec4(), traits)
                .filter(|_| is_facing)
        };
        let prominence = |feature: Feature| {
            let height = (0.03 + 0.15 * feature.size.powi(4)) * feature.vigour().sqrt();
            let half_width = (0.045 + 0.7 * height) * (1.0 + 0.45 * feature.traits.x);
            // Where a pixel's ray passes it, as the shader measures.
            let facing = body_from_facing.transpose() * feature.place;
            let (outward, out) = (facing.truncate() * distance / (DVec3::Z * distance).distance(facing))
                .normalize_and_length();
            let place = (outward * out).extend(half_width).extend(height).as_vec4();
            let shown = feature.traits.extend(smoothstep(1.0 - height, 1.0 - 0.5 * height, out)).as_vec4();
            patch(feature.place * (1.0 + 0.5 * height), 1.4 * half_width + height, place, shown)
                .filter(|_| shown.w > 0.0)
        };

        let (has_disc, has_corona) =
            (star.radiance[1].max_element() > 0.0, is_convective && star.corona.y > 1e-3);
        let (is_detailed, is_filtered) = (is_convective && pixel < 0.06, star.filter.0 > 0.0);
        let scales =
            [4.5, 1.1].iter().filter(|&&cells| is_convective && pixel * granules < cells).count() as u32;
        let mut parts = Vec::new();
        parts.extend(has_corona.then(|| (StarPart::Corona, whole(CORONA_RADII))));
        parts.extend(has_disc.then(|| {
            (StarPart::Disc(scales.max(is_filtered.into())), whole(if is_filtered { 1.35 } else { 1.0 }))
        }));
        parts.extend(
            (has_disc && is_detailed)
                .then(|| (StarPart::SpotGroup, activity.spot_groups().filter_map(group).collect())),
        );
        if is_detailed && (has_corona || is_filtered) {
            parts.push((StarPart::Prominence, activity.prominences().filter_map(prominence).collect()));
        }
        Self { uniform, parts }
    }
}
