//go:build !windows && !darwin && !js

package locale

func platformLanguages() []string { return nil }
