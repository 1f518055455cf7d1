package dev.molt.internal.tools.build;

import dev.molt.internal.reload.rewrite.StateRewriter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes of a game or a test run, with the look-ups that {@link StaticsRewriter} needs across them. */
final class GameClasses {
    private final Map<String, ClassNode> byName = new HashMap<>();
    private final Set<String> withStatics = new HashSet<>();

    /**
     * Parses the class files in both maps, which are keyed by internal name, such as {@code game/Door}. When the game's
     * static fields are reset, as between tests, that affects only the classes in {@code scripts}, and not those in
     * {@code others}, such as the tests themselves.
     */
    GameClasses(Map<String, byte[]> scripts, Map<String, byte[]> others) {
        others.forEach((name, bytes) -> byName.put(name, read(bytes)));
        scripts.forEach((name, bytes) -> {
            ClassNode type = read(bytes);
            byName.put(name, type);
            if (type.fields.stream().anyMatch(GameClasses::isStaticState)
                    || type.methods.stream().anyMatch(GameClasses::isWrittenInitializer)) {
                withStatics.add(name);
            }
        });
    }

    static ClassNode read(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
        return type;
    }

    /**
     * Whether the field gets a new value when the statics are reset. That holds for all static fields except
     * compile-time constants, enum constants, synthetic fields and the fields that configure serialization.
     */
    static boolean isStaticState(FieldNode field) {
        return (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) == Opcodes.ACC_STATIC
                && field.value == null
                && !StateRewriter.SERIAL_FIELDS.contains(field.name);
    }

    static boolean isInterface(ClassNode type) {
        return (type.access & Opcodes.ACC_INTERFACE) != 0;
    }

    /** Whether it is a class of the scripts or the tests. */
    boolean has(String name) {
        return byName.containsKey(name);
    }

    /** Whether the class needs resetting: it belongs to the scripts, and has static state or a static initializer. */
    boolean hasStatics(String name) {
        return withStatics.contains(name);
    }

    /**
     * Whether the class is an enum whose statics are reset, or the anonymous subclass of a constant of such an enum.
     */
    boolean isEnum(String name) {
        ClassNode type = byName.get(name);
        return type != null
                && (type.access & Opcodes.ACC_ENUM) != 0
                && (hasStatics(name) || hasStatics(type.superName));
    }

    /** A field and the class that declares it. */
    record Declared(ClassNode owner, FieldNode field) {}

    /**
     * Resolves a field as the JVM does: in {@code owner}, then in its interfaces, then in its superclass. The result is
     * empty if a library or the JDK declares the field.
     */
    Optional<Declared> find(String owner, String name) {
        ClassNode type = byName.get(owner);
        if (type == null) {
            return Optional.empty();
        }
        return type.fields.stream()
                .filter(field -> field.name.equals(name))
                .findFirst()
                .map(field -> new Declared(type, field))
                .or(() -> supertypes(type)
                        .flatMap(each -> find(each, name).stream())
                        .findFirst());
    }

    /** Whether the class may implement {@code Serializable}. A library's class that Molt cannot load is assumed to. */
    boolean mayBeSerializable(String name) {
        ClassNode type = byName.get(name);
        if (type != null) {
            return supertypes(type).anyMatch(this::mayBeSerializable);
        }
        try {
            return Serializable.class.isAssignableFrom(
                    Class.forName(name.replace('/', '.'), false, GameClasses.class.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError ofALibrary) {
            return true;
        }
    }

    private static Stream<String> supertypes(ClassNode type) {
        return Stream.concat(type.interfaces.stream(), Stream.of(type.superName));
    }

    /**
     * Whether the method is a static initializer with code from the source. The compiler also generates one for a class
     * that uses {@code assert}, but that only sets a synthetic flag.
     */
    private static boolean isWrittenInitializer(MethodNode method) {
        return method.name.equals("<clinit>")
                && Arrays.stream(method.instructions.toArray())
                        .anyMatch(instruction -> instruction instanceof MethodInsnNode call
                                        && !call.name.equals("desiredAssertionStatus")
                                || instruction instanceof FieldInsnNode access && !access.name.startsWith("$"));
    }
}
