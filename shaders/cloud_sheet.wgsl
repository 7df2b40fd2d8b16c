// Clouds too far off to need depth, from above or below: a shell, shaded as though it were heaped.

// The thin, high layer instead.
override CIRRUS: bool;
// Then the first varying holds the chart, the cover and the sine of the Sun's altitude.
override CHART_AT_VERTICES: bool;
override FROM_ABOVE: bool;
override COLUMNS: f32;
override ROWS: f32;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) whereabouts: vec4f,
    // The last lanes hold the log2 of a pixel's width, the sheet's share, and the sine of the eye's elevation.
    @location(1) @interpolate(perspective, centroid) sunlight: vec4f,
    @location(2) @interpolate(perspective, centroid) skylight: vec4f,
    @location(3) @interpolate(perspective, centroid) haze: vec4f,
    // The ways to the Sun and to the eye, each east and north.
    @location(4) @interpolate(perspective, centroid) bearings: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let sheet = select(weather.sheets[0], weather.sheets[1], CIRRUS);
    let sight = dome_sight(index, vec2f(COLUMNS, ROWS), vec4f(body.dome_span.xy, sheet.xy), sheet.z);
    let radius = sheet.w;
    let miss = min(body.dome_eye_km * sight.nearest.z, radius);
    let along = half_chord(radius, miss) * select(1.0, -1.0, body.dome_eye_km > radius);
    let distance = max(along - body.dome_eye_km * sight.direction.z, 1e-3);
    let body_from_dome = transpose(body.view_from_body) * body.view_from_dome;
    let point = rounded(body_from_dome * (sight.nearest * miss + sight.direction * along));
    let ahead = body_from_dome * sight.direction;
    let light = cloud_daylight(point, ahead * distance * 1e3);

    let place = chart(point);
    let up = normalize(point);
    let east = normalize(vec3f(-up.y, up.x, 1e-9));
    let level = mat2x3f(east, cross(up, east));
    let eye_sine = -dot(ahead, up);
    let blur = log2(distance * frame.pixel_rad / place.girth * pow(abs(eye_sine) + 0.02, -0.7));
    // Seen from high up, the mesh's chords would sink into the ground, so its depth is brought nearer.
    let nearer = mix(1.0, 0.5, smoothstep(20.0, 200.0, body.dome_eye_km - radius));
    var clip = clip_from_view(body.view_from_dome * sight.direction * distance * 1e3 * nearer);
    clip.z = min(clip.z, 0.99 * abs(clip.w));
    var whereabouts = vec4f(point, cloudiness(point, place));
    var haze = light.haze;
    if CHART_AT_VERTICES {
        whereabouts = vec4f(place.at, cloud_cover(place, whereabouts.w, blur + 5.0), dot(up, body.to_sun));
        haze += town_glow(place, blur + 5.0, whereabouts.w);
    }
    return Varyings(
        clip,
        whereabouts,
        vec4f(light.sunlight, blur),
        vec4f(light.skylight, select(1.0 - volume_share(distance), saturate(0.4 * distance), CIRRUS)),
        vec4f(haze, eye_sine),
        vec4f(body.to_sun * level, -ahead * level),
    );
}

// Each of these gives the shares of sunlight and of skylight that the cloud sends on, and its opacity.
fn cirrus(place: Chart, in: Varyings, sun_sine: f32, backlit: f32) -> vec3f {
    let blur = in.sunlight.w;
    // It runs ahead of the weather below it.
    let storms = read_map(cloud_map, place, weather.cloud_map_turn - 0.006, max(blur, -11.0) + weather.cloud_map_level);
    let flocks = deviations(read_clouds(0, place, REPEATS.x, weather.cloud_pattern_turns.x + 0.4, max(blur, -13.0))).x;
    let banks = saturate(0.1 + 0.3 * flocks + 1.2 * sqrt(storms) - 3.0 * (0.2 - weather.cumulus_cover)) * saturate(in.whereabouts.w);
    // Eddies bend the strands, and break them into tufts.
    let eddies = deviations(read_clouds(1, place, REPEATS.y, weather.cloud_pattern_turns.y + 0.5, max(blur, -18.0)));
    let patches = deviations(read_clouds(0, place, 4.0 * REPEATS.x, 4.0 * weather.cloud_pattern_turns.x, blur));
    let bent = Chart(place.at + vec2f(0.0, 2.5e-6 * eddies.x + 5e-6 * patches.x), place.down, place.girth);
    let coarse = read_clouds(2, bent, 4.0 * REPEATS.x, 4.0 * weather.cloud_pattern_turns.x, max(blur, -16.0)).x;
    let fine = read_clouds(2, bent, REPEATS.y, weather.cloud_pattern_turns.y, blur + 0.5).x;
    let tufts = max(0.85 + 0.17 * eddies.x + 0.3 * patches.x, 0.0);
    let depth = banks * banks * ((0.05 + 0.7 * coarse) * (0.6 + 1.5 * fine) * tufts * tufts + 0.02) / (abs(in.haze.w) + 0.35);
    return vec3f(0.4 + 0.3 * max(sun_sine, 0.0) + 0.13 * droplet_phase(0.7, backlit), 0.8, 1.0 - exp(-0.5 * depth));
}

fn deck(place: Chart, cover: f32, in: Varyings, sun_sine: f32, backlit: f32) -> vec3f {
    let blur = in.sunlight.w;
    var cloud = cloud_at(place, cover, blur);
    // Toward the horizon, clouds' sides fill the gaps between them.
    let glance = 1.0 - saturate(abs(in.haze.w) * 2.5);
    cloud.excess += 0.7 * glance * glance * glance;
    let thin = 1.0 / (1.0 + max(cloud.excess + 1.2 * cloud.blur, 0.0) * 0.8);
    let to_sun = dot(cloud.slope, in.bearings.xy);
    let to_eye = dot(cloud.slope, in.bearings.zw);
    let opacity = saturate(1.04 * cloud_opacity(cloud, 0.16) - 0.03);

    // Blurring flattens the heaps, though their shaded sides are as dark as ever.
    let facing = sun_sine - (0.44 + 0.25 * cloud.blur - 0.2 * cover) * to_sun * (1.0 - 0.4 * thin);
    let tops = 0.5 * (facing + sqrt(facing * facing + 0.04)) + 0.06 + 0.3 * glance * glance * (0.5 - 0.5 * backlit) * saturate(1.0 - 2.0 * sun_sine);
    let above = vec2f(tops + 0.04 * droplet_phase(0.6, backlit), 1.0) * (0.9 + 0.32 * cloud.blur - 0.8 * thin * (1.0 - 0.35 * cloud.blur)) / (1.0 + 0.12 * dot(cloud.slope, cloud.slope)) * (1.0 + 0.2 * max(-backlit, 0.0)) * (1.0 - 0.2 * glance);

    // The edge toward the eye is a cloud's sunlit flank, and the far edge its shaded base.
    let flank = saturate(0.15 - 0.6 * to_eye) * (0.55 - 0.35 * backlit);
    let base = (max(sun_sine, 0.0) + 0.1) * (0.06 + 0.7 * thin * thin) * max(1.0 - 0.25 * to_sun, 0.3);
    let from_below = saturate(0.6 - 12.0 * sun_sine) * saturate(0.2 - 0.25 * to_sun);
    let lining = 0.25 * droplet_phase(0.7, backlit) * thin * thin * thin * thin * thin;
    let below = vec2f(base + flank * thin + from_below + lining, 0.5 + 0.4 * thin);
    if !FROM_ABOVE {
        return vec3f(below, opacity);
    }
    // A thin veil spreads round and between the thick clouds.
    let veil = 0.3 * cover * saturate(0.55 + 0.4 * cloud.excess) * (1.0 - opacity) * saturate(1.0 - 12.0 * (weather.cumulus_cover - 0.1));
    return vec3f((above * opacity + vec2f(0.75 * sun_sine + 0.1, 0.8) * veil) / (opacity + veil + 1e-4), opacity + veil);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var place = Chart(in.whereabouts.xy, 0.0, 0.0);
    var cover = clamp(in.whereabouts.z, 0.0, 0.99);
    var sun_sine = in.whereabouts.w;
    var haze = in.haze.rgb;
    if !CHART_AT_VERTICES {
        place = chart(in.whereabouts.xyz);
        cover = cloud_cover(place, saturate(in.whereabouts.w), in.sunlight.w);
        sun_sine = dot(in.whereabouts.xyz, body.to_sun) / weather.base;
        haze += town_glow(place, in.sunlight.w, sun_sine);
    }
    let backlit = clamp(-dot(in.bearings.xy, in.bearings.zw) - sun_sine * in.haze.w, -1.0, 1.0);
    var cloud: vec3f;
    if CIRRUS {
        cloud = cirrus(place, in, sun_sine, backlit);
    } else {
        cloud = deck(place, cover, in, sun_sine, backlit);
    }
    let light = in.sunlight.rgb * cloud.x + in.skylight.rgb * cloud.y + haze;
    // With MSAA, a sliver seen edge-on can scale every varying wildly, which moves the point off the sheet.
    let is_sound = CHART_AT_VERTICES || abs(length(in.whereabouts.xyz) / weather.base - 1.0) < 0.04;
    return select(vec4f(0.0), vec4f(clamp(light, vec3f(0.0), vec3f(100.0)), 1.0) * cloud.z * saturate(in.skylight.w), is_sound);
}
