package camera

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Picker is the system parameter, for any phase, that finds the sprite at a point of the world, such as input's Pointer.
// To go between the screen and the world in PreRender, use render.Views and render.View.
type Picker struct {
	sprites *archetypes.Rows[pickable]
	groups  *archetypes.Reader[render.SortGroup]
	parents *archetypes.Reader[transform.Parent]
	layers  *archetypes.Reader[render.Layer]
	global  transform.Global
	images  sprite.Images
	// best and next hold places in the drawing order, from a sprite's own out through its groups.
	best, next []place
}

type pickable struct {
	Entity archetypes.Entity
	Sprite *sprite.Sprite `weft:"read"`
}

type place struct {
	depth render.Depth
	index uint32
}

// Bind implements [archetypes.Binder].
func (p *Picker) Bind(s *archetypes.Scope) {
	p.sprites, p.groups = archetypes.NewRows[pickable](s), archetypes.NewReader[render.SortGroup](s)
	p.parents, p.layers = archetypes.NewReader[transform.Parent](s), archetypes.NewReader[render.Layer](s)
	p.global.Bind(s)
	p.images.Bind(s)
}

// Pick returns the entity whose sprite is drawn in front at a point, if there is one, among those on some layers; the zero
// Layers stands for all. It sees through what is under half opaque in an image, and leaves the interface layer out.
// It looks at every sprite, and waits for their images.
func (p *Picker) Pick(point geom.Vec2, layers render.Layers) (found archetypes.Entity, ok bool) {
	for row := range p.sprites.All() {
		pose, _ := p.global.Of(row.Entity)
		var picture *sprite.Picture
		if row.Sprite.Image != 0 {
			picture, _ = p.images.Wait(row.Sprite.Image)
		}
		if row.Sprite.Hidden || row.Sprite.AlphaAt(pose.Local(point), picture) < 0.5 {
			continue
		}
		if layer := p.order(row, pose); layers.Has(layer) && (found == 0 || inFront(p.next, p.best)) {
			found, p.best, p.next = row.Entity, p.next, p.best
		}
	}
	return found, found != 0
}

// order fills next, and returns the sprite's layer.
func (p *Picker) order(row pickable, pose transform.Pose) render.Layer {
	placeOf := func(e archetypes.Entity, z float32, ySort bool, y float32) place {
		if ySort {
			return place{render.Z(z).SortedByY(y), e.Index()}
		}
		return place{render.Z(z), e.Index()}
	}
	p.next = append(p.next[:0], placeOf(row.Entity, row.Sprite.Z, row.Sprite.YSort, pose.Position.Y))
	layer, _ := p.layers.Get(row.Entity)
	for above := (transform.Parent{Entity: row.Entity}); above.Entity != 0; above, _ = p.parents.Get(above.Entity) {
		if group, ok := p.groups.Get(above.Entity); ok {
			pose, _ := p.global.Of(above.Entity)
			if p.next = append(p.next, placeOf(above.Entity, group.Z, group.YSort, pose.Position.Y)); layer == (render.Layer{}) {
				layer, _ = p.layers.Get(above.Entity)
			}
		}
	}
	return layer
}

func inFront(a, b []place) bool {
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if a[i] != b[j] {
			return a[i].depth > b[j].depth || a[i].depth == b[j].depth && a[i].index > b[j].index
		}
	}
	return len(a) > len(b)
}

type pickArgs struct {
	At     geom.Vec2     `doc:"In the world, as input.pointer gives it."`
	Layers render.Layers `doc:"The layers to look at; none means all."`
}

func pick(args pickArgs, p *Picker) archetypes.Entity {
	found, _ := p.Pick(args.At, args.Layers)
	return found
}
