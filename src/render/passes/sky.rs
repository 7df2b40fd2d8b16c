//! Lays a body's air over whatever lies beyond it.

use std::cell::OnceCell;

use super::glows::GlowPass;
use crate::{
    render::{
        Gpu, Tier, air, bindings::Layouts, grids::Grids, pipeline::Output, shaders, variants::Variants,
    },
    scene::{AuroraColumn, BodyDraw},
};

pub struct SkyPass {
    tier: Tier,
    dome: Variants,
    grids: Grids,
    aurora: OnceCell<GlowPass<AuroraColumn>>,
}

impl SkyPass {
    pub fn new(layouts: &Layouts, tier: Tier) -> Self {
        Self {
            tier,
            dome: Variants::new(
                &shaders::SKY,
                &[&layouts.frame, &layouts.body],
                Output::Over { samples: tier.samples() },
            ),
            aurora: OnceCell::new(),
            grids: Grids::default(),
        }
    }

    /// After the ground, which may hide it.
    pub fn draw_aurora(&self, gpu: &Gpu, layouts: &Layouts, pass: &mut wgpu::RenderPass, body: &BodyDraw) {
        if let Some(air) = body.air.as_ref().filter(|air| !air.aurora.is_empty()) {
            let output = Output::Aloft { samples: self.tier.samples() };
            let aurora =
                self.aurora.get_or_init(|| GlowPass::with_output(gpu, layouts, &shaders::AURORA, output));
            aurora.draw(gpu, pass, &air.aurora);
        }
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, body: &BodyDraw, pixel_rad: f64) {
        if body.envelope.has_rim() {
            return;
        }
        let Some(air) = &body.air else { return };
        let switches = [
            ("ECLIPSED", body.eclipse.is_some()),
            ("ONE_SHADOW", body.has_one_shadow()),
            ("THICK_AIR", body.has_thick_air()),
            ("STRATA", air.has_strata),
        ];
        pass.set_pipeline(&self.dome.get(gpu, &switches.map(|(name, on)| (name, on.into()))));
        self.grids.draw(gpu, pass, air::dome_cells(self.tier, &air.dome, pixel_rad).into(), 1);
    }
}
