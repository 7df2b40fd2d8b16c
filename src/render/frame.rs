//! The order of a frame: shadows, the scene from far to near, effects of its depth, bloom, then the tone map.

use anyhow::Result;

use super::{
    Gpu, Tier,
    bindings::Bindings,
    passes::{
        bloom::{BloomPass, Image},
        chart::ChartPass,
        cloud_sheet::CloudSheetPass,
        comets::CometPass,
        darkroom::{Bench, Darkroom},
        depth_effects::{DepthEffects, Nearby},
        develop::DevelopPass,
        envelope::{EnvelopePass, FabricStore},
        glows::GlowPass,
        ground::GroundPass,
        guides::GuidePass,
        heavens::HeavensPass,
        shadows::ShadowPass,
        ships::ShipPass,
        sky::SkyPass,
        sun::{GlarePass, StarPass},
        warp::WarpPass,
    },
    plants::PlantCards,
    rocks::RockModels,
    shaders,
    targets::Targets,
    tiles::TileStore,
    timer::Timer,
    weather::WeatherStore,
};
use crate::{
    optics::Projection,
    scene::{BodyDraw, FrameScene, Point, Shape},
};

/// A long flight frees more than it can use again.
const FRAMES_BETWEEN_TRIMS: u32 = 16;

/// The pipelines that differ from tier to tier.
struct ScenePasses {
    points: GlowPass<Point>,
    sun: StarPass,
    sky: SkyPass,
    ground: GroundPass,
    cloud_sheet: CloudSheetPass,
    depth_effects: DepthEffects,
    envelope: EnvelopePass,
    shadows: ShadowPass,
    comets: CometPass,
    chart: ChartPass,
    warp: Option<WarpPass>,
}

impl ScenePasses {
    fn new(gpu: &Gpu, bindings: &Bindings, plants: &PlantCards, bloom: &BloomPass, tier: Tier) -> Self {
        let (layouts, samples) = (&bindings.layouts, tier.samples());
        Self {
            points: GlowPass::new(gpu, layouts, &shaders::POINTS, samples),
            sun: StarPass::new(gpu, layouts, samples),
            sky: SkyPass::new(layouts, tier),
            ground: GroundPass::new(gpu, layouts, plants, tier),
            cloud_sheet: CloudSheetPass::new(layouts, tier),
            depth_effects: DepthEffects::new(gpu, layouts, bloom, tier),
            envelope: EnvelopePass::new(gpu, layouts, tier),
            chart: ChartPass::new(layouts, samples),
            comets: CometPass::new(samples),
            warp: None,
            shadows: ShadowPass::new(gpu, plants, tier.detail().shadows),
        }
    }

    /// With its groups already bound. Returns the number of triangles of ground.
    fn draw_body(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        (bindings, fabrics, models): (&Bindings, &FabricStore, (&TileStore, &RockModels, &PlantCards)),
        scene: &FrameScene,
        body: &BodyDraw,
    ) -> u32 {
        self.envelope.draw_beyond(gpu, pass, fabrics, body, scene.is_fleeting);
        if body.air.as_ref().is_some_and(|air| air.dome.sky_rows(scene.lens.pixel_rad).is_some()) {
            self.sky.draw(gpu, pass, body, scene.lens.pixel_rad);
        }
        if body.sky_px.is_some() {
            pass.set_scissor_rect(0, 0, scene.lens.framing.size.x, scene.lens.framing.size.y);
        }
        let triangles = self.ground.draw(gpu, pass, models, body, scene.is_fleeting);
        // Clouds hide the aurora from an eye that is under them.
        let is_over = body.weather.clouds.as_ref().is_some_and(|clouds| clouds.is_above_cirrus);
        for is_aurora in [!is_over, is_over] {
            match is_aurora {
                true => self.sky.draw_aurora(gpu, &bindings.layouts, pass, body),
                false => self.cloud_sheet.draw(gpu, pass, body, scene.is_fleeting),
            }
        }
        self.envelope.draw(gpu, pass, fabrics, body, scene.is_fleeting);
        self.depth_effects.order_for_landing(gpu, body);
        triangles
    }
}

pub struct Renderer {
    gpu: Gpu,
    bindings: Bindings,
    tiles: TileStore,
    weather: WeatherStore,
    fabrics: FabricStore,
    rocks: RockModels,
    plants: PlantCards,
    heavens: HeavensPass,
    ships: ShipPass,
    tiers: [Option<ScenePasses>; 4],
    targets: Option<(Targets, Image)>,
    /// Those of a planet that is seen by way of a wormhole.
    plate_targets: Option<(Targets, Image)>,
    finished: Option<Image>,
    glare: GlarePass,
    darkroom: Darkroom,
    bloom: BloomPass,
    develop: DevelopPass,
    guides: GuidePass,
    timer: Timer,
    triangles: u32,
    /// Frames of motion since memory was last handed back.
    fleeting_frames: u32,
}

impl Renderer {
    /// `format` is that of the textures to be drawn into. It must not be an sRGB one, because the
    /// picture is encoded and dithered before it is written.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let bindings = Bindings::new(gpu);
        let bloom = BloomPass::new(gpu, &bindings.smoothly);
        Self {
            gpu: gpu.clone(),
            tiles: TileStore::new(gpu),
            weather: WeatherStore::new(gpu),
            finished: None,
            fabrics: FabricStore::default(),
            rocks: RockModels::new(gpu),
            plants: PlantCards::new(gpu),
            heavens: HeavensPass::new(gpu),
            ships: ShipPass::default(),
            tiers: Default::default(),
            targets: None,
            plate_targets: None,
            guides: GuidePass::new(&bloom.layout, format),
            develop: DevelopPass::new(gpu, &bloom.layout, format),
            bindings,
            glare: GlarePass::default(),
            darkroom: Darkroom::new(gpu, &bloom),
            bloom,
            timer: Timer::default(),
            triangles: 0,
            fleeting_frames: 0,
        }
    }

    /// Draws at the size of the scene's framing, and stretches that over the `target`, which is asked for last.
    /// A piece of a larger picture takes its bloom from the last whole picture drawn, so that pieces meet unseen.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &FrameScene,
        tier: Tier,
        target: impl FnOnce() -> wgpu::TextureView,
    ) {
        self.timer.begin_frame();
        self.darkroom.clear(encoder, scene);
        let stitched = scene.faces.iter().map(|face| {
            self.draw_plate(&face.scene, tier);
            let light = self.draw_light(encoder, &face.scene, tier, 0.0);
            let bench = Bench { gpu: &self.gpu, encoder, bloom: &self.bloom, scene };
            let stitched = self.darkroom.stitch(bench, face, &light, tier);
            self.gpu.submit_so_far(encoder);
            stitched
        });
        let light = stitched.reduce(|_, last| last).unwrap_or_else(|| {
            self.draw_plate(scene, tier);
            self.draw_light(encoder, scene, tier, 0.0)
        });
        let (gpu, bloom, framing) = (&self.gpu, &self.bloom, scene.lens.framing);
        self.glare.draw(gpu, encoder, scene, &light.view);
        let light = self.darkroom.defocus(Bench { gpu, encoder, bloom, scene }, light);
        let light = self.finished.insert(self.darkroom.expose(Bench { gpu, encoder, bloom, scene }, light));
        if framing.size == framing.whole || self.bloom.levels.is_empty() {
            let wraps = scene.photography.projection == Projection::Panorama;
            self.bloom.draw(gpu, encoder, &self.timer, light, (framing.size, wraps));
        }
        let target = &target();
        self.develop.draw(gpu, encoder, &self.timer, (scene, light, &self.bloom), target);
        self.guides.draw(gpu, encoder, scene, light, target);
        gpu.shelves.end_frame(gpu.is_software());
        self.fleeting_frames += u32::from(scene.is_fleeting);
        // It takes milliseconds, which nobody sees as the view comes to rest.
        if self.fleeting_frames >= if scene.is_fleeting { FRAMES_BETWEEN_TRIMS } else { 1 } {
            super::heap::return_freed_memory();
            self.fleeting_frames = 0;
        }
    }

    /// It is submitted at once, because the scene proper will write over its uniforms.
    fn draw_plate(&mut self, scene: &FrameScene, tier: Tier) {
        let Some(plate) = scene.warps.sides.iter().find_map(|side| side.plate.as_ref()) else {
            return self.plate_targets = None;
        };
        let (mut encoder, own) = (self.gpu.encoder(), self.targets.take());
        self.targets = self.plate_targets.take();
        // Whatever is drawn dims the alpha, which so becomes the share of the sky that shows through.
        self.draw_light(&mut encoder, &plate.scene, tier, 1.0);
        self.plate_targets = std::mem::replace(&mut self.targets, own);
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn draw_light(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &FrameScene,
        tier: Tier,
        alpha: f32,
    ) -> Image {
        let (gpu, framing) = (&self.gpu, scene.lens.framing);
        self.tiles.free_dropped();
        self.fabrics.free_dropped();
        self.bindings.write_frame(gpu, scene);
        for body in scene.bodies() {
            self.bindings.write_body(gpu, body, scene.lens.pixel_rad, tier);
            self.fabrics.upload(gpu, &self.bindings.pictures, body);
            self.tiles.upload(gpu, &self.bindings.layouts, &body.tiles);
        }
        let passes = self.tiers[tier as usize]
            .get_or_insert_with(|| ScenePasses::new(gpu, &self.bindings, &self.plants, &self.bloom, tier));
        self.targets
            .take_if(|(targets, _)| (targets.size, targets.samples) != (framing.size, tier.samples()));
        let (targets, image) = self.targets.get_or_insert_with(|| {
            let targets = Targets::new(gpu, framing.size, tier.samples());
            let image = self.bloom.image(gpu, targets.scene.clone());
            (targets, image)
        });

        let models = (&self.tiles, &self.rocks, &self.plants);
        self.ships.prepare(gpu, encoder, (&self.bindings, scene, tier), |body| {
            self.weather.bind(gpu, &self.bindings, passes.shadows.resources(), body, tier)
        });
        for body in scene.bodies() {
            passes.shadows.draw(gpu, encoder, &self.timer, models, (body, scene), |pass, map| {
                self.ships.cast(gpu, pass, map, &scene.ships)
            });
        }

        self.heavens.prepare(gpu, encoder, (&self.timer, &self.bindings), scene, tier);
        passes.comets.prepare(gpu, encoder, &self.timer, &self.bindings.smoothly, scene);

        let new_warp = || WarpPass::new(gpu, &self.bindings, &self.heavens, tier);
        let mut warp = (!scene.warps.sides.is_empty()).then(|| passes.warp.get_or_insert_with(new_warp));
        if let Some(warp) = &mut warp {
            warp.prepare(gpu, encoder, (&self.timer, &self.bindings, &self.heavens), scene);
        }

        let mut pass = targets.begin(encoder, scene.backdrop.extend(alpha), self.timer.start("scene"));
        if let Some((corner, size)) = scene.bodies().find_map(|body| body.sky_px) {
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
        self.heavens.draw(gpu, &mut pass, &self.bindings, scene, tier.samples());
        passes.comets.draw(gpu, &mut pass, scene);
        pass.set_bind_group(0, &self.bindings.frame, &[]);
        passes.chart.draw_belt(gpu, &mut pass, scene.belt.as_ref());
        let (mut points_drawn, mut nearby) = (0, None);
        if let Some(warp) = warp {
            points_drawn = scene.shapes.first().map_or(scene.points.len(), |(beyond, _)| *beyond);
            warp.draw_skies(gpu, &mut pass, scene);
            passes.points.draw(gpu, &mut pass, &scene.points[..points_drawn]);
            warp.draw_matter(
                gpu,
                &mut pass,
                scene,
                self.plate_targets.as_ref().map(|(plate, _)| &plate.scene),
            );
        }
        self.triangles = 0;
        for (points_beyond, shape) in &scene.shapes {
            passes.points.draw(gpu, &mut pass, &scene.points[points_drawn..*points_beyond]);
            points_drawn = *points_beyond;
            match shape {
                Shape::Sun(star) => passes.sun.draw(gpu, &mut pass, star),
                Shape::Body(body) => {
                    pass.set_bind_group(1, self.bindings.body(body), &[]);
                    let surroundings =
                        self.weather.bind(gpu, &self.bindings, passes.shadows.resources(), body, tier);
                    pass.set_bind_group(2, &surroundings, &[]);
                    self.triangles += passes.draw_body(
                        gpu,
                        &mut pass,
                        (&self.bindings, &self.fabrics, models),
                        scene,
                        body,
                    );
                    nearby = Some((body, surroundings))
                        .filter(|_| passes.depth_effects.are_wanted(body))
                        .or(nearby);
                }
            }
        }
        passes.points.draw(gpu, &mut pass, &scene.points[points_drawn..]);
        passes.chart.draw_strokes(gpu, &mut pass, &scene.strokes);
        self.ships.draw(gpu, &mut pass, &scene.ships);
        drop(pass);

        nearby.map_or(image.clone(), |(body, surroundings)| {
            let clouds = body.weather.clouds.as_ref().filter(|clouds| clouds.volume_px.is_some());
            let lumps = clouds.map(|clouds| self.bindings.pictures.view(gpu, &clouds.patterns.lumps));
            let nearby = Nearby {
                body,
                groups: [&self.bindings.frame, self.bindings.body(body), &surroundings],
                lumps,
            };
            passes.depth_effects.draw((gpu, &self.timer), encoder, &self.bloom, image, nearby)
        })
    }

    /// The latest frame before it was developed.
    pub(super) fn light(&self) -> Option<&wgpu::Texture> {
        self.finished.as_ref().map(|image| image.view.texture())
    }

    /// Of ground and rocks, in the latest frame.
    pub fn triangles(&self) -> u32 {
        self.triangles
    }

    /// From now on, [`Self::pass_times_ms`] has something to say.
    pub fn start_timing(&mut self) {
        self.timer = Timer::running(&self.gpu);
    }

    pub fn pass_times_ms(&self) -> Result<Vec<(&'static str, f64)>> {
        self.timer.read(&self.gpu)
    }
}
