//! Draws ships and other models (`ships.wgsl`), and their shadows.

mod shade;
mod store;

use glam::{Affine3A, Mat4, UVec2, Vec3, Vec4};
use half::f16;
use shade::Shade;
use store::HullStore;
use wgpu::{BindingResource, BufferUsages, VertexStepMode, vertex_attr_array};

use crate::{
    models::{Coverage, Maps, Role, Vertex},
    render::{
        Gpu, Tier,
        bindings::{Bindings, Layouts, UNIFORM},
        pipeline::{Binding, Output, layout, vertices},
        shaders, tally, targets,
        variants::Variants,
    },
    scene::{BodyDraw, Cascade, Cascades, FrameScene, Piece, ShipDraw, Surroundings},
};

/// The rows of a transform. Twin: `lib/hull.wgsl`.
type Placement = [Vec4; 3];

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    vertices::<Vertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Unorm8x4, 3 => Float32x2],
    ),
    vertices::<Placement>(
        VertexStepMode::Instance,
        &vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4],
    ),
];

/// Nothing is made until there is a model to draw.
#[derive(Default)]
pub struct ShipPass(Option<(HullStore, Tiered)>);

struct Tiered {
    tier: Tier,
    layout: wgpu::BindGroupLayout,
    /// Solid, clear and flames.
    pipelines: [Variants; 3],
    shade: Shade,
    /// The key of the body whose clouds were probed for this frame.
    clouded: Option<usize>,
}

impl Tiered {
    fn new(gpu: &Gpu, layouts: &Layouts, store: &HullStore, tier: Tier) -> Self {
        use Binding::{Comparison, Depths, Texture, Uniform};
        let (layout, samples) =
            (layout(gpu, "ship", &[Uniform, Texture, Depths, Comparison, Texture]), tier.samples());
        let pipelines =
            [Output::Solid { samples }, Output::Veil { samples }, Output::Aloft { samples }].map(|output| {
                Variants::new(&shaders::SHIPS, &[&layouts.frame, &layout, &store.layout], output)
                    .with_buffers(&BUFFERS)
            });
        Self { tier, layout, pipelines, shade: Shade::new(gpu, layouts, tier), clouded: None }
    }
}

impl ShipPass {
    /// `surroundings` gives a body's third bind group.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (bindings, scene, tier): (&Bindings, &FrameScene, Tier),
        surroundings: impl FnOnce(&BodyDraw) -> wgpu::BindGroup,
    ) {
        if scene.ships.is_empty() {
            return;
        }
        let (store, tiered) = self.0.get_or_insert_with(|| {
            let store = HullStore::new(gpu);
            let tiered = Tiered::new(gpu, &bindings.layouts, &store, tier);
            (store, tiered)
        });
        if tiered.tier != tier {
            *tiered = Tiered::new(gpu, &bindings.layouts, store, tier);
        }
        scene.ships.iter().for_each(|ship| store.upload(gpu, &ship.hull));
        tiered.shade.draw_maps(gpu, encoder, store, &scene.ships);
        let is_under = |body: &BodyDraw, ship: &ShipDraw| ship.home == body.key && ship.is_sunlit;
        let is_clouded = |body: &&BodyDraw| {
            body.weather.clouds.is_some() && scene.ships.iter().any(|ship| is_under(body, ship))
        };
        tiered.clouded = scene.bodies().find(is_clouded).map(|body| {
            let ships: Vec<_> = scene.ships.iter().filter(|ship| is_under(body, ship)).collect();
            let groups = [&bindings.frame, bindings.body(body), &surroundings(body)];
            tiered.shade.probe_clouds(gpu, encoder, (body, groups), &ships);
            body.key
        });
    }

    /// Into one of the ground's shadow maps, which is bound.
    pub fn cast(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        (body, shadows, cascade): (&BodyDraw, &Cascades, &Cascade),
        ships: &[ShipDraw],
    ) {
        let Some((store, tiered)) = &self.0 else { return };
        let texel_m = 2.0 * cascade.radius_m / tiered.tier.detail().shadows.texels as f32;
        for ship in ships.iter().filter(|ship| ship.home == body.key) {
            let (centre_m, radius_m) = (body.ship_from_eye_m(ship.uniform.view_m), ship.uniform.radius_m);
            if radius_m > texel_m && shadows.may_shade(cascade, centre_m, radius_m) {
                let from_ship =
                    Affine3A::from_mat3_translation(body.view_from_body.transpose() * radius_m, centre_m);
                tiered.shade.cast(gpu, pass, store, ship, (from_ship, 0.5 * texel_m / radius_m));
            }
        }
    }

    /// With the frame's group bound.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, ships: &[ShipDraw]) {
        let Some((store, tiered)) = &self.0 else { return };
        let shown = ships.iter().filter(|ship| ship.is_in_view);
        let shown: Vec<_> =
            shown.filter_map(|ship| Some((ship, store.get(&ship.hull)?, tiered.bind(gpu, ship)))).collect();
        for (stage, pipelines) in tiered.pipelines.iter().enumerate() {
            for (ship, uploaded, group) in shown.iter().rev() {
                uploaded.bind(pass);
                bind_placements(gpu, pass, ship, Affine3A::IDENTITY);
                pass.set_bind_group(1, group, &[]);
                for (piece, group) in ship.hull.pieces.iter().zip(&uploaded.materials) {
                    let material = &ship.hull.materials[piece.material];
                    let (is_flame, is_clear) =
                        (piece.role == Role::Flame, material.coverage == Coverage::Clear);
                    if stage != if is_flame { 2 } else { is_clear.into() }
                        || is_flame && ship.uniform.throttle == 0.0
                    {
                        continue;
                    }
                    let taps = if Shade::shadows_itself(ship) { tiered.tier.shadow_taps() } else { 0.0 };
                    let constants = [
                        ("IS_FLAME", is_flame.into()),
                        ("IS_CLEAR", is_clear.into()),
                        ("HAS_HOLES", matches!(material.coverage, Coverage::CutOut(_)).into()),
                        (
                            "LAYERS",
                            if material.maps == Maps::default() {
                                0.0
                            } else {
                                material.maps.layers().into()
                            },
                        ),
                        ("SHADOW_TAPS", taps),
                        ("CLOUDS", (ship.is_sunlit && tiered.clouded == Some(ship.home)).into()),
                    ];
                    pass.set_pipeline(&pipelines.get(gpu, &constants));
                    pass.set_bind_group(2, group, &[]);
                    draw(pass, ship, piece, error(ship, tiered.tier > Tier::Medium));
                }
            }
        }
    }
}

impl Tiered {
    fn bind(&self, gpu: &Gpu, ship: &ShipDraw) -> wgpu::BindGroup {
        let exposed =
            |nit: &glam::Vec3A| (Vec3::from(*nit) * ship.exposure_per_nit).min(Vec3::splat(1e3)).extend(0.0);
        let texels: Vec<_> =
            ship.surroundings.nits.iter().map(|nit| exposed(nit).to_array().map(f16::from_f32)).collect();
        let size = UVec2::new(Surroundings::SIDE, texels.len() as u32 / Surroundings::SIDE);
        let surroundings =
            targets::upload(gpu, "surroundings", size, targets::LIGHT, 1, bytemuck::cast_slice(&texels));
        let (buffer, maps) = (
            gpu.buffer_of("ship", &[ship.uniform], UNIFORM),
            self.shade.maps.create_view(&Default::default()),
        );
        let resources = [
            buffer.as_entire_binding(),
            BindingResource::TextureView(&surroundings),
            BindingResource::TextureView(&maps),
            BindingResource::Sampler(&self.shade.nearer),
            BindingResource::TextureView(&self.shade.probes),
        ];
        gpu.bind("ship", &self.layout, &resources)
    }
}

/// How far its mesh may be from the true one, in its radii. Its own shadow is cast by the same mesh.
fn error(ship: &ShipDraw, is_fine: bool) -> f32 {
    ship.pixel * if is_fine { 0.15 } else { 0.5 }
}

/// The hull's, then the gear's.
fn bind_placements(gpu: &Gpu, pass: &mut wgpu::RenderPass, ship: &ShipDraw, from_ship: Affine3A) {
    let (hull, gear) = ship.from_model;
    let rows = |from_model: Affine3A| [0, 1, 2].map(|row| Mat4::from(from_ship * from_model).row(row));
    let placements: [Placement; 2] = [hull, gear.unwrap_or(hull)].map(rows);
    pass.set_vertex_buffer(1, gpu.buffer_of("placements", &placements, BufferUsages::VERTEX).slice(..));
}

fn draw(pass: &mut wgpu::RenderPass, ship: &ShipDraw, piece: &Piece, error: f32) {
    let instance = u32::from(piece.role == Role::Gear);
    if piece.role != Role::Gear || ship.from_model.1.is_some() {
        tally::draw_indexed(pass, piece.indices(error), instance..instance + 1);
    }
}
