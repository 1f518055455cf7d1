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
 * Whether the new version of a {@link StaticPart} runs, and the facts from which that follows.
 *
 * @param edit null for a part that only gives new fields their values
 * @param old null if the old version could not be run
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
        /** The live values stay. */
        SKIP,
        /** The field was added by a patch, and runs its initializer at its first use. An earlier part may have made that use. */
        READ,
        /** The field takes what its initializer gives. */
        ASSIGN,
        /** The part runs under watch, and its results are merged into the live values. */
        MERGE
    }

    /** {@code fresh} are the static fields and enum constants that have no value from the old code. */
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

    /** Throws {@link SaveWaits} if the part must run and cannot. */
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

    /** Whether the results of the old version and the new differ by the edit alone, and not by chance. */
    boolean isExact() {
        return old != null && old.isExact() && code.onlyComputes();
    }

    /** Whether the part may have had its effects on other statics already, so that those of the new run must be taken back. */
    boolean repeatsEffects() {
        return ranBefore() && (old == null || !old.effects().isEmpty());
    }

    /** Whether the save must wait if the edit cannot be merged into that field. Other fields count as the game's state. */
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

    /** Decides for a part that uses a library, a file, the clock or chance. */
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
