package dev.molt.internal.reload.compile;

import dev.molt.internal.core.report.Wording;
import dev.molt.internal.reload.classpath.ClassPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipFile;
import org.eclipse.jdt.core.compiler.IProblem;
import org.jspecify.annotations.Nullable;

/**
 * Adds a hint to compile errors about missing code that a library's annotation processor, such as Lombok, may have been
 * meant to generate. Molt runs no annotation processors.
 */
final class Processors {
    private static final String SERVICE = "META-INF/services/javax.annotation.processing.Processor";

    private static final Set<Integer> OF_MISSING_CODE = Set.of(
            IProblem.UndefinedType,
            IProblem.UndefinedMethod,
            IProblem.UndefinedConstructor,
            IProblem.UndefinedField,
            IProblem.UndefinedName,
            IProblem.UnresolvedVariable,
            IProblem.ImportNotFound,
            IProblem.UninitializedBlankFinalField);

    private final ClassPath classPath;
    private @Nullable List<String> jars;

    Processors(ClassPath classPath) {
        this.classPath = classPath;
    }

    /**
     * Returns a sentence to append to the compile error with that JDT problem id. It is empty unless the error is about
     * missing code, and one of the project's libraries contains an annotation processor.
     */
    String hintFor(int problem) {
        if (!OF_MISSING_CODE.contains(problem)) {
            return "";
        }
        if (jars == null) {
            jars = classPath.libraries().stream()
                    .filter(Processors::hasProcessor)
                    .map(jar -> String.valueOf(jar.getFileName()))
                    .toList();
        }
        return jars.isEmpty()
                ? ""
                : ". If " + Wording.list(jars)
                        + " should generate it: Molt does not support annotation processors, so write it out.";
    }

    private static boolean hasProcessor(Path library) {
        try (ZipFile jar = new ZipFile(library.toFile())) {
            return jar.getEntry(SERVICE) != null;
        } catch (IOException folderOfClasses) {
            return false;
        }
    }
}
