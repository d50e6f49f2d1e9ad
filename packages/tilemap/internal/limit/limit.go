// Package limit holds the limits of a map's source, for package tilemap and the readers of its formats.
package limit

const (
	// Layers is the most in one level.
	Layers = 1000
	// Objects is the most in one level.
	Objects = 1 << 18
	// Chunks is the most that all the grids of a file fill between them, and the most that one map's edits touch.
	Chunks = 1 << 17
	// TileSize bounds the sides of a tile and of a cell.
	TileSize = 1 << 14
	// Stack is the most tiles in one cell.
	Stack = 64
)
