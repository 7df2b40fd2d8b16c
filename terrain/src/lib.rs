//! Cube-sphere terrain: quadtree, landforms, jobs and collision.
//!
//! A [`World`] makes tiles from a [`Recipe`]. A [`Landscape`] chooses tiles for an [`Eye`], has them
//! made on workers, and answers for the height of the ground as it is drawn.

// Kernels index many planes in step, which is the form that vectorises.
#![allow(clippy::needless_range_loop)]

mod course;
mod cube;
mod cull;
mod field;
mod figure;
mod hull;
mod jobs;
pub mod kernel;
mod landforms;
mod landscape;
mod lanes;
mod living;
pub mod mesh;
mod paint;
mod plants;
mod raster;
mod recent;
mod recipe;
mod rocks;
mod seasons;
mod select;
mod site;
mod skyline;
mod spare;
mod speckle;
mod strata;
mod styling;
mod survey;
mod world;

pub use cube::{Face, TileId};
pub use cull::Bounds;
pub use field::{APRON, CELLS};
pub use figure::{Figure, LatLon, Latitude};
pub use hull::{Hull, Lobe};
pub use landforms::{Feature, FeatureKind, TOWN_WIDTH_M};
pub use landscape::Landscape;
pub use mesh::MAX_DENSITY;
pub use paint::{MIP_LEVELS, TEXELS, Texels};
pub use plants::{Bed, Likenesses, Plant, SILHOUETTE_SIDE, Species, likenesses, silhouettes};
pub use raster::{Overlay, Picture, Pixel, RasterError, Region, Summary, linear_from_srgb};
pub use recipe::{Recipe, Sea, Spectrum};
pub use rocks::{ROCK_SHAPES, Rock, rock_surface};
pub use seasons::Season;
pub use select::{Detail, Eye, GROWN_AT, Limits, Patch, Selection, TileSource, select};
pub use skyline::Skyline;
pub use styling::Styling;
pub use survey::Measurement;
pub use world::{Payload, Tile, World};
