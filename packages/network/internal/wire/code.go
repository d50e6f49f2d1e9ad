package wire

// MaxCode is the length of the longest room code.
const MaxCode = 32

// IsCode reports whether a room's code is in the normal form: capital ASCII letters and digits.
// A load balancer hashes the URL, so there must be only one way to write a room in it.
func IsCode(code string) bool {
	for _, c := range []byte(code) {
		if (c < 'A' || c > 'Z') && (c < '0' || c > '9') {
			return false
		}
	}
	return code != "" && len(code) <= MaxCode
}
