package dev.molt.internal.reload.rewrite;

import dev.molt.internal.core.actor.VectorWrites;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reports a script's writes to a {@code Vector2f} to {@link VectorWrites}, as the vector may be a collider's position
 * or size that the script has kept. A write is a store into {@code x} or {@code y}, a call of a method that changes the
 * vector, or passing it as a {@code Vector2f} to code that is not a script's.
 */
public final class VectorRewriter {
    static final String VECTOR = Type.getInternalName(Vector2f.class);

    private static final Type VECTOR_TYPE = Type.getType(Vector2f.class);
    private static final int MOST_CODE_BYTES = 0xFFFF;

    /** The most bytes that saving, restoring and reporting one operand can take. */
    private static final int MOST_BYTES_PER_OPERAND = 12;

    /**
     * The names and descriptors of the {@code Vector2f} methods that do not change their receiver, unless it is also
     * passed as the destination, as in {@code v.add(other, v)}.
     */
    private static final Set<String> READERS = Stream.of(Vector2fc.class, Object.class)
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .map(method -> method.getName() + Type.getMethodDescriptor(method))
            .collect(Collectors.toUnmodifiableSet());

    private VectorRewriter() {}

    /**
     * Whether the class may write to a {@code Vector2f}. This quick search of its bytes for that type's name lets the
     * caller skip parsing the classes that cannot.
     */
    public static boolean mayWrite(byte[] classFile) {
        return new String(classFile, StandardCharsets.ISO_8859_1).contains(VECTOR);
    }

    /**
     * Points each reference to a method of JOML or Molt that writes a vector, such as {@code position::set}, at a new
     * method of the class which makes the call. That gives {@link #reportWrites} an instruction to work on.
     */
    public static void bridgeReferences(ClassNode type) {
        ReferenceBridges.addTo(type, VectorRewriter::writesVector);
    }

    /**
     * Inserts a call of {@link VectorWrites} before each write to a {@code Vector2f}, unless the vector is a method's
     * own temporary. Under hot reloading this must come after set-up code is analyzed for a patch, as the inserted code
     * would hide from {@code Slice} which statement writes to which vector.
     */
    public static void reportWrites(ClassNode type, Predicate<String> isScript) {
        for (MethodNode method : type.methods) {
            List<Write> writes = Arrays.stream(method.instructions.toArray())
                    .flatMap(instruction -> writesOf(instruction, isScript))
                    .toList();
            if (writes.isEmpty() || !hasRoom(method, writes)) {
                continue;
            }
            TemporaryVectors temporary = new TemporaryVectors(type.name, method);
            int firstFreeLocal = method.maxLocals;
            // Filter all the writes before inserting any code. TemporaryVectors finds an instruction by its index,
            // which an insertion would shift.
            writes.stream()
                    .filter(write -> !temporary.isAt(write.instruction, write.above.size()))
                    .toList()
                    .forEach(write -> report(method, write, firstFreeLocal));
        }
    }

    /** An instruction that writes to a vector, and the types of the operands that lie above the vector on the stack. */
    private record Write(AbstractInsnNode instruction, List<Type> above) {}

    private static Stream<Write> writesOf(AbstractInsnNode instruction, Predicate<String> isScript) {
        if (instruction instanceof FieldInsnNode field
                && field.getOpcode() == Opcodes.PUTFIELD
                && field.owner.equals(VECTOR)) {
            return Stream.of(new Write(field, List.of(Type.FLOAT_TYPE)));
        }
        if (!(instruction instanceof MethodInsnNode call)
                || !call.owner.equals(VECTOR) && !call.desc.contains(VECTOR)
                || isScript.test(call.owner)) {
            return Stream.empty();
        }
        List<Type> arguments = List.of(Type.getArgumentTypes(call.desc));
        return writtenOperands(call.owner, call.name, call.desc).stream()
                .map(index -> new Write(call, arguments.subList(index + 1, arguments.size())));
    }

    private static boolean writesVector(Handle method) {
        return method.getOwner().matches("(org/joml|dev/molt)/.*")
                && !writtenOperands(method.getOwner(), method.getName(), method.getDesc())
                        .isEmpty();
    }

    /** The indexes of the arguments that a call may write, with -1 for the receiver. */
    private static List<Integer> writtenOperands(String owner, String name, String descriptor) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        boolean writesReceiver = owner.equals(VECTOR)
                && !name.equals("<init>")
                && descriptor.endsWith(VECTOR_TYPE.getDescriptor())
                && !READERS.contains(name + descriptor);
        return IntStream.range(-1, arguments.length)
                .filter(index -> index < 0 ? writesReceiver : arguments[index].equals(VECTOR_TYPE))
                .boxed()
                .toList();
    }

    /**
     * Inserts code before the write that passes the vector to {@link VectorWrites}. The code saves the operands above
     * the vector in new local variables, and reloads them afterwards. The vector itself stays on the stack, so that the
     * JVM can still name it in a {@code NullPointerException}.
     */
    private static void report(MethodNode method, Write write, int firstFreeLocal) {
        InsnList code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP));
        code.add(ChanceRewriter.staticCall(Type.getInternalName(VectorWrites.class), "note", "(L" + VECTOR + ";)V"));
        method.instructions.insertBefore(
                write.instruction,
                Operands.setAside(method, firstFreeLocal, write.above, code, operand -> new InsnList()));
    }

    /** Whether the method stays within the JVM's size limit if a call that reports each of these writes is inserted. */
    private static boolean hasRoom(MethodNode method, List<Write> writes) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        method.instructions.accept(size);
        int operands = writes.stream().mapToInt(write -> write.above.size() + 1).sum();
        return size.getMaxSize() + operands * MOST_BYTES_PER_OPERAND <= MOST_CODE_BYTES;
    }
}
