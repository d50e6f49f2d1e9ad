// Package weft is the root of a data-oriented game engine. It holds no code of its own.
//
// A game starts at [github.com/weft-engine/weft/core.Main], keeps its data in
// [github.com/weft-engine/weft/archetypes], and runs its systems in the phases of
// [github.com/weft-engine/weft/phases]. The manual is in the docs folder.
package weft
