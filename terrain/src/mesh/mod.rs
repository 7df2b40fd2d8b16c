//! A tile's triangles. One set of vertices serves every density, from 2 to 64 cells a side.
//!
//! ```text
//!  c---d    Each cell is cut from a to d. A vertex that is new at some density starts on the edge
//!  | / |    or diagonal of the coarser cell, and rises to its true height as the density grows.
//!  a---b    Skirts hang from the tile's border and its two middle lines.
//! ```

mod indices;

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2, DVec3, Vec3};
pub use indices::Indices;

use crate::{
    CELLS, Figure, TileId,
    cull::Bounds,
    field::{APRON, Plane, SIDE, cube_lines},
    lanes::{ROUNDER, largest_size, max, min, vectorised},
};

/// The densest mesh has 2^this cells a side.
pub const MAX_DENSITY: u32 = 6;
const MESH_CELLS: usize = 1 << MAX_DENSITY;
const HALF: usize = MESH_CELLS / 2;
const ROW: usize = MESH_CELLS + 1;
const SKIRT_LINES: [usize; 3] = [0, HALF, MESH_CELLS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// From the tile's centre, in body axes.
    pub offset_m: Vec3,
    /// Changes of height, in 32,767ths of [`Shape::morph_m`]: to the coarser mesh, to the parent's
    /// ground, and what both at once add to their sum. The last is unused.
    pub morphs: [i16; 4],
}

/// What is the same for a vertex in every tile: column, row, the density at which it is new, and 1 on a skirt.
pub fn layout() -> Vec<[u8; 4]> {
    STORED.iter().map(|(_, entry)| *entry).collect()
}

/// Each vertex's number in rows and then skirts, and its layout. Those of the densest mesh are stored
/// last, so that a tile which is never drawn so densely can do without three quarters of its vertices.
static STORED: LazyLock<Vec<(usize, [u8; 4])>> = LazyLock::new(|| {
    let mut stored: Vec<_> = layout_in_rows().into_iter().enumerate().collect();
    stored.sort_by_key(|(_, entry)| u32::from(entry[2]) == MAX_DENSITY);
    stored
});

fn layout_in_rows() -> Vec<[u8; 4]> {
    let entry = |(x, y): (usize, usize), skirt| [x as u8, y as u8, first_density(x, y) as u8, skirt];
    let surface = (0..ROW * ROW).map(|index| entry((index % ROW, index / ROW), 0));
    surface.chain(skirt_tops().map(|top| entry(top, 1))).collect()
}

fn skirt_tops() -> impl Iterator<Item = (usize, usize)> {
    let rows = SKIRT_LINES.into_iter().flat_map(|y| (0..ROW).map(move |x| (x, y)));
    rows.clone().chain(rows.map(|(x, y)| (y, x)))
}

fn first_density(x: usize, y: usize) -> u32 {
    MAX_DENSITY - (x | y | MESH_CELLS).trailing_zeros()
}

/// The two vertices between which this one lies in the next coarser mesh.
#[inline(always)]
fn coarser_ends(x: usize, y: usize) -> [usize; 2] {
    let step = (1 << (x | y | MESH_CELLS).trailing_zeros()) % MESH_CELLS;
    let reach = (y & step) * ROW + (x & step);
    [y * ROW + x - reach, y * ROW + x + reach]
}

/// What choosing detail needs to know of a tile.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub quadrants: [Bounds; 4],
    /// How far the ground departs from the mesh of each density.
    pub errors_m: [f32; MAX_DENSITY as usize],
    /// The densest that it has vertices for.
    pub max_density: u32,
    pub texel_m: f64,
    /// Typical rise over run.
    pub slope: f32,
    pub inclines: [Incline; 4],
    /// The most by which two meshes of one of its edges or middle lines can differ.
    pub edge_relief_m: f32,
}

/// The plane that a quadrant lies near.
#[derive(Clone, Copy, Debug, Default)]
pub struct Incline {
    pub normal: Vec3,
    /// Typical rise over run, away from that plane.
    pub roughness: f32,
}

impl Incline {
    fn of(offsets_m: &[Vec3], heights_m: &[f32], quadrant: usize, texel_m: f32) -> Self {
        let first = ((quadrant >> 1) * ROW + (quadrant & 1)) * HALF;
        let [a, b, c, d] = [0, 1, ROW, ROW + 1].map(|corner| offsets_m[first + corner * HALF]);
        let bumps_m = |step: usize, line: usize| {
            let heights_m = &heights_m[first + line * (ROW + 1 - step)..];
            let mean_m = (heights_m[HALF * step] - heights_m[0]) / HALF as f32;
            (0..HALF)
                .map(|at| (heights_m[(at + 1) * step] - heights_m[at * step] - mean_m).abs())
                .sum::<f32>()
        };
        let all_m: f32 = [4, 12, 20, 28].map(|line| bumps_m(1, line) + bumps_m(ROW, line)).iter().sum();
        let normal = (d - a).normalize().cross((c - b).normalize()).normalize();
        Self { normal, roughness: 1.5 * all_m / (8 * HALF) as f32 / (2.0 * texel_m) }
    }
}

/// A tile's ground, as it is kept for selection and collision.
pub struct Shape {
    pub centre_m: DVec3,
    pub outline: Outline,
    pub morph_m: f32,
    base_m: f64,
    /// The tile's own height and its parent's, at each vertex of its densest mesh.
    heights_m: Vec<[f32; 2]>,
}

/// Every other sample of a tile, without the apron.
pub(crate) fn vertex_heights(surface_m: &Plane) -> Vec<f32> {
    let mut heights_m = Vec::with_capacity(ROW * ROW);
    for y in 0..ROW {
        let pairs = surface_m[(2 * y + APRON) * SIDE + APRON..][..2 * ROW].as_chunks::<2>().0;
        heights_m.extend(pairs.iter().map(|[even, _]| even));
    }
    heights_m
}

vectorised! {
    fn place_vertices(id: TileId, figure: Figure, base_m: f64, centre_m: DVec3, heights_m: &[f32]) -> Vec<Vec3> {
        let axes = id.face().body_from_face();
        let [columns, rows] = cube_lines(id).map(|line| std::array::from_fn::<_, ROW, _>(|i| line[2 * i + APRON]));
        let mut offsets_m = vec![Vec3::ZERO; ROW * ROW];
        for ((row, offsets_m), heights_m) in rows.iter().zip(offsets_m.as_chunks_mut::<ROW>().0).zip(heights_m.as_chunks::<ROW>().0) {
            for x in 0..ROW {
                let direction = (axes.z_axis + axes.y_axis * *row + axes.x_axis * columns[x]).normalize();
                offsets_m[x] = (figure.position_m(direction, base_m + f64::from(heights_m[x])) - centre_m).as_vec3();
            }
        }
        offsets_m
    }
}

/// How each vertex moves as detail comes and goes.
struct Morphs {
    /// As in [`Vertex::morphs`].
    changes_m: [[f32; ROW * ROW]; 3],
    /// For each density, the sum of its new vertices' squared errors.
    squares: [f32; MAX_DENSITY as usize],
}

impl Morphs {
    fn new(heights_m: [&[f32]; 2], offsets_m: &[Vec3], sag_per_m: f32) -> Self {
        let [own, parent] = heights_m.map(|heights_m| &heights_m[..ROW * ROW]);
        let (offsets_m, mut changes_m) = (&offsets_m[..ROW * ROW], [[0.0; ROW * ROW]; 3]);
        changes_m[1] = std::array::from_fn(|index| parent[index] - own[index]);
        let squares = std::array::from_fn(|density| {
            let (step, mut square) = (HALF >> density, 0.0);
            // New vertices lie on the coarser mesh's rows, its columns and its diagonals.
            for (left, bottom) in [(step, 0), (0, step), (step, step)] {
                let reach = bottom * ROW + left;
                for y in (bottom..ROW).step_by(2 * step) {
                    for index in (y * ROW + left..(y + 1) * ROW).step_by(2 * step) {
                        let (a, b) = (index - reach, index + reach);
                        let to_coarser = |heights: &[f32]| 0.5 * (heights[a] + heights[b]) - heights[index];
                        let (own_m, parents_m) = (to_coarser(own), to_coarser(parent));
                        let sag_m = offsets_m[a].distance_squared(offsets_m[b]) * sag_per_m;
                        (changes_m[0][index], changes_m[2][index]) = (own_m - sag_m, parents_m - own_m);
                        // A facet on a smooth limb shows far sooner than one on a ridge.
                        square += (own_m.abs() + 5.0 * sag_m).powi(2);
                    }
                }
            }
            square
        });
        Self { changes_m, squares }
    }
}

/// The sum of the rises and falls along every row.
fn steps_m(heights_m: &[f32]) -> f32 {
    let mut columns_m = [0.0; MESH_CELLS];
    for row in heights_m.as_chunks::<ROW>().0 {
        (0..MESH_CELLS).for_each(|x| columns_m[x] += (row[x + 1] - row[x]).abs());
    }
    columns_m.iter().sum()
}

impl Shape {
    pub(crate) fn new(
        id: TileId,
        figure: Figure,
        base_m: f64,
        [own, parent]: &[Vec<f32>; 2],
        max_density: u32,
    ) -> (Self, Vec<Vertex>) {
        let up = id.direction(DVec2::splat(0.5));
        let centre_m = figure.position_m(up, base_m + f64::from(own[own.len() / 2]));
        let offsets_m = place_vertices(id, figure, base_m, centre_m, own);
        let texel_m = crate::field::spacing_m(figure.mean_radius_m() + base_m, id.level());

        // How far a cell's chord sinks under the curve of the body, over the square of its length.
        let sag_per_m = 0.125 / figure.mean_radius_m() as f32;
        let Morphs { changes_m: morphs_m, squares } = Morphs::new([own, parent], &offsets_m, sag_per_m);
        let morph_m = largest_size(morphs_m.as_flattened()).max(1e-9);
        // Twice the RMS, so that one boulder does not make a whole tile dense.
        let mut errors_m: [f32; MAX_DENSITY as usize] =
            std::array::from_fn(|density| 2.0 * (squares[density] / (3 << (2 * density)) as f32).sqrt());
        for density in (0..errors_m.len() - 1).rev() {
            errors_m[density] = errors_m[density].max(crate::select::MORPH_SPAN * errors_m[density + 1]);
        }

        let quantise = |metres: f32| (metres * (32767.0 / morph_m) + ROUNDER).to_bits() as i16;
        let count =
            STORED.partition_point(|(_, entry)| u32::from(entry[2]) <= max_density.max(MAX_DENSITY - 1));
        let vertex = |&(_, [x, y, ..]): &(usize, [u8; 4])| {
            let index = usize::from(y) * ROW + usize::from(x);
            Vertex {
                offset_m: offsets_m[index],
                morphs: [
                    quantise(morphs_m[0][index]),
                    quantise(morphs_m[1][index]),
                    quantise(morphs_m[2][index]),
                    0,
                ],
            }
        };
        let vertices = STORED[..count].iter().map(vertex).collect();

        let across = (id.direction(DVec2::new(1.0, 0.5)) - id.direction(DVec2::new(0.0, 0.5)))
            .reject_from(up)
            .normalize();
        let axes = DMat3::from_cols(across, up.cross(across), up);
        // Room for morphing and for detail that finer tiles will add.
        let margin_m = f64::from(errors_m[3]) + 0.5 * texel_m.min(f64::from(errors_m[5]) * 4.0);
        let quadrants =
            std::array::from_fn(|quadrant| enclose(&offsets_m, quadrant, centre_m, axes, margin_m));
        let slope = 1.5 * steps_m(own) / (ROW * ROW) as f32 / (2.0 * texel_m as f32);
        let inclines = std::array::from_fn(|quadrant| Incline::of(&offsets_m, own, quadrant, texel_m as f32));
        let edge_relief_m =
            edge_relief_m([own, parent]) + 2.0 * (texel_m as f32 * CELLS as f32).powi(2) * sag_per_m;
        let step = MESH_CELLS >> max_density;
        let mut heights_m = Vec::with_capacity(ROW.div_ceil(step).pow(2));
        for y in (0..ROW).step_by(step) {
            heights_m.extend((y * ROW..(y + 1) * ROW).step_by(step).map(|index| [own[index], parent[index]]));
        }
        (
            Self {
                centre_m,
                outline: Outline {
                    quadrants,
                    errors_m,
                    max_density,
                    texel_m,
                    slope,
                    inclines,
                    edge_relief_m,
                },
                morph_m,
                base_m,
                heights_m,
            },
            vertices,
        )
    }

    /// The height of the drawn triangle at a point from 0 to 1 across the tile. `grown` says how far
    /// the vertex at such a point and height has left its parent's ground. Twin: `lib/placement.wgsl`.
    pub(crate) fn height_m(&self, within: DVec2, density: f32, grown: impl Fn(DVec2, f64) -> f32) -> f64 {
        let cells = f64::from(1u32 << density.ceil() as u32);
        let cell = (within * cells).floor().clamp(DVec2::ZERO, DVec2::splat(cells - 1.0));
        let at = within * cells - cell;
        let vertex_m = |step: DVec2| self.vertex_m((cell + step) / cells, density, &grown);
        vertex_m(DVec2::ZERO) * (1.0 - at.max_element())
            + vertex_m(if at.x > at.y { DVec2::X } else { DVec2::Y }) * (at.x - at.y).abs()
            + vertex_m(DVec2::ONE) * at.min_element()
    }

    /// On its finest mesh, with no morphing.
    pub fn finest_height_m(&self, within: DVec2) -> f64 {
        self.height_m(within, self.outline.max_density as f32, |_: DVec2, _| 1.0)
    }

    /// As [`Self::height_m`], at a point that is one of the mesh's vertices.
    pub(crate) fn vertex_m(&self, within: DVec2, density: f32, grown: impl Fn(DVec2, f64) -> f32) -> f64 {
        let [x, y] = within.to_array().map(|share| (share * MESH_CELLS as f64 + 0.5) as usize);
        let (index, [a, b]) = (y * ROW + x, coarser_ends(x, y));
        let sparseness = MAX_DENSITY - self.outline.max_density;
        let heights_m = |index: usize| {
            let [x, y, last] = [index % ROW, index / ROW, MESH_CELLS].map(|at| at >> sparseness);
            self.heights_m[y * (last + 1) + x]
        };
        let grown = grown(within, self.base_m + f64::from(heights_m(index)[0]));
        let at = |index: usize| {
            let [own, parent] = heights_m(index);
            f64::from(parent + (own - parent) * grown)
        };
        let coarse = f64::from(first_density(x, y) as f32 - density).clamp(0.0, 1.0);
        self.base_m + at(index) + coarse * (0.5 * (at(a) + at(b)) - at(index))
    }
}

/// Every mesh of a line keeps within the ground's furthest departures from the line's own chord.
fn edge_relief_m(heights_m: [&[f32]; 2]) -> f32 {
    let along = |first: usize, step: usize| {
        let rise_m = (heights_m[0][first + MESH_CELLS * step] - heights_m[0][first]) / MESH_CELLS as f32;
        let levelled_m =
            (0..ROW).flat_map(|at| heights_m.map(|of| of[first + at * step] - rise_m * at as f32));
        let (low_m, high_m) =
            levelled_m.fold((f32::MAX, f32::MIN), |(low, high), at| (min(low, at), max(high, at)));
        high_m - low_m
    };
    SKIRT_LINES.into_iter().map(|line| max(along(line * ROW, 1), along(line, ROW))).fold(0.0, max)
}

fn enclose(offsets_m: &[Vec3], quadrant: usize, centre_m: DVec3, axes: DMat3, margin_m: f64) -> Bounds {
    let box_from_body = glam::Mat3A::from(axes.transpose().as_mat3());
    let (mut low, mut high) = (glam::Vec3A::MAX, glam::Vec3A::MIN);
    for y in (quadrant >> 1) * HALF..=((quadrant >> 1) + 1) * HALF {
        for &offset_m in &offsets_m[y * ROW + (quadrant & 1) * HALF..][..=HALF] {
            let local = box_from_body * glam::Vec3A::from(offset_m);
            (low, high) = (low.min(local), high.max(local));
        }
    }
    Bounds {
        centre_m: centre_m + axes * (0.5 * (low + high)).as_dvec3(),
        axes,
        half_m: (0.5 * (high - low)).as_dvec3() + DVec3::Z * margin_m,
    }
}
