package ui

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// A Translator turns keys into words. Package translated has the one for package locale.
type Translator interface {
	// Append appends a message. The format of each argument is "text" or "key" if its text counts, and otherwise a
	// number of decimals, or empty.
	Append(b []byte, key string, args []Arg) []byte
	// Revision changes whenever a message may have.
	Revision() uint64
}

// SetTranslator gives the interface its translator, for a package that needs this one.
func SetTranslator(r *core.Registrar, t Translator) { core.Needed[state](r).surface.translator = t }

// A format is the end of a path, after the colon.
type format string

func (f format) check() error {
	if len(f) == 1 && f[0] >= '0' && f[0] <= '9' || f == "" || f == "%" || f == "time" || f == "key" || f == "text" {
		return nil
	}
	return fmt.Errorf("%.20q is not a format; write a number of decimals from 0 to 9, %%, time or key", string(f))
}

func cutFormat(text string) (string, format, error) {
	colon := strings.LastIndexByte(text, ':')
	if colon <= strings.LastIndexByte(text, '/') {
		return strings.TrimSpace(text), "", nil
	}
	f := format(strings.ToLower(strings.TrimSpace(text[colon+1:])))
	return strings.TrimSpace(text[:colon]), f, f.check()
}

func (f format) appendNumber(b []byte, n float64) []byte {
	const largest = 1e15
	if !(math.Abs(n) < largest) {
		return strconv.AppendFloat(b, n, 'g', 6, 64)
	}
	switch f {
	case "%":
		return append(format("0").appendNumber(b, 100*n), '%')
	case "time":
		seconds := int64(math.Abs(n))
		if n <= -1 {
			b = append(b, '-')
		}
		if minutes := seconds / 60; minutes < 60 {
			b = strconv.AppendInt(b, minutes, 10)
		} else {
			b = append(strconv.AppendInt(b, minutes/60, 10), ':', '0'+byte(minutes%60/10), '0'+byte(minutes%10))
		}
		return append(b, ':', '0'+byte(seconds%60/10), '0'+byte(seconds%10))
	}
	start, digits := len(b), 3
	if len(f) == 1 && f[0] >= '0' && f[0] <= '9' {
		b = strconv.AppendFloat(b, n, 'f', int(f[0]-'0'), 64)
	} else {
		b = bytes.TrimSuffix(bytes.TrimRight(strconv.AppendFloat(b, n, 'f', digits, 64), "0"), []byte("."))
	}
	if b[start] == '-' && !bytes.ContainsAny(b[start:], "123456789") {
		b = append(b[:start], b[start+1:]...)
	}
	return b
}

// An argument is the state of one of a label's values.
type argument struct {
	*binding
	value path.Value
	// written is a number as it was last written out for a translator, kept so that it is made only when it changes.
	written string
}

// settled returns what an argument stands for just now, as a [Translator] takes it.
func (s *surface) settled(arg Arg, a *argument, markup bool) Arg {
	isText, f := arg.Text != "", format(arg.Format)
	if a.binding != nil {
		kind := a.about().Kind
		arg.Number, arg.Text, isText, f = a.value.Number, a.value.Text, kind&(path.Text|path.Enum|path.Bool) != 0, cmp.Or(a.format, f)
		if kind == path.Bool {
			arg.Text = strconv.FormatBool(arg.Number != 0)
		}
	}
	switch {
	case isText && f == "key":
	case isText || f == "text":
		if f = "text"; markup {
			arg.Text = text.Escape(arg.Text)
		}
	case f == "%" || f == "time":
		if s.digits = f.appendNumber(s.digits[:0], arg.Number); string(s.digits) != a.written {
			a.written = string(s.digits)
		}
		arg.Text, f = a.written, "text"
	case f == "key" || f.check() != nil:
		f = ""
	}
	arg.Format = string(f)
	return arg
}

const longestText = text.MaxBytes + 1

// message appends the words for a key, or with none, the text.
func (s *surface) message(b []byte, w *widget, text, key string, args []Arg) []byte {
	switch {
	case key != "" && s.translator != nil:
		return s.translator.Append(b, key, args)
	case key != "" && text == "":
		if !s.untranslated {
			s.untranslated = true
			s.complain(w, fmt.Errorf("the key %.60q needs translated.Package, from packages/ui/translated", key))
		}
		return append(b, key...)
	}
	// The text package reports one that is too long, and shows no more than this.
	text = text[:min(len(text), longestText)]
	for len(args) > 0 && len(b) < longestText {
		before, rest, opened := strings.Cut(text, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			break
		}
		i := 0
		for i < len(args) && !strings.EqualFold(args[i].Name, name) {
			i++
		}
		switch b = append(b, before...); {
		case i == len(args):
			b, after = append(b, '{'), rest
		case args[i].Format == "key":
			b = s.message(b, w, "", args[i].Text, nil)
		case args[i].Format == "text":
			b = append(b, args[i].Text...)
		default:
			b = format(args[i].Format).appendNumber(b, args[i].Number)
		}
		text = after
	}
	return append(b, text...)
}

// compose returns the text that a widget shows, which is valid until the next call.
func (s *surface) compose(w *widget) []byte {
	b, l := s.letters[:0], &w.label
	switch {
	case w.kind == textFieldKind && w.editor.Text() != "":
		b = append(b, w.editor.Text()...)
	case w.kind == textFieldKind:
		b = s.message(b, w, w.field.Placeholder, w.field.PlaceholderKey, nil)
	case w.kind == dropDownKind:
		if at := w.menu.find(w); at >= 0 {
			b = append(b, w.menu.words[at]...)
		}
	case w.hasLabel:
		s.args = s.args[:0]
		for i, arg := range l.Values {
			s.args = append(s.args, s.settled(arg, &w.bonds.args[i], l.Markup))
		}
		text := l.Text
		if bound := w.bonds.value; bound != nil && bound.about().Kind&needShown.kinds != 0 {
			w.own.binding, w.own.value = bound, w.value
			if s.args = append(s.args, s.settled(Arg{Name: "value"}, &w.own, l.Markup)); text == "" && l.Key == "" {
				text = "{value}"
			}
		}
		b = s.message(b, w, text, l.Key, s.args)
	}
	s.letters = b
	return b
}
