//! Places round features at random, the same for every tile that they touch.

use glam::{DVec2, DVec3, Vec3};

use super::Octave;
use crate::{
    cube::Face,
    field::{APRON, CELLS, Grid, LEN, Points, RUN, SIDE, vector},
    kernel::{Dice, scramble},
};

/// How much closer than usual samples can lie: in the middle of a cube edge, and in the apron past it.
const MOST_CROWDED: f64 = 1.8;

/// The most columns and rows that a length can cross, on or near a tile.
fn samples_in(grid: &Grid, length_m: f64) -> DVec2 {
    let middle = DVec2::from(grid.gradients.map(DVec3::length));
    let spread_rad = (100.0 * grid.spacing_m + length_m) / grid.radius_m;
    (middle * (1.0 + 3.0 * spread_rad)).min(DVec2::splat(MOST_CROWDED / grid.spacing_m)) * length_m
}

pub(super) struct Spot {
    /// From the tile's centre.
    pub centre_m: Vec3,
    pub up: Vec3,
    pub radius_m: f32,
    pub dice: Dice,
    columns: (usize, usize),
    rows: (usize, usize),
}

impl Spot {
    /// `None` if nothing of the tile is within `reach` radii.
    pub fn new(grid: &Grid, direction: DVec3, radius_m: f32, reach: f32, dice: Dice) -> Option<Self> {
        let reach_m = f64::from(radius_m * reach);
        let sample = grid.id.within(direction) * CELLS as f64 + APRON as f64;
        // A face's grid means little far beyond it.
        let is_far = reach_m > 0.08 * grid.radius_m && Face::containing(direction) != grid.id.face();
        let is_vast = is_far || reach_m > 0.3 * grid.radius_m;
        let reach = if is_vast { DVec2::INFINITY } else { samples_in(grid, reach_m) };
        let (first, end) = ((sample - reach + 1.0).as_usizevec2(), (sample + reach + 1.0).as_usizevec2());
        let (columns, rows) = ((first.x, end.x.min(SIDE)), (first.y, end.y.min(SIDE)));
        (columns.0 < columns.1 && rows.0 < rows.1).then(|| {
            let centre_m = grid.offset_m(direction * grid.radius_m);
            Self { centre_m, up: direction.as_vec3(), radius_m, dice, columns, rows }
        })
    }

    /// Gives each sample that may be in reach, its place in radii from the centre, and 1 if it
    /// counts or 0 if it only pads a run.
    #[inline(always)]
    pub fn visit(&self, points: &Points, mut work: impl FnMut(usize, Vec3, f32)) {
        let (centre_m, per_radius) = (self.centre_m, 1.0 / self.radius_m);
        for (first, count) in self.runs() {
            let first = first.min(LEN - RUN);
            for lane in 0..RUN {
                let from_centre = (vector(&points.offset_m, first + lane) - centre_m) * per_radius;
                work(first + lane, from_centre, if (lane as i32) < count as i32 { 1.0 } else { 0.0 });
            }
        }
    }

    /// The first sample of each run that may be in reach. Runs never overlap within a row, but may
    /// spill into the next, so the second number is how many samples of the run count.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (first, end) = self.columns;
        (self.rows.0..self.rows.1).flat_map(move |row| {
            (first..end).step_by(RUN).map(move |column| (row * SIDE + column, end - column))
        })
    }
}

/// Features from 0.75 to 1.5 times the octave's size across, with the count above a size falling as
/// its square. `reach` is how many radii out they have any effect.
pub(super) fn spots(octave: &Octave, landform: &str, density: f32, reach: f32) -> Vec<Spot> {
    let mut spots = Vec::new();
    scatter(octave, landform, density, f64::from(reach) * 0.75 * octave.size_m(), |direction, cell| {
        let radius_m = octave.size_m() as f32 * 0.375 / (1.0 - 0.75 * cell.roll()).sqrt();
        spots.extend(Spot::new(octave.grid, direction, radius_m, reach, Dice(!cell.0)));
    });
    spots
}

/// Gives `density` random directions for each cell within `margin_m` of the tile, with that cell's dice.
pub(super) fn scatter(
    octave: &Octave,
    landform: &str,
    density: f32,
    margin_m: f64,
    mut place: impl FnMut(DVec3, &mut Dice),
) {
    if density <= 0.0 {
        return;
    }
    let (grid, seed) = (octave.grid, octave.seed(landform));
    // A cell is two sizes across.
    let cells = 1u64 << (octave.level() - 1);
    let margin_cells = samples_in(grid, margin_m).max_element() / f64::from(2u32 << octave.scale);
    let apron = APRON as f64 / CELLS as f64;
    let outline: Vec<_> = (0..9)
        .map(|index| DVec2::new((index % 3).into(), (index / 3).into()) * (0.5 + apron) - apron)
        .map(|within| grid.id.direction(within))
        .collect();

    for (index, face) in Face::all().enumerate() {
        let normal = face.body_from_face().z_axis;
        if outline.iter().all(|direction| direction.dot(normal) < 0.15) {
            continue;
        }
        let in_cells = outline.iter().map(|&direction| (face.grid(direction) + 1.0) * 0.5 * cells as f64);
        let (low, high) =
            in_cells.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let range = |axis: usize| {
            (low[axis] - margin_cells) as u64..((high[axis] + margin_cells + 1.0) as u64).min(cells)
        };
        for (x, y) in range(1).flat_map(|y| range(0).map(move |x| (x, y))) {
            let mut cell = Dice(scramble(seed ^ index as u64) ^ (x << 32 | y));
            for _ in 0..(density + cell.roll()) as u32 {
                let at = DVec2::new(x as f64 + f64::from(cell.roll()), y as f64 + f64::from(cell.roll()));
                place(face.direction(at / cells as f64 * 2.0 - 1.0), &mut cell);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{TileId, field::SAMPLES};

    #[test]
    fn every_sample_in_reach_is_visited_once_anywhere_on_the_cube() {
        let (mut random, mut reached) = (fastrand::Rng::with_seed(4), 0);
        for _ in 0..150 {
            // A third of each coordinate's draws put the tile on an edge of the cube.
            let mut along = || (3.0 * random.f64() - 1.5).clamp(-1.0, 1.0);
            let direction = DVec3::new(along(), along(), 1.0).normalize();
            let grid = Grid::new(TileId::containing(direction, random.u32(0..14)), 1e6);
            let centre = grid.id.direction(DVec2::new(random.f64(), random.f64()) * 1.2 - 0.1);
            let radius_m = grid.spacing_m as f32 * (1.5 + 60.0 * random.f32().powi(3));
            let mut visits = vec![0.0; LEN];
            if let Some(spot) = Spot::new(&grid, centre, radius_m, 1.0, Dice(0)) {
                spot.visit(&grid.points, |i, _, counts| visits[i] += counts);
            }
            let centre_m = grid.offset_m(centre * grid.radius_m);
            for i in (0..SAMPLES).filter(|&i| vector(&grid.points.offset_m, i).distance(centre_m) < radius_m)
            {
                assert_eq!(visits[i], 1.0, "sample {i} of {:?}", grid.id);
                reached += 1;
            }
        }
        assert!(reached > 50_000);
    }
}
