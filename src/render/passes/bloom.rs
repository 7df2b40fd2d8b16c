//! Blurs the scene at every scale from a quarter down, and sums the blurs.

use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::render::{
    Gpu,
    pipeline::{self, Binding, Output, Pipeline, draw_screen},
    shaders, targets,
    timer::Timer,
};

const SMALLEST_PX: u32 = 4;

/// A texture of light, ready to be drawn into or read.
#[derive(Clone)]
pub struct Image {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

pub struct BloomPass {
    pub layout: wgpu::BindGroupLayout,
    /// For a picture with edges, and for a panorama, whose sides meet.
    samplers: [wgpu::Sampler; 2],
    wraps: bool,
    first: wgpu::RenderPipeline,
    down: wgpu::RenderPipeline,
    up: wgpu::RenderPipeline,
    source_size: UVec2,
    pub levels: Vec<Image>,
}

impl BloomPass {
    pub fn new(gpu: &Gpu, sampler: &wgpu::Sampler) -> Self {
        let layout = pipeline::layout(gpu, "image", &[Binding::Texture, Binding::Sampler]);
        let shader = shaders::BLOOM;
        let steps = [(1.0, 1.0, None), (1.0, 0.0, None), (0.5, 0.0, Some(pipeline::ADD))];
        let [first, down, up] = steps.map(|(reach, is_first, blend)| {
            let output = Output::Screen { format: targets::LIGHT, blend };
            let constants = &[("REACH", reach), ("IS_FIRST", is_first)];
            Pipeline { constants, ..Pipeline::new(&shader, &[&layout], output) }.build(gpu)
        });
        let wrapping = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("panorama"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            address_mode_u: wgpu::AddressMode::Repeat,
            ..Default::default()
        });
        Self {
            layout,
            samplers: [sampler.clone(), wrapping],
            wraps: false,
            first,
            down,
            up,
            source_size: UVec2::ZERO,
            levels: Vec::new(),
        }
    }

    pub fn image(&self, gpu: &Gpu, view: wgpu::TextureView) -> Image {
        self.sampled(gpu, view, false)
    }

    fn sampled(&self, gpu: &Gpu, view: wgpu::TextureView, wraps: bool) -> Image {
        let sampler = Sampler(&self.samplers[usize::from(wraps)]);
        Image { group: gpu.bind("image", &self.layout, &[TextureView(&view), sampler]), view }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        timer: &Timer,
        scene: &Image,
        (size, wraps): (UVec2, bool),
    ) {
        if (self.source_size, self.wraps) != (size, wraps) {
            (self.source_size, self.wraps) = (size, wraps);
            let halved = |size: &UVec2| (size.min_element() >= 2 * SMALLEST_PX).then(|| (size + 1) / 2);
            let sizes = std::iter::successors(Some((size + 3) / 4), halved);
            self.levels =
                sizes.map(|size| self.sampled(gpu, targets::light(gpu, "bloom", size), wraps)).collect();
        }
        let sources =
            std::iter::once((scene, &self.first)).chain(self.levels.iter().map(|level| (level, &self.down)));
        for ((source, pipeline), level) in sources.zip(&self.levels) {
            let start = timer.start("bloom");
            draw_screen(encoder, ("bloom down", start), &level.view, pipeline, &[&source.group]);
        }
        for pair in self.levels.windows(2).rev() {
            draw_screen(encoder, ("bloom up", None), &pair[0].view, &self.up, &[&pair[1].group]);
        }
    }
}
