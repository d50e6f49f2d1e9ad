package audio

import (
	"github.com/weft-engine/weft/core/geom"
)

// A Zone changes one bus while the listener is inside it. Its shape moves, turns and scales with its entity. With neither a size
// nor a radius it is everywhere, which suits a pause menu or a spell. Levels add up and the lowest low-pass wins; for the delay
// and the reverb, a higher priority is laid over a lower one.
type Zone struct {
	Size     geom.Vec2 `doc:"The width and height of a rectangle around the entity."`
	Radius   float32   `weft:"min=0" doc:"The radius of a circle; with a size, it is added all round."`
	Margin   float32   `weft:"min=0" doc:"The distance outside the shape over which the change dies away."`
	Fade     float32   `weft:"min=0,max=3600" doc:"The seconds that the change takes to come or go; zero means 0.25."`
	Priority int32     `doc:"Where zones overlap, a higher one's delay and reverb win."`
	Off      bool      `doc:"Makes it act as if the listener were outside."`
	Bus      string    `doc:"The bus that it changes; empty means game."`
	Decibels float32   `weft:"max=24" doc:"What is added to the bus's level."`
	LowPass  float32   `weft:"min=0,max=24000" doc:"The frequency in hertz above which the bus is muffled; zero changes nothing."`
	Delay    Delay     `doc:"Replaces the bus's delay, unless it is all zero."`
	Reverb   Reverb    `doc:"Replaces the bus's reverb, unless it is all zero."`
}
