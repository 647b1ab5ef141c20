struct Launch {
    x: u32, y: u32, z: u32, record: u32, first_x: u32, first_y: u32, first_z: u32, zero: u32,
    w0: i32, w1: i32, w2: i32, w3: i32, w4: i32, w5: i32, w6: i32, w7: i32,
    w8: i32, w9: i32, w10: i32, w11: i32, w12: i32, w13: i32, w14: i32,
}
@group(1) @binding(0) var<uniform> launch: Launch;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>,
        @builtin(local_invocation_id) lane: vec3<u32>) {
    let i = (launch.first_x + group.x + group.y * groups.x) * 1u + lane.x;
    if (i >= launch.x) { return; }
    out[0] = launch.w0; out[1] = launch.w1; out[2] = launch.w2; out[3] = launch.w3; out[4] = launch.w4;
    out[5] = launch.w5; out[6] = launch.w6; out[7] = launch.w7; out[8] = launch.w8; out[9] = launch.w9;
    out[10] = launch.w10; out[11] = launch.w11; out[12] = launch.w12; out[13] = launch.w13; out[14] = launch.w14;
}
