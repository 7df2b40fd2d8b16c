//! Makes any tile of one body from its recipe. The result depends on nothing but the tile's address.

use std::sync::{Arc, LazyLock, Mutex};

use glam::{DVec2, DVec3, Vec3};
use noise::{NoiseFn, Perlin};

use crate::{
    APRON, Bed, CELLS, Feature, Figure, Limits, Measurement, Overlay, RasterError, Recipe, Styling, TileId,
    field::{Field, Grid, LEN, Plane, SAMPLES, SIDE, ZEROS, spacing_m, vector},
    landforms::{
        Gazetteer, LazyGazetteer, MapCells, Octave, Waters, cut_canyons, cut_off, draw_markings, flood,
        follow_sea_level, outline_basins, settle_coast,
    },
    lanes::{mix, ramp},
    mesh::{Shape, Vertex, vertex_heights},
    paint::{Painter, Texels},
    plants::plant,
    recent::Recent,
    rocks::{Rock, strew},
    site::Site,
    spare::Reused,
    survey::Survey,
};

/// Landforms are handed down once they span 2^this samples, enough to keep their shape when
/// magnified. Each tile adds the two finer octaves afresh, for itself alone.
const INHERITED_SCALE: u32 = 4;
const FINEST_TEXEL_M: f64 = 0.001;
/// Heights are read off tiles whose vertices are about this far apart.
const ELEVATION_STEP_M: f64 = 1.0;
/// Landforms smaller than a tile of this level (2 km on Earth) keep their true slopes when relief is exaggerated.
const BROAD_LEVEL: u32 = 12;
/// No hollow is exaggerated to more than this share of the radius.
const DEEPEST_SHARE: f64 = 0.25;
/// Besides those of the latest tile's ancestors. Fewer are kept near the root, where they are soon made again.
const SPARE_FIELDS: usize = 4;

/// What a renderer takes from a tile.
pub struct Payload {
    pub vertices: Vec<Vertex>,
    pub texels: Texels,
}

pub struct Tile {
    pub shape: Shape,
    pub styling: Styling,
    pub has_water: bool,
    pub rocks: Vec<Rock>,
    pub beds: Vec<Bed>,
    payload: Mutex<Option<Payload>>,
}

impl Tile {
    /// On its finest mesh, at a point given by [`TileId::within`].
    pub fn height_m(&self, within: DVec2) -> f64 {
        self.shape.finest_height_m(within)
    }

    /// Only the first caller gets it, so that it is not held in memory twice.
    pub fn take_payload(&self) -> Option<Payload> {
        self.payload.lock().ok()?.take()
    }
}

/// A tile's shape, with the samples that it was made from.
struct Ground {
    field: Field,
    /// The heights that are drawn, above `base_m`.
    surface_m: Reused<Plane>,
    base_m: f64,
    shape: Shape,
    vertices: Vec<Vertex>,
}

pub struct World {
    pub figure: Figure,
    recipe: Recipe,
    survey: Survey,
    gazetteer: LazyGazetteer,
    /// By tile, and by whether they keep the broad relief.
    fields: Recent<(TileId, bool), Field>,
}

impl World {
    /// Reads only the maps' headers. `load` gives the bytes of the files that the recipe names.
    pub fn new(figure: Figure, recipe: Recipe, load: fn(&str) -> &'static [u8]) -> Result<Self, RasterError> {
        let gazetteer = LazyLock::new(Box::new(Gazetteer::default) as _);
        Ok(Self {
            figure,
            gazetteer,
            survey: Survey::new(&recipe, load)?,
            recipe,
            fields: Recent::new(TileId::MAX_LEVEL as usize + SPARE_FIELDS),
        })
    }

    /// Puts real craters and mountains where the height maps lack them. The first tile that needs the list asks for it.
    pub fn with_features(self, list: impl FnOnce() -> Vec<Feature> + Send + 'static) -> Self {
        let radius_m = self.radius_m();
        let make = move || Gazetteer::new(list(), radius_m);
        Self { gazetteer: LazyLock::new(Box::new(make)), ..self }
    }

    /// With the user's maps laid over the recipe's.
    pub fn with_overlays(mut self, overlays: Vec<Arc<Overlay>>) -> Self {
        self.survey.set_overlays(overlays);
        self
    }

    /// Cloud tops have none.
    pub fn has_relief(&self) -> bool {
        !self.recipe.hills.0.is_empty()
    }

    pub fn has_seasons(&self) -> bool {
        self.recipe.climate.is_some()
    }

    /// The most that its relief can be exaggerated. An uneven little body has none to spare.
    pub fn greatest_relief(&self) -> f32 {
        let room = DEEPEST_SHARE * self.figure.polar_m / (1.0 - self.recipe.lowest_m);
        if self.has_relief() && self.recipe.hull.is_none() { room.floor().max(1.0) as f32 } else { 1.0 }
    }

    pub fn limits(&self) -> Limits {
        let radius_m = self.radius_m();
        // With no landforms there is nothing to see much below the colour map's pixels.
        let featureless = !self.has_relief() && self.recipe.mottle.0.is_empty();
        let finest_m = if featureless { radius_m * 2e-5 } else { FINEST_TEXEL_M };
        let max_level = ((spacing_m(radius_m, 0) / finest_m).log2() as u32).min(TileId::MAX_LEVEL - 1);
        Limits { core_m: self.figure.radii_m() + self.recipe.lowest_m, max_level }
    }

    /// The height that the maps give, or that of the sea, with nothing procedural.
    pub fn measured_height_m(&self, direction: DVec3) -> f64 {
        let floods_all_hollows = self.recipe.sea.as_ref().is_some_and(|sea| sea.land_map.is_none());
        (self.survey.height_m(direction, self.recipe.sea_level_m(direction.as_vec3()))
            + self.hull_height_m(direction))
        .max(if floods_all_hollows { 0.0 } else { f64::MIN })
    }

    /// Of the sphere that landforms are laid out on.
    pub fn radius_m(&self) -> f64 {
        self.recipe.hull.as_ref().map_or(self.figure.mean_radius_m(), |hull| hull.usual_radius_m())
    }

    fn hull_height_m(&self, direction: DVec3) -> f64 {
        let hull = self.recipe.hull.as_ref();
        hull.map_or(0.0, |hull| hull.radius_m(direction) - self.figure.position_m(direction, 0.0).length())
    }

    /// Which map the height comes from, if any does.
    pub fn measurement(&self, direction: DVec3) -> Option<Measurement<'_>> {
        self.survey
            .measurement(direction)
            .filter(|found| found.overlay.is_some() || !self.recipe.heights_are_rough)
    }

    /// The height of the ground or the sea floor with every landform down to about a metre, and whether it is under the sea.
    pub fn elevation_m(&self, direction: DVec3) -> (f64, bool) {
        let radius_m = self.radius_m();
        let level = (2.0 * spacing_m(radius_m, 0) / ELEVATION_STEP_M).log2().round() as u32;
        let id = TileId::containing(direction, level.min(self.limits().max_level));
        let (grid, damaged) = (Grid::new(id, radius_m), self.survey.damaged_overlays());
        let mut field = self.field(id, false).duplicate();
        if self.survey.damaged_overlays() > damaged {
            self.forget();
            return self.elevation_m(direction);
        }
        for scale in [INHERITED_SCALE - 1, INHERITED_SCALE - 2] {
            self.add_octave(&grid, scale, &mut field);
        }
        let at = id.within(direction) * CELLS as f64 + APRON as f64;
        let read = |plane: &[f32; LEN]| {
            let (first, share) = (at.y as usize * SIDE + at.x as usize, at.fract().as_vec2());
            let row = |first: usize| mix(plane[first], plane[first + 1], share.x);
            f64::from(mix(row(first), row(first + SIDE), share.y))
        };
        let is_sea = self.recipe.sea.is_some() && read(&field.planes.inland_m) < 0.0;
        let mut surface_m = field.planes.height_m;
        if !is_sea {
            self.find_surface(&grid, &field, &mut surface_m);
        }
        let height_m = field.base_m + read(&surface_m);
        (if is_sea { height_m.min(0.0) } else { height_m }, is_sea)
    }

    /// The mean colour of the land for some tens of kilometres round, if that is known yet. It is cheap.
    pub fn regional_colour(&self, direction: Vec3) -> Option<Vec3> {
        self.survey.regional_colour(direction)
    }

    /// The whole body's colours as its built-in map has them, by latitude and longitude in radians.
    pub fn mapped_colours(&self, spacing_rad: f64) -> Option<impl Fn(f32, f32) -> Vec3 + use<>> {
        self.survey.colours(spacing_rad, self.recipe.sea.as_ref().map_or(Vec3::ZERO, |sea| sea.deep))
    }

    /// The height of the ground or sea with every landform down to a few centimetres.
    pub fn finest_height_m(&self, direction: DVec3) -> f64 {
        self.finest_styled_height_m(direction, Styling::default())
    }

    pub(crate) fn finest_styled_height_m(&self, direction: DVec3, styling: Styling) -> f64 {
        let id = TileId::containing(direction, self.limits().max_level.saturating_sub(3));
        self.shape(id, styling).finest_height_m(id.within(direction))
    }

    /// A tile's ground alone, at half the cost of the whole.
    pub fn shape(&self, id: TileId, styling: Styling) -> Shape {
        self.ground(&Grid::new(id, self.radius_m()), styling, |_, _, _| {}).shape
    }

    /// Frees what is kept to make neighbouring tiles quickly.
    pub fn forget(&self) {
        self.fields.clear();
        self.survey.forget_chunks();
    }

    /// At its true height, in the season of its colour map.
    pub fn tile(&self, id: TileId) -> Tile {
        self.styled_tile(id, Styling::default())
    }

    pub fn styled_tile(&self, id: TileId, styling: Styling) -> Tile {
        let (grid, recipe) = (Grid::new(id, self.radius_m()), &self.recipe);
        let phases = styling.season.phases();
        let painter = Painter {
            recipe,
            grid: &grid,
            datum_m: self.figure.mean_radius_m() as f32,
            colour_cell_m: self.map_cells().colour_m,
            phases,
        };
        let mut texels = Texels::blank(recipe.climate.is_some());
        let paint = |mip, field: &Field, planes: [&Plane; 2]| painter.paint(mip, field, planes, &mut texels);
        let Ground { field, surface_m, base_m, shape, vertices } = self.ground(&grid, styling, paint);
        texels.average_last_level();
        let has_water = texels.has_water();
        let site = Site {
            drifts: recipe.drifts.as_ref(),
            grid: &grid,
            figure: self.figure,
            centre_m: shape.centre_m,
            field: &field,
            surface_m: &surface_m,
            base_m,
            texels: &texels,
        };
        let rocks = recipe.rocks.as_ref().map_or_else(Vec::new, |rocks| strew(rocks, recipe.seed, &site));
        let beds = recipe
            .climate
            .as_ref()
            .map_or_else(Vec::new, |climate| plant(climate, &phases, recipe.seed, &site));
        texels.cover = Vec::new();
        if styling.is_distant {
            texels.keep_only_last_level();
        }
        Tile {
            shape,
            styling,
            has_water,
            rocks,
            beds,
            payload: Mutex::new(Some(Payload { vertices, texels })),
        }
    }

    /// `paint` is given mip levels 1 and 0 in turn, each with its samples, its surface and the part of that which is exaggeration.
    fn ground(
        &self,
        grid: &Grid,
        styling: Styling,
        mut paint: impl FnMut(usize, &Field, [&Plane; 2]),
    ) -> Ground {
        let id = grid.id;
        let is_lifted = styling.relief != 1.0;
        let mut field =
            self.fields.get_or_make((id, is_lifted), || self.make_field(grid, is_lifted)).duplicate();
        self.fields.trim(SPARE_FIELDS.min(id.level() as usize), |(kept, _)| kept.contains(id));
        let (mut surface_m, mut base_m) = (Reused::<Plane>::stale(), field.base_m);
        // One octave more gives the parent's ground, and the next gives this tile's.
        let [parent_m, own_m] = [1, 0].map(|mip| {
            self.add_octave(grid, INHERITED_SCALE - 2 + mip, &mut field);
            self.find_surface(grid, &field, &mut surface_m);
            let lift_m = field.broad_m.as_ref().map(|(broad_base_m, broad_m)| {
                base_m = field.base_m + broad_base_m * f64::from(styling.relief - 1.0);
                let lift_m = Box::new(broad_m.map(|height_m| height_m * (styling.relief - 1.0)));
                surface_m.iter_mut().zip(lift_m.iter()).for_each(|(height_m, lift_m)| *height_m += lift_m);
                lift_m
            });
            paint(mip as usize, &field, [&surface_m, lift_m.as_deref().unwrap_or(&ZEROS)]);
            vertex_heights(&surface_m)
        });
        let (shape, vertices) = Shape::new(id, self.figure, base_m, &[own_m, parent_m], styling.max_density);
        Ground { field, surface_m, base_m, shape, vertices }
    }

    fn find_surface(&self, grid: &Grid, field: &Field, surface_m: &mut Plane) {
        match self.recipe.sea {
            Some(_) => flood(&self.recipe, grid, field, surface_m),
            None if self.recipe.has_caprock() => cut_off(field, surface_m),
            None => *surface_m = field.planes.height_m,
        }
        cut_canyons(field, surface_m);
    }

    /// Notes the ground as it stands as the relief to exaggerate. Shores are left out, so that the sea stays level.
    fn note_broad_relief(&self, grid: &Grid, field: &mut Field) {
        let mut broad_m: Box<Plane> = bytemuck::zeroed_box();
        self.find_surface(grid, field, &mut broad_m);
        let size_m = (spacing_m(grid.radius_m, BROAD_LEVEL) * CELLS as f64) as f32;
        for (height_m, &inland_m) in broad_m.iter_mut().zip(&field.planes.inland_m) {
            let dry =
                if self.recipe.sea.is_some() { ramp(0.3 * size_m, 2.0 * size_m, inland_m) } else { 1.0 };
            *height_m = (*height_m + field.base_m as f32) * dry;
        }
        field.broad_m = Some((0.0, broad_m));
    }

    fn field(&self, id: TileId, is_lifted: bool) -> Arc<Field> {
        let make = || self.make_field(&Grid::new(id, self.radius_m()), is_lifted);
        self.fields.get_or_make((id, is_lifted), make)
    }

    fn make_field(&self, grid: &Grid, is_lifted: bool) -> Field {
        let parent = grid.id.parent().map(|parent| self.field(parent, is_lifted));
        self.refine(parent, grid, is_lifted)
    }

    /// Inlined, its planes would be on the stack once for each of a tile's ancestors.
    #[inline(never)]
    fn refine(&self, parent: Option<Arc<Field>>, grid: &Grid, is_lifted: bool) -> Field {
        let mut field = match parent {
            Some(parent) => parent.magnified(grid.id),
            None => {
                Field { broad_m: is_lifted.then(|| (0.0, bytemuck::zeroed_box())), ..self.unmapped(grid) }
            }
        };
        self.survey.apply(grid, &mut field);
        draw_markings(&self.recipe, grid, self.survey.reads_colour(grid), &mut field.planes);
        if self.survey.reads_coast(grid) {
            outline_basins(&self.recipe, grid, &mut field.planes);
        }
        let largest = if grid.id.level() > 0 { INHERITED_SCALE } else { INHERITED_SCALE + 1 };
        for scale in (INHERITED_SCALE..=largest).rev() {
            self.add_octave(grid, scale, &mut field);
        }
        field
    }

    /// A face before any map is read: one colour, in smooth and rugged provinces.
    fn unmapped(&self, grid: &Grid) -> Field {
        let mut field = Field { base_m: -self.recipe.sunk_m, ..Field::blank() };
        field.waters = self.recipe.rivers.as_ref().map(|_| Waters::dry());
        let planes = &mut *field.planes;
        planes.surveyed_m.fill(4.0 * grid.radius_m as f32);
        planes.colour.iter_mut().zip(self.recipe.tint.to_array()).for_each(|(plane, tint)| plane.fill(tint));
        if self.recipe.height_maps.is_empty() && !self.recipe.crags.0.is_empty() {
            let provinces = Perlin::new(self.recipe.seed as u32);
            for (i, ruggedness) in planes.ruggedness.iter_mut().enumerate().take(SAMPLES) {
                let point = vector(&grid.points.up, i).as_dvec3() * 2.3 + 0.37;
                *ruggedness =
                    (0.4 + 0.6 * provinces.get(point.to_array())).max(0.05) as f32 * (1.0 - self.recipe.calm);
            }
        }
        if let Some(lumps) = self.recipe.lumps {
            let (noise, radius_m) = (Perlin::new(!self.recipe.seed as u32), grid.radius_m as f32);
            for (i, height_m) in planes.height_m.iter_mut().enumerate().take(SAMPLES) {
                let up = vector(&grid.points.up, i);
                let bulge = |cells: f64| noise.get((up.as_dvec3() * cells + 0.37).to_array()) as f32;
                let ridge_m = lumps.equator_m * (0.8 + bulge(5.0)) - 0.2 * radius_m * up.z.abs();
                *height_m = lumps.long_axis_m * (up.x * up.x - up.y * up.y)
                    + lumps.random_m * (2.0 * bulge(1.1) + bulge(2.3))
                    + ridge_m.max(0.0)
                    + self.hull_height_m(up.as_dvec3()) as f32;
            }
        }
        field
    }

    fn add_octave(&self, grid: &Grid, scale: u32, field: &mut Field) {
        let has_coast_map = self.recipe.sea.as_ref().map(|sea| sea.land_map.is_some());
        if has_coast_map == Some(true) {
            settle_coast(&self.recipe, grid, field, grid.spacing_m as f32 * (1 << scale) as f32);
        }
        Octave {
            atlas: self.survey.atlas.as_ref(),
            recipe: &self.recipe,
            gazetteer: &self.gazetteer,
            grid,
            cells: self.map_cells(),
            scale,
        }
        .add_to(field);
        if has_coast_map == Some(false) {
            follow_sea_level(field, grid.spacing_m);
        }
        if field.broad_m.is_some() && grid.id.level() + CELLS.ilog2() - scale <= BROAD_LEVEL {
            self.note_broad_relief(grid, field);
        }
    }

    fn map_cells(&self) -> MapCells {
        let metres = |cell_rad: Option<f64>| (cell_rad.unwrap_or(f64::INFINITY) * self.radius_m()) as f32;
        MapCells {
            colour_m: metres(self.survey.colour_cell_rad()),
            land_m: metres(self.survey.land_cell_rad()),
        }
    }
}
