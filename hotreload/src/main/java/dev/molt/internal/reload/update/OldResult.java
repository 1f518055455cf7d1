package dev.molt.internal.reload.update;

import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.ReachedCode;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of running the old version of a {@link StaticPart} again, for comparison with the live values.
 *
 * @param values the values that it gave, keyed by the fields' new names
 * @param effects its side effects on other static fields, which have been undone
 * @param isExact whether it is deterministic, as it uses no library, file, clock or random number
 */
record OldResult(Map<String, @Nullable Object> values, List<@Nullable Object> effects, boolean isExact) {
    /**
     * The size limit for the snapshot of static data that is taken to detect an old initializer's side effects. Beyond
     * it, the initializer is not run again. There is no limit if the initializer itself was edited, or its old result
     * is needed to merge the edit.
     */
    private static final long MOST_BYTES_FOR_A_CHECK = 2_000_000;

    /**
     * Runs the old version, so call it before the new code is installed. Returns null if it throws, or cannot safely
     * run again.
     */
    static @Nullable OldResult of(StaticEdit edit, Generation before) {
        StaticPart part = new StaticPart(edit.pair().old(), edit.oldName());
        ReachedCode code = part.code(before);
        List<Field> outputs = part.outputs(code, before);
        boolean isEdited = edit.reason() == StaticEdit.Reason.EDITED;
        // Code that is not deterministic, such as code that reads a file, runs again only if the merge needs its old
        // result. It does for an edit of an enum constant's arguments, of a static block, or of a method that built the
        // field's object. It does not for an edit of an ordinary field's initializer.
        boolean isNeeded = isEdited && part.isConstant()
                || part.isBlocks() && edit.isDirect()
                || edit.mayOutdateObjectIn(part, outputs) && !code.usesWorld();
        if (!code.onlyComputes() && !(isNeeded && !code.writesOutside())) {
            return null;
        }
        SideEffectWatch trial;
        try {
            trial = new SideEffectWatch(
                    code, outputs, before, isEdited || isNeeded ? Long.MAX_VALUE : MOST_BYTES_FOR_A_CHECK);
        } catch (Snapshot.TooLarge tooMuchToWatch) {
            return null;
        }
        part.holdOtherThreads(code, outputs);
        Map<Object, Object> twins = new IdentityHashMap<>();
        Map<String, @Nullable Object> values = new HashMap<>();
        List<@Nullable Object> effects;
        try {
            part.run(outputs, twins)
                    .forEach((name, value) -> values.put(edit.pair().nameAfter(name), value));
            effects = trial.effects();
        } catch (SaveWaits givenUp) {
            trial.undo();
            throw givenUp;
        } catch (RuntimeException needsAnEarlierState) {
            trial.undo();
            return null;
        }
        if (!effects.isEmpty()) {
            trial.undo();
        }
        Twins.replace(twins, List.of(values, effects), trial::existed);
        if (edit.isOfBlocks()) {
            addOwnInitializers(edit.pair(), values);
        }
        return new OldResult(values, effects, code.onlyComputes());
    }

    boolean gives(Field field) {
        return values.containsKey(field.getName());
    }

    /**
     * Whether the new version of the initializer had the same side effects as the old version. The objects that the two
     * runs made for the same field count as equal, because {@link Merge} handles their differences.
     */
    boolean hasSameEffects(Map<String, @Nullable Object> newValues, List<@Nullable Object> newEffects) {
        Map<Object, Object> partners = new IdentityHashMap<>();
        values.forEach((name, value) -> {
            Object other = newValues.get(name);
            if (value != null && other != null && ScriptLoader.of(value.getClass()) != null) {
                partners.put(value, other);
            }
        });
        return Likeness.isAlike(effects, newEffects, partners);
    }

    /**
     * Adds to {@code values} the initial value of each static field that the class's old static blocks did not set. The
     * edited blocks may set such a field, and the merge then needs its old value for comparison.
     */
    private static void addOwnInitializers(ClassPair pair, Map<String, @Nullable Object> values) {
        for (SourceField old : pair.oldFields().values()) {
            Initializer initializer = old.initializer();
            String name = pair.nameAfter(old.name());
            if (old.isStatic()
                    && !old.isSynthetic()
                    && !values.containsKey(name)
                    && (initializer == null || initializer.isTimeless())) {
                values.put(name, InitialValue.orZero(pair.oldField(old.name()), null));
            }
        }
    }
}
