// A repo's symbols and edges by the Kotlin compiler, on all files at once with only the standard library.
// Usage: java -cp "$KOTLIN_HOME/lib/*" KotlinMaps.java REPO
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.nio.file.*;
import java.util.*;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.DeclarationDescriptor;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;

class KotlinMaps {
  static Map<KtFile, String> paths = new LinkedHashMap<>();
  /** The files that declare each top-level name: by its whole name, and by its last part alone. */
  static Map<String, Set<String>> declarers = new HashMap<>();

  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]);
    CompilerConfiguration configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "repo");
    configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    JvmContentRootsKt.addJvmClasspathRoot(configuration, new File(System.getenv("KOTLIN_HOME"), "lib/kotlin-stdlib.jar"));
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var project = environment.getProject();
    var factory = new KtPsiFactory(project, false);
    for (Path path : Files.walk(root).filter(one -> one.toString().endsWith(".kt")).sorted().toList()) {
      KtFile file = factory.createPhysicalFile(path.getFileName().toString(), Files.readString(path).replace("\r\n", "\n"));
      paths.put(file, '"' + root.relativize(path).toString() + '"');
      for (KtDeclaration declaration : file.getDeclarations())
        for (String name : Arrays.asList(wholeName(declaration), declaration.getName()))
          declarers.computeIfAbsent(name, key -> new HashSet<>()).add(paths.get(file));
    }
    BindingContext bindings = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(project, paths.keySet(),
        new NoScopeRecordCliBindingTrace(project), configuration, environment::createPackagePartProvider).getBindingContext();
    System.out.println("{" + String.join(",", paths.keySet().stream().map(file -> entryOf(file, bindings)).toList()) + "}");
    System.exit(0);
  }

  static String wholeName(KtDeclaration declaration) {
    return declaration.getContainingKtFile().getPackageFqName() + "." + declaration.getName();
  }

  /** An edge is required for a top-level name that is written, and allowed for a member or a name that is not bound. */
  static String entryOf(KtFile file, BindingContext bindings) {
    List<String> symbols = new ArrayList<>();
    Set<String> edges = new TreeSet<>();
    Set<String> mayEdges = new TreeSet<>();
    collect(file.getDeclarations(), file.getText(), symbols);
    for (KtImportDirective entry : file.getImportDirectives()) {
      Set<String> imported = declarers.getOrDefault(String.valueOf(entry.getImportedFqName()), Set.of());
      (imported.size() == 1 ? edges : mayEdges).addAll(imported);
    }
    for (KtSimpleNameExpression name : PsiTreeUtil.findChildrenOfType(file, KtSimpleNameExpression.class)) {
      DeclarationDescriptor target = bindings.get(BindingContext.REFERENCE_TARGET, name);
      if (target == null || org.jetbrains.kotlin.types.error.ErrorUtils.isError(target)) {
        mayEdges.addAll(declarers.getOrDefault(name.getReferencedName(), Set.of()));
        continue;
      }
      PsiElement source = DescriptorToSourceUtils.descriptorToDeclaration(target);
      if (source instanceof KtConstructor<?> constructor) source = constructor.getContainingClassOrObject();
      if (source instanceof KtObjectDeclaration object && object.isCompanion()) source = object.getParent().getParent();
      if (!(source instanceof KtDeclaration declaration)) continue;
      String path = paths.get(declaration.getContainingKtFile());
      boolean isWritten = declaration.getParent() instanceof KtFile && name.getReferencedName().equals(declaration.getName());
      // With all platforms in one compilation, the choice among an `expect` and its `actual`s means nothing.
      boolean hasTwins = isWritten && declaration.getModifierList() != null
          && declaration.getModifierList().getText().matches("(?s).*\\b(expect|actual)\\b.*");
      if (hasTwins) mayEdges.addAll(declarers.get(wholeName(declaration)));
      else (isWritten ? edges : mayEdges).add(path);
    }
    return "%s:{\"symbols\":%s,\"maySymbols\":[],\"edges\":%s,\"mayEdges\":%s}".formatted(paths.get(file), symbols, edges, mayEdges);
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
