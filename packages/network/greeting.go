package network

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
)

// A Greeting is what two programs compare when they meet: a protocol, its version, and whatever else they must agree on.
// Its form never changes, so any two versions can say how they differ.
type Greeting struct {
	protocol string
	version  int
	items    map[string]string
}

// NewGreeting starts a greeting.
func NewGreeting(protocol string, version int) *Greeting {
	return &Greeting{protocol, version, map[string]string{}}
}

// Add adds something that both must have, with the same value.
func (g *Greeting) Add(name, value string) { g.items[name] = value }

// AddType adds a registered type, with its fields.
func (g *Greeting) AddType(t *core.TypeInfo) {
	name := string(t.Kind) + " " + t.Name
	g.items[name] = "layout " + strconv.FormatUint(codec.For(t.Type.Go).Fingerprint(), 16)
	for _, f := range t.Type.Fields {
		value := fmt.Sprint(f.Type.Kind)
		if f.Type.Go.Kind() <= reflect.Float64 {
			value = f.Type.Go.Kind().String()
		}
		if f.Replicated {
			value += ", replicated"
		}
		g.items[name+fieldMark+f.Name] = value
	}
}

// fieldMark parts the name of a type from that of its field.
const fieldMark = ", field "

// Bytes returns the greeting for another program's [Greeting.Check]. Equal greetings give equal bytes.
func (g *Greeting) Bytes() []byte {
	var e codec.Encoder
	e.Text(g.protocol)
	e.Uint(uint64(g.version))
	e.Uint(uint64(len(g.items)))
	for _, name := range slices.Sorted(maps.Keys(g.items)) {
		e.Text(name)
		e.Text(g.items[name])
	}
	return e.Bytes
}

// mostDifferences is how many an error lists.
const mostDifferences = 8

// Check compares the greeting with another program's. Its error says what differs, calling this program "here" and the
// other "there".
func (g *Greeting) Check(theirs []byte) error {
	d := codec.Decoder{Bytes: theirs}
	protocol, version := d.Text(), d.Uint()
	switch {
	case d.Err != nil:
	case protocol != g.protocol:
		return fmt.Errorf("the protocol is %s here, and %s there", g.protocol, shown(protocol))
	case version != uint64(g.version):
		return fmt.Errorf("the %s protocol is version %d here, and %d there", g.protocol, g.version, version)
	}
	other := map[string]string{}
	for range d.Count(2) {
		name, value := d.Text(), d.Text()
		other[name] = value
	}
	if d.Err != nil || len(d.Bytes) > 0 {
		return errors.New("the other program's greeting is damaged")
	}
	differences := differences(g.items, other)
	if more := len(differences) - mostDifferences; more > 0 {
		differences = append(differences[:mostDifferences], fmt.Sprintf("and %d more", more))
	}
	if len(differences) > 0 {
		return errors.New("the games differ: " + strings.Join(differences, "; "))
	}
	return nil
}

// differences leaves out the fields of a type that one side lacks, and the layout of one whose fields tell the tale.
func differences(here, there map[string]string) (lines []string) {
	var names []string
	explained := map[string]bool{}
	for name, value := range here {
		if other, ok := there[name]; !ok || other != value {
			names = append(names, name)
		}
	}
	for name := range there {
		if _, ok := here[name]; !ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		if owner, _, isField := strings.Cut(name, fieldMark); isField {
			explained[owner] = true
		}
	}
	for _, name := range names {
		owner, _, isField := strings.Cut(name, fieldMark)
		mine, mineIs := here[name]
		theirs, theirsIs := there[name]
		switch {
		case isField && (here[owner] == "" || there[owner] == ""):
		case !theirsIs:
			lines = append(lines, name+" is only here")
		case !mineIs:
			lines = append(lines, shown(name)+" is only there")
		case !explained[name]:
			lines = append(lines, fmt.Sprintf("%s is %s here, and %s there", name, shown(mine), shown(theirs)))
		}
	}
	return lines
}

// shown keeps a stranger's text short, and on one line.
func shown(text string) string {
	if text == "" || len(text) > 100 || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return fmt.Sprintf("%.100q", text)
	}
	return text
}
