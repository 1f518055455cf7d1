package dev.molt.internal.reload.rewrite;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Makes a {@code ThreadLocalRandom} repeatable that a method passes on as a {@code Random}, as in
 * {@code Collections.shuffle(cards, ThreadLocalRandom.current())}. Its numbers depend on the thread's id, and the class
 * is final. So the method gets a plain {@code Random} in its place, unless its code needs the exact type.
 * {@link ChanceRewriter} redirects the calls on those that remain.
 */
final class ThreadRandomRewriter {
    static final String THREAD_RANDOM = "java/util/concurrent/ThreadLocalRandom";
    private static final String RANDOM = "java/util/Random";

    /** A method that uses neither of these passes no generator on, and keeps the faster direct calls. */
    private static final List<String> WIDER_TYPES = List.of(RANDOM, "java/util/random/RandomGenerator");

    private ThreadRandomRewriter() {}

    static void rewrite(MethodNode method) {
        if (OutsideRewriter.callsIn(method).noneMatch(ThreadRandomRewriter::isCurrent)
                || !usesType(method, WIDER_TYPES)
                || usesType(method, List.of(THREAD_RANDOM))) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call && isCurrent(call)) {
                method.instructions.set(
                        call, ChanceRewriter.staticCall(ChanceRewriter.CHANCE, "threadRandom", "()L" + RANDOM + ";"));
            } else if (instruction instanceof MethodInsnNode call && call.owner.equals(THREAD_RANDOM)) {
                call.owner = RANDOM;
            } else if (instruction instanceof FrameNode frame) {
                widen(frame.local);
                widen(frame.stack);
            }
        }
    }

    private static boolean isCurrent(MethodInsnNode call) {
        return call.owner.equals(THREAD_RANDOM) && call.name.equals("current");
    }

    /** Whether a field, a parameter, a result, an array or a cast in the method has one of those types. */
    private static boolean usesType(MethodNode method, List<String> types) {
        return Stream.concat(
                        Stream.of(method.desc),
                        Arrays.stream(method.instructions.toArray()).map(ThreadRandomRewriter::typesIn))
                .anyMatch(used -> types.stream().anyMatch(used::contains));
    }

    private static String typesIn(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return call.owner.equals(THREAD_RANDOM) ? "" : call.owner + call.desc;
        } else if (instruction instanceof FieldInsnNode field) {
            return field.desc;
        } else if (instruction instanceof InvokeDynamicInsnNode site) {
            return site.desc;
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            return array.desc;
        }
        return instruction instanceof TypeInsnNode use ? use.desc : "";
    }

    private static void widen(@Nullable List<Object> types) {
        if (types != null) {
            types.replaceAll(type -> THREAD_RANDOM.equals(type) ? RANDOM : type);
        }
    }
}
