//! Gradient noise, a block of points at a time.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch, prelude::*};
use glam::{DVec3, Vec3};

use super::{
    fixed::{Shorts, load, store, times},
    placing::{FRACTION_BITS, Placing},
};
use crate::lanes::vectorised;

pub const BLOCK: usize = 64;
/// One cell, in the units of offsets from a corner and of results.
const CELL: i16 = 1 << 12;
/// Gives the noise a standard deviation of 0.27.
const PER_UNIT: f32 = 1.4 / CELL as f32;
const AXIS_PRIMES: [u16; 3] = [0x9e37, 0x7f4b, 0xb343];
const SLOPE_PRIMES: [u16; 3] = [0x6a09, 0xbb67, 0x3c6d];

/// Noise on a cubic lattice, for points given as offsets of less than 100 cells from an origin.
pub struct Noise {
    placing: Placing,
    /// By axis. Finding them all before blending any keeps the processor's queues full.
    places: [Places; 3],
    samples: Samples,
}

/// Where a block's points lie between two walls of their cells.
#[derive(Zeroable)]
#[repr(align(64))]
struct Places {
    /// Of the near wall and the far one.
    keys: [[i16; BLOCK]; 2],
    /// Fractions of 32,768: how far across, and the far wall's share.
    within: [i16; BLOCK],
    ease: [i16; BLOCK],
}

/// The value at each point of a block, and then its gradient.
#[repr(align(64))]
#[derive(Zeroable)]
pub struct Samples([[i16; BLOCK]; 4]);

impl Samples {
    #[inline(always)]
    pub fn value(&self, lane: usize) -> f32 {
        f32::from(self.0[0][lane]) * PER_UNIT
    }

    /// Per cell.
    #[inline(always)]
    pub fn gradient(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[1][lane].into(), self.0[2][lane].into(), self.0[3][lane].into()) * PER_UNIT
    }
}

impl Noise {
    pub fn new(origin: DVec3, spacing: f64, seed: u64) -> Self {
        let placing = Placing::new(origin, spacing, seed);
        Self { placing, places: Zeroable::zeroed(), samples: Zeroable::zeroed() }
    }

    /// At the block of points that starts at `first`.
    #[inline(always)]
    pub fn block<const N: usize>(&mut self, points: &[[f32; N]; 3], first: usize) -> &Samples {
        self.sample::<true>(Level::new(), block_of(points, first))
    }

    /// The same at half the cost, without gradients.
    #[inline(always)]
    pub fn values<const N: usize>(&mut self, points: &[[f32; N]; 3], first: usize) -> &Samples {
        self.sample::<false>(Level::new(), block_of(points, first))
    }

    /// It costs as much as a whole block.
    pub fn value_at(&mut self, offset: Vec3) -> f32 {
        self.values(&offset.to_array().map(|along| [along; BLOCK]), 0).value(0)
    }

    #[inline(never)]
    fn sample<const SLOPED: bool>(&mut self, level: Level, points: [&[f32; BLOCK]; 3]) -> &Samples {
        dispatch!(level, simd => self.sample_with::<_, SLOPED>(simd, points));
        &self.samples
    }

    #[inline(always)]
    fn sample_with<S: Simd, const SLOPED: bool>(&mut self, simd: S, points: [&[f32; BLOCK]; 3]) {
        for axis in 0..3 {
            self.places[axis].locate(simd, &self.placing, axis, points[axis]);
        }
        let [x, y, z] = &self.places;
        for first in (0..BLOCK).step_by(Shorts::<S>::LEN) {
            let results = blend(&[x.load(simd, first), y.load(simd, first), z.load(simd, first)]);
            for part in 0..if SLOPED { 4 } else { 1 } {
                store::<S>(results[part], &mut self.samples.0[part][first..]);
            }
        }
    }
}

impl Places {
    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, placing: &Placing, axis: usize, offsets: &[f32; BLOCK]) {
        let (prime, origin_cell) = (AXIS_PRIMES[axis], placing.origin_cell[axis] as i16);
        for first in (0..BLOCK).step_by(Shorts::<S>::LEN) {
            // Each becomes a pair of shorts: the place in the cell, and the cell.
            let low = placing.places(simd, axis, &offsets[first..]) >> (FRACTION_BITS - 16);
            let high = placing.places(simd, axis, &offsets[first + S::f32s::LEN..]) >> (FRACTION_BITS - 16);
            let (low, high) = (low.bitcast::<Shorts<S>>(), high.bitcast::<Shorts<S>>());
            let near = (low.unzip_high(high) + origin_cell).bitcast::<S::u16s>() * prime;
            for (keys, key) in self.keys.iter_mut().zip([near, near + prime]) {
                store::<S>((key ^ (key >> 7)).bitcast(), &mut keys[first..]);
            }
            let within = (low.unzip_low(high).bitcast::<S::u16s>() >> 1).bitcast::<Shorts<S>>();
            store::<S>(within, &mut self.within[first..]);
            // The easing, t²(3 - 2t), is t + t(1 - t)(2t - 1).
            let ease = within.saturating_add(times::<S>(arch::<S>(within), (within + within) ^ i16::MIN));
            store::<S>(ease, &mut self.ease[first..]);
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> Axis<S> {
        let within = load(simd, &self.within[first..]);
        Axis {
            keys: [load(simd, &self.keys[0][first..]), load(simd, &self.keys[1][first..])],
            offsets: [within >> 3, (within >> 3) - CELL],
            ease: load(simd, &self.ease[first..]),
            half_rate: arch::<S>(within) * 3,
        }
    }
}

#[inline(always)]
fn block_of<const N: usize>([x, y, z]: &[[f32; N]; 3], first: usize) -> [&[f32; BLOCK]; 3] {
    [x, y, z].map(|along| along[first..].first_chunk().expect("planes are padded to whole blocks"))
}

/// t(1 - t).
#[inline(always)]
fn arch<S: Simd>(within: Shorts<S>) -> Shorts<S> {
    within - times::<S>(within, within)
}

/// One vector of [`Places`].
struct Axis<S: Simd> {
    keys: [Shorts<S>; 2],
    /// From the near wall and the far one.
    offsets: [Shorts<S>; 2],
    ease: Shorts<S>,
    /// Half of how fast `ease` grows.
    half_rate: Shorts<S>,
}

/// The value and gradient. Each corner has a slope at random, whose ramp is blended with the others'.
#[inline(always)]
fn blend<S: Simd>([x, y, z]: &[Axis<S>; 3]) -> [Shorts<S>; 4] {
    let zero = Shorts::<S>::splat(x.ease.token(), 0);
    let [near_z, far_z] = split::<S>(zero + i16::MAX, z.ease);
    let edge_shares = [split::<S>(near_z, y.ease), split::<S>(far_z, y.ease)];
    let x_shares = [zero + CELL - (x.ease >> 3), x.ease >> 3];
    let (mut slope, mut x_rise, mut y_rise) = ([zero; 3], zero, zero);
    let mut faces = [zero; 2];
    for k in 0..2 {
        let mut edges = [zero; 2];
        for j in 0..2 {
            let mut corners = [zero; 2];
            for i in 0..2 {
                let (key, share) =
                    (x.keys[i] ^ (y.keys[j] ^ z.keys[k]), times::<S>(x_shares[i], edge_shares[k][j]));
                let offset = [x.offsets[i], y.offsets[j], z.offsets[k]];
                for axis in 0..3 {
                    let own = key * SLOPE_PRIMES[axis] as i16;
                    corners[i] += times::<S>(offset[axis], own);
                    slope[axis] += times::<S>(share, own);
                }
            }
            edges[j] = corners[0] + times::<S>(corners[1] - corners[0], x.ease);
            x_rise += times::<S>(corners[1] - corners[0], edge_shares[k][j]);
        }
        faces[k] = edges[0] + times::<S>(edges[1] - edges[0], y.ease);
        y_rise += times::<S>(edges[1] - edges[0], [near_z, far_z][k]);
    }
    let z_rise = faces[1] - faces[0];
    [
        faces[0] + times::<S>(z_rise, z.ease),
        slope[0] + (times::<S>(x_rise, x.half_rate) << 1),
        slope[1] + (times::<S>(y_rise, y.half_rate) << 1),
        slope[2] + (times::<S>(z_rise, z.half_rate) << 1),
    ]
}

/// Parts a share between the near wall and the far one.
#[inline(always)]
fn split<S: Simd>(share: Shorts<S>, ease: Shorts<S>) -> [Shorts<S>; 2] {
    let far = times::<S>(share, ease);
    [share - far, far]
}

/// The corners of a tile's cells, padded to whole blocks.
const POINTS: usize = (crate::CELLS + 1).pow(2).next_multiple_of(BLOCK);

/// Points, and sums of noise at each.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct Sums {
    pub points: [[f32; POINTS]; 3],
    pub value_and_gradient: [[f32; POINTS]; 4],
}

vectorised! {
    /// Adds one octave: the kernel on its own, as benchmarks time it.
    pub fn add_noise(noise: &mut Noise, amplitude: f32, sums: &mut Sums) {
        let cells_per_unit = noise.placing.cells_per_unit();
        let Sums { points, value_and_gradient: sums } = sums;
        for first in (0..POINTS).step_by(BLOCK) {
            let samples = noise.block(points, first);
            for (part, sums) in sums.iter_mut().enumerate() {
                let scale = PER_UNIT * amplitude * if part == 0 { 1.0 } else { cells_per_unit };
                for lane in 0..BLOCK {
                    sums[first + lane] += f32::from(samples.0[part][lane]) * scale;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNT: usize = 128 * BLOCK;

    /// Whole numbers of 1/1024, so that sums of them are exact.
    fn points() -> [[f32; COUNT]; 3] {
        let mut random = fastrand::Rng::with_seed(3);
        [(); 3].map(|()| std::array::from_fn(|_| random.i32(-40_000..40_000) as f32 / 1024.0))
    }

    fn sampled(noise: &mut Noise, level: Level, points: &[[f32; COUNT]; 3]) -> Vec<(f32, Vec3)> {
        let block = |first| {
            let samples = noise.sample::<true>(level, block_of(points, first));
            std::array::from_fn::<_, BLOCK, _>(|lane| (samples.value(lane), samples.gradient(lane)))
        };
        (0..COUNT).step_by(BLOCK).flat_map(block).collect()
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_value() {
        // Summed along a line, since the value's rounding would swamp a difference over one short step.
        const STEP: f32 = 1.0 / 64.0;
        const STEPS: usize = 16;
        let mut noise = Noise::new(DVec3::ZERO, 1.0, 7);
        for axis in 0..3 {
            let line: [_; STEPS + 1] = std::array::from_fn(|step| {
                let mut points = points();
                points[axis].iter_mut().for_each(|along| *along += step as f32 * STEP);
                sampled(&mut noise, Level::new(), &points)
            });
            for i in 0..COUNT {
                let slopes = line.array_windows().map(|[a, b]| (a[i].1[axis] + b[i].1[axis]) / 2.0);
                let miss = (slopes.sum::<f32>() - (line[STEPS][i].0 - line[0][i].0) / STEP) / STEPS as f32;
                assert!(miss.abs() < 0.02, "{miss}");
            }
        }
    }

    #[test]
    fn no_place_in_a_cell_is_far_from_its_neighbours() {
        for seed in 0..12 {
            let mut noise = Noise::new(DVec3::ZERO, 1.0, seed);
            let along = |first: usize| [std::array::from_fn(|i| (first + i) as f32 / 16_384.0); 3];
            let line: Vec<_> =
                (0..4).flat_map(|part| sampled(&mut noise, Level::new(), &along(part * COUNT))).collect();
            let is_close = |[a, b]: &[(f32, Vec3); 2]| (a.0 - b.0).abs() < 0.004 && a.1.distance(b.1) < 0.02;
            assert!(line.array_windows().all(is_close), "seed {seed}");
        }
    }

    #[test]
    fn millimetre_noise_at_earths_radius_is_the_same_from_any_origin() {
        let (origin_m, unit_m) = (DVec3::new(4e6, -3e6, 3.9e6), 1.0 / 512.0);
        let [here, there] = [0.0, 23.25].map(|shift: f32| {
            let mut noise = Noise::new(origin_m + f64::from(shift * unit_m), 0.0022, 1);
            sampled(&mut noise, Level::new(), &points().map(|axis| axis.map(|at| (at - shift) * unit_m)))
        });
        assert!(here == there);
        let spread = (here.iter().map(|(value, _)| value * value).sum::<f32>() / COUNT as f32).sqrt();
        assert!((spread - 0.27).abs() < 0.03, "standard deviation {spread}");
    }

    #[test]
    fn neighbouring_cells_are_unrelated() {
        let mut noise = Noise::new(DVec3::ZERO, 1.0, 2);
        let here = sampled(&mut noise, Level::new(), &points());
        for (axis, cells) in (0..3).flat_map(|axis| (2..40).map(move |cells| (axis, cells))) {
            let mut points = points();
            points[axis].iter_mut().for_each(|along| *along += cells as f32);
            let there = sampled(&mut noise, Level::new(), &points);
            let shared = here.iter().zip(there).map(|(a, b)| a.0 * b.0).sum::<f32>() / COUNT as f32;
            assert!(shared.abs() < 0.07 * 0.27 * 0.27, "{cells} cells along {axis}: {shared}");
        }
    }

    #[test]
    fn every_vector_width_gives_the_same_bits() {
        let levels = [
            Some(Level::baseline()),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_sse4_2().map(Level::Sse4_2),
        ];
        let mut noise = Noise::new(DVec3::ONE, 0.7, 5);
        let widest = sampled(&mut noise, Level::new(), &points());
        assert!(levels.into_iter().flatten().all(|level| sampled(&mut noise, level, &points()) == widest));
    }
}
