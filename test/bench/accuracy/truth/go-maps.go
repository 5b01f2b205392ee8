// Prints what Go's own parser and type checker find in each file of a repo. Packages from outside it are left unresolved.
package main

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

type answer struct {
	Symbols    [][2]any `json:"symbols"`
	MaySymbols [][2]any `json:"maySymbols"`
	Edges      []string `json:"edges"`
	MayEdges   []string `json:"mayEdges"`
}

var (
	positions = token.NewFileSet()
	standard  = importer.ForCompiler(positions, "source", nil)
	folders   = map[string]string{} // by import path
	checked   = map[string]*types.Package{}
	truth     = map[string]*answer{}
)

type repoImporter struct{}

func (repoImporter) Import(name string) (*types.Package, error) {
	if folder, isOurs := folders[name]; isOurs {
		if checked[name] == nil {
			found, _ := build.ImportDir(folder, 0)
			checked[name] = check(name, folder, append(found.GoFiles, found.TestGoFiles...))
		}
		return checked[name], nil
	}
	if strings.Contains(strings.Split(name, "/")[0], ".") {
		return nil, errors.New("outside the repo")
	}
	return standard.Import(name)
}

func fileOf(object types.Object) string { return positions.PositionFor(object.Pos(), false).Filename }

func check(name, folder string, names []string) *types.Package {
	var files []*ast.File
	for _, base := range names {
		file, err := parser.ParseFile(positions, path.Join(folder, base), nil, 0)
		if err == nil {
			files = append(files, file)
			truth[path.Join(folder, base)] = &answer{symbolsOf(file), [][2]any{}, []string{}, []string{}}
		}
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: repoImporter{}, Error: func(error) {}}
	result, _ := config.Check(name, positions, files, info)
	for use, object := range info.Uses {
		if object.Pkg() == nil {
			continue
		}
		from := truth[positions.PositionFor(use.Pos(), false).Filename]
		if object.Parent() == object.Pkg().Scope() || standsApart(object) {
			from.Edges = append(from.Edges, fileOf(object))
		} else {
			from.MayEdges = append(from.MayEdges, fileOf(object))
		}
	}
	// An import named `_` uses no name, and runs the whole package.
	for _, file := range files {
		from := truth[positions.PositionFor(file.Pos(), false).Filename]
		for _, spec := range file.Imports {
			if folder, isOurs := folders[strings.Trim(spec.Path.Value, `"`)]; isOurs && spec.Name.String() == "_" {
				found, _ := build.ImportDir(folder, 0)
				for _, base := range found.GoFiles {
					from.Edges = append(from.Edges, path.Join(folder, base))
				}
			}
		}
	}
	return result
}

// A method in another file than its type: no edge to the type would lead there.
func standsApart(object types.Object) bool {
	method, isFunction := object.(*types.Func)
	if !isFunction || method.Signature().Recv() == nil {
		return false
	}
	receiver := method.Signature().Recv().Type()
	if pointer, isPointer := receiver.(*types.Pointer); isPointer {
		receiver = pointer.Elem()
	}
	named, isNamed := receiver.(*types.Named)
	return isNamed && fileOf(named.Obj()) != fileOf(method)
}

func symbolsOf(file *ast.File) [][2]any {
	symbols := [][2]any{}
	add := func(names ...*ast.Ident) {
		for _, name := range names {
			if name.Name != "_" {
				symbols = append(symbols, [2]any{name.Name, positions.PositionFor(name.Pos(), false).Line})
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		var members []*ast.Field
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			add(node.Name)
		case *ast.ValueSpec:
			add(node.Names...)
		case *ast.TypeSpec:
			add(node.Name)
			switch body := node.Type.(type) {
			case *ast.StructType:
				members = body.Fields.List
			case *ast.InterfaceType:
				members = body.Methods.List
			}
		}
		for _, member := range members {
			add(member.Names...)
		}
		return false
	})
	return symbols
}

func main() {
	if err := os.Chdir(os.Args[1]); err != nil {
		panic(err)
	}
	build.Default.CgoEnabled = false
	importPaths := map[string]string{}
	filepath.WalkDir(".", func(folder string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			return nil
		}
		if entry.Name() == ".git" || entry.Name() == "vendor" || entry.Name() == "testdata" {
			return filepath.SkipDir
		}
		importPaths[folder] = path.Join(importPaths[path.Dir(folder)], entry.Name())
		manifest, _ := os.ReadFile(path.Join(folder, "go.mod"))
		if module := regexp.MustCompile(`(?m)^module\s+(\S+)`).FindSubmatch(manifest); module != nil {
			importPaths[folder] = string(module[1])
		}
		folders[importPaths[folder]] = folder
		return nil
	})
	for name, folder := range folders {
		repoImporter{}.Import(name)
		found, _ := build.ImportDir(folder, 0)
		check(name+"_test", folder, found.XTestGoFiles)
	}
	json.NewEncoder(os.Stdout).Encode(truth)
}
