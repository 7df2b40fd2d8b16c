//! Meshes of cells whose corners a shader places from their numbers alone, row by row.

use std::{cell::RefCell, collections::HashMap};

use super::{Gpu, tally};

/// Their indices, by columns and rows.
#[derive(Default)]
pub(super) struct Grids(RefCell<HashMap<[u32; 2], wgpu::Buffer>>);

impl Grids {
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, cells: [u32; 2], instances: usize) {
        let mut known = self.0.borrow_mut();
        let indices = known.entry(cells).or_insert_with(|| indices(gpu, cells));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        tally::draw_indexed(pass, 0..6 * cells[0] * cells[1], 0..instances as u32);
    }
}

fn indices(gpu: &Gpu, [columns, rows]: [u32; 2]) -> wgpu::Buffer {
    let corners = [0, 1, columns + 2, 0, columns + 2, columns + 1];
    let firsts = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
    let indices: Vec<_> = firsts.flat_map(|first| corners.map(|corner| (first + corner) as u16)).collect();
    gpu.buffer_of("grid", &indices, wgpu::BufferUsages::INDEX)
}
