package ground_test

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/ground"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/render/gpu"
)

const patchVertices = 17 * 17

// placingWGSL runs the vertex shader's function for each vertex of each patch, with heights left as they are.
const placingWGSL = `
struct Scene { eye: vec3f }
const scene = Scene(vec3f(0.0));
fn to_clip(position: vec3f) -> vec4f { return vec4f(position, 1.0); }
@group(0) @binding(0) var<storage, read> pieces: array<u32>;
@group(0) @binding(1) var<storage, read_write> positions: array<array<f32, 3>>;
@compute @workgroup_size(17)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
	let p = placed(id.x, pieces[id.y]).position;
	positions[id.y * 289u + id.x] = array<f32, 3>(p.x, p.y, p.z);
}`

func made[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drawn returns the vertices of every patch round the eye, as the GPU places them in the last frame, and their indices.
func (s *stage) drawn() (positions []geom3.Vec3, indices []uint16) {
	d, store := s.Renderer.Device(), archetypes.Resource[land.Store](s.World())
	wgsl, indices, patches := ground.Geometry(s.eye, s.settings, archetypes.Resource[terrain.Stream](s.World()).Chunks(), store)
	positions = make([]geom3.Vec3, len(patches)/4*patchVertices)
	in, out := made(d.NewBuffer("patches", len(patches), gpu.StorageBuffer)), made(d.NewBuffer("positions", 12*len(positions), gpu.StorageBuffer))
	in.Write(0, patches)
	layout := made(d.NewLayout("placing", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.ComputeStage}, gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.ComputeStage}))
	pipeline := made(d.NewComputePipeline(gpu.ComputePipelineOptions{Shader: made(d.NewShader("placing", wgsl+placingWGSL)), Layouts: []*gpu.Layout{layout, store.Layout()}}))
	encoder := d.Begin()
	pass := encoder.Compute("placing")
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, made(d.NewBindGroup(layout, in, out)))
	pass.SetBindGroup(1, store.Group(new(render3d.View)))
	pass.Dispatch(17, len(patches)/4, 1)
	pass.End()
	made(0, encoder.Submit())
	made(0, out.Read(0, gpu.Bytes(positions)))
	return positions, indices
}

// The ground has no crack if every edge of a triangle is, bit for bit, an edge of another that runs the other way.
func (s *stage) cracks() {
	x, z := s.mountain()
	s.settings = terrain.Settings{Detail: 32, Distance: 330}
	s.stand(x+0.3, z+11.7, 2)
	s.shot()
	positions, indices := s.drawn()
	unmatched, widest := map[[2]geom3.Vec3]int{}, float32(0)
	for first := 0; first < len(positions); first += patchVertices {
		for k, index := range indices {
			a, b := positions[first+int(index)], positions[first+int(indices[k-k%3+(k+1)%3])]
			unmatched[[2]geom3.Vec3{a, b}]++
			unmatched[[2]geom3.Vec3{b, a}]--
			widest = max(widest, b.X-a.X)
		}
	}
	near := 0
	for edge, n := range unmatched {
		a := edge[0]
		away := math.Hypot(float64(a.X), float64(a.Z))
		if n != 0 && away < 329 {
			s.t.Fatalf("the edge %v has a triangle on one side only", edge)
		}
		if away < 32 {
			want := s.world.Height(2*math.Round((s.eye.X+float64(a.X))/2), 2*math.Round((s.eye.Z+float64(a.Z))/2))
			if near++; a.Y != want {
				s.t.Fatalf("within full detail, the vertex %v should be %v high", a, want)
			}
		}
	}
	if near < 4000 || widest < 16 {
		s.t.Errorf("%d edges are near, and the widest cell is %v m", near, widest)
	}
}
