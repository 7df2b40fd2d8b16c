//! The event loop: one frame at a time, and sleep when nothing changes.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::UVec2;
use winit::{
    application::ApplicationHandler,
    event::{StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy},
    window::{Fullscreen, WindowId},
};

use super::{
    controls::Controls,
    launch::Launch,
    memory::Memory,
    pacing::{Activity, Pacer, Sky},
    picture::Picture,
    platform::{self, FIRST_SIZE},
    screen::Screen,
    settings,
    unseen::{self, Unseen},
    wake::Wake,
};
use crate::{
    library::Library,
    render::Tier,
    scene::{Framing, Stage},
};

/// How long to wait before trying again for a frame that the surface would not give.
const RETRY_S: f64 = 0.1;
/// Between frames while only the terrain is changing.
const REFINING_S: f64 = 1.0 / 30.0;

/// With no `tier`, the quality adapts.
pub fn run(launch: Launch, tier: Option<Tier>) -> Result<()> {
    let catalogue = crate::library::catalogue();
    let mut stage = Stage::new(catalogue);
    let folder = Library::of_user().ok().map(|library| library.folder);
    let (controls, memory) =
        launch.begin(catalogue, &stage, folder.as_deref(), settings::of_this_computer())?;
    // Sets the workers going while the window opens.
    stage.update(&controls.session.sim, Framing::whole(FIRST_SIZE), Tier::Low.detail(), 0.0);

    let event_loop = platform::event_loop()?;
    Wake::on_repaint_requests(&controls.ctx, event_loop.create_proxy());
    let mut app = App {
        controls,
        memory,
        proxy: event_loop.create_proxy(),
        stage,
        tier,
        open: None,
        unseen: Unseen::default(),
        failure: None,
    };
    event_loop.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

struct App {
    controls: Controls,
    memory: Option<Memory>,
    proxy: EventLoopProxy<Wake>,
    stage: Stage,
    /// As given on the command line.
    tier: Option<Tier>,
    open: Option<Open>,
    unseen: Unseen,
    failure: Option<anyhow::Error>,
}

/// What exists only once there is a window.
struct Open {
    screen: Screen,
    input: egui_winit::State,
    picture: Picture,
    pacer: Pacer,
    last_frame: Option<Instant>,
    /// The last frame asked for the next at once, so the time between them is what a frame costs.
    in_motion: bool,
}

impl App {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Open> {
        let window = Arc::new(platform::hidden_window(event_loop)?);
        let screen = Screen::new(window.clone(), event_loop.owned_display_handle())?;
        let mut input = egui_winit::State::new(
            self.controls.ctx.clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(screen.gpu.largest_texture() as usize),
        );
        input.init_accesskit(event_loop, &window, self.proxy.clone());
        super::dialog::keep_in_front_of(&window, &self.controls.ctx);
        platform::show(&window);
        Ok(Open {
            picture: Picture::new(&screen.gpu, screen.format(), self.tier),
            screen,
            input,
            pacer: Pacer::default(),
            last_frame: None,
            in_motion: false,
        })
    }

    /// Returns how long to wait for the next one, if no event comes first.
    fn frame(&mut self, is_redraw: bool) -> Option<f64> {
        let Self { controls, memory, stage, open, .. } = self;
        let Open { screen, input, picture, pacer, last_frame, in_motion } = open.as_mut()?;
        let has_class = controls.session.class.is_open();
        let is_speck =
            UVec2::from(<[u32; 2]>::from(screen.window.inner_size())).min_element() < unseen::LEAST_SIDE;
        let has_area = !(has_class && is_speck) && screen.fit().is_some();
        let is_shown = has_area && is_redraw && !(has_class && screen.window.is_minimized() == Some(true));
        let has_frame = is_shown && screen.begin_frame();
        self.unseen.draw(has_frame);
        if !has_frame {
            screen.show_owed();
            if !has_class {
                return has_area.then_some(RETRY_S);
            }
        }
        let now = Instant::now();
        let previous = last_frame.replace(now);
        let wall_dt_s = previous.map_or(0.0, |previous| (now - previous).as_secs_f64());

        let was_moving = controls.session.sim.is_moving();
        let mut events = input.take_egui_input(&screen.window);
        let pixels_per_point = egui_winit::pixels_per_point(&controls.ctx, &screen.window);
        events.screen_rect = has_area.then(|| screen.rect() / pixels_per_point);
        let mut output = controls.run(events, wall_dt_s, stage);
        // egui sends each glyph once, so the overlay must have it before a lost device can cut the frame short.
        screen.overlay.upload(&mut output.textures_delta);
        let fills_screen = screen.give_sky(controls.sky_share);
        let session = &mut controls.session;
        let plan = pacer.plan(Activity {
            refining: !picture.is_settled(stage) || !screen.has_still(),
            ..session.activity(wall_dt_s, was_moving, screen.size()[1])
        });
        let shot = session.class.shot(plan.sky != Sky::Unchanged);
        // Night mode reddens the sky on its way from the still to the screen.
        let mut is_direct =
            plan.sky == Sky::Moving && fills_screen && !session.settings.night && shot.is_none();
        let mut encoder = screen.gpu.encoder();
        if plan.sky != Sky::Unchanged && (has_frame || !is_direct) {
            let size = screen.sky_size();
            let target = || {
                let frame = is_direct.then(|| screen.frame()).flatten();
                is_direct = frame.is_some();
                frame.map_or_else(|| screen.still(), |frame| frame.create_view(&Default::default()))
            };
            picture.draw(&mut encoder, stage, &mut session.sim, plan.sky, (size, target), wall_dt_s);
        }
        if let Some(shot) = shot {
            screen.gpu.submit_so_far(&mut encoder);
            session.class.send(shot, picture.snapshots(), &screen.still());
        }
        let is_followed = plan.next_frame_s == Some(0.0);
        let shapes = has_frame.then(|| controls.shapes(output.shapes, output.pixels_per_point));
        let is_seen = screen.end_frame(encoder, !is_direct, shapes, is_followed);
        if std::mem::replace(in_motion, is_followed && is_seen) {
            picture.governor.record(wall_dt_s);
        }

        let least_wait_s = if is_seen { 0.0 } else { unseen::BETWEEN_FRAMES.as_secs_f64() };
        let keeping_s = memory.as_mut().and_then(|memory| memory.keep(&mut controls.session, false));
        input.handle_platform_output(&screen.window, output.platform_output);
        if std::mem::take(&mut controls.session.wants_screen_toggled) {
            screen.window.set_fullscreen(screen.window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
        }
        if previous.is_none() {
            controls.gamepad.listen(&controls.ctx);
            // Ready before the first search, without delaying the first frame.
            rayon::spawn(super::almanac::prepare);
        }

        let panels_s = output
            .viewport_output
            .values()
            .map(|viewport| viewport.repaint_delay)
            .filter(|&delay| delay < Duration::MAX);
        let waits_s = panels_s
            .map(|delay| delay.as_secs_f64())
            .chain(plan.next_frame_s)
            .chain(keeping_s)
            .chain((is_shown && !is_seen).then_some(RETRY_S))
            .chain((!picture.is_settled(stage)).then_some(REFINING_S));
        waits_s.reduce(f64::min).map(|wait_s| wait_s.max(least_wait_s) - now.elapsed().as_secs_f64())
    }

    /// As [`Self::frame`]. A graphics device or a surface that has gone, as one may in sleep, is replaced.
    fn frame_or_recover(&mut self, is_redraw: bool) -> Result<Option<f64>> {
        let Some(gpu) = self.open.as_ref().map(|open| open.screen.gpu.clone()) else { return Ok(None) };
        let drawn = gpu.unless_lost(|| self.frame(is_redraw));
        let Some(mut open) = self.open.take_if(|open| drawn.is_none() || open.screen.is_lost) else {
            return Ok(drawn.flatten());
        };
        drop((gpu, open.picture));
        let screen = open.screen.reopened()?;
        open.input.set_max_texture_side(screen.gpu.largest_texture() as usize);
        let picture = Picture::new(&screen.gpu, screen.format(), self.tier);
        self.stage = picture.new_stage(&self.controls.session.sim, FIRST_SIZE);
        self.open = Some(Open { picture, screen, in_motion: false, ..open });
        Ok(Some(RETRY_S))
    }

    fn run_frame(&mut self, event_loop: &ActiveEventLoop, is_redraw: bool) {
        let wait_s = self.frame_or_recover(is_redraw).unwrap_or_else(|error| {
            self.failure = Some(error);
            event_loop.exit();
            None
        });
        if self.controls.session.wants_to_quit {
            event_loop.exit();
        }
        let wake = wait_s.map(|wait_s| Instant::now() + Duration::from_secs_f64(wait_s.max(0.0)));
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn request_frame(&mut self) {
        self.unseen.ask(Instant::now());
        if let Some(open) = &self.open {
            open.screen.window.request_redraw();
        }
    }
}

impl ApplicationHandler<Wake> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        match self.open(event_loop) {
            Ok(open) => self.open = Some(open),
            Err(error) => {
                self.failure = Some(error);
                event_loop.exit();
            }
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.request_frame();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        if let Some(open) = &mut self.open {
            wake.deliver(&mut open.input);
        }
        self.request_frame();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.open) {
            (WindowEvent::CloseRequested, _) => match self.controls.session.may_close() {
                true => event_loop.exit(),
                false => self.request_frame(),
            },
            (WindowEvent::RedrawRequested, _) => self.run_frame(event_loop, true),
            (event, Some(open)) => {
                if open.input.on_window_event(&open.screen.window, &event).repaint {
                    self.request_frame();
                }
            }
            (_, None) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match self.unseen.due.filter(|_| self.controls.session.class.is_open()) {
            Some(due) if due <= Instant::now() => self.run_frame(event_loop, false),
            Some(due) => event_loop.set_control_flow(ControlFlow::WaitUntil(due)),
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.memory.iter_mut().for_each(|memory| _ = memory.keep(&mut self.controls.session, true));
        // The surface must go while the display is still connected.
        self.open = None;
        // After Quit in macOS's Dock, nothing is dropped.
        self.controls.session.photographs.finish();
    }
}
