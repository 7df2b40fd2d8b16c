//! Pictures of the plant models from the side, from a slant and from above.

use std::sync::{LazyLock, Mutex};

use glam::{Mat3, UVec2, Vec2, Vec3, Vec4};

use super::{Species, models::Dab};

const SIDE: usize = 256;
/// Twin: `lib/plant.wgsl`.
const ELEVATIONS_RAD: [f32; 3] = [0.0, 0.7, 1.4];

/// A column for each species and a row for each elevation. A texel holds the normal to the right and
/// upward (about a half), brightness and coverage; the first three are multiplied by the last.
pub struct Likenesses {
    pub size: UVec2,
    pub mip_levels: u32,
    pub texels: Vec<[u8; 4]>,
}

static READY: LazyLock<Mutex<Option<Likenesses>>> = LazyLock::new(|| Mutex::new(Some(Likenesses::draw())));

pub(super) fn prepare() {
    LazyLock::force(&READY);
}

/// Only the first caller gets those that were prepared, so that they are not held in memory twice.
pub fn likenesses() -> Likenesses {
    READY.lock().ok().and_then(|mut ready| ready.take()).unwrap_or_else(Likenesses::draw)
}

impl Likenesses {
    fn draw() -> Self {
        let (mut width, mut height, mip_levels) = (SIDE * Species::ALL.len(), SIDE * ELEVATIONS_RAD.len(), 6);
        let size = UVec2::new(width as u32, height as u32);
        let mut texels = Vec::with_capacity(width * height * 4 / 3);
        texels.resize(width * height, [0; 4]);
        for species in Species::ALL {
            let dabs = species.dabs();
            for (row, elevation_rad) in ELEVATIONS_RAD.into_iter().enumerate() {
                let cell = &mut texels[(row * width + species as usize) * SIDE..];
                portray(&dabs, species.height(), elevation_rad, cell, width);
            }
        }
        for _ in 1..mip_levels {
            let finer = texels.len() - width * height;
            for index in 0..width * height / 4 {
                let first = finer + index / (width / 2) * 2 * width + index % (width / 2) * 2;
                let sum =
                    |lane: usize| [0, 1, width, width + 1].map(|step| u32::from(texels[first + step][lane]));
                texels.push([0, 1, 2, 3].map(|lane| ((sum(lane).iter().sum::<u32>() + 2) / 4) as u8));
            }
            (width, height) = (width / 2, height / 2);
        }
        Self { size, mip_levels, texels }
    }
}

/// Draws the nearest dab at each texel. The frame is that of `lib/plant.wgsl`.
fn portray(dabs: &[Dab], height: f32, elevation_rad: f32, cell: &mut [[u8; 4]], stride: usize) {
    let (sine, cosine) = elevation_rad.sin_cos();
    let view_from_model =
        Mat3::from_cols(Vec3::X, Vec3::new(0.0, sine, -cosine), Vec3::new(0.0, cosine, sine));
    let (tall, deep) = (0.5 * height * cosine, sine);
    let texels_per_unit =
        0.5 * SIDE as f32 / Vec2::new(1.0, (tall * tall + deep * deep + tall * deep).sqrt());
    let mut nearness = vec![f32::MIN; SIDE * SIDE];
    for dab in dabs {
        let (at, normal) =
            (view_from_model * (dab.at - Vec3::Z * 0.5 * height), view_from_model * dab.normal);
        let centre = at.truncate() * texels_per_unit + 0.5 * SIDE as f32;
        let radii = (texels_per_unit * dab.radius).max(Vec2::splat(0.6));
        let texel = Vec4::new(0.5 + 0.5 * normal.x, 0.5 + 0.5 * normal.y, dab.brightness, 1.0) * 255.0;
        let span = |axis: usize| {
            ((centre[axis] - radii[axis]) as usize).max(2)
                ..((centre[axis] + radii[axis] + 1.0) as usize).min(SIDE - 2)
        };
        for (x, y) in span(1).flat_map(|y| span(0).map(move |x| (x, y))) {
            let is_on = ((Vec2::new(x as f32, y as f32) + 0.5 - centre) / radii).length_squared() < 1.0;
            if is_on && at.z > nearness[y * SIDE + x] {
                nearness[y * SIDE + x] = at.z;
                cell[y * stride + x] = texel.to_array().map(|lane| lane as u8);
            }
        }
    }
}
