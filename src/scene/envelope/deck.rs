//! A giant's cloud tops at one moment: where its currents have drifted to, its great spot, its lightning.

use std::f64::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2, DVec3, DVec4, Vec3, Vec4};
use half::f16;
use terrain::{LatLon, kernel::Dice};

use super::{Fabric, Generations, Setting, columns, ring_light, sheet};
use crate::{
    catalogue::deck::{CloudDeck, between},
    optics::Ring,
    scene::subject::Subject,
    sim::smoothstep,
};

/// Cloud tops have no surface to stand on, so the eye is drawn as at least this far above them, in radii.
const LEAST_HEIGHT: f64 = 5e-4;
const EDDY_LIFE_S: f64 = 16.0 * 3600.0;
const SMALL_PX: f64 = 60.0;
/// Where a spot or a hexagon is put on a giant that has none.
const OFF_THE_GLOBE_RAD: f32 = 100.0;
const BELT_ROWS: usize = 1024;
/// Two currents blend over this much latitude each side of their border.
const BORDER_DEG: f64 = 0.9;
/// A storm lasts this long, and may flash once in each slot.
const STORM_LIFE_S: f64 = 4.0 * astro::DAY_S;
const FLASH_SLOT_S: f64 = 0.25;
const FLASH_RADIUS_M: f64 = 90e3;
/// About 3 GJ of light in a slot, as Galileo saw.
const FLASH_NIT: f32 = 110.0;
/// In the picture. An eye used to the dark would see only a white blot.
const BRIGHTEST_FLASH: f32 = 6.0;

/// Twin: `deck.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DeckUniform {
    view_from_dome: [Vec4; 3],
    round_from_dome: [Vec4; 3],
    /// Least and greatest azimuth, then the roots of the first and last rows' angles from the limb.
    span: Vec4,
    /// The distance in radii, the limb's angle from the nadir and its cosine, and a radius in metres.
    eye: Vec4,
    /// Columns, rows, the angle by which the last row overlaps the limb, and the strength of a bare shadow.
    cells: Vec4,
    /// The map's scale, and Minnaert's exponent.
    albedo: Vec4,
    /// With the eddies' contrast.
    eddy_tint: Vec4,
    /// Two generations' ages, and the second's share.
    lives: Vec4,
    /// Which eddies each generation has.
    shifts: Vec4,
    /// Longitude, latitude and both radii.
    spot: Vec4,
    /// The cosine and sine of its spin, and its longitude in the map. Last is the hexagon's latitude.
    spot_turn: Vec4,
    spot_tint: Vec4,
    ring_table: Vec4,
    /// Places and widths.
    flashes: [Vec4; 4],
    flash_light: Vec4,
    ringshine_tint: Vec4,
}

pub struct DeckDraw {
    pub uniform: DeckUniform,
    /// Three rows, by latitude. Twin: `deck.wgsl`.
    pub belts: Vec<[f16; 4]>,
    /// The scales of eddy that can be seen. With none, only the rings' shadow is drawn.
    pub octaves: u32,
    /// If the air is too thin in the picture for the sky's mesh, the half width of the line that stands for it.
    pub rim_rad: Option<f32>,
    /// So small that it can be drawn with the code for every feature, and share one pipeline with the other giants.
    pub is_small: bool,
    pub is_ringed: bool,
    pub has_spot: bool,
    pub has_hexagon: bool,
    pub has_currents: bool,
    pub has_lightning: bool,
}

impl DeckUniform {
    /// Fits it to a mesh of so many columns and rows.
    pub fn meshed(mut self, [columns, rows]: [u32; 2]) -> Self {
        let half_rad = 0.5 * (self.span.y - self.span.x) / columns as f32;
        // A column's straight edge cuts inside the limb's curve.
        self.cells +=
            Vec4::new(columns as f32, rows as f32, half_rad * half_rad * self.eye.z / self.eye.x, 0.0);
        self
    }
}

impl DeckDraw {
    pub(super) fn new(setting: &Setting, fabric: &Fabric) -> Option<Self> {
        let Setting { subject, lens, .. } = *setting;
        let radius_m = subject.record.figure.equatorial_m;
        let dome = subject.dome(lens.corner_rad());
        let distance = (dome.eye_m / radius_m).max(1.0 + LEAST_HEIGHT);
        let limb_rad = (1.0 / distance).asin();
        let rows = (limb_rad - dome.reach_rad).max(DVec2::ZERO).map(f64::sqrt);
        let ring = subject.rings.first().filter(|ring| ring.is_solid());
        let clouds = subject.record.deck.as_ref().zip(fabric.clouds.as_ref());
        let bare_shadow = 0.88 * ring_light::shadow_is_local(subject);
        if dome.reach_rad.x > limb_rad + lens.pixel_rad
            || clouds.is_none() && (ring.is_none() || bare_shadow == 0.0)
        {
            return None;
        }
        let stretch = DMat3::from_diagonal(DVec3::new(1.0, 1.0, subject.stretch()));
        let mut deck = Self {
            uniform: DeckUniform {
                view_from_dome: columns(dome.view_from_dome),
                round_from_dome: columns(stretch * subject.view_from_body.transpose() * dome.view_from_dome),
                span: DVec4::from((dome.azimuths_rad, rows)).as_vec4(),
                eye: DVec4::new(distance, limb_rad, limb_rad.cos(), radius_m).as_vec4(),
                cells: Vec4::new(0.0, 0.0, 1.5 * lens.pixel_rad as f32, bare_shadow),
                ring_table: fabric.rings.first().map_or(Vec4::ZERO, sheet::table_shape),
                ringshine_tint: ring
                    .map_or(Vec3::ZERO, |ring| ring.bright / ring.bright.y / PI as f32)
                    .extend(0.0),
                ..Zeroable::zeroed()
            },
            belts: vec![Default::default(); 3],
            octaves: 0,
            rim_rad: None,
            is_small: clouds.is_some() && limb_rad < SMALL_PX * lens.pixel_rad,
            is_ringed: ring.is_some(),
            has_spot: false,
            has_hexagon: false,
            has_currents: false,
            has_lightning: false,
        };
        if let Some((clouds, maps)) = clouds {
            let finest = (distance - 1.0) * lens.pixel_rad;
            deck.octaves = (1.0 + (0.006 / finest).log(5.0)).clamp(1.0, 5.0) as u32;
            deck.uniform.albedo = (subject.record.albedo / maps.mean).extend(clouds.limb_darkening);
            let air_rad = subject.air.map(|tables| tables.air.top_m / (dome.eye_m * limb_rad.cos()));
            let thin_rad = air_rad.filter(|&air_rad| air_rad < 7.0 * lens.pixel_rad);
            deck.rim_rad = thin_rad.map(|air_rad| (1.2 * lens.pixel_rad).hypot(0.25 * air_rad) as f32);
            deck.add_winds(setting, clouds);
            ring.inspect(|ring| deck.add_ringshine(subject, ring));
            deck.add_lightning(setting, clouds, finest);
        }
        Some(deck)
    }

    fn add_winds(&mut self, setting: &Setting, clouds: &CloudDeck) {
        let (uniform, epoch) = (&mut self.uniform, setting.epoch);
        let lives = Generations::at(epoch, EDDY_LIFE_S);
        let [first, second] = lives.numbers.map(|number| Dice(number.into()).vector().truncate());
        uniform.eddy_tint = clouds.eddy_tint.extend(clouds.eddy_contrast);
        uniform.lives = lives.ages.extend(3.0 * lives.ages.x.abs() - 0.25).extend(0.0).as_vec4();
        uniform.shifts = (first, second).into();
        uniform.spot_turn.w =
            clouds.hexagon_deg.map_or(OFF_THE_GLOBE_RAD, |lat_deg| lat_deg.to_radians() as f32);
        uniform.spot = Vec4::new(0.0, OFF_THE_GLOBE_RAD, 1.0, 1.0);
        self.has_currents = clouds.currents_m_s.len() > 1 || clouds.spot.is_some();
        self.has_hexagon = clouds.hexagon_deg.is_some();

        let radius_m = setting.subject.record.figure.equatorial_m;
        let rad_s =
            |lat_deg: f64, wind_m_s: f64| wind_m_s / (radius_m * lat_deg.to_radians().cos().max(0.01));
        let borders_deg: Vec<_> =
            clouds.currents_m_s.iter().map(|current| current[0]).chain([90.0]).collect();
        let current_at = |lat_deg: f64| {
            borders_deg.partition_point(|&border| border <= lat_deg).clamp(1, borders_deg.len() - 1) - 1
        };
        let drift_rad = |(current, &[_, wind_m_s]): (usize, &[f64; 2])| {
            let middle_deg = 0.5 * (borders_deg[current] + borders_deg[current + 1]);
            epoch.phase_rad(rad_s(middle_deg, wind_m_s) * astro::DAY_S / TAU)
        };
        let mut drifts_rad: Vec<_> = clouds.currents_m_s.iter().enumerate().map(drift_rad).collect();
        // The spot spins in the second layer, so its current must be in the first.
        let mut first_layer = 0;
        if let Some(spot) = &clouds.spot {
            let lon_rad = spot.lon_rad(epoch);
            first_layer = current_at(spot.lat_deg);
            drifts_rad[first_layer] = lon_rad - spot.map_lon_deg.to_radians();
            let year = epoch.julian_year();
            let alive =
                spot.years.map_or(1.0, |[from, to]| smoothstep(0.0, 1.0, (year - from).min(to - year)));
            let spin = DVec2::from_angle(-spot.lat_deg.signum() * epoch.phase_rad(1.0 / spot.turn_days));
            uniform.spot =
                DVec4::from((DVec2::new(lon_rad, spot.lat_deg.to_radians()), spot.radii_deg * PI / 180.0))
                    .as_vec4();
            uniform.spot_turn =
                spin.extend(spot.map_lon_deg.to_radians()).as_vec3().extend(uniform.spot_turn.w);
            uniform.spot_tint = Vec3::ONE.lerp(spot.tint, alive as f32).extend(0.0);
            self.has_spot = alive > 0.0;
            if !self.has_spot {
                uniform.spot.y = OFF_THE_GLOBE_RAD;
            }
        }

        self.belts = vec![Default::default(); 3 * BELT_ROWS];
        for row in 0..BELT_ROWS {
            let lat_deg = row_deg(row);
            let own = current_at(lat_deg);
            let (south_deg, north_deg) = (lat_deg - borders_deg[own], borders_deg[own + 1] - lat_deg);
            let other = if south_deg < north_deg {
                own.saturating_sub(1)
            } else {
                (own + 1).min(drifts_rad.len() - 1)
            };
            let own_share = if other == own {
                1.0
            } else {
                smoothstep(-BORDER_DEG, BORDER_DEG, south_deg.min(north_deg))
            };
            let (layers, share) = if (own + first_layer) % 2 == 0 {
                ([own, other], 1.0 - own_share)
            } else {
                ([other, own], own_share)
            };
            let [[a, b], [c, d]] = layers.map(|current| {
                let turns = (drifts_rad[current] / TAU).rem_euclid(1.0);
                [f16::from_f64(turns), f16::from_f64(turns - f16::from_f64(turns).to_f64())]
            });
            let wind_m_s = [-0.5, 0.0, 0.5]
                .map(|off_deg| between(&clouds.winds_m_s, lat_deg + off_deg)[1])
                .iter()
                .sum::<f64>()
                / 3.0;
            let turbulence = between(&clouds.turbulence, lat_deg)[1];
            self.belts[row] = [a, b, c, d];
            self.belts[BELT_ROWS + row] =
                [share, rad_s(lat_deg, wind_m_s) * EDDY_LIFE_S, turbulence, 0.0].map(f16::from_f64);
        }
    }

    fn add_ringshine(&mut self, subject: &Subject, ring: &Ring) {
        let knots =
            [-70.0, -55.0, -42.0, -30.0, -19.0, -10.0, -4.0, 0.0, 4.0, 10.0, 19.0, 30.0, 42.0, 55.0, 70.0]
                .map(|lat_deg: f64| {
                    let shine = ring_light::ringshine(subject, ring, lat_deg.to_radians().sin()).as_dvec2();
                    [lat_deg, shine.x, shine.y]
                });
        for (row, texel) in self.belts[2 * BELT_ROWS..].iter_mut().enumerate() {
            let [_, dusk, midnight] = between(&knots, (row_deg(row) / 90.0).asin().to_degrees());
            *texel = [dusk, midnight, 0.0, 0.0].map(f16::from_f64);
        }
    }

    /// A flash narrower than a pixel is spread over one, and keeps its light.
    fn add_lightning(&mut self, setting: &Setting, clouds: &CloudDeck, pixel: f64) {
        let subject = setting.subject;
        let width = FLASH_RADIUS_M / subject.record.figure.equatorial_m;
        let shown = width.hypot(1.3 * pixel) as f32;
        let light = (FLASH_NIT * setting.exposure_per_nit * (width as f32 / shown).powi(2))
            .min(BRIGHTEST_FLASH)
            * shown.powi(6);
        self.has_lightning =
            !clouds.lightning_deg.is_empty() && subject.eye_m().normalize().dot(subject.to_sun) < 0.9;
        let flashes = flashes(clouds, setting.epoch)
            .filter(|(place, _)| place.dot(subject.eye_m()) > 0.0 && place.dot(subject.to_sun) < 0.1);
        for (lane, (place, strength)) in flashes.take(4).enumerate() {
            self.uniform.flashes[lane] = place.as_vec3().extend(shown);
            self.uniform.flash_light[lane] = light * strength;
        }
    }
}

fn row_deg(row: usize) -> f64 {
    180.0 * row as f64 / (BELT_ROWS - 1) as f64 - 90.0
}

/// The direction and relative strength of each flash that is alight.
fn flashes(clouds: &CloudDeck, epoch: astro::Epoch) -> impl Iterator<Item = (DVec3, f32)> {
    const STORMS_TO_A_LATITUDE: usize = 4;
    let seconds = epoch.seconds_since(astro::Epoch::J2000);
    let latitudes_deg = clouds.lightning_deg.iter().flat_map(|lat_deg| [lat_deg; STORMS_TO_A_LATITUDE]);
    (0u64..).zip(latitudes_deg).filter_map(move |(storm, lat_deg)| {
        let counted = |period_s: f64| (seconds / period_s + 0.618 * storm as f64).floor() as i64 as u64;
        let mut flash = Dice(counted(FLASH_SLOT_S) << 8 | storm);
        let place =
            Dice(counted(STORM_LIFE_S) << 8 | storm).vector().as_dvec3() + 0.004 * flash.vector().as_dvec3();
        let direction =
            LatLon::new(lat_deg + 1.5 * place.x + 0.3 * f64::from(flash.roll()), 180.0 * place.y).direction();
        (flash.roll() < 0.12).then(|| (direction, 0.2 + 2.0 * flash.roll().powi(3)))
    })
}
