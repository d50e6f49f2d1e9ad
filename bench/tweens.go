package bench

import (
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tween"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/systems/transform"
)

// tweening returns one tick of a game in which n entities each have a tween that never ends.
func tweening(b *testing.B, n int) func() {
	app, err := core.New(nil, tween.Package{}, transform.Package{})
	must(b, err)
	b.Cleanup(func() { must(b, app.Close()) })
	for i := range n {
		app.World().Spawn(transform.Position{X: float32(i % 1000)}, tween.Tweens{List: []tween.Tween{{
			Field: "transform.Position", By: tween.Vector(40, 9), Seconds: 0.5 + float32(i%97)/100,
			Ease: ease.InOutCubic.Curve(), Yoyo: true, Repeat: tween.Forever,
		}}})
	}
	must(b, app.Step(2))
	if problems := app.Errors(); len(problems) > 0 {
		b.Fatal(problems)
	}
	return func() { must(b, app.Step(1)) }
}

// tweens reports the cost of a tween among a million over that among a hundred thousand, which is 1 if growth is linear.
func tweens(b *testing.B) {
	const few, many = 100_000, 1_000_000
	small, large := tweening(b, few), tweening(b, many)
	medians := race(b, trial{run: small}, trial{run: large})
	b.ReportMetric(medians[0]/few, "ns/tween-100k")
	b.ReportMetric(medians[1]/many, "ns/tween-1M")
	b.ReportMetric(medians[1]/many/(medians[0]/few), "x-linear")
	b.ReportMetric(testing.AllocsPerRun(3, small)+testing.AllocsPerRun(3, large), "allocs/tick")
}
