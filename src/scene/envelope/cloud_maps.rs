//! The pictures that a giant's clouds are drawn from.

use std::{
    f32::consts::PI,
    sync::{Arc, OnceLock},
};

use glam::{DVec3, FloatExt, UVec2, Vec2, Vec3, Vec4};
use terrain::{LatLon, kernel::Noise};

use crate::{
    catalogue::deck::{CloudDeck, between},
    scene::{Pixels, pixels},
};

const BANDED_SIZE: UVec2 = UVec2::new(512, 1024);

pub struct CloudMaps {
    /// Over the globe, in linear RGB.
    pub(super) mean: Vec3,
    /// The map and the eddies.
    pub pictures: [Pixels; 2],
    /// While this is held, another giant finds the eddies already made.
    _shared: Arc<Eddies>,
}

pub(super) type Eddies = OnceLock<Pixels>;

/// Square roots of linear colour, by longitude from -180° and planetocentric latitude from the north.
struct Map {
    size: UVec2,
    texels: Vec<[u8; 4]>,
}

impl CloudMaps {
    pub(super) fn paint(clouds: &CloudDeck, rows: u32, shared: Arc<Eddies>) -> Self {
        let mut map = clouds.map.as_deref().map_or_else(|| Map::banded(clouds), Map::read);
        for &[lat_deg, radius_deg, count, shade] in &clouds.vortices {
            for number in 0..count as u32 {
                let lon_deg = lat_deg * 7.0 + 360.0 * f64::from(number) / count;
                map.add_vortex(LatLon::new(lat_deg, lon_deg), radius_deg as f32, shade as f32);
            }
        }
        for &[lat_deg, lon_deg, length_deg, brightness] in &clouds.cirrus {
            map.add_cirrus(LatLon::new(lat_deg, lon_deg), length_deg as f32, brightness as f32);
        }
        let mean = map.mean();
        let map = Pixels::mipmapped(map.size, map.texels.into_flattened()).coarsened(rows);
        Self { mean, pictures: [map, shared.get_or_init(eddies).clone()], _shared: shared }
    }
}

fn encode(colour: Vec3) -> [u8; 4] {
    colour.extend(1.0).to_array().map(|channel| (255.0 * channel.sqrt() + 0.5) as u8)
}

fn decode(texel: [u8; 4]) -> Vec3 {
    let root = Vec4::from(texel.map(f32::from)).truncate() / 255.0;
    root * root
}

fn picture(file: &str) -> (UVec2, Vec<u8>) {
    let picture = pixels::decode(file);
    (UVec2::new(picture.width(), picture.height()), picture.into_bytes())
}

impl Map {
    fn read(file: &str) -> Self {
        let (size, codes) = picture(file);
        let roots: [u8; 256] =
            std::array::from_fn(|code| encode(Vec3::splat(terrain::linear_from_srgb(code as u8)))[0]);
        let texel =
            |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255].map(|code| roots[usize::from(code)]);
        Self { size, texels: codes.as_chunks().0.iter().map(texel).collect() }
    }

    fn banded(clouds: &CloudDeck) -> Self {
        let row = |row| {
            let lat_deg = 90.0 - 180.0 * (f64::from(row) + 0.5) / f64::from(BANDED_SIZE.y);
            let [_, colour @ ..] = between(&clouds.bands, lat_deg).map(|value| value as f32);
            let stripe = |width_deg| Noise::new(DVec3::X * lat_deg, width_deg, 6).value_at(Vec3::ZERO);
            let stripes = 3.0 * stripe(2.6) + 2.6 * stripe(1.1) + 2.0 * stripe(0.45);
            [encode(0.9 * Vec3::from(colour) * (clouds.eddy_tint * clouds.banding * stripes).exp());
                BANDED_SIZE.x as usize]
        };
        Self { size: BANDED_SIZE, texels: (0..BANDED_SIZE.y).flat_map(row).collect() }
    }

    fn lat_rad(&self, row: usize) -> f32 {
        PI * (0.5 - (row as f32 + 0.5) / self.size.y as f32)
    }

    /// Repaints what lies within `reach_deg` of a place, given each texel's degrees east and north of it.
    fn repaint(&mut self, place: LatLon, reach_deg: Vec2, mut paint: impl FnMut(Vec2, Vec3) -> Vec3) {
        let (local_from_body, width) = (place.body_from_local().transpose().as_mat3(), self.size.x as usize);
        for row in 0..self.size.y as usize {
            let lat_rad = self.lat_rad(row);
            if (lat_rad.to_degrees() - place.lat_deg as f32).abs() > reach_deg.y {
                continue;
            }
            for (column, texel) in self.texels[row * width..][..width].iter_mut().enumerate() {
                let outward = Vec2::from_angle(2.0 * PI * ((column as f32 + 0.5) / width as f32 - 0.5));
                let local = local_from_body * (outward * lat_rad.cos()).extend(lat_rad.sin());
                let offset_deg = local.truncate() * (180.0 / PI);
                if local.z > 0.0 && offset_deg.x.abs() < reach_deg.x {
                    // A streak follows its parallel, which a great circle does not.
                    let north_deg = if reach_deg.x > reach_deg.y {
                        lat_rad.to_degrees() - place.lat_deg as f32
                    } else {
                        offset_deg.y
                    };
                    *texel = encode(paint(offset_deg.with_y(north_deg), decode(*texel)));
                }
            }
        }
    }

    fn add_vortex(&mut self, place: LatLon, radius_deg: f32, shade: f32) {
        self.repaint(place, Vec2::splat(2.0 * radius_deg), |offset_deg, colour| {
            let out = offset_deg.length() / radius_deg;
            let arms = (2.0 * offset_deg.to_angle() + 11.0 * out).sin() * out * (-1.3 * out * out).exp();
            colour * (1.0.lerp(shade, (-5.0 * out * out).exp()) + (1.0 - shade) * 1.4 * arms)
        });
    }

    fn add_cirrus(&mut self, place: LatLon, length_deg: f32, brightness: f32) {
        let mut wisps = Noise::new(place.direction() * 100.0, 1.0, 8);
        self.repaint(place, Vec2::new(2.0 * length_deg, 5.0), |offset_deg, colour| {
            let wisp = wisps.value_at(Vec3::new(offset_deg.x / 7.0, offset_deg.y / 0.7, 0.0));
            let within = (-(offset_deg / Vec2::new(0.7 * length_deg, 1.6)).length_squared()).exp();
            colour.lerp(Vec3::splat(0.95), (brightness * within * (0.7 + 2.5 * wisp)).clamp(0.0, 1.0))
        });
    }

    fn mean(&self) -> Vec3 {
        let rows = self.texels.chunks(self.size.x as usize).enumerate();
        let sum: Vec4 = rows
            .flat_map(|(row, texels)| {
                // A disc shows the low latitudes most.
                let weight = self.lat_rad(row).cos().powi(2);
                texels.iter().step_by(16).map(move |&texel| decode(texel).extend(1.0) * weight)
            })
            .sum();
        sum.truncate() / sum.w
    }
}

/// Brightness, its two slopes, and the same brightness blurred: each about 128.
fn eddies() -> Pixels {
    let (size, greys) = picture("giants/eddies.jpg");
    let side = size.x as usize;
    let at = |values: &[u8], x: usize, y: usize| i32::from(values[y % side * side + x % side]);
    let each = || (side..2 * side).flat_map(|y| (side..2 * side).map(move |x| (x, y)));
    // Each pass blurs along rows and swaps the axes.
    let blurred = |values: &[u8], step: usize| -> Vec<u8> {
        each()
            .map(|(x, y)| {
                (((0..4).map(|tap| at(values, y + tap * step - 3 * step / 2, x)).sum::<i32>() + 2) / 4) as u8
            })
            .collect()
    };
    let smooth = [1, 1, 3, 3].into_iter().fold(greys.clone(), |values, step| blurred(&values, step));
    let texel = |(x, y)| {
        let east =
            at(&greys, x + 1, y) - at(&greys, x - 1, y) + 2 * (at(&smooth, x + 1, y) - at(&smooth, x - 1, y));
        let north =
            at(&greys, x, y + 1) - at(&greys, x, y - 1) + 2 * (at(&smooth, x, y + 1) - at(&smooth, x, y - 1));
        [at(&greys, x, y), 128 + east, 128 + north, at(&smooth, x, y)].map(|value| value.clamp(0, 255) as u8)
    };
    Pixels::mipmapped(size, each().flat_map(texel).collect())
}
