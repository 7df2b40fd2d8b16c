//! Writes what has been measured (heights, colours and coasts) into a tile's samples.

mod imported;

use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};

use crate::{
    LatLon, Recipe,
    field::{Field, Grid, LEN, Plane, Planes, Points, SAMPLES, set_vector, vector},
    landforms::{Atlas, FIRST_INVENTED, steepen},
    lanes::{atan2, max, min, mix, ramp, vectorised},
    raster::{Footprint, Overlay, Raster, RasterError, Window},
};

/// A map is read until samples are this fraction of its pixels apart; after that tiles inherit it.
const OVERSAMPLING: f64 = 0.3;
/// The same for the built-in colours, coasts and lakes of a world with rivers, whose tiles have more to do.
const BUSY_OVERSAMPLING: f64 = 0.35;
/// The slope between points a kilometre apart that counts as a ruggedness of 1.
const MOUNTAIN_SLOPE: f32 = 0.3;

pub(crate) struct Survey {
    heights: Vec<Raster>,
    colour: Option<Raster>,
    land: Option<Raster>,
    lakes: Option<Raster>,
    pub atlas: Option<Atlas>,
    tint: Vec3,
    lowest_m: f32,
    /// Of the built-in heights, on a world with caprock.
    steepening: Option<f32>,
    /// The user's maps, coarsest first. They cover the built-in ones.
    overlays: Vec<Arc<Overlay>>,
    /// The coarsest level of the colour map, once a worker has needed it.
    thumbnail: OnceLock<Window<4>>,
}

/// The map that the height at a point comes from.
pub struct Measurement<'a> {
    pub cell_rad: f64,
    /// `None` for a built-in map.
    pub overlay: Option<&'a Overlay>,
    /// Whether the point is off the map's data, where it fades into the ground around.
    pub is_blended: bool,
}

/// Latitudes and longitudes.
type Coordinates = [Plane; 2];

impl Survey {
    pub fn new(recipe: &Recipe, load: fn(&str) -> &'static [u8]) -> Result<Self, RasterError> {
        let open = |path: &String| Raster::new(load(path));
        Ok(Self {
            heights: recipe.height_maps.iter().map(open).collect::<Result<_, _>>()?,
            colour: recipe.colour_map.as_ref().map(open).transpose()?,
            land: recipe.sea.as_ref().and_then(|sea| sea.land_map.as_ref()).map(open).transpose()?,
            lakes: recipe.rivers.as_ref().map(|rivers| open(&rivers.lake_map)).transpose()?,
            atlas: recipe.rivers.as_ref().map(|rivers| Atlas::new(load(&rivers.map))),
            tint: recipe.tint,
            lowest_m: recipe.lowest_m as f32,
            steepening: recipe.has_caprock().then_some(recipe.caprock),
            overlays: Vec::new(),
            thumbnail: OnceLock::new(),
        })
    }

    fn maps(&self) -> impl Iterator<Item = &Raster> {
        self.heights.iter().chain(&self.colour).chain(&self.land).chain(&self.lakes)
    }

    pub fn forget_chunks(&self) {
        self.atlas.iter().for_each(Atlas::forget);
        self.maps()
            .chain(self.overlays.iter().flat_map(|overlay| overlay.rasters()))
            .for_each(Raster::forget_chunks);
    }

    pub fn colour_cell_rad(&self) -> Option<f64> {
        self.colour.as_ref().map(Raster::cell_rad)
    }

    pub fn land_cell_rad(&self) -> Option<f64> {
        self.land.as_ref().map(Raster::cell_rad)
    }

    /// The colour of a wide region. It is `None` until a tile has been made, and never decodes anything.
    pub fn regional_colour(&self, direction: Vec3) -> Option<Vec3> {
        let lat = atan2(direction.z, direction.truncate().length());
        let lon = atan2(direction.y, direction.x);
        let built_in = match self.colour {
            None if self.overlays(false).next().is_some() => self.tint,
            _ => Vec3::from_slice(&self.thumbnail.get()?.sample(lat, lon)) * self.tint,
        };
        Some(self.overlays(false).fold(built_in, |colour, overlay| {
            colour.lerp(overlay.colour_nearby(lat, lon), overlay.presence(lat, lon))
        }))
    }

    /// The built-in colour map at a latitude and longitude in radians, with `sea` where there is no land.
    pub fn colours(&self, spacing_rad: f64, sea: Vec3) -> Option<impl Fn(f32, f32) -> Vec3 + use<>> {
        let (colours, tint) = (self.colour.as_ref()?.window::<4>(Footprint::WHOLE, spacing_rad)?, self.tint);
        let land = self.land.as_ref().and_then(|map| map.window::<1>(Footprint::WHOLE, spacing_rad));
        Some(move |lat, lon| {
            let dry = land.as_ref().map_or(1.0, |land| land.sample(lat, lon)[0].clamp(0.0, 1.0));
            sea.lerp(Vec3::from_slice(&colours.sample(lat, lon)) * tint, dry)
        })
    }

    /// The best measured height, or that of the sea over it.
    pub fn height_m(&self, direction: DVec3, sea_level_m: f32) -> f64 {
        let (lat, lon) = coordinates_of(direction);
        let is_sea = self.land.as_ref().and_then(|map| read(map, lat, lon)).is_some_and(|land| land < 0.5);
        let blend = |height, map: &Raster| {
            read(map, lat, lon)
                .map_or(height, |finer| mix(height, finer, map.coverage(map.feather_rad())(lat, lon)))
        };
        let built_in_m = if is_sea { sea_level_m } else { self.heights.iter().fold(0.0, blend) };
        self.imported_height_m(built_in_m, lat, lon).into()
    }

    /// `None` where all relief is procedural.
    pub fn measurement(&self, direction: DVec3) -> Option<Measurement<'_>> {
        let (lat, lon) = coordinates_of(direction);
        let imported = self.overlays(true).rfind(|overlay| overlay.presence(lat, lon) > 0.0).map(|overlay| {
            Measurement {
                cell_rad: overlay.cell_rad(),
                overlay: Some(overlay),
                is_blended: overlay.presence(lat, lon) < 1.0,
            }
        });
        imported.or_else(|| {
            let map = self.heights.iter().rfind(|map| map.coverage(map.feather_rad())(lat, lon) > 0.5)?;
            Some(Measurement { cell_rad: map.cell_rad(), overlay: None, is_blended: false })
        })
    }

    fn is_read(&self, map: &Raster, grid: &Grid) -> bool {
        has_more(map, grid)
            && (self.atlas.is_none() || grid.spacing_m > BUSY_OVERSAMPLING * map.cell_rad() * grid.radius_m)
    }

    pub fn reads_colour(&self, grid: &Grid) -> bool {
        self.colour.as_ref().is_some_and(|map| self.is_read(map, grid))
    }

    pub fn reads_coast(&self, grid: &Grid) -> bool {
        self.land.as_ref().is_some_and(|map| self.is_read(map, grid))
    }

    pub fn apply(&self, grid: &Grid, field: &mut Field) {
        let spacing_rad = grid.spacing_m / grid.radius_m;
        let has_more = |map: &&Raster| has_more(map, grid);
        let is_read = |map: &&Raster| self.is_read(map, grid);
        let is_due = |map: &Raster| has_more(&map) && may_touch(map, grid);
        let mut others =
            self.heights.iter().chain(self.overlays.iter().flat_map(|overlay| overlay.rasters()));
        if !others.any(is_due)
            && ![&self.colour, &self.land, &self.lakes].into_iter().flatten().any(|map| is_read(&map))
        {
            return;
        }
        if let Some(map) = &self.colour {
            self.thumbnail.get_or_init(|| map.window(Footprint::WHOLE, 1.0).expect("a colour map is global"));
        }
        let mut coordinates = [[0.0; LEN]; 2];
        find_coordinates(&grid.points, &mut coordinates);
        let footprint = Footprint::around(&coordinates[0][..SAMPLES], &coordinates[1][..SAMPLES]);
        let visit = Visit { grid, coordinates: &coordinates, footprint, spacing_rad };
        let [own_heights, own_colours] = [true, false].map(|heights| self.layers(heights, &visit));

        let uncovered = imported::uncovered(&own_heights);
        for map in self.heights.iter().filter(has_more) {
            if may_touch(map, grid) || map.is_global() {
                let shares = covered(map, map.feather_rad(), &coordinates, uncovered.as_deref());
                visit.in_bands(map, &shares, |window, shares| {
                    visit.read_heights(map, window, shares, self.steepening, field)
                });
            }
        }
        if let Some(map) = self.colour.as_ref().filter(is_read) {
            let shares = imported::uncovered(&own_colours);
            visit.in_bands(map, shares.as_deref().unwrap_or(&[1.0; LEN]), |window, shares| {
                read_colours(window, &coordinates, self.tint, shares, &mut field.planes.colour);
            });
        }
        if let Some(window) = self.land.as_ref().filter(is_read).and_then(|map| visit.window(map)) {
            let cell_m = grid.radius_m as f32 / window.placement.rows_per_rad;
            read_coast(&window, &coordinates, cell_m, uncovered.as_deref(), &mut field.planes.inland_m);
        }
        if let Some(window) = self.lakes.as_ref().filter(is_read).and_then(|map| visit.window(map))
            && let Some(waters) = &mut field.waters
        {
            read_mask(&window, &coordinates, &mut waters.wide.water);
        }
        if let Some(uncovered) = uncovered.filter(|_| self.steepening.is_some()) {
            // No plateau cuts off the user's own heights.
            let planes = field.planes.inland_m.iter_mut().zip(uncovered.iter());
            planes.for_each(|(excess_m, &open)| *excess_m = mix(-3000.0, *excess_m, open));
        }
        own_heights.iter().for_each(|layer| layer.write_heights(&visit, self, field));
        own_colours.iter().for_each(|layer| layer.write_colours(&visit, field));
    }
}

fn coordinates_of(direction: DVec3) -> (f32, f32) {
    let place = LatLon::from_direction(direction);
    (place.lat_deg.to_radians() as f32, place.lon_deg.to_radians() as f32)
}

/// The finest level of a map at one point.
fn read(map: &Raster, lat: f32, lon: f32) -> Option<f32> {
    let is_on_map = map.coverage(f32::EPSILON)(lat, lon) > 0.0;
    let window = is_on_map.then(|| map.window::<1>(Footprint::around(&[lat], &[lon]), 0.0))??;
    Some(window.sample(lat, lon)[0])
}

fn has_more(map: &Raster, grid: &Grid) -> bool {
    grid.id.level() == 0 || grid.spacing_m > OVERSAMPLING * map.cell_rad() * grid.radius_m
}

fn may_touch(map: &Raster, grid: &Grid) -> bool {
    map.is_near(grid.id.direction(glam::DVec2::splat(0.5)), 160.0 * grid.spacing_m / grid.radius_m)
}

/// One tile's place on the maps.
struct Visit<'a> {
    grid: &'a Grid,
    coordinates: &'a Coordinates,
    footprint: Footprint,
    spacing_rad: f64,
}

impl Visit<'_> {
    fn window<const N: usize>(&self, map: &Raster) -> Option<Window<N>> {
        map.window(self.footprint, self.spacing_rad)
    }

    /// Gives each band's window, and the shares of those samples that lie in it.
    fn in_bands<const N: usize>(
        &self,
        map: &Raster,
        shares: &Plane,
        mut read: impl FnMut(&Window<N>, &Plane),
    ) {
        let bands = self.footprint.bands(self.spacing_rad.max(map.cell_rad()));
        let is_whole = bands.len() == 1;
        for (footprint, own) in bands {
            let Some(window) = map.window(footprint, self.spacing_rad) else { continue };
            if is_whole {
                return read(&window, shares);
            }
            read(
                &window,
                &std::array::from_fn(|i| if own.contains(&self.coordinates[0][i]) { shares[i] } else { 0.0 }),
            );
        }
    }

    fn read_heights(
        &self,
        map: &Raster,
        window: &Window<1>,
        shares: &Plane,
        steepening: Option<f32>,
        field: &mut Field,
    ) {
        let cell_m = map.cell_rad() * self.grid.radius_m;
        // Only landforms need the shape, and they start no sooner than this.
        if 4.0 * self.grid.spacing_m < f64::from(FIRST_INVENTED) * cell_m {
            let radius_m = self.grid.radius_m as f32;
            let shape = match steepening {
                Some(steepening) => describe_scarps(window, radius_m, steepening),
                None => describe(window, radius_m),
            };
            read_shape(
                shares,
                &shape,
                self.coordinates,
                cell_m as f32,
                field.base_m as f32,
                &mut field.planes,
            );
        } else {
            read_heights(
                shares,
                window,
                self.coordinates,
                cell_m as f32,
                field.base_m as f32,
                &mut field.planes,
            );
        }
    }
}

vectorised! {
    /// The share of each sample that a map decides, of that which is `open` to it.
    fn covered(map: &Raster, feather_rad: f32, [lat, lon]: &Coordinates, open: Option<&Plane>) -> Plane {
        let (coverage, mut shares) = (map.coverage(feather_rad), open.copied().unwrap_or([1.0; LEN]));
        for i in 0..LEN {
            shares[i] *= coverage(lat[i], lon[i]);
        }
        shares
    }
}

vectorised! {
    fn find_coordinates(points: &Points, coordinates: &mut Coordinates) {
        for i in 0..LEN {
            let up = vector(&points.up, i);
            coordinates[0][i] = atan2(up.z, (up.x * up.x + up.y * up.y).sqrt());
            coordinates[1][i] = atan2(up.y, up.x);
        }
    }
}

vectorised! {
    fn read_heights(shares: &Plane, window: &Window<1>, coordinates: &Coordinates, cell_m: f32, base_m: f32, planes: &mut Planes) {
        window.sample_each(coordinates, shares, #[inline(always)] |i, share, [height_m]| {
            planes.height_m[i] = mix(planes.height_m[i], height_m - base_m, share);
            planes.surveyed_m[i] = cell_m * share + planes.surveyed_m[i] * (1.0 - share);
        });
    }
}

vectorised! {
    fn read_shape(shares: &Plane, window: &Window<8>, coordinates: &Coordinates, cell_m: f32, base_m: f32, planes: &mut Planes) {
        window.sample_each(coordinates, shares, #[inline(always)] |i, share, [height_m, x, y, z, ruggedness, crest, excess_m, capped]| {
            planes.inland_m[i] = mix(planes.inland_m[i], excess_m, share * capped);
            planes.height_m[i] = mix(planes.height_m[i], height_m - base_m, share);
            planes.surveyed_m[i] = cell_m * share + planes.surveyed_m[i] * (1.0 - share);
            planes.ruggedness[i] = mix(planes.ruggedness[i], max(ruggedness, 0.0), share);
            planes.crest[i] = mix(planes.crest[i], crest, share);
            let uphill = vector(&planes.uphill, i).lerp(Vec3::new(x, y, z), share);
            set_vector(&mut planes.uphill, i, uphill);
        });
    }
}

/// As [`describe`], with scarps steepened, and then the height above caprock and a 1.
fn describe_scarps(heights: &Window<1>, radius_m: f32, steepening: f32) -> Window<8> {
    let [steeper_m, excess_m] = steepen(heights.pixels.as_flattened(), heights.width, steepening);
    let mut shape = describe(&heights.with_pixels(steeper_m.as_chunks().0.to_vec()), radius_m);
    for (pixel, excess_m) in shape.pixels.iter_mut().zip(excess_m) {
        // The flank of a volcano is high but smooth; only real walls are carved.
        pixel[4] *= mix(0.22, 1.0, ramp(0.1, 0.28, Vec3::from_slice(&pixel[1..]).length()));
        (pixel[6], pixel[7]) = (excess_m, 1.0);
    }
    shape
}

vectorised! {
    /// Height, gradient, ruggedness and crest at each pixel of a height map.
    fn describe(heights: &Window<1>, radius_m: f32) -> Window<8> {
        let (width, heights_m) = (heights.width, heights.pixels.as_flattened());
        let row_m = radius_m / heights.placement.rows_per_rad;
        // Slopes measured over longer baselines are gentler; this power undoes that for mountain ranges.
        let to_ruggedness = (row_m / 1000.0).max(1.0).powf(0.5) / MOUNTAIN_SLOPE;
        let levelling = 0.4 + 0.3 * ramp(2000.0, 8000.0, row_m);
        let meridians: Vec<_> = (1..width - 1).map(|column| heights.lon_rad(column).sin_cos()).collect();
        let mut shape = vec![[0.0; 8]; heights_m.len()];
        for row in 1..shape.len() / width - 1 {
            let (sin_lat, cos_lat) = heights.lat_rad(row).sin_cos();
            let column_m = radius_m * cos_lat / heights.placement.columns_per_rad;
            // Near a pole neighbouring columns are too close for their differences to mean anything.
            let (way, per_row_m) = (column_m.signum(), 1.0 / row_m);
            let per_column_m = way / column_m.abs().max(0.3 * row_m);
            let (first, count) = (row * width + 1, meridians.len());
            let line = |first: usize| &heights_m[first..][..count];
            let (middle, sides, ends) = (line(first), [line(first - 1), line(first + 1)], [line(first - width), line(first + width)]);
            let pixels = &mut shape[first..][..count];
            for x in 0..count {
                let (here, (sin_lon, cos_lon)) = (middle[x], meridians[x]);
                let (west, east) = ((sides[0][x] - here) * per_column_m, (sides[1][x] - here) * per_column_m);
                let (north, south) = ((ends[0][x] - here) * per_row_m, (ends[1][x] - here) * per_row_m);
                let slope = (0.5 * (west * west + east * east + north * north + south * south)).sqrt();
                let uphill = Vec3::new(-sin_lon, cos_lon, 0.0) * (0.5 * (east - west))
                    + Vec3::new(-sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat) * (0.5 * (north - south));
                let crest = -0.4 * ((west + east) * way + north + south) / (slope + 0.002);
                // Hollows fill with sediment or lava, however high the walls round them.
                let ruggedness = slope * to_ruggedness * mix(0.12, 1.0, ramp(-0.75, -0.05, crest));
                let ruggedness = ruggedness / (1.0 + levelling * ruggedness * ruggedness).sqrt();
                pixels[x] = [here, uphill.x, uphill.y, uphill.z, ruggedness, min(max(crest, -1.0), 1.0), 0.0, 0.0];
            }
        }
        heights.with_pixels(shape)
    }
}

vectorised! {
    fn read_colours(window: &Window<4>, coordinates: &Coordinates, tint: Vec3, shares: &Plane, colour: &mut [Plane; 3]) {
        window.sample_each(coordinates, shares, #[inline(always)] |i, share, [red, green, blue, _]| {
            set_vector(colour, i, vector(colour, i).lerp(Vec3::new(red, green, blue) * tint, share));
        });
    }
}

vectorised! {
    fn read_mask(window: &Window<1>, coordinates: &Coordinates, shares: &mut Plane) {
        window.sample_mask(coordinates, shares);
    }
}

vectorised! {
    fn read_coast(window: &Window<1>, coordinates: &Coordinates, cell_m: f32, shares: Option<&Plane>, inland_m: &mut Plane) {
        let mut land = [0.0; LEN];
        read_mask(window, coordinates, &mut land);
        let shares = shares.unwrap_or(&[1.0; LEN]);
        for i in 0..SAMPLES {
            let found_m = coast_distance_m(2.0 * land[i] - 1.0, cell_m, inland_m[i]);
            inland_m[i] = mix(found_m, inland_m[i], 1.0 - shares[i]);
        }
    }
}

/// Near the coast the distance comes from this level's `side`, from -1 at sea to 1 on land; further
/// off, coarser levels know better.
#[inline(always)]
fn coast_distance_m(side: f32, cell_m: f32, coarser_m: f32) -> f32 {
    let side = side.clamp(-1.0, 1.0);
    let beyond_m = max(coarser_m * side.signum() - 0.6 * cell_m, 0.0);
    side * 0.6 * cell_m + side.abs().powi(6) * beyond_m.copysign(side)
}
