//! Trees, scrub and tufts of grass, drawn as pictures that face the eye.
//!
//! A tile plants one stratum, on a jittered grid of two texels. Each finer tile fills in between
//! those of its ancestors, so the few plants that are seen from furthest come from the coarsest tiles.

mod likeness;
mod models;

use glam::{DVec2, Vec3};
pub use likeness::{Likenesses, SILHOUETTE_SIDE, likenesses, silhouettes};
pub use models::Species;

use crate::{
    CELLS,
    kernel::{Dice, scramble},
    lanes::{mix, ramp},
    recipe::Climate,
    seasons::{Phases, Weather},
    site::{Site, Spot},
};

const GRID: usize = CELLS / 2;
/// Plants are kept in square beds of this many grid cells a side, so that most can be passed over at once.
const BED: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Plant {
    /// Of its foot, from the tile's centre, in body axes.
    pub offset_m: Vec3,
    pub radius_m: f32,
    pub height_m: f32,
    pub albedo: Vec3,
    pub species: Species,
    pub is_mirrored: bool,
    /// It is worth drawing as far off as a rock of this radius.
    pub prominence_m: f32,
}

/// Neighbouring plants, the most prominent first.
pub struct Bed {
    pub centre_m: Vec3,
    pub radius_m: f32,
    pub plants: Box<[Plant]>,
}

/// The shares of a cell in which trees, scrub and grass may stand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cover {
    pub wooded: f32,
    pub scrub: f32,
    pub turf: f32,
}

#[derive(Clone, Copy)]
enum Stratum {
    Trees,
    Shrubs,
    Tufts,
}

/// The stratum for a grid of this spacing, and how many times sparser that is than the stratum's finest.
fn stratum(step_m: f32) -> Option<(Stratum, f32)> {
    let strata = [(Stratum::Trees, 7.0, 8.0), (Stratum::Shrubs, 1.75, 4.0), (Stratum::Tufts, 0.11, 8.0)];
    let holds = |&(_, finest_m, span): &(Stratum, f32, f32)| (finest_m..finest_m * span).contains(&step_m);
    strata
        .into_iter()
        .find(holds)
        .map(|(stratum, finest_m, _)| (stratum, (step_m / finest_m).log2().floor().exp2()))
}

pub(crate) fn plant(climate: &Climate, phases: &Phases, seed: u64, site: &Site) -> Vec<Bed> {
    let step_m = 2.0 * site.grid.spacing_m as f32;
    let Some((stratum, sparseness)) = stratum(step_m) else { return Vec::new() };
    let middle = site.grid.id.direction(DVec2::splat(0.5)).as_vec3();
    let nursery = Nursery {
        climate,
        phases,
        site,
        stratum,
        sparseness,
        middle,
        mildness_c: climate.mildness_c(middle),
    };
    let bed = |index: usize| {
        let corner = [index % (GRID / BED), index / (GRID / BED)].map(|at| at * BED);
        let cells = (0..BED * BED).map(|cell| [corner[0] + cell % BED, corner[1] + cell / BED]);
        let dice = |[x, y]: [usize; 2]| Dice(scramble(!seed ^ site.grid.id.key()) ^ (y * GRID + x) as u64);
        let mut plants: Box<[Plant]> = cells.filter_map(|cell| nursery.grow(cell, dice(cell))).collect();
        plants.sort_unstable_by(|a, b| b.prominence_m.total_cmp(&a.prominence_m));
        let centre_m = plants.iter().map(|plant| plant.offset_m).sum::<Vec3>() / plants.len() as f32;
        let radius_m =
            plants.iter().map(|plant| plant.offset_m.distance(centre_m) + plant.height_m).reduce(f32::max)?;
        Some(Bed { centre_m, radius_m, plants })
    };
    let beds: Vec<_> = (0..(GRID / BED).pow(2)).filter_map(bed).collect();
    if !beds.is_empty() {
        // Here on a worker, so that no frame has to.
        likeness::prepare();
    }
    beds
}

struct Nursery<'a> {
    climate: &'a Climate,
    phases: &'a Phases,
    site: &'a Site<'a>,
    stratum: Stratum,
    sparseness: f32,
    middle: Vec3,
    mildness_c: f32,
}

impl Nursery<'_> {
    fn grow(&self, [x, y]: [usize; 2], mut dice: Dice) -> Option<Plant> {
        let within =
            DVec2::new(x as f64 + f64::from(dice.roll()), y as f64 + f64::from(dice.roll())) / GRID as f64;
        let (spot, luck) = (self.site.spot(within), dice.roll());
        let cover = self.site.texels.cover(spot.texel);
        let plant = match self.stratum {
            Stratum::Trees if luck < 1.3 * cover.wooded - 0.2 || self.has_lone_tree(cover, &spot, luck) => {
                self.can_hold_a_tree(&spot).then(|| self.tree(&spot, &mut dice))
            }
            Stratum::Trees if luck < 0.12 * cover.scrub.powi(3) => {
                self.can_hold_a_tree(&spot).then(|| self.thorn(&spot, &mut dice))
            }
            Stratum::Shrubs if luck < 0.45 * cover.scrub + 0.07 * cover.wooded => {
                Some(self.shrub(cover, &spot, &mut dice))
            }
            Stratum::Tufts if luck < 0.55 * cover.turf + 0.03 * cover.scrub * self.sparseness => {
                Some(self.tuft(cover, &spot, &mut dice))
            }
            _ => None,
        }?;
        let sunk_m =
            0.04 * plant.height_m + 0.15 * self.site.grid.spacing_m as f32 * self.site.steepness(&spot);
        Some(Plant { offset_m: self.site.offset_m(&spot, -sunk_m), is_mirrored: dice.roll() < 0.5, ..plant })
    }

    /// A coarse tile knows too little of a steep slope to stand one on it.
    fn can_hold_a_tree(&self, spot: &Spot) -> bool {
        self.site.steepness(spot) * self.sparseness <= 1.3
    }

    /// They stand about in pasture, and most of all in parkland.
    fn has_lone_tree(&self, cover: Cover, spot: &Spot, luck: f32) -> bool {
        let parkland = ramp(0.5, 0.7, self.site.field.planes.patch[spot.sample]);
        luck < 0.0006 + 0.022 * parkland && cover.turf > 0.5 && self.weather(spot).suits_trees()
    }

    fn weather(&self, spot: &Spot) -> Weather {
        let field = self.site.field;
        let height_m = field.base_m as f32 + field.planes.height_m[spot.sample];
        Weather::new(self.phases, self.middle, height_m, self.mildness_c)
    }

    fn tree(&self, spot: &Spot, dice: &mut Dice) -> Plant {
        let (weather, variant) = (self.weather(spot), usize::from(dice.roll() < 0.5));
        let ((conifer, shedding), kind) =
            (weather.stand(25.0 * self.site.field.planes.tone[spot.sample]), dice.roll());
        let size = mix(0.72, 1.2, dice.roll()) * (1.0 + 0.04 * self.sparseness);
        let leaves = self.climate.forest
            * Vec3::new(mix(1.6, 2.5, dice.roll()), 1.9, 1.4)
            * mix(0.75, 1.25, dice.roll());
        let tree = if kind < conifer {
            Plant::new(
                [Species::Spruce, Species::Pine][variant],
                3.9 * size,
                leaves * Vec3::new(0.62, 0.68, 0.85),
            )
        } else {
            self.broadleaf(
                [Species::Oak, Species::Beech][variant],
                6.2 * size,
                leaves,
                (kind < conifer + shedding).then_some(weather),
                dice,
            )
        };
        // Inside a wood the painted crowns will do; at its edge a tree stands against the sky.
        let is_exposed = self.site.is_at_edge_of_wood(spot);
        Plant {
            prominence_m: 4.6
                * size
                * if is_exposed { 1.2 * self.sparseness } else { self.sparseness.sqrt() },
            ..tree
        }
    }

    /// With `weather` if it sheds its leaves.
    fn broadleaf(
        &self,
        species: Species,
        radius_m: f32,
        leaves: Vec3,
        weather: Option<Weather>,
        dice: &mut Dice,
    ) -> Plant {
        let (turned, fallen) = weather.map_or((0.0, 0.0), |weather| weather.fall(4.0 * dice.roll() - 2.0));
        let [autumn, bare, _] = self.climate.faded.map(|hue| hue * leaves.y);
        let autumn = autumn * Vec3::new(1.15, mix(0.55, 1.5, dice.roll()), 1.0);
        let plant = Plant::new(species, radius_m, leaves.lerp(autumn, turned));
        if dice.roll() < fallen {
            Plant { species: Species::Bare, albedo: bare * 0.85, ..plant }
        } else {
            plant
        }
    }

    /// Flat-topped where it is hot, and elsewhere a juniper.
    fn thorn(&self, spot: &Spot, dice: &mut Dice) -> Plant {
        let leaves = self.climate.scrub * Vec3::new(1.5, 1.8, 1.2);
        let (species, size) =
            if self.weather(spot).is_frostless() { (Species::Thorn, 1.0) } else { (Species::Shrub, 0.6) };
        let tree = Plant::new(species, size * mix(2.5, 5.5, dice.roll()), leaves);
        Plant { prominence_m: tree.radius_m * 2.0 * self.sparseness.sqrt(), ..tree }
    }

    fn shrub(&self, cover: Cover, spot: &Spot, dice: &mut Dice) -> Plant {
        let radius_m = mix(0.35, 1.0, dice.roll().powi(2)) * (self.sparseness.sqrt() + 0.8 * cover.wooded);
        // The greyest bushes are those of pale deserts.
        let paleness = ramp(0.05, 0.25, self.site.texels.albedo(spot.texel).x);
        let leaves = (self.climate.scrub * Vec3::new(1.0, 1.15, 0.8).lerp(Vec3::splat(2.0), paleness))
            .lerp(Vec3::new(2.6, 2.2, 1.4) * self.climate.forest, cover.wooded)
            * mix(0.7, 1.3, dice.roll());
        let weather =
            Some(self.weather(spot)).filter(|weather| cover.wooded > 0.5 && weather.stand(10.0).1 > 0.5);
        let shrub = self.broadleaf(Species::Shrub, radius_m, leaves, weather, dice);
        Plant { prominence_m: radius_m * mix(4.0, 0.7, cover.wooded), ..shrub }
    }

    /// It has the colour of the ground, which is all that is left of it from further off.
    fn tuft(&self, cover: Cover, spot: &Spot, dice: &mut Dice) -> Plant {
        let ground = self.site.texels.albedo(spot.texel);
        let dry = Vec3::ONE.lerp(Vec3::new(1.5, 1.15, 1.1), dice.roll().powi(4));
        let straw = self.climate.scrub * Vec3::new(4.0, 3.2, 2.6);
        let blades = (straw * (1.4 * ground.y / straw.y).min(1.0))
            .lerp(ground * Vec3::new(1.5, 1.6, 1.4), ramp(0.1, 0.4, cover.turf))
            * dry;
        let tuft =
            Plant::new(Species::Tuft, mix(0.11, 0.19, dice.roll()) * self.sparseness.powf(0.4), blades);
        let rankness = mix(0.6, 1.25, dice.roll().powi(2));
        Plant {
            height_m: tuft.height_m * rankness,
            prominence_m: mix(0.045, 0.1, dice.roll().powi(2)) * self.sparseness.powf(0.8),
            ..tuft
        }
    }
}

impl Plant {
    fn new(species: Species, radius_m: f32, albedo: Vec3) -> Self {
        let height_m = radius_m * species.height();
        Self {
            offset_m: Vec3::ZERO,
            radius_m,
            height_m,
            albedo,
            species,
            is_mirrored: false,
            prominence_m: radius_m,
        }
    }
}
