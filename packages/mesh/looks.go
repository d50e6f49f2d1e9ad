package mesh

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/mesh/internal/drawlist"
)

// keptFrames is how long a look stays on the GPU when no entity has it.
const keptFrames = 300

// A look is a shape with its materials: what meshes must share to be drawn together.
type look struct {
	lookKey
	// kind is its index in [looks.list], and in the kinds of the draw lists.
	kind uint32
	// users counts the chunks that have it, and idle the frames without any.
	users, idle int
	// stale is set while its assets may differ from those that it was built from, which it goes on showing.
	stale bool
	// built is the frame in which it last changed, and listed is for [chunk.resolve].
	built, listed uint64

	source   *Model
	override *Material
	// model is the source, readied. It is nil while there is nothing to draw, and then so is the rest.
	model   *Model
	outline *outline
	levels  [][]piece
}

type lookKey struct {
	modelHandle    assets.Handle[Model]
	materialHandle assets.Handle[Material]
	shape          uint32
}

// looks keeps on the GPU what entities show.
type looks struct {
	store
	set       *drawlist.Set
	models    *assets.Of[Model]
	materials *assets.Of[Material]
	errors    *archetypes.Errors

	byKey map[lookKey]*look
	// recent spares most look-ups in byKey.
	recent [256]*look
	// list is by kind, and is nil at those in vacant.
	list   []*look
	vacant []uint32
	// number counts the frames, and listings the calls of [chunk.resolve].
	number, listings uint64
	// rebuilt is set if any look has changed in this frame, and littered if the store may hold what none uses.
	rebuilt, littered bool
}

func (ls *looks) slot(key lookKey) **look {
	return &ls.recent[uint8(uint64(key.modelHandle)>>1+uint64(key.materialHandle)>>9+uint64(key.shape))]
}

func (ls *looks) find(m *Mesh) *look {
	key := lookKey{m.Model, m.Material, m.Shape}
	recent := ls.slot(key)
	if *recent == nil || (*recent).lookKey != key {
		if *recent = ls.byKey[key]; *recent == nil {
			*recent = ls.add(key)
		}
	}
	return *recent
}

func (ls *looks) add(key lookKey) *look {
	l := &look{lookKey: key, kind: uint32(len(ls.list)), stale: true}
	if last := len(ls.vacant) - 1; last >= 0 {
		l.kind, ls.vacant = ls.vacant[last], ls.vacant[:last]
	} else {
		ls.list, ls.set.Kinds = append(ls.list, nil), append(ls.set.Kinds, drawlist.Kind{})
	}
	ls.list[l.kind], ls.byKey[key] = l, l
	ls.models.Request(key.modelHandle)
	ls.materials.Request(key.materialHandle)
	return l
}

// update follows the assets, as far as the frame's budget goes, and drops the looks that have gone out of use.
func (ls *looks) update() {
	ls.rebuilt = false
	for handle := range ls.models.Changes() {
		for _, l := range ls.list {
			if l != nil && l.modelHandle == handle {
				l.stale = true
			}
		}
	}
	for handle := range ls.materials.Changes() {
		for _, l := range ls.list {
			if l != nil && l.materialHandle == handle {
				l.stale = true
			}
		}
	}
	for _, l := range ls.list {
		switch {
		case l == nil:
		case l.users > 0:
			if l.idle = 0; l.stale {
				ls.refresh(l)
			}
		case l.stale || l.idle >= keptFrames:
			delete(ls.byKey, l.lookKey)
			ls.list[l.kind], *ls.slot(l.lookKey), ls.vacant, ls.littered = nil, nil, append(ls.vacant, l.kind), true
		default:
			l.idle++
		}
	}
	if ls.littered {
		ls.tidy()
	}
}

func (ls *looks) tidy() {
	ls.littered = false
	for _, l := range ls.byKey {
		for _, level := range l.levels {
			for i := range level {
				level[i].mark()
			}
		}
	}
	ls.sweep()
}

// settled returns an asset, or nil if there is none or it has failed, and reports whether it is no longer on its way.
func settled[T any](from *assets.Of[T], handle assets.Handle[T]) (*T, bool) {
	if handle == 0 || from.Err(handle) != nil {
		return nil, true
	}
	asset := from.Get(handle)
	return asset, asset != nil
}

func (ls *looks) refresh(l *look) {
	source, hasModel := settled(ls.models, l.modelHandle)
	override, hasMaterial := settled(ls.materials, l.materialHandle)
	if !hasModel || !hasMaterial {
		return
	} else if override == nil && l.materialHandle != 0 {
		override = ls.magenta
	}
	l.stale = (source != l.source || override != l.override) && !ls.models.Spend(func() {
		ls.rebuilt, ls.littered = true, ls.littered || l.model != nil
		l.source, l.override, l.model, l.outline, l.levels, l.built = source, override, nil, nil, nil, ls.number
		if err := ls.build(l); err != nil {
			ls.littered = true
			ls.errors.Report(err)
		}
	})
}

func (ls *looks) build(l *look) error {
	if l.source == nil {
		return nil
	}
	path := ls.models.Path(l.modelHandle)
	model, err := l.source.readied()
	if err != nil {
		return fmt.Errorf("model %s: %w", path, err)
	} else if err := model.checkShape(path, l.shape); err != nil || len(model.Shapes[l.shape].Parts) == 0 {
		return err
	}
	var (
		levels     [][]piece
		errors     []float32
		seeThrough uint8
	)
	for i, level := range model.Shapes[l.shape].everyLevel() {
		pieces := make([]piece, len(level.Parts))
		for k, part := range level.Parts {
			if pieces[k], err = ls.piece(part.Geometry, cmp.Or(l.override, part.Material, ls.matte)); err != nil {
				return fmt.Errorf("model %s: shape %d: %w", path, l.shape, err)
			}
		}
		if slices.ContainsFunc(pieces, func(p piece) bool { return p.variant&blended != 0 }) {
			seeThrough |= 1 << i
		}
		levels, errors = append(levels, pieces), append(errors, level.Error)
	}
	l.model, l.outline, l.levels = model, &model.outlines[l.shape], levels
	ls.set.Kinds[l.kind] = drawlist.NewKind(l.outline.radius, errors[1:], seeThrough)
	return nil
}
