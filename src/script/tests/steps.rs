//! Next, Back and Reset.

use glam::DVec2;

use super::*;
use crate::sim::Command;

const LESSON: &str = r#"
lesson { title = "Three steps" }
local heights = log.table("Heights", { "Step" })
button("Measure", function() heights:add(0) end)
step({ title = "Stand", view = { site = "Chicago", time = "2027-06-21 18:00" }, caption = "Here" }, function()
    readout("Sun", function() return math.round(where("Sun").alt_deg) end)
    ask { question = "Higher?", choices = { "Yes", "No" }, answer = 2, explanation = "Lower." }
    time.run_to("2027-12-21 18:00", 4)
    heights:add(1)
end)
step({ title = "Fly", seconds = 20 }, function()
    go "Moon"
    marker { at = "moon:Tycho" }
    heights:add(2)
end)
step { title = "Rest" }
"#;

fn wander(stand: &mut Stand) {
    for command in [Command::Turn(DVec2::ONE), Command::SetRate(1e5), Command::SetExposure { ev: 3.0 }] {
        stand.sim.apply(command);
    }
    stand.wait(0.5);
}

fn logged(stand: &Stand) -> Vec<Cell> {
    stand.player.log().tables[0].rows().map(|row| row[0].clone()).collect()
}

#[test]
fn a_lesson_opens_paused_and_predicts_before_it_reveals() {
    let mut stand = Stand::of(LESSON);
    let opening = stand.view();
    stand.wait(2.0);
    let slide = stand.player.slide().clone();
    assert_eq!((&*slide.lesson, &*slide.caption, slide.steps.len()), ("Three steps", "Here", 3));
    assert!(slide.hides_readouts() && stand.view() == opening && stand.player.next_update_s().is_none());

    stand.next();
    let question = stand.player.slide().question.clone().unwrap();
    assert_eq!(
        (question.revealed, question.answer, question.id),
        (true, Some(1), slide.question.unwrap().id)
    );
    assert_eq!(stand.player.slide().readouts, [("Sun".into(), "25".into())]);
}

#[test]
fn next_back_and_reset_restore_the_exact_view_wherever_the_user_has_wandered() {
    let mut stand = Stand::of(LESSON);
    let opening = stand.view();
    stand.next();
    stand.next();
    let at_the_moon = stand.view();

    wander(&mut stand);
    stand.next();
    assert!(stand.player.is_at_end());
    let resting = stand.view();
    wander(&mut stand);
    stand.player.reset();
    stand.skip();
    assert_eq!(stand.view(), resting);
    wander(&mut stand);
    stand.player.back();
    stand.skip();
    assert_eq!((stand.view(), stand.player.slide().step), (at_the_moon, 1));
    wander(&mut stand);
    stand.player.back();
    stand.skip();
    assert!(stand.view() == opening && stand.player.slide().hides_readouts());
}

#[test]
fn next_first_finishes_a_flight_and_only_then_moves_on() {
    let mut stand = Stand::of(LESSON);
    stand.next();
    stand.player.next();
    stand.wait(0.5);
    assert!(stand.sim.flight().is_some() && stand.player.is_playing());
    stand.player.next();
    stand.frame(0.0);
    let anchor = &stand.sim.catalogue()[stand.sim.viewpoint().anchor];
    assert_eq!((&*anchor.name, stand.sim.flight(), stand.player.slide().step), ("Moon", None, 1));
}

#[test]
fn a_replayed_step_logs_once_and_a_pupils_rows_stay() {
    let mut stand = Stand::of(LESSON);
    stand.player.go_to(2);
    stand.player.press(0);
    stand.skip();
    assert_eq!(logged(&stand), [1.0, 2.0, 0.0].map(Cell::Number));
    stand.player.back();
    stand.skip();
    assert_eq!(logged(&stand), [1.0, 0.0, 2.0].map(Cell::Number));
}

#[test]
fn a_timed_run_repeats_exactly_and_lasts_as_long_as_its_steps_say() {
    let source = "step({ seconds = 12 }, function() go 'Mars' camera.orbit(math.random(90), 0, 1) end)
                  step({ seconds = 3 }, function() pause(1) time.rate(HOUR) end)";
    let film = || {
        let mut stand = Stand::of(source);
        stand.player.set_pace(Pace::Timed);
        let mut frames = Vec::new();
        while !stand.player.is_finished() {
            stand.frame(FRAME_S);
            frames.push(stand.sim.viewpoint());
        }
        frames
    };
    let frames = film();
    assert_eq!(frames.len(), 15 * 30);
    assert!(frames == film());
}

#[test]
fn next_cuts_short_a_step_that_would_never_end() {
    let mut stand = Stand::of("step({}, function() while true do pcall(wait) end end) step 'After'");
    stand.skip();
    stand.next();
    assert_eq!((stand.player.slide().step, stand.player.failure()), (1, None));
}

#[test]
fn a_step_that_fails_can_be_left_and_a_failing_update_is_dropped() {
    let mut stand = Stand::of(
        "step({}, function() every_frame(function() print 'once' error 'no' end) end) step { caption = 'Well' }",
    );
    stand.wait(0.2);
    assert_eq!((stand.player.failure(), stand.printed().len()), (Some("main.lua:1: no"), 1));
    stand.next();
    assert_eq!((stand.player.failure(), &*stand.player.slide().caption), (None, "Well"));
}

#[test]
fn reset_plays_a_plain_script_again_from_the_same_view() {
    let mut stand = Stand::of("time.step '1d' print(time.now()) pause() go 'Mars'");
    stand.next();
    stand.player.reset();
    stand.skip();
    assert_eq!(stand.printed(), ["2027-03-21T12:00:00Z"; 2]);
}

#[test]
fn landing_on_an_unknown_name_says_that_places_were_searched_too() {
    let mut stand = Stand::of("");
    ["land 'Qqzzy'", "land 'Insbruck'"].into_iter().for_each(|line| stand.player.evaluate(line));
    stand.wait(0.1);
    let printed = stand.printed();
    assert!(printed[0].starts_with("error: no body or place 'Qqzzy'; try"), "{printed:?}");
    assert_eq!(printed[1], "error: no body or place 'Insbruck'; did you mean Innsbruck?");
}

#[test]
fn the_console_keeps_its_variables_and_outlives_its_errors() {
    let mut stand = Stand::of("");
    for line in ["n = 2", "n * 3, { a = 'b' }", "go 'satrun'", "n +", "wait(0.1) print(n)"] {
        stand.player.evaluate(line);
    }
    stand.wait(0.5);
    let printed = stand.printed();
    assert_eq!(printed[..2], ["6\t{ a = \"b\" }", "error: no body 'satrun'; did you mean Saturn?"]);
    assert!(printed[2].starts_with("error: ") && printed[3] == "2", "{printed:?}");
}
