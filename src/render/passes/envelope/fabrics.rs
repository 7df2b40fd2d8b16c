//! Each body's cloud maps and ring tables, on the GPU.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use glam::UVec2;
use wgpu::TextureView;

use crate::{
    optics::RingTable,
    render::{Gpu, pictures::Pictures, targets},
    scene::{BodyDraw, Fabric},
};

pub struct Textures {
    fabric: Weak<Fabric>,
    /// The map and the eddies.
    pub clouds: Option<[TextureView; 2]>,
    pub rings: Vec<TextureView>,
    pub wrapping: wgpu::Sampler,
}

/// By the address of each fabric.
#[derive(Default)]
pub struct FabricStore(HashMap<usize, Textures>);

impl FabricStore {
    pub fn free_dropped(&mut self) {
        self.0.retain(|_, textures| textures.fabric.strong_count() > 0);
    }

    pub(in crate::render) fn upload(&mut self, gpu: &Gpu, pictures: &Pictures, body: &BodyDraw) {
        let Some(fabric) = &body.envelope.fabric else { return };
        let table = |RingTable { rows, .. }: &RingTable| {
            let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
            targets::upload(gpu, "ring", size, targets::LIGHT, 1, bytemuck::cast_slice(rows))
        };
        self.0.entry(Arc::as_ptr(fabric).addr()).or_insert_with(|| Textures {
            fabric: Arc::downgrade(fabric),
            clouds: fabric
                .clouds
                .as_ref()
                .map(|maps| maps.pictures.each_ref().map(|map| pictures.view(gpu, map))),
            rings: fabric.rings.iter().map(table).collect(),
            wrapping: gpu.sampler("wrapping", wgpu::MipmapFilterMode::Linear, wgpu::AddressMode::Repeat),
        });
    }

    pub(super) fn of(&self, body: &BodyDraw) -> &Textures {
        &self.0[&body.envelope.fabric.as_ref().map_or(0, |fabric| Arc::as_ptr(fabric).addr())]
    }
}
