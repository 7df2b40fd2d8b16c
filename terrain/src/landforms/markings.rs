//! Large features that are known from photographs of a world, but that no map of it shows well.
//!
//! The faces of the cube have them blurred, and each of the next levels adds what the last could not resolve.

use glam::{DVec2, Vec3};

use crate::{
    Recipe,
    field::{Grid, Planes, Points, blocks, set_vector, vector},
    kernel::{BLOCK, Noise},
    lanes::{any, max, min, mix, ramp, sine, vectorised},
    recipe::Marking,
};

const SHARPEST_LEVEL: u32 = 4;
const OCTAVES: usize = 5;

/// `is_repainted` if the colours have just been read from a map, and so have lost what was drawn before.
pub(crate) fn draw_markings(recipe: &Recipe, grid: &Grid, is_repainted: bool, planes: &mut Planes) {
    if grid.id.level() <= SHARPEST_LEVEL || is_repainted {
        for (marking, seed) in recipe.markings.iter().zip(recipe.seed << 16..) {
            draw(marking, seed, f32::from(!is_repainted), grid, &grid.points, planes);
        }
    }
}

/// A marking as samples some way apart can show it.
#[derive(Clone, Copy)]
struct Blurred {
    edge: f32,
    strength: f32,
    banding: f32,
    /// Of each octave of its outline.
    weights: [f32; OCTAVES],
}

impl Blurred {
    /// Both lengths are in the marking's radii.
    fn new(marking: &Marking, spacing: f32, cells: [f32; OCTAVES]) -> Self {
        let edge = marking.edge.max(1.5 * spacing);
        Self {
            edge,
            strength: 1.0 / edge.max(1.0),
            banding: if marking.bands > 0.0 { ramp(0.3, 0.15, marking.bands * spacing) } else { 0.0 },
            weights: cells
                .map(|cell| marking.ragged * (cell / cells[0]).powf(0.7) * ramp(1.5, 3.0, cell / spacing)),
        }
    }

    /// How far inside it a point is, and the same with its bands.
    #[inline(always)]
    fn shares(&self, marking: &Marking, r: f32) -> (f32, f32) {
        let inside = self.strength * ramp(1.0 + self.edge, 1.0 - self.edge, r);
        let band = 0.6 * sine(r * marking.bands) + 0.4 * sine(r * marking.bands * 0.37);
        (inside, inside * (1.0 + self.banding * band))
    }
}

vectorised! {
    fn draw(marking: &Marking, seed: u64, inherited: f32, grid: &Grid, points: &Points, planes: &mut Planes) {
        let (radius, spacing) = (marking.radius_deg.to_radians(), (grid.spacing_m / grid.radius_m) as f32);
        let cells: [f32; OCTAVES] = std::array::from_fn(|octave| min(1.6, 0.3 / radius) * 0.42f32.powi(octave as i32));
        let mut noises = cells.map(|cell| Noise::new(grid.centre_m, f64::from(cell * radius) * grid.radius_m, seed ^ u64::from(cell.to_bits())));
        let now = Blurred::new(marking, spacing / radius, cells);
        let mut before = Blurred::new(marking, 2.0 * spacing / radius, cells);
        before.strength *= f32::from(grid.id.level() > 0);
        let squareness = ramp(2.0, 5.0, marking.bands) * 0.7;
        let reach = 1.0 + before.edge + 1.5 * marking.ragged;
        if marking.along.offset(grid.id.direction(DVec2::splat(0.5)).as_vec3()).length() > reach * radius + 130.0 * spacing {
            return;
        }
        for first in blocks() {
            let mut radii = [[0.0; BLOCK]; 2];
            for lane in 0..BLOCK {
                let away = marking.along.offset(vector(&points.up, first + lane)) * (1.0 / radius);
                // Bands turn corners, as those of a corona do.
                let r = mix(away.length(), 1.2 * max(max(away.x.abs(), away.y.abs()), away.z.abs()), squareness);
                (radii[0][lane], radii[1][lane]) = (r, r);
            }
            if !any::<BLOCK>(0, |lane| radii[0][lane] < reach) {
                continue;
            }
            for octave in (0..OCTAVES).filter(|&octave| now.weights[octave] > 0.0) {
                let ragged = noises[octave].values(&points.offset_m, first);
                for lane in 0..BLOCK {
                    radii[0][lane] += ragged.value(lane) * now.weights[octave];
                    radii[1][lane] += ragged.value(lane) * before.weights[octave];
                }
            }
            for (lane, i) in (first..first + BLOCK).enumerate() {
                let ((inside, banded), (_, earlier)) = (now.shares(marking, radii[0][lane]), before.shares(marking, radii[1][lane]));
                let stain = |share: f32| Vec3::ONE.lerp(marking.tint, share).max(Vec3::splat(0.05));
                let colour = vector(&planes.colour, i) * stain(banded) / stain(earlier * inherited);
                set_vector(&mut planes.colour, i, colour);
                planes.height_m[i] += marking.height_m * (banded - earlier);
                planes.youth[i] = mix(planes.youth[i], marking.youth, inside * f32::from(grid.id.level() == 0));
            }
        }
    }
}
