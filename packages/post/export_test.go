package post

// Drawn returns the package as it is on a device with no compute shaders.
func Drawn() Package { return Package{drawn: true} }
