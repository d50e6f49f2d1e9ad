package mesh

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

// A Hit is where a ray meets a mesh.
type Hit struct {
	Entity   archetypes.Entity `doc:"The mesh's entity, or none."`
	Distance float32           `doc:"Metres from the ray's origin."`
	Point    geom3.Point       `doc:"The place in the world."`
	Normal   geom3.Vec3        `doc:"The triangle's unit normal, on the side of the ray."`
	Part     int               `doc:"Which of the shape's parts it is."`
	Triangle int               `doc:"Which of that part's triangles it is."`
}

// Picker is the system parameter that finds meshes along rays, in any phase and with no GPU. It sees the latest tick.
// In a tick it is deterministic, leaves out presentation entities, and waits for models that are on their way.
// One goroutine at a time can use it.
type Picker struct {
	meshes    *archetypes.Query[pickColumns]
	global    transform3d.Global
	models    assets.Of[Model]
	materials assets.Of[Material]
	waits     bool

	pose   pose
	points []geom3.Vec3
}

type pickColumns struct {
	Entity []archetypes.Entity
	Mesh   []Mesh         `weft:"read"`
	Layer  []render.Layer `weft:"read,optional"`
	Skin   []Skin         `weft:"read,optional"`
	Morph  []Morph        `weft:"read,optional"`
}

// NewPicker returns a picker for use outside a system. It sees presentation entities too, and waits for models.
func NewPicker(w *archetypes.World) *Picker {
	return &Picker{
		meshes: archetypes.NewQuery[pickColumns](w), global: *transform3d.NewGlobal(w),
		models: *assets.NewOf[Model](w), materials: *assets.NewOf[Material](w), waits: true,
	}
}

// Bind implements [archetypes.Binder].
func (p *Picker) Bind(s *archetypes.Scope) {
	p.meshes, p.waits = archetypes.NewQuery[pickColumns](s), s.Role() != archetypes.Presenting
	p.global.Bind(s)
	p.models.Bind(s)
	p.materials.Bind(s)
}

func fetch[T any](from *assets.Of[T], handle assets.Handle[T], wait bool) *T {
	if !wait || handle == 0 {
		return from.Get(handle)
	}
	asset, _ := from.Wait(handle) // The library reports a failure.
	return asset
}

// Pick returns the nearest triangle that a ray hits, among the meshes on some layers; the zero Layers stands for all. It tests
// full detail, skinned and morphed. As in a picture, back faces count only if they are double-sided; but alpha is ignored.
func (p *Picker) Pick(ray geom3.Ray, layers render.Layers) (Hit, bool) {
	if ray.Direction = ray.Direction.Normalize(); ray.Direction == (geom3.Vec3{}) || !ray.Direction.Finite() {
		return Hit{}, false
	}
	var handle assets.Handle[Model]
	var model *Model
	best := Hit{Distance: math.MaxFloat32}
	for c := range p.meshes.Chunks() {
		for i, m := range c.Mesh {
			if m.Hidden || !layers.Has(optional(c.Layer, i)) {
				continue
			} else if m.Model != handle {
				if handle, model = m.Model, fetch(&p.models, m.Model, p.waits); model != nil {
					model, _ = model.readied()
				}
			}
			if model != nil && m.Shape < uint32(len(model.Shapes)) && len(model.Shapes[m.Shape].Parts) > 0 {
				p.try(&c, i, model, ray, &best)
			}
		}
	}
	if best.Entity == 0 {
		return Hit{}, false
	}
	best.Point = ray.At(best.Distance)
	return best, true
}

func optional[T any](column []T, row int) (value T) {
	if column != nil {
		return column[row]
	}
	return value
}

func (p *Picker) try(c *pickColumns, row int, model *Model, ray geom3.Ray, best *Hit) {
	m, skin := c.Mesh[row], optional(c.Skin, row)
	shape, o := &model.Shapes[m.Shape], &model.outlines[m.Shape]
	placement, _ := p.global.Placement(c.Entity[row])
	if p.pose = (pose{placement.From(ray.Origin), p.pose.joints[:0], shape.Weights}); c.Morph != nil {
		p.pose.weights = c.Morph[row].Weights
	}
	for j, e := range skin.Joints {
		matrix := p.pose.own
		if at, alive := p.global.Placement(e); alive {
			matrix = model.bound(skin.Index, j, at.From(ray.Origin))
		}
		p.pose.joints = append(p.pose.joints, matrix)
	}
	// The margin keeps rounding from losing a hit on the box's own side.
	box := p.pose.bounds(o)
	margin := geom3.Vec3{X: 1, Y: 1, Z: 1}.Scale(1e-6 * (box.Min.Length() + box.Max.Length()))
	if enter, _, ok := (geom3.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}).Crossing(geom3.Vec3{}, ray.Direction); !ok || enter >= best.Distance {
		return
	}
	override := fetch(&p.materials, m.Material, p.waits)
	for i, part := range shape.Parts {
		if override != nil {
			part.Material = override
		}
		twoSided := part.Material != nil && part.Material.DoubleSided
		if p.nearer(part.Geometry, ray.Direction, twoSided, p.pose.mirrored(o), best) {
			best.Entity, best.Part = c.Entity[row], i
		}
	}
}

// nearer looks at the vertices along the ray, where a triangle is hit if it surrounds the origin. Neighbours work out the same
// number for the edge between them, so no ray slips through.
func (p *Picker) nearer(g *geometry.Geometry, along geom3.Vec3, twoSided, mirrored bool, best *Hit) (found bool) {
	right := along.Cross(geom3.Vec3{Y: 1})
	if right.Dot(right) < 0.1 {
		right = along.Cross(geom3.Vec3{X: 1})
	}
	right = right.Normalize()
	up := right.Cross(along)
	p.points = p.points[:0]
	for v := range g.Positions {
		at := p.pose.vertex(g, v)
		p.points = append(p.points, geom3.Vec3{X: at.Dot(right), Y: at.Dot(up), Z: at.Dot(along)})
	}
	edge := func(a, b geom3.Vec3) float32 { return float32(a.X*b.Y) - float32(a.Y*b.X) }
	for t := range g.Triangles() {
		a, b, c := p.points[g.Vertex(3*t)], p.points[g.Vertex(3*t+1)], p.points[g.Vertex(3*t+2)]
		share := geom3.Vec3{X: edge(b, c), Y: edge(c, a), Z: edge(a, b)}
		counterClockwise, clockwise := share.X >= 0 && share.Y >= 0 && share.Z >= 0, share.X <= 0 && share.Y <= 0 && share.Z <= 0
		if counterClockwise == clockwise || !twoSided && clockwise != mirrored {
			continue
		}
		if distance := share.Dot(geom3.Vec3{X: a.Z, Y: b.Z, Z: c.Z}) / (share.X + share.Y + share.Z); distance >= 0 && distance < best.Distance {
			n := b.Sub(a).Cross(c.Sub(a)).Normalize()
			if n.Z > 0 {
				n = n.Scale(-1)
			}
			best.Distance, best.Triangle, found = distance, t, true
			best.Normal = right.Scale(n.X).Add(up.Scale(n.Y)).Add(along.Scale(n.Z))
		}
	}
	return found
}

type pickArgs struct {
	Origin    geom3.Point   `doc:"Where the ray starts."`
	Direction geom3.Vec3    `doc:"Which way it goes."`
	Layers    render.Layers `doc:"The layers to look on; none means all."`
}

func pick(args pickArgs, p *Picker) Hit {
	hit, _ := p.Pick(geom3.Ray{Origin: args.Origin, Direction: args.Direction}, args.Layers)
	return hit
}
