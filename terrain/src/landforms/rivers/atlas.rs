//! The mapped rivers. `tools/bake/products/earth_rivers.py` describes the file.

use std::sync::Arc;

use glam::{DVec3, IVec2};

use super::network::Reach;
use crate::{
    LatLon,
    kernel::{Dice, scramble},
    recent::Recent,
};

const PIECES: IVec2 = IVec2::new(60, 30);
const PIECE_DEG: f64 = 6.0;
const STEPS_PER_DEG: f64 = 200.0;
const STEPS_PER_CELL: i32 = 20;
/// No reach strays further than this from the piece that holds it.
const STRAY_RAD: f64 = 0.004;
const LARGEST_PIECE: usize = 1 << 20;

pub(crate) struct Atlas {
    file: &'static [u8],
    pieces: Recent<usize, Vec<Reach>>,
}

impl Atlas {
    pub fn new(file: &'static [u8]) -> Self {
        Self { file, pieces: Recent::new(6) }
    }

    pub fn forget(&self) {
        self.pieces.clear();
    }

    /// Lists that hold every reach within `reach_rad` of a direction, and others.
    pub(super) fn near(&self, direction: DVec3, reach_rad: f64, radius_m: f64) -> Vec<Arc<Vec<Reach>>> {
        let (place, reach_deg) = (LatLon::from_direction(direction), (reach_rad + STRAY_RAD).to_degrees());
        let narrowing = (place.lat_deg.abs() + reach_deg).min(89.9).to_radians().cos();
        let span = |middle_deg: f64, half_deg: f64| {
            let [first, last] =
                [-half_deg, half_deg].map(|by| ((middle_deg + by) / PIECE_DEG).floor() as i32);
            first..=last
        };
        let columns = span(place.lon_deg + 180.0, (reach_deg / narrowing).min(177.0));
        span(90.0 - place.lat_deg, reach_deg)
            .filter(|row| (0..PIECES.y).contains(row))
            .flat_map(|row| columns.clone().map(move |column| row * PIECES.x + column.rem_euclid(PIECES.x)))
            .filter(|&index| !self.blob(index as usize).is_empty())
            .map(|index| self.pieces.get_or_make(index as usize, || self.decode(index, radius_m)))
            .collect()
    }

    fn blob(&self, index: usize) -> &[u8] {
        let offset = |index: usize| u32::from_le_bytes(self.file.as_chunks().0[index]) as usize;
        &self.file[offset(index)..offset(index + 1)]
    }

    fn decode(&self, index: i32, radius_m: f64) -> Vec<Reach> {
        let bytes = crate::raster::inflate(self.blob(index as usize), LARGEST_PIECE);
        let bytes = bytes.expect("built-in maps are whole");
        let count = bytes.len() / 6;
        let byte = |plane: usize, point: usize| i32::from(bytes[plane * count + point]);
        let mut steps = IVec2::new(index % PIECES.x, index / PIECES.x) * (PIECE_DEG * STEPS_PER_DEG) as i32;
        let points: Vec<_> = (0..count)
            .map(|point| {
                let zigzag = IVec2::from([0, 2].map(|low| byte(low, point) | byte(low + 1, point) << 8));
                steps += (zigzag >> 1) ^ -(zigzag & 1);
                place(steps, radius_m)
            })
            .collect();
        let way = |point: usize| {
            let before = if byte(4, point) == 0 { point } else { point - 1 };
            let after = if point + 1 == count || byte(4, point + 1) == 0 { point } else { point + 1 };
            (points[after].0 - points[before].0).as_vec3().normalize_or_zero()
        };
        let size = |code: i32| [1.0, 1.26, 1.587][code as usize % 3] * (1 << (code / 3)) as f32;
        let reach = |point: usize| Reach {
            ends_m: [points[point - 1].0, points[point].0],
            ways: [way(point - 1), way(point)],
            basin_m: 1e3 * size(byte(4, point)),
            water_m: if byte(5, point) > 1 { size(byte(5, point) / 2) } else { 0.0 },
            is_rainy: byte(5, point) & 1 == 1,
            key: points[point - 1].1,
        };
        let ends: Vec<_> = (1..count).filter(|&point| byte(4, point) != 0).collect();
        ends.into_iter().map(reach).collect()
    }
}

/// A point that is only known to its cell is put somewhere in it. Also gives a random key.
fn place(steps: IVec2, radius_m: f64) -> (DVec3, u64) {
    let steps = steps.with_x(steps.x.rem_euclid((360.0 * STEPS_PER_DEG) as i32));
    let mut dice = Dice(scramble((steps.x as u64) << 32 | steps.y as u64));
    let is_rough = steps % STEPS_PER_CELL == IVec2::splat(STEPS_PER_CELL / 2);
    let doubt = if is_rough { 0.4 * STEPS_PER_CELL as f32 } else { 0.0 };
    let at_deg = (steps.as_dvec2() + (dice.vector().truncate() * doubt).as_dvec2()) / STEPS_PER_DEG;
    (LatLon::new(90.0 - at_deg.y, at_deg.x - 180.0).direction() * radius_m, dice.0)
}
