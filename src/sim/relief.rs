//! Surveying a landscape, procedural hills and all, before any of it has been drawn.

use std::{cell::RefCell, collections::HashMap, f64::consts::FRAC_PI_2};

use glam::DVec3;
use terrain::{Styling, TileId, World, mesh::Shape};

use super::{Bearing, attitude};

/// A survey at one scale looks this many steps out, and this far to either side of its azimuth.
const REACHES: [f64; 6] = [0.7, 1.2, 2.0, 3.2, 5.0, 8.0];
const FAN_RAD: [f64; 3] = [-0.55, 0.0, 0.55];
/// Tiles this many steps wide show what matters at that scale, and a few of them cover a survey.
const STEPS_PER_TILE: f64 = 24.0;

pub struct Relief<'a> {
    world: &'a World,
    tiles: RefCell<HashMap<TileId, Shape>>,
}

impl<'a> Relief<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, tiles: RefCell::default() }
    }

    /// The scales that matter to someone standing: far hills, near hills and hummocks.
    pub fn steps_m(&self) -> [f64; 3] {
        let far_m = (self.world.figure.mean_radius_m() / 200.0).min(1200.0);
        [far_m, far_m / 8.0, far_m / 64.0]
    }

    pub fn height_m(&self, direction: DVec3, step_m: f64) -> f64 {
        let level = (FRAC_PI_2 * self.world.figure.mean_radius_m() / (STEPS_PER_TILE * step_m)).log2() as u32;
        let id = TileId::containing(direction, level.min(self.world.limits().max_level));
        let mut tiles = self.tiles.borrow_mut();
        let tile = tiles.entry(id).or_insert_with(|| self.world.shape(id, Styling::default()));
        tile.finest_height_m(id.within(direction))
    }

    /// The altitude of the highest ground ahead, at one scale, for an eye `clearance_m` up.
    pub fn rise_rad(&self, from: DVec3, clearance_m: f64, azimuth_rad: f64, step_m: f64) -> f64 {
        let eye_m = self.height_m(from, step_m) + clearance_m;
        let rises = FAN_RAD.into_iter().flat_map(|aside_rad| {
            REACHES.map(|steps| {
                let there =
                    stride(from, azimuth_rad + aside_rad, steps * step_m / self.world.figure.mean_radius_m());
                (self.height_m(there, step_m) - eye_m) / (steps * step_m)
            })
        });
        rises.fold(f64::MIN, f64::max).atan()
    }

    /// The steepest rise or fall to the ground half a step away.
    pub fn unevenness(&self, spot: DVec3, step_m: f64) -> f64 {
        let (here_m, arc_rad) =
            (self.height_m(spot, step_m), 0.5 * step_m / self.world.figure.mean_radius_m());
        let beside = (0..4).map(|quarter| stride(spot, f64::from(quarter) * FRAC_PI_2, arc_rad));
        beside.map(|there| (self.height_m(there, step_m) - here_m).abs() / (0.5 * step_m)).fold(0.0, f64::max)
    }

    /// The spots on a grid of 7 by 7 steps.
    pub fn around(&self, centre: DVec3, step_m: f64) -> impl Iterator<Item = DVec3> + use<> {
        let step_rad = step_m / self.world.figure.mean_radius_m();
        (0..49).map(move |index| {
            let [north, east] = [index / 7, index % 7].map(|steps| f64::from(steps - 3) * step_rad);
            stride(stride(centre, 0.0, north), FRAC_PI_2, east)
        })
    }
}

/// The direction reached by going `arc_rad` round the body along an azimuth.
pub fn stride(from: DVec3, azimuth_rad: f64, arc_rad: f64) -> DVec3 {
    let ahead = attitude::forward(Bearing { azimuth_rad, altitude_rad: 0.0 }.attitude(from));
    from * arc_rad.cos() + ahead * arc_rad.sin()
}
