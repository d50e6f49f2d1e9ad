package phases

// A Failure is an error or a [Panic] together with the name of the system or command that it came from.
type Failure struct {
	// What goes before the name in the message, such as "system".
	What string
	// Name is "<package>.<function>".
	Name string
	Err  error
}

func (f *Failure) Error() string { return f.What + " " + f.Name + ": " + f.Err.Error() }

// Unwrap returns Err.
func (f *Failure) Unwrap() error { return f.Err }
