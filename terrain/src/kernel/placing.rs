//! Where points lie on a cubic lattice.
//!
//! A point is first rounded to a grid that is the same from every origin, and the rest is in integers.
//! So two tiles agree to the bit on the samples that they share, even on millimetre cells a planet's radius out.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::scramble;
use crate::lanes::ROUNDER;

/// A place is a 32-bit count of cells from the origin's, with this many bits after the point.
pub(super) const FRACTION_BITS: u32 = 24;
pub(super) const ONE_CELL: i32 = 1 << FRACTION_BITS;
/// Any would do. With these, no invented hill hides the sunset from Curiosity, and Huygens lands on a plain.
const AXIS_SALTS: [u64; 3] = [40, 41, 42];

/// For offsets of less than 100 cells from an origin.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    /// Added to an offset, it leaves a count of grid steps in the low bits.
    rounder: f32,
    place_per_step: i32,
    origin_place: [i32; 3],
    pub origin_cell: [i32; 3],
}

impl Placing {
    /// The spacing is kept to three figures.
    pub fn new(origin: DVec3, spacing: f64, seed: u64) -> Self {
        let step = (spacing.log2().floor() - 14.0).exp2();
        let place_per_step = (step / spacing * f64::from(ONE_CELL)).round() as i64;
        let places = [0, 1, 2].map(|axis| {
            let steps = (origin[axis] / step).round() as i64;
            steps
                .wrapping_mul(place_per_step)
                .wrapping_add(scramble(scramble(seed) ^ AXIS_SALTS[axis]) as i64)
        });
        let rounder = ROUNDER * step as f32;
        let rounders_place = rounder.to_bits().wrapping_mul(place_per_step as u32) as i32;
        Self {
            rounder,
            place_per_step: place_per_step as i32,
            origin_place: places.map(|place| (place as i32 & (ONE_CELL - 1)).wrapping_sub(rounders_place)),
            origin_cell: places.map(|place| (place >> FRACTION_BITS) as i32),
        }
    }

    pub fn cells_per_unit(&self) -> f32 {
        self.place_per_step as f32 / ONE_CELL as f32 * ROUNDER / self.rounder
    }

    #[inline(always)]
    pub fn place(&self, axis: usize, offset: f32) -> i32 {
        let steps = (offset + self.rounder).to_bits() as i32;
        steps.wrapping_mul(self.place_per_step).wrapping_add(self.origin_place[axis])
    }

    /// The same for the first vector of them.
    #[inline(always)]
    pub fn places<S: Simd>(&self, simd: S, axis: usize, offsets: &[f32]) -> S::i32s {
        let steps = (S::f32s::from_slice(simd, &offsets[..S::f32s::LEN]) + self.rounder).bitcast::<S::i32s>();
        steps * self.place_per_step + self.origin_place[axis]
    }
}
