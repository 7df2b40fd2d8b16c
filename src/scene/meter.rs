//! The light meter. It reads the same model that is drawn, with smooth ground of regional colour, so
//! exposure is a function of the view alone: it never lags or hunts.

use std::f32::consts::PI;

use glam::{DVec2, DVec3, Vec3A};

use super::{
    Dome, Lens, Retouch,
    night::GLOW_LUX_PER_NIT,
    subject::{Subject, Veil},
};
use crate::{
    optics::{
        exposure::Reading,
        photometry::{luminance, reflectance},
    },
    sim::smoothstep,
};

/// A dark sea should look dark, and leave room for the deserts and snow beside it: close to, and from space.
const DARKEST_GROUND: (f32, f32) = (0.21, 0.37);
const MIDDLE_GREY: f32 = 0.2;
const GROUND_ROWS: usize = 6;
const SKY_ROWS: usize = 8;
const COLUMNS: usize = 16;
/// The meter sees this much wider than the picture, so that exposure is ready for what comes into it.
const MARGIN: f64 = 1.35;

/// Under a much brighter sky the ground is given up to this much more exposure, as the eye gives it.
const MOST_GROUND_GAIN: f64 = 4.0;
/// The same on a moonless night, when the land should be a dim shape under the stars.
const MOST_NIGHT_GAIN: f64 = 1.7;

/// The Sun is metered as if it were whole until this share of it is left.
const LAST_SLIVER: f32 = 0.01;
/// An eclipse comes faster than the eye adapts. The picture dims as if noon were up to this much brighter.
const ECLIPSE_GLOOM: f32 = 25.0;

/// Under an opaque deck, the picture is as dim as if noon were this many times brighter.
const GLOOM: f32 = 60.0;

const ICE_CONTRAST: f64 = 0.5;
const SUNLIT_HILLS: f32 = 0.45;

pub(super) struct Metered {
    /// How the body bears on the exposure: as a subject, and as a source of glare.
    pub readings: [Reading; 2],
    pub ground_gain: f32,
    /// With its mean and level in nits.
    pub retouch: Retouch,
}

/// `grounded` is 1 when the camera stands in a landscape, which small bright things should not black
/// out. `clearance_m` is its height above the anchor's ground.
pub(super) fn meter(subject: &Subject, lens: &Lens, veil: &Veil, grounded: f64, clearance_m: f64) -> Metered {
    let half = lens.uncropped().extent().1;
    let frame_sr = 4.0 * half.x.atan() * half.y.atan();
    let edge = |view: DVec3| (view.truncate() / (half * (-view.z).max(1e-12))).abs().max_element();
    let in_view = |view: DVec3| smoothstep(MARGIN, 0.9, edge(view));
    // The light inside the picture's own edges.
    let mut framed = 0.0;
    // Sums of luminance to the powers 0.5 and 1, over solid angle. Black space adds nothing.
    let mut sums = DVec2::ZERO;
    let mut add = |nit: f32, solid_sr: f64| {
        sums += DVec2::new(nit.sqrt().into(), nit.into()) * solid_sr;
    };
    let passed = veil.passed(subject);
    // The ground's light and solid angle.
    let mut ground = DVec2::ZERO;
    if subject.radius_sine() < lens.pixel_rad {
        let pixel_sr = std::f64::consts::PI * lens.pixel_rad.powi(2);
        add(
            passed * luminance(subject.illuminance_lux(DVec3::ZERO)) / pixel_sr as f32,
            pixel_sr * in_view(subject.view_m),
        );
    } else {
        let mut dome = subject.dome((half.length() * MARGIN).atan());
        if subject.is_anchor && subject.air.is_some() && !dome.covers_ground {
            dome.horizon_rad = (1.0 - clearance_m / dome.eye_m).asin();
        }
        // What is left of an eclipsed Sun is smaller, but no dimmer.
        let left =
            if subject.shines() { (luminance(subject.unshaded) / LAST_SLIVER).min(1.0).into() } else { 1.0 };
        for (direction, solid_sr) in directions(&dome) {
            let weight = in_view(dome.view_from_dome * direction);
            if weight > 0.0 {
                let is_ground = !dome.covers_ground && -direction.z > dome.horizon_rad.cos();
                let nit = passed * luminance_nit(subject, &dome, direction, is_ground);
                add(nit, solid_sr * weight * left);
                framed +=
                    f64::from(nit) * solid_sr * smoothstep(1.15, 0.85, edge(dome.view_from_dome * direction));
                ground += DVec2::new(nit.into(), 1.0) * solid_sr * weight * f64::from(is_ground);
            }
        }
    }

    let ground_nit = ground.x / ground.y.max(1e-300);
    // A thin, dark sky must not bleach the ground under it.
    let least_nit = ground_nit * grounded * smoothstep(0.0, 0.15, ground.y / frame_sr);
    let level_nit = (sums.y / sums.x.max(1e-300)).powi(2).max(least_nit);
    let width = (sums.y / level_nit.max(1e-300) / frame_sr).sqrt();
    let burns_out_below = if subject.shines() { 0.04 } else { 0.002 + 0.012 * grounded };
    let prominence = smoothstep(0.0, 1.8, (width / burns_out_below).max(1e-9).ln()) as f32;
    let glare_nit = if subject.shines() { 0.0 } else { sums.y / frame_sr / (0.002 * 1e4f64.powf(grounded)) };
    // A planet too far off to show a disc may burn out, as a star does.
    let glare_nit = glare_nit * smoothstep(0.001, 0.003, subject.radius_sine() / half.y);
    let noon_nit = if subject.shines() { level_nit as f32 } else { 0.3 * luminance(subject.noon_nit()) };
    let eclipse = subject.eclipse.filter(|_| subject.is_anchor);
    let eclipsed = eclipse.map_or(1.0, |eclipse| luminance(eclipse.shade(subject.eye_m().as_vec3a()).direct));
    // In totality the dark sky dims the picture enough by itself.
    let gloom =
        (1.0 / eclipsed).min(ECLIPSE_GLOOM).powf((grounded * smoothstep(0.0, 0.003, eclipsed.into())) as f32);
    let noon_nit = noon_nit * gloom * GLOOM.powf(subject.depth_in_deck());
    let readings =
        [(level_nit, prominence), (glare_nit.min(0.5 * level_nit), 1.0)].map(|(nit, prominence)| Reading {
            luminance_nit: nit as f32,
            noon_nit: noon_nit * (nit / level_nit.max(1e-300)) as f32,
            prominence,
        });
    let contrast = (0.8 * level_nit / ground_nit.max(1e-300)).max(1.0);
    let most_gain = MOST_NIGHT_GAIN
        + (MOST_GROUND_GAIN - MOST_NIGHT_GAIN) * smoothstep(-8.0, -4.0, level_nit.max(1e-30).ln());
    let ground_gain = contrast
        .powf(0.7)
        .min(most_gain)
        .powf(grounded * f64::from(subject.is_anchor) * f64::from(1.0 - subject.clearness()));
    let bare = smoothstep(0.3, 0.6, subject.clearness().into()) * f64::from(subject.record.is_solid());
    let icy = smoothstep(0.25, 0.6, luminance(subject.record.albedo).into());
    // Under a sky, only the shade of hills and trees is made up for, so that snow stays white.
    let by_day = smoothstep(-0.05, 0.0, subject.to_sun.dot(subject.eye_m().normalize()));
    let among_hills = by_day * smoothstep(3000.0, 1000.0, clearance_m) * f64::from(subject.record.is_solid());
    let retouch = Retouch {
        mean: (framed / frame_sr) as f32,
        level: (level_nit / bare.max(0.01)) as f32,
        share: (bare * smoothstep(0.7, 0.9, subject.radius_sine())).max(among_hills) as f32,
        contrast: (ICE_CONTRAST * bare * icy * smoothstep(0.05, 0.25, width)) as f32,
        ..Retouch::default()
    };
    Metered { readings, ground_gain: ground_gain as f32, retouch }
}

/// Turns the anchor's retouch from nits into picture values. `others_nit` is what other worlds add to the picture's mean.
pub(super) fn exposed(
    retouch: Retouch,
    anchor: &Subject,
    others_nit: f32,
    per_nit: f32,
    stops: f32,
) -> Retouch {
    let noon = luminance(anchor.noon_nit() * anchor.unshaded) * per_nit / stops;
    let is_late = smoothstep(0.4, 0.2, anchor.to_sun.dot(anchor.eye_m().normalize()));
    let is_night = (is_late * smoothstep(2.0, 4.0, noon.max(1e-9).ln().into())) as f32 * anchor.clearness();
    Retouch {
        mean: retouch.mean * per_nit,
        level: retouch.level * per_nit,
        overflow: 4.0 * (others_nit + retouch.mean) * per_nit + 0.1 * (1.0 / is_night.max(1e-6) - 1.0),
        sunlit: SUNLIT_HILLS * stops,
        ..retouch
    }
}

/// By day there is no dark landscape to spare, so a world in an airless sky keeps its face. It is read low, so that
/// dim ground beside it still shows.
pub(super) fn in_a_black_day(subject: &Subject, lens: &Lens, veil: &Veil, share: f64) -> Reading {
    let [Reading { luminance_nit, noon_nit, prominence }, _] = meter(subject, lens, veil, 0.0, 0.0).readings;
    Reading {
        luminance_nit: 0.6 * luminance_nit,
        noon_nit: 0.6 * noon_nit,
        prominence: prominence * share as f32,
    }
}

/// Rows never straddle the horizon, so that none jumps from ground to sky as the view turns.
fn directions(dome: &Dome) -> impl Iterator<Item = (DVec3, f64)> {
    let (first, last) = (dome.row(dome.reach_rad.x), dome.row(dome.reach_rad.y));
    let bands = [(first, last.min(0.0), GROUND_ROWS), (first.max(0.0), last, SKY_ROWS)];
    let column_rad = (dome.azimuths_rad.y - dome.azimuths_rad.x) / COLUMNS as f64;
    bands.into_iter().filter(|(first, last, _)| first < last).flat_map(move |(first, last, rows)| {
        (0..rows).flat_map(move |row| {
            let at = |part: f64| dome.row_rad(first + (last - first) * (row as f64 + part) / rows as f64);
            let (sine, cosine) = at(0.5).sin_cos();
            let solid_sr = sine * (at(1.0) - at(0.0)) * column_rad;
            (0..COLUMNS).map(move |column| {
                let outward = DVec2::from_angle(dome.azimuths_rad.x + (column as f64 + 0.5) * column_rad);
                ((outward * sine).extend(-cosine), solid_sr)
            })
        })
    })
}

fn luminance_nit(subject: &Subject, dome: &Dome, direction: DVec3, is_ground: bool) -> f32 {
    if subject.shines() {
        // Read low, so that the disc comes out white.
        return 0.1 * luminance(subject.noon_nit());
    }
    let nearest_m = (DVec3::Z - direction * direction.z) * dome.eye_m;
    let ground_m = dome.eye_m * dome.horizon_rad.sin();
    let depth_m = (ground_m * ground_m - nearest_m.length_squared()).max(0.0).sqrt();
    let normal = (nearest_m - direction * depth_m).normalize().as_vec3a();
    let (ahead, to_sun) = (direction.as_vec3a(), dome.to_sun.as_vec3a());
    let lit =
        reflectance(subject.record.regolith, normal.dot(to_sun), -normal.dot(ahead), -ahead.dot(to_sun));
    // The eye adapts only half-way to the ground's own brightness, so snow stays light and basalt dark.
    let usual = subject.air.map_or(subject.record.albedo, |tables| tables.air.ground_albedo);
    let place = subject.view_from_body.transpose() * (dome.view_from_dome * normal.as_dvec3());
    let local = subject.world.and_then(|world| world.regional_colour(place.as_vec3())).unwrap_or(usual);
    // With no sky or dark ground beside it, ice is all there is to see, and needs room for its own shades.
    let grey = if subject.clearness() > 0.5 { (luminance(usual) * MIDDLE_GREY).sqrt() } else { MIDDLE_GREY };
    let adapted = luminance(usual).min(grey);
    let albedo = (adapted * luminance(local).max(0.0)).sqrt();
    // A giant has only its pale belts to show, so it is exposed for them.
    let albedo = if subject.record.deck.is_some() { 0.74 * luminance(subject.record.albedo) } else { albedo };
    let (moon_lux, moon_sky_lux) = subject.moonlight_lux();
    let shine_lux = luminance(moon_lux * subject.shine.1.dot(place.as_vec3()).max(0.0) + moon_sky_lux);
    let shade = subject.shade(dome)(normal * (ground_m / 1000.0) as f32);
    let lit =
        lit.hypot(subject.clearness() * sunward_slopes(subject.record.regolith, normal, to_sun, -ahead));
    let Some(tables) = subject.air else {
        return albedo / PI * (subject.sunlight_lux() * luminance(shade.direct) * lit + shine_lux);
    };

    let (mut ray, _) =
        tables.ray_past((nearest_m / 1000.0).as_vec3a(), ahead, (dome.eye_m * direction.z / 1000.0) as f32);
    if is_ground {
        ray.to_km = (-depth_m as f32 / 1000.0).max(ray.from_km);
    }
    let (mut nit, transmittance) = subject.airlight(tables, dome, ray);
    if is_ground {
        let (radius_km, sun_sine) = (ground_m as f32 / 1000.0, normal.dot(to_sun));
        let irradiance = tables.sunlight(radius_km, sun_sine) * lit * shade.direct
            + tables.sky_irradiance(radius_km, sun_sine) * shade.diffuse
            + (shine_lux + GLOW_LUX_PER_NIT * luminance(subject.glow_nit())) / subject.sunlight_lux();
        nit += transmittance
            * subject.sunlight_lux()
            * irradiance
            * albedo.max(
                DARKEST_GROUND.0
                    + (DARKEST_GROUND.1 - DARKEST_GROUND.0)
                        * smoothstep(0.99, 0.8, subject.radius_sine()) as f32,
            )
            / PI;
    }
    // An opaque deck is metered as ground is, so that white cloud stays white.
    let whiteness = tables.air.haze.deck.map_or(1.0, |_| luminance(subject.record.albedo) / MIDDLE_GREY);
    luminance(nit) / whiteness.max(1.0).powf(0.7 - 0.5 * subject.depth_in_deck())
}

/// Under a low Sun, slopes that face it are the subject. With the Sun behind the eye, they are many
/// times brighter than level ground, and high ones are still lit after it has set.
fn sunward_slopes(regolith: f32, up: Vec3A, to_sun: Vec3A, to_eye: Vec3A) -> f32 {
    let sun_sine = f64::from(up.dot(to_sun));
    let normal = (up + 0.25 * to_sun.reject_from_normalized(up)).normalize();
    let lit = reflectance(regolith, normal.dot(to_sun), normal.dot(to_eye).max(0.12), to_eye.dot(to_sun));
    0.9 * lit * (smoothstep(-0.034, -0.02, sun_sine) * smoothstep(0.35, 0.05, sun_sine)) as f32
}
