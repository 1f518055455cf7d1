package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The part of a class's initialization that is more than its fields' initializers: static blocks, and an enum's constants. */
public final class StaticBlocks {
    /** The field that a class gets with its first {@code assert}. */
    public static final String ASSERTION_FLAG = "$assertionsDisabled";

    private StaticBlocks() {}

    /** The {@link CodeText} of that part. {@code file} has all classes of the class's file. */
    public static String textOf(ClassNode type, Map<String, ClassNode> file) {
        MethodNode method = ClassFiles.method(type, "<clinit>", "()V");
        if (method == null) {
            return "";
        }
        Set<AbstractInsnNode> code = new LinkedHashSet<>(Arrays.asList(method.instructions.toArray()));
        for (Initializers.Found found : Initializers.of(type, file).values()) {
            if (found.store().getOpcode() == Opcodes.PUTSTATIC
                    && found.initializer().standsAlone()) {
                remove(code, found.first(), found.store());
            }
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                code.remove(instruction);
            } else if (instruction.getOpcode() == Opcodes.PUTSTATIC
                    && ((FieldInsnNode) instruction).name.equals(ASSERTION_FLAG)) {
                // The compiler sets the flag before anything else.
                remove(code, method.instructions.getFirst(), instruction);
            }
        }
        return CodeText.of(code, method.tryCatchBlocks);
    }

    private static void remove(Set<AbstractInsnNode> code, AbstractInsnNode first, AbstractInsnNode last) {
        for (AbstractInsnNode each = first; each != last; each = each.getNext()) {
            code.remove(each);
        }
        code.remove(last);
    }
}
