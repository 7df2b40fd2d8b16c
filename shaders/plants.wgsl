// Trees, scrub and grass. Whatever is the same all over a plant is worked out at its corners.

// Without it a pixel makes one read: mip levels are not blended, and shadows are found at corners.
override IS_FINE: bool;

@group(3) @binding(0) var likenesses: texture_2d<f32>;
@group(3) @binding(1) var reader: sampler;

const BARK = vec3f(0.034, 0.029, 0.022);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) place: vec4f,
    // Where shadows are read, or what they came to. Then the nearness.
    @location(1) sunward_m: vec4f,
    // The last lanes are the Sun's direction on the card.
    @location(2) @interpolate(flat, either) sunlight: vec4f,
    @location(3) @interpolate(flat, either) skylight: vec4f,
    @location(4) @interpolate(flat, either) haze: vec4f,
    // The last is the light that comes through the leaves.
    @location(5) @interpolate(flat, either) albedo: vec4f,
}

@vertex
fn vertex(in: PlantVertex) -> Varyings {
    let middle_m = in.from_eye_m_radius.xyz;
    let up = in.species_up.yzw;
    let to_eye = -normalize(middle_m);
    let card = card(likenesses, in, up, to_eye, length(middle_m) * frame.pixel_rad);
    let light = clouded(daylight(body.eye_m + middle_m, middle_m, up), body.eye_m + middle_m, up);
    let eclipse = eclipse_at(body.eye_m + middle_m);
    let risen = saturate(0.5 + dot(up, body.to_sun) / (2.0 * body.penumbra + 0.03));
    let shine = body.shine * saturate(dot(up, body.to_shine));
    let to_sun = body.to_sun * mat3x3f(card.right, card.upward, to_eye);
    // Toward the Sun, clear of the plant's own card.
    var sunward_m = card.from_eye_m + body.to_sun * abs(in.from_eye_m_radius.w) * 1.1;
    if !IS_FINE {
        sunward_m = vec3f(unshadowed(mix(sunward_m, sunward_m + middle_m - card.from_eye_m, 0.3), vec3f(0.0), vec2f(0.0)));
    }
    return Varyings(
        clip_from_view(body.view_from_body * (card.from_eye_m + body.eye_shift_m)),
        select(at_one_level(card.place), card.place, IS_FINE),
        vec4f(sunward_m, nearness(middle_m)),
        vec4f(light.sunlight * eclipse.direct * risen, to_sun.x),
        vec4f(light.skylight * eclipse.diffuse + shine, to_sun.y),
        vec4f(light.haze * eclipse.diffuse, to_sun.z),
        vec4f(in.albedo_height_m.rgb, 0.12 + 0.2 * saturate(-to_sun.z)),
    );
}

fn read_plant(in: Varyings) -> vec4f {
    if IS_FINE {
        return likeness(likenesses, reader, in.place);
    }
    return rough_likeness(likenesses, reader, in.place, 0.5 + 0.98 * dither(in.clip.xy));
}

fn lit_plant(in: Varyings, texel: vec4f) -> vec4f {
    var sun = in.sunward_m.x;
    if IS_FINE {
        sun = unshadowed(in.sunward_m.xyz, vec3f(0.0), in.clip.xy);
    }
    let leaf = texel.xyz / texel.a;
    let tilt = 2.0 * leaf.xy - 1.0;
    let normal = vec3f(tilt, sqrt(saturate(1.0 - dot(tilt, tilt))));
    let facing = saturate(0.15 + 0.8 * dot(normal, vec3f(in.sunlight.w, in.skylight.w, in.haze.w)));
    let lit = 0.1 + 0.9 * sun;
    let albedo = in.albedo.rgb * leaf.z + BARK * saturate(1.0 - 6.0 * leaf.z);
    let light = in.sunlight.rgb * (facing + in.albedo.w * leaf.z) * lit + in.skylight.rgb * (0.7 + 0.3 * tilt.y);
    return vec4f(min(albedo * light + in.haze.rgb, vec3f(BRIGHTEST)), in.sunward_m.w);
}

@fragment
fn discarding(in: Varyings) -> @location(0) vec4f {
    let texel = read_plant(in);
    if is_gap(texel, in.place) {
        discard;
    }
    return lit_plant(in, texel);
}

struct Masked {
    @location(0) light: vec4f,
    @builtin(sample_mask) samples: u32,
}

// The same picture. Where a shader can discard, Mesa's software driver rewrites even the pixels that are hidden.
@fragment
fn masking(in: Varyings) -> Masked {
    let texel = read_plant(in);
    return Masked(lit_plant(in, texel), select(~0u, 0u, is_gap(texel, in.place)));
}
