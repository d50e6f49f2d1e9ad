package session

func assetMethods() []method { return nil }
