package input

import (
	"strings"
	"unicode"
)

// Label returns what to show the player for a button, in English: "Left Shift", "D-pad Up". A key that types something has what
// the player's own layout prints on it, and a gamepad's button has its name on an Xbox pad.
func (l *Live) Label(b Button) string { return l.router.labels[b] }

// SetLabel is how a host tells what the player's layout prints on a key. An empty label changes nothing.
func (l *Live) SetLabel(b Button, label string) {
	if label != "" {
		l.router.labels[b] = strings.ToUpper(label)
	}
}

func (r *router) labelAll() {
	for b, name := range NoButton.Names() {
		r.labels[b] = labelOf(Button(b), name)
	}
}

func labelOf(b Button, name string) string {
	if b >= GamepadSouth && b <= GamepadRightTrigger {
		return [...]string{
			"A", "B", "X", "Y", "LB", "RB", "Back", "Start", "Guide", "LS", "RS",
			"D-pad Up", "D-pad Right", "D-pad Down", "D-pad Left", "LT", "RT",
		}[b-GamepadSouth]
	}
	var label strings.Builder
	last := ' '
	for _, c := range name {
		if unicode.IsUpper(c) || unicode.IsDigit(c) && last == 'd' {
			label.WriteByte(' ')
		}
		if last = c; label.Len() == 0 {
			c = unicode.ToUpper(c)
		}
		label.WriteRune(c)
	}
	return label.String()
}
