// Where grass.wgsl finds its turfs when it is drawn as triangles.
@group(1) @binding(0) var<storage, read> turfs: array<Turf>;
