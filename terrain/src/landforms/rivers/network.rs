//! A tree of streams that gains bends and tributaries with each octave, after Gaillard and others'
//! Dendry (2019): a spring in each cell runs to the nearest stream of the octaves before.
//!
//! Choices are made in f64 from places on the body, so that every tile makes the same ones.

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::{
    field::{APRON, CELLS, Grid, SIDE},
    kernel::{Dice, scramble},
    landforms::{Octave, scatter::scatter},
};

/// In sizes of its octave. A cell is two across.
const LONGEST_TRIBUTARY: f64 = 2.4;
const SHORTEST_TRIBUTARY: f64 = 0.55;
/// Tributaries aim this far downstream, so that they join at sharp angles.
const LEAD: f64 = 0.7;
/// How far round the tile the tree must be right, for the next octave's to be right in turn.
const MARGINS: [f64; 3] = [1.0, 3.3, 5.6];
/// Smaller basins have no running water.
const LEAST_WET_BASIN_M: f32 = 3000.0;
const WATER_PER_BASIN: f32 = 4e-4;

/// A stretch of a stream, short enough to draw straight.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// From the body's centre, upstream first.
    pub ends_m: [DVec3; 2],
    /// The way that it flows at each.
    pub ways: [Vec3; 2],
    /// The root of the area that it drains.
    pub basin_m: f32,
    /// From the middle to the bank, or 0 if it is dry.
    pub water_m: f32,
    pub is_rainy: bool,
    pub key: u64,
}

impl Reach {
    /// Adds it to a list in pieces no longer than `longest_m`. Its ends stay, so its tributaries stay joined.
    fn bend(self, longest_m: f64, pieces: &mut Vec<Self>) {
        let chord_m = self.ends_m[1] - self.ends_m[0];
        if chord_m.length_squared() <= longest_m * longest_m {
            return pieces.push(self);
        }
        let (chord, mut dice) = (chord_m.as_vec3(), Dice(self.key));
        let (length_m, middle_m) = (chord.length(), self.ends_m[0] + 0.5 * chord_m);
        // Rivers meander with a wavelength of about twelve widths, and are smooth below that.
        let wander = match length_m / (self.water_m + 1e-4 * self.basin_m) {
            ..10.0 => 0.03,
            ..50.0 => 0.42,
            _ => 0.2,
        };
        let aside = middle_m.as_vec3().normalize().cross(chord) * (wander * (2.0 * dice.roll() - 1.0));
        let bow = (self.ways[0] - self.ways[1]) * (length_m / 8.0);
        let point_m = middle_m + (aside + bow).as_dvec3();
        let way = (6.0 * chord - (self.ways[0] + self.ways[1]) * length_m).normalize();
        let [from_m, to_m] = self.ends_m;
        Self { ends_m: [from_m, point_m], ways: [self.ways[0], way], key: dice.0, ..self }
            .bend(longest_m, pieces);
        Self { ends_m: [point_m, to_m], ways: [way, self.ways[1]], key: scramble(!dice.0), ..self }
            .bend(longest_m, pieces);
    }
}

/// A tile taken as flat, to tell about which samples lie near a point.
pub(super) struct Plan {
    middle_m: DVec3,
    /// The change of column and of row with each metre.
    gradients: [DVec3; 2],
    /// How far out the answer may be, in samples.
    doubt: f32,
    samples_per_m: Vec2,
}

impl Plan {
    pub fn new(grid: &Grid) -> Self {
        let gradients = grid.gradients;
        Self {
            middle_m: grid.id.direction(DVec2::splat(0.5)) * grid.radius_m,
            gradients,
            doubt: 0.05 + 100.0 / (1u32 << grid.id.level()) as f32,
            samples_per_m: Vec2::from(gradients.map(|gradient| gradient.length() as f32)),
        }
    }

    /// Its column and row.
    #[inline(always)]
    pub fn sample(&self, point_m: DVec3) -> Vec2 {
        let ([across, up], offset_m) = (self.gradients, point_m - self.middle_m);
        DVec2::new(across.dot(offset_m), up.dot(offset_m)).as_vec2() + (CELLS / 2 + APRON) as f32
    }

    pub fn samples_in(&self, length_m: f32) -> Vec2 {
        self.samples_per_m * length_m + self.doubt
    }

    /// The least and greatest column and row within `margin_m` of a line.
    #[inline(always)]
    pub fn bounds(&self, ends_m: [DVec3; 2], margin_m: f32) -> [Vec2; 2] {
        let (from, to, margin) = (self.sample(ends_m[0]), self.sample(ends_m[1]), self.samples_in(margin_m));
        [from.min(to) - margin, from.max(to) + margin]
    }

    #[inline(always)]
    pub fn is_near(&self, ends_m: [DVec3; 2], margin_m: f64) -> bool {
        let [low, high] = self.bounds(ends_m, margin_m as f32);
        low.max_element() < SIDE as f32 && high.min_element() > -1.0
    }
}

impl Octave<'_> {
    /// Only the two finest octaves are painted; the rest go to a tile's children.
    pub(super) fn is_handed_down(&self) -> bool {
        self.scale >= 4
    }

    /// How far round the tile streams are needed: further, if tributaries are to be found for them.
    pub(super) fn stream_margin_m(&self, branches: bool) -> f64 {
        let sought = if branches { 2.0 * LONGEST_TRIBUTARY } else { 0.0 };
        self.size_m() * (MARGINS[(self.scale as usize - 2).min(2)] + sought)
    }
}

/// The streams of the octave before, with this one's bends, and its tributaries if there are to be any.
pub(super) fn grow<'a>(
    octave: &Octave,
    plan: &Plan,
    older: impl Iterator<Item = &'a Reach>,
    branches: bool,
) -> Vec<Reach> {
    let (size_m, margin_m) = (octave.size_m(), octave.stream_margin_m(false));
    let sought_m = octave.stream_margin_m(branches);
    let mut reaches = Vec::with_capacity(2048);
    for reach in older.filter(|reach| plan.is_near(reach.ends_m, sought_m + 0.6 * size_m)) {
        reach.bend(1.3 * size_m, &mut reaches);
    }
    if branches && !reaches.is_empty() {
        let longest_m = LONGEST_TRIBUTARY * size_m;
        let bins = Bins::new(&reaches, plan, sought_m, longest_m);
        scatter(octave, "springs", 1.0, margin_m + longest_m, |direction, dice| {
            let spring_m = direction * octave.grid.radius_m;
            if plan.is_near([spring_m; 2], margin_m + longest_m)
                && let Some(trunk) = bins.outlet(spring_m, plan, size_m)
            {
                let tributary = tributary(spring_m, &reaches[trunk], size_m as f32, dice);
                let first = reaches.len();
                tributary.bend(0.9 * spring_m.distance(tributary.ends_m[1]), &mut reaches);
                reaches[first].basin_m *= 0.55;
            }
        });
    }
    if octave.is_handed_down() {
        reaches.retain(|reach| plan.is_near(reach.ends_m, margin_m));
        reaches.shrink_to_fit();
    }
    reaches
}

fn tributary(spring_m: DVec3, trunk: &Reach, size_m: f32, dice: &mut Dice) -> Reach {
    let chord_m = (trunk.ends_m[0] - spring_m).as_vec3();
    let (way, basin_m) = (chord_m.normalize(), size_m + 0.8 * chord_m.length());
    let is_wet = trunk.is_rainy && basin_m > LEAST_WET_BASIN_M;
    Reach {
        ends_m: [spring_m, trunk.ends_m[0]],
        ways: [way, (way + 0.5 * trunk.ways[0]).normalize()],
        basin_m,
        water_m: if is_wet { WATER_PER_BASIN * basin_m } else { 0.0 },
        is_rainy: trunk.is_rainy,
        key: scramble(!dice.0),
    }
}

/// The upper ends of some reaches, sorted into squares that are as wide as a search.
struct Bins {
    corner: Vec2,
    per_sample: Vec2,
    side: usize,
    /// Where each square's ends start, row by row.
    starts: Vec<u32>,
    /// Each one's place, the way that it flows, and its index.
    ends: Vec<(DVec3, Vec3, u32)>,
}

impl Bins {
    fn new(reaches: &[Reach], plan: &Plan, margin_m: f64, width_m: f64) -> Self {
        let (margin, width) = (plan.samples_in(margin_m as f32), plan.samples_in(width_m as f32));
        let side = ((2.0 * margin + SIDE as f32) / width).max_element() as usize + 3;
        let (starts, ends) = (vec![0; side * side + 2], vec![Default::default(); reaches.len()]);
        let mut bins = Self { corner: -margin - width, per_sample: width.recip(), side, starts, ends };
        let squares: Vec<_> = reaches.iter().map(|reach| bins.square(plan.sample(reach.ends_m[0]))).collect();
        squares.iter().for_each(|square| bins.starts[square + 2] += 1);
        (1..bins.starts.len()).for_each(|square| bins.starts[square] += bins.starts[square - 1]);
        for ((index, reach), square) in (0..).zip(reaches).zip(squares) {
            bins.ends[bins.starts[square + 1] as usize] = (reach.ends_m[0], reach.ways[0], index);
            bins.starts[square + 1] += 1;
        }
        bins
    }

    /// Never one on the border, so that it has all its neighbours.
    #[inline(always)]
    fn square(&self, sample: Vec2) -> usize {
        let at =
            ((sample - self.corner) * self.per_sample).clamp(Vec2::ONE, Vec2::splat((self.side - 2) as f32));
        at.y as usize * self.side + at.x as usize
    }

    /// The reach that a spring runs to, unless it is too near a stream or too far from any.
    fn outlet(&self, spring_m: DVec3, plan: &Plan, size_m: f64) -> Option<usize> {
        let square = self.square(plan.sample(spring_m));
        let (nearest, furthest) =
            ((SHORTEST_TRIBUTARY * size_m).powi(2), (LONGEST_TRIBUTARY * size_m).powi(2));
        let mut best = (f64::MAX, None);
        for middle in [square, square - self.side, square + self.side] {
            for &(end_m, way, index) in
                &self.ends[self.starts[middle - 1] as usize..self.starts[middle + 2] as usize]
            {
                let to_end_m = end_m - spring_m;
                if to_end_m.length_squared() < nearest {
                    return None;
                }
                let cost = to_end_m.length_squared() - 2.0 * LEAD * size_m * to_end_m.dot(way.as_dvec3());
                if cost < best.0 && to_end_m.length_squared() < furthest {
                    best = (cost, Some(index as usize));
                }
            }
        }
        best.1
    }
}
