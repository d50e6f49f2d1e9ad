package post_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/phases"
)

type Night struct{}

func (Night) Info() core.Info {
	return core.Info{Name: "night", Needs: []core.Package{post.Package{}}}
}

func (Night) Register(r *core.Registrar) {
	r.System(phases.Startup, setMood)
	r.System(phases.ScriptExec, wake)
}

func setMood(commands *archetypes.Commands) {
	commands.Spawn(post.Effects{
		{Blur: &post.Blur{Radius: 30}},
		{Bloom: &post.Bloom{Intensity: 0.6}},
		{ToneMap: &post.ToneMap{}},
		{Vignette: &post.Vignette{}},
		{Dither: &post.Dither{}},
	})
}

type mood struct{ Effects *post.Effects }

func wake(t core.Time, moods *archetypes.Rows[mood]) {
	for m := range moods.All() {
		blur := &(*m.Effects)[0]
		blur.Fade = min(blur.Fade+t.Delta/2, 1)
	}
}

func Example() {
	app, err := core.New(nil, Night{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Step(60))
	m, _ := archetypes.NewRows[mood](app.World()).Single()
	fmt.Printf("%.2f\n", (*m.Effects)[0].Fade)
	// Output:
	// <nil>
	// 0.50
}
