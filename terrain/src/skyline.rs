//! Finds the ground that nearer ground hides. Seen from near it, that is most of the ground in view.
//!
//! Each upright plane through the eye is a column. A column keeps the highest point of the drawn mesh met so far,
//! and ground that is both lower and further than that is hidden.

use std::ops::Range;

use glam::{DMat3, DVec2, DVec3, Vec3};

use crate::{Figure, Patch, Tile};

const COLUMN_PX: f64 = 4.0;
const MOST_COLUMNS: f64 = 1024.0;
/// Ground must be this many columns' widths under the skyline, which may dip between two columns.
const MARGIN: f32 = 0.4;

#[derive(Clone, Copy)]
struct Crest {
    rise: f32,
    /// One over its distance ahead.
    nearness: f32,
}

impl Crest {
    fn hides(self, rise: f32, nearness: f32) -> bool {
        rise < self.rise - MARGIN && nearness < self.nearness
    }
}

pub struct Skyline {
    eye_m: DVec3,
    /// To a place's column and rise, each times its distance ahead, and then that distance.
    columns_from_body: DMat3,
    crests: Vec<Crest>,
    /// The crests as they stood before ground this far off was added, at each doubling.
    earlier: Vec<(f64, Vec<Crest>)>,
}

impl Skyline {
    /// `corners` are the directions of the view's corners. There is no skyline if the view nears the vertical.
    pub fn new(eye_m: DVec3, corners: [DVec3; 4], pixel_rad: f64) -> Option<Self> {
        let up = eye_m.normalize();
        let ahead = corners.iter().sum::<DVec3>().reject_from_normalized(up).try_normalize()?;
        if corners.iter().any(|corner| corner.normalize().dot(ahead) < 0.2) {
            return None;
        }
        let right = ahead.cross(up);
        let tangents = corners.map(|corner| corner.dot(right) / corner.dot(ahead));
        let (left, rightmost) =
            tangents.iter().fold((f64::MAX, f64::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let width = rightmost - left;
        let columns = (width / (COLUMN_PX * pixel_rad)).ceil().clamp(1.0, MOST_COLUMNS);
        let scale = columns / width;
        Some(Self {
            eye_m,
            columns_from_body: DMat3::from_cols((right - ahead * left) * scale, up * scale, ahead)
                .transpose(),
            earlier: Vec::new(),
            crests: vec![Crest { rise: f32::MIN, nearness: 0.0 }; columns as usize + 1],
        })
    }

    /// Returns the quadrants of each patch that are hidden. The patches were chosen from `chosen_from_m`.
    pub fn add_ground(
        &mut self,
        patches: &[(&Patch, &Tile)],
        figure: Figure,
        chosen_from_m: DVec3,
    ) -> Vec<u8> {
        let mut quadrants = Vec::<(f64, usize, usize)>::new();
        for (index, (patch, tile)) in patches.iter().enumerate() {
            for quadrant in (0..4).filter(|quadrant| patch.quadrants >> quadrant & 1 == 1) {
                let separation_m = tile.shape.outline.quadrants[quadrant].separation_m(self.eye_m);
                quadrants.push((separation_m.truncate().length(), index, quadrant));
            }
        }
        quadrants.sort_by(|a, b| a.0.total_cmp(&b.0));

        let (mut hidden, mut mesh) = (vec![0; patches.len()], Vec::new());
        for (distance_m, index, quadrant) in quadrants {
            if distance_m > self.earlier.last().map_or(1.0, |(last_m, _)| 2.0 * last_m) {
                self.earlier.push((distance_m, self.crests.clone()));
            }
            let (patch, tile) = patches[index];
            if self.is_behind(&self.crests, tile.shape.outline.quadrants[quadrant].corners_m()) {
                hidden[index] |= 1 << quadrant;
                continue;
            }
            let cells = 1usize << (patch.density.ceil() as u32 - 1);
            let corner = DVec2::new((quadrant & 1) as f64, (quadrant >> 1) as f64);
            mesh.clear();
            mesh.extend((0..=cells).flat_map(|y| (0..=cells).map(move |x| (x, y))).map(|(x, y)| {
                let within = 0.5 * (corner + DVec2::new(x as f64, y as f64) / cells as f64);
                let direction = patch.id.direction(within);
                let datum_m = figure.position_m(direction, 0.0);
                let grown =
                    |_, height_m: f64| patch.grown((datum_m + direction * height_m).distance(chosen_from_m));
                self.project(datum_m + direction * tile.shape.vertex_m(within, patch.density, grown))
            }));
            hidden[index] |= u8::from(!self.add_mesh(&mesh, cells + 1)) << quadrant;
        }
        hidden
    }

    /// Whether a ball is hidden by the ground, or is off to one side of the view.
    pub fn hides(&self, centre_m: DVec3, radius_m: f64) -> bool {
        let up = self.columns_from_body.row(1).normalize();
        let aside = (centre_m - self.eye_m).cross(up).normalize_or_zero();
        let outline = [up - aside, up + aside].map(|corner| centre_m + corner * radius_m);
        let nearer =
            self.earlier.partition_point(|(distance_m, _)| *distance_m < centre_m.distance(self.eye_m));
        let skylines = self.earlier.iter().map(|(_, crests)| crests).chain([&self.crests]);
        skylines.skip(nearer.saturating_sub(1)).take(2).any(|crests| self.is_behind(crests, outline))
    }

    /// Whether ground fills all of the sky between these directions.
    pub fn covers(&self, directions: [DVec3; 4]) -> bool {
        self.is_behind(&self.crests, directions.map(|direction| self.eye_m + direction * 1e12))
    }

    /// The column, the rise and the nearness.
    fn project(&self, point_m: DVec3) -> Vec3 {
        let at = self.columns_from_body * (point_m - self.eye_m);
        (at.with_z(1.0) / at.z).as_vec3()
    }

    /// The columns from just left of one place to just right of another.
    fn columns(&self, left: f32, right: f32) -> Range<usize> {
        let end = ((right + 2.0) as usize).min(self.crests.len());
        (left as usize).min(end)..end
    }

    fn is_behind(&self, crests: &[Crest], corners_m: impl IntoIterator<Item = DVec3>) -> bool {
        let corners = corners_m.into_iter().map(|corner_m| self.project(corner_m));
        let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        low.z > 0.0 && crests[self.columns(low.x, high.x)].iter().all(|crest| crest.hides(high.y, high.z))
    }

    /// Returns whether any of it shows.
    fn add_mesh(&mut self, mesh: &[Vec3], side: usize) -> bool {
        let mut shows = false;
        for (y, row) in mesh.chunks(side).enumerate() {
            for (x, &vertex) in row.iter().enumerate() {
                let (has_right, has_next) = (x + 1 < side, y + 1 < side);
                // A diagonal would raise the skyline by little.
                for (step, is_needed) in
                    [(1, has_right), (side, has_next), (side + 1, has_right && has_next && !shows)]
                {
                    shows |= is_needed && self.add_edge(vertex, mesh[y * side + x + step]);
                }
            }
        }
        shows
    }

    fn add_edge(&mut self, from: Vec3, to: Vec3) -> bool {
        let nearness = from.z.max(to.z);
        if from.z.min(to.z) <= 0.0 || nearness > 1e3 {
            return nearness > 0.0;
        }
        let (left, right) = if from.x < to.x { (from, to) } else { (to, from) };
        let (slope, columns) = ((right - left) / (right.x - left.x + 1e-9), self.columns(left.x, right.x));
        // The columns on either side judge its ends, but only those that it crosses are raised.
        let (mut shows, mut across) = (false, columns.start as f32);
        for crest in &mut self.crests[columns] {
            let within = across.max(left.x).min(right.x);
            let at = left + slope * (within - left.x);
            shows |= !crest.hides(at.y, nearness);
            *crest = if at.y > crest.rise && within == across {
                Crest { rise: at.y, nearness: at.z }
            } else {
                *crest
            };
            across += 1.0;
        }
        shows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ridge_hides_what_is_lower_and_further_and_nothing_else() {
        let eye_m = DVec3::Z * 1e6;
        let corners =
            [(-0.5, -0.3), (0.5, -0.3), (-0.5, 0.3), (0.5, 0.3)].map(|(y, z)| DVec3::new(1.0, y, z));
        let shows = |ahead_m: f64, aside_m: [f64; 2], height_m: f64| {
            let mut skyline = Skyline::new(eye_m, corners, 1e-3).unwrap();
            let mut add = |ahead_m, aside_m: [f64; 2], height_m| {
                let [from, to] = aside_m.map(|y| skyline.project(eye_m + DVec3::new(ahead_m, y, height_m)));
                skyline.add_edge(from, to)
            };
            assert!(add(100.0, [-20.0, 20.0], 10.0));
            let ball_m = eye_m + DVec3::new(ahead_m, 0.0, height_m);
            let shows = add(ahead_m, aside_m, height_m);
            assert_eq!(skyline.hides(ball_m, 2.0), ahead_m > 100.0 && height_m < 100.0);
            shows
        };
        assert!(!shows(1000.0, [-150.0, 150.0], 95.0));
        assert!(shows(1000.0, [-150.0, 150.0], 101.0), "higher");
        assert!(shows(1000.0, [-150.0, 210.0], 0.0), "wider");
        assert!(shows(50.0, [-5.0, 5.0], 0.0), "nearer");
        let mut skyline = Skyline::new(eye_m, corners, 1e-3).unwrap();
        let [from, to] = [-20.0, 20.0].map(|y| skyline.project(eye_m + DVec3::new(100.0, y, 10.0)));
        skyline.add_edge(from, to);
        assert!(skyline.covers(corners.map(|corner| corner * DVec3::new(1.0, 0.3, 0.3))));
        assert!(!skyline.covers(corners.map(|corner| corner * DVec3::new(1.0, 0.3, 0.4))), "higher");
        assert!(Skyline::new(eye_m, corners.map(|corner| corner - 9.0 * DVec3::Z), 1e-3).is_none());
    }
}
