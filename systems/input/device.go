package input

// A Device is a kind of thing to play with.
type Device uint8

// The devices. The mouse counts as part of the keyboard.
const (
	Keyboard Device = iota
	Gamepad
	Touchscreen
)

// Names returns each device's name in files and scripts.
func (Device) Names() []string { return []string{"keyboard", "gamepad", "touchscreen"} }
