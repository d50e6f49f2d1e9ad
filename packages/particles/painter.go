package particles

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// manyParticles is the most that [Auto] leaves to the CPU.
const manyParticles = 4096

// A frame that catches up shares so many steps between all the particles, and a screenshot or a headless frame
// patience times as many. Each particle gets from fewestSteps to mostSteps.
const (
	cpuSteps, gpuSteps     = 1 << 17, 1 << 23
	patience               = 32
	fewestSteps, mostSteps = 8, 1024
)

// drawing is what a painter reads of the world.
type drawing struct {
	poses   transform.Blended
	groups  render.Groups
	params  *archetypes.Reader[render.Params]
	screen  *render.Screen
	effects Effects
}

func (d *drawing) Bind(s *archetypes.Scope) {
	d.poses.Bind(s)
	d.groups.Bind(s)
	d.effects.Bind(s)
	d.params, d.screen = archetypes.NewReader[render.Params](s), archetypes.ReadResource[render.Screen](s)
}

// A painter brings the particles that are to be seen up to date, and lists them afresh in each frame.
type painter struct {
	// pipeline is nil until there is a particle to draw.
	pipeline *pipeline
	computer computer
	list     render.List
	listed   int
	frame    uint64
	skies    []sky

	// back is how far before the last tick this frame lies, in ticks.
	back    float32
	patient bool
	// held counts this frame's particles, slots those of the rings on the CPU, and room the blocks that all rings could fill.
	held, slots, room int
	full              bool
	reported          bool

	particles []sim.Particle
	births    []sim.Birth
	blocks    []block
	looks     []look
	table     [][4]float32
}

func (p *painter) prepare(f *render.Frame, live *Live, from *drawing, textures *sprite.Textures, errs *archetypes.Errors) {
	if f.Fresh {
		*p = painter{frame: p.frame, reported: p.reported, skies: p.skies, computer: computer{device: f.Device}}
		for _, s := range live.streams {
			s.remote = nil
		}
	}
	f.Fail(p.update(f, live, from, textures))
	if p.full && !p.reported {
		p.reported = true
		errs.Report(fmt.Errorf("there is no room for every emitter's particles, so some are not drawn; the CPU can move %d", MaxParticles))
	}
}

func keepInterface(f *render.Frame, live *Live) {
	for _, s := range live.streams {
		if s.layer.Interface && s.visible() && (s.entity == 0 || s.ended != never) {
			f.KeepInterface()
		}
	}
}

func (s *stream) visible() bool { return s.shows() && !s.emitter.Hidden }

func (p *painter) update(f *render.Frame, live *Live, from *drawing, textures *sprite.Textures) error {
	p.frame++
	p.held, p.slots, p.room, p.back, p.patient = 0, 0, 0, 1-f.Blend, from.effects.Patient()
	if live.still {
		p.back = 0
	}
	for _, s := range live.streams {
		if s.visible() {
			p.held += s.log.Held()
		}
	}
	if p.pipeline == nil {
		if p.held == 0 {
			return nil
		}
		if err := p.start(f); err != nil {
			return err
		}
	}
	p.particles, p.blocks, p.looks, p.table = p.particles[:0], p.blocks[:0], p.looks[:0], p.table[:0]
	p.followViews(f, from.screen)
	p.computer.sweep(p.frame)
	for _, s := range live.streams {
		if !s.visible() {
			continue
		}
		if err := p.house(s, f.Device.Limits().Compute && !live.noCompute); err != nil {
			return err
		}
		if err := p.paint(f, s, from, textures); err != nil {
			return err
		}
	}
	for ; p.listed > len(p.blocks); p.listed-- {
		p.list.Hide(p.listed - 1)
	}
	p.listed = len(p.blocks)
	p.computer.dispatch(f.Encoder)
	if to := p.pipeline; p.listed > 0 {
		err := cmp.Or(send(to, &to.particles, p.particles), send(to, &to.blocks, p.blocks), send(to, &to.looks, p.looks), send(to, &to.table, p.table))
		if err != nil {
			return err
		}
	}
	return p.pipeline.bind(p.frame)
}

func (p *painter) start(f *render.Frame) (err error) {
	if !f.Device.Limits().VertexStorage {
		return errors.New("particles need storage buffers in vertex shaders, which this device lacks")
	}
	if p.pipeline, err = newPipeline(f); err != nil {
		return err
	}
	p.list, err = f.NewList(p.pipeline)
	return err
}

func (p *painter) followViews(f *render.Frame, screen *render.Screen) {
	front := render.Camera{}.View(transform.Pose{}, geom.Vec2{X: float32(screen.Width), Y: float32(screen.Height)}, screen.Scale)
	p.skies = slices.Grow(p.skies[:0], 1+len(f.Views))[:1+len(f.Views)]
	for i := range p.skies {
		view := &front
		if i > 0 {
			view = &f.Views[i-1]
		}
		p.skies[i].follow(view)
		area, phase := p.skies[i].rows()
		p.table = append(p.table, area, phase)
	}
}

// house gives a stream a ring that its particles fit in, on the GPU or else on the CPU, if there is room.
func (p *painter) house(s *stream, compute bool) error {
	held := s.log.Held()
	if held == 0 {
		if len(s.ring) > manyParticles && (s.entity == 0 || s.ended != never) {
			s.ring = nil
		}
		return nil
	}
	slots := 1 << bits.Len(uint(max(held, s.peak, blockSize)-1))
	switch backend := s.emitter.Backend; {
	case compute && (backend == GPU || backend == Auto && (s.remote != nil || slots > manyParticles && !p.computer.device.Info().Software)):
		if err := p.computer.provide(s, slots); err != nil || s.remote != nil {
			s.ring = nil
			return err
		}
	default:
		p.computer.release(s.remote)
	}
	if p.slots+slots > 2*MaxParticles || len(p.particles)+held > min(MaxParticles, largestBuffer(p.computer.device)/particleBytes) {
		s.ring, p.full = nil, true
		return nil
	}
	if p.slots += slots; len(s.ring) < slots {
		s.ring, s.progress = make([]sim.Particle, slots), sim.Progress{}
	}
	// With room for full rings, no later frame allocates as the count wavers.
	p.particles = slices.Grow(p.particles, p.slots-len(p.particles))
	return nil
}

func (p *painter) steps(remote bool) int {
	budget := cpuSteps
	if remote && !p.computer.device.Info().Software {
		budget = gpuSteps
	}
	if p.patient {
		budget *= patience
	}
	return min(max(budget/p.held, fewestSteps), mostSteps)
}

func (p *painter) paint(f *render.Frame, s *stream, from *drawing, textures *sprite.Textures) error {
	r := s.recipe
	if s.log.Held() == 0 || s.remote == nil && s.ring == nil {
		return nil
	}
	image, shading := textures.Of(r.Image), f.Shading(r.Material)
	if image == nil || shading == nil {
		return nil
	}
	pose := s.pose
	if blended, alive := from.poses.Of(s.entity); alive && s.ended == never && finite(blended) {
		pose = blended
	}
	l := s.look(pose, image)

	first, count, slots := len(p.particles), 0, len(s.ring)
	if s.remote != nil {
		job, err := p.computer.plan(s, p.steps(true), p.frame)
		if err != nil {
			return err
		}
		first, count, slots, l.mask = int(job.First), int(job.Count), s.remote.slots, job.Mask
	} else {
		count = p.move(s, &l, &f.Band)
	}
	p.room += slots / blockSize
	p.blocks = slices.Grow(p.blocks, p.room-len(p.blocks))
	if p.list.Grow(p.room); count == 0 {
		return nil
	}
	state, ok := p.pipeline.stateOf(style{s.remote, image, r.Filter == sprite.Nearest, cmp.Or(r.Material, render.DefaultSprite)}, p.frame)
	if !ok {
		p.full = true
		return nil
	}

	if r.frame != p.frame {
		r.frame, r.placed, p.table = p.frame, uint32(len(p.table)), append(p.table, r.table...)
	}
	group, depth := from.groups.Of(s.entity), render.Z(s.emitter.Z)
	if s.emitter.YSort {
		depth = depth.SortedByY(s.pose.Position.Y)
	}
	params, _ := from.params.Get(s.entity)
	l.params, l.table, l.back = shading.Resolve(params.Values), r.placed, p.back
	// Each tick puts the entity's own layer back, so this lasts only for particles that outlive their place in the group.
	s.layer = group.Layer(s.layer)
	l.flags |= flagIf(s.layer.Interface, flagInterface)
	for done := 0; done < count; done += blockSize {
		p.list.ShowIn(group, len(p.blocks), depth, s.entity, state.On(s.layer))
		p.blocks = append(p.blocks, block{uint32(first + done), uint32(len(p.looks)<<8 | min(count-done, blockSize))})
	}
	p.looks = append(p.looks, l)
	return nil
}

// move brings a ring on the CPU up to date, and adds its particles to the frame's unless all are out of sight.
func (p *painter) move(s *stream, l *look, band *render.Band) (added int) {
	motion, before := &s.recipe.motion, len(p.particles)
	var job sim.Job
	job, p.births = s.log.Plan(motion, &s.progress, len(s.ring), p.steps(false), p.births[:0])
	motion.Run(&job, p.births, s.ring)
	all, bounds, moved := motion.Gather(&job, s.ring, p.particles)
	if s.recipe.Shape == View || band.Overlaps(l.cover(bounds, moved, s.recipe.swell)) {
		p.particles = all
	}
	return len(p.particles) - before
}
