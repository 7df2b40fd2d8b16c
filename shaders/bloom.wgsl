// One step down or up the pyramid of blurs that scatters light as a lens does.

// How far out the four taps lie, in the source's texels.
override REACH: f32;
override IS_FIRST: bool;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    let step = REACH / vec2f(textureDimensions(source));
    let flipped = vec2f(step.x, -step.y);
    let mean = 0.25 * (textureSampleLevel(source, smoothly, in.uv + step, 0.0)
        + textureSampleLevel(source, smoothly, in.uv - step, 0.0)
        + textureSampleLevel(source, smoothly, in.uv + flipped, 0.0)
        + textureSampleLevel(source, smoothly, in.uv - flipped, 0.0));
    // Alpha carries the brightness that `develop.wgsl` holds highlights back by. The Sun counts for no more than snow.
    return vec4f(mean.rgb, select(mean.a, min(luminance(mean.rgb), 3.0), IS_FIRST));
}
