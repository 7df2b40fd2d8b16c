// Lays the small pictures of occlusion and cloud over the scene, blurred but never across an edge in depth.

override HAS_OCCLUSION: bool;
override HAS_CLOUDS: bool;

@group(3) @binding(1) var occlusion: texture_2d<f32>;
@group(3) @binding(2) var clouds: texture_2d<f32>;

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    let drawn = textureLoad(scene, vec2i(in.clip.xy), 0);
    let own = max(drawn.a, 0.0);
    let at = (in.clip.xy - 0.5 - floor(0.5 * SHRINK)) / SHRINK;
    let last = vec2i(textureDimensions(clouds)) - 1;
    var cloud = vec4f(0.0);
    var hidden = 0.0;
    var weights = vec2f(0.0);
    for (var tap = 0; tap < 9; tap++) {
        let small = clamp(vec2i(round(at)) + vec2i(tap % 3, tap / 3) - 1, vec2i(0), last);
        let other = nearness_at(scene_pixel(small));
        let unlike = (own - other) / (own + other + 1e-4);
        let alike = 1.0 / (1.0 + 2000.0 * unlike * unlike);
        let apart = vec2f(small) - at;
        let near = alike * exp2(-2.2 * dot(apart, apart));
        weights += vec2f(alike, near);
        if HAS_OCCLUSION {
            hidden += alike * textureLoad(occlusion, small, 0).r;
        }
        if HAS_CLOUDS {
            cloud += near * textureLoad(clouds, small, 0);
        }
    }
    cloud /= weights.y;
    var light = drawn.rgb;
    if HAS_OCCLUSION {
        // Only the light of the sky and the ground is occluded. That is no more than pale ground would send back.
        light *= 1.0 - min(ambient_light().g / (light.g + 1e-9), 1.0) * hidden / weights.x;
    }
    let passed = saturate(1.0 - 1.002 * cloud.a);
    return vec4f(light * passed + cloud.rgb, drawn.a * passed);
}

fn ambient_light() -> vec3f {
    let radius = length(air_point(body.eye_m));
    let sun_sine = dot(normalize(body.eye_m), body.to_sun);
    var light = vec3f(0.05 * max(sun_sine, 0.0));
    if HAS_AIR {
        light += air_twilight(body.air, skylight_table, smoothly, body.air.skylight_rows, radius, sun_sine);
    }
    return 0.35 * body.ground_gain * light * body.sunlight / PI;
}
