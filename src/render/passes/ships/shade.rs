//! What shades a ship: its own parts (`ship_casters.wgsl`), and clouds (`ship_clouds.wgsl`).

use glam::{Affine3A, Mat3, UVec2, Vec4};
use wgpu::{BufferUsages, VertexStepMode, vertex_attr_array};

use super::{BUFFERS, bind_placements, store::HullStore};
use crate::{
    models::{Coverage, Role},
    render::{
        Gpu, Tier,
        bindings::{Layouts, UNIFORM},
        passes::shadows,
        pipeline::{self, Binding, Output, vertices},
        shaders, tally, targets,
        variants::Variants,
    },
    scene::{BodyDraw, Piece, ShipDraw},
};

/// So many, the largest in the picture, shadow themselves.
const MOST_SHADOWED: usize = 4;
/// One for each model that there can be.
const PROBES: u32 = 128;
const PROBE_BUFFERS: [Option<wgpu::VertexBufferLayout>; 1] =
    [vertices::<Vec4>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x4])];

pub(super) struct Shade {
    texels: u32,
    casters: Variants,
    /// A cascade that changes nothing, since the placements do it all.
    plain: wgpu::BindGroup,
    pub maps: wgpu::Texture,
    pub nearer: wgpu::Sampler,
    clouds: Variants,
    pub probes: wgpu::TextureView,
}

impl Shade {
    pub fn new(gpu: &Gpu, layouts: &Layouts, tier: Tier) -> Self {
        let texels = [640, 1024, 2048, 2048][tier as usize];
        let layout = pipeline::layout(gpu, "cascade", &[Binding::Uniform]);
        let plain = gpu.buffer_of("cascade", &[Vec4::X, Vec4::Y, Vec4::Z, Vec4::W, Vec4::ONE], UNIFORM);
        let groups = [&layouts.frame, &layouts.body, &layouts.surroundings];
        let mut clouds = Variants::new(
            &shaders::SHIP_CLOUDS,
            &groups,
            Output::Screen { format: targets::LIGHT, blend: None },
        );
        (clouds.buffers, clouds.topology) = (&PROBE_BUFFERS, wgpu::PrimitiveTopology::PointList);
        Self {
            texels,
            casters: Variants::new(&shaders::SHIP_CASTERS, &[&layout], Output::Shadow { entry: "ship" })
                .with_buffers(&BUFFERS),
            plain: gpu.bind("cascade", &layout, &[plain.as_entire_binding()]),
            // OpenGL would take an array of one layer for a plain texture.
            maps: shadows::maps(gpu, texels, 2),
            nearer: shadows::nearer(gpu),
            clouds,
            probes: targets::light(gpu, "cloud probes", UVec2::new(PROBES, 1)),
        }
    }

    pub fn shadows_itself(ship: &ShipDraw) -> bool {
        (ship.uniform.number as usize) < MOST_SHADOWED && ship.pixel < 0.1
    }

    pub fn draw_maps(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        store: &HullStore,
        ships: &[ShipDraw],
    ) {
        let layers = ships.len().min(MOST_SHADOWED) as u32;
        if layers > self.maps.depth_or_array_layers() {
            self.maps = shadows::maps(gpu, self.texels, layers);
        }
        for (layer, ship) in
            (0..).zip(ships).filter(|(_, ship)| ship.is_in_view && Self::shadows_itself(ship))
        {
            let mut pass = shadows::begin(encoder, &shadows::layer(&self.maps, layer), None);
            pass.set_bind_group(0, &self.plain, &[]);
            let [x, y, z] = ship.uniform.key_from_view.map(Vec4::truncate);
            let error = super::error(ship, self.texels > 1024);
            self.cast(gpu, &mut pass, store, ship, (Affine3A::from_mat3(Mat3::from_cols(x, y, z)), error));
        }
    }

    /// With a cascade bound. `error` is in the ship's radii.
    pub fn cast(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        store: &HullStore,
        ship: &ShipDraw,
        (from_ship, error): (Affine3A, f32),
    ) {
        let Some(uploaded) = store.get(&ship.hull) else { return };
        pass.set_pipeline(&self.casters.get(gpu, &[]));
        uploaded.bind(pass);
        bind_placements(gpu, pass, ship, from_ship);
        let is_solid = |piece: &&Piece| {
            piece.role != Role::Flame && ship.hull.materials[piece.material].coverage != Coverage::Clear
        };
        ship.hull.pieces.iter().filter(is_solid).for_each(|piece| super::draw(pass, ship, piece, error));
    }

    /// `groups` are those that `body`'s ground is drawn with.
    pub fn probe_clouds(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (body, groups): (&BodyDraw, [&wgpu::BindGroup; 3]),
        ships: &[&ShipDraw],
    ) {
        let probe = |ship: &&ShipDraw| {
            body.ship_from_eye_m(ship.uniform.view_m)
                .extend((2.0 * ship.uniform.number + 1.0) / PROBES as f32 - 1.0)
        };
        let probes: Vec<_> = ships.iter().map(probe).collect();
        let is_near = body.weather.clouds.as_ref().is_some_and(|clouds| clouds.is_near);
        let mut pass = pipeline::begin_over(encoder, ("cloud probes", None), &self.probes);
        pass.set_pipeline(
            &self.clouds.get(gpu, &[("HAS_AIR", 1.0), ("CLOUDS", 1.0), ("CLOUDS_NEAR", is_near.into())]),
        );
        (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass.set_vertex_buffer(0, gpu.buffer_of("cloud probes", &probes, BufferUsages::VERTEX).slice(..));
        tally::draw(&mut pass, 0..probes.len() as u32, 0..1);
    }
}
