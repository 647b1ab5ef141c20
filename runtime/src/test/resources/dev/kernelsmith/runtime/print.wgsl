struct Launch {
    x: u32, y: u32, z: u32, record: u32, first_x: u32, first_y: u32, first_z: u32, zero: u32,
    site: u32, base: u32,
}
@group(1) @binding(0) var<uniform> launch: Launch;
struct Prints { claimed: atomic<u32>, dropped: atomic<u32>, words: array<u32> }
@group(0) @binding(1) var<storage, read_write> prints: Prints;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>,
        @builtin(local_invocation_id) lane: vec3<u32>) {
    let i = (launch.first_x + group.x + group.y * groups.x) * 64u + lane.x;
    if (i >= launch.x) { return; }
    let at = atomicAdd(&prints.claimed, 2u);
    if (at + 2u > arrayLength(&prints.words)) { atomicAdd(&prints.dropped, 1u); return; }
    prints.words[at] = launch.site;
    prints.words[at + 1u] = launch.base + i;
}
