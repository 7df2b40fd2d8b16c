//! The Galaxy's unresolved light: the real band from near the Sun, and a model from everywhere else.

use astro::galactic::SUN_KPC;
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Mat3, UVec2, UVec3, Vec3, Vec3Swizzles, Vec4};

use super::{BRIGHTEST_NIT, FAINTEST, Heavens, Pixels, rise, swarm::Nurseries};
use crate::scene::pixels::decode;

/// Exposures that suit the band from the Sun, and the whole disc from above.
const INSIDE_PER_NIT: f32 = 200.0;
const OUTSIDE_PER_NIT: f32 = 1500.0;
/// Beyond this the model has no light.
const OUTER_KPC: f64 = 22.0;
const CELLS: UVec2 = UVec2::new(24, 20);

pub struct Diffuse {
    pub galactic_from_view: Mat3,
    /// From the Galaxy's centre.
    pub eye_kpc: Vec3,
    /// The band's map and the grain of faint stars.
    pub band: [Pixels; 2],
    /// The model's thin layer and its clouds, unless the band is all that shows.
    pub model: Option<[Pixels; 2]>,
    /// What a nit of each comes to in the picture.
    pub band_per_nit: f32,
    pub model_per_nit: f32,
    /// The share of the light that is gathered into grains.
    pub grain: f32,
    /// From 0 where the disc is crossed at once, to 1 where most rays run far through it.
    pub depth: f32,
    pub cells: Vec<Cell>,
}

/// A rectangle of the picture.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    /// Tangents of view angles at two opposite corners.
    pub bounds: Vec4,
    /// What the air passes, at each corner.
    pub tints: [Vec4; 4],
}

pub(super) struct GalaxyMaps {
    bitmaps: [Pixels; 2],
    pub nurseries: Nurseries,
}

impl GalaxyMaps {
    pub fn load() -> Self {
        let (mut layer, dust) =
            (decode("sky/galaxy_light.jpg").into_rgba8(), decode("sky/galaxy_dust.jpg").into_luma8());
        layer.pixels_mut().zip(dust.pixels()).for_each(|(texel, dust)| texel[3] = dust[0]);
        Self { nurseries: Nurseries::new(&layer), bitmaps: [Pixels::colour(layer, 9), clouds()] }
    }
}

/// About the most that the band's map holds near a direction on galactic axes.
fn most_nit(toward: Vec3) -> f32 {
    let inward = toward.x.max(0.0);
    3e-5 + BRIGHTEST_NIT * (0.25 + 0.75 * inward * inward) * (-toward.z * toward.z / 0.07).exp()
}

fn load_band() -> [Pixels; 2] {
    [Pixels::colour(decode("sky/milky_way.jpg").into_rgba8(), 1), grain()]
}

/// A repeating field of faint stars, as the square root of its light. Its mean is 1/32.
fn grain() -> Pixels {
    const SIDE: usize = 512;
    let (mut random, mut field) = (fastrand::Rng::with_seed(1), vec![0.0f32; SIDE * SIDE]);
    for _ in 0..SIDE * SIDE / 5 {
        let (at, flux) =
            (glam::Vec2::new(random.f32(), random.f32()) * SIDE as f32, (random.f32() + 0.004).powf(-0.75));
        for step in 0..9 {
            let texel = at.as_usizevec2() + glam::USizeVec2::new(step % 3, step / 3);
            let miss = texel.as_vec2() - 0.5 - at;
            field[texel.y % SIDE * SIDE + texel.x % SIDE] += flux * (-1.5 * miss.length_squared()).exp();
        }
    }
    let scale = field.len() as f32 / field.iter().sum::<f32>() / 32.0;
    Pixels::plain(
        UVec3::new(SIDE as u32, SIDE as u32, 1),
        field.iter().map(|light| ((light * scale).sqrt() * 255.0) as u8).collect(),
    )
}

/// Repeating fractal noise, with a mean of a half.
fn clouds() -> Pixels {
    const SIZE: UVec3 = UVec3::new(128, 128, 32);
    let at = |size: UVec3, texel: UVec3| {
        ((texel.z % size.z * size.y + texel.y % size.y) * size.x + texel.x % size.x) as usize
    };
    let (mut random, mut field) = (fastrand::Rng::with_seed(2), vec![0.5f32; 16]);
    for (octave, strength) in (0u32..).zip([0.3, 0.42, 0.42, 0.32, 0.2]) {
        let (size, coarse) = (SIZE >> (4 - octave), SIZE >> (5 - octave));
        let finer = (0..size.element_product()).map(|index| {
            let texel = UVec3::new(index % size.x, index / size.x % size.y, index / size.x / size.y);
            let (first, odd) = (texel / 2u32, texel % 2u32);
            let corner = |corner: u32| {
                field[at(coarse, first + odd * (UVec3::splat(corner) >> UVec3::new(0, 1, 2) & 1u32))]
            };
            (0..8).map(corner).sum::<f32>() / 8.0 + strength * (random.f32() - 0.5)
        });
        field = finer.collect();
    }
    Pixels::plain(SIZE, field.iter().map(|value| (value * 255.0) as u8).collect())
}

impl Heavens<'_> {
    /// From 0 within the disc to 1 far outside it.
    pub(super) fn outside(&self) -> f32 {
        let past_rim_kpc = (self.eye_kpc.xy().length() - 9.0).max(0.0);
        rise(0.12, 25.0, self.eye_kpc.z.hypot(past_rim_kpc / 3.0))
    }

    /// How much more crowded the stars are here than round the Sun.
    pub fn crowding(&self) -> f32 {
        ((SUN_KPC.length() - self.eye_kpc.length()) / 2.6).exp() as f32
    }

    /// A function of place alone, so that it holds still while the camera turns.
    pub fn galaxy_exposure_per_nit(&self) -> f32 {
        let zoom = (15.0 / self.fov_deg).clamp(1.0, 5.0).sqrt();
        let inside = INSIDE_PER_NIT
            * zoom
            * self.crowding().max(1.0).powf(-0.15)
            * (0.2 + 0.8 * rise(0.5, 2.5, self.eye_kpc.length()));
        // Edge on, the light is gathered into a line.
        let outside =
            OUTSIDE_PER_NIT * (0.8 + 0.2 * (self.eye_kpc.z / self.eye_kpc.length().max(1.0)).abs() as f32);
        inside * (outside / inside).powf(self.outside())
    }

    pub(super) fn diffuse(&self, exposure_per_nit: f32) -> Option<Diffuse> {
        // The dark rifts are a few hundred parsecs away, and the layer that holds them is thinner still.
        let from_sun_kpc = ((self.eye_kpc - SUN_KPC) * DVec3::new(1.0, 1.0, 2.5)).length();
        let modelled = rise(0.45, 1.8, from_sun_kpc);
        let maps =
            (from_sun_kpc > 1e-3).then(|| self.store.get(&self.store.galaxy, GalaxyMaps::load)).flatten();
        let model = maps.filter(|_| modelled > 0.0).map(|maps| maps.bitmaps.clone());
        // A telescope resolves the band into stars that the catalogue lacks.
        let unresolved = 1.0 - 0.93 * rise(25.0, 1.5, self.fov_deg.into());
        let grain = (0.26 * (0.08 / self.lens.pixel_rad.to_degrees() as f32).powf(0.7)).min(0.55);
        let steepness = self.eye_kpc.z.abs() / self.eye_kpc.length().max(10.0);
        let band_per_nit = exposure_per_nit * (1.0 - modelled) * unresolved;
        let cells = self.cells(if model.is_some() { f32::MAX } else { band_per_nit });
        if cells.is_empty() {
            return None;
        }
        Some(Diffuse {
            galactic_from_view: (self.galactic_from_icrf * self.sky.icrf_from_view).as_mat3(),
            eye_kpc: self.eye_kpc.as_vec3(),
            band: self.store.get(&self.store.band, load_band)?.clone(),
            band_per_nit,
            model_per_nit: exposure_per_nit * modelled,
            model,
            grain: grain
                * rise(30.0, 100.0, (exposure_per_nit * self.crowding().max(1.0)).into())
                * rise(2.0, 12.0, self.fov_deg.into())
                * (1.0 - rise(2.0, 14.0, self.eye_kpc.z.abs().max(self.eye_kpc.length() - 14.0))),
            depth: (1.0 - rise(0.15, 0.5, steepness)) * (1.0 - 0.6 * rise(16.0, 30.0, self.eye_kpc.length())),
            cells,
        })
    }

    /// Those that may show the Galaxy.
    fn cells(&self, band_per_nit: f32) -> Vec<Cell> {
        let (middle, half) = self.lens.extent();
        let corner = |at: UVec2| middle + half * (2.0 * at.as_dvec2() / CELLS.as_dvec2() - 1.0);
        let ray = |tangents: DVec2| tangents.extend(-1.0).normalize();
        // From orbit, the air at the limb is far thinner than a cell.
        let overhead = self.veil.transmittance(self.veil.zenith() * f64::from(f32::MAX));
        let galactic_from_view = self.galactic_from_icrf * self.sky.icrf_from_view;
        let tint = |index: u32| {
            let view = ray(corner(UVec2::new(index % (CELLS.x + 1), index / (CELLS.x + 1))));
            let far_m = view * f64::from(f32::MAX);
            // Where the band would hardly change a pixel it is faded out, and then costs nothing.
            let shown = (most_nit((galactic_from_view * view).as_vec3()) * band_per_nit / (2.0 * FAINTEST)
                - 1.0)
                .clamp(0.0, 1.0);
            let passed = overhead.lerp(self.veil.transmittance(far_m), self.grounded as f32);
            ((passed * shown).extend(0.0), shown == 0.0 || self.veil.surely_hides(far_m))
        };
        let tints: Vec<_> = (0..(CELLS + 1).element_product()).map(tint).collect();
        let (to_centre, distance_kpc) =
            (galactic_from_view.transpose() * -self.eye_kpc).normalize_and_length();
        let reach_rad = if distance_kpc > OUTER_KPC { (OUTER_KPC / distance_kpc).asin() } else { f64::MAX };
        let cell = |index: u32| {
            let at = UVec2::new(index % CELLS.x, index / CELLS.x);
            let (first, last) = (corner(at), corner(at + 1));
            let own = [0, 1, CELLS.x + 1, CELLS.x + 2].map(|step| tints[(index + at.y + step) as usize]);
            let is_near = ray(first).angle_between(to_centre) - first.distance(last) < reach_rad;
            (is_near && own.iter().any(|(_, hidden)| !hidden)).then(|| Cell {
                bounds: Vec4::from((first.as_vec2(), last.as_vec2())),
                tints: own.map(|(tint, _)| tint),
            })
        };
        (0..CELLS.element_product()).filter_map(cell).collect()
    }
}
