package dev.molt.internal.reload.agent;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.Companions;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.diff.FileDiff;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.runtime.PatchGate;
import dev.molt.internal.reload.source.SourceFile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Warns about edited methods that a thread does not return from, such as a game's main loop. A call that is already
 * running continues in the old code, so the edit would seem to do nothing.
 */
public final class RunningLoops {
    private static final int SAMPLES = 4;
    private static final long PAUSE_NANOS = 40_000_000;

    private record Running(Thread thread, String className, String methodName) {}

    /**
     * The source location of each edited method that might never return. The key is {@code class.method}, with the
     * names that a stack trace shows.
     */
    private final Map<String, String> suspects = new HashMap<>();

    private volatile @Nullable PatchGate gate;

    /** Notes which of the route's edited methods could run for ever. Call it before the commit. */
    public RunningLoops(Route route) {
        for (FileDiff file : route.patch().diff().files().values()) {
            LoadedFile loaded =
                    requireNonNull(route.before().loaderOfFile(file.path())).file(file.path());
            file.classes().keySet().forEach(className -> addSuspects(file, className, loaded));
        }
    }

    /**
     * Sets the {@link PatchGate} that the commit uses. The gate records which methods have been called in their new
     * version, and {@link #warnings} does not report those.
     */
    public void watch(PatchGate closed) {
        gate = closed;
    }

    /**
     * Returns at most one warning, about a thread that is still running the old version of an edited method. Call it
     * after the commit. If a thread is in such a method, this call watches it for about a tenth of a second.
     */
    public List<String> warnings() {
        Set<Running> staying = suspects.isEmpty() ? Set.of() : sample();
        for (int i = 1; i < SAMPLES && !staying.isEmpty(); i++) {
            LockSupport.parkNanos(PAUSE_NANOS);
            staying.retainAll(sample());
        }
        return staying.stream()
                .map(
                        each -> suspects.get(each.className + "." + each.methodName) + ": the thread '"
                                + each.thread.getName()
                                + "' is still running " + each.methodName
                                + ", and keeps the old code until that returns."
                                + " If it is a loop that never returns, move its body into a method, and start the program again.")
                .sorted()
                .limit(1)
                .toList();
    }

    private void addSuspects(FileDiff file, String className, LoadedFile loaded) {
        // An old method counts as edited if no method of the new version has the same code. Names cannot be compared,
        // as lambdas are numbered anew at each compile.
        Set<String> present = file.after().methods(className).values().stream()
                .map(MethodSummary::code)
                .collect(Collectors.toSet());
        Map<String, MethodSummary> old = file.before().methods(className);
        if (old.values().stream().map(MethodSummary::code).allMatch(present::contains)) {
            return;
        }
        for (MethodNode method :
                ClassFiles.read(requireNonNull(file.before().file().classes().get(className))).methods) {
            MethodSummary summary = old.get(method.name + method.desc);
            if (summary != null
                    && !present.contains(summary.code())
                    && (hasLoop(method) || method.name.equals("main"))) {
                suspects.put(
                        className.replace('/', '.') + "." + loaded.loadedName(className, method.name),
                        SourceFile.fileName(file.path()) + ":" + firstLine(method));
            }
        }
    }

    private Set<Running> sample() {
        Set<Running> found = new HashSet<>();
        Thread.getAllStackTraces().forEach((thread, stack) -> {
            for (StackTraceElement frame : stack) {
                String className = Companions.ownerOf(frame.getClassName());
                if (suspects.containsKey(className + "." + frame.getMethodName())
                        && !requireNonNull(gate).hasEntered(frame.getClassName(), frame.getMethodName())) {
                    found.add(new Running(thread, className, frame.getMethodName()));
                }
            }
        });
        return found;
    }

    private static boolean hasLoop(MethodNode method) {
        return Arrays.stream(method.instructions.toArray())
                .anyMatch(each -> each instanceof JumpInsnNode jump
                        && method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump));
    }

    private static int firstLine(MethodNode method) {
        return Arrays.stream(method.instructions.toArray())
                .filter(LineNumberNode.class::isInstance)
                .mapToInt(each -> ((LineNumberNode) each).line)
                .min()
                .orElse(1);
    }
}
