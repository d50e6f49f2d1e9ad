// Package ondisk opens the pack that --assets names, for package core.
//
// A browser has no files to name, so a js/wasm game is spared the size of the zstd decoder unless it is built with the tag
// weftpack, for Node, or mounts a pack itself.
package ondisk
