//! What keeps a landscape looking like a photograph.

use glam::DVec2;
use landfall::sim::Command;

use super::*;

const CANYON_WALL: &str = "--site 36.10,-112.11 --height 60m --time 2027-05-10 --solar-time 15:30 --look 35,-19 --fov 8 --hide clouds";

/// The mean change of green from each pixel to the one at this offset.
fn busyness(picture: &RgbImage, [right, down]: [u32; 2]) -> f32 {
    let changes = picture.enumerate_pixels().filter_map(|(x, y, pixel)| {
        Some(f32::from(picture.get_pixel_checked(x + right, y + down)?[1].abs_diff(pixel[1])))
    });
    changes.sum::<f32>() / picture.pixels().len() as f32
}

fn burnt_share(picture: &RgbImage) -> f32 {
    picture.pixels().filter(|pixel| pixel[1] > 236).count() as f32 / picture.pixels().len() as f32
}

#[test]
fn a_cliff_is_bedded_and_not_streaked() {
    for tier in [Tier::Low, Tier::Medium] {
        let picture = Studio::new(tier).picture(CANYON_WALL, Framing::whole(SIZE));
        let [across, down] = [[2, 0], [0, 2]].map(|offset| busyness(&picture, offset));
        assert!(down > across && down > 2.0, "{tier:?}: {down} down, {across} across");
    }
}

#[test]
fn sunlit_snow_and_a_city_by_night_do_not_burn_out() {
    let mut studio = Studio::new(Tier::Low);
    for view in [
        "--site 27.96,86.90 --height 50m --time 2026-11-01 --solar-time 14:00 --look 40,0 --hide clouds",
        "--site Sydney --height 10km --time 2027-06-01T17:00Z --look 270,-35",
    ] {
        let picture = studio.picture(view, Framing::whole(SIZE));
        let (burnt, busyness) = (burnt_share(&picture), busyness(&picture, [3, 3]));
        assert!(burnt < 0.03 && busyness > 1.5, "{view}: {burnt} burnt, {busyness}");
    }
}

#[test]
fn by_day_a_slope_of_ice_is_pale_and_a_shaded_clearing_is_not_black() {
    let mut studio = Studio::new(Tier::Low);
    for (view, least) in [
        ("--site enceladus:-0.76,53.76 --time 2005-08-01 --solar-time 11:30 --look 139,-12", 145.0),
        ("--site 50.60,20.551 --time 2062-11-23 --solar-time 08:56 --look 221,-15", 50.0),
    ] {
        let picture = studio.picture(view, Framing::whole(SIZE));
        let mean = mean_difference(&picture, &RgbImage::new(SIZE.x, SIZE.y));
        assert!(mean > least && burnt_share(&picture) < 0.01, "{view}: {mean}");
    }
}

/// Where nothing aliases, a turn of an eighth of a pixel changes a picture about an eighth as much as a whole one.
#[test]
fn cliffs_and_stones_do_not_shimmer_as_the_camera_turns() {
    let (mut studio, framing) = (Studio::new(Tier::Medium), Framing::whole(SIZE));
    for view in [CANYON_WALL, "--site mars:-4.59,137.44 --time 2015-04-15 --solar-time 15:00 --look 180,-22"]
    {
        let mut sim = studio.set(view, framing).0;
        let [before, after] = [0.0, 0.125].map(|pixels| {
            sim.apply(Command::Turn(DVec2::Y * pixels / f64::from(SIZE.y)));
            studio.stage.settle(&mut sim, framing, Tier::Medium.detail());
            studio.offscreen.picture(&studio.stage.scene(&sim, framing), Tier::Medium).unwrap()
        });
        let share = mean_difference(&before, &after) / busyness(&before, [0, 1]);
        assert!(share < 0.25, "{view}: {share}");
    }
}

#[test]
fn a_flight_between_planets_does_not_flare_the_stars() {
    let (mut studio, framing) = (Studio::new(Tier::Low), Framing::whole(SIZE));
    let mut sim = studio.set("--go earth --time 2027-03-20T12:00Z --show star-boost", framing).0;
    let pluto = landfall::catalogue::search::body(sim.catalogue(), "Pluto").unwrap();
    sim.apply(Command::Land(landfall::sim::Target::Body(pluto)));
    let exposures = (0..40).map(|_| {
        sim.step(0.125, &studio.stage);
        studio.stage.scene(&sim, framing).exposure.points_per_nit
    });
    let (least, most) =
        exposures.skip(7).fold((f32::MAX, 0f32), |(low, high), at| (low.min(at), high.max(at)));
    assert!(most < 1.1 * least, "{least} to {most}");
}
