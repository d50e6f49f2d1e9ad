//go:build race

package camera_test

const racing = true
