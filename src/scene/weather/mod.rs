//! Clouds, waves and city lights: invented in detail, and a function of the date alone.

mod clouds;
mod patterns;
mod waves;

use std::{
    collections::HashMap,
    f64::consts::TAU,
    sync::{Arc, LazyLock},
};

pub use clouds::CloudDetail;
use clouds::{CloudDraw, CloudPatterns};
use glam::{DVec3, Vec2, Vec3};
use serde::Deserialize;

use super::{Lens, Pixels, background::ByBody, subject::Subject};
use crate::sim::{Layer, Simulation, smoothstep};

/// How many times each pattern goes round the equator, coarsest first. Twin: `weather.wgsl`.
const REPEATS: DVec3 = DVec3::new(60.0, 1900.0, 11000.0);
/// Waves and surf are too small to see from higher up.
const WAVES_BELOW_M: f64 = 40e3;
/// No lamp is lit where the Sun is higher.
const LIT_FROM_RAD: f64 = 0.03;
/// Breakers come round again after this long. Twin: `sea.wgsl`.
const SURF_REPEAT_S: f64 = 1080.0;

/// One table of `climates.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Climate {
    /// Over the sea.
    wind_m_s: f32,
    clouds: Option<clouds::Clouds>,
    lights: Option<Lights>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lights {
    map: String,
    brightest_nit: Vec3,
    /// They begin in the first, and grow to the map's brightness by the second.
    years: (f64, f64),
}

fn climate(subject: &Subject) -> &'static Climate {
    static CLIMATES: LazyLock<HashMap<String, Climate>> = LazyLock::new(|| {
        toml::from_slice(assets::bytes("climates.toml")).expect("built-in records are valid")
    });
    static BREEZE: Climate = Climate { wind_m_s: 5.0, clouds: None, lights: None };
    CLIMATES.get(&subject.record.name).unwrap_or(&BREEZE)
}

pub struct LightDraw {
    pub map: Pixels,
    pub towns: Pixels,
    /// Exposed.
    pub brightest: Vec3,
    pub shows_streets: bool,
}

pub struct Sea {
    spectrum: waves::Spectrum,
    pub foam: Pixels,
}

pub struct WaveDraw {
    pub sea: Arc<Sea>,
    pub bands: Pixels,
    /// The others are too fine to see, and are left level.
    pub bands_shown: usize,
    /// The share of [`SURF_REPEAT_S`] that has gone.
    pub surf_turn: f32,
}

#[derive(Default)]
pub struct WeatherDraw {
    /// The cosine and sine of the eye's longitude, from which the shaders measure theirs.
    pub meridian: Vec2,
    /// Where that meridian falls on a map, and on each pattern that is fixed to the ground.
    pub map_turn: f32,
    pub pattern_turns: Vec3,
    pub wind_m_s: f32,
    pub clouds: Option<CloudDraw>,
    pub lights: Option<LightDraw>,
    pub waves: Option<WaveDraw>,
}

/// What each body's weather is drawn from, made when it is first in view.
#[derive(Default)]
pub(super) struct Weathers {
    cloud_maps: ByBody<Pixels>,
    cloud_patterns: ByBody<CloudPatterns>,
    light_maps: ByBody<Pixels>,
    towns: ByBody<Pixels>,
    seas: ByBody<Sea>,
}

impl Weathers {
    pub fn ask_for(&mut self, subject: &Subject, sim: &Simulation, lens: &Lens, sees_water: bool) {
        let (id, climate) = (subject.id.index(), climate(subject));
        if let Some(clouds) = climate.clouds.as_ref().filter(|_| sim.layers.shows(Layer::Clouds)) {
            let rows = subject.map_rows(lens, 0.0);
            self.cloud_maps.refine(id, rows, move || Pixels::grey_map(&clouds.map).coarsened(rows));
            self.cloud_patterns.ask_for(id, || CloudPatterns::make(clouds));
        }
        if let Some(lights) = lit(subject, sim) {
            let rows = subject.map_rows(lens, (sun_altitude_rad(subject) - LIT_FROM_RAD).max(0.0));
            self.light_maps.refine(id, rows, move || Pixels::grey_map(&lights.map).coarsened(rows));
            self.towns.ask_for(id, patterns::towns);
        }
        if sees_water && is_near_sea(subject, sim) {
            let gravity_m_s2 = subject.record.gm_km3_s2 * 1e9 / subject.record.figure.equatorial_m.powi(2);
            let spectrum = move || waves::Spectrum::new(climate.wind_m_s, gravity_m_s2 as f32);
            let raise = move || Sea { spectrum: spectrum(), foam: patterns::foam() };
            self.seas.ask_for(id, raise);
        }
    }

    pub fn forget(&mut self, key: usize) {
        for pictures in [&mut self.cloud_maps, &mut self.light_maps, &mut self.towns] {
            pictures.forget(key);
        }
        self.cloud_patterns.forget(key);
        self.seas.forget(key);
    }

    pub fn wait(&self) {
        self.pictures().for_each(ByBody::wait);
        self.cloud_patterns.wait();
        self.seas.wait();
    }

    pub fn are_ready(&self) -> bool {
        self.pictures().all(ByBody::are_ready) && self.cloud_patterns.are_ready() && self.seas.are_ready()
    }

    fn pictures(&self) -> impl Iterator<Item = &ByBody<Pixels>> {
        [&self.cloud_maps, &self.light_maps, &self.towns].into_iter()
    }

    pub fn draw(&self, subject: &Subject, outlook: &Outlook) -> WeatherDraw {
        let (sim, id, climate) = (outlook.sim, subject.id.index(), climate(subject));
        let (epoch, eye_m) = (sim.viewpoint().epoch, subject.eye_m());
        let turn = eye_m.y.atan2(eye_m.x) / TAU;
        let clouds = || {
            let pictures = (&**self.cloud_maps.get(id)?, self.cloud_patterns.get(id)?);
            climate.clouds.as_ref()?.draw(pictures, subject, outlook, turn)
        };
        let lights = || {
            let lights = lit(subject, sim)?;
            let grown = ((epoch.julian_year() - lights.years.0) / (lights.years.1 - lights.years.0)).min(1.0);
            let brightest = lights.brightest_nit * outlook.lights_per_nit * grown.powi(4) as f32;
            let pixel_m = (eye_m.length() - subject.record.figure.equatorial_m) * outlook.lens.pixel_rad;
            let (map, towns) = (Pixels::clone(self.light_maps.get(id)?), Pixels::clone(self.towns.get(id)?));
            Some(LightDraw { shows_streets: pixel_m < 1500.0, map, towns, brightest })
                .filter(|_| brightest.max_element() > 1e-3)
        };
        let waves = || {
            let water_m = outlook.nearest_water_m.filter(|_| is_near_sea(subject, sim))?;
            let sea = self.seas.get(id)?.clone();
            let (bands, bands_shown) =
                sea.spectrum.at(epoch, (2.0 * water_m * outlook.lens.pixel_rad) as f32);
            let surf_turn = (epoch.phase_rad(astro::DAY_S / SURF_REPEAT_S) / TAU) as f32;
            Some(WaveDraw { sea, bands, bands_shown, surf_turn })
        };
        WeatherDraw {
            meridian: eye_m.truncate().normalize_or(glam::DVec2::X).as_vec2(),
            map_turn: turn as f32 + 0.5,
            pattern_turns: (turn * REPEATS).fract_gl().as_vec3(),
            wind_m_s: climate.wind_m_s,
            clouds: sim.layers.shows(Layer::Clouds).then(clouds).flatten(),
            lights: lights(),
            waves: waves(),
        }
    }
}

/// The view that weather is drawn for.
pub(super) struct Outlook<'a> {
    pub sim: &'a Simulation,
    pub lens: Lens,
    pub detail: CloudDetail,
    pub subjects: &'a [Subject<'a>],
    pub lights_per_nit: Vec3,
    pub nearest_water_m: Option<f64>,
}

fn is_near_sea(subject: &Subject, sim: &Simulation) -> bool {
    subject.is_anchor && subject.record.air.is_some() && sim.clearance_m() < WAVES_BELOW_M
}

/// The body's lights, if they exist yet and any of its night can be seen.
fn lit(subject: &Subject, sim: &Simulation) -> Option<&'static Lights> {
    let lights = climate(subject).lights.as_ref().filter(|_| sim.layers.shows(Layer::CityLights))?;
    let sees_night = sun_altitude_rad(subject) - subject.radius_sine().acos() < LIT_FROM_RAD;
    Some(lights).filter(|_| sees_night && sim.viewpoint().epoch.julian_year() > lights.years.0)
}

fn sun_altitude_rad(subject: &Subject) -> f64 {
    subject.to_sun.dot(subject.eye_m().normalize()).asin()
}

/// From 1 for someone on or near the ground to 0 for someone flying over the clouds.
fn groundedness(subject: &Subject, sim: &Simulation) -> f64 {
    if subject.is_anchor { smoothstep(6000.0, 3000.0, sim.clearance_m()) } else { 0.0 }
}
