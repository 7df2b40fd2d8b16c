//! A body's air, as the shaders read it.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};
use half::f16;

use super::{Gpu, Tier, targets};
use crate::{
    optics::{AirTables, Table},
    scene::{AirDraw, Dome},
};

/// Twin: `lib/air.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct AirUniform {
    pub molecule_scattering: Vec3,
    pub molecule_height: f32,
    pub haze_extinction: Vec3,
    pub haze_height: f32,
    pub haze_albedo: Vec3,
    pub datum: f32,
    pub haze_asymmetry: Vec3,
    pub bottom: f32,
    pub halo_share: Vec3,
    pub halo_asymmetry: f32,
    pub haze_cosine: Vec3,
    pub deck_base: f32,
    pub markings: Vec3,
    pub deck_top: f32,
    pub ozone_absorption: Vec3,
    pub top: f32,
    pub glow: Vec3,
    pub ozone_peak: f32,
    pub moonlight: Vec3,
    pub lights: f32,
    pub moon_skylight: Vec3,
    pub drift_rad: f32,
    pub layer_glow: Vec3,
    pub layer_peak: f32,
    pub layer_gain: Vec3,
    pub layer_half_width: f32,
    pub table_sizes: [f32; 4],
    pub ozone_half_width: f32,
    pub skylight_rows: f32,
    pub steps: f32,
    pub veiling: f32,
    pub ripples: [f32; 2],
    pub ozone_haze: f32,
    pub dehazed: f32,
}

impl AirUniform {
    pub fn new(draw: &AirDraw, tier: Tier) -> Self {
        let AirTables { air, transmittance, ambience, skylight, .. } = &*draw.tables;
        let (deck, strata) = (air.haze.deck.unwrap_or_default(), air.strata);
        Self {
            molecule_scattering: air.molecules.scattering_per_km,
            molecule_height: air.molecules.scale_height_km,
            haze_extinction: air.haze.extinction_per_km,
            haze_height: air.haze.scale_height_km,
            haze_albedo: air.haze.albedo,
            datum: draw.tables.datum_km,
            haze_asymmetry: air.haze.asymmetry,
            bottom: draw.tables.bottom_km,
            halo_share: air.haze.halo.share,
            halo_asymmetry: air.haze.halo.asymmetry,
            haze_cosine: air.haze_cosine().into(),
            deck_base: deck.base_km,
            markings: deck.markings,
            deck_top: deck.top_km,
            ozone_absorption: air.ozone.absorption_per_km,
            top: draw.tables.top_km,
            glow: draw.glow,
            ozone_peak: air.ozone.peak_km,
            moonlight: draw.moonlight.unwrap_or_default(),
            lights: if draw.moonlight.is_some() { 2.0 } else { 1.0 },
            moon_skylight: draw.moon_skylight,
            drift_rad: draw.drift_rad,
            layer_glow: draw.layer_glow,
            layer_peak: strata.peak_km,
            layer_gain: strata.gain,
            layer_half_width: strata.half_width_km.max(0.1),
            table_sizes: [transmittance.width, transmittance.height(), ambience.width, ambience.height()]
                .map(|count| count as f32),
            ozone_half_width: air.ozone.half_width_km,
            skylight_rows: skylight.height() as f32,
            steps: tier.air_steps(),
            veiling: f32::from(draw.veils),
            ripples: [strata.spacing_km.max(0.1), strata.contrast],
            ozone_haze: air.ozone.haze_per_km,
            dehazed: air.dehazed,
        }
    }
}

/// Columns and rows. Where the dome is all that there is of a body, it can afford more.
pub(super) fn dome_cells(tier: Tier, dome: &Dome, pixel_rad: f64) -> UVec2 {
    let whole = UVec2::from(tier.dome_cells());
    // Each vertex marches a ray, and a small disc has fewer pixels than the whole mesh has vertices.
    let wanted = (1.5 * dome.reach_rad.y / pixel_rad).max(16.0);
    let halvings = (f64::from(whole.x) / wanted).log2() as u32;
    (whole >> halvings) * if dome.covers_ground { UVec2::new(1, 2) } else { UVec2::ONE }
}

pub(super) fn upload_tables(gpu: &Gpu, air: Option<&AirDraw>) -> [wgpu::TextureView; 3] {
    let blank = Table { width: 1, texels: vec![Zeroable::zeroed()] };
    let tables = air.map_or([&blank; 3], |AirDraw { tables, .. }| {
        [&tables.transmittance, &tables.ambience, &tables.skylight]
    });
    tables.map(|table| upload_table(gpu, table))
}

fn upload_table(gpu: &Gpu, table: &Table) -> wgpu::TextureView {
    let texels: Vec<_> =
        table.texels.iter().map(|texel| texel.extend(0.0).to_array().map(f16::from_f32)).collect();
    let size = UVec2::new(table.width as u32, table.height() as u32);
    targets::upload(gpu, "air table", size, targets::LIGHT, 1, bytemuck::cast_slice(&texels))
}
