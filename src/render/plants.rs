//! The cards that plants are drawn on, and their pictures on the GPU.

use std::cell::OnceCell;

use wgpu::{BindingResource, BufferUsages, VertexStepMode, vertex_attr_array};

use super::{
    Gpu,
    pipeline::{self, Binding, Output, vertices},
    shaders::Shader,
    tally, targets,
    variants::Variants,
};
use crate::scene::PlantDraw;

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 1] = [vertices::<PlantDraw>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
)];

pub(super) struct PlantCards {
    layout: wgpu::BindGroupLayout,
    /// Uploaded when a plant is first in view.
    likenesses: OnceCell<wgpu::BindGroup>,
}

impl PlantCards {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = pipeline::layout(gpu, "plants", &[Binding::Texture, Binding::Sampler]);
        Self { layout, likenesses: OnceCell::new() }
    }

    /// For a shader whose group after these is the pictures.
    pub fn pipelines(
        &self,
        shader: &'static Shader,
        groups: &[&wgpu::BindGroupLayout],
        output: Output,
    ) -> Variants {
        let mut variants =
            Variants::new(shader, &[groups, &[&self.layout]].concat(), output).with_buffers(&BUFFERS);
        variants.topology = wgpu::PrimitiveTopology::TriangleStrip;
        variants
    }

    /// With the pipeline already set. Returns the number of triangles.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, group: u32, plants: &[PlantDraw]) -> u32 {
        pass.set_bind_group(group, self.likenesses.get_or_init(|| self.upload(gpu)), &[]);
        pass.set_vertex_buffer(0, gpu.buffer_of("plants", plants, BufferUsages::VERTEX).slice(..));
        tally::draw(pass, 0..4, 0..plants.len() as u32);
        2 * plants.len() as u32
    }

    fn upload(&self, gpu: &Gpu) -> wgpu::BindGroup {
        let (all, format) = (terrain::likenesses(), wgpu::TextureFormat::Rgba8Unorm);
        let view =
            targets::upload(gpu, "plants", all.size, format, all.mip_levels, all.texels.as_flattened());
        let reader = gpu.sampler("plants", wgpu::MipmapFilterMode::Linear, wgpu::AddressMode::ClampToEdge);
        gpu.bind(
            "plants",
            &self.layout,
            &[BindingResource::TextureView(&view), BindingResource::Sampler(&reader)],
        )
    }
}
