//! The tiles of every world that are in memory, and the ground as it was last chosen for drawing.

use std::{collections::HashMap, sync::Arc, time::Duration};

use glam::DVec3;

use crate::{
    Eye, Patch, Styling, Tile, TileId, World,
    jobs::{Jobs, Request, TileKey},
    mesh::Outline,
    select::{Selection, TileSource, select},
    styling::Changeover,
};

/// A tile that arrives late grows out of its parent over this long.
const FADE_IN_S: f32 = 0.2;
/// More in one frame would make a hitch of uploading them. A frame that is slow anyway can take more.
const ARRIVALS_PER_S: f32 = 1000.0;
const ARRIVALS_PER_FRAME: (usize, usize) = (24, 128);
/// Tiles that are needed later are begun so many to a thread in each frame. All at once, they would double its time.
const LATER_PER_THREAD: usize = 3;
const LATER_URGENCY: f32 = 0.015;
/// Unused tiles kept, as a share of those in use, so that looking round does not start again.
const SPARE_SHARE: f32 = 0.15;
const MIN_SPARE: usize = 32;
/// Asking the height of a world that is not in view fills its caches too, with no tile to evict.
const FRAMES_BETWEEN_SWEEPS: u64 = 32;

/// A little over the height of a standing eye, so as to see all that it will.
const LIFTED_M: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Now,
    Later,
}

struct Resident {
    tile: Arc<Tile>,
    arrival: f32,
    last_used: u64,
}

/// One world as it is drawn this frame.
struct Drawn {
    eye: Eye,
    patches: Vec<Patch>,
}

pub struct Landscape {
    worlds: HashMap<usize, Arc<World>>,
    residents: HashMap<TileKey, Resident>,
    drawn: HashMap<usize, Drawn>,
    changeovers: HashMap<usize, Changeover>,
    requests: Vec<Request>,
    jobs: Jobs,
    frame: u64,
    elapsed_s: f32,
    complete: bool,
}

struct Source<'a>(&'a HashMap<TileKey, Resident>, usize);

impl TileSource for Source<'_> {
    fn ready(&self, id: TileId) -> Option<(&Outline, f32)> {
        self.0.get(&(self.1, id)).map(|resident| (&resident.tile.shape.outline, resident.arrival))
    }
}

impl Landscape {
    /// Worlds are named by their place in the list.
    pub fn new(worlds: Vec<Option<Arc<World>>>) -> Self {
        Self {
            worlds: (0..).zip(worlds).filter_map(|(index, world)| Some((index, world?))).collect(),
            residents: HashMap::new(),
            drawn: HashMap::new(),
            changeovers: HashMap::new(),
            elapsed_s: 0.0,
            requests: Vec::new(),
            jobs: Jobs::new(),
            frame: 0,
            complete: false,
        }
    }

    /// Adds a world that was not in the list.
    pub fn open(&mut self, index: usize, world: &Arc<World>) {
        self.worlds.entry(index).or_insert_with(|| world.clone());
    }

    /// Takes in finished tiles, without waiting for any.
    pub fn begin_frame(&mut self, elapsed_s: f32) {
        self.frame += 1;
        self.elapsed_s = elapsed_s;
        self.drawn.clear();
        self.complete = true;
        for _ in 0..((elapsed_s * ARRIVALS_PER_S) as usize).clamp(ARRIVALS_PER_FRAME.0, ARRIVALS_PER_FRAME.1)
        {
            if !self.admit(Duration::ZERO) {
                break;
            }
        }
        for resident in self.residents.values_mut() {
            resident.arrival = (resident.arrival + elapsed_s / FADE_IN_S).min(1.0);
        }
    }

    /// Says how a world should look, before it is looked at. Its tiles change when enough are ready.
    pub fn restyle(&mut self, world: usize, styling: Styling) {
        let change = self.changeovers.entry(world).or_insert_with(|| Changeover::new(styling));
        if change.is_done() && change.shown == styling {
            return;
        }
        let in_use = self
            .residents
            .iter()
            .filter(|(key, resident)| key.0 == world && resident.last_used + 1 >= self.frame);
        change.want(styling, self.elapsed_s, in_use.count());
        self.complete &= change.is_done();
    }

    /// Puts a world's new tiles in the places of those just chosen, if enough are ready. The camera
    /// is about to follow the ground up or down, so the point that detail is measured from does too.
    fn change_over(&mut self, world: usize) {
        let underfoot = self.eye_m(world).map(|eye_m| self.worlds[&world].figure.locate(eye_m).0);
        let ground_m = |landscape: &Self| landscape.resting_height_m(world, underfoot?);
        let before_m = ground_m(self);
        let Some(change) = self.changeovers.get_mut(&world) else { return };
        let is_ready = (self.residents.iter())
            .filter(|(key, resident)| key.0 == world && resident.last_used == self.frame)
            .all(|(key, resident)| {
                resident.tile.styling == change.making || change.waiting.contains_key(&key.1)
            });
        if is_ready || change.has_a_batch() {
            for (id, tile) in change.waiting.drain() {
                let arrival = self.residents.get(&(world, id)).map_or(0.0, |old| old.arrival);
                self.residents
                    .insert((world, id), Resident { tile: Arc::new(tile), arrival, last_used: self.frame });
            }
        }
        if is_ready {
            self.residents.retain(|key, resident| key.0 != world || resident.tile.styling == change.making);
            change.shown = change.making;
        }
        if let (Some(up), Some(before_m), Some(after_m)) = (underfoot, before_m, ground_m(self))
            && is_ready
        {
            // New relief brings other ground into view, and needs other meshes.
            let eye = self.drawn[&world].eye;
            self.look(world, &Eye { position_m: eye.position_m + up * (after_m - before_m), ..eye });
        }
    }

    /// The finest tile in use in a direction.
    fn patch_at(&self, world: usize, direction: DVec3) -> Option<(&Patch, &Arc<Tile>)> {
        let leaf = TileId::containing(direction, TileId::MAX_LEVEL);
        let holding = self.drawn.get(&world)?.patches.iter().filter(|patch| patch.id.contains(leaf));
        holding
            .max_by_key(|patch| patch.id.level())
            .map(|patch| (patch, &self.residents[&(world, patch.id)].tile))
    }

    /// With no morphing.
    fn resting_height_m(&self, world: usize, direction: DVec3) -> Option<f64> {
        self.patch_at(world, direction).map(|(patch, tile)| tile.height_m(patch.id.within(direction)))
    }

    /// That of the tiles that are drawn.
    pub fn styling(&self, world: usize) -> Styling {
        self.changeovers.get(&world).map_or_else(Styling::default, |change| change.shown)
    }

    /// As [`World::finest_height_m`], with the relief that is drawn.
    pub fn finest_height_m(&self, index: usize, world: &World, direction: DVec3) -> f64 {
        world.finest_styled_height_m(direction, self.styling(index))
    }

    /// Chooses the tiles that show a world to this eye.
    pub fn look(&mut self, world: usize, eye: &Eye) {
        self.look_from(world, eye);
        // New tiles can bury the eye. The camera is about to be lifted out, and must have the view from there.
        let Some(figure) = self.worlds.get(&world).map(|world| world.figure) else { return };
        let (up, height_m) = figure.locate(eye.position_m);
        if let Some(ground_m) = self.height_m(world, up).filter(|&ground_m| ground_m > height_m) {
            self.look_from(world, &Eye { position_m: figure.position_m(up, ground_m + LIFTED_M), ..*eye });
        }
    }

    fn look_from(&mut self, world: usize, eye: &Eye) {
        let Selection { patches, wanted } = self.choose(world, eye, Need::Now);
        self.complete &= wanted.is_empty() && patches.iter().all(|patch| patch.arrival == 1.0);
        let has_every_face = patches.iter().filter(|patch| patch.id.level() == 0).count() == 6;
        if has_every_face {
            self.drawn.insert(world, Drawn { eye: *eye, patches });
        }
    }

    /// Prepares the tiles that an eye will need later, after those needed now.
    pub fn prefetch(&mut self, world: usize, eye: &Eye) {
        self.choose(world, eye, Need::Later);
    }

    /// Sets the workers to what was asked for this frame, and frees what has gone unused.
    pub fn end_frame(&mut self) {
        self.jobs.request(std::mem::take(&mut self.requests));
        let changing = self.changeovers.iter().filter(|(_, change)| change.is_under_way());
        for world in changing.map(|(&world, _)| world).collect::<Vec<_>>() {
            self.change_over(world);
        }
        let has_evicted = self.evict_unused();
        if has_evicted || self.frame.is_multiple_of(FRAMES_BETWEEN_SWEEPS) {
            for (&index, world) in &self.worlds {
                let in_use = TileId::roots().any(|root| {
                    self.residents.get(&(index, root)).is_some_and(|root| root.last_used == self.frame)
                });
                if !in_use {
                    world.forget();
                }
            }
        }
    }

    /// Returns whether any tile went.
    fn evict_unused(&mut self) -> bool {
        let mut unused: Vec<_> =
            self.residents.iter().filter(|(_, resident)| resident.last_used < self.frame).collect();
        let spare = (((self.residents.len() - unused.len()) as f32 * SPARE_SHARE) as usize).max(MIN_SPARE);
        if unused.len() <= spare {
            return false;
        }
        unused.sort_by_key(|(key, resident)| (std::cmp::Reverse(resident.last_used), key.1.level(), **key));
        let evicted: Vec<TileKey> = unused[spare..].iter().map(|(key, _)| **key).collect();
        for key in evicted {
            self.residents.remove(&key);
        }
        true
    }

    /// Blocks until every tile asked for has arrived. Still pictures use this; frames never do.
    pub fn wait(&mut self) {
        while !self.jobs.is_idle() {
            self.admit(Duration::from_millis(100));
        }
    }

    /// Whether the ground last looked at has all its detail.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    pub fn tile_count(&self) -> usize {
        self.residents.len()
    }

    /// The tiles in use on a world, drawn or not, nearest first; `None` until all six faces have arrived.
    pub fn patches(&self, world: usize) -> Option<impl Iterator<Item = (&Patch, &Arc<Tile>)> + Clone> {
        Some(
            self.drawn
                .get(&world)?
                .patches
                .iter()
                .map(move |patch| (patch, &self.residents[&(world, patch.id)].tile)),
        )
    }

    /// Where the eye was when the world's patches were chosen. Morphing is measured from there.
    pub fn eye_m(&self, world: usize) -> Option<DVec3> {
        self.drawn.get(&world).map(|drawn| drawn.eye.position_m)
    }

    /// The height of the triangle that is drawn in a direction, mid-morph or not.
    pub fn height_m(&self, world: usize, direction: DVec3) -> Option<f64> {
        let (drawn, figure) = (self.drawn.get(&world)?, self.worlds.get(&world)?.figure);
        let (patch, tile) = self.patch_at(world, direction)?;
        let grown = |within, height_m| {
            patch
                .grown(figure.position_m(patch.id.direction(within), height_m).distance(drawn.eye.position_m))
        };
        Some(tile.shape.height_m(patch.id.within(direction), patch.density, grown))
    }

    fn admit(&mut self, patience: Duration) -> bool {
        let Some((key, tile)) = self.jobs.collect(patience) else { return false };
        match self.changeovers.get_mut(&key.0) {
            Some(change) if tile.styling != change.making => {}
            Some(change) if change.is_under_way() => drop(change.waiting.insert(key.1, tile)),
            _ if self.residents.get(&key).is_some_and(|known| known.tile.styling == tile.styling) => {}
            _ => drop(
                self.residents
                    .insert(key, Resident { tile: Arc::new(tile), arrival: 0.0, last_used: self.frame }),
            ),
        }
        true
    }

    fn choose(&mut self, index: usize, eye: &Eye, need: Need) -> Selection {
        let Some(world) = self.worlds.get(&index) else { return Selection::default() };
        let underfoot = world.figure.locate(eye.position_m).0;
        let mut limits = world.limits();
        limits.core_m +=
            (limits.core_m - world.figure.radii_m()) * f64::from(self.styling(index).relief - 1.0);
        let selection = select(&Source(&self.residents, index), limits, eye, underfoot);
        for patch in &selection.patches {
            self.residents.entry((index, patch.id)).and_modify(|resident| resident.last_used = self.frame);
        }
        let change = self.changeovers.get(&index);
        let styling = change.map_or_else(Styling::default, |change| change.making);
        let is_needed = |id: &TileId| {
            self.residents.get(&(index, *id)).is_none_or(|resident| resident.tile.styling != styling)
                && change.is_none_or(|change| !change.waiting.contains_key(id))
        };
        let stale = selection.patches.iter().map(|patch| patch.id).filter(is_needed).map(|id| (id, 1e3));
        let mut missing: Vec<_> = selection.wanted.iter().copied().filter(|(id, _)| is_needed(id)).collect();
        if need == Need::Later {
            missing.sort_by(|a, b| b.1.total_cmp(&a.1));
            missing.truncate(LATER_PER_THREAD * rayon::current_num_threads());
        }
        let onward = Arc::new((limits, *eye));
        self.requests.extend(stale.chain(missing).map(|(id, urgency)| Request {
            onward: (need == Need::Now && !self.residents.contains_key(&(index, id))).then(|| onward.clone()),
            key: (index, id),
            styling,
            world: world.clone(),
            urgency: if need == Need::Now { urgency } else { urgency * LATER_URGENCY },
        }));
        selection
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Detail, Figure, Recipe};

    #[test]
    fn ground_needed_later_is_made_a_little_in_each_frame_and_is_whole_in_the_end() {
        let world = Arc::new(World::new(Figure::sphere(1e6), Recipe::default(), |_| &[]).unwrap());
        let eye = Eye {
            position_m: DVec3::Z * (1e6 + 100.0),
            sides: [DVec3::ZERO; 4],
            to_sun: None,
            pixel_rad: 0.004,
            detail: Detail { texel_px: 3.0, error_px: 7.0, max_density: 5 },
        };
        let made_by = |ask: fn(&mut Landscape, usize, &Eye)| -> Vec<usize> {
            let mut landscape = Landscape::new(vec![Some(world.clone())]);
            let frame = |_| {
                let before = landscape.tile_count();
                landscape.begin_frame(1.0);
                ask(&mut landscape, 0, &eye);
                landscape.end_frame();
                landscape.wait();
                landscape.tile_count() - before
            };
            (0..200).map(frame).take_while(|&count| count > 0).collect()
        };
        let (now, later) = (made_by(Landscape::look), made_by(Landscape::prefetch));
        let most = LATER_PER_THREAD * rayon::current_num_threads();
        assert!(later.len() > now.len() && later.iter().all(|&count| count <= most), "{now:?}, {later:?}");
        assert_eq!(later.iter().sum::<usize>(), now.iter().sum::<usize>());
    }
}
