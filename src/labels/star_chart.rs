//! Where stars, constellations and deep-sky objects fall in the window, for labels, clicks and cards.

use egui::{Pos2, Rect};
use glam::DVec3;
use ui::LabelStyle;

use super::{
    bodies::LEAST_APART,
    marks::{self, Mark},
};
use crate::{
    catalogue::{
        BodyId,
        beyond::{Entry, PARSEC_M, constellations, deep_sky, star_names, stars},
    },
    optics::photometry::starlight_lux,
    sim::{DEFAULT_FOV_DEG, Layer, Simulation, Sky},
};

/// At the default field of view: the faintest star that is named, and that can be clicked.
const NAMED_MAGNITUDE: f32 = 1.7;
const PICKED_MAGNITUDE: f32 = 6.0;
/// A deep-sky object is named once its radius is this many points, or the first if it is famous.
const NAMED_RADII: (f32, f32) = (9.0, 30.0);
const MOST_LABELS: usize = 30;
/// In points.
const PICK_REACH: f32 = 12.0;
/// Further from the Sun, the catalogue's stars have faded and the constellations are gone.
const SURVEYED_PC: f64 = 1500.0;

pub struct StarChart<'a> {
    sim: &'a Simulation,
    sky: Sky<'a>,
    window: Rect,
    /// The bodies that hide what is behind them.
    discs: Vec<Mark>,
    eye_pc: DVec3,
    years: f64,
    /// How much fainter than usual the field of view reaches.
    reach_magnitudes: f32,
    /// The sky is dark, and its light comes straight.
    is_clear: bool,
}

struct Spot {
    entry: Entry,
    centre: Pos2,
    radius: f32,
}

impl<'a> StarChart<'a> {
    pub fn new(sim: &'a Simulation, window: Rect, marks: &[Mark]) -> Self {
        let viewpoint = sim.viewpoint();
        let sky = viewpoint.sky(sim.catalogue());
        let air =
            sim.catalogue()[viewpoint.anchor].air.as_ref().filter(|_| sim.layers.shows(Layer::Atmosphere));
        let in_air = air.is_some_and(|air| sim.clearance_m() < air.top_m / 3.0);
        Self {
            sim,
            sky,
            window,
            discs: marks
                .iter()
                .filter(|mark| mark.radius > 1.0 && mark.body != viewpoint.anchor)
                .copied()
                .collect(),
            eye_pc: sky.barycentric_m / PARSEC_M,
            years: viewpoint.epoch.julian_year() - 2000.0,
            reach_magnitudes: 4.0 * (DEFAULT_FOV_DEG / viewpoint.fov_y_rad.to_degrees()).log10() as f32,
            is_clear: (!in_air
                || sim.sun_has_collapsed()
                || sim.day().is_none_or(|day| day.sun().altitude_rad < -0.1))
                && !sim.is_close_to_warp(),
        }
    }

    /// None if that direction is out of the window or hidden.
    fn place(&self, toward: DVec3) -> Option<Pos2> {
        let view = self.sky.far_in_view(toward.normalize());
        let at = marks::project(view, marks::focal_points(self.sim, self.window), self.window)?;
        let is_clear = || {
            let ray = self.sim.viewpoint().body_from_view * view;
            marks::ground_hit_m(self.sim, ray).is_none()
                && !marks::meets_deck(self.sim, ray)
                && self.discs.iter().all(|disc| disc.centre.distance(at) > disc.radius)
        };
        (self.window.contains(at) && is_clear()).then_some(at)
    }

    fn shows(&self, layer: Layer) -> bool {
        self.is_clear && self.sim.layers.shows(Layer::Stars) && self.sim.layers.shows(layer)
    }

    /// Brightest first, each with its magnitude.
    fn stars(&self, usual_faintest: f32) -> Vec<(Spot, f32)> {
        let faintest = usual_faintest + self.reach_magnitudes;
        if !self.shows(Layer::Stars) || self.eye_pc.length() > SURVEYED_PC {
            return Vec::new();
        }
        let spot = |(index, star, _): (usize, &stars::Star, _)| {
            let offset = star.offset(self.eye_pc, self.years);
            let spot = Spot { entry: Entry::Star(index), centre: self.place(offset)?, radius: 1.0 };
            Some((spot, star.magnitude_at(offset)))
        };
        let mut spots: Vec<_> =
            stars::brighter_than(starlight_lux(faintest), self.eye_pc, self.years).filter_map(spot).collect();
        spots.sort_by(|a, b| a.1.total_cmp(&b.1));
        spots
    }

    /// Beside a sunlit world, the sky is too faint to show.
    fn is_exposed_for(&self) -> bool {
        let radius_m = self.sim.catalogue()[self.sim.viewpoint().anchor].figure.equatorial_m;
        self.sim.day().is_some() || self.sim.clearance_m() > 1e3 * radius_m
    }

    /// Those with a radius of at least this many points, if famous and if not.
    fn objects(&self, least_radii: (f32, f32)) -> impl Iterator<Item = (Spot, &'static deep_sky::Object)> {
        let listed =
            if self.shows(Layer::DeepSky) && self.is_exposed_for() { deep_sky::loaded() } else { &[] };
        let focal = marks::focal_points(self.sim, self.window);
        listed.iter().enumerate().filter_map(move |(index, object)| {
            let offset_pc = object.position_pc - self.eye_pc;
            let radius = (focal * object.radius_pc / offset_pc.length()) as f32;
            let least = || if object.is_famous() { least_radii.0 } else { least_radii.1 };
            (radius > least_radii.0 && radius > least() && radius < self.window.height()).then(|| {
                Some((Spot { entry: Entry::Object(index), centre: self.place(offset_pc)?, radius }, object))
            })?
        })
    }

    pub fn labels(&self) -> Vec<ui::Label> {
        // These have labels as bodies.
        let met: Vec<_> = self.sim.bodies().filter_map(|(_, body)| Some(body.afar?.entry)).collect();
        let mut named: Vec<(Spot, String, LabelStyle)> = Vec::new();
        // A diagram's stars are too faint to want names.
        let are_seen = self.sim.diagram() < 0.5 && (self.is_exposed_for() || self.shows(Layer::StarBoost));
        if self.sim.layers.shows(Layer::Labels) && are_seen {
            let star = |(spot, _): (Spot, f32)| {
                let Entry::Star(index) = spot.entry else { return None };
                Some((spot, ui::text::name(&star_names::label(stars::all()[index].hip)?), LabelStyle::Faint))
            };
            for own in self.stars(NAMED_MAGNITUDE).into_iter().filter_map(star).take(MOST_LABELS) {
                // Of a close pair, the brighter is named.
                if named.iter().all(|(other, ..)| other.centre.distance(own.0.centre) > LEAST_APART) {
                    named.push(own);
                }
            }
            // With the naked eye's field, only the showpieces are named.
            let is_shown = |(spot, object): &(Spot, &deep_sky::Object)| {
                self.reach_magnitudes > 1.0
                    || spot.radius > NAMED_RADII.1
                    || object.messier_number().is_some()
            };
            let objects = self.objects(NAMED_RADII).filter(is_shown).take(MOST_LABELS);
            named.extend(objects.map(|(spot, object)| {
                (spot, ui::text::name(object.name().trim_start_matches("the ")), LabelStyle::Faint)
            }));
        }
        let is_charted =
            [Layer::Constellations, Layer::Boundaries].into_iter().any(|layer| self.sim.layers.shows(layer));
        if is_charted && self.eye_pc.length() < 0.1 * SURVEYED_PC {
            for (index, (own, outline)) in
                constellations::all().iter().zip(constellations::outlines()).enumerate()
            {
                let centre = self.place(outline.middle(self.eye_pc, self.years));
                let spot =
                    centre.map(|centre| Spot { entry: Entry::Constellation(index), centre, radius: 0.0 });
                named.extend(
                    spot.map(|spot| (spot, ui::text::name(&own.name).to_uppercase(), LabelStyle::Region)),
                );
            }
        }
        let label = |(Spot { centre, radius, .. }, text, style)| ui::Label {
            radius,
            ..ui::Label::new(text, centre, style, self.window)
        };
        named.into_iter().filter(|(spot, ..)| !met.contains(&spot.entry)).map(label).collect()
    }

    /// A star near the click, the brighter the further off; or else the smallest object under it.
    pub fn pick(&self, at: Pos2) -> Option<BodyId> {
        let stars = self.stars(PICKED_MAGNITUDE).into_iter().map(|(spot, magnitude)| {
            (spot.centre.distance(at), 2.0 * (magnitude - self.reach_magnitudes).max(-2.0), spot.entry)
        });
        let objects = self.objects((1.5, 4.0)).map(|(spot, _)| {
            let miss = spot.centre.distance(at) * PICK_REACH / spot.radius.max(PICK_REACH);
            (miss, 8.0 + spot.radius.ln(), spot.entry)
        });
        let near = stars.chain(objects).filter(|(miss, ..)| *miss < PICK_REACH);
        near.min_by(|a, b| (a.0 + a.1).total_cmp(&(b.0 + b.1)))
            .map(|(.., entry)| entry.id(self.sim.catalogue()))
    }

    /// What is invented, and whose photographs are on show, apart from what the anchor's own record says.
    pub fn notes(&self) -> Vec<String> {
        let anchor = self.sim.catalogue()[self.sim.viewpoint().anchor].afar.map(|afar| afar.entry);
        let credit = |(spot, object): (Spot, &deep_sky::Object)| {
            let photograph = &deep_sky::pictures()[usize::from(object.photograph?)];
            (Some(spot.entry) != anchor).then(|| {
                ui::tr!(
                    "notice-photograph",
                    object = ui::text::name(object.name()),
                    credit = photograph.credit.to_string()
                )
            })
        };
        let is_modelled = self.eye_pc.length() > 15.0 && anchor != Some(Entry::MilkyWay);
        let modelled = is_modelled.then(|| ui::tr!("notice-galaxy"));
        modelled.into_iter().chain(self.objects((40.0, 40.0)).filter_map(credit).take(2)).collect()
    }
}
