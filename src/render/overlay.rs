//! Draws what egui has tessellated.
//!
//! egui's own renderer reads five texels for each pixel, which a software driver pays for even on a
//! plain panel. Here a wide fill reads none, and text and pictures one.

use std::{collections::HashMap, ops::Range, sync::Arc};

use egui::{
    ClippedPrimitive, Color32, ColorImage, ImageData, Mesh, Rect, TextureId, TexturesDelta,
    epaint::{Primitive, Vertex, WHITE_UV},
    pos2, vec2,
};
use glam::UVec2;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::{
    Gpu,
    pipeline::{self, Binding, Output},
    shaders, tally, targets,
    variants::Variants,
};

const VERTICES: &[Option<wgpu::VertexBufferLayout>] = &[pipeline::vertices::<Vertex>(
    wgpu::VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
)];
/// A fill of fewer pixels than this does not repay a change of pipeline.
const LEAST_FILL_PX: f32 = 6000.0;

/// One frame of the interface.
#[derive(Clone)]
pub struct Shapes {
    pub primitives: Vec<ClippedPrimitive>,
    pub pixels_per_point: f32,
    /// Everything is red, the backdrop included.
    pub night: bool,
}

struct Picture {
    /// Kept for a new device.
    pixels: Arc<ColorImage>,
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
}

struct Draw<'a> {
    indices: Range<u32>,
    group: &'a wgpu::BindGroup,
    textured: bool,
    clip_px: Rect,
}

pub struct Overlay {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pipelines: Variants,
    pictures: HashMap<TextureId, Picture>,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let layout = pipeline::layout(gpu, "overlay", &[Binding::Texture, Binding::Sampler]);
        let output = Output::Screen { format, blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING) };
        Self {
            gpu: gpu.clone(),
            sampler: gpu.sampler("overlay", wgpu::MipmapFilterMode::Nearest, wgpu::AddressMode::ClampToEdge),
            pipelines: Variants::new(&shaders::OVERLAY, &[&layout], output).with_buffers(VERTICES),
            layout,
            pictures: HashMap::new(),
        }
    }

    /// The fonts and pictures, for an overlay on another device: egui sends each only once.
    pub fn into_textures(self) -> TexturesDelta {
        let whole = |picture: Picture| egui::epaint::ImageDelta::full(picture.pixels, Default::default());
        let mut textures = TexturesDelta::default();
        textures.set.extend(self.pictures.into_iter().map(|(id, picture)| (id, [whole(picture)].into())));
        textures
    }

    pub fn upload(&mut self, textures: &mut TexturesDelta) {
        for (id, delta) in
            textures.set.drain().flat_map(|(id, deltas)| deltas.into_iter().map(move |delta| (id, delta)))
        {
            let ImageData::Color(pixels) = delta.image;
            match (delta.pos, self.pictures.get_mut(&id)) {
                (Some([left, top]), Some(picture)) => {
                    let (width, whole) = (picture.pixels.width(), Arc::make_mut(&mut picture.pixels));
                    for (y, row) in (top..).zip(pixels.pixels().chunks(pixels.width().max(1))) {
                        whole.pixels_mut()[y * width + left..][..row.len()].copy_from_slice(row);
                    }
                    write(&self.gpu, &picture.texture, [left, top], &pixels);
                }
                _ => self.add(id, pixels),
            }
        }
        textures.free.drain().for_each(|id| drop(self.pictures.remove(&id)));
    }

    fn add(&mut self, id: TextureId, pixels: Arc<ColorImage>) {
        let size = UVec2::from(pixels.resolution().map(|side| side as u32));
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let descriptor = targets::descriptor("overlay", size, wgpu::TextureFormat::Rgba8Unorm, usage);
        let texture = self.gpu.device.create_texture(&descriptor);
        write(&self.gpu, &texture, [0, 0], &pixels);
        let group = self.bind(&texture.create_view(&Default::default()));
        self.pictures.insert(id, Picture { pixels, texture, group });
    }

    fn bind(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = [BindingResource::TextureView(view), BindingResource::Sampler(&self.sampler)];
        self.gpu.bind("overlay", &self.layout, &resources)
    }

    /// Draws over what `target` holds, at once.
    pub fn submit(&self, shapes: &Shapes, target: &wgpu::Texture) {
        self.gpu.submit(|encoder| self.draw(encoder, shapes, None, target));
    }

    /// Draws over `backdrop`, placed at the top left, or else over what `target` holds.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        shapes: &Shapes,
        backdrop: Option<&wgpu::TextureView>,
        target: &wgpu::Texture,
    ) {
        let whole_px = bounds_px(target);
        let (scale, backdrop) =
            (shapes.pixels_per_point, backdrop.map(|view| (self.bind(view), bounds_px(view.texture()))));
        let (mut all, mut draws) = (Mesh::default(), Vec::new());
        if let Some((group, covered_px)) = &backdrop {
            all.add_rect_with_uv(
                *covered_px / scale,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            draws.push(Draw { indices: 0..6, group, textured: true, clip_px: whole_px });
        }
        for ClippedPrimitive { clip_rect, primitive } in &shapes.primitives {
            let clip_px = *clip_rect * scale;
            let clip_px = Rect::from_min_max(clip_px.min.round(), clip_px.max.round()).intersect(whole_px);
            if let Primitive::Mesh(mesh) = primitive
                && let Some(Picture { group, .. }) = self.pictures.get(&mesh.texture_id)
                && clip_px.is_positive()
            {
                let (first, base) = (all.indices.len() as u32, all.vertices.len() as u32);
                all.indices.extend(mesh.indices.iter().map(|index| base + index));
                all.vertices.extend(&mesh.vertices);
                draws.extend(runs(mesh, scale).into_iter().map(|(run, textured)| Draw {
                    indices: first + run.start..first + run.end,
                    group,
                    textured,
                    clip_px,
                }));
            }
        }
        for vertex in &mut all.vertices {
            let share = vertex.pos.to_vec2() * scale / whole_px.size();
            vertex.pos = pos2(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y);
            vertex.color = if shapes.night { ui::theme::at_night(vertex.color) } else { vertex.color };
        }
        if !all.indices.is_empty() {
            self.record(encoder, &all, draws, shapes.night, target);
        }
    }

    fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        all: &Mesh,
        draws: Vec<Draw>,
        night: bool,
        target: &wgpu::Texture,
    ) {
        let vertices = self.gpu.buffer_of("overlay", &all.vertices, BufferUsages::VERTEX);
        let indices = self.gpu.buffer_of("overlay", &all.indices, BufferUsages::INDEX);
        let mut pass =
            pipeline::begin_over(encoder, ("overlay", None), &target.create_view(&Default::default()));
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for Draw { indices, group, textured, clip_px } in draws {
            let constants = [("TEXTURED", textured.into()), ("GREY", (textured && night).into())];
            pass.set_pipeline(&self.pipelines.get(&self.gpu, &constants));
            pass.set_bind_group(0, group, &[]);
            let [left, top, width, height] =
                [clip_px.left(), clip_px.top(), clip_px.width(), clip_px.height()].map(|px| px as u32);
            pass.set_scissor_rect(left, top, width, height);
            tally::draw_indexed(&mut pass, indices, 0..1);
        }
    }
}

/// A mesh's indices in order, cut into wide fills and the stretches between, which are textured.
fn runs(mesh: &Mesh, pixels_per_point: f32) -> Vec<(Range<u32>, bool)> {
    let corners = |triangle: &[u32; 3]| triangle.map(|index| mesh.vertices[index as usize]);
    let is_plain = |triangle: &[u32; 3]| {
        mesh.texture_id == TextureId::default()
            && corners(triangle).iter().all(|corner| corner.uv == WHITE_UV)
    };
    let area_px = |triangle: &[u32; 3]| {
        let [a, b, c] = corners(triangle).map(|corner| corner.pos * pixels_per_point);
        0.5 * (b - a).rot90().dot(c - a).abs()
    };
    let mut runs: Vec<(Range<u32>, bool)> = Vec::new();
    for alike in mesh.indices.as_chunks().0.chunk_by(|one, next| is_plain(one) == is_plain(next)) {
        let textured = !is_plain(&alike[0]) || alike.iter().map(area_px).sum::<f32>() < LEAST_FILL_PX;
        let start = runs.last().map_or(0, |(run, _)| run.end);
        let end = start + 3 * alike.len() as u32;
        match runs.last_mut() {
            Some((run, true)) if textured => run.end = end,
            _ => runs.push((start..end, textured)),
        }
    }
    runs
}

fn bounds_px(texture: &wgpu::Texture) -> Rect {
    Rect::from_min_size(pos2(0.0, 0.0), vec2(texture.width() as f32, texture.height() as f32))
}

fn write(gpu: &Gpu, texture: &wgpu::Texture, corner: [usize; 2], pixels: &ColorImage) {
    let ([x, y], [width, height]) = (corner.map(|at| at as u32), pixels.resolution().map(|side| side as u32));
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
        bytemuck::cast_slice(pixels.pixels()),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}
