package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/systems/input"
)

func TestBrushingATubeRingsItOnItsSide(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.wav")
	app, err := core.New([]string{"--audio-out", path}, chimes{})
	if err != nil {
		t.Fatal(err)
	}
	archetypes.Resource[input.Live](app.World()).Point(geom.Vec2{X: -340})
	if err := app.Step(10); err != nil || app.Errors() != nil || app.Close() != nil {
		t.Fatal(err, app.Errors())
	}
	if status := archetypes.Resource[audio.Status](app.World()); status.Sounds != 3 {
		t.Errorf("the music, the wind and one chime should be playing: %+v", *status)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var energy [2]float64
	for frame := range slices.Chunk(data[44:], 4) {
		for side := range energy {
			sample := float64(int16(frame[2*side]) | int16(frame[2*side+1])<<8)
			energy[side] += sample * sample
		}
	}
	if energy[0] < 3*energy[1] || energy[1] == 0 {
		t.Errorf("the energies on the left and right are %v", energy)
	}
}
