//! The maps and tiling patterns that clouds, foam and towns are drawn from. Twin: `weather.wgsl`.

use glam::{IVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
use terrain::kernel::Dice;

use super::Pixels;

const FLAT: UVec3 = UVec3::new(512, 512, 1);
const SOLID: UVec3 = UVec3::splat(64);
/// A byte holds this many standard deviations either side of the mean.
const DEVIATIONS: f32 = 3.5;

/// A block of values that wraps round at its edges.
struct Grid(UVec3, Vec<f32>);

impl Grid {
    fn filled(size: UVec3, value: f32) -> Self {
        Self(size, vec![value; size.element_product() as usize])
    }

    fn index(&self, at: IVec3) -> usize {
        let at = at.as_uvec3() & (self.0 - 1);
        ((at.z * self.0.y + at.y) * self.0.x + at.x) as usize
    }

    /// Changes each value within `reach` of a point, given its distance as a share of that.
    fn stamp(&mut self, centre: Vec3, reach: f32, change: impl Fn(&mut f32, f32)) {
        let depth = if self.0.z == 1 { 0.0 } else { reach };
        let corner = Vec3::new(reach, reach, depth);
        let (low, high) = ((centre - corner).ceil().as_ivec3(), (centre + corner).floor().as_ivec3());
        for z in low.z..=high.z {
            for y in low.y..=high.y {
                let row = self.index(IVec3::new(0, y, z));
                let aside = (Vec2::new(y as f32, z as f32) - centre.yz()).length_squared();
                // A run ends where the row wraps round.
                let mut x = low.x;
                while x <= high.x {
                    let first = self.index(IVec3::new(x, y, z));
                    let count = (high.x + 1 - x).min((row + self.0.x as usize - first) as i32);
                    for (step, value) in (0..count).zip(&mut self.1[first..]) {
                        let along = (x + step) as f32 - centre.x;
                        change(value, ((along * along + aside).sqrt() / reach).min(1.0));
                    }
                    x += count;
                }
            }
        }
    }

    /// One point somewhere in each of `count` cells along a side.
    fn scatter(size: UVec3, count: u32, dice: &mut Dice) -> Vec<Vec3> {
        let cell = (size / count).as_vec3();
        let layers = if size.z == 1 { 1 } else { count };
        let corner = |index: u32| UVec3::new(index % count, index / count % count, index / count / count);
        let mut within = || Vec3::new(dice.roll(), dice.roll(), dice.roll());
        (0..count * count * layers).map(|index| (corner(index).as_vec3() + within()) * cell).collect()
    }

    /// Domes heaped on domes, from cells along a side and their strength. The mean is 0 and the variance 1.
    fn billows(size: UVec3, octaves: &[(u32, f32)], seed: u64) -> Self {
        let (mut sum, mut dice) = (Self::filled(size, 0.0), Dice(seed));
        for &(count, strength) in octaves {
            let mut domes = Self::filled(size, 0.0);
            for centre in Self::scatter(size, count, &mut dice) {
                let height = 0.6 + 0.4 * dice.roll();
                let reach = (size.x / count) as f32 * height;
                domes.stamp(centre, reach, |value, out| *value = value.max(height * (1.0 - out * out)));
            }
            sum.1.iter_mut().zip(domes.1).for_each(|(sum, dome)| *sum += strength * dome);
        }
        let count = sum.1.len() as f32;
        let mean = sum.1.iter().sum::<f32>() / count;
        let deviation = (sum.1.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt();
        sum.1.iter_mut().for_each(|value| *value = (*value - mean) / deviation);
        sum
    }

    fn flat(&self, x: i32, y: i32) -> f32 {
        self.1[self.index(IVec3::new(x, y, 0))]
    }

    /// A line of light, which wanders a little.
    fn road(&mut self, from: Vec3, to: Vec3, light: f32, dice: &mut Dice) {
        if from.distance(to) < 0.7 {
            return self.stamp(from, 1.1, |value, out| *value += light * (1.0 - out));
        }
        let bend = Vec3::new(dice.roll() - 0.5, dice.roll() - 0.5, 0.0) * 0.2 * from.distance(to);
        let middle = from.midpoint(to) + bend;
        self.road(from, middle, light, dice);
        self.road(middle, to, light, dice);
    }

    /// Spots of light at several spacings, joined by roads: cells along a side, then the spots' radius
    /// and light, then the roads' light.
    fn settlements(ranks: &[(u32, f32, f32, f32)], seed: u64) -> Self {
        let (mut lights, mut dice) = (Self::filled(FLAT, 0.0), Dice(seed));
        for &(count, reach, light, road) in ranks {
            let places = Self::scatter(FLAT, count, &mut dice);
            for (index, &place) in (0..).zip(&places) {
                let size = dice.roll().powi(2);
                lights.stamp(place, 1.0 + reach * size, |value, out| {
                    *value += light * (0.3 + size) * (1.0 - out).powi(2)
                });
                let (x, y) = (index % count, index / count);
                for (x, y) in [(x + 1, y), (x, y + 1), (x + 1, y + 1)] {
                    let wrap = (UVec3::new(x, y, 0) / count * FLAT).as_vec3();
                    let next = places[(y % count * count + x % count) as usize] + wrap;
                    if road > 0.0 && dice.roll() < 0.7 {
                        lights.road(place, next, road * (0.2 + dice.roll()), &mut dice);
                    }
                }
            }
        }
        lights
    }

    fn scaled_to_mean(mut self, mean: f32) -> Self {
        let scale = mean * self.1.len() as f32 / self.1.iter().sum::<f32>();
        self.1.iter_mut().for_each(|value| *value *= scale);
        self
    }
}

fn signed_byte(deviations: f32) -> u8 {
    (128.0 + 127.5 * deviations / DEVIATIONS) as u8
}

fn flat_pixels(texel: impl Fn(i32, i32) -> [u8; 4]) -> Pixels {
    let side = FLAT.x as i32;
    Pixels::mipmapped(
        FLAT.truncate(),
        (0..side * side).flat_map(|index| texel(index % side, index / side)).collect(),
    )
}

/// Thickness, then its slope east and north.
fn with_slopes(heights: Grid) -> Pixels {
    flat_pixels(|x, y| {
        let rise = |dx: i32, dy: i32| heights.flat(x + dx, y + dy) - heights.flat(x - dx, y - dy);
        let slope = |reach: i32| Vec2::new(rise(reach, 0), rise(0, reach));
        let slope = 0.45 * (slope(1) + slope(3) + 0.7 * slope(8));
        [heights.flat(x, y), slope.x, slope.y, 0.0].map(signed_byte)
    })
}

/// How clouds cluster, over hundreds of kilometres.
pub(super) fn flocks() -> Pixels {
    with_slopes(Grid::billows(FLAT, &[(8, 0.6), (16, 0.9), (32, 1.0), (64, 0.9), (128, 0.75), (256, 0.5)], 1))
}

/// Single clouds, over tens of kilometres.
pub(super) fn puffs() -> Pixels {
    with_slopes(Grid::billows(
        FLAT,
        &[(8, 0.8), (16, 1.0), (32, 0.6), (64, 0.33), (128, 0.18), (256, 0.1)],
        2,
    ))
}

/// Cirrus: strands of falling ice, combed out along a wandering wind.
pub(super) fn wisps() -> Pixels {
    let (wind, tufts) = (
        Grid::billows(FLAT, &[(4, 1.0), (8, 0.5), (32, 0.1)], 8),
        Grid::billows(FLAT, &[(8, 1.0), (32, 0.7)], 9),
    );
    let (mut ice, mut dice) = (Grid::filled(FLAT, 0.0), Dice(10));
    for mut at in Grid::scatter(FLAT, 64, &mut dice) {
        let read = |grid: &Grid, at: Vec3| grid.flat(at.x as i32, at.y as i32);
        let (strength, length) = ((0.9 * read(&tufts, at)).exp() * dice.roll(), 15.0 + 80.0 * dice.roll());
        let (width, slant) = (1.0 + 3.0 * dice.roll().powi(4), 0.3 * dice.roll());
        for step in 0..length as u32 {
            let gone = step as f32 / length;
            ice.stamp(at, width, |value, out| {
                *value += strength * gone * (1.0 - gone).powi(2) * (1.0 - out) / width
            });
            at += Vec2::from_angle(0.35 * read(&wind, at) + slant).extend(0.0);
        }
    }
    let ice = ice.scaled_to_mean(50.0);
    flat_pixels(|x, y| [ice.flat(x, y) as u8; 4])
}

/// The lumps on a cloud's sides.
pub(super) fn lumps() -> Pixels {
    let lumps = Grid::billows(SOLID, &[(4, 1.0), (8, 0.6), (16, 0.3)], 3);
    Pixels::plain(SOLID, lumps.1.into_iter().map(signed_byte).collect())
}

/// The lace of foam, which gathers between domes of welling water.
pub(super) fn foam() -> Pixels {
    let domes = Grid::billows(FLAT, &[(4, 0.6), (8, 0.7), (16, 0.9), (32, 1.0), (64, 0.9), (128, 0.6)], 4);
    Pixels::mipmapped(FLAT.truncate(), domes.1.into_iter().map(|dome| signed_byte(-dome)).collect())
}

/// Towns and highways, then districts and streets, then lamps. Each has a mean of 1/12.
pub(super) fn towns() -> Pixels {
    let scales = [
        Grid::settlements(
            &[(16, 7.0, 2.0, 0.05), (32, 3.5, 2.2, 0.025), (64, 1.5, 1.2, 0.0), (128, 0.3, 0.5, 0.0)],
            5,
        ),
        Grid::settlements(
            &[(4, 70.0, 0.3, 0.5), (16, 16.0, 0.6, 0.12), (64, 2.0, 1.2, 0.03), (128, 0.5, 1.0, 0.0)],
            6,
        ),
        Grid::settlements(&[(8, 0.0, 0.0, 0.12), (64, 1.5, 2.5, 0.0)], 7),
    ]
    .map(|lights| lights.scaled_to_mean(255.0 / 12.0));
    flat_pixels(|x, y| [0, 1, 2, 2].map(|scale| scales[scale].flat(x, y) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_keeps_its_mean_down_to_its_last_mip_level() {
        let bytes = puffs().take();
        assert_eq!(bytes.len(), 4 * (4 * 512 * 512 - 1) / 3);
        assert!(bytes[bytes.len() - 4..].iter().all(|mean| mean.abs_diff(128) <= 2));
    }
}
