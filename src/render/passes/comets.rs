//! Draws comets (`comets.wgsl`). Their wide clouds overlap many times over, so those go into a small
//! picture first, which is added to the scene once (`comet_haze.wgsl`).

use std::cell::OnceCell;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4, Vec4Swizzles};
use wgpu::{BindingResource, BufferUsages};

use crate::{
    render::{
        Gpu,
        pipeline::{ADD, Binding, Output, Pipeline, layout, vertices},
        shaders, tally, targets,
        timer::Timer,
    },
    scene::{Cloud, FrameScene},
};

/// Twin: `comet_haze.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Window {
    corners: [Vec2; 2],
    mapping: [Vec2; 2],
}

struct Pipelines {
    lens_layout: wgpu::BindGroupLayout,
    haze_layout: wgpu::BindGroupLayout,
    sharp: wgpu::RenderPipeline,
    soft: wgpu::RenderPipeline,
    magnify: wgpu::RenderPipeline,
}

pub struct CometPass {
    samples: u32,
    pipelines: OnceCell<Pipelines>,
    haze: Option<wgpu::TextureView>,
    /// The haze and its window, if this frame has any.
    hazy: Option<wgpu::BindGroup>,
}

impl Pipelines {
    fn new(gpu: &Gpu, samples: u32) -> Self {
        let lens_layout = layout(gpu, "comet lens", &[Binding::Uniform]);
        let haze_layout = layout(gpu, "comet haze", &[Binding::Uniform, Binding::Texture, Binding::Sampler]);
        let (shader, topology) = (shaders::COMETS, wgpu::PrimitiveTopology::TriangleStrip);
        let attributes = super::glows::vectors_of::<Cloud>();
        let clouds = |output| {
            let buffers = &[vertices::<Cloud>(wgpu::VertexStepMode::Instance, &attributes)];
            Pipeline { buffers, topology, ..Pipeline::new(&shader, &[&lens_layout], output) }.build(gpu)
        };
        let magnify = Pipeline {
            topology,
            ..Pipeline::new(&shaders::COMET_HAZE, &[&haze_layout], Output::Glow { samples })
        }
        .build(gpu);
        Self {
            sharp: clouds(Output::Glow { samples }),
            soft: clouds(Output::Screen { format: targets::LIGHT, blend: Some(ADD) }),
            magnify,
            lens_layout,
            haze_layout,
        }
    }
}

impl CometPass {
    pub fn new(samples: u32) -> Self {
        Self { samples, pipelines: OnceCell::new(), haze: None, hazy: None }
    }

    fn pipelines(&self, gpu: &Gpu) -> &Pipelines {
        self.pipelines.get_or_init(|| Pipelines::new(gpu, self.samples))
    }

    /// Comes before the scene's pass.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        timer: &Timer,
        smoothly: &wgpu::Sampler,
        scene: &FrameScene,
    ) {
        let (comets, piece) = (&scene.comets, scene.lens.framing.size);
        self.hazy = None;
        if comets.soft.is_empty() {
            return;
        }
        // A texel more on every side lets the pieces of a large picture meet.
        let size = (piece + comets.texel_px - 1) / comets.texel_px + 2;
        self.haze.take_if(|haze| targets::size_px(haze) != size);
        let haze = self.haze.get_or_insert_with(|| targets::light(gpu, "comet haze", size)).clone();
        let share = piece.as_vec2() / (size * comets.texel_px).as_vec2();
        let flip = Vec2::new(1.0, -1.0);
        let mapping = [0.5 * share * flip, 0.5 * share + 1.0 / size.as_vec2()];

        let lens = scene.lens.clip_from_tangents();
        let shift = lens.zw() * share + (2.0 * mapping[1] - 1.0) * flip;
        let mut pass = tally::begin(
            encoder,
            &wgpu::RenderPassDescriptor {
                label: Some("comets"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &haze,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations::default(),
                })],
                timestamp_writes: timer.start("comets"),
                ..Default::default()
            },
        );
        self.draw_clouds(
            gpu,
            &mut pass,
            &self.pipelines(gpu).soft,
            Vec4::from((lens.xy() * share, shift)),
            &comets.soft,
        );

        let corners =
            comets.soft_bounds.map(|at| (at * lens.xy() + lens.zw()).clamp(Vec2::NEG_ONE, Vec2::ONE));
        let window = gpu.buffer_of("comet haze", &[Window { corners, mapping }], BufferUsages::UNIFORM);
        let resources = [
            window.as_entire_binding(),
            BindingResource::TextureView(&haze),
            BindingResource::Sampler(smoothly),
        ];
        self.hazy = Some(gpu.bind("comet haze", &self.pipelines(gpu).haze_layout, &resources));
    }

    /// It leaves group 0 changed.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, scene: &FrameScene) {
        if let Some(hazy) = &self.hazy {
            pass.set_pipeline(&self.pipelines(gpu).magnify);
            pass.set_bind_group(0, hazy, &[]);
            tally::draw(pass, 0..4, 0..1);
        }
        if !scene.comets.sharp.is_empty() {
            self.draw_clouds(
                gpu,
                pass,
                &self.pipelines(gpu).sharp,
                scene.lens.clip_from_tangents(),
                &scene.comets.sharp,
            );
        }
    }

    fn draw_clouds(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        lens: Vec4,
        clouds: &[Cloud],
    ) {
        let lens = gpu.buffer_of("comet lens", &[lens], BufferUsages::UNIFORM);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &gpu.bind("comet lens", &self.pipelines(gpu).lens_layout, &[lens.as_entire_binding()]),
            &[],
        );
        pass.set_vertex_buffer(0, gpu.buffer_of("comet clouds", clouds, BufferUsages::VERTEX).slice(..));
        tally::draw(pass, 0..4, 0..clouds.len() as u32);
    }
}
