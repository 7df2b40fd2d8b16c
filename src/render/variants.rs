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
        let differences = |known: &Built| {
            let mut unlike =
                known.constants.iter().zip(constants).filter(|(known, wanted)| known.1 != wanted.1);
            unlike.try_fold(0, |count, (_, (name, _))| refinements.contains(name).then_some(count + 1))
        };
        let likest =
            built.iter().enumerate().filter_map(|(index, known)| Some((differences(known)?, index))).min();
        let (unlike, index) = likest.unwrap_or_else(|| {
            built.push(self.builder(gpu, constants)());
            (0, built.len() - 1)
        });
        if unlike > 0 {
            coming.get_or_insert_with(|| std::thread::spawn(self.builder(gpu, constants)));
        }
        built[index].idle_frames = 0;
        built[index].pipeline.clone()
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
            Built { constants, pipeline, idle_frames: 0 }
        }
    }
}

impl Drop for Variants {
    /// A thread must not be inside the driver when the program ends.
    fn drop(&mut self) {
        drop(self.coming.take().map(JoinHandle::join));
    }
}
