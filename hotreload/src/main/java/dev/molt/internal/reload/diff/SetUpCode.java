package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Tells which methods are set-up code: constructors, {@code onCreated}, {@code start}, and the methods that only those call. */
public final class SetUpCode {
    /** When set-up code runs, in that order. */
    public enum Phase {
        CONSTRUCTED,
        CREATED,
        STARTED
    }

    private static final Map<String, Phase> HOOKS = Map.of("onCreated()V", Phase.CREATED, "start()V", Phase.STARTED);
    /** Further away, almost any method of a large game can be reached from some constructor. */
    private static final int MOST_CALLS_FROM_SET_UP = 3;

    private static final String COMPONENT = "dev/molt/Component";

    private final Program before;
    private final Program after;

    public SetUpCode(Program before, Program after) {
        this.before = before;
        this.after = after;
    }

    /** The earliest phase in which the method runs. Empty for other code, and for a hook that is new, as that runs whole after the reload. */
    public Optional<Phase> phaseOf(String className, String member) {
        Set<Phase> phases = EnumSet.noneOf(Phase.class);
        Deque<MethodSummary.Call> open = new ArrayDeque<>(List.of(new MethodSummary.Call(className, member, false)));
        Set<MethodSummary.Call> seen = new HashSet<>(open);
        // A depth-first search soon reaches a caller such as update, which proves that the method is no set-up code.
        while (!open.isEmpty()) {
            MethodSummary.Call method = open.pop();
            Optional<Phase> own = ownPhaseOf(method.owner(), method.member());
            List<MethodSummary.Call> callers = own.isPresent()
                            || isHook(method.owner(), method.member())
                            || ClassFiles.isLambdaBody(method.member())
                    ? List.of()
                    : callersOf(method.owner(), method.member());
            if (own.isEmpty() && callers.isEmpty()) {
                return Optional.empty();
            }
            own.ifPresent(phases::add);
            callers.stream().filter(seen::add).forEach(open::push);
        }
        return phases.stream().findFirst();
    }

    /** Whether the method has callers, and all of them are in its own class. A hook has the engine for a caller. */
    public boolean isOnlyCalledByItsClass(String className, String member) {
        List<MethodSummary.Call> callers = ownPhaseOf(className, member).isPresent() || isHook(className, member)
                ? List.of()
                : callersOf(className, member);
        return !callers.isEmpty()
                && callers.stream().allMatch(caller -> caller.owner().equals(className));
    }

    /** The phase of some set-up code that calls the method, directly or through a few others. Other code may call it too. */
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
     * Whether a live object may have been made by that constructor of the new code, or by the one that it replaces. A constructor that no
     * old code called has made none.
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
        if (member.startsWith("<") || member.equals("create()V") && isOfLibGdx(className)) {
            return Optional.of(Phase.CONSTRUCTED);
        }
        boolean ranBefore = isHook(className, member)
                && (before.owner(className) == null
                        || lineage(before, className).stream()
                                .map(before::classNamed)
                                .anyMatch(type -> type != null && type.members().containsKey(member)));
        return Optional.ofNullable(ranBefore ? HOOKS.get(member) : null);
    }

    private boolean isHook(String className, String member) {
        return HOOKS.containsKey(member) && lineage(after, className).contains(COMPONENT);
    }

    /** A libGDX game sets itself up in {@code create}, which only the library calls. */
    private boolean isOfLibGdx(String className) {
        return lineage(after, className).stream()
                .map(after::classNamed)
                .anyMatch(type -> type != null
                        && type.supertypes().stream().anyMatch(above -> above.startsWith("com/badlogic/gdx/")));
    }

    /** The methods that call it. None if a method reference is made to it, as whoever holds that may call it at any time. */
    private List<MethodSummary.Call> callersOf(String className, String member) {
        Set<String> owners = Graphs.reach(
                after.family(className),
                name -> Optional.ofNullable(after.classNamed(name))
                        .map(ClassLinks::supertypes)
                        .orElse(List.of()));
        owners.removeIf(name -> after.owner(name) == null);
        Predicate<MethodSummary.Call> isIt = call -> call.member().equals(member) && owners.contains(call.owner());
        List<Unit> users = owners.stream()
                .map(name -> requireNonNull(after.owner(name)).path())
                .flatMap(after::withDependents)
                .distinct()
                .filter(unit -> unit.usesAny(Set.of(member)))
                .toList();
        List<MethodSummary.Call> callers = new ArrayList<>();
        for (Unit unit : users) {
            for (String caller : unit.classes().keySet()) {
                for (Map.Entry<String, MethodSummary> method :
                        unit.methods(caller).entrySet()) {
                    if (method.getValue().lambdas().stream().anyMatch(isIt)) {
                        return List.of();
                    } else if (MethodSummary.fieldOf(method.getKey()) == null
                            && method.getValue().calls().stream().anyMatch(isIt)
                            && mayHaveRun(caller, method.getKey())) {
                        callers.add(new MethodSummary.Call(caller, method.getKey(), false));
                    }
                }
            }
        }
        return callers;
    }

    private static Set<String> lineage(Program program, String className) {
        return Graphs.reach(
                List.of(className),
                name -> Optional.ofNullable(program.classNamed(name))
                        .map(type -> List.of(type.superName()))
                        .orElse(List.of()));
    }
}
