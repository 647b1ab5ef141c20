@compute @workgroup_size(64, 64, 64)
fn main() {}
