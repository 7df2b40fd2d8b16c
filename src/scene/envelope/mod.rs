//! What a body has besides ground and air: a giant's cloud deck, rings and plumes.

mod boulders;
mod cloud_maps;
mod deck;
mod plumes;
mod polygon;
pub(super) mod ring_light;
mod sheet;

use std::sync::{Arc, Weak};

use astro::Epoch;
pub use boulders::{BOULDER_MESHES, Boulder, BoulderDraw};
use cloud_maps::{CloudMaps, Eddies};
pub use deck::DeckDraw;
use glam::{DMat3, DVec2, Vec4};
pub use plumes::PlumeDraw;
pub use sheet::SheetDraw;

use super::{
    Detail, Lens,
    background::ByBody,
    subject::{Subject, Veil},
};
use crate::{
    catalogue::BodyRecord,
    optics::{RingTable, exposure::Reading},
    sim::Simulation,
};

/// The pictures and tables of one body's envelope.
pub struct Fabric {
    pub clouds: Option<CloudMaps>,
    pub rings: Vec<RingTable>,
}

/// Each body's fabric, made on a worker when the body first grows into a shape.
#[derive(Default)]
pub(super) struct Fabrics {
    pub by_body: ByBody<Fabric>,
    /// Every giant has the same.
    eddies: Weak<Eddies>,
}

impl Fabrics {
    /// Its map of clouds will have at least this many rows, or all that it can.
    pub fn request(&mut self, key: usize, record: &'static BodyRecord, rows: u32) {
        if record.deck.is_some() || !record.rings.is_empty() {
            let eddies = self.eddies.upgrade().unwrap_or_default();
            self.eddies = Arc::downgrade(&eddies);
            let weave = move || Fabric {
                clouds: record.deck.as_ref().map(|deck| CloudMaps::paint(deck, rows, eddies)),
                rings: record.rings.iter().map(RingTable::bake).collect(),
            };
            self.by_body.refine(key, if record.deck.is_some() { rows } else { 0 }, weave);
        }
    }
}

pub struct Envelope {
    pub fabric: Option<Arc<Fabric>>,
    pub deck: Option<DeckDraw>,
    pub sheets: Vec<SheetDraw>,
    pub boulders: Option<BoulderDraw>,
    pub plumes: Vec<PlumeDraw>,
    /// The eye is so near the ground that hills and sky go in front of the rest.
    pub is_beyond_ground: bool,
}

/// How a body's rings and plumes bear on the exposure.
pub(super) fn readings(subject: &Subject, lens: &Lens, veil: &Veil) -> Vec<Reading> {
    let mut readings = ring_light::readings(subject, lens, veil);
    readings.extend(subject.record.plumes.iter().map(|plume| plumes::reading(subject, plume, lens)));
    readings
}

/// What every part of an envelope is worked out from.
struct Setting<'a> {
    subject: &'a Subject<'a>,
    lens: &'a Lens,
    /// When the light left.
    epoch: Epoch,
    spin_rad_s: f64,
    exposure_per_nit: f32,
    boulder_lanes: f64,
}

impl Envelope {
    /// Whether it draws the limb's air itself.
    pub fn has_rim(&self) -> bool {
        self.deck.as_ref().is_some_and(|deck| deck.rim_rad.is_some())
    }

    pub(super) fn new(
        subject: &Subject,
        sim: &Simulation,
        lens: &Lens,
        detail: Detail,
        exposure_per_nit: f32,
    ) -> Self {
        let setting = Setting {
            subject,
            lens,
            epoch: subject.sight.emitted,
            spin_rad_s: sim.catalogue().ephemeris.spin_rad_s(subject.record.motion),
            exposure_per_nit,
            boulder_lanes: 200.0 / f64::from(detail.rock_px).powf(1.15),
        };
        let sheets = subject
            .rings
            .iter()
            .zip(subject.fabric.map_or(&[][..], |fabric| &fabric.rings))
            .enumerate()
            .rev();
        Self {
            fabric: subject.fabric.cloned(),
            deck: subject.fabric.and_then(|fabric| DeckDraw::new(&setting, fabric)),
            sheets: sheets
                .filter_map(|(index, (ring, table))| SheetDraw::new(&setting, index, ring, table))
                .collect(),
            boulders: subject.rings.first().and_then(|ring| BoulderDraw::new(&setting, ring)),
            plumes: subject
                .record
                .plumes
                .iter()
                .filter_map(|plume| PlumeDraw::new(&setting, plume))
                .collect(),
            is_beyond_ground: subject.record.is_solid() && subject.radius_sine() > 0.95,
        }
    }
}

/// Things that shear are born, live and fade in two overlapping generations, so that no date smears them.
struct Generations {
    /// From -0.5 at birth to 0.5 at death.
    ages: DVec2,
    /// Which generation each is.
    numbers: [u32; 2],
}

impl Generations {
    fn at(epoch: Epoch, life_s: f64) -> Self {
        const COUNTED: f64 = 4096.0;
        let lives = epoch.phase_rad(astro::DAY_S / (COUNTED * life_s)) / std::f64::consts::TAU * COUNTED;
        let lives = DVec2::new(lives, lives + 0.5).rem_euclid(DVec2::splat(COUNTED));
        Self { ages: lives.fract() - 0.5, numbers: [2 * lives.x as u32, 2 * lives.y as u32 + 1] }
    }
}

/// As WGSL lays out a `mat3x3f`.
pub(super) fn columns(matrix: DMat3) -> [Vec4; 3] {
    [0, 1, 2].map(|column| matrix.col(column).extend(0.0).as_vec4())
}
