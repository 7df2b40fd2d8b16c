// Ground and sea.

override HAS_SEA: bool;
override HAS_LAND: bool;
override HAS_ICE: bool;
override HAS_GRAIN: bool;
override HAS_CLIFFS: bool;
// Cliffs are cut into blocks of this many sizes at once.
override BLOCK_SIZES: f32;
// The least tilt of a cliff, as the length of the normal less the vertical.
override CLIFF_TILT: f32;
// Reads spread along the slant of the ground. Mesa's software form of anisotropic filtering can take
// minutes on a texture with few mip levels, and these give the same picture on every driver.
override TAPS: f32;
override MESH_CELLS: f32;
override TILE_CELLS: f32;
override TILE_TEXELS: f32;

@group(3) @binding(0) var colour_map: texture_2d<f32>;
@group(3) @binding(1) var tilt_map: texture_2d<f32>;

// A software driver pays for each location in every triangle, so the mirrored sky rides in the spare lanes.
struct Varyings {
    @builtin(position) clip: vec4f,
    // Then the strength of the shadows.
    @location(0) uv: vec3f,
    // With MSAA a sliver's pixel centre can lie far outside it, where these would run wild.
    @location(1) @interpolate(perspective, centroid) up_mip: vec4f,
    @location(2) @interpolate(perspective, centroid) from_eye_m_cloudiness: vec4f,
    @location(3) @interpolate(perspective, centroid) sunlight: vec4f,
    @location(4) @interpolate(perspective, centroid) skylight: vec4f,
    @location(5) @interpolate(perspective, centroid) haze: vec4f,
    // Mesa 22 reads each uniform once for each pixel, so the cheapest tier finds its place in the tile's two cascades
    // at vertices. The last lanes say how far into the finer one that is, and which is the coarser.
    @location(6) finer: vec4f,
    @location(7) coarser: vec4f,
}

fn mirrored_sky(body_m: vec3f, up: vec3f, to_eye: vec3f) -> vec3f {
    // The wave faces that can be seen lean toward the eye, and mirror a higher sky.
    let eye_sine = max(dot(up, to_eye), 0.0);
    let ray = ray_through(air_point(body_m), normalize(up * (2.0 * eye_sine + 0.12) - to_eye), 0.0, 1e4);
    let sky = march(ray, normalize(rounded(body.to_sun)), 3.0).radiance;
    return sky * body.sunlight / eclipse_at(body_m).diffuse;
}

@vertex
fn vertex(in: TileVertex) -> Varyings {
    let morphed = morph(in, body.stretch);
    let body_m = in.body_m_range.xyz + in.offset_m;
    // Light is worked out on the true ground, so that a skirt has the colour of the edge that it hangs from.
    let from_eye_m = in.from_eye_m_arrival.xyz + in.offset_m;
    let to_eye = -normalize(from_eye_m);
    let cloudiness = cloudiness_sunward(body_m);
    let cover = cover_sunward(body_m, cloudiness);
    var light = under_clouds(daylight(body_m, from_eye_m, morphed.up), morphed.up, cover);
    if TAPS == 1.0 {
        // The cheapest shadows of clouds are only as fine as the mesh.
        light.sunlight *= cloud_shade(body_m, cloudiness, 14.0 * length(from_eye_m) * frame.pixel_rad);
    }
    var mirrored = vec3f(0.0);
    if HAS_SEA {
        let clear = mirrored_sky(body_m, morphed.up, to_eye) * light.transmittance;
        mirrored = mix(clear, light.skylight / body.ground_gain, cover);
    }
    let slant = inverseSqrt(abs(dot(morphed.up, to_eye)) + 0.25);
    let minified = log2(length(from_eye_m) * frame.pixel_rad * slant / in.morph_skirt_texel_grown.z);
    let skirt_m = morphed.up * f32(in.place.w) * in.morph_skirt_texel_grown.y;
    let drawn_m = in.from_eye_m_arrival.xyz + morphed.offset_m + skirt_m;
    let place = cascade_place(dot(drawn_m, drawn_m));
    var cascades = mat2x4f();
    if SHADOW_TAPS == 1.0 {
        let furthest_m = length(in.from_eye_m_arrival.xyz) + TILE_CELLS * in.morph_skirt_texel_grown.z;
        let last = clamp(floor(cascade_place(furthest_m * furthest_m)), 0.0, shadows.spacing.z - 1.0);
        cascades = mat2x4f(
            vec4f(in_cascade(i32(last) - 1, drawn_m, morphed.up), max(place, 0.0) - last),
            vec4f(in_cascade(i32(last), drawn_m, morphed.up), last + 0.5),
        );
    }
    return Varyings(
        clip_from_view(in.view_m_density.xyz + body.view_from_body * morphed.offset_m),
        vec3f(0.5 + (vec2f(in.place.xy) / MESH_CELLS - 0.5) * TILE_CELLS / TILE_TEXELS, shadow_strength(place)),
        vec4f(morphed.up, select(max(morphed.young, minified), morphed.young, TAPS > 1.0)),
        vec4f(drawn_m, cloudiness),
        vec4f(light.sunlight, mirrored.r),
        vec4f(light.skylight, mirrored.g),
        vec4f(light.haze, mirrored.b),
        cascades[0],
        cascades[1],
    );
}

// A tilt and a change of brightness, a pixel or two across at any distance. Twin: render::grain.
fn grain(from_eye_m: vec3f, normal: vec3f, facing: f32, eye_sine: f32) -> vec4f {
    let octave = 0.5 * log2(dot(from_eye_m, from_eye_m) * frame.pixel_rad * frame.pixel_rad * 0.9 / max(facing, 0.05));
    // On a cliff, the upright axis stands in for the one that runs into the face, and the grain is drawn out into beds.
    let leans = abs(vec3f(dot(normal, body.grain_axes[0].xyz), dot(normal, body.grain_axes[1].xyz), dot(normal, body.grain_axes[2].xyz)));
    let is_steep = HAS_CLIFFS && max(leans.x, leans.y) > leans.z;
    let first = select(body.grain_axes[0], body.grain_axes[1], is_steep && leans.x > leans.y) * select(1.0, 0.5, is_steep);
    let second = select(body.grain_axes[1], body.grain_axes[2], is_steep);
    let at = vec2f(dot(vec4f(from_eye_m, 1.0), first), dot(vec4f(from_eye_m, 1.0), second));
    // It fades where it would shimmer edge-on, and before it outgrows its period.
    let strength = saturate(select(min(eye_sine, facing), facing, is_steep) * 3.5 - 0.15) * saturate(0.5 - 0.4 * octave);
    let slope = grain_slope(at, octave) * strength;
    // Any fold of the slopes serves for a brightness that does not follow the light.
    return vec4f(1.1 * (first.xyz * slope.x + second.xyz * slope.y), 1.1 * (abs(slope.x + slope.y) - abs(slope.x - slope.y)));
}

// Twin: render::grain.
const CLIFF_PERIOD_M = 16384.0;

// Blocks of several sizes, each four times the last. The smallest fade in, and the largest out, as the eye comes near.
fn cliff(from_eye_m: vec3f, up: vec3f, pixel_m: f32) -> vec4f {
    let eye_m = body.eye_m;
    let point_m = body.eye_in_rock_m.xyz + from_eye_m;
    let height_m = body.eye_in_rock_m.w + dot(from_eye_m, 2.0 * eye_m + from_eye_m) / (length(eye_m + from_eye_m) + length(eye_m));
    let finest = 0.5 * log2(select(2.0, 6.0, BLOCK_SIZES < 3.0) * pixel_m);
    var sum = vec4f(0.0);
    for (var step = 0.0; step < BLOCK_SIZES; step += 1.0) {
        let size = ceil(finest) + step;
        let per_m = exp2(-2.0 * size);
        let shown = saturate(1.5 * (size - finest)) * saturate(finest + BLOCK_SIZES - size) * f32(abs(size - 0.5) < 4.0);
        sum += shown * fracture(point_m * per_m, height_m * per_m, up, pixel_m * per_m, CLIFF_PERIOD_M * per_m);
    }
    return sum;
}

// With MSAA, in a sliver seen edge-on the perspective divide goes wrong, and scales every varying alike.
// The vertical's length gives the error away.
fn mended(in: Varyings) -> Varyings {
    if TAPS == 1.0 {
        return in;
    }
    let error = dot(in.up_mip.xyz, in.up_mip.xyz);
    let is_flipped = in.sunlight.g + in.skylight.g + in.haze.g < 0.0;
    let scale = select(inverseSqrt(error + 1e-20), 1.0, abs(error - 1.0) < 0.03) * select(1.0, -1.0, is_flipped);
    return Varyings(in.clip, in.uv, in.up_mip * scale, in.from_eye_m_cloudiness * scale, in.sunlight * scale, in.skylight * scale, in.haze * scale, in.finer, in.coarser);
}

fn read_tile(map: texture_2d<f32>, uv: vec2f, slant: vec2f, mip: f32) -> vec4f {
    // A software driver reads half as much at a whole level, so the cheapest tier blends over only part of the way.
    let level = select(mip, floor(mip) + saturate(3.0 * fract(mip) - 1.0), TAPS == 1.0);
    var mean = vec4f(0.0);
    for (var tap = 0.5 - 0.5 * TAPS; tap < 0.5 * TAPS; tap += 1.0) {
        mean += textureSampleLevel(map, mipmapped, uv + slant * tap, level) / TAPS;
    }
    return mean;
}

fn unpacked(tilt: vec4f) -> vec3f {
    return (tilt.xyz * 255.0 - 128.0) / 127.0;
}

@fragment
fn fragment(interpolated: Varyings) -> @location(0) vec4f {
    let in = mended(interpolated);
    var mip = in.up_mip.w;
    var slant = vec2f(0.0);
    if TAPS > 1.0 {
        let across = dpdx(in.uv.xy);
        let down = dpdy(in.uv.xy);
        let lengths = vec2f(dot(across, across), dot(down, down));
        let footprint = max(min(lengths.x, lengths.y), max(lengths.x, lengths.y) / (4.0 * TAPS * TAPS));
        mip = max(mip, 0.5 * log2(footprint * TILE_TEXELS * TILE_TEXELS) - 0.5);
        slant = select(down, across, lengths.x > lengths.y) * 0.8 / TAPS;
    }
    let tilt = read_tile(tilt_map, in.uv.xy, slant, mip);
    let up = in.up_mip.xyz;
    let from_eye_m = in.from_eye_m_cloudiness.xyz;
    let distance_m = length(from_eye_m);
    let to_eye = from_eye_m / -distance_m;
    let body_m = ground_m(from_eye_m, up);
    var normal = select(up, up + unpacked(tilt), HAS_LAND);
    // Tiles are laid out as on a map, which a cliff stretches into streaks. Each block of it therefore
    // takes its colour from a little to one side.
    var face = vec4f(0.0);
    var uv = in.uv.xy;
    if HAS_CLIFFS {
        var steep = smoothstep(CLIFF_TILT, CLIFF_TILT + 0.2, length(normal - up));
        if TAPS > 1.0 {
            let blurred = unpacked(textureSampleLevel(tilt_map, mipmapped, in.uv.xy, mip + 1.0));
            steep = smoothstep(CLIFF_TILT, CLIFF_TILT + 0.2, length(blurred));
            normal = mix(normal, up + blurred, 0.8 * steep);
        }
        face = steep * cliff(from_eye_m, up, distance_m * frame.pixel_rad * inverseSqrt(max(dot(normal, to_eye), 0.05)));
        normal += 0.6 * face.xyz;
        uv += face.xy * exp2(max(mip, 0.0)) * (7.0 / TILE_TEXELS);
        mip += 0.5 * steep;
    }
    var grains = vec4f(0.0);
    if HAS_GRAIN {
        grains = grain(from_eye_m, normal, dot(normal, to_eye), dot(up, to_eye));
    }
    let colour = read_tile(colour_map, uv, slant, mip);
    let wet = select(0.0, select(1.0, colour.a, HAS_LAND), HAS_SEA);
    var albedo = colour.rgb * colour.rgb;
    let rough = 1.0 - 0.8 * albedo.b;
    if HAS_CLIFFS {
        albedo *= max(1.0 + 0.6 * face.w * rough, 0.2);
    }
    if HAS_GRAIN {
        grains *= (1.0 - wet) * rough;
        albedo *= 1.0 + grains.w;
        normal += grains.xyz;
    }
    normal = normalize(normal);
    let footprint_m = distance_m * frame.pixel_rad * inverseSqrt(abs(dot(up, to_eye)) + 0.02);
    var lit = 1.0;
    if HAS_LAND && SHADOW_TAPS == 1.0 {
        let is_finer = in.finer.w + overlap(0.0, in.clip.xy) < 0.0;
        let at = select(in.coarser.xyz, in.finer.xyz, is_finer);
        lit = mix(1.0, textureSampleCompareLevel(shadow_map, nearer, at.xy, i32(in.coarser.w) - i32(is_finer), at.z), in.uv.z);
    }
    if TAPS > 1.0 {
        lit = unshadowed(from_eye_m, up, in.clip.xy) * cloud_shade(body_m, in.from_eye_m_cloudiness.w, footprint_m);
    }
    let eclipse = eclipse_at(body_m);
    let sunlight = in.sunlight.rgb * eclipse.direct;
    let skylight = in.skylight.rgb * eclipse.diffuse;
    var light = vec3f(0.0);
    if HAS_SEA {
        // Where there is water, the tilt map's last channel holds its depth instead of the open sky.
        let shallowness = select(0.83, saturate((tilt.a - 1.0 + wet) / max(wet, 0.01)), HAS_LAND);
        let sea = water(from_eye_m, normalize(up), to_eye, 40.0 * shallowness * shallowness);
        albedo = mix(albedo * (1.0 + 0.5 * wet * sea.crest), vec3f(0.75), wet * sea.foam);
        let low_sky = vec3f(in.sunlight.a, in.skylight.a, in.haze.a) * eclipse.diffuse;
        let is_day = !HAS_SHINE || dot(up, body.to_sun) > -0.03;
        let lamp = select(body.shine * saturate(20.0 * dot(up, body.to_shine)), sunlight * lit / body.ground_gain, is_day);
        let sparkle = glint(sea.normal, sea.roughness, select(body.to_shine, body.to_sun, is_day), to_eye);
        light = wet * (1.0 - sea.foam) * (mirrored(sea, up, to_eye, low_sky, skylight / body.ground_gain) * sqrt(body.ground_gain) + lamp * sparkle);
    }
    if HAS_ICE {
        // Snow and ice are what is bright even in blue. Each grain is a small, fairly smooth facet.
        let icy = smoothstep(0.4, 0.65, albedo.b) * (1.0 - wet);
        light += sunlight * (0.3 * icy * lit * glint(normal, 0.05, body.to_sun, to_eye));
    }
    let surface = Surface(albedo, normal, up, to_eye, select(1.0, mix(tilt.a, 1.0, wet), HAS_LAND), lit);
    light += shade(surface, sunlight, skylight, in.haze.rgb * eclipse.diffuse);
    if CITY_LIGHTS {
        // Nobody builds on a mountain's face.
        light += city_light(body_m, up, to_eye, distance_m) * (1.0 - wet) * smoothstep(0.93, 0.98, dot(normal, up));
    }
    return vec4f(clamp(light, vec3f(0.0), vec3f(BRIGHTEST)), clamp(nearness(from_eye_m), 0.0, 1e4));
}
