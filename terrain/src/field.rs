//! The samples that a tile is made from, and hands down to its children.
//!
//! ```text
//!  sample  -4 ... 0 ............ 128 ... 132
//!          apron  |   the tile    |  apron
//! ```
//! A child's even samples are its parent's, and its odd ones are cubic interpolations. Nothing is
//! ever derived from differences between samples, so a sample on a cube edge depends only on others
//! along that edge, and both faces agree on it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3};

use crate::{
    TileId, cube::cube_from_grid, kernel::BLOCK, landforms::Waters, lanes::vectorised, spare::Reused,
};

pub const CELLS: usize = 128;
pub const APRON: usize = 4;
pub(crate) const SIDE: usize = CELLS + 1 + 2 * APRON;
pub(crate) const SAMPLES: usize = SIDE * SIDE;
/// Padded so that whole vectors can run past the last sample.
pub(crate) const LEN: usize = (SAMPLES + RUN).next_multiple_of(BLOCK);

pub(crate) type Plane = [f32; LEN];
pub(crate) static ZEROS: Plane = [0.0; LEN];

/// Samples are visited in runs of this many, which is the widest vector.
pub(crate) const RUN: usize = 16;

/// The first sample of each run of a plane.
#[inline(always)]
pub(crate) fn runs() -> impl Iterator<Item = usize> {
    (0..LEN / RUN).map(|run| run * RUN)
}

/// The first sample of each block of a plane.
#[inline(always)]
pub(crate) fn blocks() -> impl Iterator<Item = usize> {
    (0..LEN / BLOCK).map(|block| block * BLOCK)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Planes {
    /// Above [`Field::base_m`].
    pub height_m: Plane,
    /// The ground's gradient in body axes, as the landforms have estimated it.
    pub uphill: [Plane; 3],
    /// 0 on plains, and about 1 in high mountains.
    pub ruggedness: Plane,
    /// 1 on a ridge and -1 in a valley.
    pub crest: Plane,
    /// The pixel size of the best height map here. Landforms begin below it.
    pub surveyed_m: Plane,
    pub colour: [Plane; 3],
    /// Added to the brightness, as a fraction.
    pub tone: Plane,
    pub patch: Plane,
    /// Rough distance from the coast, negative at sea. Under caprock, height above the plateau.
    pub inland_m: Plane,
    /// 0 on ancient ground, 0.5 on lunar maria, and above 1 where nothing has had time to scar it.
    /// With a climate it holds the crowns of trees.
    pub youth: Plane,
}

impl Planes {
    fn all(&self) -> &[Plane] {
        bytemuck::cast_slice::<_, f32>(std::slice::from_ref(self)).as_chunks().0
    }

    fn all_mut(&mut self) -> &mut [Plane] {
        bytemuck::cast_slice_mut::<_, f32>(std::slice::from_mut(self)).as_chunks_mut().0
    }
}

pub(crate) struct Field {
    /// Heights are kept relative to this, so that f32 resolves grains on a mountain top.
    pub base_m: f64,
    pub planes: Reused<Planes>,
    /// The share of the colour that is from the user's own maps. Most ground has none.
    pub pictured: Option<Box<Plane>>,
    /// The broad relief alone, as a base and heights above it. It is kept only to be exaggerated.
    pub broad_m: Option<(f64, Box<Plane>)>,
    /// On a world with rivers.
    pub waters: Option<Waters>,
}

impl Field {
    pub fn blank() -> Self {
        Self::of(Reused::zeroed())
    }

    fn of(planes: Reused<Planes>) -> Self {
        Self { base_m: 0.0, planes, pictured: None, broad_m: None, waters: None }
    }

    pub fn duplicate(&self) -> Self {
        let mut copy = Self {
            base_m: self.base_m,
            pictured: self.pictured.clone(),
            broad_m: self.broad_m.clone(),
            waters: self.waters.as_ref().map(|waters| waters.derived(|from, to| *to = *from)),
            ..Self::of(Reused::stale())
        };
        copy.planes.all_mut().copy_from_slice(self.planes.all());
        copy
    }

    /// One quadrant at twice the resolution.
    pub fn magnified(&self, child: TileId) -> Self {
        let start = |index: u32| index as usize % 2 * CELLS / 2 + APRON / 2;
        let first = start(child.y()) * SIDE + start(child.x());
        let middle_m = self.planes.height_m[first + SIDE / 4 * (SIDE + 1)];
        let mut field = Self { base_m: self.base_m + f64::from(middle_m), ..Self::of(Reused::stale()) };
        for (index, (parent, plane)) in self.planes.all().iter().zip(field.planes.all_mut()).enumerate() {
            magnify(parent, first, if index == 0 { middle_m } else { 0.0 }, plane);
        }
        field.waters =
            self.waters.as_ref().map(|waters| waters.derived(|from, to| magnify(from, first, 0.0, to)));
        if let Some(parent) = &self.pictured {
            magnify(parent, first, 0.0, field.pictured.insert(bytemuck::zeroed_box()));
        }
        if let Some((base_m, parent)) = &self.broad_m {
            let middle_m = parent[first + SIDE / 4 * (SIDE + 1)];
            let (_, plane) = field.broad_m.insert((base_m + f64::from(middle_m), bytemuck::zeroed_box()));
            magnify(parent, first, middle_m, plane);
        }
        field
    }
}

vectorised! {
    fn magnify(parent: &Plane, first: usize, datum: f32, child: &mut Plane) {
        const HALF: usize = 72;
        let between = |a: f32, b: f32, c: f32, d: f32| (b + c) * (9.0 / 16.0) - (a + d) * (1.0 / 16.0);
        let mut rows = [[0.0; 2 * HALF]; 4];
        child[SAMPLES..].fill(0.0);
        for y in 0..SIDE / 2 + 4 {
            let source = &parent[first + y * SIDE - SIDE - 1..][..HALF + 3];
            for (x, pair) in rows[y % 4].as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let at = |step: usize| source[x + step] - datum;
                *pair = [at(1), between(at(0), at(1), at(2), at(3))];
            }
            // Each row runs a little into the next, which is written afterwards.
            let Some(row) = y.checked_sub(3) else { continue };
            let [a, b, c, d] = [1, 2, 3, 4].map(|step| &rows[(y + step) % 4]);
            child[2 * row * SIDE..][..2 * HALF].copy_from_slice(b);
            if 2 * row + 1 < SIDE {
                for (x, value) in child[(2 * row + 1) * SIDE..][..2 * HALF].iter_mut().enumerate() {
                    *value = between(a[x], b[x], c[x], d[x]);
                }
            }
        }
    }
}

#[derive(Zeroable)]
#[repr(align(64))]
pub(crate) struct Points {
    /// From [`Grid::centre_m`], on the mean sphere.
    pub offset_m: [Plane; 3],
    pub up: [Plane; 3],
}

#[inline(always)]
pub(crate) fn vector(planes: &[Plane; 3], index: usize) -> Vec3 {
    Vec3::new(planes[0][index], planes[1][index], planes[2][index])
}

#[inline(always)]
pub(crate) fn set_vector(planes: &mut [Plane; 3], index: usize, value: Vec3) {
    (planes[0][index], planes[1][index], planes[2][index]) = value.into();
}

/// Where a tile's samples are.
pub(crate) struct Grid {
    pub id: TileId,
    pub radius_m: f64,
    /// The origin of the offsets.
    pub centre_m: DVec3,
    pub spacing_m: f64,
    /// The change of column and of row with each metre, in the middle of the tile.
    pub gradients: [DVec3; 2],
    /// Adding this and taking it away rounds a place to a ten-thousandth of a sample.
    rounder_m: f64,
    pub points: Reused<Points>,
}

/// The typical distance between samples at a level.
pub(crate) fn spacing_m(radius_m: f64, level: u32) -> f64 {
    radius_m * std::f64::consts::FRAC_PI_2 / CELLS as f64 / f64::from(1u32 << level)
}

/// The cube coordinates of each column and of each row of samples.
pub(crate) fn cube_lines(id: TileId) -> [[f64; SIDE + 7]; 2] {
    [0, 1].map(|axis| {
        std::array::from_fn(|index| {
            let within = (index.min(SIDE - 1) as f64 - APRON as f64) / CELLS as f64;
            cube_from_grid(id.grid(DVec2::splat(within))[axis])
        })
    })
}

impl Grid {
    pub fn new(id: TileId, radius_m: f64) -> Self {
        let spacing_m = spacing_m(radius_m, id.level());
        let whole_m = spacing_m.log2().floor().exp2();
        let at_m = |x: f64, y: f64| id.direction(DVec2::new(x, y)) * radius_m;
        let steps_m = [at_m(1.0, 0.5) - at_m(0.0, 0.5), at_m(0.5, 1.0) - at_m(0.5, 0.0)];
        let normal = steps_m[0].cross(steps_m[1]);
        let gradients = [steps_m[1].cross(normal), normal.cross(steps_m[0])]
            .map(|way| way * (CELLS as f64 / normal.length_squared()));
        let (centre_m, rounder_m) =
            ((at_m(0.5, 0.5) / whole_m).round() * whole_m, whole_m * (3u64 << 38) as f64);
        // Nothing ever writes the padding, so it is still zero.
        let mut points = Reused::stale();
        place_points(id, radius_m, centre_m, rounder_m, &mut points);
        Self { id, radius_m, centre_m, spacing_m, gradients, rounder_m, points }
    }

    /// A place, from the centre. It is rounded so coarsely that an f32 holds it exactly, and so
    /// neighbours agree to the bit on how far apart two places are.
    #[inline(always)]
    pub fn offset_m(&self, place_m: DVec3) -> Vec3 {
        rounded_offset_m(place_m, self.centre_m, self.rounder_m)
    }
}

#[inline(always)]
fn rounded_offset_m(place_m: DVec3, centre_m: DVec3, rounder_m: f64) -> Vec3 {
    ((place_m + rounder_m) - (centre_m + rounder_m)).as_vec3()
}

vectorised! {
    fn place_points(id: TileId, radius_m: f64, centre_m: DVec3, rounder_m: f64, points: &mut Points) {
        let axes = id.face().body_from_face();
        let [columns, rows] = cube_lines(id);
        for (y, row) in rows.into_iter().enumerate().take(SIDE) {
            let start = axes.z_axis + axes.y_axis * row;
            for (x, column) in columns.iter().enumerate() {
                let up = (start + axes.x_axis * *column).normalize();
                set_vector(&mut points.up, y * SIDE + x, up.as_vec3());
                set_vector(&mut points.offset_m, y * SIDE + x, rounded_offset_m(up * radius_m, centre_m, rounder_m));
            }
        }
    }
}
