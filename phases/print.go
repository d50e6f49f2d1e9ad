package phases

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Text lists each phase's systems in order, and under each the systems that it waits for, and why.
// A wait that follows from others is left out.
func (s *Schedule) Text() string {
	var b strings.Builder
	for phase, p := range s.plans {
		if len(p.systems) == 0 {
			continue
		}
		fmt.Fprintln(&b, Phase(phase))
		edges := essentialEdges(p.systems)
		for i, sys := range p.systems {
			fmt.Fprintf(&b, "  %s%s\n", oneLine(sys.name), sys.notes())
			for _, e := range edges[i] {
				fmt.Fprintf(&b, "      after %s: %s\n", oneLine(e.from.name), oneLine(e.reason))
			}
		}
	}
	return b.String()
}

// TickSystems lists the systems that run in ticks, in order, as "<phase> <name>".
func (s *Schedule) TickSystems() (names []string) {
	for phase := PreUpdate; phase <= Animation; phase++ {
		for _, sys := range s.plans[phase].systems {
			names = append(names, phase.String()+" "+sys.name)
		}
	}
	return names
}

// oneLine quotes text that has line breaks or other control characters.
func oneLine(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// Mermaid gives what [Schedule.Text] does as a Mermaid flowchart.
func (s *Schedule) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart LR\n")
	var shown []string
	for phase, p := range s.plans {
		if len(p.systems) == 0 {
			continue
		}
		name := Phase(phase).String()
		shown = append(shown, name)
		fmt.Fprintf(&b, "  subgraph %s\n    direction TB\n", name)
		edges := essentialEdges(p.systems)
		for i, sys := range p.systems {
			fmt.Fprintf(&b, "    %s%d[\"%s\"]\n", name, i, mermaidText(sys.name+sys.notes()))
			for _, e := range edges[i] {
				fmt.Fprintf(&b, "    %s%d -->|\"%s\"| %s%d\n", name, slices.Index(p.systems, e.from), mermaidText(e.reason), name, i)
			}
		}
		b.WriteString("  end\n")
	}
	if len(shown) > 1 {
		fmt.Fprintf(&b, "  %s\n", strings.Join(shown, " ==> "))
	}
	return b.String()
}

// mermaidText writes everything but plain characters as entity codes, so that a name cannot be read as markup.
func mermaidText(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || strings.ContainsRune(" .,()", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}

func (sys *system) notes() string {
	var notes []string
	if len(sys.conditions) > 0 {
		notes = append(notes, "conditional")
	}
	if sys.standing&whilePaused != 0 {
		notes = append(notes, "also while paused")
	}
	if sys.scope.Control().Spawns() {
		notes = append(notes, "spawns in turn")
	}
	if len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

// essentialEdges is the transitive reduction of the edges of systems, which are in order.
func essentialEdges(systems []*system) [][]edge {
	essential := make([][]edge, len(systems))
	reaches := map[*system]map[*system]bool{}
	for i, sys := range systems {
		reached := map[*system]bool{}
		for _, earlier := range slices.Backward(systems[:i]) {
			at := slices.IndexFunc(sys.edges, func(e edge) bool { return e.from == earlier })
			if at < 0 || reached[earlier] {
				continue
			}
			essential[i] = slices.Insert(essential[i], 0, sys.edges[at])
			reached[earlier] = true
			for further := range reaches[earlier] {
				reached[further] = true
			}
		}
		reaches[sys] = reached
	}
	return essential
}
