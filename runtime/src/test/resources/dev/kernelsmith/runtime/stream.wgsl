struct Launch {
    x: u32, y: u32, z: u32, record: u32, first_x: u32, first_y: u32, first_z: u32, zero: u32,
    x_length: u32, y_length: u32, bins_length: u32, base: u32,
}
@group(1) @binding(0) var<uniform> launch: Launch;
@group(0) @binding(1) var<storage, read> x: array<u32>;
@group(0) @binding(2) var<storage, read_write> y: array<u32>;
@group(0) @binding(3) var<storage, read_write> bins: array<atomic<i32>>;

struct Record { claimed: atomic<u32>, site: u32, payload: array<u32, 14> }
@group(0) @binding(0) var<storage, read_write> faults: array<Record>;

fn fault(site: u32, value: u32) {
    if (atomicExchange(&faults[launch.record].claimed, 1u) == 0u) {
        faults[launch.record].site = site;
        faults[launch.record].payload[0] = value;
    }
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>,
        @builtin(local_invocation_id) lane: vec3<u32>) {
    let i = (launch.first_x + group.x + group.y * groups.x) * 64u + lane.x;
    if (i >= launch.x) { return; }
    if (i >= launch.x_length) { fault(1u, i); return; }
    y[i - launch.base] += x[i - launch.base] + i + launch.x_length;
    if (launch.bins_length > 0u) { atomicAdd(&bins[i % 3u], 1); }
}
