// The lines on which javac finds a sample of a repo's symbols used. Usage: java JavaRefs.java REPO
// Libraries are not read, so a name that cannot be bound is allowed. Overloads count as one symbol.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;
import javax.tools.*;

public class JavaRefs {
  static final int PER_GROUP = 50;

  record Use(Element element, String place) {}

  record Declared(Element element, String path, long line) {
    String parent() {
      return element.getEnclosingElement() instanceof TypeElement type ? type.getSimpleName().toString() : "";
    }

    String key() {
      return path + ":" + parent() + "." + element.getSimpleName();
    }
  }

  static final Map<String, List<Use>> uses = new HashMap<>();
  static final List<Declared> declared = new ArrayList<>();

  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var sources = Files.walk(root).filter(path -> path.toString().matches(".*/\\w+\\.java")).toList();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-XDshould-stop.ifNoError=FLOW");
    JavacTask task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, files);
    var units = task.parse();
    task.analyze();
    for (var unit : units) read(unit, Trees.instance(task), root.relativize(Path.of(unit.getSourceFile().toUri())).toString());

    var groups = new ArrayList<>(declared.stream().collect(Collectors.groupingBy(Declared::key, TreeMap::new, Collectors.toList())).values());
    Collections.shuffle(groups, new Random(1));
    var rows = new ArrayList<String>();
    for (boolean isMember : List.of(false, true)) {
      groups.stream()
          .filter(group -> group.get(0).parent().isEmpty() != isMember)
          .map(group -> rowOf(group, task.getElements()))
          .filter(Objects::nonNull)
          .limit(PER_GROUP)
          .forEach(rows::add);
    }
    System.out.println(rows);
  }

  static String rowOf(List<Declared> overloads, Elements elements) {
    Declared first = overloads.get(0);
    String name = first.element().getSimpleName().toString();
    var required = new TreeSet<String>();
    var allowed = new TreeSet<String>();
    for (Use use : uses.getOrDefault(name, List.of())) {
      Element used = use.element();
      boolean isUnbound = used == null || used.asType().getKind() == TypeKind.ERROR;
      if (overloads.stream().anyMatch(one -> one.element().equals(used))) required.add('"' + use.place() + '"');
      else if (isUnbound || overloads.stream().anyMatch(one -> areRelated(one.element(), used, elements)))
        allowed.add('"' + use.place() + '"');
    }
    if (required.isEmpty()) return null;
    return "{\"path\":\"%s\",\"line\":%d,\"name\":\"%s\",\"parent\":\"%s\",\"required\":%s,\"allowed\":%s}"
        .formatted(first.path(), first.line(), name, first.parent(), required, allowed);
  }

  static boolean areRelated(Element first, Element second, Elements elements) {
    return first instanceof ExecutableElement a
        && second instanceof ExecutableElement b
        && (elements.overrides(a, b, (TypeElement) a.getEnclosingElement())
            || elements.overrides(b, a, (TypeElement) b.getEnclosingElement()));
  }

  static void read(CompilationUnitTree unit, Trees trees, String path) {
    new TreePathScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void nothing) {
        long end = tree == null ? -1 : trees.getSourcePositions().getEndPosition(unit, tree);
        // What the compiler adds has no end.
        if (end < 0) return null;
        Element element = trees.getElement(new TreePath(getCurrentPath(), tree));
        Name name =
            tree instanceof IdentifierTree bare ? bare.getName()
            : tree instanceof MemberSelectTree member ? member.getIdentifier()
            : tree instanceof MemberReferenceTree reference ? reference.getName()
            : null;
        String place = path + ":" + unit.getLineMap().getLineNumber(end - 1);
        if (name != null) uses.computeIfAbsent(name.toString(), key -> new ArrayList<>()).add(new Use(element, place));
        boolean declares = tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree;
        if (declares && !path.contains("/test/") && isSymbol(element)) {
          long line = unit.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(unit, tree));
          declared.add(new Declared(element, path, line));
        }
        return super.scan(tree, nothing);
      }
    }.scan(new TreePath(unit), null);
  }

  static boolean isSymbol(Element element) {
    if (element == null || element.getKind() == ElementKind.CONSTRUCTOR || element.getSimpleName().isEmpty()) return false;
    Element outer = element.getEnclosingElement();
    return outer instanceof PackageElement || (outer instanceof TypeElement && isSymbol(outer));
  }
}
