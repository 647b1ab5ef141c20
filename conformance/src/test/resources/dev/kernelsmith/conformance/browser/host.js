// Runs kernels from their JSON descriptions alone. Every value is given as its 32-bit words.

async function openDevice() {
  const adapter = await navigator.gpu.requestAdapter();
  return adapter.requestDevice();
}

async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot fetch ${url}`);
  return response;
}

async function shader(device, manifest, variant) {
  const url = new URL(variant.file, new URL(manifest, location.href));
  return device.createShaderModule({code: await (await load(url)).text()});
}

/** Compiles every variant of each kernel. Gives a line for each error, and then a count. */
export async function compile(manifests) {
  const device = await openDevice();
  device.onuncapturederror = event => event.preventDefault();
  let report = "";
  let count = 0;
  for (const manifest of manifests) {
    const {variants} = await (await load(manifest)).json();
    if (variants.length === 0) report += `${manifest} has no variant\n`;
    await Promise.all(variants.map(async variant => {
      const {messages} = await (await shader(device, manifest, variant)).getCompilationInfo();
      for (const error of messages.filter(message => message.type === "error")) {
        report += `${variant.file}:${error.lineNum}: ${error.message}\n`;
      }
      count++;
    }));
  }
  return `${report}${count} shaders of ${manifests.length} kernels compiled\n`;
}

function upload(device, words, usage) {
  const buffer = device.createBuffer({size: Math.max(1, Math.ceil(words.length / 4)) * 16, usage, mappedAtCreation: true});
  new Int32Array(buffer.getMappedRange()).set(words);
  buffer.unmap();
  return buffer;
}

async function download(device, buffer, length) {
  const staging = device.createBuffer({size: buffer.size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);
  return [...new Int32Array(staging.getMappedRange(), 0, length)];
}

function group(device, entries) {
  const visibility = GPUShaderStage.COMPUTE;
  const layout = device.createBindGroupLayout({entries: entries.map(({binding, type}) => ({binding, visibility, buffer: {type}}))});
  const bound = entries.map(({binding, buffer}) => ({binding, resource: {buffer}}));
  return {layout, group: device.createBindGroup({layout, entries: bound})};
}

/** Gives the fault of one launch, or else the words of the arrays that it writes. */
async function launch(device, {manifest, grid, values}) {
  const kernel = await (await load(manifest)).json();
  const variant = kernel.variants.find(each => each.preconditions.join() === "distinct-arrays");

  const words = new Int32Array(kernel.wordCount);
  words.set(grid);
  for (const {first, holds, name, type} of kernel.words) {
    const wordsInElement = type === "long[]" || type === "double[]" ? 2 : 1;
    words.set(holds === "lengths" ? [values[name].length / wordsInElement] : [values[name]].flat(), first);
  }
  const storage = kernel.bindings.map(binding => {
    const contents = binding.holds === "faults" ? new Int32Array(16) : values[binding.name];
    const buffer = upload(device, contents, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
    return {...binding, buffer, length: contents.length, type: binding.writable ? "storage" : "read-only-storage"};
  });
  const uniform = {binding: 0, type: "uniform", buffer: upload(device, words, GPUBufferUsage.UNIFORM)};
  const groups = [group(device, storage), group(device, [uniform])];

  const pipeline = await device.createComputePipelineAsync({
    layout: device.createPipelineLayout({bindGroupLayouts: groups.map(each => each.layout)}),
    compute: {module: await shader(device, manifest, variant), entryPoint: "main"},
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  groups.forEach((each, index) => pass.setBindGroup(index, each.group));
  pass.dispatchWorkgroups(...grid.map((extent, axis) => Math.ceil(extent / variant.covers[axis])));
  pass.end();
  device.queue.submit([encoder.finish()]);

  const results = [];
  for (const {holds, buffer, length} of storage.filter(binding => binding.writable)) {
    const contents = await download(device, buffer, length);
    if (holds !== "faults") {
      results.push(`[${contents.join(", ")}]`);
    } else if (contents[0] !== 0) {
      const site = kernel.faultSites[contents[1] - 1];
      return `${site.kind} in ${site.file}`;
    }
  }
  return results.join(" ");
}

/** Gives a line for each launch. */
export async function launchAll(launches) {
  const device = await openDevice();
  const lines = [];
  for (const each of launches) lines.push(await launch(device, each));
  return lines.join("\n");
}
