//! Quality tiers: the same scene, with coarser or finer settings.

use crate::scene::{CloudDetail, Detail, ShadowDetail};

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, clap::ValueEnum)]
pub enum Tier {
    Low,
    Medium,
    High,
    Ultra,
}

impl Tier {
    /// Where to start on an adapter, before any frame has been timed.
    pub fn for_adapter(adapter: &wgpu::AdapterInfo) -> Self {
        match adapter.device_type {
            wgpu::DeviceType::Cpu => Self::Low,
            wgpu::DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    pub fn detail(self) -> Detail {
        let (texel_px, error_px, max_density) = match self {
            Self::Low => (3.0, 7.0, 5),
            Self::Medium => (2.4, 2.0, 6),
            Self::High => (1.6, 1.0, 6),
            Self::Ultra => (1.1, 0.6, 6),
        };
        // OpenGL would take six square layers for a cube map.
        let (texels, cascades, first_m, ratio) = match self {
            Self::Low => (768, 4, 11.0, 16.0),
            Self::Medium => (1024, 5, 10.0, 9.0),
            Self::High => (2048, 7, 8.0, 5.0),
            Self::Ultra => (2048, 8, 5.0, 4.5),
        };
        Detail {
            ground: terrain::Detail { texel_px, error_px, max_density },
            coarsening: 1.0,
            skips_hidden_ground: self == Self::Low,
            shadows: ShadowDetail { texels, cascades, first_m, ratio },
            clouds: CloudDetail {
                volume_reach_m: [9e3, 50e3, 90e3, 120e3][self as usize],
                puffs_within_m: [250.0, 800.0, 1200.0, 1200.0][self as usize],
                volume_within_m: [300.0, 13e3, 16e3, 17e3][self as usize],
            },
            asteroids: [110_000, 400_000, 1_000_000, 2_000_000][self as usize],
            rock_px: [7.5, 2.5, 1.3, 1.0][self as usize],
        }
    }

    pub(super) fn samples(self) -> u32 {
        if self == Self::Low { 1 } else { 4 }
    }

    pub(super) fn ground_taps(self) -> f64 {
        [1.0, 2.0, 4.0, 6.0][self as usize]
    }

    pub(super) fn shadow_taps(self) -> f64 {
        [1.0, 3.0, 6.0, 8.0][self as usize]
    }

    pub(super) fn wave_bands(self) -> f64 {
        [3.0, 4.0, 4.0, 4.0][self as usize]
    }

    /// The scene's pixels to each one of cloud or occlusion, along a side.
    pub(super) fn shrink(self) -> u32 {
        [4, 3, 2, 1][self as usize]
    }

    /// Through a cloud, and from there toward the Sun.
    pub(super) fn cloud_steps(self) -> [f64; 2] {
        [[22.0, 2.0], [44.0, 4.0], [80.0, 6.0], [110.0, 7.0]][self as usize]
    }

    /// With none, hollows and the feet of rocks are shaded as they were made.
    pub(super) fn occlusion_slices(self) -> f64 {
        [0.0, 1.0, 2.0, 2.0][self as usize]
    }

    /// The most steps through the air to the ground. The sky takes twice as many.
    pub(super) fn air_steps(self) -> f32 {
        [6.0, 8.0, 12.0, 16.0][self as usize]
    }

    pub(super) fn sheet_cells(self) -> [u32; 2] {
        if self == Self::Low { [36, 20] } else { self.dome_cells() }
    }

    /// Columns and rows of the sky's mesh.
    pub(super) fn dome_cells(self) -> [u32; 2] {
        [[84, 30], [128, 56], [160, 96], [224, 128]][self as usize]
    }
}
