//! The part of a map under a set of points, and smooth sampling from it.

use std::{
    f32::consts::{PI, TAU},
    ops::Range,
};

use glam::{DVec3, Vec4};

use super::Raster;
use crate::{
    LatLon,
    field::{Plane, SAMPLES},
    lanes::{ROUNDER, any, max, min, ramp},
};

/// Pixels beyond the points: two for the cubic, one for slopes and two for scarps.
const MARGIN: isize = 5;
/// Covers the rounding of a longitude to which a turn has been added.
const ROUNDING_RAD: f32 = 1e-6;

const BATCH: usize = 64;

/// The latitudes and longitudes that a set of points spans. It may run past 180°.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    lat_rad: (f32, f32),
    lon_rad: (f32, f32),
}

impl Footprint {
    pub const WHOLE: Self = Self { lat_rad: (-PI / 2.0, PI / 2.0), lon_rad: (-PI, PI) };

    pub fn around(lat_rad: &[f32], lon_rad: &[f32]) -> Self {
        let mut lon = span(lon_rad, |lon| lon);
        if lon.1 - lon.0 > PI {
            let unwrapped = span(lon_rad, |lon| east_of(0.0, lon));
            lon = if unwrapped.1 - unwrapped.0 < PI { unwrapped } else { (-PI, PI) };
        }
        Self { lat_rad: span(lat_rad, |lat| lat), lon_rad: lon }
    }

    /// Round a pole a tile spans every longitude, and its window would run to tens of megabytes.
    /// These are narrow bands of it, each with the latitudes that are its own.
    pub fn bands(self, spacing_rad: f64) -> impl ExactSizeIterator<Item = (Self, Range<f32>)> {
        const MOST_PIXELS: f32 = 6e4;
        let ((south, north), wide) = (self.lat_rad, self.lon_rad.1 - self.lon_rad.0);
        let count =
            ((north - south) * wide / (spacing_rad as f32).powi(2) / MOST_PIXELS).clamp(1.0, 8.0) as usize;
        let edge = move |index: usize| south + (north - south) * index as f32 / count as f32;
        (0..count).map(move |index| {
            let (low, high) = (edge(index), edge(index + 1));
            let own =
                if index == 0 { f32::MIN } else { low }..if index + 1 == count { f32::MAX } else { high };
            (Self { lat_rad: (low, high), ..self }, own)
        })
    }

    /// The part on a regional map, which may run past 180° too.
    fn clipped(self, [west, east, south, north]: [f32; 4]) -> Option<Self> {
        let lat_rad = (self.lat_rad.0.max(south), self.lat_rad.1.min(north));
        let turned = |turn: f32| {
            (
                (self.lon_rad.0 + turn - ROUNDING_RAD).max(west),
                (self.lon_rad.1 + turn + ROUNDING_RAD).min(east),
            )
        };
        let parts = [-TAU, 0.0, TAU].map(turned).into_iter().filter(|part| part.0 <= part.1);
        let lon_rad = parts.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        (lat_rad.0 <= lat_rad.1).then_some(Self { lat_rad, lon_rad })
    }
}

/// The least and greatest, found a vector at a time.
fn span(values: &[f32], adjust: impl Fn(f32) -> f32) -> (f32, f32) {
    let (mut lows, mut highs) = ([f32::MAX; BATCH], [f32::MIN; BATCH]);
    for batch in values.chunks(BATCH) {
        for ((low, high), &value) in lows.iter_mut().zip(&mut highs).zip(batch) {
            (*low, *high) = (min(*low, adjust(value)), max(*high, adjust(value)));
        }
    }
    (lows.into_iter().fold(f32::MAX, min), highs.into_iter().fold(f32::MIN, max))
}

/// The same longitude, not less than `first_rad`.
#[inline(always)]
pub(super) fn east_of(first_rad: f32, lon_rad: f32) -> f32 {
    if lon_rad < first_rad { lon_rad + TAU } else { lon_rad }
}

/// Where a level's pixels lie on the body.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    west_rad: f32,
    north_rad: f32,
    pub columns_per_rad: f32,
    pub rows_per_rad: f32,
}

impl Placement {
    #[inline(always)]
    fn pixel(&self, lat_rad: f32, lon_rad: f32) -> [f32; 2] {
        [
            (lon_rad - self.west_rad) * self.columns_per_rad - 0.5,
            (self.north_rad - lat_rad) * self.rows_per_rad - 0.5,
        ]
    }
}

pub(crate) struct Window<const N: usize> {
    pub placement: Placement,
    corner: [isize; 2],
    /// Columns in a whole turn, or 0 on a regional map.
    wrap: isize,
    /// Longitudes below this lie a turn further on.
    first_lon_rad: f32,
    pub width: usize,
    pub pixels: Vec<[f32; N]>,
}

impl Raster {
    /// At the level whose pixels are nearest `spacing_rad`. `None` if the map lies elsewhere.
    pub(crate) fn window<const N: usize>(&self, footprint: Footprint, spacing_rad: f64) -> Option<Window<N>> {
        let coarsest = self.header.levels.last()?.level;
        let level = ((spacing_rad / self.stored_cell_rad()).log2().round() as u32)
            .clamp(self.finest_level(), coarsest);
        let (width, height) = self.size(level);
        let [west, east, south, north] = self.bounds_rad();
        let placement = Placement {
            west_rad: west,
            north_rad: north,
            columns_per_rad: width as f32 / (east - west),
            rows_per_rad: height as f32 / (north - south),
        };
        let Footprint { lat_rad: lat, lon_rad: lon } =
            if self.is_global() { footprint } else { footprint.clipped(self.bounds_rad())? };
        let corner = placement.pixel(lat.1, lon.0).map(|at| at.floor() as isize - MARGIN);
        let last = placement.pixel(lat.0, lon.1).map(|at| at.ceil() as isize + MARGIN);
        let size = [0, 1].map(|axis| (last[axis] - corner[axis] + 1) as usize);
        let (wrap, first_lon_rad) = if self.is_global() { (width as isize, f32::MIN) } else { (0, west) };
        Some(Window {
            placement,
            corner,
            wrap,
            first_lon_rad,
            width: size[0],
            pixels: self.pixels(level, corner, size),
        })
    }

    /// How far inside its edge a built-in regional map fades.
    pub(crate) fn feather_rad(&self) -> f32 {
        let [west, east, south, north] = self.bounds_rad();
        (0.12 * (north - south).min(east - west)).min(0.006)
    }

    /// 1 well inside the map, falling smoothly to 0 at the edge of a regional one.
    #[inline(always)]
    pub(crate) fn coverage(&self, feather: f32) -> impl Fn(f32, f32) -> f32 + use<> {
        let ([west, east, south, north], global) = (self.bounds_rad(), self.is_global());
        move |lat, lon| {
            let inset = |low: f32, at: f32, high: f32| ramp(0.0, feather, (at - low).min(high - at));
            if global { 1.0 } else { inset(south, lat, north) * inset(west, east_of(west, lon), east) }
        }
    }

    /// False only if no point within `reach_rad` of the direction is on the map.
    pub(crate) fn is_near(&self, direction: DVec3, reach_rad: f64) -> bool {
        let [west, east, south, north] = self.bounds_rad().map(f64::from);
        let middle = LatLon::new((south + north).to_degrees() / 2.0, (west + east).to_degrees() / 2.0);
        direction.angle_between(middle.direction()) < reach_rad + (east - west + north - south) / 2.0
    }

    pub(super) fn bounds_rad(&self) -> [f32; 4] {
        let header = &self.header;
        [header.west_deg, header.east_deg, header.south_deg, header.north_deg]
            .map(|deg| deg.to_radians() as f32)
    }
}

impl<const N: usize> Window<N> {
    /// Catmull-Rom interpolation, at a point inside both the footprint and the map.
    #[inline(always)]
    pub fn sample(&self, lat_rad: f32, lon_rad: f32) -> [f32; N] {
        let (first, fraction) = self.locate(lat_rad, lon_rad);
        self.blend(first, [cubic_weights(fraction[0]), cubic_weights(fraction[1])])
    }

    /// The same for each sample of a tile that has a share; those near one get zeros. A batch of points is
    /// placed, then read, then written, so that the first and the last vectorise.
    #[inline(always)]
    pub fn sample_each(
        &self,
        [lat, lon]: &[Plane; 2],
        shares: &Plane,
        mut write: impl FnMut(usize, f32, [f32; N]),
    ) {
        for start in (0..SAMPLES.div_ceil(BATCH)).map(|batch| batch * BATCH) {
            if !any::<BATCH>(start, |i| shares[i] > 0.0) {
                continue;
            }
            let (firsts, weights) = self.locate_batch(lat, lon, start);
            let mut values = [[0.0; N]; BATCH];
            for lane in 0..BATCH.min(SAMPLES - start) {
                if shares[start + lane] > 0.0 {
                    values[lane] = self.blend(firsts[lane], weights.of(lane));
                }
            }
            for lane in 0..BATCH {
                write(start + lane, shares[start + lane], values[lane]);
            }
        }
    }

    #[inline(always)]
    fn locate_batch(&self, lat: &Plane, lon: &Plane, start: usize) -> ([i32; BATCH], Weights) {
        let (mut firsts, mut weights) = ([0; BATCH], [[[0.0; BATCH]; 4]; 2]);
        for lane in 0..BATCH {
            let (first, fraction) = self.locate(lat[start + lane], lon[start + lane]);
            firsts[lane] = first;
            for axis in 0..2 {
                let axis_weights = cubic_weights(fraction[axis]);
                for pixel in 0..4 {
                    weights[axis][pixel][lane] = axis_weights[pixel];
                }
            }
        }
        (firsts, Weights(weights))
    }

    /// The first of the sixteen pixels round a point, and the point's place in the middle cell.
    #[inline(always)]
    fn locate(&self, lat_rad: f32, lon_rad: f32) -> (i32, [f32; 2]) {
        let at = self.placement.pixel(lat_rad, east_of(self.first_lon_rad, lon_rad));
        let whole = [at[0].floor(), at[1].floor()];
        let index = |axis: usize| {
            ((whole[axis] + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32)
                .wrapping_sub(1 + self.corner[axis] as i32)
        };
        let column = if index(0) < 1 { index(0).wrapping_add(self.wrap as i32) } else { index(0) };
        (index(1).wrapping_mul(self.width as i32).wrapping_add(column), [at[0] - whole[0], at[1] - whole[1]])
    }

    #[inline(always)]
    fn blend(&self, first: i32, [across, down]: [[f32; 4]; 2]) -> [f32; N] {
        // A row's four pixels lie together, so blending down first takes few and wide vectors.
        let block = &self.pixels[first as usize..][..3 * self.width + 4];
        let row = |row: usize| &block[row * self.width..][..4].as_flattened()[..4 * N];
        let (rows, mut columns) = ([row(0), row(1), row(2), row(3)], [Vec4::ZERO; N]);
        // They are written out as vectors, which a release build would not find for itself.
        for (at, value) in columns.iter_mut().enumerate() {
            let share = |row: usize| Vec4::from_slice(&rows[row][4 * at..]) * down[row];
            *value = (share(0) + share(1)) + (share(2) + share(3));
        }
        let mut sum = [0.0; N];
        const { assert!(N == 1 || N.is_multiple_of(4)) };
        if N == 1 {
            let shares = columns[0] * Vec4::from(across);
            sum[0] = (shares.x + shares.z) + (shares.y + shares.w);
        }
        for (at, four) in sum.as_chunks_mut().0.iter_mut().enumerate() {
            let share = |column: usize| columns[column * N / 4 + at] * across[column];
            *four = ((share(0) + share(2)) + (share(1) + share(3))).to_array();
        }
        sum
    }

    pub fn lat_rad(&self, row: usize) -> f32 {
        self.placement.north_rad
            - ((row as isize + self.corner[1]) as f32 + 0.5) / self.placement.rows_per_rad
    }

    pub fn lon_rad(&self, column: usize) -> f32 {
        let column = column as isize + self.corner[0];
        let column = if self.wrap > 0 { column.rem_euclid(self.wrap) } else { column };
        self.placement.west_rad + (column as f32 + 0.5) / self.placement.columns_per_rad
    }

    pub fn with_pixels<const M: usize>(&self, pixels: Vec<[f32; M]>) -> Window<M> {
        let Self { placement, corner, wrap, first_lon_rad, width, .. } = *self;
        Window { placement, corner, wrap, first_lon_rad, width, pixels }
    }
}

impl Window<1> {
    /// As [`Self::sample_each`], for a map that is mostly of one value. Only points near an edge are blended.
    #[inline(always)]
    pub fn sample_mask(&self, [lat, lon]: &[Plane; 2], values: &mut Plane) {
        let pixels = self.pixels.as_flattened();
        if pixels.iter().fold(true, |is_even, pixel| is_even & (*pixel == pixels[0])) {
            return values.fill(pixels[0]);
        }
        // Whether the sixteen pixels that start at each are all the same.
        let mut is_even: Vec<bool> = pixels.iter().zip(&pixels[1..]).map(|(a, b)| a == b).collect();
        is_even
            .iter_mut()
            .zip(pixels.iter().zip(&pixels[self.width..]))
            .for_each(|(even, (a, b))| *even &= a == b);
        for step in [1, 1, self.width, 2 * self.width] {
            is_even = is_even.iter().zip(&is_even[step..]).map(|(a, b)| a & b).collect();
        }
        for start in (0..SAMPLES).step_by(BATCH) {
            let (firsts, weights) = self.locate_batch(lat, lon, start);
            for lane in 0..BATCH.min(SAMPLES - start) {
                let first = firsts[lane];
                values[start + lane] = if is_even.get(first as usize) == Some(&true) {
                    pixels[first as usize]
                } else {
                    self.blend(first, weights.of(lane))[0]
                };
            }
        }
    }
}

/// For a batch of points: across and down, then by pixel, then by point.
struct Weights([[[f32; BATCH]; 4]; 2]);

impl Weights {
    #[inline(always)]
    fn of(&self, lane: usize) -> [[f32; 4]; 2] {
        let axis = |[a, b, c, d]: &[[f32; BATCH]; 4]| [a[lane], b[lane], c[lane], d[lane]];
        [axis(&self.0[0]), axis(&self.0[1])]
    }
}

#[inline(always)]
fn cubic_weights(t: f32) -> [f32; 4] {
    [
        ((1.0 - 0.5 * t) * t - 0.5) * t,
        (1.5 * t - 2.5) * t * t + 1.0,
        ((2.0 - 1.5 * t) * t + 0.5) * t,
        (0.5 * t - 0.5) * t * t,
    ]
}
