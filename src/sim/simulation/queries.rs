//! What can be asked of a simulation without changing it.

use glam::DQuat;

use super::{Pilot, Simulation, TURN_DURATION_S};
use crate::{
    catalogue::{BodyId, Catalogue},
    sim::{
        Clock, Target, View, Viewpoint,
        autopilot::MAX_RATE_IN_FLIGHT,
        camera::{Hold, Leap},
        daylight::Day,
    },
};

impl Simulation {
    pub fn catalogue(&self) -> &'static Catalogue {
        self.catalogue
    }

    /// Of the eye, which follows the ship if there is one.
    pub fn viewpoint(&self) -> Viewpoint {
        let position_m = self.camera.viewpoint.position_m + self.chase_offset_m().0;
        Viewpoint {
            position_m,
            orrery: self.orrery,
            is_lined_up: self.is_lined_up(),
            ..self.camera.viewpoint
        }
    }

    /// How far a body's relief is exaggerated, which on a small one is less than was asked for.
    pub fn relief_of(&self, body: BodyId) -> f32 {
        self.catalogue.world(body).map_or(1.0, |world| self.relief.min(world.greatest_relief()))
    }

    /// The view that puts a camera back where this one is.
    pub fn view(&self) -> View {
        View::of(self.catalogue, &self.camera, self.followed())
    }

    /// The same moment and place through another lens, turned by `old_from_new`. It is for drawing, not for stepping.
    pub fn turned(&self, old_from_new: DQuat, fov_y_rad: f64) -> Self {
        let mut turned = self.clone();
        turned.ship.framed_by = Some(self.framing());
        turned.camera.viewpoint.body_from_view *= old_from_new;
        turned.camera.viewpoint.fov_y_rad = fov_y_rad;
        turned
    }

    /// Of both views. Nothing else that a copy holds can be large.
    pub fn guide_bytes(&self) -> usize {
        self.guides.bytes() + self.beside().map_or(0, Self::guide_bytes)
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Height above the drawn ground.
    pub fn clearance_m(&self) -> f64 {
        self.camera.clearance_m + self.camera.leap.height_m + self.chase_offset_m().1
    }

    /// At the camera, from the anchor's mass alone.
    pub(super) fn gravity_m_s2(&self) -> f64 {
        let viewpoint = &self.camera.viewpoint;
        self.catalogue[viewpoint.anchor].gm_km3_s2 * 1e9 / viewpoint.position_m.length_squared()
    }

    /// Of the drawn ground below the camera, across a stride each way.
    pub fn slope_rad(&self) -> f64 {
        self.slope_rad
    }

    /// How far round the body a [`Command::Drag`] of the window's height carries a camera in space.
    pub fn orbit_rad(&self) -> f64 {
        self.camera.orbit_rad(self.catalogue)
    }

    pub fn is_walking(&self) -> bool {
        self.camera.is_walking()
    }

    /// The day below the camera, if the camera turns with the body and so has one.
    pub fn day(&self) -> Option<Day> {
        let viewpoint = &self.camera.viewpoint;
        let passing = self.flight().is_some() && self.camera.clearance_in_radii(self.catalogue) > 0.5;
        if self.camera.hold == Hold::Stars || passing {
            return None;
        }
        Day::at(self.catalogue, viewpoint.anchor, viewpoint.station(self.catalogue).zenith, viewpoint.epoch)
    }

    /// From 0 at rest to 1 in the middle of a flight.
    pub fn cruising(&self) -> f64 {
        if let Some(Pilot::Flying(autopilot)) = &self.pilot { autopilot.cruising() } else { 0.0 }
    }

    /// Whether a flight has barely begun, and is still within a radius of the ground.
    pub fn is_leaving_ground(&self) -> bool {
        matches!(&self.pilot, Some(Pilot::Flying(autopilot)) if autopilot.is_setting_off())
            && self.clearance_m() < self.catalogue()[self.camera.viewpoint.anchor].figure.equatorial_m
    }

    /// Where the autopilot will end.
    pub fn destination(&self) -> Option<Viewpoint> {
        match &self.pilot {
            Some(Pilot::Flying(autopilot)) => {
                Some(Viewpoint { epoch: self.clock.epoch, ..autopilot.destination.viewpoint })
            }
            _ => None,
        }
    }

    /// The autopilot's target, and whether it is to land there.
    pub fn flight(&self) -> Option<(Target, bool)> {
        let trip = match self.pilot.as_ref()? {
            Pilot::Asked(trip) => trip,
            Pilot::Flying(autopilot) => &autopilot.trip,
            Pilot::Diving(dive) => return Some((Target::Body(dive.body), true)),
            _ => return None,
        };
        Some((trip.target, trip.land))
    }

    pub fn followed(&self) -> Option<BodyId> {
        if let Some(Pilot::Tracking { body, .. }) = self.pilot { Some(body) } else { None }
    }

    /// Whether a flight or a turn is under way.
    pub fn is_piloted(&self) -> bool {
        match self.pilot {
            Some(Pilot::Tracking { elapsed_s, .. }) => elapsed_s < TURN_DURATION_S,
            Some(_) => true,
            None => false,
        }
    }

    /// Whether the camera will move in the next step even if time stands still.
    pub fn is_moving(&self) -> bool {
        self.is_piloted()
            || self.orrery != self.orrery_goal
            || self.fov_goal_deg.is_some()
            || self.beside().is_some_and(Self::is_moving)
            || self.camera.leap != Leap::default()
            || self.unspent_notches != 0.0
            || self.ship_is_settling()
            || !self.steering.is_idle()
    }

    /// Simulated seconds a second, as things stand: zero when paused, and limited during a flight.
    pub fn actual_rate(&self) -> f64 {
        let limit = if self.flight().is_some() { MAX_RATE_IN_FLIGHT } else { f64::INFINITY };
        self.clock.running_rate().clamp(-limit, limit)
    }

    /// A generous bound on how fast the passing of time moves things across the view, per wall second.
    pub fn drift_rad_s(&self) -> f64 {
        let spin_rad_s =
            self.catalogue.ephemeris.spin_rad_s(self.catalogue[self.camera.viewpoint.anchor].motion);
        self.actual_rate().abs()
            * (spin_rad_s.abs() + 5e-5 + self.swirl_rad_s())
            * self.beside_magnification()
    }
}
