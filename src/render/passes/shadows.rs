//! Draws the cascaded shadow maps (`casters.wgsl`), and binds them for the ground to read.

use std::cell::{Cell, OnceCell};

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat3, UVec2, Vec4};
use wgpu::{BindingResource, TextureUsages};

use crate::{
    render::{
        Gpu,
        bindings::{UNIFORM, padded},
        pipeline::{self, Binding, Output},
        plants::PlantCards,
        rocks::{self, RockModels},
        shaders, tally, targets,
        tiles::{self, TileStore},
        timer::Timer,
        variants::Variants,
    },
    scene::{BodyDraw, Cascade, Cascades, Casters, FrameScene, ShadowDetail},
};

/// Twin: `casters.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CasterUniform {
    sun_from_body: [[f32; 4]; 3],
    sphere: Vec4,
    stretch: Vec4,
}

/// Twin: `daylight.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ReceiverUniform {
    sun_from_body: [[f32; 4]; 3],
    spacing: Vec4,
    texel: Vec4,
    spheres: [Vec4; 8],
}

/// A map still serves a cascade whose centre has moved by this share of its radius.
const MOST_DRIFT: f64 = 0.06;

/// Where a map lies.
#[derive(Clone, Copy)]
struct Coverage {
    body: usize,
    sun_from_body: Mat3,
    /// From the body's centre, in the Sun's axes.
    centre_m: DVec3,
    radius_m: f32,
}

impl Coverage {
    /// `drift` is how far apart their centres may be, in radii.
    fn serves(&self, wanted: &Self, drift: f64) -> bool {
        (self.body, self.sun_from_body, self.radius_m) == (wanted.body, wanted.sun_from_body, wanted.radius_m)
            && self.centre_m.distance(wanted.centre_m) < drift * f64::from(self.radius_m)
    }
}

struct Layer {
    /// With the [`Casters::fingerprint`] of what it shows.
    drawn: Cell<Option<(Coverage, u64)>>,
    view: wgpu::TextureView,
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub struct ShadowPass {
    detail: ShadowDetail,
    tiles: Variants,
    rocks: Variants,
    plants: Variants,
    layout: wgpu::BindGroupLayout,
    /// Empty until some ground has shadows, as none has from space.
    layers: Vec<Layer>,
    frames: usize,
    receiver_buffer: wgpu::Buffer,
    whole: wgpu::TextureView,
    nearer: wgpu::Sampler,
}

pub(super) fn maps(gpu: &Gpu, texels: u32, layers: u32) -> wgpu::Texture {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    let mut descriptor = targets::descriptor("shadows", UVec2::splat(texels), targets::SHADOW, usage);
    descriptor.size.depth_or_array_layers = layers;
    gpu.device.create_texture(&descriptor)
}

pub(super) fn layer(maps: &wgpu::Texture, base_array_layer: u32) -> wgpu::TextureView {
    maps.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_array_layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

pub(super) fn nearer(gpu: &Gpu) -> wgpu::Sampler {
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("shadows"),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..Default::default()
    })
}

pub(super) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    tally::begin(
        encoder,
        &wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            timestamp_writes,
            ..Default::default()
        },
    )
}

impl ShadowPass {
    pub fn new(gpu: &Gpu, cards: &PlantCards, detail: ShadowDetail) -> Self {
        let layout = pipeline::layout(gpu, "cascade", &[Binding::Uniform]);
        let groups = [&layout];
        let caster = |entry, buffers| {
            Variants::new(&shaders::CASTERS, &groups, Output::Shadow { entry }).with_buffers(buffers)
        };
        Self {
            detail,
            tiles: caster("tile", &tiles::BUFFERS),
            rocks: caster("rock", &rocks::BUFFERS),
            plants: cards.pipelines(
                &shaders::PLANT_CASTERS,
                &groups,
                Output::CutOutShadow { entry: "plant" },
            ),
            layout,
            layers: Vec::new(),
            frames: 0,
            whole: maps(gpu, 1, 2).create_view(&Default::default()),
            nearer: nearer(gpu),
            receiver_buffer: gpu.buffer("shadows", size_of::<ReceiverUniform>(), UNIFORM),
        }
    }

    fn make_maps(&mut self, gpu: &Gpu) {
        let texture = maps(gpu, self.detail.texels, self.detail.cascades);
        let cascade = |index| {
            let buffer = gpu.buffer("cascade", size_of::<CasterUniform>(), UNIFORM);
            let group = gpu.bind("cascade", &self.layout, &[buffer.as_entire_binding()]);
            Layer { drawn: Cell::default(), view: layer(&texture, index), group, buffer }
        };
        self.layers = (0..self.detail.cascades).map(cascade).collect();
        self.whole = texture.create_view(&Default::default());
    }

    /// What `daylight.wgsl` reads.
    pub fn resources(&self) -> [BindingResource<'_>; 3] {
        [
            self.receiver_buffer.as_entire_binding(),
            BindingResource::TextureView(&self.whole),
            BindingResource::Sampler(&self.nearer),
        ]
    }

    /// In motion, one map is brought up to date in each frame, and the others only if the Sun or the eye has left them.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        timer: &Timer,
        models: (&TileStore, &RockModels, &PlantCards),
        (body, scene): (&BodyDraw, &FrameScene),
        cast_more: impl Fn(&mut wgpu::RenderPass, (&BodyDraw, &Cascades, &Cascade)),
    ) {
        let Some(shadows) = &body.shadows else { return };
        if self.layers.is_empty() {
            self.make_maps(gpu);
        }
        let per_doubling = 1.0 / self.detail.ratio.log2() as f32;
        let first = 1.0 - per_doubling * shadows.first_m.log2();
        let mut receiver = ReceiverUniform {
            sun_from_body: padded(shadows.sun_from_body),
            spacing: Vec4::new(first, per_doubling, shadows.cascades.len() as f32, shadows.strength),
            texel: Vec4::splat(1.0 / self.detail.texels as f32),
            spheres: Zeroable::zeroed(),
        };
        self.frames += 1;
        // A ship's shadow moves, where the ground's hold still.
        let will_last = scene.ships.is_empty();
        let takes_turns = scene.is_fleeting && will_last;
        for (index, (cascade, layer)) in shadows.cascades.iter().zip(&self.layers).enumerate() {
            let wanted = Coverage {
                body: body.key,
                sun_from_body: shadows.sun_from_body,
                centre_m: shadows.eye_m + cascade.centre_m.as_dvec3(),
                radius_m: cascade.radius_m,
            };
            let found = OnceCell::new();
            let casters = || found.get_or_init(|| Casters::find(body, shadows, cascade, self.detail.texels));
            let still_serves = |&(drawn, fingerprint): &(Coverage, u64)| {
                let is_its_turn = self.frames % shadows.cascades.len() == index;
                drawn.serves(&wanted, if is_its_turn { receiver.texel.x.into() } else { MOST_DRIFT })
                    && (!is_its_turn || fingerprint == casters().fingerprint())
            };
            let kept =
                layer.drawn.get().filter(|drawn| takes_turns && still_serves(drawn)).map(|(kept, _)| kept);
            let centre_m = kept.map_or(cascade.centre_m, |kept| (kept.centre_m - shadows.eye_m).as_vec3());
            let sphere = centre_m.extend(1.0 / cascade.radius_m);
            receiver.spheres[index] = sphere;
            if kept.is_some() {
                continue;
            }
            layer.drawn.set(will_last.then(|| (wanted, casters().fingerprint())));
            let caster = CasterUniform {
                sun_from_body: receiver.sun_from_body,
                sphere,
                stretch: Vec4::splat(body.stretch),
            };
            gpu.write(&layer.buffer, &caster);
            let mut pass = begin(encoder, &layer.view, timer.start("shadows"));
            pass.set_bind_group(0, &layer.group, &[]);
            self.draw_casters(gpu, &mut pass, models, body, casters());
            cast_more(&mut pass, (body, shadows, cascade));
        }
        gpu.write(&self.receiver_buffer, &receiver);
    }

    fn draw_casters(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        (store, models, cards): (&TileStore, &RockModels, &PlantCards),
        body: &BodyDraw,
        casters: &Casters,
    ) {
        let (Casters { tiles, rocks, .. }, plants) = (casters, &casters.plants_in_order(body.to_sun));
        pass.set_pipeline(&self.tiles.get(gpu, &[]));
        store.bind(gpu, pass, &body.tiles);
        for &(instance, draw, density) in tiles {
            store.draw(pass, &draw.tile, instance, density, draw.patch.quadrants | draw.patch.casting);
        }
        pass.set_pipeline(&self.rocks.get(gpu, &[]));
        models.draw(gpu, pass, rocks);
        if !plants.is_empty() {
            pass.set_pipeline(&self.plants.get(gpu, &[]));
            cards.draw(gpu, pass, 1, plants);
        }
    }
}
