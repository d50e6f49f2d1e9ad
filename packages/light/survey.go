package light

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// The limits of a world. What is past one is left out, which is reported once.
const (
	// MaxLights counts sources of every kind.
	MaxLights = 1 << 14
	// MaxEdges counts the sides of all occluders.
	MaxEdges = 1 << 18
	// MaxCorners is the most points in a [Polygon].
	MaxCorners = 256
	// MaxCookies counts different images.
	MaxCookies = 48
)

// A limit is an error that is no one entity's fault.
type limit struct {
	what string
	most int
}

func (l limit) Error() string {
	return fmt.Sprintf("there are more than %d %s; the rest are left out", l.most, l.what)
}

var (
	errLights  error = limit{"lights", MaxLights}
	errEdges   error = limit{"edges of occluders", MaxEdges}
	errCookies error = limit{"different cookies", MaxCookies}
)

type row[T any] struct {
	Entity archetypes.Entity
	Value  *T                `weft:"read"`
	Layer  *render.Layer     `weft:"read,optional"`
	Parent *transform.Parent `weft:"read,optional"`
	Static *Static           `weft:"read,optional"`
}

// A member is an entity that may be in a sorting group. render.Groups would do for drawing, but a tick cannot use it.
type member struct {
	Layer    *render.Layer        `weft:"read,optional"`
	Group    *render.SortGroup    `weft:"read,optional"`
	Parent   *transform.Parent    `weft:"read,optional"`
	Disabled *archetypes.Disabled `weft:"optional"`
}

// layerOf returns the bit of an entity's layer, or else its group's; or zero for the interface, which is never lit.
func (s *survey) layerOf(own *render.Layer, parent *transform.Parent) uint32 {
	var layer render.Layer
	if own != nil {
		layer = *own
	}
	for layer == (render.Layer{}) && parent != nil {
		above, _ := s.members.Get(parent.Entity)
		if parent = above.Parent; above.Group != nil && above.Layer != nil {
			layer = *above.Layer
		}
	}
	return bit(!layer.Interface) << min(layer.Index, 31)
}

func maskOf(layers render.Layers) uint32 { return cmp.Or(uint32(layers), math.MaxUint32) }

func (r *row[T]) flags() field.Flags { return field.Static * field.Flags(bit(r.Static != nil)) }

// poses is a [transform.Global] or a [transform.Blended].
type poses interface {
	Of(archetypes.Entity) (transform.Pose, bool)
}

// A survey reads the world's lights and occluders into a scene.
type survey struct {
	field.Scene
	// cookies holds what Scene.Cookies points to.
	cookies         []cookie
	awaited, failed []sprite.Image
	linear          *[256]float32
	// walls counts the times that the edges have changed.
	walls uint64

	ambients  *archetypes.Rows[row[Ambient]]
	suns      *archetypes.Rows[row[Sun]]
	points    *archetypes.Rows[row[Point]]
	cones     *archetypes.Rows[row[Cone]]
	polygons  *archetypes.Rows[row[Polygon]]
	occluders *archetypes.Rows[row[Occluder]]
	members   *archetypes.Rows[member]
	poses     poses
	images    *sprite.Images

	edges, lastEdges []field.Edge
	// With no errors, faults go unreported.
	errors   *archetypes.Errors
	reported map[any]bool
}

func newSurvey(from archetypes.Source, poses poses, images *sprite.Images) survey {
	return survey{
		ambients: archetypes.NewRows[row[Ambient]](from), suns: archetypes.NewRows[row[Sun]](from),
		points: archetypes.NewRows[row[Point]](from), cones: archetypes.NewRows[row[Cone]](from),
		polygons: archetypes.NewRows[row[Polygon]](from), occluders: archetypes.NewRows[row[Occluder]](from),
		members: archetypes.NewRows[member](from), poses: poses,
		images: images, cookies: make([]cookie, 0, MaxCookies), linear: linearTable(), reported: map[any]bool{},
	}
}

func (s *survey) read() {
	s.Lights, s.Corners, s.Cookies, s.cookies = s.Lights[:0], s.Corners[:0], s.Cookies[:0], s.cookies[:0]
	s.awaited, s.failed = s.awaited[:0], s.failed[:0]
	readLights(s, s.ambients, (*survey).ambient)
	readLights(s, s.suns, (*survey).sun)
	readLights(s, s.points, (*survey).point)
	readLights(s, s.cones, (*survey).cone)
	readLights(s, s.polygons, (*survey).polygon)
	if len(s.Lights) > 0 {
		s.readOccluders()
	}
}

func readLights[T any](s *survey, rows *archetypes.Rows[row[T]], place func(*survey, *T, frame) (field.Light, error)) {
	for r := range rows.All() {
		if len(s.Lights) == MaxLights {
			s.exceed(errLights)
			return
		}
		pose, _ := s.poses.Of(r.Entity)
		var l field.Light
		err := checkPose(pose)
		if err == nil {
			l, err = place(s, r.Value, frameOf(pose))
		}
		if err != nil {
			// It stays as a source that is off, so that a fault does not flood the view with light.
			l = field.Light{}
			s.blame(reflect.TypeFor[T](), r.Entity, err)
		}
		if l.Layer = s.layerOf(r.Layer, r.Parent); l.Kind >= field.Point {
			l.Baked = r.flags()
		}
		if l.Layer != 0 {
			s.Lights = append(s.Lights, l)
		}
	}
}

func (s *survey) readOccluders() {
	s.edges = s.edges[:0]
	for r := range s.occluders.All() {
		layer := s.layerOf(r.Layer, r.Parent)
		if r.Value.Off || layer == 0 {
			continue
		}
		pose, _ := s.poses.Of(r.Entity)
		err := checkPose(pose)
		if err == nil {
			s.edges, err = r.Value.appendEdges(s.edges, frameOf(pose), field.Edge{Flags: r.flags(), Layer: layer})
		}
		if _, over := err.(limit); over { //nolint:errorlint // It is never wrapped, and errors.As would allocate.
			s.exceed(err)
		} else if err != nil {
			s.blame(reflect.TypeFor[Occluder](), r.Entity, err)
		}
	}
	if !slices.Equal(s.edges, s.lastEdges) {
		s.Walls.Set(s.edges)
		s.edges, s.lastEdges, s.walls = s.lastEdges, s.edges, s.walls+1
	}
}

// first reports whether a fault should be reported.
func (s *survey) first(key any) bool {
	const most = 100
	if s.errors == nil || s.reported[key] || len(s.reported) >= most {
		return false
	}
	s.reported[key] = true
	return true
}

func (s *survey) exceed(limit error) {
	if s.first(limit) {
		s.errors.Report(limit)
	}
}

func (s *survey) blame(component reflect.Type, e archetypes.Entity, err error) {
	if s.first([2]any{component, e}) {
		s.errors.Report(fmt.Errorf("the %v of entity %v is ignored: %w", component, e, err))
	}
}
