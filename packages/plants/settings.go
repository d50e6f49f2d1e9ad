package plants

// Settings is the presentation resource that trades looks for speed. It can change at any time, and the simulation never sees it.
type Settings struct {
	Detail float32 `weft:"min=0,max=4" doc:"Multiplies the distances at which plants lose leaves and become billboards, from 0.1. Zero means 1."`
	Shrubs float32 `weft:"min=-1,max=1536" doc:"How far from a camera shrubs are loaded, in metres. Zero means 1,024, and -1 none."`
	Grass  float32 `weft:"min=-1,max=120" doc:"How far from a camera grass is drawn, in metres. Less is also thinner. Zero means 64, and -1 none."`
	// Whether it pays depends on the GPU, so the game or the player must say.
	Compute bool `doc:"Draws leaves, billboards and grass with compute shaders, in filtered views. It suits a GPU that computes much faster than it draws."`
}

func (s Settings) resolved() Settings {
	pick := func(v, usual, most float32) float32 {
		if v > 0 || v < 0 {
			return min(v, most)
		}
		return usual
	}
	return Settings{Detail: max(pick(s.Detail, 1, 4), 0.1), Shrubs: pick(s.Shrubs, 1024, 1536), Grass: pick(s.Grass, 64, 120), Compute: s.Compute}
}

// A Tally counts things by kind. Ferns, reeds and tall flowers count as shrubs; grass and its small flowers do not count.
type Tally struct {
	Trees  int `doc:"Plants of the upper tier."`
	Shrubs int `doc:"Plants of the lower tier."`
	Houses int `doc:"Houses."`
}

// Counts is the presentation resource that says what the last drawn frame had. A plant counts if it stood on the day on
// which its chunk was built.
type Counts struct {
	Loaded   Tally `doc:"What is on the GPU."`
	Drawn    Tally `doc:"What is in the cells that the views see. The GPU culls those further, one by one."`
	Builds   int   `doc:"How many times so far the trees or the shrubs of a chunk were loaded."`
	Rebuilds int   `doc:"How many times so far they were built again, since something in the chunk had changed."`
}
