//! Procedural relief, added one octave of size at a time below what the maps resolve.

mod basins;
mod cells;
mod coast;
mod craters;
mod dunes;
mod markings;
mod named;
mod plains;
mod plates;
mod relief;
mod ridges;
mod rivers;
mod scarps;
mod scatter;
mod stones;
mod towns;
mod volcanoes;
mod washes;

pub(crate) use basins::outline_basins;
pub(crate) use coast::{flood, follow_sea_level, settle_coast};
pub(crate) use dunes::sand;
pub(crate) use markings::draw_markings;
pub use named::{Feature, FeatureKind};
pub(crate) use named::{Gazetteer, LazyGazetteer};
pub(crate) use rivers::{Atlas, Channels, MID_RIVER, Waters, cut_canyons};
pub(crate) use scarps::{cut_off, steepen};
pub use towns::TOWN_WIDTH_M;

use crate::{
    Recipe,
    field::{Field, Grid, Plane, ZEROS},
    kernel::{Lattice, Noise, scramble},
    lanes::{ramp, vectorised},
};

/// Landforms fade in below this many pixels of the map that they add to.
pub(crate) const FIRST_INVENTED: f32 = 4.5;

/// How much of a landform of this size is missing from a map with these pixels.
#[inline(always)]
pub(crate) fn unmeasured(size_m: f32, cell_m: f32) -> f32 {
    ramp(1.0 / FIRST_INVENTED, 0.5, cell_m / size_m)
}

vectorised! {
    /// Positive floats are ordered as their bits are, and a maximum of integers vectorises.
    fn largest(plane: &Plane) -> f32 {
        f32::from_bits(plane.iter().map(|value| value.to_bits() as i32).fold(0, i32::max) as u32)
    }
}

vectorised! {
    /// Or 8, if that is less.
    fn smallest(plane: &Plane) -> f32 {
        8.0 - f32::from_bits(plane.iter().map(|value| (8.0 - value).to_bits() as i32).fold(0, i32::max) as u32)
    }
}

/// The pixel sizes of a world's colour and land maps; infinite where it has none.
#[derive(Clone, Copy)]
pub(crate) struct MapCells {
    pub colour_m: f32,
    pub land_m: f32,
}

/// Every landform of one size, as one tile sees it.
#[derive(Clone, Copy)]
pub(crate) struct Octave<'a> {
    pub gazetteer: &'a LazyGazetteer,
    pub atlas: Option<&'a Atlas>,
    pub recipe: &'a Recipe,
    pub grid: &'a Grid,
    pub cells: MapCells,
    /// The size is 2^`scale` samples.
    pub scale: u32,
}

impl Octave<'_> {
    pub fn add_to(&self, field: &mut Field) {
        if field.waters.is_some() {
            let before_m = field.planes.height_m;
            self.add_dry_landforms(field);
            rivers::add(self, &before_m, field);
        } else {
            self.add_dry_landforms(field);
        }
    }

    fn add_dry_landforms(&self, field: &mut Field) {
        let planes = &mut *field.planes;
        plains::add(self, planes);
        named::add_mountains(self, planes);
        named::add_chaos(self, planes);
        towns::add(self, planes);
        let ragged = relief::add_hills(self, planes);
        relief::add_patches(self, planes);
        let coarsest_map_m = largest(&planes.surveyed_m);
        craters::add(self, coarsest_map_m, ragged.as_deref().unwrap_or(&ZEROS), planes);
        if unmeasured(0.6 * self.size_m() as f32, coarsest_map_m) > 0.0 {
            relief::add_gullies(self, planes);
            washes::add(self, planes);
            volcanoes::add(self, planes);
            plates::add(self, planes);
            ridges::add(self, planes);
            cells::add(self, planes);
            dunes::add(self, planes);
            stones::add(self, planes);
            scarps::add_terraces(self, field);
        }
        if self.recipe.has_caprock() {
            scarps::plane_off(self.size_m() as f32, &mut field.planes);
        }
    }

    /// The octave this many larger, as the same tile sees it, if a world has room for it.
    fn larger(&self, octaves: u32) -> Option<Self> {
        (self.level() >= octaves + 2).then_some(Self { scale: self.scale + octaves, ..*self })
    }

    /// 1 if rugged relief counts toward the height above caprock, and otherwise 0.
    fn capped(&self) -> f32 {
        self.recipe.has_caprock().into()
    }

    fn size_m(&self) -> f64 {
        self.grid.spacing_m * f64::from(1u32 << self.scale)
    }

    /// The quadtree level whose tiles are this size. It names the octave whichever tile asks.
    fn level(&self) -> u32 {
        self.grid.id.level() + crate::CELLS.ilog2() - self.scale
    }

    fn seed(&self, landform: &str) -> u64 {
        landform.bytes().fold(scramble(self.recipe.seed) ^ u64::from(self.level()), |seed, letter| {
            scramble(seed) ^ u64::from(letter)
        })
    }

    fn noise(&self, landform: &str, sizes_per_cell: f64) -> Noise {
        Noise::new(self.grid.centre_m, self.size_m() * sizes_per_cell, self.seed(landform))
    }

    fn lattice(&self, landform: &str, sizes_per_cell: f64) -> Lattice {
        Lattice::new(self.grid.centre_m, self.size_m() * sizes_per_cell, self.seed(landform))
    }
}
