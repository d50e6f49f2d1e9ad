package rules

import "github.com/weft-engine/weft/packages/terrain/internal/climate"

// A Biome is a kind of land.
type Biome uint8

// The biomes.
const (
	Sea    Biome = iota // Under water, lakes included.
	Beach               // Sand, just above the water.
	Meadow              // Mild and open.
	Forest              // Mild and moist.
	Taiga               // Cold and moist.
	Marsh               // Low, level and sodden.
	Steppe              // Dry.
	Tundra              // Too cold for trees.
	Rock                // Too steep for soil.
	Snow                // Frozen all year.
)

// Names returns the biomes' names in files, in order.
func (Biome) Names() []string { return append([]string(nil), biomeNames[:]...) }

var biomeNames = [...]string{"sea", "beach", "meadow", "forest", "taiga", "marsh", "steppe", "tundra", "rock", "snow"}

// String returns the biome's name in files.
func (b Biome) String() string {
	if int(b) >= len(biomeNames) {
		return "unknown"
	}
	return biomeNames[b]
}

func classified(s Sample) Sample {
	switch {
	case s.Height < 0:
		s.Biome = Sea
	case s.Normal.Y < climate.RockLevel-float32(climate.SnowGrip*max(climate.SnowTemperature-s.Temperature, 0)):
		s.Biome = Rock
	case s.Temperature < climate.SnowTemperature:
		s.Biome = Snow
	case s.Height < climate.Shore(s.Moisture):
		s.Biome = Beach
	case s.Temperature < climate.TundraTemperature:
		s.Biome = Tundra
	case s.Temperature < climate.TaigaTemperature && s.Moisture > climate.TaigaMoisture:
		s.Biome = Taiga
	case s.Moisture < climate.SteppeMoisture:
		s.Biome = Steppe
	case s.Moisture > climate.MarshMoisture && s.Height < climate.MarshHeight:
		s.Biome = Marsh
	case s.Moisture > climate.ForestMoisture:
		s.Biome = Forest
	default:
		s.Biome = Meadow
	}
	return s
}
