// Package physics times Weft's physics beside ByteArena/box2d, and tests it against that library's answers. It needs no display.
package physics
