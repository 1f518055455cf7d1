package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Program;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Replaces the code of loaded classes through {@code Instrumentation.redefineClasses}. */
public final class Redefiner {
    /** The patch cannot be applied after all. The message says why. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(Throwable cause) {
            this("the JVM refused the patch ("
                    + cause.toString().lines().findFirst().orElse("") + ")");
        }

        /** Creates a refusal for a problem that shows only after the new code has run. The commit is then undone. */
        public Refusal(String reason) {
            super(reason);
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }
    }

    private final Instrumentation instrumentation;

    public Redefiner(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /**
     * Installs those versions of the files in their loaders: all of them, or none. No object is changed.
     *
     * @param program the program that those versions belong to
     * @param looksDifferent tests by class name whether reflection will see other members or annotations
     */
    void install(Map<LoadedFile, ScriptLoader> files, Program program, Predicate<String> looksDifferent) {
        List<ClassDefinition> definitions = new ArrayList<>();
        Map<LoadedFile, ScriptLoader> replaced = new IdentityHashMap<>();
        files.forEach((file, loader) -> {
            replaced.put(loader.file(file.unit().path()), loader);
            file.code().classes().forEach((name, bytes) -> {
                if (!Arrays.equals(
                        bytes,
                        requireNonNull(loader.versionWith(name))
                                .code()
                                .classes()
                                .get(name))) {
                    definitions.add(new ClassDefinition(loader.load(name), loader.fitted(file, bytes)));
                }
            });
        });
        // Install the member tables before the code that reads them, as another thread may run that code at once.
        files.forEach((file, loader) -> loader.install(file));
        try {
            redefine(definitions);
        } catch (Refusal refusal) {
            replaced.forEach((file, loader) -> loader.install(file));
            throw refusal;
        } finally {
            forgetShapes(files, program, looksDifferent);
        }
        files.forEach((file, loader) -> loader.patches().add(file.code()));
    }

    private static void forgetShapes(
            Map<LoadedFile, ScriptLoader> files, Program program, Predicate<String> looksDifferent) {
        Set<String> changed = files.keySet().stream()
                .flatMap(file -> file.unit().classes().keySet().stream())
                .filter(looksDifferent)
                .flatMap(name -> program.family(name).stream())
                .collect(Collectors.toSet());
        if (!changed.isEmpty()) {
            files.values().iterator().next().platform().forgetShapes(changed);
        }
    }

    /** Hands the bytes to the JVM, which takes all of them or none. It may throw a {@link Refusal}. */
    public void redefine(List<ClassDefinition> classes) {
        try {
            instrumentation.redefineClasses(classes.toArray(ClassDefinition[]::new));
        } catch (ClassNotFoundException
                | UnmodifiableClassException
                | UnsupportedOperationException
                | LinkageError
                | InternalError e) {
            throw new Refusal(e);
        }
    }
}
