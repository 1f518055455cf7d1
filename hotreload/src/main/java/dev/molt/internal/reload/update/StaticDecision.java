package dev.molt.internal.reload.update;

import dev.molt.ResetOnReload;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.ReachedCode;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether and how the new version of a {@link StaticPart} runs.
 *
 * @param edit why the part must run again; null if it only initializes new fields
 * @param old the old version's result; null if that could not be run
 * @param outputs the fields that the part sets
 * @param freshOutputs those of the outputs that have no value from the old code
 */
record StaticDecision(
        StaticPart part,
        ReachedCode code,
        @Nullable StaticEdit edit,
        @Nullable OldResult old,
        List<Field> outputs,
        List<Field> freshOutputs,
        boolean isNewPart) {
    enum Action {
        /** The initializer or static block does not run, and its fields keep their live values. */
        SKIP,
        /**
         * The field is only read, which runs its initializer if that has not happened yet. This is for a field that a
         * patch has added, and that is therefore initialized at its first use. Another initializer may have used the
         * field already, and its own must not run twice.
         */
        READ,
        /** The initializer runs, and its result is assigned to the field. */
        ASSIGN,
        /**
         * The initializer or static block runs under a {@link SideEffectWatch}, and its results are merged into the
         * live values.
         */
        MERGE
    }

    /**
     * Gathers the facts for deciding how one part of a static initializer runs. {@code fresh} are the static fields and
     * enum constants that have no value from the old code.
     */
    static StaticDecision of(
            StaticPart part,
            ReachedCode code,
            @Nullable StaticEdit edit,
            @Nullable OldResult old,
            Collection<Field> fresh,
            Generation after) {
        List<Field> outputs = part.outputs(code, after);
        boolean isNew =
                !part.isBlocks() && fresh.contains(Layout.of(part.type()).declaredField(part.name()));
        List<Field> freshOutputs = outputs.stream()
                .filter(field -> isNew
                        || fresh.contains(field)
                        || edit != null && part.isConstant() && isAdded(field, edit, old))
                .toList();
        return new StaticDecision(part, code, edit, old, outputs, freshOutputs, isNew);
    }

    /**
     * Decides whether and how the new version of the {@link StaticPart} runs. Throws {@link SaveWaits} if it must run
     * and cannot do so safely.
     */
    Action action() {
        if (edit != null && freshOutputs.isEmpty() && !isExact() && !runsThoughInexact(edit)) {
            return Action.SKIP;
        }
        if (!part.isBlocks()
                && !part.isConstant()
                && (old == null || isNewPart && old.effects().isEmpty())) {
            Field field = outputs.get(0);
            return edit == null && OpenField.of(field).isInCells() && !field.isAnnotationPresent(ResetOnReload.class)
                    ? Action.READ
                    : Action.ASSIGN;
        }
        if (ranBefore() && old == null && code.writesOutside()) {
            throw runsTwice();
        }
        return Action.MERGE;
    }

    /**
     * Whether the old and the new version of the {@link StaticPart} are both deterministic, so that their results
     * differ only because of the edit.
     */
    boolean isExact() {
        return old != null && old.isExact() && code.onlyComputes();
    }

    /**
     * Whether the {@link StaticPart} may have changed other statics when it ran before the edit, as by registering
     * something. The new run's side effects must then be undone, or they would happen twice.
     */
    boolean repeatsEffects() {
        return ranBefore() && (old == null || !old.effects().isEmpty());
    }

    /**
     * Whether the save must wait if the edited initializer's result cannot be merged into the field. That applies only
     * to final fields. A field that is not final counts as game state, and may keep its value.
     */
    boolean mustReach(Field field) {
        return edit != null
                && !part.isConstant()
                && SourceFacts.isDeclaredFinal(field)
                && (old != null && old.isExact() && edit.reason() != StaticEdit.Reason.REACHES_CONSTRUCTOR
                        || edit.mayOutdateObjectIn(part, List.of(field)));
    }

    SaveWaits runsTwice() {
        return new SaveWaits(
                part.place(),
                part.description() + " would have to run again, and what it registers elsewhere would be there twice");
    }

    private boolean ranBefore() {
        return edit != null || part.isBlocks() && freshOutputs.size() < outputs.size();
    }

    /**
     * Whether to run the {@link StaticPart} again although it is not known to be deterministic, as when it uses a
     * library, a file, the clock or random numbers. Throws {@link SaveWaits} if its result may be outdated and it
     * cannot safely run again.
     */
    private boolean runsThoughInexact(StaticEdit edit) {
        if (part.isConstant() || part.isBlocks() && edit.isDirect()) {
            return edit.isDirect();
        }
        List<Field> finals =
                outputs.stream().filter(SourceFacts::isDeclaredFinal).toList();
        if (edit.reason() == StaticEdit.Reason.EDITED) {
            return !finals.isEmpty() || old != null;
        }
        if (!part.isBlocks()
                && !finals.isEmpty()
                && Likeness.isUnchangeable(OpenField.of(finals.get(0)).get(null))) {
            return true;
        }
        boolean mayBeOutdated = edit.mayOutdateObjectIn(part, outputs);
        if (mayBeOutdated && (old == null || code.writesOutside() || code.usesWorld())) {
            throw new SaveWaits(
                    part.place(),
                    part.description() + " uses " + edit.cause() + ", which was edited, and cannot safely run again");
        }
        return mayBeOutdated;
    }

    private static boolean isAdded(Field field, StaticEdit edit, @Nullable OldResult old) {
        ClassPair pair = edit.pair();
        return old != null
                ? !old.gives(field)
                : field.getDeclaringClass() == pair.type()
                        && pair.oldFields().keySet().stream()
                                .map(pair::nameAfter)
                                .noneMatch(field.getName()::equals);
    }
}
