package particles

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/render/gpu"
)

// Read returns an emitter's particles as the last frame left them, oldest first, and whether the GPU had them.
func (l *Live) Read(e archetypes.Entity) (held []sim.Particle, remote bool, err error) {
	s := l.playing[e]
	ring := s.ring
	if s.remote != nil {
		ring = make([]sim.Particle, s.remote.slots)
		err = s.remote.particles.Read(0, gpu.Bytes(ring))
	}
	job, _ := s.log.Plan(&s.recipe.motion, new(sim.Progress), len(ring), 1, nil)
	for i := range job.Count {
		held = append(held, ring[(job.First+i)&job.Mask])
	}
	return held, s.remote != nil, err
}

// ReadAndRun reads a file's text, and returns the newest particles after some ticks.
func ReadAndRun(w *archetypes.World, text string) ([]sim.Particle, error) {
	root, err := document.Parse("a.particles", []byte(text))
	if err != nil {
		return nil, err
	}
	e, err := read(archetypes.Resource[Live](w).described, root, nil)
	if err != nil {
		return nil, err
	}
	ring := make([]sim.Particle, 64)
	e.Capacity = len(ring)
	t := core.Time{Delta: 1.0 / 60, Rate: 60}
	s, r := stream{entity: 1, ended: never}, newRecipe(e, t)
	for t.Tick = range uint64(8) {
		s.follow(r, t, true)
	}
	job, births := s.log.Plan(&r.motion, &s.progress, len(ring), 16, nil)
	r.motion.Run(&job, births, ring)
	return ring, nil
}

// ForgetCompute makes a world draw as on a device with no compute shaders.
func (l *Live) ForgetCompute(forget bool) { l.noCompute = forget }
