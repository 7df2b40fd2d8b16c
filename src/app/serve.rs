//! A session with no window, whose only screens are the classroom's.

use std::{
    path::Path,
    sync::mpsc,
    time::{Duration, Instant},
};

use anyhow::Result;
use egui::{RawInput, Rect, vec2};
use glam::UVec2;

use super::{
    controls::Controls,
    pacing::{Activity, Pacer, Sky},
    picture::Picture,
    session::Session,
};
use crate::{
    classroom::{self, Classroom},
    render::{Gpu, Offscreen, canvas, size_px},
    scene::Stage,
    script::Package,
    sim::{Command, Layers},
    views::ViewArgs,
};

const SIZE: UVec2 = UVec2::new(1280, 720);
/// Pupils' own cameras and clocks run on by themselves, so the teacher's view needs no more.
const LEAST_FRAME: Duration = Duration::from_millis(25);
const LONGEST_SLEEP_S: f64 = 60.0;
/// Terrain goes on refining for this long after a picture was last wanted.
const REFINING: Duration = Duration::from_secs(3);

pub struct Server {
    controls: Controls,
    stage: Stage,
    tier: Option<crate::render::Tier>,
    /// Opened when someone first follows, and again if its device is lost.
    easel: Option<Easel>,
}

struct Easel {
    picture: Picture,
    /// For a view that moves, and one that rests.
    skies: [wgpu::TextureView; 2],
}

impl Server {
    pub fn open(
        view: &ViewArgs,
        lesson: Option<Package>,
        language: Option<ui::text::Language>,
        settings: classroom::Settings,
    ) -> Result<Self> {
        let catalogue = crate::library::catalogue();
        let stage = Stage::new(catalogue);
        let mut sim = view.simulation_with(catalogue, &stage, Layers::window())?;
        sim.apply(Command::SetRate(view.rate.unwrap_or(1.0)));
        let mut controls = Controls::new(sim);
        controls.has_panels = false;
        let session = &mut controls.session;
        session.settings.language = language.unwrap_or(super::settings::of_this_computer().language);
        ui::text::set_language(session.settings.language);
        session.open_classroom(settings)?;
        lesson.into_iter().for_each(|lesson| session.play_lesson(lesson, 0));
        Ok(Self { controls, stage, tier: view.quality, easel: None })
    }

    pub fn classroom(&self) -> &Classroom {
        self.controls.session.class.room.as_ref().expect("it was opened with the server")
    }

    /// Until the process is stopped. `answers` is written whenever they change.
    pub fn run(mut self, answers: Option<&Path>) -> ! {
        let (wake, woken) = mpsc::sync_channel(1);
        let own = std::thread::current().id();
        self.controls.ctx.set_request_repaint_callback(move |_| {
            if std::thread::current().id() != own {
                _ = wake.try_send(());
            }
        });
        let (mut pacer, mut last_frame, mut last_shot) = (Pacer::default(), Instant::now(), None::<Instant>);
        let (mut saved, mut failure) = (None, None);
        loop {
            let now = Instant::now();
            let wall_dt_s = (now - std::mem::replace(&mut last_frame, now)).as_secs_f64();
            let was_moving = self.controls.session.sim.is_moving();
            let window = Rect::from_min_size(egui::Pos2::ZERO, vec2(SIZE.x as f32, SIZE.y as f32));
            let input = RawInput { screen_rect: Some(window), ..RawInput::default() };
            let output = self.controls.run(input, wall_dt_s, &self.stage);
            // While a repaint is asked for here, no other thread's request wakes the loop.
            let asked = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
            output.drop_without_applying_deltas();

            let session = &mut self.controls.session;
            let is_settled = self.easel.as_ref().is_none_or(|easel| easel.picture.is_settled(&self.stage));
            let refining = !is_settled && last_shot.is_some_and(|shot| now - shot < REFINING);
            let plan = pacer.plan(Activity { refining, ..session.activity(wall_dt_s, was_moving, SIZE.y) });
            report_failure(session, &mut failure);
            if let Some(shot) = session.class.shot(plan.sky != Sky::Unchanged) {
                self.shoot(
                    shot,
                    plan.sky,
                    last_shot.replace(now).map_or(0.0, |last| (now - last).as_secs_f64()),
                );
            }
            if let Some(path) = answers {
                self.save(path, &mut saved);
            }

            let waits_s =
                [plan.next_frame_s, asked.map(|delay| delay.as_secs_f64()), refining.then_some(0.0)]
                    .into_iter()
                    .flatten();
            _ = woken.recv_timeout(Duration::from_secs_f64(waits_s.fold(LONGEST_SLEEP_S, f64::min).max(0.0)));
            std::thread::sleep(LEAST_FRAME.saturating_sub(now.elapsed()));
        }
    }

    /// The file is left alone until there is something to put in it.
    fn save(&self, path: &Path, saved: &mut Option<u64>) {
        let (room, revision) = (self.classroom(), Some(self.classroom().roll_revision()));
        if std::mem::replace(saved, revision) != revision
            && room.overview().has_asked
            && let Err(error) = self.controls.session.class.save_answers(path)
        {
            eprintln!("warning: {error:#}");
        }
    }

    fn shoot(&mut self, shot: classroom::Shot, motion: Sky, elapsed_s: f64) {
        if self.easel.is_none() {
            self.easel = Gpu::headless()
                .map(|gpu| Easel::new(&gpu, self.tier))
                .inspect_err(|error| {
                    eprintln!("note: pupils who follow will see charts, not pictures: {error:#}");
                    self.classroom().offer_pictures(false);
                })
                .ok();
        }
        let (Some(easel), session) = (&mut self.easel, &mut self.controls.session) else { return };
        let target = &easel.skies[usize::from(shot.is_sharp || motion != Sky::Moving)];
        let (gpu, canvas) = (easel.picture.gpu.clone(), (size_px(target), || target.clone()));
        let drawn = gpu.unless_lost(|| {
            gpu.submit(|encoder| {
                easel.picture.draw(encoder, &mut self.stage, &mut session.sim, Sky::Still, canvas, elapsed_s)
            });
            session.class.send(shot, easel.picture.snapshots(), target);
        });
        if drawn.is_none() {
            self.stage = easel.picture.new_stage(&session.sim, SIZE);
            self.easel = None;
        }
    }
}

impl Easel {
    fn new(gpu: &Gpu, tier: Option<crate::render::Tier>) -> Self {
        Self {
            picture: Picture::new(gpu, Offscreen::FORMAT, tier),
            skies: [SIZE / 2, SIZE].map(|size| canvas(gpu, "sky", size, Offscreen::FORMAT)),
        }
    }
}

fn report_failure(session: &Session, reported: &mut Option<String>) {
    let failure = session.lessons.player().and_then(|player| player.failure());
    if failure != reported.as_deref() {
        *reported = failure.inspect(|failure| eprintln!("error: {failure}")).map(String::from);
    }
}
