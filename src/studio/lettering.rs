//! Labels and a caption on a finished picture, drawn as the window draws them.

use egui::{
    ClippedPrimitive, Color32, Mesh, Rect, Shape, Vec2,
    epaint::{ClippedShape, Primitive},
    pos2, vec2,
};
use glam::UVec2;

use crate::{
    optics::Projection,
    render::{Gpu, Offscreen, Overlay, Shapes},
    sim::{Ground, Layer, Simulation},
};

/// Text keeps its size in the frame from this height up, until it is as large as a font's atlas allows.
const HEIGHT_POINTS: f32 = 720.0;
const MOST_PIXELS_PER_POINT: f32 = 8.0;

pub struct Letterer {
    ctx: egui::Context,
    overlay: Overlay,
}

impl Letterer {
    pub fn has_work(sim: &Simulation, caption: &str) -> bool {
        let has_words = |sim: &Simulation| sim.layers.shows(Layer::Labels) || sim.guides.iter().len() > 0;
        has_words(sim) || sim.beside().is_some_and(has_words) || !caption.is_empty()
    }

    pub fn new(gpu: &Gpu) -> Self {
        let ctx = egui::Context::default();
        ui::install(&ctx);
        Self { ctx, overlay: Overlay::new(gpu, Offscreen::FORMAT) }
    }

    pub fn lay_out(
        &mut self,
        (sim, ground): (&Simulation, &dyn Ground),
        size: UVec2,
        caption: &str,
    ) -> Shapes {
        let zoom = if sim.bold { ui::theme::PROJECTOR_ZOOM } else { 1.0 };
        let pixels_per_point = (zoom * size.y as f32 / HEIGHT_POINTS).clamp(1.0, MOST_PIXELS_PER_POINT);
        let whole =
            Rect::from_min_size(pos2(0.0, 0.0), vec2(size.x as f32, size.y as f32) / pixels_per_point);
        let mut input = egui::RawInput { screen_rect: Some(whole), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let is_dome = sim.photography.projection == Projection::Dome;
        let mut shapes = Vec::new();
        let mut output = self.ctx.run_ui(input, |ui| {
            shapes = caption_shapes(ui.painter(), whole, caption, is_dome);
            let caption = shapes.iter().fold(Rect::NOTHING, |all, shape| all | shape.visual_bounding_rect());
            // What is selected in the window is no part of the picture.
            let labels = crate::labels::of(sim, ground, whole).into_iter();
            let labels: Vec<_> = labels.map(|label| ui::Label { selected: false, ..label }).collect();
            ui::paint_labels(ui.painter(), &labels, &[caption]);
        });
        self.overlay.upload(&mut output.textures_delta);
        let shapes = shapes.into_iter().map(|shape| ClippedShape::new(whole, shape));
        let mut caption = self.ctx.tessellate(shapes.collect(), pixels_per_point);
        if is_dome {
            meshes(&mut caption).for_each(|mesh| bend_round(whole, mesh));
        }
        let primitives = [self.ctx.tessellate(output.shapes, pixels_per_point), caption].concat();
        Shapes { primitives, pixels_per_point, night: false }
    }

    /// `piece` lies at `corner` of the whole picture.
    pub fn paint(&self, lettering: &Shapes, corner: UVec2, piece: &wgpu::Texture) {
        let shift = -vec2(corner.x as f32, corner.y as f32) / lettering.pixels_per_point;
        let mut shapes = lettering.clone();
        shapes.primitives.iter_mut().for_each(|part| part.clip_rect = part.clip_rect.translate(shift));
        meshes(&mut shapes.primitives).for_each(|mesh| mesh.translate(shift));
        self.overlay.submit(&shapes, piece);
    }
}

fn meshes(primitives: &mut [ClippedPrimitive]) -> impl Iterator<Item = &mut Mesh> {
    primitives
        .iter_mut()
        .filter_map(|part| if let Primitive::Mesh(mesh) = &mut part.primitive { Some(mesh) } else { None })
}

fn caption_shapes(painter: &egui::Painter, whole: Rect, caption: &str, is_dome: bool) -> Vec<Shape> {
    if caption.is_empty() {
        return Vec::new();
    }
    let side = whole.size().min_elem();
    // An audience sees a dome's every pixel far larger than a screen's.
    let (size, width, bottom) = match is_dome {
        true => (side / 56.0, 0.5 * side, whole.center().y + 0.47 * side),
        false => (whole.height() / 32.0, 0.7 * whole.width(), 0.94 * whole.bottom()),
    };
    let font = egui::FontId::proportional(size.clamp(11.0, 23.0));
    let mut job = egui::text::LayoutJob::simple(caption.into(), font, Color32::WHITE, width);
    job.halign = egui::Align::Center;
    let galley = painter.layout_job(job);
    let top = pos2(whole.center().x, bottom - galley.size().y);
    let (plate, shade) =
        (galley.rect.translate(top.to_vec2()).expand2(vec2(14.0, 8.0)), Color32::from_black_alpha(170));
    // A line of many points can be bent, which a rectangle cannot.
    let spine = (0..=32u8).map(|step| plate.left_center().lerp(plate.right_center(), f32::from(step) / 32.0));
    let plate = match is_dome {
        true => Shape::line(spine.collect(), (plate.height(), shade)),
        false => Shape::rect_filled(plate, 9.0, shade),
    };
    vec![plate, Shape::galley(top, galley, Color32::WHITE)]
}

/// So that lines of text lie level with a dome's rim.
fn bend_round(dome: Rect, mesh: &mut Mesh) {
    for vertex in &mut mesh.vertices {
        let offset = vertex.pos - dome.center();
        vertex.pos = dome.center() + offset.y * Vec2::angled(offset.x / (0.42 * dome.size().min_elem())).yx();
    }
}
