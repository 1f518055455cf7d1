package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.ResetOnReload;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Conversions;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.ReloadWarnings;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates again the parts of static initializers that are new, were edited, or use something edited. No other part runs.
 *
 * <p>A part that only works out values runs in its old version too, and {@link Merge} compares the results. What the old version
 * did to other statics has happened already, so the new one's effects count only where the old one had none.
 */
final class StaticUpdates {
    /** A part that was not edited is not worth a long look at the statics that it uses. */
    private static final long MOST_BYTES_FOR_A_CHECK = 2_000_000;

    /**
     * What the old code gives.
     *
     * @param values by the fields' new names
     * @param isExact whether it gives the same each time, as it uses no library, file, clock or chance
     */
    private record First(Map<String, @Nullable Object> values, List<@Nullable Object> effects, boolean isExact) {}

    private final List<StaticEdit> edits;
    private final ClassMapping mapping;
    private final UpdateWriter changes;
    private final Runnable progress;
    private final Map<StaticEdit, First> firsts = new IdentityHashMap<>();

    /** By cause, the static finals that an edit could not reach. */
    private final Map<String, Set<Field>> kept = new LinkedHashMap<>();

    StaticUpdates(List<StaticEdit> edits, ClassMapping mapping, UpdateWriter changes, Runnable progress) {
        this.edits = edits;
        this.mapping = mapping;
        this.changes = changes;
        this.progress = progress;
    }

    /** Call it while the old code is in place. {@code carried} gets what a swap must take along. */
    void runOldCode(Consumer<Object> carried) {
        for (StaticEdit edit : edits) {
            progress.run();
            First first = firstOf(edit);
            if (first != null) {
                firsts.put(edit, first);
                carried.accept(first.values);
                carried.accept(first.effects);
            }
        }
    }

    /** {@code fresh} are the static fields and enum constants that have no value from the old code. */
    void apply(Collection<Field> fresh, ReloadWarnings warnings) {
        Map<StaticPart, Optional<StaticEdit>> parts = new LinkedHashMap<>();
        fresh.forEach(field -> parts.put(StaticPart.of(field), Optional.empty()));
        edits.forEach(edit -> parts.put(new StaticPart(edit.pair().type(), edit.name()), Optional.of(edit)));
        for (StaticPart part : inOrder(parts.keySet())) {
            progress.run();
            update(part, requireNonNull(parts.get(part)).orElse(null), fresh);
        }
        kept.forEach((cause, fields) -> warnings.staleStatics(List.copyOf(fields), cause));
    }

    /** Null where the old code cannot be run again without harm, or throws. */
    private @Nullable First firstOf(StaticEdit edit) {
        StaticPart part = new StaticPart(edit.pair().old(), edit.oldName());
        ReachedCode code = part.code(mapping.before());
        boolean isEdited = edit.reason() == StaticEdit.Reason.EDITED;
        // A field's initializer can be judged without its old value, but an enum's arguments and a block's tables
        // cannot.
        boolean isNeeded = isEdited && part.isConstant()
                || part.isBlocks() && edit.reason().compareTo(StaticEdit.Reason.USES_EDIT) <= 0;
        if (!code.onlyComputes() && !(isNeeded && !code.writesOutside())) {
            return null;
        }
        List<Field> outputs = part.outputs(mapping.before());
        SideEffectWatch trial;
        try {
            trial = new SideEffectWatch(
                    code, outputs, mapping.before(), isEdited || isNeeded ? Long.MAX_VALUE : MOST_BYTES_FOR_A_CHECK);
        } catch (Snapshot.TooLarge tooMuchToWatch) {
            return null;
        }
        Map<Object, Object> twins = new IdentityHashMap<>();
        Map<String, @Nullable Object> values = new HashMap<>();
        List<@Nullable Object> effects;
        try {
            part.run(outputs, twins).forEach((name, value) -> values.put(nameAfter(edit.pair(), name), value));
            effects = trial.effects();
        } catch (RuntimeException needsAnEarlierState) {
            trial.undo();
            return null;
        }
        if (!effects.isEmpty()) {
            trial.undo();
        }
        Twins.replace(twins, List.of(values, effects), trial::existed);
        if (edit.name().equals(StaticBlocks.NAME)) {
            addOwnInitializers(edit.pair(), values);
        }
        return new First(values, effects, code.onlyComputes());
    }

    /** The new blocks may fill fields that the old ones left alone. */
    private static void addOwnInitializers(ClassPair pair, Map<String, @Nullable Object> values) {
        for (SourceField old : pair.oldFields().values()) {
            Initializer initializer = old.initializer();
            String name = nameAfter(pair, old.name());
            if (old.isStatic()
                    && !old.isSynthetic()
                    && !values.containsKey(name)
                    && (initializer == null || initializer.isTimeless())) {
                values.put(name, InitialValue.orZero(pair.oldField(old.name()), null));
            }
        }
    }

    private static String nameAfter(ClassPair pair, String name) {
        return Optional.ofNullable(pair.successorOf(name))
                .map(SourceField::name)
                .orElse(name);
    }

    private void update(StaticPart part, @Nullable StaticEdit edit, Collection<Field> fresh) {
        First first = edit == null ? null : firsts.get(edit);
        List<Field> outputs = part.outputs(mapping.after());
        boolean isNew =
                !part.isBlocks() && fresh.contains(Layout.of(part.type()).declaredField(part.name()));
        Predicate<Field> isFresh = field ->
                isNew || fresh.contains(field) || edit != null && part.isConstant() && isAdded(field, edit, first);
        if (edit != null
                && outputs.stream().noneMatch(isFresh)
                && (first == null || !part.code(mapping.after()).onlyComputes())
                && !runsWithoutComparison(part, edit, outputs)) {
            return;
        }
        if (!part.isBlocks() && !part.isConstant() && (first == null || isNew && first.effects.isEmpty())) {
            Field field = outputs.get(0);
            // A field that a patch adds runs its initializer at its first use, which an earlier part may have made.
            if (edit == null && OpenField.of(field).isInCells() && !field.isAnnotationPresent(ResetOnReload.class)) {
                OpenField.of(field).get(null);
            } else {
                changes.set(field, Statics.HOLDER, InitialValue.orZero(field, null));
            }
            return;
        }
        runAndMerge(part, edit, first, outputs, isFresh);
    }

    private void runAndMerge(
            StaticPart part,
            @Nullable StaticEdit edit,
            @Nullable First first,
            List<Field> outputs,
            Predicate<Field> isFresh) {
        ReachedCode code = part.code(mapping.after());
        boolean ranBefore = edit != null || part.isBlocks() && !outputs.stream().allMatch(isFresh);
        if (ranBefore && first == null && code.writesOutside()) {
            throw twice(part);
        }
        SideEffectWatch trial =
                new SideEffectWatch(code, part.isBlocks() ? outputs : List.of(), mapping.after(), Long.MAX_VALUE);
        Map<Object, Object> twins = new IdentityHashMap<>();
        Map<String, @Nullable Object> now;
        try {
            now = part.run(outputs, twins);
        } catch (RuntimeException | Error failure) {
            trial.undo();
            throw failure;
        }
        List<@Nullable Object> effects = trial.effects();
        boolean repeatsEffects = ranBefore && (first == null || !first.effects.isEmpty());
        if (!effects.isEmpty() && repeatsEffects) {
            trial.undo();
        } else if (!effects.isEmpty()) {
            changes.onUndo(trial::undo);
        }
        Twins.replace(twins, List.of(now, effects), repeatsEffects ? trial::existed : any -> false);
        trial.replaceInStatics(twins);
        if (repeatsEffects
                && !(first == null
                        ? effects.isEmpty() || part.isConstant()
                        : haveSameEffects(first, now, effects)
                                && (part.isConstant()
                                        || outputs.stream()
                                                .noneMatch(field -> isFresh.test(field)
                                                        && first.values.containsKey(field.getName()))))) {
            if (edit != null && edit.reason() == StaticEdit.Reason.REACHES_CONSTRUCTOR) {
                return;
            }
            throw twice(part);
        }
        Merge merge = new Merge(changes, trial::existed, first != null && first.isExact && code.onlyComputes());
        for (Field field : outputs) {
            Object value = now.get(field.getName());
            if (isFresh.test(field)) {
                merge.replace(field, part.holder(), value);
                continue;
            }
            boolean isMerged = first != null
                    && first.values.containsKey(field.getName())
                    && (follow(merge, part, field, convert(first.values.get(field.getName()), field), value)
                            || first.isExact);
            if (!isMerged && edit != null && takesWithoutComparison(part, edit, field, value)) {
                merge.replace(field, part.holder(), value);
            }
        }
        merge.finish().stream()
                .filter(field -> edit != null
                        && first != null
                        && first.isExact
                        && edit.reason() != StaticEdit.Reason.REACHES_CONSTRUCTOR
                        && !part.isConstant()
                        && SourceFacts.isDeclaredFinal(field))
                .forEach(field -> noteKept(requireNonNull(edit), field));
        if (!repeatsEffects && !effects.isEmpty()) {
            Twins.replace(merge.twins(), effects, any -> false);
            trial.replaceInStatics(merge.twins());
        }
    }

    /** Returns whether the edit could be brought in. An enum's edited argument holds even where the game has changed the field. */
    private static boolean follow(
            Merge merge, StaticPart part, Field field, @Nullable Object first, @Nullable Object now) {
        Initializer initializer = SourceFacts.initializerOf(field);
        boolean isArgument =
                part.isConstant() && (initializer == null || initializer.kind() == Initializer.Kind.ENTANGLED);
        if (isArgument && Likeness.isUnchangeable(now) && !Likeness.isAlike(first, now)) {
            merge.replace(field, part.holder(), now);
            return true;
        }
        // If a static block has filled a collection, assume that the field still holds that same collection, even if it
        // is not final. Games hardly ever assign another one.
        return merge.follow(
                field,
                part.holder(),
                first,
                now,
                part.isBlocks() && (Rows.of(first) != null || first instanceof Map<?, ?>));
    }

    /** The old code's value, for a field that may have another type now. */
    static @Nullable Object convert(@Nullable Object first, Field field) {
        return field.getType().isInstance(first) ? first : Conversions.convert(first, field.getGenericType());
    }

    /** The objects that the two runs have made count as the same, as {@link Merge} sees to their differences. */
    private static boolean haveSameEffects(
            First first, Map<String, @Nullable Object> now, List<@Nullable Object> effects) {
        Map<Object, Object> partners = new IdentityHashMap<>();
        first.values.forEach((name, value) -> {
            Object other = now.get(name);
            if (value != null && other != null && ScriptLoader.of(value.getClass()) != null) {
                partners.put(value, other);
            }
        });
        return Likeness.isAlike(first.effects, effects, partners);
    }

    private static boolean isAdded(Field field, StaticEdit edit, @Nullable First first) {
        return first != null
                ? !first.values.containsKey(field.getName())
                : field.getDeclaringClass() == edit.pair().type()
                        && edit.pair().oldFields().keySet().stream()
                                .noneMatch(old -> nameAfter(edit.pair(), old).equals(field.getName()));
    }

    /** Decides for a part that uses a library, a file, the clock or chance. Those that stay as they are get a warning. */
    private boolean runsWithoutComparison(StaticPart part, StaticEdit edit, List<Field> outputs) {
        StaticEdit.Reason reason = edit.reason();
        if (part.isConstant() || part.isBlocks() && reason.compareTo(StaticEdit.Reason.USES_EDIT) <= 0) {
            return reason.compareTo(StaticEdit.Reason.USES_EDIT) <= 0;
        }
        List<Field> finals =
                outputs.stream().filter(SourceFacts::isDeclaredFinal).toList();
        if (reason == StaticEdit.Reason.EDITED) {
            return !finals.isEmpty() || firsts.containsKey(edit);
        }
        if (!part.isBlocks()
                && !finals.isEmpty()
                && Likeness.isUnchangeable(OpenField.of(finals.get(0)).get(null))) {
            return true;
        }
        // Through other statics, an edit reaches much that owes nothing to it.
        if (reason == StaticEdit.Reason.USES_EDIT
                || reason == StaticEdit.Reason.REACHES_EDIT && edit.cause().endsWith("()")) {
            finals.stream()
                    .filter(field -> mapping.staleStatics().stream()
                            .anyMatch(stale -> stale.field().equals(field.getName())))
                    .forEach(field -> noteKept(edit, field));
        }
        return false;
    }

    /** Without the old code's value, only a final field is known to hold what the initializer gave. */
    private boolean takesWithoutComparison(StaticPart part, StaticEdit edit, Field field, @Nullable Object now) {
        Object live = OpenField.of(field).get(part.holder());
        if (Likeness.isAlike(live, now)) {
            return false;
        }
        SourceField old = edit.pair().oldFields().get(field.getName());
        SourceField source = SourceFacts.sourceOf(field);
        boolean isEdited =
                old != null && source != null && FieldFate.of(old, source, mapping::withNewNames) != FieldFate.KEEP;
        if (SourceFacts.isDeclaredFinal(field)
                && (isEdited || Likeness.isUnchangeable(live) || now instanceof Forwarder)) {
            return true;
        }
        if (part.isBlocks()
                && (isEdited || edit.reason() == StaticEdit.Reason.USES_EDIT && !Likeness.isUnchangeable(live))) {
            throw new SaveWaits(
                    field,
                    "an edited static block fills '" + field.getName()
                            + "', and it cannot be told what the game has changed there");
        }
        return false;
    }

    private void noteKept(StaticEdit edit, Field field) {
        kept.computeIfAbsent(edit.cause(), unused -> new LinkedHashSet<>()).add(field);
    }

    private static SaveWaits twice(StaticPart part) {
        return new SaveWaits(
                part.place(),
                (part.isBlocks() ? "a static block" : "the initializer of '" + part.name() + "'")
                        + " would have to run again, and what it registers elsewhere would be there twice");
    }

    /** Each part comes after those whose fields it reads, and otherwise in the order of its source. */
    private List<StaticPart> inOrder(Set<StaticPart> parts) {
        List<StaticPart> sorted = parts.stream()
                .sorted(Comparator.comparing((StaticPart part) -> part.type().getName())
                        .thenComparing(StaticUpdates::positionOf))
                .toList();
        Map<StaticPart, List<StaticPart>> needs = new HashMap<>();
        for (StaticPart part : parts.size() > 1 ? sorted : List.<StaticPart>of()) {
            ReachedCode code = part.code(mapping.after());
            Stream<StaticPart> listed = sorted.stream()
                    .filter(other -> other.isConstant()
                            && !part.isConstant()
                            && code.calls("values()[" + other.type().descriptorString()));
            needs.put(
                    part,
                    Stream.concat(
                                    listed,
                                    SideEffectWatch.staticsOf(code, mapping.after())
                                            .flatMap(read -> readParts(read, part)))
                            .filter(parts::contains)
                            .toList());
        }
        List<StaticPart> order = new ArrayList<>(Graphs.latestFinishedFirst(sorted, needs));
        Collections.reverse(order);
        return order;
    }

    /** Whoever reads another class's static finds that class initialized as a whole, if the JVM can help it. */
    private static Stream<StaticPart> readParts(Field read, StaticPart reader) {
        StaticPart own = StaticPart.of(read);
        return own.type() == reader.type() || read.isEnumConstant()
                ? Stream.of(own)
                : Stream.of(own, new StaticPart(own.type(), StaticBlocks.NAME));
    }

    private static int positionOf(StaticPart part) {
        return part.isBlocks()
                ? Integer.MAX_VALUE
                : Layout.of(part.type())
                        .staticFields()
                        .indexOf(Layout.of(part.type()).declaredField(part.name()));
    }
}
