//! Times the passes on the GPU, when asked and where the adapter can.

use std::cell::RefCell;

use anyhow::Result;
use wgpu::{BufferUsages, RenderPassTimestampWrites};

use super::Gpu;

pub(super) const FEATURES: wgpu::Features = wgpu::Features::TIMESTAMP_QUERY;
const STAMPS: u32 = 16;

#[derive(Default)]
pub(super) struct Timer {
    queries: Option<wgpu::QuerySet>,
    /// This frame's passes. Each lasts until the next begins.
    begun: RefCell<Vec<&'static str>>,
}

impl Timer {
    pub fn running(gpu: &Gpu) -> Self {
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("passes"), ty: wgpu::QueryType::Timestamp, count: STAMPS };
        let can_time = gpu.device.features().contains(FEATURES);
        Self {
            queries: can_time.then(|| gpu.device.create_query_set(&descriptor)),
            begun: RefCell::default(),
        }
    }

    /// A name that has just been given goes on being timed.
    pub fn start(&self, pass: &'static str) -> Option<RenderPassTimestampWrites<'_>> {
        let mut begun = self.begun.borrow_mut();
        let query_set = self.queries.as_ref().filter(|_| begun.last() != Some(&pass))?;
        begun.push(pass);
        let beginning_of_pass_write_index = Some(begun.len() as u32 - 1);
        Some(RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index,
            end_of_pass_write_index: None,
        })
    }

    pub fn begin_frame(&self) {
        self.begun.take();
    }

    pub fn last(&self, pass: &'static str) -> Option<RenderPassTimestampWrites<'_>> {
        let start = self.start(pass)?;
        Some(RenderPassTimestampWrites {
            end_of_pass_write_index: Some(self.begun.borrow().len() as u32),
            ..start
        })
    }

    /// Milliseconds in each pass of the latest frame. It waits for the GPU.
    pub fn read(&self, gpu: &Gpu) -> Result<Vec<(&'static str, f64)>> {
        let (Some(queries), begun) = (&self.queries, self.begun.take()) else { return Ok(Vec::new()) };
        let size = (begun.len() + 1) * size_of::<u64>();
        let resolved = gpu.buffer("stamps", size, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let readable = gpu.buffer("stamps", size, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        gpu.submit(|encoder| {
            encoder.resolve_query_set(queries, 0..begun.len() as u32 + 1, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        });
        let stamps: Vec<u64> = gpu.read(&readable)?;
        let tick_ms = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        Ok(begun
            .into_iter()
            .zip(stamps.windows(2).map(|pair| pair[1].saturating_sub(pair[0]) as f64 * tick_ms))
            .collect())
    }
}
