package text

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/text/internal/atlas"
)

// RetryFrames is the longest that an overfull atlas takes to recover.
const RetryFrames = retryFrames

// Shaped returns how many texts have been shaped for drawing.
func Shaped(w *archetypes.World) int { return stateIn(w).painter.shaped }

// Evictions returns how many times the atlas has been emptied.
func Evictions(w *archetypes.World) int { return int(stateIn(w).painter.generation) }

// LimitAtlas sets the atlas's size in bytes, before anything is drawn.
func LimitAtlas(w *archetypes.World, bytes int) { stateIn(w).painter.limit = bytes / atlas.CellBytes }
