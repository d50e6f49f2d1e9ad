package sprite

import "github.com/weft-engine/weft/archetypes"

// An urgency says when the sprites of an image that has changed must be looked at again.
type urgency uint8

const (
	never urgency = iota
	// soon is for sprites that are not drawn until then.
	soon
	// atOnce is for those that would show the wrong part of the atlas.
	atOnce
)

// freeRows is how many rows that are due soon a frame revisits outside the budget, so that a stream of images which takes all
// of it does not keep their sprites from showing.
const freeRows = 4 * archetypes.ChunkRows

// revisits is how far the painter has come with the chunks that are due.
type revisits struct {
	// behind is set while any may be.
	behind bool
	// resume is the position of the first that the last frame had no time for. Those before it wait, so that each gets its turn.
	resume int
}

// markDue passes the changes of the images on to the chunks that show them.
func (p *painter) markDue() {
	t := &p.textures
	if len(t.changed) == 0 {
		return
	}
	for _, r := range p.active {
		for i := range r.chunks {
			c := &r.chunks[i]
			for _, shown := range c.images {
				c.due = max(c.due, shown.due)
			}
			p.behind = p.behind || c.due != never
		}
	}
	for _, changed := range t.changed {
		changed.due = never
	}
	clear(t.changed)
	t.changed = t.changed[:0]
}

// followImages asks for the images that the chunks turned out to show, and deals with all that follows from the answers.
func (p *painter) followImages(q *archetypes.Query[columns]) {
	t, free := &p.textures, freeRows
	for again := len(t.awaited) > 0 || p.behind; again; again = t.asked < len(t.awaited) {
		t.ask()
		t.takeIn()
		p.markDue()
		p.revisitUrgent(q)
		p.revisitInTurn(q, &free)
	}
	// A chunk that is behind may still be queued with the page that would go.
	if p.behind {
		return
	}
	for page, sparse := t.atlas.Retire(); sparse && t.failure == nil; page, sparse = t.atlas.Retire() {
		if !t.images.Spend(func() {
			t.compact(uint16(page))
			p.markDue()
			p.revisitUrgent(q)
		}) {
			return
		}
	}
}

func (p *painter) revisitUrgent(q *archetypes.Query[columns]) {
	if !p.behind {
		return
	}
	for table := range q.Tables() {
		r := p.ranges[table.Span.Table]
		for i := range r.chunks {
			if r.chunks[i].due == atOnce {
				p.revisit(&table, r, i)
			}
		}
	}
}

// revisitInTurn revisits the chunks that are due soon, for as long as there are free rows and then time.
func (p *painter) revisitInTurn(q *archetypes.Query[columns], free *int) {
	for p.behind {
		position := 0
		for table := range q.Tables() {
			r := p.ranges[table.Span.Table]
			for i := range r.chunks {
				if position++; position < p.resume || r.chunks[i].due == never {
					continue
				}
				if lo, hi := rowsOf(&table, i); hi-lo <= *free {
					*free -= hi - lo
					p.revisit(&table, r, i)
				} else if !p.textures.images.Spend(func() { p.revisit(&table, r, i) }) {
					p.resume = position
					return
				}
			}
		}
		p.behind, p.resume = p.resume > 0, 0
	}
}

func (p *painter) revisit(t *columns, r *slotRange, index int) {
	p.review(t, r, index, 1<<mirrorLook, false)
	p.upload(t, r, index, index+1)
}
