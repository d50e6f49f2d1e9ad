package rules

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

// Where one biome gives way to the next. What draws the land, or grows on it, can blend across these.
const (
	BeachHeight = 1.4  // Beach is lower, and lower still where it is moist: see [Shore].
	MarshHeight = 6    // Marsh is lower.
	RockLevel   = 0.76 // The Y of rock's normal is less: a slope of about 40 degrees.
	SnowGrip    = 2    // It must be less again by this much for each unit of cold beyond SnowTemperature.

	SnowTemperature   = 0.12 // Snow is colder.
	TundraTemperature = 0.25 // Tundra is colder.
	TaigaTemperature  = 0.45 // Taiga is colder.

	SteppeMoisture = 0.27 // Steppe is drier.
	TaigaMoisture  = 0.42 // Taiga is moister.
	ForestMoisture = 0.55 // Forest is moister.
	MarshMoisture  = 0.74 // Marsh is moister.
)

// Shore returns the height up to which there is sand. Where the land is moist, grass grows almost to the water.
func Shore(moisture float32) float32 {
	return float32(BeachHeight * min(max(2.5-float32(3*moisture), 0.15), 1))
}

func classified(s Sample) Sample {
	switch {
	case s.Height < 0:
		s.Biome = Sea
	case s.Normal.Y < RockLevel-float32(SnowGrip*max(SnowTemperature-s.Temperature, 0)):
		s.Biome = Rock
	case s.Temperature < SnowTemperature:
		s.Biome = Snow
	case s.Height < Shore(s.Moisture):
		s.Biome = Beach
	case s.Temperature < TundraTemperature:
		s.Biome = Tundra
	case s.Temperature < TaigaTemperature && s.Moisture > TaigaMoisture:
		s.Biome = Taiga
	case s.Moisture < SteppeMoisture:
		s.Biome = Steppe
	case s.Moisture > MarshMoisture && s.Height < MarshHeight:
		s.Biome = Marsh
	case s.Moisture > ForestMoisture:
		s.Biome = Forest
	default:
		s.Biome = Meadow
	}
	return s
}
