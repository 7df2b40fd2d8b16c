//! Pictures of the plant models from the side, from a slant and from above.

use std::{
    array::from_fn,
    sync::{LazyLock, Mutex},
};

use glam::{Mat3, UVec2, Vec2, Vec3, Vec4};

use super::{Species, models::Dab};

const SIDE: usize = 256;
/// Twin: `lib/plant.wgsl`.
const ELEVATIONS_RAD: [f32; 3] = [0.0, 0.7, 1.4];

/// A column for each species and a row for each elevation. A texel holds the normal to the right and
/// upward (about a half), brightness and coverage; the first three are multiplied by the last. The first four texels of each
/// picture cover nothing, and hold the corners of its [`outline`].
pub struct Likenesses {
    pub size: UVec2,
    pub mip_levels: u32,
    pub texels: Vec<[u8; 4]>,
}

/// The share that a species covers of each part of its card, from the side. Rows run upward.
pub type Silhouette = [[f32; SILHOUETTE_SIDE]; SILHOUETTE_SIDE];
pub const SILHOUETTE_SIDE: usize = 16;

static READY: LazyLock<(Vec<Silhouette>, Mutex<Option<Likenesses>>)> = LazyLock::new(|| {
    let all = Likenesses::draw();
    (Species::ALL.map(|species| all.silhouette(species)).to_vec(), Mutex::new(Some(all)))
});

pub(super) fn prepare() {
    LazyLock::force(&READY);
}

/// Only the first caller gets those that were prepared, so that they are not held in memory twice.
pub fn likenesses() -> Likenesses {
    READY.1.lock().ok().and_then(|mut ready| ready.take()).unwrap_or_else(Likenesses::draw)
}

/// In the order of [`Species`].
pub fn silhouettes() -> &'static [Silhouette] {
    &READY.0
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
        let width = size.x as usize;
        for (row, column) in
            (0..ELEVATIONS_RAD.len()).flat_map(|row| Species::ALL.map(|of| (row, of as usize)))
        {
            let cell = &mut texels[(row * width + column) * SIDE..];
            let corners = outline(cell, width).map(|[x, y]| [x, y, 0, 0]);
            cell[..4].copy_from_slice(&corners);
        }
        Self { size, mip_levels, texels }
    }

    fn silhouette(&self, species: Species) -> Silhouette {
        let level = (SIDE / SILHOUETTE_SIDE).ilog2();
        let start: u32 = (0..level).map(|finer| (self.size >> finer).element_product()).sum();
        let (texels, width) = (&self.texels[start as usize..], (self.size.x >> level) as usize);
        let first = species as usize * SILHOUETTE_SIDE;
        from_fn(|y| from_fn(|x| f32::from(texels[first + y * width + x][3]) / 255.0))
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

/// The smallest shape with a level top and foot that holds a picture, because a card's empty pixels cost
/// as much as its full ones. Its corners are in the order of a strip.
fn outline(cell: &[[u8; 4]], stride: usize) -> [[u8; 2]; 4] {
    /// Coarser mip levels spread a little.
    const ROOM: usize = 2;
    let span = |y: usize| {
        let (row, is_on) = (&cell[y * stride..][..SIDE], |texel: &[u8; 4]| texel[3] > 0);
        Some((y, [row.iter().position(is_on)?, row.iter().rev().position(is_on)?]))
    };
    let insets: Vec<_> = (0..SIDE).filter_map(span).collect();
    let (foot, top) = (insets[0].0 - ROOM, insets[insets.len() - 1].0 + ROOM);
    let [left, right] = [0, 1].map(|side| {
        // With one end this far in, how far in the other can be.
        let ends = |at_foot: usize| {
            let limit = |&(y, inset): &(usize, [usize; 2])| {
                Some(((inset[side] - ROOM) * (top - foot)).checked_sub(at_foot * (top - y))? / (y - foot))
            };
            Some([at_foot, insets.iter().map(limit).min()??.min(SIDE / 2 - 1)])
        };
        (0..SIDE / 2).filter_map(ends).max_by_key(|ends| ends[0] + ends[1]).unwrap_or_default()
    });
    [[left[0], foot], [SIDE - 1 - right[0], foot], [left[1], top], [SIDE - 1 - right[1], top]]
        .map(|corner| corner.map(|at| at as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_holds_its_whole_picture_in_less_than_the_card() {
        let Likenesses { size, texels, .. } = Likenesses::draw();
        let (width, mut areas) = (size.x as usize, Vec::new());
        for (row, species) in (0..ELEVATIONS_RAD.len()).flat_map(|row| Species::ALL.map(|of| (row, of))) {
            let cell = &texels[(row * width + species as usize) * SIDE..];
            let ring = [0, 1, 3, 2].map(|at| Vec2::new(cell[at][0].into(), cell[at][1].into()));
            let edges = [0, 1, 2, 3].map(|at| (ring[at], ring[(at + 1) % 4]));
            for (x, y) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
                let at = Vec2::new(x as f32, y as f32);
                let is_inside = edges.iter().all(|&(from, to)| (to - from).perp_dot(at - from) >= 0.0);
                assert!(is_inside || cell[y * width + x][3] == 0, "{species:?} in row {row}, at {at}");
            }
            areas.push(edges.iter().map(|(from, to)| 0.5 * from.perp_dot(*to)).sum::<f32>());
        }
        assert!(areas.iter().sum::<f32>() < 0.75 * (areas.len() * SIDE * SIDE) as f32, "{areas:?}");
    }
}
