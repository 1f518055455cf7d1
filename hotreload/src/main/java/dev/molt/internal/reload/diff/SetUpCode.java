package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells which methods are set-up code: constructors, {@code onCreated}, {@code start}, and the methods that only those call. */
public final class SetUpCode {
    /** When set-up code runs, in that order. */
    public enum Phase {
        CONSTRUCTED,
        CREATED,
        STARTED
    }

    private static final Map<String, Phase> HOOKS = Map.of("onCreated()V", Phase.CREATED, "start()V", Phase.STARTED);
    private static final String COMPONENT = "dev/molt/Component";

    private final Program before;
    private final Program after;
    private final Map<MethodSummary.Call, Optional<Phase>> known = new HashMap<>();

    public SetUpCode(Program before, Program after) {
        this.before = before;
        this.after = after;
    }

    /** The earliest phase in which the method runs. Empty for other code, and for a hook that is new, as that runs whole after the reload. */
    public Optional<Phase> phaseOf(String className, String member) {
        MethodSummary.Call method = new MethodSummary.Call(className, member, false);
        Optional<Phase> phase = known.get(method);
        if (phase == null) {
            // A method that calls itself is set-up code if its other callers are.
            known.put(method, Optional.of(Phase.STARTED));
            phase = find(className, member);
            known.put(method, phase);
        }
        return phase;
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

    /** Reflection, and so the engine, calls a constructor without parameters. */
    private boolean isCalled(String className, String constructor) {
        String path = requireNonNull(before.owner(className)).path();
        return constructor.equals("<init>()V")
                || Stream.concat(Stream.of(path), before.dependents(path).stream())
                        .map(user -> requireNonNull(before.unit(user)))
                        .filter(unit -> unit.usesAny(Set.of(constructor)))
                        .flatMap(unit -> unit.classes().values().stream())
                        .flatMap(type -> type.uses().stream())
                        .anyMatch(use ->
                                use.owner().equals(className) && use.member().equals(constructor));
    }

    private Optional<Phase> find(String className, String member) {
        if (member.startsWith("<")) {
            return Optional.of(Phase.CONSTRUCTED);
        } else if (HOOKS.containsKey(member) && lineage(after, className).contains(COMPONENT)) {
            return Optional.ofNullable(HOOKS.get(member))
                    .filter(hook -> before.owner(className) == null
                            || lineage(before, className).stream()
                                    .map(before::classNamed)
                                    .anyMatch(type ->
                                            type != null && type.members().containsKey(member)));
        } else if (ClassFiles.isLambdaBody(member)) {
            return Optional.empty();
        }
        List<Optional<Phase>> phases = callersOf(className, member).toList();
        return phases.contains(Optional.<Phase>empty())
                ? Optional.empty()
                : phases.stream().map(Optional::orElseThrow).min(Comparator.naturalOrder());
    }

    /** The phase of each caller. Whoever holds a reference to the method may call it at any time. */
    private Stream<Optional<Phase>> callersOf(String className, String member) {
        Set<String> owners = Graphs.reach(
                after.family(className),
                name -> Optional.ofNullable(after.classNamed(name))
                        .map(ClassLinks::supertypes)
                        .orElse(List.of()));
        Predicate<MethodSummary.Call> isIt = call ->
                call.member().equals(member) && owners.contains(call.owner()) && after.owner(call.owner()) != null;
        return owners.stream()
                .map(after::owner)
                .filter(Objects::nonNull)
                .map(Unit::path)
                .flatMap(path -> Stream.concat(Stream.of(path), after.dependents(path).stream()))
                .distinct()
                .map(path -> requireNonNull(after.unit(path)))
                .filter(unit -> unit.usesAny(Set.of(member)))
                .flatMap(unit -> unit.classes().keySet().stream()
                        .flatMap(caller -> unit.methods(caller).entrySet().stream()
                                .filter(method -> MethodSummary.fieldOf(method.getKey()) == null)
                                .filter(method -> Stream.concat(
                                                method.getValue().calls().stream(),
                                                method.getValue().lambdas().stream())
                                        .anyMatch(isIt))
                                .filter(method -> mayHaveRun(caller, method.getKey()))
                                .map(method ->
                                        method.getValue().lambdas().stream().anyMatch(isIt)
                                                ? Optional.<Phase>empty()
                                                : phaseOf(caller, method.getKey()))));
    }

    private static Set<String> lineage(Program program, String className) {
        return Graphs.reach(
                List.of(className),
                name -> Optional.ofNullable(program.classNamed(name))
                        .map(type -> List.of(type.superName()))
                        .orElse(List.of()));
    }
}
