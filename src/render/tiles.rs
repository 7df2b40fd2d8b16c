//! Keeps tiles on the GPU for as long as the stage keeps them.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};
use terrain::{
    GROWN_AT, MIP_LEVELS, Payload, TEXELS, Texels, Tile,
    mesh::{self, Indices, Vertex},
};
use wgpu::{BufferUsages, VertexStepMode, vertex_attr_array};

use super::{Gpu, bindings::Layouts, pipeline::vertices, tally, targets};
use crate::scene::TileDraw;

pub(super) const BUFFERS: [Option<wgpu::VertexBufferLayout>; 3] = [
    vertices::<Vertex>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x3, 1 => Snorm16x4]),
    vertices::<[u8; 4]>(VertexStepMode::Vertex, &vertex_attr_array![2 => Uint8x4]),
    vertices::<Instance>(
        VertexStepMode::Instance,
        &vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4],
    ),
];

/// Twin: `lib/placement.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    view_m: Vec3,
    density: f32,
    body_m: Vec3,
    range_m: f32,
    from_eye_m: Vec3,
    arrival: f32,
    morph_m: f32,
    skirt_m: f32,
    texel_m: f32,
    grown_at: f32,
}

impl Instance {
    fn new(TileDraw { tile, patch, view_m, from_eye_m }: &TileDraw) -> Self {
        Self {
            view_m: *view_m,
            density: patch.density,
            body_m: tile.shape.centre_m.as_vec3(),
            range_m: patch.range_m,
            from_eye_m: *from_eye_m,
            arrival: patch.arrival,
            morph_m: tile.shape.morph_m,
            skirt_m: patch.skirt_m,
            texel_m: tile.shape.outline.texel_m as f32,
            grown_at: GROWN_AT,
        }
    }
}

const UPLOAD_BATCH: usize = 16;

/// What a tile's texels show, so that its shader can leave out the rest.
#[derive(Clone, Copy)]
pub struct Cover {
    /// Or water so shallow that waves break, or a lake or river, which is stiller than the sea.
    pub has_land: bool,
    pub has_ice: bool,
    /// The greatest length of the normal less the vertical, in all but the finest mip level.
    pub steepest: f32,
    /// The same in the coarsest, but for its steepest twentieth. Stones and ruts do not count toward it.
    pub broadly_steepest: f32,
}

impl Cover {
    fn of(Texels { colour: colours, tilt, .. }: &Texels) -> Self {
        // The last channels hold the share of water and the root of its depth.
        let [least_water, least_depth] =
            [colours, tilt].map(|texels| texels.iter().fold(255, |least, texel| least.min(texel >> 24)));
        let most_blue = colours.iter().fold(0, |most, texel| most.max(texel >> 16 & 255));
        let is_fresh = tilt.iter().fold(0, |most, texel| most.max(texel >> 24)) > 220;
        let square =
            |texel: &u32| [0, 8, 16].map(|shift| ((texel >> shift & 255) as i32 - 128).pow(2)).iter().sum();
        let steepest = tilt.iter().skip(TEXELS * TEXELS).map(square).fold(0, i32::max);
        let mut coarsest: Vec<i32> =
            tilt.iter().rev().take((TEXELS >> (MIP_LEVELS - 1)).pow(2)).map(square).collect();
        let rank = coarsest.len() * 19 / 20;
        let length = |square: i32| (square as f32).sqrt() / 127.0;
        Self {
            has_land: least_water < 255 || least_depth < 100 || is_fresh,
            has_ice: most_blue > 170,
            steepest: length(steepest),
            broadly_steepest: length(*coarsest.select_nth_unstable(rank).1),
        }
    }
}

struct Stored {
    /// Also keeps the address from being used again.
    tile: Weak<Tile>,
    vertices: wgpu::Buffer,
    /// They wait here until the tile is seen. Most tiles only cast shadows, and the GPU's copy is larger.
    texels: Option<Texels>,
    maps: Option<(wgpu::BindGroup, Cover)>,
}

pub struct TileStore {
    indices: Indices,
    index_buffer: wgpu::Buffer,
    layout_buffer: wgpu::Buffer,
    tiles: HashMap<usize, Stored>,
}

fn address(tile: &Arc<Tile>) -> usize {
    Arc::as_ptr(tile).addr()
}

impl TileStore {
    pub fn new(gpu: &Gpu) -> Self {
        let mut indices = Indices::default();
        Self {
            index_buffer: gpu.buffer_of(
                "tile indices",
                &std::mem::take(&mut indices.all),
                BufferUsages::INDEX,
            ),
            layout_buffer: gpu.buffer_of("tile layout", &mesh::layout(), BufferUsages::VERTEX),
            indices,
            tiles: HashMap::new(),
        }
    }

    /// Readies a pass for [`Self::draw`], whose `instance` is a place in this list.
    pub fn bind(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, tiles: &[TileDraw]) {
        let instances: Vec<_> = tiles.iter().map(Instance::new).collect();
        if !instances.is_empty() {
            pass.set_index_buffer(self.index_buffer.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(1, self.layout_buffer.slice(..));
            pass.set_vertex_buffer(
                2,
                gpu.buffer_of("tile instances", &instances, BufferUsages::VERTEX).slice(..),
            );
        }
    }

    /// Returns the number of triangles.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        tile: &Arc<Tile>,
        instance: u32,
        density: f32,
        quadrants: u8,
    ) -> u32 {
        pass.set_vertex_buffer(0, self.tiles[&address(tile)].vertices.slice(..));
        let range = self.indices.range(density.ceil() as u32, quadrants);
        tally::draw_indexed(pass, range.clone(), instance..instance + 1);
        range.len() as u32 / 3
    }

    /// Of a tile that is in view.
    pub fn maps(&self, tile: &Arc<Tile>) -> &(wgpu::BindGroup, Cover) {
        self.tiles[&address(tile)].maps.as_ref().expect("what is in view has been uploaded")
    }

    pub fn free_dropped(&mut self) {
        self.tiles.retain(|_, stored| stored.tile.strong_count() > 0);
    }

    /// Until the GPU has taken it, a tile is in memory three times over, so a flood of them goes in batches.
    pub fn upload(&mut self, gpu: &Gpu, layouts: &Layouts, tiles: &[TileDraw]) {
        let is_new = |draw: &&TileDraw| {
            let stored = self.tiles.get(&address(&draw.tile));
            stored.is_none_or(|stored| draw.patch.quadrants != 0 && stored.maps.is_none())
        };
        let new: Vec<_> = tiles.iter().filter(is_new).collect();
        let mut pictures = 0;
        for draw in &new {
            let stored = self.tiles.entry(address(&draw.tile)).or_insert_with(|| {
                let Payload { vertices, texels } =
                    draw.tile.take_payload().expect("a stage serves one renderer");
                let vertices = gpu.buffer_of("tile", &vertices, BufferUsages::VERTEX);
                Stored { tile: Arc::downgrade(&draw.tile), vertices, texels: Some(texels), maps: None }
            });
            if let Some(texels) = stored.texels.take_if(|_| draw.patch.quadrants != 0) {
                stored.maps = Some((upload_maps(gpu, layouts, &texels), Cover::of(&texels)));
                pictures += 1;
                if pictures % UPLOAD_BATCH == 0 && new.len() > 2 * UPLOAD_BATCH {
                    gpu.flush();
                }
            }
        }
    }
}

fn upload_maps(gpu: &Gpu, layouts: &Layouts, texels: &Texels) -> wgpu::BindGroup {
    let (levels, format) = (texels.mip_levels(), wgpu::TextureFormat::Rgba8Unorm);
    let size = UVec2::splat(TEXELS as u32) >> (MIP_LEVELS - levels) as u32;
    let views = [&texels.colour, &texels.tilt].map(|texels| {
        targets::upload(gpu, "tile", size, format, levels as u32, bytemuck::cast_slice(texels))
    });
    gpu.bind("tile", &layouts.tile, &views.each_ref().map(wgpu::BindingResource::TextureView))
}
