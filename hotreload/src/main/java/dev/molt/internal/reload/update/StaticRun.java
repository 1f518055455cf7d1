package dev.molt.internal.reload.update;

import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the new version of a {@link StaticPart}, and merges its results into the live values with {@link Merge}. If the
 * old version had side effects on other statics, such as registering an item, those of the new run are undone so that
 * they do not happen twice.
 */
final class StaticRun {
    private final StaticDecision decision;
    private final StaticPart part;
    private final @Nullable StaticEdit edit;
    private final @Nullable OldResult old;
    private final ClassMapping mapping;
    private final UpdateWriter changes;
    private final HandedOutIds ids;

    StaticRun(StaticDecision decision, ClassMapping mapping, UpdateWriter changes, HandedOutIds ids) {
        this.decision = decision;
        this.mapping = mapping;
        this.changes = changes;
        this.ids = ids;
        part = decision.part();
        edit = decision.edit();
        old = decision.old();
    }

    void runAndMerge() {
        part.holdOtherThreads(decision.code(), decision.outputs());
        SideEffectWatch trial = new SideEffectWatch(
                decision.code(), part.isBlocks() ? decision.outputs() : List.of(), mapping.after(), Long.MAX_VALUE);
        Map<Object, Object> twins = new IdentityHashMap<>();
        Map<String, @Nullable Object> now;
        try {
            now = part.run(decision.outputs(), twins);
        } catch (RuntimeException | Error failure) {
            trial.undo();
            throw failure;
        }
        List<@Nullable Object> effects = trial.effects();
        boolean repeatsEffects = decision.repeatsEffects();
        if (!effects.isEmpty() && repeatsEffects) {
            trial.undo();
        } else if (!effects.isEmpty()) {
            changes.onUndo(trial::undo);
        }
        Twins.replace(twins, List.of(now, effects), repeatsEffects ? trial::existed : any -> false);
        trial.replaceInStatics(twins);
        if (repeatsEffects && !hasOnlyOldEffects(now, effects)) {
            if (edit != null && edit.reason() == StaticEdit.Reason.REACHES_CONSTRUCTOR) {
                return;
            }
            throw decision.runsTwice();
        }
        if (part.isBlocks() && old != null) {
            ids.requireUnused(decision, old, now);
        }
        Merge merge = new Merge(changes, trial::existed, decision.isExact());
        decision.outputs().forEach(field -> update(merge, field, now.get(field.getName())));
        merge.finish();
        if (!repeatsEffects && !effects.isEmpty()) {
            Twins.replace(merge.twins(), effects, any -> false);
            trial.replaceInStatics(merge.twins());
        }
    }

    private boolean hasOnlyOldEffects(Map<String, @Nullable Object> now, List<@Nullable Object> effects) {
        if (old == null) {
            return effects.isEmpty() || part.isConstant();
        }
        return old.hasSameEffects(now, effects)
                && (part.isConstant() || decision.freshOutputs().stream().noneMatch(old::gives));
    }

    private void update(Merge merge, Field field, @Nullable Object now) {
        if (decision.freshOutputs().contains(field)) {
            merge.replace(field, part.holder(), now);
            return;
        }
        boolean isSettled = false;
        if (old != null && old.gives(field)) {
            Object first = Merge.convert(old.values().get(field.getName()), field);
            isSettled = follow(merge, field, first, now) || old.isExact();
        }
        if (!isSettled && edit != null && takesWithoutComparison(edit, field, now)) {
            merge.replace(field, part.holder(), now);
        } else if (merge.hasConflictIn(field) && decision.mustReach(field)) {
            throw new SaveWaits(
                    field,
                    "the edit gives '" + field.getName()
                            + "' another value, which cannot be merged with what the game has changed in it");
        }
    }

    /**
     * Merges the edit into one field, and returns whether that succeeded. An edited argument of an enum constant, as
     * from {@code ORC(5)} to {@code ORC(8)}, wins even if the game has changed the field.
     */
    private boolean follow(Merge merge, Field field, @Nullable Object first, @Nullable Object now) {
        Initializer initializer = SourceFacts.initializerOf(field);
        boolean isArgument =
                part.isConstant() && (initializer == null || initializer.kind() == Initializer.Kind.ENTANGLED);
        if (isArgument && Likeness.isUnchangeable(now) && !Likeness.isAlike(first, now)) {
            merge.replace(field, part.holder(), now);
            return true;
        }
        // If a static block has filled a collection, assume that the field still holds that same collection, even if it
        // is not final. Games hardly ever assign another one.
        boolean isOriginal = part.isBlocks() && (Rows.countOf(first) >= 0 || first instanceof Map<?, ?>);
        return merge.follow(field, part.holder(), first, now, isOriginal);
    }

    /**
     * Whether to simply overwrite the field with the new initializer's result, {@code now}. This is the fallback for an
     * edit that cannot be merged, as when the old initializer's result is unknown. Only a final field can be
     * overwritten, since the game cannot have assigned it. Throws {@link SaveWaits} if an edited static block fills a
     * field that cannot be overwritten.
     */
    private boolean takesWithoutComparison(StaticEdit edit, Field field, @Nullable Object now) {
        Object live = OpenField.of(field).get(part.holder());
        if (Likeness.isAlike(live, now)) {
            return false;
        }
        SourceField before = edit.pair().oldFields().get(field.getName());
        SourceField source = SourceFacts.sourceOf(field);
        boolean isEdited = before != null
                && source != null
                && FieldFate.of(before, source, mapping::withNewNames) != FieldFate.KEEP;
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
}
