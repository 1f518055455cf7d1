package dev.molt.internal.reload.rewrite;

import dev.molt.internal.core.chance.LibraryClock;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.runtime.ScriptObjectInput;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Rewrites a library's classes. Look-ups by name are sent to the script's own loader, because the JVM would otherwise
 * cache the first version of a script class for good.
 *
 * <p>The other changes serve the history. Each static initializer reports its end, so that the class's first values can
 * be recorded for a rewind. Uses of files, the network and threads are reported, the clock is read through
 * {@link LibraryClock}, and enum constants get repeatable hashes.
 */
public final class LibraryRewriter {
    private static final String OBJECT_INPUT = "java/io/ObjectInputStream";
    private static final String INITIALIZER = "<clinit>";
    private static final String SCRIPT_INPUT = Type.getInternalName(ScriptObjectInput.class);

    private LibraryRewriter() {}

    /** False only if the class certainly has no static initializer. */
    public static boolean mayHaveInitializer(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1).contains(INITIALIZER);
    }

    /** Returns the rewritten class, or null if it needs no change or ASM cannot handle it. */
    public static byte @Nullable [] rewrite(byte[] bytes) {
        return rewrite(bytes, new HashSet<>());
    }

    /**
     * Returns the rewritten class, or null if it needs no change or ASM cannot handle it. A notification is normally
     * inserted at each call that uses files, the network or threads. {@code huge} collects the names of the methods
     * that would then exceed the JVM's size limit. Each of them gets a single notification at its start instead.
     */
    private static byte @Nullable [] rewrite(byte[] bytes, Set<String> huge) {
        try {
            ClassNode type = ClassFiles.read(bytes);
            boolean changed = OutsideRewriter.watchDisposable(type);
            ReferenceBridges.addTo(type);
            for (MethodNode method : type.methods) {
                changed |= redirect(method);
                changed |= huge.contains(method.name)
                        ? OutsideRewriter.watchAsAWhole(method)
                        : OutsideRewriter.watch(method);
                changed |= HashRewriter.hashConstantsByName(method);
                if (method.name.equals(INITIALIZER)) {
                    reportEnd(method);
                    changed = true;
                }
            }
            if (!changed) {
                return null;
            }
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            return writer.toByteArray();
        } catch (MethodTooLargeException tooLarge) {
            return huge.add(tooLarge.getMethodName()) ? rewrite(bytes, huge) : null;
        } catch (IllegalArgumentException | IndexOutOfBoundsException unreadableOrTooLarge) {
            // Leave the class unchanged, and let the JVM accept or refuse it. If its code later looks up a script class
            // by name, and a swap replaces that script class, the user still gets a warning.
            return null;
        }
    }

    private static void reportEnd(MethodNode initializer) {
        for (AbstractInsnNode instruction : initializer.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                initializer.instructions.insertBefore(instruction, ReflectionRewriter.lookup());
                initializer.instructions.insertBefore(
                        instruction,
                        ReflectionRewriter.runtime("initializerEnds", "(Ljava/lang/invoke/MethodHandles$Lookup;)V"));
            }
        }
        initializer.maxStack++;
    }

    private static boolean redirect(MethodNode method) {
        boolean changed = false;
        int unconstructedStreams = 0;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof TypeInsnNode made
                    && made.getOpcode() == Opcodes.NEW
                    && made.desc.equals(OBJECT_INPUT)) {
                made.desc = SCRIPT_INPUT;
                unconstructedStreams++;
                changed = true;
            } else if (instruction instanceof MethodInsnNode call) {
                if (unconstructedStreams > 0 && call.owner.equals(OBJECT_INPUT) && call.name.equals("<init>")) {
                    call.owner = SCRIPT_INPUT;
                    unconstructedStreams--;
                } else if (call.owner.equals("java/lang/System") && call.name.matches("nanoTime|currentTimeMillis")) {
                    call.owner = Type.getInternalName(LibraryClock.class);
                    changed = true;
                } else if (ReflectionRewriter.isForNameWithLoader(call)) {
                    call.owner = ReflectionRewriter.RUNTIME;
                    changed = true;
                } else if (call.owner.equals("java/lang/Class")
                        && call.name.equals("forName")
                        && Type.getArgumentCount(call.desc) == 1) {
                    method.instructions.insertBefore(call, ReflectionRewriter.lookup());
                    method.instructions.set(
                            call,
                            ReflectionRewriter.runtime(
                                    "forName",
                                    "(Ljava/lang/String;Ljava/lang/invoke/MethodHandles$Lookup;)Ljava/lang/Class;"));
                    method.maxStack++;
                    changed = true;
                }
            }
        }
        return changed;
    }
}
