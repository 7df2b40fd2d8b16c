//! Real craters and mountains, of which only the place and size are known.

use std::sync::LazyLock;

use glam::{DVec2, DVec3};

use super::{Octave, scatter::Spot, unmeasured};
use crate::{
    TileId,
    field::{Planes, Points, set_vector, spacing_m, vector},
    kernel::Dice,
    lanes::{max, ramp, vectorised},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FeatureKind {
    /// Made by impact, or by collapse on a volcanic world.
    Crater,
    Mountain,
    /// Crust that has broken into blocks.
    Chaos,
    /// A lone mountain, which is a shield on a world that says so.
    Volcano,
    Town,
}

#[derive(Clone, Debug)]
pub struct Feature {
    pub name: String,
    pub kind: FeatureKind,
    pub direction: DVec3,
    pub diameter_m: f64,
}

/// The level of the largest octave.
const FIRST_LEVEL: u32 = 2;
/// A list this long is taken to hold every one of the largest craters.
const THOROUGH: usize = 15;

/// A world's features, by the level of the octave that makes them, from south to north.
#[derive(Default)]
pub(crate) struct Gazetteer {
    levels: [Vec<Feature>; TileId::MAX_LEVEL as usize],
    pub is_thorough: bool,
}

/// It is read only when a landform needs it.
pub(crate) type LazyGazetteer = LazyLock<Gazetteer, Box<dyn FnOnce() -> Gazetteer + Send>>;

impl Gazetteer {
    pub fn new(features: Vec<Feature>, radius_m: f64) -> Self {
        let craters = features.iter().filter(|feature| feature.kind == FeatureKind::Crater).count();
        let mut gazetteer = Self { is_thorough: craters >= THOROUGH, ..Self::default() };
        for feature in features {
            let level = (spacing_m(radius_m, 0) * crate::CELLS as f64 / feature.diameter_m).log2().round();
            if let Some(list) = gazetteer.levels.get_mut((level as usize).max(FIRST_LEVEL as usize)) {
                list.push(feature);
            }
        }
        for list in &mut gazetteer.levels {
            list.sort_by(|a, b| a.direction.z.total_cmp(&b.direction.z));
            list.shrink_to_fit();
        }
        gazetteer
    }
}

/// The features of this octave's size that come within `reach` radii of the tile.
pub(super) fn spots<'a>(
    octave: &Octave<'a>,
    kind: FeatureKind,
    reach: f32,
) -> impl Iterator<Item = (&'a Feature, Spot)> + use<'a> {
    let (grid, seed) = (octave.grid, octave.seed("named"));
    let middle = grid.id.direction(DVec2::splat(0.5));
    let features = octave.gazetteer.levels.get(octave.level() as usize).map_or(&[][..], Vec::as_slice);
    // The first level also holds whatever is larger still.
    let largest_m = if octave.level() > FIRST_LEVEL { octave.size_m() } else { f64::INFINITY };
    let band = (largest_m * f64::from(reach) + 130.0 * grid.spacing_m) / grid.radius_m;
    let [first, end] =
        [-band, band].map(|side| features.partition_point(|feature| feature.direction.z < middle.z + side));
    features[first..end].iter().zip(first as u64..).filter_map(move |(feature, index)| {
        let radius_m = feature.diameter_m / 2.0;
        let near_m = radius_m * f64::from(reach) + 130.0 * grid.spacing_m;
        let is_near = feature.direction.distance_squared(middle) < (near_m / grid.radius_m).powi(2);
        if feature.kind != kind || !is_near {
            return None;
        }
        Some((feature, Spot::new(grid, feature.direction, radius_m as f32, reach, Dice(seed ^ index))?))
    })
}

/// The crust is broken wherever the patches are low.
pub(super) fn add_chaos(octave: &Octave, planes: &mut Planes) {
    if octave.recipe.plates.is_none() && octave.recipe.blocks.is_none() {
        return;
    }
    for (_, spot) in spots(octave, FeatureKind::Chaos, 1.0) {
        spot.visit(&octave.grid.points, |i, from_centre, counts| {
            planes.patch[i] -= 0.8 * counts * ramp(1.0, 0.5, from_centre.length());
        });
    }
}

const MOUNTAIN_REACH: f32 = 1.4;

pub(super) fn add_mountains(octave: &Octave, planes: &mut Planes) {
    let recipe = octave.recipe;
    if recipe.mountains_m > 0.0 && (recipe.height_maps.is_empty() || recipe.heights_are_rough) {
        let are_shields = recipe.volcanoes.as_ref().is_some_and(|volcanoes| volcanoes.named);
        let lone = spots(octave, FeatureKind::Volcano, MOUNTAIN_REACH).filter(|_| !are_shields);
        let spots =
            spots(octave, FeatureKind::Mountain, MOUNTAIN_REACH).chain(lone).map(|(_, spot)| spot).collect();
        raise(spots, octave.recipe.mountains_m, &octave.grid.points, planes);
    }
}

vectorised! {
    /// Only a rugged swelling: the finer octaves carve it.
    fn raise(spots: Vec<Spot>, tallest_m: f32, points: &Points, planes: &mut Planes) {
        for mut spot in spots {
            let height_m = tallest_m.min(0.35 * spot.radius_m);
            let long = spot.dice.vector() * 0.8;
            spot.visit(points, #[inline(always)] |i, from_centre, counts| {
                let counts = counts * ramp(1.2, 0.6, planes.youth[i]) * unmeasured(spot.radius_m, planes.surveyed_m[i]);
                let r = (from_centre.length_squared() + from_centre.dot(long).powi(2)).sqrt();
                let (rise, within) = (counts * ramp(1.15, 0.55, r), counts * ramp(MOUNTAIN_REACH, 0.9, r));
                planes.height_m[i] += rise * height_m;
                planes.ruggedness[i] = max(planes.ruggedness[i], 1.5 * within);
                let uphill = from_centre * (-within * (1.0 - rise) * 2.5 * height_m / spot.radius_m);
                let uphill = vector(&planes.uphill, i) + uphill;
                set_vector(&mut planes.uphill, i, uphill);
            });
        }
    }
}
