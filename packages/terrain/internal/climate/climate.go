// Package climate holds the bounds of the biomes, for the rules and for what draws them.
package climate

// Where one biome gives way to the next. What draws the land blends across these.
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
