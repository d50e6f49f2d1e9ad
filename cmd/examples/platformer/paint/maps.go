package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A survey turns a land's plans into maps, and gathers the tiles that they use.
type survey struct {
	*land
	tiles, scenery tileset
	// met counts a map's objects, by class.
	met map[string]int
}

// The tiles of a map count from here. Those of its props count from 1.
const firstTile = 33

// write saves a land's tilesets, and the maps of some plans.
func (l *land) write(levels ...string) {
	s := &survey{land: l}
	terrain := s.tiles.terrain(l)
	for _, letter := range slices.Sorted(maps.Keys(l.props)) {
		for _, c := range l.props[letter] {
			s.scenery.add(c, "")
		}
	}
	for _, name := range levels {
		s.writeMap(name, readPlan(name))
	}
	s.tiles.write(l.name+"/tiles", 16, "", terrain)
	s.scenery.write(l.name+"/props", 4, fmt.Sprintf(" <tileoffset x=\"%d\" y=\"1\"/>\n", (side-propWidth)/2), "")
}

func (s *survey) propAt(p plan, x, y int) int {
	if choices := s.props[p.at(x, y)]; choices != nil {
		return 1 + s.scenery.add(choices[x%len(choices)], "")
	}
	return 0
}

func (s *survey) groundAt(p plan, x, y int) int {
	note := ""
	switch p.at(x, y) {
	case '=':
		plank := ledge(p.at(x-1, y) != '=', p.at(x+1, y) != '=')
		return firstTile + s.tiles.add(plank, ` type="oneWay">`+shape("0,0 16,0 16,4 0,4")+"</tile>")
	case '/':
		note = ">" + shape("0,16 16,0 16,16") + "</tile>"
	case '\\':
		note = ">" + shape("0,0 16,16 0,16") + "</tile>"
	case '#':
	default:
		return 0
	}
	return firstTile + s.tiles.add(s.ground(p.patch(x, y), x%2, y%2), note)
}

func (s *survey) hazardAt(p plan, x, y int) int {
	switch here := p.at(x, y); {
	case here == '^':
		return firstTile + s.tiles.add(s.spikes(), ">"+shape("3,10 13,10 13,16 3,16")+"</tile>")
	case here == '~' && p.at(x, y-1) == '~':
		return firstTile + s.tiles.add(s.depths(), "")
	case here == '~':
		return firstTile + s.tiles.animate(8, 120, shape("0,11 16,11 16,16 0,16"), s.waves)
	}
	return 0
}

func (s *survey) growthAt(p plan, x, y int) int {
	seed := int(chance(x, y) * 8)
	switch around := p.patch(x, y); {
	case around[1][1] != '.' || strings.ContainsRune("~^v", rune(p.at(x, y))):
	case around[2][1] == '#' && s.blades > 0:
		return firstTile + s.tiles.animate(4, 260, "", func(t float64) canvas { return s.tuft(seed|int(chance(y, x)*1.7), t) })
	case around[0] == [3]byte{'#', '#', '#'} && seed < 6:
		return firstTile + s.tiles.add(s.drip(seed), "")
	}
	return 0
}

// classes has the prefab that a letter stands for.
var classes = map[byte]string{
	'@': "hero", '*': "ember", 'L': "lamp", 'B': "beacon", 'm': "mushroom", 'c': "slab", 'H': "ferry", 'V': "ferry", 'U': "updraft",
	'b': "beetle", 'v': "bat", 'f': "frog", 'w': "wisp",
}

// objectAt returns the attributes and the contents of the object in a cell, if there is one.
func (s *survey) objectAt(name string, p plan, x, y int) (attributes, inside string) {
	property := func(name, kind string, value any) {
		inside += fmt.Sprintf(`<property name=%q type=%q value="%v"/>`, name, kind, strings.ReplaceAll(fmt.Sprint(value), `"`, "&quot;"))
	}
	letter := p.at(x, y)
	class, px, py := classes[letter], x*side+side/2, (y+1)*side
	switch {
	case letter == 'H' || letter == 'V':
		py -= side
		property("motion.Patrol.points", "string", fmt.Sprintf(`[{}, {"x": %d, "y": %d}]`, side*p.reach(x, y, 1, 0, '-'), side*p.reach(x, y, 0, -1, '|')))
	case letter == 'c':
		px, py = px+side/2, py-side
	case letter == 'U':
		tall := side * (1 + p.reach(x, y, 0, -1, ':'))
		property("physics.Collider.height", "float", tall)
		property("physics.Collider.offset.y", "float", tall/2)
	case letter >= '1' && letter <= '9':
		class = "sign"
		property("wick.Sign.hint", "string", fmt.Sprintf("signs.%s%c", name, letter))
	case s.glows[letter] != 0:
		class, py = "glow", py-22
		property("light.Point.color", "color", fmt.Sprintf("#ff%06x", s.glows[letter]))
	case class == "":
		return "", ""
	}
	if inside != "" {
		inside = "<properties>" + inside + "</properties>"
	}
	// What moves has a name, such as ferry2, by which a script of input can wait for it.
	if s.met[class]++; strings.ContainsRune("HVbvfw", rune(letter)) {
		attributes = fmt.Sprintf(`name="%s%d" `, class, s.met[class])
	}
	return attributes + fmt.Sprintf(`type=%q x="%d" y="%d"`, class, px, py), inside + "<point/>"
}

func (s *survey) writeMap(name string, p plan) {
	var body bytes.Buffer
	width, height := len(p[0]), len(p)
	layers := []struct {
		name string
		z    int
		tile func(p plan, x, y int) int
	}{{"props", -20, s.propAt}, {"growth", -2, s.growthAt}, {"hazards", 4, s.hazardAt}, {"ground", 5, s.groundAt}}
	for i, layer := range layers {
		fmt.Fprintf(&body, " <layer id=\"%d\" name=%q width=\"%d\" height=\"%d\">\n", i+1, layer.name, width, height)
		fmt.Fprintf(&body, `  <properties><property name="z" type="float" value="%d"/>`, layer.z)
		if layer.name == "hazards" {
			// What can put the hero out is to be seen, however dark it is.
			body.WriteString(`<property name="material" value="unlit"/>`)
		}
		body.WriteString("</properties>\n  <data encoding=\"csv\">")
		for n := range width * height {
			if n%width == 0 {
				body.WriteByte('\n')
			}
			fmt.Fprint(&body, layer.tile(p, n%width, n/width), ",")
		}
		body.Truncate(body.Len() - 1)
		body.WriteString("\n</data>\n </layer>\n")
	}
	fmt.Fprintf(&body, " <objectgroup id=\"%d\" name=\"things\">\n", len(layers)+1)
	id := 1
	s.met = map[string]int{}
	for n := range width * height {
		if attributes, inside := s.objectAt(name, p, n/height, n%height); attributes != "" {
			fmt.Fprintf(&body, "  <object id=\"%d\" %s>%s</object>\n", id, attributes, inside)
			id++
		}
	}
	save("levels/"+name+".tmx", fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="%d" tileheight="%[3]d" infinite="0" backgroundcolor="#%06x" nextlayerid="%d" nextobjectid="%d">
 <tileset firstgid="1" source="../art/%s/props.tsx"/>
 <tileset firstgid="%d" source="../art/%[7]s/tiles.tsx"/>
%[9]s </objectgroup>
</map>
`, width, height, side, s.water[0], len(layers)+2, id, s.name, firstTile, &body))
}
