//! Exposes one view, and lists what is in it from far to near.

use glam::{DVec3, Vec3};
use terrain::{Landscape, Patch, Skyline, Tile};

use super::{
    BodyDraw, Cascades, Detail, Envelope, Exposure, FrameScene, Landing, Lens, Point, Retouch, Shape,
    TileDraw, cascades,
    comets::Comets,
    diagram::Diagram,
    envelope::{self, ring_light},
    heavens::{self, Heavens},
    meter, rocks,
    ships::{Fleet, Hangar},
    subject::{Subject, Veil},
    sun,
    thicket::part_hidden,
    weather::{Outlook, Weathers},
};
use crate::{
    optics::{
        exposure::automatic_from,
        photometry::{luminance, starlight_lux},
    },
    sim::{Layer, Simulation, Sky, Viewpoint, smoothstep},
};

/// A body turns from a point into a shape between this radius and twice it.
pub(super) const SHAPE_FROM_PX: f64 = 1.2;
pub(super) const NEAREST_M: f64 = 0.02;

pub(super) struct Composer<'a> {
    pub sim: &'a Simulation,
    pub lens: Lens,
    pub sky: Sky<'a>,
    /// Furthest first.
    pub subjects: Vec<Subject<'a>>,
    pub landscape: &'a Landscape,
    pub belt: &'a super::belt::BeltStore,
    pub weathers: &'a Weathers,
    pub hangar: &'a Hangar,
    pub detail: Option<Detail>,
    pub heavens: &'a heavens::Store,
    pub bending: Option<&'a super::Bending>,
}

impl Composer<'_> {
    pub fn compose(&self) -> FrameScene {
        let anchor = self.subjects.iter().find(|subject| subject.is_anchor).expect("every body is a subject");
        let veil = Veil::new(anchor);

        let comets = Comets::new(self.sim, &self.sky, &self.lens, &self.subjects, &veil);
        let heavens = Heavens::new(self, &veil, anchor.radius_sine());
        let fleet = Fleet::new(self);
        let exposure = self.lens.held.unwrap_or_else(|| self.meter(anchor, &veil, &comets, &heavens, &fleet));
        let Exposure { per_nit: exposure_per_nit, points_per_nit: point_exposure, ground_gain, .. } =
            exposure;
        let (diagram, stops) = (Diagram(self.sim.diagram() as f32), self.sim.exposure_ev.exp2() as f32);
        let sun = self.subjects.iter().find(|subject| subject.is_sun).expect("every body is a subject");
        let sky_nit = veil.zenith_nit();
        let (backdrop, points) = heavens.draw(point_exposure);

        let mut scene = FrameScene {
            exposure,
            belt: self.belt.draw(self.sim, &self.sky, &self.lens),
            strokes: [heavens.strokes(), super::orbits::strokes(self.sim, &self.sky, &self.lens)].concat(),
            comets: comets.draw(&self.lens, exposure.comets_per_nit, sky_nit),
            heavens: backdrop,
            points,
            ..FrameScene::empty(self.lens)
        };
        for subject in &self.subjects {
            let margin_m = 8.0 * self.lens.pixel_rad * subject.view_m.length();
            if !self.lens.may_see(subject.view_m, subject.reach_m() + margin_m) {
                continue;
            }
            let [exposure_per_nit, point_exposure] = [exposure_per_nit, point_exposure]
                .map(|exposure| diagram.exposure(subject, &self.lens, exposure / stops) * stops);
            let tint = |view_m| if subject.is_anchor { Vec3::ONE } else { veil.transmittance(view_m) };
            let mut shaped =
                smoothstep(1.0, 2.0, subject.radius_sine() / self.lens.pixel_rad / SHAPE_FROM_PX) as f32;
            let shape = match subject.shines() {
                true => Some(Shape::Sun(Box::new(self.sun(
                    subject,
                    |view_m| tint(view_m) * exposure_per_nit,
                    shaped,
                )))),
                _ if shaped == 0.0 => None,
                false => self
                    .body(
                        subject,
                        &veil,
                        tint(subject.view_m) * exposure_per_nit * shaped,
                        if subject.is_anchor { ground_gain } else { 1.0 },
                        point_exposure / exposure_per_nit,
                    )
                    .map(|body| Shape::Body(Box::new(body))),
            };
            match shape {
                Some(shape) => scene.shapes.push((scene.points.len(), shape)),
                None => shaped = 0.0,
            }
            if shaped < 1.0 && subject.radius_sine() < 8.0 * self.lens.pixel_rad {
                // The boost lifts a planet to the brightest stars' level and no further.
                let lux = subject.illuminance_lux(DVec3::ZERO);
                let ceiling = starlight_lux(-3.5) / luminance(lux).max(1e-30);
                let most = sun::most_flux(&self.lens) * self.lens.pixel_rad.powi(2) as f32
                    / luminance(lux).max(1e-30);
                let exposure = exposure_per_nit.max(point_exposure * ceiling.min(1.0)).min(most);
                scene.points.extend(Point::new(
                    &self.lens,
                    subject.view_m,
                    lux * tint(subject.view_m) * exposure * (1.0 - shaped),
                ));
            }
        }
        self.add_glare(&mut scene, sun, &veil);
        scene.near_m = self.near_m(&scene);
        fleet.add_to(&mut scene, stops);
        scene
    }

    fn meter(
        &self,
        anchor: &Subject,
        veil: &Veil,
        comets: &Comets,
        heavens: &Heavens,
        fleet: &Fleet,
    ) -> Exposure {
        let (lens, grounded) = (&self.lens, smoothstep(0.9, 0.99, anchor.radius_sine()));
        let sun_sine = anchor.to_sun.dot(anchor.eye_m().normalize());
        let by_day = grounded * smoothstep(0.0, 0.05, sun_sine) * f64::from(anchor.record.air.is_none());
        let (mut readings, mut ground_gain, mut retouch) = (Vec::new(), 1.0, Retouch::default());
        let mut others_nit = 0.0;
        // A whole diagram sets its own exposure.
        for subject in self.subjects.iter().filter(|subject| subject.is_anchor || self.sim.diagram() < 1.0) {
            let metered = meter::meter(subject, lens, veil, grounded, self.sim.clearance_m());
            readings.extend(metered.readings);
            if subject.is_anchor {
                (ground_gain, retouch) = (metered.ground_gain, metered.retouch);
            } else if !subject.shines() {
                others_nit += metered.retouch.mean;
                readings.extend((by_day > 0.0).then(|| meter::in_a_black_day(subject, lens, veil, by_day)));
            }
        }
        readings.extend(self.subjects.iter().flat_map(|subject| envelope::readings(subject, lens, veil)));
        readings
            .extend(super::aurora::Aurora::new(anchor, self.sim.layers).map(|aurora| aurora.reading(lens)));
        let of_comets = comets.readings(lens, veil);
        readings.extend(&of_comets);
        readings.extend(fleet.readings(self, grounded));
        let stars = self.subjects.iter().filter(|subject| subject.shines());
        readings.extend(stars.flat_map(|star| sun::in_sight::readings(star, lens, veil)));
        let (diagram, stops) = (Diagram(self.sim.diagram() as f32), self.sim.exposure_ev.exp2() as f32);
        let per_nit = diagram.sky_exposure(heavens.exposure_per_nit(&readings)) * stops;
        let points_per_nit = per_nit.max(diagram.sky_exposure(heavens.boosted_per_nit()) * stops);
        let comets_per_nit = per_nit.max(automatic_from(points_per_nit / stops, &of_comets) * stops);
        let retouch = meter::exposed(retouch, anchor, others_nit, per_nit, stops);
        Exposure { per_nit, points_per_nit, comets_per_nit, ground_gain, retouch }
    }

    fn skyline(&self, subject: &Subject) -> Option<Skyline> {
        let is_worthwhile =
            self.detail?.skips_hidden_ground && subject.is_anchor && subject.radius_sine() > 0.99;
        let corners = self.lens.corners().map(|corner| subject.view_from_body.transpose() * corner);
        is_worthwhile.then(|| Skyline::new(subject.eye_m(), corners, self.lens.pixel_rad))?
    }

    /// The faces of a wide picture share one choice of tiles, and each sees only some of them.
    fn is_in_view(&self, tile: &Tile, subject: &Subject) -> bool {
        let is_seen = |bounds: &terrain::Bounds| {
            let view_m = subject.view_m + subject.view_from_body * bounds.centre_m;
            self.lens.may_see(view_m, 1.1 * bounds.half_m.length())
        };
        self.lens.held.is_none() || tile.shape.outline.quadrants.iter().any(is_seen)
    }

    fn body(
        &self,
        subject: &Subject,
        veil: &Veil,
        exposure_per_nit: Vec3,
        ground_gain: f32,
        star_boost: f32,
    ) -> Option<BodyDraw> {
        let key = subject.id.index();
        let above_clouds_m = subject.record.deck.as_ref().and(subject.fabric).map(|_| subject.eye_m());
        let (chosen_from_m, detail) = (above_clouds_m.or(self.landscape.eye_m(key))?, self.detail?);
        // Until a thick air's tables have come, the ground that it hides must not flash up. A giant would only cost a pipeline.
        let is_thick = subject.record.air.as_ref().is_some_and(|air| air.haze.deck.is_some());
        let needs_air = is_thick || subject.record.deck.is_some() && subject.record.air.is_some();
        if needs_air && subject.air.is_none() && self.sim.layers.shows(Layer::Atmosphere) {
            return None;
        }
        let patches = || self.landscape.patches(key).filter(|_| !subject.is_shrouded()).into_iter().flatten();
        let view_from_body = subject.flattening(&self.sky) * subject.view_from_body;
        let bare: Vec<_> = patches().map(|(patch, tile)| (patch, tile.as_ref())).collect();
        let mut skyline = self.skyline(subject);
        let unseen = match &mut skyline {
            Some(skyline) => skyline.add_ground(&bare, subject.record.figure, chosen_from_m),
            None => {
                bare.iter().map(|(_, tile)| if self.is_in_view(tile, subject) { 0 } else { 0b1111 }).collect()
            }
        };
        let drawn = patches().zip(unseen);
        let drawn = drawn.filter(|((patch, _), _)| patch.quadrants | patch.casting != 0);
        let tiles = drawn.map(|((patch, tile), unseen)| TileDraw {
            tile: tile.clone(),
            patch: Patch {
                quadrants: patch.quadrants & !unseen,
                casting: patch.casting | patch.quadrants & unseen,
                ..*patch
            },
            // Subtract in f64, and narrow last.
            view_m: (subject.view_m + view_from_body * tile.shape.centre_m).as_vec3(),
            from_eye_m: (tile.shape.centre_m - chosen_from_m).as_vec3(),
        });
        let tiles: Vec<_> = tiles.collect();
        let seen = || tiles.iter().filter(|draw| draw.patch.quadrants != 0);
        let distance_m = |draw: &TileDraw| draw.patch.distance_m;
        let is_overcast = is_thick && subject.air.is_some();
        let span_m = seen()
            .next()
            .map(distance_m)
            .zip(seen().next_back().map(distance_m))
            .filter(|_| !is_overcast && cascades::strength(subject) > 0.0);
        let patches = bare.iter().copied();
        let plants = super::plants::pick(patches.clone(), subject, chosen_from_m, &self.lens, detail.rock_px);
        let (plants, hidden_plants) = match &skyline {
            Some(skyline) if !plants.is_empty() => {
                part_hidden(plants, skyline, chosen_from_m, subject, &self.lens)
            }
            _ => (plants, Vec::new()),
        };
        let sun_radius_m = self.sim.catalogue()[self.sim.catalogue().sun()].figure.equatorial_m;
        let outlook = Outlook {
            sim: self.sim,
            lens: self.lens,
            detail: detail.clouds,
            subjects: &self.subjects,
            lights_per_nit: exposure_per_nit * star_boost,
            nearest_water_m: seen().find(|draw| draw.tile.has_water).map(distance_m),
        };
        let ends_close = |end: Viewpoint| {
            end.anchor == subject.id && end.position_m.length() < 2.0 * subject.record.figure.equatorial_m
        };
        // While the world is small, frames have time to spare for getting ready.
        let is_descending = subject.radius_sine() > 0.02 && self.sim.destination().is_some_and(ends_close);
        Some(BodyDraw {
            weather: self.weathers.draw(subject, &outlook),
            key,
            view_from_body: view_from_body.as_mat3(),
            to_sun: subject.to_sun.as_vec3(),
            sunlight: subject.sunlight_lux() * ring_light::landscape_share(subject) * exposure_per_nit,
            shine: subject.moonlight_lux().0 * exposure_per_nit,
            to_shine: subject.shine.1,
            ground_gain,
            sun_radius_sine: (sun_radius_m / subject.sun_distance_m) as f32,
            regolith: subject.record.regolith,
            is_irregular: subject.record.hull.is_some(),
            stretch: subject.stretch() as f32,
            air: self.air(subject, veil, exposure_per_nit.y),
            eclipse: subject.eclipse,
            eye_m: chosen_from_m,
            eye_shift_m: (chosen_from_m - subject.eye_m()).as_vec3(),
            shadows: span_m
                .map(|span_m| Cascades::fit(subject, chosen_from_m, &self.lens, detail.shadows, span_m)),
            sky_px: skyline
                .map(|skyline| self.lens.crop_px(subject.view_from_body, |rays| !skyline.covers(rays))),
            plants,
            hidden_plants,
            rocks: rocks::pick(patches, subject, chosen_from_m, &self.lens, detail.rock_px),
            tiles,
            landing: subject
                .world
                .filter(|_| is_descending)
                .map(|world| Landing { has_plants: world.has_seasons() }),
            envelope: Envelope::new(subject, self.sim, &self.lens, detail, exposure_per_nit.y),
        })
    }

    /// Reversed-Z needs no more than a fixed plane, but OpenGL's depth is coarser and gains from this.
    fn near_m(&self, scene: &FrameScene) -> f32 {
        // The camera may have followed the ground up or down since its tiles were chosen.
        let nearest_m = scene.bodies().filter_map(|body| {
            Some(body.tiles.first()?.patch.distance_m - f64::from(body.eye_shift_m.length()))
        });
        let nearest_m =
            nearest_m.chain(scene.bodies().filter(|body| body.envelope.boulders.is_some()).map(|_| 0.0));
        (0.3 * nearest_m.fold(1e12, f64::min) * self.lens.corner_rad().cos()).max(NEAREST_M) as f32
    }
}
