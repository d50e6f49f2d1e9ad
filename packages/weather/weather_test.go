package weather_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/sky"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/phases"
)

// A game has ten ticks a second, and notes each change of the weather.
type game struct {
	*core.App
	t       *testing.T
	weather *weather.Weather
	clock   *worldclock.Clock
	changes []weather.Changed
}

func (*game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{weather.Package{}}}
}

func (g *game) Register(r *core.Registrar) {
	r.TickRate(10)
	r.System(phases.ScriptExec, func(changes *archetypes.Receiver[weather.Changed]) {
		g.changes = append(g.changes, changes.Read()...)
	})
}

func start(t *testing.T, seed int, packages ...core.Package) *game {
	g := &game{t: t}
	var err error
	g.App, err = core.New([]string{"--seed", fmt.Sprint(seed)}, append(packages, g)...)
	g.must(err)
	t.Cleanup(func() {
		if problems := g.Errors(); len(problems) > 0 {
			t.Error(problems)
		}
		g.must(g.Close())
	})
	g.weather, g.clock = archetypes.Resource[weather.Weather](g.World()), archetypes.Resource[worldclock.Clock](g.World())
	return g
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) wait(seconds int) { g.must(g.Step(10 * seconds)) }

func (g *game) call(name string, args map[string]any) any {
	g.t.Helper()
	result, err := g.Call(name, args)
	g.must(err)
	return result
}

func (g *game) hash() string {
	hash, err := g.Hash()
	g.must(err)
	return fmt.Sprint(hash)
}

func TestTheClockObeysItsCommands(t *testing.T) {
	g := start(t, 1, worldclock.Package{Day: 13, DayLength: 24})
	for _, c := range []struct {
		command string
		args    map[string]any
		want    float32
	}{
		{"now", nil, 10}, {"setSpeed", map[string]any{"speed": 3}, 13}, {"stop", nil, 13},
		{"setHour", map[string]any{"hour": 22.5}, 22.5}, {"start", nil, 1.5},
	} {
		g.call("worldclock."+c.command, c.args)
		if g.wait(1); math.Abs(float64(g.clock.Hour()-c.want)) > 1e-4 {
			t.Errorf("a second after %s it is hour %v, want %v", c.command, g.clock.Hour(), c.want)
		}
	}
	if got := fmt.Sprint(g.call("worldclock.now", nil)); got != "{14 1.5 summer}" {
		t.Errorf("now is %s", got)
	}
	if got := g.clock.Blended(core.Time{Rate: 10}, core.Frame{Blend: 0.5}).Hour(); math.Abs(float64(got)-1.35) > 1e-4 {
		t.Errorf("half a tick ago it was hour %v, want 1.35", got)
	}
	archetypes.Resource[core.Pace](g.World()).Paused = true
	clock, air := *g.clock, *g.weather
	if g.wait(1); *g.clock != clock || *g.weather != air {
		t.Error("time passed in a pause")
	}
}

func TestTheForecastSuitsTheSeason(t *testing.T) {
	var count [4][weather.Snow + 1]int
	differences := 0
	for spell := range 4 * 10 * rules.DefaultYearLength {
		clock := rules.Clock{Days: float64(spell) / 4}
		kind := weather.Forecast(1, clock)
		count[clock.Season()][kind]++
		if later := weather.Forecast(1, clock.At(clock.Hour()+5.9)); later != kind {
			t.Fatalf("spell %d starts as %v and ends as %v", spell, kind, later)
		}
		if spell < 3 && kind != weather.Fair || kind == weather.Mist && clock.Hour() >= 12 {
			t.Errorf("spell %d is %v", spell, kind)
		}
		if weather.Forecast(2, clock) != kind {
			differences++
		}
	}
	for season, kinds := range count {
		winter := rules.Season(season) == rules.Winter
		for i, n := range kinds {
			kind := weather.Kind(i)
			never := kind == weather.Natural || kind == weather.Snow && !winter || (kind == weather.Rain || kind == weather.Storm) && winter
			if never != (n == 0) {
				t.Errorf("%v has %d spells of %v", rules.Season(season), n, kind)
			}
		}
	}
	if count[rules.Summer][weather.Rain] >= count[rules.Autumn][weather.Rain] || differences < 1000 {
		t.Errorf("the spells are %v, of which another seed changes %d", count, differences)
	}
}

func TestTheWeatherFollowsTheForecast(t *testing.T) {
	g := start(t, 1, worldclock.Package{DayLength: 10}, weather.Package{Seed: 5})
	var want []weather.Changed
	was, wettest := g.weather.Kind, float32(0)
	for range 1000 {
		g.must(g.Step(1))
		if kind := weather.Forecast(5, g.clock.Clock); kind != was {
			want, was = append(want, weather.Changed{From: was, To: kind}), kind
		}
		wettest = max(wettest, g.weather.Wet)
	}
	// Its spells last under three seconds, so it must hurry as the clock does.
	if len(want) < 10 || !slices.Equal(g.changes, want) || wettest != 1 {
		t.Errorf("the changes are %v, want %v; the ground got %v wet", g.changes, want, wettest)
	}
}

func TestRainComesAndGoesSmoothly(t *testing.T) {
	g := start(t, 1, worldclock.Package{Stopped: true}, weather.Package{Kind: weather.Clear})
	w := g.weather
	slowest, fastest := float32(100), float32(0)
	watch := func(seconds int) {
		for range 10 * seconds {
			was := *w
			g.must(g.Step(1))
			jump := max(w.Cloud-was.Cloud, was.Cloud-w.Cloud, w.Rain-was.Rain, was.Rain-w.Rain, w.Wet-was.Wet, was.Wet-w.Wet)
			carried := w.Drift.Sub(was.Drift).Sub(geom3.Vec3{X: w.Wind.X, Z: w.Wind.Y}.Scale(0.1))
			if jump > 0.011 || w.Rain > 0 && w.Cloud < 0.8 || w.Wind.Sub(was.Wind).Length() > 1 || carried.Length() > 1e-4 {
				t.Fatalf("%+v became %+v", was, *w)
			}
			gust := w.Wind.Length() / w.Breeze
			slowest, fastest = min(slowest, gust), max(fastest, gust)
		}
	}
	g.call("weather.force", map[string]any{"kind": "storm"})
	watch(60)
	shown := archetypes.Resource[sky.Conditions](g.World())
	if w.Rain != 1 || w.Wet != 1 || shown.Cloud != 1 || shown.Wet != 1 || shown.Wind != w.Wind {
		t.Errorf("a minute into a storm it is %+v, shown as %+v", *w, *shown)
	}
	w.Forced = weather.Clear
	if watch(70); w.Rain != 0 || w.Cloud > 0.2 || math.Abs(float64(w.Wet)-0.5) > 0.01 {
		t.Errorf("a minute after the rain it is %+v", *w)
	}
	if slowest > 0.8 || fastest < 1.2 {
		t.Errorf("the wind stayed between %v and %v of its mean", slowest, fastest)
	}
}

func TestSnowLiesInWinterAndMeltsInSummer(t *testing.T) {
	for day, lies := range map[int]bool{40: true, 14: false} {
		g := start(t, 1, worldclock.Package{Day: day}, weather.Package{Kind: weather.Overcast})
		g.weather.Forced = weather.Snow
		if g.wait(35); math.Abs(float64(g.weather.SnowCover)-0.5) > 0.01 {
			t.Errorf("snow covers %v, want half", g.weather.SnowCover)
		}
		g.weather.Forced = weather.Fair
		if g.wait(75); g.weather.SnowCover > 0.5 != lies || !lies && (g.weather.SnowCover != 0 || g.weather.Wet == 0) {
			t.Errorf("on day %d it leaves %+v", day, *g.weather)
		}
		g.call("weather.force", map[string]any{"kind": "rain", "sudden": true})
		if g.must(g.Step(1)); g.weather.SnowCover != 0 || g.weather.Wet != 1 || g.weather.Rain == 0 || g.weather.Sudden {
			t.Errorf("sudden rain is %+v", *g.weather)
		}
	}
}

func TestTheWeatherRepeats(t *testing.T) {
	fast := worldclock.Package{DayLength: 10}
	g, twin, other := start(t, 3, fast), start(t, 3, fast), start(t, 4, fast)
	g.wait(10)
	var before archetypes.Snapshot
	g.must(g.World().Snapshot(&before))
	g.weather.Forced = weather.Snow
	g.wait(5)
	g.must(g.World().Restore(&before))
	g.wait(10)
	twin.wait(20)
	other.wait(20)
	if g.hash() != twin.hash() || other.weather.Drift == twin.weather.Drift {
		t.Errorf("after a detour it is %+v, without %+v, and with another seed %+v", *g.weather, *twin.weather, *other.weather)
	}
	var dump bytes.Buffer
	if g.must(g.Dump(&dump)); !strings.Contains(dump.String(), `"snowCover"`) || !strings.Contains(dump.String(), `"dayLength"`) {
		t.Errorf("the dump is %s", &dump)
	}
}

func TestAbsurdWeatherRecovers(t *testing.T) {
	g, nan := start(t, 1), float32(math.NaN())
	*g.weather = weather.Weather{Forced: 200, Kind: 99, Cloud: nan, Mist: -1, Rain: nan, Snow: 1e30, Breeze: nan, Wet: nan, SnowCover: nan, Drift: geom3.Point{X: math.Inf(1)}}
	g.clock.Days, g.clock.Speed = math.NaN(), nan
	g.wait(1)
	if w := g.weather; w.Kind != weather.Fair || !(w.Cloud+w.Mist+w.Rain+w.Snow+w.Wet+w.SnowCover+w.Wind.Length() < 10) || !w.Drift.Finite() {
		t.Errorf("it is %+v", *w)
	}
	if _, err := g.Call("weather.force", map[string]any{"kind": "hail"}); err == nil || !strings.Contains(err.Error(), "hail") {
		t.Errorf("forcing hail gives %v", err)
	}
	if _, err := core.New(nil, worldclock.Package{Hour: 25}); err == nil || !strings.Contains(err.Error(), "the option Hour is 25, and must be from 0 to 24") {
		t.Errorf("the hour 25 gives %v", err)
	}
	if _, err := core.New(nil, weather.Package{Kind: 9}); err == nil || !strings.Contains(err.Error(), "the option Kind is 9") {
		t.Errorf("an unknown kind gives %v", err)
	}
}
