//! Stars, the Milky Way and the deep sky.

use glam::{DQuat, Vec2};
use landfall::{
    catalogue::search,
    sim::{Command, LIGHT_YEAR_M, Target},
};

use super::*;

/// Far from anything bright, and near enough to the Sun to have its sky.
const OUT: &str = "--position galactic:0,0,1000au --time 2027-01-01";

fn magnitude(lux: f32) -> f32 {
    -2.5 * (lux / photometry::starlight_lux(0.0)).log10()
}

/// The median round the middle of the picture, in magnitudes a square arcsecond.
fn surface_brightness(studio: &mut Studio, options: &str) -> f32 {
    let nits = studio.nits(&format!("{options} --fov 30 --hide deep-sky")).1;
    let mut middle: Vec<_> =
        (0..81).map(|index| photometry::luminance(at(&nits, 116 + index % 9, 76 + index / 9))).collect();
    middle.sort_by(f32::total_cmp);
    magnitude(middle[40] * (astro::ARCSECOND_RAD as f32).powi(2))
}

#[test]
fn the_band_has_its_clouds_and_rifts_where_the_stars_say() {
    let mut studio = Studio::new(Tier::Low);
    let mut near = |name: &str| surface_brightness(&mut studio, &format!("{OUT} --look {name}"));
    // γ Sagittarii is in the brightest cloud, and 31 Comae at the Galaxy's pole.
    let (cloud, pole) = (near("HIP88635"), near("HIP62763"));
    assert!((19.7..20.9).contains(&cloud) && (23.5..24.8).contains(&pole), "{cloud} and {pole}");
    // The Coalsack against the Carina cloud, and η Serpentis in the Great Rift against the Scutum cloud.
    assert!(near("C99") > near("NGC3532") + 0.4);
    assert!(near("HIP89962") > near("M11") + 1.0);
}

#[test]
fn twilight_leaves_the_band_undrawn_and_the_air_dims_it_low_down() {
    let mut studio = Studio::new(Tier::Low);
    let mut diffuse = |time| {
        let options = format!("--site -24.63,-70.40 --height 3km --time {time} --look 110,30 --fov 70");
        studio.set(&options, Framing::whole(SIZE)).1.heavens.diffuse
    };
    assert!(diffuse("2027-07-03T22:25Z").is_none());
    let cells = diffuse("2027-07-04T00:15Z").unwrap().cells;
    let (low, high) = (cells[0].tints[3], cells[cells.len() - 1].tints[3]);
    assert!(high.y > 0.85 && low.y < 0.6 && low.z < low.x, "{low} and {high}");
}

#[test]
fn the_band_reaches_down_to_the_horizon_of_a_lowland() {
    let view = "--site charon:-26.35,71.10 --height 3997m --time 2037-09-10 --solar-time 15:49 --look 196,-19 --fov 50";
    let nits = Studio::new(Tier::Low).nits(view).1;
    assert!((0..SIZE.y / 3).all(|y| at(&nits, SIZE.x / 2, y).y > 0.0));
}

#[test]
fn a_star_keeps_its_magnitude_wherever_it_falls_in_a_pixel() {
    let mut studio = Studio::new(Tier::Low);
    let options = format!("{OUT} --look Arcturus --fov 0.5 --hide milky-way,deep-sky --exposure -12");
    let (mut sim, _) = studio.set(&options, Framing::whole(SIZE));
    let seen = [(); 6].map(|()| {
        sim.apply(Command::Turn(glam::DVec2::new(0.17, 0.11) / f64::from(SIZE.y)));
        let scene = studio.stage.scene(&sim, Framing::whole(SIZE));
        magnitude(illuminance_lux(&sim, &studio.offscreen.luminance_nit(&scene, studio.tier).unwrap()))
    });
    assert!(seen.iter().all(|own| (own + 0.05).abs() < 0.03 && (own - seen[0]).abs() < 0.01), "{seen:?}");
}

#[test]
fn brightness_is_that_from_where_the_camera_is() {
    let mut studio = Studio::new(Tier::Low);
    let mut seen = |options: &str| {
        let (sim, nits) = studio
            .nits(&format!("{options} --time 2027-01-01 --fov 0.5 --hide milky-way,deep-sky --exposure -12"));
        magnitude(illuminance_lux(&sim, &nits))
    };
    // The Sun's absolute magnitude is 4.83, and α Centauri is 1.34 parsecs away.
    assert!((seen("--go HIP71683 --distance 100au --look sun") - 0.46).abs() < 0.06);
    // Barnard's Star, at 9.5 from here, is 13.2 at ten parsecs. It is not picked out, so it comes from the list.
    let toward = terrain::LatLon::new(14.0796, 31.0087).direction();
    let [x, y, z] = (toward * 6.06).to_array();
    let (_, scene) =
        studio.set(&format!("--position galactic:{x},{y},{z}ly --time 2000-01-01"), Framing::whole(SIZE));
    let is_barnards =
        |point: &&landfall::scene::Point| point.direction[2] < -0.995 && point.flux[0] > 1.5 * point.flux[2];
    let flux = scene.points.iter().filter(is_barnards).map(|point| point.flux[1]).fold(0.0, f32::max);
    let own = magnitude(flux * scene.lens.pixel_rad.powi(2) as f32 / scene.exposure.per_nit);
    assert!((0.0..1.2).contains(&own), "{own}");
}

#[test]
fn the_stars_in_photographs_lie_under_those_of_the_catalogue() {
    let mut studio = Studio::new(Tier::Low);
    for view in ["M45 --fov 1.6", "IC434 --fov 2", "IC4604 --fov 6", "NGC2264 --fov 1.2"] {
        let mut scene = studio.set(&format!("{OUT} --look {view} --hide milky-way"), Framing::whole(SIZE)).1;
        let mut stars = std::mem::take(&mut scene.points);
        stars.retain(|star| {
            star.direction[0].abs().max(star.direction[1].abs()) < 55.0 * scene.lens.pixel_rad as f32
        });
        stars.sort_by(|a, b| b.flux[1].total_cmp(&a.flux[1]));
        let nits = studio.offscreen.luminance_nit(&scene, studio.tier).unwrap();
        for star in &stars[..2] {
            let centre = SIZE.as_vec2() / 2.0
                + Vec2::new(star.direction[0], -star.direction[1]) / scene.lens.pixel_rad as f32;
            let light =
                |by: Vec2| photometry::luminance(at(&nits, (centre + by).x as u32, (centre + by).y as u32));
            let around =
                (0..8).map(|step| light(Vec2::from_angle(step as f32 * 0.785) * 7.0)).sum::<f32>() / 8.0;
            assert!(light(Vec2::ZERO) > 1.5 * around, "{view}: {} amid {around}", light(Vec2::ZERO));
        }
    }
}

#[test]
fn a_procedural_galaxy_has_its_catalogued_angle_and_brightness() {
    let mut studio = Studio::new(Tier::Low);
    // Position angles and visual magnitudes from the Third Reference Catalogue. Earth's north is up.
    for (name, angle_deg, expected) in
        [("NGC4565", 136.0, 9.6), ("NGC2841", 147.0, 9.2), ("NGC3115", 43.0, 8.9)]
    {
        let options =
            format!("--position earth:0,0,1000au --time 2000-01-01 --look {name} --fov 0.4 --hide milky-way");
        let (sim, mut scene) = studio.set(&options, Framing::whole(SIZE));
        scene.points.clear();
        let nits = studio.offscreen.luminance_nit(&scene, studio.tier).unwrap();
        let doubled = nits.enumerate_pixels().map(|(x, y, nit)| {
            let north_east = (SIZE.as_vec2() / 2.0 - 0.5 - UVec2::new(x, y).as_vec2()).normalize();
            let north_east = Vec2::new(north_east.y, north_east.x);
            north_east.rotate(north_east) * nit[1]
        });
        let seen_deg = (doubled.sum::<Vec2>().to_angle().to_degrees() / 2.0).rem_euclid(180.0);
        let seen = magnitude(illuminance_lux(&sim, &nits));
        assert!(
            (seen_deg - angle_deg).abs() < 7.0 && (seen - expected).abs() < 0.6,
            "{name}: {seen_deg}°, {seen}"
        );
    }
}

#[test]
fn the_view_beside_a_far_star_holds_still_while_time_runs() {
    let studio = Studio::new(Tier::Low);
    let mut sim = simulation("--go Deneb --distance 1.001R --time 9000-01-01 --rate 1000", &studio.stage);
    let offset_m =
        |sim: &Simulation| sim.viewpoint().sky(sim.catalogue()).sight(sim.viewpoint().anchor).offset_m;
    let first_m = offset_m(&sim);
    for _ in 0..20 {
        sim.step(0.016, &studio.stage);
        assert!(offset_m(&sim).distance(first_m) < 1e-3);
    }
}

/// Ground is left out, since the tests of landings watch it.
#[test]
fn a_flight_from_mars_to_outside_the_galaxy_and_back_has_no_jump() {
    const FRAME_S: f64 = 1.0 / 60.0;
    let (mut studio, framing) = (Studio::new(Tier::Low), Framing::whole(UVec2::new(64, 40)));
    let mut sim =
        simulation("--site mars:-4.59,137.44 --time 2027-03-01 --solar-time 10:00 --rate 1", &studio.stage);
    let [mars, galaxy] = ["Mars", "Milky Way"].map(|name| search::body(sim.catalogue(), name).unwrap());
    let read = |sim: &Simulation| {
        let from_mars = sim.viewpoint().anchored_to(sim.catalogue(), mars);
        let height_m = from_mars.station(sim.catalogue()).height_m + 1e4;
        (height_m.ln(), DQuat::from_mat3(&sim.viewpoint().sky(sim.catalogue()).icrf_from_view))
    };
    for command in [Command::Go(Target::Body(galaxy)), Command::Land(Target::Body(mars))] {
        sim.apply(command);
        let (mut before, mut climb, mut turn, mut shown) = (read(&sim), 0.0, 0.0, None);
        let mut furthest = before.0;
        while sim.flight().is_some() {
            sim.step(FRAME_S, &studio.stage);
            let now = read(&sim);
            let (climbed, turned) = (now.0 - before.0, 2.0 * (now.1.inverse() * before.1).xyz().length());
            let place = format!("{:.1e} m", now.0.exp());
            // Neither a jump, nor the sudden change of pace that jitter is.
            assert!(climbed.abs() < 1.2 && (climbed - climb).abs() < 0.25, "{place}: {climb} then {climbed}");
            assert!(turned < 0.08 && (turned - turn).abs() < 0.02, "{place}: {turn} then {turned}");
            (before, climb, turn, furthest) = (now, climbed, turned, furthest.max(now.0));
            if now.0.exp() > 10.0 * LIGHT_YEAR_M {
                studio.stage.settle(&mut sim, framing, studio.tier.detail());
                let picture =
                    studio.offscreen.picture(&studio.stage.scene(&sim, framing), studio.tier).unwrap();
                let mean = picture.iter().map(|&level| f32::from(level)).sum::<f32>() / picture.len() as f32;
                let last = shown.replace(mean).unwrap_or(mean);
                assert!(mean > 1.0 && (mean - last).abs() < 6.0, "{place}: {last} then {mean}");
            }
        }
        assert!(furthest.exp() > 9e4 * LIGHT_YEAR_M);
    }
    assert!(sim.is_walking() && sim.viewpoint().anchor == mars);
}
