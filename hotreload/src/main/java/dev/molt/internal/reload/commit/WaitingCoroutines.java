package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.Coroutine;
import dev.molt.TickHandle;
import dev.molt.internal.core.tick.CoroutineJob;
import dev.molt.internal.core.tick.WaitingCall;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.ReloadWarnings;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.coroutine.CoroutineCode;
import dev.molt.internal.reload.coroutine.ResumePoint;
import dev.molt.internal.reload.coroutine.SavedValue;
import dev.molt.internal.reload.diff.CoroutineDiff;
import dev.molt.internal.reload.diff.ResumePlan;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.runtime.Forwarder;
import dev.molt.internal.reload.runtime.RemovedCallback;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Moves each waiting coroutine to the new code, one call of its chain at a time, beginning with the outermost. This is
 * the last of a commit's steps that can still be undone. It comes so late because a swap must first update the objects
 * and lambdas in the coroutines' variables.
 */
final class WaitingCoroutines {
    private final LiveWorld world;
    private final ClassMapping mapping;
    private final CoroutineMethods methods;
    private final Map<List<Object>, ResumePlan> plans = new HashMap<>();
    private final MethodInsnNode start =
            new MethodInsnNode(Opcodes.INVOKEINTERFACE, Type.getInternalName(Coroutine.Body.class), "run", "()V");

    private WaitingCoroutines(LiveWorld world, ClassMapping mapping) {
        this.world = world;
        this.mapping = mapping;
        methods = new CoroutineMethods(mapping);
    }

    /**
     * Moves all waiting coroutines to the new code. Throws {@link SaveWaits} if one might resume at the wrong place, or
     * with a wrong value.
     */
    static void follow(LiveWorld world, ClassMapping mapping, Journal journal, ReloadWarnings warnings) {
        new WaitingCoroutines(world, mapping).follow(journal, warnings);
    }

    static SaveWaits saveWaits(WaitingCall call, String cause) {
        return new SaveWaits(call.place(), "a coroutine is waiting here, and " + cause);
    }

    private void follow(Journal journal, ReloadWarnings warnings) {
        Map<CoroutineJob, List<MovedCall>> moves = new LinkedHashMap<>();
        List<TickHandle> ended = new ArrayList<>();
        world.ticker().wakeSleepers();
        world.ticker().coroutines(any -> true).forEach((handle, job) -> {
            world.cursor().index++;
            List<WaitingCall> calls = job.calls();
            if (calls.isEmpty()) {
                return;
            }
            if (job.body() == null
                    || job.body() instanceof RemovedCallback
                    || job.body() instanceof Forwarder lambda && lambda.target == null) {
                warnings.warn(calls.get(calls.size() - 1).place() + ": the coroutine that waited here has ended, as the"
                        + " code that started it is gone. If that was a mistake, take the edit back and type 'rerun'.");
                ended.add(handle);
            } else {
                moves.put(job, move(job, calls));
            }
        });
        // Only now run the initializers of the local variables that the edit has added. They may have side effects, so
        // every coroutine was first checked for a reason to make the save wait.
        moves.forEach((job, calls) -> {
            world.cursor().index++;
            MovedCall innermost = calls.get(calls.size() - 1);
            calls.forEach(MovedCall::initialize);
            innermost.followDuration(calls.subList(0, calls.size() - 1));
            journal.onUndo(
                    job.replaceCalls(calls.stream().map(MovedCall::finish).toList()));
            innermost.updateWait(job);
        });
        ended.forEach(TickHandle::unbind);
    }

    private List<MovedCall> move(CoroutineJob job, List<WaitingCall> calls) {
        List<MovedCall> moved = new ArrayList<>();
        CoroutineMethods.Target target = methods.targetOf(start, List.of(requireNonNull(job.body())));
        for (WaitingCall call : calls) {
            boolean wasLambda = ClassFiles.isLambdaBody(call.name());
            if (target != null && wasLambda != isLambda(target.code())) {
                // The edit has turned this::walk into () -> walk(), or the reverse. The lambda is one more call in the
                // chain, so drop or add that call.
                if (wasLambda
                        && methods.oldCodeOf(call)
                                .onlyCall()
                                .filter(only -> only.number() == call.point())
                                .isPresent()) {
                    continue;
                } else if (!wasLambda && target.code().onlyCall().isPresent()) {
                    moved.add(enter(target, call));
                    target = calleeOf(moved.get(moved.size() - 1));
                }
            }
            if (target == null) {
                throw saveWaits(call, "its call no longer leads to a @Coroutine method");
            }
            ResumePlan plan = planFor(call, target.code());
            MovedCall next = new MovedCall(target, hostOf(target), plan.point());
            next.carry(call, plan);
            moved.add(next);
            if (!plan.point().callsCoroutine()) {
                break;
            }
            target = calleeOf(next);
        }
        return moved;
    }

    /**
     * Creates the extra call that a coroutine's chain needs after an edit from {@code this::walk} to
     * {@code () -> walk()}. The result is a call of the lambda that is waiting at {@code walk()}, the only call in its
     * body. The save waits if {@code walk} is called on any object but {@code this}.
     */
    private MovedCall enter(CoroutineMethods.Target lambda, WaitingCall inner) {
        CoroutineCode code = lambda.code();
        ResumePoint point = code.onlyCall().orElseThrow();
        MovedCall call = new MovedCall(lambda, hostOf(lambda), point);
        for (SavedValue receiver : point.withRole(SavedValue.Role.RECEIVER)) {
            if (!code.isThis(point, receiver)) {
                throw saveWaits(inner, "a new lambda now calls it");
            }
            call.set(receiver, lambda.self());
        }
        return call;
    }

    private CoroutineMethods.@Nullable Target calleeOf(MovedCall caller) {
        return methods.targetOf(requireNonNull(caller.point().call()), caller.arguments());
    }

    private Class<?> hostOf(CoroutineMethods.Target target) {
        return requireNonNull(mapping.after().load(target.code().className()));
    }

    private ResumePlan planFor(WaitingCall call, CoroutineCode code) {
        return plans.computeIfAbsent(List.of(call.method(), call.point(), call.unassigned(), code), unused -> {
            CoroutineDiff diff = new CoroutineDiff(methods.oldCodeOf(call), code, this::mayBeRenamed);
            if (!isSuccessor(call, diff)) {
                throw saveWaits(call, "its call now leads to another method");
            }
            String path = requireNonNull(mapping.after().program().owner(code.className()))
                    .path();
            try {
                return new ResumePlan(
                        diff,
                        diff.before().point(call.point()),
                        call.unassigned(),
                        mapping.isOnlyRenamed(path),
                        this::isEdited);
            } catch (ResumePlan.Impossible impossible) {
                throw saveWaits(call, requireNonNull(impossible.getMessage()));
            }
        });
    }

    /** Whether the new method is the old one, perhaps with other parameters, under another name or in another class. */
    private boolean isSuccessor(WaitingCall call, CoroutineDiff diff) {
        CoroutineCode code = diff.after();
        if (ClassFiles.isLambdaBody(call.name())) {
            // A lambda's name says nothing about its identity. The new lambda has already been matched to the old by
            // its site, so accept it. If the new code is a named method, it must have kept most of the old code.
            return isLambda(code) || diff.isMostlyKept();
        }
        Class<?> successor = mapping.successor(requireNonNull(mapping.before().load(call.className())));
        String className = successor == null ? "" : ScriptLoader.internalName(successor);
        boolean hasSameName = className.equals(code.className()) && call.name().equals(code.name());
        if (methods.methodsIn(mapping.after(), className).stream()
                .anyMatch(method -> method.name.equals(call.name()) && method.desc.equals(call.descriptor()))) {
            return hasSameName && call.descriptor().equals(code.descriptor());
        }
        boolean isNew = isLambda(code)
                || methods.methodsIn(mapping.before(), code.className()).stream()
                        .noneMatch(method -> method.name.equals(code.name()) && method.desc.equals(code.descriptor()));
        return isNew
                && (hasSameName
                        || mapping.isOnlyRenamed(
                                requireNonNull(mapping.after().program().owner(code.className()))
                                        .path())
                        || diff.isMostlyKept());
    }

    /** Whether some edited class has lost a method named {@code from}, and gained one named {@code to}. */
    private boolean mayBeRenamed(String from, String to) {
        return mapping.editedFiles().stream()
                .flatMap(path -> requireNonNull(mapping.after().program().unit(path)).classes().keySet().stream())
                .anyMatch(className -> declares(mapping.before(), className, from)
                        && !declares(mapping.after(), className, from)
                        && !declares(mapping.before(), className, to)
                        && declares(mapping.after(), className, to));
    }

    private boolean declares(Generation version, String className, String name) {
        return methods.methodsIn(version, className).stream().anyMatch(method -> method.name.equals(name));
    }

    private boolean isEdited(FieldInsnNode field) {
        Optional<String> old =
                initializerOf(field.owner, field.name, mapping.before()).map(mapping::withNewNames);
        return old.isPresent() && !old.equals(initializerOf(field.owner, field.name, mapping.after()));
    }

    /**
     * Returns the fingerprint by which two versions of a field's initializer are compared, or empty if there is no
     * initializer. Superclasses are searched too, as bytecode may name an inherited field by a subclass.
     */
    private static Optional<String> initializerOf(String className, String field, Generation version) {
        Unit unit = version.program().owner(className);
        if (unit == null) {
            return Optional.empty();
        }
        return Optional.ofNullable(unit.rewritten(version.platform().buildType())
                        .initializers()
                        .get(className + "." + field))
                .map(Initializer::fingerprint)
                .or(() -> initializerOf(
                        requireNonNull(unit.classes().get(className)).superName(), field, version));
    }

    private static boolean isLambda(CoroutineCode code) {
        return ClassFiles.isLambdaBody(code.name());
    }
}
