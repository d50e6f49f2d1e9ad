package locale

import (
	"math"
	"strings"
)

// Text is a component that names a message, and is a good type for a field that does. It is simulated, and is the same in
// every language; [Strings] turns it into words.
type Text struct {
	Key  string `doc:"The message's key in the string tables."`
	Args []Arg  `doc:"The message's arguments."`
}

// Set replaces the argument of the same name in place, or adds it. Give each entity its own Args before using it.
func (t *Text) Set(arg Arg) {
	if known := find(t.Args, arg.Name); known != nil {
		*known = arg
	} else {
		t.Args = append(t.Args, arg)
	}
}

// An Arg is a value for a message. Make one with [Int], [Decimal], [Compact], [String] or [Key].
type Arg struct {
	Name     string  `doc:"What the message calls it, in any letter case."`
	Kind     ArgKind `doc:"Whether the text is shown even if it is empty, or is the key of another message."`
	Text     string  `doc:"Shown as it is, in place of the number."`
	Number   float64 `doc:"Shown as the language writes numbers."`
	Digits   uint8   `weft:"max=20" doc:"How many digits follow the decimal mark; zero means as many as it takes, up to three."`
	Exponent uint8   `weft:"max=30" doc:"For a compact number, the power of ten that the message puts into words: 6 for millions."`
}

// An ArgKind says what an [Arg] shows.
type ArgKind uint8

// The kinds of argument.
const (
	// PlainArg shows the text if there is any, and otherwise the number.
	PlainArg ArgKind = iota
	// TextArg shows the text.
	TextArg
	// KeyArg shows the message whose key is the text.
	KeyArg
)

// Names implements schema.Enumerated.
func (ArgKind) Names() []string { return []string{"plain", "text", "key"} }

// Int returns a whole number, which is exact up to 2⁵³.
func Int(name string, n int) Arg { return Arg{Name: name, Number: float64(n)} }

// Decimal returns a number that is shown with from 0 to 20 digits after the decimal mark. They count for the plural:
// English has "1 metre" and "1.0 metres".
func Decimal(name string, value float64, digits int) Arg {
	if digits <= 0 {
		value = math.RoundToEven(value)
	}
	return Arg{Name: name, Number: value, Digits: uint8(min(max(digits, 0), 20))}
}

// Compact returns value×10^exponent, of which only the value is shown: the message has the word for "million".
// The exponent is from 0 to 30.
func Compact(name string, value float64, exponent int) Arg {
	return Arg{Name: name, Number: value, Exponent: uint8(min(max(exponent, 0), 30))}
}

// String returns text that is shown as it is. Braces in it mean nothing, so it can come from a player.
func String(name, text string) Arg { return Arg{Name: name, Kind: TextArg, Text: text} }

// Key returns another message, such as an item's name. That one gets no arguments.
func Key(name, key string) Arg { return Arg{Name: name, Kind: KeyArg, Text: key} }

func (a *Arg) isNumber() bool { return a.Kind == PlainArg && a.Text == "" }

func find(args []Arg, name string) *Arg {
	for i := range args {
		if strings.EqualFold(args[i].Name, name) {
			return &args[i]
		}
	}
	return nil
}
