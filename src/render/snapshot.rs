//! A small copy of a finished picture, read back without the frame waiting for it.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use anyhow::{Context, Result};
use glam::UVec2;
use image::{Rgb, RgbImage};
use wgpu::{BufferUsages, TextureUsages, util::TextureBlitter};

use super::{Gpu, Offscreen, targets};

const BETWEEN_POLLS: Duration = Duration::from_millis(2);
const MOST_POLLS: u32 = 5000;

pub struct Snapshots {
    gpu: Gpu,
    blitter: TextureBlitter,
}

impl Snapshots {
    pub fn new(gpu: &Gpu) -> Self {
        let builder = wgpu::util::TextureBlitterBuilder::new(&gpu.device, Offscreen::FORMAT);
        Self { gpu: gpu.clone(), blitter: builder.sample_type(wgpu::FilterMode::Linear).build() }
    }

    /// Submits the copy. What it returns waits for the GPU, and so is for another thread to call.
    pub fn take(&self, source: &wgpu::TextureView, size: UVec2) -> impl FnOnce() -> Result<RgbImage> + use<> {
        let gpu = self.gpu.clone();
        // One bilinear read cannot shrink by much more than two without losing stars.
        let copied = if source.texture().width() > 5 * size.x / 2 { 2 * size } else { size };
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture =
            gpu.device.create_texture(&targets::descriptor("snapshot", copied, Offscreen::FORMAT, usage));
        let row_bytes = (4 * copied.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer(
            "snapshot",
            (row_bytes * copied.y) as usize,
            BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        );
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        gpu.submit(|encoder| {
            self.blitter.copy(&gpu.device, encoder, source, &texture.create_view(&Default::default()));
            let place = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), place, texture.size());
        });
        let (done, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result));

        move || {
            // A poll that waited would, on OpenGL, keep the context from the window's thread.
            let poll = |_| {
                _ = gpu.device.poll(wgpu::PollType::Poll);
                Some(mapped.recv_timeout(BETWEEN_POLLS))
                    .filter(|answer| *answer != Err(RecvTimeoutError::Timeout))
            };
            (0..MOST_POLLS).find_map(poll).context("the graphics device stopped answering")???;
            let bytes =
                buffer.get_mapped_range(..).context("the graphics device returned no picture")?.to_vec();
            let picture = RgbImage::from_fn(copied.x, copied.y, |x, y| {
                let at = (y * row_bytes + 4 * x) as usize;
                Rgb([bytes[at], bytes[at + 1], bytes[at + 2]])
            });
            Ok(if copied == size { picture } else { image::imageops::thumbnail(&picture, size.x, size.y) })
        }
    }
}
