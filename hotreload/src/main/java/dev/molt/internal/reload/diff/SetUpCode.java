package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.EagerLambdas;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * Tells which methods are set-up code: constructors, {@code onCreated}, {@code start}, and the methods that only those
 * call.
 */
public final class SetUpCode {
    /** The stages of an object's set-up, in the order in which they run: constructor, onCreated and start. */
    public enum Phase {
        CONSTRUCTED,
        CREATED,
        STARTED
    }

    private static final Map<String, Phase> HOOKS = Map.of("onCreated()V", Phase.CREATED, "start()V", Phase.STARTED);
    /**
     * How many levels of callers {@link #phaseOfSomeCaller} searches for set-up code. With more levels, almost every
     * method of a large game would turn out to be reachable from some constructor.
     */
    private static final int MOST_CALLS_FROM_SET_UP = 3;

    private static final String COMPONENT = "dev/molt/Component";

    /** Stands for an unknown caller. A method that is the target of a method reference may be called at any time. */
    private static final MethodSummary.Call ANYONE = new MethodSummary.Call("", "", false);

    /**
     * Stands for a caller that a plain program's thread is still running, but that will not call the method again. An
     * example is {@code main} calling {@code init} before its loop. It counts as set-up code.
     */
    private static final MethodSummary.Call LAUNCH = new MethodSummary.Call("", "<launch>", false);

    private final Program before;
    private final Program after;
    private final Map<String, ClassNode> scripts = new HashMap<>();

    /** Tells what a plain program's {@code main} and threads ran before their loops. It is null in the engine. */
    private final @Nullable LaunchCode launch;

    public SetUpCode(Program before, Program after) {
        this(before, after, BuildType.DEBUG);
    }

    /** If the build type is that of a plain program, the {@link LaunchCode} also counts as set-up code. */
    public SetUpCode(Program before, Program after, BuildType buildType) {
        launch = buildType == BuildType.PLAIN ? new LaunchCode(before, this::scriptNamed) : null;
        this.before = before;
        this.after = after;
    }

    /**
     * Returns the earliest phase in which the method runs, or nothing if it is not set-up code. A newly added hook
     * gives nothing too, because the whole hook is run after the reload.
     */
    public Optional<Phase> phaseOf(String className, String member) {
        if (launch != null && launch.isPastNewFields(className, member)) {
            return Optional.of(Phase.CONSTRUCTED);
        }
        Set<Phase> phases = EnumSet.noneOf(Phase.class);
        Set<MethodSummary.Call> seen = new HashSet<>();
        Deque<Iterator<MethodSummary.Call>> open = new ArrayDeque<>();
        open.push(List.of(new MethodSummary.Call(className, member, false)).iterator());
        // A depth-first search soon reaches a caller such as update, which proves that the method is no set-up code.
        // The other callers are then never read, and a helper of a large game may have thousands.
        while (!open.isEmpty()) {
            if (!open.element().hasNext()) {
                open.pop();
                continue;
            }
            MethodSummary.Call method = open.element().next();
            if (!seen.add(method)) {
                continue;
            }
            Optional<Phase> own = method == ANYONE ? Optional.empty() : ownPhaseOf(method.owner(), method.member());
            if (own.isPresent()) {
                phases.add(own.get());
                continue;
            }
            if (method == ANYONE || isHook(method.owner(), method.member())) {
                return Optional.empty();
            }
            open.push(
                    ClassFiles.isLambdaBody(method.member())
                            ? methodsThatRun(method).iterator()
                            : new Callers(method.owner(), method.member()));
            if (!open.element().hasNext()) {
                return Optional.empty();
            }
        }
        return phases.stream().findFirst();
    }

    /** The new version of a script's class, with its code; null for any other class. */
    public @Nullable ClassNode scriptNamed(String className) {
        Unit unit = after.owner(className);
        return unit == null
                ? null
                : scripts.computeIfAbsent(
                        className,
                        name -> ClassFiles.read(
                                requireNonNull(unit.file().classes().get(name))));
    }

    /** Returns the methods that run the lambda at once, as through {@code forEach}. A stored callback has none. */
    private List<MethodSummary.Call> methodsThatRun(MethodSummary.Call lambda) {
        return EagerLambdas.methodsThatRun(
                        requireNonNull(scriptNamed(lambda.owner())), lambda.member(), this::scriptNamed)
                .stream()
                .map(member -> new MethodSummary.Call(lambda.owner(), member, false))
                .toList();
    }

    /**
     * Whether the method has callers, all in its own class. It is false for constructors and set-up hooks, which the
     * engine may call.
     */
    public boolean isOnlyCalledByItsClass(String className, String member) {
        List<MethodSummary.Call> callers = ownPhaseOf(className, member).isPresent() || isHook(className, member)
                ? List.of()
                : callersOf(className, member);
        return !callers.isEmpty()
                && callers.stream().allMatch(caller -> caller.owner().equals(className));
    }

    /**
     * If a constructor, {@code onCreated} or {@code start} calls the method, directly or through a few other methods,
     * returns that caller's phase. Unlike {@link #phaseOf}, it allows other code to call the method too.
     */
    public Optional<Phase> phaseOfSomeCaller(String className, String member) {
        List<MethodSummary.Call> methods = List.of(new MethodSummary.Call(className, member, false));
        for (int distance = 0; distance < MOST_CALLS_FROM_SET_UP; distance++) {
            methods = methods.stream()
                    .filter(method -> !ClassFiles.isLambdaBody(method.member()))
                    .flatMap(method -> callersOf(method.owner(), method.member()).stream())
                    .distinct()
                    .toList();
            Optional<Phase> phase = methods.stream()
                    .flatMap(method -> ownPhaseOf(method.owner(), method.member()).stream())
                    .min(Comparator.naturalOrder());
            if (phase.isPresent()) {
                return phase;
            }
        }
        return Optional.empty();
    }

    /**
     * Whether a live object may have been made by that constructor of the new code, or by the one that it replaces. A
     * constructor that no old code called has made none.
     */
    public boolean mayHaveRun(String className, String constructor) {
        ClassLinks old = before.classNamed(className);
        if (old == null || !constructor.startsWith("<init>")) {
            return true;
        }
        List<String> used = old.members().keySet().stream()
                .filter(member -> member.startsWith("<init>") && isCalled(className, member))
                .toList();
        if (used.isEmpty() || old.members().containsKey(constructor)) {
            return used.isEmpty() || used.contains(constructor);
        }
        Map<String, MethodSummary> now = requireNonNull(after.owner(className)).methods(className);
        return used.stream()
                .map(now::get)
                .anyMatch(successor -> successor == null
                        || successor.calls().contains(new MethodSummary.Call(className, constructor, false)));
    }

    /**
     * Whether any code calls the constructor. One without parameters always counts, as the engine calls it by
     * reflection.
     */
    private boolean isCalled(String className, String constructor) {
        String path = requireNonNull(before.owner(className)).path();
        return constructor.equals("<init>()V")
                || before.withDependents(path)
                        .filter(unit -> unit.usesAny(Set.of(constructor)))
                        .flatMap(unit -> unit.classes().values().stream())
                        .flatMap(type -> type.uses().stream())
                        .anyMatch(use ->
                                use.owner().equals(className) && use.member().equals(constructor));
    }

    /** The phase of a constructor or a hook, which is set-up code regardless of its callers. */
    private Optional<Phase> ownPhaseOf(String className, String member) {
        if (member.startsWith("<")
                || member.equals("create()V") && isOfLibGdx(className)
                || launch != null && launch.hasFinished(className, member)) {
            return Optional.of(Phase.CONSTRUCTED);
        }
        boolean ranBefore = isHook(className, member)
                && (before.owner(className) == null
                        || before.lineage(className).stream()
                                .map(before::classNamed)
                                .anyMatch(type -> type != null && type.members().containsKey(member)));
        return Optional.ofNullable(ranBefore ? HOOKS.get(member) : null);
    }

    private boolean isHook(String className, String member) {
        return HOOKS.containsKey(member)
                && after.lineage(className).stream()
                        .anyMatch(name -> requireNonNull(after.classNamed(name))
                                .superName()
                                .equals(COMPONENT));
    }

    /** Whether the class extends or implements a libGDX type. Its {@code create} method is then set-up code. */
    private boolean isOfLibGdx(String className) {
        return after.lineage(className).stream()
                .map(after::classNamed)
                .anyMatch(type -> type != null
                        && type.supertypes().stream().anyMatch(above -> above.startsWith("com/badlogic/gdx/")));
    }

    /**
     * Returns the method's callers. The list is empty if it is the target of a method reference, as they are then
     * unknown.
     */
    public List<MethodSummary.Call> callersOf(String className, String member) {
        List<MethodSummary.Call> callers = new ArrayList<>();
        new Callers(className, member).forEachRemaining(callers::add);
        return callers.contains(ANYONE) ? List.of() : callers;
    }

    /** Iterates lazily over a method's callers, so that a search which ends early does not read the remaining files. */
    private final class Callers implements Iterator<MethodSummary.Call> {
        private final String member;
        private final Set<String> owners;
        private final Iterator<Unit> units;
        private final Deque<MethodSummary.Call> found = new ArrayDeque<>();

        Callers(String className, String member) {
            this.member = member;
            owners = Graphs.reach(
                    after.family(className),
                    name -> Optional.ofNullable(after.classNamed(name))
                            .map(ClassLinks::supertypes)
                            .orElse(List.of()));
            owners.removeIf(name -> after.owner(name) == null);
            units = owners.stream()
                    .map(name -> requireNonNull(after.owner(name)).path())
                    .flatMap(after::withDependents)
                    .distinct()
                    .iterator();
        }

        @Override
        public boolean hasNext() {
            while (found.isEmpty() && units.hasNext()) {
                Unit unit = units.next();
                if (unit.usesAny(Set.of(member))) {
                    unit.classes()
                            .keySet()
                            .forEach(name -> unit.methods(name).forEach((caller, code) -> add(name, caller, code)));
                }
            }
            return !found.isEmpty();
        }

        @Override
        public MethodSummary.Call next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return found.remove();
        }

        private void add(String className, String caller, MethodSummary code) {
            if (isAmong(code.lambdas())) {
                found.add(ANYONE);
            } else if (isAmong(code.calls())
                    && MethodSummary.fieldOf(caller) == null
                    && mayHaveRun(className, caller)) {
                boolean isPast = launch != null && launch.isPastCalls(className, caller, member);
                found.add(isPast ? LAUNCH : new MethodSummary.Call(className, caller, false));
            }
        }

        /**
         * Whether one of the calls is of the method whose callers are sought. It uses a loop because it runs for every
         * method of a file, where a stream would cost several times as much.
         */
        private boolean isAmong(Iterable<MethodSummary.Call> calls) {
            for (MethodSummary.Call call : calls) {
                if (call.member().equals(member) && owners.contains(call.owner())) {
                    return true;
                }
            }
            return false;
        }
    }
}
