//! Choosing where to land, and which way to face there.

use std::f64::consts::{FRAC_PI_2, TAU};

use astro::Epoch;
use glam::DVec3;
use terrain::LatLon;

use super::{
    Bearing, EYE_HEIGHT_M, attitude,
    daylight::{self, Day},
    easing::smoothstep,
    relief::{self, Relief},
};
use crate::catalogue::{BodyId, Catalogue};

/// A Sun this high shows relief by its shadows, without the murk of dusk.
const SUN_ALTITUDES_DEG: [f64; 3] = [26.0, 31.0, 36.0];
/// A body's own landing site is used while the Sun is within these altitudes there.
const DEFAULT_SITE_SUN_DEG: std::ops::Range<f64> = 12.0..45.0;
/// How far out the skyline is sampled, in radii: 6 to 75 km on Earth.
const SKYLINE_DISTANCES: [f64; 5] = [0.001, 0.002, 0.004, 0.007, 0.012];
/// How high far hills, near hills and hummocks may stand before they count as a wall.
const TOLERATED_RISES_RAD: [f64; 3] = [0.25, 0.1, 0.03];
/// The best altitude for the nearest crest: just below the horizon.
const OVERLOOK_RAD: f64 = -0.03;

/// An afternoon site with an open view to a skyline. Under a sky it faces the coming sunset if it can.
pub fn choose(catalogue: &Catalogue, body: BodyId, clearance_m: f64, epoch: Epoch) -> (DVec3, Bearing) {
    let outlook = |direction| Outlook::new(catalogue, body, direction, epoch);
    let sun_suits = |site: &Outlook| {
        site.day.is_some_and(|day| DEFAULT_SITE_SUN_DEG.contains(&day.sun().altitude_rad.to_degrees()))
    };
    let usual = catalogue[body].landing.map(|place| outlook(place.direction())).filter(sun_suits);
    let relief = catalogue.world(body).map(|world| Relief::new(world));
    // The usual site is a particular spot, so the search for an open view stays close to it.
    let (mut direction, azimuth_rad, wide_searches) = match usual {
        Some(site) => {
            (site.direction, site.best_azimuth_rad(relief.as_ref(), EYE_HEIGHT_M, site.sunset_view_rad()), 0)
        }
        None => {
            let to_sun = daylight::to_sun(catalogue, body, epoch).unwrap_or(DVec3::X);
            let site =
                outlook(best(candidates(to_sun), |direction| outlook(direction).appeal()).unwrap_or(to_sun));
            (site.direction, site.landing_azimuth_rad(), 1)
        }
    };
    if let Some(relief) = relief {
        for step_m in relief.steps_m().into_iter().skip(1 - wide_searches) {
            direction = overlook(&relief, direction, azimuth_rad, step_m);
        }
    }
    (direction, Bearing { azimuth_rad, altitude_rad: landscape_altitude_rad(catalogue, body, clearance_m) })
}

/// The dry, level spot within a few steps from which the ground ahead falls gently away.
fn overlook(relief: &Relief, near: DVec3, azimuth_rad: f64, step_m: f64) -> DVec3 {
    let dry = relief.around(near, step_m).filter(|&spot| relief.height_m(spot, step_m).abs() > 0.5);
    let blocked_rad = |spot| (relief.rise_rad(spot, EYE_HEIGHT_M, azimuth_rad, step_m) - OVERLOOK_RAD).abs();
    best(dry, |spot| -blocked_rad(spot) - 0.6 * relief.unevenness(spot, step_m)).unwrap_or(near)
}

fn best<T: Copy>(options: impl Iterator<Item = T>, score: impl Fn(T) -> f64) -> Option<T> {
    options.map(|option| (score(option), option)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, option)| option)
}

/// The best view of the landscape from `clearance_m` above a place.
pub fn good_view(
    catalogue: &Catalogue,
    body: BodyId,
    direction: DVec3,
    clearance_m: f64,
    epoch: Epoch,
) -> Bearing {
    let relief = catalogue.world(body).map(|world| Relief::new(world));
    Bearing {
        azimuth_rad: Outlook::new(catalogue, body, direction, epoch).best_azimuth_rad(
            relief.as_ref(),
            clearance_m,
            None,
        ),
        altitude_rad: landscape_altitude_rad(catalogue, body, clearance_m),
    }
}

/// On the ground the horizon is a little below the middle of the picture. From the air the land is
/// the subject, and the horizon moves to the upper part.
fn landscape_altitude_rad(catalogue: &Catalogue, body: BodyId, clearance_m: f64) -> f64 {
    let radius_m = catalogue[body].figure.mean_radius_m();
    let dip_rad = (radius_m / (radius_m + clearance_m)).acos();
    (0.05 - dip_rad - 0.25 * smoothstep(0.0, 2000.0, clearance_m)).max(-FRAC_PI_2)
}

/// Rings of places round the point under the Sun.
fn candidates(to_sun: DVec3) -> impl Iterator<Item = DVec3> {
    const PER_RING: u32 = 72;
    SUN_ALTITUDES_DEG.into_iter().flat_map(move |altitude_deg| {
        (0..PER_RING).map(move |step| {
            let azimuth_deg = 360.0 * f64::from(step) / f64::from(PER_RING);
            attitude::forward(Bearing::from_degrees(azimuth_deg, altitude_deg).attitude(to_sun))
        })
    })
}

/// The measured land round one place.
struct Outlook<'a> {
    catalogue: &'a Catalogue,
    body: BodyId,
    direction: DVec3,
    day: Option<Day>,
}

impl<'a> Outlook<'a> {
    fn new(catalogue: &'a Catalogue, body: BodyId, direction: DVec3, epoch: Epoch) -> Self {
        let zenith = attitude::zenith(&catalogue[body], direction, catalogue[body].hull_height_m(direction));
        Self { catalogue, body, direction, day: Day::at(catalogue, body, zenith, epoch) }
    }

    fn surface_m(&self, direction: DVec3) -> f64 {
        self.catalogue.measured_surface_m(self.body, LatLon::from_direction(direction))
    }

    /// How far distant land stands above the horizon, less twice any slope that blocks the view nearby.
    fn skyline_rad(&self, azimuth_rad: f64) -> f64 {
        let radius_m = self.catalogue[self.body].figure.mean_radius_m();
        let here_m = self.surface_m(self.direction);
        let rises_rad = SKYLINE_DISTANCES.map(|distance| {
            let there_m = self.surface_m(relief::stride(self.direction, azimuth_rad, distance));
            (there_m - here_m) / (distance * radius_m) - distance / 2.0
        });
        rises_rad[1..].iter().fold(0.0, |a, &b| f64::max(a, b))
            - rises_rad[0].max(0.0)
            - 0.3 * rises_rad[0].abs()
    }

    /// Light from the side models the land; from behind it is flat, and from ahead it glares.
    /// With a `relief`, hills that would fill the picture are avoided.
    fn best_azimuth_rad(&self, relief: Option<&Relief>, clearance_m: f64, favoured_rad: Option<f64>) -> f64 {
        let sun_rad = self.day.map_or(0.0, |day| day.sun().azimuth_rad);
        let score = |azimuth_rad: f64| {
            let walls_rad = relief.map_or([0.0; 3], |relief| {
                relief
                    .steps_m()
                    .map(|step_m| relief.rise_rad(self.direction, clearance_m, azimuth_rad, step_m))
            });
            let walled_rad: f64 = walls_rad
                .into_iter()
                .zip(TOLERATED_RISES_RAD)
                .map(|(rise, most)| (rise - most).max(0.0))
                .sum();
            let favour = if Some(azimuth_rad) == favoured_rad { 0.08 } else { 0.0 };
            self.skyline_rad(azimuth_rad) + 0.03 * (azimuth_rad - sun_rad).sin().powi(2) + favour - walled_rad
        };
        best((0..24).map(|step| TAU * f64::from(step) / 24.0).chain(favoured_rad), score).unwrap_or(0.0)
    }

    /// Under a sky: the sunset off centre, on the side that keeps the Sun's glare out of the picture till then.
    fn sunset_view_rad(&self) -> Option<f64> {
        let day = self.day.filter(|_| self.catalogue[self.body].air.is_some())?;
        let sunset_rad = day.sunset_azimuth_rad();
        Some(sunset_rad + 0.4 * (sunset_rad - day.sun().azimuth_rad).sin().signum())
    }

    fn landing_azimuth_rad(&self) -> f64 {
        self.sunset_view_rad().unwrap_or_else(|| self.best_azimuth_rad(None, 0.0, None))
    }

    /// Dry land first, then afternoon at a latitude where the Sun sets briskly, then scenery without glare.
    fn appeal(&self) -> f64 {
        let place = LatLon::from_direction(self.direction);
        // Only the sea is exactly level with the figure.
        let at_sea = self.surface_m(self.direction) == 0.0;
        let morning = self.day.is_some_and(|day| day.share < 0.5);
        let polar = smoothstep(35.0, 70.0, place.lat_deg.abs());
        let azimuth_rad = self.landing_azimuth_rad();
        let glare =
            self.day.map_or(0.0, |day| smoothstep(0.5, 1.0, (azimuth_rad - day.sun().azimuth_rad).cos()));
        self.skyline_rad(azimuth_rad)
            - 10.0 * f64::from(at_sea)
            - f64::from(morning)
            - 0.2 * polar
            - 0.1 * glare
    }
}
