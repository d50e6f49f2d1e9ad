package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// Banner hangs its entity's mesh, a strip of pairs of vertices, and ripples it.
type Banner struct {
	Size geom.Vec2 `doc:"Of the cloth, in units."`
}

func (p *painter) banner(x, y float32) {
	const rows = 16
	mesh := shapes.Mesh{Image: sprite.ImageNamed("banner"), Z: p.z()}
	for row := range uint32(rows + 1) {
		v := float32(row) / rows
		mesh.UVs = append(mesh.UVs, vec(0, v), vec(1, v))
		if i := 2 * row; row < rows {
			mesh.Indices = append(mesh.Indices, i, i+1, i+2, i+1, i+3, i+2)
		}
	}
	mesh.Positions, mesh.Colors = make([]geom.Vec2, len(mesh.UVs)), make([]render.Color, len(mesh.UVs))
	banner := Banner{Size: vec(22, 66)}
	banner.drape(&mesh, 0)
	p.spawn(x, y, mesh, banner)
	p.block(x-1, kerb, 2, y-kerb+8, timber)
	p.spawn(x+10, y-50, light.Point{Color: lamplight, Intensity: 1.2, Radius: 75}, light.Static{})
	p.block(x+banner.Size.X/2, y-1, banner.Size.X+4, 2, timber)
}

func (b Banner) drape(mesh *shapes.Mesh, seconds float32) {
	for i, uv := range mesh.UVs {
		swing, fold := fmath.SinCos(float32(6*uv.Y) + uv.X - float32(2.4*seconds))
		mesh.Positions[i] = vec(uv.X, -uv.Y).Mul(b.Size).Add(vec(swing+1, 0).Scale(3 * uv.Y))
		shade := 0.8 + float32(0.2*fold)
		mesh.Colors[i] = render.Color{R: shade, G: shade, B: shade, A: 1}
	}
}

type rippling struct {
	Banner *Banner `weft:"read"`
	Mesh   *shapes.Mesh
}

func ripple(t core.Time, rows *archetypes.Rows[rippling]) {
	for r := range rows.All() {
		r.Banner.drape(r.Mesh, float32(t.Seconds()))
	}
}

// cloth is a crescent and a stripe on red, with a swallow's tail.
func cloth(u, v float32) pixel {
	crescent := ease(0.32, 0.28, fmath.Hypot(u-0.5, 3*(v-0.3))) * ease(0.22, 0.26, fmath.Hypot(u-0.63, 3*(v-0.28)))
	white := max(crescent, ease(0.02, 0.01, fmath.Abs(v-0.6)))
	return pixel{0.8 + 0.2*white, 0.16 + 0.76*white, 0.14 + 0.66*white, ease(0, 0.05, inset(u, 0.5)) * ease(0, 0.02, 0.86+0.28*fmath.Abs(u-0.5)-v)}
}
