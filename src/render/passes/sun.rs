//! Draws a star's parts (`sun.wgsl`, `corona.wgsl`), and the Sun's glare over the finished scene (`glare.wgsl`).

use glam::UVec2;
use wgpu::{BindingResource::TextureView, BufferUsages, PrimitiveTopology::TriangleStrip};

use crate::{
    optics::Projection,
    render::{
        Gpu,
        bindings::Layouts,
        pipeline::{self, Binding, Output, Pipeline, layout, vertices},
        shaders, tally, targets,
        variants::Variants,
    },
    scene::Glare,
    scene::{FrameScene, StarDraw, StarPart, StarPatch},
};

const PATCHES: [Option<wgpu::VertexBufferLayout>; 1] = [vertices::<StarPatch>(
    wgpu::VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
)];

pub struct StarPass {
    layout: wgpu::BindGroupLayout,
    surface: Variants,
    corona: Variants,
    marker: Variants,
}

impl StarPass {
    pub fn new(gpu: &Gpu, layouts: &Layouts, samples: u32) -> Self {
        let layout = layout(gpu, "star", &[Binding::Uniform]);
        let over = Output::Over { samples };
        let [surface, corona, marker] =
            [(&shaders::SUN, over), (&shaders::CORONA, over), (&shaders::CORONA, Output::Glow { samples })]
                .map(|(shader, output)| {
                    let mut variants =
                        Variants::new(shader, &[&layouts.frame, &layout], output).with_buffers(&PATCHES);
                    variants.topology = TriangleStrip;
                    variants
                });
        Self { layout, surface, corona, marker }
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, star: &StarDraw) {
        let uniform = gpu.buffer_of("star", &[star.uniform], BufferUsages::UNIFORM);
        pass.set_bind_group(1, &gpu.bind("star", &self.layout, &[uniform.as_entire_binding()]), &[]);
        for (part, patches) in star.parts.iter().filter(|(_, patches)| !patches.is_empty()) {
            pass.set_pipeline(&match *part {
                StarPart::Disc(scales) => self.surface.get(gpu, &[("SCALES", scales.into()), ("SPOTS", 0.0)]),
                StarPart::SpotGroup => self.surface.get(gpu, &[("SCALES", 0.0), ("SPOTS", 1.0)]),
                StarPart::Corona => self.corona.get(gpu, &[("PART", 0.0)]),
                StarPart::Prominence => self.corona.get(gpu, &[("PART", 1.0)]),
                StarPart::Bead => self.corona.get(gpu, &[("PART", 2.0)]),
                StarPart::Marker => self.marker.get(gpu, &[("PART", 3.0)]),
            });
            pass.set_vertex_buffer(0, gpu.buffer_of("star", patches, BufferUsages::VERTEX).slice(..));
            tally::draw(pass, 0..4, 0..patches.len() as u32);
        }
    }
}

struct GlareParts {
    layout: wgpu::BindGroupLayout,
    probe: wgpu::RenderPipeline,
    burst: wgpu::RenderPipeline,
    /// One texel: how much of the Sun shows.
    seen: wgpu::TextureView,
}

#[derive(Default)]
pub struct GlarePass(Option<GlareParts>);

impl GlarePass {
    /// A piece of a larger picture goes by what the last whole picture saw of the Sun.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &FrameScene,
        light: &wgpu::TextureView,
    ) {
        let Some(glare) = scene.glare else { return };
        let parts = self.0.get_or_insert_with(|| {
            let (layout, shader) =
                (layout(gpu, "glare", &[Binding::Uniform, Binding::Texture]), shaders::GLARE);
            let [probe, burst] = [(1.0, None), (0.0, Some(pipeline::ADD))].map(|(is_probe, blend)| {
                let output = Output::Screen { format: targets::LIGHT, blend };
                Pipeline {
                    constants: &[("IS_PROBE", is_probe)],
                    topology: TriangleStrip,
                    ..Pipeline::new(&shader, &[&layout], output)
                }
                .build(gpu)
            });
            GlareParts { layout, probe, burst, seen: targets::light(gpu, "sun seen", UVec2::ONE) }
        });
        let mut run = |glare: Glare, pipeline, source, target, quads| {
            let uniform = gpu.buffer_of("glare", &[glare], BufferUsages::UNIFORM);
            let mut pass = pipeline::begin_over(encoder, ("glare", None), target);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(
                0,
                &gpu.bind("glare", &parts.layout, &[uniform.as_entire_binding(), TextureView(source)]),
                &[],
            );
            tally::draw(&mut pass, 0..4, 0..quads);
        };
        if scene.lens.framing.size == scene.lens.framing.whole {
            run(glare, &parts.probe, light, &parts.seen, 1);
        }
        run(glare, &parts.burst, &parts.seen, light, 7);
        if scene.photography.projection == Projection::Panorama {
            // What leaves by one edge comes in at the other.
            let (mut centre_px, size) = (glare.centre_px(), scene.lens.framing.size);
            centre_px.x -= f64::from(size.x).copysign(centre_px.x - 0.5 * f64::from(size.x));
            run(glare.moved_to(centre_px, size), &parts.burst, &parts.seen, light, 7);
        }
    }
}
