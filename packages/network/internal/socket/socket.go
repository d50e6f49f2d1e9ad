// Package socket is a client's WebSocket, which carries binary messages. In a browser it is the browser's own, so that
// a game there links no HTTP or TLS.
//
// One goroutine can read while another writes. A socket is closed by ending the context that it was dialled with.
package socket

// Refused is a failure to connect that trying again would not mend.
type Refused struct{ Err error }

func (r Refused) Error() string { return r.Err.Error() }

func (r Refused) Unwrap() error { return r.Err }
