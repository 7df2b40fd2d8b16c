//! Draws a body's tiles (`terrain.wgsl`) and the rocks (`rocks.wgsl`) and plants (`plants.wgsl`) on them.

use terrain::{CELLS, MAX_DENSITY, TEXELS};

use crate::{
    render::{
        Gpu, Tier,
        bindings::Layouts,
        head_start::HeadStart,
        pipeline::Output,
        plants::PlantCards,
        rocks::{self, RockModels},
        shaders,
        tiles::{self, Cover, TileStore},
        variants::Variants,
    },
    scene::{BodyDraw, Landing, TileDraw},
};

/// The sine of the Sun's altitude below which clouds cast no shadow, and above which lamps are out.
const TWILIGHT: f32 = 0.03;

/// Exposed. Less would not change a pixel.
const FAINTEST_SHINE: f32 = 3e-4;

/// Twin: `cities.wgsl`.
const UNLIT_WITHIN_M: f32 = 500.0;

/// What a fleeting frame can draw ground, rocks and plants with or without, until the right pipeline is built.
const REFINEMENTS: &[&str] = &[
    "CLOUDS",
    "HAS_SHINE",
    "SHADOW_TAPS",
    "CLOUDS_NEAR",
    "HAS_SEA",
    "HAS_GRAIN",
    "HAS_CLIFFS",
    "HAS_ICE",
    "WAVE_BANDS",
    "CITY_LIGHTS",
    "STREETS",
];

pub struct GroundPass {
    tier: Tier,
    terrain: Variants,
    rocks: Variants,
    plants: Variants,
    head_start: HeadStart,
}

impl GroundPass {
    pub fn new(gpu: &Gpu, layouts: &Layouts, cards: &PlantCards, tier: Tier) -> Self {
        let groups = [&layouts.frame, &layouts.body, &layouts.surroundings, &layouts.tile];
        let output = Output::Solid { samples: tier.samples() };
        let mut plants = cards.pipelines(&shaders::PLANTS, &groups[..3], output);
        // OpenGL has no mask for a single sample.
        let masks = gpu.is_software_vulkan() && tier == Tier::Low;
        plants.fragment = Some(if masks { "masking" } else { "discarding" });
        Self {
            tier,
            terrain: Variants::new(&shaders::TERRAIN, &groups, output).with_buffers(&tiles::BUFFERS),
            plants,
            head_start: HeadStart::new(gpu),
            rocks: Variants::new(&shaders::ROCKS, &groups[..3], output).with_buffers(&rocks::BUFFERS),
        }
    }

    /// The settings of `daylight.wgsl` and `weather.wgsl`.
    fn lighting(&self, body: &BodyDraw, is_clouded: bool) -> [(&'static str, f64); 8] {
        let clouds = body.weather.clouds.as_ref().filter(|_| is_clouded);
        [
            ("HAS_AIR", body.air.is_some().into()),
            ("THICK_AIR", body.has_thick_air().into()),
            ("HAS_SHINE", (body.shine.max_element() * body.ground_gain > FAINTEST_SHINE).into()),
            ("ECLIPSED", body.eclipse.is_some().into()),
            ("ONE_SHADOW", body.has_one_shadow().into()),
            ("SHADOW_TAPS", if body.shadows.is_some() { self.tier.shadow_taps() } else { 0.0 }),
            ("CLOUDS", is_clouded.into()),
            ("CLOUDS_NEAR", clouds.is_some_and(|clouds| clouds.is_near).into()),
        ]
    }

    fn tile_constants(&self, body: &BodyDraw, draw: &TileDraw, cover: Cover) -> Vec<(&'static str, f64)> {
        // Small discs with air all share the pipeline for seas and clouds.
        let is_general = draw.tile.styling.is_distant && body.air.is_some();
        let has_sea = draw.tile.has_water && body.air.is_some() || is_general;
        // Few of a whole globe's tiles are all sea, too few to be worth a pipeline where land is cheap.
        let has_land = cover.has_land || !has_sea || self.tier == Tier::Low && draw.patch.id.level() < 3;
        let (up, radius_m) = draw.tile.shape.centre_m.as_vec3().normalize_and_length();
        let (sun_sine, spread) =
            (up.dot(body.to_sun), draw.tile.shape.outline.texel_m as f32 * CELLS as f32 / radius_m);
        let is_far = draw.patch.distance_m as f32 + 1.5 * spread * radius_m > UNLIT_WITHIN_M;
        let is_lit = has_land && is_far && body.weather.lights.is_some() && sun_sine - spread < TWILIGHT;
        // The lengths of the normal less the vertical, on slopes of 46° and 40°. From there, ground is broken rock.
        let (steepest, cliff_tilt) = match self.tier {
            Tier::Low => (cover.broadly_steepest, 0.78),
            _ => (cover.steepest, 0.68),
        };
        let has_grain = has_land && shows_grain(body, draw, steepest > cliff_tilt);
        let has_cliffs = steepest > cliff_tilt && (has_grain || self.tier > Tier::Low);
        let own = [
            ("HAS_SEA", has_sea.into()),
            ("HAS_LAND", has_land.into()),
            ("HAS_GRAIN", has_grain.into()),
            ("HAS_CLIFFS", has_cliffs.into()),
            ("BLOCK_SIZES", if self.tier == Tier::Low { 2.0 } else { 3.0 }),
            ("CLIFF_TILT", cliff_tilt.into()),
            ("HAS_ICE", (cover.has_ice && body.shadows.is_some()).into()),
            (
                "WAVE_BANDS",
                body.weather
                    .waves
                    .as_ref()
                    .filter(|_| has_sea)
                    .map_or(0.0, |waves| self.tier.wave_bands().min(waves.bands_shown as f64)),
            ),
            ("CITY_LIGHTS", is_lit.into()),
            (
                "STREETS",
                body.weather.lights.as_ref().is_some_and(|lights| is_lit && lights.shows_streets).into(),
            ),
            ("TAPS", self.tier.ground_taps()),
            ("MESH_CELLS", (1u32 << MAX_DENSITY).into()),
            ("TILE_CELLS", CELLS as f64),
            ("TILE_TEXELS", TEXELS as f64),
        ];
        let is_sunlit = self.tier == Tier::Low || sun_sine + spread > -TWILIGHT;
        [&self.lighting(body, is_general || is_sunlit && body.weather.clouds.is_some())[..], &own].concat()
    }

    /// Returns the number of triangles.
    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        (store, models, cards): (&TileStore, &RockModels, &PlantCards),
        body: &BodyDraw,
        is_fleeting: bool,
    ) -> u32 {
        let refinements = if is_fleeting { REFINEMENTS } else { &[] };
        // Open sea can be drawn as if it had land, but land cannot do without.
        let at_sea = [refinements, if is_fleeting { &["HAS_LAND"] } else { &[] }].concat();
        let (mut triangles, lighting) = (0, self.lighting(body, body.weather.clouds.is_some()));
        let of_plants = [&lighting[..], &[("IS_FINE", (self.tier > Tier::Low).into())]].concat();
        let of_rocks = [&lighting[..], &[("SIZES", [1.0, 4.0, 5.0, 5.0][self.tier as usize])]].concat();
        if let Some(Landing { has_plants }) = body.landing {
            self.rocks.order(gpu, &of_rocks);
            if has_plants {
                self.plants.order(gpu, &of_plants);
            }
        }
        if !body.plants.is_empty() {
            pass.set_pipeline(&self.plants.get_or_like(gpu, &of_plants, refinements));
            triangles += cards.draw(gpu, pass, 3, &body.plants);
        }
        store.bind(gpu, pass, &body.tiles);
        // A tile is as near as its nearest child, but only what is drawn of it can hide the others and their skirts.
        let mut seen: Vec<_> = (0..).zip(&body.tiles).filter(|(_, draw)| draw.patch.quadrants != 0).collect();
        seen.sort_by_cached_key(|(_, draw)| {
            let drawn = (0..4).filter(|quadrant| draw.patch.quadrants >> quadrant & 1 == 1);
            let middles_m = drawn.map(|quadrant| draw.tile.shape.outline.quadrants[quadrant].centre_m);
            middles_m.map(|middle_m| middle_m.distance_squared(body.eye_m).to_bits()).min()
        });
        // The nearest quarter have most of the pixels. Only one body in a scene has shadows.
        let nearest = body.shadows.as_ref().map(|_| seen.len() / 4);
        for (index, (instance, draw)) in seen.into_iter().enumerate() {
            if Some(index) == nearest {
                self.head_start.give(pass);
            }
            let (maps, cover) = store.maps(&draw.tile);
            let constants = self.tile_constants(body, draw, *cover);
            let is_at_sea = constants.contains(&("HAS_LAND", 0.0));
            pass.set_pipeline(&self.terrain.get_or_like(
                gpu,
                &constants,
                if is_at_sea { &at_sea } else { refinements },
            ));
            pass.set_bind_group(3, maps, &[]);
            triangles += store.draw(pass, &draw.tile, instance, draw.patch.density, draw.patch.quadrants);
        }
        // More of a rock is under the ground than over it, and that part is not shaded if the ground comes first.
        if !body.rocks.is_empty() {
            pass.set_pipeline(&self.rocks.get_or_like(gpu, &of_rocks, refinements));
            triangles += models.draw(gpu, pass, &body.rocks);
        }
        triangles
    }
}

/// False where it has faded away with distance or slant. Twin: `grain` in `terrain.wgsl`.
fn shows_grain(body: &BodyDraw, draw: &TileDraw, is_steep: bool) -> bool {
    let quadrants = draw.tile.shape.outline.quadrants.iter();
    let above_m =
        quadrants.map(|bounds| (body.eye_m - bounds.centre_m).dot(bounds.axes.z_axis) + bounds.half_m.z);
    let eye_sine = above_m.fold(0.0, f64::max) / draw.patch.distance_m.max(1e-3);
    (eye_sine > 0.043 || is_steep) && draw.tile.shape.outline.texel_m < 20.0
}
