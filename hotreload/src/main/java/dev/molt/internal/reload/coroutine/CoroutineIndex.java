package dev.molt.internal.reload.coroutine;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells which methods are coroutines, from the class files of the scripts and their libraries. */
public final class CoroutineIndex {
    private final Function<String, byte @Nullable []> classFiles;
    private final Map<String, Boolean> declaring = new HashMap<>();
    private final Map<String, Optional<ClassNode>> types = new HashMap<>();

    /** {@code classFiles} returns the class file for an internal class name, or null if it has none. */
    public CoroutineIndex(Function<String, byte @Nullable []> classFiles) {
        this.classFiles = classFiles;
    }

    /** Whether the class or one of its supertypes may declare a coroutine. */
    boolean mayDeclare(String className) {
        Boolean known = declaring.get(className);
        if (known == null) {
            // Skip the classes of the JDK, JOML, Jackson and Molt, as reading them would slow each save down. The only
            // one among them that declares a coroutine is Coroutine.Body.
            boolean hasNone = className.matches("(java|javax|org/joml|com/fasterxml|dev/molt)/.*|\\[.*")
                    && !className.startsWith(CoroutineMarks.COROUTINE);
            byte[] bytes = hasNone ? null : classFiles.apply(className);
            declaring.put(className, false);
            known = bytes != null && (CoroutineMarks.areMentionedIn(bytes) || inherits(new ClassReader(bytes)));
            declaring.put(className, known);
        }
        return known;
    }

    /**
     * Whether that method is a coroutine, so that a call of it may wait. If {@code owner} does not declare the method,
     * the nearest declarations in its supertypes are checked.
     */
    boolean isCoroutine(String owner, String name, String descriptor) {
        ClassNode type = mayDeclare(owner) ? typeNamed(owner) : null;
        if (type == null) {
            return false;
        }
        MethodNode method = ClassFiles.method(type, name, descriptor);
        if (method == null) {
            return supertypesOf(type).anyMatch(above -> isCoroutine(above, name, descriptor));
        }
        MethodInsnNode passedOn = CoroutineMarks.passedOnBy(method);
        return passedOn == null
                ? CoroutineMarks.isAnnotated(method)
                : isCoroutine(passedOn.owner, passedOn.name, passedOn.desc);
    }

    /**
     * Returns a supertype that declares the same method, but not as a coroutine. Overriding it with a coroutine is an
     * error, because the supertype's callers do not expect the method to wait.
     */
    Optional<String> plainDeclarerAbove(ClassNode type, String name, String descriptor) {
        return supertypesOf(type)
                .flatMap(above -> Stream.ofNullable(typeNamed(above)))
                .flatMap(above -> {
                    MethodNode method = ClassFiles.method(above, name, descriptor);
                    return method != null
                                    && (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0
                                    && !isCoroutine(above.name, name, descriptor)
                            ? Stream.of(above.name)
                            : plainDeclarerAbove(above, name, descriptor).stream();
                })
                .findFirst();
    }

    private boolean inherits(ClassReader type) {
        return Stream.concat(Stream.ofNullable(type.getSuperName()), Arrays.stream(type.getInterfaces()))
                .anyMatch(this::mayDeclare);
    }

    private @Nullable ClassNode typeNamed(String className) {
        return types.computeIfAbsent(
                        className,
                        name -> Optional.ofNullable(classFiles.apply(name)).map(ClassFiles::read))
                .orElse(null);
    }

    private static Stream<String> supertypesOf(ClassNode type) {
        return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream());
    }
}
