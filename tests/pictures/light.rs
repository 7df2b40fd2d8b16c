//! Skies, fluxes, shadows and seams.

use std::{path::Path, process::Command};

use astro::Body;
use image::GenericImageView;
use landfall::{optics::AirTables, scene::Shape};

use super::*;

#[test]
fn the_drawn_sky_is_the_one_that_the_cpu_marches() {
    let (catalogue, mut studio) = (Catalogue::built_in(), Studio::new(Tier::High));
    for (body, site) in [(Body::Earth, "0,-30"), (Body::Mars, "mars:0,180")] {
        let record = &catalogue[catalogue.id_of(body)];
        let tables = AirTables::bake(record.air.as_ref().unwrap(), record.figure.equatorial_m);
        for (time, look) in [("12:00", "0,40"), ("17:20", "250,12"), ("17:20", "90,8")] {
            let (sim, nits) = studio.nits(&format!(
                "--site {site} --height 200m --time 2027-03-20 --solar-time {time} --look {look} --fov 10 --hide clouds"
            ));
            let viewpoint = sim.viewpoint();
            let sight = viewpoint.sky(catalogue).sight(viewpoint.anchor);
            let to_sun = viewpoint.direction_to(catalogue, catalogue.sun()).as_vec3a();
            let (ray, _) =
                tables.ray((viewpoint.position_m / 1000.0).as_vec3a(), viewpoint.forward().as_vec3a());
            let marched = tables.radiance(&tables.march(ray, to_sun, 200), ray.direction.dot(to_sun));
            let expected = Vec3::from(marched) * photometry::sunlight_lux(sight.to_sun_m.length()) as f32;
            let drawn = at(&nits, SIZE.x / 2, SIZE.y / 2);
            assert!(
                (drawn / expected - 1.0).abs().max_element() < 0.03,
                "{site} {time} {look}: {drawn} for {expected}"
            );
        }
    }
}

#[test]
fn earths_day_is_blue_and_its_dusk_red_and_mars_has_them_the_other_way_round() {
    let mut studio = Studio::new(Tier::Low);
    let mut blueness = |site: &str, time: &str, look: &str| {
        let nits = studio
            .nits(&format!(
                "--site {site} --height 1km --time 2027-03-20 --solar-time {time} --look {look} --fov 20"
            ))
            .1;
        let colour = at(&nits, SIZE.x / 2 + 20, SIZE.y / 2 - 8);
        colour.z / colour.x
    };
    assert!(blueness("0,-30", "10:00", "0,30") > 2.0);
    assert!(blueness("0,-30", "17:56", "sun") < 0.4);
    assert!(blueness("mars:0,180", "10:00", "0,30") < 0.6);
    assert!(blueness("mars:0,180", "17:48", "sun") > 1.3);
}

#[test]
fn a_planet_keeps_its_flux_as_it_turns_from_a_shape_into_a_point() {
    let mut studio = Studio::new(Tier::High);
    // Venus, because a point has the mean colour of the map and its map is even.
    let intensities = [20.0f32, 60.0, 90.0, 120.0, 200.0, 1000.0].map(|radii| {
        let (sim, nits) =
            studio.nits(&format!("--go venus --time 2027-01-01 --distance {radii}R --hide stars"));
        illuminance_lux(&sim, &nits) * radii * radii
    });
    assert!(
        intensities.iter().all(|intensity| (intensity / intensities[5] - 1.0).abs() < 0.12),
        "{intensities:?}"
    );
}

#[test]
fn the_full_moon_and_sirius_have_their_almanac_magnitudes() {
    let mut studio = Studio::new(Tier::High);
    let mut magnitude = |options: &str| {
        let (sim, nits) = studio.nits(&format!("{options} --hide atmosphere"));
        -2.5 * (illuminance_lux(&sim, &nits) / photometry::starlight_lux(0.0)).log10()
    };
    let moon = magnitude("--site 0,-160 --time 2027-03-22T10:44Z --look moon --fov 1");
    assert!((moon + 12.7).abs() < 0.3, "{moon}");
    // It crosses Chicago's meridian then, 31.4° up.
    let sirius = magnitude("--site 41.88,-87.63 --time 2027-01-15T04:59Z --look 180,31.4 --fov 0.6");
    assert!((sirius + 1.46).abs() < 0.1, "{sirius}");
}

#[test]
fn an_airless_night_side_is_black_and_a_sunlit_planet_hides_the_stars() {
    let mut studio = Studio::new(Tier::Low);
    let picture = studio.picture("--go mercury --time 2027-01-01 --phase 90", Framing::whole(SIZE));
    let is_lit = |(x, y): (u32, u32)| picture.get_pixel(x, y).0[1] > 8;
    let [left, right] = [SIZE.x / 2 - 25, SIZE.x / 2 + 25].map(|x| is_lit((x, SIZE.y / 2)));
    assert_ne!(left, right);
    assert!(!(0..20).flat_map(|x| (0..SIZE.y).map(move |y| (x, y))).any(is_lit));
}

#[test]
fn a_hill_that_is_sunlit_in_the_night_keeps_its_shades() {
    let view = "--site hyperion:41.88,-119.75 --time 1971-10-21 --solar-time 17:52 --look 335,-3";
    let picture = Studio::new(Tier::Low).picture(view, Framing::whole(SIZE));
    let share = |levels: std::ops::RangeInclusive<u8>| {
        picture.pixels().filter(|pixel| levels.contains(&pixel[1])).count() as f32 / (SIZE.x * SIZE.y) as f32
    };
    let (black, shaded, white) = (share(0..=12), share(60..=230), share(245..=255));
    assert!(black > 0.8 && shaded > 0.02 && white < 0.1 * shaded, "{black} {shaded} {white}");
}

#[test]
fn brightness_changes_smoothly_from_the_dead_sea_up_through_the_top_of_the_air() {
    let mut studio = Studio::new(Tier::Low);
    for time in ["12:00", "00:00"] {
        let mut horizon_nit = |height_km: f64| {
            let dip_deg = (6378.0 / (6378.0 + height_km)).acos().to_degrees();
            let options = format!(
                "--site 31.5,35.48 --height {height_km}km --time 2027-03-08 --solar-time {time} --look 0,-{dip_deg}"
            );
            let (sim, nits) = studio.nits(&format!("{options} --hide stars"));
            illuminance_lux(&sim, &nits)
        };
        for (below_km, above_km) in [(0.35, 0.45), (99.9, 100.9)] {
            let ratio = horizon_nit(above_km) / horizon_nit(below_km);
            assert!((ratio - 1.0).abs() < 0.06, "{ratio} at {below_km} km and {time}");
        }
    }
}

#[test]
fn from_two_thousand_parsecs_the_catalogued_stars_gather_round_the_sun() {
    let mut studio = Studio::new(Tier::Low);
    let options = "--position galactic:0,0,6500ly --time 2027-01-01 --exposure 16 --hide milky-way,deep-sky";
    let points = studio.set(options, Framing::whole(SIZE)).1.points;
    let middle = points.iter().map(|point| Vec3::from(point.direction)).sum::<Vec3>() / points.len() as f32;
    assert!(
        points.len() > 100 && middle.angle_between(Vec3::NEG_Z) < 0.08,
        "{} toward {middle}",
        points.len()
    );
}

#[test]
fn a_piece_of_a_picture_matches_the_whole() {
    let options = "--site moon:20.19,30.77 --height 3km --time 1972-12-13T01:00Z --look 200,-5";
    let mut studio = Studio::new(Tier::Low);
    let whole = studio.picture(options, Framing::whole(SIZE));
    let piece = studio
        .picture(options, Framing { whole: SIZE, corner: UVec2::new(140, 60), size: UVec2::new(100, 100) });
    let same_part = whole.view(140, 60, 100, 100).to_image();
    let difference: u32 = same_part.iter().zip(piece.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    assert!(difference < piece.len() as u32, "{difference} levels over {} values", piece.len());
}

#[test]
fn slivers_at_the_horizon_do_not_sparkle() {
    let mut studio = Studio::new(Tier::Medium);
    for site in ["35.4,138.7 --height 3km", "mars:-20.84,32.75 --height 20km", "mars:-2.91,41.03"] {
        for azimuth in [0, 120, 240] {
            let nits = studio
                .nits(&format!("--site {site} --time 2027-05-01 --solar-time 12:00 --look {azimuth},-15"))
                .1;
            let green: Vec<f32> = nits.pixels().map(|pixel| pixel.0[1]).collect();
            let mean = green.iter().sum::<f32>() / green.len() as f32;
            assert!(green.iter().all(|&nit| nit < 8.0 * mean), "{site}, facing {azimuth}");
        }
    }
}

#[test]
fn a_telescope_on_the_horizon_needs_no_more_than_a_few_thousand_tiles() {
    let detail = Tier::Low.detail();
    for view in ["0,-30 --look 90,-0.0418", "moon:10,10 --look 90,-1", "mars:0,180 --look 90,30"] {
        for fov_deg in [0.1, 0.0003] {
            let mut stage = Stage::new(Catalogue::built_in());
            let mut sim = simulation(
                &format!("--site {view} --fov {fov_deg} --time 2027-03-20 --solar-time 16:00"),
                &stage,
            );
            stage.settle(&mut sim, Framing::whole(UVec2::new(1280, 720)), detail);
            assert!(
                stage.is_settled() && stage.tile_count() < 2000,
                "{view} at {fov_deg}°: {}",
                stage.tile_count()
            );
        }
    }
}

#[test]
fn hills_cast_shadows_under_a_low_sun_and_not_under_a_high_one() {
    let mut studio = Studio::new(Tier::High);
    let [low, high] = ["06:25", "12:00"].map(|time| {
        let options =
            format!("--site moon:-5,30 --height 2km --time 2027-03-20 --solar-time {time} --look 0,-40");
        let mut scene = studio.set(&options, Framing::whole(SIZE)).1;
        let mut light = |scene: &FrameScene| {
            studio.offscreen.luminance_nit(scene, Tier::High).unwrap().iter().sum::<f32>()
        };
        let shadowed = light(&scene);
        let Some((_, Shape::Body(moon))) = scene.shapes.last_mut() else { panic!("no Moon") };
        moon.shadows = None;
        shadowed / light(&scene)
    });
    assert!(low < 0.92 && (high - 1.0).abs() < 0.02, "{low} and {high}");
}

#[test]
fn a_crater_wall_that_faces_the_sun_does_not_shade_itself() {
    let view = "--site triton:-1.70,175.34 --height 66m --time 2068-02-05 --solar-time 14:41 --look 267,-9";
    let picture = Studio::new(Tier::Low).picture(view, Framing::whole(UVec2::new(640, 360)));
    let darkest = picture.view(250, 215, 80, 60).pixels().map(|(.., pixel)| pixel[1]).min();
    assert!(darkest > Some(80), "{darkest:?}");
}

#[test]
fn shadow_maps_move_by_whole_texels_as_the_camera_does() {
    let mut studio = Studio::new(Tier::Low);
    let [before, after] = ["10,10 --look 0,-10", "10.00001,10.00002 --look 25,-5"].map(|view| {
        let scene = studio.set(&format!("--site moon:{view} --time 2027-03-17"), Framing::whole(SIZE)).1;
        let moon = scene.bodies().last().unwrap();
        let shadows = moon.shadows.as_ref().unwrap();
        (moon.eye_m, shadows.sun_from_body, shadows.cascades[0])
    });
    let moved_m = after.1 * (after.0 - before.0).as_vec3() + after.2.centre_m - before.2.centre_m;
    let texels = moved_m / (2.0 * after.2.radius_m) * Tier::Low.detail().shadows.texels as f32;
    assert!(texels.length() > 10.0 && (texels - texels.round()).length() < 0.01, "{texels}");
}

fn render(options: &str, output: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_landfall"));
    command
        .arg("render")
        .args(options.split(' '))
        .arg("-o")
        .arg(output)
        .env("LANDFALL_HOME", output.with_extension("home"));
    command
}

#[test]
fn the_same_input_gives_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["1", "3"].map(|workers| {
        let output = folder.path().join(format!("{workers}.png"));
        let options = "--site mars:-4.59,137.44 --time 2015-04-15 --solar-time 15:00 --size 200x120";
        assert!(render(options, &output).env("RAYON_NUM_THREADS", workers).status().unwrap().success());
        std::fs::read(output).unwrap()
    });
    assert!(files[0] == files[1]);
}

#[test]
fn a_failed_render_names_its_cause_and_leaves_the_old_picture() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("old.png");
    std::fs::write(&output, "old").unwrap();
    for (options, backend, cause) in [
        ("--go satrun", "vulkan", "Saturn"),
        ("--size 40000x10", "vulkan", "32768"),
        ("--go mars", "noop", "nstall"),
    ] {
        let result = render(options, &output).env("WGPU_BACKEND", backend).output().unwrap();
        let message = String::from_utf8(result.stderr).unwrap();
        assert!(!result.status.success() && message.contains(cause), "{message}");
    }
    assert_eq!(std::fs::read(output).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn earth_is_blue_and_white_in_the_moons_daytime_sky() {
    let options = "--site moon:0.67,23.47 --time 1969-07-20T20:18Z --look earth";
    let picture = Studio::new(Tier::Low).picture(options, Framing::whole(UVec2::splat(400)));
    let lit: Vec<_> = picture.pixels().filter(|pixel| pixel[2] > 90).collect();
    // Two thirds of a disc 1.9° wide is 105 pixels.
    assert!((60..170).contains(&lit.len()), "{}", lit.len());
    assert!(lit.iter().filter(|pixel| pixel[0] < 200).count() > lit.len() / 3);
}
