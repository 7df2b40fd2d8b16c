//! Whole flights through commands, with the real terrain and renderer at a small size.

use glam::{DVec3, UVec2, Vec3};
use image::RgbImage;
use landfall::{
    catalogue::{Catalogue, search},
    render::{Offscreen, Tier},
    scene::{FrameScene, Framing, Shape, Stage, TileDraw},
    sim::{Command, EYE_HEIGHT_M, Ground, Simulation, Steering, Target},
    views::ViewArgs,
};

const SIZE: UVec2 = UVec2::new(256, 160);
const TIER: Tier = Tier::Low;
/// A small picture needs fine tiles to have as many seams as a window.
const DETAIL: Tier = Tier::Ultra;
const FRAME_S: f64 = 0.1;

struct Traveller {
    sim: Simulation,
    stage: Stage,
    offscreen: Offscreen,
    /// How many pixels have been checked for gaps.
    ground_pixels: usize,
}

impl Traveller {
    /// With no air, a gap in the ground shows the backdrop.
    fn new(options: &str) -> Self {
        let view = ViewArgs::parse(&format!("{options} --hide atmosphere,stars")).unwrap();
        let mut stage = Stage::new(Catalogue::built_in());
        let mut sim = view.simulation(Catalogue::built_in(), &stage).unwrap();
        stage.settle(&mut sim, Framing::whole(SIZE), DETAIL.detail());
        Self { sim, stage, offscreen: Offscreen::new().unwrap(), ground_pixels: 0 }
    }

    /// One frame as the window makes it, with whatever tiles have come. Every frame is checked.
    fn frame(&mut self, wall_dt_s: f64) -> RgbImage {
        let Self { sim, stage, .. } = self;
        sim.step(wall_dt_s, stage);
        stage.update(sim, Framing::whole(SIZE), DETAIL.detail(), wall_dt_s as f32);
        sim.keep_above(stage);
        self.draw_and_check(self.scene())
    }

    fn scene(&self) -> FrameScene {
        self.stage.scene(&self.sim, Framing::whole(SIZE))
    }

    fn draw_and_check(&mut self, mut scene: FrameScene) -> RgbImage {
        scene.backdrop = Vec3::new(1.0, 0.0, 1.0);
        let picture = self.offscreen.picture(&scene, TIER).unwrap();
        assert!(self.clearance_m() > 1.0, "{} m above the ground", self.clearance_m());
        self.assert_no_gaps(&picture);
        picture
    }

    fn clearance_m(&self) -> f64 {
        let (anchor, station) =
            (self.sim.viewpoint().anchor, self.sim.viewpoint().station(self.sim.catalogue()));
        station.height_m - self.stage.height_m(anchor, station.direction)
    }

    /// A ray must show ground if it passes well under the drawn surface. That finds cracks, missing
    /// tiles, and a camera that is looking out from underneath.
    fn assert_no_gaps(&mut self, picture: &RgbImage) {
        let viewpoint = self.sim.viewpoint();
        let figure = &self.sim.catalogue()[viewpoint.anchor].figure;
        let focal_px = f64::from(SIZE.y) / 2.0 / (viewpoint.fov_y_rad / 2.0).tan();
        for (x, y, &image::Rgb([red, green, blue])) in picture.enumerate_pixels() {
            let from_centre = UVec2::new(x, y).as_dvec2() + 0.5 - SIZE.as_dvec2() / 2.0;
            let ray =
                viewpoint.body_from_view * DVec3::new(from_centre.x, -from_centre.y, -focal_px).normalize();
            if red.min(blue) <= green.saturating_add(40) {
                self.ground_pixels += 1;
                continue;
            }
            let deepest_m = -viewpoint.position_m.dot(ray);
            let nearer = std::iter::successors(Some(deepest_m), |reach_m| Some(reach_m / 2.0));
            for reach_m in nearer.take_while(|&reach_m| reach_m > self.sim.clearance_m()) {
                let (direction, height_m) = figure.locate(viewpoint.position_m + ray * reach_m);
                let depth_px =
                    (self.stage.height_m(viewpoint.anchor, direction) - height_m) / reach_m * focal_px;
                assert!(
                    depth_px < 3.0,
                    "a gap at {x},{y}, {depth_px:.1} px below the skyline, from {viewpoint:?}"
                );
            }
        }
    }

    fn land_on(&mut self, name: &str) {
        let body = search::body(self.sim.catalogue(), name).unwrap();
        self.sim.apply(Command::Land(Target::Body(body)));
        for frame in 0..(10.0 / FRAME_S) as u32 {
            // Frames here come faster than tiles, which are let catch up now and then.
            if frame % 5 == 4 {
                self.settle();
            }
            self.frame(FRAME_S);
        }
        assert!(self.sim.viewpoint().anchor == body && self.sim.is_walking());

        self.settle();
        let picture = self.frame(0.0);
        assert!((self.clearance_m() - EYE_HEIGHT_M).abs() < 1e-3);
        let [red, green, _] = picture.get_pixel(SIZE.x / 2, SIZE.y - 4).0;
        assert!(green > 15 && red < green.saturating_mul(3), "no sunlit ground at the feet on {name}");
    }

    fn settle(&mut self) {
        self.stage.settle(&mut self.sim, Framing::whole(SIZE), DETAIL.detail());
    }
}

/// Those of the nearest body that are in view, without those that only cast shadows.
fn nearest_tiles(scene: &mut FrameScene) -> &mut Vec<TileDraw> {
    let Some((_, Shape::Body(body))) = scene.shapes.last_mut() else { panic!("no body in view") };
    body.tiles.retain(|tile| tile.patch.quadrants != 0);
    &mut body.tiles
}

#[test]
#[should_panic(expected = "a gap at")]
fn a_missing_tile_counts_as_a_gap() {
    let mut traveller = Traveller::new("--site moon:10,10 --height 2km --look 0,-70 --time 2027-03-20");
    let mut scene = traveller.scene();
    let tiles = nearest_tiles(&mut scene);
    tiles.truncate(tiles.len() / 2);
    traveller.draw_and_check(scene);
}

#[test]
fn from_earth_orbit_to_the_ground_of_the_moon_and_of_mars() {
    let mut traveller = Traveller::new("--go earth --time 2027-03-20T12:00Z --rate 1");
    traveller.land_on("moon");
    traveller.land_on("mars");
    // The backdrop was drawn, and so was a good deal else.
    let share = traveller.ground_pixels as f64 / f64::from(200 * SIZE.x * SIZE.y);
    assert!((0.3..0.9).contains(&share), "{share}");
}

#[test]
fn a_descent_over_a_corner_of_the_cube_shows_no_cracks() {
    let mut traveller =
        Traveller::new("--site moon:35.26439,45 --height 100km --look 30,-60 --time 2027-03-18");
    while !traveller.sim.is_walking() {
        traveller.sim.apply(Command::Zoom(1.0));
        traveller.frame(FRAME_S);
        traveller.settle();
        traveller.frame(FRAME_S);
    }
}

#[test]
fn a_dive_at_olympus_mons_before_it_loads_ends_on_it_and_stays_there() {
    let mut traveller = Traveller::new("--go mars --over 18.65,226.2 --distance 1.5R --time 2027-03-20");
    traveller.sim.apply(Command::Steer(Steering { thrust: DVec3::Z, boost: true, ..Steering::default() }));
    for frame in 0..30 {
        traveller.frame(if frame % 5 == 0 { 2.0 } else { 0.25 });
    }
    assert!(traveller.sim.is_walking());

    traveller.sim.apply(Command::Steer(Steering::default()));
    traveller.settle();
    let landed_m = traveller.sim.viewpoint().position_m;
    for (rate, wall_dt_s) in [(1e6, FRAME_S), (-1e6, 2.0), (1e6, 2.0)] {
        traveller.sim.apply(Command::SetRate(rate));
        traveller.frame(wall_dt_s);
        assert!(traveller.sim.viewpoint().position_m.distance(landed_m) < 0.01);
    }
}

#[test]
fn ground_that_arrives_far_above_or_below_the_old_is_drawn_in_that_same_frame() {
    struct Level(f64);
    impl landfall::sim::Ground for Level {
        fn height_m(&self, _: landfall::catalogue::BodyId, _: DVec3) -> f64 {
            self.0
        }

        fn finest_height_m(&self, _: landfall::catalogue::BodyId, _: DVec3) -> f64 {
            self.0
        }
    }
    let mut traveller = Traveller::new("--site mars:18.65,226.2 --time 2027-03-20 --look 0,-80");
    let true_m = traveller.sim.viewpoint().station(traveller.sim.catalogue()).height_m - EYE_HEIGHT_M;
    for wrong_m in [40.0, -40.0] {
        let Traveller { sim, stage, .. } = &mut traveller;
        sim.keep_above(&Level(true_m + wrong_m));
        stage.update(sim, Framing::whole(SIZE), DETAIL.detail(), 0.0);
        sim.keep_above(stage);
        traveller.draw_and_check(traveller.scene());
        traveller.settle();
    }
}

#[test]
fn the_ground_of_pluto_holds_still_in_ad_9000_at_any_rate() {
    let mut traveller = Traveller::new("--site pluto:20,180 --time 9000-01-01 --look 0,-30");
    let tiles = |traveller: &Traveller| -> Vec<Vec3> {
        nearest_tiles(&mut traveller.scene()).iter().map(|tile| tile.view_m).collect()
    };
    let before = tiles(&traveller);
    assert!(before.len() > 5);
    for rate in [1.0, 1e7, 1e7] {
        traveller.sim.apply(Command::SetRate(rate));
        traveller.frame(FRAME_S);
        let after = tiles(&traveller);
        assert_eq!(before.len(), after.len());
        // A tenth of a pixel in a picture 1,000 pixels high.
        assert!(
            before.iter().zip(after).all(|(before, after)| before.distance(after) < 1e-4 * before.length())
        );
    }
}

#[test]
fn exaggerated_relief_carries_a_standing_camera_up_with_no_crack() {
    let mut traveller = Traveller::new("--site mars:18.65,226.2 --time 2027-03-20 --solar-time 15:00");
    let height_m =
        |traveller: &Traveller| traveller.sim.viewpoint().station(traveller.sim.catalogue()).height_m;
    let true_m = height_m(&traveller);
    traveller.sim.apply(Command::SetRelief(4.0));
    for _ in 0..12 {
        traveller.frame(FRAME_S);
    }
    traveller.settle();
    traveller.frame(0.0);
    assert!((height_m(&traveller) / true_m - 4.0).abs() < 0.1);
    assert!((traveller.clearance_m() - EYE_HEIGHT_M).abs() < 1e-3);
}

#[test]
fn a_scrub_through_the_year_shows_the_whole_globe_in_one_season_at_a_time() {
    let mut traveller = Traveller::new("--go earth --time 2027-03-20");
    let mut seasons = Vec::new();
    for frame in 0..24 {
        traveller.sim.apply(Command::ShiftTime { seconds: 15.0 * 86_400.0 });
        if frame % 6 == 5 {
            traveller.settle();
        }
        traveller.frame(FRAME_S);
        let mut scene = traveller.scene();
        let tiles = nearest_tiles(&mut scene);
        assert!(tiles.iter().all(|draw| draw.tile.styling == tiles[0].tile.styling));
        seasons.push(tiles[0].tile.styling);
    }
    seasons.dedup();
    assert!(seasons.len() > 4);
}
