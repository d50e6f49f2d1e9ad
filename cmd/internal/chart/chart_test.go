package main

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"
)

func TestChartFollowsThePage(t *testing.T) {
	want, err := chartOf(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(chartPath); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the chart is out of date (%v); run go generate ./cmd/internal/chart", err)
	}
}

func TestProgressRunsFromBarToGoalEitherWay(t *testing.T) {
	const table = "## Some\n\n| Work | Result | Bar | Goal |\n|---|---|---|---|\n"
	targets, err := read(table + "| Time <1> | **2** | 4 | 1 |\n| Gain | **1,000× faster** | 10× | 100× |\n| Slow | **8** | 4 | 2 |\n| None | 3 | No sort | |\n")
	if err != nil || len(targets) != 3 {
		t.Fatalf("got %v, %v", targets, err)
	}
	for i, want := range []float64{0.5, 2, -1} {
		if got := targets[i].progress(); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s has come %v of the way, want %v", targets[i].work, got, want)
		}
	}
	for _, want := range []string{"Time &lt;1&gt;", reached + `">1,000×`, passed + `">2<`, missed + `">8<`} {
		if !bytes.Contains(draw(targets), []byte(want)) {
			t.Errorf("the chart lacks %s", want)
		}
	}
	if _, err := read(table + "| Plain | 2 | 4 | 1 |\n"); err == nil || !strings.HasPrefix(err.Error(), "5: ") {
		t.Errorf("a row with no result gave %v", err)
	}
}
