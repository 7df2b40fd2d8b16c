//! Sets Mesa's software driver to draw what it has so far.
//!
//! It sorts a whole pass's triangles on one thread before the others shade any. A timestamp hands over those sorted so far.

use super::Gpu;

pub(super) const FEATURES: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);

/// Empty on a GPU, which needs no telling.
pub(super) struct HeadStart(Option<wgpu::QuerySet>);

impl HeadStart {
    pub fn new(gpu: &Gpu) -> Self {
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("head start"), ty: wgpu::QueryType::Timestamp, count: 1 };
        let helps = gpu.is_software_vulkan() && gpu.device.features().contains(FEATURES);
        Self(helps.then(|| gpu.device.create_query_set(&descriptor)))
    }

    /// Once in a pass, at most.
    pub fn give(&self, pass: &mut wgpu::RenderPass) {
        self.0.iter().for_each(|queries| pass.write_timestamp(queries, 0));
    }
}
