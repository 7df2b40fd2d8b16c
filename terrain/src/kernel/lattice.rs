//! Cells and stripes. Each is a plain function of one point, inlined into vectorised loops.

use glam::{DVec3, Vec2, Vec3};

use super::{
    PER_WORD,
    placing::{FRACTION_BITS, ONE_CELL, Placing},
};
use crate::lanes::{max, min};

const PRIMES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];
/// Added to up to 16 turns, it leaves 18 bits of their fraction in the low bits of the sum.
const PHASE_ROUNDER: f32 = 48.0;
const HALF_TURN: f32 = 1.0 / PER_WORD;

/// For points given as offsets of less than 100 cells from an origin.
#[derive(Clone, Copy)]
pub(crate) struct Lattice(Placing);

impl Lattice {
    pub fn new(origin: DVec3, spacing: f64, seed: u64) -> Self {
        Self(Placing::new(origin, spacing, seed))
    }

    /// A point's place in its cell, and the hash of each corner (bit 0 of the index is x).
    #[inline(always)]
    fn locate(&self, offset: Vec3) -> (Vec3, [u32; 8]) {
        let places = [self.0.place(0, offset.x), self.0.place(1, offset.y), self.0.place(2, offset.z)];
        let sides = |axis: usize| {
            let cell = (places[axis] >> FRACTION_BITS).wrapping_add(self.0.origin_cell[axis]);
            let low = (cell as u32).wrapping_mul(PRIMES[axis]);
            // Folding each side is the same as folding each corner's key, and there are fewer sides.
            let high = low.wrapping_add(PRIMES[axis]);
            [low ^ low >> 15, high ^ high >> 15]
        };
        let (x, y, z) = (sides(0), sides(1), sides(2));
        let mut hashes = [0; 8];
        for (corner, hash) in hashes.iter_mut().enumerate() {
            *hash = (x[corner & 1] ^ y[corner >> 1 & 1] ^ z[corner >> 2]).wrapping_mul(0x2c1b_3c6d);
        }
        let within = |axis: usize| (places[axis] & (ONE_CELL - 1)) as f32 * (1.0 / ONE_CELL as f32);
        (Vec3::new(within(0), within(1), within(2)), hashes)
    }

    /// The nearest of some scattered points: how far inside its cell the offset is, where it is from
    /// that point, and the point's hash.
    #[inline(always)]
    pub fn cell(&self, offset: Vec3) -> (f32, Vec3, u32) {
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
        // As 32-bit fractions of a turn, phases wrap for nothing.
        let phase = |turns: f32| (turns + PHASE_ROUNDER).to_bits() << 14;
        let first = phase(turns_per_cell.dot(within));
        let steps = [phase(turns_per_cell.x), phase(turns_per_cell.y), phase(turns_per_cell.z)];
        let parabola = |phase: f32| phase * (HALF_TURN - phase.abs());
        let mut waves = [Vec2::ZERO; 8];
        for (corner, hash) in hashes.into_iter().enumerate() {
            let step = |axis: usize| if corner >> axis & 1 == 1 { steps[axis] } else { 0 };
            let own = first.wrapping_sub(step(0)).wrapping_sub(step(1)).wrapping_sub(step(2));
            let own = own.wrapping_add(hash) as i32 as f32;
            waves[corner] = Vec2::new(parabola(0.5 * HALF_TURN - own.abs()), parabola(own));
        }
        let blend = |near: Vec2, far: Vec2, share: f32| near + (far - near) * share;
        let edge = |first: usize| blend(waves[first], waves[first + 1], ease.x);
        let wave = blend(blend(edge(0), edge(2), ease.y), blend(edge(4), edge(6), ease.y), ease.z);
        (wave * (4.0 / (HALF_TURN * HALF_TURN))).into()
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
