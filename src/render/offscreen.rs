//! Draws with no window.

use anyhow::{Context, Result};
use bytemuck::Pod;
use half::f16;
use image::{ImageBuffer, Pixel, Rgb, Rgb32FImage, RgbImage};
use wgpu::BufferUsages;

use super::{Gpu, Renderer, Tier, targets};
use crate::scene::FrameScene;

pub struct Offscreen {
    pub gpu: Gpu,
    pub renderer: Renderer,
    target: Option<wgpu::TextureView>,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new() -> Result<Self> {
        let gpu = Gpu::headless()?;
        Ok(Self { renderer: Renderer::new(&gpu, Self::FORMAT), gpu, target: None })
    }

    /// Returns once the work is submitted; [`Gpu::finish`] waits for it.
    pub fn draw(&mut self, scene: &FrameScene, tier: Tier) -> wgpu::Texture {
        let size = scene.lens.framing.size;
        self.target.take_if(|view| targets::size_px(view) != size);
        let target =
            self.target.get_or_insert_with(|| targets::canvas(&self.gpu, "picture", size, Self::FORMAT));
        self.gpu.submit(|encoder| self.renderer.draw(encoder, scene, tier, || target.clone()));
        target.texture().clone()
    }

    pub fn picture(&mut self, scene: &FrameScene, tier: Tier) -> Result<RgbImage> {
        let texture = self.draw(scene, tier);
        self.download_picture(&texture)
    }

    /// Of what [`Self::draw`] returned.
    pub fn download_picture(&self, texture: &wgpu::Texture) -> Result<RgbImage> {
        self.download(texture, |[red, green, blue, _]: [u8; 4]| Rgb([red, green, blue]))
    }

    /// The scene's light before bloom and the tone map.
    pub fn luminance_nit(&mut self, scene: &FrameScene, tier: Tier) -> Result<Rgb32FImage> {
        self.draw(scene, tier);
        let light = self.renderer.light().context("nothing was drawn")?;
        self.download(light, |[red, green, blue, _]: [f16; 4]| {
            Rgb([red, green, blue].map(|light| light.to_f32() / scene.exposure.per_nit))
        })
    }

    fn download<T: Pod, P: Pixel>(
        &self,
        texture: &wgpu::Texture,
        convert: impl Fn(T) -> P,
    ) -> Result<ImageBuffer<P, Vec<P::Subpixel>>> {
        let (width, height, texel_bytes) = (texture.width(), texture.height(), size_of::<T>() as u32);
        let row_bytes = (texel_bytes * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.buffer(
            "picture",
            (row_bytes * height) as usize,
            BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        );
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        self.gpu.submit(|encoder| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                texture.size(),
            );
        });
        let texels: Vec<T> = self.gpu.read(&buffer)?;
        Ok(ImageBuffer::from_fn(width, height, |x, y| {
            convert(texels[(y * row_bytes / texel_bytes + x) as usize])
        }))
    }
}
