// Package spatial finds the entities near a point or in a region, without allocating.
//
// An index covers the entities that have one component. [Package] keeps one for the tag [Indexed]; [Track] adds one for a
// component of your own. An index is a cache, brought up to date when it is used, so it is never a tick behind and
// costs nothing in a snapshot.
package spatial

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// Indexed is the tag that puts an entity in the package's own index, which its commands search.
type Indexed struct{}

// Package adds the index of [Indexed] entities.
type Package struct {
	// CellSize is that index's cell size, as [Track] describes it. Zero means 64.
	CellSize float32
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "spatial", Needs: []core.Package{transform.Package{}}}
}

// Register adds the tag, its index, and the commands "spatial.near" and "spatial.within".
func (p Package) Register(r *core.Registrar) {
	core.Resource(r, caches{byType: map[cacheKey]any{}}, core.Doc("Every spatial index."), core.Presentation(), core.Hidden())
	core.Component[Indexed](r, core.Doc("Lets an entity be found by its position."))
	core.Require[Indexed, transform.Position](r)
	cellSize := cmp.Or(p.CellSize, defaultCellSize)
	if !usable(cellSize) {
		r.Fail(fmt.Errorf("the option CellSize is %v, and must be finite and not below zero", cellSize))
		cellSize = defaultCellSize
	}
	Track[Indexed](r, cellSize)
	r.Command("near", "Returns the indexed entities within a distance of a point.", near)
	r.Command("within", "Returns the indexed entities in a rectangle.", within)
}

const defaultCellSize = 64

func usable(cellSize float32) bool {
	return cellSize > 0 && fmath.Finite(cellSize) && fmath.Finite(1/cellSize)
}

// Track adds an index of the entities that have a T and a position. Queries are quickest when cellSize is about their
// usual radius; it changes the order of results, but not what they are. The package that calls Track must have
// [Package] in its Needs.
func Track[T any](r *core.Registrar, cellSize float32) {
	all, t := core.Needed[caches](r), reflect.TypeFor[T]()
	switch {
	case !usable(cellSize):
		r.Fail(fmt.Errorf("the index of %s has the cell size %v, which must be above zero", t, cellSize))
	case all.byType[cacheKey{t, true}] != nil:
		r.Fail(fmt.Errorf("%s has an index already", t))
	}
	for _, simulated := range []bool{true, false} {
		all.byType[cacheKey{t, simulated}] = &cache[T]{grid: Grid[T]{cellSize: cellSize}}
	}
}

type nearArgs struct {
	Center geom.Vec2 `doc:"A point of the world."`
	Radius float32   `weft:"min=0" doc:"The distance."`
}

func near(args nearArgs, index *Index[Indexed]) []archetypes.Entity {
	found := []archetypes.Entity{}
	for item := range index.Current().Near(args.Center, args.Radius) {
		found = append(found, item.Entity)
	}
	return found
}

type withinArgs struct {
	Min geom.Vec2 `doc:"The bottom left corner."`
	Max geom.Vec2 `doc:"The top right corner."`
}

func within(args withinArgs, index *Index[Indexed]) []archetypes.Entity {
	found := []archetypes.Entity{}
	for item := range index.Current().Within(geom.Rect(args)) {
		found = append(found, item.Entity)
	}
	return found
}
