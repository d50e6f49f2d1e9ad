package weather

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// A Kind is a sort of weather.
type Kind uint8

// The kinds. Natural is none of them, and stands for whatever is forecast.
const (
	Natural Kind = iota
	Clear
	Fair
	Overcast
	Mist
	Rain
	Storm
	Snow

	kindCount
)

// Names lists the kinds as files write them.
func (Kind) Names() []string {
	return []string{"natural", "clear", "fair", "overcast", "mist", "rain", "storm", "snow"}
}

// String returns the kind's name in files.
func (k Kind) String() string {
	if k >= kindCount {
		return fmt.Sprintf("Kind(%d)", k)
	}
	return k.Names()[k]
}

// spellsADay is how often the forecast can change.
const spellsADay = 4

// Forecast returns the natural weather at a time, which depends on nothing else. It can change every six hours, from
// midnight. The world's first three spells are fair, mist comes only before noon, and in winter snow takes the place of rain.
func Forecast(seed uint64, clock rules.Clock) Kind {
	spell := uint64(clock.Day())*spellsADay + uint64(clock.Hour()*spellsADay/24)
	if spell < 3 {
		return Fair
	}
	random := core.NewRand(seed)
	roll := func(key uint64) float32 {
		own := random.Fork(key)
		return own.Float32()
	}
	// Neighbouring spells share a roll, so that fronts build up and pass.
	unsettled := float32((roll(2*spell) + roll(2*spell+2)) / 2)
	clock.Days = float64(spell) / spellsADay
	season := clock.Season()
	unsettled += [...]float32{rules.Summer: -0.07, rules.Autumn: 0.04, rules.Winter: 0.06}[season]
	switch {
	case unsettled < 0.55 && spell%spellsADay < 2 && roll(2*spell+1) < 0.2:
		return Mist
	case unsettled < 0.28:
		return Clear
	case unsettled < 0.58:
		return Fair
	case unsettled < 0.68:
		return Overcast
	case season == rules.Winter:
		return Snow
	case unsettled < 0.86:
		return Rain
	}
	return Storm
}
