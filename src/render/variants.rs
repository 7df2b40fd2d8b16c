//! One shader's pipelines, by the values of its `override`s. Branches that are not taken still cost on a
//! software driver, so each case has its own, built when it is first needed.

use std::{
    cell::RefCell,
    panic::resume_unwind,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use wgpu::RenderPipeline;

use super::{
    Gpu,
    pipeline::{Output, Pipeline},
    shaders::Shader,
};

/// Each can hold megabytes of a driver's memory, so a new one pushes out any more than this that are idle.
const KEPT: usize = 10;
const IDLE: Duration = Duration::from_millis(500);

type Constant = (&'static str, f64);

struct Built {
    constants: Vec<Constant>,
    pipeline: RenderPipeline,
    used: Instant,
}

pub(super) struct Variants {
    source: &'static Shader,
    groups: Vec<wgpu::BindGroupLayout>,
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub topology: wgpu::PrimitiveTopology,
    output: Output,
    /// The least recently used comes first.
    built: RefCell<Vec<Built>>,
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
            output,
            built: RefCell::default(),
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
        let (mut built, mut coming) = (self.built.borrow_mut(), self.coming.borrow_mut());
        if let Some(thread) = coming.take_if(|thread| thread.is_finished()) {
            add(&mut built, thread.join().unwrap_or_else(|fault| resume_unwind(fault)));
        }
        let differences = |known: &Built| {
            let mut unlike =
                known.constants.iter().zip(constants).filter(|(known, wanted)| known.1 != wanted.1);
            unlike.try_fold(0, |count, (_, (name, _))| refinements.contains(name).then_some(count + 1))
        };
        let likest =
            built.iter().enumerate().filter_map(|(index, known)| Some((differences(known)?, index))).min();
        let found = match likest {
            Some((count, index)) => {
                if count > 0 {
                    coming.get_or_insert_with(|| std::thread::spawn(self.builder(gpu, constants)));
                }
                built.remove(index)
            }
            None => self.builder(gpu, constants)(),
        };
        let (pipeline, found) = (found.pipeline.clone(), Built { used: Instant::now(), ..found });
        if likest.is_some() {
            built.push(found)
        } else {
            add(&mut built, found)
        }
        pipeline
    }

    /// Sets a thread to build the first, which can then stand in for those like it.
    pub fn order(&self, gpu: &Gpu, constants: &[Constant]) {
        if self.built.borrow().is_empty() {
            self.coming.borrow_mut().get_or_insert_with(|| std::thread::spawn(self.builder(gpu, constants)));
        }
    }

    fn builder(&self, gpu: &Gpu, constants: &[Constant]) -> impl FnOnce() -> Built + use<> {
        let Self { source: shader, buffers, topology, output, .. } = *self;
        let (gpu, groups, constants) = (gpu.clone(), self.groups.clone(), constants.to_vec());
        move || {
            let groups = &Vec::from_iter(&groups);
            let pipeline =
                Pipeline { shader, groups, buffers, constants: &constants, topology, output }.build(&gpu);
            Built { constants, pipeline, used: Instant::now() }
        }
    }
}

fn add(built: &mut Vec<Built>, new: Built) {
    built.retain(|known| known.constants != new.constants);
    built.push(new);
    let excess = built.len().saturating_sub(KEPT);
    built.extract_if(..excess, |known| known.used.elapsed() > IDLE).for_each(drop);
}

impl Drop for Variants {
    /// A thread must not be inside the driver when the program ends.
    fn drop(&mut self) {
        drop(self.coming.take().map(JoinHandle::join));
    }
}
