//! One sheet of rings as the picture needs it: where each pixel meets its plane, and which pixels can.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DQuat, DVec2, DVec3, Vec2, Vec4};

use super::{Generations, Setting, polygon};
use crate::{
    optics::{Ring, RingTable, rings::dust_phase},
    sim::smoothstep,
};

/// The picture is searched for the ring in this many blocks each way.
const BLOCKS: u32 = 36;
/// A sheet of dust that could be no brighter than this in the picture is left out.
const FAINTEST: f32 = 0.002;
const SPOKE_LIFE_S: f64 = 6.0 * 3600.0;
/// The grain of `rings.wgsl` repeats after this distance.
const GRAIN_PERIOD_KM: f64 = 64.0;

/// Lengths are kilometres on the body's axes. Twin: `rings.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SheetUniform {
    /// From a pixel to homogeneous coordinates in the plane, about `origin`. The last number turns
    /// `w` into pixels from the plane's horizon.
    plane: [Vec4; 3],
    /// The point of the ring nearest the eye, its radius, and the planet's.
    origin: Vec4,
    /// From `origin`; then the ring's true area in the picture over that which is drawn.
    eye: Vec4,
    table: Vec4,
    /// With the share of the drawn area that stands for the ring's rim.
    dark: Vec4,
    bright: Vec4,
    /// With the factor from illuminance to radiance.
    dust: Vec4,
    /// In the planet's radii: the eye, a pixel at the limb, and the height of the air.
    limb: Vec4,
    /// The direction in the picture across the ring's thin way, the blur in pixels, and the samples to take.
    blur: Vec4,
    planetshine: Vec4,
    /// Two radii, strength, and the turns that a life shears across them.
    spokes: Vec4,
    /// Two generations' ages and numbers.
    spoke_lives: Vec4,
    /// The origin's place in the grain's period, its scale along the orbit, its shear in a life, and the boulders' reach.
    grain: Vec4,
    /// Two generations' ages, and the origin's place along the orbit in each.
    grain_lives: Vec4,
}

pub struct SheetDraw {
    /// Among the body's rings.
    pub index: usize,
    pub uniform: SheetUniform,
    /// Left, top, right and bottom, in pixels.
    pub rectangles: Vec<Vec4>,
    pub is_thin: bool,
    pub has_spokes: bool,
    pub is_close: bool,
}

pub(super) fn table_shape(table: &RingTable) -> Vec4 {
    Vec4::new(table.first_km as f32, table.texel_km as f32, table.count as f32, table.most_dust)
}

impl SheetDraw {
    pub(super) fn new(setting: &Setting, index: usize, ring: &Ring, table: &RingTable) -> Option<Self> {
        let Setting { subject, lens, .. } = *setting;
        let (span_km, planet_km) = (ring.span_km(), subject.record.figure.equatorial_m / 1e3);
        let mut eye_km = subject.eye_m() / 1e3;
        eye_km.z = eye_km.z.abs().max(5e-4).copysign(eye_km.z);
        let (distance_km, foot_km) = (eye_km.length(), eye_km.truncate().length());
        let nearest_radius_km = foot_km.clamp(span_km.x, span_km.y);
        let origin_km = eye_km.truncate().normalize_or(DVec2::X) * nearest_radius_km;
        let gap_km = (foot_km - nearest_radius_km).abs().max(1e-9);
        let range_km = gap_km.hypot(eye_km.z);

        // A ring thinner than a pixel would break into dashes, so it is tilted open and dimmed to match.
        let depth_rad = ring.thickness_km / distance_km * foot_km / distance_km;
        let blur_px = (depth_rad / lens.pixel_rad).hypot(1.0);
        let rad_per_km = 1.0 / gap_km - 1.0 / (foot_km + span_km.y);
        let height_km = eye_km.z.hypot(0.8 * blur_px * lens.pixel_rad / rad_per_km);
        let open_px = ((height_km / gap_km).atan() - (height_km / (foot_km + span_km.y)).atan())
            .min(height_km * rad_per_km);
        let blurs_across =
            open_px.max(height_km / range_km * span_km.y / distance_km) / (blur_px * lens.pixel_rad);
        let is_dust = ring.zones().all(|(_, matter)| matter.0.x == 0.0);
        // Dust has no sharp edges to miss.
        let taps = 2.0 * (32.0 / blurs_across).floor().min(if is_dust { 3.0 } else { 8.0 });

        // From inside a thick cloud of dust there is no sheet to see.
        let apart = if index == 0 { 1.0 } else { smoothstep(0.5, 3.0, range_km / ring.thickness_km) as f32 };
        let least_sine = (height_km / (distance_km + span_km.y)) as f32;
        if is_dust && apart * brightest_dust(setting, table) / least_sine < FAINTEST {
            return None;
        }

        let drawn_eye_km = eye_km.with_z(height_km.copysign(eye_km.z));
        let tilt = DMat3::from_quat(exact_arc(eye_km / distance_km, drawn_eye_km.normalize()));
        let rays = (tilt * subject.view_from_body.transpose() * lens.view_from_pixel()).transpose();
        let w = -rays.z_axis / drawn_eye_km.z;
        let (x, y) = (rays.x_axis + w * eye_km.x, rays.y_axis + w * eye_km.y);
        let rectangles = rectangles(
            DMat3::from_cols(x, y, w).transpose(),
            span_km,
            lens.framing.size.as_dvec2(),
            2.5 * blur_px,
        );

        let sun_sine = subject.to_sun.z * eye_km.z.signum();
        let spoke_strength = smoothstep(0.3, 0.15, sun_sine.abs());
        let spokes_km = ring.spokes_km.filter(|_| spoke_strength > 0.0);
        let spoke_lives = Generations::at(setting.epoch, SPOKE_LIFE_S);
        let air_km = subject.air.map_or(0.0, |tables| tables.air.top_m / 1e3);
        let limb_px = lens.pixel_rad * (distance_km.powi(2) - planet_km.powi(2)).max(1.0).sqrt();
        let slope = w.truncate().length().max(1e-7 * w.z.abs());
        let (grain, grain_lives) = grain(setting, span_km, origin_km);
        let uniform = SheetUniform {
            plane: [
                (x - w * origin_km.x).extend(0.0),
                (y - w * origin_km.y).extend(0.0),
                w.extend(1.0 / slope),
            ]
            .map(|row| row.as_vec4()),
            origin: origin_km.extend(nearest_radius_km).extend(planet_km).as_vec4(),
            eye: (eye_km - origin_km.extend(0.0)).extend(eye_km.z.abs() / height_km).as_vec4(),
            table: table_shape(table),
            dark: ring.dark.extend((depth_rad / (height_km * rad_per_km)).min(1.0) as f32),
            bright: ring.bright.extend(0.0),
            dust: ring
                .dust
                .extend(apart / std::f32::consts::PI / super::ring_light::landscape_share(subject)),
            limb: (eye_km.truncate().extend(limb_px).extend(air_km) / planet_km).as_vec4(),
            blur: w.truncate().normalize_or(DVec2::Y).extend(blur_px).extend(taps).as_vec4(),
            planetshine: (subject.record.albedo * 0.13 * (1.0 + sun_sine as f32)).extend(0.0),
            spokes: spokes_km.map_or(Vec4::ZERO, |[inner_km, outer_km]| {
                let shear_rad =
                    (setting.orbit_rad_s(inner_km) - setting.orbit_rad_s(outer_km)) * SPOKE_LIFE_S;
                [inner_km, outer_km, spoke_strength, shear_rad / TAU].map(|value| value as f32).into()
            }),
            spoke_lives: (
                spoke_lives.ages.as_vec2(),
                Vec2::from(spoke_lives.numbers.map(|number| number as f32)),
            )
                .into(),
            grain,
            grain_lives,
        };
        let is_close = !is_dust && range_km * lens.pixel_rad < 1.0;
        let has_spokes = spokes_km.is_some() && !is_close;
        (!rectangles.is_empty()).then_some(Self {
            index,
            uniform,
            rectangles,
            is_thin: taps > 0.0,
            has_spokes,
            is_close,
        })
    }
}

impl Setting<'_> {
    /// Against the body's own turning.
    pub(super) fn orbit_rad_s(&self, radius_km: f64) -> f64 {
        self.subject.record.orbit_rad_s(radius_km * 1e3) - self.spin_rad_s
    }
}

/// The turn between two unit vectors, however small it is.
fn exact_arc(from: DVec3, to: DVec3) -> DQuat {
    DQuat::from_vec4(from.cross(to).extend(1.0 + from.dot(to))).normalize()
}

/// In the picture, were the sheet seen face on.
fn brightest_dust(setting: &Setting, table: &RingTable) -> f32 {
    let subject = setting.subject;
    let sun_rad = astro::separation_rad(subject.view_from_body * subject.to_sun, DVec3::NEG_Z);
    let half_phase_sine = (0.5 * (sun_rad - setting.lens.corner_rad()).max(0.0)).cos();
    let white = subject.sunlight_lux() * setting.exposure_per_nit / std::f32::consts::PI;
    0.25 * dust_phase(half_phase_sine as f32) * table.most_dust * white
}

/// Runs of the blocks that come within `margin_px` of the ring.
fn rectangles(plane_from_pixel: DMat3, span_km: DVec2, size_px: DVec2, margin_px: f64) -> Vec<Vec4> {
    let corner_px =
        |column: u32, row: u32| (size_px * DVec2::new(column.into(), row.into()) / f64::from(BLOCKS)).round();
    let square = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|side| side.extend(span_km.y));
    let touches = |from_px: DVec2, to_px: DVec2| {
        let (low, high) = (from_px - margin_px, to_px + margin_px);
        let corners = [low, high.with_y(low.y), high, low.with_y(high.y)];
        let within = polygon::clipped(corners.map(|corner| plane_from_pixel * corner.extend(1.0)), square);
        let points_km: Vec<_> = within.iter().map(|point| point.truncate() / point.z).collect();
        let (nearest_km, furthest_km) = polygon::reach(&points_km);
        nearest_km < span_km.y && furthest_km > span_km.x
    };
    let mut runs: Vec<Vec4> = Vec::new();
    for row in (0..BLOCKS).filter(|&row| touches(corner_px(0, row), corner_px(BLOCKS, row + 1))) {
        for (from_px, to_px) in
            (0..BLOCKS).map(|column| (corner_px(column, row), corner_px(column + 1, row + 1)))
        {
            if touches(from_px, to_px) {
                let block = Vec4::from((from_px.as_vec2(), to_px.as_vec2()));
                match runs.last_mut().filter(|run| (run.z, run.y, run.w) == (block.x, block.y, block.w)) {
                    Some(run) => run.z = block.z,
                    None => runs.push(block),
                }
            }
        }
    }
    runs
}

/// The grain goes round with the orbits, and is sheared by one part in one during each life.
fn grain(setting: &Setting, span_km: DVec2, origin_km: DVec2) -> (Vec4, Vec4) {
    // A whole number of periods goes round, so that the grain has no seam.
    let round_km = (0.5 * TAU * span_km.element_sum() / GRAIN_PERIOD_KM).round() * GRAIN_PERIOD_KM;
    let radius_km = origin_km.length();
    let life_s = 1.0 / (1.5 * setting.subject.record.orbit_rad_s(round_km / TAU * 1e3));
    let lives = Generations::at(setting.epoch, life_s);
    let turned_rad = origin_km.to_angle() - setting.orbit_rad_s(radius_km) * life_s * lives.ages;
    let along_km = (turned_rad / TAU * round_km).rem_euclid(DVec2::splat(GRAIN_PERIOD_KM));
    let scale = (round_km / TAU / radius_km) as f32;
    let grain = Vec4::new(
        (radius_km % GRAIN_PERIOD_KM) as f32,
        scale,
        scale.powf(2.5),
        setting.boulder_reach_m() as f32 / 1e3,
    );
    (grain, (lives.ages.as_vec2(), along_km.as_vec2()).into())
}
