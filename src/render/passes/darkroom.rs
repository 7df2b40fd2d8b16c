//! What is done to a scene's light before it is developed: stitching faces, defocus and long exposure.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, UVec2, Vec4};

use super::bloom::{BloomPass, Image};
use crate::{
    optics::Projection,
    render::{
        Gpu, Tier,
        pipeline::{self, Binding, Output, draw_screen},
        shaders::{self, Shader},
        targets,
        variants::Variants,
    },
    scene::{Face, FrameScene},
};

/// The widest blur, as a radius: in the picture's heights, and in pixels, which the pieces of a picture overlap by.
const WIDEST_BLUR: (f64, f64) = (0.018, 100.0);

/// Twin: `stitch.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stitch {
    face_from_head: [Vec4; 3],
    lens: Vec4,
    size_pixel_rad: Vec4,
    is_half: Vec4,
}

/// Draws one image into another of its own, which it keeps.
struct Step {
    variants: Variants,
    layout: wgpu::BindGroupLayout,
    result: Option<(UVec2, Image)>,
}

/// What every step needs.
pub struct Bench<'a> {
    pub gpu: &'a Gpu,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub bloom: &'a BloomPass,
    pub scene: &'a FrameScene,
}

impl Step {
    fn new(gpu: &Gpu, bloom: &BloomPass, shader: &'static Shader, blend: Option<wgpu::BlendState>) -> Self {
        let layout = pipeline::layout(gpu, shader.name, &[Binding::Uniform]);
        let variants = Variants::new(
            shader,
            &[&bloom.layout, &layout],
            Output::Screen { format: targets::LIGHT, blend },
        );
        Self { variants, layout, result: None }
    }

    fn draw(
        &mut self,
        bench: Bench,
        source: &Image,
        constants: &[(&'static str, f64)],
        settings: impl Pod,
    ) -> Image {
        let Bench { gpu, encoder, bloom, scene } = bench;
        let size = scene.lens.framing.size;
        self.result.take_if(|(made_for, _)| *made_for != size);
        let (_, result) = self
            .result
            .get_or_insert_with(|| (size, bloom.image(gpu, targets::light(gpu, "darkroom", size))));
        let buffer = gpu.buffer_of("darkroom", &[settings], wgpu::BufferUsages::UNIFORM);
        let groups = [&source.group, &gpu.bind("darkroom", &self.layout, &[buffer.as_entire_binding()])];
        draw_screen(encoder, ("darkroom", None), &result.view, &self.variants.get(gpu, constants), &groups);
        result.clone()
    }
}

pub struct Darkroom {
    stitch: Step,
    defocus: Step,
    shutter: Step,
}

impl Darkroom {
    pub fn new(gpu: &Gpu, bloom: &BloomPass) -> Self {
        Self {
            stitch: Step::new(gpu, bloom, &shaders::STITCH, Some(pipeline::ADD)),
            defocus: Step::new(gpu, bloom, &shaders::DEFOCUS, None),
            shutter: Step::new(
                gpu,
                bloom,
                &shaders::SHUTTER,
                Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ),
        }
    }

    /// Comes before the first [`Self::stitch`] of a picture.
    pub fn clear(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &FrameScene) {
        self.stitch.result.take_if(|_| scene.faces.is_empty());
        if let Some((_, stitched)) = &self.stitch.result {
            pipeline::clear(encoder, &stitched.view);
        }
    }

    pub fn stitch(&mut self, bench: Bench, face: &Face, light: &Image, tier: Tier) -> Image {
        let (projection, size) = (bench.scene.photography.projection, bench.scene.lens.framing.size);
        let columns = Mat3A::from(face.face_from_head);
        let settings = Stitch {
            face_from_head: [columns.x_axis, columns.y_axis, columns.z_axis].map(|column| column.extend(0.0)),
            lens: face.scene.lens.clip_from_tangents(),
            size_pixel_rad: (size.as_vec2(), projection.pixel_rad(size).as_vec2()).into(),
            is_half: Vec4::splat(face.is_half.into()),
        };
        let constants =
            [("IS_DOME", (projection == Projection::Dome).into()), ("TAPS", tier.samples().into())];
        self.stitch.draw(bench, light, &constants, settings)
    }

    pub fn defocus(&mut self, bench: Bench, light: Image) -> Image {
        let FrameScene { lens, photography, .. } = bench.scene;
        let px_per_dioptre = 0.5 * photography.aperture_m(lens.fov_y_rad()) / lens.pixel_rad;
        if px_per_dioptre == 0.0 {
            self.defocus.result = None;
            return light;
        }
        let widest_px = (WIDEST_BLUR.0 * f64::from(lens.framing.whole.y)).min(WIDEST_BLUR.1);
        let settings =
            [px_per_dioptre, 1.0 / photography.focus_m, widest_px, widest_px.powi(2).clamp(32.0, 600.0)];
        self.defocus.draw(bench, &light, &[], settings.map(|setting| setting as f32))
    }

    pub fn expose(&mut self, bench: Bench, light: Image) -> Image {
        let FrameScene { lens, photography, share_of_exposure, .. } = bench.scene;
        self.shutter.result.take_if(|(size, _)| photography.shutter_s == 0.0 || *size != lens.framing.size);
        if photography.shutter_s == 0.0 {
            return light;
        }
        let share = if self.shutter.result.is_some() { *share_of_exposure } else { 1.0 };
        self.shutter.draw(bench, &light, &[], [share; 4])
    }
}
