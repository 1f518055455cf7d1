package dev.molt.internal.reload.compile;

import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.coroutine.CoroutineCheck;
import dev.molt.internal.reload.coroutine.CoroutineIndex;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.ModuleBinding;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;
import org.jspecify.annotations.Nullable;

/** Compiles sources at the running JDK's language level. */
public final class ScriptCompiler {
    /**
     * Up to this many files, {@link LibraryClass} hides unused methods to save time. With more files, decoding all
     * methods once is cheap in comparison.
     */
    private static final int FEW_FILES = 4;

    private final ClassPath classPath;
    private final Map<String, Optional<LibraryClass>> readers = new HashMap<>();
    private final DefaultProblemFactory problems = new DefaultProblemFactory(Locale.ROOT);

    private final CompilerOptions options = options();
    private final JdkModules modules = new JdkModules();

    private final Processors processors;

    public ScriptCompiler(ClassPath classPath) {
        this.classPath = classPath;
        processors = new Processors(classPath);
    }

    /** A compiler that lets its sources use the engine's internal packages. */
    public static ScriptCompiler forGeneratedCode(ClassPath classPath) {
        ScriptCompiler compiler = new ScriptCompiler(classPath);
        compiler.options.set(Map.of(CompilerOptions.OPTION_ReportForbiddenReference, CompilerOptions.IGNORE));
        return compiler;
    }

    /**
     * Compiles the sources together, against files compiled earlier, and gives one result for each. Of two sources that
     * define one class, the later gets the error.
     */
    public synchronized List<CompiledFile> compile(List<SourceFile> sources, TypeIndex others) {
        Set<String> words = sources.size() <= FEW_FILES ? LibraryClass.wordsOf(sources) : null;
        List<CompiledFile> results = compile(sources, others, words);
        return words != null && results.stream().anyMatch(CompiledFile::hasErrors)
                ? compile(sources, others, null)
                : results;
    }

    /**
     * Compiles the sources, and repeats that while {@link WildcardClashes} adds imports. In the library classes that
     * can hide methods, JDT sees only those named in {@code methodsShown}, or all of them if that is null.
     */
    synchronized List<CompiledFile> compile(
            List<SourceFile> sources, TypeIndex others, @Nullable Set<String> methodsShown) {
        WildcardClashes clashes = new WildcardClashes(name -> classPath.read(name) != null);
        while (true) {
            int settled = clashes.count();
            List<CompiledFile> results = compileOnce(sources, others, methodsShown, clashes);
            if (clashes.count() == settled) {
                return results;
            }
        }
    }

    private List<CompiledFile> compileOnce(
            List<SourceFile> sources, TypeIndex others, @Nullable Set<String> methodsShown, WildcardClashes clashes) {
        Map<String, CompiledFile> results = new HashMap<>();
        Map<String, Declarations> declarations = new HashMap<>();
        Environment environment = new Environment(classPath, readers, others, methodsShown);
        ClassOwners owners = new ClassOwners(others, new HashMap<>());
        Compiler compiler =
                new Compiler(
                        environment,
                        DefaultErrorHandlingPolicies.proceedWithAllProblems(),
                        options,
                        result -> {
                            SourceFile source = ((JdtSource) result.compilationUnit).source;
                            results.put(
                                    source.path(), collect(source, result, declarations.get(source.path()), owners));
                        },
                        problems) {
                    @Override
                    protected synchronized void addCompilationUnit(
                            ICompilationUnit source, @Nullable CompilationUnitDeclaration unit) {
                        super.addCompilationUnit(source, unit);
                        if (unit != null) {
                            clashes.addTo(unit);
                        }
                    }

                    @Override
                    public void process(CompilationUnitDeclaration unit, int index) {
                        super.process(unit, index);
                        clashes.findIn(unit);
                        SourceFile source = ((JdtSource) unit.compilationResult.compilationUnit).source;
                        declarations.put(source.path(), new Declarations(source, unit));
                    }
                };
        ModuleImports.enable(compiler, modules, sources);
        try {
            compiler.compile(sources.stream()
                    .filter(source -> !source.isRefused())
                    .map(JdtSource::new)
                    .toArray(ICompilationUnit[]::new));
        } catch (RuntimeException | StackOverflowError | AssertionError crash) {
            return afterCrash(sources, others, results, crash);
        }
        List<SourceFile> unreached = sources.stream()
                .filter(source -> !source.isRefused() && !results.containsKey(source.path()))
                .toList();
        if (!unreached.isEmpty()) {
            return afterCrash(sources, others, results, new IllegalStateException("it gave up"));
        }
        verify(sources, others, declarations, results);
        markCoroutines(sources, others, results);
        return sources.stream()
                .map(source -> results.getOrDefault(source.path(), CompiledFile.failed(source, source.problems())))
                .toList();
    }

    /**
     * Runs the {@link Verifier} on the files that have a try statement in a switch expression, which JDT can get wrong.
     */
    private void verify(
            List<SourceFile> sources,
            TypeIndex others,
            Map<String, Declarations> declarations,
            Map<String, CompiledFile> results) {
        Verifier verifier = null;
        for (SourceFile source : sources) {
            Declarations found = declarations.get(source.path());
            CompiledFile file = results.get(source.path());
            if (file != null && found != null && !found.triesInSwitches.isEmpty()) {
                verifier = verifier != null ? verifier : new Verifier(classPath, others.with(results.values()));
                results.put(source.path(), verifier.checked(file, source, found.triesInSwitches));
            }
        }
    }

    /** Runs the {@link CoroutineCheck}, which needs the classes of all files. */
    private void markCoroutines(List<SourceFile> sources, TypeIndex others, Map<String, CompiledFile> results) {
        Map<String, byte[]> fresh = new HashMap<>();
        results.values().forEach(file -> fresh.putAll(file.classes()));
        CoroutineIndex index = new CoroutineIndex(name -> {
            byte[] script = fresh.containsKey(name) ? fresh.get(name) : others.classFile(name);
            return script != null ? script : classPath.read(name);
        });
        for (SourceFile source : sources) {
            results.computeIfPresent(source.path(), (path, file) -> {
                // A finally block is compiled several times, and so may give one error several times.
                Set<CoroutineCheck.Problem> found = new LinkedHashSet<>();
                Map<String, byte[]> classes = new TreeMap<>(file.classes());
                classes.replaceAll((name, bytes) -> CoroutineCheck.marked(bytes, index, found::add));
                CompiledFile marked = file.withClasses(classes);
                for (CoroutineCheck.Problem problem : found) {
                    marked = marked.with(source.atLine(problem.line(), true, problem.message()));
                }
                return marked;
            });
        }
    }

    /**
     * Recovers from a crash of JDT. It compiles files in order, so the first one without a complete result gets the
     * error, and the others are compiled again.
     */
    private List<CompiledFile> afterCrash(
            List<SourceFile> sources, TypeIndex others, Map<String, CompiledFile> results, Throwable crash) {
        List<SourceFile> rest = new ArrayList<>(sources);
        SourceFile blamed = sources.stream()
                .filter(source -> !source.isRefused()
                        && (!results.containsKey(source.path())
                                || results.get(source.path()).names().isEmpty()))
                .findFirst()
                .orElse(sources.get(0));
        rest.remove(blamed);
        CompiledFile partial = results.get(blamed.path());
        List<CompiledFile> all = new ArrayList<>(rest.isEmpty() ? List.of() : compile(rest, others, null));
        all.add(
                partial != null && partial.hasErrors() && !(crash instanceof StackOverflowError)
                        ? partial
                        : CompiledFile.failed(
                                blamed,
                                List.of(blamed.at(
                                        0,
                                        true,
                                        "the compiler failed on this file (" + crash
                                                + "). Simplify its most deeply nested code."))));
        return all;
    }

    private CompiledFile collect(
            SourceFile source, CompilationResult result, @Nullable Declarations found, ClassOwners owners) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (CategorizedProblem problem : result.hasProblems() ? result.getProblems() : new CategorizedProblem[0]) {
            diagnostics.add(source.at(problem.getSourceStart(), problem.isError(), explain(problem, result, owners)));
        }
        if (found == null) {
            diagnostics.add(source.at(0, true, "the compiler gave up on this file."));
            return CompiledFile.failed(source, diagnostics);
        }
        diagnostics.addAll(found.diagnostics);
        if (found.types.stream().anyMatch(type -> type.startsWith("java/"))) {
            diagnostics.add(source.at(
                    found.packageOffset,
                    true,
                    "the JVM keeps packages that begin with 'java' for itself. Choose another package name."));
        }
        List<String> types = new ArrayList<>();
        for (String type : found.types) {
            String owner = owners.of(type);
            if (owner == null) {
                owners.claimed.put(type, source.path());
                types.add(type);
            } else {
                diagnostics.add(source.atLine(found.lines.getOrDefault(type, 1), true, duplicate(type, owner)));
            }
        }
        Map<String, byte[]> classes = new TreeMap<>();
        if (diagnostics.stream().noneMatch(Diagnostic::isError)) {
            for (ClassFile file : result.getClassFiles()) {
                classes.put(String.valueOf(file.fileName()), file.getBytes());
            }
        }
        Set<String> names = new HashSet<>();
        for (char[] name : result.simpleNameReferences == null ? new char[0][] : result.simpleNameReferences) {
            names.add(String.valueOf(name));
        }
        return new CompiledFile(
                source.path(),
                source.hash(),
                classes,
                types,
                found.scripts,
                names,
                found.lines,
                diagnostics,
                ApiHash.of(classes.values()),
                "");
    }

    private String explain(CategorizedProblem problem, CompilationResult result, ClassOwners owners) {
        String[] arguments = problem.getArguments();
        return switch (problem.getID()) {
            case IProblem.PublicClassMustMatchFileName ->
                "the public type " + arguments[1] + " must be in " + arguments[1]
                        + ".java. Rename the file or the type.";
            case IProblem.DuplicateTypes -> {
                String type =
                        String.valueOf(CharOperation.concatWith(result.packageName, arguments[1].toCharArray(), '/'));
                yield duplicate(type, Objects.requireNonNullElse(owners.of(type), "this file"));
            }
            case IProblem.PreviewFeatureDisabled,
                    IProblem.PreviewFeatureNotSupported,
                    IProblem.PreviewAPIDisabled,
                    IProblem.PreviewAPIUsed -> "this is a preview feature of Java. " + Previews.UNSUPPORTED;
            case IProblem.FeatureNotSupported ->
                problem.getMessage() + ". Molt runs on JDK " + Runtime.version().feature()
                        + "; point JAVA_HOME at a newer one.";
            case IProblem.ForbiddenReference ->
                problem.getMessage().replaceFirst("^Access restriction: T(.*) is not API.*", "t$1")
                        + " is internal, so scripts cannot use it.";
            default -> problem.getMessage() + Previews.hintFor(problem) + processors.hintFor(problem.getID());
        };
    }

    private static String duplicate(String type, String owner) {
        return "the type " + type.replace('/', '.') + " is already defined in " + owner
                + ". Rename or remove one of the two.";
    }

    private static CompilerOptions options() {
        String level = String.valueOf(
                Math.min(Runtime.version().feature(), Integer.parseInt(CompilerOptions.getLatestVersion())));
        CompilerOptions options = new CompilerOptions(Map.of(
                CompilerOptions.OPTION_Source, level,
                CompilerOptions.OPTION_Compliance, level,
                CompilerOptions.OPTION_TargetPlatform, level,
                CompilerOptions.OPTION_SourceFileAttribute, CompilerOptions.GENERATE,
                CompilerOptions.OPTION_LineNumberAttribute, CompilerOptions.GENERATE,
                // Variable names are always generated, because a held lambda's captures are matched by name. A release
                // build drops them afterwards.
                CompilerOptions.OPTION_LocalVariableAttribute, CompilerOptions.GENERATE,
                CompilerOptions.OPTION_PreserveUnusedLocal, CompilerOptions.PRESERVE,
                CompilerOptions.OPTION_ReportForbiddenReference, CompilerOptions.ERROR));
        options.produceReferenceInfo = true;
        // Turn off all warnings, except a few that point to real bugs, such as dereferencing null. A check that treats
        // warnings as errors should not fail over an unused import.
        Map<String, String> severities = options.getMap();
        severities
                .values()
                .removeIf(value -> !value.equals(CompilerOptions.WARNING) && !value.equals(CompilerOptions.INFO));
        severities.replaceAll((option, severity) -> CompilerOptions.IGNORE);
        severities.put(CompilerOptions.OPTION_ReportNoEffectAssignment, CompilerOptions.WARNING);
        severities.put(CompilerOptions.OPTION_ReportNullReference, CompilerOptions.WARNING);
        severities.put(CompilerOptions.OPTION_ReportPreviewFeatures, CompilerOptions.WARNING);
        options.set(severities);
        return options;
    }

    /** Which file defines each top-level type: one compiled earlier, or the first to claim it in this compile. */
    private record ClassOwners(TypeIndex earlier, Map<String, String> claimed) {
        @Nullable
        String of(String type) {
            return earlier.definersOf(type).map(CompiledFile::path).findFirst().orElse(claimed.get(type));
        }
    }

    private record JdtSource(SourceFile source) implements ICompilationUnit {
        @Override
        public char[] getFileName() {
            return source.path().toCharArray();
        }

        @Override
        public char[] getContents() {
            return source.text().toCharArray();
        }

        @Override
        public char[] getMainTypeName() {
            String name = SourceFile.fileName(source.path());
            return name.substring(0, name.length() - ".java".length()).toCharArray();
        }

        @Override
        public ModuleBinding module(LookupEnvironment environment) {
            return environment.UnNamedModule;
        }

        /** Returns null, so that JDT lets a file declare any package, whatever its folder. */
        @Override
        public char @Nullable [][] getPackageName() {
            return null;
        }
    }
}
