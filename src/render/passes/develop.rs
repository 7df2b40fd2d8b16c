//! Turns the scene's light into the finished picture.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use smaa::{SmaaMode, SmaaTarget};

use super::bloom::{BloomPass, Image};
use crate::{
    optics::Projection,
    render::{
        Gpu,
        bindings::UNIFORM,
        pipeline::{self, Binding, Output, draw_screen},
        shaders,
        targets::{canvas, size_px},
        timer::Timer,
        variants::Variants,
    },
    scene::{FrameScene, Retouch},
};

/// Twin: `develop.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Settings {
    window: Vec4,
    share_of_level: f32,
    flare: f32,
    grain: f32,
    seed: f32,
    sun: Vec2,
    shape: Vec2,
    size: Vec4,
    retouch: Retouch,
    padding: Vec2,
}

pub struct DevelopPass {
    variants: Variants,
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    smaa: Option<(UVec2, SmaaTarget)>,
    stretch: Variants,
    /// The picture of a scene that was drawn smaller than its target.
    small: Option<Image>,
}

impl DevelopPass {
    pub fn new(gpu: &Gpu, image: &wgpu::BindGroupLayout, format: wgpu::TextureFormat) -> Self {
        let layout = pipeline::layout(gpu, "develop", &[Binding::Uniform, Binding::Sampler]);
        let nearest = gpu.device.create_sampler(&Default::default());
        let output = Output::Screen { format, blend: None };
        let buffer = gpu.buffer("develop", size_of::<Settings>(), UNIFORM);
        Self {
            variants: Variants::new(&shaders::DEVELOP, &[image, image, &layout, image], output),
            group: gpu.bind(
                "develop",
                &layout,
                &[buffer.as_entire_binding(), wgpu::BindingResource::Sampler(&nearest)],
            ),
            buffer,
            smaa: None,
            stretch: Variants::new(&shaders::STRETCH, &[image], output),
            small: None,
        }
    }

    /// A small scene is developed first and stretched after, since finished pixels are the cheaper to read.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        timer: &Timer,
        sources @ (scene, _, bloom): (&FrameScene, &Image, &BloomPass),
        target: &wgpu::TextureView,
    ) {
        let size = scene.lens.framing.size;
        let small = self.small.take().filter(|small| size_px(&small.view) == size);
        if size == size_px(target) {
            return self.develop(gpu, encoder, timer, sources, target);
        }
        let format = target.texture().format();
        let small = small.unwrap_or_else(|| bloom.image(gpu, canvas(gpu, "developed", size, format)));
        self.develop(gpu, encoder, timer, sources, &small.view);
        draw_screen(encoder, ("stretch", None), target, &self.stretch.get(gpu, &[]), &[&small.group]);
        self.small = Some(small);
    }

    fn develop(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        timer: &Timer,
        (scene, light, bloom): (&FrameScene, &Image, &BloomPass),
        target: &wgpu::TextureView,
    ) {
        let (framing, camera) = (scene.lens.framing, scene.photography);
        let (whole, corner) = (framing.whole.as_vec2(), framing.corner.as_vec2());
        let sun = scene.glare.filter(|_| camera.flare > 0.0 && camera.projection == Projection::Flat);
        let settings = Settings {
            window: (framing.size.as_vec2() / whole, corner / whole).into(),
            share_of_level: 1.0 / bloom.levels.len() as f32,
            flare: camera.flare as f32,
            grain: camera.grain as f32,
            seed: scene.grain_seed.into(),
            sun: sun.map_or(Vec2::ZERO, |sun| (sun.centre_px().as_vec2() + corner - 0.5 * whole) / whole.y),
            shape: whole / whole.y,
            size: (whole, Vec2::ZERO).into(),
            retouch: scene.exposure.retouch,
            padding: Vec2::ZERO,
        };
        gpu.write(&self.buffer, &settings);
        let size = framing.size;
        let constants = [
            ("TONE", (camera.tone as u8).into()),
            ("RETOUCHED", (settings.retouch.is_needed() && camera.projection == Projection::Flat).into()),
            ("HAS_FLARE", sun.is_some().into()),
            ("HAS_GRAIN", (camera.grain > 0.0).into()),
            ("IS_DOME", (camera.projection == Projection::Dome).into()),
        ];
        let [finest, coarsest] = [0, bloom.levels.len() - 1].map(|level| &bloom.levels[level].group);
        let (pipeline, groups) =
            (self.variants.get(gpu, &constants), [&light.group, finest, &self.group, coarsest]);
        let mut draw =
            |view: &_| draw_screen(encoder, ("develop", timer.last("develop")), view, &pipeline, &groups);
        self.smaa.take_if(|(made_for, _)| !camera.smaa || *made_for != size);
        if !camera.smaa {
            return draw(target);
        }
        let Gpu { device, queue, .. } = gpu;
        let new = || {
            (
                size,
                SmaaTarget::new(device, queue, size.x, size.y, target.texture().format(), SmaaMode::Smaa1X),
            )
        };
        let jagged = self.smaa.get_or_insert_with(new).1.start_frame(device, queue, target);
        draw(&jagged);
        gpu.submit_so_far(encoder);
        jagged.resolve();
    }
}
