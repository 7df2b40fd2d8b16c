//! The window's surface: a picture of the sky, with the panels drawn over it.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use glam::UVec2;
use winit::window::Window;

use crate::render::{Gpu, Overlay, Shapes, canvas};

/// A driver that is restarting gets this many tries, this far apart.
const REOPENING: (u32, Duration) = (20, Duration::from_millis(500));

pub struct Screen {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    /// The frame being drawn, and the one before it if that is yet to be shown. Both must go before the surface.
    frame: Option<wgpu::SurfaceTexture>,
    owed: Option<wgpu::SurfaceTexture>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    /// The last frame no longer suited the surface, as after a move to another screen.
    was_suboptimal: bool,
    /// Only [`Self::reopened`] can draw in the window again.
    pub is_lost: bool,
    display: winit::event_loop::OwnedDisplayHandle,
    pub overlay: Overlay,
    /// The sky while it is still, so that a moving pointer or a ticking clock redraws only the panels.
    still: Option<wgpu::TextureView>,
    sky_height: u32,
}

impl Screen {
    pub fn new(window: Arc<Window>, display: winit::event_loop::OwnedDisplayHandle) -> Result<Self> {
        let (gpu, surface) = Gpu::open(
            || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone())),
            |instance| Ok(Some(instance.create_surface(window.clone())?)),
        )?;
        let surface = surface.context("cannot draw in the window")?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the graphics driver cannot draw in this window")?;
        // Both the tone map and egui write sRGB values themselves.
        config.format =
            egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&gpu.adapter).formats)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let overlay = Overlay::new(&gpu, config.format);
        Ok(Self {
            window,
            frame: None,
            owed: None,
            gpu,
            surface,
            config,
            configured: false,
            was_suboptimal: false,
            is_lost: false,
            display,
            overlay,
            still: None,
            sky_height: 1,
        })
    }

    /// The same window and panels on a new device.
    pub fn reopened(mut self) -> Result<Self> {
        self.gpu.unless_lost(|| drop((self.frame.take(), self.owed.take())));
        let size = self.size();
        let (window, display, mut textures) = {
            let lost = self;
            (lost.window, lost.display, lost.overlay.into_textures())
        };
        let open = || Self::new(window.clone(), display.clone());
        let again = |_| {
            std::thread::sleep(REOPENING.1);
            open()
        };
        let opened = (0..REOPENING.0).fold(open(), |opened, _| opened.or_else(again));
        let mut screen = opened.context("the graphics device was lost, and did not come back")?;
        [screen.config.width, screen.config.height] = size;
        screen.overlay.upload(&mut textures);
        Ok(screen)
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Follows the window's size. None while it has no area, as when minimised.
    pub fn fit(&mut self) -> Option<[u32; 2]> {
        let limit = self.gpu.largest_texture();
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(limit));
        if size.contains(&0) {
            return None;
        }
        if !self.configured || size != [self.config.width, self.config.height] {
            self.show_owed();
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
            (self.configured, self.still) = (true, None);
        }
        Some(size)
    }

    /// The last size that it had with any area.
    pub fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }

    /// In pixels. It is less than the window where that is past the largest texture.
    pub fn rect(&self) -> egui::Rect {
        egui::Rect::from_min_size(egui::Pos2::ZERO, self.size().map(|side| side as f32).into())
    }

    /// Leaves the sky this share of the height. Returns whether that is all of it.
    pub fn give_sky(&mut self, share: f32) -> bool {
        self.sky_height = ((self.config.height as f32 * share).round() as u32).max(1);
        self.still.take_if(|still| still.texture().height() != self.sky_height);
        self.sky_height == self.config.height
    }

    pub fn has_still(&self) -> bool {
        self.still.is_some()
    }

    pub fn sky_size(&self) -> UVec2 {
        UVec2::new(self.config.width, self.sky_height)
    }

    /// Where to draw a sky that later frames will show again.
    pub fn still(&mut self) -> wgpu::TextureView {
        self.show_owed();
        let size = self.sky_size();
        self.still.get_or_insert_with(|| canvas(&self.gpu, "still", size, self.config.format)).clone()
    }

    /// False if this frame must be skipped. While one is owed, the next is taken on trust.
    pub fn begin_frame(&mut self) -> bool {
        self.owed.is_some() || self.frame().is_some()
    }

    /// Where to draw this frame.
    pub fn frame(&mut self) -> Option<wgpu::Texture> {
        self.show_owed();
        self.frame = self.frame.take().or_else(|| self.acquire());
        self.frame.as_ref().map(|frame| frame.texture.clone())
    }

    fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::*;
        let answer = self.surface.get_current_texture();
        let was_suboptimal = std::mem::replace(&mut self.was_suboptimal, matches!(answer, Suboptimal(_)));
        match answer {
            Success(frame) => return Some(frame),
            Suboptimal(frame) => {
                // Only once, since some drivers never find it better.
                self.configured = was_suboptimal;
                return Some(frame);
            }
            Timeout | Occluded => {}
            Outdated | Validation => self.configured = false,
            Lost => self.is_lost = true,
        }
        None
    }

    /// Shows the panels over the still sky or, without `over_still`, over what `sky` draws in the frame. Returns
    /// whether there was a frame. If another follows at once, a software driver draws this while that is composed.
    pub fn end_frame(
        &mut self,
        mut sky: wgpu::CommandEncoder,
        over_still: bool,
        shapes: Option<Shapes>,
        is_followed: bool,
    ) -> bool {
        if let Some(shapes) = shapes
            && let Some(target) = self.frame()
        {
            self.overlay.draw(&mut sky, &shapes, self.still.as_ref().filter(|_| over_still), &target);
        }
        // Just once, because Mesa's software driver takes no more work until it has done the last.
        self.gpu.queue.submit([sky.finish()]);
        self.owed = self.frame.take();
        let is_shown = self.owed.is_some();
        if !(is_followed && self.gpu.is_software()) {
            self.show_owed();
        }
        is_shown
    }

    pub fn show_owed(&mut self) {
        if let Some(frame) = self.owed.take() {
            self.window.pre_present_notify();
            self.gpu.queue.present(frame);
        }
    }
}
