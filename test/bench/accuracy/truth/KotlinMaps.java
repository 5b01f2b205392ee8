// A repo's symbols by the Kotlin compiler's parser, and an edge for each import of a top-level name that one file declares.
// Usage: java -cp "$KOTLIN_HOME/lib/*" KotlinMaps.java REPO
import com.intellij.openapi.util.Disposer;
import java.nio.file.*;
import java.util.*;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.psi.*;

class KotlinMaps {
  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]);
    CompilerConfiguration configuration = new CompilerConfiguration();
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var factory = new KtPsiFactory(environment.getProject(), false);
    Map<String, KtFile> files = new TreeMap<>();
    Map<String, Set<String>> declarers = new HashMap<>();
    for (Path path : Files.walk(root).filter(one -> one.toString().endsWith(".kt")).toList()) {
      KtFile file = factory.createFile("a.kt", Files.readString(path).replace("\r\n", "\n"));
      String name = root.relativize(path).toString();
      files.put(name, file);
      for (KtDeclaration declaration : file.getDeclarations())
        declarers.computeIfAbsent(file.getPackageFqName() + "." + declaration.getName(), key -> new HashSet<>()).add(name);
    }
    List<String> entries = new ArrayList<>();
    files.forEach((path, file) -> {
      List<String> symbols = new ArrayList<>();
      List<String> edges = new ArrayList<>();
      collect(file.getDeclarations(), file.getText(), symbols);
      for (KtImportDirective entry : file.getImportDirectives()) {
        Set<String> paths = declarers.getOrDefault(String.valueOf(entry.getImportedFqName()), Set.of());
        if (paths.size() == 1) edges.add('"' + paths.iterator().next() + '"');
      }
      entries.add("\"%s\":{\"symbols\":%s,\"maySymbols\":[],\"edges\":%s,\"openEdges\":true}".formatted(path, symbols, edges));
    });
    System.out.println("{" + String.join(",", entries) + "}");
    System.exit(0);
  }

  static void collect(List<? extends KtDeclaration> declarations, String text, List<String> symbols) {
    for (KtDeclaration declaration : declarations) {
      var name = declaration instanceof KtSecondaryConstructor constructor ? constructor.getConstructorKeyword()
          : declaration instanceof KtNamedDeclaration named ? named.getNameIdentifier() : null;
      if (name != null) {
        long line = 1 + text.substring(0, name.getTextOffset()).chars().filter(one -> one == '\n').count();
        symbols.add("[\"%s\",%d]".formatted(name.getText().replace("\"", "\\\""), line));
      }
      if (!(declaration instanceof KtClassOrObject type)) continue;
      collect(type.getPrimaryConstructorParameters().stream().filter(KtParameter::hasValOrVar).toList(), text, symbols);
      collect(type.getDeclarations(), text, symbols);
    }
  }
}
