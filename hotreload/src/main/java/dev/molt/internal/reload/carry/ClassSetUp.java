package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Records;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs a class's static blocks, or the making of an enum's constant, once more. Comparing the old code's result with the live values
 * tells which of those the game has not changed.
 */
public final class ClassSetUp {
    private ClassSetUp() {}

    /**
     * Whether running that part again can have no effect but its result. It may assign the fields that its blocks fill, and read only those
     * and values that cannot change.
     *
     * @param part an enum's constant, or {@link StaticBlocks#NAME}
     * @param running gives the present values
     */
    public static boolean isRepeatable(Program program, String className, String part, Generation running) {
        ReachedCode code = ReachedCode.during(program, className, MethodSummary.initializerOf(part));
        Set<MethodSummary.Call> filled = part.equals(StaticBlocks.NAME) ? filledBy(program, className) : Set.of();
        return code.onlyComputes()
                && filled.containsAll(code.staticsWritten())
                && code.staticsRead().stream().allMatch(read -> filled.contains(read) || isFixed(read, running));
    }

    /** What the blocks of the code that is in place give the fields that they fill. The fields are left as they were. */
    public static Map<String, @Nullable Object> runBlocks(Class<?> type, Program program) {
        List<Field> fields = filledBy(program, ScriptLoader.internalName(type)).stream()
                .map(field -> requireNonNull(
                        Layout.of(type).declaredField(requireNonNull(MethodSummary.fieldOf(field.member())))))
                .toList();
        Journal live = new Journal();
        Map<String, @Nullable Object> values = new HashMap<>();
        try {
            fields.forEach(field -> live.set(field, null, Records.zero(field.getType())));
            if (!fields.isEmpty()) {
                call(type, StaticBlocks.METHOD);
            }
            fields.forEach(
                    field -> values.put(field.getName(), OpenField.of(field).get(null)));
        } finally {
            live.undo(Runnable::run);
        }
        return values;
    }

    /** A twin of the enum's constant, as the code that is in place makes it. */
    public static Object makeConstant(Class<?> type, String name) {
        return requireNonNull(call(type, Initializer.METHOD_PREFIX + name));
    }

    /** The class's own static fields that its blocks assign. Those that they only fill are among them, as their initializers count as part of the blocks. */
    private static Set<MethodSummary.Call> filledBy(Program program, String className) {
        MethodSummary blocks = requireNonNull(program.owner(className))
                .methods(className)
                .get(MethodSummary.initializerOf(StaticBlocks.NAME));
        return blocks == null
                ? Set.of()
                : blocks.staticsWritten().stream()
                        .filter(field -> field.owner().equals(className))
                        .collect(Collectors.toSet());
    }

    private static boolean isFixed(MethodSummary.Call read, Generation running) {
        Class<?> owner = running.load(read.owner());
        Field field = owner == null || !ScriptLoader.isInitialized(owner)
                ? null
                : Layout.of(owner).declaredField(requireNonNull(MethodSummary.fieldOf(read.member())));
        return field != null
                && SourceFacts.isDeclaredFinal(field)
                && isValue(OpenField.of(field).get(null));
    }

    /** An enum's constant counts only if it has nothing that its methods could change. */
    private static boolean isValue(@Nullable Object value) {
        if (value instanceof Enum<?>) {
            return Layout.of(value.getClass()).instanceFields().stream()
                    .allMatch(field -> Modifier.isFinal(field.getModifiers())
                            && (field.getType().isEnum() || isValue(Reflect.get(field, value))));
        }
        return value == null || value instanceof Forwarder || ObjectKind.of(value.getClass()) == ObjectKind.VALUE;
    }

    private static @Nullable Object call(Class<?> type, String method) {
        return Reflect.call(requireNonNull(ScriptLoader.of(type)).generatedMethod(type, method, true), null);
    }
}
