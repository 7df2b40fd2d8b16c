//! The rock models on the GPU, each shape at several finenesses.

use std::{collections::HashMap, ops::Range};

use glam::{IVec3, Vec3, Vec4};
use terrain::{ROCK_SHAPES, rock_surface};
use wgpu::{BufferUsages, VertexStepMode, vertex_attr_array};

use super::{Gpu, pipeline::vertices, tally};
use crate::scene::{ROCK_MESHES, RockDraw};

/// Cells along each edge of the octahedron that a mesh is cut from. The coarsest is a [`stump`] instead.
const CELLS: [i32; ROCK_MESHES] = [1, 2, 3, 6, 14];

/// Position and normal. Twin: `lib/placement.wgsl`.
type Vertex = [Vec4; 2];

pub(super) const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    vertices::<Vertex>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x4, 1 => Float32x4]),
    vertices::<RockDraw>(
        VertexStepMode::Instance,
        &vertex_attr_array![2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4],
    ),
];

pub(super) struct RockModels {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    ranges: Vec<Range<u32>>,
}

impl RockModels {
    pub fn new(gpu: &Gpu) -> Self {
        let (mut vertices, mut indices, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        for cells in CELLS {
            let mut numbers = HashMap::new();
            let mut directions = Vec::new();
            let mut number = |point: IVec3| {
                *numbers.entry(point).or_insert_with(|| {
                    directions.push(point.as_vec3().normalize());
                    directions.len() - 1
                })
            };
            let triangles: Vec<_> = if cells == 1 { stump().collect() } else { octahedron(cells).collect() };
            let corners: Vec<usize> = triangles.into_iter().flatten().map(&mut number).collect();
            for surface in (0..ROCK_SHAPES).map(rock_surface) {
                let start = indices.len() as u32;
                indices.extend(corners.iter().map(|corner| (vertices.len() + corner) as u16));
                ranges.push(start..indices.len() as u32);
                vertices.extend(
                    directions
                        .iter()
                        .map(|&direction| vertex(&surface, direction, 0.4 / cells.max(2) as f32)),
                );
            }
        }
        Self {
            vertices: gpu.buffer_of("rocks", &vertices, BufferUsages::VERTEX),
            indices: gpu.buffer_of("rocks", &indices, BufferUsages::INDEX),
            ranges,
        }
    }

    /// With the pipeline already set, and the rocks sorted by model. Returns the number of triangles.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, rocks: &[RockDraw]) -> u32 {
        if rocks.is_empty() {
            return 0;
        }
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, gpu.buffer_of("rock instances", rocks, BufferUsages::VERTEX).slice(..));
        let (mut first, mut triangles) = (0, 0);
        for alike in rocks.chunk_by(|a, b| a.model() == b.model()) {
            let ((fineness, shape), count) = (alike[0].model(), alike.len() as u32);
            let range = self.ranges[fineness * ROCK_SHAPES + shape].clone();
            triangles += range.len() as u32 / 3 * count;
            tally::draw_indexed(pass, range, first..first + count);
            first += count;
        }
        triangles
    }
}

fn vertex(surface: &impl Fn(Vec3) -> Vec3, direction: Vec3, step: f32) -> Vertex {
    let (first, second) = direction.any_orthonormal_pair();
    let slope = |along: Vec3| {
        surface((direction + along * step).normalize()) - surface((direction - along * step).normalize())
    };
    [surface(direction), slope(first).cross(slope(second)).normalize()].map(|vector| vector.extend(0.0))
}

/// A square top, joined to a turned square that is just underground. Most rocks are so small that this will do.
fn stump() -> impl Iterator<Item = [IVec3; 3]> {
    let turned = |point: IVec3, turns| (0..turns).fold(point, |at, _| at.truncate().perp().extend(at.z));
    let top = move |turns: usize| turned(IVec3::new(3, 3, 4), turns);
    let foot = move |turns: usize| turned(IVec3::new(4, 0, -1), turns);
    let sides =
        (0..4).flat_map(move |at| [[foot(at), foot(at + 1), top(at)], [top(at), foot(at + 1), top(at + 1)]]);
    sides.chain([[0, 1, 2].map(top), [0, 2, 3].map(top)])
}

/// Anticlockwise triangles between the whole-number points with |x| + |y| + |z| = `cells`.
fn octahedron(cells: i32) -> impl Iterator<Item = [IVec3; 3]> {
    let places =
        (0..cells).flat_map(move |x| (0..cells - x).map(move |y| IVec3::new(x, y, cells - 1 - x - y)));
    let face = places.flat_map(|at| {
        let hanging =
            (at.z > 0).then(|| [IVec3::X, IVec3::Y, IVec3::Z].map(|axis| at + IVec3::new(1, 1, 0) - axis));
        [Some([IVec3::X, IVec3::Y, IVec3::Z].map(|axis| at + axis)), hanging].into_iter().flatten()
    });
    (0..8).flat_map(move |octant: i32| {
        let signs = 1 - 2 * IVec3::new(octant & 1, octant >> 1 & 1, octant >> 2);
        face.clone().map(move |[a, b, c]| {
            if signs.element_product() > 0 { [a, b, c] } else { [a, c, b] }.map(|corner| corner * signs)
        })
    })
}
