package main

import "github.com/weft-engine/weft/packages/audio"

// soundName is guessName for a sound. The loader tells the formats apart by their contents, so any of its endings will do.
func soundName(name string, data []byte) string {
	if audio.IsSound(data) {
		return name + ".wav"
	}
	return ""
}
