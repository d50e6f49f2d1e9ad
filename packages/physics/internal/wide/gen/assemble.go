package main

import (
	"fmt"
	"slices"
	"strings"
)

// An assembler gives values registers. When they run out, it takes that of the value that is needed furthest ahead.
type assembler struct {
	text      strings.Builder
	registers [16]*value
	// homes holds where in memory a value is, and uses the positions of the operations that are yet to take it.
	homes  map[*value]string
	uses   map[*value][]int
	spills int
	labels int
}

// tableRegister returns the one that holds the start of a table. DI is the block, SI the constants, R11 the spills.
func tableRegister(table string) string {
	return map[string]string{"Motions": "R8", "Frames": "R9", "Manifolds": "R10"}[table]
}

func assemble(name string, values []*value) string {
	a := &assembler{homes: map[*value]string{}, uses: map[*value][]int{}}
	needed := func(v *value) bool { return v.op == opWrite || v.op == opScatter || len(a.uses[v]) > 0 }
	for at, v := range slices.Backward(values) {
		for i := 0; i < len(v.args) && needed(v); i++ {
			a.uses[v.args[i]] = slices.Insert(a.uses[v.args[i]], 0, at)
		}
	}
	for _, v := range values {
		if needed(v) {
			a.operation(v)
		}
	}
	return fmt.Sprintf(`
// func %s(blocks *Block, n int, t *Tables, c *Constants)
TEXT ·%[1]s(SB), $%d-32
	MOVQ blocks+0(FP), DI
	MOVQ n+8(FP), CX
	MOVQ t+16(FP), AX
	MOVQ c+24(FP), SI
	MOVQ Tables_Motions(AX), R8
	MOVQ Tables_Frames(AX), R9
	MOVQ Tables_Manifolds(AX), R10
	LEAQ 31(SP), R11
	ANDQ $-32, R11

block:
%s	ADDQ $Block__size, DI
	DECQ CX
	JNE block
	VZEROUPPER
	RET
`, name, 32*a.spills+32, &a.text)
}

func (a *assembler) emit(format string, args ...any) { fmt.Fprintf(&a.text, "\t"+format+"\n", args...) }

// free returns a register that none of some values is in.
func (a *assembler) free(pinned ...*value) int {
	best, furthest := 0, -1
	for r, v := range a.registers {
		if v == nil {
			return r
		}
		// One that is in memory already costs less to give up.
		distance := a.uses[v][0]
		if a.homes[v] != "" {
			distance += 1000
		}
		if distance > furthest && !slices.Contains(pinned, v) {
			best, furthest = r, distance
		}
	}
	if v := a.registers[best]; a.homes[v] == "" {
		a.homes[v] = fmt.Sprintf("%d(R11)", 32*a.spills)
		a.emit("VMOVUPS Y%d, %s", best, a.homes[v])
		a.spills++
	}
	return best
}

func (a *assembler) inRegister(v *value, pinned ...*value) int {
	r := slices.Index(a.registers[:], v)
	if r < 0 {
		r = a.free(pinned...)
		a.registers[r] = v
		a.emit("VMOVUPS %s, Y%d", a.homes[v], r)
	}
	return r
}

func (a *assembler) release(values ...*value) {
	for _, v := range values {
		if a.uses[v] = a.uses[v][1:]; len(a.uses[v]) > 0 {
			continue
		}
		if r := slices.Index(a.registers[:], v); r >= 0 {
			a.registers[r] = nil
		}
	}
}

func (a *assembler) operation(v *value) {
	switch v.op {
	case opField:
		a.homes[v] = v.address
	case opWrite:
		a.write(v.args[0], v.address)
	case opGather:
		r := a.free()
		a.registers[r] = v
		a.rowOf(v, 0, "ANDL $-2, AX", "VMOVUPS %s, X%d", r)
		a.rowOf(v, 4, "ANDL $-2, AX", "VINSERTF128 $1, %s, Y%d, Y%[2]d", r)
	case opScatter:
		r := a.inRegister(v.args[0])
		for half, instruction := range []string{"VMOVUPS X%[2]d, %[1]s", "VEXTRACTF128 $1, Y%[2]d, %[1]s"} {
			a.labels++
			a.rowOf(v, 4*half, fmt.Sprintf("TESTL $1, AX\n\tJNE fixed%d", a.labels), instruction, r)
			fmt.Fprintf(&a.text, "\nfixed%d:\n", a.labels)
		}
		a.release(v.args[0])
	default:
		a.arithmetic(v)
	}
}

func (a *assembler) rowOf(v *value, lanesOn int, check, instruction string, register int) {
	a.emit("MOVL (Block_%s+%d)(DI), AX", v.references, 4*(v.lane+lanesOn))
	a.emit("%s", check)
	a.emit(instruction, fmt.Sprintf("%d(%s)(AX*1)", 16*v.row, tableRegister(v.table)), register)
}

func (a *assembler) write(v *value, address string) {
	for old, home := range a.homes {
		// Only one value can have been there, so the order of the map does not matter.
		if home == address && old != v {
			if len(a.uses[old]) > 0 {
				a.inRegister(old)
			}
			delete(a.homes, old)
			break
		}
	}
	a.emit("VMOVUPS Y%d, %s", a.inRegister(v), address)
	if a.homes[v] == "" {
		a.homes[v] = address
	}
	a.release(v)
}

// arithmetic writes an instruction, whose second argument can be in memory.
func (a *assembler) arithmetic(v *value) {
	args := slices.Clone(v.args)
	held := func(v *value) bool { return slices.Contains(a.registers[:], v) }
	if (v.op == "VADDPS" || v.op == "VMULPS") && !held(args[0]) {
		slices.Reverse(args)
	}
	operands := make([]string, len(args))
	for i, arg := range args {
		if i == 1 && !held(arg) {
			operands[i] = a.homes[arg]
		} else {
			operands[i] = fmt.Sprint("Y", a.inRegister(arg, args...))
		}
	}
	a.release(args...)
	r := a.free()
	a.registers[r] = v
	slices.Reverse(operands)
	a.emit("%s %s, Y%d", v.op, strings.Join(operands, ", "), r)
}
