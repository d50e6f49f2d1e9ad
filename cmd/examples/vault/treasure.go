package main

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/systems/transform"
)

// A Treasure is a row of tables/treasure.csv.
type Treasure struct {
	ID    string     `table:"key" doc:"What chests call it."`
	Coins int        `table:"required" weft:"min=1" doc:"What it is worth."`
	Color core.Color `table:"required" doc:"The colour of its gem."`
}

// A Chest has one treasure.
type Chest struct {
	Holds tables.Ref[Treasure] `doc:"Its treasure, which no other chest has."`
}

// A Gem shows what a chest holds.
type Gem struct{}

// checkChest reports a misspelt treasure as its room is loaded.
func checkChest(_ archetypes.Entity, c Chest, treasures *tables.Of[Treasure]) error {
	if treasures.Table().Get(c.Holds) == nil {
		return fmt.Errorf("a chest holds %q, which is not in the table", c.Holds)
	}
	return nil
}

type chest struct {
	Entity archetypes.Entity
	Chest  *Chest            `weft:"read"`
	Parent *transform.Parent `weft:"read"`
	Sprite *sprite.Sprite
}

func (c chest) open() bool { return c.Sprite.Region.X > 0 }

func openChests(heroes *archetypes.Rows[hero], chests *archetypes.Rows[chest], world *transform.Global) {
	for h := range heroes.All() {
		for c := range chests.All() {
			if slices.Contains(h.Hero.Found, c.Chest.Holds) {
				c.Sprite.Region.X = c.Sprite.Region.Width
			} else if h.from(c.Entity, world).Length() < 13 {
				h.Hero.Found = append(h.Hero.Found, c.Chest.Holds)
			}
		}
	}
}

// countCoins looks the values up in each tick, so an edit to the table shows at once.
func countCoins(heroes *archetypes.Rows[hero], treasures *tables.Of[Treasure], labels *archetypes.Rows[label]) {
	coins := 0
	for h := range heroes.All() {
		for _, found := range h.Hero.Found {
			if treasure := treasures.Table().Get(found); treasure != nil {
				coins += treasure.Coins
			}
		}
	}
	for l := range labels.All() {
		if l.Text.Key == "purse" {
			l.Text.Set(locale.Int("count", coins))
		}
	}
}

type gem struct {
	Parent   *transform.Parent `weft:"read"`
	Position *transform.Position
	Sprite   *sprite.Sprite
	Tint     *sprite.Tint
	_        archetypes.With[Gem]
}

func floatGems(t core.Time, gems *archetypes.Rows[gem], chests *archetypes.Rows[chest], treasures *tables.Of[Treasure]) {
	for g := range gems.All() {
		for c := range chests.All() {
			if treasure := treasures.Table().Get(c.Chest.Holds); treasure != nil && *c.Parent == *g.Parent {
				g.Tint.Color, g.Sprite.Hidden = treasure.Color, c.open()
				g.Position.Y = 21 + float32(2*fmath.Sin(float32(t.Tick%120)*(3.14159/60)))
			}
		}
	}
}
