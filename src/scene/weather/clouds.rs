//! Where the cloud deck is, how far it has drifted, and when it makes way for the sky.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3};
use serde::Deserialize;

use super::{Outlook, Pixels, REPEATS, groundedness, patterns, sun_altitude_rad};
use crate::{
    scene::{Dome, subject::Subject},
    sim::smoothstep,
};

/// The patterns drift at other rates than the map, so that clouds form and dissolve as they go.
const PATTERN_SPEEDS: DVec3 = DVec3::new(0.8, 1.1, 1.25);
/// Fair-weather cumulus are too small for the map, and are added to it from low down.
const CUMULUS_COVER: (f64, f64) = (0.02, 0.2);
/// So that nobody lands under a sky that is wholly overcast.
const THINNED_OVERHEAD: f64 = 0.55;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clouds {
    /// Opacity on one day. It drifts.
    pub map: String,
    /// What share of that each place gets. It stays.
    cloudiness: String,
    /// Above the ground round about.
    base_m: f64,
    depth_m: f64,
    /// Above the base.
    cirrus_m: f64,
    /// Eastward, at the equator.
    drift_m_s: f64,
}

pub struct CloudPatterns {
    pub cloudiness: Pixels,
    /// Flocks, puffs and wisps.
    pub layers: Pixels,
    pub lumps: Pixels,
}

impl CloudPatterns {
    pub(super) fn make(clouds: &Clouds) -> Self {
        Self {
            cloudiness: Pixels::grey_map(&clouds.cloudiness),
            layers: Pixels::stack(&[patterns::flocks(), patterns::puffs(), patterns::wisps()]),
            lumps: patterns::lumps(),
        }
    }
}

/// Near clouds are marched as a volume, and the rest drawn as a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CloudDetail {
    pub volume_reach_m: f64,
    /// How far above or below the deck the eye may be for there to be any volume.
    pub volume_within_m: f64,
    /// Single clouds are drawn while a pixel below the eye is no wider than this.
    pub puffs_within_m: f64,
}

pub struct CloudDraw {
    pub map: Pixels,
    pub patterns: Arc<CloudPatterns>,
    /// Where the eye's meridian falls on the map, and on each pattern.
    pub map_turn: f32,
    pub pattern_turns: Vec3,
    /// From the centre.
    pub base_km: f32,
    pub depth_km: f32,
    pub amount: f32,
    pub cumulus_cover: f32,
    /// A way that is kept open, on the body's axes, or zero.
    pub opening: Vec3,
    pub volume_reach_km: f32,
    /// The corner and size of the part of the picture where the volume may show, if it shows anywhere.
    pub volume_px: Option<(UVec2, UVec2)>,
    /// Whether single clouds are large enough to see.
    pub is_near: bool,
    /// Whether so little of the deck is in sight that its map is as good as flat.
    pub is_local: bool,
    /// The deck, then the cirrus, where each is in view.
    pub sheets: [Option<Sheet>; 2],
    pub is_above_cirrus: bool,
}

/// A shell of cloud, as it lies in the sky's dome.
#[derive(Clone, Copy, Default)]
pub struct Sheet {
    pub radius_km: f32,
    /// From the nadir.
    pub horizon_rad: f32,
    /// The first and last.
    pub rows: Vec2,
    pub is_below: bool,
}

impl Sheet {
    fn new(mut dome: Dome, radius_m: f64) -> Option<Self> {
        let is_below = dome.eye_m > radius_m;
        if is_below {
            dome.horizon_rad = (radius_m / dome.eye_m).asin();
        }
        let rows = dome.reach_rad.map(|reach_rad| dome.row(reach_rad)).as_vec2();
        let rows = if is_below { rows.min(Vec2::ZERO) } else { rows.max(Vec2::ZERO) };
        (rows.x < rows.y).then_some(Self {
            radius_km: (radius_m / 1000.0) as f32,
            horizon_rad: dome.horizon_rad as f32,
            rows,
            is_below,
        })
    }
}

impl Clouds {
    /// `turn` is the eye's longitude.
    pub(super) fn draw(
        &self,
        (map, patterns): (&Pixels, &Arc<CloudPatterns>),
        subject: &Subject,
        outlook: &Outlook,
        turn: f64,
    ) -> Option<CloudDraw> {
        let (sim, radius_m) = (outlook.sim, subject.record.figure.equatorial_m);
        let thinned = THINNED_OVERHEAD + (1.0 - THINNED_OVERHEAD) * stargazing(subject, outlook);
        let amount = 1.0 - groundedness(subject, sim) * thinned;
        subject.air.filter(|_| amount > 1e-3)?;
        let drifted = |speed: f64| {
            sim.viewpoint().epoch.phase_rad(speed * self.drift_m_s * astro::DAY_S / (TAU * radius_m)) / TAU
        };
        let dome = subject.dome(outlook.lens.corner_rad());
        let height_m = dome.eye_m - radius_m;
        let base_m = self.base_m + regional_height_m(subject) * smoothstep(300e3, 100e3, height_m);
        let outside_m = (base_m - height_m).max(height_m - base_m - 0.6 * self.depth_m);
        let detail = outlook.detail;
        let reach_m = detail.volume_reach_m * smoothstep(1.0, 0.3, outside_m / detail.volume_within_m);
        let follows_sun = sim.followed() == Some(sim.catalogue().sun());
        let nearness = smoothstep(60e3, 5e3, height_m);
        let has_volume = reach_m > outside_m.max(0.0);
        let volume_px = || {
            let up = (subject.eye_m() * DVec3::new(1.0, 1.0, subject.stretch().powi(2))).normalize();
            let [under_m, over_m] = [base_m - height_m, height_m - base_m - self.depth_m];
            // The deck curves down to meet a ray, and a block may bulge between its corners.
            let slack = 0.5 * reach_m / radius_m + 0.02;
            let lowest = if under_m > 0.0 { under_m / reach_m - slack } else { -2.0 };
            let highest = if over_m > 0.0 { slack - over_m / reach_m } else { 2.0 };
            outlook.lens.crop_px(subject.view_from_body, |rays| {
                rays.iter().any(|ray| (lowest..highest).contains(&ray.normalize().dot(up)))
            })
        };
        Some(CloudDraw {
            map: map.clone(),
            patterns: patterns.clone(),
            map_turn: (turn + 0.5 - drifted(1.0)) as f32,
            pattern_turns: ((turn - PATTERN_SPEEDS.map(drifted)) * REPEATS).fract_gl().as_vec3(),
            base_km: ((radius_m + base_m) / 1000.0) as f32,
            depth_km: (self.depth_m / 1000.0) as f32,
            amount: amount as f32,
            cumulus_cover: (CUMULUS_COVER.0 + (CUMULUS_COVER.1 - CUMULUS_COVER.0) * nearness) as f32,
            opening: (subject.to_sun * f64::from(follows_sun) * groundedness(subject, sim)).as_vec3(),
            volume_reach_km: if has_volume { (reach_m / 1000.0) as f32 } else { 0.0 },
            volume_px: has_volume.then(volume_px).filter(|(_, size)| size.min_element() > 0),
            is_near: height_m * outlook.lens.pixel_rad < detail.puffs_within_m,
            is_local: height_m < 12e3 && subject.eye_m().normalize().z.abs() < 0.99,
            sheets: [0.25 * self.depth_m, self.cirrus_m]
                .map(|above_m| Sheet::new(dome, radius_m + base_m + above_m)),
            is_above_cirrus: height_m > base_m + self.cirrus_m,
        })
    }
}

/// How much the view is about what lies beyond the clouds: it is night, something other than the Sun is
/// being followed, or something is about to cross the Sun.
fn stargazing(subject: &Subject, Outlook { sim, subjects, .. }: &Outlook) -> f64 {
    let Some(sun) = subjects.iter().find(|other| other.is_sun) else { return 0.0 };
    let nearer =
        subjects.iter().filter(|other| !other.is_anchor && other.view_m.length() < sun.view_m.length());
    let crossing = |other: &Subject| {
        let touching_rad = sun.radius_sine() + other.radius_sine();
        smoothstep(1.5, 1.1, other.view_m.angle_between(sun.view_m) / touching_rad)
    };
    let night = smoothstep(-4.5, -8.0, sun_altitude_rad(subject).to_degrees());
    let follows = sim.followed().is_some_and(|body| body != sun.id && body != subject.id);
    nearer.map(crossing).fold(night.max(follows.into()), f64::max)
}

/// The mean height of the land within 100 km or so, which changes only slowly as the eye moves.
fn regional_height_m(subject: &Subject) -> f64 {
    const SAMPLES: usize = 24;
    let Some(world) = subject.world.filter(|_| subject.radius_sine() > 0.9) else { return 0.0 };
    let up = subject.eye_m().normalize();
    let east = DVec3::Z.cross(up).normalize_or(DVec3::X);
    let sample = |index: usize| {
        let offset = DVec2::from_angle(2.4 * index as f64) * 0.012 * index as f64 / SAMPLES as f64;
        world.measured_height_m((up + east * offset.x + up.cross(east) * offset.y).normalize()).max(0.0)
    };
    (0..SAMPLES).map(sample).sum::<f64>() / SAMPLES as f64
}
