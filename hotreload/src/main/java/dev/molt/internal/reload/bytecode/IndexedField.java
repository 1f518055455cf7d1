package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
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
 * A field that depends on the order or number of an enum's constants or a static table's rows, as {@code counts} does in
 * {@code counts[ore.ordinal()]} and {@code counts = new int[WAVES.length]}.
 *
 * @param owner the class through which the bytecode refers to the field
 * @param table the static field of {@code tableOwner} that holds the table; empty if {@code tableOwner} is the enum
 */
public record IndexedField(String owner, String name, String tableOwner, String table, Kind kind) {
    public enum Kind {
        /** An array with a slot for each row. */
        ARRAY,
        /** A list, or an array of arrays, that is indexed by the rows. */
        OTHER_CONTAINER,
        /** An integer that holds an ordinal, or an array of such. */
        ORDINAL,
        /** An integer with a bit for each constant, as in {@code keys |= 1 << key.ordinal()}. */
        BITS
    }

    /**
     * Finds the fields that this class's code ties to positions in an enum or a static table. {@code scripts} returns a
     * script's class by name, and null for any other class.
     */
    public static Set<IndexedField> allIn(byte[] classFile, Function<String, @Nullable ClassNode> scripts) {
        ClassNode type = ClassFiles.read(classFile);
        Set<IndexedField> found = new LinkedHashSet<>();
        for (MethodNode method : type.methods) {
            if (Arrays.stream(method.instructions.toArray()).anyMatch(IndexedField::mayUsePosition)) {
                Flow flow = new Flow(type, method);
                IntStream.range(0, flow.code.length)
                        .filter(i -> flow.height(i) > 0)
                        .forEach(i -> addUse(flow, i, scripts, found));
            }
        }
        return found;
    }

    private static boolean mayUsePosition(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return isOrdinal(instruction)
                || isNewArray(instruction)
                || opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD
                || opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE;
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

    private static void addUse(
            Flow flow, int index, Function<String, @Nullable ClassNode> scripts, Set<IndexedField> found) {
        AbstractInsnNode instruction = flow.code[index];
        int opcode = instruction.getOpcode();
        int top = flow.height(index) - 1;
        if (arrayPosition(flow, index) >= 0) {
            addIndexed(flow, index, arrayPosition(flow, index), Kind.ARRAY, scripts, found);
            addOrdinalHolder(flow, index, scripts, found);
        } else if (opcode == Opcodes.ISHL || opcode == Opcodes.LSHL) {
            addBits(flow, index, found);
        } else if (instruction instanceof MethodInsnNode call
                && call.name.matches("get|set")
                && call.desc.startsWith("(I")
                && opcode != Opcodes.INVOKESTATIC) {
            addIndexed(flow, index, top + 1 - flow.taken(index), Kind.OTHER_CONTAINER, scripts, found);
        } else if (instruction instanceof FieldInsnNode store
                && (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC)) {
            AbstractInsnNode value = origin(flow, index, top);
            if (isOrdinal(value) && value instanceof MethodInsnNode ordinal) {
                found.add(new IndexedField(store.owner, store.name, ordinal.owner, "", Kind.ORDINAL));
            } else if (value != null && isNewArray(value)) {
                int creation = flow.indexOf(value);
                int dimensions = value instanceof MultiANewArrayInsnNode array ? array.dims : 1;
                addSized(flow, creation, dimensions, dimensions == 1 ? Kind.ARRAY : Kind.OTHER_CONTAINER, store, found);
            }
        }
    }

    /** The container stands at that stack position, and its index above it. */
    private static void addIndexed(
            Flow flow,
            int index,
            int position,
            Kind kind,
            Function<String, @Nullable ClassNode> scripts,
            Set<IndexedField> found) {
        AbstractInsnNode key = throughGetter(origin(flow, index, position + 1), scripts);
        boolean isInner = isItem(origin(flow, index, position));
        AbstractInsnNode container = throughGetter(outermost(flow, origin(flow, index, position)), scripts);
        if (isOrdinal(key)
                && key instanceof MethodInsnNode ordinal
                && container instanceof FieldInsnNode field
                && field.desc.length() > 1) {
            found.add(new IndexedField(
                    field.owner, field.name, ordinal.owner, "", isInner ? Kind.OTHER_CONTAINER : kind));
        }
    }

    /** Finds {@code current} in {@code Gun.values()[current]}, and {@code map} in {@code map[x][y] = tile.ordinal()}. */
    private static void addOrdinalHolder(
            Flow flow, int index, Function<String, @Nullable ClassNode> scripts, Set<IndexedField> found) {
        int position = arrayPosition(flow, index);
        AbstractInsnNode array = origin(flow, index, position);
        AbstractInsnNode holder = null;
        String listed = null;
        if (array instanceof MethodInsnNode call && isValues(call)) {
            holder = origin(flow, index, position + 1);
            listed = call.owner;
        } else if (flow.height(index) == position + 3
                && origin(flow, index, position + 2) instanceof MethodInsnNode call
                && isOrdinal(call)) {
            holder = array;
            listed = call.owner;
        }
        if (listed != null && throughGetter(outermost(flow, holder), scripts) instanceof FieldInsnNode field) {
            found.add(new IndexedField(field.owner, field.name, listed, "", Kind.ORDINAL));
        }
    }

    /** Finds the field that {@code 1 << key.ordinal()} is combined with. */
    private static void addBits(Flow flow, int shift, Set<IndexedField> found) {
        if (origin(flow, shift, flow.height(shift) - 1) instanceof MethodInsnNode ordinal && isOrdinal(ordinal)) {
            int opcode = Statements.nextReal(flow.code[shift + 1]).getOpcode();
            if (opcode >= Opcodes.IAND
                    && opcode <= Opcodes.LXOR
                    && origin(flow, shift, flow.height(shift) - 3) instanceof FieldInsnNode field) {
                found.add(new IndexedField(field.owner, field.name, ordinal.owner, "", Kind.BITS));
            }
        }
    }

    /** For {@code grid[x][y]}, what produced {@code grid}. */
    private static @Nullable AbstractInsnNode outermost(Flow flow, @Nullable AbstractInsnNode value) {
        AbstractInsnNode array = value;
        while (array != null && isItem(array)) {
            array = origin(flow, flow.indexOf(array), flow.height(flow.indexOf(array)) - 2);
        }
        return array;
    }

    private static boolean isItem(@Nullable AbstractInsnNode value) {
        return value != null && value.getOpcode() >= Opcodes.IALOAD && value.getOpcode() <= Opcodes.SALOAD;
    }

    /** For a call of a script's method that only returns a field or an ordinal, that field or ordinal. Anything else stays. */
    private static @Nullable AbstractInsnNode throughGetter(
            @Nullable AbstractInsnNode value, Function<String, @Nullable ClassNode> scripts) {
        if (!(value instanceof MethodInsnNode call)) {
            return value;
        }
        ClassNode owner = scripts.apply(call.owner);
        MethodNode getter = owner == null ? null : ClassFiles.method(owner, call.name, call.desc);
        List<AbstractInsnNode> code = getter == null
                ? List.of()
                : Arrays.stream(getter.instructions.toArray())
                        .filter(each -> each.getOpcode() >= 0 && !(each instanceof VarInsnNode))
                        .toList();
        return code.size() == 2 && (isOrdinal(code.get(0)) || code.get(0) instanceof FieldInsnNode)
                ? code.get(0)
                : value;
    }

    /** Looks through the expressions that give the {@code count} values on top of the stack, and through their variables. */
    private static void addSized(
            Flow flow, int end, int count, Kind kind, FieldInsnNode store, Set<IndexedField> found) {
        int base = flow.height(end) - count;
        for (int i = end - 1; i >= 0 && flow.height(i + 1) > base; i--) {
            int assignment = flow.code[i].getOpcode() == Opcodes.ILOAD ? onlyStoreOf(flow, flow.code[i]) : -1;
            if (assignment >= 0 && assignment < i) {
                addSized(flow, assignment, 1, kind, store, found);
            }
            boolean isSize = flow.code[i].getOpcode() == Opcodes.ARRAYLENGTH
                    || flow.code[i] instanceof MethodInsnNode call && call.name.equals("size");
            AbstractInsnNode table = isSize ? origin(flow, i, flow.height(i) - 1) : null;
            if (table instanceof MethodInsnNode call && isValues(call)) {
                found.add(new IndexedField(store.owner, store.name, call.owner, "", kind));
            } else if (table instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETSTATIC) {
                found.add(new IndexedField(store.owner, store.name, field.owner, field.name, kind));
            }
        }
    }

    /** What produced the value at that stack position, also through a narrowing cast and a variable that is assigned once. */
    private static @Nullable AbstractInsnNode origin(Flow flow, int index, int position) {
        AbstractInsnNode source = flow.source(index, position);
        int store = onlyStoreOf(flow, source);
        AbstractInsnNode value = store < 0 ? source : flow.source(store, flow.height(store) - 1);
        return value != null && (value.getOpcode() == Opcodes.I2B || value.getOpcode() == Opcodes.I2S)
                ? flow.source(flow.indexOf(value), flow.height(flow.indexOf(value)) - 1)
                : value;
    }

    /** For a load of a variable that is assigned once, the index of that assignment; else negative. */
    private static int onlyStoreOf(Flow flow, @Nullable AbstractInsnNode instruction) {
        Set<AbstractInsnNode> stores =
                instruction instanceof VarInsnNode load ? flow.storesOf(flow.indexOf(load), load.var) : Set.of();
        return stores.size() == 1 && stores.iterator().next() instanceof VarInsnNode only ? flow.indexOf(only) : -1;
    }

    private static boolean isValues(MethodInsnNode call) {
        return call.name.equals("values") && call.getOpcode() == Opcodes.INVOKESTATIC;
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
