//! A lesson played at a fixed step, as a folder of numbered pictures.
//!
//! The lesson flies over the maps' heights, and never over drawn tiles, which depend on what was drawn before.
//! So any frame comes out the same whether or not those before it were drawn.

use std::{
    fs,
    io::Write,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;

use super::Studio;
use crate::{
    library,
    render::Tier,
    scene::{Framing, Stage},
    script::{Pace, Package, Player, Settings, Slide},
    sim::{Ground, Simulation, smoothstep},
    views::{Options, PhotographyArgs},
};

const LONGEST_S: f64 = 2.0 * 3600.0;
/// Says which film a folder's frames belong to.
const LABEL: &str = "film.toml";

pub struct Film {
    pub package: Package,
    pub settings: Settings,
    pub beginning: Simulation,
    /// Laid over every frame's own settings, such as a dome's projection.
    pub photography: PhotographyArgs,
    pub size: UVec2,
    pub fps: u32,
    pub tier: Tier,
    pub has_captions: bool,
}

/// What playing a film through without drawing it finds.
pub struct Outline {
    pub frames: u32,
    label: String,
}

impl Film {
    pub fn outline(&self) -> Result<Outline> {
        let mut sum = flate2::Crc::new();
        let frames = self.play(self.settings.clone(), u32::MAX, |index, sim, caption| {
            if index % 10 == 0 {
                sum.update(Options::of(sim).command_line()?.as_bytes());
                sum.update(caption.as_bytes());
            }
            Ok(())
        })?;
        let Self { size, fps, tier, .. } = self;
        let label = format!(
            "format = 1\nframes = {frames}\nfps = {fps}\nsize = \"{}x{}\"\nquality = \"{tier:?}\"\ncheck = {}\n",
            size.x,
            size.y,
            sum.sum()
        );
        Ok(Outline { frames, label })
    }

    /// Draws those of the `wanted` frames that the folder lacks, and tells `on_frame` of each.
    pub fn shoot(
        &self,
        outline: &Outline,
        wanted: RangeInclusive<u32>,
        folder: &Path,
        on_frame: impl Fn(),
    ) -> Result<()> {
        claim(folder, &outline.label)?;
        let mut studio = Studio::new(self.beginning.catalogue(), self.tier)?;
        let maps = Stage::new(self.beginning.catalogue());
        let silent = Settings { print: Settings::default().print, ..self.settings.clone() };
        let shoot = |index, sim: &Simulation, caption: &str| {
            let path = frame_path(folder, index);
            if wanted.contains(&index) {
                if !path.exists() {
                    let mut sim = self.over_drawn_ground(sim, &maps, &mut studio.stage);
                    studio.save_captioned(&mut sim, self.size, caption, &path, &|_| true)?;
                }
                on_frame();
            }
            Ok(())
        };
        self.play(silent, *wanted.end(), shoot).map(drop)
    }

    /// Returns the number of frames played, which ends with the lesson or with frame `last`.
    fn play(
        &self,
        settings: Settings,
        last: u32,
        mut take: impl FnMut(u32, &Simulation, &str) -> Result<()>,
    ) -> Result<u32> {
        let (mut sim, maps) = (self.beginning.clone(), Stage::new(self.beginning.catalogue()));
        let mut player =
            Player::start(self.package.clone(), &sim, Settings { pace: Pace::Timed, ..settings });
        let mut index = 0;
        loop {
            let dt_s = if index == 0 { 0.0 } else { 1.0 / f64::from(self.fps) };
            sim.step(dt_s, &maps);
            player.update(&mut sim, &maps, dt_s);
            if let Some(failure) = player.failure() {
                bail!("{failure}");
            }
            let mut framed = sim.clone();
            framed.apply(self.photography.command(sim.photography));
            take(index, &framed, &if self.has_captions { caption(player.slide()) } else { String::new() })?;
            if player.is_finished() || index == last {
                return Ok(index + 1);
            }
            ensure!(
                player.elapsed_s() < LONGEST_S,
                "the lesson has not ended after two hours, a film's limit"
            );
            index += 1;
        }
    }

    /// Near the ground, a flight keeps the height above it that it had above the maps.
    fn over_drawn_ground(&self, sim: &Simulation, maps: &Stage, stage: &mut Stage) -> Simulation {
        let (mut sim, share) = (sim.clone(), smoothstep(3000.0, 300.0, sim.clearance_m()));
        if share > 0.0 && sim.flight().is_some() {
            let viewpoint = sim.viewpoint();
            let direction = viewpoint.station(sim.catalogue()).direction;
            stage.settle(&mut sim.clone(), Framing::whole(self.size), self.tier.detail());
            sim.lift(
                share
                    * (stage.finest_height_m(viewpoint.anchor, direction)
                        - maps.height_m(viewpoint.anchor, direction)),
            );
        }
        sim
    }
}

fn caption(slide: &Slide) -> String {
    let Some(question) = &slide.question else { return slide.caption.clone() };
    let choices = question.choices.iter().zip('A'..).map(|(choice, letter)| format!("{letter}. {choice}"));
    let lines: Vec<_> = match question.revealed {
        true => question
            .answer
            .and_then(|answer| choices.into_iter().nth(answer))
            .into_iter()
            .chain([question.explanation.clone()])
            .collect(),
        false => [question.text.clone()].into_iter().chain(choices).collect(),
    };
    lines.join("\n").trim().into()
}

fn frame_path(folder: &Path, index: u32) -> PathBuf {
    folder.join(format!("{index:06}.png"))
}

/// Leaves whatever else is in the folder.
pub fn remove_frames(folder: &Path, frames: u32) -> Result<()> {
    (0..frames)
        .map(|index| frame_path(folder, index))
        .chain([folder.join(LABEL)])
        .try_for_each(fs::remove_file)?;
    drop(fs::remove_dir(folder));
    Ok(())
}

/// Several jobs may do this at once.
fn claim(folder: &Path, label: &str) -> Result<()> {
    let path = folder.join(LABEL);
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder '{}'", folder.display()))?;
    let is_frame = |entry: fs::DirEntry| {
        entry.path().file_stem().is_some_and(|stem| stem.to_string_lossy().parse::<u32>().is_ok())
    };
    if !fs::read_dir(folder)?.flatten().any(is_frame) {
        let is_label = |old: String| old.starts_with("format = 1\nframes = ");
        ensure!(
            !path.exists() || fs::read_to_string(&path).is_ok_and(is_label),
            "'{}' is in the way of the film's own {LABEL}; choose another folder",
            path.display()
        );
        library::write_atomically(&path, |out| Ok(out.write_all(label.as_bytes())?))?;
    }
    ensure!(
        fs::read_to_string(&path).is_ok_and(|old| old == label),
        "'{}' holds the frames of another film, or of this one with other settings; choose another name or empty it",
        folder.display()
    );
    Ok(())
}
