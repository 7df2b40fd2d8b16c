//! Picks the rocks that are large enough to see.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Quat, Vec4};
use terrain::{Patch, Tile};

use super::{Lens, subject::Subject};

/// A rock takes the next finer mesh at each of these radii, in units of the least that is drawn.
const FINER_FROM: [f32; 4] = [1.4, 3.0, 8.0, 24.0];
pub const ROCK_MESHES: usize = FINER_FROM.len() + 1;

/// Twin: `lib/placement.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RockDraw {
    pub from_eye_m_radius: Vec4,
    rotation: Quat,
    /// The last of each is the mesh's fineness, and the shape.
    albedo: Vec4,
    soil_albedo: Vec4,
}

impl RockDraw {
    /// With the next coarser mesh, which is enough for a shadow.
    pub fn coarser(self) -> Self {
        Self { albedo: self.albedo.with_w((self.albedo.w - 1.0).max(0.0)), ..self }
    }

    /// Fineness, then shape.
    pub fn model(&self) -> (usize, usize) {
        (self.albedo.w as usize, self.soil_albedo.w as usize)
    }
}

/// Sorted by model. A rock grows from nothing as it nears `least_px` in radius, so none pops.
pub(super) fn pick<'a>(
    patches: impl Iterator<Item = (&'a Patch, &'a Tile)>,
    subject: &Subject,
    eye_m: DVec3,
    lens: &Lens,
    least_px: f32,
) -> Vec<RockDraw> {
    let sides = subject.sides(lens).map(|side| side.as_vec3());
    let least_rad = least_px * lens.pixel_rad as f32;
    let mut picked = Vec::new();
    for (patch, tile) in patches {
        let tile_m = (tile.shape.centre_m - eye_m).as_vec3();
        for rock in tile.rocks.iter().take_while(|rock| rock.radius_m > least_rad * patch.distance_m as f32) {
            let from_eye_m = tile_m + rock.offset_m;
            let distance_m = from_eye_m.length();
            let size = rock.radius_m / (least_rad * distance_m);
            // The camera passes through rocks, so those it would be inside shrink out of its way.
            let clear = (distance_m / rock.radius_m - 1.6).clamp(0.0, 1.0);
            let radius_m =
                rock.radius_m * (2.0 * (size - 1.0)).min(1.0) * patch.grown(distance_m.into()) * clear;
            // The margin keeps those whose shadows reach into the view.
            if radius_m > 0.0 && sides.iter().all(|side| side.dot(from_eye_m) > -6.0 * radius_m) {
                picked.push(RockDraw {
                    from_eye_m_radius: from_eye_m.extend(radius_m),
                    rotation: rock.body_from_rock,
                    albedo: rock.albedo.extend(FINER_FROM.partition_point(|&from| size > from) as f32),
                    soil_albedo: rock.soil_albedo.extend(rock.shape as f32),
                });
            }
        }
    }
    picked.sort_by_key(RockDraw::model);
    picked
}
