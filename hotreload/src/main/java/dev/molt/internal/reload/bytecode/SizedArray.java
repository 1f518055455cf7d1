package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;

/** A field that its class gives an array of a constant size, as in {@code slots = new Item[MAX]}. */
public record SizedArray(String name, List<Integer> sizes) {
    public static Set<SizedArray> allIn(byte[] classFile) {
        ClassNode type = ClassFiles.read(classFile);
        Set<SizedArray> found = new LinkedHashSet<>();
        for (MethodNode method : type.methods) {
            List<AbstractInsnNode> code = Arrays.stream(method.instructions.toArray())
                    .filter(each -> each.getOpcode() >= 0)
                    .toList();
            for (int i = 1; i < code.size(); i++) {
                if (code.get(i) instanceof FieldInsnNode store
                        && ClassFiles.isFieldStore(store)
                        && store.owner.equals(type.name)) {
                    List<Integer> sizes = sizesOf(code, i - 1);
                    if (!sizes.isEmpty()) {
                        found.add(new SizedArray(store.name, sizes));
                    }
                }
            }
        }
        return found;
    }

    /** The sizes of the array that the instruction at that index creates, or empty unless all are constants. */
    private static List<Integer> sizesOf(List<AbstractInsnNode> code, int creation) {
        int opcode = code.get(creation).getOpcode();
        int dimensions = code.get(creation) instanceof MultiANewArrayInsnNode array
                ? array.dims
                : opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY ? 1 : 0;
        List<Integer> sizes = new ArrayList<>();
        for (AbstractInsnNode instruction : code.subList(creation - dimensions, creation)) {
            Integer size = constantOf(instruction);
            if (size == null || size < 0) {
                return List.of();
            }
            sizes.add(size);
        }
        return sizes;
    }

    private static @Nullable Integer constantOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5) {
            return opcode - Opcodes.ICONST_0;
        }
        if (instruction instanceof IntInsnNode push && opcode != Opcodes.NEWARRAY) {
            return push.operand;
        }
        return instruction instanceof LdcInsnNode load && load.cst instanceof Integer size ? size : null;
    }
}
