package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The call graph of a program's static initializers, stored from each method to its callers. To find the statics that
 * an edit makes stale, it is followed backwards from the edited methods, so the rest of the program costs nothing.
 */
public final class StaticReach {
    private final Program program;
    private final Set<MethodSummary.Call> initializers;
    private final Map<MethodSummary.Call, List<MethodSummary.Call>> callers;

    /** The name and descriptor of each method that is called anywhere in the call graph. */
    private final Set<String> members;

    private StaticReach(
            Program program,
            Set<MethodSummary.Call> initializers,
            Map<MethodSummary.Call, List<MethodSummary.Call>> callers,
            Set<String> members) {
        this.program = program;
        this.initializers = initializers;
        this.callers = callers;
        this.members = members;
    }

    public static StaticReach of(Program program) {
        StaticReach reach = new StaticReach(program, new LinkedHashSet<>(), new HashMap<>(), new HashSet<>());
        new TreeSet<>(program.filesWith(FileFeature.STATIC_INITIALIZER))
                .forEach(path -> reach.initializers.addAll(
                        requireNonNull(program.unit(path)).derivedStatics()));
        Function<MethodSummary.Call, List<MethodSummary.Call>> steps = ReachedCode.stepsOfInitializers(program);
        Graphs.reach(reach.initializers, call -> {
            List<MethodSummary.Call> next = steps.apply(call);
            reach.members.add(call.member());
            next.forEach(callee -> reach.callers
                    .computeIfAbsent(callee, unused -> new ArrayList<>())
                    .add(call));
            return next;
        });
        return reach;
    }

    public boolean isOf(Program other) {
        return program == other;
    }

    /**
     * Reuses this call graph for {@code after}, a program that differs only in {@code paths}. Returns null if the edits
     * affect the graph, so that it must be rebuilt.
     */
    public @Nullable StaticReach inheritedBy(Program after, Collection<String> paths) {
        return paths.stream().allMatch(path -> isAlike(program.unit(path), after.unit(path)))
                ? new StaticReach(after, initializers, callers, members)
                : null;
    }

    /** Finds the static initializers that use code which was edited in those files. */
    public List<StaleStatic> staleIn(Program after, Set<String> paths) {
        List<MethodSummary.Call> edits = new ArrayList<>();
        new TreeSet<>(paths).forEach(path -> addEdits(program.unit(path), after, edits));
        // A warning names the first edit that reaches a static. Sort constructors last, as their names tell the user
        // least.
        edits.sort(Comparator.comparing(edit -> edit.member().startsWith("<init>")));
        Map<MethodSummary.Call, MethodSummary.Call> causes = new HashMap<>();
        for (MethodSummary.Call edit : edits) {
            Graphs.reach(
                    List.of(edit),
                    call -> callers.getOrDefault(call, List.of()).stream()
                            .filter(caller -> !caller.equals(edit) && causes.putIfAbsent(caller, edit) == null)
                            .toList());
        }
        Set<MethodSummary.Call> edited = new HashSet<>(edits);
        return Graphs.latestFinishedFirst(edits, callers).stream()
                .filter(call -> initializers.contains(call) && causes.containsKey(call))
                .map(call -> StaleStatic.of(program, call, requireNonNull(causes.get(call)), edited))
                .toList();
    }

    private void addEdits(@Nullable Unit old, Program after, List<MethodSummary.Call> edits) {
        if (old == null || callers.isEmpty()) {
            return;
        }
        for (String className : old.classes().keySet()) {
            Unit now = after.owner(className);
            old.methods(className).forEach((member, before) -> {
                boolean isBlocks = StaticBlocks.NAME.equals(MethodSummary.fieldOf(member));
                MethodSummary newer = now == null || !members.contains(member) && !isBlocks
                        ? null
                        : now.methods(className).get(member);
                if (newer != null && !newer.code().equals(before.code())) {
                    edits.add(new MethodSummary.Call(className, member, false));
                    edits.add(new MethodSummary.Call(className, member, true));
                    edits.addAll(isBlocks ? before.staticsWritten() : List.of());
                }
            });
        }
    }

    private boolean isAlike(@Nullable Unit old, @Nullable Unit now) {
        if (old == null
                || now == null
                || !old.classes().keySet().equals(now.classes().keySet())
                || !old.derivedStatics().equals(now.derivedStatics())) {
            return false;
        }
        return old.classes().keySet().stream()
                .allMatch(name -> edgesOf(old, name).equals(edgesOf(now, name)));
    }

    private List<Object> edgesOf(Unit unit, String className) {
        ClassLinks type = requireNonNull(unit.classes().get(className));
        Map<String, Object> edges = new HashMap<>();
        unit.methods(className).forEach((member, method) -> {
            String field = MethodSummary.fieldOf(member);
            if (members.contains(member)) {
                edges.put(member, List.of(method.calls(), field != null && ReachedCode.isFinal(type, field)));
            }
        });
        return List.of(type.supertypes(), edges);
    }
}
