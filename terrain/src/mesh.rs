//! A tile's triangles. One set of vertices serves every density, from 2 to 64 cells a side.
//!
//! ```text
//!  c---d    Each cell is cut from a to d. A vertex that is new at some density starts on the edge
//!  | / |    or diagonal of the coarser cell, and rises to its true height as the density grows.
//!  a---b    Skirts hang from the tile's border and its two middle lines.
//! ```

use std::{ops::Range, sync::LazyLock};

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2, DVec3, Vec3};

use crate::{
    Figure, TileId,
    cull::Bounds,
    field::{APRON, Plane, SIDE, cube_lines},
    lanes::{ROUNDER, max, vectorised},
};

/// The densest mesh has 2^this cells a side.
pub const MAX_DENSITY: u32 = 6;
const MESH_CELLS: usize = 1 << MAX_DENSITY;
const ROW: usize = MESH_CELLS + 1;
const SKIRT_LINES: [usize; 3] = [0, MESH_CELLS / 2, MESH_CELLS];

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

/// Triangle lists for every density, of each quadrant and of the whole tile.
pub struct Indices {
    pub all: Vec<u16>,
    ranges: Vec<Range<u32>>,
}

impl Default for Indices {
    fn default() -> Self {
        let mut indices = Self { all: Vec::new(), ranges: Vec::new() };
        for density in 1..=MAX_DENSITY {
            for quadrant in 0..4 {
                indices.add_square(
                    [quadrant & 1, quadrant >> 1].map(|half| half * MESH_CELLS / 2),
                    MESH_CELLS / 2,
                    density,
                );
            }
            indices.add_square([0, 0], MESH_CELLS, density);
        }
        let mut places = vec![0; STORED.len()];
        (0..).zip(STORED.iter()).for_each(|(place, (number, _))| places[*number] = place);
        indices.all.iter_mut().for_each(|index| *index = places[usize::from(*index)]);
        indices
    }
}

impl Indices {
    /// The lists that draw these quadrants (a bit for each).
    pub fn ranges(&self, density: u32, quadrants: u8) -> impl Iterator<Item = Range<u32>> {
        let mut wanted = if quadrants == 0b1111 { 0b1_0000 } else { quadrants };
        let lists = &self.ranges[(density as usize - 1) * 5..][..5];
        // Lists that follow one another go out as one, since every draw has its price.
        std::iter::from_fn(move || {
            let first = (wanted != 0).then_some(wanted.trailing_zeros())?;
            let end = first + (wanted >> first).trailing_ones();
            wanted = wanted >> end << end;
            Some(lists[first as usize].start..lists[end as usize - 1].end)
        })
    }

    fn add_square(&mut self, [left, bottom]: [usize; 2], size: usize, density: u32) {
        let start = self.all.len() as u32;
        let step = MESH_CELLS >> density;
        let mut quad =
            |[a, b, c, d]: [usize; 4]| self.all.extend([a, b, d, a, d, c].map(|index| index as u16));
        for y in (bottom..bottom + size).step_by(step) {
            for first in (left..left + size).step_by(step).map(|x| y * ROW + x) {
                quad([first, first + step, first + step * ROW, first + step * ROW + step]);
            }
        }
        let under_row = |x: usize, y: usize| (y * ROW + x, ROW * ROW + y / SKIRT_LINES[1] * ROW + x);
        let under_column = |x: usize, y: usize| (y * ROW + x, ROW * ROW + (3 + x / SKIRT_LINES[1]) * ROW + y);
        for along in (0..size).step_by(step) {
            let (x, y, right, top) = (left + along, bottom + along, left + size, bottom + size);
            for (from, to) in [
                (under_row(x, bottom), under_row(x + step, bottom)),
                (under_column(right, y), under_column(right, y + step)),
                (under_row(x + step, top), under_row(x, top)),
                (under_column(left, y + step), under_column(left, y)),
            ] {
                quad([from.1, to.1, from.0, to.0]);
            }
        }
        self.ranges.push(start..self.all.len() as u32);
    }
}

/// What choosing detail needs to know of a tile.
#[derive(Clone, Debug)]
pub struct Outline {
    pub quadrants: [Bounds; 4],
    /// How far the ground departs from the mesh of each density.
    pub errors_m: [f32; MAX_DENSITY as usize],
    /// The densest that it has vertices for.
    pub max_density: u32,
    pub texel_m: f64,
    /// Typical rise over run.
    pub slope: f32,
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
    let rows = (0..ROW).map(|y| &surface_m[(2 * y + APRON) * SIDE + APRON..][..2 * ROW]);
    rows.flat_map(|row| row.iter().step_by(2)).copied().collect()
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
        let mut squares = [0.0f32; MAX_DENSITY as usize];
        let (mut morph_m, mut steps_m) = (1e-9, 0.0);
        let mut morphs_m = Vec::with_capacity(ROW * ROW);
        for (x, y) in (0..ROW).flat_map(|y| (0..ROW).map(move |x| (x, y))) {
            let (index, [a, b]) = (y * ROW + x, coarser_ends(x, y));
            let to_coarser = |heights: &[f32]| 0.5 * (heights[a] + heights[b]) - heights[index];
            let sag_m = offsets_m[a].distance_squared(offsets_m[b]) * sag_per_m;
            let morph = Vec3::new(
                to_coarser(own) - sag_m,
                parent[index] - own[index],
                to_coarser(parent) - to_coarser(own),
            );

            // A facet on a smooth limb shows far sooner than one on a ridge.
            squares[first_density(x, y).max(1) as usize - 1] += (to_coarser(own).abs() + 5.0 * sag_m).powi(2);
            morph_m = max(morph_m, max(morph.x.abs(), max(morph.y.abs(), morph.z.abs())));
            steps_m += (own[index] - own[index - x.min(1)]).abs();
            morphs_m.push(morph);
        }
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
            let morph_m = morphs_m[index];
            Vertex {
                offset_m: offsets_m[index],
                morphs: [quantise(morph_m.x), quantise(morph_m.y), quantise(morph_m.z), 0],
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
        let slope = 1.5 * steps_m / (ROW * ROW) as f32 / (2.0 * texel_m as f32);
        let step = MESH_CELLS >> max_density;
        let kept = (0..ROW).step_by(step).flat_map(|y| (y * ROW..(y + 1) * ROW).step_by(step));
        let mut heights_m = Vec::with_capacity(ROW.div_ceil(step).pow(2));
        heights_m.extend(kept.map(|index| [own[index], parent[index]]));
        (
            Self {
                centre_m,
                outline: Outline { quadrants, errors_m, max_density, texel_m, slope },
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

    /// The same, at a point that is one of the mesh's vertices.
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

fn enclose(offsets_m: &[Vec3], quadrant: usize, centre_m: DVec3, axes: DMat3, margin_m: f64) -> Bounds {
    const HALF: usize = MESH_CELLS / 2;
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
