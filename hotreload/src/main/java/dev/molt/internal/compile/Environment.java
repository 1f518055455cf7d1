package dev.molt.internal.compile;

import dev.molt.internal.report.MoltException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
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
    private final Map<String, Optional<ClassFileReader>> classPathReaders;
    private final Map<String, byte[]> scriptClasses = new HashMap<>();
    private final Set<String> scriptPackages = new HashSet<>();

    Environment(
            ClassPath classPath,
            Map<String, Optional<ClassFileReader>> classPathReaders,
            Collection<CompiledFile> others) {
        this.classPath = classPath;
        this.classPathReaders = classPathReaders;
        for (CompiledFile other : others) {
            scriptClasses.putAll(other.classes());
            other.types().forEach(type -> ClassPath.addWithParents(scriptPackages, ClassPath.packageOf(type)));
        }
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
        return scriptPackages.contains(full) || classPath.hasPackage(full);
    }

    @Override
    public void cleanup() {
        // The readers are kept for the next compile.
    }

    private @Nullable NameEnvironmentAnswer find(String name) {
        byte[] script = scriptClasses.get(name);
        if (script != null) {
            return new NameEnvironmentAnswer(reader(name, script), null);
        }
        return classPathReaders
                .computeIfAbsent(
                        name,
                        unused -> Optional.ofNullable(classPath.read(name)).map(bytes -> reader(name, bytes)))
                .map(reader -> new NameEnvironmentAnswer(
                        reader, classPath.isOpen(ClassPath.packageOf(name)) ? null : FORBIDDEN))
                .orElse(null);
    }

    private static ClassFileReader reader(String name, byte[] bytes) {
        try {
            return new ClassFileReader(bytes, (name + ".class").toCharArray(), true);
        } catch (ClassFormatException e) {
            throw new MoltException(name + ".class on the class path is damaged. Replace its jar.", e);
        }
    }
}
