package dev.molt.internal.reload.rewrite;

import dev.molt.internal.core.actor.IndexRegistry;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites a script so that it reports changes of a collider's shape, such as {@code enemy.radius = 9}, to the world's
 * collision indexes. A shape is held in plain fields without setters, and a large world cannot check every collider for
 * changes at each query.
 */
public final class ColliderRewriter {
    private static final String COLLIDER = "dev/molt/kit/Collider";

    /**
     * The collider's vector fields. Even a read of one counts as a change, because {@code enemy.size.x = 9} only reads
     * {@code size}.
     */
    private static final Set<String> VECTORS = Set.of("size", "offset");

    private ColliderRewriter() {}

    public static void rewrite(MethodNode method) {
        boolean changed = false;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof FieldInsnNode field && field.owner.equals(COLLIDER) && mayReshape(field)) {
                method.instructions.insertBefore(field, report(field));
                changed = true;
            }
        }
        method.maxStack += changed ? 2 : 0;
    }

    private static boolean mayReshape(FieldInsnNode field) {
        return VECTORS.contains(field.name) || field.name.equals("radius") && field.getOpcode() == Opcodes.PUTFIELD;
    }

    private static InsnList report(FieldInsnNode field) {
        InsnList code = new InsnList();
        if (field.getOpcode() == Opcodes.PUTFIELD) {
            // The operand stack holds the collider and then the value to assign. Copy the collider to the top.
            code.add(new InsnNode(Opcodes.DUP2));
            code.add(new InsnNode(Opcodes.POP));
        } else {
            code.add(new InsnNode(Opcodes.DUP));
        }
        code.add(ChanceRewriter.staticCall(
                Type.getInternalName(IndexRegistry.class), "noteChangeOf", "(Ldev/molt/Component;)V"));
        return code;
    }
}
