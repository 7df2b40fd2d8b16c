//! Draws what a black hole or a wormhole bends: each sky (`bent_sky.wgsl`), and then, over the stars, a
//! planet's picture (`bent_plate.wgsl`) and the disc (`accretion.wgsl`).

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat3, UVec2, Vec3, Vec4};
use wgpu::{BindGroup, BindingResource::TextureView as View, BufferUsages, TextureFormat, TextureView};

use super::heavens::HeavensPass;
use crate::{
    optics::warp::{Fan, Rays, disc::Paths},
    render::{
        Gpu, Tier,
        bindings::{Bindings, padded},
        pipeline::{self, Binding, Output, layout, vertices},
        shaders, tally, targets,
        timer::Timer,
        variants::Variants,
    },
    scene::{Bend, Cell, Diffuse, FrameScene, SideDraw},
};

const CELLS: &[Option<wgpu::VertexBufferLayout>] = &[vertices::<Cell>(
    wgpu::VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4],
)];
const PATCHES: &[Option<wgpu::VertexBufferLayout>] =
    &[vertices::<Vec4>(wgpu::VertexStepMode::Instance, &wgpu::vertex_attr_array![0 => Float32x4])];

/// Twin: `warp.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct FanUniform {
    centre: Vec3,
    edge_rad: f32,
    side: f32,
    per_first_gap: f32,
    rays_per_octave: f32,
    radius: f32,
    chord: [f32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct WarpUniform {
    fans: [FanUniform; 2],
    disc_from_view: [[f32; 4]; 3],
    plate_from_view: [[f32; 4]; 3],
    paths: [f32; 4],
    orbits: f32,
    blueshift: f32,
    disc_gain: f32,
    pixel_rad: f32,
    plate_gain: [f32; 4],
}

/// What is kept for one side.
#[derive(Default)]
struct Kept {
    fans: [Table<Fan>; 2],
    paths: Table<Paths>,
    model: Option<TextureView>,
    /// The heavens' group, if there is diffuse light, and the warp's.
    groups: (Option<BindGroup>, Option<BindGroup>),
}

type Table<T> = Option<(Arc<T>, TextureView)>;

pub struct WarpPass {
    tier: Tier,
    warp_layout: wgpu::BindGroupLayout,
    picture_layout: wgpu::BindGroupLayout,
    table_layout: wgpu::BindGroupLayout,
    nothing: BindGroup,
    blank: TextureView,
    model: Variants,
    sky: Variants,
    plate: Variants,
    disc: Variants,
    sides: [Kept; 2],
}

impl WarpPass {
    pub fn new(gpu: &Gpu, bindings: &Bindings, heavens: &HeavensPass, tier: Tier) -> Self {
        let warp_layout = layout(gpu, "warp", &[Binding::Uniform, Binding::Table, Binding::Table]);
        let [picture_layout, table_layout] =
            [Binding::Texture, Binding::Table].map(|own| layout(gpu, "bent", &[own]));
        let (nothing, samples) = (layout(gpu, "nothing", &[]), tier.samples());
        let variants = |shader, [second, last]: [&wgpu::BindGroupLayout; 2], buffers, output| {
            let mut variants =
                Variants::new(shader, &[&bindings.layouts.frame, second, &warp_layout, last], output);
            (variants.buffers, variants.topology) = (buffers, wgpu::PrimitiveTopology::TriangleStrip);
            variants
        };
        let (of_sky, into_model) =
            ([&heavens.layout, &picture_layout], Output::Screen { format: targets::LIGHT, blend: None });
        Self {
            tier,
            model: variants(&shaders::BENT_SKY, of_sky, CELLS, into_model),
            sky: variants(&shaders::BENT_SKY, of_sky, CELLS, Output::Glow { samples }),
            plate: variants(
                &shaders::BENT_PLATE,
                [&nothing, &picture_layout],
                PATCHES,
                Output::Over { samples },
            ),
            disc: variants(&shaders::ACCRETION, [&nothing, &table_layout], PATCHES, Output::Over { samples }),
            nothing: gpu.bind("nothing", &nothing, &[]),
            blank: targets::upload(gpu, "blank", UVec2::ONE, TextureFormat::Rgba8Unorm, 1, &[0; 4]),
            sides: Default::default(),
            warp_layout,
            picture_layout,
            table_layout,
        }
    }

    /// Before the scene's pass begins.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (timer, bindings, heavens): (&Timer, &Bindings, &HeavensPass),
        scene: &FrameScene,
    ) {
        let (framing, pixel_rad) = (scene.lens.framing, scene.lens.pixel_rad as f32);
        for (index, side) in scene.warps.sides.iter().enumerate() {
            let own = self.bind(gpu, index, side, pixel_rad);
            let diffuse = side.diffuse.as_ref();
            let sky = diffuse.map(|diffuse| heavens.bind(gpu, bindings, diffuse, self.tier, pixel_rad));
            self.sides[index].groups = (sky.clone(), Some(own.clone()));
            let Some(diffuse) = diffuse.filter(|diffuse| diffuse.model.is_some()) else {
                self.sides[index].model = None;
                continue;
            };

            let is_whole = framing.size == framing.whole;
            let scale = if is_whole { [0.25, 0.5, 0.75, 1.0][self.tier as usize] } else { 1.0 };
            let size = (framing.size.as_vec2() * scale).ceil().as_uvec2();
            let model = &mut self.sides[index].model;
            model.take_if(|view| targets::size_px(view) != size);
            let view = model.get_or_insert_with(|| targets::light(gpu, "bent galaxy", size));
            let mut pass = pipeline::begin_over(encoder, ("galaxy", timer.start("galaxy")), view);
            pass.set_bind_group(0, &bindings.frame, &[]);
            pass.set_bind_group(1, sky.as_ref(), &[]);
            pass.set_bind_group(2, &own, &[]);
            pass.set_bind_group(3, &gpu.bind("blank", &self.picture_layout, &[View(&self.blank)]), &[]);
            pass.set_pipeline(&self.model.get(gpu, &sky_constants(scene, side, None)));
            draw_quads(gpu, &mut pass, &diffuse.cells);
        }
    }

    pub fn draw_skies(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, scene: &FrameScene) {
        for (side, kept) in scene.warps.sides.iter().zip(&self.sides) {
            let Some(diffuse) = &side.diffuse else { continue };
            let model = View(kept.model.as_ref().unwrap_or(&self.blank));
            pass.set_bind_group(1, kept.groups.0.as_ref(), &[]);
            pass.set_bind_group(2, kept.groups.1.as_ref(), &[]);
            pass.set_bind_group(3, &gpu.bind("galaxy", &self.picture_layout, &[model]), &[]);
            pass.set_pipeline(&self.sky.get(gpu, &sky_constants(scene, side, Some(diffuse))));
            draw_quads(gpu, pass, &diffuse.cells);
        }
    }

    /// `plate` is the picture of the scene's plate, if it has one.
    pub fn draw_matter(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        scene: &FrameScene,
        plate: Option<&TextureView>,
    ) {
        for (side, kept) in scene.warps.sides.iter().zip(&self.sides) {
            pass.set_bind_group(1, &self.nothing, &[]);
            pass.set_bind_group(2, kept.groups.1.as_ref(), &[]);
            if let Some((plate, picture)) = side.plate.as_ref().zip(plate) {
                pass.set_bind_group(3, &gpu.bind("plate", &self.picture_layout, &[View(picture)]), &[]);
                let taps = [("MOST_TAPS", [1.0, 4.0, 8.0, 8.0][self.tier as usize])];
                pass.set_pipeline(&self.plate.get(gpu, &[&constants(scene, side)[..], &taps].concat()));
                draw_quads(gpu, pass, &plate.cells);
            }
            if let Some((disc, (_, paths))) = side.disc.as_ref().zip(kept.paths.as_ref()) {
                let octaves = [("OCTAVES", [3.0, 5.0, 6.0, 7.0][self.tier as usize])];
                pass.set_bind_group(3, &gpu.bind("paths", &self.table_layout, &[View(paths)]), &[]);
                pass.set_pipeline(&self.disc.get(gpu, &[&constants(scene, side)[..], &octaves].concat()));
                draw_quads(gpu, pass, &disc.cells);
            }
        }
    }

    fn bind(&mut self, gpu: &Gpu, index: usize, side: &SideDraw, pixel_rad: f32) -> BindGroup {
        let (kept, bends) = (&mut self.sides[index], [&side.bending.throat, &side.bending.hole]);
        let views = [0, 1].map(|own| {
            let upload = |bend: &Bend| refresh(&mut kept.fans[own], &bend.fan, |fan| fan_texture(gpu, fan));
            bends[own].as_ref().map_or(self.blank.clone(), upload)
        });
        let mut uniform = WarpUniform {
            fans: bends.map(|bend| bend.as_ref().map(FanUniform::new).unwrap_or_default()),
            plate_from_view: padded(side.plate.as_ref().map_or(Mat3::ZERO, |plate| plate.plate_from_view)),
            plate_gain: [side.plate.as_ref().map_or(0.0, |plate| plate.gain); 4],
            pixel_rad,
            ..Zeroable::zeroed()
        };
        if let Some(disc) = &side.disc {
            refresh(&mut kept.paths, &disc.paths, |paths| paths_texture(gpu, paths));
            let Paths { rays, scale_rad, first, step, .. } = *disc.paths;
            uniform.paths =
                [1.0 / scale_rad, first, 1.0 / step, Paths::impact_per_sine(rays)].map(|term| term as f32);
            uniform.disc_from_view = padded(disc.disc_from_view);
            (uniform.orbits, uniform.blueshift, uniform.disc_gain) = (disc.orbits, disc.blueshift, disc.gain);
        }
        let buffer = gpu.buffer_of("warp", &[uniform], BufferUsages::UNIFORM);
        gpu.bind("warp", &self.warp_layout, &[buffer.as_entire_binding(), View(&views[0]), View(&views[1])])
    }
}

impl FanUniform {
    fn new(Bend { centre, fan }: &Bend) -> Self {
        let (sin, cos) = (0.5 * fan.edge_rad as f32).sin_cos();
        Self {
            centre: centre.as_vec3(),
            chord: [2.0 * sin, cos, 0.0, 0.0],
            edge_rad: fan.edge_rad as f32,
            side: fan.rays.side() as f32,
            per_first_gap: fan.first_gap_rad.recip() as f32,
            rays_per_octave: (std::f64::consts::LN_2 / fan.log_step) as f32,
            radius: if let Rays::PastHole(radius) = fan.rays { radius as f32 } else { 0.0 },
        }
    }
}

fn constants(scene: &FrameScene, side: &SideDraw) -> [(&'static str, f64); 3] {
    [
        ("THROAT", side.bending.throat.is_some()),
        ("HOLE", side.bending.hole.is_some()),
        ("MARCHED", scene.warps.marched),
    ]
    .map(|(name, is_on)| (name, is_on.into()))
}

/// With no light named, they are for drawing the model into its own texture.
fn sky_constants(scene: &FrameScene, side: &SideDraw, light: Option<&Diffuse>) -> Vec<(&'static str, f64)> {
    let own = HeavensPass::parts(light).into_iter().chain([("INTO_MODEL", light.is_none().into())]);
    own.chain(constants(scene, side)).collect()
}

fn draw_quads<T: Pod>(gpu: &Gpu, pass: &mut wgpu::RenderPass, quads: &[T]) {
    if !quads.is_empty() {
        pass.set_vertex_buffer(0, gpu.buffer_of("cells", quads, BufferUsages::VERTEX).slice(..));
        tally::draw(pass, 0..4, 0..quads.len() as u32);
    }
}

fn refresh<T>(kept: &mut Table<T>, table: &Arc<T>, upload: impl FnOnce(&T) -> TextureView) -> TextureView {
    kept.take_if(|(old, _)| !Arc::ptr_eq(old, table));
    kept.get_or_insert_with(|| (table.clone(), upload(table))).1.clone()
}

/// Full floats cannot be filtered everywhere, so each texel holds all that it takes to interpolate.
fn fan_texture(gpu: &Gpu, fan: &Fan) -> TextureView {
    let turns: Vec<_> = fan.bends_rad.iter().copied().map(DVec2::from_angle).collect();
    let texels: Vec<_> =
        turns.array_windows().map(|&[own, next]| [own.as_vec2(), (next - own).as_vec2()]).collect();
    let size = UVec2::new(texels.len() as u32, 1);
    targets::upload(gpu, "fan", size, TextureFormat::Rgba32Float, 1, bytemuck::cast_slice(&texels))
}

fn paths_texture(gpu: &Gpu, paths: &Paths) -> TextureView {
    let corners =
        |cell: usize| [0, 1, Paths::COLUMNS, Paths::COLUMNS + 1].map(|step| paths.nearness[cell + step]);
    let rows = (0..Paths::ROWS - 1).map(|row| row * Paths::COLUMNS);
    let texels: Vec<_> = rows.flat_map(|first| first..first + Paths::COLUMNS - 1).map(corners).collect();
    let size = UVec2::new(Paths::COLUMNS as u32, Paths::ROWS as u32) - 1;
    targets::upload(gpu, "paths", size, TextureFormat::Rgba32Float, 1, bytemuck::cast_slice(&texels))
}
