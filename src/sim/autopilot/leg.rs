//! Flying one path: its timing, its height over the drawn ground, and where the camera points.

use astro::Epoch;
use glam::{DQuat, DVec3, FloatExt};

use super::{
    detour,
    path::{End, Path, Waypoint},
};
use crate::{
    catalogue::{BodyId, Catalogue},
    sim::{
        DEFAULT_FOV_DEG, Ground, Viewpoint, attitude,
        camera::{Camera, Hold},
        easing::{catch_up, cruise, log_smoothstep, smoothstep},
    },
};

/// A camera that ends less steeply than 45° glides in; a steeper one drops straight.
const GLIDE_MIN_SINE: f64 = -0.7;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Ends looking at another body.
    Face(BodyId),
    /// Ends with the attitude of the leg's last camera.
    Arrive,
}

#[derive(Clone)]
pub struct Leg {
    pub goal: Goal,
    pub duration_s: f64,
    elapsed_s: f64,
    path: Path,
    end: Camera,
    glides: bool,
    /// At the start and at the end.
    grounds_m: [f64; 2],
    distances_m: [f64; 2],
    /// The share of the leg's time that the first turn takes.
    turn_share: f64,
    /// When the leg began, if it began at rest among the stars and not turning with the body.
    left_the_stars: Option<Epoch>,
}

impl Leg {
    pub fn new(catalogue: &Catalogue, start: &Camera, end: Camera, goal: Goal, max_duration_s: f64) -> Self {
        let [from, to] = [start, &end].map(|camera| camera.viewpoint.station(catalogue));
        let glides = goal == Goal::Arrive && end.viewpoint.forward().dot(to.zenith) > GLIDE_MIN_SINE;
        let path = Path::new(
            catalogue[start.viewpoint.anchor].figure.equatorial_m,
            detour::room_m(catalogue, &start.viewpoint),
            End { direction: from.direction, height_m: start.clearance_m },
            End { direction: to.direction, height_m: end.clearance_m },
            glides.then(|| attitude::heading(end.viewpoint.body_from_view, to.zenith)),
        );
        let first_aim = match goal {
            Goal::Face(body) => start.viewpoint.direction_to(catalogue, body),
            Goal::Arrive => -from.zenith,
        };
        let turn_s = 0.6 + 0.65 * astro::separation_rad(start.viewpoint.forward(), first_aim);
        let wanted_s = match goal {
            Goal::Face(_) => turn_s.max(0.6 + 0.2 * path.effort()),
            Goal::Arrive => 2.0 + turn_s + 0.4 * path.effort(),
        };
        let duration_s = wanted_s.min(max_duration_s);
        Self {
            goal,
            duration_s,
            elapsed_s: 0.0,
            path,
            end,
            glides,
            grounds_m: [from.height_m - start.clearance_m, to.height_m - end.clearance_m],
            distances_m: [start, &end].map(|camera| camera.viewpoint.position_m.length()),
            left_the_stars: (start.hold == Hold::Stars).then_some(start.viewpoint.epoch),
            turn_share: if goal == Goal::Arrive { (turn_s / duration_s).min(0.6) } else { 1.0 },
        }
    }

    pub fn left_s(&self) -> f64 {
        self.duration_s - self.elapsed_s
    }

    /// Once the leg is over, returns the time that it did not use.
    pub fn fly(
        &mut self,
        catalogue: &Catalogue,
        ground: &dyn Ground,
        camera: &mut Camera,
        wall_dt_s: f64,
    ) -> Option<f64> {
        let before = self.elapsed_s / self.duration_s;
        self.elapsed_s += wall_dt_s;
        let now = (self.elapsed_s / self.duration_s).min(1.0);
        let share_by = |finish: f64| catch_up(smoothstep(0.0, finish, before), smoothstep(0.0, finish, now));

        let mut waypoint = self.path.at(cruise(now, 0.15, 0.2));
        let viewpoint = &mut camera.viewpoint;
        if let Some(began) = self.left_the_stars {
            // Takes up the body's spin gradually: far out, turning with it would be a rush sideways.
            let spun_rad = catalogue.ephemeris.spin_rad_s(catalogue[viewpoint.anchor].motion)
                * viewpoint.epoch.seconds_since(began);
            let lag = DQuat::from_rotation_z(-spun_rad.sin() * (1.0 - waypoint.swing));
            (waypoint.direction, waypoint.focus) = (lag * waypoint.direction, lag * waypoint.focus);
        }
        let ground_m = self.grounds_m[0].lerp(self.grounds_m[1], waypoint.swing);
        let height_m =
            over_ground_m(&waypoint, ground_m, ground.height_m(viewpoint.anchor, waypoint.direction));
        let figure = &catalogue[viewpoint.anchor].figure;
        viewpoint.position_m = figure.position_m(waypoint.direction, height_m);
        viewpoint.position_m = detour::round_obstacles(catalogue, viewpoint, self.distances_m);

        let aim = match self.goal {
            Goal::Face(body) => viewpoint.direction_to(catalogue, body),
            Goal::Arrive => {
                let focus_m = figure.position_m(waypoint.focus, height_m - waypoint.height_m);
                self.arrival_aim(focus_m - viewpoint.position_m, &waypoint, now)
            }
        };
        viewpoint.rotate(attitude::turn(viewpoint.forward(), aim, share_by(self.turn_share)));
        if self.goal == Goal::Arrive {
            self.roll(viewpoint, share_by(if self.glides { 0.62 } else { 1.0 }));
        }
        // A flight is made with the usual lens, and takes on the one that it ends with only at the last.
        let (usual_rad, late) = (DEFAULT_FOV_DEG.to_radians(), smoothstep(0.75, 1.0, now));
        let (goal_rad, share) = match self.goal {
            Goal::Arrive if late > 0.0 => {
                (usual_rad * (self.end.viewpoint.fov_y_rad / usual_rad).powf(late), 1.0)
            }
            _ => (usual_rad, share_by(self.turn_share)),
        };
        viewpoint.fov_y_rad *= (goal_rad / viewpoint.fov_y_rad).powf(share);
        (self.elapsed_s >= self.duration_s).then_some(self.elapsed_s - self.duration_s)
    }

    /// Watches the place ahead, then lifts to the last attitude: early in a glide by a little, to show the horizon.
    fn arrival_aim(&self, to_focus_m: DVec3, waypoint: &Waypoint, now: f64) -> DVec3 {
        let last_m = self.end.clearance_m;
        let lift = if self.glides {
            let radius_m = self.distances_m[1];
            let early = log_smoothstep(0.3 * radius_m, 0.01 * radius_m, waypoint.height_m);
            let late = log_smoothstep(4.0 * last_m + 3000.0, last_m + 15.0, waypoint.height_m);
            waypoint.swing * (0.4 * early).lerp(1.0, late)
        } else {
            0.0
        };
        let lift = lift.lerp(1.0, smoothstep(0.75, 1.0, now));
        attitude::turn(to_focus_m, self.end.viewpoint.forward(), lift) * to_focus_m.normalize()
    }

    /// Rolls a `share` of the way to the last attitude, as it would be if it faced where the camera now does.
    fn roll(&self, viewpoint: &mut Viewpoint, share: f64) {
        // Going by way of straight down avoids the half turn, about which nothing can be carried.
        let (last, down) = (&self.end.viewpoint, -self.end.viewpoint.position_m);
        let carried =
            attitude::turn(down, viewpoint.forward(), 1.0) * attitude::turn(last.forward(), down, 1.0);
        let up = viewpoint.body_from_view.inverse() * carried * last.body_from_view * DVec3::Y;
        viewpoint.body_from_view *= DQuat::from_rotation_z(share * (-up.x).atan2(up.y));
    }
}

/// High up, flies level over the `planned_m` ground; low down, follows the `drawn_m` ground.
fn over_ground_m(waypoint: &Waypoint, planned_m: f64, drawn_m: f64) -> f64 {
    let ground_m = planned_m.lerp(drawn_m, log_smoothstep(1500.0, 30.0, waypoint.height_m));
    (ground_m + waypoint.height_m).max(drawn_m + 0.3 * waypoint.height_m)
}
