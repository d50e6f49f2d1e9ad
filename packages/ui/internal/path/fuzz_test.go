package path_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

type Mood uint8

func (Mood) Names() []string { return []string{"calm", "cross"} }

type Bag struct {
	Coins int8 `weft:"min=1,max=9"`
	Mood  Mood
	Slots [2]float32
	Items []struct {
		Name string
		Worn bool
	}
	Inner *Bag
}

type game struct{}

func (game) Info() core.Info { return core.Info{Name: "game"} }

func (game) Register(r *core.Registrar) { core.Component[Bag](r) }

// FuzzCondition follows whatever is accepted through real memory.
func FuzzCondition(f *testing.F) {
	for _, text := range []string{
		"game.Bag.coins >= 3", "!hero/game.Bag.items[0].worn", "game.Bag.inner.items[1].name == 'a'", "game.Bag.mood != cross", "game.Bag.slots[1] < 0.5", "game.Bag.items",
	} {
		f.Add(text)
	}
	app, err := core.New([]string{"--headless", "--watch=false"}, game{})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = app.Close() })
	f.Fuzz(func(t *testing.T, text string) {
		condition, err := path.ParseCondition(text)
		var p *path.Path
		if err == nil {
			p, err = path.Parse(app.Registry(), condition.Path)
		}
		if err == nil {
			err = condition.Fit(&p.Field)
		}
		if err != nil {
			if len(err.Error()) > 8*path.MaxBytes {
				t.Fatalf("the error has %d bytes", len(err.Error()))
			}
			return
		}
		owner := reflect.New(p.Owner.Type.Go)
		if bag, ok := owner.Interface().(*Bag); ok {
			bag.Items, bag.Inner = slices.Grow(bag.Items, 2)[:2], bag
		}
		at := p.In(owner.UnsafePointer())
		p.Store(at, path.Value{Number: 1, Text: "a"})
		value := p.Load(at)
		if condition.Holds(&p.Field, value); at != nil && !p.ReadOnly && p.Owner.Name == "game.Bag" && value.Number != 1 && value.Text != "a" {
			t.Fatalf("%q gives back %+v", text, value)
		}
	})
}
