// Draws plants as the Sun sees them, so that their shadows are dappled.

@group(1) @binding(0) var likenesses: texture_2d<f32>;
@group(1) @binding(1) var reader: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) place: vec4f,
}

@vertex
fn plant(in: PlantVertex) -> Varyings {
    let to_sun = vec3f(0.0, 0.0, 1.0) * cascade.sun_from_body;
    let card = card(likenesses, in, in.species_up.yzw, to_sun, 0.002 / cascade.sphere.w);
    return Varyings(project(card.from_eye_m), at_one_level(card.place));
}

@fragment
fn cut_out(in: Varyings) {
    if is_gap(rough_likeness(likenesses, reader, in.place, 0.5), in.place) {
        discard;
    }
}
