package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Records;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.runtime.PatchGate;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One part of a class's static initializer that can run alone: a field's initializer, the making of an enum's constant,
 * or the static blocks together with the initializers of the fields that they fill.
 *
 * @param name that of the field or constant, or {@link StaticBlocks#NAME}
 */
record StaticPart(Class<?> type, String name) {
    /**
     * Returns the code that gives the static field its first value: its own initializer if that can run alone, and
     * otherwise the class's static blocks.
     */
    static StaticPart of(Field field) {
        SourceField source = SourceFacts.sourceOf(field);
        return new StaticPart(
                field.getDeclaringClass(),
                source == null || source.standsAlone() ? field.getName() : StaticBlocks.NAME);
    }

    boolean isBlocks() {
        return name.equals(StaticBlocks.NAME);
    }

    boolean isConstant() {
        return !isBlocks() && field(name).isEnumConstant();
    }

    ReachedCode code(Generation generation) {
        return ReachedCode.during(
                generation.program(), ScriptLoader.internalName(type), MethodSummary.initializerOf(name));
    }

    /**
     * Returns the object whose fields this part of the static initializer sets: the enum constant that it creates, or
     * else {@code Statics.HOLDER}, the placeholder object that stands for the owner of static fields.
     */
    Object holder() {
        return isConstant() ? requireNonNull(OpenField.of(field(name)).get(null)) : Statics.HOLDER;
    }

    /**
     * Returns the fields that this part of the static initializer sets. For static blocks, that includes those set in
     * the methods that they call, such as a list that {@code static { add("saw"); }} fills.
     */
    List<Field> outputs(ReachedCode code, Generation generation) {
        if (isConstant()) {
            return Layout.of(holder().getClass()).instanceFields().stream()
                    .filter(field -> !field.isSynthetic())
                    .toList();
        } else if (!isBlocks()) {
            return List.of(field(name));
        }
        Set<Field> used = SideEffectWatch.staticsOf(code, generation).collect(Collectors.toSet());
        return Layout.of(type).staticFields().stream()
                .filter(field -> field.getDeclaringClass() == type && !field.isSynthetic() && !field.isEnumConstant())
                .filter(field -> of(field).isBlocks() || used.contains(field) && mayBeFilled(field, code))
                .toList();
    }

    /**
     * In a plain program, keeps other threads from using the {@code outputs} of static blocks until the commit ends.
     * Call it before {@link #run}, which resets those fields for a moment to run the blocks again.
     */
    void holdOtherThreads(ReachedCode code, List<Field> outputs) {
        if (!isBlocks() || !PatchGate.isCommitting()) {
            return;
        }
        if (code.usesParallelStream()) {
            throw new SaveWaits(
                    place(),
                    "a static block must run again while other threads are held, and its parallel stream needs them");
        }
        PatchGate.holdUsersOf(outputs);
    }

    /**
     * Runs this part of the static initializer with the code that is loaded now, and returns the values that it gives
     * the {@code outputs}, by field name. The live values of those fields do not change. For an enum constant, the run
     * creates a temporary copy, and {@code twins} gets an entry from that copy to the live constant.
     */
    Map<String, @Nullable Object> run(List<Field> outputs, Map<Object, Object> twins) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (isBlocks()) {
            Journal live = new Journal();
            PatchGate.repeatBlocks(
                    () -> runBlocks(outputs, live, values),
                    () -> live.undo(Runnable::run),
                    thread -> new SaveWaits(
                            place(),
                            "a static block must run again, and did not end while the thread '" + thread
                                    + "' was held. It is slow, or needs a lock that a held thread has"));
        } else if (isConstant()) {
            Object twin = requireNonNull(call(Initializer.METHOD_PREFIX + name));
            twins.put(twin, holder());
            outputs.forEach(
                    field -> values.put(field.getName(), OpenField.of(field).get(twin)));
        } else {
            values.put(name, InitialValue.orZero(field(name), null));
        }
        return values;
    }

    private void runBlocks(List<Field> outputs, Journal live, Map<String, @Nullable Object> values) {
        for (Field field : outputs) {
            Object first = of(field).isBlocks() ? Records.zero(field.getType()) : InitialValue.orZero(field, null);
            PatchGate.throwIfGivenUp();
            live.set(field, null, first);
        }
        if (hasBlocks()) {
            call(StaticBlocks.METHOD);
        }
        outputs.forEach(field -> values.put(field.getName(), OpenField.of(field).get(null)));
    }

    /** Returns what messages call this part of the static initializer, such as "a static block". */
    String description() {
        return isBlocks() ? "a static block" : "the initializer of '" + name + "'";
    }

    String place() {
        return SourceFacts.placeOf(type, isBlocks() ? "" : name);
    }

    /**
     * Whether the current source has static blocks. The loaded class cannot tell, because a patch leaves the method of
     * deleted blocks in it.
     */
    private boolean hasBlocks() {
        String className = ScriptLoader.internalName(type);
        MethodSummary blocks = requireNonNull(
                        requireNonNull(ScriptLoader.of(type)).versionWith(className))
                .unit()
                .methods(className)
                .get(MethodSummary.initializerOf(name));
        return blocks != null && !blocks.isEmpty();
    }

    /**
     * Whether the static blocks may fill this field: it is a container that its own initializer creates, or the blocks'
     * code assigns it. Its initializer, if any, must give the same value whenever it runs.
     */
    private boolean mayBeFilled(Field field, ReachedCode code) {
        Initializer initializer = SourceFacts.initializerOf(field);
        Class<?> kind = field.getType();
        boolean isContainer =
                kind.isArray() || Collection.class.isAssignableFrom(kind) || Map.class.isAssignableFrom(kind);
        return (initializer == null || initializer.isTimeless())
                && (isContainer && initializer != null || code.writes(field.getName()));
    }

    private Field field(String fieldName) {
        return requireNonNull(Layout.of(type).declaredField(fieldName));
    }

    private @Nullable Object call(String method) {
        return Reflect.call(requireNonNull(ScriptLoader.of(type)).generatedMethod(type, method, true), null);
    }
}
