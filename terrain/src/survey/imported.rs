//! Lays the user's own maps over the built-in ones.

use std::sync::Arc;

use glam::Vec3;

use super::{Survey, Visit, coast_distance_m, covered, has_more, may_touch, read, read_colours};
use crate::{
    field::{Field, LEN, Plane, SAMPLES},
    lanes::{max, min, mix},
    raster::{Overlay, Raster, Window},
};

/// Maps give the sea as zero, so the shore is put a little higher.
const SHORE_M: f32 = 0.4;
/// The coast is taken to be at least this far off for each metre of height, so that cliffs are not cut down.
const RUN_PER_RISE: f32 = 4.0;

/// One of the user's maps as one tile sees it.
pub(super) struct Layer<'a> {
    overlay: &'a Overlay,
    shares: Box<Plane>,
}

impl Survey {
    pub fn set_overlays(&mut self, mut overlays: Vec<Arc<Overlay>>) {
        overlays.sort_by(|a, b| b.cell_rad().total_cmp(&a.cell_rad()));
        self.overlays = overlays;
    }

    pub fn damaged_overlays(&self) -> usize {
        self.overlays.iter().filter(|overlay| overlay.is_damaged()).count()
    }

    /// The height maps or the colour maps, less any that have turned out to be damaged.
    pub(super) fn overlays(&self, heights: bool) -> impl DoubleEndedIterator<Item = &Overlay> {
        let is_wanted =
            move |overlay: &&Overlay| overlay.summary.heights_m.is_some() == heights && !overlay.is_damaged();
        self.overlays.iter().map(Arc::as_ref).filter(is_wanted)
    }

    pub(super) fn imported_height_m(&self, built_in_m: f32, lat: f32, lon: f32) -> f32 {
        self.overlays(true).fold(built_in_m, |below_m, overlay| {
            let found_m = overlay.rasters().rev().find_map(|map| read(map, lat, lon));
            let Some(found_m) = found_m.filter(|_| !overlay.is_damaged()) else { return below_m };
            let is_sea = found_m < 0.0
                && self.land.as_ref().and_then(|map| read(map, lat, lon)).is_some_and(|land| land < 0.5);
            mix(below_m, if is_sea { 0.0 } else { found_m }, overlay.presence(lat, lon))
        })
    }

    pub(super) fn layers(&self, heights: bool, visit: &Visit) -> Vec<Layer<'_>> {
        // A map that falls between samples would be smeared over the ground far around it.
        let shows = |overlay: &&Overlay| {
            visit.spacing_rad < 0.5 * overlay.fade_rad()
                && overlay.rasters().any(|map| may_touch(map, visit.grid))
        };
        let [lat, lon] = visit.coordinates;
        // Each level mixes the map in again, so a small share at each adds up to the presence.
        let share = |presence: f32| mix(1.0, 0.22 * presence, 1.0 - presence.powi(8));
        let layer = |overlay| Layer {
            overlay,
            shares: Box::new(std::array::from_fn(|i| share(Overlay::presence(overlay, lat[i], lon[i])))),
        };
        self.overlays(heights).filter(shows).map(layer).collect()
    }
}

/// The share of each sample that is left to the built-in maps, if any is taken.
pub(super) fn uncovered(layers: &[Layer]) -> Option<Box<Plane>> {
    let left = |i: usize| layers.iter().map(|layer| 1.0 - layer.shares[i]).product();
    (!layers.is_empty()).then(|| Box::new(std::array::from_fn(left)))
}

impl Layer<'_> {
    fn parts<const N: usize>(&self, visit: &Visit) -> impl Iterator<Item = (&Raster, Window<N>, Plane)> {
        self.overlay.rasters().filter(|map| has_more(map, visit.grid)).filter_map(|map| {
            let window = visit.window(map).filter(|_| !self.overlay.is_damaged())?;
            Some((
                map,
                window,
                covered(map, self.overlay.feather_rad(), visit.coordinates, Some(&self.shares)),
            ))
        })
    }

    pub fn write_heights(&self, visit: &Visit, survey: &Survey, field: &mut Field) {
        for (map, window, shares) in self.parts(visit) {
            visit.read_heights(map, &window, &shares, None, field);
            if let Some(land) = survey
                .land
                .as_ref()
                .and_then(|land| land.window(visit.footprint, visit.spacing_rad.max(2.0 * land.cell_rad())))
            {
                let cell_m = visit.grid.spacing_m.max(map.cell_rad() * visit.grid.radius_m);
                move_coast(visit, &land, cell_m as f32, survey.lowest_m, &shares, field);
            }
        }
    }

    pub fn write_colours(&self, visit: &Visit, field: &mut Field) {
        for (_, window, shares) in self.parts(visit) {
            let planes = &mut *field.planes;
            read_colours(&window, visit.coordinates, Vec3::ONE, &shares, &mut planes.colour);
            let pictured = field.pictured.get_or_insert_with(|| Box::new([0.0; LEN]));
            for i in 0..SAMPLES {
                // The picture has its own mottling at these sizes.
                planes.tone[i] *= 1.0 - shares[i];
                pictured[i] = mix(pictured[i], 1.0, shares[i]);
            }
        }
    }
}

/// Puts the shore where the heights have it. Low ground that is far from the known sea stays dry,
/// and so must stay above `lowest_m`.
fn move_coast(
    visit: &Visit,
    land: &Window<1>,
    cell_m: f32,
    lowest_m: f32,
    shares: &Plane,
    field: &mut Field,
) {
    let ([lat, lon], planes) = (visit.coordinates, &mut *field.planes);
    for i in (0..SAMPLES).filter(|&i| shares[i] > 0.0) {
        let (above_m, known_m) = (planes.height_m[i] + field.base_m as f32 - SHORE_M, planes.inland_m[i]);
        let is_dry = known_m > 0.0 && land.sample(lat[i], lon[i])[0] > 0.98;
        let inland_m = coast_distance_m(if is_dry { 1.0 } else { above_m / SHORE_M }, cell_m, known_m);
        let run_m = RUN_PER_RISE * above_m;
        let inland_m = if inland_m > 0.0 { max(inland_m, run_m) } else { min(inland_m, run_m) };
        planes.inland_m[i] = mix(known_m, inland_m, shares[i]);
        if is_dry {
            planes.height_m[i] = max(planes.height_m[i], 0.9 * lowest_m - field.base_m as f32);
        }
    }
}
