package dev.molt.internal.tools.verdict;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.graph.access.Agent;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Keeps a project's code from ending the process, and so from choosing its exit code. The guard is patched into {@link
 * Runtime} itself, because {@code halt} runs no shutdown hook, and rewriting the callers would miss calls by
 * reflection.
 */
public final class ExitGuard {
    private static final long SHUTDOWN_SECONDS = 3;
    private static final int VERSION_OFFSET = 4;
    private static final AtomicReference<@Nullable Error> REFUSED = new AtomicReference<>();

    private ExitGuard() {}

    /** From now on, {@code System.exit} and {@code Runtime.halt} throw an error unless Molt itself calls them. */
    public static void install() {
        try (InputStream in = requireNonNull(Runtime.class.getResourceAsStream("Runtime.class"))) {
            requireNonNull(Agent.instrumentation(), "Molt was not started with 'java -jar'")
                    .redefineClasses(new ClassDefinition(Runtime.class, guarded(in.readAllBytes())));
        } catch (IOException | ClassNotFoundException | UnmodifiableClassException e) {
            throw new MoltException("This JVM does not let Molt guard System.exit: " + e + ". Use another JDK.", e);
        }
    }

    /**
     * Returns the error from the first attempt to exit that was blocked since this method was last called, and forgets
     * it. Attempts on all threads count, even if the project's code caught the error.
     */
    public static Optional<Throwable> takeRefusal() {
        return Optional.ofNullable(REFUSED.getAndSet(null));
    }

    /** Returns {@code exitCode}, and starts a timer that halts the JVM with it if the project's shutdown hooks hang. */
    public static int limitShutdown(int exitCode) {
        CompletableFuture.delayedExecutor(SHUTDOWN_SECONDS, TimeUnit.SECONDS, Runnable::run)
                .execute(() -> Runtime.getRuntime().halt(exitCode));
        return exitCode;
    }

    private static byte[] guarded(byte[] runtime) {
        // Mark Runtime's class file as Java 17's. ASM refuses versions that are newer than it knows, although Runtime
        // uses no newer bytecode features.
        ByteBuffer.wrap(runtime).putInt(VERSION_OFFSET, Opcodes.V17);
        ClassNode type = new ClassNode();
        new ClassReader(runtime).accept(type, 0);
        for (MethodNode method : type.methods) {
            if (method.name.equals("exit") || method.name.equals("halt")) {
                for (AbstractInsnNode instruction : method.instructions.toArray()) {
                    // Insert the call of ExitCheck just before the JVM shuts down, and so after Runtime has asked the
                    // security manager. Some test libraries use a security manager to catch an expected exit, and must
                    // see it first.
                    if (instruction instanceof MethodInsnNode call && call.owner.equals("java/lang/Shutdown")) {
                        method.instructions.insertBefore(
                                call, callOfCheck(method.name.equals("exit") ? "System.exit" : "Runtime.halt"));
                    }
                }
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    /**
     * Returns the bytecode that calls {@link ExitCheck} from inside {@link Runtime}. It loads that class by name,
     * because a JDK class cannot link to Molt's classes.
     */
    private static InsnList callOfCheck(String what) {
        String loader = "java/lang/ClassLoader";
        String consumer = "java/util/function/ObjIntConsumer";
        InsnList code = new InsnList();
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, loader, "getSystemClassLoader", "()L" + loader + ";"));
        code.add(new LdcInsnNode(ExitCheck.class.getName()));
        code.add(new MethodInsnNode(
                Opcodes.INVOKEVIRTUAL, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"));
        code.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, "java/lang/Class", "newInstance", "()Ljava/lang/Object;"));
        code.add(new TypeInsnNode(Opcodes.CHECKCAST, consumer));
        code.add(new LdcInsnNode(what));
        code.add(new VarInsnNode(Opcodes.ILOAD, 1));
        code.add(new MethodInsnNode(Opcodes.INVOKEINTERFACE, consumer, "accept", "(Ljava/lang/Object;I)V"));
        return code;
    }

    /**
     * The check that the patched {@link Runtime} calls before it ends the process. It throws unless Molt itself asked
     * to exit.
     */
    public static final class ExitCheck implements ObjIntConsumer<String> {
        private static final Set<String> ON_THE_WAY =
                Set.of(ExitCheck.class.getName(), Runtime.class.getName(), System.class.getName());

        @Override
        public void accept(String what, int status) {
            String caller = StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES)
                    .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                            .dropWhile(ON_THE_WAY::contains)
                            .findFirst())
                    .orElse("");
            if (!caller.startsWith("dev.molt.internal.")) {
                Error refusal =
                        new ExitRefused(what + "(" + status + ") was called. To end a game, call world().quit().");
                REFUSED.compareAndSet(null, refusal);
                throw refusal;
            }
        }
    }

    private static final class ExitRefused extends Error {
        private static final long serialVersionUID = 1;

        ExitRefused(String message) {
            super(message);
        }
    }
}
