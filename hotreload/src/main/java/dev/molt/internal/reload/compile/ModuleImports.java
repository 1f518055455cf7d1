package dev.molt.internal.reload.compile;

import dev.molt.internal.reload.source.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.ModuleBinding;
import org.eclipse.jdt.internal.compiler.lookup.PlainPackageBinding;
import org.jspecify.annotations.Nullable;

/**
 * Lets JDT resolve {@code import module}, although its module system is off and all classes lie in the unnamed module.
 */
final class ModuleImports extends LookupEnvironment {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    private final JdkModules jdk;
    private final List<SourceFile> sources;
    private final Map<String, Optional<ModuleBinding>> modules = new HashMap<>();

    private ModuleImports(Compiler compiler, JdkModules jdk, List<SourceFile> sources) {
        super(compiler, compiler.options, compiler.problemReporter, compiler.lookupEnvironment.nameEnvironment);
        this.jdk = jdk;
        this.sources = sources;
    }

    /** Installs this environment in the compiler. Call it before compiling. */
    static void enable(Compiler compiler, JdkModules jdk, List<SourceFile> sources) {
        compiler.lookupEnvironment = new ModuleImports(compiler, jdk, sources);
    }

    /** Returns the named module, or null if it does not exist, which JDT then reports as an error. */
    @Override
    public @Nullable ModuleBinding getModule(char @Nullable [] name) {
        if (name == null || name.length == 0) {
            return super.getModule(name);
        }
        return modules.computeIfAbsent(
                        String.valueOf(name),
                        module -> jdk.classesNamed(module, words()).map(classes -> new Imported(name, classes)))
                .orElse(null);
    }

    private Set<String> words() {
        return sources.stream()
                .flatMap(source -> WORD.matcher(source.text()).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    /**
     * A module as an import sees it. JDT searches only the packages in which it has already found a class, so this
     * first looks up each of the module's classes that the sources may name.
     */
    private final class Imported extends ModuleBinding {
        private final Set<String> classes;
        private PlainPackageBinding @Nullable [] packages;

        Imported(char[] name, Set<String> classes) {
            super(name, ModuleImports.this);
            this.classes = classes;
        }

        @Override
        public PlainPackageBinding[] getExports() {
            if (packages == null) {
                packages = classes.stream()
                        .map(name -> getType(CharOperation.splitOn('/', name.toCharArray())))
                        .filter(type -> type != null && type.isPublic())
                        .map(type -> (PlainPackageBinding) type.getPackage())
                        .distinct()
                        .toArray(PlainPackageBinding[]::new);
            }
            return packages;
        }

        /** Returns none, because {@link #getExports} already covers the modules that it requires transitively. */
        @Override
        public ModuleBinding[] getRequiresTransitive() {
            return Binding.NO_MODULES;
        }
    }
}
