//! Ships and other models: which are in view, how they are lit, and how they bear on the exposure.

mod hull;
mod light;
mod surroundings;

use std::{f32::consts::PI, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DMat3, DVec2, Vec2, Vec3, Vec4};
pub(super) use hull::Hangar;
pub use hull::{Hull, Piece};
use light::Light;
pub use surroundings::Surroundings;

use super::{
    BodyDraw, Detail, FrameScene, PlantDraw, Shape,
    compose::{Composer, NEAREST_M},
    envelope::columns,
    subject::Subject,
};
use crate::{
    optics::exposure::Reading,
    sim::{Placed, Simulation, smoothstep},
};

/// The meter takes a ship to be this grey.
const METERED_ALBEDO: f32 = 0.2;
/// Where white paint may land in the picture. Past this a ship is held back, as a printer would dodge it.
const BRIGHTEST_WHITE: f32 = 1.35;
/// In the dark, floodlights bring white paint up to this.
const FLOODLIT_WHITE: f32 = 0.085;
/// With its flames, in its own radii.
const REACH: f64 = 2.5;
/// The ground's depths are all less than this, and so ships wholly before it can have the rest.
const FOREGROUND_DEPTH: f32 = 0.4;

pub struct ShipDraw {
    pub hull: Arc<Hull>,
    pub uniform: ShipUniform,
    pub surroundings: Arc<Surroundings>,
    pub exposure_per_nit: f32,
    /// To view axes, from the ship's centre and in its radii: for the hull, and for the gear unless it is folded.
    pub from_model: (Affine3A, Option<Affine3A>),
    /// In its radii.
    pub pixel: f32,
    pub is_in_view: bool,
    /// The key of the body that it is on or beside.
    pub home: usize,
    /// Whether clouds can come between it and its brightest light.
    pub is_sunlit: bool,
}

/// Directions are in view axes, and light is the exposed radiance of white paint that faces it.
/// Twin: `ships.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ShipUniform {
    pub sky_from_view: [Vec4; 3],
    /// +Z is toward the key light.
    pub key_from_view: [Vec4; 3],
    pub view_m: Vec3,
    pub radius_m: f32,
    pub key: Vec3,
    pub key_radius_sine: f32,
    pub to_fill: Vec3,
    pub horizon: f32,
    pub fill: Vec3,
    pub floodlight: f32,
    pub above_shadow: Vec4,
    pub haze: Vec3,
    pub glow: f32,
    pub clearness: Vec3,
    pub throttle: f32,
    /// Depth is the first, plus the second over the distance.
    pub depth: Vec2,
    pub ground_gain: f32,
    /// Its column among the cloud probes, and its layer among the shadow maps.
    pub number: f32,
}

/// The models of one frame, largest in the picture first.
pub(super) struct Fleet(Vec<(Placed, Arc<Hull>, Light)>);

impl Fleet {
    pub fn new(composer: &Composer) -> Self {
        let mut models = composer.sim.models();
        models.retain(|ship| {
            size_rad(ship) > 0.4 * composer.lens.pixel_rad && !is_hidden(ship, &composer.subjects)
        });
        models.sort_by(|a, b| size_rad(b).total_cmp(&size_rad(a)));
        let mut fleet: Vec<(Placed, _, Light)> = Vec::new();
        for ship in models {
            let Some(hull) = composer.hangar.get(&ship.craft) else { continue };
            let is_near = |other: &Placed| {
                other.home == ship.home && other.view_m.distance(ship.view_m) < 1e3 + 0.05 * ship.altitude_m
            };
            let nearby =
                fleet.iter().find(|(other, ..)| is_near(other)).map(|(.., light)| light.surroundings.clone());
            let light = Light::new(&ship, &composer.subjects, composer.landscape, nearby);
            fleet.push((ship, hull, light));
        }
        Self(fleet)
    }

    /// That of the most prominent. In a landscape, a ship counts for less than it does against the stars.
    pub fn readings(&self, composer: &Composer, grounded: f64) -> Option<Reading> {
        let half = composer.lens.uncropped().extent().1;
        let reading = |(ship, _, light): &(Placed, _, Light)| {
            let edge = ((ship.view_m.truncate().abs() - ship.radius_m())
                / (half * (-ship.view_m.z).max(1e-9)))
            .max_element();
            let prominence = smoothstep(0.01, 0.25, size_rad(ship) / half.y) * smoothstep(1.2, 0.6, edge);
            let luminance_nit = METERED_ALBEDO * light.white_nit(ship.view_m);
            Reading {
                luminance_nit,
                noon_nit: luminance_nit,
                prominence: (prominence * (1.0 - 0.65 * grounded)) as f32,
            }
        };
        self.0.iter().map(reading).max_by(|a, b| a.prominence.total_cmp(&b.prominence))
    }

    /// Adds them to a scene that is otherwise finished. `stops` is the user's share of its exposure.
    pub fn add_to(self, scene: &mut FrameScene, stops: f32) {
        let span_m = |ship: &Placed| ship.view_m.length() + DVec2::new(-REACH, REACH) * ship.radius_m();
        let plane_m = |ship: &Placed| {
            (0.3 * (ship.view_m.length() - ship.radius_m()) * scene.lens.corner_rad().cos()).max(NEAREST_M)
                as f32
        };
        let planes_m: Vec<_> = self.0.iter().map(|(ship, ..)| plane_m(ship)).collect();
        let nearest_m = planes_m.iter().copied().fold(f32::MAX, f32::min);
        let foreground_m = f64::from(scene.near_m.min(1e4 * nearest_m));
        for ((ship, ..), plane_m) in self.0.iter().zip(planes_m) {
            if span_m(ship).y > foreground_m {
                scene.near_m = scene.near_m.min(plane_m);
            }
        }
        for (number, (ship, hull, light)) in self.0.into_iter().enumerate() {
            let home = scene.shapes.iter_mut().find_map(|(_, shape)| match shape {
                Shape::Body(body) if body.key == ship.home.index() => Some(body),
                _ => None,
            });
            let ground_gain = home.map_or(1.0, |body| {
                clear_ground(body, &ship);
                body.ground_gain
            });
            let white_nit = light.white_nit(ship.view_m) * ground_gain;
            let exposure_per_nit = scene.exposure.per_nit.min(stops * BRIGHTEST_WHITE / white_nit);
            let [key, fill] = light.lamps;
            let (across, along) = key.toward.as_dvec3().normalize().any_orthonormal_pair();
            let uniform = ShipUniform {
                sky_from_view: columns(light.surroundings.sky_from_view.as_dmat3()),
                key_from_view: columns(DMat3::from_cols(across, along, key.toward.as_dvec3()).transpose()),
                view_m: ship.view_m.as_vec3(),
                radius_m: ship.radius_m() as f32,
                key: key.lux * exposure_per_nit / PI,
                key_radius_sine: key.radius_sine,
                to_fill: fill.toward,
                horizon: light.surroundings.horizon,
                fill: fill.lux * exposure_per_nit / PI,
                floodlight: (stops * FLOODLIT_WHITE - 0.5 * white_nit * exposure_per_nit).max(0.0),
                above_shadow: light.above_shadow,
                haze: light.haze_nit * scene.exposure.per_nit,
                glow: stops,
                clearness: light.clearness,
                throttle: ship.throttle as f32,
                depth: match span_m(&ship).y > foreground_m {
                    true => Vec2::new(0.0, scene.near_m),
                    false => Vec2::new(FOREGROUND_DEPTH, (1.0 - FOREGROUND_DEPTH) * nearest_m),
                },
                ground_gain,
                number: number as f32,
            };
            scene.ships.push(ShipDraw {
                hull,
                uniform,
                exposure_per_nit,
                from_model: from_model(&ship),
                pixel: (scene.lens.pixel_rad / size_rad(&ship)) as f32,
                is_in_view: scene.lens.may_see(ship.view_m, REACH * ship.radius_m()),
                home: ship.home.index(),
                is_sunlit: key.is_sun,
                surroundings: light.surroundings,
            });
        }
    }
}

fn size_rad(ship: &Placed) -> f64 {
    ship.radius_m() / ship.view_m.length().max(ship.radius_m())
}

/// Giants and stars leave no depth to hide it by.
fn is_hidden(ship: &Placed, subjects: &[Subject]) -> bool {
    let (toward, distance_m) = ship.view_m.normalize_and_length();
    subjects.iter().filter(|body| !body.record.is_solid() && body.record.extent_m().is_none()).any(|body| {
        let is_between = (0.0..distance_m).contains(&body.view_m.dot(toward));
        is_between && body.view_m.reject_from_normalized(toward).length() < body.record.figure.polar_m
    })
}

fn from_model(ship: &Placed) -> (Affine3A, Option<Affine3A>) {
    let (outline, gear) = (ship.craft.outline(), ship.gear() as f32);
    let hull = Affine3A::from_mat3(ship.view_from_model.as_mat3() / outline.radius_m)
        * Affine3A::from_translation(-outline.centre_m);
    let folded = Affine3A::from_translation(Vec3::Y * outline.gear_top_m * (1.0 - gear))
        * Affine3A::from_scale(Vec3::new(1.0, gear, 1.0));
    (hull, (gear > 0.05).then(|| hull * folded))
}

/// Rocks and trees are not solid, so those that would stick through a ship are left out.
fn clear_ground(body: &mut BodyDraw, ship: &Placed) {
    let radius_m = (ship.radius_m() / ship.enlarged) as f32;
    let (centre_m, least_m) = (body.ship_from_eye_m(ship.view_m.as_vec3()), 0.025 * radius_m);
    let is_clear = |ball: Vec4| ball.w < least_m || ball.truncate().distance(centre_m) > radius_m + ball.w;
    body.rocks.retain(|rock| is_clear(rock.from_eye_m_radius));
    let stays = |plant: &PlantDraw| plant.is_grass() || is_clear(plant.ball());
    if !body.plants.iter().all(stays) {
        // Those that go may have hidden others.
        body.plants.append(&mut body.hidden_plants);
    }
    body.plants.retain(stays);
    body.hidden_plants.retain(stays);
}

impl BodyDraw {
    /// From view axes to those that its tiles and rocks are placed in.
    pub fn ship_from_eye_m(&self, view_m: Vec3) -> Vec3 {
        self.view_from_body.transpose() * view_m - self.eye_shift_m
    }
}

/// Has one of the ground's shadow maps end just past the ship, so that its shadow is as sharp as can be.
pub(super) fn sharpen_shadows(mut detail: Detail, sim: &Simulation) -> Detail {
    let models = sim.models();
    let grounded =
        models.iter().filter(|ship| ship.altitude_m < 8.0 * ship.radius_m() && size_rad(ship) > 0.03);
    if let Some(ship) = grounded.max_by(|a, b| size_rad(a).total_cmp(&size_rad(b))) {
        let reach_m = ship.view_m.length() + 3.0 * ship.radius_m() + 2.0 * ship.altitude_m;
        // In steps, so that shadows hold still while the camera moves.
        let gain = ((2.0 * (reach_m / detail.shadows.first_m).log2()).ceil() / 2.0).exp2().max(1.0);
        detail.shadows.first_m *= detail.shadows.ratio.powf(gain.log(detail.shadows.ratio).fract());
    }
    detail
}
