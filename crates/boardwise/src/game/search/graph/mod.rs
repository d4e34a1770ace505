//! The attack graph as bitboards: its components, and the images of a set under symmetry.
//!
//! Building it tests every pair of cells. A component or a set's images then take one pass over
//! the set, and the images after a move are the images before, less those of the closed cells.
//!
//! Tested through the search, by `every_width_and_processor_agrees_with_the_plain_mex`.

mod key;

use super::bits::Bits;
use super::cpu::Cpu;
use super::flood::Steps;
use super::layout::Layout;
use super::tiny;
use crate::board::Cell;
use crate::game::Game;
use crate::game::symmetry::WAYS;
use key::Grid;

/// Cells closed by the average move, from which a board counts as crowded.
const CROWDED: usize = 16;

/// A set of cells under each symmetry of the layout.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Images<const W: usize>([[u64; W]; WAYS]);

impl<const W: usize> Images<W> {
    const EMPTY: Self = Self([[0; W]; WAYS]);

    #[inline(always)]
    fn way(&self, way: usize) -> Bits<W> {
        Bits(self.0[way])
    }

    #[inline(always)]
    fn add(&mut self, cpu: impl Cpu, other: &Self) {
        cpu.set(self.0.as_flattened_mut(), other.0.as_flattened());
    }

    #[inline(always)]
    fn remove(&mut self, cpu: impl Cpu, other: &Self) {
        cpu.clear(self.0.as_flattened_mut(), other.0.as_flattened());
    }
}

pub struct Graph<const W: usize> {
    /// Each cell with those it attacks; an empty set for the index past the last.
    pub closed: Vec<Bits<W>>,
    /// Whether moves take so many cells that positions seldom fall apart.
    pub is_crowded: bool,
    /// For a quick flood fill, if the attacks allow one and it is worth having.
    pub steps: Option<Steps<W>>,
    cell_images: Vec<Images<W>>,
    closed_images: Vec<Images<W>>,
    /// Whether the layout has eight symmetries, and not just four.
    has_eight: bool,
    grid: Option<Grid>,
}

impl<const W: usize> Graph<W> {
    pub fn new(game: &Game, cells: &[Cell], layout: &Layout) -> Self {
        let mut cell_images = vec![Images::EMPTY; Bits::<W>::CAPACITY + 1];
        let mut closed_images = cell_images.clone();
        for (index, &cell) in cells.iter().enumerate() {
            let closed: Vec<usize> = (0..cells.len())
                .filter(|&other| other == index || game.attacks(cell, cells[other]))
                .collect();
            let bit = layout.images[0][index];
            for (way, image) in layout.images.iter().enumerate() {
                cell_images[bit].0[way] = Bits::single(image[index]).0;
                closed_images[bit].0[way] = Bits::of(closed.iter().map(|&other| image[other])).0;
            }
        }
        let closed: Vec<Bits<W>> = closed_images.iter().map(|images| images.way(0)).collect();
        let grid = layout.grid.map(|size| Grid::new(size, Bits::<W>::CAPACITY));
        let total_closed: usize = closed.iter().map(|set| set.len() as usize).sum();
        let is_crowded = total_closed > CROWDED * cells.len();
        let steps = if is_crowded { None } else { Steps::of(&closed) };
        Self {
            closed,
            is_crowded,
            steps,
            cell_images,
            closed_images,
            has_eight: layout.images.len() == WAYS,
            grid,
        }
    }

    /// The component of `cells` that holds its lowest cell.
    #[inline(always)]
    pub fn component(&self, cells: Bits<W>) -> Bits<W> {
        let mut edge = self.closed[cells.lowest()] & cells;
        let mut unseen = cells - edge;
        edge = edge.without_lowest();
        while !edge.is_empty() && !unseen.is_empty() {
            let mut reached = Bits::EMPTY;
            for cell in edge {
                reached = reached | self.closed[cell];
            }
            edge = reached & unseen;
            unseen = unseen - edge;
        }
        cells - unseen
    }

    /// The first of the components with the most cells.
    pub fn largest_component(&self, mut cells: Bits<W>) -> Bits<W> {
        let mut largest = Bits::EMPTY;
        while !cells.is_empty() {
            let part = self.component(cells);
            cells = cells - part;
            if part.len() > largest.len() {
                largest = part;
            }
        }
        largest
    }

    /// The nimber of at most seven cells.
    #[inline(always)]
    pub fn tiny(&self, cpu: impl Cpu, cells: Bits<W>) -> u32 {
        let mut left = cells;
        tiny::nimber(
            cells.len(),
            #[inline(always)]
            || {
                let row = self.closed[left.lowest()].packed(cpu, cells);
                left = left.without_lowest();
                row
            },
        )
    }

    #[inline(always)]
    pub fn images(&self, cpu: impl Cpu, cells: Bits<W>) -> Images<W> {
        let mut images = Images::EMPTY;
        for cell in cells {
            images.add(cpu, &self.cell_images[cell]);
        }
        images
    }

    /// The images after a move on `cell`, and without the cells `dropped`.
    #[inline(always)]
    pub fn after(
        &self,
        cpu: impl Cpu,
        images: &Images<W>,
        cell: usize,
        dropped: Bits<W>,
    ) -> Images<W> {
        let mut images = *images;
        images.remove(cpu, &self.closed_images[cell]);
        for cell in dropped {
            images.remove(cpu, &self.cell_images[cell]);
        }
        images
    }
}
