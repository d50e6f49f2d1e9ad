package ship

import (
	"context"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/setup"
)

// addLibrary puts wgpu-native where a game looks first: beside itself.
func (j *job) addLibrary(ctx context.Context) (err error) {
	name, source := setup.LibraryName(j.target.String()), j.WGPU
	if source == "" && j.target == (target{runtime.GOOS, runtime.GOARCH}) {
		source = os.Getenv("WEFT_WGPU")
	}
	file := ""
	for _, place := range []string{source, filepath.Join(source, name), filepath.Join(source, "lib", name)} {
		if head := project.Head(place); source != "" && head != nil && !strings.HasPrefix(string(head), "PK") {
			file = place
			break
		}
	}
	if file == "" {
		if file, err = setup.Library(ctx, j.target.String(), source, j.scratch, j.Log); err != nil {
			return fmt.Errorf("%w; --wgpu can name a copy of %s, or the archive of its release", err, name)
		}
	}
	if !j.target.loads(file) {
		return fmt.Errorf("%s is not a shared library for %s", file, j.target)
	}
	from, err := os.Open(file)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(filepath.Join(j.stage, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// loads reports whether a file is a shared library of the target's system and processor. The game checks its version.
func (t target) loads(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	switch t.system {
	case "windows":
		f, err := pe.NewFile(file)
		machine := map[string]uint16{"amd64": pe.IMAGE_FILE_MACHINE_AMD64, "arm64": pe.IMAGE_FILE_MACHINE_ARM64}[t.arch]
		return err == nil && f.Machine == machine && f.Characteristics&pe.IMAGE_FILE_DLL != 0
	case "darwin":
		cpu := map[string]macho.Cpu{"amd64": macho.CpuAmd64, "arm64": macho.CpuArm64}[t.arch]
		if fat, err := macho.NewFatFile(file); err == nil {
			return slices.ContainsFunc(fat.Arches, func(a macho.FatArch) bool { return a.Cpu == cpu && a.Type == macho.TypeDylib })
		}
		f, err := macho.NewFile(file)
		return err == nil && f.Cpu == cpu && f.Type == macho.TypeDylib
	}
	f, err := elf.NewFile(file)
	return err == nil && f.Type == elf.ET_DYN && f.Machine == map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[t.arch]
}
