package userwgsl

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// obey takes in one directive, which is what follows its "//!".
func (d *Declared) obey(text string, line int) error {
	text, _, _ = strings.Cut(strings.ReplaceAll(text, "\t", " "), " //")
	word, rest := firstWord(strings.TrimRight(text, "; "))
	switch strings.ToLower(word) {
	case "":
		if rest != "" {
			return fmt.Errorf("%.40q is no directive; start an ordinary comment with // alone", rest)
		}
		return nil
	case "blend":
		return d.SetBlend(strings.Trim(rest, `:= "`))
	case "unlit":
		if d.Unlit = true; rest != "" {
			return errors.New("nothing can follow unlit")
		}
		return nil
	case "param":
		return d.param(rest)
	case "texture":
		return d.texture(rest, line)
	}
	return fmt.Errorf("the directives are blend, unlit, param and texture, not %.40q%s", word, schema.Suggest(word, []string{"blend", "unlit", "param", "texture"}))
}

func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, func(r rune) bool { return !wordly(r) })
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

func wordly(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// checkName is all that keeps a name from being code, since names become part of the accessors' own.
func checkName(name string) error {
	const longest = 32
	if name == "" || len(name) > longest || !unicode.IsLetter(rune(name[0])) || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !wordly(r) }) {
		return fmt.Errorf("%.40q is no name: a name is an ASCII letter, then letters, digits and underscores, up to %d in all", name, longest)
	}
	return nil
}

func (d *Declared) param(text string) (err error) {
	head, value, given := strings.Cut(text, "=")
	name, kind, typed := strings.Cut(head, ":")
	p := Param{Name: strings.TrimSpace(name)}
	if !typed {
		return errors.New("a parameter is declared as in: param speed: number = 2")
	}
	if err := checkName(p.Name); err != nil {
		return err
	}
	if p.Type, err = typeNamed(strings.TrimSpace(kind)); err != nil {
		return err
	}
	switch {
	case given:
		p.Default, err = parseValue(p.Type, strings.TrimSpace(value))
	case p.Type == Color:
		p.Default = []float32{1, 1, 1, 1}
	default:
		p.Default = make([]float32, p.Type.Size())
	}
	if err != nil {
		return fmt.Errorf("parameter %s: %w", p.Name, err)
	}
	return d.AddParam(p)
}

func typeNamed(name string) (Type, error) {
	switch lower := strings.ToLower(name); lower {
	case "number", "f32", "float":
		return Number, nil
	case "vec2", "vec3", "vec4", "vec2f", "vec3f", "vec4f", "vec2<f32>", "vec3<f32>", "vec4<f32>":
		return Type(lower[:4]), nil
	case "color", "colour":
		return Color, nil
	}
	return "", fmt.Errorf("the types are number, vec2, vec3, vec4 and color, not %.40q%s", name, schema.Suggest(name, []string{"number", "vec2", "vec3", "vec4", "color"}))
}

func parseValue(t Type, text string) ([]float32, error) {
	if t == Color && strings.Contains(text, "#") {
		c, err := core.ParseColor(strings.Trim(text, `"'`))
		return []float32{c.R, c.G, c.B, c.A}, err
	}
	var numbers []float32
	for _, field := range strings.FieldsFunc(strings.TrimPrefix(text, t.WGSL()), func(r rune) bool { return strings.ContainsRune(", ()[]", r) }) {
		n, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return nil, fmt.Errorf("%.40q is not a finite number", field)
		}
		numbers = append(numbers, float32(n))
	}
	switch {
	case len(numbers) == t.Size():
		return numbers, nil
	case t == Color:
		return nil, fmt.Errorf("%.40q is not a colour; write #rrggbb, #rrggbbaa or four linear numbers", text)
	case t == Number:
		return nil, fmt.Errorf("%.40q is not one number, such as 0.5", text)
	}
	return nil, fmt.Errorf("a %s has %d numbers, not %d", t, t.Size(), len(numbers))
}

func (d *Declared) texture(text string, line int) error {
	name, rest, found := strings.Cut(text, "=")
	t := Texture{Name: strings.TrimSpace(name), Line: line}
	if !found {
		return errors.New(`a texture is declared as in: texture ripples = "water.png" repeat`)
	}
	if err := checkName(t.Name); err != nil {
		return err
	}
	rest, quoted := strings.CutPrefix(strings.TrimSpace(rest), `"`)
	if !quoted {
		t.Path, rest, _ = strings.Cut(rest, " ")
	} else if t.Path, rest, found = strings.Cut(rest, `"`); !found {
		return fmt.Errorf("texture %s: the path has no closing quote", t.Name)
	}
	for _, option := range strings.Fields(strings.ReplaceAll(rest, ",", " ")) {
		flag := map[string]*bool{"repeat": &t.Repeat, "nearest": &t.Nearest, "data": &t.Data}[strings.ToLower(option)]
		if flag == nil {
			return fmt.Errorf("texture %s: a path with spaces needs quotes, and the options are repeat, nearest and data, not %.40q%s",
				t.Name, option, schema.Suggest(option, []string{"repeat", "nearest", "data"}))
		}
		*flag = true
	}
	return d.AddTexture(t)
}
