//! Group 0 (the frame) and group 1 (one body), which the passes that draw the scene share.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3, Vec4};
use wgpu::{BindingResource, BufferUsages};

use super::{
    Gpu, Tier,
    air::{self, AirUniform},
    grain,
    pictures::Pictures,
    pipeline::{Binding, layout},
};
use crate::{
    optics::eclipse::Eclipse,
    scene::{AirDraw, BodyDraw, FrameScene},
};

/// Twin: `frame.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FrameUniform {
    lens: [f32; 4],
    clip_per_px: Vec2,
    near_m: f32,
    pixel_rad: f32,
}

/// Twin: `body.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BodyUniform {
    view_from_body: [[f32; 4]; 3],
    view_from_dome: [[f32; 4]; 3],
    to_sun: Vec3,
    stretch: f32,
    sunlight: Vec3,
    penumbra: f32,
    eye_m: Vec3,
    ground_gain: f32,
    eye_shift_m: Vec3,
    unround: f32,
    shine: Vec4,
    to_shine: Vec4,
    grain_axes: [Vec4; 3],
    eye_in_rock_m: Vec4,
    dome_to_sun: Vec3,
    regolith: f32,
    dome_span: [f32; 4],
    dome_eye_km: f32,
    dome_horizon_rad: f32,
    dome_cells: Vec2,
    air: AirUniform,
    eclipse: Eclipse,
}

impl BodyUniform {
    fn new(body: &BodyDraw, pixel_rad: f64, tier: Tier) -> Self {
        let airless = Self {
            view_from_body: padded(body.view_from_body),
            to_sun: body.to_sun,
            stretch: body.stretch,
            sunlight: body.sunlight,
            penumbra: body.sun_radius_sine,
            regolith: body.regolith,
            eye_m: body.eye_m.as_vec3(),
            grain_axes: grain::axes(body.eye_m),
            eye_in_rock_m: grain::within_cliff_period_m(body.eye_m),
            ground_gain: body.ground_gain,
            shine: (body.shine / std::f32::consts::PI).extend(0.0),
            to_shine: body.to_shine.extend(0.0),
            eye_shift_m: body.eye_shift_m,
            unround: body.is_irregular.into(),
            eclipse: body.eclipse.unwrap_or_else(Zeroable::zeroed),
            ..Zeroable::zeroed()
        };
        let Some(air @ AirDraw { dome, .. }) = &body.air else { return airless };
        let rows = dome.sky_rows(pixel_rad).unwrap_or_default();
        Self {
            view_from_dome: padded(dome.view_from_dome.as_mat3()),
            dome_to_sun: dome.to_sun.as_vec3(),
            dome_span: [dome.azimuths_rad.x, dome.azimuths_rad.y, rows.x, rows.y].map(|edge| edge as f32),
            dome_eye_km: (dome.eye_m / 1000.0) as f32,
            dome_horizon_rad: dome.horizon_rad as f32,
            dome_cells: air::dome_cells(tier, dome, pixel_rad).as_vec2(),
            air: AirUniform::new(air, tier),
            ..airless
        }
    }
}

/// As WGSL lays out a `mat3x3f`.
pub(super) fn padded(matrix: Mat3) -> [[f32; 4]; 3] {
    matrix.to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0])
}

pub(super) struct Layouts {
    pub surroundings: wgpu::BindGroupLayout,
    pub frame: wgpu::BindGroupLayout,
    pub body: wgpu::BindGroupLayout,
    pub tile: wgpu::BindGroupLayout,
}

pub(super) struct Bindings {
    pub layouts: Layouts,
    pub smoothly: wgpu::Sampler,
    pub pictures: Pictures,
    frame_buffer: wgpu::Buffer,
    pub frame: wgpu::BindGroup,
    /// By body, and whether it has air.
    bodies: HashMap<(usize, bool), (wgpu::Buffer, wgpu::BindGroup)>,
}

pub(super) const UNIFORM: BufferUsages = BufferUsages::UNIFORM.union(BufferUsages::COPY_DST);

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        use Binding::{Sampler, Texture, Uniform};
        use wgpu::AddressMode::{ClampToEdge, Repeat};
        let layouts = Layouts {
            frame: layout(gpu, "frame", &[Uniform, Sampler, Sampler, Sampler, Texture]),
            body: layout(gpu, "body", &[Uniform, Texture, Texture, Texture]),
            surroundings: layout(gpu, "surroundings", &super::weather::BINDINGS),
            tile: layout(gpu, "tile", &[Texture, Texture]),
        };
        let smoothly = gpu.sampler("bilinear", wgpu::MipmapFilterMode::Nearest, ClampToEdge);
        let frame_buffer = gpu.buffer("frame", size_of::<FrameUniform>(), UNIFORM);
        let mipmapped = gpu.sampler("trilinear", wgpu::MipmapFilterMode::Linear, ClampToEdge);
        let (repeating, grain) =
            (gpu.sampler("repeating", wgpu::MipmapFilterMode::Nearest, Repeat), grain::texture(gpu));
        let resources = [
            frame_buffer.as_entire_binding(),
            BindingResource::Sampler(&smoothly),
            BindingResource::Sampler(&mipmapped),
            BindingResource::Sampler(&repeating),
            BindingResource::TextureView(&grain),
        ];
        let frame = gpu.bind("frame", &layouts.frame, &resources);
        Self { layouts, smoothly, pictures: Pictures::default(), frame_buffer, frame, bodies: HashMap::new() }
    }

    pub fn write_frame(&mut self, gpu: &Gpu, scene: &FrameScene) {
        self.pictures.free_dropped();
        // Any number of asteroids may be visited.
        self.bodies.retain(|&(key, has_air), _| has_air || scene.bodies().any(|body| body.key == key));
        let uniform = FrameUniform {
            lens: scene.lens.clip_from_tangents().to_array(),
            clip_per_px: 2.0 / scene.lens.framing.size.as_vec2(),
            near_m: scene.near_m,
            pixel_rad: scene.lens.pixel_rad as f32,
        };
        gpu.write(&self.frame_buffer, &uniform);
    }

    pub fn write_body(&mut self, gpu: &Gpu, body: &BodyDraw, pixel_rad: f64, tier: Tier) {
        let (buffer, _) = self.bodies.entry((body.key, body.air.is_some())).or_insert_with(|| {
            let views = air::upload_tables(gpu, body.air.as_ref());
            let buffer = gpu.buffer("body", size_of::<BodyUniform>(), UNIFORM);
            let resources =
                [&[buffer.as_entire_binding()], &views.each_ref().map(BindingResource::TextureView)[..]]
                    .concat();
            let group = gpu.bind("body", &self.layouts.body, &resources);
            (buffer, group)
        });
        gpu.write(buffer, &BodyUniform::new(body, pixel_rad, tier));
    }

    pub fn body(&self, body: &BodyDraw) -> &wgpu::BindGroup {
        &self.bodies[&(body.key, body.air.is_some())].1
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;
    use crate::render::shaders;

    #[test]
    fn uniforms_have_the_layout_that_the_shaders_declare() {
        let module = wgpu::naga::front::wgsl::parse_str(&shaders::TERRAIN.source()).unwrap();
        let declared = |name: &str| {
            let (_, found) =
                module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap();
            let wgpu::naga::TypeInner::Struct { members, span } = &found.inner else {
                panic!("{name} is no struct")
            };
            let offsets = members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize));
            (offsets.collect::<Vec<_>>(), *span as usize)
        };
        macro_rules! check {
            ($name:literal, $uniform:ty: $($field:ident)*) => {
                let offsets = vec![$((stringify!($field).to_owned(), offset_of!($uniform, $field))),*];
                assert_eq!(declared($name), (offsets, size_of::<$uniform>()));
            };
        }
        check!("Air", AirUniform: molecule_scattering molecule_height haze_extinction haze_height haze_albedo
            datum haze_asymmetry bottom halo_share halo_asymmetry haze_cosine deck_base markings deck_top
            ozone_absorption top glow ozone_peak moonlight lights moon_skylight drift_rad layer_glow
            layer_peak layer_gain layer_half_width table_sizes ozone_half_width skylight_rows steps veiling
            ripples ozone_haze dehazed);
        check!("Weather", crate::render::weather::WeatherUniform: meridian map_turn cloud_map_turn pattern_turns
            wind_m_s cloud_pattern_turns cloud_amount opening cumulus_cover brightest_light surf_turn sheets
            base depth volume_reach cloud_map_level light_map_level);
        check!("Frame", FrameUniform: lens clip_per_px near_m pixel_rad);
        check!("Body", BodyUniform: view_from_body view_from_dome to_sun stretch sunlight penumbra
            eye_m ground_gain eye_shift_m unround shine to_shine grain_axes eye_in_rock_m dome_to_sun
            regolith dome_span dome_eye_km dome_horizon_rad dome_cells air eclipse);
    }
}
