//! The interface with no window, so that `landfall bench` can time it.

use egui::{RawInput, Rect, pos2, vec2};
use ui::Panel;

use super::controls::Controls;
use crate::{
    render::{Gpu, Overlay},
    sim::{Ground, Simulation},
};

pub struct Rehearsal {
    controls: Controls,
    overlay: Overlay,
}

impl Rehearsal {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, sim: &Simulation, open: Option<Panel>) -> Self {
        let mut controls = Controls::new(sim.clone());
        (controls.session.open, controls.session.settings.hints) = (open, false);
        Self { controls, overlay: Overlay::new(gpu, format) }
    }

    /// All that the window does in a frame besides the sky, which `target` already holds.
    pub fn draw(&mut self, sim: &Simulation, ground: &dyn Ground, target: &wgpu::Texture) {
        self.controls.session.sim = sim.clone();
        let window = Rect::from_min_size(pos2(0.0, 0.0), vec2(target.width() as f32, target.height() as f32));
        let mut output =
            self.controls.run(RawInput { screen_rect: Some(window), ..Default::default() }, 0.0, ground);
        self.overlay.upload(&mut output.textures_delta);
        self.overlay.submit(&self.controls.shapes(output.shapes, output.pixels_per_point), target);
    }
}
