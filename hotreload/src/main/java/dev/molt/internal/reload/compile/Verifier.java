package dev.molt.internal.reload.compile;

import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.source.SourceFile;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;

/**
 * Lets the JVM verify freshly compiled classes in a throwaway loader, without running them. JDT can emit invalid
 * bytecode for a try statement in a switch expression, such as one in a constructor's argument.
 */
final class Verifier extends ClassLoader {
    /** How the JVM names the class and the method that it refuses. */
    private static final Pattern LOCATION = Pattern.compile("Location:\\s+([^.\\s]+)\\.(\\S+) @");

    private final ClassPath classPath;
    private final TypeIndex compiled;

    Verifier(ClassPath classPath, TypeIndex compiled) {
        super(getPlatformClassLoader());
        this.classPath = classPath;
        this.compiled = compiled;
    }

    /**
     * Returns the file, with an error added if the JVM refuses one of its classes. {@code suspects} holds the source
     * offsets, by line, of the try statements to blame.
     */
    CompiledFile checked(CompiledFile file, SourceFile source, NavigableMap<Integer, Integer> suspects) {
        for (Map.Entry<String, byte[]> each : file.classes().entrySet()) {
            try {
                // Asking for the constructors makes the JVM link the class, and so verify it, without initializing it.
                Objects.requireNonNull(
                        loadClass(each.getKey().replace('/', '.')).getDeclaredConstructors());
            } catch (VerifyError refusal) {
                Matcher location = LOCATION.matcher(String.valueOf(refusal.getMessage()));
                boolean located = location.find();
                // If the invalid code is in another class, such as a superclass, leave it to that class's own check.
                if (!located || location.group(1).equals(each.getKey())) {
                    return file.with(
                            source.at(
                                    suspectIn(each.getValue(), located ? location.group(2) : "", suspects),
                                    true,
                                    "the compiler makes code that the JVM refuses of this 'try' inside a switch expression."
                                            + " Put the switch's result in a local variable first, or move the 'try' into a method."));
                }
            } catch (ClassNotFoundException | LinkageError incomplete) {
                // A file that this one needs has errors. This file is held back until they are fixed, and is then
                // compiled and verified again.
                continue;
            }
        }
        return file;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        byte[] own = compiled.classFile(internalName);
        byte[] bytes = own != null ? own : classPath.read(internalName);
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    /**
     * The offset of the first suspect try statement in the method with that name and descriptor, or else in the file.
     */
    private static int suspectIn(byte[] classFile, String method, NavigableMap<Integer, Integer> suspects) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
        IntSummaryStatistics lines = type.methods.stream()
                .filter(each -> method.equals(each.name + each.desc))
                .flatMap(each -> StreamSupport.stream(each.instructions.spliterator(), false))
                .filter(LineNumberNode.class::isInstance)
                .mapToInt(node -> ((LineNumberNode) node).line)
                .summaryStatistics();
        return Objects.requireNonNullElse(suspects.ceilingEntry(lines.getMin()), suspects.firstEntry())
                .getValue();
    }
}
