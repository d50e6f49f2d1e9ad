package gobuild

import (
	"slices"
	"strings"
)

// unfused stops the compiler from fusing a multiplication and an addition, which would change results between platforms.
const unfused = "-d=fmahash=n"

// withoutChatter takes out the two lines that the compiler prints for each sum that it has not fused, which on arm64 would
// bury an error under thousands, and the headings of packages that have nothing else to say.
func withoutChatter(said string) string {
	var out strings.Builder
	heading := ""
	for line := range strings.Lines(said) {
		if strings.HasPrefix(line, "# ") {
			heading = line
		} else if !strings.Contains(line, "[bisect-match 0x") && !strings.HasPrefix(line, "fmahash triggered") {
			out.WriteString(heading + line)
			heading = ""
		}
	}
	return strings.TrimSpace(out.String())
}

// Flags returns the flags of a build. They restate what they change of GOFLAGS, since a flag on the command line replaces the one there.
func (g Go) Flags() []string {
	flags := slices.Concat([]string{"-buildvcs=false"}, g.tags(), g.perPackage("gcflags", "all=", []string{unfused}))
	if len(g.Link) > 0 {
		flags = append(flags, g.perPackage("ldflags", "", g.Link)...)
	}
	if g.Trim {
		flags = append(flags, "-trimpath")
	}
	return flags
}

func (g Go) tags() []string {
	if len(g.Tags) == 0 {
		return nil
	}
	var own []string
	for _, value := range g.given("tags") {
		own = strings.FieldsFunc(value, func(c rune) bool { return c == ',' || c == ' ' })
	}
	return []string{"-tags=" + strings.Join(append(own, g.Tags...), ",")}
}

// perPackage adds to each of the user's values, because a package gets only the last one whose pattern it matches.
func (g Go) perPackage(name, pattern string, added []string) []string {
	flags := []string{"-" + name + "=" + pattern + strings.Join(added, " ")}
	for _, value := range g.given(name) {
		words := strings.Fields(strings.ReplaceAll(value, "=-", "= -"))
		for _, flag := range added {
			if !slices.Contains(words, flag) {
				value += " " + flag
			}
		}
		flags = append(flags, "-"+name+"="+value)
	}
	return flags
}

// given returns the values that GOFLAGS has for a flag.
func (g Go) given(name string) (values []string) {
	for _, word := range Split(g.Settings.GOFLAGS) {
		if flag, value, _ := strings.Cut(word, "="); strings.TrimLeft(flag, "-") == name {
			values = append(values, value)
		}
	}
	return values
}

// Split takes GOFLAGS or CC apart as the go command does: at spaces, except in a word that starts and ends with a quote.
func Split(text string) (words []string) {
	const spaces = " \t\r\n"
	for text = strings.TrimLeft(text, spaces); text != ""; text = strings.TrimLeft(text, spaces) {
		var word string
		if quote := text[:1]; quote == `"` || quote == "'" {
			word, text, _ = strings.Cut(text[1:], quote)
		} else if end := strings.IndexAny(text, spaces); end >= 0 {
			word, text = text[:end], text[end:]
		} else {
			word, text = text, ""
		}
		words = append(words, word)
	}
	return words
}
