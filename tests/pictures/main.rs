//! Physical facts about what is drawn.

mod air;
mod giants;
mod ground;
mod guides;
mod heavens;
mod light;
mod photo;
mod references;
mod ships;
mod shortcuts;
mod small_bodies;
mod warps;
mod weather;

use glam::{UVec2, Vec3};
use image::{Rgb32FImage, RgbImage};
use landfall::{
    catalogue::Catalogue,
    optics::photometry,
    render::{Offscreen, Tier},
    scene::{FrameScene, Framing, Stage},
    sim::Simulation,
    views::ViewArgs,
};

const SIZE: UVec2 = UVec2::new(240, 160);

fn simulation(options: &str, stage: &Stage) -> Simulation {
    ViewArgs::parse(options).unwrap().simulation(Catalogue::built_in(), stage).unwrap()
}

struct Studio {
    stage: Stage,
    offscreen: Offscreen,
    tier: Tier,
}

impl Studio {
    fn new(tier: Tier) -> Self {
        Self { stage: Stage::new(Catalogue::built_in()), offscreen: Offscreen::new().unwrap(), tier }
    }

    fn set(&mut self, options: &str, framing: Framing) -> (Simulation, FrameScene) {
        let mut sim = simulation(options, &self.stage);
        self.stage.settle(&mut sim, framing, self.tier.detail());
        let scene = self.stage.scene(&sim, framing);
        (sim, scene)
    }

    fn picture(&mut self, options: &str, framing: Framing) -> RgbImage {
        let scene = self.set(options, framing).1;
        self.offscreen.picture(&scene, self.tier).unwrap()
    }

    fn nits(&mut self, options: &str) -> (Simulation, Rgb32FImage) {
        let (sim, scene) = self.set(options, Framing::whole(SIZE));
        let nits = self.offscreen.luminance_nit(&scene, self.tier).unwrap();
        assert!(nits.iter().all(|nit| nit.is_finite()), "{options}");
        (sim, nits)
    }
}

fn at(nits: &Rgb32FImage, x: u32, y: u32) -> Vec3 {
    nits.get_pixel(x, y).0.into()
}

fn illuminance_lux(sim: &Simulation, nits: &Rgb32FImage) -> f32 {
    let pixel_rad = 2.0 * (sim.viewpoint().fov_y_rad / 2.0).tan() / f64::from(SIZE.y);
    nits.pixels().map(|pixel| photometry::luminance(pixel.0)).sum::<f32>() * pixel_rad.powi(2) as f32
}

/// Over every channel, out of 255.
fn mean_difference(a: &RgbImage, b: &RgbImage) -> f32 {
    a.iter().zip(b.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / a.len() as f32
}
