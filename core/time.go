package core

// Time is the simulation's clock: a resource, to be taken by value. It stands still while the game is paused.
type Time struct {
	Tick  uint64  `weft:"readonly" doc:"The number of this tick, from 1; 0 during Startup."`
	Delta float32 `weft:"readonly" doc:"The length of a tick in seconds, which never changes."`
	Rate  int     `weft:"readonly" doc:"The number of ticks in a second."`
}

// Seconds returns the simulated time at the end of this tick.
func (t Time) Seconds() float64 { return float64(t.Tick) / float64(t.Rate) }

// Pace is the resource through which a system pauses the game or changes its speed. It takes effect from the next tick.
type Pace struct {
	// Paused stops ScriptExec, Physics, PostPhysics and Animation, apart from systems marked WhilePaused.
	Paused bool `doc:"Stops gameplay, but not input or interface."`
	// Speed changes how many ticks run in a real second, and not their length, so it never changes a result.
	// A paused game ticks at the normal rate. Speeds below 1/64 and above 64 count as those; zero counts as 1.
	Speed float32 `weft:"min=0,max=64" doc:"Simulated seconds in a real second; zero means 1."`
}

func (p Pace) effective() float32 {
	if p.Paused || !(p.Speed > 0) {
		return 1
	}
	return max(p.Speed, 1.0/64)
}

// Frame describes the frame being drawn: a presentation resource, for PreRender.
type Frame struct {
	Delta   float32 `weft:"readonly" doc:"Real seconds since the last frame; 0 for a screenshot."`
	Blend   float32 `weft:"readonly" doc:"Where the frame lies between the tick before last (0) and the last one (1)."`
	Drawn   bool    `weft:"readonly" doc:"Whether a picture will be made of this frame."`
	Loading bool    `doc:"Set it in each frame of the first load, which --benchmark then leaves out."`
}

// Launch holds the flags that concern drawing: a presentation resource.
type Launch struct {
	Headless bool `weft:"readonly" doc:"Whether there is no window."`
	Width    int  `weft:"readonly" doc:"The width that --size gave, or 0."`
	Height   int  `weft:"readonly" doc:"The height that --size gave, or 0."`
}
