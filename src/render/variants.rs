//! One shader's pipelines, by the values of its `override`s. Branches that are not taken still cost on a
//! software driver, so each case has its own, built when it is first needed.

use std::{
    cell::{OnceCell, RefCell},
    panic::resume_unwind,
    sync::MutexGuard,
    thread::JoinHandle,
};

use wgpu::RenderPipeline;

use super::{
    Gpu,
    pipeline::{Output, Pipeline},
    shaders::Shader,
    shelves::{Built, Constant, Shelf},
};

/// A pipeline that would only be quicker than its stand-in waits until none has been built for this many frames.
const CALM_FRAMES: u32 = 10;

pub(super) struct Variants {
    source: &'static Shader,
    groups: Vec<wgpu::BindGroupLayout>,
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub topology: wgpu::PrimitiveTopology,
    pub fragment: Option<&'static str>,
    output: Output,
    shelf: OnceCell<Shelf>,
    /// One at a time, so that those wanted only in passing are never built.
    coming: RefCell<Option<JoinHandle<Built>>>,
}

impl Variants {
    pub fn new(source: &'static Shader, groups: &[&wgpu::BindGroupLayout], output: Output) -> Self {
        Self {
            source,
            groups: groups.iter().copied().cloned().collect(),
            buffers: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            fragment: None,
            output,
            shelf: OnceCell::new(),
            coming: RefCell::default(),
        }
    }

    pub fn with_buffers(mut self, buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>]) -> Self {
        self.buffers = buffers;
        self
    }

    /// Every call must name the same constants in the same order.
    pub fn get(&self, gpu: &Gpu, constants: &[Constant]) -> RenderPipeline {
        self.get_or_like(gpu, constants, &[])
    }

    /// Where one is built that differs only in the `refinements`, it stands in while a thread builds this one.
    pub fn get_or_like(&self, gpu: &Gpu, constants: &[Constant], refinements: &[&str]) -> RenderPipeline {
        let (mut built, mut coming) = (self.built(gpu), self.coming.borrow_mut());
        if let Some(thread) = coming.take_if(|thread| thread.is_finished()) {
            let new = thread.join().unwrap_or_else(|fault| resume_unwind(fault));
            built.retain(|known| known.constants != new.constants);
            built.push(new);
        }
        let gap = |(index, known): (usize, &Built)| {
            Some((Gap::between(&known.constants, constants, refinements)?, index))
        };
        let (gap, index) = built.iter().enumerate().filter_map(gap).min().unwrap_or_else(|| {
            built.push(self.builder(gpu, constants)());
            (Gap::default(), built.len() - 1)
        });
        if gap.lacking > 0 || gap.spare > 0 && built.iter().all(|known| known.age_frames >= CALM_FRAMES) {
            coming.get_or_insert_with(|| std::thread::spawn(self.builder(gpu, constants)));
        }
        built[index].idle_frames = 0;
        built[index].pipeline.clone()
    }

    /// The same, for what can appear a few frames late. If none has been built, there is none until a thread has built it.
    /// With no `refinements` it is always exact, and on time.
    pub fn get_unless_first(
        &self,
        gpu: &Gpu,
        constants: &[Constant],
        refinements: &[&str],
    ) -> Option<RenderPipeline> {
        if !refinements.is_empty() {
            self.order(gpu, constants);
            let is_coming = self.coming.borrow().as_ref().is_some_and(|thread| !thread.is_finished());
            if is_coming && self.built(gpu).is_empty() {
                return None;
            }
        }
        Some(self.get_or_like(gpu, constants, refinements))
    }

    fn built(&self, gpu: &Gpu) -> MutexGuard<'_, Vec<Built>> {
        self.shelf.get_or_init(|| gpu.shelves.add()).built()
    }

    /// Sets a thread to build the first, which can then stand in for those like it.
    pub fn order(&self, gpu: &Gpu, constants: &[Constant]) {
        if self.built(gpu).is_empty() {
            self.coming.borrow_mut().get_or_insert_with(|| std::thread::spawn(self.builder(gpu, constants)));
        }
    }

    fn builder(&self, gpu: &Gpu, constants: &[Constant]) -> impl FnOnce() -> Built + use<> {
        let Self { source: shader, buffers, topology, fragment, output, .. } = *self;
        let (gpu, groups, constants) = (gpu.clone(), self.groups.clone(), constants.to_vec());
        move || {
            let groups = &Vec::from_iter(&groups);
            let pipeline =
                Pipeline { shader, groups, buffers, constants: &constants, topology, fragment, output }
                    .build(&gpu);
            Built::new(constants, pipeline)
        }
    }
}

/// How many refinements a pipeline has too little of, and too much. The first shows, and the second only costs time.
#[derive(Default, Eq, Ord, PartialEq, PartialOrd)]
struct Gap {
    lacking: u32,
    spare: u32,
}

impl Gap {
    /// `None` if they differ in anything else.
    fn between(known: &[Constant], wanted: &[Constant], refinements: &[&str]) -> Option<Self> {
        let mut unlike = known.iter().zip(wanted).filter(|(known, wanted)| known.1 != wanted.1);
        unlike.try_fold(Self::default(), |mut gap, ((name, has), (_, needs))| {
            *if has < needs { &mut gap.lacking } else { &mut gap.spare } += 1;
            refinements.contains(name).then_some(gap)
        })
    }
}

impl Drop for Variants {
    /// A thread must not be inside the driver when the program ends.
    fn drop(&mut self) {
        drop(self.coming.take().map(JoinHandle::join));
    }
}
