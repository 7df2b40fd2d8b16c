//! Pictures on their way to the GPU.

use std::sync::{Arc, Mutex, Weak};

use glam::{UVec2, UVec3};

/// Bytes for a texture: one or four to a texel, and each mip level after the last. Clones share them.
#[derive(Clone)]
pub struct Pixels {
    /// The depth counts layers, unless it is a solid.
    pub size: UVec3,
    pub channels: u32,
    pub levels: u32,
    pub is_solid: bool,
    bytes: Arc<Mutex<Vec<u8>>>,
}

pub(super) fn decode(path: &str) -> image::DynamicImage {
    image::load_from_memory(assets::bytes(path)).expect("built-in pictures are whole")
}

impl Pixels {
    /// Flat or solid, with no mip levels.
    pub fn plain(size: UVec3, bytes: Vec<u8>) -> Self {
        let channels = (bytes.len() / size.element_product() as usize) as u32;
        Self { size, channels, levels: 1, is_solid: size.z > 1, bytes: Arc::new(Mutex::new(bytes)) }
    }

    /// With every mip level.
    pub(super) fn mipmapped(size: UVec2, bytes: Vec<u8>) -> Self {
        // Halves round up and down by turns, so that the mean does not creep.
        let mean = |[a, b, c, d]: [u8; 4], level: u32| {
            ((u32::from(a) + u32::from(b) + u32::from(c) + u32::from(d) + 1 + level % 2) / 4) as u8
        };
        Self::pyramid(size, bytes, size.min_element().ilog2() + 1, mean)
    }

    /// With `levels` mip levels, averaged as light is: a byte stands for about its square.
    pub(super) fn colour(image: image::RgbaImage, levels: u32) -> Self {
        let mean = |four: [u8; 4], _| (0.5 * glam::U8Vec4::from(four).as_vec4().length() + 0.5) as u8;
        Self::pyramid(image.dimensions().into(), image.into_raw(), levels, mean)
    }

    /// With four channels and every mip level, all of one byte.
    pub(super) fn even(size: UVec2, byte: u8) -> Self {
        let levels = size.min_element().ilog2() + 1;
        let texels: u32 = (0..levels).map(|level| (size >> level).element_product()).sum();
        Self { levels, channels: 4, ..Self::plain(size.extend(1), vec![byte; 4 * texels as usize]) }
    }

    pub(super) fn grey_map(path: &str) -> Self {
        let map = decode(path).into_luma8();
        Self::mipmapped(map.dimensions().into(), map.into_raw())
    }

    /// Without the mip levels that are finer than it takes to have this many rows.
    pub(super) fn coarsened(mut self, rows: u32) -> Self {
        let mut dropped = 0;
        while self.levels > 1 && self.size.y / 2 >= rows {
            dropped += (self.size.element_product() * self.channels) as usize;
            (self.size, self.levels) = ((self.size.truncate() / 2).extend(1), self.levels - 1);
        }
        let bytes = self.take();
        Self {
            bytes: Arc::new(Mutex::new(if dropped > 0 { bytes[dropped..].to_vec() } else { bytes })),
            ..self
        }
    }

    /// Flat pictures of one size, as layers.
    pub fn stack(layers: &[Self]) -> Self {
        let bytes = Arc::new(Mutex::new(layers.iter().map(Self::take).collect::<Vec<_>>().concat()));
        Self { size: layers[0].size.with_z(layers.len() as u32), bytes, ..layers[0] }
    }

    fn pyramid(size: UVec2, mut bytes: Vec<u8>, levels: u32, mean: impl Fn([u8; 4], u32) -> u8) -> Self {
        let (channels, mut start) = (bytes.len() / size.element_product() as usize, 0);
        bytes.reserve_exact(if levels > 1 { bytes.len() / 3 } else { 0 });
        for level in 1..levels {
            let (finer, mean) = (size >> (level - 1), |four| mean(four, level));
            let coarser = match channels {
                1 => halved::<1>(finer, &bytes[start..], mean),
                _ => halved::<4>(finer, &bytes[start..], mean),
            };
            start = bytes.len();
            bytes.extend(coarser);
        }
        Self { levels, channels: channels as u32, ..Self::plain(size.extend(1), bytes) }
    }

    /// Only the first caller gets them, so that they are not held in memory twice.
    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.bytes.lock().expect("no holder panics"))
    }

    /// It lives as long as any clone does, and no other picture has its address meanwhile.
    pub fn token(&self) -> Weak<Mutex<Vec<u8>>> {
        Arc::downgrade(&self.bytes)
    }
}

fn halved<const CHANNELS: usize>(size: UVec2, bytes: &[u8], mean: impl Fn([u8; 4]) -> u8) -> Vec<u8> {
    // An odd size is shared out, so that no level slips sideways.
    let [columns, rows] = size.to_array().map(|count| -> Vec<_> {
        (0..count / 2).map(|at| ((2 * at + 1) * count / (count / 2 * 2) - 1) as usize).collect()
    });
    let (texels, mut halved) =
        (bytes.as_chunks::<CHANNELS>().0, vec![[0; CHANNELS]; columns.len() * rows.len()]);
    for (y, line) in rows.into_iter().zip(halved.chunks_mut(columns.len())) {
        let (upper, lower) = texels[y * size.x as usize..].split_at(size.x as usize);
        for (&x, texel) in columns.iter().zip(line) {
            let [a, b, c, d] = [upper[x], upper[x + 1], lower[x], lower[x + 1]];
            for lane in 0..CHANNELS {
                texel[lane] = mean([a[lane], b[lane], c[lane], d[lane]]);
            }
        }
    }
    halved.into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_odd_size_has_the_mip_levels_that_a_gpu_expects_and_keeps_its_mean() {
        let ramp = (0..13 * 25).map(|index| (index % 25 * 10) as u8).collect();
        let bytes = Pixels::mipmapped(UVec2::new(25, 13), ramp).take();
        assert_eq!(bytes.len(), 25 * 13 + 12 * 6 + 6 * 3 + 3);
        assert!(bytes[bytes.len() - 2].abs_diff(120) <= 5);
    }

    #[test]
    fn a_coarsened_picture_is_the_end_of_its_own_pyramid() {
        let picture = || Pixels::mipmapped(UVec2::new(50, 26), (0..50 * 26).map(|at| at as u8).collect());
        let coarse = picture().coarsened(5);
        assert_eq!((coarse.size, coarse.levels), (UVec3::new(12, 6, 1), 3));
        assert_eq!(coarse.take(), picture().take()[50 * 26 + 25 * 13..]);
    }

    #[test]
    fn colours_are_averaged_as_light() {
        let checks = image::RgbaImage::from_fn(2, 2, |x, _| image::Rgba([255 * x as u8; 4]));
        assert_eq!(Pixels::colour(checks, 2).take()[16..], [180; 4]);
    }
}
