package dev.molt.internal.reload.compile;

import dev.molt.MoltException;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.classpath.ClassPath;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.AccessRestriction;
import org.eclipse.jdt.internal.compiler.env.AccessRule;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.jspecify.annotations.Nullable;

/** Answers the compiler's look-ups: from the scripts that are not being compiled, then from the class path. */
final class Environment implements INameEnvironment {
    private static final AccessRestriction FORBIDDEN = new AccessRestriction(
            new AccessRule("**".toCharArray(), IProblem.ForbiddenReference), AccessRestriction.LIBRARY, "internal");

    private final ClassPath classPath;
    private final Map<String, Optional<LibraryClass>> classPathReaders;
    private final TypeIndex scripts;
    private final @Nullable Set<String> methodsShown;

    Environment(
            ClassPath classPath,
            Map<String, Optional<LibraryClass>> classPathReaders,
            TypeIndex scripts,
            @Nullable Set<String> methodsShown) {
        this.methodsShown = methodsShown;
        this.classPath = classPath;
        this.classPathReaders = classPathReaders;
        this.scripts = scripts;
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[][] name) {
        return find(String.valueOf(CharOperation.concatWith(name, '/')));
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[] name, char[][] packageName) {
        return find(String.valueOf(CharOperation.concatWith(packageName, name, '/')));
    }

    @Override
    public boolean isPackage(char @Nullable [][] parent, char[] name) {
        String full = String.valueOf(CharOperation.concatWith(parent, name, '/'));
        return scripts.hasPackage(full) || classPath.hasPackage(full);
    }

    @Override
    public void cleanup() {
        // Release nothing, because the next compile reuses the class files that have been parsed.
    }

    private @Nullable NameEnvironmentAnswer find(String name) {
        byte[] script = scripts.classFile(name);
        if (script != null) {
            return new NameEnvironmentAnswer(reader(name, script), null);
        }
        return classPathReaders
                .computeIfAbsent(
                        name,
                        unused -> Optional.ofNullable(classPath.read(name)).map(bytes -> reader(name, bytes)))
                .map(reader -> new NameEnvironmentAnswer(
                        reader.showing(methodsShown),
                        classPath.isOpen(InternalNames.packageOf(name)) ? null : FORBIDDEN))
                .orElse(null);
    }

    private static LibraryClass reader(String name, byte[] bytes) {
        try {
            return new LibraryClass(name, bytes);
        } catch (ClassFormatException e) {
            throw new MoltException(name + ".class on the class path is damaged. Replace its jar.", e);
        }
    }
}
