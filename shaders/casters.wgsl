// Draws the ground and its rocks as the Sun sees them, into one cascade of the shadow map.

// Twin: render::passes::shadows::CasterUniform.
struct Cascade {
    sun_from_body: mat3x3f,
    // The centre in the Sun's axes, and one over the radius.
    sphere: vec4f,
    stretch: vec4f,
}

@group(0) @binding(0) var<uniform> cascade: Cascade;

fn project(from_eye_m: vec3f) -> vec4f {
    let at = (cascade.sun_from_body * from_eye_m - cascade.sphere.xyz) * cascade.sphere.w;
    // What lies further toward the Sun than the map reaches is flattened onto its near side.
    return vec4f(at.xy, max(shadow_depth(at.z), 0.0), 1.0);
}

@vertex
fn tile(in: TileVertex) -> @builtin(position) vec4f {
    let morphed = morph(in, cascade.stretch.x);
    // Ground out of view is much coarser, so skirts must hang lower here or light would leak between tiles.
    let lower_m = morphed.up * (6.0 * f32(in.place.w) * in.morph_skirt_texel_grown.z);
    return project(in.from_eye_m_arrival.xyz + morphed.offset_m - lower_m);
}

@vertex
fn rock(in: RockVertex) -> @builtin(position) vec4f {
    return project(rock_from_eye_m(in));
}
