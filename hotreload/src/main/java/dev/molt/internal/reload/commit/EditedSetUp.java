package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.commit.SetUpVersion.Method;
import dev.molt.internal.reload.diff.SetUpCode;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the set-up code that a save has edited. It reads the changed files, and the callers of their edited methods.
 */
final class EditedSetUp {
    static final String ON_CREATED = "onCreated()V";
    static final String START = "start()V";

    private final SetUpVersion before;
    private final SetUpVersion after;
    private final SetUpCode setUpCode;
    private final ClassMapping mapping;

    /** Maps the old name of each named class in the changed files to its new name. */
    private final Map<String, String> successors;

    /**
     * {@code paths} may include unedited files that are reloaded only because they use a swapped one. Those are
     * ignored.
     */
    EditedSetUp(ClassMapping mapping, Set<String> paths) {
        this.mapping = mapping;
        Program old = mapping.before().program();
        Program now = mapping.after().program();
        Set<String> changed =
                paths.stream().filter(path -> old.unit(path) != now.unit(path)).collect(Collectors.toSet());
        successors = new TreeMap<>(ClassSuccessors.of(new Change.Step(old, now, changed, List.of())));
        Map<String, String> predecessors = new HashMap<>();
        successors.forEach((name, successor) -> predecessors.put(successor, name));
        before = new SetUpVersion(old, now, successors);
        after = new SetUpVersion(now, old, predecessors);
        setUpCode = new SetUpCode(old, now);
    }

    /**
     * Returns the edited set-up methods, each with the class whose objects now run different code. That may be a class
     * that only inherits the method, for example if the edit has removed its override.
     */
    List<Method> methods() {
        List<Method> edited = new ArrayList<>();
        successors.forEach((old, name) -> {
            Unit oldUnit = requireNonNull(before.program.owner(old));
            Unit unit = requireNonNull(after.program.owner(name));
            if (!mapping.isOnlyRenamed(oldUnit.path())
                    && !Arrays.equals(
                            oldUnit.file().classes().get(old),
                            unit.file().classes().get(name))) {
                Set<String> members = new TreeSet<>(List.of(ON_CREATED, START));
                members.addAll(oldUnit.methods(old).keySet());
                members.addAll(unit.methods(name).keySet());
                members.stream()
                        .filter(member -> isEdited(old, name, member))
                        .forEach(member -> edited.add(new Method(name, member)));
            }
        });
        return edited;
    }

    /**
     * Returns the hooks and constructors from which that set-up method is called, directly or not. If the method is
     * itself a hook or a constructor, its callers are not searched, and the result is that method.
     */
    List<Method> entriesOf(Method method) {
        return Graphs.reach(List.of(method), each -> isEntry(each) ? List.of() : callersOf(each)).stream()
                .filter(each -> isEntry(each) && setUpCode.mayHaveRun(each.className(), each.member()))
                .toList();
    }

    /** Whether an object of that class runs the method, as its own, as inherited, or through {@code super}. */
    boolean runs(String className, Method method) {
        for (String name : after.program.lineage(className)) {
            MethodSummary override =
                    requireNonNull(after.program.owner(name)).methods(name).get(method.member());
            if (name.equals(method.className()) || method.isConstructor()) {
                return true;
            } else if (override != null
                    && override.calls().stream()
                            .noneMatch(
                                    call -> !call.isVirtual() && call.member().equals(method.member()))) {
                return false;
            }
        }
        return true;
    }

    private boolean isEdited(String oldClass, String className, String member) {
        if (MethodSummary.fieldOf(member) != null || ClassFiles.isLambdaBody(member) || member.startsWith("<clinit>")) {
            return false;
        }
        Method old = before.resolve(oldClass, member);
        Method now = after.resolve(className, member);
        // Skip a method that the class inherits from the same superclass in both versions. An edit of it is reported
        // for that superclass.
        if (old == null
                || now == null
                || !now.className().equals(className) && now.className().equals(successors.get(old.className()))) {
            return false;
        }
        return !hashes(before, old).equals(hashes(after, now))
                && setUpCode.phaseOf(className, member).isPresent()
                && !new SetUpBody(before, oldClass, old).isLike(new SetUpBody(after, className, now));
    }

    /**
     * Returns the code hashes of the method and of its lambdas. If they are the same in both versions, the slower
     * comparison with {@link SetUpBody} is skipped.
     */
    private static List<String> hashes(SetUpVersion version, Method method) {
        Map<String, MethodSummary> methods =
                requireNonNull(version.program.owner(method.className())).methods(method.className());
        return Graphs.reach(
                        List.of(method.member()),
                        member -> requireNonNull(methods.get(member)).calls().stream()
                                .map(MethodSummary.Call::member)
                                .filter(called -> ClassFiles.isLambdaBody(called) && methods.containsKey(called))
                                .toList())
                .stream()
                .map(member -> requireNonNull(methods.get(member)).code())
                .sorted()
                .toList();
    }

    private boolean isEntry(Method method) {
        return method.isConstructor()
                || (method.member().equals(ON_CREATED) || method.member().equals(START))
                        && after.program.lineage(method.className()).stream()
                                .anyMatch(name -> requireNonNull(after.program.classNamed(name))
                                        .superName()
                                        .startsWith("dev/molt/"));
    }

    /**
     * Returns the method's callers. A call in a field's initializer does not count, because a reload evaluates that
     * initializer again anyway.
     */
    private List<Method> callersOf(Method method) {
        return setUpCode.callersOf(method.className(), method.member()).stream()
                .map(caller -> new Method(caller.owner(), caller.member()))
                .filter(caller -> !caller.isConstructor()
                        || after.codeOf(caller).stream()
                                .anyMatch(each -> each instanceof MethodInsnNode call
                                        && method.member().equals(call.name + call.desc)))
                .toList();
    }
}
