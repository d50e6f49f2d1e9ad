package script

func (l *Library[V]) addFlow() {
	add := func(name, params, result, doc string, call func(*arguments[V]) V) {
		l.add(Signature{"flow", name, params, result, doc}, call)
	}
	add("after", "seconds: number, step: string, data?: any", "", "Calls one of the script's steps, with data, after some time.", func(a *arguments[V]) V {
		if seconds, step, data := a.number(), a.text(), a.value(); a.err == nil {
			a.ok(l.world.Wait(step, seconds, "", data))
		}
		return l.out.nothing()
	})
	add("on", "event: string, step: string, data?: any, timeout?: number", "",
		"Calls one of the script's steps, with data and the event, when an event or a message next comes; or with no event, after the timeout.",
		func(a *arguments[V]) V {
			event, step, data, timeout := a.text(), a.text(), a.value(), 0.0
			if a.given() {
				timeout = a.number()
			}
			if a.err == nil {
				a.ok(l.world.Wait(step, timeout, event, data))
			}
			return l.out.nothing()
		})
	add("cancel", "step?: string", "", "Drops this entity's waits for a step; with none, all of its waits and coroutines.", func(a *arguments[V]) V {
		if step := a.stepOrNone(); a.err == nil {
			l.world.Cancel(step)
		}
		return l.out.nothing()
	})
	add("waiting", "step?: string", "boolean", "Tells whether this entity has a wait for a step; with none, any wait.", func(a *arguments[V]) V {
		return l.out.boolean(l.world.Waiting(a.stepOrNone()))
	})
}

func (a *arguments[V]) stepOrNone() (step string) {
	if a.given() {
		step = a.text()
		a.ok(a.world.checkStep(step))
	}
	return step
}
