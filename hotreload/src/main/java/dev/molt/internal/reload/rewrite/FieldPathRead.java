package dev.molt.internal.reload.rewrite;

import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes code that reads a value through a chain of fields, such as {@code this.body.size}, whether or not they are
 * private.
 */
public final class FieldPathRead {
    private FieldPathRead() {}

    /**
     * Returns instructions that start from {@code this}, read each field of {@code path} in turn, and leave the last
     * value on the stack as the given type.
     */
    public static List<AbstractInsnNode> of(List<FieldInsnNode> path, Type type) {
        MethodNode code = new MethodNode();
        GeneratorAdapter writer = new GeneratorAdapter(code, 0, "read", "()V");
        writer.loadThis();
        for (FieldInsnNode field : path) {
            writer.push(field.owner);
            writer.push(field.name);
            RuntimeCalls.call(
                            "fieldValue", "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;")
                    .accept(writer);
        }
        writer.unbox(type);
        return List.of(code.instructions.toArray());
    }
}
