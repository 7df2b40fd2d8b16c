//! What throws a shadow into one cascade.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use glam::{Vec3, Vec4};
use terrain::CELLS;

use super::{BodyDraw, Cascade, Cascades, PlantDraw, RockDraw, TileDraw};

pub struct Casters<'a> {
    /// Each with its place among the body's tiles, and the density to draw it at.
    pub tiles: Vec<(u32, &'a TileDraw, f32)>,
    pub rocks: Vec<RockDraw>,
    plants: Vec<PlantDraw>,
}

impl<'a> Casters<'a> {
    /// Whatever is smaller than a few of the map's texels is left out, or drawn with fewer triangles.
    pub fn find(body: &'a BodyDraw, shadows: &Cascades, cascade: &Cascade, texels: u32) -> Self {
        let texel_m = 2.0 * cascade.radius_m / texels as f32;
        let tiles = (0..).zip(&body.tiles).filter_map(|(instance, draw)| {
            let outline = &draw.tile.shape.outline;
            let width_m = outline.texel_m as f32 * CELLS as f32;
            let reach_m = width_m + 4.0 * outline.errors_m[0];
            let casts = width_m > 4.0 * texel_m && shadows.may_shade(cascade, draw.from_eye_m, reach_m);
            // In view, a mesh that strayed by more than a texel would bridge hollows, and shade the ground under it.
            let strays = |error_m: &&f32| draw.patch.quadrants != 0 && **error_m > texel_m;
            let faithful = outline.errors_m.iter().take_while(strays).count() as f32;
            let enough = (width_m / (8.0 * texel_m)).log2().max(faithful);
            casts.then(|| (instance, draw, draw.patch.density.min(enough).max(1.0)))
        });
        let casts =
            |ball: Vec4| ball.w > 0.9 * texel_m && shadows.may_shade(cascade, ball.truncate(), ball.w);
        let rocks = body.rocks.iter().filter(|rock| casts(rock.from_eye_m_radius));
        let shades =
            |plant: &PlantDraw| !plant.is_grass() && plant.ball().w > 3.0 * texel_m && casts(plant.ball());
        let plants = body.plants.iter().chain(&body.hidden_plants).copied().filter(shades).collect();
        Self { tiles: tiles.collect(), rocks: rocks.map(|rock| rock.coarser()).collect(), plants }
    }

    /// Those nearest the Sun first, so that they hide the others.
    pub fn plants_in_order(&self, to_sun: Vec3) -> Vec<PlantDraw> {
        let (mut plants, sunward_m) =
            (self.plants.clone(), |plant: &PlantDraw| plant.ball().truncate().dot(to_sun));
        plants.sort_unstable_by(|a, b| sunward_m(b).total_cmp(&sunward_m(a)));
        plants
    }

    /// While this and the cascade stay the same, so do the shadows.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for (_, TileDraw { tile, patch, .. }, density) in &self.tiles {
            let morphs = [patch.density, patch.arrival, density.ceil()].map(|share| (8.0 * share) as u8);
            (Arc::as_ptr(tile), patch.id, patch.quadrants | patch.casting, morphs).hash(&mut hasher);
        }
        (self.rocks.len(), self.plants.len()).hash(&mut hasher);
        hasher.finish()
    }
}
