package movingai_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/navigation/movingai"
)

const (
	sampleMap      = "type octile\nheight 2\nwidth 3\nmap\n.@.\nSG.\n"
	sampleScenario = "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t4.00000000\n"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPublishedLengths(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	for name, count := range map[string]int{"maze/maze512-32-9.map.scen": 8010, "random/random-32-32-10-random-1.scen": 461} {
		file := filepath.Join(corpus, "movingai", name)
		data, err := os.ReadFile(file)
		must(t, err)
		s, err := movingai.ParseScenarios(file, data, func(name string) (*movingai.Map, error) {
			data, err := os.ReadFile(filepath.Join(filepath.Dir(file), name))
			must(t, err)
			return movingai.ParseMap(name, data)
		})
		must(t, err)
		if len(s.List) != count {
			t.Fatalf("%s has %d scenarios", name, len(s.List))
		}
		if os.Getenv("WEFT_FULL") == "" {
			rand.New(rand.NewPCG(8, 0)).Shuffle(count, func(i, j int) { s.List[i], s.List[j] = s.List[j], s.List[i] })
			s.List = s.List[:461]
		}
		var grid navigation.Grid
		var finder navigation.Finder
		must(t, s.Map.Fill(&grid, navigation.Layout{}))
		for _, c := range s.List {
			p := finder.OnGrid(&grid, navigation.Query{From: grid.Center(c.FromX, c.FromY), To: grid.Center(c.ToX, c.ToY)})
			if !p.Found || math.Abs(p.Cost-c.Length) > 1e-5 {
				t.Fatalf("%s: %+v costs %v", name, c, p.Cost)
			}
		}
		t.Logf("%s: %d scenarios agree", name, len(s.List))
	}
}

func TestMistakes(t *testing.T) {
	open := func(name string) (*movingai.Map, error) { return movingai.ParseMap(name, []byte(sampleMap)) }
	for _, c := range [][3]string{
		{"height 2", "height 99999", "a:2: the height"}, {"octile", "hex", "a:1: the type"}, {"SG.\n", "", "a:5: it ends after 1 rows"},
		{"SG.", "SG", "a:6: the row has 2"}, {"SG.", "S?.", "a:6: cell 1"}, {"SG.", "SG.\n...", "a:7: there are more"}, {"width 3\n", "", "a:3: the width"},
		{"version 1", "version 2", "a:1: "}, {"\t2\t0\t4", "\t3\t0\t4", "a:2: the goal x"}, {"4.00000000", "NaN", "a:2: the length"}, {"\t3\t2", "", "a:2: there are 7"},
	} {
		_, err := movingai.ParseMap("a", []byte(strings.Replace(sampleMap, c[0], c[1], 1)))
		if err == nil {
			_, err = movingai.ParseScenarios("a", []byte(strings.Replace(sampleScenario, c[0], c[1], 1)), open)
		}
		if err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%q for %q gives %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

func TestUse(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "a.map"), []byte("\ufeff"+strings.ReplaceAll(sampleMap, "\n", "\r\n")), 0o600))
	app, err := core.New([]string{"--assets", dir}, movingai.Package{})
	must(t, err)
	defer app.Close()
	_, err = app.Call("movingai.use", map[string]any{"map": "a.map"})
	must(t, err)
	must(t, app.Step(1))
	if g := archetypes.Resource[navigation.Grid](app.World()); g.Cost(1, 0) != 0 || g.Cost(0, 1) != 1 || g.Center(0, 1) != (geom.Vec2{X: 16, Y: -48}) {
		t.Errorf("the grid is %+v; errors: %v", g.Layout(), app.Errors())
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sampleMap), []byte(sampleScenario))
	f.Fuzz(func(t *testing.T, m, scenarios []byte) {
		s, err := movingai.ParseScenarios("a", scenarios, func(name string) (*movingai.Map, error) { return movingai.ParseMap(name, m) })
		if err == nil && len(s.Map.Open) != s.Map.Width*s.Map.Height {
			t.Errorf("%d cells for %d by %d", len(s.Map.Open), s.Map.Width, s.Map.Height)
		}
	})
}
