//! The triangles that join a tile's vertices.

use std::ops::Range;

use super::{HALF, MAX_DENSITY, MESH_CELLS, ROW, STORED};

/// Triangle lists for every density and every choice of quadrants.
pub struct Indices {
    pub all: Vec<u16>,
    ranges: Vec<Range<u32>>,
}

impl Default for Indices {
    fn default() -> Self {
        let mut indices = Self { all: Vec::new(), ranges: Vec::new() };
        for (density, quadrants) in
            (1..=MAX_DENSITY).flat_map(|density| (0..16).map(move |bits| (density, bits)))
        {
            indices.add_list(density, quadrants);
        }
        let mut places = vec![0; STORED.len()];
        (0..).zip(STORED.iter()).for_each(|(place, (number, _))| places[*number] = place);
        indices.all.iter_mut().for_each(|index| *index = places[usize::from(*index)]);
        indices
    }
}

impl Indices {
    /// The list that draws these quadrants (a bit for each).
    pub fn range(&self, density: u32, quadrants: u8) -> Range<u32> {
        self.ranges[(density as usize - 1) * 16 + usize::from(quadrants)].clone()
    }

    fn add_list(&mut self, density: u32, quadrants: u8) {
        let (start, step) = (self.all.len() as u32, MESH_CELLS >> density);
        let is_drawn =
            |x: usize, y: usize| x.max(y) < MESH_CELLS && quadrants >> (x / HALF + y / HALF * 2) & 1 == 1;
        let lines = || (0..MESH_CELLS).step_by(step);
        let cells = || lines().flat_map(|y| lines().map(move |x| (x, y))).filter(|&(x, y)| is_drawn(x, y));
        let mut quad =
            |[a, b, c, d]: [usize; 4]| self.all.extend([a, b, d, a, d, c].map(|index| index as u16));
        for first in cells().map(|(x, y)| y * ROW + x) {
            quad([first, first + step, first + step * ROW, first + step * ROW + step]);
        }
        let under_row = |x: usize, y: usize| (y * ROW + x, ROW * ROW + y / HALF * ROW + x);
        let under_column = |x: usize, y: usize| (y * ROW + x, ROW * ROW + (3 + x / HALF) * ROW + y);
        for (x, y) in cells() {
            let (right, top) = (x + step, y + step);
            for (beyond, from, to) in [
                ((x, y.wrapping_sub(1)), under_row(x, y), under_row(right, y)),
                ((right, y), under_column(right, y), under_column(right, top)),
                ((x, top), under_row(right, top), under_row(x, top)),
                ((x.wrapping_sub(1), y), under_column(x, top), under_column(x, y)),
            ] {
                if !is_drawn(beyond.0, beyond.1) {
                    quad([from.1, to.1, from.0, to.0]);
                }
            }
        }
        self.ranges.push(start..self.all.len() as u32);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::mesh::layout;

    #[test]
    fn any_choice_of_quadrants_is_one_sheet_whose_only_open_edge_is_the_hem_of_its_skirt() {
        let (indices, layout) = (Indices::default(), layout());
        for (density, quadrants) in
            [1, 2, 4].into_iter().flat_map(|density| (1..16).map(move |bits| (density, bits)))
        {
            let range = indices.range(density, quadrants);
            let triangles = indices.all[range.start as usize..range.end as usize].as_chunks::<3>().0;
            let corners = triangles.iter().map(|triangle| triangle.map(|index| layout[usize::from(index)]));
            let edges: HashSet<_> = corners.clone().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
            let mut open = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
            assert!(open.all(|(from, to)| from[3] == 1 && to[3] == 1));
            let level = corners.filter(|corners| corners.iter().all(|corner| corner[3] == 0)).count();
            assert_eq!(level as u32, quadrants.count_ones() << (2 * density - 1));
        }
    }
}
