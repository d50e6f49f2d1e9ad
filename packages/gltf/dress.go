package gltf

import (
	"cmp"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/gltf/internal/format"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
)

// dress passes on to the nodes what has changed in a model's look, or all of it if they have just been rebuilt.
func (k *keeper) dress(in *instance, f *file, was look, rebuilt bool) {
	now := &in.Look
	lit := func(m *Model) bool { return !m.Hidden && !m.NoLights }
	relit := rebuilt || lit(&now.Model) != lit(&was.Model) || now.Model.Brightness != was.Model.Brightness
	for i, e := range in.Nodes {
		n := &f.Nodes[i]
		if !k.marks.Has(e) {
			continue
		}
		if n.Mesh >= 0 {
			k.dressMesh(e, now, &was, rebuilt)
		}
		if (n.Mesh >= 0 || n.Light >= 0) && (now.Layer != was.Layer || rebuilt && now.Layer != (render.Layer{})) {
			k.add(e, now.Layer)
		}
		if shines := n.Light >= 0 && lit(&now.Model); relit {
			if k.mark(e, givenLight, shines) {
				k.remove(e, reflect.TypeFor[render3d.PointLight](), reflect.TypeFor[render3d.Sun]())
			}
			if shines {
				k.add(e, lightOf(&f.Lights[n.Light], cmp.Or(now.Model.Brightness, 1)))
			}
		}
		if used := n.Camera >= 0 && n.Name == now.Model.Camera; rebuilt || now.Model.Camera != was.Model.Camera {
			if had := k.mark(e, givenCamera, used); used {
				c := f.Cameras[n.Camera]
				lens, _ := archetypes.NewReader[render3d.Camera](k.world).Get(e)
				lens.FieldOfView, lens.Orthographic, lens.Near, lens.Far = min(c.FieldOfView, 3), c.Height, max(c.Near, 1e-6), c.Far
				k.add(e, lens)
			} else if had {
				k.remove(e, reflect.TypeFor[render3d.Camera](), reflect.TypeFor[render.Camera]())
			}
		}
	}
}

func (k *keeper) dressMesh(e archetypes.Entity, now, was *look, rebuilt bool) {
	if now.Tint != was.Tint && (!rebuilt || k.tints.Has(e)) || rebuilt && now.Tint != white() {
		_ = k.tints.Add(e, mesh.Tint{Color: now.Tint})
	}
	drawn, _ := k.meshes.Get(e)
	before := drawn
	if now.Model.NoShadow != was.Model.NoShadow || rebuilt && now.Model.NoShadow {
		drawn.NoShadow = now.Model.NoShadow
	}
	// A mesh that the game has hidden stays so when the model is shown again.
	if now.Model.Hidden && !drawn.Hidden {
		drawn.Hidden = true
		k.mark(e, givenHidden, true)
	} else if !now.Model.Hidden && k.mark(e, givenHidden, false) {
		drawn.Hidden = false
	}
	if drawn != before {
		_ = k.meshes.Set(e, drawn)
	}
}

// lightOf divides by π, as a matte surface does: it sends back that part of the lux that fall on it.
func lightOf(l *format.Light, brightness float32) any {
	color, intensity := core.Color{R: l.Color.X, G: l.Color.Y, B: l.Color.Z, A: 1}, float32(l.Intensity*brightness)/fmath.Pi
	if l.Directional {
		return render3d.Sun{Color: color, Intensity: intensity, Off: intensity == 0}
	}
	return render3d.PointLight{Color: color, Intensity: intensity, Off: intensity == 0, Radius: l.Range, Cone: l.Cone, InnerCone: l.InnerCone}
}

type sunlit struct {
	Entity archetypes.Entity
	Node   *Node `weft:"read"`
	Sun    *render3d.Sun
}

// aimSuns turns directional lights with their nodes, since a sun has a direction of its own.
func (k *keeper) aimSuns() {
	for s := range k.suns.All() {
		if s.Node.Given&givenLight != 0 {
			at, _ := k.global.Placement(s.Entity)
			s.Sun.Direction = at.Basis[2].Normalize().Scale(-1)
		}
	}
}
