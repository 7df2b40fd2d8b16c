//! Everything that one frame draws. Positions are relative to the camera, and light is already exposed.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat3, UVec2, Vec3};
use terrain::{Patch, Tile};

use super::{AuroraColumn, Cascades, Dome, Envelope, Glare, Lens, RockDraw, StarDraw};
use crate::optics::{AirTables, eclipse::Eclipse};

pub struct FrameScene {
    pub lens: Lens,
    pub near_m: f32,
    pub exposure: super::Exposure,
    pub photography: crate::optics::Photography,
    pub grain_seed: u16,
    /// What this moment counts for in a long exposure, against those drawn before it.
    pub share_of_exposure: f32,
    /// Another frame follows at once, so this one may make do with shadow maps from the last few.
    pub is_fleeting: bool,
    /// A dome or a panorama is stitched from these, and has only its glare of its own.
    pub faces: Vec<super::Face>,
    pub belt: Option<super::BeltDraw>,
    pub strokes: Vec<super::Stroke>,
    pub guides: super::GuideDraw,
    pub comets: super::CometDraw,
    pub heavens: super::HeavensDraw,
    pub warps: super::WarpDraw,
    /// Furthest first.
    pub points: Vec<Point>,
    /// Furthest first, each with the number of points that lie beyond it.
    pub shapes: Vec<(usize, Shape)>,
    /// Largest in the picture first.
    pub ships: Vec<super::ShipDraw>,
    pub glare: Option<Glare>,
    /// The colour of empty space. Tests use it to find gaps in the ground.
    pub backdrop: Vec3,
}

impl FrameScene {
    pub(super) fn empty(lens: Lens) -> Self {
        Self {
            lens,
            near_m: 1.0,
            exposure: super::Exposure {
                per_nit: 1.0,
                points_per_nit: 1.0,
                comets_per_nit: 1.0,
                ground_gain: 1.0,
                retouch: Default::default(),
            },
            photography: Default::default(),
            grain_seed: 0,
            share_of_exposure: 1.0,
            is_fleeting: false,
            faces: Vec::new(),
            belt: None,
            strokes: Vec::new(),
            guides: Default::default(),
            comets: Default::default(),
            heavens: Default::default(),
            warps: Default::default(),
            points: Vec::new(),
            shapes: Vec::new(),
            ships: Vec::new(),
            glare: None,
            backdrop: Vec3::ZERO,
        }
    }

    pub fn bodies(&self) -> impl Iterator<Item = &BodyDraw> {
        self.shapes
            .iter()
            .filter_map(|(_, shape)| if let Shape::Body(body) = shape { Some(&**body) } else { None })
    }
}

pub enum Shape {
    Sun(Box<StarDraw>),
    Body(Box<BodyDraw>),
}

/// A star, or a body too small to have a shape.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub direction: [f32; 3],
    /// The standard deviation of the spot.
    pub width_px: f32,
    /// Summed over the pixels that it covers. The last is unused.
    pub flux: [f32; 4],
}

pub struct BodyDraw {
    /// Names the body from frame to frame.
    pub key: usize,
    pub view_from_body: Mat3,
    pub to_sun: Vec3,
    /// Illuminance, dimmed by any other body's air round the eye.
    pub sunlight: Vec3,
    pub sun_radius_sine: f32,
    /// Illuminance by the brightest neighbour, and its direction.
    pub shine: Vec3,
    pub to_shine: Vec3,
    /// How much more exposure the ground gets than a much brighter sky.
    pub ground_gain: f32,
    pub regolith: f32,
    pub is_irregular: bool,
    /// Equatorial over polar radius.
    pub stretch: f32,
    pub air: Option<AirDraw>,
    pub eclipse: Option<Eclipse>,
    /// Where detail was chosen from, which is what `from_eye_m` means here. The camera may since have
    /// moved a little to stay above the ground; `eye_shift_m` leads from there back to this.
    pub eye_m: DVec3,
    pub eye_shift_m: Vec3,
    pub shadows: Option<Cascades>,
    /// The corner and size of the pixels outside which this ground hides all else, if that is known.
    pub sky_px: Option<(UVec2, UVec2)>,
    /// Nearest first.
    pub tiles: Vec<TileDraw>,
    pub rocks: Vec<RockDraw>,
    /// Nearest first.
    pub plants: Vec<super::PlantDraw>,
    /// They only cast shadows.
    pub hidden_plants: Vec<super::PlantDraw>,
    pub weather: super::WeatherDraw,
    pub envelope: Envelope,
    pub landing: Option<Landing>,
}

/// What a flight that is coming down to a body will soon have to draw.
#[derive(Clone, Copy)]
pub struct Landing {
    pub has_plants: bool,
}

impl BodyDraw {
    pub fn has_one_shadow(&self) -> bool {
        self.eclipse.as_ref().is_some_and(Eclipse::is_one_shadow)
    }

    pub fn has_thick_air(&self) -> bool {
        self.air.as_ref().is_some_and(|air| air.tables.air.haze.deck.is_some())
    }
}

pub struct AirDraw {
    pub tables: Arc<AirTables>,
    pub dome: Dome,
    /// The night sky's own light. This and the next three are fractions of the sunlight.
    pub glow: Vec3,
    /// That of a thin layer, seen edge-on.
    pub layer_glow: Vec3,
    /// Where there is enough to light the air.
    pub moonlight: Option<Vec3>,
    pub moon_skylight: Vec3,
    /// How far a deck's markings have gone round.
    pub drift_rad: f32,
    /// Whether thin layers show at the limb.
    pub has_strata: bool,
    /// Whether it must dim what lies behind it. The air round the camera has done so already.
    pub veils: bool,
    pub aurora: Vec<AuroraColumn>,
}

pub struct TileDraw {
    pub tile: Arc<Tile>,
    pub patch: Patch,
    /// The tile's centre from the camera, in view axes.
    pub view_m: Vec3,
    /// In body axes.
    pub from_eye_m: Vec3,
}
