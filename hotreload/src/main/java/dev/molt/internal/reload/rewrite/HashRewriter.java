package dev.molt.internal.reload.rewrite;

import dev.molt.internal.core.chance.HashField;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Replaces the JVM's identity hashes by ones that a swap can carry over, and that a jump or a replay can repeat. */
public final class HashRewriter {
    /**
     * {@link #hashForeignKeysByName} skips a method with more instructions than this, as the added calls could take it
     * over the JVM's limit of 64 KB. Such a method usually just fills a table.
     */
    private static final int MOST_INSTRUCTIONS = 4000;

    private HashRewriter() {}

    /**
     * Gives the class a {@link HashField} and a {@code hashCode} that reads it, if it would otherwise inherit the
     * identity hash. Returns whether it did.
     */
    public static boolean addHashField(ClassNode type) {
        boolean inheritsIdentityHash =
                type.superName.equals("java/lang/Object") || type.superName.equals("dev/molt/Component");
        if ((type.access & Opcodes.ACC_INTERFACE) != 0
                || !inheritsIdentityHash
                || type.methods.stream()
                        .anyMatch(method -> method.name.equals("hashCode") && method.desc.equals("()I"))) {
            return false;
        }
        type.fields.add(new FieldNode(
                Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC, HashField.NAME, "I", null, null));
        MethodNode hashCode = new MethodNode(Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, "hashCode", "()I", null, null);
        hashCode.visitVarInsn(Opcodes.ALOAD, 0);
        hashCode.visitInsn(Opcodes.DUP);
        hashCode.visitInsn(Opcodes.DUP);
        hashCode.visitFieldInsn(Opcodes.GETFIELD, type.name, HashField.NAME, "I");
        hashCode.instructions.add(ChanceRewriter.staticCall(ChanceRewriter.CHANCE, "hash", "(Ljava/lang/Object;I)I"));
        hashCode.visitInsn(Opcodes.DUP_X1);
        hashCode.visitFieldInsn(Opcodes.PUTFIELD, type.name, HashField.NAME, "I");
        hashCode.visitInsn(Opcodes.IRETURN);
        type.methods.add(hashCode);
        return true;
    }

    /**
     * After each call of {@code Object.clone} in the method, inserts a call of the static method
     * {@code cloned(original, copy)} of the class {@code owner}.
     */
    public static void reportClones(MethodNode method, String owner) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call
                    && call.name.equals("clone")
                    && call.desc.equals("()Ljava/lang/Object;")
                    && (call.getOpcode() == Opcodes.INVOKESPECIAL || call.owner.equals("java/lang/Object"))) {
                method.instructions.insertBefore(call, new InsnNode(Opcodes.DUP));
                method.instructions.insert(
                        call,
                        ChanceRewriter.staticCall(
                                owner, "cloned", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"));
            }
        }
    }

    /**
     * If the method is an enum's constructor, inserts a call before its body that gives the new constant an identity
     * hash computed from its name. Returns whether it changed the method.
     */
    public static boolean hashConstantsByName(MethodNode method) {
        return afterEnumConstructor(method, hashByName());
    }

    /**
     * If the method is an enum's constructor, adds the call {@code inserted} right after {@code super(...)}, with the
     * new constant as its argument. Returns whether it changed the method.
     */
    static boolean afterEnumConstructor(MethodNode method, MethodInsnNode inserted) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call
                    && call.owner.equals("java/lang/Enum")
                    && call.name.equals("<init>")) {
                method.instructions.insert(call, inserted);
                method.instructions.insert(call, new VarInsnNode(Opcodes.ALOAD, 0));
                return true;
            }
        }
        return false;
    }

    /**
     * Wherever the method uses a class literal or an enum constant, inserts a call that gives that object an identity
     * hash computed from its name, so that it hashes alike in every run. This applies only to the classes that
     * {@code isForeign} accepts: those that Molt does not load itself, such as the JDK's.
     */
    public static void hashForeignKeysByName(MethodNode method, Predicate<String> isForeign) {
        if (method.instructions.size() > MOST_INSTRUCTIONS) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            boolean mayGiveKey = instruction instanceof LdcInsnNode literal
                            && literal.cst instanceof Type type
                            && type.getSort() == Type.OBJECT
                            && isForeign.test(type.getInternalName())
                    || instruction instanceof FieldInsnNode constant
                            && constant.getOpcode() == Opcodes.GETSTATIC
                            && constant.desc.equals("L" + constant.owner + ";")
                            && isForeign.test(constant.owner)
                    || instruction instanceof MethodInsnNode call
                            && (call.name.equals("values")
                                    || call.name.equals("valueOf") && call.desc.contains("String"))
                            && call.desc.endsWith("L" + call.owner + ";")
                            && !call.owner.startsWith("java/lang/")
                            && isForeign.test(call.owner)
                    || instruction instanceof MethodInsnNode getter
                            && (getter.desc.endsWith(")Ljava/time/DayOfWeek;")
                                    || getter.desc.endsWith(")Ljava/time/Month;"));
            if (mayGiveKey) {
                method.instructions.insert(instruction, hashByName());
                method.instructions.insert(instruction, new InsnNode(Opcodes.DUP));
            }
        }
    }

    private static MethodInsnNode hashByName() {
        return ChanceRewriter.staticCall(ChanceRewriter.CHANCE, "hashByName", "(Ljava/lang/Object;)V");
    }
}
