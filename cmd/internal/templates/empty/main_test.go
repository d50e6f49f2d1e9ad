package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

func TestTheLogoTurns(t *testing.T) {
	// core.New opens no window and no GPU.
	app, err := core.New(nil, packages()...)
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if err := app.Step(60); err != nil {
		t.Fatal(err)
	}

	logo, _ := core.NewNames(app.World()).Find("logo")
	rotation, _ := archetypes.NewReader[transform.Rotation](app.World()).Get(logo)
	if rotation.Angle < 0.48 || rotation.Angle > 0.52 {
		t.Errorf("after a second it has turned by %g, want 0.5", rotation.Angle)
	}
	if problems := app.Errors(); len(problems) > 0 {
		t.Error(problems)
	}
}
