struct Launch {
    x: u32, y: u32, z: u32, record: u32, first_x: u32, first_y: u32, first_z: u32, zero: u32,
    rounds: u32, length: u32,
}
@group(1) @binding(0) var<uniform> launch: Launch;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
const check_loops = false;

struct Record { claimed: atomic<u32>, site: u32, payload: array<u32, 14> }
@group(0) @binding(0) var<storage, read_write> faults: array<Record>;

fn fault(site: u32, value: u32) {
    if (atomicExchange(&faults[launch.record].claimed, 1u) == 0u) {
        faults[launch.record].site = site;
        faults[launch.record].payload[0] = value;
    }
}

fn count(limit: u32) -> u32 {
    var n = 0u;
    while (n < limit) { n += 1u + (launch.zero & n); }
    return n;
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>,
        @builtin(local_invocation_id) lane: vec3<u32>) {
    let i = (launch.first_x + group.x + group.y * groups.x) * 64u + lane.x;
    if (i >= launch.x) { return; }
    out[i] = count(launch.rounds);
    if (check_loops) {
        if (count(3u + launch.zero) != 3u) { fault(1u, 0u); }
    }
}
