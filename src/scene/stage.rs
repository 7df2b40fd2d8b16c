//! What is kept from frame to frame: tiles, air tables and stars, all made off the main thread.

use glam::DVec3;
use terrain::{Eye, Landscape, Styling};

use super::{
    FrameScene, Framing, Lens, ShadowDetail, Wide,
    airs::Airs,
    belt::BeltStore,
    cascades,
    compose::{Composer, SHAPE_FROM_PX},
    eclipses,
    envelope::Fabrics,
    heavens,
    rush::Rush,
    ships::{self, Hangar},
    styling::styling,
    subject::Subject,
    warp::{self, Side},
    weather::Weathers,
};
use crate::{
    catalogue::{BodyId, Catalogue},
    sim::{Ground, Layer, Simulation, Sky, Viewpoint, smoothstep},
};

/// Each round of settling refines at least one level, or moves a standing camera less than the last.
const MOST_ROUNDS: usize = 200;
/// A body that looks smaller than this gives up its pictures.
const FORGOTTEN_PX: f64 = 0.2 * SHAPE_FROM_PX;
/// At this radius, a texel of a face's coarsest mip level is a pixel across.
const DISTANT_PX: f64 = 20.0;
const GLOBE_PX: f64 = 1.4;

/// How fine a scene should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    pub ground: terrain::Detail,
    /// How many times coarser than that it may be while it rushes up or away.
    pub coarsening: f64,
    /// Finding what hills hide takes a visit to each vertex, which pays only for a coarse mesh on a slow GPU.
    pub skips_hidden_ground: bool,
    pub shadows: ShadowDetail,
    /// The radius of the smallest rock that is drawn.
    pub rock_px: f32,
    /// The most that are drawn beyond the built-in ones.
    pub asteroids: usize,
    pub clouds: super::CloudDetail,
}

/// A stage serves one [`crate::render::Renderer`], which takes each tile's pixels from it.
pub struct Stage {
    catalogue: &'static Catalogue,
    landscape: Landscape,
    airs: Airs,
    weathers: Weathers,
    fabrics: Fabrics,
    belt: BeltStore,
    hangar: Hangar,
    heavens: heavens::Store,
    pub(super) warps: warp::Tables,
    rush: Rush,
    /// As of the last update.
    detail: Option<Detail>,
}

impl Stage {
    pub fn new(catalogue: &'static Catalogue) -> Self {
        let (airs, heavens) = (Airs::default(), heavens::Store::new());
        let worlds = catalogue.bodies().map(|(id, _)| catalogue.world(id).cloned()).collect();
        Self {
            catalogue,
            landscape: Landscape::new(worlds),
            airs,
            weathers: Weathers::default(),
            fabrics: Fabrics::default(),
            belt: BeltStore::default(),
            hangar: Hangar::default(),
            heavens,
            warps: warp::Tables::default(),
            rush: Rush::default(),
            detail: None,
        }
    }

    /// Chooses this frame's terrain, and sets workers to what is missing. It never waits.
    /// Call [`Simulation::keep_above`] afterwards, since the ground may have changed.
    pub fn update(&mut self, sim: &Simulation, framing: Framing, detail: Detail, elapsed_s: f32) {
        self.detail = Some(detail);
        self.belt.update(sim, detail.asteroids);
        self.hangar.ask_for(sim.ship().craft.into_iter().chain(sim.props.iter().map(|prop| &prop.craft)));
        let viewpoint = sim.viewpoint();
        let passing = self.in_passing(&viewpoint, detail, elapsed_s);
        self.landscape.begin_frame(elapsed_s);
        let wide = Wide::new(sim, framing.whole).map(|wide| wide.lens());
        let (lens, sky) =
            (wide.unwrap_or(Lens::new(framing, viewpoint.fov_y_rad)), viewpoint.sky(sim.catalogue()));
        let expected = Vec::from_iter(warp::planets(sim).chain(sim.destination().map(|end| end.anchor)));
        for (id, _) in sim.bodies() {
            self.catalogue.world(id).inspect(|world| self.landscape.open(id.index(), world));
            let subject = Subject::new(self.catalogue, &sky, id, id == viewpoint.anchor);
            let nearly_a_shape = subject.radius_sine() > 0.5 * SHAPE_FROM_PX * lens.pixel_rad;
            if subject.radius_sine() < FORGOTTEN_PX * lens.pixel_rad && !expected.contains(&id) {
                self.weathers.forget(id.index());
                self.fabrics.by_body.forget(id.index());
            }
            if nearly_a_shape
                && (id == viewpoint.anchor || lens.may_see(subject.view_m, 2.0 * subject.reach_m()))
            {
                self.airs.bake(self.catalogue, id);
                self.fabrics.request(id.index(), subject.record, subject.map_rows(&lens, 0.0));
                if subject.record.deck.is_none() {
                    let is_distant =
                        subject.radius_sine() < DISTANT_PX * lens.pixel_rad && !expected.contains(&id);
                    self.landscape
                        .restyle(id.index(), Styling { is_distant, ..styling(sim, id, detail.ground) });
                    self.landscape.look(id.index(), &eye(&subject, &lens, passing));
                    let mut patches = self.landscape.patches(id.index()).into_iter().flatten();
                    self.weathers.ask_for(&subject, sim, &lens, patches.any(|(_, tile)| tile.has_water));
                }
            }
        }
        for planet in warp::planets(sim) {
            self.airs.bake(self.catalogue, planet);
            self.fabrics.request(planet.index(), &self.catalogue[planet], u32::MAX);
        }
        if let Some(end) = sim.destination() {
            self.airs.bake(self.catalogue, end.anchor);
            let subject = Subject::new(self.catalogue, &end.sky(sim.catalogue()), end.anchor, true);
            self.fabrics.request(end.anchor.index(), subject.record, u32::MAX);
            // Two landscapes are not held at once.
            if subject.record.deck.is_none() && !sim.is_leaving_ground() {
                self.landscape.restyle(end.anchor.index(), styling(sim, end.anchor, detail.ground));
                self.landscape
                    .prefetch(end.anchor.index(), &eye(&subject, &Lens::new(framing, end.fov_y_rad), detail));
            }
        }
        self.landscape.end_frame();
    }

    /// The detail to draw now. Where a flight ends is still made ready in full.
    fn in_passing(&mut self, viewpoint: &Viewpoint, mut detail: Detail, elapsed_s: f32) -> Detail {
        let (body, eye_m) = (viewpoint.anchor, viewpoint.position_m);
        let (up, height_m) = self.catalogue[body].figure.locate(eye_m);
        let clearance_m = height_m - self.landscape.height_m(body.index(), up).unwrap_or(0.0);
        let rush = self.rush.follow(body, eye_m.length(), clearance_m, elapsed_s.into());
        detail.ground.texel_px *= detail.coarsening.powf(rush);
        detail.ground.error_px *= detail.coarsening.powf(rush);
        detail
    }

    /// Blocks until the view has all its detail. The result does not depend on the order of the work.
    pub fn settle(&mut self, sim: &mut Simulation, framing: Framing, detail: Detail) {
        self.settle_while(sim, framing, detail, &|| true);
    }

    pub fn settle_while(
        &mut self,
        sim: &mut Simulation,
        framing: Framing,
        detail: Detail,
        goes_on: &dyn Fn() -> bool,
    ) {
        for _ in (0..MOST_ROUNDS).take_while(|_| goes_on()) {
            let before_m = sim.viewpoint().position_m;
            self.update(sim, framing, detail, f32::INFINITY);
            sim.keep_above(self);
            if self.landscape.is_complete() {
                // Only exposure tells what the heavens need.
                self.scene(sim, framing);
            }
            if self.is_settled() && sim.viewpoint().position_m.distance(before_m) < 1e-4 {
                break;
            }
            self.heavens.wait();
            self.airs.wait();
            self.weathers.wait();
            self.fabrics.by_body.wait();
            self.belt.wait();
            self.hangar.wait();
            self.landscape.wait();
        }
    }

    /// Whether the last update found everything that it needed.
    pub fn is_settled(&self) -> bool {
        self.landscape.is_complete()
            && self.heavens.is_complete()
            && self.airs.are_ready()
            && self.weathers.are_ready()
            && self.fabrics.by_body.are_ready()
            && self.belt.is_ready()
            && self.hangar.is_ready()
    }

    pub fn tile_count(&self) -> usize {
        self.landscape.tile_count()
    }

    pub fn scene(&self, sim: &Simulation, framing: Framing) -> FrameScene {
        self.heavens.begin_frame();
        let mut scene = match Wide::new(sim, framing.whole) {
            Some(wide) => wide.scene(self, sim),
            None => self.flat_scene(sim, Lens::new(framing, sim.viewpoint().fov_y_rad)),
        };
        if sim.bold {
            super::bold::embolden(&mut scene);
        }
        let grain_seed = (sim.clock().epoch.phase_rad(1e4) * 1e4) as u16;
        let guides = super::GuideDraw::new(sim, self, &scene.lens);
        FrameScene { photography: sim.photography, grain_seed, guides, ..scene }
    }

    pub(super) fn flat_scene(&self, sim: &Simulation, lens: Lens) -> FrameScene {
        let viewpoint = sim.viewpoint();
        match &Side::all(sim, &self.warps, &lens, self.detail)[..] {
            [] => self.composer(sim, &viewpoint, lens).compose(),
            sides => self.warped_scene(sim, lens, sides),
        }
    }

    pub(super) fn composer<'a>(
        &'a self,
        sim: &'a Simulation,
        viewpoint: &Viewpoint,
        lens: Lens,
    ) -> Composer<'a> {
        let sky = viewpoint.sky(sim.catalogue());
        Composer {
            sim,
            lens,
            bending: None,
            subjects: self.subjects(sim, viewpoint, &sky, sim.layers.shows(Layer::Atmosphere)),
            sky,
            landscape: &self.landscape,
            belt: &self.belt,
            weathers: &self.weathers,
            hangar: &self.hangar,
            detail: self.detail.map(|detail| ships::sharpen_shadows(detail, sim)),
            heavens: &self.heavens,
        }
    }

    /// Furthest first.
    fn subjects(
        &self,
        sim: &Simulation,
        viewpoint: &Viewpoint,
        sky: &Sky,
        with_air: bool,
    ) -> Vec<Subject<'_>> {
        let subject = |(id, _): (BodyId, _)| Subject {
            air: self.airs.get(id.index()).filter(|_| with_air),
            rings: if sim.layers.shows(Layer::Rings) { &self.catalogue[id].rings } else { &[] },
            lamplight_nit: sim.light_pollution.lamplight_nit(),
            fabric: self.fabrics.by_body.get(id.index()),
            ..Subject::new(self.catalogue, sky, id, id == viewpoint.anchor)
        };
        let mut subjects: Vec<_> = sim.bodies().map(subject).collect();
        if sim.sun_has_collapsed() {
            warp::put_out_the_sun(&mut subjects);
        } else {
            eclipses::cast(&mut subjects, sky);
        }
        for index in 0..subjects.len() {
            if self.landscape.eye_m(subjects[index].id.index()).is_some() || subjects[index].fabric.is_some()
            {
                subjects[index].shine = subjects[index].brightest_shine(&subjects);
            }
        }
        subjects.iter_mut().for_each(super::diagram::fill_in);
        // The length of a tangent orders spheres by which hides which, whatever their sizes.
        let tangent = |subject: &Subject| {
            (subject.view_m.length_squared() - subject.record.girth_m().powi(2)) * subject.enlarged.powi(2)
        };
        subjects.sort_by(|a, b| tangent(b).total_cmp(&tangent(a)));
        subjects
    }
}

fn eye(subject: &Subject, lens: &Lens, detail: Detail) -> Eye {
    let sides = subject.sides(lens);
    // A whole globe takes few tiles, so every tier can afford to draw it sharp and round.
    let whole = smoothstep(0.92, 0.7, subject.radius_sine());
    let tighten = |px: f64| px + (px.min(GLOBE_PX) - px) * whole;
    let ground = terrain::Detail {
        texel_px: tighten(detail.ground.texel_px),
        error_px: tighten(detail.ground.error_px),
        ..detail.ground
    };
    let to_sun = (cascades::strength(subject) > 0.0).then_some(subject.to_sun);
    Eye { position_m: subject.eye_m(), sides, to_sun, pixel_rad: lens.pixel_rad, detail: ground }
}

impl Ground for Stage {
    /// Before any tile of the body has come, the maps' height stands in.
    fn height_m(&self, body: BodyId, direction: DVec3) -> f64 {
        let measured = || self.catalogue.height_m(body, direction);
        self.landscape.height_m(body.index(), direction).unwrap_or_else(measured)
    }

    fn finest_height_m(&self, body: BodyId, direction: DVec3) -> f64 {
        self.catalogue
            .world(body)
            .map_or(0.0, |world| self.landscape.finest_height_m(body.index(), world, direction))
    }
}
