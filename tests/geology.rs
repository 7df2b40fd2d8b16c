//! The ground has its famous features where the gazetteer and the atlases put them.

use glam::{DVec2, DVec3, Vec3};
use landfall::catalogue::{Catalogue, places, search};
use terrain::{APRON, CELLS, LatLon, Season, Species, Styling, TEXELS, TileId, World};

fn world(name: &str) -> &'static World {
    let catalogue = Catalogue::built_in();
    catalogue.world(search::body(catalogue, name).unwrap()).unwrap()
}

/// A named feature's direction, and its radius as an angle.
fn feature(body: &str, name: &str) -> (DVec3, f64) {
    let catalogue = Catalogue::built_in();
    let mut all = places::on(catalogue, search::body(catalogue, body).unwrap());
    let place = all.find(|place| place.name == name).unwrap();
    (place.position.direction(), place.size_m / 2.0 / world(body).figure.mean_radius_m())
}

fn at(lat_deg: f64, lon_deg: f64) -> DVec3 {
    LatLon::new(lat_deg, lon_deg).direction()
}

fn ring(centre: DVec3, radius_rad: f64) -> [DVec3; 12] {
    let (east, north) = centre.any_orthonormal_pair();
    std::array::from_fn(|step| {
        let way = DVec2::from_angle(step as f64 * std::f64::consts::TAU / 12.0) * radius_rad.sin();
        centre * radius_rad.cos() + east * way.x + north * way.y
    })
}

fn height_m(body: &str, direction: DVec3, level: u32) -> f64 {
    let id = TileId::containing(direction, level);
    world(body).tile(id).height_m(id.within(direction))
}

/// Reflectance, and whether it is water.
fn paint(body: &str, direction: DVec3, level: u32) -> (Vec3, bool) {
    paint_in(body, direction, level, Styling::default())
}

fn paint_in(body: &str, direction: DVec3, level: u32, styling: Styling) -> (Vec3, bool) {
    let id = TileId::containing(direction, level);
    texel_at(&world(body).styled_tile(id, styling).take_payload().unwrap().texels.colour, id, direction)
}

fn texel_at(texels: &[u32], id: TileId, direction: DVec3) -> (Vec3, bool) {
    let cell = (id.within(direction) * CELLS as f64).as_usizevec2() + APRON;
    let [red, green, blue, water] = texels[cell.y * TEXELS + cell.x].to_le_bytes();
    ((Vec3::new(red.into(), green.into(), blue.into()) / 255.0).powf(2.0), water > 127)
}

fn ring_colour(body: &str, centre: DVec3, radius_rad: f64) -> Vec3 {
    ring(centre, radius_rad).map(|point| paint(body, point, 1).0).iter().sum::<Vec3>() / 12.0
}

#[test]
fn bright_features_are_bright_on_the_colour_maps() {
    for (body, name, radius_deg) in [
        ("Europa", "Pwyll", 2.5f64),
        ("Ganymede", "Osiris", 1.0),
        ("Callisto", "Valhalla", 2.0),
        ("Mercury", "Kuiper", 0.5),
        ("Ceres", "Occator", 0.4),
        ("Pluto", "Sputnik Planitia", 5.0),
    ] {
        let [near, far] =
            [radius_deg, 30.0].map(|deg| ring_colour(body, feature(body, name).0, deg.to_radians()).y);
        assert!(near > 1.15 * far, "{name}: {near} against {far}");
    }
}

#[test]
fn pele_has_its_red_ring_and_iapetus_its_dark_leading_side() {
    let redness = |radius_deg: f64| {
        let colour = ring_colour("Io", feature("Io", "Pele").0, radius_deg.to_radians());
        colour.x / colour.y
    };
    assert!(redness(15.0) > 1.2 * redness(32.0));
    assert!(
        ring_colour("Iapetus", at(0.0, 90.0), 0.5).y > 5.0 * ring_colour("Iapetus", at(0.0, -90.0), 0.5).y
    );
}

#[test]
fn named_craters_are_hollows_where_no_heights_are_known() {
    for (body, name, least_m) in [
        ("Mimas", "Herschel", 4000.0),
        ("Phobos", "Stickney", 800.0),
        ("Rhea", "Inktomi", 2000.0),
        ("Tethys", "Odysseus", 3000.0),
        ("Ceres", "Occator", 2000.0),
        ("Mercury", "Hokusai", 2000.0),
    ] {
        let (centre, radius_rad) = feature(body, name);
        let mean_m = |radii: f64| {
            ring(centre, radii * radius_rad).map(|point| height_m(body, point, 3)).iter().sum::<f64>() / 12.0
        };
        let depth_m = mean_m(1.0) - mean_m(0.4);
        assert!(depth_m > least_m, "{name} is {depth_m} m deep");
    }
}

#[test]
fn small_moons_point_their_long_axes_at_their_planets() {
    // The IAU's longest and middle semi-axes.
    for (body, axes_m) in
        [("Phobos", [13e3, 11.4e3]), ("Deimos", [7.8e3, 6e3]), ("Hyperion", [180.1e3, 133e3])]
    {
        for (axis, expected_m) in DVec3::AXES.into_iter().zip(axes_m) {
            let ends_m = [axis, -axis].map(|end| world(body).figure.position_m(end, height_m(body, end, 0)));
            let found_m = ends_m[0].distance(ends_m[1]) / 2.0;
            assert!((found_m / expected_m - 1.0).abs() < 0.1, "{body}: {found_m} m for {expected_m} m");
        }
    }
}

#[test]
fn maria_and_glaciers_are_smoother_than_highlands() {
    let slope = |body: &str, centre: DVec3| {
        ring(centre, 0.05)
            .map(|point| world(body).tile(TileId::containing(point, 7)).shape.outline.slope)
            .iter()
            .sum::<f32>()
    };
    assert!(slope("Moon", at(-45.0, 15.0)) > 2.5 * slope("Moon", feature("Moon", "Mare Serenitatis").0));
    assert!(slope("Pluto", at(0.0, 100.0)) > 2.5 * slope("Pluto", feature("Pluto", "Sputnik Planitia").0));
}

#[test]
fn great_lakes_are_water_and_dark_forests_and_depressions_are_not() {
    for (name, lat_deg, lon_deg, is_water) in [
        ("Michigan", 43.5, -87.0, true),
        ("Victoria", -1.0, 33.0, true),
        ("Baikal", 53.3, 108.2, true),
        ("Geneva", 46.45, 6.55, true),
        ("Tahoe", 39.1, -120.04, true),
        ("Eyre, a salt pan", -28.6, 137.3, false),
        ("Congo", 0.0, 22.0, false),
        ("Amazon", -5.0, -66.0, false),
        ("Qattara", 29.6, 27.0, false),
        ("Death Valley", 36.25, -116.82, false),
    ] {
        assert_eq!(paint("Earth", at(lat_deg, lon_deg), 12).1, is_water, "{name}");
    }
}

#[test]
fn titans_seas_are_liquid_and_huygens_came_down_on_land() {
    for name in ["Kraken Mare", "Ligeia Mare", "Punga Mare", "Ontario Lacus", "Huygens", "Xanadu"] {
        assert_eq!(paint("Titan", feature("Titan", name).0, 6).1, name.contains(' '), "{name}");
    }
}

#[test]
fn venus_has_its_highlands_over_its_plains() {
    let [maxwell_m, ovda_m, atalanta_m] = ["Maxwell Montes", "Ovda Regio", "Atalanta Planitia"]
        .map(|name| height_m("Venus", feature("Venus", name).0, 5));
    assert!(maxwell_m > 9000.0 && ovda_m > 2500.0 && atalanta_m < 0.0, "{maxwell_m}, {ovda_m}, {atalanta_m}");
    assert!(world("Venus").measurement(DVec3::X).is_none());
}

#[test]
fn seas_with_no_outlet_stand_at_their_own_levels() {
    for (lat_deg, lon_deg, level_m) in
        [(31.5, 35.48, -430.0), (42.0, 50.5, -28.0), (43.0, 39.0, 0.0), (32.0, 34.3, 0.0)]
    {
        assert!(paint("Earth", at(lat_deg, lon_deg), 12).1);
        assert!((height_m("Earth", at(lat_deg, lon_deg), 12) - level_m).abs() < 0.1);
    }
}

/// The middle of a month on Earth.
fn month(number: u8) -> Styling {
    Styling {
        season: Season::new((30.0 * f64::from(number) - 95.0).to_radians(), 0.398),
        ..Styling::default()
    }
}

#[test]
fn snow_and_sea_ice_come_and_go_where_the_atlases_have_them() {
    let is_white = |place: DVec3, number: u8| {
        ring(place, 0.01).iter().filter(|&&near| paint_in("Earth", near, 4, month(number)).0.z > 0.15).count()
            > 6
    };
    for (name, place, in_february, in_september) in [
        ("Saskatchewan", at(51.0, -105.0), true, false),
        ("the Volga", at(53.0, 50.0), true, false),
        ("England", at(52.0, -1.0), false, false),
        ("the Taklamakan", at(39.0, 83.0), false, false),
        ("Hudson Bay", at(60.0, -86.0), true, false),
        ("the Norwegian Sea", at(67.0, 3.0), false, false),
        ("the North Pole", at(88.0, 0.0), true, true),
        ("the Southern Ocean", at(-64.0, 0.0), false, true),
    ] {
        assert_eq!([2, 9].map(|number| is_white(place, number)), [in_february, in_september], "{name}");
    }
    assert!(!is_white(at(41.9, -87.9), 3), "Chicago in March");
}

#[test]
fn trees_suit_their_climate_and_the_time_of_year() {
    let count = |place: DVec3, number: u8, kinds: &[Species]| {
        let tiles = ring(place, 0.002)
            .map(|near| world("Earth").styled_tile(TileId::containing(near, 14), month(number)));
        let plants = tiles.iter().flat_map(|tile| &tile.beds).flat_map(|bed| &bed.plants);
        plants.filter(|plant| kinds.contains(&plant.species)).count()
    };
    let (conifers, broadleaves) = ([Species::Spruce, Species::Pine], [Species::Oak, Species::Beech]);
    let (amazon, siberia, virginia) = (at(-5.0, -66.0), at(59.0, 95.0), at(38.0, -81.5));
    assert!(count(amazon, 1, &broadleaves) > 20_000 && count(amazon, 1, &conifers) == 0);
    assert!(count(siberia, 7, &conifers) > 3 * count(siberia, 7, &broadleaves));
    assert!(count(virginia, 7, &[Species::Bare]) == 0 && count(virginia, 1, &[Species::Bare]) > 10_000);
    assert_eq!(count(at(24.0, 13.0), 7, &Species::ALL[..5]) + count(at(0.0, -30.0), 7, &Species::ALL), 0);
}

#[test]
fn the_largest_cities_stand_on_dry_and_gentle_ground() {
    for city in places::on(Catalogue::built_in(), places::home(Catalogue::built_in())).take(40) {
        let middle = city.position.direction();
        assert!(!paint("Earth", middle, 15).1, "{}", city.name);
        let rises_m =
            ring(middle, 3e-5).map(|near| height_m("Earth", near, 13) - height_m("Earth", middle, 13));
        assert!(rises_m.iter().all(|&rise_m| rise_m < 20.0), "{}: {rises_m:?}", city.name);
    }
}

#[test]
fn exaggeration_multiplies_mountains_and_leaves_the_sea_level_and_pebbles_as_they_are() {
    let tile = |place: DVec3, level: u32, relief: f32| {
        let id = TileId::containing(place, level);
        let tile = world("Earth").styled_tile(id, Styling { relief, ..Styling::default() });
        (tile.height_m(id.within(place)), tile.shape.outline.errors_m[4])
    };
    let [truth, drawn] = [1.0, 5.0].map(|relief| tile(at(32.0, 88.0), 23, relief));
    assert!(
        (drawn.0 / truth.0 - 5.0).abs() < 0.1 && (drawn.1 / truth.1 - 1.0).abs() < 0.05,
        "{truth:?} {drawn:?}"
    );
    assert!(tile(at(43.7, 7.45), 14, 20.0).0.abs() < 0.5);
}

/// Reflectance, whether it is water, and height, at even steps along a line. Each tile is made once.
fn transect(from: DVec3, to: DVec3, level: u32) -> Vec<(Vec3, bool, f64)> {
    let points: Vec<_> = (0..400).map(|step| from.lerp(to, f64::from(step) / 399.0).normalize()).collect();
    let tile_of = |point: &DVec3| TileId::containing(*point, level);
    let runs = points.chunk_by(|a, b| tile_of(a) == tile_of(b));
    runs.flat_map(|run| {
        let (id, tile) = (tile_of(&run[0]), world("Earth").tile(tile_of(&run[0])));
        let texels = tile.take_payload().unwrap().texels.colour;
        run.iter().map(move |&point| {
            let (colour, is_water) = texel_at(&texels, id, point);
            (colour, is_water, tile.height_m(id.within(point)))
        })
    })
    .collect()
}

#[test]
fn great_rivers_cross_their_valleys_and_the_desert_has_none() {
    let water_km = |from: DVec3, to: DVec3| {
        let wet = transect(from, to, 10).iter().filter(|point| point.1).count();
        6371.0 * from.angle_between(to) * wet as f64 / 400.0
    };
    for (name, from, to, widths_km) in [
        ("the Amazon at Óbidos", at(-1.85, -55.5), at(-2.05, -55.5), 1.0..8.0),
        ("the Mississippi at Memphis", at(35.1, -90.3), at(35.1, -90.0), 0.4..3.0),
        ("the Nile at Luxor", at(25.7, 32.5), at(25.7, 32.8), 0.2..2.0),
        ("the Great Sand Sea", at(27.0, 25.5), at(27.0, 26.0), 0.0..0.01),
    ] {
        assert!(widths_km.contains(&water_km(from, to)), "{name}: {} km", water_km(from, to));
    }
}

#[test]
fn the_grand_canyon_is_about_a_mile_deep_between_level_rims() {
    let heights_m: Vec<_> =
        transect(at(35.95, -112.12), at(36.3, -112.12), 10).iter().map(|point| point.2).collect();
    let floor_m = heights_m.iter().copied().fold(f64::MAX, f64::min);
    // The river is at 730 m at Phantom Ranch, the South Rim at 2,100 m and the North Rim at 2,500 m.
    assert!((600.0..950.0).contains(&floor_m), "{floor_m}");
    let rims_m = [heights_m[0], heights_m[399]];
    assert!((1950.0..2300.0).contains(&rims_m[0]) && (2100.0..2800.0).contains(&rims_m[1]), "{rims_m:?}");
}

#[test]
fn invented_mountains_have_ridges_and_not_spires() {
    let earth = world("Earth");
    let mut spires = 0;
    for place in [at(69.56, 19.08), at(61.28, 7.0), at(-44.8, 167.92), at(-13.2, -72.48)] {
        let first = TileId::containing(place, 11);
        for (x, y) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let id = TileId::new(first.face(), 11, first.x() ^ x, first.y() ^ y);
            let shape = earth.shape(id, Styling::default());
            let points = (0..60 * 60).map(|i| (DVec2::new((i % 60).into(), (i / 60).into()) + 2.5) / 64.0);
            let is_spire = |&point: &DVec2| {
                let round = ring(id.direction(point), 100.0 / earth.radius_m());
                let round_m: f64 = round.iter().map(|&beside| shape.finest_height_m(id.within(beside))).sum();
                shape.finest_height_m(point) - round_m / 12.0 > 70.0
            };
            spires += points.filter(is_spire).count();
        }
    }
    assert!(spires < 200, "{spires} points in 57,600 stand 70 m over the ground 100 m round them");
}

#[test]
fn dry_land_has_sharp_detail_far_finer_than_the_colour_map() {
    for (name, lat_deg, lon_deg) in [("Hoggar", 23.5, 7.0), ("Gobi", 44.0, 106.0), ("Outback", -29.5, 135.0)]
    {
        let line = transect(at(lat_deg, lon_deg), at(lat_deg + 0.6, lon_deg), 9);
        // Points 500 m apart, which a smooth map of 7 km pixels would tell apart by about 1%.
        let steps = line.windows(4).map(|four| (four[3].0.x / four[0].0.x).ln().powi(2));
        let contrast = (steps.sum::<f32>() / 397.0).sqrt();
        assert!((0.08..0.5).contains(&contrast), "{name}: {contrast}");
    }
}

/// The green reflectance of each texel of a tile, row by row, apron included.
fn greens(body: &str, id: TileId) -> Vec<f32> {
    let texels = world(body).tile(id).take_payload().unwrap().texels.colour;
    texels.iter().map(|texel| (f32::from(texel.to_le_bytes()[1]) / 255.0).powi(2)).collect()
}

#[test]
fn ground_varies_in_brightness_down_to_the_texel_and_ice_is_not_clipped() {
    for (body, level) in [("Moon", 8), ("Moon", 14), ("Mars", 9), ("Mars", 15), ("Mercury", 12), ("Rhea", 12)]
    {
        let tiles = ring(at(-9.0, 40.0), 0.05).map(|near| greens(body, TileId::containing(near, level)));
        let own: Vec<f32> = tiles[..4].iter().flat_map(|tile| &tile[..TEXELS * TEXELS]).copied().collect();
        let contrast = |apart: usize| {
            let steps = own.iter().zip(&own[apart..]).map(|(a, b)| (a / b).ln().abs());
            steps.sum::<f32>() / own.len() as f32
        };
        let (fine, broad) = (contrast(1), contrast(30));
        assert!(fine > 0.02 && (0.05..0.5).contains(&broad), "{body} at level {level}: {fine}, {broad}");
        assert!(own.iter().filter(|&&green| green == 1.0).count() < own.len() / 20, "{body} is clipped");
    }
}

#[test]
fn a_tile_holds_its_parents_picture_speck_for_speck() {
    let parent = TileId::containing(at(20.0, 30.0), 13);
    let (theirs, own) = (greens("Moon", parent), greens("Moon", parent.child(3)));
    let steps = (0..64 * 64).map(|index| {
        let (x, y) = (index % 64, index / 64);
        let blended = own[TEXELS * TEXELS + (y + APRON / 2) * TEXELS / 2 + x + APRON / 2];
        (blended / theirs[(y + 64 + APRON) * TEXELS + x + 64 + APRON]).ln().abs()
    });
    let step = steps.sum::<f32>() / 4096.0;
    assert!(step < 0.015, "{step}");
}

#[test]
fn moons_have_the_markings_that_spacecraft_saw() {
    let colour = |body: &str, centre: DVec3, radius_deg: f64| {
        ring(centre, radius_deg.to_radians()).map(|point| paint(body, point, 2).0).iter().sum::<Vec3>() / 12.0
    };
    let redness = |colour: Vec3| colour.x / colour.z;
    let (cap, north) = (colour("Triton", -DVec3::Z, 45.0), colour("Triton", DVec3::Z, 60.0));
    assert!(cap.y > north.y && redness(cap) > 1.1 * redness(north), "{cap} {north}");
    let (mordor, plains) = (colour("Charon", DVec3::Z, 8.0), colour("Charon", DVec3::Z, 90.0));
    assert!(mordor.y < 0.6 * plains.y && redness(mordor) > 1.3 * redness(plains), "{mordor} {plains}");
    for name in ["Alexandria Sulcus", "Cairo Sulcus", "Baghdad Sulcus", "Damascus Sulcus"] {
        let [stripe, beside] =
            [0.1, 12.0].map(|deg| redness(colour("Enceladus", feature("Enceladus", name).0, deg)));
        assert!(stripe < 0.9 * beside, "{name}: {stripe} against {beside}");
    }
}

#[test]
fn white_sands_is_white_and_no_meadow() {
    let colour = paint("Earth", at(32.87, -106.33), 9).0;
    assert!(colour.x > 0.3 && colour.y < 1.02 * colour.x, "{colour}");
}
