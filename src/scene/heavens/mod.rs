//! Everything beyond the solar system, seen from anywhere. None of it is loaded until it would show.

mod cards;
mod clusters;
mod diffuse;
mod figures;
mod stars;
mod store;
mod survey;
mod swarm;

use super::Pixels;
use astro::galactic;
pub use cards::Card;
pub use diffuse::{Cell, Diffuse};
use glam::{DMat3, DVec3, Vec3};
pub(super) use store::Store;

use super::{
    Lens, Point,
    compose::Composer,
    subject::{Subject, Veil},
};
use crate::{
    catalogue::beyond::PARSEC_M,
    optics::{
        Air,
        exposure::{DARKEST_PER_NIT, Reading, automatic_from},
    },
    sim::{DEFAULT_FOV_DEG, Layer, Simulation, Sky, smoothstep},
};

/// Light this faint changes no pixel.
const FAINTEST: f32 = 0.002;
/// Nor does light that is this share of the sky's.
const LEAST_CONTRAST: f32 = 0.02;
/// The Milky Way's brightest clouds.
const BRIGHTEST_NIT: f32 = 1.5e-3;

/// What is drawn behind every body, apart from points.
#[derive(Default)]
pub struct HeavensDraw {
    pub diffuse: Option<Diffuse>,
    /// Each picture with the cards that show it.
    pub cards: Vec<(Pixels, Vec<Card>)>,
}

/// One view of it all.
pub(super) struct Heavens<'a> {
    store: &'a Store,
    sim: &'a Simulation,
    sky: &'a Sky<'a>,
    lens: Lens,
    sides: [DVec3; 4],
    veil: &'a Veil<'a>,
    bending: Option<&'a super::Bending>,
    /// It only lists stars, all round the sky.
    is_survey: bool,
    sky_nit: f32,
    /// From 1 near the ground to 0 in orbit.
    grounded: f64,
    fov_deg: f32,
    years: f64,
    /// Barycentric, on ICRF axes.
    eye_pc: DVec3,
    galactic_from_icrf: DMat3,
    /// From the Galaxy's centre, on galactic axes.
    eye_kpc: DVec3,
}

impl<'a> Heavens<'a> {
    pub fn new(composer: &'a Composer, veil: &'a Veil, anchor_radius_sine: f64) -> Self {
        let Composer { sim, sky, lens, .. } = composer;
        let (eye_pc, galactic_from_icrf) =
            (sky.barycentric_m / PARSEC_M, galactic::icrf_from_galactic().transpose());
        let awaits_air = |subject: &Subject| {
            let is_inside = |air: &Air| subject.is_anchor && sim.clearance_m() < air.top_m;
            subject.air.is_none()
                && sim.layers.shows(Layer::Atmosphere)
                && subject.record.air.as_ref().is_some_and(is_inside)
        };
        Self {
            store: composer.heavens,
            bending: composer.bending,
            is_survey: false,
            sim,
            sky,
            lens: *lens,
            sides: lens.sides(),
            veil,
            // Until its tables come, an air may be hiding everything.
            sky_nit: if composer.subjects.iter().any(awaits_air) { 1.0 } else { veil.zenith_nit() },
            grounded: smoothstep(0.99, 0.998, anchor_radius_sine),
            fov_deg: sim.viewpoint().fov_y_rad.to_degrees() as f32,
            years: sim.viewpoint().epoch.julian_year() - 2000.0,
            eye_pc,
            galactic_from_icrf,
            eye_kpc: galactic::SUN_KPC + galactic_from_icrf * eye_pc / 1e3,
        }
    }

    /// With nothing bright in view, exposure goes on past the eye's limit, as a camera's does, until it
    /// suits the Galaxy or whatever else is the subject.
    pub fn exposure_per_nit(&self, readings: &[Reading]) -> f32 {
        let (adapted, boosted) = (self.adapted_per_nit(readings), self.boosted_per_nit());
        // On the way between planets, the stars would flare whenever the Sun left the picture.
        let held = self.sim.cruising() as f32 * (1.0 - rise(1e-3, 1.0, self.eye_pc.length()));
        if boosted > 0.0 { adapted * (boosted / adapted).min(1.0).powf(held) } else { adapted }
    }

    fn adapted_per_nit(&self, readings: &[Reading]) -> f32 {
        let usual = automatic_from(DARKEST_PER_NIT, readings);
        let darkness = rise(0.3, 10.0, usual.into());
        if darkness == 0.0 || !self.shows(Layer::Stars) {
            return usual;
        }
        let suited = self.adapted_to_stars(self.adapted_to_objects(self.galaxy_exposure_per_nit()));
        let longest = automatic_from(suited, readings);
        usual * (longest / usual).powf(darkness)
    }

    /// Stars as they look to an eye used to the dark, or to the sky overhead if that is lit.
    pub fn boosted_per_nit(&self) -> f32 {
        let zoom = (self.fov_deg / DEFAULT_FOV_DEG as f32).min(1.0);
        let boosted = (0.6 * DARKEST_PER_NIT * zoom.powf(1.3)).min(0.05 / self.sky_nit);
        if self.shows(Layer::StarBoost) { boosted.min(0.5 * self.galaxy_exposure_per_nit()) } else { 0.0 }
    }

    pub fn draw(&self, exposure_per_nit: f32) -> (HeavensDraw, Vec<Point>) {
        let (mut draw, mut points) = (HeavensDraw::default(), Vec::new());
        if !self.shows(Layer::Stars) {
            return (draw, points);
        }
        match self.bending {
            Some(bending) => self.add_bent_stars(bending, exposure_per_nit, &mut points),
            None => self.add_every_star(exposure_per_nit, &mut points),
        }
        if self.least_nit(exposure_per_nit) < BRIGHTEST_NIT {
            if self.shows(Layer::MilkyWay) {
                draw.diffuse = self.diffuse(exposure_per_nit);
            }
            // The boost is too slight for them, and is not worth loading them for.
            let boosted = f64::from(self.boosted_per_nit()) * self.sim.exposure_ev.exp2();
            let share = rise(1.01, 1.5, f64::from(exposure_per_nit) / boosted.max(1e-30));
            if self.shows(Layer::DeepSky) && share > 0.0 {
                draw.cards = self.cards(exposure_per_nit * share, &mut points);
            }
        }
        (draw, points)
    }

    fn add_every_star(&self, exposure_per_nit: f32, points: &mut Vec<Point>) {
        self.add_stars(exposure_per_nit, points);
        if self.least_nit(exposure_per_nit) < BRIGHTEST_NIT && self.shows(Layer::MilkyWay) {
            self.add_swarm(exposure_per_nit, points);
        }
    }

    fn shows(&self, layer: Layer) -> bool {
        self.sim.layers.shows(layer)
    }

    fn least_nit(&self, exposure_per_nit: f32) -> f32 {
        (FAINTEST / exposure_per_nit).max(LEAST_CONTRAST * self.sky_nit)
    }

    fn least_lux(&self, exposure_per_nit: f32) -> f32 {
        self.least_nit(exposure_per_nit) * self.lens.pixel_rad.powi(2) as f32
    }

    /// Whether something this wide may be in view, allowing for aberration, refraction and halos.
    fn may_see(&self, view: DVec3, radius: f64) -> bool {
        self.sides.iter().all(|side| side.dot(view) > -radius - 40.0 * self.lens.pixel_rad)
    }

    /// Every star of every kind comes this way, given its direction on ICRF axes.
    fn add_point(&self, direction: DVec3, exposed_lux: Vec3, points: &mut Vec<Point>) {
        if self.is_survey {
            return points.push(survey::entry(direction, exposed_lux));
        }
        let view = self.sky.far_in_view(direction);
        let Some(bending) = self.bending else { return self.add_image(view, exposed_lux, points) };
        bending.images(view, exposed_lux, |view, lux| self.add_image(view, lux, points));
    }

    /// The main image of a unit vector in view axes.
    fn bent(&self, view: DVec3) -> DVec3 {
        self.bending.map_or(view, |bending| bending.main_image(view).direction)
    }

    fn add_image(&self, view: DVec3, exposed_lux: Vec3, points: &mut Vec<Point>) {
        let far_m = view * f64::from(f32::MAX);
        if self.may_see(view, 0.0) && !self.veil.surely_hides(far_m) {
            points.extend(Point::new(&self.lens, view, exposed_lux * self.veil.transmittance(far_m)));
        }
    }

    /// A quick test of an offset on ICRF axes, which passes whatever [`Self::add_point`] might draw.
    fn ahead(&self) -> impl Fn(Vec3) -> bool + use<> {
        let forward = -self.sky.icrf_from_view.z_axis.as_vec3();
        // Refraction can lift a star into view by about half a degree.
        let least_cosine = if self.is_survey { -2.0 } else { (self.lens.corner_rad() + 0.012).cos() as f32 };
        move |offset| offset.dot(forward) > least_cosine * offset.length()
    }
}

/// From 0 to 1, evenly in the logarithm.
fn rise(from: f64, to: f64, value: f64) -> f32 {
    smoothstep(from.ln(), to.ln(), value.max(1e-300).ln()) as f32
}
