package replication

import (
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

// ownCalls holds the calls that a host's player has made, until the next tick. Whatever sends declares a write of it,
// which keeps such systems in order.
type ownCalls struct{ blocks []byte }

// Remote is the parameter through which a tick system asks the server to run the command whose arguments are an A.
// Exactly one command that is marked core.ForClients must take an A.
type Remote[A any] struct {
	hub     *hub
	errors  *archetypes.Errors
	command *command
	args    *A
}

// Bind implements [archetypes.Binder].
func (r *Remote[A]) Bind(s *archetypes.Scope) {
	r.hub, r.errors = hubOf(s), archetypes.NewErrors(s)
	archetypes.Resource[ownCalls](s)
	r.hub.bound = append(r.hub.bound, func() (err error) {
		if r.command, err = r.hub.catalog.commandTaking(reflect.TypeFor[A]()); err != nil {
			return fmt.Errorf("%s: %w", s.Name(), err)
		}
		r.args = r.command.scratch.Addr().Interface().(*A)
		return nil
	})
}

// Call sends a call at the end of the tick. Calls arrive once each, and in order. An entity that is no copy of the
// server's arrives as none. On a host the command runs at the start of the next tick; on a server, and on a client that
// has none, Call does nothing.
//
// A call that the server would refuse, for its arguments or for the rate, goes to the error sink instead.
func (r *Remote[A]) Call(args A) {
	*r.args = args
	if err := r.hub.call(r.command); err != nil {
		r.errors.Report(err)
	}
}

func (c *catalog) commandTaking(args reflect.Type) (found *command, err error) {
	for _, command := range c.commands {
		if command.info.Args.Go != args {
			continue
		} else if found != nil {
			return nil, fmt.Errorf("the commands %s and %s both take a %s; give each a type of its own", found.info.Name, command.info.Name, args)
		}
		found = command
	}
	if found == nil {
		return nil, fmt.Errorf("no command for clients takes a %s; register one with the option core.ForClients", args)
	}
	return found, nil
}

// call makes a call of the arguments in the command's scratch.
func (h *hub) call(command *command) error {
	if playing := h.client != nil && h.client.self != 0 || h.server != nil && h.server.roster.role == Host; !playing {
		command.scratch.SetZero()
		return nil
	}
	w := &h.calling
	if command.encode(w); w.Err != nil {
		return fmt.Errorf("command %s: %w", command.info.Name, w.Err)
	}
	if _, err := h.catalog.decode(w.Bytes, nil); err != nil {
		return err
	}
	command.scratch.SetZero()
	switch {
	case h.client == nil:
		h.own.blocks = wire.AppendBlock(h.own.blocks, w.Bytes)
	case h.client.allowance.spend(w.Bytes, h.time.Rate):
		h.client.calls = wire.AppendBlock(h.client.calls, w.Bytes)
	default:
		return fmt.Errorf("command %s is not sent: a client can make %d calls a second", command.info.Name, h.options.CallRate)
	}
	return nil
}

type callArgs struct {
	Command string       `doc:"The name of a command that is for clients."`
	Args    schema.Value `doc:"Its arguments."`
}

func (h *hub) callByName(args callArgs, _ *ownCalls) error {
	var names []string
	for _, command := range h.catalog.commands {
		if names = append(names, command.info.Name); command.info.Name != args.Command {
			continue
		}
		if given := args.Args.Any(); given != nil {
			if err := command.info.Args.Assign(command.scratch, given); err != nil {
				command.scratch.SetZero()
				return fmt.Errorf("command %s: %w", args.Command, err)
			}
		}
		return h.call(command)
	}
	return fmt.Errorf("no command for clients is called %.100q%s", args.Command, schema.Suggest(args.Command, names))
}
