//! One unbroken flight from anywhere to anywhere, timed by the wall clock.
//!
//! A flight to another body has two legs. The first, in the frame of the body being left, rises
//! clear of it and turns to face the target. The second closes in, in the target's frame. If a close
//! neighbour hides the target, as a planet may from its moon, a leg round that comes between.
//! A flight to the galaxy that the camera is in backs away from where it began, and then settles.

mod detour;
mod leg;
mod path;

use glam::DVec3;
use leg::{Goal, Leg};

use super::{
    EYE_HEIGHT_M, Ground, Target, Viewpoint, attitude,
    camera::{Camera, Hold},
    framing, landing, rings, smoothstep,
};
use crate::catalogue::{BodyId, Catalogue};

/// Leaves a few slow frames to spare within ten seconds.
const MAX_DURATION_S: f64 = 9.5;
const SETTING_OFF_S: f64 = 2.0;
/// Faster than this, a world would whirl under the approach, so time waits for the flight.
pub const MAX_RATE_IN_FLIGHT: f64 = 60.0;
/// How far above a giant's cloud tops a landing stops, in radii. Any lower, its map shows nothing.
const CLOUD_CLEARANCE_RADII: f64 = 0.01;
/// Leaving a body, the camera gets at least this many radii from its centre, on the target's side.
const GATE_RADII: f64 = 2.5;
const GATE_ANGLE_RAD: f64 = 0.9;
/// Further than this, the first leg covers a tenth of the way, or the stars would be gone within a frame.
const LONG_HAUL_M: f64 = 300.0 * super::LIGHT_YEAR_M;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    pub target: Target,
    pub land: bool,
}

#[derive(Clone)]
pub struct Autopilot {
    pub trip: Trip,
    pub destination: Camera,
    /// What the camera follows once it is there.
    pub then_follows: Option<BodyId>,
    leg: Leg,
    /// After this leg.
    time_left_s: f64,
    flown_s: f64,
    has_detoured: bool,
    /// A flight into a ring goes to a gate above it, and dives from there to this.
    in_ring: Option<Camera>,
    dive: Option<rings::Dive>,
}

impl Autopilot {
    pub fn new(catalogue: &Catalogue, ground: &dyn Ground, camera: &mut Camera, trip: Trip) -> Self {
        Self::toward(catalogue, camera, trip, destination(catalogue, ground, &camera.viewpoint, trip))
    }

    /// With its end given, and not chosen to suit the trip.
    pub fn toward(catalogue: &Catalogue, camera: &mut Camera, trip: Trip, destination: Camera) -> Self {
        let in_ring = matches!(trip.target, Target::Ring { .. }).then_some(destination);
        let destination = in_ring.map_or(destination, |end| rings::gate(catalogue, &end.viewpoint));
        let duration_s = MAX_DURATION_S - in_ring.map_or(0.0, |_| rings::DIVE_S);
        let leg = leg_from(catalogue, camera, destination, duration_s);
        Self {
            trip,
            destination,
            then_follows: None,
            time_left_s: duration_s - leg.duration_s,
            flown_s: 0.0,
            leg,
            has_detoured: false,
            in_ring,
            dive: None,
        }
    }

    /// From 0 at either end of the flight to 1 in between.
    pub fn cruising(&self) -> f64 {
        let left_s = if self.leg.goal == Goal::Arrive { self.leg.left_s() } else { f64::MAX };
        smoothstep(0.0, 0.8, self.flown_s) * smoothstep(0.0, 1.5, left_s)
    }

    /// Whether the flight has barely begun.
    pub fn is_setting_off(&self) -> bool {
        self.flown_s < SETTING_OFF_S
            && (self.leg.goal != Goal::Arrive || self.flown_s < 0.3 * self.leg.duration_s)
    }

    /// Moves the camera on. Returns whether it has arrived.
    pub fn fly(
        &mut self,
        catalogue: &Catalogue,
        ground: &dyn Ground,
        camera: &mut Camera,
        wall_dt_s: f64,
    ) -> bool {
        self.flown_s += wall_dt_s;
        if let Some(dive) = &mut self.dive {
            return dive.fly(catalogue, camera, wall_dt_s);
        }
        let Some(spare_s) = self.leg.fly(catalogue, ground, camera, wall_dt_s) else { return false };
        let target = self.destination.viewpoint.anchor;
        if self.leg.goal == Goal::Arrive && camera.viewpoint.anchor == target {
            let viewpoint = Viewpoint { epoch: camera.viewpoint.epoch, ..self.destination.viewpoint };
            *camera = Camera { viewpoint, ..self.destination };
            self.dive = self.in_ring.map(|end| rings::Dive::new(&viewpoint, end));
            return self.dive.is_none();
        }
        let neighbour =
            detour::neighbour_in_the_way(catalogue, &camera.viewpoint, target).filter(|_| !self.has_detoured);
        self.has_detoured = true;
        *camera =
            Camera::in_space(catalogue, camera.viewpoint.anchored_to(catalogue, neighbour.unwrap_or(target)));
        self.leg = leg_from(catalogue, camera, self.destination, self.time_left_s);
        self.time_left_s -= self.leg.duration_s;
        self.fly(catalogue, ground, camera, spare_s)
    }
}

/// The approach if the camera is in the destination's frame, and otherwise the departure from its own.
fn leg_from(catalogue: &Catalogue, camera: &mut Camera, destination: Camera, time_left_s: f64) -> Leg {
    let target = destination.viewpoint.anchor;
    let target_m = camera.viewpoint.centres_m(catalogue)(target);
    let leg = if target == camera.viewpoint.anchor {
        Leg::new(catalogue, camera, destination, Goal::Arrive, time_left_s)
    } else if catalogue[target].extent_m().is_some_and(|extent_m| target_m.length() < extent_m) {
        let end = Camera::in_space(
            catalogue,
            destination.viewpoint.anchored_to(catalogue, camera.viewpoint.anchor),
        );
        Leg::new(catalogue, camera, end, Goal::Arrive, 0.94 * time_left_s)
    } else {
        let share = if target_m.length() > LONG_HAUL_M { 0.45 } else { 0.28 };
        Leg::new(
            catalogue,
            camera,
            gate(catalogue, camera, target_m),
            Goal::Face(target),
            share * time_left_s,
        )
    };
    camera.hold = Hold::Body;
    leg
}

fn destination(catalogue: &Catalogue, ground: &dyn Ground, from: &Viewpoint, trip: Trip) -> Camera {
    let (body, epoch) = (trip.target.body(), from.epoch);
    let record = &catalogue[body];
    let radius_m = record.figure.equatorial_m;
    let site = |direction, clearance_m| {
        Camera::at_site(
            catalogue,
            epoch,
            body,
            direction,
            ground.finest_height_m(body, direction),
            clearance_m,
        )
    };
    let standing_m = if record.is_solid() { EYE_HEIGHT_M } else { CLOUD_CLEARANCE_RADII * radius_m };
    let (direction, bearing) = match trip {
        Trip { target: Target::Above { place, distance_m, .. }, .. } => {
            return Camera::in_space(
                catalogue,
                framing::facing_centre(catalogue, epoch, body, place.direction() * distance_m),
            );
        }
        Trip { target: Target::Ring { radius_m, .. }, .. } => {
            return rings::camera(
                catalogue,
                epoch,
                body,
                radius_m,
                rings::RING_HEIGHT_M,
                framing::DEFAULT_PHASE_DEG,
            );
        }
        Trip { target: Target::Place { place, size_m, .. }, land: false } => {
            return site(place.direction(), (1.8 * size_m).clamp(0.02 * radius_m, 2.0 * radius_m));
        }
        Trip { target: Target::Place { place, .. }, land: true } => {
            (place.direction(), landing::good_view(catalogue, body, place.direction(), standing_m, epoch))
        }
        Trip { land: true, .. } if record.parent.is_some() => {
            landing::choose(catalogue, body, standing_m, epoch)
        }
        Trip { .. } => return framing::camera(catalogue, epoch, body),
    };
    let mut camera = site(direction, standing_m);
    camera.face(catalogue, bearing);
    camera
}

/// The nearest position from which the way to `target_m` leads away from the anchor.
fn gate(catalogue: &Catalogue, camera: &Camera, target_m: DVec3) -> Camera {
    let from_m = camera.viewpoint.position_m;
    let halfway_m = target_m.length() / 2.0;
    if from_m.length() > halfway_m {
        return *camera;
    }
    let clear_m = GATE_RADII * catalogue[camera.viewpoint.anchor].figure.equatorial_m;
    let clear_m = if target_m.length() > LONG_HAUL_M { 0.1 * target_m.length() } else { clear_m };
    let share = 1.0 - GATE_ANGLE_RAD / astro::separation_rad(from_m, target_m).max(GATE_ANGLE_RAD);
    let position_m =
        (attitude::turn(from_m, target_m, share) * from_m).clamp_length_min(clear_m.min(halfway_m));
    Camera::in_space(catalogue, Viewpoint { position_m, ..camera.viewpoint })
}
