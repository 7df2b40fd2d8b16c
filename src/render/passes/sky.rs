//! Lays a body's air over whatever lies beyond it.

use std::cell::OnceCell;

use super::glows::GlowPass;
use crate::{
    render::{Gpu, Tier, air, bindings::Layouts, pipeline::Output, shaders, tally, variants::Variants},
    scene::{AuroraColumn, BodyDraw},
};

pub struct SkyPass {
    tier: Tier,
    dome: Variants,
    indices: wgpu::Buffer,
    aurora: OnceCell<GlowPass<AuroraColumn>>,
}

impl SkyPass {
    pub fn new(gpu: &Gpu, layouts: &Layouts, tier: Tier) -> Self {
        Self {
            tier,
            dome: Variants::new(
                &shaders::SKY,
                &[&layouts.frame, &layouts.body],
                Output::Over { samples: tier.samples() },
            ),
            aurora: OnceCell::new(),
            indices: grid_indices(gpu, air::dome_cells(tier, true).into()),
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

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, body: &BodyDraw) {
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
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        tally::draw_indexed(
            pass,
            0..6 * air::dome_cells(self.tier, air.dome.covers_ground).element_product(),
            0..1,
        );
    }
}

/// Two triangles for each cell, whose corners are numbered row by row.
pub(super) fn grid_indices(gpu: &Gpu, [columns, rows]: [u32; 2]) -> wgpu::Buffer {
    let corners = [0, 1, columns + 2, 0, columns + 2, columns + 1];
    let firsts = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
    let indices: Vec<_> = firsts.flat_map(|first| corners.map(|corner| (first + corner) as u16)).collect();
    gpu.buffer_of("grid", &indices, wgpu::BufferUsages::INDEX)
}
