//! What needs the depth of the finished scene: ambient occlusion (`occlusion.wgsl`) and nearby clouds
//! (`cloud_volume.wgsl`). Each is drawn small, and then laid over a copy of the scene (`merge.wgsl`).
//! The cheapest tier has only clouds, and stretches them over the scene itself, though they then spill over ridges.

use glam::UVec2;
use wgpu::{BindGroup, BindingResource, TextureView};

use super::bloom::{BloomPass, Image};
use crate::{
    render::{
        Gpu, Tier,
        bindings::Layouts,
        pipeline::{self, Binding, Output, draw_screen},
        shaders, targets,
        timer::Timer,
        variants::Variants,
    },
    scene::BodyDraw,
};

/// From further off, the ground's own record of its hollows is enough.
const OCCLUDED_WITHIN_M: f64 = 700.0;

struct Pictures {
    size: UVec2,
    occlusion: TextureView,
    clouds: Image,
    merged: Option<Image>,
}

pub struct DepthEffects {
    tier: Tier,
    /// Group 3 of the occlusion, the clouds and the merge. Then an empty one.
    layouts: [wgpu::BindGroupLayout; 4],
    occlusion: Variants,
    clouds: Variants,
    merge: Variants,
    stretch: Variants,
    pictures: Option<Pictures>,
}

/// The body that the camera is near.
pub struct Nearby<'a> {
    pub body: &'a BodyDraw,
    /// Groups 0 to 2.
    pub groups: [&'a BindGroup; 3],
    pub lumps: Option<TextureView>,
}

impl DepthEffects {
    pub fn new(gpu: &Gpu, shared: &Layouts, bloom: &BloomPass, tier: Tier) -> Self {
        use Binding::{Solid, Texture};
        let bindings: [&[_]; 4] = [&[Texture], &[Texture, Solid], &[Texture; 3], &[]];
        let layouts = bindings.map(|bindings| pipeline::layout(gpu, "drawn", bindings));
        let variants = |shader, surroundings, own| {
            let output = Output::Screen { format: targets::LIGHT, blend: None };
            Variants::new(shader, &[&shared.frame, &shared.body, surroundings, own], output)
        };
        Self {
            tier,
            occlusion: variants(&shaders::OCCLUSION, &layouts[3], &layouts[0]),
            clouds: variants(&shaders::CLOUD_VOLUME, &shared.surroundings, &layouts[1]),
            merge: variants(&shaders::MERGE, &layouts[3], &layouts[2]),
            stretch: Variants::new(
                &shaders::STRETCH,
                &[&bloom.layout],
                Output::Screen { format: targets::LIGHT, blend: Some(pipeline::OVER) },
            ),
            layouts,
            pictures: None,
        }
    }

    fn occludes(&self, body: &BodyDraw) -> bool {
        let is_close = body.tiles.first().is_some_and(|tile| tile.patch.distance_m < OCCLUDED_WITHIN_M);
        is_close && self.tier.occlusion_slices() > 0.0
    }

    pub fn are_wanted(&self, body: &BodyDraw) -> bool {
        self.occludes(body) || body.weather.clouds.as_ref().is_some_and(|clouds| clouds.volume_px.is_some())
    }

    /// Those of the occlusion, the clouds and the merge.
    fn constants(&self, body: &BodyDraw, occludes: bool, has_clouds: bool) -> [Vec<(&'static str, f64)>; 3] {
        let (shrink, [steps, light_steps]) = (("SHRINK", self.tier.shrink().into()), self.tier.cloud_steps());
        [
            vec![shrink, ("SLICES", self.tier.occlusion_slices())],
            vec![
                shrink,
                ("HAS_AIR", 1.0),
                ("CLOUDS_NEAR", 1.0),
                ("STEPS", steps),
                ("LIGHT_STEPS", light_steps),
                ("ECLIPSED", body.eclipse.is_some().into()),
                ("CITY_LIGHTS", body.weather.lights.is_some().into()),
            ],
            vec![
                shrink,
                ("HAS_AIR", body.air.is_some().into()),
                ("HAS_OCCLUSION", occludes.into()),
                ("HAS_CLOUDS", has_clouds.into()),
            ],
        ]
    }

    /// A landing under clouds passes through them.
    pub fn order_for_landing(&self, gpu: &Gpu, body: &BodyDraw) {
        if body.landing.is_some() && body.weather.clouds.is_some() {
            let [_, of_clouds, of_merge] = self.constants(body, false, true);
            self.clouds.order(gpu, &of_clouds);
            match self.tier {
                Tier::Low => self.stretch.order(gpu, &[]),
                _ => self.merge.order(gpu, &of_merge),
            }
        }
    }

    /// Returns the scene with the effects.
    pub fn draw(
        &mut self,
        (gpu, timer): (&Gpu, &Timer),
        encoder: &mut wgpu::CommandEncoder,
        bloom: &BloomPass,
        scene: &Image,
        Nearby { body, groups: [frame, own, surroundings], lumps }: Nearby,
    ) -> Image {
        let (size, shrink) = (targets::size_px(&scene.view), self.tier.shrink());
        let occludes = self.occludes(body);
        let [of_occlusion, of_clouds, of_merge] = self.constants(body, occludes, lumps.is_some());
        self.pictures.take_if(|pictures| pictures.size != size);
        let pictures = self.pictures.get_or_insert_with(|| {
            let small = |label| targets::light(gpu, label, (size + shrink - 1) / shrink);
            Pictures {
                size,
                occlusion: small("occlusion"),
                clouds: bloom.image(gpu, small("clouds")),
                merged: None,
            }
        });
        let bind = |layout: usize, views: &[&TextureView]| {
            let resources: Vec<_> = views.iter().copied().map(BindingResource::TextureView).collect();
            gpu.bind("drawn", &self.layouts[layout], &resources)
        };
        let (empty, timing) = (bind(3, &[]), || ("depth effects", timer.start("depth effects")));
        if occludes {
            let groups = [frame, own, &empty, &bind(0, &[&scene.view])];
            draw_screen(
                encoder,
                timing(),
                &pictures.occlusion,
                &self.occlusion.get(gpu, &of_occlusion),
                &groups,
            );
        }
        let (corner, extent) =
            body.weather.clouds.as_ref().and_then(|clouds| clouds.volume_px).unwrap_or_default();
        if let Some(lumps) = &lumps {
            let mut pass = pipeline::begin_cleared(encoder, timing(), &pictures.clouds.view);
            let (first, end) = (corner / shrink, (corner + extent + shrink - 1) / shrink);
            pass.set_scissor_rect(first.x, first.y, end.x - first.x, end.y - first.y);
            let groups = [frame, own, surroundings, &bind(1, &[&scene.view, lumps])];
            pipeline::cover(pass, &self.clouds.get(gpu, &of_clouds), &groups);
        }
        if self.tier == Tier::Low {
            let mut pass = pipeline::begin_over(encoder, timing(), &scene.view);
            pass.set_scissor_rect(corner.x, corner.y, extent.x, extent.y);
            pipeline::cover(pass, &self.stretch.get(gpu, &[]), &[&pictures.clouds.group]);
            return scene.clone();
        }
        let merged =
            pictures.merged.get_or_insert_with(|| bloom.image(gpu, targets::light(gpu, "merged", size)));
        let groups =
            [frame, own, &empty, &bind(2, &[&scene.view, &pictures.occlusion, &pictures.clouds.view])];
        draw_screen(encoder, timing(), &merged.view, &self.merge.get(gpu, &of_merge), &groups);
        merged.clone()
    }
}
