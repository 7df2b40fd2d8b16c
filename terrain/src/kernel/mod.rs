//! The sources of randomness: dice, gradient noise, cells and stripes.

mod fixed;
mod lattice;
mod noise;
mod placing;

use glam::Vec3;
pub(crate) use lattice::Lattice;
pub use noise::{BLOCK, Noise, Sums, add_noise};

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
