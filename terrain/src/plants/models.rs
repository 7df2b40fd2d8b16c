//! Each kind of plant as thousands of dabs of leaf and wood. A model has a radius of 1, and stands on z = 0.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::{kernel::Dice, lanes::mix};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Species {
    Spruce,
    Pine,
    Oak,
    Beech,
    /// A broadleaf in winter.
    Bare,
    Thorn,
    Shrub,
    Tuft,
}

/// The brightness of a dab that is bark. Twin: `plants.wgsl`.
const WOOD: f32 = 0.0;

pub(super) struct Dab {
    pub at: Vec3,
    pub radius: f32,
    pub normal: Vec3,
    /// Less deep inside the plant.
    pub brightness: f32,
}

impl Species {
    pub const ALL: [Self; 8] =
        [Self::Spruce, Self::Pine, Self::Oak, Self::Beech, Self::Bare, Self::Thorn, Self::Shrub, Self::Tuft];

    /// In radii.
    pub(super) fn height(self) -> f32 {
        [5.4, 4.8, 2.5, 3.0, 2.7, 1.35, 1.25, 1.1][self as usize]
    }

    pub(super) fn dabs(self) -> Vec<Dab> {
        let mut model = Model { dabs: Vec::new(), dice: Dice(self as u64 + 11), height: self.height() };
        match self {
            Self::Spruce => model.conifer(0.07, 1.0, 0.45),
            Self::Pine => model.conifer(0.25, 0.6, 0.05),
            Self::Oak => model.broadleaf(0.17, 70, true),
            Self::Beech => model.broadleaf(0.14, 85, true),
            Self::Bare => model.broadleaf(0.2, 70, false),
            Self::Thorn => model.broadleaf(0.62, 45, true),
            Self::Shrub => model.broadleaf(-0.15, 45, true),
            Self::Tuft => model.tuft(),
        }
        model.dabs
    }
}

struct Model {
    dabs: Vec<Dab>,
    dice: Dice,
    height: f32,
}

impl Model {
    /// A tapering curve, drawn toward `bend`.
    fn stem(&mut self, [from, bend, to]: [Vec3; 3], radii: [f32; 2], brightness: [f32; 2]) {
        let steps = (from.distance(to) / (0.5 * radii[0]).max(0.005)) as usize + 1;
        let normal = (self.dice.vector() * 0.7 + Vec3::Z).normalize();
        self.dabs.extend((0..=steps).map(|step| step as f32 / steps as f32).map(|share| Dab {
            at: from.lerp(bend, share).lerp(bend.lerp(to, share), share),
            radius: mix(radii[0], radii[1], share),
            normal,
            brightness: mix(brightness[0], brightness[1], share),
        }));
    }

    fn level_direction(&mut self) -> Vec3 {
        Vec2::from_angle(self.dice.roll() * TAU).extend(0.0)
    }

    /// Whorls of branches from `bole` of the way up. `taper` is the power by which they shorten.
    fn conifer(&mut self, bole: f32, taper: f32, droop: f32) {
        let top = Vec3::Z * self.height * 0.97;
        self.stem([Vec3::ZERO, 0.5 * top, top], [0.07, 0.012], [WOOD; 2]);
        for branch in 0..230 {
            let share = ((branch / 10) as f32 + 0.5 * self.dice.roll()) / 23.0;
            let (out, root) = (self.level_direction(), top * mix(bole, 1.0, share));
            let length = 0.04
                + 0.9
                    * (1.0 - share).powf(taper)
                    * mix(0.55, 1.0, self.dice.roll())
                    * (0.7 + 3.0 * share).min(1.0);
            let vigour = mix(0.75, 1.1, self.dice.roll());
            for _ in 0..(20.0 + 130.0 * length) as usize {
                let along = self.dice.roll().sqrt();
                let spray =
                    self.dice.vector() * Vec3::new(0.17, 0.17, 0.07) * (1.15 - along) * (0.3 + length);
                let sag = droop * length * along * (1.0 - 0.45 * along * along) * 1.5;
                self.dabs.push(Dab {
                    at: root + out * length * along + spray - Vec3::Z * sag,
                    radius: 0.021,
                    normal: (out + Vec3::Z * 0.6 + 0.5 * self.dice.vector()).normalize(),
                    brightness: mix(0.2, 1.0, along * along) * mix(0.7, 1.0, share) * vigour,
                });
            }
        }
    }

    /// Boughs that fork from a trunk, each ending in a cloud of leaves or of twigs.
    fn broadleaf(&mut self, bole: f32, boughs: usize, is_in_leaf: bool) {
        let half = Vec3::new(1.0, 1.0, 0.5 * (1.0 - bole) * self.height);
        let middle = Vec3::Z * (self.height - half.z);
        let fork = Vec3::Z * (bole.max(0.0) * self.height * 0.7 + 0.1);
        self.stem([Vec3::ZERO, 0.5 * fork, fork], [0.058, 0.042], [WOOD; 2]);
        let limbs = [(); 7].map(|()| middle + half * self.dice.vector() * 0.45);
        for limb in limbs {
            self.stem(
                [fork, fork.lerp(limb, 0.5) * Vec3::new(0.6, 0.6, 1.0), limb],
                [0.036, 0.018],
                [WOOD; 2],
            );
        }
        for _ in 0..boughs {
            let (out, size) = (self.dice.vector().normalize(), mix(0.13, 0.27, self.dice.roll()));
            let reach = mix(0.55, 1.0, self.dice.roll().sqrt());
            let end = middle + (half - 0.8 * size) * out * reach;
            let limb =
                limbs.into_iter().min_by(|a, b| a.distance(end).total_cmp(&b.distance(end))).unwrap_or(fork);
            self.stem([limb, limb.lerp(end, 0.6) - Vec3::Z * 0.08, end], [0.02, 0.008], [WOOD; 2]);
            let vigour = mix(0.8, 1.1, self.dice.roll()) * mix(0.55, 1.0, reach) * (0.85 + 0.15 * out.z);
            for _ in 0..if is_in_leaf { (6500.0 * size * size) as usize } else { 9 } {
                let within = self.dice.vector().normalize() * self.dice.roll().powf(0.4);
                if is_in_leaf {
                    self.dabs.push(Dab {
                        at: end + within * size * Vec3::new(1.1, 1.1, 0.75),
                        radius: 0.013,
                        normal: (0.7 * out + 0.7 * within + 0.5 * self.dice.vector() + 0.3 * Vec3::Z)
                            .normalize(),
                        brightness: vigour * (0.75 + 0.3 * within.z) * mix(0.8, 1.15, self.dice.roll()),
                    });
                } else {
                    let (start, tip) =
                        (end.lerp(limb, 0.6 * self.dice.roll()), end + (within + 0.3 * out) * size);
                    self.stem(
                        [start, start.lerp(tip, 0.5) - Vec3::Z * 0.03, tip],
                        [0.005, 0.002],
                        [0.4, 0.9],
                    );
                }
            }
        }
    }

    fn tuft(&mut self) {
        for _ in 0..130 {
            // Blades spring from a small crown, and the outer ones arch over.
            let (out, spread) = (self.level_direction(), self.dice.roll());
            let foot = out * 0.3 * spread + self.level_direction() * 0.12;
            let rise =
                Vec3::Z * self.height * mix(0.5, 1.0, self.dice.roll()) * (1.0 - 0.65 * spread * spread);
            let tip = foot + rise + out * 0.66 * spread * mix(0.5, 1.0, self.dice.roll());
            let vigour = mix(0.55, 1.0, self.dice.roll());
            self.stem([foot, foot + 0.85 * rise, tip], [0.016, 0.004], [0.3 * vigour, vigour]);
        }
    }
}
