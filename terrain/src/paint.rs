//! Turns a tile's samples into texels: what the ground is made of, and which way it faces.

use std::sync::LazyLock;

use glam::Vec3;

use crate::{
    Recipe,
    course::Course,
    field::{APRON, CELLS, Field, Grid, Plane, Planes, Points, SAMPLES, SIDE, vector},
    landforms::{Channels, MID_RIVER, sand, unmeasured},
    lanes::{byte, max, min, mix, ramp, saturate, vectorised},
    living::{Patchwork, Plot, Setting, aridity, grow, sea_depth_m, wet},
    plants::Cover,
    recipe::{Bedrock, Climate, Sea},
    seasons::{Phases, Weather, pack_ice},
    speckle::Speckle,
    strata::natural,
};

/// Texels along a side of the finest mip level, apron included.
pub const TEXELS: usize = CELLS + 2 * APRON;
pub const MIP_LEVELS: usize = 3;
/// The greatest depth of water that a texel tells.
const DEEPEST_M: f32 = 40.0;
/// The sea is told as no deeper than this. The rest of the range says how still fresh water is. Twin: `sea.wgsl`.
const OPEN_SEA_M: f32 = 28.0;
/// No river or lake shows where its share is less than this.
const SURELY_DRY: f32 = 0.2;
static NO_CHANNELS: LazyLock<Box<Channels>> = LazyLock::new(bytemuck::zeroed_box);

/// A tile's two RGBA8 images, each with its mip levels one after another. Level 1 is exactly the
/// parent's picture, so blending toward it hides the change from one tile to four.
pub struct Texels {
    /// The square root of reflectance, and the share that is water.
    pub colour: Vec<u32>,
    /// The normal less the vertical, in body axes, as 128 + 127 x; and the share of sky that is open,
    /// or on water the square root of its depth over [`DEEPEST_M`].
    pub tilt: Vec<u32>,
    /// For the finest level of a living world, until its plants are placed: a byte for each share of a [`Cover`].
    pub(crate) cover: Vec<u32>,
}

const fn mip_start(level: usize) -> usize {
    if level == 0 { 0 } else { mip_start(level - 1) + (TEXELS >> (level - 1)).pow(2) }
}

/// The first three bytes.
fn shares(texel: u32) -> Vec3 {
    Vec3::from([0, 8, 16].map(|shift| (texel >> shift & 255) as f32)) / 255.0
}

impl Texels {
    pub(crate) fn blank(is_alive: bool) -> Self {
        let [colour, tilt] = [(); 2].map(|()| vec![0; mip_start(MIP_LEVELS)]);
        Self { colour, tilt, cover: vec![0; if is_alive { mip_start(1) } else { 0 }] }
    }

    /// [`MIP_LEVELS`], or one if only the coarsest is kept.
    pub fn mip_levels(&self) -> usize {
        if self.colour.len() == mip_start(MIP_LEVELS) { MIP_LEVELS } else { 1 }
    }

    pub(crate) fn keep_only_last_level(&mut self) {
        for image in [&mut self.colour, &mut self.tilt] {
            *image = image[mip_start(MIP_LEVELS - 1)..].to_vec();
        }
    }

    pub(crate) fn albedo(&self, texel: usize) -> Vec3 {
        let roots = shares(self.colour[texel]);
        roots * roots
    }

    pub(crate) fn has_water(&self) -> bool {
        self.colour.iter().fold(0, |all, texel| all | texel) >> 24 != 0
    }

    pub(crate) fn is_wet(&self, texel: usize) -> bool {
        self.colour[texel] >> 24 != 0
    }

    pub(crate) fn cover(&self, texel: usize) -> Cover {
        let [wooded, scrub, turf] = self.cover.get(texel).copied().map_or(Vec3::ZERO, shares).into();
        Cover { wooded, scrub, turf }
    }

    pub(crate) fn average_last_level(&mut self) {
        const WIDE: usize = TEXELS / 2;
        for image in [&mut self.colour, &mut self.tilt] {
            let (finer, last) = image[mip_start(1)..].split_at_mut(WIDE * WIDE);
            for (index, texel) in last.iter_mut().enumerate() {
                let first = index / (WIDE / 2) * 2 * WIDE + index % (WIDE / 2) * 2;
                let mean = |shift: u32| {
                    let sum: u32 = [0, 1, WIDE, WIDE + 1]
                        .iter()
                        .map(|step| finer[first + step] >> shift & 0xff_00ff)
                        .sum();
                    ((sum + 0x2_0002) >> 2 & 0xff_00ff) << shift
                };
                *texel = mean(0) | mean(8);
            }
        }
    }
}

/// What covers the ground in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub colour: Vec3,
    /// Rise over run.
    pub slope: f32,
    pub height_m: f32,
    pub patch: f32,
    pub crest: f32,
    /// The mottling, which also frays the edges of whatever covers the ground.
    pub tone: f32,
    /// How much of the mottling shows.
    pub mottled: f32,
}

pub(crate) struct Painter<'a> {
    pub recipe: &'a Recipe,
    pub grid: &'a Grid,
    /// The radius that heights are measured from.
    pub datum_m: f32,
    pub colour_cell_m: f32,
    pub phases: Phases,
}

impl Painter<'_> {
    /// Paints mip level 0 or 1 from the samples as they stand. `lift_m` is the part of the surface that is exaggeration.
    pub fn paint(&self, level: usize, field: &Field, [surface_m, lift_m]: [&Plane; 2], texels: &mut Texels) {
        let range = mip_start(level)..mip_start(level + 1);
        let cover = if level == 0 { &mut texels.cover[..] } else { &mut [] };
        let images = [&mut texels.colour[range.clone()], &mut texels.tilt[range], cover];
        let (points, planes) = (&*self.grid.points, &*field.planes);
        let is_wet = self.recipe.climate.is_some() || self.recipe.sea.is_some();
        let waters = field.waters.as_ref();
        let wide = waters.map_or(&**NO_CHANNELS, |waters| &waters.wide);
        let narrow = waters.and_then(|waters| waters.narrow.as_deref()).unwrap_or(&NO_CHANNELS);
        let (has_land, has_water) = match self.recipe.sea {
            Some(_) => land_and_water(planes, &wide.water, self.grid.spacing_m as f32),
            None => (true, false),
        };
        let is_living = has_land && self.recipe.climate.is_some();
        let paint = match (level, is_wet, is_living, has_water) {
            (0, false, ..) => paint_cells::<1, 144, false, true, false>,
            (0, true, true, false) => paint_cells::<1, 144, true, true, false>,
            (0, true, true, true) => paint_cells::<1, 144, true, true, true>,
            (0, true, false, _) => paint_cells::<1, 144, true, false, true>,
            (_, false, ..) => paint_cells::<2, 81, false, true, false>,
            (_, true, true, false) => paint_cells::<2, 81, true, true, false>,
            (_, true, true, true) => paint_cells::<2, 81, true, true, true>,
            (_, true, false, _) => paint_cells::<2, 81, true, false, true>,
        };
        paint(self, field, points, planes, [surface_m, lift_m], [wide, narrow], images);
    }
}

vectorised! {
    /// Each is false only if no sample is near enough to show it.
    fn land_and_water(planes: &Planes, fresh: &Plane, spacing_m: f32) -> (bool, bool) {
        let (mut land, mut water) = (0u32, 0u32);
        for i in 0..SAMPLES {
            land += u32::from(planes.inland_m[i] > -spacing_m);
            water += u32::from(planes.inland_m[i] < 3.0 * spacing_m + 150.0) + u32::from(fresh[i] > SURELY_DRY);
        }
        (land > 0, water > 0)
    }
}

vectorised! {
    /// `WIDTH` is a row of cells rounded up to whole vectors. With a `STEP` of 2 it is one more, because
    /// a loop that skips samples never does its last turn as a vector. Dry worlds skip the work that `WET` adds,
    /// tiles where nothing grows that of `LIVING`, and those with no water that of `SHORE`.
    fn paint_cells<const STEP: usize, const WIDTH: usize, const WET: bool, const LIVING: bool, const SHORE: bool>(
        painter: &Painter,
        field: &Field,
        points: &Points,
        planes: &Planes,
        [surface_m, lift_m]: [&Plane; 2],
        [wide, narrow]: [&Channels; 2],
        [colours, tilts, covers]: [&mut [u32]; 3],
    ) {
        let (recipe, base_m) = (painter.recipe, field.base_m as f32);
        let silt = recipe.rivers.as_ref().map_or(Vec3::ZERO, |rivers| rivers.silt);
        let pictured = field.pictured.as_deref().unwrap_or(&crate::field::ZEROS);
        let texel_m = painter.grid.spacing_m as f32 * STEP as f32;
        // While the colour map resolves a texel it is shown as it is.
        let magnified = (painter.colour_cell_m / texel_m).log2();
        let invented = ramp(-1.0, 2.0, magnified);
        let strength = |present: bool| if present { invented } else { 0.0 };
        let (rocky, sandy) = (strength(recipe.bedrock.is_some()), strength(recipe.drifts.is_some()));
        let alive = strength(recipe.climate.is_some());
        let bedrock = recipe.bedrock.unwrap_or(Bedrock { slopes: (0.0, 1.0), ..Bedrock::default() });
        // Copies, which are safe to read in every lane. Through references, AVX2 could not vectorise the loop.
        let (drifts, climate) = (&recipe.drifts.clone().unwrap_or_default(), &recipe.climate.clone().unwrap_or_default());
        let (frosty, frost) = (strength(recipe.frost.is_some()) * ramp(2.0, 5.0, magnified), recipe.frost.unwrap_or([Vec3::ZERO, Vec3::ONE]));
        let (speckle, speckled) = (Speckle::new(painter.grid.id, STEP.ilog2()), invented * recipe.speckle.at(texel_m.into()));
        let [rolling, craggy] = [&recipe.hills, &recipe.crags].map(|slopes| 0.8 * slopes.at(2.0 * f64::from(texel_m)));
        let patchwork = Patchwork::new(painter.grid.id);
        let parish_m = painter.grid.spacing_m as f32 / patchwork.parishes_per_sample;
        let fields_show = alive * ramp(1800.0, 100.0, texel_m);
        // Crowns are painted on the ground, so they flatten out for someone who stands there.
        let crowned = ramp(0.25, 1.2, texel_m);
        let muffled = 0.55 * ramp(0.3, 0.03, texel_m);
        let blur = ramp(4.5, 11.5, texel_m.log2());
        let bed = if recipe.has_caprock() { 1.0 / texel_m } else { 0.0 };
        // Under caprock it is the great scarps that are bare, and not every little crater.
        let local = if recipe.has_caprock() { 0.3 } else { 1.0 };
        let sea = recipe.sea.as_ref().map_or([Vec3::ZERO; 3], |Sea { deep, shallow, beach, .. }| [*deep, *shallow, *beach]);

        let [colours, tilts, mut covers] = [colours, tilts, covers].map(|image| image.chunks_exact_mut(TEXELS / STEP));
        let seasonal = f32::from(recipe.climate.is_some());
        // They vary so slowly that a small tile needs only one value.
        let is_wide = texel_m > 30.0;
        let (middle, spread) = (vector(&points.up, SAMPLES / 2), (110.0 * painter.grid.spacing_m / painter.grid.radius_m) as f32);
        let reaches = |(course, radius_deg, _): &&(Course, f32, f32)| course.offset(middle).length() < radius_deg.to_radians() + spread;
        let winters: Vec<_> = climate.winters.iter().filter(reaches).collect();
        let mut mildness_c = [climate.mildness_c(middle); WIDTH];
        for (y, (colours, tilts)) in colours.zip(tilts).enumerate() {
            let start = y.min(TEXELS / STEP - 1) * STEP * SIDE;
            let mut row = [[0; WIDTH]; 3];
            if WET && is_wide {
                mildness_c = [0.0; WIDTH];
                for winter in &winters {
                    for x in 0..WIDTH {
                        mildness_c[x] += Climate::share_of_winter_c(winter, vector(&points.up, start + x * STEP));
                    }
                }
            }
            let mut plots = [[0.0; WIDTH]; 3];
            if WET && LIVING && fields_show > 0.0 {
                for x in 0..WIDTH {
                    let plot = patchwork.plot((x as f32 + 0.5) * STEP as f32, (y as f32 + 0.5) * STEP as f32);
                    (plots[0][x], plots[1][x], plots[2][x]) = (plot.crop, plot.neglect, plot.inset);
                }
            }
            for x in 0..WIDTH {
                let i = start + x * STEP;
                let [right, above, opposite] = [i + STEP, i + STEP * SIDE, i + STEP * SIDE + STEP];
                let mean = |plane: &Plane| 0.25 * (plane[i] + plane[right] + plane[above] + plane[opposite]);

                // The cell's diagonals give its normal.
                let rising = vector(&points.offset_m, opposite) - vector(&points.offset_m, i);
                let falling = vector(&points.offset_m, above) - vector(&points.offset_m, right);
                let (rising, falling) = (rising * (1.0 / texel_m), falling * (1.0 / texel_m));
                let up = vector(&points.up, i);
                let slant = |climbs: [f32; 2]| {
                    (up.cross(falling) * climbs[0] + rising.cross(up) * climbs[1]) * (1.0 / (texel_m * rising.cross(falling).dot(up)))
                };
                let climbs = |plane: &Plane| [plane[opposite] - plane[i], plane[above] - plane[right]];
                // On a hull the samples are closer together, or farther apart, than on the grid's sphere.
                let crowding = painter.grid.radius_m as f32 / (painter.datum_m + base_m + surface_m[i]);
                let mut downhill = slant(climbs(surface_m)) * crowding;

                let inland_m = mean(&planes.inland_m);
                let larger_slope = vector(&planes.uphill, i).length() * saturate(1.0 - inland_m * bed);
                let [speck, chance, lean, roll] = speckle.at(x, y);
                // A little everywhere, and now and then a lot. Its mean is zero.
                let speck = 0.6 * speck + 3.0 * max(speck, 0.0).powi(6) - 3.0 / 14.0;
                let speck = speck * speckled * if WET { min(0.5 + 2.0 * planes.ruggedness[i], 1.2) } else { 1.0 };
                let mut cell = Cell {
                    colour: Vec3::new(mean(&planes.colour[0]), mean(&planes.colour[1]), mean(&planes.colour[2])),
                    // Pebbles and tussocks are steep too; the larger landforms say what is a cliff.
                    slope: mix(larger_slope, (downhill - slant(climbs(lift_m))).length(), saturate(texel_m * 0.4) * local),
                    height_m: base_m + mean(&planes.height_m),
                    patch: mean(&planes.patch),
                    crest: mean(&planes.crest),
                    tone: mean(&planes.tone) + speck,
                    mottled: 1.0,
                };
                let map = cell.colour;
                let pictured = saturate(pictured[i]);
                let drifted = sandy * (1.0 - pictured) * sand(drifts, planes, i);
                let (mut water, mut depth_m) = (0.0, 0.0);
                if WET {
                    let weather = Weather::new(&painter.phases, up, cell.height_m, mildness_c[x]);
                    cell.colour = map.lerp(weather.thaw(map, climate), seasonal);
                    let plot = Plot { crop: plots[0][x], neglect: plots[1][x], inset: plots[2][x] };
                    // Streams know nothing of measured slopes, and must not be seen to run along them.
                    let level = ramp(0.5, 0.2, cell.slope) * (1.0 - drifted);
                    let fray = 1.4 * cell.patch + cell.tone;
                    let plain = max(ramp(0.4, 0.6, mean(&wide.plain) * (1.0 - fray)), saturate(2.2 * mean(&narrow.plain) * (1.0 - fray)));
                    let setting = Setting {
                        plain: plain * level,
                        chance,
                        texel_m,
                        sin_lat: up.z,
                        ruggedness: planes.ruggedness[i],
                        canopy: mean(&planes.youth) * mix(0.3, 1.0, crowned),
                        plot,
                        hedge: saturate((5.0 - plot.inset * parish_m) / texel_m + 0.5) * saturate(12.0 / texel_m),
                        blur,
                        drifted,
                        seasonal,
                        crowned,
                        fields_show,
                        detail_shows: alive,
                    };
                    let (cover, snow) = if LIVING {
                        grow(&mut cell, climate, bedrock.colour, &setting, &weather)
                    } else {
                        cell.colour = natural(map);
                        Default::default()
                    };
                    let wooded = cover.wooded;
                    let stain = bedrock.colour.lerp(natural(map), ramp(0.65, 0.5, map.z / (map.x + 1e-3)) * ramp(0.04, 0.12, map.x));
                    // Trees hold on to slopes that grass cannot.
                    cell.slope *= 1.0 - 0.3 * wooded;
                    let bedrock = Bedrock { stain: mix(bedrock.stain, 0.85, aridity(map)), ..bedrock };
                    let bare = expose_rock(&mut cell, &bedrock, stain, rocky * (1.0 - drifted));
                    cell.colour = cell.colour.lerp(silt, saturate(1.3 * mean(&narrow.water)) * level);
                    cell.colour = cell.colour.lerp(climate.snow, snow);
                    cell.mottled *= 1.0 - 0.93 * snow;
                    cell.colour = cell.colour.lerp(map, pictured);

                    let mut fertile = 1.0 - max(bare, pictured);
                    let mut crowns_m = 5.0 * crowned * wooded * (1.0 - pictured) * (1.0 - max(bare, snow));
                    if SHORE {
                        let (fresh, [rising, falling]) = (mean(&wide.water), climbs(&wide.water));
                        let is_river = ramp(0.3, 0.7, wide.plain[i]) * ramp(0.98, MID_RIVER, fresh);
                        let afloat = fresh - 0.5 - fresh * (1.0 - fresh) * mix(3.2, 1.3, is_river) * (cell.patch + cell.tone);
                        let lake = saturate(0.5 + afloat / (0.6 * (rising.abs() + falling.abs()) + 1e-4));
                        let lake = lake * ramp(SURELY_DRY, 1.3 * SURELY_DRY, fresh) * ramp(0.45, 0.3, cell.slope) * (1.0 - pictured);
                        let lake = (lake, sea[0].lerp(sea[1], 0.07).lerp(silt, is_river));
                        let rock = (map.lerp(bedrock.colour, rocky), rocky * ramp(0.15, 0.55, planes.ruggedness[i]));
                        water = wet(&mut cell, sea, rock, inland_m, lake, texel_m);
                        let still_m = mix(OPEN_SEA_M + 4.0, DEEPEST_M, is_river) * saturate(100.0 * lake.0) * saturate(inland_m);
                        depth_m = max(min(sea_depth_m(cell.height_m, inland_m), OPEN_SEA_M), still_m);
                        fertile *= ramp(0.2, 0.0, water) * ramp(25.0, 45.0, inland_m - 30.0 * cell.patch);
                        (crowns_m, downhill) = (crowns_m * (1.0 - water), downhill * (1.0 - lake.0));

                        let freeze = if inland_m > 0.0 { weather.lakes_freeze() } else { weather.freeze };
                        let frozen = seasonal * pack_ice(&cell, freeze, blur);
                        let ice = climate.snow * (0.84 + 0.5 * max(cell.tone, -0.3) + 0.06 * min(freeze, 1.5));
                        cell.colour = cell.colour.lerp(ice, frozen * saturate(4.0 * water));
                        water *= 1.0 - frozen;
                    }
                    if STEP == 1 {
                        row[2][x] = byte(wooded * fertile) | byte(cover.scrub * fertile) << 8 | byte(cover.turf * fertile) << 16;
                    }
                    // Snow smooths over pebbles and tussocks.
                    downhill = downhill * (1.0 - snow * muffled) + slant(climbs(&planes.youth)) * crowns_m;
                } else {
                    cell.colour = map.lerp(sort_frost(&cell, frost), frosty * (1.0 - pictured));
                    expose_rock(&mut cell, &bedrock, map, rocky * (1.0 - pictured));
                    // Dark sand collects at the feet of the great scarps, which only a coarse map describes.
                    let sunken = ramp(-500.0, -3500.0, inland_m) * (1.0 - local) * ramp(1e3, 5e3, planes.surveyed_m[i]);
                    cell.colour = cell.colour.lerp(bedrock.colour, 0.7 * sunken * rocky);
                }
                cell.colour *= Vec3::ONE.lerp(drifts.tint, drifted * (1.0 - water));
                let smooth = if WET { max(drifted, 1.0 - min(cell.mottled, 1.0)) } else { max(drifted, ramp(0.9, 1.3, planes.youth[i])) };
                let rough = (rolling + craggy * planes.ruggedness[i]) * (1.0 - smooth) * unmeasured(8.0 * texel_m, planes.surveyed_m[i]);
                downhill += (rising * lean + falling * roll) * rough;
                let tilt = (up + downhill) * (1.0 / (1.0 + downhill.length_squared()).sqrt()) - up;
                let tone = cell.tone * cell.mottled * if WET { 1.0 - 0.75 * drifted } else { 1.0 };
                // Like an exponential, but cheap: never negative, and darkening undoes brightening.
                let gain = tone + (1.0 + tone * tone).sqrt();
                // Fresh soil is no brighter for being dug twice, and ice that is nearly white can get little brighter.
                let fullness = max(0.22 + 0.7 * cell.colour.y * cell.colour.y, cell.colour.y);
                let colour = cell.colour * if WET { gain } else { gain / (1.0 + max(gain - 1.0, 0.0) * fullness) };
                let root = |channel: f32| byte(max(channel, 0.0).sqrt());
                row[0][x] = root(colour.x) | root(colour.y) << 8 | root(colour.z) << 16 | byte(water) << 24;

                let signed = |component: f32| byte((128.0 + 127.0 * component) * (1.0 / 255.0));
                let open_sky = 1.0 - 0.25 * saturate(-cell.crest) * min(planes.ruggedness[i], 1.0);
                let open_sky = if SHORE { mix(open_sky, saturate(depth_m * (1.0 / DEEPEST_M)).sqrt(), water) } else { open_sky };
                row[1][x] = signed(tilt.x) | signed(tilt.y) << 8 | signed(tilt.z) << 16 | byte(open_sky) << 24;
            }
            colours.copy_from_slice(&row[0][..TEXELS / STEP]);
            tilts.copy_from_slice(&row[1][..TEXELS / STEP]);
            if let Some(covers) = covers.next() {
                covers.copy_from_slice(&row[2][..TEXELS / STEP]);
            }
        }
    }
}

/// Parts a blend of dark ground and bright frost into patches of each.
#[inline(always)]
fn sort_frost(cell: &Cell, [dark, bright]: [Vec3; 2]) -> Vec3 {
    let share = saturate((cell.colour.y - dark.y) * (1.0 / (bright.y - dark.y)));
    let sorted =
        dark.lerp(bright, ramp(0.3, 0.7, share + 0.7 * cell.patch + 0.3 * cell.crest + 1.5 * cell.tone));
    // Interpolation overshoots into black beside the frost.
    let mapped = cell.colour.max(dark * 0.45);
    // The darkest ground's hue is mostly the map's noise.
    mapped
        .lerp(dark * (mapped.y / max(dark.y, 1e-6)), 0.75 * ramp(0.25, 0.0, share))
        .lerp(sorted, min(5.0 * share * (1.0 - share), 0.8))
}

/// Returns the share of the cell that is bare.
#[inline(always)]
fn expose_rock(cell: &mut Cell, bedrock: &Bedrock, stain: Vec3, strength: f32) -> f32 {
    let slope = cell.slope * (1.0 + 0.15 * cell.crest + bedrock.ragged * cell.tone);
    let bare = ramp(bedrock.slopes.0, bedrock.slopes.1, slope) * strength;
    cell.colour = cell.colour.lerp(bedrock.colour.lerp(stain, bedrock.stain), bare);
    cell.mottled = mix(cell.mottled, 1.0 + 0.4 * bedrock.ragged, bare);
    bare
}
