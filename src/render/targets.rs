//! The textures that a frame is drawn into, and those that it reads.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::{Gpu, tally};

pub(super) const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const SHADOW: TextureFormat = TextureFormat::Depth16Unorm;
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub(super) fn descriptor(
    label: &str,
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// A texture to read, from its mip levels one after another.
pub(super) fn upload(
    gpu: &Gpu,
    label: &str,
    size: UVec2,
    format: TextureFormat,
    mip_level_count: u32,
    bytes: &[u8],
) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count,
        ..descriptor(label, size, format, TextureUsages::TEXTURE_BINDING)
    };
    gpu.texture_of(&descriptor, bytes).create_view(&Default::default())
}

/// Somewhere to draw a picture that is then read, shown or copied.
pub fn canvas(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
    use TextureUsages as Usage;
    let usage = Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST;
    gpu.device.create_texture(&descriptor(label, size, format, usage)).create_view(&Default::default())
}

pub(super) fn light(gpu: &Gpu, label: &str, size: UVec2) -> TextureView {
    canvas(gpu, label, size, LIGHT)
}

pub fn size_px(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

pub(super) struct Targets {
    pub size: UVec2,
    pub samples: u32,
    pub scene: TextureView,
    multisampled: Option<TextureView>,
    depth: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, samples: u32) -> Self {
        let attachment = |label, format| {
            let single = descriptor(label, size, format, TextureUsages::RENDER_ATTACHMENT);
            gpu.device
                .create_texture(&wgpu::TextureDescriptor { sample_count: samples, ..single })
                .create_view(&Default::default())
        };
        let multisampled = (samples > 1).then(|| attachment("scene samples", LIGHT));
        Self {
            size,
            samples,
            scene: light(gpu, "scene", size),
            multisampled,
            depth: attachment("depth", DEPTH),
        }
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        backdrop: glam::Vec4,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let [r, g, b, a] = backdrop.as_dvec4().to_array();
        let store = if self.multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        tally::begin(
            encoder,
            &wgpu::RenderPassDescriptor {
                label: Some("scene"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: self.multisampled.as_ref().unwrap_or(&self.scene),
                    depth_slice: None,
                    resolve_target: self.multisampled.as_ref().map(|_| &self.scene),
                    ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store },
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &self.depth,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(0.0),
                        store: wgpu::StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }),
                timestamp_writes,
                ..Default::default()
            },
        )
    }
}
