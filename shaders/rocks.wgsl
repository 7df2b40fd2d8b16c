// Loose rocks, rough to the pixel and dusty on top.

// How many sizes of chip are broken from them.
override SIZES: f32;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Then the share of the Sun, which the cheapest tier finds at vertices.
    @location(0) from_eye_m: vec4f,
    @location(1) @interpolate(perspective, centroid) normal_openness: vec4f,
    // Where the point is in the rock's grain, and how far apart pixels are there.
    @location(2) grain: vec4f,
    @location(3) @interpolate(perspective, centroid) albedo: vec3f,
    @location(4) @interpolate(perspective, centroid) sunlight: vec3f,
    @location(5) @interpolate(perspective, centroid) skylight: vec3f,
    @location(6) @interpolate(perspective, centroid) haze: vec3f,
}

// Rocks are only ever near, where the vertical is the eye's.
fn vertical() -> vec3f {
    return normalize(rounded(rounded(body.eye_m)));
}

@vertex
fn vertex(in: RockVertex) -> Varyings {
    let from_eye_m = rock_from_eye_m(in);
    let normal = rotate(in.rotation, in.normal.xyz);
    let light = clouded(daylight(body.eye_m + from_eye_m, from_eye_m, vertical()), body.eye_m + from_eye_m, vertical());
    let eclipse = eclipse_at(body.eye_m + from_eye_m);
    let foot = smoothstep(0.3, -0.15, in.position.z);
    let dust = max(0.6 * smoothstep(0.5, 1.0, dot(normal, vertical())), 0.7 * foot);
    let grain = rotate(in.rotation, in.position.xyz) + in.rotation.xyz * 17.0;
    return Varyings(
        clip_from_view(body.view_from_body * (from_eye_m + body.eye_shift_m)),
        vec4f(from_eye_m, select(1.0, unshadowed(from_eye_m, 2.0 * normal, vec2f(0.0)), SHADOW_TAPS == 1.0)),
        vec4f(normal, 1.0 - 0.45 * foot),
        vec4f(grain, length(from_eye_m) * frame.pixel_rad / in.from_eye_m_radius.w),
        mix(in.albedo.rgb, in.soil_albedo.rgb, dust),
        light.sunlight * eclipse.direct,
        light.skylight * eclipse.diffuse,
        light.haze * eclipse.diffuse,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    const TURN = mat3x3f(0.0, 2.16, 1.62, -2.16, 0.972, -1.296, -1.62, -1.296, 1.728);
    var point = in.grain.xyz * 1.9;
    var spacing = in.grain.w * 1.9;
    var face = vec4f(0.0);
    var strength = 1.0;
    for (var size = 0.0; size < SIZES && spacing < 0.5; size += 1.0) {
        face += fracture(point, 0.6 * point.z, vec3f(0.0), spacing, 1024.0) * saturate(2.0 - 4.0 * spacing) * strength;
        point = TURN * point;
        spacing *= 2.7;
        strength *= 0.9;
    }
    if SIZES == 1.0 {
        // The ground's grain stands in for the finer chips.
        let leans = abs(in.normal_openness.xyz);
        let at = select(select(in.grain.xy, in.grain.xz, leans.y > leans.z), in.grain.yz, leans.x > max(leans.y, leans.z));
        let slope = grain_slope(at, log2(1.7 * in.grain.w)) * (1.0 - 0.7 * in.albedo.b);
        face += vec4f(1.3 * slope, -slope.x, 5.0 * (abs(slope.x + slope.y) - abs(slope.x - slope.y)));
    }
    let normal = normalize(normalize(in.normal_openness.xyz) + 0.6 * face.xyz);
    let albedo = in.albedo * max(1.0 + 0.25 * face.w, 0.3);
    var lit = in.from_eye_m.w;
    if SHADOW_TAPS > 1.0 {
        lit = unshadowed(in.from_eye_m.xyz, 2.0 * in.normal_openness.xyz, in.clip.xy);
    }
    let surface = Surface(albedo, normal, vertical(), -normalize(in.from_eye_m.xyz), in.normal_openness.w, lit);
    // Whiter than this can only be the nonsense that a triangle seen exactly edge-on interpolates to.
    return vec4f(clamp(shade(surface, in.sunlight, in.skylight, in.haze), vec3f(0.0), vec3f(4.0)), clamp(nearness(in.from_eye_m.xyz), 0.0, 1e4));
}
