//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/systems/input"
)

// feed passes on what has happened to the button that a table gives for code.
func feed(live *input.Live, table []input.Button, code int, action glfw.Action) {
	if code < 0 || code >= len(table) || table[code] == input.NoButton {
		return
	}
	switch action {
	case glfw.Press:
		live.Press(table[code])
	case glfw.Repeat:
		live.Repeat(table[code])
	case glfw.Release:
		live.Release(table[code])
	}
}

var mouseButtons = [...]input.Button{
	glfw.MouseButtonLeft: input.MouseLeft, glfw.MouseButtonRight: input.MouseRight, glfw.MouseButtonMiddle: input.MouseMiddle,
	glfw.MouseButton4: input.MouseBack, glfw.MouseButton5: input.MouseForward,
}

var keys = [...]input.Button{
	glfw.KeyA: input.KeyA, glfw.KeyB: input.KeyB, glfw.KeyC: input.KeyC, glfw.KeyD: input.KeyD,
	glfw.KeyE: input.KeyE, glfw.KeyF: input.KeyF, glfw.KeyG: input.KeyG, glfw.KeyH: input.KeyH,
	glfw.KeyI: input.KeyI, glfw.KeyJ: input.KeyJ, glfw.KeyK: input.KeyK, glfw.KeyL: input.KeyL,
	glfw.KeyM: input.KeyM, glfw.KeyN: input.KeyN, glfw.KeyO: input.KeyO, glfw.KeyP: input.KeyP,
	glfw.KeyQ: input.KeyQ, glfw.KeyR: input.KeyR, glfw.KeyS: input.KeyS, glfw.KeyT: input.KeyT,
	glfw.KeyU: input.KeyU, glfw.KeyV: input.KeyV, glfw.KeyW: input.KeyW, glfw.KeyX: input.KeyX,
	glfw.KeyY: input.KeyY, glfw.KeyZ: input.KeyZ,

	glfw.Key0: input.Key0, glfw.Key1: input.Key1, glfw.Key2: input.Key2, glfw.Key3: input.Key3,
	glfw.Key4: input.Key4, glfw.Key5: input.Key5, glfw.Key6: input.Key6, glfw.Key7: input.Key7,
	glfw.Key8: input.Key8, glfw.Key9: input.Key9,

	glfw.KeyF1: input.KeyF1, glfw.KeyF2: input.KeyF2, glfw.KeyF3: input.KeyF3, glfw.KeyF4: input.KeyF4,
	glfw.KeyF5: input.KeyF5, glfw.KeyF6: input.KeyF6, glfw.KeyF7: input.KeyF7, glfw.KeyF8: input.KeyF8,
	glfw.KeyF9: input.KeyF9, glfw.KeyF10: input.KeyF10, glfw.KeyF11: input.KeyF11, glfw.KeyF12: input.KeyF12,

	glfw.KeyLeft: input.KeyLeft, glfw.KeyRight: input.KeyRight, glfw.KeyUp: input.KeyUp,
	glfw.KeyDown: input.KeyDown, glfw.KeySpace: input.KeySpace, glfw.KeyEnter: input.KeyEnter,
	glfw.KeyEscape: input.KeyEscape, glfw.KeyTab: input.KeyTab, glfw.KeyBackspace: input.KeyBackspace,
	glfw.KeyInsert: input.KeyInsert, glfw.KeyDelete: input.KeyDelete, glfw.KeyHome: input.KeyHome,
	glfw.KeyEnd: input.KeyEnd, glfw.KeyPageUp: input.KeyPageUp, glfw.KeyPageDown: input.KeyPageDown,

	glfw.KeyLeftShift: input.KeyLeftShift, glfw.KeyRightShift: input.KeyRightShift,
	glfw.KeyLeftControl: input.KeyLeftControl, glfw.KeyRightControl: input.KeyRightControl,
	glfw.KeyLeftAlt: input.KeyLeftAlt, glfw.KeyRightAlt: input.KeyRightAlt,
	glfw.KeyLeftSuper: input.KeyLeftSuper, glfw.KeyRightSuper: input.KeyRightSuper,
	glfw.KeyMenu: input.KeyMenu, glfw.KeyCapsLock: input.KeyCapsLock,
	glfw.KeyNumLock: input.KeyNumLock, glfw.KeyScrollLock: input.KeyScrollLock,
	glfw.KeyPrintScreen: input.KeyPrintScreen, glfw.KeyPause: input.KeyPause,

	glfw.KeyMinus: input.KeyMinus, glfw.KeyEqual: input.KeyEqual,
	glfw.KeyLeftBracket: input.KeyLeftBracket, glfw.KeyRightBracket: input.KeyRightBracket,
	glfw.KeyBackslash: input.KeyBackslash, glfw.KeySemicolon: input.KeySemicolon,
	glfw.KeyApostrophe: input.KeyApostrophe, glfw.KeyGraveAccent: input.KeyGrave,
	glfw.KeyComma: input.KeyComma, glfw.KeyPeriod: input.KeyPeriod,
	glfw.KeySlash: input.KeySlash, glfw.KeyWorld1: input.KeyInternational,
	glfw.KeyWorld2: input.KeyInternational,

	glfw.KeyKP0: input.KeyPad0, glfw.KeyKP1: input.KeyPad1, glfw.KeyKP2: input.KeyPad2, glfw.KeyKP3: input.KeyPad3,
	glfw.KeyKP4: input.KeyPad4, glfw.KeyKP5: input.KeyPad5, glfw.KeyKP6: input.KeyPad6, glfw.KeyKP7: input.KeyPad7,
	glfw.KeyKP8: input.KeyPad8, glfw.KeyKP9: input.KeyPad9,

	glfw.KeyKPDecimal: input.KeyPadDecimal, glfw.KeyKPDivide: input.KeyPadDivide,
	glfw.KeyKPMultiply: input.KeyPadMultiply, glfw.KeyKPSubtract: input.KeyPadSubtract,
	glfw.KeyKPAdd: input.KeyPadAdd, glfw.KeyKPEnter: input.KeyPadEnter,
	glfw.KeyKPEqual: input.KeyPadEqual,
}
