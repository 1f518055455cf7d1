package dev.molt.internal.reload.update;

import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.Likeness;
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
 * What the old version of a {@link StaticPart} gives when it is run once more.
 *
 * @param values by the fields' new names
 * @param effects what it did to other statics, which has been taken back
 * @param isExact whether it gives the same each time, as it uses no library, file, clock or chance
 */
record OldResult(Map<String, @Nullable Object> values, List<@Nullable Object> effects, boolean isExact) {
    /** A part that was not edited is not worth a long look at the statics that it uses. */
    private static final long MOST_BYTES_FOR_A_CHECK = 2_000_000;

    /** Call it while the old code is in place. Returns null if that code cannot be run again without harm, or throws. */
    static @Nullable OldResult of(StaticEdit edit, Generation before) {
        StaticPart part = new StaticPart(edit.pair().old(), edit.oldName());
        ReachedCode code = part.code(before);
        List<Field> outputs = part.outputs(code, before);
        boolean isEdited = edit.reason() == StaticEdit.Reason.EDITED;
        // An edited initializer of a field can be judged without its old value. An enum's arguments and a block's
        // tables cannot, nor can an object that an edited method has made.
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
        Map<Object, Object> twins = new IdentityHashMap<>();
        Map<String, @Nullable Object> values = new HashMap<>();
        List<@Nullable Object> effects;
        try {
            part.run(outputs, twins)
                    .forEach((name, value) -> values.put(edit.pair().nameAfter(name), value));
            effects = trial.effects();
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

    /** The objects that the two runs have made count as the same, as {@link Merge} sees to their differences. */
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

    /** The new blocks may fill fields that the old ones left alone. */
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
