package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

var (
	colors             = [players]render.Color{render.RGB(56, 190, 255), render.RGB(255, 138, 61)}
	white, night, hull = render.RGB(255, 255, 255), render.RGB(8, 10, 24), render.RGB(20, 25, 46)
)

func fill(outline shapes.Outline, color render.Color) shapes.Path {
	return shapes.Path{Data: outline, Fill: shapes.Paint{Color: color}}
}

func stroke(outline shapes.Outline, color render.Color, width float32) shapes.Path {
	return shapes.Path{Data: outline, Stroke: shapes.Paint{Color: color}, Width: width, Join: shapes.RoundJoin, Cap: shapes.RoundCap}
}

func circle(x, y, radius float32) shapes.Outline {
	return new(shapes.Builder).Circle(x, y, radius).Outline()
}

func glow(radius float32, color render.Color) shapes.Path {
	stops := []shapes.Stop{{Color: color}, {At: 0.5, Color: color.WithAlpha(color.A / 4)}, {At: 0.75, Color: color.WithAlpha(color.A / 20)}, {At: 1, Color: color.WithAlpha(0)}}
	return shapes.Path{Data: circle(0, 0, radius), Fill: shapes.Paint{Radial: true, Gradient: stops}}
}

func trail(width float32, color render.Color) shapes.Trail {
	return shapes.Trail{
		Lifetime: 0.4, Width: width, Widths: []float32{1, 0.1}, Z: -1,
		Gradient: []shapes.Stop{{Color: color.WithAlpha(0.3)}, {At: 1, Color: color.WithAlpha(0)}},
	}
}

// stack spawns paths, each in front of the last.
func stack(c *archetypes.Commands, on transform.Parent, z float32, paths ...shapes.Path) {
	for i, path := range paths {
		path.Z = z + float32(i)
		c.Spawn(archetypes.Presentation{}, on, path)
	}
}

func paintPitch(settings *render.Settings, c *archetypes.Commands) {
	settings.Background = night
	show := func(parts ...any) archetypes.Entity { return c.Spawn(append(parts, archetypes.Presentation{})...) }
	show(render.Camera{Height: viewHeight}, transform.Position{Y: 22})
	show(ui.Show("hud.gui"))

	// The floor is a mesh and its marks are lines, which are cheaper than paths of this size.
	edge, chalk := boards(), render.RGB(150, 170, 255)
	floor := shapes.Mesh{Positions: append(edge, geom.Vec2{}), Z: -20}
	for i, p := range edge {
		side := colors[0].Lerp(colors[1], p.X/(2*goalLine+2*goalDepth)+0.5)
		floor.Colors = append(floor.Colors, render.RGB(13, 16, 38).Lerp(side, 0.035*p.X*p.X/(goalLine*goalLine)))
		floor.Indices = append(floor.Indices, uint32(len(edge)), uint32(i), uint32((i+1)%len(edge)))
	}
	floor.Colors = append(floor.Colors, render.RGB(30, 36, 76))
	show(floor)
	line := func(width, alpha float32, points ...geom.Vec2) {
		show(shapes.Line{Points: points, Width: width, Color: chalk.WithAlpha(alpha), Z: -19})
	}
	for n := float32(-7); n <= 7; n++ {
		line(1.5, 0.025, vec(55*n, -touchLine), vec(55*n, touchLine))
		if y := 55 * n; max(y, -y) < touchLine {
			reach := goalLine - float32(max(y, -y, 165)*0.7) + 115
			line(1.5, 0.025, vec(-reach, y), vec(reach, y))
		}
	}
	line(3, 0.15, vec(0, -touchLine), vec(0, touchLine))
	stack(c, transform.Parent{Entity: show(transform.Position{})}, -18, stroke(circle(0, 0, 82), chalk.WithAlpha(0.15), 3))

	// Each end is the other, turned round.
	for player, color := range colors {
		end := transform.Parent{Entity: show(transform.Scale{X: -forward(player), Y: -forward(player)}, transform.Position{})}
		net := new(shapes.Builder)
		for n := float32(1); n < 12; n++ {
			net.MoveTo(goalLine, goalPost*(n/6-1)).LineTo(goalLine+goalDepth, goalPost*(n/6-1))
		}
		for n := float32(1); n < 4; n++ {
			x := goalLine + float32(goalDepth*n/4)
			net.MoveTo(x, -goalPost).LineTo(x, goalPost)
		}
		stack(c, end, -18,
			fill(new(shapes.Builder).Rect(goalLine, -goalPost, goalDepth, 2*goalPost).Outline(), color.WithAlpha(0.07)),
			stroke(net.Outline(), color.WithAlpha(0.15), 1.5),
			stroke("M530-140H500A140 140 0 0 0 500 140H530", color.WithAlpha(0.2), 3),
			stroke("M530-120V120", color.Lerp(white, 0.5), 3))
		half := append(append([]geom.Vec2{vec(0, -touchLine)}, edge[len(edge)*3/4:]...), edge[:len(edge)/4]...)
		half = append(half, vec(0, touchLine))
		for i, neon := range []struct{ width, alpha float32 }{{30, 0.015}, {20, 0.03}, {12, 0.1}, {5, 1}} {
			show(end, shapes.Line{Points: half, Width: neon.width, Color: color.WithAlpha(neon.alpha), Join: shapes.RoundJoin, Z: float32(i - 10)})
		}
	}
}

func paintCar(c *archetypes.Commands, on transform.Parent, car archetypes.Entity, color render.Color) {
	c.Spawn(on, trail(34, color))
	stack(c, on, 0, glow(70, color.WithAlpha(0.5)))
	flame := shapes.Path{Data: "M0 18Q-14 20-40 12-14 4 0 6zM0-18Q-14-20-40-12-14-4 0-6z", Z: 2, Fill: shapes.Paint{
		Gradient: []shapes.Stop{{Color: color.WithAlpha(0)}, {At: 0.6, Color: color}, {At: 1, Color: white}},
	}}
	c.Spawn(on, Gauge{Car: car}, flame, transform.Position{X: -28}, transform.Scale{})
	stack(c, on, 3,
		fill(circle(0, 0, carRadius), hull), stroke(circle(0, 0, carRadius-1.5), color, 3),
		stroke("M15 22A26.5 26.5 0 0 0 15-22", white, 4),
		stroke("M-27 12h10M-27-12h10", color.Lerp(hull, 0.7), 11),
		fill("M23 0Q14 13-17 19L-11 0-17-19Q14-13 23 0z", color), fill(circle(1, 0, 8.5), hull))
	lamp := fill(circle(0, 0, 6), white)
	lamp.Z = 10
	c.Spawn(on, Gauge{Car: car, Lamp: true}, lamp, transform.Position{X: 1}, transform.Scale{})
}

func paintBall(c *archetypes.Commands, on transform.Parent) {
	lime := render.RGB(214, 255, 120)
	c.Spawn(on, trail(2*ballRadius-6, lime))
	stack(c, on, 0, glow(62, lime.WithAlpha(0.55)))
	stack(c, on, 11, fill(circle(0, 0, ballRadius), render.RGB(246, 255, 224)),
		fill("M9 0 2.8 8.6-7.3 5.3V-5.3L2.8-8.6z", hull),
		stroke("M9 0h11M2.8 8.6 6.2 19M-7.3 5.3-16.2 11.8M-7.3-5.3-16.2-11.8M2.8-8.6 6.2-19", hull, 2),
		stroke(circle(0, 0, ballRadius-1), lime, 3))
}

func paintCrate(c *archetypes.Commands, on transform.Parent) {
	box, violet := new(shapes.Builder).RoundedRect(1-crateSize/2, 1-crateSize/2, crateSize-2, crateSize-2, 5).Outline(), render.RGB(170, 130, 255)
	stack(c, on, 0, glow(48, violet.WithAlpha(0.2)))
	stack(c, on, 3, fill(box, render.RGB(44, 34, 88)), stroke(box, violet, 2.5), stroke("M-11-11h22v22h-22zl22 22M-11 11l22-22", violet.WithAlpha(0.4), 2))
}
