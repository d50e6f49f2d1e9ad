package network_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/network"
)

func greeting(protocol string, version int, items ...string) *network.Greeting {
	g := network.NewGreeting(protocol, version)
	for ; len(items) > 0; items = items[2:] {
		g.Add(items[0], items[1])
	}
	return g
}

func TestAGreetingSaysWhatDiffers(t *testing.T) {
	mine := greeting("chess", 2, "the board", "8", "the clock", "on")
	var many []string
	for i := range 30 {
		many = append(many, fmt.Sprint("rule ", i), "on")
	}
	for want, theirs := range map[string][]byte{
		"<nil>": greeting("chess", 2, "the clock", "on", "the board", "8").Bytes(),
		"the protocol is chess here, and go there":                                                             greeting("go", 2).Bytes(),
		"the chess protocol is version 2 here, and 3 there":                                                    append(greeting("chess", 3).Bytes(), "whatever a later version adds"...),
		`the games differ: "\x1b[2J" is only there; the board is 8 here, and 10 there; the clock is only here`: greeting("chess", 2, "the board", "10", "\x1b[2J", "").Bytes(),
		"; and 24 more":       greeting("chess", 2, many...).Bytes(),
		"greeting is damaged": mine.Bytes()[:20],
	} {
		if got := fmt.Sprint(mine.Check(theirs)); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzGreeting(f *testing.F) {
	mine := greeting("chess", 2, "component a.B", "layout 1", "component a.B, field c", "int")
	f.Add(mine.Bytes())
	f.Fuzz(func(t *testing.T, theirs []byte) {
		if err := mine.Check(theirs); err != nil && (len(err.Error()) > 16<<10 || strings.ContainsAny(err.Error(), "\n\x1b")) {
			t.Errorf("the message is not one short line: %q", err)
		}
	})
}
