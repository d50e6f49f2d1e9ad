// Package checks holds the tests of the repository as a whole: its layering,
// the contract programs, the platforms it builds for, the absence of fused
// arithmetic and of global state, the examples' hashes, the record of what is
// public, and the manual's snippets and links. It has no code to import.
//
// The record is in testdata/public. A line of it that stops being true fails,
// and "./task record" adds the lines that are new.
//
// The contract programs are read from the folder "contract" beside the one
// that WEFT_CORPUS names, and are skipped when that is unset. WEFT_FULL adds
// the slow cross builds. With CI set, a missing tool fails instead of skipping.
package checks
