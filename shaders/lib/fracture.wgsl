// Broken rock: beds, cut by joints into blocks that each face their own way. It is solid, so no slope stretches it.

// Three unrelated waves between -1 and 1, each bent by the others. They repeat after 16.
fn zigzags(point: vec3f) -> vec3f {
    let first = abs(fract(point * vec3f(0.4375, 0.5625, 0.3125) + point.yzx * 0.1875) * 4.0 - 2.0) - 1.0;
    return abs(fract(point.yzx * 0.8125 + first.zxy * 0.37 + first * 0.21) * 4.0 - 2.0) - 1.0 + first.yzx;
}

// A tilt and a change of brightness. Lengths are in blocks, and the pattern repeats after `period`, a power of two.
fn fracture(point: vec3f, height: f32, up: vec3f, pixel: f32, period: f32) -> vec4f {
    let warp = zigzags(point);
    let level = 2.0 * height + 0.05 * (warp.x + warp.y + warp.z) + 0.3 * zigzags(0.25 * point).x;
    let mask = u32(period) - 1u;
    let bed = lattice_values((u32(i32(floor(level))) & mask) * NEXT_LAYER + vec4u(1u, 2u, 3u, 4u) * 0x8da6b343u);
    let joints = point + 0.22 * warp + bed.xyz;
    let cell = vec3u(vec3i(floor(joints))) & vec3u(mask);
    let block = lattice_values(dot(cell, vec3u(0x8da6b343u, 0xd8163841u, NEXT_LAYER)) + vec4u(bed * 1e6)) - 0.5;
    let inset = 0.5 - abs(fract(vec4f(joints, level)) - 0.5);
    // Every block fades to nothing at its edges, which therefore do not alias.
    let within = saturate(min(min(inset.x, inset.y), min(inset.z, 0.5 * inset.w)) / pixel);
    // Hard beds stand out as ledges, with a line of shade beneath.
    let ledge = bed.w * saturate(0.3 + 2.5 * block.x);
    let rise = fract(level);
    let tone = 0.7 * block.w + 0.5 * (bed.x - 0.5) + ledge * (0.18 - 1.4 * saturate(1.0 - 4.0 * rise));
    return vec4f(block.xyz + up * (1.4 * ledge * (rise - 0.5)), tone) * within;
}
