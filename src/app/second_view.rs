//! Draws two views side by side. The second has tiles of its own, since it sees its worlds from elsewhere.

use crate::{
    render::{Gpu, Renderer, canvas},
    scene::Stage,
    sim::{Simulation, halves},
};

pub struct SecondView {
    pub stage: Stage,
    pub renderer: Renderer,
    format: wgpu::TextureFormat,
    blitter: wgpu::util::TextureBlitter,
    /// The whole picture, then each half.
    textures: Option<[wgpu::TextureView; 3]>,
}

impl SecondView {
    pub fn new(gpu: &Gpu, sim: &Simulation, format: wgpu::TextureFormat) -> Self {
        Self {
            stage: Stage::new(sim.catalogue()),
            renderer: Renderer::new(gpu, format),
            format,
            blitter: wgpu::util::TextureBlitter::new(&gpu.device, format),
            textures: None,
        }
    }

    /// Where to draw the two halves of `target`.
    pub fn halves(&mut self, gpu: &Gpu, target: &wgpu::TextureView) -> [wgpu::TextureView; 2] {
        let (size, format) = (target.texture().size(), self.format);
        self.textures.take_if(|[whole, ..]| whole.texture().size() != size);
        let texture = |width| canvas(gpu, "half", glam::UVec2::new(width, size.height), format);
        let half_px = halves(size.width)[0].end;
        let [_, left, right] =
            self.textures.get_or_insert_with(|| [size.width, half_px, half_px].map(texture));
        [left.clone(), right.clone()]
    }

    /// A window's surface cannot always be copied to, so the halves meet in a texture first.
    pub fn join(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let Some([whole, parts @ ..]) = &self.textures else { return };
        for (part, columns) in parts.iter().zip(halves(whole.texture().width())) {
            let origin = wgpu::Origin3d { x: columns.start, y: 0, z: 0 };
            let place = wgpu::TexelCopyTextureInfo { origin, ..whole.texture().as_image_copy() };
            encoder.copy_texture_to_texture(part.texture().as_image_copy(), place, part.texture().size());
        }
        self.blitter.copy(&gpu.device, encoder, whole, target);
    }
}
