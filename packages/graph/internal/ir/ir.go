// Package ir is the form in which a checked graph reaches the interpreter and the generator: structured instructions over
// typed slots, each of which one instruction sets. Vectors and records have been taken apart by then.
package ir

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

// A Kind is what a slot holds.
type Kind uint8

// The kinds. Data is any value, and Entities a list that lasts only as long as the hook.
const (
	Data     = Kind(schema.NoValue)
	Bool     = Kind(schema.BoolValue)
	Number   = Kind(schema.NumberValue)
	Text     = Kind(schema.TextValue)
	Entity   = Kind(schema.EntityValue)
	Entities = Kind(schema.ListValue)
)

// A Slot holds one value.
type Slot struct {
	// ID is its position in Program.Slots.
	ID   int
	Kind Kind
	// Name is from the node that makes it.
	Name string
	// Value is set if Constant is.
	Constant bool
	Value    script.Value
}

// A Code says what an instruction does.
type Code uint8

// The codes up to Waiting change nothing. Args are listed in brackets.
const (
	Calc       Code = iota // Calc [up to three numbers or booleans]
	Equal                  // [a, b]
	Choose                 // [condition, yes, no]
	Convert                // [value], to the kind of Out
	Member                 // Name [table]
	MakeList               // [items]
	MakeTable              // Keys, in order [members]
	Length                 // [list]
	Item                   // [list, index]
	Append                 // [list, item]
	Join                   // [parts]
	Seconds                //
	Tick                   //
	EventField             // Type and Field, or neither for a message's data
	Load                   // Variable; Name is the part of a property that is a vector
	Get                    // Type, Field [entity, unless it is a resource]
	Has                    // Type [entity]
	Alive                  // [entity]
	Find                   // [name]
	Query                  // With, Without
	Children               // [entity]
	Waiting                // Wait

	Random      //
	Call        // Command, Writes
	Store       // Variable [value]
	If          // Body, Else [condition]
	Repeat      // Body, Index [count]
	Each        // Body, Index, and Out for the item [list]
	Begin       // Wait; Body keeps values for it, unless it is waiting already [seconds]
	Cancel      // Wait
	Set         // Type, Writes [entity, unless it is a resource]
	Add         // as Set
	Insert      // as Set
	Remove      // Type [entity]
	Spawn       // Parts
	Instantiate // [path]
	Despawn     // [entity]
	Emit        // Type, Writes
	Send        // Name [to, data]
	Log         // [values]
)

// Pure reports whether an instruction can be left out when its result is not used.
func (c Code) Pure() bool { return c <= Waiting }

// An Instr is one step of a hook.
type Instr struct {
	Code Code
	// Node and Line say where it is from.
	Node string
	Line int

	Out, Index    *Slot
	Args          []*Slot
	Body, Else    []*Instr
	Name          string
	Keys          []string
	Calc          *Function
	Variable      *Variable
	Wait          *Wait
	Type          *core.TypeInfo
	With, Without []*core.TypeInfo
	Command       *core.CommandInfo
	Field         *script.Field
	Writes        []Write
	// Parts holds the Type and Writes of each component of a spawn.
	Parts []*Instr
}

// A Write is a value for a field.
type Write struct {
	Field *script.Field
	From  *Slot
}

// Walk visits instructions, and all that are inside them.
func Walk(block []*Instr, visit func(*Instr)) {
	for _, in := range block {
		visit(in)
		Walk(in.Parts, visit)
		Walk(in.Body, visit)
		Walk(in.Else, visit)
	}
}

// A Variable is a property, or a field of the state. A vector in the state is two of them.
type Variable struct {
	script.Declared
	Holds    Kind
	Property bool
	// Vector is set for a property that is a table of x and y.
	Vector bool
	// Own is set for what the graph does not declare: a value that is kept for a wait, or a node's own state.
	Own bool
	// Index is its position in Program.State or Program.Properties.
	Index int
}

// A Wait is a node that waits. An entity has at most one wait for it.
type Wait struct {
	Node string
	// Event is empty if it waits only for time. Type is nil for that, and for a message.
	Event string
	Type  *core.TypeInfo
	// Came runs when the event comes, and Due when the time is up.
	Came, Due []*Instr
}

// A Hook is what runs on one occasion.
type Hook struct {
	Hook script.Hook
	// Event is the name that On or OnAny listens for. Type is nil for a message.
	Event string
	Type  *core.TypeInfo
	Body  []*Instr
}

// A Program is a whole graph.
type Program struct {
	Path, Doc         string
	Slots             []*Slot
	Properties, State []*Variable
	Hooks             []*Hook
	Waits             []*Wait
	// Self, Delta and Other are set before a hook runs.
	Self, Delta, Other *Slot
	// Assets lists the paths that the graph names.
	Assets []Asset
	// Warnings are problems that stop nothing.
	Warnings []error
}

// An Asset is a path, with the line that gives it.
type Asset struct {
	Path string
	Line int
}

// Blocks returns the body of each hook and each end of a wait.
func (p *Program) Blocks() (blocks [][]*Instr) {
	for _, h := range p.Hooks {
		blocks = append(blocks, h.Body)
	}
	for _, w := range p.Waits {
		blocks = append(blocks, w.Came, w.Due)
	}
	return blocks
}
