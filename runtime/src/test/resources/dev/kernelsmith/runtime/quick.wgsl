struct Launch {
    x: u32, y: u32, z: u32, record: u32, first_x: u32, first_y: u32, first_z: u32, zero: u32,
    length: u32,
}
@group(1) @binding(0) var<uniform> launch: Launch;
@group(0) @binding(1) var<storage, read_write> sum: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>,
        @builtin(local_invocation_id) lane: vec3<u32>) {
    let i = (launch.first_x + group.x + group.y * groups.x) * 64u + lane.x;
    if (i >= launch.x) { return; }
    if (i == 0u && group.y == 0u) { sum[0] += 1000u; }
}
