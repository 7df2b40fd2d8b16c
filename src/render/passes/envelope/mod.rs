//! Draws cloud decks, rings, their boulders, and plumes, each with its own shader.

mod fabrics;

pub use fabrics::FabricStore;
use glam::{UVec2, Vec4};
use wgpu::{
    BindingResource::{self, Sampler, TextureView},
    BufferUsages,
    PrimitiveTopology::{TriangleList, TriangleStrip},
    RenderPass,
    VertexStepMode::Instance,
};

use crate::{
    render::{
        Gpu, Tier,
        bindings::Layouts,
        grids::Grids,
        pipeline::{Binding, Output, layout, vertices},
        shaders, tally, targets,
        variants::Variants,
    },
    scene::{BOULDER_MESHES, BodyDraw, Boulder, BoulderDraw, DeckDraw, PlumeDraw, SheetDraw},
};

const RIM_COLUMNS: u32 = 160;
/// What a fleeting frame can draw a giant with or without, until the right pipeline is built.
const DECK_REFINEMENTS: &[&str] =
    &["OCTAVES", "HAS_SPOT", "HAS_HEXAGON", "HAS_CURRENTS", "HAS_LIGHTNING", "RINGED"];
const RING_REFINEMENTS: &[&str] = &["SPOKES", "CLOSE"];
const RECTANGLES: [Option<wgpu::VertexBufferLayout>; 1] =
    [vertices::<Vec4>(Instance, &wgpu::vertex_attr_array![0 => Float32x4])];
const BOULDERS: [Option<wgpu::VertexBufferLayout>; 1] =
    [vertices::<Boulder>(Instance, &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32])];

/// A shader, with the layout of its own group: a uniform, and then any textures.
struct Part(Variants, wgpu::BindGroupLayout);

impl Part {
    /// Returns false if it cannot be drawn yet, which needs some `refinements`.
    fn begin(
        &self,
        (gpu, pass): (&Gpu, &mut RenderPass),
        (constants, refinements): (&[(&'static str, f64)], &[&str]),
        uniform: &impl bytemuck::Pod,
        resources: &[BindingResource],
    ) -> bool {
        let Some(pipeline) = self.0.get_unless_first(gpu, constants, refinements) else { return false };
        let uniform = gpu.buffer_of("envelope", bytemuck::bytes_of(uniform), BufferUsages::UNIFORM);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(
            3,
            &gpu.bind("envelope", &self.1, &[&[uniform.as_entire_binding()], resources].concat()),
            &[],
        );
        true
    }
}

pub struct EnvelopePass {
    tier: Tier,
    deck: Part,
    rim: Part,
    sheet: Part,
    boulders: Part,
    plume: Part,
    grids: Grids,
}

impl EnvelopePass {
    pub fn new(gpu: &Gpu, layouts: &Layouts, tier: Tier) -> Self {
        use Binding::{Texture, Uniform};
        let part = |shader, bindings: &[_], output, buffers, topology| {
            let own = layout(gpu, "envelope", bindings);
            let mut variants =
                Variants::new(shader, &[&layouts.frame, &layouts.body, &layouts.surroundings, &own], output)
                    .with_buffers(buffers);
            variants.topology = topology;
            Part(variants, own)
        };
        let samples = tier.samples();
        let (over, solid) = (Output::Veil { samples }, Output::Solid { samples });
        Self {
            tier,
            deck: part(
                &shaders::DECK,
                &[Uniform, Texture, Texture, Texture, Texture, Binding::Sampler],
                over,
                &[],
                TriangleList,
            ),
            rim: part(&shaders::RIM, &[Uniform], over, &[], TriangleList),
            sheet: part(&shaders::RINGS, &[Uniform, Texture], over, &RECTANGLES, TriangleStrip),
            boulders: part(&shaders::BOULDERS, &[Uniform], solid, &BOULDERS, TriangleList),
            plume: part(&shaders::PLUME, &[Uniform], over, &[], TriangleList),
            grids: Grids::default(),
        }
    }

    /// What goes before the body's sky and ground.
    pub fn draw_beyond(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        store: &FabricStore,
        body: &BodyDraw,
        is_fleeting: bool,
    ) {
        if body.envelope.is_beyond_ground {
            self.draw_rings(gpu, pass, store, body, is_fleeting);
        }
    }

    /// What goes after them.
    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        store: &FabricStore,
        body: &BodyDraw,
        is_fleeting: bool,
    ) {
        body.envelope.boulders.iter().for_each(|boulders| self.draw_boulders(gpu, pass, boulders));
        body.envelope
            .deck
            .iter()
            .for_each(|deck| self.draw_deck(gpu, pass, store, body, (deck, is_fleeting)));
        if !body.envelope.is_beyond_ground {
            self.draw_rings(gpu, pass, store, body, is_fleeting);
        }
        self.draw_plumes(gpu, pass, body);
    }

    fn draw_rings(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        store: &FabricStore,
        body: &BodyDraw,
        is_fleeting: bool,
    ) {
        let refinements = if is_fleeting { RING_REFINEMENTS } else { &[] };
        let eclipsed = ("ECLIPSED", body.eclipse.is_some().into());
        for SheetDraw { index, uniform, rectangles, is_thin, has_spokes, is_close } in &body.envelope.sheets {
            let constants = [
                eclipsed,
                depth(body),
                ("THIN", (*is_thin).into()),
                ("SPOKES", (*has_spokes).into()),
                ("CLOSE", (*is_close).into()),
            ];
            let table = TextureView(&store.of(body).rings[*index]);
            if !self.sheet.begin((gpu, pass), (&constants, refinements), uniform, &[table]) {
                return;
            }
            pass.set_vertex_buffer(0, gpu.buffer_of("rings", rectangles, BufferUsages::VERTEX).slice(..));
            tally::draw(pass, 0..4, 0..rectangles.len() as u32);
        }
    }

    fn draw_plumes(&self, gpu: &Gpu, pass: &mut RenderPass, body: &BodyDraw) {
        for PlumeDraw { uniform, jets } in &body.envelope.plumes {
            // From beneath, a plume is wide and smooth.
            let cells = if self.tier == Tier::Low && body.envelope.is_beyond_ground { 48 } else { 1 };
            let constants = [
                ("ECLIPSED", body.eclipse.is_some().into()),
                ("DEPTH", if body.envelope.is_beyond_ground { 0.0 } else { 0.9 }),
                ("CELLS", cells.into()),
                ("JETS", (*jets).into()),
                ("STEPS", [10.0, 16.0, 22.0, 28.0][self.tier as usize]),
            ];
            self.plume.begin((gpu, pass), (&constants, &[]), uniform, &[]);
            self.grids.draw(gpu, pass, [cells; 2], 1);
        }
    }

    fn draw_deck(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        store: &FabricStore,
        body: &BodyDraw,
        (deck, is_fleeting): (&DeckDraw, bool),
    ) {
        let (cells, most_octaves) =
            [([36, 11], 3), ([64, 24], 4), ([96, 48], 5), ([128, 64], 5)][self.tier as usize];
        let size = UVec2::new(deck.belts.len() as u32 / 3, 3);
        let belts = targets::upload(gpu, "belts", size, targets::LIGHT, 1, bytemuck::cast_slice(&deck.belts));
        let textures = store.of(body);
        let [map, eddies] = textures.clouds.as_ref().map_or([&belts; 2], <[_; 2]>::each_ref);
        let constants = [
            ("HAS_AIR", body.air.is_some().into()),
            ("SHADOW_TAPS", 0.0),
            depth(body),
            ("ECLIPSED", body.eclipse.is_some().into()),
            ("SHADOW_ALONE", (deck.octaves == 0).into()),
            ("OCTAVES", deck.octaves.min(most_octaves).into()),
            ("RINGED", (deck.is_ringed || deck.is_small).into()),
            ("HAS_SPOT", (deck.has_spot || deck.is_small).into()),
            ("HAS_HEXAGON", (deck.has_hexagon || deck.is_small).into()),
            ("HAS_CURRENTS", (deck.has_currents || deck.is_small).into()),
            ("HAS_LIGHTNING", (deck.has_lightning || deck.is_small).into()),
        ];
        let views = [textures.rings.first().unwrap_or(&belts), map, eddies, &belts].map(TextureView);
        let is_ready = self.deck.begin(
            (gpu, pass),
            (&constants, if is_fleeting { DECK_REFINEMENTS } else { &[] }),
            &deck.uniform.meshed(cells),
            &[&views[..], &[Sampler(&textures.wrapping)]].concat(),
        );
        if !is_ready {
            return;
        }
        self.grids.draw(gpu, pass, cells, 1);
        if let Some(rim_rad) = deck.rim_rad {
            self.rim.begin(
                (gpu, pass),
                (&[depth(body), ("COLUMNS", RIM_COLUMNS.into())], &[]),
                &Vec4::splat(rim_rad),
                &[],
            );
            self.grids.draw(gpu, pass, [RIM_COLUMNS, 2], 1);
        }
    }

    /// The largest go first, to hide the rest.
    fn draw_boulders(&self, gpu: &Gpu, pass: &mut RenderPass, draw: &BoulderDraw) {
        for ((_, rows), boulders) in
            BOULDER_MESHES.into_iter().zip(&draw.boulders).rev().filter(|(_, boulders)| !boulders.is_empty())
        {
            self.boulders.begin((gpu, pass), (&[("ROWS", rows.into())], &[]), &draw.uniform, &[]);
            pass.set_vertex_buffer(0, gpu.buffer_of("boulders", boulders, BufferUsages::VERTEX).slice(..));
            self.grids.draw(gpu, pass, [2 * rows, rows], boulders.len());
        }
    }
}

/// Twin: `lib/ring.wgsl`. Among boulders the near plane is at 2 cm, and this is 20 km off.
fn depth(body: &BodyDraw) -> (&'static str, f64) {
    ("DEPTH", if body.envelope.boulders.is_some() { 1e-6 } else { 0.9 })
}
