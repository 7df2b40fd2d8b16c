//! One body as the camera sees it, before exposure.

use std::{f32::consts::PI, sync::Arc};

use glam::{DMat3, DVec3, Vec3, Vec3A};
use terrain::World;

use super::{
    Dome, Lens,
    dome::Globe,
    envelope::{Fabric, ring_light},
};
use crate::{
    catalogue::{BodyId, BodyRecord, Catalogue},
    optics::{
        Air, AirTables, Ring,
        eclipse::{Eclipse, Shade},
        photometry,
    },
    sim::{Sight, Sky, smoothstep},
};

pub(super) struct Subject<'a> {
    pub id: BodyId,
    pub record: &'a BodyRecord,
    pub world: Option<&'a World>,
    pub is_sun: bool,
    /// The camera is held to this body.
    pub is_anchor: bool,
    /// The centre, in view axes.
    pub view_m: DVec3,
    /// See [`crate::sim::Sight::enlarged`].
    pub enlarged: f64,
    pub view_from_body: DMat3,
    /// In body axes.
    pub to_sun: DVec3,
    pub sun_distance_m: f64,
    pub air: Option<&'a Arc<AirTables>>,
    pub rings: &'a [Ring],
    pub fabric: Option<&'a Arc<Fabric>>,
    /// Moonlight or earthshine, and its direction in body axes.
    pub shine: (Vec3, Vec3),
    /// What light pollution adds at the zenith.
    pub lamplight_nit: f32,
    pub sight: Sight,
    /// The shadows that fall on it.
    pub eclipse: Option<Eclipse>,
    /// The share of its sunlight that they leave it. For the Sun, the share of its light that nothing
    /// hides from the eye, the ground underfoot apart.
    pub unshaded: Vec3,
}

impl<'a> Subject<'a> {
    pub fn new(catalogue: &'a Catalogue, sky: &Sky, id: BodyId, is_anchor: bool) -> Self {
        let sight = sky.sight(id);
        let view_from_icrf = sky.icrf_from_view.transpose();
        // The ground and the air round the eye are lit from where the Sun is seen.
        let to_sun_m =
            sky.refraction.filter(|_| is_anchor).map_or(sight.to_sun_m, |air| air.lift(sight.to_sun_m));
        Self {
            id,
            record: &catalogue[id],
            world: catalogue.world(id).map(Arc::as_ref),
            is_sun: id == catalogue.sun(),
            is_anchor,
            enlarged: sight.enlarged,
            view_m: view_from_icrf * sight.offset_m,
            view_from_body: view_from_icrf * sight.icrf_from_body,
            to_sun: sight.icrf_from_body.transpose() * to_sun_m.normalize_or_zero(),
            sun_distance_m: to_sun_m.length(),
            air: None,
            rings: &catalogue[id].rings,
            fabric: None,
            shine: Default::default(),
            lamplight_nit: 0.0,
            sight,
            eclipse: None,
            unshaded: Vec3::ONE,
        }
    }

    /// Whether it is the Sun or another star.
    pub fn shines(&self) -> bool {
        self.record.kind == crate::catalogue::BodyKind::Star
    }

    pub fn eye_m(&self) -> DVec3 {
        self.view_from_body.transpose() * -self.view_m
    }

    /// The inward normals of the view's sides, in body axes.
    pub fn sides(&self, lens: &Lens) -> [DVec3; 4] {
        lens.sides().map(|side| self.view_from_body.transpose() * side)
    }

    /// The sine of the angular radius.
    pub fn radius_sine(&self) -> f64 {
        (self.record.figure.equatorial_m / self.view_m.length()).min(1.0)
    }

    /// How many rows a map needs to be sharp on all ground that is at least this far round from under the eye.
    /// There are few steps, since a map is read again at each.
    pub fn map_rows(&self, lens: &Lens, round_rad: f64) -> u32 {
        let to_eye = glam::DVec2::from_angle(round_rad) / self.radius_sine() - glam::DVec2::X;
        let slant = (to_eye.normalize_or_zero().x.max(0.0) + 0.03).sqrt();
        // Shaders read half a level finer than the pixel.
        let needed = 1.5 * std::f64::consts::PI * slant / (to_eye.length() * lens.pixel_rad);
        [256, 1024].into_iter().find(|&rows| f64::from(rows) > needed).unwrap_or(u32::MAX)
    }

    /// Holds the highest mountain and all of the air.
    pub fn outer_radius_m(&self) -> f64 {
        let radius_m = self.record.figure.equatorial_m;
        radius_m + self.record.air.as_ref().map_or(0.0, |air| air.top_m).max(0.1 * radius_m)
    }

    /// Holds all that is drawn with it, out to its corona, its plumes or its faintest ring.
    pub fn reach_m(&self) -> f64 {
        let corona_m =
            if self.shines() { super::sun::CORONA_RADII * self.record.figure.equatorial_m } else { 0.0 };
        let rings_m = self.rings.iter().map(|ring| ring.span_km().y * 1e3);
        let plumes_m = self.record.plumes.iter().map(|plume| self.outer_radius_m() + 1.5e3 * plume.height_km);
        rings_m.chain(plumes_m).fold(self.outer_radius_m().max(corona_m), f64::max)
    }

    pub fn stretch(&self) -> f64 {
        self.record.figure.equatorial_m / self.record.figure.polar_m
    }

    pub fn sunlight_lux(&self) -> f32 {
        photometry::sunlight_lux(self.sun_distance_m) as f32
    }

    /// The mean luminance of the Sun's disc, or that of ground lit and seen from overhead.
    pub fn noon_nit(&self) -> Vec3 {
        if let Some(photosphere) = self.record.afar.and_then(|afar| afar.photosphere) {
            return photosphere.luminance_nit;
        }
        if self.is_sun {
            return Vec3::splat(photometry::sunlight_lux(self.record.figure.equatorial_m) as f32 / PI);
        }
        self.record.albedo * self.sunlight_lux() / PI
    }

    /// What the whole body sends to a point in view axes.
    pub fn illuminance_lux(&self, view_m: DVec3) -> Vec3 {
        let (direction, distance_m) =
            (self.view_from_body.transpose() * (view_m - self.view_m)).normalize_and_length();
        let radius_m = self
            .record
            .hull
            .as_ref()
            .map_or(self.record.figure.equatorial_m, |hull| hull.apparent_radius_m());
        let radius_sine = (radius_m / distance_m).min(1.0);
        let phase_cosine = self.to_sun.dot(direction) as f32;
        let lit = if self.shines() {
            1.0
        } else {
            photometry::disc_reflectance(self.record.regolith, phase_cosine)
        };
        // An oblate body shows its full width from over a pole.
        let polar = direction.z;
        let roundness = (polar * polar + (1.0 - polar * polar) / self.stretch().powi(2)).sqrt();
        let globe = self.noon_nit() * self.unshaded * (lit * PI * (radius_sine.powi(2) * roundness) as f32);
        globe * ring_light::planet_share(self, direction)
            + ring_light::illuminance_lux(self, direction * distance_m)
    }

    /// The light of a planet on its moon, or of a moon on its planet, whichever neighbour is brightest.
    pub fn brightest_shine(&self, subjects: &[Subject]) -> (Vec3, Vec3) {
        let is_neighbour = |other: &&Subject| {
            !other.is_sun
                && !self.is_sun
                && (other.record.parent == Some(self.id) || self.record.parent == Some(other.id))
        };
        let shines = subjects.iter().filter(is_neighbour).map(|other| {
            // It is aimed for the ground nearest the eye.
            let from_m = self.view_m * (1.0 - self.radius_sine());
            let direction = self.view_from_body.transpose() * (other.view_m - from_m).normalize();
            (other.illuminance_lux(self.view_m), direction.as_vec3())
        });
        shines.max_by(|a, b| a.0.y.total_cmp(&b.0.y)).unwrap_or_default()
    }

    /// The eclipse at any point of a dome's space, in kilometres.
    pub fn shade(&self, dome: &Dome) -> impl Fn(Vec3A) -> Shade + use<> {
        let body_from_dome = (self.view_from_body.transpose() * dome.view_from_dome * 1e3).as_mat3();
        let eclipse = self.eclipse;
        move |point_km| {
            eclipse.as_ref().map_or(Shade::NONE, |eclipse| eclipse.shade(body_from_dome * point_km))
        }
    }

    /// Air lifts the lower limb more than the upper, and so flattens what is low in the sky. In view axes.
    pub fn flattening(&self, sky: &Sky) -> DMat3 {
        let Some(air) = sky.refraction.filter(|_| !self.is_anchor) else { return DMat3::IDENTITY };
        let (centre, zenith) = (self.view_m.normalize(), sky.icrf_from_view.transpose() * air.zenith);
        let (altitude_rad, radius_rad) =
            (centre.dot(zenith).clamp(-1.0, 1.0).asin(), self.radius_sine().max(1e-3));
        let airless_rad =
            |side: f64| astro::airless_altitude_rad(altitude_rad + side * radius_rad, air.strength);
        let lost = 1.0 - 2.0 * radius_rad / (airless_rad(1.0) - airless_rad(-1.0));
        let up = zenith.reject_from_normalized(centre).normalize_or_zero();
        DMat3::IDENTITY - DMat3::from_cols(up * up.x, up * up.y, up * up.z) * lost
    }

    /// Whether its air hides all of its ground from the eye.
    pub fn is_shrouded(&self) -> bool {
        self.air
            .and_then(|tables| tables.air.haze.deck)
            .is_some_and(|deck| self.height_km() > deck.hides_km.into())
    }

    /// From 0 over an opaque deck, or with none, to 1 under it.
    pub fn depth_in_deck(&self) -> f32 {
        let deck = self.air.and_then(|tables| tables.air.haze.deck);
        deck.map_or(0.0, |deck| smoothstep(1.3, 0.3, self.height_km() / f64::from(deck.top_km)) as f32)
    }

    /// The share of a setting Sun's light that reaches the ground: 1 with no air, and next to none on Earth or Mars.
    pub fn clearness(&self) -> f32 {
        self.air.map_or(1.0, |tables| tables.transmitted(tables.datum_km, 0.0).z)
    }

    /// The eye's, above the datum.
    pub fn height_km(&self) -> f64 {
        ((self.eye_m() * DVec3::new(1.0, 1.0, self.stretch())).length() - self.record.figure.equatorial_m)
            / 1e3
    }

    pub fn dome(&self, cone_rad: f64) -> Dome {
        let (eye_m, stretch, radius_m) = (self.eye_m(), self.stretch(), self.record.figure.equatorial_m);
        let (eye_m, radius_m) =
            self.record.hull.as_ref().map_or((eye_m, radius_m), |hull| hull.as_sphere(eye_m));
        let covers_ground = self.is_shrouded();
        let radii_m = self.air.map_or_else(
            || {
                // A camera in a basin still has a horizon.
                let ground_m = radius_m.min(0.9999 * (eye_m * DVec3::new(1.0, 1.0, stretch)).length());
                (ground_m, ground_m)
            },
            |tables| {
                let Air { bottom_m, shadow_m, top_m, .. } = tables.air;
                (radius_m + if covers_ground { shadow_m } else { bottom_m }, radius_m + top_m)
            },
        );
        Dome::new(
            &Globe {
                view_from_body: self.view_from_body,
                eye_m,
                to_sun: self.to_sun,
                stretch,
                radii_m,
                covers_ground,
            },
            cone_rad,
        )
    }
}

/// What the body under the camera does to light from beyond it.
pub(super) struct Veil<'a> {
    anchor: &'a Subject<'a>,
    dome_from_view: DMat3,
    dome: Dome,
    /// From the nadir to the horizon of its lowest ground.
    core_rad: f64,
}

impl<'a> Veil<'a> {
    pub fn new(anchor: &'a Subject<'a>) -> Self {
        let dome = anchor.dome(0.0);
        let core_m = anchor.world.map_or(f64::MAX, |world| world.limits().core_m.x);
        let core_rad = (core_m / dome.eye_m).min(1.0).asin();
        Self { anchor, dome_from_view: dome.view_from_dome.inverse(), dome, core_rad }
    }

    fn eye_km(&self) -> f64 {
        self.dome.eye_m / 1000.0
    }

    /// In view axes.
    pub fn zenith(&self) -> DVec3 {
        self.dome.view_from_dome.z_axis
    }

    /// Whether the body's bulk lies in front of something.
    pub fn hides(&self, view_m: DVec3) -> bool {
        // An irregular body falls short of its sphere in places.
        let hidden_rad = self.dome.horizon_rad * if self.anchor.record.hull.is_some() { 0.5 } else { 1.0 };
        view_m.length() > self.dome.eye_m
            && (self.dome_from_view * view_m).angle_between(DVec3::NEG_Z) < hidden_rad
    }

    /// The same even over its lowlands, so that nothing there need be drawn.
    pub fn surely_hides(&self, view_m: DVec3) -> bool {
        self.hides(view_m) && (self.dome_from_view * view_m).angle_between(DVec3::NEG_Z) < self.core_rad
    }

    /// The share of a body's light that gets past the ground and through the air.
    pub fn passed(&self, subject: &Subject) -> f32 {
        match subject.is_anchor {
            true => 1.0,
            false if self.hides(subject.view_m) => 0.0,
            false => photometry::luminance(self.transmittance(subject.view_m)),
        }
    }

    /// Through the air alone; light that the ground stops is left to be drawn over.
    pub fn transmittance(&self, view_m: DVec3) -> Vec3 {
        let Some(tables) = self.anchor.air else { return Vec3::ONE };
        let direction = (self.dome_from_view * view_m).normalize();
        let miss_km = (self.eye_km() * direction.truncate().length()) as f32;
        if (self.eye_km() as f32) < tables.top_km {
            return tables.transmitted(self.eye_km() as f32, direction.z as f32).into();
        }
        if direction.z >= 0.0 || miss_km >= tables.top_km || view_m.length() < self.dome.eye_m {
            return Vec3::ONE;
        }
        // In to the lowest point, and out again.
        let half = tables.transmitted(miss_km.max(tables.bottom_km), 0.0);
        (half * half).into()
    }

    pub fn zenith_nit(&self) -> f32 {
        self.anchor.air.map_or(0.0, |tables| {
            let ray = tables.ray(Vec3A::Z * self.eye_km() as f32, Vec3A::Z).0;
            photometry::luminance(self.anchor.airlight(tables, &self.dome, ray).0)
        })
    }
}
