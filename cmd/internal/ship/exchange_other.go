//go:build !linux && !darwin

package ship

import "errors"

func exchange(string, string) error { return errors.ErrUnsupported }
