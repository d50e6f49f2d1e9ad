package layout

// A slot is what a parent has worked out for a child.
type slot struct {
	at, size [2]float32
	// These are along the parent's axis.
	wish   measure
	most   float32
	frozen bool
	// cell and span are in a grid, counted from 0.
	cell, span [2]int
}

// slack forgives rounding, so that what was measured to fit does not wrap.
const slack = 1e-2

func (b *Box) flexWidths() (m measure) {
	var gap float32
	for _, c := range b.Children {
		if !c.flows() {
			continue
		}
		w, _ := c.wish(X, unlimited)
		natural, least := w.natural+c.margin(X), w.least+c.margin(X)
		switch {
		case b.Axis == Y:
			m = measure{max(m.natural, natural), max(m.least, least)}
		case b.Wrap:
			m = measure{m.natural + gap + natural, max(m.least, least)}
		default:
			m = measure{m.natural + gap + natural, m.least + gap + least}
		}
		gap = b.Gap
	}
	return m
}

// solveFlex fills the children's slots, and returns the height that they take. If the height is unlimited, it only measures.
func (b *Box) solveFlex(inner [2]float32) (height measure) {
	main, cross := b.Axis, 1-b.Axis
	wraps := b.Wrap && inner[main] != unlimited
	for _, c := range b.Children {
		if !c.flows() {
			continue
		}
		if main == Y {
			align := c.alignment(X, c.Self, b.Align)
			if wraps {
				align = Start
			}
			c.slot.size[X] = c.fit(X, align, inner[X], inner[X])
		}
		c.slot.wish, _ = c.wish(main, inner[main])
		_, c.slot.most = c.limits(main, inner[main])
	}
	var start float32
	for rest := b.Children; len(rest) > 0; {
		line, taken, count := b.nextLine(rest, wraps, inner[main])
		if rest = rest[len(line):]; count == 0 {
			break
		}
		if inner[main] == unlimited {
			return measure{taken, b.leastOf(line, count)}
		}
		if spare := inner[main] - taken; spare > 0 || !b.Scrolls[main] {
			b.share(line, spare)
		} else {
			b.share(line, 0)
		}
		b.justify(line, count, inner[main])
		thickness := b.thickness(line, inner[cross])
		height = measure{start + thickness.natural, start + thickness.least}
		space := thickness.natural
		if !wraps && inner[cross] != unlimited && (!b.Scrolls[cross] || inner[cross] > space) {
			space = inner[cross]
		}
		for _, c := range line {
			if c.flows() {
				align := c.alignment(cross, c.Self, b.Align)
				if main == X || wraps {
					c.slot.size[cross] = c.fit(cross, align, space, inner[cross])
				}
				c.slot.at[cross] = start + c.offset(cross, align, space)
			}
		}
		start += space + b.Gap
	}
	return height
}

// nextLine returns the first children that fit a line, the length that they would like, and how many of them flow.
func (b *Box) nextLine(children []*Box, wraps bool, room float32) (line []*Box, taken float32, count int) {
	for i, c := range children {
		if !c.flows() {
			continue
		}
		more := c.slot.wish.natural + c.margin(b.Axis)
		if count > 0 {
			if more += b.Gap; wraps && taken+more > room+slack {
				return children[:i], taken, count
			}
		}
		taken, count = taken+more, count+1
	}
	return children, taken, count
}

func (b *Box) leastOf(line []*Box, count int) float32 {
	least := b.Gap * float32(count-1)
	for _, c := range line {
		if c.flows() {
			least += c.slot.wish.least + c.margin(b.Axis)
		}
	}
	return least
}

// share hands out spare room, or takes what is lacking. A child that meets its limit is frozen there, and the rest share again.
func (b *Box) share(line []*Box, spare float32) {
	axis, growing := b.Axis, spare > 0
	weight := func(c *Box) float32 {
		switch {
		case growing:
			return c.Grow
		case c.Shrink > 0:
			return c.Shrink * c.slot.wish.natural
		}
		return c.slot.wish.natural
	}
	for _, c := range line {
		if c.slot.frozen = !c.flows() || spare == 0 || !(weight(c) > 0); c.flows() {
			c.slot.size[axis] = c.slot.wish.natural
		}
	}
	for again := true; again; {
		var total, settled float32
		for _, c := range line {
			if !c.slot.frozen {
				total += weight(c)
			}
		}
		again = false
		for _, c := range line {
			if s := &c.slot; !s.frozen {
				wanted := s.wish.natural + spare*(weight(c)/total)
				if s.size[axis] = min(max(wanted, s.wish.least), s.most); s.size[axis] != wanted {
					s.frozen, again, settled = true, true, settled+s.size[axis]-s.wish.natural
				}
			}
		}
		spare -= settled
	}
}

func (b *Box) justify(line []*Box, count int, room float32) {
	axis, n := b.Axis, float32(count)
	spare := room - b.Gap*(n-1)
	for _, c := range line {
		if c.flows() {
			spare -= c.slot.size[axis] + c.margin(axis)
		}
	}
	// What overflows starts at the start, where it can be scrolled to.
	spare = max(spare, 0)
	var at, between float32
	switch b.Justify {
	case Center:
		at = spare / 2
	case End:
		at = spare
	case Between:
		between = spare / max(n-1, 1)
	case Around:
		at, between = spare/n/2, spare/n
	case Evenly:
		at, between = spare/(n+1), spare/(n+1)
	}
	for _, c := range line {
		if c.flows() {
			c.slot.at[axis] = at + c.Margin[axis][0]
			at += c.slot.size[axis] + c.margin(axis) + b.Gap + between
		}
	}
}

// thickness returns how much a line takes across the axis.
func (b *Box) thickness(line []*Box, room float32) (m measure) {
	for _, c := range line {
		if !c.flows() {
			continue
		}
		own := measure{c.slot.size[X], c.slot.size[X]}
		if b.Axis == X {
			own, _ = c.wish(Y, room)
		}
		margin := c.margin(1 - b.Axis)
		m = measure{max(m.natural, own.natural+margin), max(m.least, own.least+margin)}
	}
	return m
}
