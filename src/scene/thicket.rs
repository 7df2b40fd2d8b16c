//! Finds the plants that nearer plants hide. From the edge of a wood, that is most of them.

use glam::{DVec3, Mat2, Mat3, UVec2, Vec2, Vec3};
use terrain::{SILHOUETTE_SIDE, Skyline, silhouettes};

use super::{Lens, PlantDraw, subject::Subject};

const CELL_PX: f32 = 8.0;
/// A card is as good as hidden when no more than this share of it is left open.
const SHUT: f32 = 0.006;
/// A cell may be less full than its middle.
const MOST_COVER: f32 = 0.9;
/// From more steeply above, a card shows another of its pictures. Twin: `lib/plant.wgsl`.
const SIDE_VIEW_SINE: f32 = 0.27;

/// Those that show, and those that the ground or nearer plants hide. They must come nearest first.
pub(super) fn part_hidden(
    plants: Vec<PlantDraw>,
    skyline: &Skyline,
    eye_m: DVec3,
    subject: &Subject,
    lens: &Lens,
) -> (Vec<PlantDraw>, Vec<PlantDraw>) {
    let mut thicket = Thicket::new(subject, lens);
    plants.into_iter().partition(|plant| {
        let ball = plant.ball().as_dvec4();
        !skyline.hides(eye_m + ball.truncate(), ball.w) && thicket.add(plant)
    })
}

struct Thicket {
    /// To a place's cell times its distance ahead, and then that distance.
    cells_from_body: Mat3,
    size: UVec2,
    /// The share of each cell that the plants so far leave open.
    open: Vec<f32>,
}

impl Thicket {
    fn new(subject: &Subject, lens: &Lens) -> Self {
        let pixel_from_body = lens.view_from_pixel().inverse() * subject.view_from_body;
        let size = (lens.framing.size.as_vec2() / CELL_PX).ceil().as_uvec2();
        Self {
            cells_from_body: Mat3::from_scale(Vec2::splat(CELL_PX.recip())) * pixel_from_body.as_mat3(),
            size,
            open: vec![1.0; size.element_product() as usize],
        }
    }

    /// Returns whether it shows.
    fn add(&mut self, plant: &PlantDraw) -> bool {
        let (card, eye_sine) = plant.card();
        let projected = self.cells_from_body * card;
        let depth = projected.z_axis.z;
        // So near that perspective bends it.
        if 2.5 * (projected.x_axis.z.abs() + projected.y_axis.z.abs()) > depth {
            return true;
        }
        let middle = projected.z_axis.truncate() / depth;
        let reach = |side: Vec3| (side.truncate() - middle * side.z) / depth;
        let sides = Mat2::from_cols(reach(projected.x_axis), reach(projected.y_axis));
        let half = sides.abs() * Vec2::ONE;
        let (first, end) = ((middle - half).as_uvec2(), (middle + half + 1.0).as_uvec2().min(self.size));
        let (columns, width) = (first.x.min(end.x)..end.x, self.size.x);
        let row = |y: u32| (y * width + columns.start) as usize..(y * width + columns.end) as usize;
        let rows = (first.y..end.y).map(|y| self.open[row(y)].iter().sum::<f32>());
        if rows.sum::<f32>() <= SHUT * (columns.len() * (first.y..end.y).len()) as f32 {
            return false;
        }
        if eye_sine < SIDE_VIEW_SINE && !plant.is_grass() {
            let (silhouette, texels) = (&silhouettes()[plant.species()], SILHOUETTE_SIDE as f32);
            let texels_from_cells = sides.inverse() * (0.5 * texels);
            for y in first.y..end.y {
                let mut at =
                    texels_from_cells * (UVec2::new(first.x, y).as_vec2() + 0.5 - middle) + 0.5 * texels;
                for open in &mut self.open[row(y)] {
                    if at.min_element() >= 0.0 && at.max_element() < texels {
                        let cover = silhouette[at.y as usize][at.x as usize];
                        *open *= 1.0 - cover.min(MOST_COVER);
                    }
                    at += texels_from_cells.x_axis;
                }
            }
        }
        true
    }
}
