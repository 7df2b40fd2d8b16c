//! Lays a body's distant clouds and its cirrus over its sky and ground.

use crate::{
    render::{Gpu, Tier, bindings::Layouts, grids::Grids, pipeline::Output, shaders, variants::Variants},
    scene::BodyDraw,
};

pub struct CloudSheetPass {
    pipelines: Variants,
    tier: Tier,
    grids: Grids,
}

impl CloudSheetPass {
    pub fn new(layouts: &Layouts, tier: Tier) -> Self {
        let groups = [&layouts.frame, &layouts.body, &layouts.surroundings];
        let pipelines =
            Variants::new(&shaders::CLOUD_SHEET, &groups, Output::Veil { samples: tier.samples() });
        Self { pipelines, tier, grids: Grids::default() }
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, body: &BodyDraw, is_fleeting: bool) {
        let refinements: &[_] =
            if is_fleeting { &["CLOUDS_NEAR", "CITY_LIGHTS", "CHART_AT_VERTICES"] } else { &[] };
        let Some(clouds) = &body.weather.clouds else { return };
        let [columns, rows] = self.tier.sheet_cells();
        for is_cirrus in [!clouds.is_above_cirrus, clouds.is_above_cirrus] {
            if let Some(sheet) =
                clouds.sheets[usize::from(is_cirrus)].filter(|_| self.tier > Tier::Low || !is_cirrus)
            {
                let constants = [
                    ("HAS_AIR", 1.0),
                    ("ECLIPSED", body.eclipse.is_some().into()),
                    ("ONE_SHADOW", body.has_one_shadow().into()),
                    ("CLOUDS_NEAR", clouds.is_near.into()),
                    ("CITY_LIGHTS", (body.weather.lights.is_some() && !is_cirrus).into()),
                    ("CHART_AT_VERTICES", (clouds.is_local && self.tier == Tier::Low).into()),
                    ("FROM_ABOVE", sheet.is_below.into()),
                    ("COLUMNS", columns.into()),
                    ("ROWS", rows.into()),
                    ("CIRRUS", is_cirrus.into()),
                ];
                let Some(pipeline) = self.pipelines.get_unless_first(gpu, &constants, refinements) else {
                    return;
                };
                pass.set_pipeline(&pipeline);
                self.grids.draw(gpu, pass, [columns, rows], 1);
            }
        }
    }
}
