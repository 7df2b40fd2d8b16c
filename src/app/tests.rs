//! The panels, the session and the simulation together, worked by pointer and keys.

mod comfort;
mod devices;
mod launching;
mod lessons;
mod soak;
mod tools;

mod almanac;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, vec2};
use glam::DVec3;

use super::controls::Controls;
use crate::{
    catalogue::{BodyId, Catalogue},
    labels::marks,
    sim::{Ground, Layers, Simulation},
    views::ViewArgs,
};

const WINDOW: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1024.0, 768.0) };
const FRAME_S: f64 = 0.05;

struct Flat;

impl Ground for Flat {
    fn height_m(&self, _: BodyId, _: DVec3) -> f64 {
        0.0
    }

    fn finest_height_m(&self, _: BodyId, _: DVec3) -> f64 {
        0.0
    }
}

struct User {
    controls: Controls,
    /// In pixels, of which `scale` make a point.
    window: Rect,
    scale: f32,
    time_s: f64,
    /// All the text on screen.
    texts: Vec<(String, Rect)>,
    wants_repaint: bool,
}

impl User {
    fn new(view: ViewArgs) -> Self {
        let view = ViewArgs { time: view.time.or(Some("2027-03-20T12:00Z".into())), ..view };
        let sim = view.simulation_with(Catalogue::built_in(), &Flat, Layers::window()).unwrap();
        Self::of(Controls::new(sim))
    }

    fn of(controls: Controls) -> Self {
        let mut user = Self {
            controls,
            scale: 1.0,
            window: WINDOW,
            time_s: 0.0,
            texts: Vec::new(),
            wants_repaint: true,
        };
        user.wait(0.2);
        user
    }

    fn viewing(options: &str) -> Self {
        Self::new(ViewArgs::parse(options).unwrap())
    }

    fn at(site: &str) -> Self {
        Self::new(ViewArgs { site: Some(site.into()), ..ViewArgs::default() })
    }

    fn sim(&self) -> &Simulation {
        &self.controls.session.sim
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.time_s += FRAME_S;
        let mut input = egui::RawInput {
            screen_rect: Some(self.window / (self.scale * self.controls.ctx.zoom_factor())),
            time: Some(self.time_s),
            events,
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(self.scale);
        let mut output = self.controls.run(input, FRAME_S, &Flat);
        output.textures_delta.set.clear();
        output.textures_delta.free.clear();
        self.wants_repaint = self.controls.ctx.has_requested_repaint();
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if !text.galley.text().is_empty() => {
                Some((text.galley.text().to_owned(), text.visual_bounding_rect()))
            }
            _ => None,
        });
        self.texts = texts.collect();
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds / FRAME_S).ceil() as u32).for_each(|_| self.frame(Vec::new()));
    }

    #[track_caller]
    fn sees(&self, part: &str) -> Rect {
        let exact = self.texts.iter().rfind(|(text, _)| text == part);
        let found = exact.or_else(|| self.texts.iter().find(|(text, _)| text.contains(part)));
        found.unwrap_or_else(|| panic!("no '{part}' among {:#?}", self.texts)).1
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in
            [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
        {
            self.frame(vec![event]);
        }
        self.wait(0.4);
    }

    fn click(&mut self, at: Pos2) {
        self.drag(at, at);
    }

    fn press(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![event(true), event(false)]);
        self.wait(0.15);
    }

    fn enter(&mut self, opening_key: Key, text: &str) {
        self.press(opening_key);
        self.frame(vec![Event::Text(text.into())]);
        self.press(Key::Enter);
    }

    fn sun_altitude_deg(&self) -> f64 {
        self.sim().day().unwrap().sun().altitude_rad.to_degrees()
    }
}

#[test]
fn one_click_lands_on_mars_and_one_drag_sets_the_sun() {
    let mut user = User::new(ViewArgs::default());
    user.press(Key::Slash);
    user.click(Pos2::new(user.sees("Land").center().x, user.sees("Mars").center().y));
    user.sees("On the way to Mars");
    user.wait(9.6);
    assert!(user.sim().is_walking() && user.sun_altitude_deg() > 10.0);
    user.sees("Mars");

    let track_y = user.sees("Noon").top() - 9.0;
    let marks = user.texts.iter().filter(|(text, _)| text == "Sunset");
    let sunset_x = marks.map(|(_, rect)| rect.center().x).fold(f32::MAX, f32::min);
    user.drag(Pos2::new(user.sees("Noon").center().x, track_y), Pos2::new(sunset_x, track_y));
    assert!(user.sun_altitude_deg().abs() < 1.0, "{}", user.sun_altitude_deg());
}

#[test]
fn typing_a_city_lands_there_and_its_clocks_come_too() {
    let mut user = User::new(ViewArgs::default());
    // Its letters are all shortcuts, which must not fire.
    user.enter(Key::Slash, "tokyo");
    user.wait(9.6);
    user.sees("Near Tokyo, Earth");
    user.sees("JST");
    user.sees("21:00:00");
    user.enter(Key::Slash, "zzz");
    assert!(user.sim().flight().is_none());
    user.press(Key::Slash);
    user.frame(vec![Event::Text("zzz".into())]);
    user.wait(0.1);
    user.sees("Nothing found");
}

#[test]
fn a_typed_date_is_local_and_a_bad_one_is_explained() {
    let mut user = User::at("Chicago");
    user.enter(Key::T, "2027-06-21 12:00");
    assert_eq!(astro::time::iso(user.sim().clock().epoch), "2027-06-21T17:00:00Z");
    user.enter(Key::T, "03/04/2027");
    user.sees("ambiguous");
    user.press(Key::Escape);
    user.enter(Key::T, "1 Jan 10000 BC");
    user.sees("10000 BC");
    user.sees("Julian calendar");
    user.sees("Positions at this date");
}

#[test]
fn clicking_a_body_selects_it_and_clicking_space_does_not() {
    let mut user =
        User::new(ViewArgs { go: Some("earth".into()), look: Some("jupiter".into()), ..ViewArgs::default() });
    user.click(WINDOW.center() + vec2(5.0, -5.0));
    user.sees("Light takes");
    user.press(Key::G);
    user.sees("On the way to Jupiter");
    user.press(Key::Escape);
    assert!(user.sim().flight().is_none() && user.controls.session.selected.is_none());
}

#[test]
fn titans_haze_hides_the_names_of_what_is_behind_it() {
    let user = User::new(ViewArgs::parse("--go titan --time 2027-03-20 --distance 2R").unwrap());
    let viewpoint = user.sim().viewpoint();
    let is_hidden = |height_km: f64| {
        let aside_rad = ((2575.0 + height_km) * 1e3 / viewpoint.position_m.length()).asin();
        let view = glam::DVec3::new(aside_rad.sin(), 0.0, -aside_rad.cos());
        marks::meets_deck(user.sim(), viewpoint.body_from_view * view)
    };
    assert!(is_hidden(150.0) && !is_hidden(400.0));
}

#[test]
fn bodies_below_the_horizon_have_no_label() {
    let labelled = |time: &str| {
        let view = ViewArgs {
            site: Some("moon:0,0".into()),
            look: Some("sun".into()),
            time: Some(time.into()),
            ..ViewArgs::default()
        };
        let user = User::new(view);
        let sun = user.sim().catalogue().sun();
        marks::made_out(user.sim(), WINDOW).iter().any(|mark| mark.body == sun)
    };
    // Full Moon, then new.
    assert!(labelled("2027-03-22") && !labelled("2027-03-08"));
}

#[test]
fn everything_fits_a_projector_and_a_still_window_asks_for_no_frames() {
    let mut user = User::at("mars:Gale");
    user.press(Key::F1);
    user.sees("Telescope");
    let bar_top = user.sees("Near Gale, Mars").top();
    assert!(user.sees("Stop, close").bottom() < bar_top);
    user.press(Key::F1);
    for (text, rect) in &user.texts {
        assert!(WINDOW.contains_rect(*rect), "{text} at {rect}");
    }

    user.controls.session.commanded = false;
    // By then the hint has faded.
    user.wait(11.0);
    assert!(!user.wants_repaint && !user.controls.session.commanded && !user.sim().is_moving());
}

#[test]
fn the_panels_are_back_in_place_one_frame_after_the_window_shrinks_to_nothing() {
    // Stars' names are no part of the panels.
    let mut user = User::viewing("--hide stars");
    let before = user.texts.clone();
    for size in [vec2(0.0, 0.0), vec2(1.0, 1.0), vec2(800.0, 560.0), WINDOW.size()] {
        user.window = Rect::from_min_size(Pos2::ZERO, size);
        user.frame(Vec::new());
    }
    assert_eq!(user.texts, before);
}

#[test]
fn tab_reaches_the_scrubber_and_arrows_then_move_time_instead_of_the_camera() {
    let mut user = User::at("moon:0,0");
    let before = user.sim().viewpoint();
    for _ in 0..40 {
        if user.controls.ctx.memory(|memory| memory.has_focus(egui::Id::unique("scrubber"))) {
            break;
        }
        user.press(Key::Tab);
    }
    user.press(Key::ArrowRight);
    assert!(user.sim().clock().epoch > before.epoch);
    assert_eq!(user.sim().viewpoint().body_from_view, before.body_from_view);
}

#[test]
fn the_orrery_shows_the_gaps_and_a_click_selects_an_asteroid() {
    let (mut user, catalogue) = (User::new(ViewArgs::default()), Catalogue::built_in());
    catalogue.belt();
    user.press(Key::O);
    user.click(user.sees("Asteroid belt").center());
    user.wait(11.0);
    user.sees("3:1");
    user.sees("synthetic");
    let slider = user.sees("Round the orbits").left_center() + vec2(10.0, 20.0);
    user.drag(slider, slider + vec2(400.0, 0.0));
    assert_eq!(user.sim().viewpoint().orrery.round, 1.0);
    user.sees("Not to scale");

    let sky = user.sim().viewpoint().sky(catalogue);
    let thule = crate::catalogue::search::body(catalogue, "Thule").unwrap();
    let view_m = sky.icrf_from_view.transpose() * sky.sight(thule).offset_m;
    let at = (view_m.truncate() * marks::focal_points(user.sim(), WINDOW) / -view_m.z).as_vec2();
    user.press(Key::O);
    user.click(WINDOW.center() + vec2(at.x, -at.y));
    user.sees("Asteroid, 279 Thule");
}
