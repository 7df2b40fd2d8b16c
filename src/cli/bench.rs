//! `landfall bench`: frames timed to the GPU's finish, with time running, as the window draws them in motion.

use std::{
    collections::BTreeMap,
    io::{Write, stdout},
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::Args;
use glam::UVec2;
use serde::Serialize;

use crate::views::ViewArgs;
use crate::{
    app::Rehearsal,
    catalogue::search,
    render::{Offscreen, Tally, Tier},
    scene::{FrameScene, Framing, Stage},
    sim::{Command, Layers, Simulation, Target},
};

/// Name, view, and the body to land on from there while frames are timed.
const SCENES: [(&str, &str, Option<&str>); 8] = [
    ("earth", "--go earth --time 2027-03-20T12:00Z --distance 5R --phase 20 --fov 27", None),
    ("low-orbit", "--site 20,10 --height 420km --time 2027-03-20T12:00Z --look 0,-27 --fov 27", None),
    ("saturn", "--go saturn --time 2017-06-15 --distance 7R --phase 6 --fov 27", None),
    ("dusk", "--site 41.88,-87.63 --time 2027-03-21T00:15Z --look 270,15 --fov 60", None),
    ("himalaya", "--site 27.6,86.8 --height 4km --time 2026-11-01 --solar-time 08:00 --look 10,-5", None),
    ("moon", "--site moon:20.19,30.77 --time 1972-12-13T01:00Z --look 200,2", None),
    ("mars", "--site mars:-4.59,137.44 --time 2015-04-15 --solar-time 17:48 --look sun", None),
    ("descent", "--go mars --time 2027-02-19", Some("mars")),
];

#[derive(Args)]
pub struct BenchArgs {
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = super::values::size)]
    size: UVec2,
    /// How many frames to time in each scene
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Also time the window's controls over each frame, alone or with a panel such as layers open
    #[arg(long, value_name = "PANEL", num_args = 0..=1, value_parser = panel)]
    interface: Option<Option<ui::Panel>>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: ViewArgs,
}

fn panel(name: &str) -> Result<ui::Panel, String> {
    let found = ui::Panel::ALL.into_iter().find(|panel| panel.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("choose from {}", ui::Panel::ALL.map(ui::Panel::name).join(", ")))
}

#[derive(Serialize)]
struct Report {
    adapter: String,
    first_frame_ms: f64,
    peak_rss_mb: Option<f64>,
    scenes: Vec<SceneReport>,
}

#[derive(Serialize)]
struct SceneReport {
    name: &'static str,
    median_ms: f64,
    p99_ms: f64,
    /// For each frame, summed over all threads. Other work on the machine hardly changes it.
    cpu_ms: Option<f64>,
    /// What the controls add to that, in per cent. The other figures leave them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    interface_percent: Option<f64>,
    settle_ms: f64,
    passes: BTreeMap<&'static str, f64>,
    triangles: u32,
    tiles: usize,
    /// Of the last frame.
    #[serde(flatten)]
    tally: Tally,
}

impl BenchArgs {
    pub fn run(self) -> Result<()> {
        let launched = Instant::now();
        let catalogue = crate::library::catalogue();
        let (stage, offscreen) = (Stage::new(catalogue), Offscreen::new()?);
        let adapter = offscreen.gpu.adapter.get_info();
        let largest = offscreen.gpu.device.limits().max_texture_dimension_2d;
        ensure!(
            self.size.max_element() <= largest,
            "{} draws at most {largest} pixels a side in one frame",
            adapter.name
        );
        let tier = self.view.quality.unwrap_or(Tier::for_adapter(&adapter));
        let mut bench = Bench {
            stage,
            offscreen,
            tier,
            framing: Framing::whole(self.size),
            first_frame: None,
            interface: self.interface,
            rehearsal: None,
            interface_cpu_ms: 0.0,
        };
        bench.offscreen.renderer.start_timing();

        let mut scenes = Vec::new();
        if self.view == (ViewArgs { quality: self.view.quality, ..ViewArgs::default() }) {
            for (name, options, land_on) in SCENES {
                let view = ViewArgs::parse(options)?;
                let landing =
                    land_on.map(|body| search::body(catalogue, body)).transpose()?.map(Target::Body);
                scenes.push(bench.time(name, &view, landing, self.frames)?);
            }
        } else {
            scenes.push(bench.time("view", &self.view, None, self.frames)?);
        }
        let first_frame_ms = bench.first_frame.map_or(0.0, |drawn| milliseconds(launched, drawn));
        let report = Report {
            adapter: adapter.name,
            first_frame_ms,
            peak_rss_mb: usage().map(|usage| usage.peak_rss_mb),
            scenes,
        };
        match self.json {
            true => writeln!(stdout(), "{}", serde_json::to_string_pretty(&report)?)?,
            false => report.print()?,
        }
        Ok(())
    }
}

struct Bench {
    stage: Stage,
    offscreen: Offscreen,
    tier: Tier,
    framing: Framing,
    first_frame: Option<Instant>,
    interface: Option<Option<ui::Panel>>,
    rehearsal: Option<Rehearsal>,
    interface_cpu_ms: f64,
}

impl Bench {
    fn time(
        &mut self,
        name: &'static str,
        view: &ViewArgs,
        landing: Option<Target>,
        frames: u32,
    ) -> Result<SceneReport> {
        let jumped = Instant::now();
        let mut sim = view.simulation_with(crate::library::catalogue(), &self.stage, Layers::window())?;
        self.rehearsal =
            self.interface.map(|open| Rehearsal::new(&self.offscreen.gpu, Offscreen::FORMAT, &sim, open));
        // While seasons race by, the ground is never complete.
        sim.apply(Command::SetRate(0.0));
        let mut last_ms = self.frame(&mut sim, 0.0)?.0;
        while !self.stage.is_settled() {
            last_ms = self.frame(&mut sim, last_ms)?.0;
        }
        let settle_ms = milliseconds(jumped, Instant::now());

        sim.apply(Command::SetRate(view.rate.unwrap_or(1.0)));
        landing.into_iter().for_each(|target| sim.apply(Command::Land(target)));
        let (mut frames_ms, mut passes) = (Vec::new(), BTreeMap::<_, Vec<f64>>::new());
        let before = usage();
        self.interface_cpu_ms = 0.0;
        while if landing.is_some() { sim.flight().is_some() } else { frames_ms.len() < frames as usize } {
            let (frame_ms, prepare_ms) = self.frame(&mut sim, last_ms)?;
            last_ms = frame_ms;
            frames_ms.push(frame_ms);
            for (pass, ms) in
                self.offscreen.renderer.pass_times_ms()?.into_iter().chain([("prepare", prepare_ms)])
            {
                passes.entry(pass).or_default().push(ms);
            }
        }
        let cpu_ms = cpu_ms_since(before).map(|all_ms| all_ms - self.interface_cpu_ms);
        Ok(SceneReport {
            name,
            median_ms: quantile(&mut frames_ms, 0.5),
            p99_ms: quantile(&mut frames_ms, 0.99),
            cpu_ms: cpu_ms.map(|ms| ms / frames_ms.len() as f64),
            interface_percent: self
                .interface
                .and(cpu_ms)
                .map(|ms| (1e3 * self.interface_cpu_ms / ms).round() / 10.0),
            settle_ms,
            passes: passes
                .into_iter()
                .map(|(pass, mut times_ms)| {
                    // A frame that does without a pass spends nothing on it.
                    times_ms.resize(times_ms.len().max(frames_ms.len()), 0.0);
                    (pass, quantile(&mut times_ms, 0.5))
                })
                .collect(),
            triangles: self.offscreen.renderer.triangles(),
            tiles: self.stage.tile_count(),
            tally: Tally::take(),
        })
    }

    /// One frame as the window makes it. Returns its time, and the part before the GPU had it.
    fn frame(&mut self, sim: &mut Simulation, last_ms: f64) -> Result<(f64, f64)> {
        let started = Instant::now();
        Tally::take();
        sim.step(last_ms / 1000.0, &self.stage);
        self.stage.update(sim, self.framing, self.tier.detail(), last_ms as f32 / 1000.0);
        sim.keep_above(&self.stage);
        let scene = FrameScene { is_fleeting: true, ..self.stage.scene(sim, self.framing) };
        let target = self.offscreen.draw(&scene, self.tier);
        let submitted = Instant::now();
        self.offscreen.gpu.finish()?;
        let finished = Instant::now();
        self.first_frame.get_or_insert(finished);
        if let Some(rehearsal) = &mut self.rehearsal {
            let before = usage();
            rehearsal.draw(sim, &self.stage, &target);
            self.offscreen.gpu.finish()?;
            self.interface_cpu_ms += cpu_ms_since(before).unwrap_or_default();
        }
        Ok((milliseconds(started, finished), milliseconds(started, submitted)))
    }
}

fn milliseconds(from: Instant, to: Instant) -> f64 {
    (to - from).as_micros() as f64 / 1000.0
}

fn quantile(values: &mut [f64], share: f64) -> f64 {
    let rank = ((values.len() as f64 * share).ceil() as usize).max(1) - 1;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

struct Usage {
    peak_rss_mb: f64,
    cpu_ms: f64,
}

fn cpu_ms_since(before: Option<Usage>) -> Option<f64> {
    Some(usage()?.cpu_ms - before?.cpu_ms)
}

#[cfg(unix)]
fn usage() -> Option<Usage> {
    use nix::sys::{
        resource::{UsageWho, getrusage},
        time::TimeValLike,
    };
    let unit_bytes = if cfg!(target_vendor = "apple") { 1.0 } else { 1024.0 };
    getrusage(UsageWho::RUSAGE_SELF).ok().map(|usage| Usage {
        peak_rss_mb: (usage.max_rss() as f64 * unit_bytes / 1_048_576.0).round(),
        cpu_ms: (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1000.0,
    })
}

#[cfg(not(unix))]
fn usage() -> Option<Usage> {
    None
}

impl Report {
    fn print(&self) -> Result<()> {
        let memory = self.peak_rss_mb.map(|mb| format!(", peak memory {mb} MB")).unwrap_or_default();
        writeln!(stdout(), "{}: first frame {:.0} ms{memory}\n", self.adapter, self.first_frame_ms)?;
        writeln!(stdout(), "scene      median ms  p99 ms  settle ms  triangles  tiles  passes (ms)")?;
        for SceneReport {
            name,
            median_ms,
            p99_ms,
            settle_ms,
            passes,
            triangles,
            tiles,
            interface_percent,
            ..
        } in &self.scenes
        {
            let mut passes: Vec<_> = passes.iter().map(|(pass, ms)| format!("{pass} {ms:.1}")).collect();
            passes.extend(interface_percent.map(|percent| format!("interface +{percent}%")));
            writeln!(
                stdout(),
                "{name:<10} {median_ms:>9.1} {p99_ms:>7.1} {settle_ms:>10.0} {triangles:>10} {tiles:>6}  {}",
                passes.join(", ")
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_of_each_standard_scene_stays_within_its_caps_on_work() {
        let catalogue = crate::catalogue::Catalogue::built_in();
        let (mut stage, mut offscreen) = (Stage::new(catalogue), Offscreen::new().unwrap());
        let framing = Framing::whole(UVec2::new(1280, 720));
        // Triangles of ground, vertices of all kinds, passes, draw calls and kilobytes uploaded.
        // Each is about a quarter over what is drawn, with every shadow map in the frame.
        let caps = [
            [20_000, 95_000, 15, 80, 100],
            [7_000, 50_000, 15, 75, 60],
            [0, 21_000, 15, 22, 180],
            [9_000, 50_000, 17, 120, 500],
            [29_000, 230_000, 17, 380, 470],
            [21_000, 470_000, 19, 800, 300],
            [30_000, 380_000, 21, 950, 140],
            [15_000, 80_000, 15, 65, 160],
        ];
        let mut over = Vec::new();
        for ((name, view, _), caps) in SCENES.into_iter().zip(caps) {
            let mut sim =
                ViewArgs::parse(view).unwrap().simulation_with(catalogue, &stage, Layers::window()).unwrap();
            stage.settle(&mut sim, framing, Tier::Low.detail());
            let [_, tally] = [(); 2].map(|()| {
                offscreen.draw(&stage.scene(&sim, framing), Tier::Low);
                Tally::take()
            });
            let triangles = u64::from(offscreen.renderer.triangles());
            let work = [
                triangles,
                tally.vertices,
                tally.render_passes,
                tally.draw_calls,
                tally.uploaded_bytes / 1000,
            ];
            assert!(tally.draw_calls > tally.render_passes && tally.uploaded_bytes > 0, "{name}");
            if work.iter().zip(caps).any(|(&done, cap)| done > cap) {
                over.push(format!("{name}: {work:?} against {caps:?}"));
            }
        }
        assert!(over.is_empty(), "{}", over.join("\n"));
    }
}
