package dev.molt.internal.reload.agent;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds the files for which using Molt's compiler would break the program's existing saved games. Java serialization
 * stores the generated names of lambdas and anonymous classes, and Molt's compiler (JDT) chooses other names than javac
 * does.
 */
final class SerialNames {
    private static final Pattern SERIALIZABLE_LAMBDA = Pattern.compile("lambda\\$.+\\$\\p{XDigit}+\\$\\d+");

    /**
     * Matches the serializable superclasses whose anonymous subclasses can be ignored. An enum constant is serialized
     * by its name and not its class's, and games are assumed not to serialize AWT or Swing objects.
     */
    private static final Pattern NOT_STORED = Pattern.compile("java/lang/Enum|java/awt/.*|javax/swing/.*");

    private SerialNames() {}

    /** Whether the program uses Java serialization. */
    static boolean matterIn(Collection<SourceFile> sources) {
        return sources.stream()
                .map(SourceFile::text)
                .anyMatch(text -> text.contains("ObjectInputStream") || text.contains("ObjectOutputStream"));
    }

    /**
     * Returns a reason to run the file as it was built, if it has a serializable lambda or anonymous class that Molt's
     * compiler may name differently than the build did.
     */
    static Optional<String> mismatchIn(CompiledFile file, ClassPath classPath) {
        for (var compiled : file.classes().entrySet()) {
            byte[] bytes = classPath.readBuilt(compiled.getKey());
            if (bytes == null) {
                continue;
            }
            ClassNode built = ClassFiles.readDeclarations(bytes);
            if (built.methods.stream()
                    .anyMatch(method -> SERIALIZABLE_LAMBDA.matcher(method.name).matches())) {
                return Optional.of("saved games may hold its serializable lambda, under the name that the build gave");
            }
            if (built.outerClass != null
                    && !isSameClass(built, ClassFiles.readDeclarations(compiled.getValue()))
                    && mayBeStored(built.name)) {
                return Optional.of("saved games may hold its anonymous class, under the name that the build gave");
            }
        }
        return Optional.empty();
    }

    private static boolean isSameClass(ClassNode built, ClassNode compiled) {
        // For a class inside a lambda, the compilers disagree on the enclosing method.
        boolean isInLambda = Stream.of(built, compiled)
                .anyMatch(type -> type.outerMethod != null && ClassFiles.isLambdaBody(type.outerMethod));
        return built.superName.equals(compiled.superName)
                && built.interfaces.equals(compiled.interfaces)
                && (isInLambda || Objects.equals(built.outerMethod, compiled.outerMethod));
    }

    /**
     * Whether the class is serializable, and is neither an enum nor an AWT or Swing class. This reads class files
     * instead of loading the class, since a class that is loaded now would not be Molt's version.
     */
    private static boolean mayBeStored(String className) {
        if (className.equals("java/io/Serializable")) {
            return true;
        } else if (NOT_STORED.matcher(className).matches()) {
            return false;
        }
        try (InputStream in = ClassLoader.getSystemResourceAsStream(className + ".class")) {
            ClassReader type = new ClassReader(in);
            return Stream.concat(Stream.ofNullable(type.getSuperName()), Stream.of(type.getInterfaces()))
                    .anyMatch(SerialNames::mayBeStored);
        } catch (IOException missing) {
            return false;
        }
    }
}
