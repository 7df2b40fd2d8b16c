//! Lessons, the console and the log, worked by pointer and keys.

use super::*;
use crate::{script::Package, views::Options};

const LESSON: &str = r#"
step({ view = { site = "Chicago", time = "2027-06-21 18:00" }, caption = "23.4° α" }, function()
    readout("Height", function() return ("%.0f degrees"):format(where("Sun").alt_deg) end)
    ask { question = "Overhead?", choices = { "Yes", "No" }, answer = 2 }
end)
step { view = { go = "Mars" }, caption = "Mars" }
"#;

impl User {
    /// The window does not wait for a script, so on a busy machine its turn may take many frames.
    fn let_scripts_run(&mut self) {
        self.frame(Vec::new());
        while self.controls.session.lessons.next_update_s().is_some() {
            self.frame(Vec::new());
        }
        self.wait(0.1);
    }

    fn playing(package: Package) -> Self {
        let mut user = Self::new(ViewArgs::default());
        user.controls.session.play_lesson(package, 0);
        user.let_scripts_run();
        user
    }

    fn is_shown(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    fn clicker(&mut self, key: Key) {
        self.press(key);
        self.let_scripts_run();
    }
}

#[test]
fn a_clicker_is_enough_and_figures_wait_for_the_reveal() {
    let mut user = User::playing(Package::of_source("test", LESSON));
    let opening = Options::of(user.sim());
    assert!(user.sim().clock().paused && !user.is_shown("72 degrees"));
    let font = ui::theme::regular(ui::theme::BODY);
    assert!(
        user.is_shown("23.4° α") && user.controls.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "°αÉç●■▲◆×"))
    );

    user.click(user.sees("A. Yes").center());
    user.clicker(Key::PageDown);
    assert!(user.is_shown("Answer: B. No (you chose A)") && user.is_shown("72 degrees"));
    user.drag(Pos2::new(300.0, 200.0), Pos2::new(500.0, 150.0));
    assert_ne!(Options::of(user.sim()), opening);
    user.clicker(Key::Backspace);
    assert_eq!(Options::of(user.sim()), opening);

    user.clicker(Key::PageDown);
    user.clicker(Key::PageDown);
    user.sees("Finish");
    user.clicker(Key::PageUp);
    assert_eq!(Options::of(user.sim()), opening);
}

#[test]
fn the_window_answers_under_an_endless_loop_and_offers_to_stop_it() {
    let mut user = User::new(ViewArgs::default());
    user.controls.session.play_lesson(Package::of_source("test", "while true do end"), 0);
    user.press(Key::Space);
    user.wait(5.0);
    assert!(!user.sim().clock().paused);
    user.click(user.sees("Stop").center());
    assert!(!user.controls.session.lessons.is_running());
}

#[test]
fn a_saved_lesson_plays_again_at_the_same_step_even_after_a_slip() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("leçon.lua");
    std::fs::write(&path, "step 'One' step { caption = 'Before' }").unwrap();
    let mut user = User::playing(Package::open(&path).unwrap());
    user.clicker(Key::PageDown);
    for (source, shown) in
        [("step 'One'\nstep {", "leçon.lua:2:"), ("step 'One' step { caption = 'After' }", "After")]
    {
        std::fs::write(&path, source).unwrap();
        let is_shown_now = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            user.let_scripts_run();
            user.is_shown(shown)
        };
        assert!((0..3000).any(is_shown_now), "no '{shown}' among {:#?}", user.texts);
    }
}

#[test]
fn the_console_steers_the_view_and_the_log_measures_what_it_looks_at() {
    let mut user = User::at("Chicago");
    user.enter(Key::Backtick, "time.set '2027-03-15 21:00' look 'Moon' print(6 * 7)");
    user.let_scripts_run();
    assert!(user.texts.iter().any(|(text, _)| text == "42"));
    user.press(Key::Escape);
    user.press(Key::M);
    user.click(user.sees("Measure Moon").center());
    let table = user.controls.session.log_model().table.unwrap();
    // Skyfield has it 49° high.
    assert_eq!((table.count, table.series[0].1[0][1].round()), (1, 49.0));
}

#[test]
fn a_dome_stays_a_dome_through_a_lesson_until_it_is_switched_off() {
    let mut user = User::viewing("--projection dome --dome-tilt 12");
    user.controls.session.play_lesson(Package::of_source("lesson.lua", LESSON), 0);
    user.let_scripts_run();
    assert!(user.is_shown("Overhead?"));
    assert!(Options::of(user.sim()).command_line().unwrap().contains("--projection dome --dome-tilt 12"));
    user.controls.session.act(ui::Action::Photo(ui::PhotoAction::Projection(0)), WINDOW);
    user.wait(0.2);
    assert_eq!(user.sim().photography.projection, crate::optics::Projection::Flat);
}

#[test]
fn closing_on_measurements_that_are_not_saved_takes_a_second_try() {
    let mut user = User::at("Chicago");
    let session = &mut user.controls.session;
    assert!(session.may_close());
    session.sim.selected = crate::catalogue::search::body(session.sim.catalogue(), "Moon").ok();
    session.act_on_log(ui::LogAction::Measure);
    assert!(!session.may_close() && session.is_open(ui::Panel::Log) && session.may_close());
    session.act_on_log(ui::LogAction::Copy);
    assert!(session.may_close());
}

#[test]
fn cmd_q_warns_as_closing_does_however_long_it_is_held() {
    let mut user = User::viewing("--site Chicago --look moon");
    user.controls.session.act_on_log(ui::LogAction::Measure);
    let modifiers = Modifiers::MAC_CMD | Modifiers::COMMAND;
    let mut quits_on = |presses: &[bool]| {
        for &pressed in presses {
            user.frame(vec![Event::Key {
                key: Key::Q,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            }]);
        }
        user.controls.session.wants_to_quit
    };
    assert!(!quits_on(&[true, true, true, false]) && quits_on(&[true]));
}

#[test]
fn a_lesson_keeps_its_step_time_and_camera_when_the_device_is_lost() {
    use crate::{
        app::{pacing::Sky, picture},
        render::{Gpu, Offscreen, Tier},
    };
    let (mut user, size) = (User::playing(Package::of_source("test", LESSON)), glam::UVec2::new(96, 64));
    (0..2).for_each(|_| user.clicker(Key::PageDown));
    let before = Options::of(user.sim());
    let mut draw = |loses_device| {
        let (gpu, sim) = (Gpu::headless().unwrap(), &mut user.controls.session.sim);
        let mut picture = picture::Picture::new(&gpu, Offscreen::FORMAT, Some(Tier::Low));
        let (mut stage, sky) =
            (picture.new_stage(sim, size), crate::render::canvas(&gpu, "sky", size, Offscreen::FORMAT));
        if loses_device {
            gpu.device.destroy();
        }
        gpu.unless_lost(|| {
            gpu.submit(|encoder| {
                picture.draw(encoder, &mut stage, sim, Sky::Still, (size, || sky.clone()), 0.0)
            });
            picture.snapshots().take(&sky, size)().unwrap()
        })
    };
    let [first, lost, again] = [false, true, false].map(&mut draw);
    assert!(first.is_some() && lost.is_none() && again == first);
    user.let_scripts_run();
    assert!(Options::of(user.sim()) == before && user.is_shown("2 / 2"));
}

#[test]
fn letters_that_come_in_one_frame_with_the_key_for_a_field_are_no_shortcuts() {
    for (opener, typed, shown) in
        [('/', "iris", "Asteroid, 7 Iris"), ('t', "3 feb 1900", "3 feb 1900"), ('`', "print", "print")]
    {
        // The bars have never been on show in a window that opens on a lesson.
        let mut controls = Controls::new(User::at("Chicago").sim().clone());
        controls.session.play_lesson(Package::of_source("test", LESSON), 0);
        let mut user = User::of(controls);
        user.let_scripts_run();
        let (before, modifiers) = (Options::of(user.sim()), Modifiers::NONE);
        let stroke = |letter: char| {
            let key = Key::from_name(&letter.to_string()).unwrap();
            let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            [event(true), Event::Text(letter.into()), event(false)]
        };
        user.frame([opener].into_iter().chain(typed.chars()).flat_map(stroke).collect());
        user.wait(0.3);
        user.sees(shown);
        assert_eq!(Options::of(user.sim()), before, "{typed}");
    }
}
