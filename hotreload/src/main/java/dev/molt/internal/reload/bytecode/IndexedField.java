package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A field whose meaning hangs on the positions in an enum or a static table, as that of {@code counts} does in
 * {@code counts[ore.ordinal()]} and {@code counts = new int[WAVES.length]}.
 *
 * @param owner the class by which the code names the field
 * @param table the static field of {@code tableOwner}; empty if that is an enum, whose constants are meant
 */
public record IndexedField(String owner, String name, String tableOwner, String table, Kind kind) {
    public enum Kind {
        /** An array with a slot for each row. */
        ARRAY,
        /** A list, or an array of arrays, that is indexed by the rows. */
        OTHER_CONTAINER,
        /** An integer that holds an ordinal. */
        ORDINAL
    }

    /** Those that the class's code shows. */
    public static Set<IndexedField> allIn(byte[] classFile) {
        ClassNode type = ClassFiles.read(classFile);
        Set<IndexedField> found = new LinkedHashSet<>();
        for (MethodNode method : type.methods) {
            if (Arrays.stream(method.instructions.toArray()).anyMatch(each -> isOrdinal(each) || isNewArray(each))) {
                Flow flow = new Flow(type, method);
                IntStream.range(0, flow.code.length)
                        .filter(i -> flow.height(i) > 0)
                        .forEach(i -> addUse(flow, i, found));
            }
        }
        return found;
    }

    /** Whether the class's code works out an index into that field's array, as it does for a grid that lies in one flat array. */
    public static boolean hasComputedIndex(byte[] classFile, String fieldName) {
        ClassNode type = ClassFiles.read(classFile);
        for (MethodNode method : type.methods) {
            boolean usesField = Arrays.stream(method.instructions.toArray())
                    .anyMatch(each -> each instanceof FieldInsnNode use && use.name.equals(fieldName));
            Flow flow = usesField ? new Flow(type, method) : null;
            for (int i = 0; flow != null && i < flow.code.length; i++) {
                int position = arrayPosition(flow, i);
                AbstractInsnNode key = position >= 0
                                && origin(flow, i, position) instanceof FieldInsnNode array
                                && array.name.equals(fieldName)
                        ? origin(flow, i, position + 1)
                        : null;
                if (key != null
                        && (key.getOpcode() >= Opcodes.IADD && key.getOpcode() <= Opcodes.LXOR
                                || key instanceof MethodInsnNode && !isOrdinal(key))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Where the array stands on the stack, under its index, if the instruction uses an item of one; else negative. */
    private static int arrayPosition(Flow flow, int index) {
        int opcode = flow.code[index].getOpcode();
        // In "counts[i]++" the array and the index are copied before they are used.
        boolean reads = opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD || opcode == Opcodes.DUP2;
        return reads
                ? flow.height(index) - 2
                : opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE ? flow.height(index) - 3 : -1;
    }

    private static void addUse(Flow flow, int index, Set<IndexedField> found) {
        AbstractInsnNode instruction = flow.code[index];
        int opcode = instruction.getOpcode();
        int top = flow.height(index) - 1;
        if (arrayPosition(flow, index) >= 0) {
            addIndexed(flow, index, arrayPosition(flow, index), Kind.ARRAY, found);
        } else if (instruction instanceof MethodInsnNode call
                && call.name.matches("get|set")
                && call.desc.startsWith("(I")
                && opcode != Opcodes.INVOKESTATIC) {
            addIndexed(flow, index, top + 1 - flow.taken(index), Kind.OTHER_CONTAINER, found);
        } else if (instruction instanceof FieldInsnNode store
                && (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC)) {
            AbstractInsnNode value = origin(flow, index, top);
            if (isOrdinal(value) && value instanceof MethodInsnNode ordinal) {
                found.add(new IndexedField(store.owner, store.name, ordinal.owner, "", Kind.ORDINAL));
            } else if (value != null && isNewArray(value)) {
                addSized(flow, flow.indexOf(value), store, found);
            }
        }
    }

    /** The container stands at that stack position, and its index above it. */
    private static void addIndexed(Flow flow, int index, int position, Kind kind, Set<IndexedField> found) {
        AbstractInsnNode key = origin(flow, index, position + 1);
        AbstractInsnNode container = origin(flow, index, position);
        boolean isInner = container != null && container.getOpcode() == Opcodes.AALOAD;
        while (container != null && container.getOpcode() == Opcodes.AALOAD) {
            container = origin(flow, flow.indexOf(container), flow.height(flow.indexOf(container)) - 2);
        }
        if (isOrdinal(key)
                && key instanceof MethodInsnNode ordinal
                && container instanceof FieldInsnNode field
                && field.desc.length() > 1) {
            found.add(new IndexedField(
                    field.owner, field.name, ordinal.owner, "", isInner ? Kind.OTHER_CONTAINER : kind));
        }
    }

    /** Looks through the expression that gives the array's size. */
    private static void addSized(Flow flow, int creation, FieldInsnNode store, Set<IndexedField> found) {
        int dimensions = flow.code[creation] instanceof MultiANewArrayInsnNode array ? array.dims : 1;
        int base = flow.height(creation) - dimensions;
        for (int i = creation - 1; i >= 0 && flow.height(i + 1) > base; i--) {
            boolean isSize = flow.code[i].getOpcode() == Opcodes.ARRAYLENGTH
                    || flow.code[i] instanceof MethodInsnNode call && call.name.equals("size");
            AbstractInsnNode table = isSize ? origin(flow, i, flow.height(i) - 1) : null;
            Kind kind = dimensions == 1 ? Kind.ARRAY : Kind.OTHER_CONTAINER;
            if (table instanceof MethodInsnNode call
                    && call.name.equals("values")
                    && call.getOpcode() == Opcodes.INVOKESTATIC) {
                found.add(new IndexedField(store.owner, store.name, call.owner, "", kind));
            } else if (table instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETSTATIC) {
                found.add(new IndexedField(store.owner, store.name, field.owner, field.name, kind));
            }
        }
    }

    /** What produced the value at that stack position, also through a variable that is assigned once. */
    private static @Nullable AbstractInsnNode origin(Flow flow, int index, int position) {
        AbstractInsnNode source = flow.source(index, position);
        Set<AbstractInsnNode> stores =
                source instanceof VarInsnNode load ? flow.storesOf(flow.indexOf(load), load.var) : Set.of();
        int store =
                stores.size() == 1 && stores.iterator().next() instanceof VarInsnNode only ? flow.indexOf(only) : -1;
        return store < 0 ? source : flow.source(store, flow.height(store) - 1);
    }

    private static boolean isOrdinal(@Nullable AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call && call.name.equals("ordinal") && call.desc.equals("()I");
    }

    private static boolean isNewArray(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.NEWARRAY
                || instruction.getOpcode() == Opcodes.ANEWARRAY
                || instruction.getOpcode() == Opcodes.MULTIANEWARRAY;
    }
}
