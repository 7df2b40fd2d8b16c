//! Draws what lies beyond the solar system, apart from points: `galaxy.wgsl` into a texture of its own,
//! and then `milky_way.wgsl` and `deep_sky.wgsl` into the scene.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};
use wgpu::BindingResource::TextureView as View;

use super::glows::GlowPass;
use crate::{
    render::{
        Gpu, Tier,
        bindings::{Bindings, padded},
        pipeline::{Binding, Output, layout},
        shaders, tally, targets,
        timer::Timer,
    },
    scene::{Card, Cell, Diffuse, FrameScene, Pixels},
};

/// Twin: `heavens.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct HeavensUniform {
    galactic_from_view: [[f32; 4]; 3],
    eye_kpc: Vec3,
    most_steps: f32,
    band_per_nit: f32,
    model_per_nit: f32,
    grain: f32,
    model_pixel_rad: f32,
}

pub struct HeavensPass {
    /// A uniform, the band's map and its grain, then the model's layer and its clouds.
    pub layout: wgpu::BindGroupLayout,
    /// Set when the latest frame had diffuse light.
    pub group: Option<wgpu::BindGroup>,
    picture_layout: wgpu::BindGroupLayout,
    /// Bound in place of the model's maps until they are needed.
    blanks: [Pixels; 2],
    model: Option<GlowPass<Cell>>,
    model_light: Option<wgpu::TextureView>,
    /// By the number of samples, and for the diffuse light by which parts it has.
    diffuse: HashMap<(u32, [bool; 3]), GlowPass<Cell>>,
    cards: HashMap<u32, GlowPass<Card>>,
}

impl HeavensPass {
    pub fn new(gpu: &Gpu) -> Self {
        use Binding::{Solid, Texture, Uniform};
        Self {
            layout: layout(gpu, "heavens", &[Uniform, Texture, Texture, Texture, Solid]),
            group: None,
            picture_layout: layout(gpu, "picture", &[Texture]),
            blanks: [1, 2].map(|depth| Pixels::plain(UVec2::ONE.extend(depth), vec![0; depth as usize])),
            model: None,
            model_light: None,
            diffuse: HashMap::new(),
            cards: HashMap::new(),
        }
    }

    /// Before the scene's pass begins.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (timer, bindings): (&Timer, &Bindings),
        scene: &FrameScene,
        tier: Tier,
    ) {
        let Some(diffuse) = &scene.heavens.diffuse else { return self.group = None };
        let framing = scene.lens.framing;
        // Long rays are dear, and what they show is soft. Pieces of a large picture must meet.
        let coarsest = if framing.size == framing.whole { [0.4, 0.5, 0.75, 1.0][tier as usize] } else { 1.0 };
        let scale = ((1.0 + (coarsest - 1.0) * diffuse.depth) * 10.0).round() / 10.0;
        let group = self.bind(gpu, bindings, diffuse, tier, scene.lens.pixel_rad as f32 / scale);
        self.group = Some(group.clone());
        if diffuse.model.is_none() {
            return self.model_light = None;
        }

        let size = (framing.size.as_vec2() * scale).ceil().as_uvec2();
        self.model_light.take_if(|view| targets::size_px(view) != size);
        let view = self.model_light.get_or_insert_with(|| targets::light(gpu, "galaxy", size));
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let mut pass = tally::begin(
            encoder,
            &wgpu::RenderPassDescriptor {
                label: Some("galaxy"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops,
                })],
                timestamp_writes: timer.start("galaxy"),
                ..Default::default()
            },
        );
        pass.set_bind_group(0, &bindings.frame, &[]);
        pass.set_bind_group(1, &group, &[]);
        let (groups, output) =
            ([&bindings.layouts.frame, &self.layout], Output::Screen { format: targets::LIGHT, blend: None });
        let model =
            self.model.get_or_insert_with(|| GlowPass::with(gpu, &shaders::GALAXY, &groups, &[], output));
        model.draw(gpu, &mut pass, &diffuse.cells);
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        bindings: &Bindings,
        scene: &FrameScene,
        samples: u32,
    ) {
        let (heavens, frame, output) = (&scene.heavens, &bindings.layouts.frame, Output::Glow { samples });
        pass.set_bind_group(0, &bindings.frame, &[]);
        if let Some(diffuse) = &heavens.diffuse {
            let model_light =
                self.model_light.clone().unwrap_or_else(|| bindings.pictures.view(gpu, &diffuse.band[1]));
            pass.set_bind_group(1, self.group.as_ref(), &[]);
            pass.set_bind_group(2, &gpu.bind("galaxy", &self.picture_layout, &[View(&model_light)]), &[]);
            let constants = Self::parts(Some(diffuse));
            let parts = constants.map(|(_, part)| part > 0.0);
            let build = || {
                GlowPass::with(
                    gpu,
                    &shaders::MILKY_WAY,
                    &[frame, &self.layout, &self.picture_layout],
                    &constants,
                    output,
                )
            };
            self.diffuse.entry((samples, parts)).or_insert_with(build).draw(gpu, pass, &diffuse.cells);
        }
        for (bitmap, cards) in heavens.cards.iter().filter(|(_, cards)| !cards.is_empty()) {
            let texture = bindings.pictures.view(gpu, bitmap);
            pass.set_bind_group(1, &gpu.bind("picture", &self.picture_layout, &[View(&texture)]), &[]);
            let build =
                || GlowPass::with(gpu, &shaders::DEEP_SKY, &[frame, &self.picture_layout], &[], output);
            self.cards.entry(samples).or_insert_with(build).draw(gpu, pass, cards);
        }
    }

    /// The overrides that say which parts some light has.
    pub(super) fn parts(diffuse: Option<&Diffuse>) -> [(&'static str, f64); 3] {
        let parts =
            diffuse.map(|own| [own.band_per_nit > 0.0, own.model.is_some(), own.grain > 0.0].map(f64::from));
        let [band, model, grain] = parts.unwrap_or_default();
        [("BAND", band), ("MODEL", model), ("GRAIN", grain)]
    }

    pub(super) fn bind(
        &self,
        gpu: &Gpu,
        bindings: &Bindings,
        diffuse: &Diffuse,
        tier: Tier,
        model_pixel_rad: f32,
    ) -> wgpu::BindGroup {
        let uniform = HeavensUniform {
            galactic_from_view: padded(diffuse.galactic_from_view),
            eye_kpc: diffuse.eye_kpc,
            most_steps: [18.0, 28.0, 48.0, 80.0][tier as usize],
            band_per_nit: diffuse.band_per_nit,
            model_per_nit: diffuse.model_per_nit,
            grain: diffuse.grain,
            model_pixel_rad,
        };
        let buffer = gpu.buffer_of("heavens", &[uniform], wgpu::BufferUsages::UNIFORM);
        let model = diffuse.model.clone().unwrap_or_else(|| self.blanks.clone());
        let views = [&diffuse.band[0], &diffuse.band[1], &model[0], &model[1]]
            .map(|bitmap| bindings.pictures.view(gpu, bitmap));
        gpu.bind(
            "heavens",
            &self.layout,
            &[&[buffer.as_entire_binding()], &views.each_ref().map(View)[..]].concat(),
        )
    }
}
