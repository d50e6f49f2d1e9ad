package graph

import (
	"slices"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
)

// A width says how an instruction of an update runs for a batch of entities.
type width uint8

const (
	// single cannot. A batch in which any entity reaches it runs one entity at a time.
	single width = iota
	// uniform gives the same for all, so it runs once.
	uniform
	// wide works on columns.
	wide
)

// maxWide bounds the memory of a graph's columns, at 8 KiB each.
const maxWide = 4096

func numeric(s *ir.Slot) bool { return s.Kind == ir.Number || s.Kind == ir.Bool }

func widthsOf(p *ir.Program, update []*ir.Instr) map[*ir.Instr]width {
	widths, varies, columns := map[*ir.Instr]width{}, map[*ir.Slot]bool{p.Self: true}, 0
	ir.Walk(update, func(in *ir.Instr) {
		w := widthOf(in, p.Self, slices.ContainsFunc(in.Args, func(s *ir.Slot) bool { return varies[s] }))
		if w == wide {
			if columns += 1 + len(in.Args) + len(in.Writes); columns > maxWide {
				w = single
			}
		}
		if widths[in] = w; in.Out != nil {
			varies[in.Out] = w != uniform
		}
	})
	return widths
}

func widthOf(in *ir.Instr, self *ir.Slot, varies bool) width {
	own, can := len(in.Args) == 1 && in.Args[0] == self, false
	switch {
	case in.Code == ir.Load || in.Code == ir.Store:
		can = in.Variable.Holds == ir.Number || in.Variable.Holds == ir.Bool
	case in.Code == ir.Waiting:
	case in.Code.Pure() && !varies:
		return uniform
	case in.Code == ir.Calc || in.Code == ir.If:
		can = true
	case in.Code == ir.Choose:
		can = numeric(in.Out)
	case in.Code == ir.Repeat:
		can = !varies
	case in.Code == ir.Has:
		can = own
	case in.Code == ir.Get:
		can = own && in.Field.Numeric()
	case in.Code == ir.Set || in.Code == ir.Add:
		can = own && in.Type.Relation == "" && !slices.ContainsFunc(in.Writes, func(w ir.Write) bool {
			return !w.Field.Numeric() || w.Field.Scalar() != schema.ValueKind(w.From.Kind)
		})
	}
	if can {
		return wide
	}
	return single
}

// singleNodes returns the nodes of an update that make a batch run one entity at a time.
func singleNodes(p *ir.Program, update []*ir.Instr) (nodes []string) {
	widths := widthsOf(p, update)
	ir.Walk(update, func(in *ir.Instr) {
		if widths[in] == single && !slices.Contains(nodes, in.Node) {
			nodes = append(nodes, in.Node)
		}
	})
	return nodes
}
