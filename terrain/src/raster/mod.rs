//! Equirectangular maps stored as a pyramid of chunks, each decoded when it is first looked at.
//!
//! A file is a little-endian u32 length, a JSON [`Header`] of that length, then the chunks.

mod overlay;
mod picture;
mod stored;
mod window;
mod write;

use std::{cell::RefCell, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::recent::Recent;
pub use overlay::{Overlay, Summary};
pub use picture::{Picture, Pixel, Region};
use stored::Store;
pub(crate) use window::{Footprint, Window};

const CHUNK: usize = 256;
const CHUNKS_KEPT: usize = 12;
/// Latitudes and longitudes are f32, good to 3e-7 rad. Finer levels of a map would show that as noise.
const FINEST_CELL_RAD: f64 = 1.2e-6;

#[derive(Debug, thiserror::Error)]
pub enum RasterError {
    #[error("the map is cut short")]
    Truncated,
    #[error("the map's header is unreadable: {0}")]
    Header(#[from] serde_json::Error),
    #[error("it is damaged")]
    Damaged,
    #[error("it is in format {0}, from a newer Landfall")]
    Newer(u32),
    #[error("it has no pixels with data")]
    Empty,
    #[error(transparent)]
    File(#[from] std::io::Error),
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Encoding {
    /// Zstd of zigzagged planar-prediction residuals of i16, low bytes then high bytes.
    Heights,
    Jpeg,
    /// Zstd of one byte a pixel.
    Grey,
}

/// Row 0 is north, and the bounds are the outer edges of the pixels.
#[derive(Deserialize, Serialize)]
struct Header {
    width: usize,
    height: usize,
    west_deg: f64,
    east_deg: f64,
    south_deg: f64,
    north_deg: f64,
    encoding: Encoding,
    step: f32,
    /// The height that a stored zero stands for.
    #[serde(default)]
    zero_m: f32,
    levels: Vec<Level>,
}

/// Each level halves the size, rounding up. One that is absent is averaged from the one before.
#[derive(Deserialize, Serialize)]
struct Level {
    level: u32,
    offsets: Vec<usize>,
}

/// Heights as native-endian i16, colours as sRGB bytes, greys as bytes.
type Chunk = Vec<u8>;

enum Blobs {
    BuiltIn(&'static [u8]),
    Stored(Arc<Store>),
}

pub struct Raster {
    header: Header,
    blobs: Blobs,
    chunks: Recent<(u32, usize, usize), Chunk>,
}

impl Raster {
    pub fn new(file: &'static [u8]) -> Result<Self, RasterError> {
        let (length, rest) = file.split_first_chunk().ok_or(RasterError::Truncated)?;
        let (header, blobs) =
            rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or(RasterError::Truncated)?;
        let header: Header = serde_json::from_slice(header)?;
        if header.levels.iter().flat_map(|level| &level.offsets).any(|&offset| offset > blobs.len()) {
            return Err(RasterError::Truncated);
        }
        Ok(Self { header, blobs: Blobs::BuiltIn(blobs), chunks: Recent::new(CHUNKS_KEPT) })
    }

    /// The north-south size of the finest pixels that are read.
    pub fn cell_rad(&self) -> f64 {
        self.stored_cell_rad() * f64::from(1u32 << self.finest_level())
    }

    fn finest_level(&self) -> u32 {
        let coarsest = self.header.levels.last().map_or(0, |stored| stored.level);
        ((FINEST_CELL_RAD / self.stored_cell_rad()).log2().ceil() as u32).min(coarsest)
    }

    fn stored_cell_rad(&self) -> f64 {
        (self.header.north_deg - self.header.south_deg).to_radians() / self.header.height as f64
    }

    pub(crate) fn is_global(&self) -> bool {
        self.header.east_deg - self.header.west_deg >= 360.0
    }

    pub(crate) fn forget_chunks(&self) {
        self.chunks.clear();
    }

    fn size(&self, level: u32) -> (usize, usize) {
        (self.header.width.div_ceil(1 << level), self.header.height.div_ceil(1 << level))
    }

    fn chunk_size(&self, level: u32, column: usize, row: usize) -> (usize, usize) {
        let (width, height) = self.size(level);
        (CHUNK.min(width - column * CHUNK), CHUNK.min(height - row * CHUNK))
    }

    fn chunk(&self, level: u32, column: usize, row: usize) -> Arc<Chunk> {
        self.chunks.get_or_make((level, column, row), || {
            let Some(stored) = self.header.levels.iter().find(|stored| stored.level == level) else {
                return self.average_heights(level, column, row);
            };
            let index = row * self.size(level).0.div_ceil(CHUNK) + column;
            let (range, size) =
                (stored.offsets[index]..stored.offsets[index + 1], self.chunk_size(level, column, row));
            match &self.blobs {
                Blobs::BuiltIn(blobs) => self.decode(&blobs[range], size).expect("built-in maps are whole"),
                Blobs::Stored(store) => {
                    store.read(range).and_then(|blob| self.decode(&blob, size)).unwrap_or_else(|| {
                        store.report_damage();
                        vec![0; 3 * size.0 * size.1]
                    })
                }
            }
        })
    }

    fn decode(&self, blob: &[u8], (width, height): (usize, usize)) -> Option<Chunk> {
        let inflate = || inflate(blob, 2 * CHUNK * CHUNK).ok();
        let (chunk, pixel_bytes) = match self.header.encoding {
            Encoding::Heights => (undo_prediction(&inflate()?, width), 2),
            Encoding::Grey => (inflate()?, 1),
            Encoding::Jpeg => (image::load_from_memory(blob).ok()?.into_rgb8().into_raw(), 3),
        };
        (chunk.len() == width * height * pixel_bytes).then_some(chunk)
    }

    fn average_heights(&self, level: u32, column: usize, row: usize) -> Chunk {
        let (width, height) = self.chunk_size(level, column, row);
        let corner = [column, row].map(|index| (2 * index * CHUNK) as isize);
        let fine = self.pixels::<1>(level - 1, corner, [2 * width, 2 * height]);
        let mut means = vec![0i16; width * height];
        for (line, fine) in means.chunks_mut(width).zip(fine.as_flattened().chunks(4 * width)) {
            let (upper, lower) = fine.as_chunks::<2>().0.split_at(width);
            for ((mean, [a, b]), [c, d]) in line.iter_mut().zip(upper).zip(lower) {
                let steps = (0.25 * (a + b + c + d) - self.header.zero_m) / self.header.step;
                *mean = (steps + crate::lanes::ROUNDER).to_bits() as i16;
            }
        }
        bytemuck::cast_slice(&means).to_vec()
    }

    /// A rectangle of metres, linear colours or fractions. A global map wraps; a regional one repeats its edge.
    fn pixels<const N: usize>(&self, level: u32, corner: [isize; 2], size: [usize; 2]) -> Vec<[f32; N]> {
        let (width, height) = self.size(level);
        let mut pixels = vec![[0.0; N]; size[0] * size[1]];
        let mut held: Vec<((usize, usize), Arc<Chunk>)> = Vec::new();
        for (y, mut line) in (corner[1]..).zip(pixels.chunks_exact_mut(size[0])) {
            let source_y = y.clamp(0, height as isize - 1) as usize;
            let over_pole = self.is_global() && source_y as isize != y;
            let mut x = corner[0] + if over_pole { width as isize / 2 } else { 0 };
            while !line.is_empty() {
                let inside = self.is_global() || (0..width as isize).contains(&x);
                let source_x =
                    if inside { x.rem_euclid(width as isize) } else { x.clamp(0, width as isize - 1) };
                let key = (source_x as usize / CHUNK, source_y / CHUNK);
                let slot = held.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                    held.push((key, self.chunk(level, key.0, key.1)));
                    held.len() - 1
                });
                let (chunk_width, skipped) =
                    (self.chunk_size(level, key.0, key.1).0, source_x as usize % CHUNK);
                let count = if inside { line.len().min(chunk_width - skipped) } else { 1 };
                let (run, rest) = line.split_at_mut(count);
                self.convert(&held[slot].1, source_y % CHUNK * chunk_width + skipped, run);
                (line, x) = (rest, x + count as isize);
            }
        }
        pixels
    }

    fn convert<const N: usize>(&self, chunk: &Chunk, first: usize, run: &mut [[f32; N]]) {
        match self.header.encoding {
            Encoding::Heights => {
                run.iter_mut().zip(&chunk.as_chunks().0[first..]).for_each(|(pixel, bytes)| {
                    pixel[0] = f32::from(i16::from_ne_bytes(*bytes)) * self.header.step + self.header.zero_m;
                })
            }
            Encoding::Grey => {
                run.iter_mut()
                    .zip(&chunk[first..])
                    .for_each(|(pixel, &grey)| pixel[0] = f32::from(grey) / 255.0);
            }
            Encoding::Jpeg => {
                let linear = &*LINEAR_FROM_SRGB;
                for (pixel, rgb) in run.iter_mut().zip(&chunk.as_chunks::<3>().0[first..]) {
                    pixel
                        .iter_mut()
                        .zip(rgb)
                        .for_each(|(channel, &code)| *channel = linear[usize::from(code)]);
                }
            }
        }
    }
}

/// A new decompressor asks what the processor can do, which is slow in a virtual machine.
pub(crate) fn inflate(blob: &[u8], most_bytes: usize) -> std::io::Result<Vec<u8>> {
    thread_local!(static DECOMPRESSOR: RefCell<zstd::bulk::Decompressor<'static>> = RefCell::default());
    DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(blob, most_bytes))
}

static LINEAR_FROM_SRGB: std::sync::LazyLock<[f32; 256]> =
    std::sync::LazyLock::new(|| std::array::from_fn(|code| linear_from_srgb(code as u8)));

pub fn linear_from_srgb(code: u8) -> f32 {
    let encoded = f32::from(code) / 255.0;
    if encoded < 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// Each residual is the change, along the row, of the step from the row above.
fn undo_prediction(planes: &[u8], width: usize) -> Chunk {
    let (low, high) = planes.split_at(planes.len() / 2);
    let (mut rises, mut chunk) = (vec![0i16; width], vec![0; planes.len()]);
    for ((low, high), row) in low.chunks(width).zip(high.chunks(width)).zip(chunk.chunks_mut(2 * width)) {
        // The two sums can be taken in either order. This one vectorises, and leaves the other little to do.
        for ((rise, &low), &high) in rises.iter_mut().zip(low).zip(high) {
            let zigzag = u16::from(low) | u16::from(high) << 8;
            *rise = rise.wrapping_add((zigzag >> 1) as i16 ^ -((zigzag & 1) as i16));
        }
        let mut value = 0i16;
        for (bytes, &rise) in row.as_chunks_mut().0.iter_mut().zip(&rises) {
            value = value.wrapping_add(rise);
            *bytes = value.to_ne_bytes();
        }
    }
    chunk
}
