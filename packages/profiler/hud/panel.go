package hud

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Lengths are in the panel's own units, from its top left corner and downwards.
const (
	width, height  = 308, 478
	margin, radius = 12, 6
	left, right    = 14, width - 14
	// front is the lowest Z of the panel's parts, and frontStep is large enough to count beside it.
	front, frontStep = 1e30, 1e29
)

// A panel is the overlay's entities. There are none while it is hidden, and so no interface pass either.
type panel struct {
	entities []archetypes.Entity
	// at has each entity's place, and screen is what they were last fitted to.
	at     []geom.Vec2
	screen render.Screen
	sheet  sheet
}

// The entities are these, and then a text for each of the sheet's cells.
const (
	backEntity = iota
	rimEntity
	barsEntity
	lineEntity
	firstCell
)

type part struct {
	Position *transform.Position
	Scale    *transform.Scale
	_        archetypes.With[archetypes.Presentation]
	Text     *text.Text   `weft:"optional"`
	Mesh     *shapes.Mesh `weft:"optional"`
	Line     *shapes.Line `weft:"optional"`
}

// fit returns the panel's corner on the interface layer, and its scale. That grows with the window, and keeps the
// letters at a readable size for as long as the panel fits.
func fit(screen render.Screen) (corner geom.Vec2, scale float32) {
	size := geom.Vec2{X: float32(screen.Width), Y: float32(screen.Height)}
	if screen.Scale > 0 {
		size = size.Scale(1 / screen.Scale)
	}
	scale = min(max(1, min(size.X/1600, size.Y/900)), size.X/(width+2*margin), size.Y/(height+2*margin))
	return geom.Vec2{X: margin*scale - size.X/2, Y: size.Y/2 - margin*scale}, scale
}

func (p *panel) pose(index int) (transform.Position, transform.Scale) {
	corner, scale := fit(p.screen)
	return transform.Position{X: corner.X + p.at[index].X*scale, Y: corner.Y - p.at[index].Y*scale}, transform.Scale{X: scale, Y: scale}
}

func (p *panel) spawn(c *archetypes.Commands, screen render.Screen, r *readings) {
	p.despawn(c)
	p.screen = screen
	add := func(at geom.Vec2, drawn any) archetypes.Entity {
		p.at = append(p.at, at)
		position, scale := p.pose(len(p.at) - 1)
		p.entities = append(p.entities, c.Spawn(render.Layer{Interface: true}, position, scale, drawn))
		return p.entities[len(p.entities)-1]
	}
	// A path would do for both, but shades each pixel at many times the cost, which would show in the GPU's time.
	const x, y = width/2 - radius, height/2 - radius
	middle, backing := geom.Vec2{X: width / 2, Y: height / 2}, render.RGB(24, 27, 36)
	archetypes.Add(c, add(middle, sprite.Sprite{Width: 2 * x, Height: 2 * y, Z: front}), sprite.Tint{Color: backing})
	add(middle, shapes.Line{
		Points: []geom.Vec2{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}}, Closed: true,
		Width: 2 * radius, Join: shapes.RoundJoin, Color: backing, Z: front + frontStep/2,
	})
	bars := shapes.Mesh{Z: front + frontStep}
	drawBars(&bars, nil)
	add(geom.Vec2{}, bars)
	add(geom.Vec2{}, shapes.Line{Color: gpuColor(), Width: 1.25, Join: shapes.RoundJoin, Z: front + 2*frontStep})
	p.sheet.write(r)
	for _, cell := range p.sheet.cells {
		add(cell.at, text.Text{Text: cell.text, Size: cell.size, Color: cell.color, Pivot: geom.Vec2{X: cell.pivot}, Z: front + 3*frontStep})
	}
}

func (p *panel) despawn(c *archetypes.Commands) {
	for _, e := range p.entities {
		c.Despawn(e)
	}
	p.entities, p.at = p.entities[:0], p.at[:0]
}

// whole reports whether the panel is there. A game can have despawned it along with all else.
func (p *panel) whole(parts *archetypes.Rows[part]) bool {
	for _, e := range p.entities {
		if _, alive := parts.Get(e); !alive {
			return false
		}
	}
	return len(p.entities) > 0
}

func (p *panel) update(parts *archetypes.Rows[part], screen render.Screen, r *readings, numbers bool) {
	if numbers {
		p.sheet.write(r)
	}
	p.screen = screen
	for i, e := range p.entities {
		row, _ := parts.Get(e)
		switch *row.Position, *row.Scale = p.pose(i); {
		case i == barsEntity:
			drawBars(row.Mesh, r.cpu)
		case i == lineEntity:
			drawLine(row.Line, r.gpu)
		case i >= firstCell:
			row.Text.Text = p.sheet.cells[i-firstCell].text
		}
	}
}
