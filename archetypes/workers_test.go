package archetypes_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

type partLog []int

func (l *partLog) Do(part int) { *l = append(*l, part) }

func TestWorkersUseTheRunnerOrElseTheCaller(t *testing.T) {
	w := archetypes.NewWorld()
	scope := archetypes.NewScope(w, "game.work", archetypes.Simulating)
	bound, err := scope.Bind(reflect.TypeFor[*archetypes.Workers]())
	if err != nil || scope.Control().Exclusive() {
		t.Fatalf("binding gave %v, and the system runs alone: %v", err, scope.Control().Exclusive())
	}
	workers := bound.Interface().(*archetypes.Workers)

	var done partLog
	workers.Run(0, &done)
	workers.Run(3, &done)
	w.Control().SetRunner(backwards{})
	workers.Run(3, &done)
	if want := (partLog{0, 1, 2, 2, 1, 0}); !slices.Equal(done, want) {
		t.Errorf("the parts done are %v, want %v", done, want)
	}
}
