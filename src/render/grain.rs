//! The grain that keeps nearby ground sharp to the pixel, between one texel of a tile and the next.

use glam::{DVec2, DVec3, UVec2, Vec2, Vec4};
use terrain::{TileId, kernel::Dice};

use super::{Gpu, targets};

/// Twin: `frame.wgsl`.
const SIDE: usize = 128;
/// The coarsest grain repeats after this distance, and all finer ones with it.
const PERIOD_M: f64 = 1024.0;
/// The same for the blocks of cliffs. Twin: `terrain.wgsl`.
const CLIFF_PERIOD_M: f64 = 16384.0;

/// Two slopes about 128, then the same at twice the size, so that one read gives two octaves. It tiles.
pub(super) fn texture(gpu: &Gpu) -> wgpu::TextureView {
    let mut dice = Dice(0);
    // Mostly low, with a few grains standing proud.
    let heights: Vec<f32> = (0..SIDE * SIDE).map(|_| dice.roll().powi(3)).collect();
    let height = |x: usize, y: usize| heights[y % SIDE * SIDE + x % SIDE];
    let slopes = |x: usize, y: usize| {
        let [a, b, c, d] = [height(x, y), height(x + 1, y), height(x, y + 1), height(x + 1, y + 1)];
        Vec2::new(a + c - b - d, a + b - c - d)
    };
    let texel = |index: usize| {
        let (x, y) = (index % (2 * SIDE), index / (2 * SIDE));
        let coarse: Vec2 = (0..4).map(|corner| slopes((x + corner % 2) / 2, (y + corner / 2) / 2)).sum();
        (128.5 + 64.0 * Vec4::from((slopes(x, y), 0.25 * coarse))).as_u8vec4().to_array()
    };
    let texels: Vec<_> = (0..4 * SIDE * SIDE).map(texel).collect();
    let size = UVec2::splat(2 * SIDE as u32);
    targets::upload(gpu, "grain", size, wgpu::TextureFormat::Rgba8Unorm, 1, texels.as_flattened())
}

/// Two level axes and an upright one, each with the eye's place along it. They change only from one wide
/// region to the next.
pub(super) fn axes(eye_m: DVec3) -> [Vec4; 3] {
    let up = TileId::containing(eye_m, 4).direction(DVec2::splat(0.5));
    let (across, along) = up.any_orthonormal_pair();
    [across, along, up].map(|axis| axis.extend(axis.dot(eye_m).rem_euclid(PERIOD_M)).as_vec4())
}

/// The eye and its distance from the centre, made small enough for f32.
pub(super) fn within_cliff_period_m(eye_m: DVec3) -> Vec4 {
    eye_m.extend(eye_m.length()).map(|metres| metres.rem_euclid(CLIFF_PERIOD_M)).as_vec4()
}
