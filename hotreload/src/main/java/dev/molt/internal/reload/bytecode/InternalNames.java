package dev.molt.internal.reload.bytecode;

import org.objectweb.asm.Opcodes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Takes apart the JVM's internal names of classes, such as {@code game/Door$Lock}. */
public final class InternalNames {
    private InternalNames() {}

    /** Returns {@code game} for {@code game/Door$Lock}, and an empty string in the default package. */
    public static String packageOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    /** Returns {@code Door$Lock} for {@code game/Door$Lock}. */
    public static String withoutPackage(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** Returns {@code game/Door} for {@code game/Door$Lock}, and an empty string for a top-level class. */
    public static String outerOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('$')));
    }
}
