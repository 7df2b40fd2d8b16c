//! Work that a frame leaves out does not show, and work that should show does.

use glam::DVec2;
use landfall::{
    render::Tally,
    scene::{Detail, Shape},
    sim::Command,
};

use super::*;

fn changed_share(a: &RgbImage, b: &RgbImage) -> f32 {
    let changed = a.pixels().zip(b.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 12);
    changed.count() as f32 / a.pixels().len() as f32
}

#[test]
fn leaving_out_the_ground_that_hills_hide_changes_nothing() {
    let (mut studio, framing) = (Studio::new(Tier::Low), Framing::whole(UVec2::new(480, 270)));
    for view in [
        "--site moon:20.19,30.77 --time 1972-12-13T01:00Z --look 200,2",
        "--site phobos:10,40 --time 2027-02-10 --solar-time 10:00 --look 70,-15 --roll 30",
        "--site dione:-47.39,91.91 --time 2049-06-03 --solar-time 14:46 --look saturn --fov 20 --roll 50",
        "--site 46.5,8.2 --time 2027-08-01 --solar-time 10:00 --look 300,0 --hide clouds",
        "--site 50.60,20.55 --height 2m --time 2062-11-23 --solar-time 08:56 --look 221,0 --hide clouds",
    ] {
        let mut sim = studio.set(view, framing).0;
        let [(all, many), (some, few)] = [false, true].map(|skips_hidden_ground| {
            studio.stage.settle(&mut sim, framing, Detail { skips_hidden_ground, ..Tier::Low.detail() });
            let picture = studio.offscreen.picture(&studio.stage.scene(&sim, framing), Tier::Low).unwrap();
            (picture, studio.offscreen.renderer.triangles())
        });
        assert!(few < many * 9 / 10, "{view}: {few} of {many}");
        assert!(changed_share(&all, &some) < 2e-4, "{view}: {}", changed_share(&all, &some));
    }
}

#[test]
fn shadow_maps_that_take_turns_keep_up_with_a_turning_camera() {
    let (mut studio, framing) = (Studio::new(Tier::Low), Framing::whole(SIZE));
    let mut sim = studio.set("--site moon:20.19,30.77 --time 1972-12-12T01:00Z --look 200,-8", framing).0;
    let mut turn = |is_fleeting, heights| {
        sim.apply(Command::Turn(DVec2::X * heights));
        studio.stage.settle(&mut sim, framing, Tier::Low.detail());
        let scene = FrameScene { is_fleeting, ..studio.stage.scene(&sim, framing) };
        studio.offscreen.picture(&scene, Tier::Low).unwrap()
    };
    for step in [0.005, 0.02, 0.5] {
        let fleeting = (0..5).map(|_| turn(true, step)).reduce(|_, last| last).unwrap();
        let changed = changed_share(&fleeting, &turn(false, 0.0));
        assert!(changed < 0.005, "{step}: {changed}");
    }
}

#[test]
fn a_shadow_map_is_kept_until_what_casts_into_it_changes() {
    let mut studio = Studio::new(Tier::Low);
    let view = "--site moon:20.19,30.77 --time 1972-12-12T01:00Z --look 200,-25";
    let mut scene = studio.set(view, Framing::whole(SIZE)).1;
    let mut draw = |scene: &mut FrameScene, is_fleeting| {
        scene.is_fleeting = is_fleeting;
        Tally::take();
        (studio.offscreen.picture(scene, Tier::Low).unwrap(), Tally::take().render_passes)
    };
    let (rocky, passes) = draw(&mut scene, false);
    let (kept, fewer) = draw(&mut scene, true);
    assert!(kept == rocky && fewer + 4 == passes, "{fewer} of {passes}");

    let Some((_, Shape::Body(body))) = scene.shapes.last_mut() else { panic!("no body in view") };
    body.rocks.clear();
    let [stale, .., caught_up] = [(); 4].map(|()| draw(&mut scene, true).0);
    assert!(caught_up == draw(&mut scene, false).0 && caught_up != stale);
}

#[test]
fn a_ship_that_is_put_away_takes_its_shadow_with_it() {
    let mut studio = Studio::new(Tier::Low);
    let view = "--site moon:20.19,30.77 --time 1972-12-13T01:00Z --look 200,-15 --ship lander";
    let mut scene = studio.set(view, Framing::whole(SIZE)).1;
    let mut draw = |scene: &FrameScene| studio.offscreen.picture(scene, Tier::Low).unwrap();
    let with_ship = draw(&scene);
    scene.ships.clear();
    let [at_once, at_rest] = [true, false].map(|is_fleeting| {
        scene.is_fleeting = is_fleeting;
        draw(&scene)
    });
    assert!(changed_share(&with_ship, &at_rest) > 0.01);
    assert_eq!(changed_share(&at_once, &at_rest), 0.0);
}

#[test]
fn a_small_giant_looks_the_same_through_the_pipeline_that_they_all_share() {
    let mut studio = Studio::new(Tier::Low);
    for (body, year) in [("saturn", 2017), ("uranus", 2027), ("neptune", 2027)] {
        let view = format!("--go {body} --time {year}-06-15 --distance 9R --phase 40");
        let mut scene = studio.set(&view, Framing::whole(SIZE)).1;
        let shared = studio.offscreen.picture(&scene, Tier::Low).unwrap();
        let decks = scene.shapes.iter_mut().filter_map(|(_, shape)| match shape {
            Shape::Body(body) => body.envelope.deck.as_mut(),
            Shape::Sun(_) => None,
        });
        assert_eq!(decks.map(|deck| std::mem::take(&mut deck.is_small)).collect::<Vec<_>>(), [true]);
        let difference = mean_difference(&shared, &studio.offscreen.picture(&scene, Tier::Low).unwrap());
        assert!(difference < 0.002, "{body}: {difference}");
    }
}

#[test]
fn trees_shade_the_ground() {
    let mut studio = Studio::new(Tier::Low);
    let view =
        "--site 44,-72.5 --height 60m --time 2027-07-05 --solar-time 15:00 --look 100,-40 --hide clouds";
    let [shaded, open] = [true, false].map(|casts| {
        let mut scene = studio.set(view, Framing::whole(SIZE)).1;
        for (_, shape) in &mut scene.shapes {
            if let Shape::Body(body) = shape {
                body.hidden_plants = body.plants.drain(..).filter(|_| casts).collect();
            }
        }
        studio.offscreen.luminance_nit(&scene, Tier::Low).unwrap().iter().sum::<f32>()
    });
    assert!(shaded < 0.85 * open, "{shaded} against {open}");
}

#[test]
fn pipelines_that_stand_in_draw_much_the_same_and_then_make_way() {
    let (mut studio, framing) = (Studio::new(Tier::Low), Framing::whole(SIZE));
    let site = "--site mars:-4.59,137.44 --time 2015-04-15 --solar-time 14:00 --look 150,-40";
    studio.picture("--site 20,10 --height 420km --time 2027-03-20T12:00Z", framing);
    let scene = FrameScene { is_fleeting: true, ..studio.set(site, framing).1 };
    let right = Studio::new(Tier::Low).picture(site, framing);
    let frames = std::iter::repeat_with(|| studio.offscreen.picture(&scene, Tier::Low).unwrap());
    let mut differences = frames.map(|frame| mean_difference(&frame, &right));
    let first = differences.next().unwrap();
    assert!((0.2..12.0).contains(&first), "{first}");
    assert!(differences.take(2000).any(|difference| difference < 0.01));
}

#[test]
fn in_motion_a_giant_and_its_rings_appear_once_their_pipelines_are_built() {
    let (mut studio, framing) = (Studio::new(Tier::Low), Framing::whole(SIZE));
    let view = "--go saturn --time 2017-06-15 --distance 7R --phase 6 --fov 27";
    let scene = FrameScene { is_fleeting: true, ..studio.set(view, framing).1 };
    let right = Studio::new(Tier::Low).picture(view, framing);
    let frames = std::iter::repeat_with(|| studio.offscreen.picture(&scene, Tier::Low).unwrap());
    assert!(frames.take(2000).any(|frame| mean_difference(&frame, &right) < 0.01));
}

#[test]
fn clouds_are_marched_over_part_of_the_picture_and_none_is_cut_off() {
    let mut studio = Studio::new(Tier::Low);
    let site = "--site -26.90,-67.42 --time 2023-06-26 --solar-time 15:30";
    for view in ["--height 20m --look 132,-12", "--height 20m --look 20,0 --roll 25"] {
        let mut scene = studio.set(&format!("{site} {view}"), Framing::whole(SIZE)).1;
        let cropped = studio.offscreen.picture(&scene, Tier::Low).unwrap();
        let mut draw = |crop| {
            let Some((_, Shape::Body(body))) = scene.shapes.last_mut() else { panic!("no body in view") };
            let before = std::mem::replace(&mut body.weather.clouds.as_mut().unwrap().volume_px, crop);
            (before, studio.offscreen.picture(&scene, Tier::Low).unwrap())
        };
        let ((crop, whole), (_, bare)) = (draw(Some((UVec2::ZERO, SIZE))), draw(None));
        assert!(crop.unwrap().1.y < SIZE.y, "{view}");
        assert!(changed_share(&whole, &bare) > 0.002, "{view} has no clouds");
        assert!(mean_difference(&whole, &cropped) < 1e-3, "{view}");
    }
}

#[test]
fn a_distant_world_looks_the_same_with_coarse_maps_as_with_whole_ones() {
    let framing = Framing::whole(SIZE);
    for (body, distance, phase) in [("earth", 12, 110), ("earth", 3, 20), ("jupiter", 8, 30)] {
        let view = |radii| format!("--go {body} --time 2027-03-20 --distance {radii}R --phase {phase}");
        let mut studio = Studio::new(Tier::Medium);
        let coarse = studio.picture(&view(distance as f32), framing);
        studio.set(&view(1.05), framing);
        let difference = mean_difference(&coarse, &studio.picture(&view(distance as f32), framing));
        assert!(difference < 0.01, "{body} from {distance} radii: {difference}");
    }
}

#[test]
fn a_scene_drawn_at_half_size_is_stretched_over_its_target() {
    let mut studio = Studio::new(Tier::Low);
    let view = "--go saturn --time 2017-06-15 --distance 5R --phase 40";
    let (whole, half) =
        (studio.picture(view, Framing::whole(SIZE)), studio.set(view, Framing::whole(SIZE / 2)).1);
    let Offscreen { gpu, renderer, .. } = &mut studio.offscreen;
    let target = landfall::render::canvas(gpu, "whole", SIZE, Offscreen::FORMAT);
    gpu.submit(|encoder| renderer.draw(encoder, &half, Tier::Low, || target.clone()));
    let difference = mean_difference(&whole, &studio.offscreen.download_picture(target.texture()).unwrap());
    assert!((0.1..3.0).contains(&difference), "{difference}");
}
