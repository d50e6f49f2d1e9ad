package locale

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes"
)

// Switch is the parameter through which any system asks for another language. It gives no answer, so the simulation cannot
// come to depend on one.
type Switch struct {
	// A tick system sends an event that only presentation receives, which is no part of the simulation's state.
	requests *archetypes.Sender[request]
	catalog  *catalog
}

type request struct {
	Language string `doc:"A tag such as pt-BR; empty means the system's language."`
}

// Bind implements [archetypes.Binder].
func (s *Switch) Bind(scope *archetypes.Scope) {
	if s.catalog = stateIn(scope.World()).catalog; scope.Role() == archetypes.Simulating {
		s.requests = archetypes.NewSender[request](scope)
	} else {
		declare(scope, reflect.TypeFor[*state]())
	}
}

// To asks for the language that is nearest to a tag, or with "" for the system's. The old one is shown until the new one is
// loaded. If no table is near, that is reported and nothing changes. In Startup, --language wins over it.
func (s *Switch) To(tag string) {
	if s.requests != nil {
		s.requests.Send(request{tag})
	} else {
		s.catalog.ask(tag)
	}
}

func switchLanguage(args request, language *Switch) { language.To(args.Language) }
