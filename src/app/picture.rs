//! Draws the sky for the window, at a quality that follows how long frames take.

use glam::UVec2;

use super::{governor::Governor, pacing::Sky, second_view::SecondView};
use crate::{
    render::{Gpu, Renderer, Tier, size_px},
    scene::{Detail, Framing, Stage},
    sim::Simulation,
};

/// Just over two refreshes of a 60 Hz screen.
const BUDGET_S: f64 = 1.0 / 28.0;
/// After a sleep, new tiles still fade in over several frames.
const MAX_FADE_STEP_S: f64 = 0.1;

pub struct Picture {
    pub gpu: Gpu,
    renderer: Renderer,
    second: Option<SecondView>,
    pub governor: Governor,
    snapshots: std::cell::OnceCell<crate::render::Snapshots>,
}

impl Picture {
    /// `tier` is the user's choice, if they made one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, tier: Option<Tier>) -> Self {
        let adapter = gpu.adapter.get_info();
        let automatic = || {
            let tiers = [Tier::Low, Tier::Medium, Tier::High].into_iter();
            let tiers: Vec<_> = tiers.filter(|&tier| tier <= Tier::for_adapter(&adapter)).collect();
            Governor::new(&tiers, BUDGET_S)
        };
        Self {
            gpu: gpu.clone(),
            snapshots: Default::default(),
            renderer: Renderer::new(gpu, format),
            second: None,
            governor: tier.map_or_else(automatic, Governor::fixed),
        }
    }

    /// A stage gives its tiles' pixels away, so a new picture needs its own. It has its ground at once, lest the
    /// camera be lifted out of a valley that is still to come.
    pub fn new_stage(&self, sim: &Simulation, size: UVec2) -> Stage {
        let mut stage = Stage::new(sim.catalogue());
        stage.settle(&mut sim.clone(), Framing::whole(size), self.governor.quality().tier.detail());
        stage
    }

    pub fn snapshots(&self) -> &crate::render::Snapshots {
        self.snapshots.get_or_init(|| crate::render::Snapshots::new(&self.gpu))
    }

    /// The `target` of this `size` is asked for as late as may be, since it can take waiting for.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stage: &mut Stage,
        sim: &mut Simulation,
        sky: Sky,
        (size, target): (UVec2, impl FnOnce() -> wgpu::TextureView),
        wall_dt_s: f64,
    ) {
        let (gpu, quality) = (&self.gpu, self.governor.quality());
        let compose = |stage: &mut Stage, sim: &mut Simulation, full: UVec2| {
            let scale = if sky == Sky::Moving { quality.scale } else { 1.0 };
            let elapsed_s = wall_dt_s.min(MAX_FADE_STEP_S) as f32;
            // Tiles are chosen for the full size, so that a change of scale makes no new ones. A dive needs new ones anyway.
            let detail = Detail { coarsening: f64::from(1.0 / scale), ..quality.tier.detail() };
            stage.update(sim, Framing::whole(full), detail, elapsed_s);
            sim.keep_above(stage);
            let mut scene = stage.scene(sim, Framing::whole((full.as_vec2() * scale).ceil().as_uvec2()));
            scene.is_fleeting = sky == Sky::Moving;
            if scene.is_fleeting && sim.photography.shutter_s > 0.0 {
                // Frames that fade this fast are as old, on average, as those of the whole exposure.
                scene.share_of_exposure = 1.0 - (-2.0 * wall_dt_s / sim.photography.shutter_s).exp() as f32;
            }
            scene
        };
        let Some(beside) = sim.beside_mut() else {
            self.second = None;
            return self.renderer.draw(encoder, &compose(stage, sim, size), quality.tier, target);
        };
        let target = &target();
        let second =
            self.second.get_or_insert_with(|| SecondView::new(gpu, beside, target.texture().format()));
        let [left, right] = second.halves(gpu, target);
        second.renderer.draw(
            encoder,
            &compose(&mut second.stage, beside, size_px(&right)),
            quality.tier,
            || right,
        );
        self.renderer.draw(encoder, &compose(stage, sim, size_px(&left)), quality.tier, || left);
        second.join(gpu, encoder, target);
    }

    /// Whether every view has all its detail.
    pub fn is_settled(&self, stage: &Stage) -> bool {
        stage.is_settled() && self.second.as_ref().is_none_or(|second| second.stage.is_settled())
    }
}
