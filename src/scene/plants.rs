//! Picks the plants that are large enough to see.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat3, Vec3, Vec4, Vec4Swizzles};
use terrain::{Patch, Plant, Species, Tile};

use super::{Lens, cascades, subject::Subject};

/// Finer than this, a forest has more trees than are worth sorting each frame.
const LEAST_PX: f32 = 2.2;
/// Round someone who stands among trees, none rises more steeply than this from the edge of a clearing.
const SKYLINE_SLOPE: f32 = 0.42;
/// The clearing's radius, in a plant's own radii.
const CLEARING_RADII: f32 = 2.5;

/// Twin: `lib/plant.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PlantDraw {
    /// Its middle. The radius is negative if its picture is mirrored.
    from_eye_m_radius: Vec4,
    albedo_height_m: Vec4,
    /// Its column among the likenesses, and the vertical.
    species_up: Vec4,
}

impl PlantDraw {
    /// From the eye. It holds the plant.
    pub fn ball(&self) -> Vec4 {
        self.from_eye_m_radius.with_w(self.from_eye_m_radius.w.abs().max(0.5 * self.albedo_height_m.w))
    }

    pub fn is_grass(&self) -> bool {
        self.species() == Species::Tuft as usize
    }

    pub(super) fn species(&self) -> usize {
        self.species_up.x as usize
    }

    /// The ways from its middle to the right and top of its picture, and from the eye to its middle. Then the sine
    /// of the eye's elevation. Twin: `lib/plant.wgsl`.
    pub(super) fn card(&self) -> (Mat3, f32) {
        let (middle_m, radius_m) = (self.from_eye_m_radius.truncate(), self.from_eye_m_radius.w);
        let (up, to_eye) = (self.species_up.yzw(), -middle_m.normalize());
        let right = up.cross(to_eye).normalize_or_zero();
        let (upward, sine) = (to_eye.cross(right), up.dot(to_eye).max(0.0));
        let (tall_m, deep_m) = (0.5 * self.albedo_height_m.w * up.dot(upward), radius_m.abs() * sine);
        let half_m = (tall_m * tall_m + deep_m * deep_m + tall_m * deep_m).sqrt();
        (Mat3::from_cols(right * radius_m, upward * half_m, middle_m), sine)
    }
}

/// Nearest first. A plant grows from nothing as it comes into range, so none pops.
pub(super) fn pick<'a>(
    patches: impl Iterator<Item = (&'a Patch, &'a Tile)>,
    subject: &Subject,
    eye_m: DVec3,
    lens: &Lens,
    least_px: f32,
) -> Vec<PlantDraw> {
    let sides = subject.sides(lens).map(|side| side.as_vec3());
    let is_near_view =
        |from_eye_m: Vec3, margin_m: f32| sides.iter().all(|side| side.dot(from_eye_m) > -margin_m);
    let least_rad = least_px.max(LEAST_PX) * lens.pixel_rad as f32;
    let up = subject.record.figure.locate(eye_m).0.as_vec3();
    // Grass is hard to make out once the Sun has gone.
    let grass_rad = least_rad * (2.5 - 1.5 * cascades::strength(subject) as f32);
    let mut picked = Vec::new();
    for (patch, tile) in patches {
        let tile_m = (tile.shape.centre_m - eye_m).as_vec3();
        for bed in tile.beds.iter().filter(|bed| is_near_view(tile_m + bed.centre_m, 1.5 * bed.radius_m)) {
            let nearest_m = (tile_m + bed.centre_m).length() - bed.radius_m;
            for plant in bed.plants.iter().take_while(|plant| plant.prominence_m > least_rad * nearest_m) {
                let foot_m = tile_m + plant.offset_m;
                let distance_m = foot_m.length();
                let least_rad = if matches!(plant.species, Species::Tuft) { grass_rad } else { least_rad };
                let in_range = (2.5 * (1.0 - least_rad * distance_m / plant.prominence_m)).min(1.0);
                let scale = in_range.min(patch.grown(distance_m.into())).min(room(plant, foot_m, up));
                let middle_m = foot_m + up * (0.5 * scale * plant.height_m);
                // The margin keeps those nearby whose shadows reach into the view.
                let margin_m = scale * plant.height_m * if distance_m < 200.0 { 2.5 } else { 1.0 };
                if scale > 0.05 && is_near_view(middle_m, margin_m) {
                    let radius_m = scale * plant.radius_m * if plant.is_mirrored { -1.0 } else { 1.0 };
                    picked.push(PlantDraw {
                        from_eye_m_radius: middle_m.extend(radius_m),
                        albedo_height_m: plant.albedo.extend(scale * plant.height_m),
                        species_up: Vec4::from((plant.species as usize as f32, up)),
                    });
                }
            }
        }
    }
    picked.sort_by_cached_key(|draw| draw.from_eye_m_radius.truncate().length_squared().to_bits());
    picked
}

/// The share of its size at which a plant leaves the eye a clearing. From above its top, none is needed.
fn room(plant: &Plant, foot_m: Vec3, up: Vec3) -> f32 {
    let (below_m, aside_m) = (-foot_m.dot(up), foot_m.reject_from_normalized(up).length());
    let beyond_m = aside_m - CLEARING_RADII * plant.radius_m;
    let under_eye_m = 0.7 * (below_m - 0.6 * plant.radius_m).max(0.0);
    (under_eye_m + SKYLINE_SLOPE * beyond_m.max(0.0)) / plant.height_m
}
