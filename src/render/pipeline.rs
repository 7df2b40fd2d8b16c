//! The few kinds of pipeline, layout and pass that Landfall uses, without wgpu's long descriptors.

use super::{Gpu, shaders::Shader, tally, targets};

pub(super) const ADD: wgpu::BlendState = {
    let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
    wgpu::BlendState { color: add, alpha: add }
};

pub(super) const OVER: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent::OVER,
    alpha: wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Zero, ..wgpu::BlendComponent::OVER },
};

#[derive(Clone, Copy)]
pub(super) enum Binding {
    Uniform,
    Texture,
    /// Read texel by texel.
    Table,
    Layers,
    Solid,
    Sampler,
    Depths,
    Comparison,
}

pub(super) fn layout(gpu: &Gpu, label: &str, bindings: &[Binding]) -> wgpu::BindGroupLayout {
    let entry = |(binding, kind): (u32, &Binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        count: None,
        ty: match kind {
            Binding::Uniform => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Binding::Texture | Binding::Table | Binding::Layers | Binding::Solid => {
                wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float {
                        filterable: !matches!(kind, Binding::Table),
                    },
                    view_dimension: match kind {
                        Binding::Layers => wgpu::TextureViewDimension::D2Array,
                        Binding::Solid => wgpu::TextureViewDimension::D3,
                        _ => wgpu::TextureViewDimension::D2,
                    },
                    multisampled: false,
                }
            }
            Binding::Depths => wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Depth,
                view_dimension: wgpu::TextureViewDimension::D2Array,
                multisampled: false,
            },
            Binding::Comparison => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            Binding::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        },
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

pub(super) const fn vertices<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

#[derive(Clone, Copy)]
pub(super) enum Output {
    /// Opaque, into the scene, with a depth test.
    Solid {
        samples: u32,
    },
    /// Added to the scene.
    Glow {
        samples: u32,
    },
    /// Added to the scene, where no ground is in front of it.
    Aloft {
        samples: u32,
    },
    /// Laid over the scene, with its light already multiplied by its opacity. It dims the scene's alpha.
    Over {
        samples: u32,
    },
    /// The same, but hidden by what is nearer.
    Veil {
        samples: u32,
    },
    /// Depth alone, from the vertex function of this name.
    Shadow {
        entry: &'static str,
    },
    /// The same, with a fragment function that may discard.
    CutOutShadow {
        entry: &'static str,
    },
    Screen {
        format: wgpu::TextureFormat,
        blend: Option<wgpu::BlendState>,
    },
}

pub(super) struct Pipeline<'a> {
    pub shader: &'a Shader,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub constants: &'a [(&'a str, f64)],
    pub topology: wgpu::PrimitiveTopology,
    pub output: Output,
    /// The function's name, where the shader has several.
    pub fragment: Option<&'a str>,
}

impl<'a> Pipeline<'a> {
    pub fn new(shader: &'a Shader, groups: &'a [&'a wgpu::BindGroupLayout], output: Output) -> Self {
        Self {
            shader,
            groups,
            buffers: &[],
            constants: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            output,
            fragment: None,
        }
    }

    pub fn build(&self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let (label, module) = (Some(self.shader.name), &self.shader.compile(gpu, self.constants));
        let groups: Vec<_> = self.groups.iter().copied().map(Some).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &groups, immediate_size: 0 };
        let (entry_point, samples, colour) = match self.output {
            Output::Solid { samples } => (None, samples, Some((targets::LIGHT, None))),
            Output::Glow { samples } | Output::Aloft { samples } => {
                (None, samples, Some((targets::LIGHT, Some(ADD))))
            }
            Output::Over { samples } | Output::Veil { samples } => {
                (None, samples, Some((targets::LIGHT, Some(OVER))))
            }
            Output::Shadow { entry } | Output::CutOutShadow { entry } => (Some(entry), 1, None),
            Output::Screen { format, blend } => (None, 1, Some((format, blend))),
        };
        let targets = [colour.map(|(format, blend)| wgpu::ColorTargetState { blend, ..format.into() })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            fragment: (colour.is_some() || matches!(self.output, Output::CutOutShadow { .. })).then(|| {
                wgpu::FragmentState {
                    module,
                    entry_point: self.fragment,
                    compilation_options: Default::default(),
                    targets: &targets[..colour.iter().len()],
                }
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: matches!(self.output, Output::Solid { .. } | Output::Shadow { .. })
                    .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: self.output.depth(),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Output {
    fn depth(self) -> Option<wgpu::DepthStencilState> {
        use wgpu::CompareFunction::{Always, GreaterEqual, LessEqual};
        let (format, compare, bias) = match self {
            Self::Solid { .. } | Self::Aloft { .. } | Self::Veil { .. } => {
                (targets::DEPTH, GreaterEqual, Default::default())
            }
            Self::Glow { .. } | Self::Over { .. } => (targets::DEPTH, Always, Default::default()),
            Self::Shadow { .. } | Self::CutOutShadow { .. } => (
                targets::SHADOW,
                LessEqual,
                wgpu::DepthBiasState { constant: 4, slope_scale: 1.2, clamp: 0.0 },
            ),
            Self::Screen { .. } => return None,
        };
        Some(wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(matches!(
                self,
                Self::Solid { .. } | Self::Shadow { .. } | Self::CutOutShadow { .. }
            )),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias,
        })
    }
}

/// A pass that draws over what its target holds.
pub fn begin_over<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    timing: (&str, Option<wgpu::RenderPassTimestampWrites>),
    view: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    begin(encoder, timing, view, wgpu::LoadOp::Load)
}

pub(super) fn clear(encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView) {
    begin_cleared(encoder, ("clear", None), view);
}

pub(super) fn begin_cleared<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    timing: (&str, Option<wgpu::RenderPassTimestampWrites>),
    view: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    begin(encoder, timing, view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT))
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    (label, timestamp_writes): (&str, Option<wgpu::RenderPassTimestampWrites>),
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    tally::begin(
        encoder,
        &wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            timestamp_writes,
            ..Default::default()
        },
    )
}

/// A pass that covers its target with one triangle.
pub(super) fn draw_screen(
    encoder: &mut wgpu::CommandEncoder,
    timing: (&str, Option<wgpu::RenderPassTimestampWrites>),
    view: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    groups: &[&wgpu::BindGroup],
) {
    cover(begin_over(encoder, timing, view), pipeline, groups);
}

/// The same, in a pass that has been begun and perhaps cropped.
pub(super) fn cover(
    mut pass: wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    groups: &[&wgpu::BindGroup],
) {
    pass.set_pipeline(pipeline);
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, *group, &[]));
    tally::draw(&mut pass, 0..3, 0..1);
}
