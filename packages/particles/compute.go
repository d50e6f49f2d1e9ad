package particles

import (
	_ "embed"
	"errors"
	"slices"

	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed random.wgsl
	randomWGSL string
	//go:embed simulate.wgsl
	simulateWGSL string
)

const (
	particleBytes = 48
	workgroup     = 64
	// The GPU moves so many emitters, with so many slots between them. The CPU takes any more.
	maxRemoteRings = 1024
	maxRemoteSlots = 4 * MaxParticles
	// idleFrames is for how long GPU objects outlast their use, so that an effect that comes and goes need not make them again.
	idleFrames = 600
)

// A remoteRing is a stream's particles on the GPU.
type remoteRing struct {
	// owner is nil once the ring is released. It is the ring's stream only while its id is the same.
	owner *stream
	id    uint64
	used  uint64

	slots    int
	progress sim.Progress
	// recipe is the one whose motion the GPU has.
	recipe *recipe
	// due is the number of particles that this frame's dispatch moves.
	due int

	particles, motion, work *gpu.Buffer
	group                   *gpu.BindGroup
}

// A computer moves particles with simulate.wgsl, which it compiles when it is first needed.
type computer struct {
	device   *gpu.Device
	layout   *gpu.Layout
	pipeline *gpu.ComputePipeline
	rings    []*remoteRing
	slots    int

	job    [1]sim.Job
	motion [1]sim.Motion
	births []sim.Birth
	work   []byte
}

func (c *computer) compile() (err error) {
	stage := gpu.ComputeStage
	layout, layoutErr := c.device.NewLayout("particle motion", gpu.Binding{Kind: gpu.BindUniform, Stages: stage},
		gpu.Binding{Kind: gpu.BindStorage, Stages: stage}, gpu.Binding{Kind: gpu.BindMutableStorage, Stages: stage})
	shader, shaderErr := c.device.NewShader("simulate.wgsl", simulateWGSL+randomWGSL)
	if err := errors.Join(layoutErr, shaderErr); err != nil {
		return err
	}
	c.layout = layout
	c.pipeline, err = c.device.NewComputePipeline(gpu.ComputePipelineOptions{Label: "particles", Shader: shader, Layouts: []*gpu.Layout{layout}})
	return err
}

// provide gives a stream a ring of some slots or more. It leaves it with none if there is no room.
func (c *computer) provide(s *stream, slots int) (err error) {
	if s.remote != nil && s.remote.slots >= slots {
		return nil
	}
	c.release(s.remote)
	if len(c.rings) >= maxRemoteRings || c.slots+slots > maxRemoteSlots || slots*particleBytes > largestBuffer(c.device) {
		return nil
	}
	if c.pipeline == nil {
		if err := c.compile(); err != nil {
			return err
		}
	}
	r := &remoteRing{owner: s, id: s.id, slots: slots}
	if r.particles, err = c.device.NewBuffer("particles", slots*particleBytes, gpu.StorageBuffer); err != nil {
		return err
	}
	if r.motion, err = c.device.NewBuffer("particle motion", len(gpu.Bytes(c.motion[:])), gpu.UniformBuffer); err != nil {
		return err
	}
	s.remote, c.rings, c.slots = r, append(c.rings, r), c.slots+slots
	return nil
}

func largestBuffer(d *gpu.Device) int {
	return min(d.Limits().MaxStorageBinding, d.Limits().MaxBufferSize)
}

func (c *computer) release(r *remoteRing) {
	if r == nil || r.owner == nil {
		return
	}
	if r.owner.id == r.id {
		r.owner.remote = nil
	}
	r.particles.Release()
	r.motion.Release()
	r.work.Release()
	r.group.Release()
	c.slots -= r.slots
	*r = remoteRing{}
}

// sweep releases the rings of streams that have gone, or have long been idle.
func (c *computer) sweep(frame uint64) {
	c.rings = slices.DeleteFunc(c.rings, func(r *remoteRing) bool {
		if r.owner != nil && (r.owner.id != r.id || !r.owner.shows() || frame-r.used > idleFrames) {
			c.release(r)
		}
		return r.owner == nil
	})
}

// plan sends the GPU what brings a stream's ring up to date, in at most so many steps.
func (c *computer) plan(s *stream, steps int, frame uint64) (job sim.Job, err error) {
	r := s.remote
	job, c.births = s.log.Plan(&s.recipe.motion, &r.progress, r.slots, steps, c.births[:0])
	if r.used = frame; job.Idle() {
		return job, nil
	}
	if r.recipe != s.recipe {
		r.recipe, c.motion[0] = s.recipe, s.recipe.motion
		r.motion.Write(0, gpu.Bytes(c.motion[:]))
	}
	c.job[0], r.due = job, int(job.Count)
	c.work = append(append(c.work[:0], gpu.Bytes(c.job[:])...), gpu.Bytes(c.births)...)
	if r.work == nil || r.work.Size() < len(c.work) {
		r.work.Release()
		r.group.Release()
		if r.work, err = c.device.NewBuffer("particle births", max(2048, 2*len(c.work)), gpu.StorageBuffer); err != nil {
			return job, err
		}
		if r.group, err = c.device.NewBindGroup(c.layout, r.motion, r.work, r.particles); err != nil {
			return job, err
		}
	}
	r.work.Write(0, c.work)
	return job, nil
}

// dispatch does all that was planned, in one pass.
func (c *computer) dispatch(encoder *gpu.Encoder) {
	var pass *gpu.ComputePass
	for _, r := range c.rings {
		if r.due == 0 {
			continue
		}
		if pass == nil {
			pass = encoder.Compute("particles")
			pass.SetPipeline(c.pipeline)
		}
		pass.SetBindGroup(0, r.group)
		pass.Dispatch((r.due+workgroup-1)/workgroup, 1, 1)
		r.due = 0
	}
	if pass != nil {
		pass.End()
	}
}
