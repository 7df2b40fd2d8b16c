//! Group 2: what a body's ground and clouds read of their surroundings. That is the shadow map, and
//! the weather of `weather.wgsl`, `sea.wgsl` and `cities.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{UVec3, Vec2, Vec3, Vec4};
use wgpu::{BindingResource, TextureView};

use super::{
    Gpu, Tier,
    bindings::{Bindings, UNIFORM},
    pictures::upload,
    pipeline::Binding,
};
use crate::scene::{BodyDraw, Pixels, WeatherDraw};

pub(super) const BINDINGS: [Binding; 12] = {
    use Binding::*;
    [
        Uniform, Depths, Comparison, Uniform, Sampler, Texture, Texture, Layers, Texture, Texture, Texture,
        Layers,
    ]
};

/// Twin: `weather.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WeatherUniform {
    pub meridian: Vec2,
    pub map_turn: f32,
    pub cloud_map_turn: f32,
    pub pattern_turns: Vec3,
    pub wind_m_s: f32,
    pub cloud_pattern_turns: Vec3,
    pub cloud_amount: f32,
    pub opening: Vec3,
    pub cumulus_cover: f32,
    pub brightest_light: Vec3,
    pub surf_turn: f32,
    pub sheets: [Vec4; 2],
    pub base: f32,
    pub depth: f32,
    pub volume_reach: f32,
    pub cloud_map_level: f32,
    pub light_map_level: f32,
    pub unused: Vec3,
}

impl WeatherUniform {
    fn new(body: &BodyDraw) -> Self {
        let WeatherDraw { meridian, map_turn, pattern_turns, wind_m_s, .. } = body.weather;
        let level = |map: &Pixels| (map.size.y as f32).log2() + 0.5;
        let clear = Self {
            meridian,
            map_turn,
            pattern_turns,
            wind_m_s,
            brightest_light: body.weather.lights.as_ref().map_or(Vec3::ZERO, |lights| lights.brightest),
            surf_turn: body.weather.waves.as_ref().map_or(0.0, |waves| waves.surf_turn),
            light_map_level: body.weather.lights.as_ref().map_or(0.0, |lights| level(&lights.map)),
            // A shader for clouds may stand in, and divides by it.
            depth: 1.0,
            ..Zeroable::zeroed()
        };
        let Some(clouds) = &body.weather.clouds else { return clear };
        Self {
            cloud_map_turn: clouds.map_turn,
            cloud_pattern_turns: clouds.pattern_turns,
            cloud_amount: clouds.amount,
            opening: clouds.opening,
            cumulus_cover: clouds.cumulus_cover,
            sheets: clouds
                .sheets
                .map(Option::unwrap_or_default)
                .map(|sheet| (sheet.rows, sheet.horizon_rad, sheet.radius_km).into()),
            base: clouds.base_km,
            depth: clouds.depth_km,
            volume_reach: clouds.volume_reach_km,
            cloud_map_level: level(&clouds.map),
            ..clear
        }
    }
}

pub(super) struct WeatherStore {
    /// Reading only the nearest mip level, as `low` does, costs a software driver half as much.
    tiling: [wgpu::Sampler; 2],
    blank: TextureView,
    blank_layers: TextureView,
}

impl WeatherStore {
    pub fn new(gpu: &Gpu) -> Self {
        let blank = || Pixels::plain(UVec3::ONE, vec![0]);
        Self {
            tiling: [wgpu::MipmapFilterMode::Nearest, wgpu::MipmapFilterMode::Linear]
                .map(|mips| gpu.sampler("tiling", mips, wgpu::AddressMode::Repeat)),
            blank: upload(gpu, &blank()),
            // OpenGL would take an array of one layer for a plain texture.
            blank_layers: upload(gpu, &Pixels::stack(&[blank(), blank()])),
        }
    }

    /// `shadows` are the first resources of [`BINDINGS`].
    pub fn bind(
        &self,
        gpu: &Gpu,
        bindings: &Bindings,
        shadows: [BindingResource; 3],
        body: &BodyDraw,
        tier: Tier,
    ) -> wgpu::BindGroup {
        let WeatherDraw { clouds, lights, waves, .. } = &body.weather;
        let (clouds, lights) = (clouds.as_ref(), lights.as_ref());
        let view = |pixels: Option<&Pixels>| pixels.map(|pixels| bindings.pictures.view(gpu, pixels));
        let views = [
            view(clouds.map(|clouds| &clouds.map)),
            view(clouds.map(|clouds| &clouds.patterns.cloudiness)),
            view(clouds.map(|clouds| &clouds.patterns.layers)),
            view(lights.map(|lights| &lights.map)),
            view(lights.map(|lights| &lights.towns)),
            view(waves.as_ref().map(|waves| &waves.sea.foam)),
            view(waves.as_ref().map(|waves| &waves.bands)),
        ];
        let blank = |kind: &_| if matches!(kind, Binding::Layers) { &self.blank_layers } else { &self.blank };
        let views = views.iter().zip(&BINDINGS[5..]).map(|(view, kind)| view.as_ref().unwrap_or(blank(kind)));
        let buffer = gpu.buffer_of("weather", &[WeatherUniform::new(body)], UNIFORM);
        let resources: Vec<_> = (shadows.into_iter())
            .chain([
                buffer.as_entire_binding(),
                BindingResource::Sampler(&self.tiling[usize::from(tier > Tier::Low)]),
            ])
            .chain(views.map(BindingResource::TextureView))
            .collect();
        gpu.bind("surroundings", &bindings.layouts.surroundings, &resources)
    }
}
