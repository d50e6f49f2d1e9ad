package input

import (
	"strconv"
	"strings"
)

// A Button is a key, a button of the mouse or of a gamepad, or one direction of a wheel or a stick.
// A key is named for its place on a US keyboard, and a gamepad's button for its place too, whatever is printed on them.
type Button uint8

// The buttons. Recordings hold their numbers, so new ones go at the end.
const (
	NoButton Button = iota
	KeyA
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftAlt
	KeyRightAlt
	KeyLeftSuper
	KeyRightSuper
	KeyMenu
	KeyCapsLock
	KeyNumLock
	KeyScrollLock
	KeyPrintScreen
	KeyPause
	KeyMinus
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	KeySemicolon
	KeyApostrophe
	KeyGrave
	KeyComma
	KeyPeriod
	KeySlash
	KeyInternational
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyPad0
	KeyPad1
	KeyPad2
	KeyPad3
	KeyPad4
	KeyPad5
	KeyPad6
	KeyPad7
	KeyPad8
	KeyPad9
	KeyPadDecimal
	KeyPadDivide
	KeyPadMultiply
	KeyPadSubtract
	KeyPadAdd
	KeyPadEnter
	KeyPadEqual
	MouseLeft
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
	WheelUp
	WheelDown
	GamepadSouth
	GamepadEast
	GamepadWest
	GamepadNorth
	GamepadLeftBumper
	GamepadRightBumper
	GamepadBack
	GamepadStart
	GamepadGuide
	GamepadLeftStick
	GamepadRightStick
	GamepadUp
	GamepadRight
	GamepadDown
	GamepadLeft
	GamepadLeftTrigger
	GamepadRightTrigger
	LeftStickLeft
	LeftStickRight
	LeftStickDown
	LeftStickUp
	RightStickLeft
	RightStickRight
	RightStickDown
	RightStickUp

	buttonCount
)

const buttonNames = `
none a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 left right up down space enter escape
tab backspace insert delete home end pageUp pageDown leftShift rightShift leftControl rightControl leftAlt rightAlt
leftSuper rightSuper menu capsLock numLock scrollLock printScreen pause minus equal leftBracket rightBracket
backslash semicolon apostrophe grave comma period slash international f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 pad0
pad1 pad2 pad3 pad4 pad5 pad6 pad7 pad8 pad9 padDecimal padDivide padMultiply padSubtract padAdd padEnter padEqual
mouseLeft mouseRight mouseMiddle mouseBack mouseForward wheelUp wheelDown
gamepadSouth gamepadEast gamepadWest gamepadNorth gamepadLeftBumper gamepadRightBumper gamepadBack gamepadStart gamepadGuide
gamepadLeftStick gamepadRightStick gamepadUp gamepadRight gamepadDown gamepadLeft gamepadLeftTrigger gamepadRightTrigger
leftStickLeft leftStickRight leftStickDown leftStickUp rightStickLeft rightStickRight rightStickDown rightStickUp`

// Names returns each button's name in files and scripts.
func (Button) Names() []string { return strings.Fields(buttonNames) }

// String returns the button's name.
func (b Button) String() string {
	if b >= buttonCount {
		return "button " + strconv.Itoa(int(b))
	}
	return b.Names()[b]
}

// Device returns [Gamepad] for a gamepad's button, and otherwise [Keyboard].
func (b Button) Device() Device {
	if b >= GamepadSouth && b < buttonCount {
		return Gamepad
	}
	return Keyboard
}

func (b Button) valid() bool { return b != NoButton && b < buttonCount }
