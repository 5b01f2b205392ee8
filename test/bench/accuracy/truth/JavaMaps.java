// Prints what javac finds in each file of a repo, compiled as one with no dependencies.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class JavaMaps {
  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<Path> paths = Files.walk(root).filter(path -> path.toString().matches(".*(?<!module-info)\\.java")).toList();
    var sources = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(paths);
    var options = List.of("-proc:none", "-encoding", "UTF-8", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "1000000");
    JavacTask task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, sources);
    Trees trees = Trees.instance(task);

    // Symbols are read first, since analysis adds members that the source does not have.
    Map<CompilationUnitTree, List<String>> symbols = new LinkedHashMap<>();
    for (CompilationUnitTree unit : task.parse()) {
      symbols.put(unit, new ArrayList<>());
      String text = unit.getSourceFile().getCharContent(true).toString();
      for (Tree type : unit.getTypeDecls()) declare(type, "", unit, text, trees.getSourcePositions(), symbols.get(unit));
    }
    task.analyze();

    StringJoiner files = new StringJoiner(",\n", "{", "}");
    symbols.forEach((unit, declared) -> {
      Set<String> edges = new TreeSet<>(), mayEdges = new TreeSet<>();
      new TreePathScanner<Void, Void>() {
        @Override public Void scan(Tree tree, Void nothing) {
          if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            Element element = trees.getElement(new TreePath(getCurrentPath(), tree));
            TreePath home = element == null || element instanceof PackageElement ? null : trees.getPath(element);
            // The type that javac infers for `var` or a lambda's parameter has no place in the source.
            boolean isNamedType = element instanceof TypeElement && trees.getSourcePositions().getEndPosition(unit, tree) > 0;
            if (home != null) (isNamedType ? edges : mayEdges).add(nameOf(root, home.getCompilationUnit()));
          }
          return super.scan(tree, nothing);
        }
      }.scan(new TreePath(unit), null);
      files.add("%s:{\"symbols\":%s,\"maySymbols\":[],\"edges\":%s,\"mayEdges\":%s}"
          .formatted(nameOf(root, unit), declared, edges, mayEdges));
    });
    System.out.println(files);
  }

  static String nameOf(Path root, CompilationUnitTree unit) {
    return '"' + root.relativize(Path.of(unit.getSourceFile().toUri())).toString() + '"';
  }

  static void declare(Tree tree, String owner, CompilationUnitTree unit, String text, SourcePositions at, List<String> into) {
    String name;
    long from = at.getStartPosition(unit, tree);
    if (tree instanceof ClassTree type) {
      name = type.getSimpleName().toString();
      from = Math.max(from, at.getEndPosition(unit, type.getModifiers()));
      for (Tree member : type.getMembers()) declare(member, name, unit, text, at, into);
    } else if (tree instanceof MethodTree method) {
      name = method.getReturnType() == null ? owner : method.getName().toString();
      from = Math.max(from, at.getEndPosition(unit, method.getReturnType() == null ? method.getModifiers() : method.getReturnType()));
    } else if (tree instanceof VariableTree field) {
      name = field.getName().toString();
      from = Math.max(from, at.getEndPosition(unit, field.getModifiers()));
    } else return;
    // A tree does not say where its name stands.
    Matcher word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])").matcher(text);
    if (word.find((int) from)) into.add("[\"%s\",%d]".formatted(name, unit.getLineMap().getLineNumber(word.start())));
  }
}
