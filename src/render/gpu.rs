//! Finds an adapter and opens it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use anyhow::{Context, Result, ensure};
use wgpu::{Backends, Instance, InstanceDescriptor};

const NO_ADAPTER: &str = if cfg!(target_os = "linux") {
    "no usable graphics driver was found. Install your distribution's Vulkan driver, which also \
     works without a graphics card: on Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers`"
} else {
    "no usable graphics driver was found. Install the latest driver for this computer's graphics, \
     or its operating system's updates"
};

/// Memory is taken from the driver in blocks of this size, so that it soon goes back when its contents are dropped.
const BLOCK_BYTES: u64 = 4 << 20;

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) shelves: super::shelves::Shelves,
    is_lost: Arc<AtomicBool>,
}

impl Gpu {
    pub fn headless() -> Result<Self> {
        Ok(Self::open(InstanceDescriptor::new_without_display_handle, |_| Ok(None))?.0)
    }

    /// Prefers Vulkan, Metal or DX12 on real hardware, then OpenGL, then a software driver.
    /// `WGPU_BACKEND` overrides the choice. `surface` makes the window's surface, if there is a window.
    pub fn open(
        descriptor: impl Fn() -> InstanceDescriptor,
        surface: impl Fn(&Instance) -> Result<Option<wgpu::Surface<'static>>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>)> {
        let find = |backends| {
            let flags = wgpu::InstanceFlags::empty();
            let instance = Instance::new(InstanceDescriptor { backends, flags, ..descriptor() }.with_env());
            let surface = surface(&instance).ok()?;
            let options = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::from_env()
                    .unwrap_or(wgpu::PowerPreference::HighPerformance),
                compatible_surface: surface.as_ref(),
                ..Default::default()
            };
            let adapter = pollster::block_on(instance.request_adapter(&options)).ok()?;
            Some((adapter, surface))
        };
        let is_hardware =
            |found: &(wgpu::Adapter, _)| found.0.get_info().device_type != wgpu::DeviceType::Cpu;
        let (adapter, surface) = match find(Backends::PRIMARY) {
            Some(found) if is_hardware(&found) => Some(found),
            Some(software) => {
                has_render_node().then(|| find(Backends::GL).filter(is_hardware)).flatten().or(Some(software))
            }
            None => find(Backends::GL),
        }
        .context(NO_ADAPTER)?;

        let descriptor = wgpu::DeviceDescriptor {
            label: Some("landfall"),
            required_features: adapter.features() & (super::head_start::FEATURES | super::timer::FEATURES),
            required_limits: limits(&adapter)?,
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: BLOCK_BYTES..BLOCK_BYTES,
            },
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).context(NO_ADAPTER)?;
        let is_lost = Arc::<AtomicBool>::default();
        let (on_loss, on_error) = (is_lost.clone(), is_lost.clone());
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Relaxed));
        device.on_uncaptured_error(Arc::new(move |error| match error {
            wgpu::Error::OutOfMemory { .. } => on_error.store(true, Relaxed),
            // A new device would refuse the same shader again.
            _ => assert!(on_error.load(Relaxed), "{error}"),
        }));
        let gpu = Self { adapter, device, queue, shelves: Default::default(), is_lost };
        if gpu.is_software() {
            super::heap::keep_freed_memory();
        }
        Ok((gpu, surface))
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// As Mesa's is, which some passes are tuned for.
    pub(super) fn is_software_vulkan(&self) -> bool {
        self.is_software() && self.adapter.get_info().backend == wgpu::Backend::Vulkan
    }

    /// In pixels, along a side.
    pub fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// None if the device has gone, or has run out of memory. Whatever was made on it must then be dropped.
    pub fn unless_lost<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        // Some of wgpu's calls panic on a lost device, and it tells of the loss only when polled.
        let done = catch_unwind(AssertUnwindSafe(work));
        drop(self.device.poll(wgpu::PollType::Poll));
        (!self.is_lost.load(Relaxed)).then(|| done.unwrap_or_else(|fault| resume_unwind(fault)))
    }

    pub(super) fn sampler(
        &self,
        label: &str,
        mipmap_filter: wgpu::MipmapFilterMode,
        edges: wgpu::AddressMode,
    ) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some(label),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter,
            address_mode_u: edges,
            address_mode_v: edges,
            address_mode_w: edges,
            ..Default::default()
        })
    }

    /// Waits for what has been uploaded, and hands the memory that it took back to the system.
    pub(super) fn flush(&self) {
        self.queue.submit([]);
        // A lost device is reported by the frame itself.
        drop(self.finish());
        super::heap::return_freed_memory();
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Submits what `record` encodes.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.encoder();
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Leaves a fresh encoder, so that buffers which the work so far reads can be written again.
    pub fn submit_so_far(&self, encoder: &mut wgpu::CommandEncoder) {
        self.queue.submit([std::mem::replace(encoder, self.encoder()).finish()]);
    }

    /// Blocks until everything submitted has been drawn.
    pub fn finish(&self) -> Result<()> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .context("the graphics device stopped answering")?;
        ensure!(!self.is_lost.load(Relaxed), "the graphics device was lost, or ran out of memory");
        Ok(())
    }

    /// Copies out a buffer made with `MAP_READ`, once the GPU has finished with it.
    pub(super) fn read<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer) -> Result<Vec<T>> {
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.finish()?;
        let items = bytemuck::pod_collect_to_vec(
            &buffer.get_mapped_range(..).context("the graphics device returned no picture")?,
        );
        buffer.unmap();
        Ok(items)
    }

    pub(super) fn buffer(&self, label: &str, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor = wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage,
            mapped_at_creation: false,
        };
        self.device.create_buffer(&descriptor)
    }

    /// Binds the resources at 0, 1, 2 and so on.
    pub(super) fn bind(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }
}

/// WebGL 2's, which have no compute shaders, but with the adapter's own sizes of texture.
fn limits(adapter: &wgpu::Adapter) -> Result<wgpu::Limits> {
    let least = wgpu::Limits::downlevel_webgl2_defaults();
    let (least_side, mut limits) = (least.max_texture_dimension_2d, least.using_resolution(adapter.limits()));
    if let Ok(text) = std::env::var("LANDFALL_LARGEST_TEXTURE") {
        let side = text.parse().ok().filter(|&side| side >= least_side);
        let side = side.with_context(|| format!("LANDFALL_LARGEST_TEXTURE must be {least_side} or more"))?;
        limits.max_texture_dimension_1d = limits.max_texture_dimension_1d.min(side);
        limits.max_texture_dimension_2d = limits.max_texture_dimension_2d.min(side);
    }
    Ok(limits)
}

/// Where there is no GPU, spares the Vulkan loader from opening Mesa's drivers for them, which take 5 MB.
///
/// # Safety
/// No other thread may have started, since this sets an environment variable.
pub unsafe fn skip_absent_drivers() {
    const SKIPPED: &str = "VK_LOADER_DRIVERS_DISABLE";
    if !has_render_node() && std::env::var_os(SKIPPED).is_none() {
        // SAFETY: as the caller promises.
        unsafe { std::env::set_var(SKIPPED, "*radeon*,*intel*") };
    }
}

/// Loading OpenGL costs start-up time and memory, so on Linux it is tried only if there is a GPU to find.
fn has_render_node() -> bool {
    !cfg!(target_os = "linux") || std::path::Path::new("/dev/dri").exists()
}
