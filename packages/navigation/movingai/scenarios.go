package movingai

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
)

// Scenarios is a list of searches on one map, with their answers.
type Scenarios struct {
	Map  *Map
	List []Scenario
}

// A Scenario is two cells, and the length of the shortest path between them.
type Scenario struct {
	FromX, FromY, ToX, ToY int
	Length                 float64
}

// ParseScenarios reads a .scen file, and calls open once for the map that it names. Its errors give the name and a line.
func ParseScenarios(name string, data []byte, open func(name string) (*Map, error)) (*Scenarios, error) {
	s, mapName := new(Scenarios), ""
	for number, line := range lines(data) {
		if len(line) > 2000 {
			return nil, mistake(name, number, "the line is over 2,000 bytes long")
		}
		fields := strings.Fields(line)
		if strings.EqualFold(fields[0], "version") && s.Map == nil {
			if len(fields) != 2 || fields[1] != "1" && fields[1] != "1.0" {
				return nil, mistake(name, number, "%.30q: only version 1 is supported", line)
			}
			continue
		} else if len(fields) < 9 {
			return nil, mistake(name, number, "there are %d values, and must be 9: bucket, map, width, height, start x and y, goal x and y, length", len(fields))
		}
		// A map's name can have spaces.
		named, fields := strings.Join(fields[1:len(fields)-7], " "), fields[len(fields)-7:]
		if s.Map == nil {
			m, err := open(named)
			if err != nil {
				return nil, mistake(name, number, "%w", err)
			}
			s.Map, mapName = m, named
		} else if named != mapName {
			return nil, mistake(name, number, "the map is %q, and was %q: a file can have only one", named, mapName)
		}
		var n [6]int
		for i := range n {
			var err error
			size := [2]int{s.Map.Width, s.Map.Height}[i%2]
			if n[i], err = strconv.Atoi(fields[i]); err != nil || i < 2 && n[i] != size || i >= 2 && (n[i] < 0 || n[i] >= size) {
				what := [...]string{"width", "height", "start x", "start y", "goal x", "goal y"}[i]
				return nil, mistake(name, number, "the %s is %.20q, which does not fit a map of %d by %d", what, fields[i], s.Map.Width, s.Map.Height)
			}
		}
		length, err := strconv.ParseFloat(fields[6], 64)
		if err != nil || !(length >= 0 && length < 1e9) {
			return nil, mistake(name, number, "the length is %.20q, and must be a number, not negative", fields[6])
		}
		s.List = append(s.List, Scenario{n[2], n[3], n[4], n[5], length})
	}
	if s.Map == nil {
		return nil, mistake(name, 1, "it has no scenarios")
	}
	return s, nil
}

func loadScenarios(file *assets.Loading) (*Scenarios, error) {
	return ParseScenarios(file.Path, file.Data, func(name string) (*Map, error) {
		found, err := file.Read(assets.Reference{Path: "./" + name})
		if err != nil {
			// The published files name folders of their author's.
			found, err = file.Read(assets.Reference{Path: "./" + path.Base(strings.ReplaceAll(name, `\`, "/"))})
		}
		if err != nil {
			return nil, err
		}
		return ParseMap(found.Path, found.Data)
	})
}

// inspectScenarios solves all of up to a thousand scenarios again, and of more, each thousandth.
func inspectScenarios(_ *assets.Loading, s *Scenarios) (any, error) {
	var grid navigation.Grid
	if err := s.Map.Fill(&grid, navigation.Layout{StepX: geom.Vec2{X: 1}}); err != nil {
		return nil, err
	}
	var finder navigation.Finder
	var sum, longest float64
	var recomputed, differing int
	for i, c := range s.List {
		sum, longest = sum+c.Length, max(longest, c.Length)
		if len(s.List) > 1000 && i%1000 != 0 {
			continue
		}
		recomputed++
		found := finder.OnGrid(&grid, navigation.Query{From: grid.Center(c.FromX, c.FromY), To: grid.Center(c.ToX, c.ToY)})
		if !found.Found || grid.Cost(c.FromX, c.FromY) == navigation.Blocked || math.Abs(found.Cost-c.Length) > 0.001 {
			differing++
		}
	}
	facts := s.Map.facts()
	facts["scenarios"], facts["length_sum"], facts["longest"] = len(s.List), math.Round(sum*1e4)/1e4, longest
	facts["lengths_recomputed"], facts["lengths_differing"] = recomputed, differing
	return facts, nil
}
