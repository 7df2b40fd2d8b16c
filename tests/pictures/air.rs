//! Eclipses, thick airs and the night sky.

use landfall::optics::photometry::{luminance, starlight_lux};

use super::*;

fn centre(nits: &Rgb32FImage) -> Vec3 {
    at(nits, SIZE.x / 2, SIZE.y / 2)
}

fn mean(nits: &Rgb32FImage) -> Vec3 {
    nits.pixels().map(|pixel| Vec3::from(pixel.0)).sum::<Vec3>() / SIZE.element_product() as f32
}

/// What eclipses leave of the sunlight at the camera, which stands on a body.
fn sunlight(studio: &mut Studio, options: &str) -> f32 {
    let scene = studio.set(&format!("{options} --look 0,89 --fov 5"), Framing::whole(SIZE)).1;
    let body = scene.bodies().last().unwrap();
    body.eclipse.map_or(1.0, |eclipse| luminance(eclipse.shade(body.eye_m.as_vec3a()).direct))
}

#[test]
fn totality_at_dallas_begins_and_ends_on_time() {
    let mut studio = Studio::new(Tier::Low);
    // NASA gives 18:40:43 to 18:44:35, and the first contact at 17:23.
    let [before, nearly, first, last, after] = ["17:22:30", "18:40:39", "18:40:47", "18:44:31", "18:44:39"]
        .map(|time| sunlight(&mut studio, &format!("--site 32.78,-96.8 --time 2024-04-08T{time}Z")));
    assert!(before == 1.0 && first < 1e-6 && last < 1e-6, "{before}, {first} and {last}");
    assert!([nearly, after].iter().all(|share| (1e-5..2e-3).contains(share)), "{nearly} and {after}");
}

#[test]
fn an_annular_eclipse_leaves_a_few_percent() {
    let share = sunlight(&mut Studio::new(Tier::Low), "--site 35.08,-106.65 --time 2023-10-14T16:37Z");
    // A tenth of the disc is left, and it is the dim rim.
    assert!((0.05..0.085).contains(&share), "{share}");
}

#[test]
fn totality_is_a_twilight_with_a_warm_glow_all_round() {
    let mut studio = Studio::new(Tier::Low);
    let mut sky = |look: &str| {
        centre(
            &studio
                .nits(&format!(
                    "--site 25.69,32.64 --height 1km --time 2027-08-02T10:05Z --look {look} --fov 4"
                ))
                .1,
        )
    };
    let overhead = sky("0,70");
    // Measured skies are between a thousandth and a hundred-thousandth of the day's 4,000 nits.
    assert!((0.04..4.0).contains(&overhead.y) && overhead.z > 2.0 * overhead.x, "{overhead}");
    for azimuth in [0, 90, 180, 270] {
        let low = sky(&format!("{azimuth},0.5"));
        assert!(low.x > 1.5 * low.z && low.y > 5.0 * overhead.y, "{low} at {azimuth}°");
    }
}

#[test]
fn the_drawn_shadow_is_the_one_that_the_cpu_casts() {
    let mut studio = Studio::new(Tier::Low);
    let mut scene =
        studio.set("--go moon --over 0,0 --time 2025-03-14T05:45Z --fov 1", Framing::whole(SIZE)).1;
    let shadowed = studio.offscreen.luminance_nit(&scene, Tier::Low).unwrap();
    let Some((_, landfall::scene::Shape::Body(moon))) = scene.shapes.last_mut() else { panic!("no Moon") };
    let (eclipse, body_from_view) = (moon.eclipse.take().unwrap(), moon.view_from_body.transpose());
    let radius_px = 1_737_400.0 / (moon.eye_m.length() * scene.lens.pixel_rad) as f32;
    let clear = studio.offscreen.luminance_nit(&scene, Tier::Low).unwrap();
    for (x, y) in [(120, 80), (120, 40), (150, 60), (90, 70), (110, 120), (150, 100)] {
        let across = glam::Vec2::new(x as f32 - 119.5, 79.5 - y as f32) / radius_px;
        let point_m = body_from_view * across.extend((1.0 - across.length_squared()).sqrt()) * 1_737_400.0;
        let (drawn, cast) =
            (at(&shadowed, x, y).x / at(&clear, x, y).x, eclipse.shade(point_m.into()).direct.x);
        assert!((drawn / cast - 1.0).abs() < 0.1, "{drawn} for {cast} at {x},{y}");
    }
}

#[test]
fn the_eclipsed_moon_is_red_and_faint_and_lights_no_sky() {
    let mut studio = Studio::new(Tier::Low);
    let mut view = |time: &str, look: &str| {
        studio.nits(&format!("--site 39.7,-105 --time 2025-03-14T{time}Z --look {look} --hide stars"))
    };
    let (sim, moon) = view("06:59", "moon --fov 1");
    let magnitude = -2.5 * (illuminance_lux(&sim, &moon) / starlight_lux(0.0)).log10();
    // Eclipses of this depth are measured at -1 to -4.
    assert!((-4.0..-1.0).contains(&magnitude) && mean(&moon).x > 3.0 * mean(&moon).z, "{magnitude}");
    // Krisciunas and Schaefer's (1991) law gives magnitude 18.9 to the square arcsecond, 70° from a full
    // Moon that is 30° up, and is good to 23%. With no Moon it is near 22.
    let [full, eclipsed] =
        ["03:50", "06:59"].map(|time| -2.5 * (luminance(centre(&view(time, "0,70").1)) / 10.8e4).log10());
    assert!((full - 18.9).abs() < 0.4 && eclipsed > 21.5, "{full} and {eclipsed}");
}

#[test]
fn io_goes_out_as_a_point_in_jupiters_shadow() {
    let mut studio = Studio::new(Tier::Low);
    // Its shadow was halfway across Jupiter at 05:06 the day before, and half an orbit takes 21h 14m.
    let [before, behind] = ["00:20", "02:20"].map(|time| {
        let options =
            format!("--position io/ecliptic:0,0,1000R --time 2015-01-25T{time}Z --fov 20 --hide stars");
        let scene = studio.set(&options, Framing::whole(SIZE)).1;
        scene
            .points
            .iter()
            .filter(|point| point.direction[2] < -0.9999)
            .map(|point| point.flux[1])
            .sum::<f32>()
            / scene.exposure.per_nit
    });
    assert!(before > 0.0 && behind < 1e-3 * before, "{before} and {behind}");
}

#[test]
fn light_pollution_gives_each_class_its_measured_sky() {
    let mut studio = Studio::new(Tier::Low);
    // A sky meter takes in a wide field, stars and all.
    for (class, magnitudes) in [(1, 21.6..22.1), (5, 19.1..20.4), (9, 16.5..18.0)] {
        let options = format!(
            "--site 0,-30 --time 2027-01-07 --solar-time 00:00 --look 0,89 --hide clouds --light-pollution {class}"
        );
        let magnitude = -2.5 * (luminance(mean(&studio.nits(&options).1)) / 10.8e4).log10();
        assert!(magnitudes.contains(&magnitude), "{magnitude} in class {class}");
    }
}

#[test]
fn a_descent_through_a_deck_has_no_jump_where_the_ground_begins_to_be_drawn() {
    let mut studio = Studio::new(Tier::Low);
    for (body, radius_km, hides_km) in [("venus", 6051.8, 45.0), ("titan", 2574.965, 110.0)] {
        let [below, above] = [-0.02, 0.02].map(|step_km| {
            let distance_km: f64 = radius_km + hides_km + step_km;
            mean(
                &studio
                    .nits(&format!(
                        "--go {body} --time 2025-05-06 --phase 30 --distance {distance_km}km --look 90,-25"
                    ))
                    .1,
            )
        });
        assert!((below / above - 1.0).abs().max_element() < 0.02, "{below} and {above} on {body}");
    }
}

#[test]
fn the_aurora_is_over_tromso_and_fairbanks_and_not_over_rome() {
    let mut studio = Studio::new(Tier::Low);
    for (site, is_under) in [("69.65,18.96", true), ("64.84,-147.72", true), ("41.9,12.5", false)] {
        let options =
            format!("--site {site} --height 3km --time 2027-01-07 --solar-time 23:30 --look 0,50 --fov 100");
        let [on, off] =
            ["show", "hide"].map(|switch| mean(&studio.nits(&format!("{options} --{switch} aurora")).1));
        assert_eq!(on.y > 2.0 * off.y && on.y > 1.5 * on.x, is_under, "{on} and {off} at {site}");
    }
}

#[test]
fn dusk_has_no_contour_lines_in_eight_bits() {
    let size = UVec2::new(160, 480);
    let options = "--site 41.88,-87.63 --time 2027-03-21T00:45Z --look 270,45 --fov 30 --hide stars";
    let picture = Studio::new(Tier::Low).picture(options, Framing::whole(size));
    for channel in 0..3 {
        // Without dither, a row's mean would hold still and then jump by a whole level.
        let row = |y| (70..90).map(|x| f32::from(picture.get_pixel(x, y).0[channel])).sum::<f32>() / 20.0;
        let jump = (1..size.y).map(|y| (row(y) - row(y - 1)).abs()).fold(0.0, f32::max);
        assert!(row(size.y - 1) > row(0) + 3.0 && jump < 0.55, "{jump} levels in channel {channel}");
    }
}

#[test]
fn from_the_dead_sea_to_space_day_is_blue_below_and_night_has_stars() {
    let mut studio = Studio::new(Tier::Low);
    let mut last = Vec3::INFINITY;
    for height in ["1.7m", "430m", "2430m", "10km", "40km", "100.43km", "200km"] {
        let mut view = |time: &str| {
            let options = format!(
                "--site 31.5,35.48 --height {height} --time 2027-03-08 --solar-time {time} --look 0,50 --hide clouds"
            );
            (mean(&studio.nits(&options).1), studio.picture(&options, Framing::whole(SIZE)))
        };
        let (day, night) = (view("12:00").0, view("00:00").1);
        assert!(
            day.cmplt(last.max(Vec3::splat(0.01))).all() && (day.z > 2.0 * day.x || day.z < 0.01),
            "{day} at {height}"
        );
        let stars =
            night.pixels().filter(|pixel| pixel.0[1] > night.get_pixel(0, 0).0[1].min(60) + 8).count();
        assert!(stars > 10, "{stars} at {height}");
        last = day;
    }
}

#[test]
fn from_the_eclipsed_moon_earths_ring_is_unbroken_and_as_bright_in_any_lens() {
    let mut studio = Studio::new(Tier::Low);
    let mut ring = |fov: f32| {
        let (sim, nits) =
            studio.nits(&format!("--site moon:0,0 --time 2025-03-14T06:59Z --look earth --fov {fov}"));
        let mut sectors = [0.0; 60];
        for (x, y, pixel) in nits.enumerate_pixels() {
            let offset = UVec2::new(x, y).as_vec2() + 0.5 - 0.5 * SIZE.as_vec2();
            sectors[(offset.to_angle().to_degrees() / 6.0 + 30.0) as usize] += luminance(pixel.0);
        }
        (illuminance_lux(&sim, &nits), sectors)
    };
    let ((close_lux, _), (far_lux, sectors)) = (ring(2.2), ring(7.0));
    let mean = sectors.iter().sum::<f32>() / 60.0;
    assert!(sectors.iter().all(|&sector| sector > 0.3 * mean), "{sectors:?}");
    assert!((far_lux / close_lux - 1.0).abs() < 0.15, "{far_lux} for {close_lux}");
}
