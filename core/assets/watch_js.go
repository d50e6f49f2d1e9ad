package assets

// A watcher does nothing in a browser, which has no folders.
type watcher struct{ store *store }

func (*watcher) add(*source, string) {}

func (*watcher) close() {}
