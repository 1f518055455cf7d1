package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.ContentAccess;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.Unit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the fields that a change adds to existing classes, whether those are patched or swapped. */
public final class NewFields {
    private final Program before;
    private final Program after;

    /** The new fields, keyed by {@code class.field}. */
    private final Map<String, SourceField> fields = new HashMap<>();

    /** Maps the new name of each class in the changed files to its old name. */
    private final Map<String, String> predecessors = new HashMap<>();

    private final Map<SourceField, Boolean> late = new HashMap<>();

    /** Finds the fields that were added in {@code changed}, the paths of the files whose code differs. */
    public NewFields(Change.Step step, Set<String> changed, BuildType buildType) {
        before = step.before();
        after = step.after();
        ClassSuccessors.of(new Change.Step(before, after, changed, List.of()))
                .forEach((old, name) -> predecessors.put(name, old));
        predecessors.forEach((name, old) -> {
            Unit unit = requireNonNull(after.owner(name));
            ClassLinks type = requireNonNull(after.classNamed(name));
            // Enum constants are made again by ValueUpdates, and a record's new component makes the save wait.
            if (!type.superName().matches("java/lang/(Enum|Record)")
                    && !requireNonNull(before.classNamed(old))
                            .members()
                            .keySet()
                            .containsAll(type.members().keySet())) {
                unit.fields(name, buildType).values().stream()
                        .filter(field ->
                                !field.isSynthetic() && field.constant() == null && !hadValue(field, old, buildType))
                        .forEach(field -> fields.put(name + "." + field.name(), field));
            }
        });
    }

    /**
     * Whether the field's initializer reads another new field that may not have its value yet, as {@code int mass =
     * body.area} does if a constructor sets {@code area}. Such an initializer runs with the set-up code, in its order.
     */
    public boolean isLate(SourceField field) {
        return late.computeIfAbsent(field, unused -> {
            MethodSummary code = field.isStatic() || !field.standsAlone() || !usesScripts(field)
                    ? null
                    : MethodSummary.ofInstanceField(
                            requireNonNull(requireNonNull(after.owner(field.className()))
                                    .file()
                                    .classes()
                                    .get(field.className())),
                            field.name());
            return code != null
                    && ReachedCode.during(after, code)
                            .readsAny(fields.values().stream()
                                    .filter(other -> !other.equals(field) && !isPlainValue(other))
                                    .map(SourceField::name)
                                    .collect(Collectors.toSet()));
        });
    }

    private static boolean isPlainValue(SourceField field) {
        return field.descriptor().length() == 1
                && field.initializer() != null
                && field.standsAlone()
                && !usesScripts(field);
    }

    private static boolean usesScripts(SourceField field) {
        return field.initializer() != null && field.initializer().usesScripts();
    }

    /**
     * Whether the old code assigns that instance field in a method which {@code counts} accepts. The predicate is given
     * the method's class, and its name with its descriptor.
     */
    public boolean isAssignedIn(String declarer, String name, BiPredicate<String, String> counts) {
        return isUsedIn(
                declarer,
                name,
                MethodSummary::fieldsWritten,
                (type, method, isField) -> Arrays.stream(method.instructions.toArray())
                                .anyMatch(each ->
                                        each.getOpcode() == Opcodes.PUTFIELD && isField.test((FieldInsnNode) each))
                        && counts.test(type.name, method.name + method.desc));
    }

    /** As {@link #isAssignedIn}, for code that changes the content of the field's object. */
    public boolean isModifiedIn(String declarer, String name, BiPredicate<String, String> counts) {
        return isUsedIn(
                declarer,
                name,
                MethodSummary::fieldsRead,
                (type, method, isField) -> Arrays.stream(method.instructions.toArray())
                                .anyMatch(each -> each instanceof FieldInsnNode use && isField.test(use))
                        && ContentAccess.changes(type, method, isField)
                        && counts.test(type.name, method.name + method.desc));
    }

    private interface UseTest {
        boolean test(ClassNode type, MethodNode method, Predicate<FieldInsnNode> isField);
    }

    /**
     * Whether any method of the old code uses the field in the way that {@code test} looks for. {@code names} lists the
     * fields that a method's summary says it reads or writes. It serves as a quick filter: a class is parsed only if
     * one of its methods lists the field.
     */
    private boolean isUsedIn(String declarer, String name, Function<MethodSummary, Set<String>> names, UseTest test) {
        String old = predecessors.getOrDefault(declarer, declarer);
        Unit home = before.owner(old);
        Set<String> family = home == null ? Set.of() : before.family(old);
        return home != null
                && before.withDependents(home.path())
                        .flatMap(unit -> unit.classes().keySet().stream()
                                .filter(type -> unit.methods(type).values().stream()
                                        .anyMatch(method -> names.apply(method).contains(name)))
                                .map(type -> ClassFiles.read(
                                        requireNonNull(unit.file().classes().get(type)))))
                        .anyMatch(type -> type.methods.stream()
                                .anyMatch(method -> test.test(
                                        type, method, use -> use.name.equals(name) && family.contains(use.owner))));
    }

    public boolean isEmpty() {
        return fields.isEmpty();
    }

    /** Returns the field of that name if the change adds it to the class {@code declarer}, and otherwise null. */
    public @Nullable SourceField find(@Nullable String declarer, String name) {
        return fields.get(declarer + "." + name);
    }

    /** Whether the class declares a new field whose name and descriptor are {@code member}. */
    public boolean has(@Nullable String declarer, String member) {
        return fields.values().stream()
                .anyMatch(field ->
                        field.className().equals(declarer) && field.member().equals(member));
    }

    /**
     * Returns how many more calls of that method the class's file has than before the edit. If it has no more, then a
     * call in a new statement was only moved there, and has already run.
     */
    public long addedCalls(String className, MethodSummary.Call call) {
        return count(after.owner(className), call)
                - count(before.owner(predecessors.getOrDefault(className, className)), call);
    }

    /**
     * Whether the field is a reference without an initializer, and no code checks it for null. Leaving it unset would
     * then probably cause a {@code NullPointerException}.
     */
    public boolean isTakenForGranted(SourceField field) {
        String path = requireNonNull(after.owner(field.className())).path();
        return field.descriptor().length() > 1
                && field.initializer() == null
                && after.withDependents(path)
                        .filter(unit -> unit.usesAny(Set.of(field.member())))
                        .flatMap(unit -> ClassFiles.read(unit.file().classes()).values().stream())
                        .flatMap(type -> type.methods.stream())
                        .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                        .noneMatch(each -> each instanceof FieldInsnNode use
                                && use.name.equals(field.name())
                                && (use.getNext().getOpcode() == Opcodes.IFNULL
                                        || use.getNext().getOpcode() == Opcodes.IFNONNULL));
    }

    /**
     * Whether a reload hook may give the field its value: the class has a {@code deserialize}, or an {@code
     * afterReload} assigns the field.
     */
    public boolean isLeftToHooks(SourceField field) {
        return after.family(field.className()).stream()
                        .flatMap(name -> requireNonNull(after.classNamed(name)).members().keySet().stream())
                        .anyMatch(member -> member.startsWith("deserialize("))
                || after.withDependents(
                                requireNonNull(after.owner(field.className())).path())
                        .flatMap(unit -> unit.classes().values().stream())
                        .filter(type -> type.members().containsKey("afterReload()V"))
                        .anyMatch(type -> ReachedCode.during(after, type.name(), "afterReload()V")
                                .writes(field.name()));
    }

    private static long count(@Nullable Unit unit, MethodSummary.Call call) {
        return unit == null
                ? 0
                : unit.classes().keySet().stream()
                        .flatMap(name -> unit.methods(name).entrySet().stream())
                        .filter(method -> MethodSummary.fieldOf(method.getKey()) == null)
                        .flatMap(method -> method.getValue().calls().stream())
                        .filter(each -> each.owner().equals(call.owner())
                                && nameOf(each).equals(nameOf(call)))
                        .count();
    }

    /**
     * Returns the method's name without its descriptor, so that adding a parameter does not make the call a new one.
     */
    private static String nameOf(MethodSummary.Call call) {
        return call.member().split("\\(", -1)[0];
    }

    /**
     * Whether the field inherits a value: the old class, or a superclass or subclass from which it was moved, had a
     * field of its name or former name.
     */
    private boolean hadValue(SourceField field, String oldClass, BuildType buildType) {
        Set<String> related = new HashSet<>(before.lineage(oldClass));
        related.addAll(before.family(oldClass));
        return related.stream()
                .filter(name -> before.owner(name) != null)
                .flatMap(name -> requireNonNull(before.owner(name)).fields(name, buildType).values().stream())
                .anyMatch(old -> (old.name().equals(field.name())
                                || field.formerNames().contains(old.name()))
                        && (old.className().equals(oldClass)
                                || old.isStatic() == field.isStatic()
                                        && !Optional.ofNullable(after.classNamed(old.className()))
                                                .map(type -> type.members().containsKey(old.member()))
                                                .orElse(false)));
    }
}
