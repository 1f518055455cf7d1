package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.shape.Access;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an instance field's initializer again if it was edited, or if it uses something that was: a static field, a
 * static method or a field of its own class. Only initializers without side effects are applied.
 */
final class InstanceFieldUpdates {
    /** The calls that are known not to modify the object whose fields an initializer reads. Any other call might. */
    private static final Pattern ONLY_READS = Pattern.compile(
            "java/lang/(Math|String|Integer|Float|Double)\\..*|org/joml/\\w+\\.<init>.*|java/util/\\w+\\.(<init>|of|size|get)\\(.*|[^.]+\\.=.*");

    /**
     * An instance field whose initializer must run again. {@code holders} are the live objects that have the field, and
     * {@code firsts} the old initializer's result for each of them.
     */
    private record Edit(
            ClassPair pair, SourceField old, SourceField field, List<Object> holders, List<@Nullable Object> firsts) {}

    private final ClassMapping mapping;
    private final List<Edit> edits = new ArrayList<>();

    InstanceFieldUpdates(List<ClassPair> edited, List<StaticEdit> statics, ClassMapping mapping) {
        this.mapping = mapping;
        EditedMembers members = new EditedMembers(edited, statics, mapping);
        Set<String> names = members.names();
        Set<ClassPair> classes = new LinkedHashSet<>(edited);
        Program program = mapping.before().program();
        members.files().stream()
                .flatMap(program::withDependents)
                .distinct()
                .map(Unit::rewrittenSoFar)
                .filter(Objects::nonNull)
                .flatMap(code -> code.initializers().entrySet().stream())
                .filter(each -> each.getValue().usesScripts() && each.getValue().namesAny(names))
                .map(each -> each.getKey().substring(0, each.getKey().indexOf('.')))
                .distinct()
                .sorted()
                .map(name -> ClassPair.of(name, mapping))
                .filter(Objects::nonNull)
                .forEach(classes::add);
        classes.stream()
                .filter(pair ->
                        !Enum.class.isAssignableFrom(pair.old()) && !pair.old().isRecord())
                .forEach(pair -> addEdits(pair, new HashSet<>(names)));
    }

    /** Returns the classes whose live instances must be passed to {@link #runOldCode}. */
    Stream<Class<?>> classes() {
        return edits.stream().map(edit -> edit.pair.old());
    }

    /**
     * Evaluates the old initializers, for comparison with the live values. Call it before the new code is installed.
     * The lists that it fills are passed to {@code carried}, so that a swap replaces the old objects in them.
     */
    void runOldCode(List<Object> objects, Consumer<Object> carried, Runnable progress) {
        for (Edit edit : edits) {
            Field field = edit.pair.oldField(edit.old.name());
            MethodSummary code = codeOf(edit.pair.oldUnit(), edit.old);
            List<Object> holders =
                    objects.stream().filter(edit.pair.old()::isInstance).toList();
            SideEffectWatch trial = holders.isEmpty()
                    ? null
                    : new SideEffectWatch(reach(code, mapping.before()), List.of(), mapping.before(), Long.MAX_VALUE);
            try {
                for (Object holder : holders) {
                    progress.run();
                    // A field that a patch added is initialized at its first use. Read it now, so that the old
                    // initializer gives it its value.
                    OpenField.of(field).get(holder);
                    edit.firsts.add(
                            edit.firsts.isEmpty() || code != null && code.usesThis()
                                    ? InitialValue.orZero(field, holder)
                                    : edit.firsts.get(0));
                }
                edit.holders.addAll(holders);
            } catch (RuntimeException needsAnEarlierState) {
                edit.firsts.clear();
            }
            if (trial != null && hasTakenBack(trial)) {
                edit.holders.clear();
            }
            carried.accept(edit.holders);
            carried.accept(edit.firsts);
        }
    }

    /** Evaluates the new initializers and merges their results. Call it after the static fields are updated. */
    void apply(UpdateWriter changes, Runnable progress) {
        for (Edit edit : edits) {
            if (!edit.holders.isEmpty()) {
                apply(edit, changes, progress);
            }
        }
    }

    private void apply(Edit edit, UpdateWriter changes, Runnable progress) {
        Field field = edit.pair.field(edit.field.name());
        SideEffectWatch trial = new SideEffectWatch(
                reach(codeOf(edit.pair.unit(), edit.field), mapping.after()),
                List.of(),
                mapping.after(),
                Long.MAX_VALUE);
        boolean isChecked = false;
        for (int i = 0; i < edit.holders.size(); i++) {
            Object holder = edit.holders.get(i);
            Object first = Merge.convert(edit.firsts.get(i), field);
            if (edit.pair.type().isInstance(holder)
                    && (edit.field.isFinal()
                            || field.getType().isArray()
                            || Likeness.isAlike(first, OpenField.of(field).get(holder)))) {
                progress.run();
                Object now = InitialValue.orZero(field, holder);
                if (!isChecked && hasTakenBack(trial)) {
                    return;
                }
                isChecked = true;
                Merge merge = new Merge(changes, trial::existed, true);
                merge.follow(field, holder, first, now, false);
                merge.finish();
            }
        }
    }

    private void addEdits(ClassPair pair, Set<String> editedNames) {
        for (SourceField old : pair.oldFields().values()) {
            SourceField field = old.isStatic() || old.isSynthetic() ? null : pair.successorOf(old.name());
            Initializer initializer = field == null || field.isStatic() ? null : field.initializer();
            if (field == null || initializer == null || !old.standsAlone() || !field.standsAlone()) {
                continue;
            }
            FieldFate fate = FieldFate.of(old, field, mapping::withNewNames);
            if ((fate == FieldFate.FOLLOW
                            || fate == FieldFate.KEEP && initializer.usesScripts() && initializer.namesAny(editedNames))
                    && isRepeatable(codeOf(pair.oldUnit(), old), old.className(), mapping.before())
                    && isRepeatable(codeOf(pair.unit(), field), field.className(), mapping.after())) {
                edits.add(new Edit(pair, old, field, new ArrayList<>(), new ArrayList<>()));
                editedNames.add(old.name());
            }
        }
    }

    private static boolean isRepeatable(@Nullable MethodSummary code, String className, Generation generation) {
        ReachedCode reach = reach(code, generation);
        return code == null
                || reach.onlyComputes()
                        && reach.staticsWritten().isEmpty()
                        && (!code.usesThis()
                                || code.fieldsWritten().isEmpty()
                                        && code.lambdas().isEmpty()
                                        && code.calls().stream()
                                                .allMatch(call -> ONLY_READS
                                                                .matcher(call.owner() + "." + call.member())
                                                                .matches()
                                                        || call.owner().equals(className)
                                                                && leavesItsObjectAlone(call, generation.program())));
    }

    /**
     * Whether the called method uses no instance field of its object. A method that only builds a list is an example.
     */
    private static boolean leavesItsObjectAlone(MethodSummary.Call call, Program program) {
        ReachedCode reach = ReachedCode.during(program, call.owner(), call.member());
        return Graphs.reach(
                        program.family(call.owner()),
                        name -> Optional.ofNullable(program.classNamed(name))
                                .map(ClassLinks::supertypes)
                                .orElse(List.of()))
                .stream()
                .map(program::classNamed)
                .filter(Objects::nonNull)
                .flatMap(type -> type.members().entrySet().stream())
                .filter(member -> !Access.isStatic(member.getValue()))
                .noneMatch(member -> reach.usesField(member.getKey()));
    }

    private static @Nullable MethodSummary codeOf(Unit unit, SourceField field) {
        return field.initializer() == null
                ? null
                : MethodSummary.ofInstanceField(
                        requireNonNull(unit.file().classes().get(field.className())), field.name());
    }

    private static ReachedCode reach(@Nullable MethodSummary code, Generation generation) {
        return code == null
                ? ReachedCode.from(generation.program(), List.of())
                : ReachedCode.during(generation.program(), code);
    }

    /**
     * Undoes the side effects of an initializer's trial run, and returns whether it had any. An initializer that
     * registers something, say in a static list, must run only when its object is constructed, so its field keeps the
     * live value.
     */
    private static boolean hasTakenBack(SideEffectWatch trial) {
        boolean hasActed = !trial.effects().isEmpty();
        if (hasActed) {
            trial.undo();
        }
        return hasActed;
    }
}
