// Spreads a picture over a larger target.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    return textureSample(picture, smoothly, in.uv);
}
