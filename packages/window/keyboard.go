//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/systems/input"
)

func (p *pane) listenToKeys() {
	p.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		feed(p.live, keys[:], int(key), action)
		// AltGr comes as Control and Alt, and types.
		pastes := key == glfw.KeyV && mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 ||
			key == glfw.KeyInsert && mods&glfw.ModShift != 0
		if pastes && action != glfw.Release && p.live.Typing() {
			p.live.Type(glfw.GetClipboardString())
		}
	})
	p.handle.SetCharCallback(func(_ *glfw.Window, c rune) {
		if p.live.Typing() {
			p.live.Type(string(c))
		}
	})
}

// labelKeys tells what the layout prints on each key. The number pad keeps the names that tell it from the row of digits.
func (p *pane) labelKeys() {
	for key, b := range keys[:glfw.KeyEscape] {
		if b != input.NoButton && glfw.GetKeyScancode(glfw.Key(key)) > 0 {
			p.live.SetLabel(b, glfw.GetKeyName(glfw.Key(key), 0))
		}
	}
}

// Copy implements input.Host.
func (p *pane) Copy(text string) { glfw.SetClipboardString(text) }
