//! The noise kernel, whole tiles and selection, beside the `noise` crate in the same run.

use std::{hint::black_box, sync::Arc};

use astro::Body;
use divan::{Bencher, counter::ItemsCount};
use glam::{DMat3, DVec2, DVec3, UVec2};
use landfall::{
    catalogue::Catalogue,
    render::Tier,
    scene::{Framing, Lens},
};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use terrain::{
    Eye, Landscape, LatLon, TileId, World,
    kernel::{Noise, Sums, add_noise},
};

const OCTAVES: usize = 8;
const SIDE: usize = 129;
const SAMPLES: usize = SIDE * SIDE;

fn main() {
    divan::main();
}

/// One tile's worth of points on a sphere.
fn points() -> Vec<DVec3> {
    let tile = TileId::containing(DVec3::new(0.7, 0.2, 0.4), 2);
    let within = |index: usize| DVec2::new((index % SIDE) as f64, (index / SIDE) as f64) / SIDE as f64;
    (0..SAMPLES).map(|index| tile.direction(within(index)) * 4.0).collect()
}

fn world(body: Body) -> &'static Arc<World> {
    let catalogue = Catalogue::built_in();
    catalogue.world(catalogue.id_of(body)).unwrap()
}

/// The baseline for both the kernel and a tile: bare heights, with no gradients.
#[divan::bench(counter = ItemsCount::new(SAMPLES))]
fn noise_crate_8_octaves(bencher: Bencher) {
    let (points, fbm) = (points(), Fbm::<Perlin>::new(1).set_octaves(OCTAVES));
    bencher.bench(|| points.iter().map(|point| fbm.get(point.to_array())).collect::<Vec<_>>());
}

#[divan::bench(counter = ItemsCount::new(SAMPLES))]
fn noise_kernel_8_octaves_with_gradients(bencher: Bencher) {
    let mut sums = bytemuck::zeroed_box::<Sums>();
    for (index, point) in points().into_iter().enumerate() {
        (0..3).for_each(|axis| sums.points[axis][index] = point[axis] as f32);
    }
    bencher.bench_local(|| {
        for octave in 0..OCTAVES {
            let size = 0.5f64.powi(octave as i32);
            add_noise(&mut Noise::new(DVec3::ZERO, size, octave as u64), size as f32, black_box(&mut sums));
        }
    });
}

const WORLDS: [Body; 9] = [
    Body::Earth,
    Body::Moon,
    Body::Mars,
    Body::Europa,
    Body::Io,
    Body::Pluto,
    Body::Ganymede,
    Body::Venus,
    Body::Titan,
];

/// Levels 4 and 7 read maps, 12 is a landscape, 14 has trees and 20 is underfoot. Each tile is made from its parent.
#[divan::bench(args = [4, 7, 12, 14, 20], consts = [0, 1, 2, 3, 4, 5, 6, 7, 8], sample_count = 60, sample_size = 1)]
fn tile_on_world<const WORLD: usize>(bencher: Bencher, level: u32) {
    let world = world(WORLDS[WORLD]);
    let mut random = fastrand::Rng::with_seed(5);
    bencher
        .with_inputs(|| {
            let place = LatLon::new(27.0 + 8.0 * random.f64(), 75.0 + 14.0 * random.f64());
            let id = TileId::containing(place.direction(), level);
            world.forget();
            world.tile(TileId::new(id.face(), level, id.x() ^ 1, id.y()));
            id
        })
        .bench_local_values(|id| world.tile(id));
}

/// Standing in the Alps, looking at the horizon, with every tile in memory.
#[divan::bench(args = [Tier::Low, Tier::High])]
fn selection(bencher: Bencher, tier: Tier) {
    let (world, place) = (world(Body::Earth), LatLon::new(46.5, 8.1));
    let lens = Lens::new(Framing::whole(UVec2::new(1280, 720)), 50f64.to_radians());
    let body_from_view = place.body_from_local() * DMat3::from_rotation_x(90f64.to_radians());
    let eye = Eye {
        position_m: world
            .figure
            .position_m(place.direction(), world.finest_height_m(place.direction()) + 1.7),
        sides: lens.sides().map(|side| body_from_view * side),
        to_sun: Some(place.direction()),
        pixel_rad: lens.pixel_rad,
        detail: tier.detail().ground,
    };
    let mut landscape = Landscape::new(vec![Some(world.clone())]);
    let frame = |landscape: &mut Landscape| {
        landscape.begin_frame(1.0);
        landscape.look(0, &eye);
        landscape.end_frame();
    };
    while !landscape.is_complete() {
        frame(&mut landscape);
        landscape.wait();
    }
    bencher.bench_local(|| frame(&mut landscape));
}
