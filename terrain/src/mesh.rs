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
    CELLS, Figure, TileId,
    cull::Bounds,
    field::{APRON, Plane, SIDE, cube_lines},
    lanes::{ROUNDER, max, min, vectorised},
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

/// Triangle lists for every density and every choice of quadrants.
pub struct Indices {
    pub all: Vec<u16>,
    ranges: Vec<Range<u32>>,
}

impl Default for Indices {
    fn default() -> Self {
        let mut indices = Self { all: Vec::new(), ranges: Vec::new() };
        for (density, quadrants) in
            (1..=MAX_DENSITY).flat_map(|density| (0..16).map(move |bits| (density, bits)))
        {
            indices.add_list(density, quadrants);
        }
        let mut places = vec![0; STORED.len()];
        (0..).zip(STORED.iter()).for_each(|(place, (number, _))| places[*number] = place);
        indices.all.iter_mut().for_each(|index| *index = places[usize::from(*index)]);
        indices
    }
}

impl Indices {
    /// The list that draws these quadrants (a bit for each).
    pub fn range(&self, density: u32, quadrants: u8) -> Range<u32> {
        self.ranges[(density as usize - 1) * 16 + usize::from(quadrants)].clone()
    }

    fn add_list(&mut self, density: u32, quadrants: u8) {
        const HALF: usize = MESH_CELLS / 2;
        let (start, step) = (self.all.len() as u32, MESH_CELLS >> density);
        let is_drawn =
            |x: usize, y: usize| x.max(y) < MESH_CELLS && quadrants >> (x / HALF + y / HALF * 2) & 1 == 1;
        let lines = || (0..MESH_CELLS).step_by(step);
        let cells = || lines().flat_map(|y| lines().map(move |x| (x, y))).filter(|&(x, y)| is_drawn(x, y));
        let mut quad =
            |[a, b, c, d]: [usize; 4]| self.all.extend([a, b, d, a, d, c].map(|index| index as u16));
        for first in cells().map(|(x, y)| y * ROW + x) {
            quad([first, first + step, first + step * ROW, first + step * ROW + step]);
        }
        let under_row = |x: usize, y: usize| (y * ROW + x, ROW * ROW + y / HALF * ROW + x);
        let under_column = |x: usize, y: usize| (y * ROW + x, ROW * ROW + (3 + x / HALF) * ROW + y);
        for (x, y) in cells() {
            let (right, top) = (x + step, y + step);
            for (beyond, from, to) in [
                ((x, y.wrapping_sub(1)), under_row(x, y), under_row(right, y)),
                ((right, y), under_column(right, y), under_column(right, top)),
                ((x, top), under_row(right, top), under_row(x, top)),
                ((x.wrapping_sub(1), y), under_column(x, top), under_column(x, y)),
            ] {
                if !is_drawn(beyond.0, beyond.1) {
                    quad([from.1, to.1, from.0, to.0]);
                }
            }
        }
        self.ranges.push(start..self.all.len() as u32);
    }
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
        const HALF: usize = MESH_CELLS / 2;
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
        let inclines = std::array::from_fn(|quadrant| Incline::of(&offsets_m, own, quadrant, texel_m as f32));
        let edge_relief_m =
            edge_relief_m([own, parent]) + 2.0 * (texel_m as f32 * CELLS as f32).powi(2) * sag_per_m;
        let step = MESH_CELLS >> max_density;
        let kept = (0..ROW).step_by(step).flat_map(|y| (y * ROW..(y + 1) * ROW).step_by(step));
        let mut heights_m = Vec::with_capacity(ROW.div_ceil(step).pow(2));
        heights_m.extend(kept.map(|index| [own[index], parent[index]]));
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn any_choice_of_quadrants_is_one_sheet_whose_only_open_edge_is_the_hem_of_its_skirt() {
        let (indices, layout) = (Indices::default(), layout());
        for (density, quadrants) in
            [1, 2, 4].into_iter().flat_map(|density| (1..16).map(move |bits| (density, bits)))
        {
            let range = indices.range(density, quadrants);
            let triangles = indices.all[range.start as usize..range.end as usize].as_chunks::<3>().0;
            let corners = triangles.iter().map(|triangle| triangle.map(|index| layout[usize::from(index)]));
            let edges: HashSet<_> = corners.clone().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
            let mut open = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
            assert!(open.all(|(from, to)| from[3] == 1 && to[3] == 1));
            let level = corners.filter(|corners| corners.iter().all(|corner| corner[3] == 0)).count();
            assert_eq!(level as u32, quadrants.count_ones() << (2 * density - 1));
        }
    }
}
