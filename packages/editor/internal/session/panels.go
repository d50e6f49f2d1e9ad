package session

func panelMethods() []method { return nil }
