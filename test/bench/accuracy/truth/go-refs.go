// The lines on which go/types finds a sample of a module's symbols used. Usage: go run go-refs.go REPO
// Packages from outside the module and the standard library are not read, so a name that cannot be bound is allowed.
package main

import (
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strings"
)

const perGroup = 50

type symbol struct {
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Name     string   `json:"name"`
	Parent   string   `json:"parent,omitempty"`
	Required []string `json:"required"`
	Allowed  []string `json:"allowed"`
	object   types.Object
}

type loader struct {
	root, module string
	files        *token.FileSet
	standard     types.Importer
	sources      map[string][]*ast.File
	checked      map[string]*types.Package
	info         *types.Info
}

func (l *loader) Import(path string) (*types.Package, error) {
	if sources, isOwn := l.sources[path]; isOwn {
		if _, isStarted := l.checked[path]; !isStarted {
			l.checked[path] = nil
			config := types.Config{Importer: l, Error: func(error) {}}
			l.checked[path], _ = config.Check(path, l.files, sources, l.info)
		}
		if l.checked[path] != nil {
			return l.checked[path], nil
		}
	} else if !strings.Contains(strings.Split(path, "/")[0], ".") {
		return l.standard.Import(path)
	}
	return nil, fmt.Errorf("%s is not read", path)
}

func (l *loader) parse(path string, entry fs.DirEntry, err error) error {
	if err != nil || !strings.HasSuffix(path, ".go") {
		return err
	}
	relative, _ := filepath.Rel(l.root, path)
	text, _ := os.ReadFile(path)
	file, err := parser.ParseFile(l.files, relative, text, parser.ParseComments)
	if err != nil {
		return nil
	}
	name := filepath.Join(l.module, filepath.Dir(relative))
	if strings.HasSuffix(file.Name.Name, "_test") {
		name += "_test"
	}
	l.sources[name] = append(l.sources[name], file)
	return nil
}

func (l *loader) place(at token.Pos) string {
	position := l.files.Position(at)
	return fmt.Sprintf("%s:%d", position.Filename, position.Line)
}

// The functions, types, methods and fields that people wrote, outside tests.
func (l *loader) declared() (all []*symbol) {
	isGenerated := map[string]bool{}
	for _, files := range l.sources {
		for _, file := range files {
			isGenerated[l.files.Position(file.Pos()).Filename] = ast.IsGenerated(file)
		}
	}
	add := func(object types.Object, parent string) {
		at := l.files.Position(object.Pos())
		if !isGenerated[at.Filename] && !strings.HasSuffix(at.Filename, "_test.go") {
			all = append(all, &symbol{at.Filename, at.Line, object.Name(), parent, []string{}, []string{}, object})
		}
	}
	for _, checked := range l.checked {
		for _, name := range checked.Scope().Names() {
			object := checked.Scope().Lookup(name)
			add(object, "")
			named, isNamed := object.Type().(*types.Named)
			if !isNamed || named.Obj() != object {
				continue
			}
			for at := range named.NumMethods() {
				add(named.Method(at), name)
			}
			if fields, isStruct := named.Underlying().(*types.Struct); isStruct {
				for at := range fields.NumFields() {
					if field := fields.Field(at); !field.Embedded() && field.Pkg() == checked {
						add(field, name)
					}
				}
			}
		}
	}
	return all
}

// Whether a call of an interface's method may run a type's.
func implements(method, abstract types.Object) bool {
	receiverOf := func(object types.Object) types.Type {
		if signature, isFunction := object.Type().(*types.Signature); isFunction && signature.Recv() != nil {
			return signature.Recv().Type()
		}
		return nil
	}
	own, other := receiverOf(method), receiverOf(abstract)
	if own == nil || other == nil || !types.IsInterface(other) {
		return false
	}
	wanted := other.Underlying().(*types.Interface)
	return types.Implements(own, wanted) || types.Implements(types.NewPointer(own), wanted)
}

func main() {
	root := os.Args[1]
	manifest, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	module := string(regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(manifest)[1])
	files := token.NewFileSet()
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	l := &loader{root, module, files, importer.ForCompiler(files, "source", nil), map[string][]*ast.File{}, map[string]*types.Package{}, info}
	filepath.WalkDir(root, l.parse)
	byName := map[string][]*ast.Ident{}
	for path, sources := range l.sources {
		l.Import(path)
		for _, file := range sources {
			ast.Inspect(file, func(node ast.Node) bool {
				if name, isName := node.(*ast.Ident); isName {
					byName[name.Name] = append(byName[name.Name], name)
				}
				return true
			})
		}
	}

	all := l.declared()
	hashOf := func(s *symbol) string { return fmt.Sprintf("%x", sha1.Sum([]byte(s.Path+s.Parent+s.Name))) }
	sort.Slice(all, func(a, b int) bool { return hashOf(all[a]) < hashOf(all[b]) })
	taken := map[bool]int{}
	var sample []*symbol
	for _, s := range all {
		for _, name := range byName[s.Name] {
			used := info.Uses[name]
			_, isDeclaration := info.Defs[name]
			if used != nil && used.Pos() == s.object.Pos() {
				s.Required = append(s.Required, l.place(name.Pos()))
			} else if (used == nil && !isDeclaration) || (used != nil && implements(s.object, used)) {
				s.Allowed = append(s.Allowed, l.place(name.Pos()))
			}
		}
		if isMember := s.Parent != ""; len(s.Required) > 0 && taken[isMember] < perGroup {
			taken[isMember]++
			sample = append(sample, s)
		}
	}
	json.NewEncoder(os.Stdout).Encode(sample)
}
