//! A finished tile, as rocks and plants are placed on it.

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::{
    APRON, CELLS, Figure, TEXELS, Texels,
    field::{Field, Grid, Plane, SIDE, vector},
    lanes::mix,
    recipe::Drifts,
};

pub(crate) struct Site<'a> {
    pub grid: &'a Grid,
    pub figure: Figure,
    pub centre_m: DVec3,
    pub drifts: Option<&'a Drifts>,
    pub field: &'a Field,
    /// The heights that are drawn, above `base_m`.
    pub surface_m: &'a Plane,
    pub base_m: f64,
    pub texels: &'a Texels,
}

/// A point of a tile, with the sample and the texel that begin its cell.
pub(crate) struct Spot {
    within: DVec2,
    in_cell: Vec2,
    pub sample: usize,
    pub texel: usize,
}

impl Site<'_> {
    pub fn spot(&self, within: DVec2) -> Spot {
        let at = within * CELLS as f64;
        // Floats convert to 32 bits and back much faster than to 64.
        let cell = at.as_ivec2();
        let (x, y, in_cell) =
            (cell.x as usize + APRON, cell.y as usize + APRON, (at - cell.as_dvec2()).as_vec2());
        Spot { within, in_cell, sample: y * SIDE + x, texel: y * TEXELS + x }
    }

    fn ground_m(&self, spot: &Spot) -> f32 {
        let row = |first: usize| mix(self.surface_m[first], self.surface_m[first + 1], spot.in_cell.x);
        mix(row(spot.sample), row(spot.sample + SIDE), spot.in_cell.y)
    }

    /// From the tile's centre to a point above the ground.
    pub fn offset_m(&self, spot: &Spot, raised_m: f32) -> Vec3 {
        let ground_m = self.ground_m(spot);
        let up = self.grid.id.direction(spot.within);
        (self.figure.position_m(up, self.base_m + f64::from(ground_m + raised_m)) - self.centre_m).as_vec3()
    }

    /// The normal of the ground under something a few samples wide, and how far its lowest side hangs above that.
    pub fn footing(&self, spot: &Spot) -> (Vec3, f32) {
        let points = &self.grid.points;
        let at = |i: usize| vector(&points.offset_m, i) + vector(&points.up, i) * self.surface_m[i];
        let [a, b, c, d] = [0, 3, 3 * SIDE, 3 * SIDE + 3].map(|step| spot.sample + step - SIDE - 1);
        let around_m = 0.25 * [a, b, c, d].iter().map(|&i| self.surface_m[i]).sum::<f32>();
        let normal = ((at(d) - at(a)).normalize()).cross((at(c) - at(b)).normalize()).normalize();
        (normal, (self.ground_m(spot) - around_m).max(0.0))
    }

    pub fn steepness(&self, spot: &Spot) -> f32 {
        vector(&self.field.planes.uphill, spot.sample).length()
    }

    pub fn is_at_edge_of_wood(&self, spot: &Spot) -> bool {
        let around = [spot.texel - 3, spot.texel + 3, spot.texel - 3 * TEXELS, spot.texel + 3 * TEXELS];
        around.into_iter().any(|texel| self.texels.cover(texel).wooded < 0.3)
    }
}
