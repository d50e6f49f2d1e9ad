package main

import (
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

// memory is how many ticks of drops are kept: about as long as a wave lasts.
const memory = 256

// A Drop is laid out as in the shader. The zero Drop does nothing.
type Drop struct {
	At     geom.Vec2 `doc:"In the world."`
	Radius float32   `doc:"In units."`
	Force  float32   `doc:"How far it dents the water."`
}

// Drops is all that the simulation knows of the waves. The GPU works them out from it, so a screenshot, which may be
// the first frame that is ever drawn, has the waves that a window would show.
type Drops struct {
	Recent [memory][2]Drop `doc:"The rain's drop and the pointer's, for each tick modulo the length."`
}

func disturb(t core.Time, in input.State, random *core.Rand, drops *Drops) {
	var rain, pointer Drop
	if random.Chance(0.06) {
		at := inPond(random.Range(0, 2*math.Pi), fmath.Sqrt(random.Float32()))
		rain = Drop{At: at, Radius: random.Range(9, 14), Force: 1}
	}
	switch {
	case in.Pressed(input.MouseLeft):
		pointer = Drop{At: in.Pointer, Radius: 22, Force: 3}
	case in.HasPointer && in.Motion != geom.Vec2{}:
		pointer = Drop{At: in.Pointer, Radius: 14, Force: 0.3}
	}
	drops.Recent[t.Tick%memory] = [2]Drop{rain, pointer}
}
