package ldtk

import (
	"image"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/ldtk/internal/rules"
)

const (
	// In a pattern, anything is any value but zero, and a multiple of group is a group of values.
	anything, group = 1000001, 1000
	maxPattern      = 15
	// maxRules is the most of one layer, and maxRuleReach how many cells from its own a rule can put a tile.
	maxRules, maxRuleReach = 4096, 8
	// maxRulePlaces is the most ways in which a project's rules can place their tiles.
	maxRulePlaces = 1 << 17
)

// A ruleBook is the rules of a layer, for one tileset.
type ruleBook struct {
	layout
	groups []ruleGroup
	// radius is that of the widest pattern, and reach how many cells from its own a tile can lie.
	radius, reach int
}

type ruleGroup struct {
	json  document.Value
	rules []*rules.Rule
}

type bookKey struct {
	uid int
	layout
}

// follow gives the IntGrid layers of one level the rules that make tiles from them.
func (s *stage) follow(l *level, patches map[int]*patch, order []*patch) {
	for _, p := range order {
		from := p
		if given(p.def.Member("autoSourceLayerDefUid")) && p.layer.Class == "AutoLayer" {
			from = patches[s.id(p.def, "autoSourceLayerDefUid")]
		}
		if from == nil || from.layer.Class != "IntGrid" || s.list(p.def, "autoRuleGroups").Len() == 0 || !given(p.json.Member("__tilesetDefUid")) {
			continue
		}
		sheet := s.sheets[s.id(p.json, "__tilesetDefUid")]
		if sheet == nil || sheet.Image == 0 {
			continue
		}
		key := bookKey{p.key.uid, p.layoutOf(sheet)}
		if s.books[key] == nil {
			s.books[key] = p.readBook(key.layout, from.def)
			s.unplaced = append(s.unplaced, unplaced{s.books[key], p.def})
		}
		book := s.books[key]
		f := &follower{
			book: book, pieces: s.pieces.numbers, layer: p.layer, first: p.first, source: from.first,
			Level: rules.Level{Seed: int(s.exact(p.json, "seed", 0, math.MinInt32, math.MaxInt32)), Bounds: image.Rect(0, 0, p.columns, p.rows)},
		}
		if killer := p.def.Member("autoTilesKilledByOtherLayerUid"); given(killer) {
			if k := patches[s.id(p.def, "autoTilesKilledByOtherLayerUid")]; k != nil {
				f.killer, f.killerFirst = k.layer, k.first
			}
		}
		for _, g := range book.groups {
			if p.enabled(l, g.json) {
				f.Rules = append(f.Rules, g.rules...)
			}
		}
		from.layer.Rules = append(from.layer.Rules, f.retile)
	}
}

// exact is number, without rounding.
func (r *reader) exact(v document.Value, key string, otherwise, least, most float64) float64 {
	if m := v.Member(key); given(m) {
		return r.parse(m, key, least, most)
	}
	return otherwise
}

func texts(v document.Value) (all []string) {
	if v.Kind() != document.List {
		return []string{v.Text()}
	}
	for _, item := range v.Items() {
		all = append(all, item.Text())
	}
	return all
}

// enabled reports whether a group of rules applies to a level, by its biome or its own choice.
func (p *patch) enabled(l *level, g document.Value) bool {
	active, needs := g.Member("active").Text() != "false", p.list(g, "requiredBiomeValues")
	for _, field := range p.list(l.json, "fieldInstances").Items() {
		if uid := p.def.Member("biomeFieldUid"); active && needs.Len() > 0 && given(uid) && field.Member("defUid").Text() == uid.Text() {
			has := texts(field.Member("__value"))
			lacking := slices.DeleteFunc(texts(needs), func(biome string) bool { return slices.Contains(has, biome) })
			return len(lacking) == 0 || len(lacking) < needs.Len() && g.Member("biomeRequirementMode").Text() != "1"
		}
	}
	chosen := given(g.Member("uid")) && slices.Contains(texts(p.json.Member("optionalRules")), g.Member("uid").Text())
	return chosen || active && g.Member("isOptional").Text() != "true"
}

func (p *patch) readBook(how layout, source document.Value) *ruleBook {
	book, groups, count := &ruleBook{layout: how}, map[int]map[int32]bool{}, 0
	for _, v := range p.list(source, "intGridValues").Items() {
		uid := int(p.exact(v, "groupUid", 0, 0, math.MaxInt32))
		if groups[uid] == nil {
			groups[uid] = map[int32]bool{}
		}
		groups[uid][int32(p.id(v, "value"))] = true
	}
	for _, g := range p.list(p.def, "autoRuleGroups").Items() {
		read := ruleGroup{json: g}
		for _, v := range p.list(g, "rules").Items() {
			if count++; count > maxRules {
				p.fail(v, "a layer has at most %d rules", maxRules)
			}
			if p.err == nil && v.Member("active").Text() != "false" {
				r := p.readRule(v, how, groups)
				read.rules, book.radius = append(read.rules, r), max(book.radius, r.Radius)
			}
		}
		book.groups = append(book.groups, read)
	}
	return book
}

func (p *patch) readRule(v document.Value, how layout, groups map[int]map[int32]bool) *rules.Rule {
	point := func(x, y string, otherwise, least float64) image.Point {
		return image.Pt(int(p.exact(v, x, otherwise, least, far)), int(p.exact(v, y, otherwise, least, far)))
	}
	is := func(key, text string) bool { return v.Member(key).Text() == text }
	size, pattern := p.whole(v, "size", 1, maxPattern), p.need(v, "pattern", document.List)
	r := &rules.Rule{
		UID: p.id(v, "uid"), Radius: size / 2, Outside: int32(p.exact(v, "outOfBoundsValue", -1, 0, math.MaxInt32)), Chance: p.exact(v, "chance", 1, 0, 1),
		Every: point("xModulo", "yModulo", 1, 1), From: point("xOffset", "yOffset", 0, -far), Final: is("breakOnMatch", "true"),
		Offset: point("tileXOffset", "tileYOffset", 0, -far), Fade: 1 - p.number(v, "alpha", 1, 0, 1),
		Jitter: image.Rectangle{point("tileRandomXMin", "tileRandomYMin", 0, -far), point("tileRandomXMax", "tileRandomYMax", 0, -far)}.Canon(),
	}
	for i, key := range [...]string{"flipX", "flipY"} {
		if is(key, "true") {
			r.Flips |= 1 << i
		}
	}
	if is("checker", "Horizontal") {
		r.Brick.X = 1
	} else if is("checker", "Vertical") {
		r.Brick.Y = 1
	}
	if is("perlinActive", "true") {
		r.Noise = &rules.Noise{
			Seed: int(p.exact(v, "perlinSeed", 0, math.MinInt32, math.MaxInt32)), Octaves: int(min(p.exact(v, "perlinOctaves", 2, 0, far), 6)),
			Scale: min(p.exact(v, "perlinScale", 0.2, 0, far), 16),
		}
	}
	if pattern.Len() != size*size {
		p.fail(pattern, "the pattern has %d cells, and one of size %d needs %d", pattern.Len(), size, size*size)
		return r
	}
	for i, item := range pattern.Items() {
		n := p.parseWhole(item, "a cell of a pattern", -math.MaxInt32, math.MaxInt32)
		t := rules.Test{At: image.Pt(i%size-r.Radius, i/size-r.Radius), Not: n < 0}
		if n = max(n, -n); n == 0 {
			continue
		} else if n < group {
			t.Values = map[int32]bool{int32(n): true}
		} else if t.Values = groups[n/group-1]; n == anything {
			t.Values = nil
		} else if t.Values == nil {
			t.Values = map[int32]bool{}
		}
		r.Pattern = append(r.Pattern, t)
	}
	p.readChoices(r, v, how)
	return r
}

func (p *patch) readChoices(r *rules.Rule, v document.Value, how layout) {
	stamp := v.Member("tileMode").Text() == "Stamp"
	ids := func(list document.Value) (all []int) {
		for _, item := range list.Items() {
			// A tile stays in its rule when its image shrinks.
			if id := p.parseWhole(item, "a tile id", 0, math.MaxInt32); id < how.sheet.Count {
				all = append(all, id)
			}
		}
		return all
	}
	var choices [][]int
	for _, list := range p.list(v, "tileRectsIds").Items() {
		choices = append(choices, ids(list))
	}
	// Before version 1.5 there was one list.
	if old := ids(p.list(v, "tileIds")); choices == nil && len(old) > 0 && stamp {
		choices = [][]int{old}
	} else if choices == nil {
		choices = slices.Collect(slices.Chunk(old, 1))
	}
	opaque := how.sheet.json.Member("cachedPixelData").Member("opaqueTiles").Text()
	covers := r.Fade == 0 && r.Offset == image.Point{} && r.Jitter == image.Rectangle{}
	along := func(axis string, cell, first, last int) int {
		pivot := float64(p.exact(v, "pivot"+axis, 0, 0, 1) * float64(last-first))
		return int((float64(cell-first) - pivot + p.exact(p.def, "tilePivot"+axis, 0, 0, 1)) * float64(how.grid))
	}
	for _, choice := range choices {
		var box image.Rectangle
		for _, id := range choice {
			box = box.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(id%how.sheet.Columns, id/how.sheet.Columns)))
		}
		tiles := make([]rules.Tile, len(choice))
		for i, id := range choice {
			if tiles[i] = (rules.Tile{ID: id, Hides: covers && id < len(opaque) && opaque[id] == '1'}); stamp {
				tiles[i].At = image.Pt(along("X", id%how.sheet.Columns, box.Min.X, box.Max.X-1), along("Y", id/how.sheet.Columns, box.Min.Y, box.Max.Y-1))
			}
		}
		r.Choices = append(r.Choices, tiles)
	}
}

type unplaced struct {
	*ruleBook
	def document.Value
}

// place makes each piece that a layer's rules could need, since a source cannot change once it is loaded. If there are too many,
// it leaves the book with a negative reach.
func (p *project) place(b unplaced) {
	for _, g := range b.groups {
		for _, r := range g.rules {
			// Moving a tile by whole cells needs no other pieces.
			spread := image.Pt(min(r.Jitter.Dx()+1, b.grid), min(r.Jitter.Dy()+1, b.grid))
			for _, t := range slices.Concat(r.Choices...) {
				first, last := t.At.Add(r.Offset).Add(r.Jitter.Min), t.At.Add(r.Offset).Add(r.Jitter.Max)
				b.reach = max(b.reach, (max(-first.X, -first.Y, last.X, last.Y)+b.grid-1)/b.grid)
				if p.rulePlaces += spread.X * spread.Y; b.reach > maxRuleReach || p.rulePlaces > maxRulePlaces {
					name := b.def.Member("identifier")
					p.warn("rules "+name.Text(), b.def, "the rules of %v move tiles too far, or in too many ways, so they are not run after an edit", name)
					b.reach = -1
					return
				}
				for i := range 4 * spread.X * spread.Y {
					if flips := i % 4; flips&^r.Flips == 0 {
						at := rules.Mirror(first.Add(image.Pt(i/4%spread.X, i/4/spread.X)), flips)
						b.lay(t.ID, r.Fade, at, flips, func(k piece, _ image.Point) { p.tileOf(k, b.def) })
					}
				}
			}
		}
	}
}

// followColors keeps the layers that show an IntGrid's colours in step with it.
func followColors(colors map[int32]*tilemap.Layer, area image.Rectangle, white tilemap.Tile) tilemap.Rule {
	return func(values tilemap.LayerView, at tilemap.Cell, was int32, set func(*tilemap.Layer, tilemap.Cell, ...tilemap.Tile)) {
		now := colors[values.Value(at)]
		if !image.Point(at).In(area) {
			return
		} else if colors[was] != nil {
			set(colors[was], at)
		}
		if now != nil {
			set(now, at, white)
		}
	}
}
