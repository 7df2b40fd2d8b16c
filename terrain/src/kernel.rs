//! The noise kernels. Each is a plain function of one point, inlined into vectorised loops.

use glam::{DVec3, Vec3};

use crate::lanes::{ROUNDER, max, min, mix, vectorised};

const PRIMES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];
pub(crate) const PER_WORD: f32 = 1.0 / 2_147_483_648.0;

/// SplitMix64's finaliser.
#[inline]
pub(crate) fn scramble(key: u64) -> u64 {
    let key = key.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

/// A stream of random fractions.
pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self) -> f32 {
        self.0 = scramble(self.0);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// Each component from -1 to 1.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.roll(), self.roll(), self.roll()) * 2.0 - 1.0
    }
}

/// A cubic lattice seen from a nearby origin. Whole cells are counted in integers, so points given
/// as f32 offsets stay exact on millimetre cells a planet's radius from its centre.
#[derive(Clone, Copy)]
pub struct Lattice {
    first_cell: [u32; 3],
    fraction: Vec3,
    cells_per_unit: f32,
}

impl Lattice {
    pub fn new(origin: DVec3, spacing: f64, seed: u64) -> Self {
        let keys = [0, 1, 2].map(|axis| scramble(scramble(seed) ^ axis));
        let shifted = origin / spacing + DVec3::from(keys.map(|key| (key >> 56) as f64 / 256.0));
        let whole = shifted.floor();
        Self {
            first_cell: [0, 1, 2].map(|axis| (whole[axis] as i64 as u32).wrapping_add(keys[axis] as u32)),
            fraction: (shifted - whole).as_vec3(),
            cells_per_unit: (1.0 / spacing) as f32,
        }
    }

    /// A point's place in its cell, and the hash of each corner (bit 0 of the index is x).
    #[inline(always)]
    fn locate(&self, offset: Vec3) -> (Vec3, [u32; 8]) {
        let point = offset * self.cells_per_unit + self.fraction;
        let rounded = (point - 0.5) + ROUNDER;
        let sides = |axis: usize, rounded: f32| {
            let low = rounded.to_bits().wrapping_add(self.first_cell[axis]).wrapping_mul(PRIMES[axis]);
            // Folding each side is the same as folding each corner's key, and there are fewer sides.
            let high = low.wrapping_add(PRIMES[axis]);
            [low ^ low >> 15, high ^ high >> 15]
        };
        let (x, y, z) = (sides(0, rounded.x), sides(1, rounded.y), sides(2, rounded.z));
        let mut hashes = [0; 8];
        for (corner, hash) in hashes.iter_mut().enumerate() {
            *hash = (x[corner & 1] ^ y[corner >> 1 & 1] ^ z[corner >> 2]).wrapping_mul(0x2c1b_3c6d);
        }
        (point - (rounded - ROUNDER), hashes)
    }

    /// Gradient noise (standard deviation 0.27) and its gradient per cell.
    #[inline(always)]
    pub fn noise(&self, offset: Vec3) -> (f32, Vec3) {
        let (within, hashes) = self.locate(offset);
        let mut corners = [(0.0, Vec3::ZERO); 8];
        for (corner, hash) in hashes.into_iter().enumerate() {
            let slope = hash_vector(hash);
            corners[corner] = (slope.dot(within - corner_position(corner)), slope);
        }
        let ease = within * within * (3.0 - 2.0 * within);
        let rate = 6.0 * within * (1.0 - within);
        // Folding the cell along one axis at a time gathers the easing's share of the gradient.
        let along_x = [
            fold::<0>(corners[0], corners[1], ease.x, rate.x),
            fold::<0>(corners[2], corners[3], ease.x, rate.x),
            fold::<0>(corners[4], corners[5], ease.x, rate.x),
            fold::<0>(corners[6], corners[7], ease.x, rate.x),
        ];
        let near = fold::<1>(along_x[0], along_x[1], ease.y, rate.y);
        let far = fold::<1>(along_x[2], along_x[3], ease.y, rate.y);
        let (value, gradient) = fold::<2>(near, far, ease.z, rate.z);
        (value * (1.4 * PER_WORD), gradient * (1.4 * PER_WORD))
    }

    /// The nearest of some scattered points: how far inside its cell the offset is, where it is from
    /// that point, and the point's hash.
    #[inline(always)]
    pub(crate) fn cell(&self, offset: Vec3) -> (f32, Vec3, u32) {
        let (within, hashes) = self.locate(offset);
        let (mut first, mut second, mut from_point, mut key) = (9.0, 9.0, Vec3::ZERO, 0);
        for (corner, hash) in hashes.into_iter().enumerate() {
            let away = within - corner_position(corner) - hash_vector(hash) * (0.33 * PER_WORD);
            let (square, is_nearer) = (away.length_squared(), away.length_squared() < first);
            second = min(second, max(first, square));
            let pick = |new: f32, old: f32| if is_nearer { new } else { old };
            from_point =
                Vec3::new(pick(away.x, from_point.x), pick(away.y, from_point.y), pick(away.z, from_point.z));
            (first, key) = (pick(square, first), if is_nearer { hash } else { key });
        }
        (0.5 * (second - first), from_point, (key ^ key >> 13).wrapping_mul(PRIMES[0]))
    }

    /// Stripes that repeat along `turns_per_cell`, their phase wandering from cell to cell.
    /// Returns the phase's cosine and sine, both weak where stripes fork.
    #[inline(always)]
    pub fn stripes(&self, offset: Vec3, turns_per_cell: Vec3) -> (f32, f32) {
        let (within, hashes) = self.locate(offset);
        let ease = within * within * (3.0 - 2.0 * within);
        let sine = |turns: f32| turns * (8.0 - 16.0 * turns.abs());
        let (mut cos, mut sin) = (0.0, 0.0);
        for (corner, hash) in hashes.into_iter().enumerate() {
            let side = |bit: usize, ease: f32| if corner & bit == 0 { 1.0 - ease } else { ease };
            let weight = side(1, ease.x) * side(2, ease.y) * side(4, ease.z);
            let turns =
                turns_per_cell.dot(within - corner_position(corner)) + hash as i32 as f32 * 0.5 * PER_WORD;
            let turns = turns - ((turns + ROUNDER) - ROUNDER);
            cos += weight * sine(0.25 - turns.abs());
            sin += weight * sine(turns);
        }
        (cos, sin)
    }
}

#[inline(always)]
fn hash_vector(hash: u32) -> Vec3 {
    Vec3::new(hash as i32 as f32, (hash << 9) as i32 as f32, (hash << 18) as i32 as f32)
}

#[inline(always)]
fn corner_position(corner: usize) -> Vec3 {
    Vec3::new((corner & 1) as f32, (corner >> 1 & 1) as f32, (corner >> 2) as f32)
}

#[inline(always)]
fn fold<const AXIS: usize>(low: (f32, Vec3), high: (f32, Vec3), ease: f32, rate: f32) -> (f32, Vec3) {
    let mut gradient = low.1 + (high.1 - low.1) * ease;
    gradient[AXIS] += (high.0 - low.0) * rate;
    (mix(low.0, high.0, ease), gradient)
}

/// The corners of a tile's cells, padded to whole vectors.
const POINTS: usize = (crate::CELLS + 1).pow(2).next_multiple_of(16);

/// Points, and sums of noise at each.
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
pub struct Sums {
    pub points: [[f32; POINTS]; 3],
    pub value_and_gradient: [[f32; POINTS]; 4],
}

vectorised! {
    /// Adds one octave: the kernel on its own, as benchmarks time it.
    pub fn add_noise(lattice: Lattice, amplitude: f32, sums: &mut Sums) {
        let Sums { points, value_and_gradient: sums } = sums;
        for i in 0..POINTS {
            let (value, gradient) = lattice.noise(Vec3::new(points[0][i], points[1][i], points[2][i]));
            let gradient = gradient * (amplitude * lattice.cells_per_unit);
            sums[0][i] += value * amplitude;
            sums[1][i] += gradient.x;
            sums[2][i] += gradient.y;
            sums[3][i] += gradient.z;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points() -> impl Iterator<Item = Vec3> {
        let mut random = fastrand::Rng::with_seed(3);
        (0..4000).map(move |_| Vec3::new(random.f32(), random.f32(), random.f32()) * 40.0 - 20.0)
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_value() {
        let lattice = Lattice::new(DVec3::ZERO, 1.0, 7);
        for point in points() {
            for axis in Vec3::AXES {
                let rise = lattice.noise(point + axis * 0.002).0 - lattice.noise(point - axis * 0.002).0;
                assert!((rise / 0.004 - lattice.noise(point).1.dot(axis)).abs() < 0.02);
            }
        }
    }

    #[test]
    fn millimetre_noise_at_earths_radius_does_not_depend_on_the_origin() {
        let origin_m = DVec3::new(4e6, -3e6, 3.9e6);
        let step_m = DVec3::new(0.0131, 0.0277, -0.0093);
        let [here, there] = [origin_m, origin_m + step_m].map(|origin| Lattice::new(origin, 0.002, 1));
        let mut power = 0.0;
        for point in points().map(|point| point * 0.002) {
            let value = here.noise(point).0;
            assert!((value - there.noise(point - step_m.as_vec3()).0).abs() < 1e-4);
            power += value * value / 4000.0;
        }
        assert!((power.sqrt() - 0.27).abs() < 0.03, "standard deviation {}", power.sqrt());
    }
}
